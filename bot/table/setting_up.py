"""The table's server and people, its sample campaign, and its first message."""

from collections.abc import Sequence
from datetime import timedelta

from simcord import ChannelHandle, MemberActor

from bot.client import Gadgeteer
from bot.common.quantities import HOUR
from bot.table.playing import play
from bot.table.samples import SEED, Sample
from bot.table.script import PEOPLE
from bot.table.simulator import Simulator

FIRST_TICK_SECONDS = 30

ABOUT_THE_PAGE = """\
-# “Viewing as”, at the top, switches people, and a reload returns to the GM. Paste commands as \
the guides print them, or type / and a few letters, since the list shows only 50. A name field \
offers names once you type a letter."""
EMPTY = "Begin with `/campaign start`, or follow a guide. Ann is its Player, and Bob its Teammate."


async def set_table(
    simulator: Simulator, bot: Gadgeteer, sample: Sample | None
) -> tuple[ChannelHandle, list[MemberActor]]:
    """Returns the channel, and its GM and players."""
    guild = simulator.create_guild(sample.server if sample else "Your server")
    channel = guild.create_text_channel("workshop")
    people = [guild.add_member(simulator.create_user(name)) for name in PEOPLE]
    await simulator.settle()
    simulator.backend.advance_clock(19 * HOUR)  # An evening game.
    if sample:
        await _play_sample(simulator, bot, channel, people, sample)
    return channel, people


async def _play_sample(
    simulator: Simulator,
    bot: Gadgeteer,
    channel: ChannelHandle,
    people: Sequence[MemberActor],
    sample: Sample,
) -> None:
    bot.dice.open.seed(SEED)
    await play(bot, channel, people, sample.earlier)
    if due := (await bot.store.campaign(channel.id)).schedule.next_tick:
        wait = due - simulator.now() - timedelta(seconds=FIRST_TICK_SECONDS)
        simulator.backend.advance_clock(wait.total_seconds())
    earlier = {message.id for message in channel.history()}
    await play(bot, channel, people, f"{sample.proposal}GM /board")
    # Only the proposal and the board stay, so there is no setting up to scroll past.
    for id, message in list(simulator.backend.messages[channel.id].items()):
        if id in earlier or message.interaction_metadata or not message.embeds:
            simulator.backend.delete_message(channel.id, id)


async def welcome(bot: Gadgeteer, channel: ChannelHandle, sample: Sample | None) -> None:
    start = f"Tap **My to-do** to {sample.to_try}." if sample else EMPTY
    text = f"This is Gadgeteer on SimCord, a simulated Discord. {start}\n{ABOUT_THE_PAGE}"
    await bot.get_partial_messageable(channel.id).send(text)
