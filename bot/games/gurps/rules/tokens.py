"""The words and signs of a stat block, freed of the page that it was copied from."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.common.names import DASHES, clean
from bot.games.gurps.rules.skills import BROKEN_WORD


class Kind(StrEnum):
    # A heading, named for what follows it.
    SKILLS = auto()
    SCORES = auto()
    TRAITS = auto()
    UNUSED = auto()

    DIFFICULTY = auto()
    COST = auto()
    RELATIVE = auto()
    TECH_LEVEL = auto()
    NUMBER = auto()
    WORD = auto()
    GROUP = auto()
    MARK = auto()
    LINK = auto()
    COMMA = auto()
    SEMICOLON = auto()
    STOP = auto()
    LINE = auto()
    OTHER = auto()
    END = auto()


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str
    start: int
    end: int


_HEADINGS = {
    Kind.SKILLS: r"(?:(?:primary|secondary|background|combat|mental|physical|social|other)\s)?"
    r"skills(?:\s(?:and|&)\s\w+)?",
    Kind.SCORES: r"(?:(?:basic|primary|secondary)\s)?(?:attributes|characteristics|stats)",
    Kind.TRAITS: r"(?:racial\s)?(?:advantages|traits)|perks|features|powers",
    Kind.UNUSED: r"disadvantages|quirks|techniques|maneuvers|manoeuvres|spells|psionics|languages"
    r"|equipment|gear|(?<![a-z] )weapons|attacks|class|notes?|description|social\sbackground",
}
_LETTER = r"[^\W\d_]"
_ATTRIBUTE = "(?:ST|DX|IQ|HT|Will|Per)"
_HARDNESS = "(?:E|A|H|VH|WC|Easy|Average|Hard|Very Hard)"
_COST = r"[\[{][-+\d⁄/., *]{1,12}(?:(?:pts?|points?)\.?)?[\]}]"
_SUBTOTAL = rf"\**(?: ?(?:{_COST}|\(-?\d+ points\)))?\**"
# A heading has a colon or a line to itself. These few are known without either.
_UNMISTAKABLE = "(?=(?-i:Attributes|Advantages|Disadvantages|Perks|Quirks|Skills|SKILLS))"
_IN_A_WORD = r"[^\s()\[\]{},;:=*†‡§¶|+./-]"
_TECH_LEVEL = rf"/? ?\bTL(?: ?\d+(?:\+\d+)?)?\^?(?!{_LETTER})|/\d+"

_HEADING_PATTERNS = {
    kind: rf"(?:{names}){_SUBTOTAL} ?:|(?:^|(?<=^\*\*))(?:{names}){_SUBTOTAL}$"
    rf"|{_UNMISTAKABLE}(?:{names}){_SUBTOTAL}(?= (?:[-*;] ?)?(?-i:[A-Z]))"
    for kind, names in _HEADINGS.items()
}
_PATTERNS = {
    Kind.DIFFICULTY: rf"(?-i:\((?:\w{{1,8}}/)?{_HARDNESS}\)|{_ATTRIBUTE}/{_HARDNESS}\b)",
    Kind.COST: _COST,
    Kind.RELATIVE: rf"{_ATTRIBUTE}\s?[-+]\s?\d+",
    Kind.TECH_LEVEL: _TECH_LEVEL,
    Kind.NUMBER: r"\d+(?:\.\d+)?(?!\w)",
    Kind.GROUP: r"[(\[{]",
    Kind.MARK: r"[*†‡§¶]+",
    Kind.LINK: r"[-:=]|(?:at|@)(?= ?\d+\b)",
    Kind.WORD: rf"{_IN_A_WORD}+(?:(?:-\s?|[./])(?!TL(?!{_LETTER}))(?={_LETTER}){_IN_A_WORD}+)*",
    Kind.COMMA: ",",
    Kind.SEMICOLON: r"[;|]",
    Kind.STOP: r"\.",
    Kind.LINE: r"\n",
    Kind.OTHER: r"\S",
}


def _first_of(patterns: dict[Kind, str]) -> str:
    """An empty group names each. It comes last, so that `re` can skip one by its first sign."""
    return "|".join(f"(?:{pattern})(?P<{kind.name}>)" for kind, pattern in patterns.items())


# Headings are slow to rule out, so they are tried only at a letter. Only a TL opens with a space.
_TOKEN = re.compile(
    f"(?! (?!TL))(?:(?=[a-z])(?:{_first_of(_HEADING_PATTERNS)})|{_first_of(_PATTERNS)})",
    re.IGNORECASE | re.MULTILINE,
)
_KINDS: dict[str | None, Kind] = {kind.name: kind for kind in Kind}
_BRACKET = re.compile(r"[()\[\]{}]")

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys(DASHES, "-") | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "†") | dict.fromkeys("•●▪◦·", ";")
)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1"),  # A wiki's link.
        (r"\[([^\[\]]*)\]\(http[^\s()\[]*\)", r"\1"),  # Markdown's.
        (r"<br ?/?>", "\n"),
        (r"(?i)[\[<]/?(?:b|i|u|p|em|strong|code|quote|edit)[\]>]|'''?|__|`", ""),
        (r"(?=[#=>_ ])(?:^[#=>_ ]+|(?<!\S)#+ |(?<![=_ ])[=_ ]+$|(?<=:)_|_(?=:))", ""),
        (BROKEN_WORD.pattern, ""),
        (r"-(?<=[a-z]-)\s(?=[A-Z])", "-"),  # A wrapped “Fast-Talk”.
    )
]


def plain_text(pasted: str) -> str:
    """Without markup, ligatures or wrapped words. Lines are kept."""
    text = re.sub("\u00ad\\s*", "", pasted).translate(_PLAIN_SIGNS)
    text = "\n".join(clean(unicodedata.normalize("NFKC", line)) for line in text.splitlines())
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text


def tokenise(text: str) -> Iterator[Token]:
    """Whatever is in brackets is one token. A bracket that is never closed is an `OTHER`."""
    closers, at = _closers(text), 0
    while found := _TOKEN.search(text, at):
        kind, (start, at) = _KINDS[found.lastgroup], found.span()
        if kind is Kind.GROUP:
            kind, at = (kind, closers[start]) if start in closers else (Kind.OTHER, at)
        yield Token(kind, text[start:at], start, at)
    yield Token(Kind.END, "", len(text), len(text))


def _closers(text: str) -> dict[int, int]:
    closers, opened = {}, []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened and text[opened[-1]] + bracket[0] in ("()", "[]", "{}"):
            closers[opened.pop()] = bracket.end()
    return closers
