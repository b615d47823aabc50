"""A request for consent that nobody answers lapses after four real weeks."""

from bot.engine.consent import Request
from tests.cogs.workshop import seat_kim


async def test_an_unanswered_request_lapses_and_can_be_made_again(table):
    await seat_kim(table)
    await table.bob.run("character add", name="Val", skills="Mechanic 12")
    await table.gm.run("vehicle add", name="Mule", area=300, tl=8, features="exo-husk")
    await table.gm.run("vehicle give", vehicle="Mule", player=table.ann)
    asked = await table.bob.run("vehicle jettison", vehicle="Mule")
    await table.gm.run("time advance", by="10 weeks")
    await table.tick(weeks=3)
    assert table.db.all(Request)

    await table.tick(weeks=2)
    assert table.db.all(Request) == []
    assert "lapses" in await table.bob.run("log", about="Mule")
    before = table.db.vehicle("Mule")
    assert "lapsed" in await table.ann.click(asked, "Agree")
    assert table.db.vehicle("Mule") == before
    await table.bob.run("vehicle jettison", vehicle="Mule")
    assert table.db.all(Request)
