"""GURPS Character Assistant 5 files: XML, with one character or several."""

import re
from xml.etree.ElementTree import Element

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.games.gurps.rules.inventors import ablest, inventor_of
from bot.games.gurps.rules.skills import is_doesnt_sleep
from bot.games.gurps.sheets.equipment import gca5_equipment
from bot.games.gurps.sheets.sheet import Sheet, Skill

_SCORES = {
    "ST": "ST",
    "DX": "DX",
    "IQ": "IQ",
    "HT": "HT",
    "Will": "Will",
    "Perception": "Per",
    "Fatigue Points": "FP",
}


def read_gca5(root: Element, name: str | None) -> Sheet:
    character = _choose(root.findall("character"), name)
    scores = {
        _SCORES[attribute]: _number(trait, "score")
        for trait in character.iterfind("traits/attributes/trait")
        if (attribute := _text(trait, "name")) in _SCORES and _text(trait, "score")
    }
    if "HT" not in scores:
        raise Refusal("That sheet has no HT. Add it in GCA5, or use /character add.")
    return Sheet(
        name=_text(character, "name"),
        scores=scores,
        skills=tuple(
            Skill(_text(t, "name"), _text(t, "nameext"), _text(t, "tl"), _number(t, "level"))
            for t in character.iterfind("traits/skills/trait")
            if not _text(t, "type").startswith("Tech")
        ),
        equipment=gca5_equipment(character),
        # The name also appears in lists of what could be bought, so look only among advantages.
        doesnt_sleep=any(
            is_doesnt_sleep(_text(t, "name")) for t in character.iterfind("traits/advantages/trait")
        ),
        inventor=ablest(
            inventor_of(_text(t, "name"), _text(t, "nameext"), _text(t, "level"))
            for t in character.iterfind("traits/advantages/trait")
        ),
    )


def _choose(characters: list[Element], name: str | None) -> Element:
    if not characters:
        raise Refusal("That GCA5 file holds no character. Save a character, and attach that file.")
    if len(characters) == 1:
        return characters[0]
    for character in characters:
        if name and fold(_text(character, "name")) == fold(name):
            return character
    names = ", ".join(quoted(_text(character, "name")) for character in characters[:10])
    raise Refusal(
        f"That file holds {len(characters)} characters: {names}. Choose one with the name option."
    )


def _text(element: Element, tag: str) -> str:
    return clean(element.findtext(tag, ""))


def _number(trait: Element, tag: str) -> int:
    """A stored figure, rounded down, and never below 0."""
    text = _text(trait, tag) or "0"
    if not (figure := re.fullmatch(r"(-?[0-9]{1,9})(?:[.,][0-9]+)?", text)):
        raise Refusal(
            f"The {tag} of {quoted(_text(trait, 'name'))} is {quoted(text)}, which is not a "
            "number. Correct it in GCA5, and save again."
        )
    return max(int(figure[1]), 0)
