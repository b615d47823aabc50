"""All that production and the inventory plug in."""

from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import Game, RecordType
from bot.games.gurps import GURPS_4E, LENSMAN
from bot.games.production import batches, flaws, inventory, requests, stalls
from bot.games.production.design import CopySecrets
from bot.games.production.panels import PANELS
from bot.games.production.tabs import STOCK
from bot.games.production.verbs import InventoryVerb, ProductionVerb

GAME = Game(
    system=LENSMAN,
    shared_with=(GURPS_4E,),
    records=(
        RecordType(
            batches.Batch,
            on_due=batches.finish_copy,
            review=batches.review,
            decisions=batches.decisions,
            progress=batches.progress,
        ),
        RecordType(stalls.StallNotice),
        RecordType(inventory.Stock, decisions=inventory.decisions, editors=inventory.editors),
        proposal_type(
            inventory.SaleProposal,
            describe=inventory.describe_sale,
            enact=inventory.enact_sale,
            edit=InventoryVerb.EDIT_SALE,
        ),
        RecordType(CopySecrets, briefing=flaws.briefing),
        *request_types(requests.Give, requests.Sell, requests.PutToWork),
        *request_types(requests.CancelCopies, requests.Use),
    ),
    verbs=(*InventoryVerb, *ProductionVerb),
    extensions=("inventory", "production"),
    panels=PANELS,
    tabs=(STOCK,),
)
