"""What the buttons and forms of production and the inventory do."""

from bot.common.cards import Verb


class ProductionVerb(Verb):
    BUY_COPIES = "invent.buy_copies"
    BUY_LINE = "invent.buy_line"
    QUOTE_COPY = "invent.quote_copy"
    QUOTE_LINE = "invent.quote_line"


class InventoryVerb(Verb):
    EDIT_SALE = "inventory.edit_sale"
    KEEP = "inventory.keep"
    OPEN_SALE = "inventory.open_sale"
    REWORK_SALE = "inventory.rework_sale"
    SELL = "inventory.sell"
