"""The types of this game's options."""

from discord.app_commands import Range, Transform

from bot.games.gurps.rules.inventors import Inventor
from bot.games.inventing_4e.invention import Invention
from bot.games.inventing_4e.rules.classes import Complexity
from bot.games.inventing_4e.rules.rolls import Precedent
from bot.games.inventing_4e.terms import MOST_SOFTWARE, MOST_TLS
from cogs.shared.options import Named, Pick

InventionName = Transform[str, Named(Invention)]
ComplexityOption = Transform[Complexity, Pick(Complexity)]
InventorOption = Transform[Inventor, Pick(Inventor)]
PrecedentOption = Transform[Precedent, Pick(Precedent)]
TechLevels = Range[int, -MOST_TLS, MOST_TLS]
Software = Range[int, 1, MOST_SOFTWARE]
