"""An invention's figures, its progress and what it waits for, in words."""

from collections.abc import Iterator

from bot.common.cards import Button, Section, section, those
from bot.common.quantities import counted, show_chance, show_money
from bot.common.wording import sentence
from bot.engine.approval import terms_button
from bot.engine.decisions import Decision
from bot.engine.views import View
from bot.engine.work import due_date, outlook
from bot.games.gurps.rules.success import chance
from bot.games.inventing_4e import plans
from bot.games.inventing_4e.invention import Facilities, Invention, Step
from bot.games.inventing_4e.rules import classes, costs
from bot.games.inventing_4e.rules.rolls import Target
from bot.games.inventing_4e.terms import Terms
from bot.games.inventing_4e.verbs import CraftVerb


def summary(terms: Terms) -> str:
    tls = counted(abs(terms.tls_ahead), "TL")
    parts = those(
        (True, terms.complexity),
        (terms.tls_ahead, f"{tls} {'ahead' if terms.tls_ahead > 0 else 'behind'}"),
        (terms.grade is not terms.complexity, f"so treated as {terms.grade}"),
        (True, f"retail {show_money(terms.retail)}"),
        (terms.inventor.advantage, f"as a {terms.inventor.advantage}"),
    )
    return f"{sentence(', '.join(parts))}."


def caution(terms: Terms) -> str | None:
    usual = classes.suggested(float(terms.retail), terms.software)
    basis = "Complexity" if terms.software else "price"
    return None if usual is terms.complexity else f"Its {basis} would suggest {usual}."


def concept_pace(terms: Terms) -> str:
    return f"One secret roll {f'in {classes.FEW_MINUTES.notation}' if terms.quick else 'a day'}."


def attempt_lines(terms: Terms, facilities: costs.Cost | None) -> tuple[str, ...]:
    return those(
        (facilities, f"Facilities: {facilities}"),
        (True, f"Each attempt: {terms.attempt}"),
        (True, f"Time: {terms.time.notation}, divided among the skilled workers"),
    )


def scrounging_line(roll: str) -> str:
    return f"Or Scrounging {roll}, an hour a try: all its parts for {costs.SCROUNGED}"


def steps(view: View, invention: Invention) -> Iterator[Section]:
    """Those that are still to come."""
    terms, scrounging = invention.terms, plans.scrounging(view, invention)
    if invention.step is Step.CONCEPT:
        yield section("Concept", (_against(plans.concept(view, invention)), concept_pace(terms)))
    if invention.step in (Step.CONCEPT, Step.PROTOTYPE):
        target = plans.prototype(view, invention, plans.workers(view, invention))
        lines = attempt_lines(terms, plans.facilities(view, invention))
        if invention.scrounged_parts is not None:
            lines = ("Its parts are scrounged, and last unless they are ruined.", lines[-1])
        other_way = scrounging and scrounging_line(f"against {scrounging.level}")
        if terms.quick and not scrounging and invention.scrounged_parts is None:
            roll, lead = f"Scrounging at {terms.scrounging:+}", invention.lead(view)
            other_way = f"{roll} would find cheap parts, but {lead.name} cannot attempt it."
        yield section("Prototype", (_against(target), *lines, other_way))
    if invention.step is Step.BUILT:
        tested = counted(invention.weeks_tested, "week")
        record = f"{tested} so far, and {counted(invention.fixed, 'bug')} fixed."
        known = (f"To be fixed in the next week of testing: {bug}" for bug in invention.known)
        yield section("Testing", (_against(plans.testing(view, invention)), record, *known))


def _against(target: Target | None) -> str | None:
    return target and f"Against {target}: {show_chance(chance(target.level))}"


def facilities_name(facilities: Facilities) -> str:
    ahead = f"{counted(facilities.tls_ahead, 'TL')} ahead"
    parts = (True, facilities.complexity), (facilities.tls_ahead, ahead)
    return ", ".join(those(*parts, (facilities.makeshift, "makeshift")))


def step_name(invention: Invention) -> str:
    if invention.step is Step.PROTOTYPE and invention.work:
        return f"attempt {invention.attempts}" if invention.attempts > 1 else "prototype"
    if invention.step is Step.CONCEPT:
        return "concept roll"
    return "testing" if invention.next_test else invention.step


def progress(invention: Invention, view: View) -> str | None:
    name, work = invention.label, invention.work
    if invention.next_test:
        return f"{name}: in testing, with the next roll on {view.day(invention.next_test)}."
    if work and invention.step is Step.CONCEPT and (due := due_date(view, invention)):
        return f"{name}: seeking a concept, with the next roll on {view.day(due)}."
    if work:
        return f"{name}: {step_name(invention)}, {outlook(view, invention, work)}."
    if invention.step in (Step.CONCEPT, Step.PROTOTYPE):
        why = plans.obstacle(view, invention)
        waiting = f"waiting for {'the next' if invention.attempts else 'its first'} attempt"
        return f"{name}: {f'held up, since {why}' if why else waiting}."
    return None


def main_button(view: View, invention: Invention, label: str) -> Button:
    args = invention.id, plans.offer(view, invention)
    return Button(f"{label}: {invention.name}", CraftVerb.NEXT, args, primary=True)


def decisions(invention: Invention, view: View) -> list[Decision]:
    if invention.work or invention.step not in (Step.CONCEPT, Step.PROTOTYPE):
        return []
    name, who = invention.name, invention.lead(view).owner
    if why := plans.obstacle(view, invention):
        text = f"find a way forward for {name}: {why}."
        return [Decision(text, who, (terms_button(invention),))]
    if invention.step is Step.CONCEPT:
        return []
    price, what = plans.price(view, invention), " and ".join(plans.bill(view, invention))
    free = f"make attempt {invention.attempts + 1} at {name}, which costs nothing."
    text = f"pay {show_money(price)} for {name}: {what}." if price else free
    buttons = [main_button(view, invention, f"Pay {show_money(price)}" if price else "Build")]
    if scrounging := plans.scrounging(view, invention):
        # The minutes tell each try from the last, so that each brings its own buttons.
        so_far = f"{counted(invention.minutes, 'minute')} in"
        text = f"scrounge for parts (against {scrounging.level}, {so_far}), or {text}"
        buying = buttons[0]._replace(verb=CraftVerb.BUY_PARTS, primary=False)
        buttons = [main_button(view, invention, "Scrounge"), buying]
    if not view.can_afford(price, invention):
        text += " The funds cannot meet that, and a GM can add more."
        buttons.pop()
    return [Decision(text, who, tuple(buttons))]
