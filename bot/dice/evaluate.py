"""Throwing the dice of a `Request`, and adding them up."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from bot.common.errors import Refusal, quoted
from bot.dice.faces import read_faces, throw
from bot.dice.notation import (
    ARITHMETIC,
    LARGEST_TOTAL,
    MOST_EXPLOSIONS,
    Amount,
    Arithmetic,
    AtLeast,
    Dice,
    Expression,
    Negative,
    RollRequest,
    TargetNumber,
)
from bot.dice.roll_under import Check, Outcome, judge


# Every roll makes these anew, and a class with slots is cheaper to make than a NamedTuple.
@dataclass(slots=True)
class Throw:
    """What one group of dice showed. There are no faces if a player gave only the total."""

    kept: list[int]
    dropped: list[int]
    total: int


@dataclass(slots=True)
class Result:
    """One pass over the expression, with a throw for each of the request's groups of dice."""

    total: Amount
    throws: list[Throw]
    check: Check | None


def evaluate(request: RollRequest, rng: Random) -> list[Result]:
    results: list[Result] = []
    while len(results) < request.times:
        throws = []
        for dice in request.dice:
            faces = throw(dice.number, dice.sides, rng)
            if dice.kind == "exploding":
                _explode(faces, dice.sides, rng)
            throws.append(_selected(dice, faces))
        results.append(_result(request, throws))
    return results


def evaluate_by_hand(request: RollRequest, rolled: str) -> list[Result]:
    """`rolled` is every face in order, or the total of each group of dice."""
    groups, numbers = request.dice * request.times, read_faces(rolled)
    if any(dice.kind == "fudge" for dice in groups):
        raise Refusal("Fudge dice cannot be given by hand. Leave out rolled, and I will roll them.")
    throws = _by_faces(groups, numbers) or _by_totals(groups, numbers)
    if not throws:
        names = " and ".join(dice.name for dice in request.dice) or "no dice"
        raise Refusal(
            f"{quoted(rolled)} does not fit a roll of {quoted(names)}. Give the face of every "
            "die in order, with one more after each that explodes."
        )
    size = len(request.dice)
    return [_result(request, throws[at : at + size]) for at in range(0, len(throws), size)]


def success_roll(total: int, target: TargetNumber) -> Check:
    """How a total fares against a target."""
    skill = target.effective_skill
    if skill is None:
        outcome = Outcome.SUCCESS if total <= target.number else Outcome.FAILURE
        return Check((), total, target.number, outcome)
    on_the_dice = total - (target.number - skill)
    return Check((), on_the_dice, skill, judge(on_the_dice, skill))


def require_in_range(total: Amount) -> None:
    if not -LARGEST_TOTAL <= total <= LARGEST_TOTAL:
        raise Refusal(f"That total is too large: the limit is {LARGEST_TOTAL:,}.")


def _result(request: RollRequest, throws: list[Throw]) -> Result:
    total = total_of(request.expression, iter(throws))
    require_in_range(total)
    check = None
    if request.target:
        faces = tuple(face for thrown in throws for face in thrown.kept)
        check = success_roll(int(total), request.target)._replace(dice=faces)
    return Result(total, throws, check)


def total_of(expression: Expression, throws: Iterator[Throw]) -> Amount:
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Dice):
        return next(throws).total
    if isinstance(expression, Arithmetic):
        sign, left, right = expression
        return ARITHMETIC[sign](total_of(left, throws), total_of(right, throws))
    if isinstance(expression, Negative):
        return -total_of(expression.of, throws)
    if isinstance(expression, AtLeast):
        return max(total_of(expression.of, throws), expression.least)
    return expression


def _explode(faces: list[int], sides: int, rng: Random) -> None:
    live = [at for at, face in enumerate(faces) if face == sides]
    for _ in range(MOST_EXPLOSIONS):
        if not live:
            break
        extra = dict(zip(live, throw(len(live), sides, rng), strict=True))
        for at, face in extra.items():
            faces[at] += face
        live = [at for at, face in extra.items() if face == sides]


def _selected(dice: Dice, faces: list[int]) -> Throw:
    if dice.kind != "plain":
        faces = [dice.worth(face) for face in faces]
    if dice.keep is None:
        return Throw(faces, [], sum(faces))
    ranked = sorted(faces, reverse=dice.highest)
    kept = ranked[: dice.keep]
    return Throw(kept, ranked[dice.keep :], sum(kept))


def _by_faces(groups: tuple[Dice, ...], numbers: list[int]) -> list[Throw] | None:
    unread, throws = iter(numbers), []
    for dice in groups:
        faces = []
        for _ in range(dice.number):
            total = 0
            for _ in range(1 + MOST_EXPLOSIONS * (dice.kind == "exploding")):
                face = next(unread, 0)
                if not 1 <= face <= dice.sides:
                    return None
                total += face
                if face < dice.sides:
                    break
            faces.append(total)
        throws.append(_selected(dice, faces))
    return throws if next(unread, None) is None else None


def _by_totals(groups: tuple[Dice, ...], numbers: list[int]) -> list[Throw] | None:
    if len(groups) != len(numbers):
        return None
    for dice, total in zip(groups, numbers, strict=True):
        counted = dice.keep or dice.number
        if dice.kind != "plain" or not counted <= total <= counted * dice.sides:
            return None
    return [Throw([], [], total) for total in numbers]
