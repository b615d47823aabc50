"""All that 4th edition inventing plugs in."""

from bot.common.topics import Topic
from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import Game, RecordType
from bot.engine.transaction import Transaction
from bot.games.gurps import GURPS_4E
from bot.games.inventing_4e import (
    bugs,
    cards,
    description,
    gadgets,
    orders,
    overrides,
    proposals,
    reference,
    testing,
    working,
)
from bot.games.inventing_4e.bugs_tab import DEVICE_BUGS
from bot.games.inventing_4e.invention import Invention, InventionSecrets
from bot.games.inventing_4e.panels import PANELS
from bot.games.inventing_4e.tabs import INVENTIONS
from bot.games.inventing_4e.verbs import CraftVerb
from bot.games.production import output


def _on_due(invention: Invention, tx: Transaction) -> None:
    (working.finish_work if invention.work else testing.weekly_roll)(invention, tx)


GAME = Game(
    system=GURPS_4E,
    records=(
        proposal_type(
            proposals.CraftProposal,
            describe=proposals.describe,
            enact=proposals.enact,
            secrets=InventionSecrets,
        ),
        RecordType(
            Invention,
            on_due=_on_due,
            review=working.review,
            later_steps=working.later_steps,
            decisions=description.decisions,
            progress=description.progress,
            editors=overrides.editors,
            on_override=overrides.store,
            secrets=InventionSecrets,
            revealed_with=output.revealed_with,
        ),
        RecordType(InventionSecrets, briefing=bugs.briefing),
        RecordType(gadgets.GadgetSecrets, briefing=gadgets.briefing),
        *request_types(orders.Abandon, orders.HandOver, gadgets.Analyse, gadgets.Alter),
    ),
    topics=(Topic("Invent in GURPS 4e", ("craft propose", "craft", "inventory")),),
    verbs=tuple(CraftVerb),
    extensions=("craft",),
    panels=PANELS,
    tabs=(INVENTIONS, DEVICE_BUGS),
    status=cards.facilities_section,
    reference={reference.BOOK: reference.ENTRIES},
    uses_funds=True,
    welcome="For GURPS 4e, give their skills, or import a sheet.",
)
