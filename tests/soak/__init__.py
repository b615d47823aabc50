"""Long trials of the real process: `python -m tests.soak --help`."""
