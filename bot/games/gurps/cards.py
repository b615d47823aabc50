"""Cards about GURPS characters."""

from dataclasses import replace

from bot.campaign.character_cards import character_card
from bot.common.cards import Card, section, those
from bot.common.errors import quoted
from bot.common.quantities import counted
from bot.engine.characters import Character
from bot.engine.views import ThingView
from bot.games.gurps.rules.skills import HIGHEST_SCORE
from bot.games.gurps.rules.stat_blocks import StatBlock
from bot.games.gurps.sheets import Sheet
from bot.games.gurps.sheets.importing import usable_scores

MOST_LEFT_OUT = 20


def imported_card(sheet: Sheet, view: ThingView, person: Character) -> Card:
    kept = usable_scores(sheet)
    notes = [
        f"Its {name} of {score} is left out: scores are 0 to {HIGHEST_SCORE}."
        for name, score in sheet.scores.items()
        if name not in kept
    ]
    if "FP" not in sheet.scores:
        notes.append("It has no FP: set the fatigue pool with “Health” on their panel.")
    notes.append("Import it again whenever it changes.")
    return replace(character_card(view, person), footer=" ".join(notes))


def reading_card(block: StatBlock) -> Card | None:
    """How a stat block was read. A plain list of skills needs none."""
    if not (block.left_out or block.scores or block.advantages):
        return None
    taken = those(
        *((True, f"{name} {score}") for name, score in block.scores.items()),
        *((True, advantage) for advantage in block.advantages),
        (block.skills, counted(len(block.skills), "skill")),
    )
    unlisted = len(block.left_out) - MOST_LEFT_OUT
    left_out = those(
        *((True, quoted(text, limit=100)) for text in block.left_out[:MOST_LEFT_OUT]),
        (unlisted > 0, f"{unlisted} more passages"),
        (block.has_working, "Point costs and relative levels"),
    )
    no_fatigue = "ST" in block.scores and "FP" not in block.scores
    return Card(
        title="How that was read",
        sections=(section("Taken", [", ".join(taken)]), section("Left out", left_out)),
        footer="It gives no FP. Set the fatigue pool with “Health” on their panel: it is ST in 3rd"
        " edition, and HT in 4th." * no_fatigue,
    )
