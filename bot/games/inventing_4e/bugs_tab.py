"""The unseen bugs of copies and of modified devices, in a GM's spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.engine.fields import read_whole
from bot.engine.tabs import Column, Row, Tab, blaming, name_column, named
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices.device import Device
from bot.games.inventing_4e.bugs import TABLE_BUG
from bot.games.inventing_4e.gadgets import GadgetSecrets
from bot.games.inventing_4e.invention import MINOR_BUGS, Invention
from bot.games.production import cells
from bot.games.production.design import CopySecrets, Flaw

MOST_SKILL = 1000
_USUAL_BUGS = (TABLE_BUG, *(Flaw(name=name, description=text) for name, text in MINOR_BUGS.items()))


class DeviceBugs(NamedTuple):
    id: int
    """The device's."""
    name: str
    copy: CopySecrets | None
    changes: GadgetSecrets | None
    hidden: bool = True
    """Even for an open device, so that players are never told of a row."""


def _entries(view: View) -> Iterator[DeviceBugs]:
    devices = view.all(Device)
    namesakes = Counter(fold(device.name) for device in devices)
    for device in devices:
        copy, changes = view.maybe(CopySecrets, device.id), view.maybe(GadgetSecrets, device.id)
        if copy or changes:
            name = device.label if namesakes[fold(device.name)] > 1 else device.name
            yield DeviceBugs(device.id, name, copy, changes)


def _write(secrets: CopySecrets | GadgetSecrets | None) -> str:
    return cells.write_flaws(secrets.unseen) if secrets else ""


DESIGN: Column[DeviceBugs] = name_column(
    "Copy of", Invention, lambda entry: entry.copy.design if entry.copy else None, secret=True
)
FROM_DESIGN = Column[DeviceBugs](
    "Bugs from its design",
    lambda entry, _: _write(entry.copy),
    cells.read_list,
    secret=True,
    hint="those yet to surface in this copy: Rattles; Cuts out (major)",
)
SKILL = Column[DeviceBugs](
    "Modified at skill",
    lambda entry, _: str(entry.changes.skill) if entry.changes else "",
    read_whole,
    secret=True,
    hint="the Gadgeteer's, which each use is rolled against",
)
FROM_CHANGES = Column[DeviceBugs](
    "Bugs from modifying",
    lambda entry, _: _write(entry.changes),
    cells.read_list,
    secret=True,
    hint="those yet to surface: Rattles; Drifts",
)


def _add(tx: Transaction, row: Row) -> None:
    if (device := named(tx, Device, row.name)) is None:
        raise Refusal(f"There is no device called {row.name}. Add it on the Devices tab.")
    _store(tx, device, row)


def _store(tx: Transaction, device: Device, row: Row) -> None:
    _store_copy(tx, device, row)
    _store_changes(tx, device, row)


def _store_copy(tx: Transaction, device: Device, row: Row) -> None:
    copy, listed = tx.maybe(CopySecrets, device.id), row.get(FROM_DESIGN, ())
    if design := row.find(tx, DESIGN, Invention):
        with blaming(DESIGN):
            if design.hidden != device.hidden:
                raise Refusal(f"{design.name} and its copies must both be hidden, or neither.")
        unseen = copy.unseen if copy else design.unseen(tx)
        copy = tx.put(CopySecrets(id=device.id, design=design.id, unseen=unseen))
    elif DESIGN in row and copy:
        tx.drop(copy)
        copy = None
    with blaming(FROM_DESIGN):
        if copy and FROM_DESIGN in row:
            design = tx.get(Invention, copy.design)
            known = (*copy.unseen, *design.known_to_gm(tx), TABLE_BUG)
            tx.put(replace(copy, unseen=cells.find_flaws(design, listed, known)))
        elif listed:
            raise Refusal(f"Say what it is a copy of, under “{DESIGN.heading}”.")


def _store_changes(tx: Transaction, device: Device, row: Row) -> None:
    changes, listed = tx.maybe(GadgetSecrets, device.id), row.get(FROM_CHANGES, ())
    unseen = changes.unseen if changes else ()
    if (skill := row.get(SKILL)) is not None:
        with blaming(SKILL):
            if not 0 <= skill <= MOST_SKILL:
                raise Refusal(f"A skill can be from 0 to {MOST_SKILL:,}.")
        changes = tx.put(GadgetSecrets(id=device.id, skill=skill, unseen=unseen))
    elif SKILL in row and changes:
        tx.drop(changes)
        changes = None
    with blaming(FROM_CHANGES):
        if changes and FROM_CHANGES in row:
            found = cells.read_flaws(listed, (*unseen, *_USUAL_BUGS), Invention.flaw_word)
            tx.put(replace(changes, unseen=found))
        elif listed:
            raise Refusal(f"Give the skill for its uses, under “{SKILL.heading}”.")


DEVICE_BUGS = Tab[DeviceBugs](
    title="Device bugs",
    noun="bug list",
    after=("Devices", "Inventions"),
    entries=_entries,
    columns=(DESIGN, FROM_DESIGN, SKILL, FROM_CHANGES),
    add=_add,
    update=lambda tx, entry, row: _store(tx, tx.get(Device, entry.id), row),
)
