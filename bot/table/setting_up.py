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
- **Viewing as**, at the top, switches between the GM, Ann and Bob. A reload goes back to the GM.
- You can paste a command as the guides print it, or type `/` and the start of its name. The list \
holds only 50 at a time.
- A name field says “No options match” until you type a letter.
- SimCord, in the title, is the simulator. Nothing here is kept."""
BOARD = "The board above that leads to everything else."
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
    # The page then opens on the board and the proposal, with no setting up to scroll past.
    for message in list(simulator.backend.messages[channel.id]):
        simulator.backend.delete_message(channel.id, message)
    if due := (await bot.store.campaign(channel.id)).schedule.next_tick:
        wait = due - simulator.now() - timedelta(seconds=FIRST_TICK_SECONDS)
        simulator.backend.advance_clock(wait.total_seconds())
    await play(bot, channel, people, f"GM /board{sample.proposal}")


async def welcome(bot: Gadgeteer, channel: ChannelHandle, sample: Sample | None) -> None:
    start = f"Tap ✅ above to {sample.to_try}. {BOARD}" if sample else EMPTY
    text = f"**This is a simulated Discord.** {start}\n{ABOUT_THE_PAGE}"
    await bot.get_partial_messageable(channel.id).send(text)
