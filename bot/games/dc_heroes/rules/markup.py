"""Cuts the text of a design into its name and items, and notes which items are italic."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.common.errors import Refusal, quoted
from bot.common.names import DASHES, clean
from bot.games.dc_heroes.rules.grammar import ABILITY, HARDENED, HEADING, SEPARATOR

LONGEST_DESIGN = 2000

_PLAIN = str.maketrans(DASHES + "‘’“”", "-" * len(DASHES) + "''" + '""', "`\\")
_BULLET = re.compile(r"^(?:[-*>] |[•·] ?)")
_MARK = re.compile(r"(//|\*\*|\*|__|_)")
_BOLD = "**"
_BRACKET = re.compile(r"([()])")
_STARRED = " (linked)"
_SLASHED = re.compile(r"(?<![\w/])/([A-Za-z]+(?::? ?\d+)?)/(?![A-Za-z/])")
_BREAK = re.compile(f"(?P<heading>{HEADING.pattern})|{SEPARATOR.pattern}", HEADING.flags)
_TITLE = re.compile(r"\s*(?:([^:,;\n]+):\s*|([^\d\n]+)\n)")


class Item(NamedTuple):
    """A stretch of a design, without its marks. `slant` says which characters were italic."""

    text: str
    slant: tuple[bool, ...]
    line: int | None = None

    @property
    def italic(self) -> bool:
        return self.slant[0]

    @property
    def outline(self) -> str:
        """The text, with whatever is inside brackets blanked out."""
        depth, shown = 0, []
        for piece in _BRACKET.split(self.text):
            depth -= piece == ")"
            if depth < 0:
                break
            shown.append("_" * len(piece) if depth else piece)
            depth += piece == "("
        if depth:
            raise self.refusal("a bracket here has no partner.")
        return "".join(shown)

    def split(self) -> Iterator["Item"]:
        """Its items, each with any heading that it has."""
        start = 0
        for found in _BREAK.finditer(self.outline):
            yield self.cut(start, found.start())
            start = found.start() if found["heading"] else found.end()
        yield self.cut(start)

    def cut(self, start: int, end: int | None = None) -> "Item":
        """Part of this item, without the spaces and stray punctuation around it."""
        part = self.text[start:end]
        text = part.lstrip(' \n"')
        start += len(part) - len(text)
        text = text.rstrip(' \n".')
        line = self.line and self.line + self.text.count("\n", 0, start)
        return Item(text, self.slant[start : start + len(text)], line)

    def refusal(self, cause: str) -> Refusal:
        place = f" on line {self.line}" if self.line else ""
        return Refusal(f"At {quoted(self.text)}{place}: {cause}")


def split_design(text: str) -> tuple[str, list[Item]]:
    """The gadget's name, which may be empty, and its lists of items: in braces, and after them."""
    if len(text) > LONGEST_DESIGN:
        raise Refusal(f"A design can have at most {LONGEST_DESIGN:,} characters.")
    lines = (_BULLET.sub("", clean(line.translate(_PLAIN))) for line in text.splitlines())
    whole = _without_marks(_SLASHED.sub(r"//\1//", "\n".join(lines)))
    brackets = list(re.finditer(r"[][{}]", whole.text))
    shape = "".join(bracket[0] for bracket in brackets)
    if shape in ("{}", "[]"):
        opening, closing = (bracket.start() for bracket in brackets)
        name = whole.cut(0, opening).text
        lists = [whole.cut(opening + 1, closing), whole.cut(closing + 1)]
    elif shape:
        raise whole.cut(brackets[-1].start()).refusal(
            "a design has one pair of braces, as in Hydraulic Arm {Body: 3, //Str: 5//}."
        )
    else:
        name, rest = _titled(whole)
        lists = [rest]
    return clean(name).strip(' ":'), lists


def _titled(whole: Item) -> tuple[str, Item]:
    """With no braces, a name is what comes before a colon and an Ability, or has its own line."""
    title = _TITLE.match(whole.text)
    if not title or HEADING.search(title[0]) or HARDENED.match(title[0].lstrip()):
        return "", whole
    rest = whole.cut(title.end())
    if "\n" in title[0] or ABILITY.match(next(rest.split()).outline):
        return title[1] or title[2], rest
    return "", whole


def _without_marks(text: str) -> Item:
    plain = ""
    slant: list[bool] = []
    unclosed: dict[str, int] = {}
    for piece in _MARK.split(text):
        if not _MARK.fullmatch(piece):
            plain += piece
            slant += [any(mark != _BOLD for mark in unclosed)] * len(piece)
        elif piece in unclosed:
            del unclosed[piece]
        elif piece == "*" and plain[-1:].isdigit():
            plain += _STARRED  # The books star a linked Power.
            slant += [False] * len(_STARRED)
        else:
            unclosed[piece] = len(plain)
    whole = Item(plain, tuple(slant), 1 if "\n" in plain.strip() else None)
    for mark, start in unclosed.items():
        raise whole.cut(start).refusal(f"the {mark} before this is never closed. Add another.")
    return whole
