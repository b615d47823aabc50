"""GURPS Character Sheet files: JSON, versions 2 to 5."""

import re
from collections.abc import Iterator

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field

from bot.common.documents import checking
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.games.gurps.rules.inventors import Inventor, ablest, inventor_of
from bot.games.gurps.rules.skills import SCORE_NAMES, is_doesnt_sleep
from bot.games.gurps.sheets.equipment import gcs_equipment
from bot.games.gurps.sheets.sheet import Sheet, Skill

NEWEST = 5
TOO_OLD = (
    "That file is from an old GCS, which did not store skill levels. Open it in a current GCS and "
    "save it again, or paste the skills into /character add."
)
NOT_A_CHARACTER = (
    "That file is not a GCS character. Attach the .gcs file of a character sheet, not a template, "
    "a library or an export."
)
MOST_ROWS = 2_000
_BLANK = re.compile("@([^@]+)@")


class _Part(BaseModel):
    """GCS leaves out whatever is empty, zero or false, so nearly every field has a default."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class _Attribute(_Part):
    attr_id: str = ""
    value: float | None = Field(None, validation_alias=AliasPath("calc", "value"))


class _Modifier(_Part):
    name: str = Field("", max_length=1_000)
    disabled: bool = False


class _Row(_Part):
    id: str = ""
    type: str = ""
    name: str = Field("", max_length=1_000)
    specialization: str = Field("", max_length=1_000)
    tech_level: str = ""
    level: float = Field(0, validation_alias=AliasPath("calc", "level"))
    levels: str = ""
    modifiers: list[_Modifier] = Field([], max_length=MOST_ROWS, fail_fast=True)
    disabled: bool = False
    replacements: dict[str, str] = {}
    children: list["_Row"] = Field([], max_length=MOST_ROWS, fail_fast=True)

    @property
    def is_skill(self) -> bool:
        """Not a technique or a container. Version 5 moved the kind into the id's first letter."""
        return self.type == "skill" if self.type else self.id.startswith("s")

    def filled(self, text: str) -> str:
        """With blanks such as @Specialty@ filled in."""
        return clean(_BLANK.sub(lambda m: self.replacements.get(m[1], m[0]), text, count=4))


class _Character(_Part):
    version: int
    name: str = Field("", validation_alias=AliasPath("profile", "name"))
    attributes: list[_Attribute] = Field([], max_length=MOST_ROWS)
    skills: list[_Row] = Field([], max_length=MOST_ROWS, fail_fast=True)
    traits: list[_Row] = Field(
        [],
        validation_alias=AliasChoices("traits", "advantages"),
        max_length=MOST_ROWS,
        fail_fast=True,
    )


def read_gcs(document: object) -> Sheet:
    if (
        not isinstance(document, dict)
        or not isinstance(version := document.get("version"), int)
        or document.get("type", "character") != "character"
    ):
        raise Refusal(NOT_A_CHARACTER)
    if version < 2:
        raise Refusal(TOO_OLD)
    if version > NEWEST:
        raise Refusal(
            f"That file is from a newer GCS than this bot reads (file version {NEWEST}). Ask the "
            "bot's host to update it, or paste the skills into /character add."
        )
    with checking("That GCS file"):
        character = _Character.model_validate(document)
    if not character.attributes:
        raise Refusal(NOT_A_CHARACTER)
    scores = {a.attr_id: int(a.value) for a in character.attributes if a.value is not None}
    if not scores:
        raise Refusal(TOO_OLD)
    if "ht" not in scores:
        raise Refusal("That sheet has no HT. Add it in GCS, or use /character add.")
    return Sheet(
        name=clean(character.name),
        scores={SCORE_NAMES[id]: score for id, score in scores.items() if id in SCORE_NAMES},
        skills=tuple(_skill(row) for row in _enabled(character.skills) if row.is_skill),
        equipment=gcs_equipment(document),
        doesnt_sleep=any(is_doesnt_sleep(row.name) for row in _enabled(character.traits)),
        inventor=ablest(map(_inventor, _enabled(character.traits))),
    )


def _inventor(row: _Row) -> Inventor:
    if row.children:  # A template may be called Gadgeteer too.
        return Inventor.ORDINARY
    details = " ".join(modifier.name for modifier in row.modifiers if not modifier.disabled)
    return inventor_of(row.name, details, row.levels)


def _skill(row: _Row) -> Skill:
    level = max(int(row.level), 0)
    return Skill(row.filled(row.name), row.filled(row.specialization), row.tech_level, level)


def _enabled(rows: list[_Row]) -> Iterator[_Row]:
    for row in rows:
        if not row.disabled:
            yield row
            yield from _enabled(row.children)
