"""A GM's power to change any figure of anything. It is written once, for every kind of record."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.campaign.roster import SheetProposal
from bot.common.cards import verbatim
from bot.common.errors import Refusal
from bot.common.names import clean, fold
from bot.common.quantities import read_number, show_number
from bot.engine import approval, figures
from bot.engine.fields import MOMENT, Typed, read_moment, unchecked
from bot.engine.figures import Figure, FigureEditor
from bot.engine.panels import HOME
from bot.engine.records import Record, Secret, Thing
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, View
from bot.engine.work import Job

THE_CAMPAIGN = "the campaign"
_BLANK = "blank"
MOST_HOURS_LEFT = 10**12
"""Above any work that the rules give, with room for a setback to add to it."""


def subject(campaign: GMView, name: str | int) -> Thing | None:
    """The thing of that name or id, or None for the campaign itself."""
    key = fold(name) if isinstance(name, str) else name
    return None if key in (HOME, fold(THE_CAMPAIGN), "campaign") else campaign.find(Thing, name)


def editors(campaign: GMView, thing: Thing | None) -> dict[str, FigureEditor]:
    """Every figure of a thing, and of the records that share its id."""
    return _editors(campaign, _records(campaign, thing))


def listed(campaign: GMView, thing: Thing | None) -> list[FigureEditor]:
    """Those of the games that the table plays. The others can still be set by name."""

    def as_played(holder: Any) -> Any:
        if isinstance(holder, SheetProposal):
            return unchecked(holder, terms=campaign.as_played(holder.terms))
        return campaign.as_played(holder)

    labels = _editors(campaign, map(as_played, _records(campaign, thing)))
    return [editor for label, editor in editors(campaign, thing).items() if label in labels]


def find_editor(campaign: GMView, thing: Thing | None, label: str) -> FigureEditor:
    return figures.pick(editors(campaign, thing), label)


def _records(campaign: GMView, thing: Thing | None) -> list[Record]:
    records = campaign.sharing(thing.id if thing else 0)
    if thing and (secrets := approval.secrets_for(campaign, thing)) and secrets not in records:
        records.append(secrets)
    return sorted(records, key=lambda record: record is not thing)


def _editors(campaign: GMView, records: Iterable[Record]) -> dict[str, FigureEditor]:
    found: dict[str, FigureEditor] = {}
    for record in records:
        plain = (
            FigureEditor(
                f.label,
                f.shown(record),
                partial(_set_field, record, f),
                isinstance(record, Secret),
                f.choices,
            )
            for f in map(partial(_dated, campaign), figures.figures(record))
        )
        special = campaign.catalog.type_of(record).editors(record, campaign)
        for editor in (*_hours_left(record, campaign), *special, *plain):
            found.setdefault(editor.label, editor)
    return found


def override(tx: Transaction, name: str | int, label: str, text: str, reason: str = "") -> None:
    tx.require_gm("override a figure")
    thing = subject(tx, name)
    editor = find_editor(tx, thing, label)
    if re.match(r"\s*\+ ?[$\d]", text):
        held = editor.shown or _BLANK
        raise Refusal(f"Give the new figure itself, with no plus sign. It is now {held}.")
    editor.set(tx, text)
    now = tx.maybe(Thing, thing.id) if thing else None
    after = editors(tx, now).get(editor.label) if now or not thing else None
    shown = (after.shown if after else clean(text)) or _BLANK
    # An unset figure is often worked out by the rules, so "it was none" would be untrue.
    was = "" if editor.shown == figures.NONE else f" (it was {editor.shown or _BLANK})"
    why = f" Reason: {verbatim(clean(reason))}" if clean(reason) else ""
    what = f"{thing.name}'s" if thing else "the campaign's"
    change = f"The GM sets {what} {editor.label} to {shown}{was}.{why}"
    tx.tell(change, *filter(None, [thing]), secret=editor.secret)


def _dated(view: View, figure: Figure) -> Figure:
    """A day is read and shown as a date too, in a campaign that has dates."""
    if figure.typed != MOMENT:
        return figure
    read = partial(read_moment, start=view.settings.start_date, now=view.now)
    return replace(figure, typed=Typed(read, view.day))


def _set_field(record: Record, figure: Figure, tx: Transaction, text: str) -> None:
    changed = figure.changed(record, text)
    if isinstance(record, Thing) and figure.path == ("name",):
        tx.changed_name(record, text)
    tx.put_override(changed, record)


def _hours_left(job: Record, view: View) -> Iterable[FigureEditor]:
    if not isinstance(job, Job):
        return

    def set_to(tx: Transaction, text: str) -> None:
        hours = read_number(re.sub(r"(man-)?h(ours?|rs?)?$", "", text.lower()))
        if not 0 <= hours <= MOST_HOURS_LEFT or job.work is None:
            raise Refusal(f"Hours left cannot be negative, or over {MOST_HOURS_LEFT:,}.")
        tx.put(replace(job, work=job.work.with_hours_left(float(hours), tx.now)))

    if job.work:
        yield FigureEditor("hours left", show_number(job.work.hours_left(view.now)), set_to)
