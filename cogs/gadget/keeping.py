"""Showing, paying for, using, copying and scrapping gadgets."""

from collections.abc import Callable

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.engine.characters import Character
from bot.engine.fields import MAX_COUNT
from bot.engine.panels import Viewer
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.games.dc_heroes import requests, service, supplies, using
from bot.games.dc_heroes.cards import gadget_card, list_card, use_card
from bot.games.dc_heroes.gadget import Gadget
from bot.games.dc_heroes.rules.tables import MOST_APS
from bot.games.dc_heroes.verbs import HeroVerb
from bot.runtime.controls import Controls
from cogs.gadget.options import GadgetName, complete_ability
from cogs.shared import Interaction
from cogs.shared.operations import act_on, perform, public_view, show
from cogs.shared.options import CharacterName, NewName, Short
from cogs.shared.requests import seek_on
from cogs.shared.responses import progress, reply
from cogs.wealth import report_offering

Acting = Range[int, 1, MOST_APS]
Opposing = Range[int, 0, MOST_APS]


def named(tx: Transaction, name: str | None) -> Character | None:
    return tx.seen.find(Character, name) if name else None


class Keeping(commands.Cog):
    @app_commands.command(name="show")
    async def show_gadget(self, interaction: Interaction, gadget: GadgetName) -> None:
        """One gadget: its Abilities, its bill and its next step

        Args:
            gadget: Which gadget
        """
        await show(interaction, Gadget, gadget, gadget_card)

    @app_commands.command(name="list")
    async def list_gadgets(self, interaction: Interaction) -> None:
        """Every gadget and blueprint, and the Powers whose prices are known"""
        await reply(interaction, list_card(await public_view(interaction)))

    @app_commands.command()
    async def pay(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        hero_points: Range[int, 1, MAX_COUNT] | None = None,
        character: CharacterName | None = None,
    ) -> None:
        """Pay for a finished gadget, as its recipient, its builder or a leader

        Args:
            gadget: Which gadget
            hero_points: How many (default: all that are owed)
            character: Who pays (default: your character)
        """
        await act_on(
            interaction, Gadget, gadget, lambda tx, g: service.pay(tx, g, character, hero_points)
        )

    @app_commands.command()
    @app_commands.autocomplete(ability=complete_ability)
    async def use(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        ability: Short | None = None,
        ov: Opposing | None = None,
        rv: Opposing | None = None,
        av: Acting | None = None,
        ev: Acting | None = None,
        distance: Range[int, 1, 1_000_000] | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Use an Ability, checking the gadget's R#

        Args:
            gadget: Which gadget
            ability: Which Ability (default: choose with a button)
            ov: The Opposing Value, to make the same throw a Dice Action
            rv: Resistance Value (default: the OV)
            av: Acting Value (default: the Ability's APs)
            ev: Effect Value (default: the Ability's APs)
            distance: How far it goes, in the miles or km that its fuel is counted in
            rolled: The dice, if you rolled them by hand: 6+5, or 4+4 9+5
        """
        given = using.Values(av, ov, ev, rv, distance)
        if ability is None and rolled is None:
            view = await public_view(interaction)
            found = view.find(Gadget, gadget)
            theirs = Viewer(view, interaction.user.id).plays(found.recipient)
            if theirs and len(using.usable(found)) > 1:
                await reply(interaction, use_card(found, given), private=True)
                return
        await throw_for(interaction, gadget, lambda tx, g: using.use(tx, g, ability, given, rolled))

    @app_commands.command()
    async def reload(self, interaction: Interaction, gadget: GadgetName) -> None:
        """Fill a gadget's ammo and fuel

        Args:
            gadget: Which gadget
        """
        await act_on(interaction, Gadget, gadget, supplies.reload)

    @app_commands.command()
    async def copy(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        name: NewName | None = None,
        recipient: CharacterName | None = None,
        character: CharacterName | None = None,
    ) -> None:
        """Build another from a blueprint, with no new approval

        Args:
            gadget: Whose blueprint
            name: What the copy is called (default: numbered)
            recipient: Who it is for (default: the builder)
            character: Who builds it (default: your character)
        """
        await act_on(
            interaction,
            Gadget,
            gadget,
            lambda tx, g: service.copy(tx, g, name, named(tx, character), named(tx, recipient)),
        )

    @app_commands.command()
    async def assign(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        builder: CharacterName | None = None,
        recipient: CharacterName | None = None,
    ) -> None:
        """Hand a gadget to another builder, or give it to someone else

        Args:
            gadget: Which gadget
            builder: Who builds and repairs it from now on
            recipient: Who it is for from now on
        """

        def request(tx: Transaction, found: Gadget) -> requests.Assign:
            ids = [tx.seen.find(Character, n).id if n else None for n in (builder, recipient)]
            return requests.Assign(thing=found.id, builder=ids[0], recipient=ids[1])

        await seek_on(interaction, Gadget, gadget, request)

    @app_commands.command()
    async def scrap(
        self, interaction: Interaction, gadget: GadgetName, blueprint: bool = False
    ) -> None:
        """Give up a gadget, built or not. Nothing is refunded

        Args:
            gadget: Which gadget
            blueprint: Destroy its blueprint too
        """
        await seek_on(
            interaction,
            Gadget,
            gadget,
            lambda tx, g: requests.Scrap(thing=g.id, blueprint=blueprint),
        )


async def throw_for(
    interaction: Interaction, name: str | int, operation: Callable[[Transaction, Gadget], Gadget]
) -> None:
    """Commit a throw for a gadget and report it, offering to roll any doubles again."""
    done = await perform(interaction, lambda tx: operation(tx, tx.seen.find(Gadget, name)))
    buttons = using.again_buttons(done.result)
    if progress(interaction).panel is None:  # The panel has a Reload of its own.
        buttons += using.reload_buttons(done.result)
    await report_offering(interaction, done, buttons)


async def use_ability(
    interaction: Interaction, id: int, uses: int, which: int, *values: int | str
) -> None:
    given = using.Values(*(value if isinstance(value, int) else None for value in values))

    def operation(tx: Transaction, gadget: Gadget) -> Gadget:
        require_fresh(
            uses,
            gadget.uses,
            f"{gadget.name} has been changed or used since. Open it from the board.",
        )
        return using.use(tx, gadget, using.usable(gadget)[which].name, given)

    await throw_for(interaction, id, operation)


async def roll_again(interaction: Interaction, id: int, uses: int) -> None:
    await throw_for(interaction, id, lambda tx, gadget: using.roll_again(tx, gadget, uses))


async def reload_empty(interaction: Interaction, id: int, uses: int) -> None:
    def operation(tx: Transaction, gadget: Gadget) -> None:
        require_fresh(
            uses, gadget.uses, f"{gadget.name} has been used since. Open it from the board."
        )
        supplies.reload(tx, gadget)

    await act_on(interaction, Gadget, id, operation)


async def pay_all(interaction: Interaction, id: int, owed: int) -> None:
    def operation(tx: Transaction, gadget: Gadget) -> None:
        now = f"{gadget.owed:,} HP are now" if gadget.owed else "Nothing more is"
        require_fresh(owed, gadget.owed, f"{now} owed on {gadget.name}.")
        service.pay(tx, gadget)

    await act_on(interaction, Gadget, id, operation)


CONTROLS: Controls = {
    HeroVerb.USE: use_ability,
    HeroVerb.AGAIN: roll_again,
    HeroVerb.PAY: pay_all,
    HeroVerb.RELOAD: reload_empty,
}
