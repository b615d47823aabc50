from functools import partial

from tests.bench.case import READS, WRITES, case, slash

IDEA = {"complexity": "simple", "retail": "$80"}
PROPOSAL = {"name": "Scope", "pitch": "It sees far.", "skills": "Mechanic", **IDEA}

slash("craft quote", READS, says="$50,000", **IDEA)
slash("craft propose", WRITES, says="awaits", seat="ann", **PROPOSAL)


async def awaiting_an_attempt(shop):
    await shop.ann.slash("craft propose", **PROPOSAL)
    await shop.approve()
    await shop.gm.slash("gm set", thing="Scope", figure="step", to="prototype")


@case("craft status", READS, says="Each attempt")
async def status(shop):
    await awaiting_an_attempt(shop)
    return partial(shop.ann.slash, "craft status", project="Scope")


@case("craft next", WRITES, says="Paid")
async def pay(shop):
    await awaiting_an_attempt(shop)
    return partial(shop.ann.slash, "craft next", project="Scope")
