"""Prices and warnings that are shown before a project's lead commits to them."""

from dataclasses import replace
from decimal import Decimal

from bot.common.cards import Card
from bot.common.quantities import counted, show_money
from bot.engine.views import GMView
from bot.games.lensman import orders, plans, standardising
from bot.games.lensman.project import Project, Task
from bot.games.lensman.rules.invention import HIRED_WORKERS_FACTOR
from bot.games.lensman.verbs import InventVerb
from bot.games.production.quotes import price_card, rehearse


def hired_prototype(
    campaign: GMView, user: int, project: Project, workers: int, rolled: str | None = None
) -> Card:
    rehearse(campaign, user, lambda tx: orders.next_step(tx, project, rolled=rolled, hire=workers))
    plan = plans.priced(campaign, replace(project, hire=workers), Task.PROTOTYPE)
    factor = f", times {HIRED_WORKERS_FACTOR} for hired workers" if workers else ""
    lines = (f"Parts and tools {show_money(project.terms.parts_cost or Decimal(0))}{factor}.",)
    what = f"{project.name}'s prototype, with {counted(workers, 'hired worker')}"
    args = (orders.offer(project, plan), workers)
    return price_card(campaign, project, what, plan.cost, lines, InventVerb.NEXT, args)


def check_standardising(campaign: GMView, user: int, project: Project) -> None:
    rehearse(campaign, user, lambda tx: standardising.standardise(tx, project))
