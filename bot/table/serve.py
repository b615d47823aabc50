"""`gadgeteer table`: a sample campaign in the browser, on a database that is thrown away."""

import asyncio
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from simcord import ChannelHandle, MemberActor
from simcord.preview import Preview

from bot.client import Gadgeteer, create_bot
from bot.table.playing import run_pasted
from bot.table.samples import Sample
from bot.table.setting_up import FIRST_TICK_SECONDS, set_table, welcome
from bot.table.simulator import Simulator, follow_latest, simulate, take_turns

BEAT_SECONDS = 1


async def keep_up(
    simulator: Simulator,
    bot: Gadgeteer,
    preview: Preview,
    channel: ChannelHandle,
    people: list[MemberActor],
) -> None:
    """Keep the simulated clock at the real one's pace, run what is pasted, and show what is new."""
    turn, actors = take_turns(preview), {actor.id: actor for actor in people}
    messages, seen = simulator.backend.messages[channel.id], 0
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        async with turn:
            sent = len(simulator.http_requests)
            new = [message for message in messages.values() if message.id > seen]
            for message in new:
                if actor := actors.get(message.author_id):
                    await run_pasted(bot, channel, actor, message.content)
            if new:
                seen = new[-1].id
                # A reload, which is always the GM's, opens on this message.
                await preview.show(channel.history(viewer=people[0])[-1])
            await simulator.advance_time(BEAT_SECONDS)
            if len(simulator.http_requests) > sent:
                await preview.refresh()


async def serve(database: Path, sample: Sample | None) -> None:
    bot = create_bot(database, rng=Random())
    async with simulate(bot) as simulator:
        channel, people = await set_table(simulator, bot, sample)
        bot.dice.open.seed()  # From here on, no two tables roll alike.
        await welcome(bot, channel, sample)
        preview = simulator.preview(channel, viewers=people, layout="channel")
        follow_latest(preview)
        async with preview, asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(keep_up(simulator, bot, preview, channel, people))
            print(f"The local table is at {preview.url}")
            if sample:
                print(
                    f"The first weekly tick posts in about {FIRST_TICK_SECONDS} seconds; after"
                    " that, the GM can use /time advance.\n"
                    "For another game, or an empty table, see: gadgeteer table --help"
                )
            print("It is a simulated Discord, and nothing is kept. Ctrl-C stops.", flush=True)
            await preview.wait_closed()
            clock.cancel()


def main(sample: Sample | None) -> None:
    # Both signals unwind as Ctrl-C does, even in a background job, so that the folder is removed.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with tempfile.TemporaryDirectory(prefix="gadgeteer-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(serve(Path(folder, "table.db"), sample))
