"""A table's state, and what can happen to it. No Discord and no SQL."""
