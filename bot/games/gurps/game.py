"""All that the GURPS games plug in together."""

from bot.engine.game import Game
from bot.games.gurps import GURPS_4E, LENSMAN, reference, rolls
from bot.games.gurps.characters import StatChanges, Stats
from bot.games.gurps.columns import COLUMNS
from bot.games.gurps.panels import PANELS
from bot.games.gurps.verbs import GurpsVerb

GAME = Game(
    rolls={rolls.SUCCESS_ROLL: rolls.word},
    system=LENSMAN,
    shared_with=(GURPS_4E,),
    verbs=tuple(GurpsVerb),
    parts=(Stats, StatChanges),
    panels=PANELS,
    character_columns=COLUMNS,
    reference={reference.BOOK: reference.ENTRIES},
)
