"""/combine"""

from decimal import Decimal

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.client import Gadgeteer
from bot.engine.approval import require_proposer
from bot.engine.characters import LONG_DAY, Character, own_character
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView
from bot.games.combining import building, equipment, proposals, requests
from bot.games.combining.cards import catalogue_card, combination_card, quote_card
from bot.games.combining.combination import Combination
from bot.games.combining.proposals import CombinationProposal
from bot.games.combining.rules.quote import FASTEST_DRAIN, Design, Kind, quote
from bot.games.combining.rules.tasks import read_tools
from bot.games.combining.terms import Terms
from bot.games.combining.verbs import CombineVerb
from bot.games.devices.rules.cells import Cell
from bot.games.gurps import GURPS
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, act_on, maybe_public_view, public_view, show
from cogs.shared.options import CharacterName, Long, Named, NewName, Pick, Short
from cogs.shared.requests import act_or_request, seek_on
from cogs.shared.responses import reply

KindOption = Transform[Kind, Pick(Kind)]
CellOption = Transform[Cell, Pick(Cell)]
CombinationName = Transform[str, Named(Combination)]
Parts = Range[str, 1, 2000]
DrainOption = Range[int, 1, FASTEST_DRAIN]


class Combine(commands.GroupCog, name="combine", group_extras={"system": GURPS}):
    """Build one gadget out of several"""

    @app_commands.command(name="quote")
    async def quote_combination(
        self,
        interaction: Interaction,
        kind: KindOption,
        parts: Parts,
        cell: CellOption | None = None,
        count_cells: bool = False,
        drain: DrainOption = 1,
        efficiency: Range[int, 1, 100] = 100,
        character: CharacterName | None = None,
    ) -> None:
        """The weight, cost, hours and battery life of a combination

        Args:
            kind: Hasty (thrown together), special (carefully modified) or production (factory-made)
            parts: Armor, 20 lb, $1,500, C/day; Sensor, 2 lb, B/hr. Add "keep" to keep its cells
            cell: The size of the shared cell (default: the largest that it replaces)
            count_cells: Count the weight of cells swapped; for production, their price too
            drain: How many times as fast a hasty gadget drains its cells
            efficiency: The percentage of battery life that the GM leaves it
            character: Whose equipment the parts may name (default: your character's)
        """
        view, people = await maybe_public_view(interaction), []
        if view:
            builder = view.find(Character, character) if character else None
            people = equipment.owners(view, interaction.user.id, builder)
        found = proposals.find_parts(view, equipment.read_with_equipment(view, parts, people))
        edition = proposals.edition_of(view)
        design = Design(kind, tuple(found), cell, count_cells, drain, efficiency, edition=edition)
        await reply(interaction, quote_card(quote(design)))

    @app_commands.command()
    async def propose(
        self,
        interaction: Interaction,
        name: NewName,
        kind: KindOption,
        parts: Parts,
        tasks: Long = "",
        tools: Short = "proper",
        tested: bool = True,
        hours: Range[float, 0.01, 100_000.0] | None = None,
        parts_owned: bool = False,
        cell: CellOption | None = None,
        count_cells: bool = False,
        character: CharacterName | None = None,
    ) -> None:
        """Put a combination to the GM

        Args:
            name: What it is called
            kind: Hasty (thrown together), special (carefully modified) or production (factory-made)
            parts: Devices, equipment, or parts: Armor, 20 lb, $1,500, C/day; Sensor, $400, B/hr
            tasks: Skill, difficulty, part: Electronics, typical, Sensor; Mechanic, unusual, Armor
            tools: Proper, mini-kit (-2), or another penalty
            tested: Whether there is time to test a hasty gadget
            hours: Man-hours for each attempt (default: none if hasty, the least if special)
            parts_owned: You already have the parts, so only the mark-up is paid
            cell: The size of the shared cell (default: the largest that it replaces)
            count_cells: Count the weight of cells swapped; for production, their price too
            character: Who builds it (default: your character)
        """

        def operation(tx: Transaction) -> object:
            builder = own_character(tx.seen, tx.user, character)
            people = equipment.owners(tx, tx.user, builder)
            terms = Terms(
                kind=kind,
                parts=equipment.read_with_equipment(tx, parts, people),
                tools=read_tools(tools),
                tested=tested,
                hours=hours,
                cell=cell,
                count_cells=count_cells,
                parts_owned=parts_owned,
                edition=proposals.edition_of(tx),
            )
            # Terms ignore what does not suit their kind. A player who asks for it is told.
            Design(kind, terms.parts, cell, count_cells)
            return proposals.propose(tx, name, terms, tasks, builder)

        await act(interaction, operation)

    @app_commands.command()
    async def status(self, interaction: Interaction, combination: CombinationName) -> None:
        """A combination's figures and tasks, and what it is waiting for

        Args:
            combination: One that is unfinished, or in the catalogue
        """
        await show(interaction, Combination, combination, combination_card)

    @app_commands.command(name="next")
    async def go_on(self, interaction: Interaction, combination: CombinationName) -> None:
        """Start on a combination, or retry one that failed. Any bill is shown first

        Args:
            combination: Which combination
        """
        view = await public_view(interaction)
        await show_bill(interaction, view, view.find(Combination, combination))

    @app_commands.command()
    async def allow(self, interaction: Interaction, combination: CombinationName) -> None:
        """Allow a retry of a special modification, or of one that lost a rare part (GM)

        Args:
            combination: Which combination
        """
        await act_on(interaction, Combination, combination, building.allow_retry)

    @app_commands.command()
    async def assign(
        self,
        interaction: Interaction,
        combination: CombinationName,
        hours: Range[int, 1, LONG_DAY] | None = None,
        character: CharacterName | None = None,
    ) -> None:
        """Change who builds a combination, or how much of their day it takes

        Args:
            combination: Which combination
            hours: Hours a day (default: full time)
            character: Who builds it (default: no change)
        """

        def request(tx: Transaction, job: Combination) -> requests.HandOver:
            builder = tx.seen.find(Character, character).id if character else job.builder
            return requests.HandOver(thing=job.id, builder=builder, hours=hours)

        await seek_on(interaction, Combination, combination, request)

    @app_commands.command(name="abandon")
    async def abandon_combination(
        self, interaction: Interaction, combination: CombinationName
    ) -> None:
        """Give up a combination and get its devices back, or drop it from the catalogue

        Args:
            combination: Which combination
        """
        await seek_on(
            interaction,
            Combination,
            combination,
            lambda tx, c: requests.Abandon(thing=c.id, turn=c.turn),
        )

    @app_commands.command()
    async def catalogue(self, interaction: Interaction) -> None:
        """The campaign's production combinations, and the unfinished ones of other kinds"""
        await reply(interaction, catalogue_card(await public_view(interaction)))

    @app_commands.command()
    async def buy(self, interaction: Interaction, combination: CombinationName) -> None:
        """See the price of one of the catalogue's combinations, and buy it

        Args:
            combination: Which production combination
        """
        view = await public_view(interaction)
        model = view.find(Combination, combination)
        building.require_catalogued(model)
        await show_bill(interaction, view, model)


async def show_bill(interaction: Interaction, view: PublicView, job: Combination) -> None:
    """Only the card's button spends. With nothing to pay, the command does its work."""
    if job.price and not job.work:
        building.require_ready(view, job)
        await reply(interaction, combination_card(view, job))
    else:
        await take_offer(interaction, job.id, job.turn, "0")


async def take_offer(interaction: Interaction, id: int, turn: int, price: str) -> None:
    offer = turn, Decimal(price)
    await act_or_request(
        interaction, lambda tx: requests.take_offer(tx, tx.seen.get(Combination, id), offer)
    )


async def allow_retry(interaction: Interaction, id: int, turn: int) -> None:
    await act_on(interaction, Combination, id, lambda tx, job: building.allow_retry(tx, job, turn))


async def abandon(interaction: Interaction, id: int, turn: int) -> None:
    await seek_on(
        interaction, Combination, id, lambda tx, job: requests.Abandon(thing=id, turn=turn)
    )


async def open_edit(interaction: Interaction, id: int) -> None:
    view = await public_view(interaction)
    asked = view.get(CombinationProposal, id)
    require_proposer(view, interaction.user.id, asked)
    parts, tasks = ("\n".join(map(str, each)) for each in (asked.terms.parts, asked.terms.tasks))
    boxes = [
        Box("parts", "Parts", parts, True, True, "One a line: name, weight, cost, cell drain"),
        Box("tasks", "Tasks", tasks, True, hint="One a line: skill, difficulty, part"),
    ]
    await open_form(interaction, f"Edit: {asked.name}", CombineVerb.REWORK, (id,), boxes)


async def rework(interaction: Interaction, id: int) -> None:
    typed = answers(interaction)
    await act_on(
        interaction,
        CombinationProposal,
        id,
        lambda tx, asked: proposals.rework(tx, asked, typed["parts"], typed["tasks"]),
    )


CONTROLS: Controls = {
    CombineVerb.NEXT: take_offer,
    CombineVerb.ALLOW: allow_retry,
    CombineVerb.ABANDON: abandon,
    CombineVerb.EDIT: open_edit,
    CombineVerb.REWORK: rework,
}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Combine())
