"""What a project's next task needs, and what its team would roll. All of it is public."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.characters import Character
from bot.engine.views import View, remembered_of
from bot.games.devices import capacity
from bot.games.gurps.characters import team_levels
from bot.games.gurps.rules.defaults import SkillLevel
from bot.games.lensman.project import Fix, Project, Step, Task
from bot.games.lensman.rules import gremlins, invention, teams
from bot.games.lensman.rules.teams import Target, Worker
from bot.games.lensman.settings import LensmanSettings, TheoryRolls

Group = dict[int, tuple[SkillLevel, ...]]


class Obstacle(NamedTuple):
    text: str
    for_gm: bool = False


class Plan(NamedTuple):
    task: Task
    cost: Decimal = Decimal(0)
    """What the characters expect to pay at the start."""
    hours: float | None = None
    """None if they are yet to be rolled."""
    gremlin: int | None = None
    obstacle: Obstacle | None = None
    rolls: Sequence[Target] = ()


@remembered_of
def next_task(view: View, project: Project) -> Plan | None:
    """What an idle bench would take up."""
    found = next_priced(view, project)
    return found and staffed(view, project, found)


def next_priced(view: View, project: Project) -> Plan | None:
    """The next task's cost and hours alone, which are far quicker to find than its rolls."""
    if project.step is Step.TESTING:
        paid, found = first(project, Fix.PAID), first(project, Fix.FOUND)
        if paid is not None:
            return priced(view, project, Task.REFIT, paid)._replace(cost=Decimal(0))
        return None if found is None else priced(view, project, Task.REDESIGN, found)
    if project.step in (Step.PRODUCTION, Step.ABANDONED):
        return None
    return priced(view, project, Task(project.step))


def waiting(view: View, project: Project) -> Plan | None:
    """What waits to be paid for or started. A refit can be paid for while the bench is busy."""
    if project.step is Step.TESTING and (solved := first(project, Fix.SOLVED)) is not None:
        return plan(view, project, Task.REFIT, solved)
    return None if project.work else next_task(view, project)


def first(project: Project, fix: Fix) -> int | None:
    return next((index for index, found in enumerate(project.found) if found.fix is fix), None)


def plan(view: View, project: Project, task: Task, gremlin: int | None = None) -> Plan:
    return staffed(view, project, priced(view, project, task, gremlin))


def staffed(view: View, project: Project, found: Plan) -> Plan:
    """A priced task, with what the team would roll and whatever else stands in its way."""
    rolls = targets(view, project, found.task)
    obstacle = found.obstacle or _obstacle(view, project, found.task, rolls)
    return found._replace(obstacle=obstacle, rolls=rolls)


@remembered_of
def priced(view: View, project: Project, task: Task, gremlin: int | None = None) -> Plan:
    terms = project.terms
    major = gremlin is not None and project.found[gremlin].gremlin.major
    cost, hours = Decimal(0), None

    def for_gm(text: str) -> Plan:
        return Plan(task, gremlin=gremlin, obstacle=Obstacle(text, for_gm=True))

    if task is Task.THEORY:
        if (
            not (research := terms.cost)
            or terms.modifier is None
            or not (terms.research or terms.theory_hours)
        ):
            return for_gm(
                "it takes Arisian inspiration, so the GM must set the research cost, theory hours"
                " and theory modifier"
            )
        cost, hours = research.figure, terms.theory_hours
    elif task in (Task.BLUEPRINTS, Task.REDESIGN):
        if (design := terms.blueprint_hours(variant=project.variant)) is None:
            return for_gm("the GM must set the research cost")
        hours = design.figure
        if task is Task.REDESIGN:
            hours = gremlins.fix_hours(hours, major=major)
        else:
            cost = terms.daily_wages
    elif (
        not (build := terms.prototype_hours(view.settings.part(LensmanSettings).tech_stage))
        or terms.parts_cost is None
    ):
        return for_gm(f"the GM must set the {'research' if terms.parts_cost else 'parts'} cost")
    elif task is Task.PROTOTYPE:
        cost = invention.prototype_cost(terms.parts_cost, hired_workers=project.hire > 0)
        hours = build.figure
    else:
        cost = gremlins.refit_cost(terms.parts_cost, major=major)
        hours = gremlins.fix_hours(build.figure, major=major)
    return Plan(task, cost, hours, gremlin)


def usual_hours(view: View, project: Project, task: Task) -> float | None:
    """For one of the three steps, before any rush. A theory that is rolled for gets its average."""
    terms = project.terms
    if task is Task.THEORY:
        return terms.theory_hours or (terms.research.average if terms.research else None)
    if task is Task.BLUEPRINTS:
        hours = terms.blueprint_hours(variant=project.variant)
    else:
        hours = terms.prototype_hours(view.settings.part(LensmanSettings).tech_stage)
    return hours.figure if hours else None


def skills_for(project: Project, task: Task) -> tuple[str, ...]:
    terms = project.terms
    if task is Task.THEORY:
        return terms.theory_skills
    if task is Task.REDESIGN and terms.redesign_skill:
        return (terms.redesign_skill,)
    if task in (Task.BLUEPRINTS, Task.REDESIGN):
        return terms.blueprint_skills
    return (terms.prototype_skill,)


def targets(view: View, project: Project, task: Task, who: Iterable[int] = ()) -> list[Target]:
    """What the task is rolled against: by `who`, or else by the whole team.

    There is one target, unless the table rolls for each theory skill. There is none if the task
    has no roll, or the team lacks one of its skills.
    """
    chosen = frozenset(who)
    everyone = chosen == {shift.character for shift in project.team}
    return list(_targets(view, project, task, frozenset() if everyone else chosen))


@remembered_of
def _targets(view: View, project: Project, task: Task, who: frozenset[int]) -> Sequence[Target]:
    groups = _groups(view, project, task, who)
    if not all(groups) or task is Task.REFIT:
        return []
    terms, designing = project.terms, task in (Task.BLUEPRINTS, Task.REDESIGN)
    staff = [
        [
            Worker(
                levels=tuple(each.level for each in levels),
                size=view.get(Character, id).size,
                leads=id in project.leaders,
                equipped=not designing or project.equipped(id),
            )
            for id, levels in group.items()
        ]
        for group in groups
    ]
    rush = ("cut corners", invention.rush_penalty(project.rush.get(task, 0)))
    if task is Task.THEORY:
        modifiers = ((terms.grade, terms.modifier or 0), rush)
        if view.settings.part(LensmanSettings).theory_rolls is TheoryRolls.AVERAGE:
            return [Target(teams.pooled_skill(staff), modifiers, _defaults(*groups))]
        return [
            Target(teams.average_skill(team), modifiers, _defaults(group))
            for team, group in zip(staff, groups, strict=True)
        ]
    (team,), defaults = staff, _defaults(*groups)
    if task is Task.PROTOTYPE:
        return [Target(teams.average_skill(team), (rush,), defaults)]
    cost = ("cost", invention.cost_penalty(terms.design_price or Decimal(0)))
    lab = ("lab", invention.lab_bonus(terms.lab))
    return [Target(teams.design_skill(team), (cost, lab, rush), defaults)]


def missing_parts(view: View, project: Project) -> list[Project]:
    return [part for id in project.parts if not (part := view.get(Project, id)).built]


def _groups(view: View, project: Project, task: Task, who: frozenset[int]) -> list[Group]:
    """Those whose skills count: a group for each skill of a theory, or one for any other task.

    The rest of the team counts only where `who` cannot cover a group.
    """
    ids = dict.fromkeys((*(shift.character for shift in project.team), *sorted(who)))
    people, skills = [view.get(Character, id) for id in ids], skills_for(project, task)
    needs = [(skill,) for skill in skills] if task is Task.THEORY else [skills]
    groups = (team_levels(people, each) for each in needs)
    return [{id: group[id] for id in group if id in who} or group for group in groups]


def _defaults(*groups: Group) -> tuple[str, ...]:
    levels = (level for group in groups for levels in group.values() for level in levels)
    return tuple(dict.fromkeys(str(level) for level in levels if level.by_default))


def _lack(view: View, project: Project, task: Task) -> str | None:
    groups, skills = _groups(view, project, task, frozenset()), skills_for(project, task)
    if all(groups):
        return None
    if task is Task.THEORY:
        missing = (skill for skill, group in zip(skills, groups, strict=True) if not group)
        return f"nobody on the team has {' or '.join(missing)}"
    *others, last = skills
    if others:
        return f"no one person on the team has all of {', '.join(others)} and {last}"
    return f"nobody on the team has {last}"


def _obstacle(view: View, project: Project, task: Task, rolls: list[Target]) -> Obstacle | None:
    if task is Task.PROTOTYPE and (parts := missing_parts(view, project)):
        names = ", ".join(f"{part.name} ({part.step})" for part in parts)
        return Obstacle(f"it needs a part that is not built yet: {names}")
    if task is Task.PROTOTYPE and capacity.is_full(view, hidden=project.hidden):
        return Obstacle(capacity.TOO_MANY_DEVICES)
    if not rolls and (lack := _lack(view, project, task)):
        return Obstacle(lack)
    for target in rolls:
        if target.effective < LOWEST_SKILL:
            return Obstacle(
                f"the team would roll against {target}, and the least is {LOWEST_SKILL}"
            )
    return None
