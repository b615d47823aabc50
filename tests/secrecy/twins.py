"""Play one scene twice, with different unrevealed facts, and compare all that players got.

A scene is `async def name(table, facts)`, marked `@scene("command", ...)`, in a module of
`scenes/`. Both twins have the same open dice. `facts` is a Random with another seed in each, and
`facts.twin` is 0 or 1: whatever the GM does in secret, and whichever secret dice are loaded, may
depend on it, so long as the characters could not have noticed the difference.

Everything that Ann and Bob are sent is recorded: replies, forms, files, buttons and completions.
So is every public message in the channel, and each state of the board, with its time. When the
scene ends, Bob also looks at everything that any campaign shows, and both open every panel. The
marked commands are those that a player runs in the scene, and each command in the tree must be
marked somewhere.
"""

import json
import random
import re

from tests.harness import open_table
from tests.panel_tour import Tour
from tests.replies import Reply

SCENES = {}
# Discord's ids count every message, private ones included, and tell a real player nothing.
SNOWFLAKE = re.compile(r"\b\d{18,20}\b")
LOOKS = ("campaign status", "device list", "inventory list", "todo", "help", "board")


def scene(*commands):
    def mark(play):
        play.commands = set(commands)
        SCENES[f"{play.__module__.rpartition('.')[2]}-{play.__name__}"] = play
        return play

    return mark


class Watched:
    """A player's seat that notes all that it is sent."""

    def __init__(self, seat, sent, commands):
        self.sent, self.commands = sent, commands
        seat.sent = sent  # A scene adds what is public in other channels.
        for verb in ("run", "click", "choose", "submit", "complete"):
            setattr(seat, verb, self._noting(verb, getattr(seat, verb)))

    def _noting(self, verb, do):
        async def noted(first, /, *args, **options):
            got = await do(first, *args, **options)
            if verb == "run":
                self.commands.add(first)
            self.sent.append(got if verb == "complete" else describe(got.stored, got))
            return got

        return noted


def describe(messages, reply=None):
    parts = [[m.content, m.embeds, m.components, m.flags, m.ping_user_ids] for m in messages]
    files = {name: repr(data) for name, data in reply.files.items()} if reply else {}
    return json.dumps([parts, reply and reply.modal, files], ensure_ascii=False)


async def look_around(table):
    for command in LOOKS:
        await table.bob.run(command)
    page = await table.bob.run("log")
    while "Next page" in page.buttons:
        page = await table.bob.click(page, "Next page")
    for name in await table.bob.complete("log", "about", ""):
        await table.bob.run("log", about=name)
    tour = Tour(table)
    for seat in (table.ann, table.bob):
        await tour.take(seat)


def watch_boards(table, sent):
    """Even an edit that changes nothing tells the players that something has happened."""
    backend = table.env.backend
    start = backend.clock.now()

    def note(event, message):
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            stored = backend.get_message(int(message["channel_id"]), int(message["id"]))
            if Reply(table.env, [stored]).is_board:
                sent.append(f"{event} after {backend.clock.now() - start}: {describe([stored])}")

    async def wait(jump=table.wait, **span):
        await table.catch_up()  # Or an edit that is still owed would race the tick.
        await jump(**span)

    backend.subscribers.append(note)
    table.wait = wait


async def play_twin(path, play, twin, seed=0):
    """What the players got, and the commands that they ran."""
    facts = random.Random(2 * seed + twin)
    facts.twin = twin
    sent, commands = [], set()
    async with open_table(path / f"twin{twin}", seed=seed, secret_seed=2 * seed + twin) as table:
        people = {str(seat.id): seat.actor.name for seat in (table.gm, table.ann, table.bob)}
        for seat in (table.ann, table.bob):
            Watched(seat, sent, commands)
        watch_boards(table, sent)
        await play(table, facts)
        if table.channel.id in table.bot.store.known:
            await table.catch_up()
            await look_around(table)
        public = table.env.backend.messages.get(table.channel.id, {}).values()
        sent += [describe([message]) for message in public if not message.is_ephemeral]
    return [SNOWFLAKE.sub(lambda id: people.get(id[0], "id"), str(got)) for got in sent], commands
