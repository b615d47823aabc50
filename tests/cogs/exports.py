"""A campaign with something of everything, and ways to get at what is stored of it."""

import sqlite3
from contextlib import closing

from tests.cogs.workshop import advance, approved, propose, seat_kim


async def busy_campaign(table):
    """Ann's Kim works on a project with a secret, and Bob's Worsel waits for an approval."""
    gm = table.gm
    await seat_kim(table, funds="50k")
    await table.bob.run("character add", name="Worsel", skills="Physics 18, Mechanic 12")
    await gm.run("character add", name="Helmuth", skills="Physics 20", hidden=True)
    await gm.run("device add", name="Bergenholm", reliability=11, rate="daily", tender="Kim")
    await approved(table, secrets="Impossible: yes")
    await table.ann.run("invent next", project="Spy-ray")
    await advance(table, "2 days")
    return await propose(table, "Thought screen", table.bob)


async def exported(seat, command="campaign export", **where):
    """The name and bytes of the file, as a file option takes them."""
    reply = await seat.run(command, **where)
    assert reply.private
    (file,) = reply.files.items()
    return file


def stored(table):
    """The whole database, as SQL."""
    with closing(sqlite3.connect(table.database)) as connection:
        return "\n".join(connection.iterdump())
