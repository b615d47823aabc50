from functools import partial

from tests.bench.case import READS, WRITES, autocomplete, case, slash

ARM = "Arm {Body: 3, //Str: 5//}"
POWERS = ", ".join(f"Power {letter}: 6 (10/3, Limited -1)" for letter in "ABCDEFGHIJKLMNOPQRST")
SUIT = f"Suit {{Body: 8, Hardened Defenses, //Str: 9//, {POWERS}, R#: 2}}"


async def seated(shop):
    await shop.ann.slash("character edit", name="Thorndyke", gadgetry=8, wealth=8, hero_points=50)


async def approved(shop):
    await seated(shop)
    await shop.ann.slash("gadget propose", design=ARM, taken_away=True)
    await shop.approve()


async def with_parts(shop):
    await approved(shop)
    return await shop.ann.slash("gadget parts", gadget="Arm", rolled="10+9")


async def started(shop):
    await with_parts(shop)
    await shop.ann.slash("gadget build", gadget="Arm", rolled="10+9")


async def built(shop):
    await with_parts(shop)
    for figure, to in (("Body APs", "3"), ("Str APs", "4")):
        await shop.gm.slash("gm set", thing="Arm", figure=figure, to=to)


async def paid(shop):
    await built(shop)
    await shop.ann.slash("gadget pay", gadget="Arm")


def after(opening, command, kind, note="", *, says, seat="ann", **options):
    @case(command, kind, note, says=says)
    async def prepare(shop):
        await opening(shop)
        return partial(getattr(shop, seat).slash, command, **options)


slash("action", READS, says="Success Number", av=15, ov=20)
for size, design in (("small", ARM), ("large", SUIT)):
    terms = {"design": design, "taken_away": True}
    slash("gadget price", READS, size, says="Hero Points", **terms)
    after(seated, "gadget propose", WRITES, size, says="awaits", **terms)
after(seated, "wealth check", WRITES, says="Success Number", difficulty=6)
after(seated, "wealth spend", WRITES, says="spent on travel", on="travel")
after(seated, "wealth list", READS, says="available")
autocomplete("wealth check", "character", "th", says="Thorndyke")
after(approved, "gadget parts", WRITES, says="Success Number", gadget="Arm")
after(approved, "gadget list", READS, says="waiting for parts")
after(approved, "gadget copy", WRITES, says="Arm 2", gadget="Arm")
after(approved, "gadget assign", WRITES, says="for Cardynge", gadget="Arm", recipient="Cardynge")
after(approved, "gadget scrap", WRITES, says="Scrap Arm?", gadget="Arm")
after(with_parts, "gadget build", READS, says="would roll", gadget="Arm")
after(with_parts, "gadget show", READS, says="Builder", gadget="Arm")
after(started, "gadget stop", WRITES, says="Stop work", gadget="Arm")
after(started, "gadget distract", WRITES, says="of time", seat="gm", gadget="Arm", time=1)
after(built, "gadget pay", WRITES, says="is ready", gadget="Arm")
after(paid, "gadget use", WRITES, says="vs R#", gadget="Arm", ov=4)
after(paid, "gadget repair", READS, says="would roll", gadget="Arm")


async def with_suit(shop):
    await seated(shop)
    await shop.ann.slash("gadget propose", design=SUIT, taken_away=True)
    await shop.approve()
    await shop.gm.slash("gm set", thing="Suit", figure="parts bought", to="yes")


after(with_suit, "gadget build", READS, "large", says="would roll", gadget="Suit")
after(with_suit, "gadget show", READS, "large", says="Builder", gadget="Suit")


@case("gadget build", WRITES, "Install button", says="starts to install")
async def install(shop):
    bought = await with_parts(shop)
    return partial(shop.ann.press, bought.message, "Install Body")


async def fired(shop):
    design = "Gun {Body: 3, EV: 4, Ammo: 6}"
    await shop.gm.slash("gadget add", design=design, taken_away=True, recipient="Thorndyke")
    await shop.ann.slash("gadget use", gadget="Gun", rolled="6+5")


after(fired, "gadget reload", WRITES, says="is reloaded", gadget="Gun")
after(seated, "character award", WRITES, says="awards", seat="gm", hero_points=5)
owned = {"design": SUIT, "taken_away": True, "recipient": "Thorndyke"}
after(seated, "gadget add", WRITES, says="ready to use", seat="gm", **owned)
