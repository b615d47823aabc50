"""The kinds of event from which the digest and a device's history tell what became of it."""

from bot.engine.events import EventKind, Importance

PASSED = EventKind("passed", Importance.TRIVIAL)
"""A maintenance roll that passed. A digest counts the things that had only these."""
FAULT = EventKind("fault", Importance.NEWS)
"""A maintenance roll that failed, or a GM's word. On a critical failure, the device stops dead."""
BREAKDOWN = EventKind("breakdown", Importance.NEWS)
"""It has a roll if a botched patch was the cause."""
TENDING = EventKind("tending", Importance.ROUTINE)
"""A patch or repair that leaves the device failing, or broken, as it was."""
CURED = EventKind("cured", Importance.ROUTINE)
"""A patch so good that the fault is gone."""
REPAIRED = EventKind("repaired", Importance.ROUTINE)
