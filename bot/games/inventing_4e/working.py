"""From a concept to a prototype: starting each piece of work, and the secret roll at its end."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from bot.campaign.rehearsals import rehearse
from bot.common.errors import Refusal
from bot.common.quantities import DAY, counted, show_hours, show_money
from bot.dice.faces import throw
from bot.dice.roll_under import Outcome
from bot.engine.characters import WORKING_DAY, require_owner
from bot.engine.events import MILESTONE, ROLL, ROUTINE
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import MAN_HOUR, Work, effort
from bot.games.gurps.rolls import numbers, open_check, secret_check
from bot.games.inventing_4e import bugs, plans
from bot.games.inventing_4e.invention import FAILURES_KEPT, MOST_HOURS, Invention, Step, secrets_of
from bot.games.inventing_4e.rules import costs, rolls
from bot.games.inventing_4e.rules.classes import AN_HOUR, FEW_MINUTES
from bot.games.inventing_4e.rules.rolls import Result
from bot.games.production import prototypes, stalls


def review(invention: Invention, tx: Transaction) -> None:
    invention = follow_on(tx, invention)
    if invention.hidden and invention.step in (Step.CONCEPT, Step.PROTOTYPE):
        stalls.tell_gm(tx, invention, waiting=invention.work is None)


def follow_on(tx: Transaction, invention: Invention) -> Invention:
    """Start any work that needs no decision. The invention must be stored already."""
    if invention.work:
        return invention
    if invention.step is Step.CONCEPT and not plans.obstacle(tx, invention):
        if invention.terms.quick:
            return _conceive_quickly(tx, invention)
        day = Work(total=effort(WORKING_DAY), since=tx.now, began=invention.began, places=1)
        return tx.put(replace(invention, work=day, earliest_end=0))
    if invention.awaits_attempt and _is_ordered(tx, invention):
        left = max(invention.allowance - plans.price(tx, invention), Decimal(0))
        return _begin(tx, replace(invention, allowance=left))
    return invention


def _is_ordered(tx: Transaction, invention: Invention) -> bool:
    """Hidden work costs nothing, and nobody would be reminded of it."""
    if invention.terms.quick or not (invention.allowance or invention.hidden):
        return False
    price = plans.price(tx, invention)
    covered = invention.hidden or price <= invention.allowance
    return covered and tx.can_afford(price, invention) and not plans.obstacle(tx, invention)


def later_steps(invention: Invention, view: View) -> Iterator[Invention]:
    """For the timeline: an attempt that takes the usual time."""
    if not invention.terms.quick and (invention.step is Step.CONCEPT or invention.awaits_attempt):
        attempt = replace(invention, step=Step.PROTOTYPE, attempts=invention.attempts + 1)
        yield with_work(view, attempt, invention.terms.time.typical / AN_HOUR)


def finish_work(invention: Invention, tx: Transaction) -> None:
    work = invention.work
    assert work
    if invention.step is Step.CONCEPT:
        invention = replace(invention, work=None)
        if not plans.obstacle(tx, invention):
            invention = _roll_concept(tx, invention)
    else:
        hands = sum(person.size for person in plans.workers(tx, invention))
        hours = work.total / MAN_HOUR / max(hands, 1)
        invention = _roll_prototype(tx, invention, max(hours, WORKING_DAY))
    follow_on(tx, tx.put(invention))


def _roll_concept(tx: Transaction, invention: Invention) -> Invention:
    target, lead = plans.concept(tx, invention), invention.lead(tx)
    assert target
    check = secret_check(tx, invention, target.level, "concept", also=[lead])
    if not rolls.seems_sound(check.outcome):
        tx.tell(f"{lead.name} has no concept for {invention.name} yet.", invention, kind=ROUTINE)
        return invention
    flawed = check.outcome is Outcome.CRITICAL_FAILURE
    secrets = secrets_of(tx, invention)
    if flawed or secrets.flawed_theory:
        text = f"{invention.name} seems sound, but its theory is flawed."
        tx.tell(text, tx.put(replace(secrets, flawed_theory=True)))
    took = f", {counted(invention.minutes, 'minute')} in" if invention.terms.quick else ""
    text = f"{lead.name} has a concept for {invention.name}{took}."
    tx.tell(text, *invention.concerns(tx), kind=MILESTONE)
    return replace(invention, step=Step.PROTOTYPE, concept_target=target.level, failed_targets=())


def _conceive_quickly(tx: Transaction, invention: Invention) -> Invention:
    while invention.step is Step.CONCEPT:
        minutes = invention.minutes + FEW_MINUTES.roll(tx.open_dice(invention))
        invention = _roll_concept(tx, replace(invention, minutes=minutes))
    return tx.put(invention)


def attempt(tx: Transaction, invention: Invention) -> Invention:
    _require_ready(tx, invention)
    tx.require_funds(plans.price(tx, invention), invention)
    if invention.terms.quick:
        # A refusal that came only after a good roll would show that the theory is sound.
        rehearse(tx, tx.user, lambda trial: prototypes.deliver(trial, invention))
    return _begin(tx, invention)


def scrounge(tx: Transaction, invention: Invention, rolled: str | None) -> Invention:
    """It spends nothing: what the parts cost is known only once they are found."""
    _require_ready(tx, invention)
    target, lead = plans.scrounging(tx, invention), invention.lead(tx)
    assert target
    check = open_check(tx, invention, target.level, rolled, also=[lead])
    cost = costs.scrounged(tx.open_dice(invention)) if check.succeeded else None
    found = "Nothing turns up." if cost is None else f"The parts will cost {show_money(cost)}."
    text = f"{lead.name} scrounges for {invention.name} for an hour: {ROLL}. {found}"
    tx.tell(text, invention, lead, roll=numbers(check))
    minutes, turn = invention.minutes + AN_HOUR, invention.turn + 1
    return tx.put(replace(invention, scrounged_parts=cost, minutes=minutes, turn=turn))


def order_attempts(tx: Transaction, invention: Invention, up_to: Decimal) -> Invention:
    require_owner(tx, invention.lead(tx), "spend on that invention")
    text = f"Attempts at {invention.name} are no longer ordered in advance."
    if up_to:
        if up_to < (least := plans.price(tx, invention)):
            raise Refusal(f"That is less than the next attempt costs, {show_money(least)}.")
        text = f"Attempts at {invention.name} are ordered, for up to {show_money(up_to)} in all."
    tx.tell(text, *invention.concerns(tx))
    return follow_on(tx, tx.put(replace(invention, allowance=up_to)))


def _require_ready(tx: Transaction, invention: Invention) -> None:
    require_owner(tx, invention.lead(tx), f"go on with {invention.name}")
    if invention.work:
        raise Refusal(f"{invention.name} is under way, and needs nothing until that work ends.")
    if why := plans.obstacle(tx, invention):
        raise Refusal(f"{invention.name} cannot go on: {why}.")
    if not invention.awaits_attempt:
        raise Refusal(f"{invention.name} is not waiting for a prototype.")


def _begin(tx: Transaction, invention: Invention) -> Invention:
    for what, cost in plans.bill(tx, invention).items():
        if cost:
            tx.pay(cost, f"{invention.name}: {what}", invention)
    if invention.scrounged_parts is None:
        invention = replace(invention, facilities=invention.facilities or plans.needed(invention))
    else:
        invention = replace(invention, scrounged_parts=Decimal(0))
    invention = replace(invention, attempts=invention.attempts + 1, turn=invention.turn + 1)
    minutes = invention.terms.time.roll(tx.open_dice(invention))
    if invention.terms.quick:
        return _build_quickly(tx, invention, minutes)
    invention = with_work(tx, invention, minutes / AN_HOUR)
    text = f"Attempt {invention.attempts} at {invention.name} begins"
    tx.tell(f"{text}: {show_hours(minutes / AN_HOUR)}.", *invention.concerns(tx))
    return _stretched(tx, stalls.staffed_now(tx, replace(invention, earliest_end=tx.now + DAY)))


def with_work(view: View, invention: Invention, hours: float) -> Invention:
    work = Work(total=effort(hours), since=view.now, began=invention.began)
    return replace(invention, work=work)


def _stretched(tx: Transaction, invention: Invention) -> Invention:
    """Work that its team would do within a day fills the day, so that its due date is right."""
    assert invention.work
    total = max(invention.work.total, invention.work.pace * DAY)
    return tx.put(replace(invention, work=replace(invention.work, total=total)))


def _build_quickly(tx: Transaction, invention: Invention, work: int) -> Invention:
    """The game clock does not move."""
    minutes = work / sum(person.size for person in plans.workers(tx, invention))
    invention = replace(invention, minutes=invention.minutes + minutes)
    tx.tell(
        f"Attempt {invention.attempts} at {invention.name} takes {counted(minutes, 'minute')},"
        f" which makes {counted(invention.minutes, 'minute')} in all.",
        *invention.concerns(tx),
    )
    return follow_on(tx, tx.put(_roll_prototype(tx, invention, minutes / AN_HOUR)))


def _roll_prototype(tx: Transaction, invention: Invention, hours: float) -> Invention:
    name, about = invention.name, invention.concerns(tx)
    people, lead = plans.workers(tx, invention), invention.lead(tx)
    invention = replace(invention, work=None)
    if (target := plans.prototype(tx, invention, people)) is None:
        tx.tell(f"Work on {name} comes to nothing: {plans.obstacle(tx, invention)}.", *about)
        return invention
    check = secret_check(tx, invention, target.level, "prototype", also=[lead])
    secrets = secrets_of(tx, invention)
    match rolls.result_of(check.outcome, flawed=secrets.flawed_theory):
        case Result.FAILS:
            tx.tell(f"Attempt {invention.attempts} at {name} fails.", *about)
            failed = (*invention.failed_targets, target.level)[-FAILURES_KEPT:]
            return replace(invention, failed_targets=failed)
        case Result.DISASTER if invention.terms.quick:
            tx.tell(f"The attempt at {name} ruins its parts.", *about, kind=MILESTONE)
            return replace(invention, scrounged_parts=None)
        case Result.DISASTER:
            return _explode(tx, invention, [person.name for person in people or [lead]])
        case Result.EXPOSED:
            tx.put(replace(secrets, flawed_theory=False))
            text = f"The theory behind {name} proves to be flawed. It needs a new concept."
            tx.tell(text, *about, kind=MILESTONE)
            return replace(invention, step=Step.CONCEPT)
        case Result.WORKS:
            text = f"{lead.name}'s prototype of {name} works. It can now be tested, or copied."
            tx.tell(text, *about, kind=MILESTONE)
            bugs.hatch(tx, invention, rolls.bugs(check, invention.terms.inventor, tx.dice.secret))
            return built(tx, replace(invention, prototype_hours=min(hours, MOST_HOURS)))


def _explode(tx: Transaction, invention: Invention, hurt: list[str]) -> Invention:
    damage = sum(throw(2, 6, tx.open_dice(invention)))
    ended = " The order for further attempts is cancelled." if invention.allowance else ""
    tx.tell(
        f"The prototype of {invention.name} explodes, and destroys its facilities. It does"
        f" {damage} damage (2d, or more if the GM says so) to {', '.join(hurt)}.{ended}",
        *invention.concerns(tx),
        kind=MILESTONE,
    )
    full_price = replace(invention.terms, facilities_cost=None, related_facilities=False)
    return replace(invention, facilities=None, terms=full_price, allowance=Decimal(0))


def built(tx: Transaction, invention: Invention) -> Invention:
    """With a device for its prototype."""
    return replace(
        invention,
        step=Step.BUILT,
        work=None,
        allowance=Decimal(0),
        scrounged_parts=None,
        prototype=invention.prototype or prototypes.deliver(tx, invention).id,
    )
