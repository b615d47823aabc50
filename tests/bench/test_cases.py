"""The benchmark's cases stay complete, and keep working. Nothing is timed here."""

import pytest
import pytest_asyncio
from discord import app_commands

from tests.bench.case import all_cases
from tests.bench.workshop import Workshop, running


async def test_every_command_has_a_case(table):
    commands = {
        command.qualified_name
        for command in table.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    assert commands - {case.command for case in all_cases()} == set()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process():
    async with running() as process:
        yield process


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)
async def test_the_case_gets_a_real_answer(process, case):
    act = await case.prepare(await Workshop(process).furnish())
    case.confirm(await act())
