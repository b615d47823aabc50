from functools import partial

from tests.bench.case import EXPORTS, IMPORTS, WRITES, case, slash
from tests.loopback import Upload

CREW = "Character,Skills,HT\n" + "".join(f"Rating {n},Mechanic 12,11\n" for n in range(20))
FILE = Upload("crew.csv", CREW.encode())

slash("campaign spreadsheet", EXPORTS, "a GM's", says="holds secrets")
slash("campaign spreadsheet", EXPORTS, "a player's", says="players know", seat="ann")
slash("campaign load", IMPORTS, "the preview of a CSV", says="Adds 20 characters", file=FILE)


@case("campaign load", IMPORTS, "the preview of its own workbook", says="change nothing")
async def own_workbook(shop):
    sent = await shop.gm.slash("campaign spreadsheet")
    return partial(shop.gm.slash, "campaign load", file=Upload(*sent.message.files.popitem()))


@case("campaign load", WRITES, "Apply button", says="20 characters")
async def apply(shop):
    preview = await shop.gm.slash("campaign load", file=FILE)
    return partial(shop.gm.press, preview.message, "Apply")
