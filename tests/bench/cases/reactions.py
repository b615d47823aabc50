from functools import partial

from tests.bench.case import REACTS, case
from tests.bench.timing import Reaction
from tests.bench.workshop import until


def verdict(emoji, says):
    @case("invent propose", REACTS, f"a GM's {emoji}", says=says)
    async def prepare(shop):
        await shop.propose(shop.ann, "Negasphere")
        card = await shop.delivered()
        await until(lambda: len(card.emoji) == 3)
        return partial(Reaction, shop.gm, card, emoji)


verdict("✅", "is approved")
verdict("❌", "is vetoed")
