"""Commands that a card names can be tapped."""

import pytest

from bot.common.cards import Button, Card, section, strong
from bot.common.errors import quoted
from bot.games.rulebooks import BOOK_OF
from bot.runtime.command_mentions import COMMAND_MENTION, MENTIONS
from cogs.outbox.delivery import _gist
from cogs.rules import entry_card
from cogs.shared.rendering import FIELD, draw
from tests.limits import check_request


async def ids(table):
    return {command.name: command.id for command in await table.bot.tree.fetch_commands()}


async def test_a_refusal_mentions_the_command_by_its_synced_id(table):
    for _ in range(2):
        refusal = await table.ann.run("todo")
        assert f"</campaign start:{(await ids(table))['campaign']}>." in refusal.raw
        assert "Start one with /campaign start." in refusal
        await table.restart()


async def test_only_the_parts_that_discord_draws_have_mentions(table):
    card = Card(
        title="/roll",
        lines=("/roll",),
        sections=(section("/roll", ["/roll"]),),
        footer="/roll",
        buttons=(Button("/roll", "todo"),),
    )
    message = draw(card).message
    embed, (button,) = message["embed"], message["view"].controls
    assert embed.description == embed.fields[0].value == f"</roll:{(await ids(table))['roll']}>"
    assert embed.title == embed.fields[0].name == embed.footer.text == button["label"] == "/roll"


async def test_only_whole_names_in_the_bots_own_words_are_mentions(table):
    expected = {
        "Use /log or /gm undo, (/forget-me) and /campaign add-gm.": [
            *("/log", "/gm undo", "/forget-me", "/campaign add-gm")
        ],
        "/roll dice:3d, then\n/todo": ["/roll", "/todo"],
        "/invent, /invent it, /rolling, /roll2, /log/x, C/roll and /nothing": [],
        f"{quoted('a /roll b')} and {strong('a * /roll')} but /odds": ["/odds"],
        "** /odds **": ["/odds"],
        "</roll:1> and \\</roll:1>": [],
    }
    for text, names in expected.items():
        assert COMMAND_MENTION.findall(draw(Card(lines=(text,))).message["content"]) == names


@pytest.mark.parametrize("typed", ["see /campaign delete", "</campaign delete:1>"])
async def test_what_a_user_typed_stays_text(table, typed):
    assert (await table.ann.run("help", command=typed)).tappable == ["/help"]
    assert not (await table.ann.run("roll", dice=f"3d {typed}")).tappable


async def test_mentions_count_towards_the_limits_and_never_cut_a_line(table):
    crowded = " ".join(["/roll"] * (FIELD // 6))
    embed = draw(Card(sections=(section("Dice", [crowded]),))).message["embed"]
    assert embed.fields[0].value == crowded
    drawn = draw(Card(sections=(section("Dice", ["/roll"] * 900),)))
    check_request("POST", "/channels/1/messages", {"embeds": [drawn.message["embed"].to_dict()]})
    shown = sum(len(COMMAND_MENTION.findall(f.value)) for f in drawn.message["embed"].fields)
    assert shown + drawn.left_out == 900


async def test_every_rule_still_fits_with_its_mentions(table):
    for entry in BOOK_OF:
        assert draw(entry_card(entry, [])).left_out == 0


async def test_a_post_is_recognised_whether_or_not_it_has_mentions(table):
    card = Card(title="Paused", lines=("Use /campaign resume.",))
    sent = draw(card).message["embed"]
    MENTIONS.forget()
    again = draw(card).message["embed"]
    assert sent.description != again.description
    assert _gist(sent) == _gist(again)
