"""Quoting and proposing inventions, and adding those that are under way."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.common.names import clean
from bot.common.quantities import read_money
from bot.engine import approval, figures
from bot.engine.characters import Character, own_character
from bot.engine.transaction import Transaction
from bot.games.gurps.rules.skills import read_skill_names
from bot.games.lensman import adding, proposals
from bot.games.lensman.cards import project_card, quote_card
from bot.games.lensman.project import Project, Step
from bot.games.lensman.proposals import InventionProposal
from bot.games.lensman.rules.invention import Complexity
from bot.games.lensman.settings import LensmanSettings
from bot.games.lensman.terms import Terms
from bot.games.lensman.verbs import InventVerb
from bot.runtime.controls import Controls
from cogs.invent.options import ProjectName
from cogs.shared import Interaction
from cogs.shared.figure_boxes import figure_box
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, gm_view, maybe_public_view, public_view
from cogs.shared.options import CharacterName, Long, NewName, Pick, Short
from cogs.shared.responses import reply

Grade = Transform[Complexity, Pick(Complexity)]
Stages = Range[int, -10, 10]
IN_THE_FORM = ("complexity", "stages ahead", "theory skills", "parts cost")


def _terms(
    complexity: Complexity,
    stages_ahead: int,
    skills: str,
    parts_cost: str | None,
    retail_price: str | None,
    seen_in_use: bool,
) -> Terms:
    return Terms(
        complexity=complexity,
        stages_ahead=stages_ahead,
        theory_skills=read_skill_names(skills),
        parts_cost=None if parts_cost is None else read_money(parts_cost),
        retail_price=None if retail_price is None else read_money(retail_price),
        seen_in_use=seen_in_use,
    )


class Proposing(commands.Cog):
    @app_commands.command()
    async def quote(
        self,
        interaction: Interaction,
        complexity: Grade,
        stages_ahead: Stages = 0,
        tech_stage: Range[int, 0, 10] | None = None,
        parts_cost: Short | None = None,
        retail_price: Short | None = None,
        seen_in_use: bool = False,
        skills: Long | None = None,
        character: CharacterName | None = None,
        name: NewName | None = None,
    ) -> None:
        """What an invention would cost, and how long each step would take

        Args:
            complexity: Simple (radio), average (spy-beam), complex (blaster), amazing (sunbeam)
            stages_ahead: How many Tech Stages it is ahead of the campaign
            tech_stage: The workshop's Tech Stage (default: the campaign's, or 0)
            parts_cost: The prototype's parts and tools, such as $2,500
            retail_price: What it sells for, if it already exists and so needs no theory
            seen_in_use: Reverse engineering: you have real data from one that works
            skills: The skills that its theory needs, to see what its lead would roll
            character: Who would lead it (default: your character)
            name: What it would be called
        """
        terms = _terms(
            complexity, stages_ahead, skills or "any", parts_cost, retail_price, seen_in_use
        )
        lead = None
        if skills:
            campaign, user = await gm_view(interaction), interaction.user.id
            person = own_character(campaign.seen_by(user), user, character)
            lead = campaign.view_for(person), person
        view = await maybe_public_view(interaction)
        if view and name and not (lead and person.hidden):
            terms = proposals.settled_terms(view, name, terms)
        if tech_stage is not None:
            terms = replace(terms, workshop_tech_stage=tech_stage)
        usual = view.settings.part(LensmanSettings).tech_stage if view else 0
        await reply(interaction, quote_card(terms, usual, name and clean(name), lead))

    @app_commands.command()
    async def propose(
        self,
        interaction: Interaction,
        name: NewName,
        pitch: Long,
        complexity: Grade,
        skills: Long,
        stages_ahead: Stages = 0,
        parts_cost: Short | None = None,
        character: CharacterName | None = None,
        retail_price: Short | None = None,
        seen_in_use: bool = False,
        part_of: ProjectName | None = None,
        hidden: bool = False,
    ) -> None:
        """Put an invention to the GM

        Args:
            name: What it is called
            pitch: How it works
            complexity: Simple (radio), average (spy-beam), complex (blaster), amazing (sunbeam)
            skills: The skills that its theory needs, such as: Physics, Electronics
            stages_ahead: How many Tech Stages it is ahead of the campaign
            parts_cost: The prototype's parts and tools, such as $2,500
            character: Who leads it (default: your character)
            retail_price: What it sells for, if it already exists and so needs no theory
            seen_in_use: Reverse engineering: you have real data from one that works
            part_of: The project that it is a missing part for
            hidden: Someone else's research, kept from the players (GM)
        """
        terms = _terms(complexity, stages_ahead, skills, parts_cost, retail_price, seen_in_use)

        def operation(tx: Transaction) -> object:
            lead = own_character(tx.seen, tx.user, character)
            whole = tx.seen.find(Project, part_of) if part_of else None
            return proposals.propose(
                tx, name=name, pitch=pitch, terms=terms, lead=lead, part_of=whole, hidden=hidden
            )

        await act(interaction, operation, card=project_card)

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        complexity: Grade,
        step: Literal["theory", "blueprints", "prototype", "testing", "production"],
        hours_left: Range[float, 0, adding.MOST_HOURS] | None = None,
        character: CharacterName | None = None,
        skills: Long | None = None,
        parts_cost: Short | None = None,
        stages_ahead: Stages = 0,
        base_price: Short | None = None,
        hidden: bool = False,
    ) -> None:
        """Add a project that is under way, with no charge for its steps so far (GM)

        Args:
            name: What it is called
            complexity: Simple (radio), average (spy-beam), complex (blaster), amazing (sunbeam)
            step: The step that it has reached
            hours_left: The man-hours left in that step (default: all of them)
            character: Who leads it (default: the campaign's only character)
            skills: The skills that its theory needs (default: Engineering, or the lead's best)
            parts_cost: The prototype's parts and tools, such as $2,500
            stages_ahead: How many Tech Stages it is ahead of the campaign
            base_price: What a copy sells for
            hidden: Someone else's research, kept from the players
        """

        def operation(tx: Transaction) -> Project:
            tx.require_gm(adding.TO_ADD)
            named = tx.find(Character, character) if character else None
            lead = named or adding.only_character(tx, hidden=hidden)
            terms = Terms(
                complexity=complexity,
                stages_ahead=stages_ahead,
                theory_skills=read_skill_names(skills) if skills else adding.likely_skills(lead),
                parts_cost=None if parts_cost is None else read_money(parts_cost),
                base_price=None if base_price is None else read_money(base_price),
            )
            project = adding.new_project(tx, name, terms, lead, Step(step), hidden=hidden)
            return adding.add(tx, project, hours_left)

        await act(interaction, operation, card=project_card, private=hidden)

    @app_commands.command()
    async def variant(
        self,
        interaction: Interaction,
        project: ProjectName,
        name: NewName,
        pitch: Long,
        character: CharacterName | None = None,
    ) -> None:
        """Propose a variant of a standardised design

        Args:
            project: The design that it varies
            name: What the variant is called
            pitch: What is different: details only, such as its power by up to 50%
            character: Who leads it (default: your character)
        """

        def operation(tx: Transaction) -> object:
            parent = tx.seen.find(Project, project)
            lead = own_character(tx.seen, tx.user, character)
            return proposals.propose(
                tx, name=name, pitch=pitch, terms=parent.terms, lead=lead, variant_of=parent
            )

        await act(interaction, operation, card=project_card)


async def open_edit(interaction: Interaction, id: int) -> None:
    view = await public_view(interaction)
    asked = view.get(InventionProposal, id)
    approval.require_proposer(view, interaction.user.id, asked)
    editable = (figure for figure in figures.figures(asked.terms) if figure.label in IN_THE_FORM)
    boxes = [Box("pitch", "How it works", asked.pitch, long=True, required=True)]
    boxes += [figure_box(f.label, f.label, f.shown(asked.terms), f.choices) for f in editable]
    await open_form(interaction, f"Edit: {asked.name}", InventVerb.REWORK, (id,), boxes)


async def rework(interaction: Interaction, id: int) -> None:
    typed = answers(interaction)

    def operation(tx: Transaction) -> object:
        asked = tx.get(InventionProposal, id)
        terms = figures.from_texts(asked.terms, {label: typed[label] for label in IN_THE_FORM})
        return proposals.rework(tx, asked, typed["pitch"], terms)

    await act(interaction, operation)


CONTROLS: Controls = {InventVerb.EDIT: open_edit, InventVerb.REWORK: rework}
