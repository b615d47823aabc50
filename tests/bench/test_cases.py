"""The benchmark's cases stay complete, and keep working. No timing is judged here."""

import pytest
import pytest_asyncio
from discord import app_commands

from tests.bench.case import all_cases
from tests.bench.commands import Trial
from tests.bench.workshop import both_sides


async def test_every_command_has_a_case(table):
    commands = {
        command.qualified_name
        for command in table.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    assert commands - {case.command for case in all_cases()} == set()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def sides():
    async with both_sides() as sides:
        yield sides


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)
async def test_the_case_and_its_baseline_get_real_answers(sides, case):
    trial = Trial(case, *sides)
    count = 5 if case.repeatable else 1
    assert len(await trial.ours(count)) == len(await trial.baseline(count)) == count
