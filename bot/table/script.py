"""Play written down as the guides print it: `Ann /roll dice: 3d`, or `GM presses Approve`."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from discord import app_commands

from bot.common.errors import Refusal, quoted

Command = app_commands.Command[Any, ..., Any]

PEOPLE = ("GM", "Ann", "Bob")


class Step(NamedTuple):
    who: str
    what: str

    @property
    def button(self) -> str | None:
        """How the label begins, if this presses a button on the answer to the step before."""
        return None if self.what.startswith("/") else self.what.removeprefix("presses ")

    def pick(self, labels: Collection[str]) -> str:
        for label in labels:
            if self.button and label.startswith(self.button):
                return label
        raise LookupError(f"{self.who} {self.what}, but the buttons are: {', '.join(labels)}")


def steps(script: str) -> Iterator[Step]:
    """An indented line continues the one before it."""
    for line in re.sub(r"\n +", " ", script.strip()).splitlines():
        yield Step(*line.split(" ", 1))


def read_command(tree: app_commands.CommandTree[Any], typed: str) -> tuple[Command, dict[str, str]]:
    """The command, and the text of each option that is given."""
    typed = " ".join(typed.split())
    for command in tree.walk_commands():
        start = f"/{command.qualified_name}"
        if isinstance(command, app_commands.Command) and f"{typed} ".startswith(f"{start} "):
            return command, _options(command, typed.removeprefix(start))
    raise Refusal(f"{quoted(typed)} does not begin with a command. Type / to look for one.")


def _options(command: Command, typed: str) -> dict[str, str]:
    names = [option.display_name for option in command.parameters]
    stray, *parts = re.split(f" ({'|'.join(names)}): ", typed) if names else [typed]
    if stray:
        known = f"Its options are: {', '.join(names)}." if names else "It has no options."
        raise Refusal(f"{quoted(stray.strip())} is no option of /{command.qualified_name}. {known}")
    options = dict(zip(parts[::2], parts[1::2], strict=True))
    if 2 * len(options) < len(parts):
        raise Refusal(f"An option of /{command.qualified_name} is given twice.")
    return options
