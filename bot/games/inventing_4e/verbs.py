"""What the buttons of this game do."""

from bot.common.cards import Verb


class CraftVerb(Verb):
    BUY_PARTS = "craft.buy_parts"
    NEXT = "craft.next"
