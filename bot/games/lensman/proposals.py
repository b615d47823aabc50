"""Proposing an invention, and what its card says the terms imply."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from bot.common.cards import Section, section
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import counted, show_hours, show_money
from bot.common.wording import sentence
from bot.engine import approval
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.fields import CharacterId, Text, value
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View
from bot.engine.work import Shift
from bot.games.lensman import orders, plans
from bot.games.lensman.bench import follow_on
from bot.games.lensman.project import Project, ProjectId, Step, Task, secrets_of
from bot.games.lensman.rules.invention import Complexity, cost_penalty
from bot.games.lensman.settings import LensmanSettings
from bot.games.lensman.terms import Terms

PLAYERS_TERMS = (
    "complexity",
    "stages_ahead",
    "theory_skills",
    "parts_cost",
    "retail_price",
    "seen_in_use",
)


@value
class InventionProposal(approval.Proposal):
    kind: ClassVar[str] = "invention proposal"
    title: ClassVar[str] = "Invention"

    pitch: Text
    terms: Terms
    lead: CharacterId
    part_of: ProjectId | None = None
    variant_of: ProjectId | None = None


def propose(
    tx: Transaction,
    *,
    name: str,
    pitch: str,
    terms: Terms,
    lead: Character,
    part_of: Project | None = None,
    variant_of: Project | None = None,
    hidden: bool = False,
) -> InventionProposal | Project:
    """A hidden project is the GM's own, and needs no approval."""
    hidden = hidden or any(thing and thing.hidden for thing in (lead, part_of, variant_of))
    if hidden:
        tx.require_gm("start hidden projects")
    if not clean(pitch):
        raise Refusal("Say how the gadget works, so that the GM can judge it.")
    if variant_of and (variant_of.step is not Step.PRODUCTION or variant_of.hidden != hidden):
        raise Refusal(f"{variant_of.name} must be standardised, and as open as its variant.")
    asked = InventionProposal(
        name=tx.new_name(Project, name, hidden=hidden),
        hidden=hidden,
        rival=lead.rival,
        pitch=clean(pitch),
        terms=terms if hidden else settled_terms(tx, name, terms),
        lead=lead.id,
        part_of=part_of.id if part_of else None,
        variant_of=variant_of.id if variant_of else None,
    )
    require_same_side(asked, lead)
    require_owner(tx, lead, "propose for that character")
    if variant_of and variant_of.rival:
        tx.require_gm("vary a design that is not the table's")
    if part_of:
        orders.check_part(tx, part_of, 0, hidden=hidden)
        orders.require_room_for_part(part_of, 0)
    if not hidden:
        return approval.submit(tx, asked)
    asked = replace(asked, id=tx.new_id(hidden=True))
    tx.tell(f"{asked.name} begins in secret.", asked, lead)
    return _found(asked, tx)


def settled_terms(view: View, name: str, terms: Terms) -> Terms:
    """What proposing in the open would ask for. Doing so again must not wipe what the GM set."""
    if (old := approval.earlier(view, InventionProposal, name)) is None:
        return terms
    given = {term: figure for term in PLAYERS_TERMS if (figure := getattr(terms, term)) is not None}
    return replace(old.terms, **given)


def rework(tx: Transaction, old: InventionProposal, pitch: str, terms: Terms) -> InventionProposal:
    return approval.revise(tx, old, replace(old, pitch=clean(pitch), terms=terms))


def implied(terms: Terms, tech_stage: int, *, variant: bool = False) -> dict[Task, list[str]]:
    """The cost and hours of each step, as far as the terms give them."""
    steps: dict[Task, list[str]] = {}
    if terms.retail_price is None and not variant:
        theory = steps[Task.THEORY] = []
        if terms.cost:
            theory.append(f"Research cost {show_money(terms.cost.figure)} ({terms.cost.working})")
        if terms.theory_hours:
            theory.append(f"{show_hours(terms.theory_hours)} (set by the GM)")
        elif terms.research:
            theory.append(f"{terms.research.notation} man-hours ({terms.research.spread})")
    blueprints = steps[Task.BLUEPRINTS] = []
    if hours := terms.blueprint_hours(variant=variant):
        blueprints.append(f"{show_hours(hours.figure)} ({hours.working})")
    if terms.daily_wages:
        blueprints.append(f"Wages {show_money(terms.daily_wages)} a day")
    prototype = steps[Task.PROTOTYPE] = []
    if hours := terms.prototype_hours(tech_stage):
        prototype.append(f"{show_hours(hours.figure)} ({hours.working})")
    if terms.parts_cost is not None:
        prototype.append(f"Parts and tools {show_money(terms.parts_cost)}")
    return steps


def quote(
    terms: Terms, tech_stage: int, lead: tuple[View, Character] | None = None
) -> dict[Task, list[str]]:
    """What an invention would take, and what its lead would roll alone, if it has one yet."""
    if terms.design_price is None:
        return {
            Task.THEORY: [
                "Something starkly unimaginable takes Arisian inspiration, and has no set price."
                " Propose it, and the GM will supply its cost, hours and modifier."
            ]
        }
    steps = implied(terms, tech_stage)
    if lead:
        view, person = lead
        asked = InventionProposal(name="Quote", pitch="", terms=terms, lead=person.id)
        for task, lines in steps.items():
            lines += _prospects(view, _as_project(asked, view), task)
        return steps
    steps.get(Task.THEORY, []).append(f"Rolled at {terms.modifier or 0:+}")
    steps[Task.BLUEPRINTS].append(f"Rolled at {cost_penalty(terms.design_price):+}, plus any lab")
    if terms.parts_cost is None:
        steps[Task.PROTOTYPE].append("The GM prices the parts and tools")
    return steps


def _prospects(view: View, project: Project, task: Task) -> list[str]:
    skills, plan = ", ".join(plans.skills_for(project, task)), plans.plan(view, project, task)
    rolls = [f"{skills}: rolls against {target}" for target in plan.rolls]
    return [*rolls, f"Will wait: {plan.obstacle.text}."] if plan.obstacle else rolls


def summary(terms: Terms) -> str:
    if terms.retail_price is not None:
        parts = [f"a known device, sold for {show_money(terms.retail_price)}"]
    else:
        parts = [f"complexity: {terms.complexity}"]
        if terms.grade is not terms.complexity:
            parts.append(f"researched as {terms.grade}, since it has been seen in use")
        if terms.stages_ahead > 0:
            parts.append(f"{counted(terms.stages_ahead, 'Tech Stage')} ahead")
    if terms.lab:
        parts.append(f"a {show_money(terms.lab)} lab")
    if not terms.basic_equipment:
        parts.append("no basic equipment")
    return f"{sentence('; '.join(parts))}."


def caution(terms: Terms) -> str | None:
    if terms.complexity is Complexity.UNIMAGINABLE and terms.seen_in_use:
        return (
            "GM: this is starkly unimaginable, but “seen in use” makes it amazing, which needs no"
            " Arisian inspiration. If it has not been seen, change that in its terms."
        )
    return None


def _as_project(asked: InventionProposal, view: View) -> Project:
    parent = view.get(Project, asked.variant_of) if asked.variant_of else None
    skips_theory = parent is not None or asked.terms.retail_price is not None
    return Project(
        **approval.identity(asked),
        pitch=asked.pitch,
        terms=asked.terms,
        leaders=(asked.lead,),
        team=(Shift(character=asked.lead),),
        step=Step.BLUEPRINTS if skips_theory else Step.THEORY,
        variant=parent is not None,
        inherited=parent.flaws if parent else (),
    )


def _found(asked: InventionProposal, tx: Transaction) -> Project:
    tx.new_name(Project, asked.name, hidden=asked.hidden)
    project = tx.put(_as_project(asked, tx))
    if asked.variant_of:
        parent = secrets_of(tx, asked.variant_of)
        unseen = tuple(replace(gremlin, inherited=True) for gremlin in parent.gremlins)
        tx.put(replace(secrets_of(tx, project.id), gremlins=unseen))
    if asked.part_of and not (whole := tx.get(Project, asked.part_of)).built:
        orders.require_room_for_part(whole, project.id)
        tx.put(replace(whole, parts=(*whole.parts, project.id)))
        tx.tell(
            f"{whole.name} needs {project.name} before its prototype can be built.", whole, project
        )
    return follow_on(tx, project)


def enact(asked: InventionProposal, tx: Transaction) -> None:
    _found(asked, tx)


def describe(asked: InventionProposal, view: PublicView) -> Iterable[Section]:
    project = _as_project(asked, view)
    whole = asked.part_of and f"A part for {view.get(Project, asked.part_of).name}."
    parent = asked.variant_of and (
        f"A variant of {view.get(Project, asked.variant_of).name}: details only, such as its power"
        " by up to 50%."
    )
    lead = f"Led by {project.lead(view).name}."
    yield section("How it works", [asked.pitch])
    yield section(
        "Terms",
        [f"{summary(asked.terms)} {lead}", caution(asked.terms), whole or None, parent or None],
    )
    for task, lines in implied(
        asked.terms, view.settings.part(LensmanSettings).tech_stage, variant=project.variant
    ).items():
        yield section(sentence(task), [*lines, *_prospects(view, project, task)])
