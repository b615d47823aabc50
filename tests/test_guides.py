"""The manual's examples work as printed, and what it points at exists.

A `play` block has a step on each line, which begins with who takes it:

    GM /time advance by: 1 week
    GM reacts ✅
    Player taps New… → GURPS character
      Name: Kim
    → Kim joins

Indented lines are the answers to the form that a tap opens. A line that begins with an arrow is
text that the step before it must show.
"""

import re
from pathlib import Path

import discord
import pytest

from bot.common.errors import Refusal
from bot.table.script import read_command
from tests.command_reference import PAGE, reference
from tests.limits import TEXT_INPUT
from tests.replies import pick

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = (*DOCS.rglob("*.md"), *ROOT.glob("*.md"))
FENCE = re.compile(r"^```play\n(.*?)^```", re.DOTALL | re.MULTILINE)
GUIDES = sorted(page.name for page in DOCS.glob("*.md") if FENCE.search(page.read_text("utf-8")))
KINDS = discord.AppCommandOptionType
READERS = {KINDS.integer: int, KINDS.number: float, KINDS.boolean: lambda t: t.lower() == "true"}


def parse(tree, typed):
    """The name and options of a command as Discord shows it: `/roll dice: 3d`."""
    command, texts = read_command(tree, typed)
    readers = {each.display_name: READERS.get(each.type, str) for each in command.parameters}
    return command.qualified_name, {name: readers[name](text) for name, text in texts.items()}


async def tap(seat, path, shown):
    """The first control is on the board, or else on the latest message that has it."""
    await seat.table.catch_up()
    first, boards = path[0], seat.table.boards()
    starts = [board for board in boards if first in (*board.buttons, *board.menus)]
    starts += [m for m in reversed(shown) if any(first in each for each in (*m.buttons, *m.menus))]
    assert starts, f"Nothing has {first}"
    screen, menu = starts[0], None
    for label in path:
        if label in screen.menus:
            menu = screen.menus[label]
            continue
        if menu:
            screen = await seat.choose(screen, pick(label, menu))
        else:
            screen = await seat.click(screen, label)
        menu = None
    return screen


async def fill_in(seat, form, lines):
    answers = dict(line.split(": ", 1) for line in lines)
    for label, text in answers.items():
        field = form.fields[label]
        if field["type"] != TEXT_INPUT:
            answers[label] = {each["label"]: each["value"] for each in field["options"]}[text]
    return await seat.submit(form, answers)


async def take_step(seat, what, answers, shown):
    """Returns the reply, if the step gets one."""
    verb, _, rest = what.partition(" ")
    if verb == "reacts":
        card = next(post for post in reversed(seat.table.posts()) if "GM: react" in post)
        return await seat.react(card, rest)
    if verb in ("taps", "presses"):
        reply = await tap(seat, rest.split(" → "), shown)
        return await fill_in(seat, reply, answers) if answers else reply
    name, options = parse(seat.table.bot.tree, what)
    return await seat.run(name, **options)


@pytest.mark.parametrize("guide", GUIDES)
async def test_the_examples_run(table, guide, monkeypatch):
    refusals = []
    monkeypatch.setattr(Refusal, "__str__", lambda self: refusals.append(self.args) or "Refused")
    seats = {"GM": table.gm, "Player": table.ann, "Teammate": table.bob}
    script = "".join(FENCE.findall((DOCS / guide).read_text("utf-8")))
    shown, latest = [], []
    for step in re.split(r"\n(?! )", script.strip()):
        line, *answers = map(str.strip, step.splitlines())
        who, what = line.split(" ", 1)
        if who == "→":
            assert any(what in message for message in latest), (line, latest)
            continue
        posts = len(table.posts())
        reply = await take_step(seats[who], what, answers, shown)
        assert not refusals, line
        latest = [*filter(None, [reply]), *table.posts()[posts:]]
        shown += latest


async def test_the_command_reference_is_up_to_date(table):
    assert PAGE.read_text("utf-8") == reference(table.bot.tree), "python -m tests.command_reference"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        text = page.read_text("utf-8")
        for path, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', text):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {path}#{anchor}"


def test_every_source_file_that_a_page_names_exists():
    for page in PAGES:
        text = page.read_text("utf-8")
        for path in re.findall(r"`((?:bot|cogs|db|deploy|tests|tools)/[\w./-]+)`", text):
            assert (ROOT / path).exists(), f"{page.name} names {path}"
