"""All that Lensman invention plugs in."""

from bot.common.topics import Topic
from bot.engine.approval import proposal_type
from bot.engine.consent import request_types
from bot.engine.game import Game, RecordType
from bot.games.gurps import LENSMAN
from bot.games.gurps.reference import LENSMAN_BOOK
from bot.games.lensman import (
    gremlins,
    long_days,
    notebooks,
    outcomes,
    overrides,
    proposals,
    reference,
    requests,
    review,
    staffing,
    status,
)
from bot.games.lensman.panels import PANELS
from bot.games.lensman.project import Project, ProjectSecrets
from bot.games.lensman.settings import LensmanSettings
from bot.games.lensman.tabs import PROJECTS
from bot.games.lensman.verbs import InventVerb
from bot.games.production import output

GAME = Game(
    system=LENSMAN,
    records=(
        proposal_type(
            proposals.InventionProposal,
            describe=proposals.describe,
            enact=proposals.enact,
            edit=InventVerb.EDIT,
            secrets=ProjectSecrets,
        ),
        RecordType(
            Project,
            on_due=outcomes.reach_milestone,
            next_work=staffing.next_work,
            later_steps=staffing.later_steps,
            review=review.review,
            decisions=status.decisions,
            progress=status.progress,
            lowers_anothers_roll=requests.lowers_anothers_roll,
            editors=overrides.editors,
            secrets=ProjectSecrets,
            revealed_with=output.revealed_with,
        ),
        RecordType(ProjectSecrets, briefing=gremlins.briefing),
        RecordType(
            notebooks.Notebooks, progress=notebooks.progress, secrets=notebooks.NotebookSecrets
        ),
        RecordType(notebooks.NotebookSecrets, briefing=notebooks.briefing),
        RecordType(long_days.Morning, on_due=long_days.roll_ht),
        *request_types(requests.Join, requests.Abandon),
        *request_types(notebooks.HandOver, notebooks.Study),
    ),
    topics=(
        Topic("Invent something", ("invent propose", "invent")),
        Topic(
            "Test, build and sell",
            (
                "invent test",
                "invent standardise",
                "invent build",
                "invent line",
                "invent variant",
                "inventory",
            ),
        ),
    ),
    verbs=tuple(InventVerb),
    extensions=("invent",),
    reference={LENSMAN_BOOK: reference.ENTRIES},
    parts=(LensmanSettings,),
    panels=PANELS,
    tabs=(PROJECTS,),
    uses_funds=True,
    welcome="For Lensman, give their skills.",
)
