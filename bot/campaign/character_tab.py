"""The characters in a spreadsheet. Each game adds the columns of its own part."""

from bot.campaign import roster
from bot.engine.characters import Character, CharacterPart
from bot.engine.tabs import Row, Tab, field_column
from bot.engine.transaction import Transaction


def _add(tx: Transaction, row: Row) -> None:
    """They belong to the GMs, until /character give hands them to a player."""
    name = tx.new_name(Character, row.name, hidden=row.hidden)
    person = Character(id=tx.new_id(hidden=row.hidden), name=name, hidden=row.hidden)
    tx.put(row.applied_to(person.with_all(tx.catalog.parts(CharacterPart))))


def _update(tx: Transaction, person: Character, row: Row) -> None:
    tx.put(row.applied_to(person))


CHARACTERS = Tab[Character](
    title="Characters",
    noun=Character.noun,
    also=("Hero", "PC", "NPC", "Person", "People", "Crew", "Roster", "Party"),
    entries=lambda view: view.all(Character),
    columns=(
        field_column(
            Character, "size", "Crew size", also=("Headcount",), hint="1, or a crew's number"
        ),
    ),
    add=_add,
    update=_update,
    rename=roster.rename,
)
