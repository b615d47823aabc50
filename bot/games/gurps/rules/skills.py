"""The names of skills and attributes, and lists of skills with no levels."""

import re
from functools import lru_cache

from bot.common.errors import Refusal, quoted
from bot.common.names import DASHES, clean, fold
from bot.common.quantities import split_at_commas

LONGEST_LIST = 20_000
LONGEST_NAME = 100
HIGHEST_LEVEL = 99
HIGHEST_SCORE = 100
MAX_SKILLS = 300

SCORE_NAMES = {
    fold(spelling): name
    for name, *others in (
        ("ST", "Strength"),
        ("DX", "Dexterity"),
        ("IQ", "Intelligence"),
        ("HT", "Health"),
        ("Will", "Willpower"),
        ("Per", "Perception"),
        ("FP", "Fatigue"),
    )
    for spelling in (name, *others)
}

# Editions and spellings that name the same thing.
_SYNONYMS = {
    "armoury": "armory",
    "armour": "armor",
    "engineering": "engineer",
    "mechanics": "mechanic",
    "operations": "operation",
    "ops": "operation",
    "math": "mathematics",
    "maths": "mathematics",
}

_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_WORD = re.compile(rf"[^{DASHES}\s(),/]+")
_HEADING = re.compile(r"^[*_ ]*skills[*_ ]*:", re.IGNORECASE)
_FOOTNOTES = re.compile(r"\.\s+[*†‡§].*", re.DOTALL)
BROKEN_WORD = re.compile(r"-(?<=[a-z]-)(?:\n| (?!(?:and|or|at|to) ))(?=[a-z])")
"""A word that was split at the margin. A one-line box makes a space of the line's end."""
# What a wrapped “Fast-Talk” becomes in a one-line box.
_BROKEN_HYPHEN = re.compile(r"(?<=[a-z])- (?=[A-Z])")
# A stat block's working, as in “(A) IQ+1 [4]”, and its footnote marks.
_WORKING = re.compile(
    r"\((?:[MP]/)?(?:E|A|H|VH)\)"
    r"|\b(?:ST|DX|IQ|HT|Will|Per)(?:\s?[-+]\s?\d+)?(?=\s?\[)"
    r"|\[[\d½/. ]{1,8}\]"
    r"|[*†‡§¶•]"
)
_TECH_LEVEL = re.compile(r"/? ?\btl ?\d*(?:\+\d+)?\^?(?![a-z])", re.IGNORECASE)
# “Mechanic/10” is Mechanic/TL10, and “Mechanic: Robots” is Mechanic (Robots).
_BARE_TECH_LEVEL = re.compile(r"(?<=[^\W\d_])/\d+")
_COLON = re.compile(r"(?<=[^\W\d_]) ?:")
_LEVEL = re.compile(r"(?:(?<!\bTL)(?<!\bTL )[-:= ]|(?<=\)))(\d+)$|\((\d+)\)$", re.IGNORECASE)


def read_skill_names(text: str) -> tuple[str, ...]:
    """The different skills in a list, in order. Any levels are left out."""
    names: dict[str, str] = {}
    for item in _items(text):
        name = _name(item)
        names.setdefault(skill_key(name), name)
    return tuple(names.values())


@lru_cache(maxsize=4096)
def skill_key(name: str) -> str:
    """The same for every way to write one skill: “engineer(ultrawave)”."""
    plain = _BARE_TECH_LEVEL.sub("", _TECH_LEVEL.sub("", clean(name)))
    skill, _, speciality = _COLON.sub("(", plain).partition("(")
    skill, speciality = _words(skill), _words(speciality)
    return f"{skill}({speciality})" if speciality else skill


def is_doesnt_sleep(trait: str) -> bool:
    return fold(trait).replace("'", "") == "doesntsleep"


def require_length(text: str) -> None:
    if len(text) > LONGEST_LIST:
        raise Refusal(f"That list of skills is too long: the limit is {LONGEST_LIST:,} characters.")


def check_name(name: str, item: str) -> None:
    """`item` is all that was written for the skill."""
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{quoted(item)} is too long: a skill's limit is {LONGEST_NAME} characters.")
    if not any(map(str.isalpha, skill_key(name).partition("(")[0])):
        raise Refusal(f"{quoted(item)} names no skill. Write each skill like Mechanic 15.")


def _words(text: str) -> str:
    words = map(fold, _WORD.findall(text))
    return "".join(_SYNONYMS.get(word, word) for word in words)


def _items(text: str) -> list[str]:
    require_length(text)
    text = "\n".join(map(clean, text.translate(_PLAIN_DASHES).splitlines())).strip()
    text = _WORKING.sub("", _FOOTNOTES.sub("", _HEADING.sub("", text)))
    text = _BROKEN_HYPHEN.sub("-", BROKEN_WORD.sub("", text))
    items = (item for part in re.split("[;\n]", text) for item in split_at_commas(clean(part)))
    return [tidy for item in items if (tidy := clean(item).removeprefix("and ").strip("-. "))]


def _name(item: str) -> str:
    level = _LEVEL.search(item)
    name = item[: level.start()].rstrip("-:= ") if level else item
    check_name(name, item)
    if name.count("(") != name.count(")"):
        raise Refusal(f"{quoted(item)} has an unmatched bracket. Write it like Mechanic (Robots).")
    if re.search(r"[- )]\d+\b(?!\.\d)", re.sub(r"\(.*\)", ")", _TECH_LEVEL.sub("", name))):
        raise Refusal(f"{quoted(item)} looks like two skills. Put a comma between them.")
    return name
