"""Rolls that change nothing. They work without a campaign, and use one where there is one."""

from random import Random
from typing import NamedTuple

from bot.campaign.action import Action
from bot.campaign.card import mention
from bot.campaign.characters import Character, own_character, skill_level
from bot.campaign.state import View
from bot.rules import gurps
from bot.rules.names import clean


class Roller(NamedTuple):
    """Who is rolling, what they know of the campaign, and with which dice."""

    view: View | None
    user: int
    rng: Random

    def by_hand(self, rolled: str | None) -> str | None:
        return self.view.hand_dice(rolled) if self.view else rolled

    def level(self, skill: str, character: str | None) -> int:
        return skill_level(self.view, self.user, skill, character)

    def check(
        self, skill: str, modifier: int, character: str | None, rolled: str | None
    ) -> gurps.Check:
        level = self.level(skill, character) + modifier
        gurps.require_attempt(level, "that")
        return gurps.check(level, self.rng, self.by_hand(rolled))

    def describe(self, skill: str, character: str | None, modifier: int = 0) -> str:
        """“Kim's Physics 14, modifier -2”, or “Skill 14”."""
        name = "Skill"
        if self.view and any(map(str.isalpha, skill)):
            name = f"{own_character(self.view, self.user, character).name}'s {clean(skill)}"
        modified = f", modifier {modifier:+}" if modifier else ""
        return f"{name} {self.level(skill, character)}{modified}"


def names_hidden(view: View, *characters: str | None) -> bool:
    return any(view.find(Character, name).hidden for name in characters if name is not None)


def behind_the_screen(action: Action) -> Roller:
    """A player sees their own secret roll, so it must not draw on the GM's dice."""
    rng = action.dice.secret if action.is_gm(action.user) else action.dice.open
    return Roller(action.seen, action.user, rng)


def tell_gms(action: Action, text: str) -> str:
    one_line = "; ".join(text.splitlines())
    action.tell(f"{mention(action.user)} rolls in secret. {one_line}", secret=True)
    return text
