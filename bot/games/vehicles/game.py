"""All that vehicles and their fittings plug in."""

from bot.common.topics import Topic
from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import Game, RecordType
from bot.games.gurps import GURPS_4E, LENSMAN
from bot.games.vehicles import garage, panels, reference, refits, requests, tabs
from bot.games.vehicles.vehicle import Vehicle

GAME = Game(
    system=LENSMAN,
    shared_with=(GURPS_4E,),
    records=(
        RecordType(
            Vehicle, editors=garage.editors, on_override=lambda new, _, tx: garage.store(tx, new)
        ),
        proposal_type(garage.VehicleProposal, describe=garage.describe, enact=garage.enact),
        proposal_type(refits.RefitProposal, describe=refits.describe, enact=refits.enact),
        *request_types(requests.Give, requests.Jettison, requests.ProposeRefit),
        *request_types(requests.Dock, requests.Measure),
    ),
    topics=(
        Topic(
            "Fit out a vehicle",
            (
                *("vehicle add", "vehicle quote", "vehicle list", "vehicle show"),
                *("vehicle refit", "vehicle jettison", "vehicle give", "vehicle retire"),
                *("vehicle dock", "vehicle edit"),
            ),
        ),
        Topic("Do vehicle sums", ("vehicle shield", "vehicle")),
    ),
    extensions=("vehicle",),
    panels=panels.PANELS,
    tabs=(tabs.VEHICLES, tabs.DEVICES),
    reference={reference.BOOK: reference.ENTRIES},
)
