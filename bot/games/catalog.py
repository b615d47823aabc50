"""Every game that the bot plays. Each declares all that it plugs in, in its `game.py`."""

from bot.campaign.core import CORE
from bot.engine.game import Catalog
from bot.games.beams import game as beams_game
from bot.games.combining import game as combining_game
from bot.games.dc_heroes import game as dc_heroes_game
from bot.games.devices import game as devices_game
from bot.games.gurps import game as gurps_game
from bot.games.inventing_4e import game as inventing_4e_game
from bot.games.lensman import game as lensman_game
from bot.games.production import game as production_game
from bot.games.vehicles import game as vehicles_game

GAMES = (
    gurps_game.GAME,
    lensman_game.GAME,
    inventing_4e_game.GAME,
    production_game.GAME,
    devices_game.GAME,
    dc_heroes_game.GAME,
    combining_game.GAME,
    vehicles_game.GAME,
    beams_game.GAME,
)
CATALOG = Catalog((CORE, *GAMES))
