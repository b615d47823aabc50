"""/inventory"""

from decimal import Decimal

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import read_money, show_money
from bot.engine.approval import require_proposer
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.fields import read_whole
from bot.engine.transaction import Transaction
from bot.games.devices.cards import device_card
from bot.games.gurps import GURPS
from bot.games.lensman.notebooks import HandOver, Notebooks, Study
from bot.games.lensman.project import Project
from bot.games.production import inventory
from bot.games.production.cards import inventory_card
from bot.games.production.inventory import SaleProposal, Stock
from bot.games.production.requests import Give, PutToWork, Sell
from bot.games.production.verbs import InventoryVerb
from bot.runtime.controls import Controls
from cogs.invent.options import ProjectName
from cogs.shared import Interaction
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, act_on, public_view
from cogs.shared.options import CharacterName, Named, NewName, Short
from cogs.shared.requests import seek_on
from cogs.shared.responses import reply

Item = Transform[str, Named(Stock)]
Copies = Range[int, 1, 1_000_000]


def person(tx: Transaction, name: str | None) -> int | None:
    return tx.seen.find(Character, name).id if name else None


class Inventory(commands.GroupCog, name="inventory", group_extras={"system": GURPS}):
    """The copies that the workshop has built, and its lab notebooks"""

    @app_commands.command(name="list")
    async def list_stock(self, interaction: Interaction) -> None:
        """What has been built, and who has it"""
        await reply(interaction, inventory_card(await public_view(interaction)))

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        item: Item,
        copies: Copies,
        price: Short | None = None,
        holder: CharacterName | None = None,
    ) -> None:
        """Add copies that already exist, at no charge (GM)

        Args:
            item: What they are. A design's name makes them copies of it, flaws and all
            copies: How many to add
            price: What each sells for (default: its design's base price)
            holder: Who has them (default: the store)
        """
        each = None if price is None else read_money(price)

        def operation(tx: Transaction) -> Stock:
            keeper = tx.seen.find(Character, holder) if holder else None
            return inventory.add(tx, item, copies, each, keeper)

        await act(interaction, operation)

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        item: Item,
        to: CharacterName | None = None,
        copies: Copies = 1,
        holder: CharacterName | None = None,
    ) -> None:
        """Give copies to a character, or put them back in store

        Args:
            item: Which design
            to: Who gets them (default: the store)
            copies: How many
            holder: Who has them now (default: the store)
        """
        await seek_on(
            interaction,
            Stock,
            item,
            lambda tx, s: Give(
                thing=s.id, copies=copies, holder=person(tx, holder), to=person(tx, to)
            ),
        )

    @app_commands.command()
    async def sell(
        self,
        interaction: Interaction,
        item: Item,
        copies: Copies = 1,
        price: Short | None = None,
        holder: CharacterName | None = None,
    ) -> None:
        """Sell copies for the shared funds. A GM confirms a player's sale

        Args:
            item: Which design
            copies: How many
            price: For each (default: the base price)
            holder: Who has them now (default: the store)
        """
        each = None if price is None else read_money(price)
        await seek_on(
            interaction,
            Stock,
            item,
            lambda tx, s: Sell(thing=s.id, copies=copies, holder=person(tx, holder), price=each),
        )

    @app_commands.command()
    async def use(
        self,
        interaction: Interaction,
        item: Item,
        name: NewName | None = None,
        holder: CharacterName | None = None,
    ) -> None:
        """Put one copy to work as a device, flaws and all

        Args:
            item: Which design
            name: What the device is called
            holder: Who has it now (default: the store)
        """
        await seek_on(
            interaction,
            Stock,
            item,
            lambda tx, s: PutToWork(
                thing=s.id, holder=person(tx, holder), name=name and clean(name)
            ),
            card=device_card,
        )

    @app_commands.command()
    async def notebooks(
        self,
        interaction: Interaction,
        notebooks: Transform[str, Named(Notebooks)],
        to: CharacterName | None = None,
        project: ProjectName | None = None,
    ) -> None:
        """Hand over a project's lab notebooks, or use them for another's theory

        Args:
            notebooks: Which notebooks
            to: Who gets them. A GM can give them to anyone, such as a thief
            project: The project that is to study them, if a GM agrees
        """

        def request(tx: Transaction, books: Notebooks) -> Request:
            if to and not project:
                return HandOver(thing=books.id, to=tx.seen.find(Character, to).id)
            if project and not to:
                return Study(thing=books.id, project=tx.seen.find(Project, project).id)
            raise Refusal("Give either “to”, to hand them over, or “project”, to study them.")

        await seek_on(interaction, Notebooks, notebooks, request)


def _sale_boxes(copies: int, price: Decimal | None, hint: str | None = None) -> tuple[Box, Box]:
    return (
        Box("copies", "Copies", str(copies), required=True, hint=hint),
        Box("price", "Price of each", "" if price is None else show_money(price), required=True),
    )


def _typed_sale(interaction: Interaction) -> tuple[int, Decimal]:
    typed = answers(interaction)
    return read_whole(typed["copies"]), read_money(typed["price"])


async def open_sale(interaction: Interaction, id: int) -> None:
    view = await public_view(interaction)
    stock = view.get(Stock, id)
    price = stock.base_price(view)
    boxes = _sale_boxes(1, price, f"{inventory.unsold(view, stock, None):,} in store")
    await open_form(interaction, f"Sell: {stock.name}", InventoryVerb.SELL, (id,), boxes)


async def sell_typed(interaction: Interaction, id: int) -> None:
    copies, price = _typed_sale(interaction)
    await seek_on(interaction, Stock, id, lambda tx, s: Sell(thing=id, copies=copies, price=price))


async def edit_sale(interaction: Interaction, id: int) -> None:
    view = await public_view(interaction)
    sale = view.get(SaleProposal, id)
    require_proposer(view, interaction.user.id, sale)
    boxes = _sale_boxes(sale.terms.copies, sale.terms.price_each)
    await open_form(interaction, sale.name, InventoryVerb.REWORK_SALE, (id,), boxes)


async def rework_sale(interaction: Interaction, id: int) -> None:
    copies, price = _typed_sale(interaction)
    await act_on(
        interaction, SaleProposal, id, lambda tx, old: inventory.rework_sale(tx, old, copies, price)
    )


async def keep(interaction: Interaction, id: int) -> None:
    await act_on(interaction, Stock, id, inventory.keep)


CONTROLS: Controls = {
    InventoryVerb.EDIT_SALE: edit_sale,
    InventoryVerb.KEEP: keep,
    InventoryVerb.OPEN_SALE: open_sale,
    InventoryVerb.REWORK_SALE: rework_sale,
    InventoryVerb.SELL: sell_typed,
}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Inventory())
