"""A sheet joins a campaign, or brings one of its characters up to date."""

from bot.campaign import roster
from bot.campaign.roster import SheetProposal, Traits
from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.engine.characters import Character
from bot.engine.fields import MAX_NAME
from bot.engine.transaction import Transaction
from bot.games.gurps.characters import StatChanges, stats
from bot.games.gurps.equipment import EquipmentChanges
from bot.games.gurps.rules.skills import (
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    LONGEST_NAME,
    MAX_SKILLS,
    skill_key,
)
from bot.games.gurps.rules.stat_blocks import StatBlock
from bot.games.gurps.sheets.sheet import Sheet


def import_sheet(
    tx: Transaction, sheet: Sheet, *, name: str | None, owner: int | None, hidden: bool
) -> Character | SheetProposal:
    """Under `name`, if given. An update replaces the GURPS figures and the equipment."""
    name = clean(name or sheet.name)
    if not name:
        raise Refusal("That sheet has no name. Give one with the name option.")
    skills = usable_skills(sheet)
    known = _namesake(tx, name, hidden=hidden)
    listed = {skill_key(skill) for skill in skills}
    changes = StatChanges.from_block(
        StatBlock(skills, usable_scores(sheet)),
        forget=tuple(
            s for s in (stats(known).skills if known else ()) if skill_key(s) not in listed
        ),
        doesnt_sleep=sheet.doesnt_sleep,
        inventor=sheet.inventor,
    )
    traits = Traits(parts=(changes, EquipmentChanges(items=sheet.equipment)))
    if known is None:
        if len(name) > MAX_NAME:
            raise Refusal(
                f"{quoted(name)} is over {MAX_NAME} characters. Shorten it with the name option."
            )
        return roster.add(tx, name, traits, owner=owner, hidden=hidden)
    if owner not in (None, known.owner):
        raise Refusal(f"{known.name} is already here. To change their player, use /character give.")
    return roster.edit(tx, known, traits)


def usable_scores(sheet: Sheet) -> dict[str, int]:
    """A giant's ST is past what the bot keeps, which is no reason to turn the sheet away."""
    return {name: score for name, score in sheet.scores.items() if 0 <= score <= HIGHEST_SCORE}


def usable_skills(sheet: Sheet) -> dict[str, int]:
    """Levels by name. Of a skill that is listed twice, as at two tech levels, the higher."""
    usable = [skill for skill in sheet.skills if skill.name and skill.level]
    if len(usable) > MAX_SKILLS:
        raise Refusal(f"That sheet has {len(usable):,} skills, and the limit is {MAX_SKILLS}.")
    best: dict[str, tuple[str, int]] = {}
    for skill in sorted(usable, key=lambda skill: -skill.level):
        if skill.level > HIGHEST_LEVEL or len(skill.title) > LONGEST_NAME:
            raise Refusal(
                f"{quoted(skill.title)} is past a limit: a skill's name has at most {LONGEST_NAME}"
                f" characters, and its level is at most {HIGHEST_LEVEL}. Change it on the sheet."
            )
        best.setdefault(skill_key(skill.title), (skill.title, skill.level))
    return dict(sorted(best.values()))


def _namesake(tx: Transaction, name: str, *, hidden: bool) -> Character | None:
    """A GM who leaves out `hidden` still updates a hidden character, and does not expose them."""
    for person in tx.seen.all(Character):
        if fold(name) in (fold(person.name), fold(person.label)) and (person.hidden or not hidden):
            return person
    return None
