"""Which skill serves for which, and at what level."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.games.gurps.rules.skills import skill_key

OTHER_SPECIALITY = -4

# A skill, then what it defaults to. “(same)” is the speciality that is wanted.
_DEFAULTS: Mapping[str, Mapping[str, int]] = {
    "Engineer": {"Mechanic (same)": -6, "Armoury (same)": -6},
    "Engineer (Electrical)": {"Electrician": -6},
    "Engineer (Electronics)": {"Electronics Repair": -6},
    "Mechanic": {"Engineer (same)": -4, "Machinist": -5, "IQ": -5},
    "Electronics Repair": {
        "Electronics Operation (same)": -3,
        "Engineer (Electronics)": -3,
        "IQ": -5,
    },
    "Electronics Repair (Computers)": {"Computer Operation": -5},
    "Electrician": {"Engineer (Electrical)": -3, "IQ": -5},
    "Armoury": {"Engineer (same)": -4, "IQ": -5},
    "Armoury (Body Armor)": {"Smith": -3, "Machinist": -3},
    "Armoury (Melee Weapons)": {"Smith": -3, "Machinist": -3},
    "Armoury (Small Arms)": {"Machinist": -5},
    "Machinist": {"Mechanic": -5, "IQ": -5},
    "Scrounging": {"Per": -4},
}
_DEFAULTS_BY_KEY = {skill_key(skill): sources for skill, sources in _DEFAULTS.items()}
_WORKSHOP = {*_DEFAULTS_BY_KEY, skill_key("Electronics"), skill_key("Electronics Operation")}
_ARMOUR = ("armor", "battlesuit", "shield")


class SkillLevel(NamedTuple):
    """The level at which someone attempts a skill, and the entry on their sheet that gives it."""

    skill: str
    source: str
    base: int
    penalty: int = 0

    @property
    def level(self) -> int:
        return self.base + self.penalty

    @property
    def by_default(self) -> bool:
        return self.penalty != 0

    @property
    def working(self) -> str:
        """“default from IQ 14 - 5”, or nothing for a skill that they have."""
        return f"default from {self.source} {self.base} - {-self.penalty}" if self.penalty else ""

    def __str__(self) -> str:
        """“Mechanic 15”, or “Mechanic 9 (default from IQ 14 - 5)”."""
        if self.by_default:
            return f"{self.skill} {self.level} ({self.working})"
        return f"{self.source} {self.level}"


class SkillSet:
    """One person's skills, indexed. Make one with `skill_set`."""

    def __init__(self, skills: Iterable[tuple[str, int]]) -> None:
        self._specialities: dict[str, dict[str, tuple[str, int]]] = {}
        for name, level in sorted(skills, key=lambda pair: -pair[1]):
            skill, speciality = _parts(name)
            self._specialities.setdefault(skill, {}).setdefault(speciality, (name, level))

    @lru_cache(maxsize=1024)  # noqa: B019 (`skill_set` keeps the instances alive anyway)
    def learnt(self, wanted: str) -> SkillLevel | None:
        """The skill itself. Where either side names no speciality, any will do."""
        found = self._entry(*_parts(wanted))
        return SkillLevel(wanted, *found) if found else None

    def best_default(self, wanted: str, attributes: Mapping[str, int]) -> SkillLevel | None:
        """A default never rests on another default."""
        return max(self._defaults(wanted, attributes), key=lambda d: d.level, default=None)

    def _entry(self, skill: str, speciality: str) -> tuple[str, int] | None:
        if (known := self._specialities.get(skill)) is None:
            return None
        return known.get(speciality) or known.get("") if speciality else next(iter(known.values()))

    def _defaults(self, wanted: str, attributes: Mapping[str, int]) -> Iterator[SkillLevel]:
        skill, speciality = _parts(wanted)
        for other, entry in self._specialities.get(skill, {}).items():
            if skill != skill_key("Armoury") or _is_armour(other) == _is_armour(speciality):
                yield SkillLevel(wanted, *entry, OTHER_SPECIALITY)
        for source, penalty in defaults_of(wanted).items():
            if source in attributes:
                yield SkillLevel(wanted, source, attributes[source], penalty)
            elif found := self._entry(*_parts(source)):
                yield SkillLevel(wanted, *found, penalty)


@lru_cache(maxsize=256)  # A character is remade at every change, mostly with the same skills.
def skill_set(skills: tuple[tuple[str, int], ...]) -> SkillSet:
    return SkillSet(skills)


@lru_cache(maxsize=1024)
def defaults_of(wanted: str) -> Mapping[str, int]:
    """The other skills and the attributes that a skill defaults to, with their penalties."""
    skill, speciality = _parts(wanted)
    same = f" ({wanted.partition('(')[2].rpartition(')')[0] or speciality})" if speciality else ""
    sources = {**_DEFAULTS_BY_KEY.get(skill_key(wanted), {}), **_DEFAULTS_BY_KEY.get(skill, {})}
    return {source.replace(" (same)", same): penalty for source, penalty in sources.items()}


def is_workshop_skill(name: str) -> bool:
    return _parts(name)[0] in _WORKSHOP


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, str]:
    skill, _, speciality = skill_key(name).partition("(")
    return skill, speciality.removesuffix(")")


def _is_armour(speciality: str) -> bool:
    return any(word in speciality for word in _ARMOUR)
