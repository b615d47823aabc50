"""All that DC Heroes plugs in.

Its `parts` are typed as options of /character and /campaign settings. Its reliability checks are
events of the `devices` game, whose section of the digest tells them.
"""

from dataclasses import replace

from bot.common.topics import Topic
from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import Game, RecordType
from bot.games.dc_heroes import (
    DC_HEROES,
    building,
    cards,
    overrides,
    panels,
    proposals,
    reference,
    requests,
    status,
    tabs,
    using,
    wealth,
)
from bot.games.dc_heroes.characters import Hero, HeroChanges
from bot.games.dc_heroes.gadget import Gadget, PendingRoll
from bot.games.dc_heroes.settings import HeroSettings, LivingExpenses
from bot.games.dc_heroes.verbs import HeroVerb

GAME = Game(
    system=DC_HEROES,
    records=(
        replace(
            proposal_type(
                proposals.GadgetProposal,
                describe=proposals.describe,
                enact=proposals.enact,
                edit=HeroVerb.EDIT,
            ),
            editors=overrides.proposal_editors,
        ),
        RecordType(
            Gadget,
            on_due=building.on_due,
            review=wealth.review,
            decisions=status.decisions,
            progress=status.progress,
            editors=overrides.editors,
            on_override=overrides.on_override,
        ),
        RecordType(PendingRoll, briefing=status.briefing, editors=overrides.dice_editor),
        RecordType(wealth.SpentCheck, on_due=wealth.return_check),
        RecordType(LivingExpenses, on_due=wealth.take_expenses),
        RecordType(proposals.PriceList),
        *request_types(requests.Start, requests.Stop, requests.Assign, requests.Scrap),
    ),
    topics=(
        Topic("Build a gadget", ("gadget propose", "gadget")),
        Topic(
            "Use your gadgets",
            (
                "gadget use",
                "gadget list",
                "gadget show",
                "gadget repair",
                "gadget scrap",
                "gadget reload",
            ),
        ),
        Topic("Make Wealth Checks", ("wealth check", "wealth")),
    ),
    verbs=tuple(HeroVerb),
    extensions=("action", "gadget", "wealth"),
    reference={reference.BOOK: reference.ENTRIES},
    parts=(Hero, HeroChanges, HeroSettings),
    panels=panels.PANELS,
    tabs=(tabs.GADGETS, tabs.PRICES),
    character_columns=tabs.CHARACTER_COLUMNS,
    board=status.board,
    duties=cards.wealth_section,
    rolls=dict.fromkeys(
        (using.RELIABILITY_ROLL, using.RELIABILITY_BY_HAND), using.word_reliability
    ),
    welcome="For DC Heroes, give their Gadgetry, Wealth and Hero Points.",
)
