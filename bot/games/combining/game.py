"""All that combined gadgets plug in."""

from bot.common.topics import Topic
from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import Game, RecordType
from bot.games.combining import building, description, overrides, proposals, reference, requests
from bot.games.combining.combination import Combination
from bot.games.combining.panels import PANELS
from bot.games.combining.tabs import COMBINATIONS
from bot.games.combining.verbs import CombineVerb
from bot.games.devices.device import DeviceSecrets
from bot.games.gurps import GURPS_4E, LENSMAN
from bot.games.gurps.equipment import Equipment, EquipmentChanges
from bot.games.gurps.sheets.panels import PANELS as SHEET_PANELS

GAME = Game(
    system=LENSMAN,
    shared_with=(GURPS_4E,),
    records=(
        proposal_type(
            proposals.CombinationProposal,
            describe=proposals.describe,
            enact=proposals.enact,
            edit=CombineVerb.EDIT,
            secrets=DeviceSecrets,
        ),
        RecordType(
            Combination,
            on_due=building.roll_tasks,
            decisions=description.decisions,
            progress=description.progress,
            editors=overrides.editors,
            on_override=overrides.store_figures,
            secrets=DeviceSecrets,
        ),
        *request_types(requests.HandOver, requests.Abandon, requests.Buy),
    ),
    topics=(Topic("Combine gadgets", ("combine propose", "combine")),),
    verbs=tuple(CombineVerb),
    extensions=("combine",),
    parts=(Equipment, EquipmentChanges),
    panels=(*PANELS, *SHEET_PANELS),
    tabs=(COMBINATIONS,),
    reference={reference.BOOK: reference.ENTRIES},
)
