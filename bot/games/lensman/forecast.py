"""A project's prospects, from what the characters know. No secret is ever looked at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.quantities import show_money
from bot.common.runs import Runs
from bot.dice.roll_under import Outcome
from bot.engine.characters import Character
from bot.engine.views import View
from bot.engine.work import effort, outlook, rivals_for_hours
from bot.games.lensman import plans, staffing, testing
from bot.games.lensman.long_days import works_long_days
from bot.games.lensman.plans import Plan
from bot.games.lensman.project import Fix, Project, Step, Task
from bot.games.lensman.rules import forecast as rules
from bot.games.lensman.rules import invention, turns
from bot.games.lensman.rules.forecast import Begun, Chances, ForecastStep
from bot.games.lensman.rules.workshop import Staffing
from bot.games.lensman.settings import open_rolls

RUSH = 10
TO_A_PROTOTYPE = (Task.THEORY, Task.BLUEPRINTS, Task.PROTOTYPE)

_CERTAIN: Chances = {Outcome.SUCCESS: Fraction(1)}
_TURNS = {
    Task.THEORY: turns.THEORY,
    Task.BLUEPRINTS: turns.BLUEPRINTS,
    Task.PROTOTYPE: turns.PROTOTYPE,
    Task.REDESIGN: turns.REDESIGN,
    Task.REFIT: {},
}


class Prospect(NamedTuple):
    """How one way of going on may turn out."""

    name: str
    runs: Runs
    restart: Fraction
    major_gremlin: Fraction | None
    """None where the characters have better evidence than the odds."""


@dataclass(frozen=True, kw_only=True)
class Forecast:
    goal: str
    as_planned: Prospect
    alternatives: tuple[Prospect, ...]
    caveats: tuple[str, ...]


def forecast(view: View, project: Project, *, runs: int = rules.RUNS) -> Forecast | None:
    """Up to the prototype or, in testing, to the last known gremlin's fix. None if all is done."""
    if project.step in (Step.PRODUCTION, Step.ABANDONED):
        raise Refusal(f"{project.name} has no work left to forecast.")
    if project.mishap:
        testing.require_prototype(project)
    caveats = list(_left_out(view, project))
    if _parts_are_unpriced(project):
        caveats.append("The cost leaves out parts and tools, which the GM has yet to price.")
    project = _without_parts(project)

    if not (to_do := _to_do(view, project)):
        return None
    stages, blocked = _stages(view, project, to_do)
    if not stages:
        raise Refusal(f"{project.name} cannot be forecast yet: {blocked}.")
    if blocked:
        caveats.append(f"The forecast stops short of the {to_do[len(stages)].task}: {blocked}.")

    def prospect(name: str, changed: Project, long_days: bool) -> Prospect | None:
        plan = _to_do(view, changed)[: len(stages)]
        found, blocked = _stages(view, changed, plan, long_days=long_days)
        hands = staffing.hands(view, changed, long_days=long_days)
        if blocked or (simulated := rules.simulate(found, hands, runs)) is None:
            return None
        return Prospect(
            name,
            simulated,
            rules.chance_of_restart(found),
            _major_gremlin(view, changed, dict(zip((p.task for p in plan), found, strict=True))),
        )

    if (as_planned := prospect("As planned", project, False)) is None:
        raise Refusal(
            f"{project.name} has too many people on long days, for too long, to simulate: the"
            f" limit is {rules.MOST_SPELLS:,} steps. Entering them as one crew would do it."
        )
    ways = _alternatives(view, project, to_do[: len(stages)])
    alternatives = [other for way in ways if (other := prospect(*way))]
    state, ours = view.state, not project.off_the_books
    if ours and state.budgeted and as_planned.runs.cost(90) > max(state.funds, Decimal(0)):
        caveats.append(f"The funds, {show_money(state.funds)}, may not be enough.")
    return Forecast(
        goal="fixes" if project.built else to_do[len(stages) - 1].task,
        as_planned=as_planned,
        alternatives=tuple(alternatives),
        caveats=tuple(caveats),
    )


def is_possible(view: View, project: Project) -> bool:
    """Whether there is anything to forecast, short of simulating it."""
    if project.step in (Step.PRODUCTION, Step.ABANDONED) or project.mishap:
        return False
    project = _without_parts(project)
    for priced in islice(_priced_tasks(view, project), 1):
        plan = plans.staffed(view, project, priced)
        if project.under_way and _is_begun(project, plan) and not plan.obstacle:
            return True
        staff = staffing.foresee(view, project, priced.task, long_days=False)
        return not _hindrance(view, project, plan, staff)
    return True


def _parts_are_unpriced(project: Project) -> bool:
    return project.terms.parts_cost is None and project.terms.retail_price is None


def _without_parts(project: Project) -> Project:
    if _parts_are_unpriced(project):
        project = replace(project, terms=replace(project.terms, parts_cost=Decimal(0)))
    return replace(project, parts=()) if project.parts else project


def weekly_test(view: View, project: Project) -> Chances | None:
    """How a week's test roll may fall, if there is a prototype and its operator has the skill."""
    target = testing.test_target(view, project)
    if project.step is not Step.TESTING or target is None:
        return None
    return rules.worst_of([target.effective])


def _left_out(view: View, project: Project) -> Iterator[str]:
    if project.built:
        yield "Gremlins that are yet to be found are left out."
    elif parts := plans.missing_parts(view, project):
        yield f"Any wait for {', '.join(part.name for part in parts)} is left out."
    if project.step is Step.THEORY and project.terms.seen_in_use:
        yield "Whatever notebooks may save on research not yet paid for is left out."
    if others := rivals_for_hours(view, project):
        names = ", ".join(job.name for job in others)
        yield f"Other work ({names}) comes first, and is taken to run to time."


def _to_do(view: View, project: Project) -> list[Plan]:
    return [plans.staffed(view, project, priced) for priced in _priced_tasks(view, project)]


def _priced_tasks(view: View, project: Project) -> Iterable[Plan]:
    if not project.built:
        tasks = TO_A_PROTOTYPE[TO_A_PROTOTYPE.index(Task(project.step)) :]
        return (plans.priced(view, project, task) for task in tasks)
    to_do = []
    for index, found in enumerate(project.found):
        if found.fix is Fix.FOUND:
            to_do.append(plans.priced(view, project, Task.REDESIGN, index))
        if found.fix in (Fix.FOUND, Fix.SOLVED, Fix.PAID):
            refit = plans.priced(view, project, Task.REFIT, index)
            to_do.append(refit._replace(cost=Decimal(0)) if found.fix is Fix.PAID else refit)
    return sorted(to_do, key=lambda plan: not _is_begun(project, plan))


def _is_begun(project: Project, plan: Plan) -> bool:
    return bool(project.work) and (plan.task, plan.gremlin) == (project.task, project.at_bench)


def _stages(
    view: View, project: Project, to_do: list[Plan], *, long_days: bool = False
) -> tuple[list[ForecastStep], str | None]:
    """The stages up to the first that cannot go ahead, and why it cannot."""
    stages: list[ForecastStep] = []
    tasks = {plan.task for plan in to_do}
    staff = {task: staffing.foresee(view, project, task, long_days=long_days) for task in tasks}
    for plan in to_do:
        if why := _hindrance(view, project, plan, staff[plan.task]):
            return stages, why
        stages.append(_stage(view, project, plan, staff[plan.task]))
    return stages, None


def _hindrance(view: View, project: Project, plan: Plan, staff: list[Staffing]) -> str | None:
    work = project.work if _is_begun(project, plan) else None
    if plan.obstacle and (not work or plan.obstacle.for_gm):
        return plan.obstacle.text
    if not any(spell.pace for spell in staff):
        return outlook(view, project, work) if work else "nobody on the team is free for it"
    return None


def _stage(view: View, project: Project, plan: Plan, staff: list[Staffing]) -> ForecastStep:
    task, research, rush = plan.task, project.terms.research, project.rush.get(plan.task, 0)
    fixed = effort(invention.less(plan.hours or 0, rush))

    def attempt(rng: Random) -> int:
        if plan.hours is None and research:
            return effort(invention.less(invention.theory_hours(research, rng).figure, rush))
        return fixed

    who = {person for spell in staff for person in spell.shares}
    begun = None
    if (work := project.work) and _is_begun(project, plan):
        chances = _chances(view, project, task, who | {*work.settled(view.now).worked})
        if project.rolled:
            # Only a redesign's outcome stays unknown until its hours run out.
            unknown = task is Task.REDESIGN
            chances = rules.given_no(Outcome.CRITICAL_SUCCESS, chances) if unknown else _CERTAIN
        payday = None if project.payday is None else project.payday - view.now
        begun = Begun(work.total, work.done_at(view.now), chances, payday)
    return ForecastStep(
        effort=attempt,
        cost=plan.cost,
        wages=project.terms.daily_wages if task is Task.BLUEPRINTS else Decimal(0),
        chances=_chances(view, project, task, who),
        turns={} if project.variant and task is Task.BLUEPRINTS else _TURNS[task],
        staffing=staff,
        begun=begun,
    )


def _chances(view: View, project: Project, task: Task, who: set[int]) -> Chances:
    targets = plans.targets(view, project, task, who)
    return rules.worst_of([target.effective for target in targets]) if targets else _CERTAIN


def _major_gremlin(
    view: View, project: Project, stages: dict[Task, ForecastStep]
) -> Fraction | None:
    if project.built or project.found or project.tested:
        return None
    if project.variant:
        return Fraction(0)
    if Task.BLUEPRINTS in stages:
        blueprints = stages[Task.BLUEPRINTS].next_chances
    elif project.step is Step.PROTOTYPE and not open_rolls(view):
        blueprints = _chances(view, project, Task.BLUEPRINTS, set())
    else:
        return None
    building = stages[Task.PROTOTYPE].next_chances if Task.PROTOTYPE in stages else _CERTAIN
    return rules.chance_of_major_gremlin(blueprints, building)


def _alternatives(
    view: View, project: Project, to_do: list[Plan]
) -> Iterator[tuple[str, Project, bool]]:
    """Each change that is still open to the team: its name, the project, and long days or not."""
    terms = project.terms
    if any(plan.task in (Task.BLUEPRINTS, Task.REDESIGN) for plan in to_do):
        lab = Decimal(1000) * 10 ** invention.lab_bonus(terms.lab)
        if invention.lab_bonus(lab) > invention.lab_bonus(terms.lab):
            better = replace(project, terms=replace(terms, lab=lab))
            yield f"Given a {show_money(lab)} lab", better, False
    if not all(works_long_days(view.get(Character, shift.character)) for shift in project.team):
        yield "Long days", project, True
    rush = {
        plan.task: RUSH
        for plan in to_do
        if plan.task not in (project.task, Task.REFIT) and project.rush.get(plan.task, 0) < RUSH
    }
    if rush:
        yield f"A {RUSH}% rush", replace(project, rush=project.rush | rush), False
