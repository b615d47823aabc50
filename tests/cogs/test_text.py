"""Whatever users type stays text, and no message outgrows Discord's limits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.cards import FENCE, Button, Card, Menu, Option, mention, section, strong
from cogs.shared.markup import escape
from cogs.shared.rendering import draw
from tests.cogs.workshop import advance, propose, seat_kim
from tests.limits import embed_texts


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**x** _y_ ||z||", r"\*\*x\*\* \_y\_ \|\|z\|\|"),
        ("[a](u) [b](c)", r"\[a](u) \[b](c)"),
        ("# big\n  > quote\n- item\n1. item", "\\# big\n  \\> quote\n\\- item\n1\\. item"),
        ("@everyone", "@\u200beveryone"),
        ("<@123> <t:1:F>", "\\<@\u200b123> \\<t:1:F>"),
        ("https://example.org", "https:\u200b//example.org"),
        ("-2 at 3.5 <= 4", "-2 at 3.5 <= 4"),
        (f"{FENCE}<@&1>{FENCE}", "\\<@\u200b&1>"),
        (f"{strong('a*')} {mention(5)}", r"**a\*** <@5>"),
    ],
)
def test_escaping(typed, sent):
    assert escape(typed) == sent


LINES = st.lists(st.tuples(st.sampled_from("*a@\n"), st.integers(1, 5000)), max_size=12).map(
    lambda runs: tuple(f"x{mark * count}" for mark, count in runs)
)


@given(LINES, st.lists(LINES, max_size=30))
async def test_any_card_fits(lines, sections):
    card = Card(
        title="*" * 300,
        lines=lines,
        sections=tuple(section("_" * 200, part) for part in sections),
        buttons=tuple(Button("b" * 99, "verb", (n,)) for n in range(30)),
    )
    message = draw(card).message
    texts = list(embed_texts(message["embed"].to_dict()))
    assert all(len(text) <= limit for _, text, limit in texts)
    assert sum(len(text) for _, text, _ in texts) <= 6000
    assert len(message["embed"].fields) <= 25
    assert len(message["view"].controls) == 25


async def test_awkward_names_stay_text_on_every_card(table):
    await seat_kim(table, name="@everyone")
    name = f"**x** <@{table.bob.id}> =SUM(A1)"
    await table.gm.run("device add", name=name, reliability=3, rate="daily", tender="Kim")
    card = await propose(table, name, pitch="# Big\n||spoiler|| @here " + "*" * 900)
    await table.gm.react(card, "✅")
    await advance(table, "1 week")
    replies = [await table.ann.run(c) for c in ("campaign status", "device list", "log", "todo")]
    for shown in (*replies, *table.posts()):
        assert "**x**" not in shown.raw
        assert "@everyone" not in shown.raw
        assert table.bob.id not in shown.pings
    assert "**x**" in replies[1].raw.replace("\\", "")


async def test_what_does_not_fit_is_counted_and_attached(table):
    skills = ", ".join(
        f"Skill {'abcdefghij' * 2} {chr(97 + n // 26)}{chr(97 + n % 26)} 12" for n in range(150)
    )
    await seat_kim(table, skills)
    await table.ann.run("character edit", name="Kim", skills=skills.replace("Skill", "Craft"))
    card = await table.ann.run("character show", name="Kim")
    assert "did not fit" in card
    assert card.files["in-full.txt"].decode().count(" 12") == 300


def test_a_menu_entrys_description_is_plain_and_fits():
    entries = Option("Marked", 1, strong("Kim")), Option("Long", 2, "x" * 101), Option("Bare", 3)
    (menu,) = draw(Card(menus=(Menu("Pick", "verb", (), entries),))).message["view"].controls
    assert [entry.get("description") for entry in menu["options"]] == ["Kim", "x" * 99 + "…", None]
