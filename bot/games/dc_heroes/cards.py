"""Cards about gadgets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.campaign.digest import with_decisions
from bot.common.cards import Button, Card, Section, Tone, section, strong, those
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import counted, show_chance
from bot.common.wording import sentence
from bot.engine.characters import Character, not_theirs
from bot.engine.views import PublicView, ThingView, View
from bot.games.dc_heroes import building, supplies, using, wealth
from bot.games.dc_heroes.building import Plan
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, on_bench_of
from bot.games.dc_heroes.proposals import known_costs, price_sections, written
from bot.games.dc_heroes.rules.actions import Roll
from bot.games.dc_heroes.rules.construction import Effort
from bot.games.dc_heroes.rules.design import Ability
from bot.games.dc_heroes.rules.pricing import MissingPrices, Price, rulings
from bot.games.dc_heroes.settings import LivingExpenses
from bot.games.dc_heroes.status import condition, parts_button, progress
from bot.games.dc_heroes.verbs import HeroVerb

UNREAD = "Not read"
OTHER_TIMES = (-2, -1, 1, 2)
_DOUBLES = "Doubles: keep this, or roll again and add. A double 1 would fail."


def price_card(price: Price) -> Card:
    return Card(
        title=price.design.name or "Gadget",
        lines=tuple(written(price.design, price.taken_away)),
        sections=tuple(price_sections(price)),
    )


def review_card(price: Price, draft: tuple[int, ...], saved: int, *, finished: bool) -> Card:
    """The quote for a design that is yet to be proposed or, if it is `finished`, added."""
    note = "Nothing is added yet, and nobody will pay." if finished else "Nothing is proposed yet."
    return replace(
        price_card(price),
        lines=(note, "", str(price.design)),
        tone=Tone.WAITING,
        buttons=(
            Button("Add it" if finished else "Propose it", HeroVerb.SEND, (saved,), primary=True),
            Button("Edit the design", HeroVerb.REWRITE, draft),
        ),
    )


def gadget_card(view: ThingView, gadget: Gadget) -> Card:
    builder, recipient = gadget.people(view)
    lost = counted(gadget.distraction, "AP")
    card = Card(
        title=gadget.name,
        lines=(
            f"{sentence(condition(view, gadget))}.",
            *_why_unused(view, gadget, recipient),
            *supplies.levels(gadget, view.now),
            f"Builder: {builder.name}. For: {recipient.name}.",
            _bill(gadget),
            f"R# {gadget.design.reliability}. Parts OV/RV {gadget.parts_difficulty}."
            f" {'Can' if gadget.taken_away else 'Cannot'} be Taken Away.",
            *those(
                (gadget.genius_required, "Building it takes Genius."),
                (not gadget.free_reloads, "Reloads are not free: ask a GM."),
                (gadget.distraction, f"Distractions add {lost} of time to the next job."),
            ),
        ),
        sections=(
            section("Abilities", (_state(gadget, ability) for ability in gadget.design.abilities)),
            section("Quirks and rulings", (*gadget.quirks, *rulings(gadget.design))),
            section("Blueprint", written(gadget.design, gadget.taken_away)),
        ),
        buttons=(parts_button(gadget),)
        if gadget.stage is GadgetStage.PARTS
        else building.again_buttons(gadget),
    )
    return with_decisions(view, gadget, card)


def _why_unused(view: ThingView, gadget: Gadget, user: Character) -> Iterator[str]:
    if gadget.stage is GadgetStage.READY and not user.away and (work := on_bench_of(view, user)):
        yield f"To use it, {user.name} must be sent away from the work on {work.name}."


def wealth_section(view: ThingView, person: Character) -> Section:
    """For a hero's card, whose panel offers no Wealth Check while theirs is spent."""
    lines = [f"{sentence(wealth.standing(view, person))}."] if wealth.spent(view, person) else []
    return section("Wealth Check", lines)


def _bill(gadget: Gadget) -> str:
    fees = f" and {gadget.fees:,} in fees" if gadget.fees else ""
    over = f", which is {gadget.overpaid:,} too many" if gadget.overpaid else ""
    copy_cost = gadget.cost_of_a_copy
    copy = "" if copy_cost == gadget.cost else f" A copy costs {copy_cost:,} HP."
    if not (gadget.cost or gadget.fees or gadget.paid):
        return f"Nothing to pay.{copy}"
    if gadget.cost_waived:
        due = f"; {gadget.owed:,} to pay in fees" if gadget.owed else ", with nothing to pay"
        return f"Worth {gadget.cost:,} HP{due}.{copy}"
    return f"Costs {gadget.cost:,} HP{fees}; {gadget.paid:,} paid{over}.{copy}"


def work_card(view: ThingView, gadget: Gadget) -> Card:
    """How work that has just been rolled for stands, with the choice that doubles leave."""
    again = building.again_buttons(gadget)
    return Card(lines=(*those((again, _DOUBLES)), progress(gadget, view) or ""), buttons=again)


def list_card(view: PublicView) -> Card:
    lines = tuple(f"{strong(g.name)}: {condition(view, g)}" for g in view.all(Gadget))
    prices = (f"{name} ({cost})" for name, cost in sorted(known_costs(view).items()))
    return Card(
        title="Gadgets",
        lines=lines or ("None yet. Tap New… on the board to design one.",),
        sections=(section("Approved prices (Base/Factor)", prices),),
    )


def plan_card(view: ThingView, plan: Plan, user: int) -> Card:
    """What an attempt risks, beside what more or less time would give. Nothing is rolled yet."""
    gadget, effort = plan.gadget, plan.effort
    others = list(_other_times(view, plan))
    obstacle = plan.obstacle(view) or not_theirs(view, user, plan.worker, building.TO_START)
    buttons = (*plan.buttons, *(other.button(_time(other)) for other in others))
    costs = those(
        (effort.time, f"Time: {effort.time:+} APs."),
        (effort.hero_points, f"Spends {effort.hero_points} HP now."),
        (plan.fee, f"Adds the {plan.fee} HP retry fee to the bill."),
        (obstacle, str(obstacle)),
    )
    return Card(
        title=f"{gadget.name}: {plan.verb} {plan.ability.label}",
        lines=(
            f"{plan.worker.name} would roll {plan.attempt.action}.",
            strong(f"{sentence(str(plan.attempt))}."),
            *costs,
        ),
        sections=(
            section("Or start with less or more time", map(_odds, others)),
            section("After that", _later_odds(view, plan)),
        ),
        footer="Building takes all the builder's time. The result shows when the time has passed.",
        tone=Tone.WAITING,
        buttons=() if obstacle else buttons,
    )


def use_card(gadget: Gadget, given: using.Values) -> Card:
    values = ["" if value is None else value for value in given]
    buttons = (
        Button(ability.name, HeroVerb.USE, (gadget.id, gadget.uses, which, *values))
        for which, ability in enumerate(using.usable(gadget))
        if gadget.works(ability.name)
    )
    if not (working := tuple(buttons)):
        raise Refusal(f"Nothing on {gadget.name} works now. Its panel has the next step.")
    return Card(lines=(f"Use which of {gadget.name}'s Abilities?",), buttons=working)


def _time(plan: Plan) -> str:
    return f"Time {plan.effort.time:+}"


def _odds(plan: Plan) -> str:
    return f"{strong(_time(plan))}: {plan.attempt}"


def _later_odds(view: View, plan: Plan) -> Iterator[str]:
    """The other missing Abilities. Those with the same APs have the same odds, and share a line."""
    alike: dict[int, list[Ability]] = {}
    for ability in plan.gadget.missing:
        if ability.name != plan.ability.name:
            alike.setdefault(ability.aps, []).append(ability)
    for abilities in alike.values():
        later = building.plan(
            view, plan.gadget, abilities[0], Effort(plan.effort.time), plan.worker
        )
        yield f"{strong(', '.join(ability.label for ability in abilities))}: {later.attempt}"


def _other_times(view: View, plan: Plan) -> Iterator[Plan]:
    for change in OTHER_TIMES:
        with suppress(Refusal):
            effort = replace(plan.effort, time=plan.effort.time + change)
            yield building.plan(view, plan.gadget, plan.ability, effort, plan.worker)


def _state(gadget: Gadget, ability: Ability) -> str:
    aps = gadget.fitted.get(ability.name)
    if gadget.on_the_bench(ability.name):
        state = "on the bench"
    elif aps is None:
        state = "failed, to be retried" if ability.name in gadget.failed else "not installed"
    elif aps < ability.aps:
        state = f"damaged, at {aps}" if aps else "broken"
    elif aps > ability.aps:
        state = f"raised to {aps}"
    else:
        state = "checked daily" if ability.always_on and ability in gadget.running else "installed"
    return f"{ability.label}: {state}"


def again_buttons(roll: Roll, user: int) -> tuple[Button, ...]:
    """The button holds the whole roll, so nothing is stored and no campaign is needed."""
    if not roll.doubles:
        return ()
    dice = roll.action
    faces = "".join(f"{face:x}" for face, _ in roll.throws)
    args = (user, dice.av, dice.ov, dice.ev, dice.rv, dice.rule, int(roll.by_hand), f"d{faces}")
    return (Button("Roll doubles again", HeroVerb.ACTION_AGAIN, args, primary=True),)


def roll_card(roll: Roll, user: int) -> Card:
    return Card(
        title=str(roll.action),
        lines=(strong(roll.verdict), f"Rolled {roll.working}.", *those((roll.doubles, _DOUBLES))),
        footer=f"The chance of a RAP or more was {show_chance(roll.action.chance())}.",
        tone=Tone.GOOD if roll.raps else Tone.BAD,
        buttons=again_buttons(roll, user),
    )


def _means(person: Character) -> str:
    return f"Wealth {hero(person).wealth}" if hero(person).wealth else "no Wealth"


def wealth_card(view: PublicView) -> Card:
    lines = tuple(
        f"{strong(person.name)} ({_means(person)}): {wealth.standing(view, person)}"
        for person in view.all(Character)
        if hero(person).wealth or wealth.spent(view, person)
    )
    nobody = "Nobody has Wealth yet. Add it with “Hero's figures” on a hero's panel."
    expenses = view.maybe(LivingExpenses)
    footer = f"Living expenses next take a check on {view.day(expenses.due)}." if expenses else ""
    return Card(title="Wealth Checks", lines=lines or (nobody,), footer=footer)


def missing_prices_card(
    missing: MissingPrices, draft: tuple[int, ...], problem: str = "", unread: Iterable[str] = ()
) -> Card:
    ask = f"{problem} {missing} Give the figures from your book. This is how the design was read:"
    return Card(
        title="That design needs prices",
        lines=(clean(ask), "", str(missing.design)),
        sections=(
            section(UNREAD, map(clean, unread)),
            section("Take note", rulings(missing.design)),
        ),
        footer="A campaign remembers each price that a GM approves.",
        tone=Tone.WAITING,
        buttons=(
            Button("Give the prices", HeroVerb.PRICES, draft, primary=True),
            Button("Edit the design", HeroVerb.REWRITE, draft),
        ),
    )


def refused_design_card(refusal: Refusal, text: str, draft: tuple[int, ...]) -> Card:
    return Card(
        title="That design needs a change",
        lines=(clean(str(refusal)), "", *map(clean, text.splitlines())),
        tone=Tone.BAD,
        buttons=(Button("Edit the design", HeroVerb.REWRITE, draft, primary=True),),
    )
