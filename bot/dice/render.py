"""Results as plain text: how the dice were read, what they showed, and the total."""

from collections.abc import Iterator
from itertools import islice

from bot.common.quantities import counted, show_number
from bot.dice.evaluate import Result, Throw, total_of
from bot.dice.notation import Amount, Arithmetic, AtLeast, Dice, Expression, Negative, RollRequest

LONGEST_REPLY = 1500

# How many faces of each group to list: the most that lets the reply fit.
_DETAIL = (30, 6, 0)
_DETAIL_OF_SEVERAL = (30, 0)
_BINDS = {"+": 1, "−": 1, "×": 2, "/": 2}
_TIGHTEST = 3
_FRAGMENTS = "\nThe dice in square brackets are for fragments. Roll them for each one that hits."
_EXACT_PLACES = 6


def show_amount(amount: Amount) -> str:
    """“13.75”, or “10/3 (about 3.33)” where no short decimal is exact."""
    if isinstance(amount, int):
        return str(amount) if -1000 < amount < 1000 else f"{amount:,}"  # Grouping is slow.
    if 10**_EXACT_PLACES % amount.denominator == 0:
        return show_number(amount, _EXACT_PLACES)
    if amount.denominator < 1000:
        return f"{amount} (about {show_number(amount, 2)})"
    return f"about {show_number(amount, _EXACT_PLACES)}"


def reading(request: RollRequest) -> str:
    """How the request was understood: “(2d6 − 1) × 3”."""
    text = _written(request.expression, iter(()), 0)
    if request.damage:
        text += f" {request.damage}"
    return f"{text} vs {request.target.number}" if request.target else text


def reply(request: RollRequest, results: list[Result], *, by_hand: bool) -> str:
    """The outcome on the first line, then the working."""
    note = _FRAGMENTS if "[" in request.damage else ""
    how = " (rolled by hand)" if by_hand else ""
    if len(results) == 1:
        outcome = _outcome(request, results[0])
        headline = f"{request.label or 'Total'}: {outcome}{how}"
        dice = _written(request.expression, iter(results[0].throws), _DETAIL[0])
        if len(text := f"{headline}\n{dice} = {outcome}{note}") <= LONGEST_REPLY:
            return text
    else:
        headline = _totals(request, results) + how
    room = LONGEST_REPLY - len(headline) - len(note) - 1
    return f"{headline}\n{working(request, results, room=room)}{note}"


def _totals(request: RollRequest, results: list[Result]) -> str:
    totals = ", ".join([show_amount(result.total) for result in results])
    if request.target:
        successes = sum(result.check.succeeded for result in results if result.check)
        totals = f"{counted(successes, 'success')} in {len(results)} rolls"
    return f"{request.label or 'Totals'}: {totals}"


def working(request: RollRequest, results: list[Result], *, room: int) -> str:
    """A line for each result, with less detail until they fit in `room` characters."""
    for detail in _DETAIL if len(results) == 1 else _DETAIL_OF_SEVERAL:
        text = _line(request, results[0], detail)
        if len(text) * len(results) > room:
            continue
        for result in results[1:]:
            text += "\n" + _line(request, result, detail)
        if len(text) <= room:
            return text
    outcomes = [_outcome(request, result) for result in results] if request.target else []
    text = "\n".join([*outcomes, f"Read as {reading(request)}"])
    return text if len(text) <= room else text[: room - 1] + "…"


def _outcome(request: RollRequest, result: Result) -> str:
    text = show_amount(result.total)
    if request.damage:
        text += f" {request.damage}"
    if request.target and result.check:
        text += f" vs {request.target.number}: {result.check.verdict}"
    return text


def _line(request: RollRequest, result: Result, detail: int) -> str:
    text = _written(request.expression, iter(result.throws), detail)
    return f"{text} = {_outcome(request, result)}"


def _group(dice: Dice, thrown: Throw | None, detail: int) -> str:
    if thrown is None:
        return dice.name
    if not detail or not thrown.kept:
        return f"{dice.name} [{thrown.total:,}]"
    dropped = f"; dropped {_listed(thrown.dropped, detail)}" if thrown.dropped else ""
    return f"{dice.name} [{_listed(thrown.kept, detail)}{dropped}]"


def _listed(faces: list[int], detail: int) -> str:
    if len(faces) > detail:
        return f"{_listed(faces[:detail], detail)} and {len(faces) - detail:,} more"
    return repr(faces)[1:-1]


def _written(expression: Expression, throws: Iterator[Throw], detail: int, binding: int = 0) -> str:
    """The expression, bracketed where it binds less tightly than its surroundings."""
    if isinstance(expression, int):
        return show_amount(expression)
    if isinstance(expression, Dice):
        text = _group(expression, next(throws, None), detail)
        # Without brackets, “1d6 / 2d6” would be read back as thrust and swing.
        return f"({text})" if binding > _TIGHTEST and expression.sides == 6 else text
    if isinstance(expression, Arithmetic):
        sign, left, right = expression
        binds = _BINDS[sign]
        text = f"{_written(left, throws, detail, binds)} {sign} "
        # Without brackets, “2d6 − 1 × 3” would be read back as GURPS damage.
        text += _written(right, throws, detail, _TIGHTEST + (sign == "/"))
        return f"({text})" if binds < binding else text
    if isinstance(expression, Negative):
        return f"−{_written(expression.of, throws, detail, _TIGHTEST)}"
    if isinstance(expression, AtLeast):
        return _with_minimum(expression, throws, detail, binding)
    return show_number(expression, 15)


def _with_minimum(minimum: AtLeast, throws: Iterator[Throw], detail: int, binding: int) -> str:
    """Says so, if the minimum made a difference."""
    thrown = list(islice(throws, _groups_in(minimum.of)))
    if thrown and total_of(minimum.of, iter(thrown)) < minimum.least:
        text = f"{_written(minimum.of, iter(thrown), detail)}, raised to {minimum.least}"
    elif minimum.typed:
        text = f"{_written(minimum.of, iter(thrown), detail)}!"
    else:
        return _written(minimum.of, iter(thrown), detail, binding)
    return f"({text})" if binding else text


def _groups_in(expression: Expression) -> int:
    if isinstance(expression, Arithmetic):
        return _groups_in(expression.left) + _groups_in(expression.right)
    if isinstance(expression, Negative | AtLeast):
        return _groups_in(expression.of)
    return isinstance(expression, Dice)
