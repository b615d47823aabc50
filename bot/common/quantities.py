"""Numbers, money, time, weights and lists: read as people type them, and shown in full."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from bot.common.errors import Refusal, quoted
from bot.common.names import DASHES, clean

Number = int | float | Decimal | Fraction

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 4 * WEEK
QUARTER = 13 * WEEK
YEAR = 52 * WEEK

LONGEST_QUANTITY = 100
LARGEST_NUMBER = 10**15
LONGEST_DURATION = 1000 * YEAR
CENT = Decimal("0.01")
_HALF = Decimal("0.5")


def _spellings(units: dict[str, int] | dict[str, str]) -> dict[str, Decimal]:
    return {word: Decimal(size) for words, size in units.items() for word in words.split()}


_MULTIPLES = _spellings(
    {"k thousand": 10**3, "m mm mil million": 10**6, "b bn billion": 10**9, "trillion": 10**12}
)
_SECONDS = _spellings(
    {
        "s sec secs second seconds": 1,
        "min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
        "fortnight fortnights": 2 * WEEK,
        "mo mos mon mth mths month months": MONTH,
        "quarter quarters": QUARTER,
        "y yr yrs year years": YEAR,
        "decade decades": 10 * YEAR,
        "century centuries": 100 * YEAR,
    }
)
_POUNDS = _spellings(
    {
        "lb lbs pound pounds #": "1",
        "oz ounce ounces": "0.0625",
        "ton tons": "2000",
        "g gram grams gramme grammes": "0.00220462",
        "kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes": "2.20462",
        "tonne tonnes": "2204.62",
    }
)
_RATE_NAMES = {HOUR: "hourly", DAY: "daily", WEEK: "weekly", MONTH: "monthly", YEAR: "yearly"}
_RATES = {name: seconds for seconds, name in _RATE_NAMES.items()} | {
    "nightly": DAY,
    "fortnightly": 2 * WEEK,
    "quarterly": QUARTER,
    "annual": YEAR,
    "annually": YEAR,
    "annum": YEAR,
}
_COUNTS = _spellings(
    {"a an one once": 1, "two twice other": 2, "three thrice": 3, "four": 4, "five": 5, "six": 6}
    | {"seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12}
)

_PLAIN_SIGNS = str.maketrans(dict.fromkeys(DASHES, "-") | {"⁄": "/"})

# What a longer text's reader looks for, before it hands what it finds to a reader below.
_DIGIT = r"\d¼-¾⅓-⅞"
DIGITS = rf"[.{_DIGIT}](?:[.,/ {_DIGIT}]*[{_DIGIT}])?"
UNSPACED_DIGITS = DIGITS.replace("/ ", "/")
"""For text in which a space may lie between two numbers."""
MULTIPLE, TIME_UNIT, WEIGHT_UNIT = (
    f"(?:{'|'.join(sorted(units, key=len, reverse=True))})"
    for units in (_MULTIPLES, _SECONDS, _POUNDS)
)

CURRENCY = r"(?:\$|dollars?|credits?|cr\b\.?)"
NEGLIGIBLE = r"(?:neg(?:l|ligible)?\.?)"
"""A weight too small to count."""
TIME_DICE = (
    rf"(?:(?<![a-z])d(?:%|\d++(?!(?:h|m|min|s)(?![a-z])|[.,/]\d))"
    rf"|\dd(?= ?[-+x×*]| {TIME_UNIT}\.?$))"
)
"""What marks dice in a length of time. “3d” and “1d12h” are days and hours."""

_DECIMAL = re.compile(r"(?:(?!0)\d{1,3}(?:[, ]\d{3})+|\d+)(?:\.\d+)?|\.\d+")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(\d+)|(\d+)? ?([¼-¾⅓-⅞])")
_AMOUNT = re.compile(rf"([-+]?) ?({DIGITS}) ?([a-z#]*)\.?")
_PERIOD = re.compile(
    rf"""(?: (?P<digits>{DIGITS}) [ -]?
           | (?P<half>(?:a\ )?half [ -] (?:an?\ )?)
           | (?P<word>{"|".join(_COUNTS)}) [ -] )?
    (?P<half_before>and\ a\ half\ )?
    (?P<unit>[a-z]+) \.?
    (?P<half_after>\ and\ a\ half$)?
    (?: (?:,?\ and\ | ,\ ? | \ ) (?!$) )?""",
    re.VERBOSE,
)
_TIMES_PER = re.compile(
    r"(?:(once|twice|thrice)|(\w+?) ?(?:times|x|(?=/|per\b))) ?(?:/|per|an?\b)? ?(.+)"
)
_TWICE_OR_EVERY_OTHER = re.compile(r"bi-? ?(?:dai|week|month|year|annual)(?:ly)?")
_BARE_NUMBER = re.compile(DIGITS)
_CURRENCY = re.compile(rf"^([-+]?) ?(?:\$|cr\.?) ?| ?{CURRENCY}$")
_MEASURE = re.compile(rf"{DIGITS} ?mm?\.?")
_THOUSANDS_OR_CENTS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_THOUSANDS_OR_ITEMS = re.compile(r"\d[, ][1-9]\d\d(?!\d)")
_FRACTION_OR_COUNT = re.compile(r"\d+ ?/ ?\d")
_EVERY = re.compile(r"^(?:every|each|per|/) ?")
_PER = re.compile(rf"/(?= ?(?:\d+ ?)?{TIME_UNIT}\b)| (?=(?:an?|each|every|per|\w+ly)\b)")
_LIST_MARKS = re.compile(r"[()\[\]{},](?!(?<=\d,)\d{3}(?!\w))")
_NEGLIGIBLE = re.compile(NEGLIGIBLE)
_METRIC_TON = re.compile(r"metric ton(?:ne)?")
_TIME_DICE = re.compile(TIME_DICE)


def read_number(text: str) -> Decimal:
    """“1,500”, “−2.5”, “1/2” or “75k”."""
    return _read_amount(text, _plain(text), _MULTIPLES, "a number, such as 12, 2.5 or 75k")


def read_numbers(text: str) -> list[Decimal]:
    """A list: “1000, 600”. A comma marks thousands only where it could not be a separator."""
    items = read_list(text)
    separators_differ = len(items) > 1 and re.search(r"[;\n]|, ", text)
    for item in items:
        if not separators_differ and _THOUSANDS_OR_ITEMS.search(item):
            digits = re.split("[, ]", item)
            raise Refusal(
                f"{quoted(item)} is ambiguous: it may be one number or a list. "
                f"Write {quoted(''.join(digits))} or {quoted(', '.join(digits))}."
            )
    return [read_number(item) for item in items]


def read_money(text: str, *, signed: bool = False) -> Decimal:
    """Dollars, to the cent: “$1,500”, “75k”, “1.2m” or “500 credits”."""
    plain = _CURRENCY.sub(lambda found: found[1] or "", _plain(text))
    if _THOUSANDS_OR_CENTS.fullmatch(plain):
        raise Refusal(
            f"{quoted(text)} is ambiguous: the point may mark thousands or cents. "
            "Write it like $1,500 or $1.50."
        )
    amount = _read_amount(text, plain, _MULTIPLES, "money, such as $1,500, 75k or 1.2m")
    if amount < 0 and not signed:
        raise Refusal(f"{quoted(text)} is negative. Give an amount of $0 or more.")
    return amount.quantize(CENT, ROUND_HALF_UP)


def may_be_measure(text: str) -> bool:
    """Whether what `read_money` takes for millions could as well be a length: “50m”, “4mm”."""
    return bool(_MEASURE.fullmatch(clean(text).lower()))


def read_payment(text: str) -> tuple[Decimal, int | None]:
    """Money, and the seconds between payments if they are given: “150k/month”, “$20 a day”."""
    plain = _plain(text)
    if per := _PER.search(plain):
        return read_money(plain[: per.start()]), read_rate(plain[per.end() :])
    return read_money(text), None


def read_weight(text: str) -> Decimal:
    """Pounds: “5 lb”, “2.5kg”, “neg.” or a bare “5”."""
    plain = _METRIC_TON.sub("tonne", _plain(text))
    if _NEGLIGIBLE.fullmatch(plain):
        return Decimal(0)
    pounds = _read_amount(text, plain, _POUNDS, "a weight, such as 5 lb or 2.5 kg")
    if pounds < 0:
        raise Refusal(f"{quoted(text)} is negative. Give a weight of 0 lb or more.")
    return pounds


def read_duration(text: str) -> int:
    """Whole seconds, at least one: “2 weeks”, “3d”, “a day” or “1 day, 6 hours”."""
    return _read_period(text, _plain(text), "a length of time, such as 2 weeks, 3d or 36h")


def read_rate(text: str) -> int:
    """The seconds from one time to the next: “daily”, “every 6 hours” or “twice a day”."""
    plain = _plain(text).removesuffix(".")
    if _FRACTION_OR_COUNT.match(plain):
        raise Refusal(
            f"{quoted(text)} is ambiguous: it may be a fraction or a count. "
            "Write it like every 2 days or every 12 hours."
        )
    if _TWICE_OR_EVERY_OTHER.fullmatch(plain):
        raise Refusal(
            f"{quoted(text)} is ambiguous: it may mean twice in each, or once in two. "
            "Write it like twice a week or every 2 weeks."
        )
    times = Decimal(1)
    if match := _TIMES_PER.fullmatch(plain):
        count = match[1] or match[2]
        if number := (Decimal(count) if count.isdecimal() else _COUNTS.get(count)):
            times, plain = number, match[3]
    plain = _EVERY.sub("", plain)
    period = _RATES.get(plain) or _read_period(
        text, plain, "a rate, such as daily, weekly or 6 hours"
    )
    return _whole_seconds(text, period / times)


def read_list(text: str) -> list[str]:
    """Items between commas, or between semicolons or lines where those are used."""
    items = re.split(r"[;\r\n]", text.strip())
    if len(items) == 1 or ";" not in text:
        items = [item for line in items for item in split_at_commas(line)]
    return [item for item in map(clean, items) if item]


def split_at_commas(text: str) -> list[str]:
    """Split at each comma that is neither in brackets nor a thousands separator."""
    items, start, depth = [], 0, 0
    for mark in _LIST_MARKS.finditer(text):
        if mark[0] != ",":
            depth = depth + 1 if mark[0] in "([{" else max(depth - 1, 0)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [*items, text[start:]]


def show_number(x: Number, places: int = 1) -> str:
    """With commas, halves rounded up, and no trailing zeros."""
    if isinstance(x, int):
        return f"{x:,}"
    # A float means the decimal that it prints as: 0.15, not 0.1499…
    top, bottom = (Decimal(repr(x)) if isinstance(x, float) else x).as_integer_ratio()
    if bottom == 1:
        return f"{top:,}"
    scaled = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    whole, part = divmod(scaled, 10**places)
    sign = "-" if top < 0 and scaled else ""
    return f"{sign}{whole:,}" + (f".{part:0{places}}".rstrip("0") if part else "")


def show_money(dollars: Number) -> str:
    """“$840,000”, “$12.50” or “-$300”."""
    shown = show_number(dollars, 2)
    sign = "-" if shown.startswith("-") else ""
    return f"{sign}${shown.removeprefix('-')}" + ("0" if shown[-2:-1] == "." else "")


def show_hours(hours: Number) -> str:
    return counted(hours, "man-hour")


def show_duration(seconds: int) -> str:
    """“2 weeks”, “10 days” or “1 day 6 hours”, exactly."""
    if seconds and seconds % WEEK == 0:
        return counted(seconds // WEEK, "week")
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"


def show_rate(seconds: int) -> str:
    """“daily” or “every 6 hours”."""
    return _RATE_NAMES.get(seconds) or f"every {show_duration(seconds)}"


def show_weight(pounds: Number) -> str:
    # The smallest power cell weighs 0.000125 lb.
    return f"{show_number(pounds, 6 if pounds < 1 else 2)} lb"


def show_chance(chance: Number) -> str:
    """“74%”. Near either end it is finer, so that only a certainty reads as 0% or 100%."""
    percent = float(chance * 100)
    if chance > 0 and percent < 0.1:
        return "under 0.1%"
    if chance < 1 and percent > 99.9:
        return "over 99.9%"
    return f"{show_number(chance * 100, 0 if 1 <= percent <= 99 else 1)}%"


def counted(count: Number, noun: str, plural: str | None = None) -> str:
    """“1 device”, “3 devices”, “2 copies”."""
    shown = show_number(count)
    if shown == "1":
        return f"1 {noun}"
    if plural is None:
        if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
            plural = f"{noun[:-1]}ies"
        else:
            plural = noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
    return f"{shown} {plural}"


def _plain(text: str) -> str:
    if len(text) > LONGEST_QUANTITY:
        raise Refusal(f"{quoted(text)} is too long: the limit is {LONGEST_QUANTITY} characters.")
    return clean(text).translate(_PLAIN_SIGNS).lower()


def _unreadable(typed: str, expected: str) -> Refusal:
    return Refusal(f"I can't read {quoted(typed)}. Give {expected}.")


def _read_digits(typed: str, digits: str, expected: str) -> Decimal:
    if _DECIMAL.fullmatch(digits):
        return Decimal(digits.replace(",", "").replace(" ", ""))
    if fraction := _FRACTION.fullmatch(digits):
        whole, top, bottom, glyph_whole, glyph = fraction.groups()
        if glyph:
            whole = glyph_whole
            top, bottom = unicodedata.normalize("NFKC", glyph).split("⁄")
        if int(bottom):
            return int(whole or 0) + Decimal(top) / int(bottom)
    if re.search(r"\d,\d", digits):
        raise Refusal(
            f"{quoted(typed)} is ambiguous: the comma may mark decimals or thousands. "
            "Write decimals with a point (1.5), and thousands in threes (1,500)."
        )
    raise _unreadable(typed, expected)


def _read_amount(typed: str, plain: str, units: dict[str, Decimal], expected: str) -> Decimal:
    match = _AMOUNT.fullmatch(plain)
    if not match or (match[3] and match[3] not in units):
        raise _unreadable(typed, expected)
    amount = _read_digits(typed, match[2], expected) * units.get(match[3], 1)
    if amount > LARGEST_NUMBER:
        raise Refusal(f"{quoted(typed)} is too large: the limit is {LARGEST_NUMBER:,}.")
    return -amount if match[1] == "-" else amount


def _read_period(typed: str, plain: str, expected: str) -> int:
    """A sum of terms, each a count and a unit, with the units from largest to smallest."""
    if plain.startswith("-"):
        raise Refusal(f"{quoted(typed)} is negative. Give {expected}.")
    plain = plain.removeprefix("+").lstrip()
    if _BARE_NUMBER.fullmatch(plain):
        raise Refusal(f"{quoted(typed)} has no unit. Give {expected}.")
    if _TIME_DICE.search(plain):
        raise Refusal(f"{quoted(typed)} has dice, and this cannot be rolled. Give {expected}.")
    seconds, at, last = Decimal(0), 0, None
    while at < len(plain) or not at:
        term = _PERIOD.match(plain, at)
        if term and term["unit"] == "m" and last != HOUR:
            raise Refusal(f"{quoted(typed)} is ambiguous. Write min or mo in place of m.")
        unit = term and _SECONDS.get("min" if term["unit"] == "m" else term["unit"])
        if not term or not unit or (last and (unit >= last or term.start("unit") == at)):
            raise _unreadable(plain[at:] if at else typed, expected)
        if term["digits"]:
            count = _read_digits(typed, term["digits"], expected)
        else:
            count = _HALF if term["half"] else _COUNTS[term["word"] or "one"]
        seconds += unit * (count + _HALF * sum(map(bool, term.group("half_before", "half_after"))))
        at, last = term.end(), unit
    return _whole_seconds(typed, seconds)


def _whole_seconds(typed: str, seconds: Decimal) -> int:
    if seconds > LONGEST_DURATION:
        raise Refusal(
            f"{quoted(typed)} is too long: the limit is {LONGEST_DURATION // YEAR:,} years."
        )
    if seconds < 1:
        raise Refusal(f"{quoted(typed)} is no time at all. Give at least one second.")
    return round(seconds)
