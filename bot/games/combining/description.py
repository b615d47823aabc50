"""A combination in words: its figures, its tasks, and what it is waiting for."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from bot.common.cards import Button, Section, section, strong
from bot.common.quantities import show_chance, show_hours, show_money, show_number, show_weight
from bot.common.users import NOBODY
from bot.engine.decisions import Decision
from bot.engine.views import View
from bot.engine.work import outlook
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.combining.rules.attempts import Method, TaskRoll, to_roll
from bot.games.combining.rules.editions import Edition
from bot.games.combining.rules.parts import Part
from bot.games.combining.rules.quote import Kind, Quote, Tally
from bot.games.combining.terms import Terms
from bot.games.combining.verbs import CombineVerb
from bot.games.gurps.rules.success import chance

TITLES = {
    Kind.HASTY: "Hasty combination",
    Kind.SPECIAL: "Special modification",
    Kind.PRODUCTION: "Production combination",
}


def summary(terms: Terms) -> str:
    untested = ", untested" if terms.method is Method.UNTESTED else ""
    control = " It must be run by a computer." if terms.computer_control else ""
    return f"{TITLES[terms.kind]}{untested}.{control}"


def set_price(job: Combination) -> str | None:
    """For the top of a card, if the GM has set one."""
    cost = show_money(job.terms.quote.cost.total)
    if job.next_price is not None:
        once = strong(show_money(job.next_price))
        return f"The GM's price for the next one is {once}. After that it is {cost}."
    return None if job.terms.cost is None else f"The GM's price is {strong(cost)}."


def parts_section(parts: Iterable[Part]) -> Section:
    return section("Parts, as read", map(str, parts))


def power_lines(quote: Quote) -> list[str]:
    """The cells that the gadget ends up with."""
    kept = [str(cells) for cells in quote.kept]
    return [str(quote.shared.life), *kept] if quote.shared else kept


def figure_sections(quote: Quote) -> Iterator[Section]:
    yield _tally("Weight", quote.weight, show_weight)
    yield _tally("Cost", quote.cost, show_money)
    design, lines = quote.design, []
    if design.drain > 1:
        lines.append(f"Cells drain {design.drain} times as fast")
    if design.efficiency < 100:
        lines.append(f"Efficiency {design.efficiency}%")
    if quote.shared and design.edition is Edition.FOURTH:
        lines.append("4th edition cells")
    if shared := quote.shared:
        lines.append(f"Load: {show_number(shared.a_cells_a_week, 3)} A cells a week")
        lines.append(
            f"Fitted: one {shared.cell}, using {show_number(shared.life.cells_a_week, 3)} a week"
        )
        lines += map(str, shared.choices)
    yield section("Power", (*lines, *map(str, quote.kept)) if shared or quote.kept else ())


def hours_line(quote: Quote) -> str:
    if quote.hours is None:
        hasty = quote.design.kind is Kind.HASTY
        return "The GM says how long it takes." if hasty else "A factory model needs no roll."
    if not quote.hours:
        return "The hours follow from the cost, and no part has one."
    return f"At least {show_hours(quote.hours)} (2 × √{show_number(quote.cost.total, 2)})."


def work_sections(view: View, job: Combination) -> Iterator[Section]:
    """What the next attempt takes, and the skills that it would be rolled against."""
    if job.catalogued:
        return
    terms, targets = job.terms, job.targets(view)
    devices, carried = ", ".join(job.device_parts), ", ".join(job.carried)
    yield section(
        "Work",
        [
            None if job.work else _time(terms),
            f"{show_money(job.price)} to pay." if job.price else None,
            f"Uses up these devices: {devices}." if devices else None,
            f"From the builder's equipment, and not charged for: {carried}." if carried else None,
            f"Destroyed: {', '.join(job.destroyed)}." if job.destroyed else None,
        ],
    )

    rolled = to_roll(terms.method, targets)
    lines = [_task(target, terms.method, key in rolled) for key, target in targets.items()]
    if obstacle := job.obstacle(view):
        lines.append(f"No attempt is possible: {obstacle}.")
    yield section("Tasks, rolled in secret", lines)


def offer(job: Combination) -> Button:
    """The main button. It carries the turn and the price, so that a stale press spends nothing."""
    price = show_money(job.price)
    if job.catalogued:
        label = f"Pay {price} for one {job.name}" if job.price else f"Get one {job.name}"
    elif job.stage is CombinationStage.UNPAID:
        label = f"Pay {price} for {job.name}" if job.price else f"Start {job.name}"
    else:
        label = f"Pay {price} and retry {job.name}" if job.price else f"Retry {job.name}"
    return Button(label, CombineVerb.NEXT, (job.id, job.turn, f"{job.price:.2f}"), True)


def _task(target: TaskRoll, method: Method, rolled: bool) -> str:
    task = target.task
    risk = "" if method is Method.SPECIAL else f", with {task.part} at risk"
    odds = f" Rolled{risk}: {show_chance(chance(target.skill))} to succeed." if rolled else ""
    return f"{strong(f'{task.skill} at {target.skill}')}: {target.working}.{odds}"


def _time(terms: Terms) -> str:
    if not terms.man_hours:
        return "Takes no game time."
    if terms.man_hours == terms.hours:
        return f"Takes {show_hours(terms.man_hours)}."
    return hours_line(terms.quote)


def _tally(heading: str, tally: Tally, show: Callable[[Decimal], str]) -> Section:
    lines = (f"{line.label}: {show(line.amount)}" for line in tally.lines)
    return section(f"{heading}: {show(tally.total)}", lines)


def progress(job: Combination, view: View) -> str | None:
    return f"{job.name}: {outlook(view, job, job.work)}." if job.work else None


def decisions(job: Combination, view: View) -> list[Decision]:
    if job.work or job.catalogued:
        return []
    name, who = job.name, job.built_by(view).owner
    buttons: tuple[Button, ...] = (
        Button(f"Abandon {name}", CombineVerb.ABANDON, (job.id, job.turn)),
    )
    if obstacle := job.obstacle(view):
        text = f"{name} cannot go on: {obstacle}. Put that right, or abandon it."
    elif job.needs_leave:
        text = f"abandon {name}, or wait for a GM to allow another try."
        allow = Button(
            f"Allow a retry of {name} (GM)", CombineVerb.ALLOW, (job.id, job.turn), for_gms=True
        )
        leave = Decision(f"say whether {name} may be tried again.", NOBODY, (allow,))
        return [Decision(text, who, buttons), leave]
    elif delay := job.delay(view):
        text = f"{name} must wait: {delay}."
    elif job.stage is CombinationStage.UNPAID and (device := job.changed_hands(view, who)):
        text, who = f"{device.name} has changed hands, so only a GM can start {name}.", NOBODY
        buttons = (offer(job), *buttons)
    elif job.stage is CombinationStage.UNPAID:
        text = f"pay {show_money(job.price)} to start {name}." if job.price else f"start {name}."
        buttons = (offer(job),)
    else:
        targets = job.targets(view)
        skills = ", ".join(str(targets[key].skill) for key in to_roll(job.terms.method, targets))
        text = f"retry {name}{f' against {skills}' if skills else ''}, or abandon it."
        buttons = (offer(job), *buttons)
    return [Decision(text, who, buttons)]
