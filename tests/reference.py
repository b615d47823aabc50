"""Where tests find files that belong to others, and so are not in this repository."""

import os
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]
REFERENCE = Path(os.environ.get("GADGETEER_REFERENCE") or CHECKOUT.parent / "shared")

needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="needs the third-party files in GADGETEER_REFERENCE"
)
