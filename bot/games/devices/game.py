"""All that devices plug in: reliability, maintenance, and engineering in the field."""

from bot.common.topics import Topic
from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import DigestSection, Game, RecordType
from bot.games.devices import (
    absence,
    capacity,
    cards,
    digest,
    fleet,
    maintenance,
    reference,
    requests,
)
from bot.games.devices.device import Device, DeviceSecrets
from bot.games.devices.panels import PANELS
from bot.games.devices.settings import DeviceSettings
from bot.games.devices.verbs import DeviceVerb
from bot.games.gurps import GURPS_4E, LENSMAN
from bot.games.gurps.reference import LENSMAN_BOOK

GAME = Game(
    system=LENSMAN,
    shared_with=(GURPS_4E,),
    records=(
        RecordType(
            Device,
            on_due=maintenance.roll_when_due,
            on_timeout=maintenance.time_out,
            decisions=maintenance.decisions,
            editors=fleet.editors,
            on_override=fleet.store_figures,
            secrets=DeviceSecrets,
            before_reveal=capacity.before_reveal,
        ),
        RecordType(DeviceSecrets, briefing=fleet.briefing),
        proposal_type(
            fleet.DeviceProposal, describe=fleet.describe, enact=fleet.enact, secrets=DeviceSecrets
        ),
        *request_types(
            requests.Modify, requests.Overload, requests.Salvage, requests.Fix, requests.Tend
        ),
        *request_types(requests.Relieve, requests.Move, requests.Mothball, requests.TendAll),
    ),
    topics=(Topic("Keep devices running", ("device list", "device", "field")),),
    verbs=tuple(DeviceVerb),
    extensions=("device", "field"),
    reference={LENSMAN_BOOK: reference.ENTRIES},
    parts=(DeviceSettings,),
    digest=DigestSection(digest.KINDS, digest.maintenance),
    panels=PANELS,
    board=cards.board_section,
    status=cards.status_section,
    on_leave=absence.warn,
    duties=cards.tended_section,
)
