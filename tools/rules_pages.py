"""Writes docs/rules from the entries that /rules shows: python -m tools.rules_pages"""

import re
from pathlib import Path

from bot.common.reference import Book, RuleEntry
from bot.common.wording import sentence
from bot.games.rulebooks import BOOKS

FOLDER = Path(__file__).parents[1] / "docs" / "rules"
_NOTICE = (
    "<!-- Written by `python -m tools.rules_pages` from bot/games/*/reference.py. Edit those. -->"
)


def pages() -> dict[str, str]:
    """Each file's name and text."""
    written = {f"{book.page}.md": _page(book, entries) for book, entries in BOOKS.items()}
    return {"README.md": _index(), **written}


def _index() -> str:
    rows = [f"| [{book.title}]({book.page}.md) | {sentence(book.source)} |" for book in BOOKS]
    return _document(
        "# Rules",
        "The numbers that the bot uses, and how it rules where a source is unclear. In Discord, "
        "`/rules` shows the same entries. They are a reminder: you need the books to play.",
        "\n".join(["| Rules | Source |", "|---|---|", *rows]),
    )


def _page(book: Book, entries: tuple[RuleEntry, ...]) -> str:
    contents = " · ".join(f"[{entry.topic}](#{_anchor(entry.topic)})" for entry in entries)
    source = f"Source: {book.source}. {book.caveat}".strip()
    return _document(f"# {book.title}", source, contents, *map(_section, entries))


def _section(entry: RuleEntry) -> str:
    blocks = [f"## {entry.topic}"]
    for index, (heading, points) in enumerate(entry.sections.items()):
        if index:
            blocks.append(f"**{heading}**")
        blocks.append("\n".join(f"- {_escaped(point)}" for point in points))
    if entry.pages:
        blocks.append(f"Pages: {entry.pages}.")
    if entry.command_names:
        blocks.append(f"Use {', '.join(f'`{name}`' for name in entry.command_names)}.")
    return "\n\n".join(blocks)


def _document(*blocks: str) -> str:
    return "\n\n".join([_NOTICE, *blocks]) + "\n"


def _anchor(topic: str) -> str:
    return re.sub(r"[^\w -]", "", topic.lower()).replace(" ", "-")


def _escaped(text: str) -> str:
    # GitHub would read the text between two dollar signs as mathematics.
    return re.sub(r"([*$<])", r"\\\1", text)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
