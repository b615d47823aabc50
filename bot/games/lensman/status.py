"""Where a project stands, and whom it is waiting for."""

from collections.abc import Iterable

from bot.common.cards import Button
from bot.common.quantities import show_money
from bot.common.users import NOBODY
from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.approval import terms_button
from bot.engine.decisions import Decision
from bot.engine.views import View
from bot.engine.work import stall
from bot.games.lensman import plans, testing
from bot.games.lensman.orders import offer
from bot.games.lensman.project import UNBUILT, Bill, Project, Step, Task
from bot.games.lensman.testing import Ruling
from bot.games.lensman.verbs import InventVerb
from bot.games.production import batches, inventory, stalls
from bot.games.production.cards import production_buttons
from bot.games.production.quotes import SHORT_OF_FUNDS


def standing(view: View, project: Project) -> str:
    """The step, and what is happening in it."""
    parts = []
    if project.mishap:
        parts.append(f"halted by {project.mishap}")
    elif project.trials and project.next_test:
        parts.append(f"in {project.trials}, next roll on {view.day(project.next_test)}")
    if project.work:
        task = f"{project.task}, " if project.step is Step.TESTING else ""
        parts.append(task + stalls.prospects(view, project))
    elif plan := plans.next_task(view, project):
        parts.append(f"waiting: {plan.obstacle.text}" if plan.obstacle else "waiting to start")
    elif project.step is Step.TESTING and not parts:
        parts.append("not being tested")
    return f"{project.step}, {'; '.join(parts)}" if parts else project.step


def progress(project: Project, view: View) -> str | None:
    unbuilt = project.step in UNBUILT
    active = unbuilt or project.work or project.trials or project.mishap or project.hidden
    return f"{project.label}: {standing(view, project)}." if active else None


def decisions(project: Project, view: View) -> Iterable[Decision]:
    name, lead = project.name, project.lead(view).owner
    if project.mishap:
        buttons = (
            Button(f"{r.capitalize()}: {name}", InventVerb.RULE, (project.id, r.value))
            for r in Ruling
        )
        yield Decision(f"rule on {name}'s prototype, after {project.mishap}.", NOBODY, (*buttons,))
        return

    if stalled := stall(view, project):
        yield stalled
    plan = plans.waiting(view, project)

    def start(label: str) -> Button:
        return Button(f"{label}: {name}", InventVerb.NEXT, (project.id, offer(project, plan)), True)

    if plan and plan.obstacle and plan.obstacle.for_gm:
        text = f"{name}'s {plan.task} must wait: {plan.obstacle.text}."
        yield Decision(text, NOBODY, (terms_button(project, f"Terms: {name}"),))
    elif plan and plan.task is Task.PROTOTYPE and (parts := plans.missing_parts(view, project)):
        for part in parts:
            if part.step is Step.ABANDONED:
                waive = Button(f"Waive {part.name}", InventVerb.WAIVE, (project.id, part.id))
                yield Decision(f"{name} needs {part.name}, which was given up.", NOBODY, (waive,))
    elif plan and plan.obstacle:
        remedy = "Tap “Assign” on its panel to add someone, or ask the GM to change its terms."
        yield Decision(f"{name}'s {plan.task} must wait: {plan.obstacle.text}. {remedy}", lead)
    elif plan:
        price = show_money(plan.cost) + (" a day" if plan.task is Task.BLUEPRINTS else "")
        pay = f"pay {price} and " if plan.cost else ""
        shop = (
            " It needs machine tools and a big enough shop." if plan.task is Task.PROTOTYPE else ""
        )
        label = f"Pay {price}" if plan.cost else f"Start {plan.task}"
        text = f"{pay}start {name}'s {plan.task}.{shop}"
        if view.can_afford(plan.cost, project):
            yield Decision(text, lead, (start(label),))
        else:
            yield Decision(f"{text} {SHORT_OF_FUNDS}", lead)
    elif project.step is Step.TESTING and not project.work:
        yield _test_or_standardise(view, project, start("Test"))
    elif project.step is Step.PRODUCTION:
        yield from _first_copies(view, project)


def _test_or_standardise(view: View, project: Project, test: Button) -> Decision:
    name, lead = project.name, project.lead(view).owner
    as_it_is = Button(f"Standardise: {name}", InventVerb.STANDARDISE, (project.id,))
    if project.trials:
        stop = Button(f"Stop testing: {name}", InventVerb.STOP_TESTING, (project.id,))
        text = f"standardise {name} once it has been tested enough."
        return Decision(text, lead, (as_it_is, stop), announced=True)
    why, target = testing.out_of_action(view, project), testing.test_target(view, project)
    if not why and (target is None or target.effective < LOWEST_SKILL):
        why = f"it needs an operator with {testing.test_skill(project)}. Name one on its panel"
    if why:
        return Decision(f"{name} cannot be tested: {why}, or standardise it.", lead, (as_it_is,))
    return Decision(f"test {name}, or standardise it as it is.", lead, (test, as_it_is))


def _first_copies(view: View, project: Project) -> Iterable[Decision]:
    name, terms = project.name, (terms_button(project, f"Terms: {project.name}"),)
    if project.terms.base_price is None:
        yield Decision(f"set {name}'s base price, so that copies can be made.", NOBODY, terms)
    elif project.copy_hours(view, on_line=False) is None:
        text = f"set {name}'s parts or research cost, so that copies can be made."
        yield Decision(text, NOBODY, terms)
    elif not (
        project.off_the_books
        or Bill.COPIES in project.paid
        or batches.on_order(view, project)
        or inventory.stock_of(view, project)
    ):
        text = f"build copies of {name}, by hand or on a production line."
        yield Decision(text, project.lead(view).owner, production_buttons(project))


def is_waiting(project: Project) -> bool:
    """Whether an unfinished project will stay as it is until someone acts."""
    unfinished = project.step not in (Step.PRODUCTION, Step.ABANDONED)
    return project.paused or (unfinished and project.work is None and project.next_test is None)
