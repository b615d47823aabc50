"""The games as pure functions and frozen values. No I/O and no clock; dice are passed in."""
