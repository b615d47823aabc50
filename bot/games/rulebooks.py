"""Looking up the rules of every game, for /rules."""

import re

from bot.common.errors import Refusal, quoted
from bot.common.names import fold, spelt_like, suggest
from bot.common.reference import Book, RuleEntry
from bot.games.catalog import GAMES


def _key(name: str) -> str:
    return fold(name).replace("-", "").replace("armor", "armour").removesuffix("s")


_FILLER = re.compile(
    r"\b(?:how|what|where|do|does|is|are|can|should|i|we|you|my|our|to|a|an|the|some"
    r"|(?:some)?things?|stuff|rules?|for|about|work|works)\b|[?/]",
    re.I,
)


def _words(text: str) -> str:
    """Each word with a space before it, so that a search can match the starts of words."""
    return "".join(
        f" {word}" for word in re.findall(r"\w+", text.casefold().replace("armor", "armour"))
    )


BOOKS: dict[Book, list[RuleEntry]] = {}
for game in GAMES:
    for book, entries in game.reference.items():
        BOOKS.setdefault(book, []).extend(entries)
BOOK_OF = {entry: book for book, entries in BOOKS.items() for entry in entries}
_CONTENTS = {
    book: RuleEntry(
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
_TOPICS = [(entry, _words(entry.topic)) for entry in _ENTRIES]
_NAMES = [(entry, _words(" ".join(entry.names))) for entry in _ENTRIES]
_TEXTS = [(entry, _words(" ".join(entry.points))) for book in BOOKS.values() for entry in book]
_BY_COMMAND: dict[str, list[RuleEntry]] = {}
for entry in _ENTRIES:
    for command in entry.command_names:
        _BY_COMMAND.setdefault(_key(command[1:]), []).append(entry)
_COMMANDS = [(entry, _words(entry.commands)) for entry in _ENTRIES]


def search(typed: str, limit: int = 25) -> list[RuleEntry]:
    """Entries from the likeliest to the least. Blank lists the books."""
    if not fold(typed):
        return list(_CONTENTS.values())
    answer, others = _matches(typed)
    return [*filter(None, [answer]), *others][:limit]


def look_up(typed: str) -> tuple[RuleEntry | None, list[RuleEntry]]:
    """The entry that was meant, unless the match is poor, and a few that might have been."""
    answer, others = _matches(typed) if fold(typed) else (None, [])
    if not answer and not others:
        books = "; ".join(book.title for book in BOOKS)
        raise Refusal(
            f"There is no rule about {quoted(typed)}. For a list, look up one of: {books}."
        )
    return answer, others[: 4 if answer else 5]


def _matches(typed: str) -> tuple[RuleEntry | None, list[RuleEntry]]:
    """A name or a command is an answer, and so is a close match that has no rival."""
    asked = _FILLER.sub(" ", typed)
    key, words = _key(asked) or _key(typed), _words(asked).split()
    exact = [_BY_KEY[name] for name in (_key(typed), key) if name in _BY_KEY]
    exact += _BY_COMMAND.get(key, [])
    topics, named, commands, mentions = (
        _holding(words, texts) for texts in (_TOPICS, _NAMES, _COMMANDS, _TEXTS)
    )
    found = [*exact, *topics, *named, *commands, *mentions]
    # One word of another name says little: “target” is not a question about “Time on target”.
    close = exact[:1] or topics or (named or commands if len(words) > 1 else [])
    # Among short words, one letter is the difference between “food” and “pod”.
    if not found and len(key) > 4:
        found = close = [_BY_KEY[name] for name in spelt_like(key, _BY_KEY, limit=1, percent=85)]
    found = found or _begun_like(key) or _sharing_a_word(words)
    found = found or [_BY_NAME[name] for name in suggest(typed, _BY_NAME)]
    answer = close[0] if len(close) == 1 else None
    return answer, [entry for entry in dict.fromkeys(found) if entry is not answer]


def _holding(words: list[str], texts: list[tuple[RuleEntry, str]]) -> list[RuleEntry]:
    """The entries in whose text each of these begins a word."""
    for word in words:
        texts = [(entry, text) for entry, text in texts if f" {word}" in text]
    return [entry for entry, _ in texts] if words else []


def _sharing_a_word(words: list[str]) -> list[RuleEntry]:
    return [entry for word in words if len(word) > 2 for entry in _holding([word], _NAMES)]


def _begun_like(key: str) -> list[RuleEntry]:
    """Entries whose names start nearly so, for a slip in a word that is still being typed."""
    starts = {name: name[: len(key)] for name in _BY_KEY if name[:1] == key[:1]}
    close = spelt_like(key, dict.fromkeys(starts.values()), percent=80)
    return [_BY_KEY[name] for best in close for name, start in starts.items() if start == best]
