"""What the workshop needs from a character file."""

from dataclasses import dataclass

from bot.common.names import clean
from bot.games.gurps.equipment import Item
from bot.games.gurps.rules.inventors import Inventor


@dataclass(frozen=True)
class Skill:
    name: str
    speciality: str
    tech_level: str
    level: int  # 0 for a skill that the character cannot use.

    @property
    def title(self) -> str:
        """As a stat block prints it: Engineer/TL9 (Robotics)."""
        tech_level = f"/TL{self.tech_level}" if self.tech_level else ""
        speciality = f" ({self.speciality})" if self.speciality else ""
        return clean(f"{self.name}{tech_level}{speciality}")


@dataclass(frozen=True)
class Sheet:
    name: str  # Empty if the file gives none.
    scores: dict[str, int]  # By the names ST, DX, IQ, HT, Will, Per and FP. HT is always there.
    skills: tuple[Skill, ...]
    doesnt_sleep: bool
    inventor: Inventor = Inventor.ORDINARY
    equipment: tuple[Item, ...] = ()
