"""The bot as a process on someone's host: starting, stopping, logs and health."""
