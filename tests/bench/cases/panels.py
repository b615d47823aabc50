from functools import partial

from tests.bench.case import FIRST_TAPS, TAPS, WRITES, case
from tests.bench.workshop import query, until


async def board_of(shop):
    """The board, once it has caught up."""
    owed = "SELECT changes FROM boards WHERE campaign = ?"
    await until(lambda: not query(shop.process, owed, shop.channel.id), poll=0.05)
    return shop.channel.boards[0]


async def gms_panel(shop):
    return (await shop.gm.press(shop.channel.boards[0], "GM")).message


def opening(noun, name):
    @case("board", TAPS, f"open a {noun}'s panel again", says=name)
    @case("board", FIRST_TAPS, f"open a {noun}'s panel after a change", says=name)
    async def prepare(shop):
        return partial(shop.gm.choose, await board_of(shop), name)


opening("character", "Thorndyke")
opening("project", "Spy Ray")
opening("device", "Generator 1")


@case("board", TAPS, "open the GM's panel again", says="Spy Ray")
@case("board", FIRST_TAPS, "open the GM's panel after a change", says="Spy Ray")
async def open_home(shop):
    return partial(shop.gm.press, await board_of(shop), "GM")


@case("board", TAPS, "open a panel's form", says="reason")
async def open_form(shop):
    return partial(shop.gm.tap, await gms_panel(shop), "Funds…")


@case("board", WRITES, "send a panel's form", says="adds $75,000")
async def send_form(shop):
    form = await shop.gm.tap(await gms_panel(shop), "Funds…")
    return partial(shop.gm.submit, form, {"add": "75k", "reason": "A grant"})


@case("board", WRITES, "a panel's action", says="is paused")
async def act(shop):
    return partial(shop.gm.tap, await gms_panel(shop), "Pause the tick")
