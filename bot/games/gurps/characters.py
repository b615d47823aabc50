"""A character's GURPS skills and attributes.

A game asks for a level in one of three ways. Each gives a `SkillLevel`, which shows its working.

- `stats(person).attempt(skill)`: one person's level, by default if need be, or None.
- `required_skill(person, skill)`: the same, or a refusal that says `what_would_serve`.
- `team_levels(people, skills)`: who of a team does the work, and at what levels.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from bot.common.cards import Section, section, those
from bot.common.errors import NoCampaign, Refusal, quoted
from bot.common.names import DASHES, clean, fold, nearest
from bot.engine.characters import WORKING_DAY, Character, CharacterPart, PartChanges, own_character
from bot.engine.fields import Flag, Level, SkillName, Typed, one_of, read_whole, value
from bot.engine.figures import NONE, FigureEditor, Groups, figures
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Job
from bot.games.gurps.rules.defaults import (
    SkillLevel,
    SkillSet,
    defaults_of,
    is_workshop_skill,
    skill_set,
)
from bot.games.gurps.rules.inventors import Inventor
from bot.games.gurps.rules.skills import MAX_SKILLS, SCORE_NAMES, read_skill_names, skill_key
from bot.games.gurps.rules.stat_blocks import StatBlock, read_skills

InventorKind = Annotated[Inventor, one_of(Inventor)]
Skills = Annotated[dict[SkillName, Level], Field(max_length=MAX_SKILLS)]


SKILLS_A_LINE = 6
MOST_SUGGESTIONS = 4
# “Mechanic-12” is more likely a level, as a stat block gives it, than a penalty.
LARGEST_TYPED_PENALTY = 9

_SCORE_FIELDS = {
    "ST": "st",
    "DX": "dx",
    "IQ": "iq",
    "HT": "ht",
    "Will": "will",
    "Per": "per",
    "FP": "fatigue",
}
_MODIFIED = re.compile(r"(.*?[^-+ ])((?: ?[-+] ?\d{1,3})*)")


def _show_skills(skills: Mapping[str, int]) -> str:
    return ", ".join(f"{skill} {level}" for skill, level in skills.items()) or NONE


_SKILL_LIST = Typed(lambda text: {} if fold(text) == NONE else read_skills(text), _show_skills)


@value
class Stats(CharacterPart):
    key: ClassVar[str] = "gurps"
    essentials: ClassVar[str] = "skills"

    skills: Skills = field(default_factory=dict)
    st: Level | None = None
    dx: Level | None = None
    iq: Level | None = None
    ht: Level = 10
    will: Level | None = None
    per: Level | None = None
    fatigue: Level = 10
    fatigue_lost: Level = 0
    doesnt_sleep: Flag = False
    inventor: InventorKind = Inventor.ORDINARY

    @cached_property
    def attributes(self) -> Mapping[str, int]:
        """Those that are known. Will and Per equal IQ unless they were given."""
        scores = {"ST": self.st, "DX": self.dx, "IQ": self.iq, "HT": self.ht}
        for name, score in (("Will", self.will), ("Per", self.per)):
            scores[name] = self.iq if score is None else score
        return {name: score for name, score in scores.items() if score is not None}

    @cached_property
    def _skill_set(self) -> SkillSet:
        return skill_set(tuple(self.skills.items()))

    def attempt(self, skill: str) -> SkillLevel | None:
        """The skill if they have it, or else their best default."""
        return self._skill_set.learnt(skill) or self._skill_set.best_default(skill, self.attributes)

    def level(self, skill: str) -> int | None:
        """Of a skill that they have: never a default."""
        found = self._skill_set.learnt(skill)
        return found.level if found else None

    def lacks(self, skills: Iterable[str]) -> str | None:
        """The first of these skills that the character does not have."""
        return next((skill for skill in skills if not self._skill_set.learnt(skill)), None)

    @property
    def in_use(self) -> bool:
        return bool(self.skills)

    @property
    def next_step(self) -> str | None:
        return "tap New… on the board, for an invention or a device." if self.skills else None

    def scores(self, person: Character) -> tuple[str, ...]:
        return those(
            *((True, f"{name} {score}") for name, score in self.attributes.items()),
            (True, f"fatigue {self.fatigue - self.fatigue_lost} of {self.fatigue}"),
            (person.working_day > WORKING_DAY, f"{person.working_day}-hour days"),
            (self.doesnt_sleep, "Doesn't Sleep"),
            (self.inventor.advantage, self.inventor.advantage),
        )

    def sections(self) -> tuple[Section, ...]:
        skills = [f"{name} {level}" for name, level in sorted(self.skills.items())]
        if len(skills) > 2 * SKILLS_A_LINE:
            starts = range(0, len(skills), SKILLS_A_LINE)
            skills = [", ".join(skills[at : at + SKILLS_A_LINE]) for at in starts]
        return (section("Skills", skills),)

    def changes_from(self, old: Self) -> list[str]:
        was, now = old._exact_levels(), self._exact_levels()
        return [
            *(
                f"{name} {was[key]} → {level}" if key in was else f"{name} {level}"
                for name, level in self.skills.items()
                if was.get(key := skill_key(name)) != level
            ),
            *(f"{name} dropped" for name in old.skills if skill_key(name) not in now),
        ]

    def gains_on(self, old: Self) -> bool:
        was = old._exact_levels()
        return super().gains_on(old) or any(
            level > was.get(key, -1) for key, level in self._exact_levels().items()
        )

    def editors(self, person: Character) -> Iterator[FigureEditor]:
        def set_skills(tx: Transaction, skills: dict[str, int]) -> None:
            # A yes-or-no figure, such as Leadership, may well be a skill too.
            numbers = {fold(figure.label) for figure in figures(person) if not figure.choices}
            if taken := [skill for skill in skills if fold(skill) in numbers]:
                raise Refusal(f"{quoted(taken[0])} is a figure of its own. Set it by that name.")
            tx.put(person.with_part(StatChanges(skills=skills).applied_to(self)))

        def set_level(skill: str, tx: Transaction, text: str) -> None:
            set_skills(tx, {skill: read_whole(text)})

        listed = _show_skills(self.skills)
        yield FigureEditor("skills", listed, lambda tx, text: set_skills(tx, read_skills(text)))
        for skill, level in self.skills.items():
            yield FigureEditor(skill, str(level), partial(set_level, skill))

    def rested(self) -> Self:
        return replace(self, fatigue_lost=0)

    def _exact_levels(self) -> dict[str, int]:
        return {skill_key(name): level for name, level in self.skills.items()}


@value
class StatChanges(PartChanges):
    """A skill that is not listed stays as it is."""

    key: ClassVar[str] = Stats.key
    of: ClassVar[type[CharacterPart]] = Stats
    groups: ClassVar[Groups] = {
        "Skills": ("skills",),
        "Attributes": ("st", "dx", "iq", "will", "per"),
        "Health": ("ht", "fatigue", "doesnt_sleep"),
        "Inventing": ("inventor",),
    }
    hints: ClassVar[Mapping[str, str]] = {
        "skills": "Only the skills left here change. Write them like: Physics 15, Mechanic 12",
    }

    skills: Annotated[Skills, _SKILL_LIST] = field(default_factory=dict)
    forget: tuple[SkillName, ...] = ()
    st: Level | None = None
    dx: Level | None = None
    iq: Level | None = None
    ht: Level | None = None
    will: Level | None = None
    per: Level | None = None
    fatigue: Level | None = None
    doesnt_sleep: Flag | None = None
    inventor: InventorKind | None = None

    @classmethod
    def from_block(cls, block: StatBlock, **options: Any) -> Self:
        """`options` are further fields. One that is not None overrules the block."""
        read: dict[str, Any] = {_SCORE_FIELDS[name]: score for name, score in block.scores.items()}
        read |= {"skills": block.skills, "doesnt_sleep": block.doesnt_sleep or None}
        read["inventor"] = block.inventor if block.inventor.advantage else None
        return cls(**read | {name: given for name, given in options.items() if given is not None})

    def options(self) -> dict[str, str]:
        given = self.given()
        scores = {name: given[key] for name, key in _SCORE_FIELDS.items() if key in given}
        lines = [f"{name} {level}" for name, level in (scores | self.skills).items()]
        lines += those((self.doesnt_sleep, "Doesn't Sleep"))
        lines += filter(None, [self.inventor and self.inventor.advantage])
        typed = {"skills": "\n".join(lines), "drop_skills": "\n".join(self.forget)}
        # Left as options of their own, these would overrule what is typed among the skills.
        return typed | dict.fromkeys(("ht", "fatigue", "doesnt_sleep", "inventor"), "")

    def check(self, person: Character) -> None:
        known = {skill_key(name) for name in stats(person).skills}
        if unknown := [name for name in self.forget if skill_key(name) not in known]:
            raise Refusal(f"{person.name} has no skill called {quoted(unknown[0])}.")

    def applied_to(self, part: Any) -> Any:
        replaced = {skill_key(name) for name in (*self.forget, *self.skills)}
        given = self.given()
        # A sheet may hold an attribute among its skills, which would hide the new score.
        replaced |= {key for key, name in SCORE_NAMES.items() if _SCORE_FIELDS[name] in given}
        kept = {
            name: level for name, level in part.skills.items() if skill_key(name) not in replaced
        }
        given["skills"] = kept | self.skills
        if isinstance(part, StatChanges):
            given["forget"] = (*part.forget, *self.forget)
        return replace(part, **given)


def stats(person: Character) -> Stats:
    return person.part(Stats)


def team_levels(
    people: Iterable[Character], skills: Sequence[str]
) -> dict[int, tuple[SkillLevel, ...]]:
    """Those who do the work, by id, each with a level for every skill. The rest sit it out.

    A default is used only when nobody who can do the work has the skill.
    """
    team = {}
    for person in people:
        levels = tuple(filter(None, map(stats(person).attempt, skills)))
        if len(levels) == len(skills):
            team[person.id] = levels
    for at in range(len(skills)):
        team = {id: levels for id, levels in team.items() if not levels[at].by_default} or team
    return team


def required_skill(person: Character, skill: str) -> SkillLevel:
    if found := stats(person).attempt(skill):
        return found
    lack = f"{person.name} has no skill called {quoted(skill)}."
    raise Refusal(f"{lack} {what_would_serve(person, skill)}")


def what_would_serve(person: Character, skill: str) -> str:
    """For someone who lacks a skill: what they have that would serve, or else what to add."""
    known = stats(person)
    if found := known.attempt(skill):
        return f"Their {found.source} {found.base} would serve, at {found.level}."
    if is_workshop_skill(skill) and (others := list(filter(is_workshop_skill, known.skills))):
        others.sort(key=lambda name: -known.skills[name])
        listed = " or ".join(f"{name} {known.skills[name]}" for name in others[:MOST_SUGGESTIONS])
        return f"They have {listed}, which would serve if the work called for that instead."
    if close := nearest(skill, known.skills):
        return f"Did you mean {' or '.join(close)}?"
    if sources := defaults_of(skill):
        return (
            f"Add it with “Skills” on their panel, or what it defaults to: {' or '.join(sources)}."
        )
    return "Add it with “Skills” on their panel."


@value
class SkilledJob(Job):
    """Work that is done by those whom `team_levels` picks from its whole team, away or not."""

    def lacking(self, person: Character, view: View) -> str | None:
        skills = self.work.skills if self.work else ()
        missing = stats(person).lacks(skills)
        if missing is None or not team_levels([person], skills):
            return missing
        team = [view.get(Character, shift.character) for shift in self.team]
        if any(stats(member).lacks(skills) is None for member in team):
            return missing
        return None if person.id in team_levels(team, skills) else missing


class Target(NamedTuple):
    """What a roll is made against, and how that was arrived at."""

    level: int
    shown: str


def read_target(view: View | None, user: int, typed: str, name: str | None = None) -> Target:
    """A number, or a skill or attribute of the user's character, with any modifiers: “HT-2”."""
    typed = re.sub(f"[{DASHES}]", "-", clean(typed))
    parts = _MODIFIED.fullmatch(typed)
    skill, signs = (parts[1], parts[2].replace(" ", "")) if parts else (typed, "")
    modifiers = [int(modifier) for modifier in re.findall(r"[-+]\d+", signs)]
    if not any(map(str.isalpha, skill)):
        if view and name is not None:
            view.find(Character, name)  # A hidden name, misspelt, must not be shown with a roll.
        level = read_whole(skill)
        shown = f"Skill {level}"
    elif view is None:
        raise NoCampaign(
            "There is no campaign here to look that skill up in.", "Give it as a number."
        )
    else:
        person = own_character(view, user, name)
        if stats(person).level(typed) is not None:  # Its name may end so: Physics/TL5+1.
            skill, modifiers = typed, []
        if min(modifiers, default=0) < -LARGEST_TYPED_PENALTY:
            raise Refusal(
                f"{quoted(typed)} could be a level or a penalty. Give the name alone, or a number."
            )
        found = _skill_or_attribute(person, skill)
        level, shown = found.level, f"{person.name}'s {found}"
    if abs(level := level + sum(modifiers)) > 100:
        raise Refusal("A skill must be 100 or less.")
    return Target(level, f"{shown}{signs} = {level}" if modifiers else shown)


def _skill_or_attribute(person: Character, name: str) -> SkillLevel:
    known, attribute = stats(person), SCORE_NAMES.get(fold(name))
    if attribute and attribute in known.attributes and known.level(name) is None:
        return SkillLevel(attribute, attribute, known.attributes[attribute])
    if known.level(name) is None and attribute not in (None, "FP"):
        raise Refusal(
            f"{person.name}'s {attribute} has not been given. Add it with “Skills” on their panel,"
            f" as in {attribute} 12."
        )
    # Other skills have defaults of their own, which the bot does not know.
    if known.level(name) is None and not is_workshop_skill(name):
        close = nearest(name, known.skills)
        hint = (
            f"Did you mean {' or '.join(close)}?"
            if close
            else "Add it with “Skills” on their panel."
        )
        raise Refusal(f"{person.name} has no skill called {quoted(name)}. {hint}")
    return required_skill(person, name)


def skill_level(view: View | None, user: int, skill: str, name: str | None = None) -> int:
    return read_target(view, user, skill, name).level


SkillNames = Annotated[
    tuple[SkillName, ...], Field(min_length=1, max_length=8), Typed(read_skill_names, "; ".join)
]
