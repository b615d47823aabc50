import logging
import re
from contextlib import contextmanager

import pytest
from hypothesis import settings

from tests.network import stay_on_loopback

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
stay_on_loopback()


class ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.entries = []

    def emit(self, record):
        self.entries.append(self.format(record))


@pytest.fixture(autouse=True)
def logged_errors():
    """Fail on any ERROR record: discord.py only logs many of a handler's exceptions."""
    log = ErrorLog()
    logging.getLogger().addHandler(log)
    yield log.entries
    logging.getLogger().removeHandler(log)
    if log.entries:
        pytest.fail("An error was logged:\n" + "\n".join(log.entries), pytrace=False)


@pytest.fixture
def expect_error(logged_errors):
    """`with expect_error("disk full") as entries:` demands and excuses matching ERROR records."""

    @contextmanager
    def expecting(pattern=""):
        start, matched = len(logged_errors), []
        yield matched
        matched += [entry for entry in logged_errors[start:] if re.search(pattern, entry)]
        assert matched, f"no logged error matches {pattern!r}"
        logged_errors[start:] = [entry for entry in logged_errors[start:] if entry not in matched]

    return expecting


@pytest.fixture
async def table(tmp_path):
    # Imported here so that tests of the rules alone start without discord.py.
    from tests.harness import open_table

    async with open_table(tmp_path) as table:
        yield table
