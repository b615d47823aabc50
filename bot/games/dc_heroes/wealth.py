"""Each character's one Wealth Check a game week, and the gadget parts that it can buy."""

from dataclasses import replace
from typing import ClassVar

from bot.common.cards import Button
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import MONTH, WEEK
from bot.engine.characters import Character, own_character, require_owner, require_same_side
from bot.engine.fields import Flag, Id, Moment, Text, value
from bot.engine.records import Record
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, require_off_the_bench
from bot.games.dc_heroes.rolls import as_decreed
from bot.games.dc_heroes.rules.actions import DiceAction, Roll
from bot.games.dc_heroes.settings import HeroSettings, LivingExpenses
from bot.games.dc_heroes.verbs import HeroVerb


@value
class SpentCheck(Record):
    """Kept, under the character's id, until their Wealth Check comes back."""

    kind: ClassVar[str] = "spent wealth check"
    changes_staffing: ClassVar[bool] = True

    wealth_check_returns: Moment
    spent_on: Text = ""
    parts_for: Id | None = None
    doubles: Roll | None = None
    """A roll that the player may still add to."""
    owes_expenses: Flag = False
    """Whether living expenses fell due meanwhile, and so take the check when it returns."""

    @property
    def due(self) -> int:
        return self.wealth_check_returns

    @property
    def again_buttons(self) -> tuple[Button, ...]:
        if self.doubles is None:
            return ()
        args = (self.id, self.due, len(self.doubles.throws))
        return (Button("Roll doubles again", HeroVerb.WEALTH_AGAIN, args, primary=True),)


def spent(view: View, character: Character) -> SpentCheck | None:
    record = view.maybe(SpentCheck, character.id)
    return record if record and record.due > view.now else None


def standing(view: View, character: Character) -> str:
    """Follows "Their Wealth Check is"."""
    if (record := spent(view, character)) is None:
        return "available"
    on = f" on {record.spent_on}" if record.spent_on else ""
    if record.owes_expenses and view.maybe(LivingExpenses):
        return f"spent{on}, and living expenses take the next, on {view.day(record.due)}"
    return f"spent{on}, and returns on {view.day(record.due)}"


def wealth_action(view: View, character: Character, difficulty: int) -> DiceAction:
    if not (wealth := hero(character).wealth):
        raise Refusal(
            f"{character.name} has no Wealth to roll. Add it with “Hero's figures” on their panel."
        )
    return DiceAction.of(wealth, difficulty, rule=view.settings.part(HeroSettings).column_shifts)


def mark_spent(tx: Transaction, character: Character, on: str) -> None:
    record = tx.put(_spend(tx, character, on))
    tx.tell(f"{character.name}'s Wealth Check is {standing(tx, character)}.", record)


def check(
    tx: Transaction, character: Character, difficulty: int, on: str = "", rolled: str | None = None
) -> SpentCheck:
    return _roll(tx, character, _spend(tx, character, on), difficulty, rolled)


def buy_parts(
    tx: Transaction, gadget: Gadget, name: str | None = None, rolled: str | None = None
) -> SpentCheck:
    """Anyone may buy a gadget's parts, on their own check."""
    if gadget.stage is not GadgetStage.PARTS:
        raise Refusal(f"{gadget.name} needs no parts now. Its panel says what it does need.")
    buyer = (
        usual_buyer(tx.public, tx.user, gadget) if name is None else tx.seen.find(Character, name)
    )
    require_same_side(gadget, buyer)
    record = replace(_spend(tx, buyer, f"parts for {gadget.name}"), parts_for=gadget.id)
    require_off_the_bench(tx, buyer)
    return _roll(tx, buyer, record, gadget.parts_difficulty, rolled)


def roll_again(tx: Transaction, id: int, returns: int, throws: int) -> SpentCheck:
    character = tx.seen.get(Character, id)
    require_owner(tx, character, "roll that Wealth Check again")
    record = spent(tx, character)
    now = record and record.doubles and (record.due, len(record.doubles.throws))
    gone = "Those doubles have been rolled again already, or their week is over."
    require_fresh((returns, throws), now, gone)
    assert record
    assert record.doubles
    return _settle(tx, character, record, record.doubles.again(tx.open_dice(character)))


def shopper(view: View, gadget: Gadget) -> Character:
    """Who is asked to buy the parts."""
    builder, recipient = gadget.people(view)
    return recipient if hero(recipient).wealth and not hero(builder).wealth else builder


def usual_buyer(view: View, user: int, gadget: Gadget) -> Character:
    """Whose check this user spends, if they name nobody."""
    asked = shopper(view, gadget)
    if view.is_gm(user):
        return asked
    for person in (asked, *gadget.people(view)):
        if person.owner == user:
            return person
    return own_character(view, user, None)


def _spend(tx: Transaction, character: Character, on: str) -> SpentCheck:
    require_owner(tx, character, "spend that character's Wealth Check")
    if spent(tx, character):
        raise Refusal(
            f"{character.name}'s Wealth Check is {standing(tx, character)}."
            " Until then, a teammate can use theirs."
        )
    return _spent_now(tx, character, on)


def _spent_now(tx: Transaction, character: Character, on: str) -> SpentCheck:
    return SpentCheck(
        id=character.id,
        hidden=character.hidden,
        wealth_check_returns=tx.now + WEEK,
        spent_on=clean(on),
    )


def _roll(
    tx: Transaction, character: Character, record: SpentCheck, difficulty: int, rolled: str | None
) -> SpentCheck:
    dice = wealth_action(tx, character, difficulty)
    roll = dice.roll(tx.open_dice(character), tx.hand_dice(rolled))
    return _settle(tx, character, record, roll)


def _settle(tx: Transaction, character: Character, record: SpentCheck, roll: Roll) -> SpentCheck:
    gadget = tx.maybe(Gadget, record.parts_for) if record.parts_for else None
    roll = as_decreed(tx, character, gadget, roll)
    what = f" ({record.spent_on})" if record.spent_on else ""
    against = f"Wealth {roll.action.av} against {roll.action.ov}"
    about = (character, gadget) if gadget else (character,)
    tx.tell(f"{character.name}'s Wealth Check{what}, {against}: {roll}.", *about)
    if gadget and gadget.stage is GadgetStage.PARTS:
        if roll.raps:
            bought = tx.put(replace(gadget, parts_bought=True))
            tx.tell(f"The parts for {gadget.name} are bought.", bought, character)
        else:
            tx.tell("No parts yet.", gadget, character)
    # One RAP buys the parts, so rolling on could then only lose them.
    may_roll_on = roll.doubles and not (gadget and roll.raps)
    tx.tell(f"{character.name}'s next check is on {tx.day(record.due)}.", character)
    return tx.put(replace(record, doubles=roll if may_roll_on else None))


def return_check(record: SpentCheck, tx: Transaction) -> None:
    character = tx.get(Character, record.id)
    if record.owes_expenses and tx.maybe(LivingExpenses):
        _pay_expenses(tx, [character])
    else:
        tx.drop(record)
        tx.tell(f"{character.name}'s Wealth Check is back.", character)


def take_expenses(expenses: LivingExpenses, tx: Transaction) -> None:
    tx.put(replace(expenses, next_living_expenses=tx.now + MONTH))
    heroes = [p for p in tx.public.all(Character) if hero(p).wealth and not p.rival]
    for person in heroes:
        if record := spent(tx, person):
            tx.put(replace(record, owes_expenses=True))
    if able := [person for person in heroes if not spent(tx, person)]:
        _pay_expenses(tx, able)


def _pay_expenses(tx: Transaction, people: list[Character]) -> None:
    for person in people:
        tx.put(_spent_now(tx, person, "living expenses"))
    names = ", ".join(person.name for person in people)
    returns = tx.day(tx.now + WEEK)
    tx.tell(f"Living expenses take a Wealth Check until {returns}, from: {names}.", *people)


def review(gadget: Gadget, tx: Transaction) -> None:
    """Nobody is asked to buy parts until they have a check to buy them with."""
    unbought = not gadget.parts_bought and gadget.stage is GadgetStage.PARTS
    waits = unbought and spent(tx, shopper(tx, gadget)) is not None
    if waits != gadget.awaits_wealth_check:
        tx.put(replace(gadget, awaits_wealth_check=waits))
        if waits:
            text = f"{gadget.name} waits for {shopper(tx, gadget).name}'s next Wealth Check"
            tx.tell(f"{text}, or for a teammate to buy the parts.", gadget, shopper(tx, gadget))
