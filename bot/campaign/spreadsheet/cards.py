"""The preview of a load, and its menus. Only a GM sees them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from bot.campaign.spreadsheet.changes import Change, by_noun
from bot.campaign.spreadsheet.loading import Outcome, Problem
from bot.campaign.spreadsheet.matching import LEFT_OUT, Choices, Layout
from bot.campaign.spreadsheet.tabs import MARK, all_tabs, columns_of, spreads_of
from bot.common.cards import (
    MENU_OPTIONS,
    Button,
    Card,
    Menu,
    Option,
    Section,
    Tone,
    Verb,
    section,
    strong,
    those,
)
from bot.common.errors import quoted
from bot.common.names import clean, fold
from bot.common.quantities import counted
from bot.common.spreadsheets import column_letter
from bot.engine.characters import Character
from bot.engine.game import Catalog
from bot.engine.tabs import Column

LONGEST_LINE = 400
NAMES_A_LINE = 6
ROWS_A_LINE = 10


class LoadVerb(Verb):
    APPLY = "load.apply"
    SHEET = "load.sheet"
    KIND = "load.kind"
    COLUMN = "load.column"
    TAKE_FOR = "load.take_for"


def preview(
    catalog: Catalog, layouts: Sequence[Layout], outcome: Outcome, choices: Choices, draft: int
) -> Card:
    """`draft` is where the choices are kept, or 0 while there are none."""
    bad = _problem_lines(layouts, outcome.problems)
    ready = bool(outcome.changes) and not bad
    taken = filter(None, map(_columns_section, layouts))
    added = by_noun(outcome.changes, added=True)
    changed = by_noun(outcome.changes, added=False)
    sheet, idle = (
        _focus(layouts, choices),
        "Nothing can be loaded yet" if bad else "Nothing to load",
    )
    apply = Button("Apply", LoadVerb.APPLY, (draft, outcome.stamp), primary=True)
    again = Button("Check again", LoadVerb.SHEET, (draft, sheet))
    return Card(
        title="Load this spreadsheet?" if ready else idle,
        lines=_verdict(layouts, outcome),
        sections=(
            section("To put right", map(_clipped, bad)),
            section("Check the spelling", outcome.lookalikes),
            *taken,
            *(
                section(f"Adds {counted(len(group), noun)}", _listed([c.label for c in group]))
                for noun, group in added.items()
            ),
            *(
                section(f"Changes {counted(len(group), noun)}", map(_change_line, group))
                for noun, group in changed.items()
            ),
            section("Removed since, and not brought back", _listed(outcome.gone)),
        ),
        tone=Tone.BAD if bad else Tone.SECRET,
        buttons=(apply,) if ready else (again,) if bad else (),
        menus=tuple(_menus(catalog, layouts, sheet, draft)),
    )


def column_card(layout: Layout, sheet: int, at: int, draft: int) -> Card:
    """Asks what one column holds."""
    assert layout.tab
    examples = [quoted(clean(cells[at])) for _, cells in layout.rows() if at in cells][:3]
    options = [Option("Leave it out", LEFT_OUT)]
    options += [
        Option(column.heading, column.heading, column.hint[:100])
        for column in columns_of(layout.tab)
        if column.read
    ]
    if at in layout.sheet.rows[layout.header]:
        options += [
            Option(spread.label, spread.label, "The one that its heading names")
            for spread in spreads_of(layout.tab)
        ]
    return Card(
        title=f"What is {_heading(layout, at)}?",
        lines=(f"It begins: {', '.join(examples)}." if examples else "It is empty.",),
        tone=Tone.SECRET,
        buttons=(Button("Back", LoadVerb.SHEET, (draft, sheet)),),
        menus=tuple(_split("Take it for…", LoadVerb.TAKE_FOR, (draft, sheet, at), options)),
    )


def _verdict(layouts: Sequence[Layout], outcome: Outcome) -> tuple[str, ...]:
    if bad := len({(id(problem.layout), problem.row) for problem in outcome.problems}):
        return (
            f"{counted(bad, 'row')} cannot be used. Change the file and load it again,"
            " correct a column with the menus, or add what is missing and tap Check again.",
        )
    if not any(layout.tab for layout in layouts):
        return ("I cannot tell what this holds. Pick the kind of thing below.",)
    if not outcome.changes:
        return ("This spreadsheet would change nothing.",)
    people = any(c.added and c.noun == Character.noun and c.is_public for c in outcome.changes)
    return those(
        (True, "Nothing is charged, and /gm undo takes it all back."),
        (people, "New characters are yours until you hand them over with /character give."),
        (
            outcome.from_elsewhere,
            "This workbook is another campaign's, and brings only what its columns show. To bring"
            " all, with every detail of work under way, use /campaign export and /campaign import.",
        ),
    )


def _columns_section(layout: Layout) -> Section | None:
    """A heading that is the bot's own needs no explaining."""
    title = quoted(clean(layout.sheet.title))
    if layout.tab is None:
        return None if layout.is_the_bots_own else section(title, ["Left out."])
    if not any(layout.rows()):
        return None
    taken, same, left_out = [], [], []
    for at, heading in layout.headings.items():
        column = layout.columns.get(at)
        if column is None and heading != MARK.heading:
            left_out.append(_heading(layout, at))
        elif column and column.read and fold(heading) == fold(column.heading):
            same.append(column.heading)
        elif column and column.read:
            taken.append(f"{_heading(layout, at)} → {strong(column.heading)}")
        elif column and fold(heading) != fold(column.heading) and column is not MARK:
            left_out.append(_heading(layout, at))
    marked = MARK in layout.columns.values()
    lines = those(
        (
            not layout.has_known_headings,
            f"Row {layout.header} is taken for the headings, and is not loaded."
            " If the list has none, add a row of them.",
        ),
        (same, "The workbook's own columns." if marked else f"As headed: {', '.join(same)}"),
        (left_out, _clipped(f"Left out: {', '.join(left_out)}")),
    )
    own = layout.sheet.title == layout.tab.title
    if own and marked and not taken and not left_out:
        return None
    return section(f"{title}, read as {layout.tab.title}", (*taken, *lines))


def _heading(layout: Layout, at: int) -> str:
    heading = clean(layout.sheet.rows[layout.header].get(at, ""))
    return quoted(heading) if heading else f"column {column_letter(at)}"


def _problem_lines(layouts: Sequence[Layout], problems: Sequence[Problem]) -> list[str]:
    """In the file's order. Rows that have just the same faults share a line."""
    order = {id(layout): at for at, layout in enumerate(layouts)}

    def place(problem: Problem) -> tuple[int, int]:
        return order[id(problem.layout)], problem.row

    alike: dict[tuple[int, str], tuple[str, list[str]]] = {}
    for (sheet, row), faults in groupby(sorted(problems, key=place), place):
        causes = " ".join(f"{_column(fault.layout, fault.column)}{fault.cause}" for fault in faults)
        alike.setdefault((sheet, causes.casefold()), (causes, []))[1].append(str(row))
    lines = []
    for (sheet, _), (causes, rows) in alike.items():
        title = f"{clean(layouts[sheet].sheet.title)}, row" if len(layouts) > 1 else "Row"
        for at in range(0, len(rows), ROWS_A_LINE):
            some = rows[at : at + ROWS_A_LINE]
            where = f"{title}{'s' * (len(some) > 1)} {', '.join(some)}"
            lines.append(f"{strong(where)} {causes}")
    return lines


def _column(layout: Layout, column: Column[Any] | None) -> str:
    for at, each in layout.columns.items():
        if each is column:
            named = layout.sheet.rows[layout.header].get(at)
            return f"{_heading(layout, at)}{f' ({column_letter(at)})' if named else ''}: "
    return f"{column.heading} (no such column): " if column else ""


def _change_line(change: Change) -> str:
    return _clipped(f"{change.label}: {'; '.join(change.cells)}")


def _listed(names: Sequence[str]) -> list[str]:
    return [", ".join(names[at : at + NAMES_A_LINE]) for at in range(0, len(names), NAMES_A_LINE)]


def _clipped(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE - 1]}…"


def _focus(layouts: Sequence[Layout], choices: Choices) -> int:
    filled = (at for at, layout in enumerate(layouts) if layout.tab and any(layout.rows()))
    return next(filled, 0) if choices.sheet is None else choices.sheet


def _menus(catalog: Catalog, layouts: Sequence[Layout], sheet: int, draft: int) -> Iterator[Menu]:
    layout = layouts[sheet]
    if len(layouts) > 1:
        options = [
            Option(_label(each.sheet.title), at, each.tab.title if each.tab else "Left out")
            for at, each in enumerate(layouts)
        ]
        title = f"Sheet: {quoted(clean(layout.sheet.title))}"
        yield Menu(title, LoadVerb.SHEET, (draft,), tuple(options))
    kinds = [
        *(Option(title, title) for title in all_tabs(catalog)),
        Option("Leave it out", LEFT_OUT),
    ]
    yield Menu("Change what it holds…", LoadVerb.KIND, (draft, sheet), tuple(kinds))
    if layout.tab:
        options = [
            Option(
                f"{column_letter(at)}: {_label(heading)}",
                at,
                column.heading if column and column.read else "Left out",
            )
            for at, heading in layout.headings.items()
            if (column := layout.columns.get(at)) is not MARK
        ]
        yield from _split("Change a column…", LoadVerb.COLUMN, (draft, sheet), options)


def _label(text: str) -> str:
    return clean(text) or "untitled"


def _split(
    title: str, verb: Verb, args: tuple[int, ...], options: Sequence[Option]
) -> Iterator[Menu]:
    """Each menu's number ends its arguments, since no two may have the same."""
    for at in range(0, len(options), MENU_OPTIONS):
        part = tuple(options[at : at + MENU_OPTIONS])
        yield Menu(f"{title} (more)" if at else title, verb, (*args, at), part)
