"""Reads a list of skills, or a whole 3rd or 4th edition stat block.

    block    = opening {heading section}
    opening  = scores, if a heading of skills comes later; or else skills
    scores   = {score | other}                ST 10 [0]; HT: 12; Basic Speed 5.5
    traits   = {"Doesn't Sleep" | ["Quick"] "Gadgeteer" | other}
    skills   = {score | entry | footnote | "," | ";" | "."} ["." other]
    entry    = names {working} level {cost | remark | mark}
    names    = name | name {("," | "and") name} "," ("all" | "both")
    name     = words [tech level] [speciality]      Mechanic/TL9 (Robots); Mechanic: Robots
    working  = difficulty | relative level | cost   (A) IQ+1 [4]
    level    = ["-" | ":" | "=" | "at"] number | "(" number ")"
    footnote = mark other

`other` and remarks are left out, and reported. Anything else among the skills is refused.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.games.gurps.rules.inventors import Inventor, ablest, inventor_of
from bot.games.gurps.rules.skills import (
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    MAX_SKILLS,
    SCORE_NAMES,
    check_name,
    is_doesnt_sleep,
    require_length,
)
from bot.games.gurps.rules.tokens import Kind, Token, plain_text, tokenise

_HEADINGS = (Kind.SKILLS, Kind.SCORES, Kind.TRAITS, Kind.UNUSED)
_BREAKS = (Kind.COMMA, Kind.SEMICOLON, Kind.STOP, Kind.LINE)
_WORKING = (Kind.DIFFICULTY, Kind.RELATIVE, Kind.COST)
_BETWEEN_ENTRIES = (*_BREAKS, Kind.MARK)
_TRIMMINGS = (*_WORKING, Kind.MARK, Kind.GROUP)
_SHARING = ("all", "both")

_UNUSED_SCORES = re.compile(r"(basic )?(speed|move|lift)|hp|hit points|bl|dr|pd|sm", re.IGNORECASE)
_PARTIAL_SCORES = ("arm", "lifting", "striking", "min", "strong", "weak", "extra")
_CHOICE = re.compile(
    r"\b(?:or|(?i:either|any|choose|chosen|(?:pick|select) (?:one|two|three)"
    r"|(?:one|two|three) of))\b"
)
_PROSE = re.compile(r"\b(?:is|was|are|has|had|if|when|from|includes?|defaults?)\b", re.IGNORECASE)
_LOOKS_LIKE_A_SKILL = re.compile(r"[a-z)\]]-\d\d?\b")


@dataclass
class StatBlock:
    skills: dict[str, int] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    """By the names ST, DX, IQ, HT, Will, Per and FP."""
    doesnt_sleep: bool = False
    left_out: list[str] = field(default_factory=list)
    others: dict[str, int] = field(default_factory=dict)
    """Another game's figures that were among the skills."""
    has_working: bool = field(default=False, compare=False)
    """Whether it gave point costs, difficulties or relative levels, which are not kept."""
    inventor: Inventor = Inventor.ORDINARY

    @property
    def advantages(self) -> list[str]:
        return list(filter(None, ("Doesn't Sleep" * self.doesnt_sleep, self.inventor.advantage)))

    def __str__(self) -> str:
        """What was taken, as text that reads back the same."""
        figures = [f"{name} {level}" for name, level in (self.scores | self.skills).items()]
        return "; ".join(figures + self.advantages)


def read_stat_block(pasted: str, others: Mapping[str, str] | None = None) -> StatBlock:
    """`others` has the folded names that are not skills, each with its key in the result."""
    require_length(pasted)
    text = plain_text(pasted)
    tokens, block = list(tokenise(text)), StatBlock()
    headings = [at for at, token in enumerate(tokens) if token.kind in _HEADINGS]
    lists_skills = any(tokens[at].kind is Kind.SKILLS for at in headings)
    names: dict[str, str] = {}
    for start, end in pairwise([-1, *headings, len(tokens) - 1]):
        section = _Section(text, tokens[start + 1 : end], block, names, others or {})
        if start >= 0:
            section.read_under(tokens[start])
        elif lists_skills or (headings and section.has_scores_only()):
            section.read_scores()
        else:
            section.read_skills(headed=False)
    if pasted.strip() and not (str(block) or block.others):
        raise Refusal(f"{quoted(pasted)} names no skill. Write each skill like Mechanic 15.")
    return block


def read_skills(text: str) -> dict[str, int]:
    """Levels by name, from a list that holds nothing else."""
    block = read_stat_block(text)
    if others := [*block.scores, *block.advantages, *block.left_out]:
        raise Refusal(f"{quoted(others[0])} is not a skill. Write each skill like Mechanic 15.")
    return block.skills


def _is_bare_attribute(word: str, following: Token) -> bool:
    costed = word in ("Will", "Per") and following.kind is Kind.COST
    return costed or word in ("ST", "DX", "IQ", "HT")


class _Section:
    """The tokens between two headings, which it reads into a block."""

    def __init__(
        self,
        text: str,
        tokens: list[Token],
        block: StatBlock,
        names: dict[str, str],
        others: Mapping[str, str],
    ) -> None:
        self.others = others
        end = tokens[-1].end if tokens else 0
        self.text, self.block, self.names, self.at = text, block, names, 0
        self.tokens = [*tokens, Token(Kind.END, "", end, end)]
        # Where the skills are one to a line, a line's end is not a wrap.
        self.wraps = not {token.kind for token in tokens}.isdisjoint((Kind.COMMA, Kind.SEMICOLON))
        self.shares_levels = not {token.text for token in tokens}.isdisjoint(_SHARING)
        self.bulleted = next((t.text for t in tokens if t.kind is not Kind.LINE), "") == "*"

    def read_under(self, heading: Token) -> None:
        if heading.kind is Kind.SKILLS:
            self.read_skills(headed=True)
        elif heading.kind is Kind.SCORES:
            self.read_scores()
        else:
            self._read_other(heading)

    def has_scores_only(self) -> bool:
        scored = any(map(self._starts_scores, range(len(self.tokens))))
        return scored and not _LOOKS_LIKE_A_SKILL.search(self._between(0, -1))

    def read_scores(self) -> None:
        unread = self.at
        while self._peek().kind is not Kind.END:
            start = self.at
            # In running text, “per” and “will” are only words.
            if not self._peek().text.startswith(("per", "will")) and self._score():
                self._leave_out(unread, start)
                unread = self.at
            else:
                self.at += 1
        self._leave_out(unread, self.at)

    def _read_other(self, heading: Token) -> None:
        end = next(filter(self._starts_scores, range(len(self.tokens))), len(self.tokens) - 1)
        unread, label = 0, heading.text
        for at in range(end if heading.kind is Kind.TRAITS else 0):
            if self.tokens[at].kind is Kind.WORD and _CHOICE.fullmatch(self.tokens[at].text):
                break  # What follows is a template's menu.
            after = at + self._advantage_length(at)
            following = (token.text for token in self.tokens[after : after + 2])
            if unread <= at < after and "or" not in following:
                self._take_advantage(at, after)
                self._leave_out(unread, at, label)
                unread = after
        self._leave_out(unread, end, label)
        self.at = end
        self.read_scores()

    def read_skills(self, *, headed: bool) -> None:
        before = ""  # The punctuation since the last entry.
        while (token := self._peek()).kind is not Kind.END:
            if token.kind in _BETWEEN_ENTRIES or token.text in ("-", "and", "&"):
                before += token.text
                self.at += 1
            elif length := self._advantage_length(self.at):
                self._take_advantage(self.at, self.at + length)
                self.at += length
                self._trimmings()
            elif self._score():
                before, headed = "", True
            else:
                self._entry_or_other(before, headed=headed)
                before = ""

    def _entry_or_other(self, before: str, *, headed: bool) -> None:
        """After the last skill there may be footnotes or, in a whole block, anything else."""
        start, named = self.at, bool(self.names)
        try:
            self._entry()
        except Refusal:
            footnote = bool(named and re.search("[*†‡§¶]", before))
            if self.bulleted and before.endswith("*"):
                footnote &= bool(_PROSE.match(self._peek(start).text))
            rest = self._between(start, -1)
            labelled = "\n" in before and re.match(r"[\w ]+:", rest)
            closing = headed and self.names and ("." in before or labelled)
            if not footnote and (not closing or _LOOKS_LIKE_A_SKILL.search(rest)):
                raise
            self.at = len(self.tokens) - 1
            self._leave_out(start, self.at)

    def _entry(self) -> None:
        start = self.at
        names = self._names()
        after_names = self.at
        relative = self._working()
        if _UNUSED_SCORES.fullmatch(names[0]) and self._peek().kind is Kind.NUMBER:
            self.at += 1
            self._leave_out(start, self.at)
            self._trimmings()
            return
        level = self._level()
        item = self._between(start, self.at if level is not None else self._item_end(after_names))
        if _CHOICE.search(item):
            raise Refusal(f"{quoted(item)} is a choice. Make it, and list only the skills chosen.")
        if level is None and self._peek().text in tuple("()[]{}"):
            raise Refusal(
                f"{quoted(item)} has an unmatched bracket. Write it like Mechanic (Robots)."
            )
        for name in names:
            check_name(name, item)
        if level is None and relative:
            raise Refusal(
                f"{quoted(item)} is a relative level, and has no level to roll against."
                " Write each skill like Mechanic 15."
            )
        if level is None or _PROSE.search(item.partition("(")[0]):
            raise Refusal(f"{quoted(item)} has no level. Write each skill like Mechanic 15.")
        if len(names) == 1 and (other := self.others.get(fold(names[0]))):
            self._keep(self.block.others, other, level)
            self.at += fold(self._peek().text) in ("ap", "aps")
            self._trimmings()
            return
        if not 1 <= level <= HIGHEST_LEVEL:
            raise Refusal(f"{quoted(item)} is out of range: levels are 1 to {HIGHEST_LEVEL}.")
        self._trimmings()
        for name in names:
            self._keep(self.block.skills, self.names.setdefault(fold(name), name), level)
        if len(self.block.skills) > MAX_SKILLS:
            raise Refusal(f"That is too many skills: the limit is {MAX_SKILLS}.")

    def _names(self) -> list[str]:
        """One name, or several that share a level: “Smith and Machinist, both (A) IQ [2]-12”."""
        start = self.at
        first = self._name(joined=True)
        if not self.shares_levels:
            return [first]
        after_first, self.at = self.at, start
        names: list[str] = []
        while name := self._name(joined=False):
            if names and name in _SHARING:
                return names
            names.append(name)
            while self._peek().kind in (Kind.COMMA, Kind.LINE) or self._peek().text == "and":
                self.at += 1
        self.at = after_first
        return [first]

    def _name(self, *, joined: bool) -> str:
        parts: list[Token] = []
        while self._in_name(token := self._peek(), parts) and (joined or token.text != "and"):
            if token.kind not in (Kind.LINE, Kind.MARK):
                parts.append(token)
            self.at += 1
        spaced = (" " * (a.end < b.start) + b.text for a, b in pairwise(parts[:1] + parts))
        return clean("".join(spaced))

    def _in_name(self, token: Token, parts: list[Token]) -> bool:
        if not parts:
            return token.kind is Kind.WORD
        following = self._peek(self.at + 1)
        match token.kind:
            case Kind.WORD:
                ended = Kind.GROUP in (parts[-1].kind, parts[max(len(parts) - 2, 0)].kind)
                return not ended and not _is_bare_attribute(token.text, following)
            case Kind.GROUP:  # “Brawling (14)” gives a level.
                return not token.text[1:-1].isdecimal() or following.kind is Kind.NUMBER
            case Kind.LINK | Kind.OTHER:  # “Mechanic: Robots”, “Axe / Mace”.
                return token.text in ":-/" and following.kind is Kind.WORD
            case Kind.STOP:  # “Elec. Ops”.
                return len(parts[-1].text) <= len("Admin") and parts[-1].kind is Kind.WORD
            case Kind.LINE:
                return self.wraps or following.kind is not Kind.WORD
        return token.kind in (Kind.TECH_LEVEL, Kind.MARK)

    def _working(self) -> bool:
        """Passes “(A) IQ+1 [4]”. Returns whether it held a relative level."""
        seen: set[Kind] = set()
        while True:
            token = self._peek()
            if token.kind is Kind.WORD and fold(token.text) in SCORE_NAMES:
                if Kind.DIFFICULTY not in seen and self._peek(self.at + 1).kind is not Kind.COST:
                    return True
                seen.add(Kind.RELATIVE)
            elif token.kind in _WORKING:
                seen.add(token.kind)
            elif token.kind not in (Kind.LINK, Kind.MARK, Kind.LINE):
                self.block.has_working |= bool(seen)
                return Kind.RELATIVE in seen
            self.at += 1

    def _level(self) -> int | None:
        token = self._peek()
        digits = token.text[1:-1] if token.kind is Kind.GROUP else token.text
        if not digits.isdecimal() or len(digits) > len("1000000"):
            return None
        self.at += 1
        return int(digits)

    def _trimmings(self) -> None:
        """Passes what may follow a figure: its cost, marks, and remarks in brackets."""
        while (token := self._peek()).kind in _TRIMMINGS or (
            token.kind is Kind.LINE and self._peek(self.at + 1).kind in (Kind.COST, Kind.GROUP)
        ):
            if token.kind in (Kind.GROUP, Kind.RELATIVE):
                self._leave_out(self.at, self.at + 1)
            self.block.has_working |= token.kind in _WORKING
            self.at += 1

    def _score(self) -> bool:
        if not (found := self._score_at(self.at)):
            return False
        start, (name, self.at) = self.at, found
        score = self._level()
        if score is None or score > HIGHEST_SCORE:
            self.at = found[1] + 1
            self._leave_out(start, self.at)
        else:
            self._keep(self.block.scores, name, score)
        if self._peek().kind is Kind.TECH_LEVEL:  # “HT 12/20” gives hit points too.
            self.at += 1
            self._leave_out(self.at - 1, self.at, name)
        self._trimmings()
        return True

    def _score_at(self, at: int) -> tuple[str, int] | None:
        """The name of the score that starts here, and where its number is."""
        name = SCORE_NAMES.get(fold(self._peek(at).text))
        if name is None or (at and fold(self.tokens[at - 1].text) in _PARTIAL_SCORES):
            return None
        at += 1
        while fold(self._peek(at).text) in (":", "=", "|", "", "**", "points", f"({fold(name)})"):
            if self._peek(at).kind is Kind.END:
                return None
            at += 1
        return (name, at) if self._peek(at).kind is Kind.NUMBER else None

    def _starts_scores(self, at: int) -> bool:
        """Whether ST is here with DX close behind, as it is not in a weapon's figures."""
        found = self._score_at(at)
        near = map(self._score_at, range(at + 1, at + 20))
        return bool(found and found[0] == "ST" and any(n and n[0] == "DX" for n in near))

    def _is_doesnt_sleep(self, at: int) -> bool:
        return is_doesnt_sleep(self._peek(at).text + self._peek(at + 1).text)

    def _advantage_length(self, at: int) -> int:
        """How many tokens here name an advantage that is kept. With a level, it is a skill."""
        if self._is_doesnt_sleep(at):
            return 2
        end = at + (self._peek(at).text.casefold() == "quick")
        if self._peek(end).text.casefold() != "gadgeteer":
            return 0
        end += 1 + (self._peek(end + 1).kind is Kind.GROUP)
        levelled = Kind.NUMBER in (self._peek(end).kind, self._peek(end + 1).kind)
        return 0 if levelled else end - at

    def _take_advantage(self, start: int, end: int) -> None:
        name = " ".join(token.text for token in self.tokens[start:end])
        self.block.doesnt_sleep |= self._is_doesnt_sleep(start)
        self.block.inventor = ablest((self.block.inventor, inventor_of(name)))

    def _keep(self, figures: dict[str, int], name: str, level: int) -> None:
        if (earlier := figures.setdefault(name, level)) != level:
            raise Refusal(f"{quoted(name)} is listed at both {earlier} and {level}. Keep one.")

    def _leave_out(self, start: int, end: int, label: str = "") -> None:
        while start < end and self.tokens[start].kind in (*_BREAKS, Kind.MARK, Kind.COST):
            start += 1
        if re.search(r"\w", unread := self._between(start, end)):
            self.block.left_out.append(clean(f"{label.replace('*', '')} {unread}").strip(",;.|* "))

    def _item_end(self, at: int) -> int:
        while self._peek(at).kind not in (*_BREAKS, Kind.END):
            at += 1
        return at

    def _between(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end].start].strip()

    def _peek(self, at: int | None = None) -> Token:
        try:
            return self.tokens[self.at if at is None else at]
        except IndexError:
            return self.tokens[-1]
