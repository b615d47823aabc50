"""Writes docs/commands.md from the command tree: `python -m tests.command_reference`."""

import asyncio
import tempfile
from pathlib import Path

from discord import app_commands

from tests.harness import open_table

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """# Commands

An option in brackets is optional. (GM) marks what only a campaign's GMs can use. `/help` shows the
same in Discord. `python -m tests.command_reference` writes this page from the command tree.
"""


def reference(tree):
    parts = [INTRODUCTION]
    for top in sorted(tree.get_commands(), key=lambda command: command.name):
        group = isinstance(top, app_commands.Group)
        parts.append(f"## /{top.name}\n" + f"\n{top.description}.\n" * group)
        for command in top.commands if group else [top]:
            names = [
                o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters
            ]
            usage = " ".join([f"/{command.qualified_name}", *names])
            options = "".join(f"\n- `{o.display_name}`: {described(o)}" for o in command.parameters)
            parts.append(f"**`{usage}`**: {command.description}.\n{options}".rstrip() + "\n")
    return "\n".join(parts)


def described(option):
    choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
    return f"{option.description}. One of: {choices}" if choices else option.description


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(Path(folder)) as table:
            return reference(table.bot.tree)


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(main()), "utf-8")
