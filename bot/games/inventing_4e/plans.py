"""What an invention's next roll would be made against, and what it would cost."""

from collections.abc import Iterable
from decimal import Decimal

from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.characters import Absence, Character
from bot.engine.stale import stamp
from bot.engine.views import View
from bot.engine.work import Shift
from bot.games.devices import capacity
from bot.games.gurps.characters import stats, what_would_serve
from bot.games.gurps.rules.inventors import Inventor
from bot.games.gurps.rules.skills import skill_key
from bot.games.inventing_4e.invention import Facilities, Invention, Step
from bot.games.inventing_4e.rules import rolls
from bot.games.inventing_4e.rules.costs import Cost
from bot.games.inventing_4e.rules.rolls import Target


def concept(view: View, invention: Invention) -> Target | None:
    """None if the inventor lacks a skill. Of several, the lowest counts."""
    terms = invention.terms
    levels = list(filter(None, map(stats(invention.lead(view)).attempt, terms.skills)))
    if len(levels) < len(terms.skills):
        return None
    return Target(min(levels, key=lambda skill: skill.level), terms.modifiers)


def prototype(view: View, invention: Invention, people: Iterable[Character]) -> Target | None:
    if (base := concept(view, invention)) is None:
        return None
    assistants = (person for person in people if person.id != invention.payer)
    bonus = rolls.assistance((invention.skill_of(p) or 0, p.size) for p in assistants)
    more = (("assistants", bonus), ("tools", invention.terms.tools))
    return base._replace(modifiers=(*base.modifiers, *more))


def scrounging(view: View, invention: Invention) -> Target | None:
    """None unless it is quick work that has no parts yet, and the roll can be attempted."""
    terms, skill = invention.terms, stats(invention.lead(view)).attempt("Scrounging")
    if not (terms.quick and skill) or invention.scrounged_parts is not None:
        return None
    target = Target(skill, ((terms.grade, terms.scrounging),))
    return target if target.level >= LOWEST_SKILL else None


def testing(view: View, invention: Invention) -> Target | None:
    skill = stats(invention.tester(view)).attempt(invention.operating_skill)
    return skill and Target(skill, (("testing", rolls.TESTING),))


def people_of(view: View, shifts: Iterable[Shift]) -> list[Character]:
    return [view.get(Character, shift.character) for shift in shifts]


def workers(view: View, invention: Invention) -> list[Character]:
    """Those who are on the attempt under way, or who are there for the next."""
    if invention.work and invention.step is Step.PROTOTYPE:
        return people_of(view, invention.work.booked)
    lead = invention.lead(view)
    # Quick work is done wherever its inventor is.
    place = lead.away if invention.terms.quick else None
    others = (p for p in people_of(view, invention.team) if p.id != lead.id and p.away is place)
    return [lead, *filter(invention.skill_of, others)]


def obstacle(view: View, invention: Invention) -> str | None:
    """Why the roll of its present step cannot be attempted."""
    terms, lead = invention.terms, invention.lead(view)
    if terms.out_of_reach:
        return terms.out_of_reach
    if terms.quick and lead.away is Absence.RESTING:
        return f"{lead.name} is resting"
    if invention.awaits_attempt and capacity.is_full(view, hidden=invention.hidden):
        return capacity.TOO_MANY_DEVICES
    if invention.step is Step.CONCEPT:
        target = concept(view, invention)
    else:
        target = prototype(view, invention, workers(view, invention))
    if target is None:
        skill = next(skill for skill in terms.skills if not stats(lead).attempt(skill))
        advice = what_would_serve(lead, skill).removesuffix(".")
        return f"{lead.name} lacks {skill} ({advice[0].lower()}{advice[1:]})"
    if target.level < LOWEST_SKILL:
        return f"the {invention.step} roll would be against {target}, below {LOWEST_SKILL}"
    return None


def needed(invention: Invention) -> Facilities:
    terms = invention.terms
    return Facilities(complexity=terms.grade, tls_ahead=terms.priced_ahead, makeshift=terms.quick)


def lender(view: View, invention: Invention) -> Invention | None:
    """Another invention, with a skill in common, whose facilities would serve."""
    want, terms = needed(invention), invention.terms
    skills, side = set(map(skill_key, terms.skills)), (invention.hidden, invention.rival)
    for other in view.all(Invention):
        if (
            (have := other.facilities)
            and other.id != invention.id
            and (other.hidden, other.rival) == side
            and have.complexity.rank >= want.complexity.rank
            and (have.tls_ahead >= want.tls_ahead or terms.inventor is Inventor.ORDINARY)
            and (want.makeshift or not have.makeshift)
            and not skills.isdisjoint(map(skill_key, other.terms.skills))
        ):
            return other
    return None


def facilities(view: View, invention: Invention) -> Cost | None:
    """What is still to be paid for them."""
    terms = invention.terms
    if invention.facilities:
        return None
    if terms.facilities_cost is not None:
        return Cost(terms.facilities_cost, "set by the GM")
    if terms.related_facilities is None and (other := lender(view, invention)):
        cost = terms.facilities(reuse=True)
        return cost._replace(working=f"{cost.working}; shared with {other.name}")
    return terms.facilities(reuse=bool(terms.related_facilities))


def bill(view: View, invention: Invention) -> dict[str, Decimal]:
    """What the next attempt takes from the funds, by what it is for."""
    if invention.scrounged_parts is not None:
        return {"scrounged parts": invention.scrounged_parts}
    first = {"facilities": cost.amount} if (cost := facilities(view, invention)) else {}
    return first | {f"attempt {invention.attempts + 1}": invention.terms.attempt.amount}


def price(view: View, invention: Invention) -> Decimal:
    return sum(bill(view, invention).values(), Decimal(0))


def offer(view: View, invention: Invention) -> int:
    """All that a button rests on, so that an old one does nothing."""
    quick, cents = invention.terms.quick, int(price(view, invention) * 100)
    return stamp((invention.turn, str(invention.step), quick, cents))
