"""An invention's prospects, from what the characters know. No secret is ever looked at."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.quantities import DAY, show_money
from bot.common.runs import Runs
from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.characters import WORKING_DAY
from bot.engine.views import View
from bot.engine.work import Work, rivals_for_hours, spans_if_endless
from bot.games.inventing_4e import plans
from bot.games.inventing_4e.invention import Invention, Step
from bot.games.inventing_4e.rules import forecast as rules
from bot.games.inventing_4e.rules.classes import AN_HOUR
from bot.games.inventing_4e.rules.forecast import Begun, Course, Spell


class Forecast(NamedTuple):
    runs: Runs
    explosion: float
    caveats: tuple[str, ...]


def obstacle(view: View, invention: Invention) -> str | None:
    if invention.terms.quick or invention.step not in (Step.CONCEPT, Step.PROTOTYPE):
        return "it has no work ahead that takes days"
    if why := plans.obstacle(view, invention):
        return why
    spells = _spells(view, invention, Step.PROTOTYPE)
    if not spells or not (invention.step is Step.PROTOTYPE or _spells(view, invention)):
        return "nobody is free to work on it"
    return "its prototype cannot be attempted" if spells[-1].target < LOWEST_SKILL else None


def forecast(view: View, invention: Invention, *, runs: int = rules.RUNS) -> Forecast:
    if why := obstacle(view, invention):
        raise Refusal(f"{invention.name} cannot be forecast: {why}.")
    concept, work = plans.concept(view, invention), invention.work
    assert concept
    facilities = plans.facilities(view, invention)
    earliest = max(invention.earliest_end - view.now, 0)
    course = Course(
        concept=_spells(view, invention),
        prototype=_spells(view, invention, Step.PROTOTYPE),
        has_concept=invention.step is Step.PROTOTYPE,
        doubt=rules.doubt(invention.concept_target or concept.level, invention.failed_targets),
        begun=Begun(work.hours_left(view.now) * AN_HOUR, earliest) if work else None,
        time=invention.terms.time,
        facilities=facilities.amount if facilities else Decimal(0),
        rebuilding=invention.terms.facilities().amount,
        attempt=invention.terms.attempt.amount,
    )
    found, explosion = rules.simulate(course, runs)
    return Forecast(found, explosion, tuple(_caveats(view, invention, found)))


def _at_work(view: View, invention: Invention, step: Step) -> Invention:
    return replace(invention, step=step, work=Work(total=1, since=view.now, began=invention.began))


def _spells(view: View, invention: Invention, step: Step = Step.CONCEPT) -> list[Spell]:
    job, spells = _at_work(view, invention, step), []
    for span in spans_if_endless(view, job):
        people = plans.people_of(view, span.booked)
        hours = sum((s.hours or 0) * p.size for s, p in zip(span.booked, people, strict=True))
        target = plans.prototype(view, job, people)
        if step is Step.CONCEPT:
            hours, target = min(hours, WORKING_DAY), plans.concept(view, job)
        assert target
        start, end = span.start - view.now, span.end - view.now
        spells.append(Spell(start, end, hours * AN_HOUR / DAY, target.level))
    return spells


def _caveats(view: View, invention: Invention, runs: Runs) -> Iterator[str]:
    yield "Any concept may be flawed, and the odds of that are counted in."
    if others := rivals_for_hours(view, _at_work(view, invention, invention.step)):
        names = ", ".join(job.name for job in others)
        yield f"Other work ({names}) comes first, and is taken to end at its next roll."
    if not view.can_afford(runs.cost(90), invention):
        yield f"The funds, {show_money(view.state.funds)}, may not be enough."
