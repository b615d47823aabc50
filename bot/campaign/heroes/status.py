"""How a gadget stands, what it is waiting for, and the figures that a GM can set on it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.campaign import figures, hooks
from bot.campaign.action import Action
from bot.campaign.card import Button
from bot.campaign.characters import Character
from bot.campaign.heroes import building, service, wealth
from bot.campaign.heroes.gadget import Gadget, PendingRoll, Stage
from bot.campaign.hooks import Decision
from bot.campaign.overrides import Dial, hours_left, special_dials
from bot.campaign.state import Campaign, View
from bot.campaign.values import read_whole
from bot.rules.errors import Refusal
from bot.rules.megs.actions import Roll, read_throws
from bot.rules.megs.construction import Effort
from bot.rules.megs.design import Ability
from bot.rules.names import clean, fold
from bot.rules.quantities import show_chance


def condition(view: View, gadget: Gadget) -> str:
    if gadget.task and gadget.work:
        verb = "repairing" if gadget.task.ability in gadget.fitted else "installing"
        end = gadget.work.reaches(gadget.work.total)
        when = "stalled without its builder" if end is None else f"result by {view.day(end)}"
        return f"{verb} {gadget.task.ability}, {when}"
    match gadget.stage:
        case Stage.SHELVED:
            return "a blueprint only"
        case Stage.PARTS:
            return "waiting for parts"
        case Stage.BUILDING:
            return f"{len(gadget.fitted)} of {len(gadget.design.abilities)} Abilities installed"
        case Stage.UNPAID:
            return f"built, with {gadget.owed:,} HP to pay"
        case Stage.READY:
            damage = (f"{a.name} is at {gadget.fitted[a.name]} of {a.aps}" for a in gadget.damaged)
            return ", ".join(damage) or "ready"


def parts_button(gadget: Gadget) -> Button:
    return Button(f"Buy parts for {gadget.name}", "gadget.parts", (gadget.id,), primary=True)


@hooks.progress.register
def _(gadget: Gadget, view: View) -> str | None:
    at_rest = gadget.shelved or (gadget.stage is Stage.READY and not gadget.damaged)
    return None if at_rest else f"{gadget.name}: {condition(view, gadget)}."


@hooks.decisions.register
def _(gadget: Gadget, view: View) -> list[Decision]:
    if gadget.task or gadget.shelved:
        return []
    if gadget.stage is Stage.PARTS:
        return [] if gadget.awaits_wealth_check else [_buying(view, gadget)]
    if gadget.stage is Stage.UNPAID:
        label = f"Pay {gadget.owed:,} HP for {gadget.name}"
        pay = Button(label, "gadget.pay", (gadget.id, gadget.owed), primary=True)
        owner = view.get(Character, gadget.recipient).owner
        return [Decision(f"pay {gadget.owed:,} HP for {gadget.name}.", owner, (pay,))]
    return [_working(view, gadget)] if gadget.missing or gadget.damaged else []


def _buying(view: View, gadget: Gadget) -> Decision:
    buyer, difficulty = wealth.shopper(view, gadget), gadget.parts_difficulty
    text = f"buy the parts for {gadget.name}: a Wealth Check against {difficulty}"
    if buyer.wealth:
        chance = wealth.wealth_action(view, buyer, difficulty).chance()
        text += f", {show_chance(chance)} for {buyer.name}"
    return Decision(f"{text}.", buyer.owner, (parts_button(gadget),))


def _working(view: View, gadget: Gadget) -> Decision:
    owner = view.get(Character, gadget.builder).owner
    try:
        plan = building.plan(view, gadget, building.next_ability(gadget), Effort())
    except Refusal as refusal:
        return Decision(f"find a builder for {gadget.name}, with /gadget assign. {refusal}", owner)
    fee = f" for a {plan.fee} HP fee" if plan.fee else ""
    text = f"{plan.verb} {gadget.name}'s {plan.ability.label}{fee}: {plan.attempt}."
    return Decision(text, owner, (plan.button(), Button("Other ways", "gadget.plan", (gadget.id,))))


@hooks.briefing.register
def _(pending: PendingRoll, campaign: Campaign) -> list[str]:
    return [f"The roll for the work under way: {pending.roll}."]


@special_dials.register
def _(gadget: Gadget, view: View) -> Iterator[Dial]:
    def set_aps(ability: Ability, action: Action, text: str) -> None:
        fitted = {name: aps for name, aps in gadget.fitted.items() if name != ability.name}
        if fold(text) != figures.NONE:
            fitted[ability.name] = read_whole(text)
        service.refit(action, gadget, fitted=fitted)

    def set_quirks(action: Action, text: str) -> None:
        quirks = () if fold(text) == figures.NONE else filter(None, map(clean, text.split(";")))
        action.put(replace(gadget, quirks=tuple(quirks)))

    yield from hours_left(gadget, view)
    yield Dial("quirks", "; ".join(gadget.quirks) or figures.NONE, set_quirks)
    for ability in gadget.design.abilities:
        shown = str(gadget.fitted.get(ability.name, figures.NONE))
        yield Dial(f"{ability.name} APs", shown, partial(set_aps, ability))


@special_dials.register
def _(pending: PendingRoll, view: View) -> Iterator[Dial]:
    def turn(action: Action, text: str) -> None:
        action.put(replace(pending, roll=Roll(pending.roll.action, read_throws(text))))

    shown = " ".join(f"{first}+{second}" for first, second in pending.roll.throws)
    yield Dial("pending dice", shown, turn, secret=True)
