"""A game that is declared wrongly stops the bot at the start, and not in the middle of play."""

from typing import ClassVar

import pytest

from bot.campaign.core import CORE
from bot.campaign.verbs import CampaignVerb
from bot.common.errors import Refusal
from bot.engine.approval import Proposal
from bot.engine.fields import value
from bot.engine.game import Catalog, DeclarationError, Game, RecordType
from bot.engine.records import Record
from bot.games.catalog import GAMES
from bot.games.dc_heroes.verbs import HeroVerb
from bot.runtime.controls import ControlTable


@value
class Fuse(Record):
    kind: ClassVar[str] = "fuse"

    @property
    def due(self):
        return 60


@value
class Wish(Proposal):
    kind: ClassVar[str] = "wish"


async def handler(interaction, id):
    pass


def test_a_record_that_falls_due_needs_a_handler():
    with pytest.raises(DeclarationError, match="fuse"):
        RecordType(Fuse)


def test_a_proposal_needs_its_handlers():
    with pytest.raises(DeclarationError, match="wish"):
        Catalog([Game(records=[RecordType(Wish)])])


@pytest.mark.parametrize("part", ["records", "verbs"])
def test_two_games_cannot_claim_one_name(part):
    with pytest.raises(DeclarationError, match="twice"):
        Catalog([CORE, *GAMES, Game(**{part: getattr(CORE, part)[:1]})])


def test_each_verb_has_exactly_one_handler():
    controls = ControlTable()
    controls.add({HeroVerb.EDIT: handler})
    controls.require_exactly([HeroVerb.EDIT])
    for declared in ([], [HeroVerb.EDIT, CampaignVerb.RECEIPT_REPEAT]):
        with pytest.raises(DeclarationError):
            controls.require_exactly(declared)
    with pytest.raises(DeclarationError, match="two handlers"):
        controls.add({HeroVerb.EDIT: handler})


@pytest.mark.parametrize(("verb", "args"), [("gone", [1]), (HeroVerb.EDIT, [1, 2])])
def test_a_button_older_than_its_handler_says_what_to_use(verb, args):
    controls = ControlTable()
    controls.add({HeroVerb.EDIT: handler})
    assert controls.find(HeroVerb.EDIT, [1]) is handler
    with pytest.raises(Refusal, match="/todo"):
        controls.find(verb, args)
