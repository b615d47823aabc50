"""Buying a gadget's parts, installing its Abilities and repairing them."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.engine import consent
from bot.engine.characters import Character
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes import building, requests, status, wealth
from bot.games.dc_heroes.cards import plan_card, work_card
from bot.games.dc_heroes.gadget import MOST_DISTRACTION, Gadget, GadgetStage
from bot.games.dc_heroes.rules.construction import MOST_ADDED_TIME, Effort
from bot.games.dc_heroes.rules.tables import MOST_APS
from bot.games.dc_heroes.verbs import HeroVerb
from bot.runtime.controls import Controls
from cogs.gadget.options import GadgetName, complete_ability
from cogs.shared import Interaction
from cogs.shared.operations import act_on, public_view
from cogs.shared.options import CharacterName, Short
from cogs.shared.requests import act_or_request, seek_on
from cogs.shared.responses import reply
from cogs.wealth import roll_wealth

Time = Range[int, -60, MOST_ADDED_TIME]
Points = Range[int, 0, MOST_APS]


class Building(commands.Cog):
    @app_commands.command()
    async def parts(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        character: CharacterName | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Spend this week's Wealth Check on a gadget's parts. Any character may

        Args:
            gadget: Which gadget
            character: Whose check (default: your character's)
            rolled: The dice, if you rolled them by hand: 6+5, or 4+4 9+5
        """
        await roll_wealth(
            interaction,
            lambda tx: wealth.buy_parts(tx, tx.seen.find(Gadget, gadget), character, rolled),
        )

    @app_commands.command()
    @app_commands.autocomplete(ability=complete_ability)
    async def build(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        ability: Short | None = None,
        time: Time = 0,
        hp_on_av: Points = 0,
        hp_on_ev: Points = 0,
        rolled: Short | None = None,
    ) -> None:
        """See the chance and time to install an Ability, then start with a button

        Args:
            gadget: Which gadget
            ability: Which Ability (default: the next)
            time: APs of time to add, for +1 AV and EV each. Negative to rush
            hp_on_av: Hero Points to add to the AV
            hp_on_ev: Hero Points to add to the EV
            rolled: The dice, if you rolled them by hand. Work then starts at once
        """
        await prepare(interaction, gadget, Effort(time, hp_on_av, hp_on_ev), ability, None, rolled)

    @app_commands.command()
    @app_commands.autocomplete(ability=complete_ability)
    async def repair(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        ability: Short | None = None,
        time: Time = 0,
        hp_on_av: Points = 0,
        hp_on_ev: Points = 0,
        character: CharacterName | None = None,
        rolled: Short | None = None,
    ) -> None:
        """See the chance and time to repair an Ability, then start with a button

        Args:
            gadget: Which gadget
            ability: Which Ability (default: the first that is damaged)
            time: APs of time to add, for +1 AV and EV each. Negative to rush
            hp_on_av: Hero Points to add to the AV
            hp_on_ev: Hero Points to add to the EV
            character: Who repairs it (default: its builder)
            rolled: The dice, if you rolled them by hand. Work then starts at once
        """
        await prepare(
            interaction, gadget, Effort(time, hp_on_av, hp_on_ev), ability, character, rolled
        )

    @app_commands.command()
    async def stop(self, interaction: Interaction, gadget: GadgetName) -> None:
        """Give up the installation or repair under way. It counts as a failure, in time too

        Args:
            gadget: Which gadget
        """
        await seek_on(
            interaction,
            Gadget,
            gadget,
            lambda tx, g: requests.Stop(thing=g.id, attempts=g.attempts),
        )

    @app_commands.command()
    async def distract(
        self,
        interaction: Interaction,
        gadget: GadgetName,
        time: Range[int, 0, MOST_DISTRACTION] = 0,
        quirk: Range[str, 1, 200] = "",
    ) -> None:
        """Rule that distractions slow the work or leave a quirk (GM)

        Args:
            gadget: Which gadget
            time: APs of time lost. Each about doubles the job under way, or else the next
            quirk: What is odd about the gadget from now on
        """
        await act_on(
            interaction, Gadget, gadget, lambda tx, g: building.distract(tx, g, time, quirk)
        )


async def prepare(
    interaction: Interaction,
    name: str | int,
    effort: Effort,
    ability: str | None = None,
    character: str | None = None,
    rolled: str | None = None,
) -> None:
    """Show an attempt's odds or, if its dice are already on the table, start it."""

    def plan(view: View) -> building.Plan:
        gadget = view.find(Gadget, name)
        worker = view.find(Character, character) if character else None
        chosen = building.next_ability(view, gadget, ability)
        return building.plan(view, gadget, chosen, effort, worker)

    if rolled is None:
        view = await public_view(interaction)
        await reply(interaction, plan_card(view, plan(view), interaction.user.id), private=True)
    else:
        await act_or_request(
            interaction,
            lambda tx: consent.seek(tx, requests.Start.of(plan(tx.public), rolled)),
            card=work_card,
        )


async def buy_parts(interaction: Interaction, id: int, meant_for: int | None = None) -> None:
    view = await public_view(interaction)
    gadget = view.get(Gadget, id)
    if meant_for is not None and gadget.stage is GadgetStage.PARTS:
        buyer = wealth.usual_buyer(view, interaction.user.id, gadget)
        if buyer.id != meant_for:
            await reply(interaction, status.buying_instead(view, gadget, buyer), private=True)
            return
    await roll_wealth(interaction, lambda tx: wealth.buy_parts(tx, tx.get(Gadget, id)))


async def other_ways(interaction: Interaction, id: int) -> None:
    await prepare(interaction, id, Effort())


async def start(
    interaction: Interaction,
    id: int,
    attempts: int,
    which: int,
    worker: int,
    then_the_rest: int,
    *effort: int,
) -> None:
    def request(tx: Transaction, gadget: Gadget) -> requests.Start:
        requests.require_same_attempt(gadget, attempts)
        return requests.Start(
            thing=id,
            attempts=attempts,
            ability=gadget.design.abilities[which].name,
            worker=worker,
            effort=Effort(*effort),
            then_the_rest=bool(then_the_rest),
        )

    await seek_on(interaction, Gadget, id, request)


async def roll_again(interaction: Interaction, id: int, attempts: int, throws: int) -> None:
    await act_on(
        interaction,
        Gadget,
        id,
        lambda tx, gadget: building.roll_again(tx, gadget, attempts, throws),
        card=work_card,
    )


CONTROLS: Controls = {
    HeroVerb.BUILD_AGAIN: roll_again,
    HeroVerb.PARTS: buy_parts,
    HeroVerb.PLAN: other_ways,
    HeroVerb.START: start,
}
