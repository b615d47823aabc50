"""The GURPS columns of the characters' tab."""

import re
from dataclasses import replace

from bot.common.names import DASHES, clean
from bot.engine.characters import Character
from bot.engine.fields import read_whole
from bot.engine.tabs import Column, Spread, part_column
from bot.engine.views import View
from bot.games.gurps.characters import StatChanges, stats
from bot.games.gurps.rules.skills import check_name, skill_key
from bot.games.gurps.rules.stat_blocks import StatBlock, read_stat_block

# A GM can set these levels, which a stat block cannot give.
_EXTREME = re.compile(r"([^;,\n]{1,120}) (0|100)")
_USUAL_SKILLS = (
    *("Armory", "Armoury", "Astrogation", "Astronomy", "Biochemistry", "Biology", "Carpentry"),
    *("Chemistry", "Computer Operation", "Computer Programming", "Electrician", "Electronics"),
    *("Electronics Operation", "Electronics Repair", "Engineer", "Engineering", "First Aid"),
    *("Gunner", "Machinist", "Math", "Mathematics", "Maths", "Mechanic", "Mechanics"),
    *("Metallurgy", "Navigation", "Nuclear Physics", "Physician", "Physics", "Piloting"),
    *("Research", "Scrounging", "Smith", "Weird Science"),
)


def _read_skills(text: str) -> StatBlock:
    items = {item: _EXTREME.fullmatch(item) for item in text.split("; ")}
    block = read_stat_block("; ".join(item for item, extreme in items.items() if not extreme))
    extremes = {clean(found[1]): int(found[2]) for found in items.values() if found}
    return replace(block, skills=block.skills | extremes)


def _write_skills(person: Character, view: View) -> str:
    return "; ".join(f"{name} {level}" for name, level in stats(person).skills.items())


def _set_skills(person: Character, block: StatBlock | None) -> Character:
    """The cell is the whole list, so a skill that it leaves out is dropped."""
    unskilled = replace(stats(person), skills={})
    return person.with_part(StatChanges.from_block(block or StatBlock()).applied_to(unskilled))


def _skill_column(name: str) -> Column[Character]:
    """Unlike the whole list, it leaves the other skills as they are."""

    def write(person: Character, view: View) -> str:
        skills = stats(person).skills
        return next((str(skills[s]) for s in skills if skill_key(s) == skill_key(name)), "")

    def read(text: str) -> int | None:
        check_name(name, name)
        return read_whole(text) if text.strip(DASHES) else None

    def set(person: Character, level: int | None) -> Character:
        if level is None:
            return person
        return person.with_part(StatChanges(skills={name: level}).applied_to(stats(person)))

    return Column(f"Skill: {name}", write, read, set=set)


COLUMNS = (
    Column(
        "Skills",
        _write_skills,
        _read_skills,
        set=_set_skills,
        also=("Skill list", "Stat block", "Stats"),
        hint="Mechanic 15; Physics 14, or a whole stat block",
        spread=Spread("One skill's level", _skill_column, _USUAL_SKILLS),
    ),
    part_column(StatChanges, "st", also=("Strength",)),
    part_column(StatChanges, "dx", also=("Dexterity",)),
    part_column(StatChanges, "iq", also=("Intelligence",)),
    part_column(StatChanges, "ht", also=("Health",)),
    part_column(StatChanges, "will"),
    part_column(StatChanges, "per", also=("Perception",)),
    part_column(StatChanges, "fatigue", also=("FP", "Fatigue points")),
    part_column(StatChanges, "doesnt_sleep", "Doesn't Sleep"),
    part_column(StatChanges, "inventor"),
)
