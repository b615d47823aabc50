from functools import partial

from tests.bench.case import READS, WRITES, autocomplete, case, slash

RAY = {"project": "Spy Ray"}
GUN = {"project": "Q-gun"}

slash("invent quote", READS, says="man-hours", complexity="amazing", stages_ahead=2)
slash("invent status", READS, says="theory", **RAY)
autocomplete("invent status", "project", "sp", says="Spy Ray")
slash("invent assign", WRITES, says="works on", character="Thorndyke", hours=4, **RAY)
slash("invent rush", WRITES, says="less time", step="blueprints", percent=10, **RAY)
slash("invent order", WRITES, says="as soon as", step="prototype", **RAY)
slash("invent needs", WRITES, says="needs Tractor Zone", part="Tractor Zone", **RAY)
slash(
    "invent add",
    WRITES,
    says="Nothing is charged",
    name="Q-gun",
    complexity="simple",
    step="testing",
    character="Thorndyke",
)
slash("inventory add", WRITES, says="6 copies", item="Flare", copies=6)
slash("invent abandon", WRITES, says="is abandoned", **RAY)


@case("invent propose", WRITES, "small", says="proposes")
async def propose(shop):
    return partial(shop.propose, shop.ann, "Q-gun")


@case("invent propose", WRITES, "long pitch", says="proposes")
async def propose_at_length(shop):
    return partial(shop.propose, shop.ann, "Q-gun", pitch="It *bores* through [screens]. " * 33)


@case("invent propose", READS, "Terms button", says="Terms")
async def open_terms(shop):
    await shop.propose(shop.ann, "Q-gun")
    card = await shop.delivered()
    return partial(shop.gm.press, card, next(label for label in card.controls if "Terms" in label))


@case("invent propose", WRITES, "Terms form", says="changes the proposal")
async def set_terms(shop):
    opened = await (await open_terms(shop))()
    form = await shop.gm.press(opened.message, "All as text…")
    return partial(shop.gm.submit, form, {"terms": "parts cost: 5k"})


@case("invent next", WRITES, says="Paid")
async def next_step(shop):
    await shop.propose(shop.ann, "Q-gun")
    await shop.approve()
    return partial(shop.ann.slash, "invent next", **GUN)


@case("invent next", WRITES, "Pay button", says="Paid")
async def pay(shop):
    await next_step(shop)
    post = await shop.delivered()
    return partial(shop.ann.press, post, next(label for label in post.controls if "Pay" in label))


@case("invent lead", WRITES, says="is now its lead")
async def lead(shop):
    await shop.gm.slash("invent assign", character="Thorndyke", **RAY)
    return partial(shop.gm.slash, "invent lead", character="Thorndyke", **RAY)


async def prototype(shop):
    await shop.propose(shop.ann, "Q-gun", retail_price="100", parts_cost="20")
    await shop.approve()
    for figure, to in {"base price": "100", "reliability": "14", "step": "testing"}.items():
        await shop.gm.slash("gm set", thing="Q-gun", figure=figure, to=to)


async def design(shop):
    await prototype(shop)
    await shop.gm.slash("invent standardise", **GUN)


async def paying(shop, command, **options):
    await design(shop)
    price = await shop.ann.slash(command, **GUN, **options)
    return partial(shop.ann.press, price.message, next(iter(price.message.controls)))


@case("invent build", WRITES, "Pay button", says="Paid")
async def pay_for_copies(shop):
    return await paying(shop, "invent build", copies=10)


@case("invent line", WRITES, "Pay button", says="has 1 line")
async def pay_for_line(shop):
    return await paying(shop, "invent line")


async def notes(shop):
    await shop.propose(shop.ann, "Q-gun", retail_price="1", parts_cost="20")
    await shop.approve()
    await shop.gm.slash("gm set", thing="Q-gun", figure="hours left", to="0")
    await shop.gm.slash("gm decree", thing="Q-gun", outcome="success")
    await shop.gm.slash("time advance", by="4 weeks")


async def stock(shop):
    await (await paying(shop, "invent build", copies=3))()
    await shop.gm.slash("time advance", by="2 weeks")


def after(scene, command, kind, says, seat="gm", **options):
    @case(command, kind, says=says)
    async def prepare(shop):
        await scene(shop)
        return partial(getattr(shop, seat).slash, command, **options)


after(prototype, "invent test", WRITES, "goes into trials", **GUN)
after(prototype, "invent standardise", WRITES, "is standardised", **GUN)
after(design, "invent build", READS, "10 copies", copies=10, **GUN)
after(design, "invent line", READS, "$2,000", **GUN)
after(design, "invent variant", WRITES, "proposes", "ann", name="Q-pistol", pitch="Smaller.", **GUN)
after(notes, "inventory notebooks", WRITES, "now has", notebooks="Q-gun notebooks", to="Cardynge")
after(stock, "inventory list", READS, "Q-gun")
after(stock, "inventory give", WRITES, "Cardynge takes", item="Q-gun", to="Cardynge")
after(stock, "inventory sell", WRITES, "$250", item="Q-gun", price="250")
after(stock, "inventory use", WRITES, "put to work", item="Q-gun", name="Spare")
