from functools import partial

from tests.bench.case import READS, WRITES, case


def another_channel(shop):
    return shop.discord.channel("dice", guild=shop.channel.guild)


async def linked_channel(shop):
    await shop.gm.slash("campaign link", channel=(channel := another_channel(shop)))
    return channel


@case("campaign link", WRITES, says="all that the players see")
async def link(shop):
    return partial(shop.gm.slash, "campaign link", channel=another_channel(shop))


@case("campaign unlink", WRITES, says="unlinks")
async def unlink(shop):
    return partial(shop.gm.slash, "campaign unlink", channel=await linked_channel(shop))


@case("campaign status", READS, "in a linked channel", says="Patrol")
async def linked_status(shop):
    return partial(shop.ann.user.at(await linked_channel(shop)).slash, "campaign status")


@case("campaign status", READS, "where there is no campaign", says="You play in")
async def no_campaign(shop):
    return partial(shop.ann.user.at(another_channel(shop)).slash, "campaign status")
