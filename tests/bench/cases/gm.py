from functools import partial

from discord import Permissions

from tests.bench.case import READS, WRITES, autocomplete, case, slash

slash("gm undo", READS, "preview", says="Generator 20")
slash(
    "gm set", WRITES, says="reliability to 11", thing="Generator 1", figure="reliability", to="11"
)
autocomplete("gm set", "thing", "sp", says="Spy Ray")
slash("gm decree", WRITES, says="next roll", thing="Spy Ray", outcome="failure")
slash("gm gremlin", WRITES, says="Hums", project="Spy Ray", do="add", name="Hums")


@case("gm secrets", READS, says="Hums")
async def secrets(shop):
    await shop.gm.slash("gm gremlin", project="Spy Ray", do="add", name="Hums")
    await shop.gm.slash("time advance", by="8 weeks")
    return partial(shop.gm.slash, "gm secrets")


@case("gm undo", WRITES, "Undo button", says="undoes")
async def undo(shop):
    return partial(shop.gm.press, (await shop.gm.slash("gm undo")).message, "Undo")


@case("gm set", READS, "autocomplete figure", says="reliability")
async def figures(shop):
    return partial(shop.gm.complete, "gm set", "figure", "rel", thing="Spy Ray")


@case("gm reveal", WRITES, says="Helmuth")
async def reveal(shop):
    await shop.gm.slash("character add", name="Helmuth", hidden=True)
    return partial(shop.gm.slash, "gm reveal", thing="Helmuth")


@case("gm notebooks", WRITES, says="notebooks save")
async def notebooks(shop):
    await shop.propose(shop.ann, "Q-gun")
    await shop.approve()
    return partial(shop.gm.slash, "gm notebooks", project="Q-gun")


@case("gm channel", WRITES, says="will be copied")
async def mirror(shop):
    channel = shop.discord.channel("gm")
    view = Permissions.view_channel.flag
    everyone = {"id": channel.guild.id, "type": 0, "allow": 0, "deny": view}
    readers = [
        {"id": user.id, "type": 1, "allow": view, "deny": 0}
        for user in (shop.discord.me, shop.gm.user)
    ]
    private = {"permission_overwrites": [everyone, *readers]}
    channel.dispatch("CHANNEL_UPDATE", channel.payload() | private)
    return partial(shop.gm.slash, "gm channel", channel=channel)
