"""Inventions in a spreadsheet."""

from dataclasses import fields, replace
from functools import partial
from typing import Any

from bot.common.errors import Refusal
from bot.common.quantities import read_list, read_number, show_number
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import YES_OR_NO, read_flag, read_whole
from bot.engine.tabs import Column, Row, Tab, blaming, field_column, name_column, read_name
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Shift
from bot.games.devices.device import Device
from bot.games.gurps.characters import stats
from bot.games.inventing_4e import overrides, working
from bot.games.inventing_4e.invention import Invention, Step, secrets_of
from bot.games.inventing_4e.terms import Terms
from bot.games.production import output
from bot.games.production.batches import share_team
from bot.games.production.design import Flaw
from bot.games.production.flaws import MOST_FLAWS

_HEADINGS = {"tls_ahead": "TLs ahead", "inventor_tls_ahead": "Inventor's TLs ahead"}
_REQUIRED = ("complexity", "retail", "skills")
MOST_HOURS = 10**9


def _term(name: str) -> Column[Invention]:
    kind: Any = Terms
    plain = field_column(kind, name, _HEADINGS.get(name, ""), required=name in _REQUIRED)

    def set(invention: Invention, given: Any) -> Invention:
        assert plain.set
        return replace(invention, terms=plain.set(invention.terms, given))

    return replace(plain, write=lambda invention, view: plain.write(invention.terms, view), set=set)


def _hours_left(invention: Invention, view: View) -> str:
    work = invention.work if invention.step is Step.PROTOTYPE else None
    return show_number(work.hours_left(view.now)) if work else ""


def _assistants(invention: Invention, view: View) -> str:
    others = (shift.character for shift in invention.team if shift.character != invention.payer)
    return "; ".join(view.get(Character, id).label for id in others)


def _bug_count(invention: Invention, view: View, *, major: bool) -> str:
    return str(sum(bug.major == major for bug in secrets_of(view, invention).bugs) or "")


_TERMS = {field.name: _term(field.name) for field in fields(Terms)}
LEAD: Column[Invention] = name_column(
    "Lead", Character, lambda invention: invention.payer, also=("Led by",), required=True
)
STEP: Column[Invention] = Column(
    "Step", lambda i, _: i.step, overrides.STEP.read, hint="concept, prototype or built"
)
HOURS_LEFT = Column("Hours left", _hours_left, read_number, hint="of an attempt that is paid for")
FACILITIES: Column[Invention] = Column(
    "Has facilities", lambda i, _: YES_OR_NO[not i.facilities], read_flag, hint="yes or no"
)
ASSISTANTS = Column(
    "Assistants", _assistants, lambda text: [*filter(None, map(read_name, read_list(text)))]
)
PROTOTYPE: Column[Invention] = name_column("Prototype", Device, lambda i: i.prototype)
LINES: Column[Invention] = Column("Lines", lambda i, _: str(i.lines), read_whole)
FLAWED: Column[Invention] = Column(
    "Flawed theory",
    lambda invention, view: YES_OR_NO[not secrets_of(view, invention).flawed_theory],
    read_flag,
    secret=True,
)
BUGS = {
    major: Column(f"Unseen {size} bugs", partial(_bug_count, major=major), read_whole, secret=True)
    for major, size in ((False, "minor"), (True, "major"))
}


def add(tx: Transaction, row: Row) -> None:
    lead = _lead(tx, row)
    name = tx.new_name(Invention, row.name, hidden=row.hidden)
    complexity = row.get(_TERMS["complexity"])
    with blaming(_TERMS["retail"]):
        retail = row.get(_TERMS["retail"])
        terms = Terms(complexity=complexity, retail=retail, inventor=stats(lead).inventor)
    invention = Invention(
        id=tx.new_id(hidden=row.hidden),
        name=name,
        hidden=row.hidden,
        terms=terms,
        leaders=(lead.id,),
        team=(Shift(character=lead.id),),
        began=tx.now,
    )
    update(tx, tx.put(invention), row)


def update(tx: Transaction, old: Invention, row: Row) -> None:
    def latest() -> Invention:
        return tx.get(Invention, old.id)

    overrides.store(_with_people(tx, row.applied_to(old), row), old, tx)
    share_team(tx, latest())
    if FACILITIES in row:
        tx.put(overrides.equipped(latest(), row.get(FACILITIES)))
    if device := row.find(tx, PROTOTYPE, Device):
        with blaming(PROTOTYPE):
            if device.hidden != old.hidden or row.get(STEP, old.step) not in _ONCE_BUILT:
                raise Refusal("Only an invention that is built, and as open as it is, has one.")
        tx.put(replace(latest(), prototype=device.id))
    if LINES in row:
        with blaming(LINES):
            output.lines_editor(latest()).set(tx, str(row.get(LINES, 0)))
    with blaming(STEP):
        overrides.move_to(tx, latest(), row.get(STEP, old.step))
    if tx.maybe(Invention, old.id):
        _set_hours(tx, latest(), row)
        _set_secrets(tx, latest(), row)


_ONCE_BUILT = (Step.BUILT, Step.ABANDONED)


def _lead(tx: Transaction, row: Row) -> Character:
    with blaming(LEAD):
        if (lead := row.find(tx, LEAD, Character)) is None:
            raise Refusal("An invention needs someone to lead it.")
    return lead


def _with_people(tx: Transaction, invention: Invention, row: Row) -> Invention:
    if LEAD in row:
        with blaming(LEAD):
            require_same_side(invention, lead := _lead(tx, row))
        invention = replace(invention, leaders=(lead.id,))
    if ASSISTANTS not in row:
        return invention
    shifts = {shift.character: shift for shift in invention.team}
    with blaming(ASSISTANTS):
        people = [tx.find(Character, name) for name in row.get(ASSISTANTS, ())]
        for person in people:
            require_same_side(invention, person)
        ids = dict.fromkeys((invention.payer, *(person.id for person in people)))
        return replace(invention, team=tuple(shifts.get(id, Shift(character=id)) for id in ids))


def _set_hours(tx: Transaction, invention: Invention, row: Row) -> None:
    if (hours := row.get(HOURS_LEFT)) is None:
        return
    with blaming(HOURS_LEFT):
        if invention.step is not Step.PROTOTYPE or not 0 <= hours <= MOST_HOURS:
            raise Refusal(f"Only an attempt at a prototype has hours left, up to {MOST_HOURS:,}.")
    begun = replace(overrides.equipped(invention, True), attempts=max(invention.attempts, 1))
    tx.put(working.with_work(tx, begun, float(hours)))


def _set_secrets(tx: Transaction, invention: Invention, row: Row) -> None:
    secrets = old = secrets_of(tx, invention)
    if FLAWED in row:
        secrets = replace(secrets, flawed_theory=row.get(FLAWED, False))
    for major, column in BUGS.items():
        if column not in row:
            continue
        with blaming(column):
            if not 0 <= (count := row.get(column, 0)) <= MOST_FLAWS:
                raise Refusal(f"That must be from 0 to {MOST_FLAWS}.")
        alike = [bug for bug in secrets.bugs if bug.major == major]
        alike += [Flaw(name="Bug", major=major)] * count
        others = (bug for bug in secrets.bugs if bug.major != major)
        secrets = replace(secrets, bugs=(*others, *alike[:count]))
    if secrets != old:
        tx.put(secrets)


def rename(tx: Transaction, invention: Invention, name: str) -> None:
    overrides.store(replace(invention, name=tx.changed_name(invention, name)), invention, tx)


INVENTIONS = Tab[Invention](
    title="Inventions",
    noun="invention",
    after=("Devices",),
    entries=lambda view: view.all(Invention),
    columns=(
        LEAD,
        *(_TERMS[name] for name in _REQUIRED),
        STEP,
        HOURS_LEFT,
        FACILITIES,
        ASSISTANTS,
        field_column(Invention, "pitch"),
        *(column for name, column in _TERMS.items() if name not in _REQUIRED),
        PROTOTYPE,
        field_column(Invention, "prototype_hours"),
        LINES,
        FLAWED,
        *BUGS.values(),
    ),
    add=add,
    update=update,
    rename=rename,
)
