"""The rules in brief: what /rules shows, and what docs/rules is written from."""

from bot.rules.errors import Refusal, quoted
from bot.rules.names import fold, suggest
from bot.rules.reference import beams, combining, gurps, inventing, megs, upkeep, vehicles
from bot.rules.reference.entry import Book, Entry


def _key(name: str) -> str:
    return fold(name).replace("-", "").removesuffix("s")


BOOKS: dict[Book, tuple[Entry, ...]] = {
    gurps.BOOK: gurps.ENTRIES,
    inventing.BOOK: inventing.ENTRIES + upkeep.ENTRIES,
    megs.BOOK: megs.ENTRIES,
    combining.BOOK: combining.ENTRIES,
    vehicles.BOOK: vehicles.ENTRIES,
    beams.BOOK: beams.ENTRIES,
}
BOOK_OF = {entry: book for book, entries in BOOKS.items() for entry in entries}
_CONTENTS = {
    book: Entry(
        book.title,
        f"- Look up any of: {'; '.join(entry.topic for entry in entries)}.",
        also=book.also,
    )
    for book, entries in BOOKS.items()
}
BOOK_OF |= {contents: book for book, contents in _CONTENTS.items()}
_ENTRIES = (*_CONTENTS.values(), *(entry for entries in BOOKS.values() for entry in entries))
_BY_NAME = {name: entry for entry in _ENTRIES for name in entry.names}
_BY_KEY = {_key(name): entry for name, entry in _BY_NAME.items()}
_TEXT = {
    entry: " ".join(entry.points).casefold() for entries in BOOKS.values() for entry in entries
}


def search(typed: str, limit: int = 25) -> list[Entry]:
    """Entries by name, then by what they mention, then by near spelling. Blank lists the books."""
    if not (key := fold(typed)):
        return list(_CONTENTS.values())
    alike = suggest(typed, _BY_NAME, limit)
    words = [fold(word) for word in typed.split()]
    found = [
        _BY_KEY.get(_key(typed)),
        *(_BY_NAME[name] for name in alike if key in fold(name)),
        *(entry for entry, text in _TEXT.items() if all(word in text for word in words)),
        *(_BY_NAME[name] for name in alike),
    ]
    return [entry for entry in dict.fromkeys(found) if entry][:limit]


def look_up(typed: str) -> tuple[Entry, list[Entry]]:
    """The best entry, and a few others that might have been meant."""
    found = search(typed, limit=5) if fold(typed) else []
    if not found:
        books = "; ".join(book.title for book in BOOKS)
        raise Refusal(
            f"There is no rule about {quoted(typed)}. For a list, look up one of: {books}."
        )
    return found[0], found[1:]
