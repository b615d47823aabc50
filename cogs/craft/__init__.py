"""/craft"""

from functools import partial
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.client import Gadgeteer
from bot.common.names import clean
from bot.common.quantities import read_money
from bot.engine.characters import own_character
from bot.engine.transaction import Transaction
from bot.games.gurps import GURPS_4E
from bot.games.gurps.rules.skills import read_skill_names
from bot.games.inventing_4e import orders, proposals
from bot.games.inventing_4e.cards import invention_card, quote_card, quote_for
from bot.games.inventing_4e.invention import Invention
from bot.games.inventing_4e.terms import Terms
from bot.games.inventing_4e.verbs import CraftVerb
from bot.runtime.controls import Controls
from cogs.craft.actions import Actions
from cogs.craft.options import (
    ComplexityOption,
    InventionName,
    InventorOption,
    PrecedentOption,
    Software,
    TechLevels,
)
from cogs.shared import Interaction
from cogs.shared.operations import act, act_on, gm_view, show
from cogs.shared.options import CharacterName, Long, NewName, Short
from cogs.shared.responses import reply


def _given(**terms: object) -> dict[str, Any]:
    return {term: figure for term, figure in terms.items() if figure is not None}


class Craft(commands.GroupCog, name="craft", group_extras={"system": GURPS_4E}):
    """GURPS 4th edition inventions and gadgets"""

    @app_commands.command()
    async def quote(
        self,
        interaction: Interaction,
        complexity: ComplexityOption,
        retail: Short,
        tls_ahead: TechLevels | None = None,
        inventor: InventorOption | None = None,
        precedent: PrecedentOption | None = None,
        software: Software | None = None,
        character: CharacterName | None = None,
        skills: Long | None = None,
        name: NewName | None = None,
    ) -> None:
        """The modifier, facilities, cost and time of a 4th edition invention

        Args:
            complexity: Its class
            retail: What one would sell for, such as $2,000
            tls_ahead: How many TLs it is ahead of its inventor. Older technology is negative
            inventor: Ordinary (the default), a Gadgeteer or a Quick Gadgeteer
            precedent: Whether it is known to exist (+2), or there is a working model (+5)
            software: Its Complexity, if it is a program
            character: Whose advantage to go by, in place of “inventor”
            skills: What it takes to invent, to see the character's chances. The lowest counts
            name: What it is called. If the character has proposed it, the GM's terms count too
        """
        given = _given(
            complexity=complexity,
            retail=read_money(retail),
            skills=read_skill_names(skills) if skills else None,
            tls_ahead=tls_ahead,
            inventor=inventor,
            precedent=precedent,
            software=software,
        )
        name = name and clean(name)
        if not (character or skills):
            await reply(interaction, quote_card(Terms(**given), name))
            return
        campaign, user = await gm_view(interaction), interaction.user.id
        lead = own_character(campaign.seen_by(user), user, character)
        terms = proposals.settled_terms(campaign.public, name, lead, given)
        view = campaign.view_for(lead)
        card = quote_for(view, terms, lead, name) if skills else quote_card(terms, name)
        await reply(interaction, card, private=lead.hidden)

    @app_commands.command()
    async def propose(
        self,
        interaction: Interaction,
        name: NewName,
        pitch: Long,
        complexity: ComplexityOption,
        retail: Short,
        skills: Long,
        tls_ahead: TechLevels | None = None,
        character: CharacterName | None = None,
        inventor: InventorOption | None = None,
        precedent: PrecedentOption | None = None,
        software: Software | None = None,
    ) -> None:
        """Put a 4th edition invention to the GM

        Args:
            name: What it is called
            pitch: What it does, and how. A good description can earn a bonus
            complexity: Its class. By price: simple to $100, average to $10,000, complex to $1M
            retail: What one would sell for, such as $2,000
            skills: What it takes to invent, such as: Engineer (Electronics). The lowest counts
            tls_ahead: How many TLs it is ahead of its inventor. Older technology is negative
            character: Who invents it (default: your character). A hidden one works in secret
            inventor: Which rules it follows (default: the best that the character has)
            precedent: Whether it is known to exist (+2), or there is a working model (+5)
            software: Its Complexity, if it is a program
        """
        terms = _given(
            complexity=complexity,
            retail=read_money(retail),
            skills=read_skill_names(skills),
            tls_ahead=tls_ahead,
            inventor=inventor,
            precedent=precedent,
            software=software,
        )

        def operation(tx: Transaction) -> object:
            lead = own_character(tx.seen, tx.user, character)
            return proposals.propose(tx, name, pitch, lead, terms)

        await act(interaction, operation)

    @app_commands.command(name="next")
    async def go_on(
        self, interaction: Interaction, project: InventionName, rolled: Short | None = None
    ) -> None:
        """Do what an invention's main button does: pay for an attempt, scrounge, or start testing

        Args:
            project: Which invention
            rolled: The Scrounging roll, if you rolled it by hand: 11, or 3 4 4
        """
        await act_on(interaction, Invention, project, partial(orders.go_on, rolled=rolled))

    @app_commands.command()
    async def status(self, interaction: Interaction, project: InventionName) -> None:
        """An invention's rolls, costs and progress, and what it is waiting for

        Args:
            project: Which invention
        """
        await show(interaction, Invention, project, invention_card)


async def go_on(interaction: Interaction, id: int, offer: int, *, buying: bool = False) -> None:
    await act_on(interaction, Invention, id, partial(orders.go_on, offer=offer, buying=buying))


async def buy_parts(interaction: Interaction, id: int, offer: int) -> None:
    await go_on(interaction, id, offer, buying=True)


CONTROLS: Controls = {CraftVerb.NEXT: go_on, CraftVerb.BUY_PARTS: buy_parts}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    bot.panel_commands |= {
        command.qualified_name: command
        for command in Actions(name="craft").commands
        if isinstance(command, app_commands.Command)
    }
    await bot.add_cog(Craft())
