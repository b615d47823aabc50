"""Runs an action in a transaction, and maps a campaign to and from rows."""
