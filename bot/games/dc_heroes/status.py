"""How a gadget stands, and what it is waiting for."""

from bot.campaign.board import few
from bot.common.cards import Button, Card, Section, strong, those
from bot.common.errors import Refusal
from bot.common.quantities import show_chance
from bot.engine.characters import Character
from bot.engine.decisions import Decision
from bot.engine.views import GMView, View
from bot.engine.work import due_date
from bot.games.dc_heroes import building, service, wealth
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, PendingRoll, on_bench_of
from bot.games.dc_heroes.rules.construction import Effort
from bot.games.dc_heroes.rules.design import Ability
from bot.games.dc_heroes.verbs import HeroVerb


def step(gadget: Gadget) -> str:
    """What is being done at the bench."""
    if not gadget.task:
        return "parts" if gadget.stage is GadgetStage.PARTS else "between jobs"
    verb = "repairing" if gadget.task.ability in gadget.fitted else "installing"
    return f"{verb} {gadget.task.ability}"


def board(view: View) -> Section:
    """The gadgets that need a reload, or a repair which nobody has begun, the broken ones first."""
    broken, damaged = [], []
    for gadget in view.all(Gadget):
        waiting = [a.name for a in gadget.damaged if not gadget.on_the_bench(a.name)]
        if dead := [name for name in waiting if not gadget.fitted[name]]:
            broken.append(f"🔴 {strong(gadget.name)}: {_some(dead)} broken")
        elif waiting:
            damaged.append(f"🟡 {strong(gadget.name)}: {_some(waiting)} damaged")
        elif gadget.out_of:
            damaged.append(f"🟡 {strong(gadget.name)}: out of {gadget.out_of}")
    return few("Gadgets", [*broken, *damaged], len(broken) + len(damaged))


def _some(abilities: list[str]) -> str:
    return abilities[0] if len(abilities) == 1 else f"{len(abilities)} Abilities"


def condition(view: View, gadget: Gadget) -> str:
    if gadget.task and gadget.work:
        end = due_date(view, gadget)
        when = "stalled without its builder" if end is None else f"result by {view.day(end)}"
        return f"{step(gadget)}, {when}"
    if until := gadget.held_up(view.now):
        return f"held up by a stopped attempt until {view.day(until)}"
    match gadget.stage:
        case GadgetStage.SHELVED:
            return "a blueprint only"
        case GadgetStage.PARTS:
            return f"waiting for parts{_why_no_parts(view, gadget)}"
        case GadgetStage.BUILDING:
            return f"{len(gadget.fitted)} of {len(gadget.design.abilities)} Abilities installed"
        case GadgetStage.UNPAID:
            return f"built, with {gadget.owed:,} HP to pay"
        case GadgetStage.READY:
            damage = [_damage(gadget, ability) for ability in gadget.damaged]
            empty = those((gadget.out_of, f"out of {gadget.out_of}"))
            return ", ".join((*damage, *empty)) or "ready"


def _why_no_parts(view: View, gadget: Gadget) -> str:
    buyer = wealth.shopper(view, gadget)
    if other := on_bench_of(view, buyer):
        return f", while {buyer.name} is busy with {other.name}"
    return f", and for {buyer.name}'s next Wealth Check" if gadget.awaits_wealth_check else ""


def _damage(gadget: Gadget, ability: Ability) -> str:
    aps = gadget.fitted[ability.name]
    return (
        f"{ability.name} is at {aps} of {ability.aps} APs" if aps else f"{ability.name} is broken"
    )


def parts_button(gadget: Gadget) -> Button:
    return Button(f"Buy parts for {gadget.name}", HeroVerb.PARTS, (gadget.id,), primary=True)


def buying_instead(view: View, gadget: Gadget, buyer: Character) -> Card:
    """For someone who has tapped a button that was meant for a teammate."""
    chance = show_chance(wealth.wealth_action(view, buyer, gadget.parts_difficulty).chance())
    text = f"{buyer.name} can buy the parts for {gadget.name} instead, with a chance of {chance}."
    return Card(
        lines=(f"{text} That spends their own Wealth Check for the week.",),
        buttons=(parts_button(gadget)._replace(label=f"Spend {buyer.name}'s check"),),
    )


def _must_wait(view: View, gadget: Gadget) -> bool:
    """Whether its next step needs time to pass, so that there is nothing to ask of anyone."""
    if gadget.task or gadget.awaits_wealth_check:
        return True
    if gadget.stage is GadgetStage.PARTS:
        return on_bench_of(view, wealth.shopper(view, gadget)) is not None
    if gadget.stage is GadgetStage.BUILDING or (
        gadget.stage is GadgetStage.READY and gadget.damaged
    ):
        builder = view.get(Character, gadget.builder)
        returning = builder.away and builder.back_at is not None
        return bool(gadget.held_up(view.now) or on_bench_of(view, builder) or returning)
    return False


def progress(gadget: Gadget, view: View) -> str | None:
    if not _must_wait(view, gadget):
        return None
    builder, line = (
        view.get(Character, gadget.builder),
        f"{gadget.name}: {condition(view, gadget)}.",
    )
    if builder.away and builder.back_at is not None and gadget.parts_bought:
        line += f" {builder.name} is {builder.away} until {view.day(builder.back_at)}."
    return line


def decisions(gadget: Gadget, view: View) -> list[Decision]:
    if gadget.shelved or _must_wait(view, gadget):
        return []
    if gadget.stage is GadgetStage.PARTS:
        return [_buying(view, gadget)]
    if gadget.stage is GadgetStage.UNPAID:
        return [_paying(view, gadget)]
    return [_working(view, gadget)] if gadget.missing or gadget.damaged else []


def _paying(view: View, gadget: Gadget) -> Decision:
    payer, bill = view.get(Character, gadget.recipient), f"{gadget.owed:,} HP for {gadget.name}"
    if service.shortfall(payer, gadget.owed):
        how = "“Pay a share” on its panel takes part payments, from several payers"
        return Decision(f"pay {bill}. {payer.name} has too few, but {how}.", payer.owner)
    pay = Button(f"Pay {bill}", HeroVerb.PAY, (gadget.id, gadget.owed), primary=True)
    return Decision(f"pay {bill}.", payer.owner, (pay,))


def _buying(view: View, gadget: Gadget) -> Decision:
    buyer, difficulty = wealth.shopper(view, gadget), gadget.parts_difficulty
    text = f"buy the parts for {gadget.name}: a Wealth Check against {difficulty}"
    if not hero(buyer).wealth:
        how = "add it with “Hero's figures” on their panel, or ask a teammate to buy them"
        return Decision(f"{text}. {buyer.name} has no Wealth: {how}.", buyer.owner)
    chance = show_chance(wealth.wealth_action(view, buyer, difficulty).chance())
    buy = parts_button(gadget)._replace(args=(gadget.id, buyer.id))
    return Decision(f"{text}, {chance} for {buyer.name}.", buyer.owner, (buy,))


def _working(view: View, gadget: Gadget) -> Decision:
    builder = view.get(Character, gadget.builder)
    owner = builder.owner
    if builder.away:
        how = f"tap “Call back” on {builder.name}'s panel, or “Change builder” on the gadget's"
        return Decision(f"find someone to work on {gadget.name}: {how}.", owner)
    try:
        plan = building.plan(view, gadget, building.next_ability(view, gadget), Effort())
    except Refusal as refusal:
        return Decision(
            f"find a builder for {gadget.name}: tap “Change builder” on its panel. {refusal}", owner
        )
    fee = f" for a {plan.fee} HP fee" if plan.fee else ""
    text = f"{plan.verb} {gadget.name}'s {plan.ability.label}{fee}: {plan.attempt}."
    return Decision(text, owner, (*plan.buttons, Button("Other ways", HeroVerb.PLAN, (gadget.id,))))


def briefing(pending: PendingRoll, campaign: GMView) -> list[str]:
    return [f"The roll for the work under way: {pending.roll}."]
