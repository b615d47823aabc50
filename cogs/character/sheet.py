"""Adding, showing and changing characters."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.campaign import roster
from bot.campaign.character_cards import character_card, new_character_card
from bot.campaign.roster import Traits
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.users import NOBODY
from bot.engine.characters import MAX_CREW, Character
from bot.games.dc_heroes.characters import HeroChanges
from bot.games.dc_heroes.rules.tables import MOST_APS
from bot.games.gurps.cards import reading_card
from bot.games.gurps.characters import StatChanges
from bot.games.gurps.rules.inventors import Inventor
from bot.games.gurps.rules.skills import LONGEST_LIST, read_skill_names
from bot.games.gurps.rules.stat_blocks import StatBlock, read_stat_block
from bot.games.gurps.verbs import GurpsVerb
from bot.runtime import background
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.forms import BOX, Box, answers, open_form
from cogs.shared.operations import act, act_on, gm_view, show
from cogs.shared.options import CharacterName, Long, NewName, Pick
from cogs.shared.requests import seek_on
from cogs.shared.responses import auto_defer, reply

SkillList = Range[str, 1, 6000]
Score = Range[int, 1, 100]
MOST_POINTS = 1_000_000
APs = Range[int, 0, MOST_APS]
Points = Range[int, 0, MOST_POINTS]
InventorOption = Transform[Inventor, Pick(Inventor)]
Size = Range[int, 1, MAX_CREW]

# Leadership is not here, since it is a GURPS skill too.
_HERO_LIMITS = dict.fromkeys(("gadgetry", "wealth", "superspeed"), MOST_APS) | {
    "hero_points": MOST_POINTS
}
_HERO_NAMES = {
    fold(spelling): option
    for option in _HERO_LIMITS
    for spelling in (option, option.replace("_", " "))
} | dict.fromkeys(map(fold, ("Hero Point", "Hero Pts")), "hero_points")


class Sheets(commands.Cog):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        skills: SkillList = "",
        ht: Score | None = None,
        gadgetry: APs | None = None,
        wealth: APs | None = None,
        hero_points: Points | None = None,
        player: discord.User | None = None,
        hidden: bool = False,
    ) -> None:
        """Add a character

        Args:
            name: Their name
            skills: A whole stat block, or a list such as: Engineering (Ultrawave) 22, Mechanic 15
            ht: GURPS HT (default 10)
            gadgetry: DC Heroes Gadgetry, in APs
            wealth: DC Heroes Wealth, in APs
            hero_points: DC Heroes Hero Points
            player: Whose they are, if not yours (GM)
            hidden: Keep them from the players (GM)
        """
        block = _read(skills)
        heroic = _heroic(block, gadgetry=gadgetry, wealth=wealth, hero_points=hero_points)
        traits = Traits(parts=(StatChanges.from_block(block, ht=ht), heroic))
        owner = player.id if player else None
        await act(
            interaction,
            lambda tx: roster.add(tx, name, traits, owner=owner, hidden=hidden),
            card=new_character_card,
        )
        await _say_how_read(interaction, block)

    @app_commands.command()
    async def crew(
        self,
        interaction: Interaction,
        name: NewName,
        size: Size,
        skills: SkillList,
        hidden: bool = False,
    ) -> None:
        """Add a crew of people who are all alike (GM)

        Args:
            name: Such as: Dock techs
            size: How many people
            skills: What each of them has, such as: Engineering 14, Mechanic 14
            hidden: Keep them from the players
        """
        block = _read(skills)
        traits = Traits(size=size, parts=(StatChanges.from_block(block), _heroic(block)))
        await act(
            interaction,
            lambda tx: roster.add(tx, name, traits, owner=NOBODY, hidden=hidden),
            card=character_card,
        )
        await _say_how_read(interaction, block)

    @app_commands.command(name="show")
    async def show_character(self, interaction: Interaction, name: CharacterName) -> None:
        """A character's skills, and where their hours go

        Args:
            name: Which character
        """
        await show(interaction, Character, name, character_card)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        name: CharacterName,
        skills: SkillList = "",
        drop_skills: Long = "",
        ht: Score | None = None,
        fatigue: Score | None = None,
        doesnt_sleep: bool | None = None,
        inventor: InventorOption | None = None,
        gadgetry: APs | None = None,
        wealth: APs | None = None,
        hero_points: Points | None = None,
        superspeed: APs | None = None,
        genius: bool | None = None,
        leadership: bool | None = None,
        size: Size | None = None,
    ) -> None:
        """Change a character (in play, a GM confirms gains). The name alone opens a form

        Args:
            name: Which character
            skills: Skills or attributes to add or change, such as: Mechanic 16, IQ 13
            drop_skills: Skills to remove
            ht: GURPS HT
            fatigue: The fatigue pool (ST, or FP)
            doesnt_sleep: Whether they have Doesn't Sleep
            inventor: Whether they are a Gadgeteer, or a Quick one, in GURPS 4e
            gadgetry: Gadgetry, in APs
            wealth: Wealth, in APs
            hero_points: Hero Points
            superspeed: Superspeed, in APs
            genius: Whether they have Genius
            leadership: Whether they have Leadership
            size: The size of a crew (GM)
        """
        if [option for option, _ in interaction.namespace] == ["name"]:
            await _open_paste_form(interaction, name)
            return
        block = _read(skills)
        gurps = StatChanges.from_block(
            block,
            forget=read_skill_names(drop_skills),
            ht=ht,
            fatigue=fatigue,
            doesnt_sleep=doesnt_sleep,
            inventor=inventor,
        )
        heroic = _heroic(
            block,
            gadgetry=gadgetry,
            wealth=wealth,
            hero_points=hero_points,
            superspeed=superspeed,
            genius=genius,
            leadership=leadership,
        )
        traits = Traits(size=size, parts=(gurps, heroic))
        await act_on(interaction, Character, name, lambda tx, who: roster.edit(tx, who, traits))
        await _say_how_read(interaction, block)

    @app_commands.command()
    async def rename(self, interaction: Interaction, name: CharacterName, to: NewName) -> None:
        """Give a character another name

        Args:
            name: Which character
            to: The new name
        """
        await act_on(interaction, Character, name, lambda tx, who: roster.rename(tx, who, to))

    @app_commands.command()
    async def give(
        self, interaction: Interaction, name: CharacterName, player: discord.User
    ) -> None:
        """Hand a character to another player (GM)

        Args:
            name: Which character
            player: Who plays them from now on
        """
        await act_on(
            interaction, Character, name, lambda tx, who: roster.hand_over(tx, who, player.id)
        )

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: CharacterName) -> None:
        """Take a character out of the campaign

        Args:
            name: Which character
        """
        await seek_on(interaction, Character, name, lambda tx, who: roster.Remove(thing=who.id))


def _read(skills: str) -> StatBlock:
    return read_stat_block(skills, _HERO_NAMES)


def _heroic(block: StatBlock, **options: Any) -> HeroChanges:
    """The DC Heroes figures among the skills. An option that is given overrules its figure."""
    for option, figure in block.others.items():
        if figure > (most := _HERO_LIMITS[option]):
            raise Refusal(f"{figure:,} is too much for {option}: the limit is {most:,}.")
    options = block.others | {name: given for name, given in options.items() if given is not None}
    return HeroChanges(**options)


async def _open_paste_form(interaction: Interaction, name: str) -> None:
    campaign, user = await gm_view(interaction), interaction.user.id
    person = campaign.seen_by(user).find(Character, name)
    if person.owner != user:
        campaign.require_gm_in(user, "change another's character")
    hint = f"Paste it whole. What does not fit in {BOX:,} characters goes in the next box."
    boxes = [Box("1", "Stat block", long=True, required=True, hint=hint)]
    boxes += [Box(str(n), f"Part {n}", long=True) for n in range(2, LONGEST_LIST // BOX + 1)]
    await open_form(interaction, person.name, GurpsVerb.PASTE, (person.id,), boxes)


async def paste(interaction: Interaction, id: int) -> None:
    # A full box was probably cut in the middle of a word.
    parts = (part + "\n" * (len(part) < BOX) for part in answers(interaction).values())
    async with auto_defer(interaction):
        block = await background.call(lambda: _read("".join(parts)))
    traits = Traits(parts=(StatChanges.from_block(block), _heroic(block)))
    await act_on(interaction, Character, id, lambda tx, who: roster.edit(tx, who, traits))
    await _say_how_read(interaction, block)


async def _say_how_read(interaction: Interaction, block: StatBlock) -> None:
    """In private, since what was left out may be a character's secrets."""
    if card := reading_card(block):
        await reply(interaction, card, private=True, keep=False)


CONTROLS: Controls = {GurpsVerb.PASTE: paste}
