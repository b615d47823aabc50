"""Inventions in a spreadsheet."""

from dataclasses import fields, replace

from bot.common.errors import Refusal
from bot.common.quantities import read_number, show_number
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import YES_OR_NO, read_flag, read_whole
from bot.engine.tabs import Column, Row, Tab, blaming, field_column, name_column, rename
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Shift
from bot.games.devices.device import Device
from bot.games.gurps.characters import stats
from bot.games.inventing_4e import overrides, working
from bot.games.inventing_4e.bugs import TABLE_BUG
from bot.games.inventing_4e.invention import MOST_HOURS, Invention, Step, secrets_of
from bot.games.inventing_4e.terms import Terms
from bot.games.production import cells, output, prototypes
from bot.games.production.batches import share_team

_HEADINGS = {"tls_ahead": "TLs ahead", "inventor_tls_ahead": "Inventor's TLs ahead"}
_ONCE_BUILT = (Step.BUILT, Step.ABANDONED)
_REQUIRED = ("complexity", "retail", "skills")


def _hours_left(invention: Invention, view: View) -> str:
    work = invention.work if invention.step is Step.PROTOTYPE else None
    return show_number(work.hours_left(view.now)) if work else ""


_TERMS: dict[str, Column[Invention]] = {
    name: cells.term_column(Terms, name, _HEADINGS.get(name, ""), required=name in _REQUIRED)
    for name in (field.name for field in fields(Terms))
}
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
TEAM: Column[Invention] = Column(
    "Team",
    cells.write_team,
    cells.read_list,
    also=("Assistants",),
    hint="names, with hours a day if not full time: Ada; Bea: 4",
)
PROTOTYPE: Column[Invention] = name_column("Prototype", Device, lambda i: i.prototype)
LINES: Column[Invention] = Column("Lines", lambda i, _: str(i.lines), read_whole)
FLAWED: Column[Invention] = Column(
    "Flawed theory",
    lambda invention, view: YES_OR_NO[not secrets_of(view, invention).flawed_theory],
    read_flag,
    secret=True,
)
BUGS: Column[Invention] = Column(
    "Unseen bugs",
    lambda invention, view: cells.write_flaws(secrets_of(view, invention).bugs),
    cells.read_list,
    secret=True,
    hint="Rattles; Cuts out (major)",
)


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
        rival=lead.rival,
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
            if row.get(STEP, old.step) not in _ONCE_BUILT:
                raise Refusal("Only an invention that is built has one.")
            prototypes.require_unclaimed(tx, old, device)
        tx.put(replace(latest(), prototype=device.id))
    if LINES in row:
        with blaming(LINES):
            output.lines_editor(latest()).set(tx, str(row.get(LINES, 0)))
    with blaming(STEP):
        overrides.move_to(tx, latest(), row.get(STEP, old.step))
    _set_hours(tx, latest(), row)
    _set_secrets(tx, latest(), row)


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
    elif TEAM not in row:
        return invention
    with blaming(TEAM):
        team = cells.find_team(tx, invention, row.get(TEAM, ())) if TEAM in row else invention.team
        if all(shift.character != invention.payer for shift in team):
            team = (*team, Shift(character=invention.payer))
        return replace(invention, team=team)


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
    if BUGS in row:
        with blaming(BUGS):
            found = cells.find_flaws(invention, row.get(BUGS, ()), (*old.bugs, TABLE_BUG))
            secrets = replace(secrets, bugs=found)
    if secrets != old:
        tx.put(secrets)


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
        TEAM,
        field_column(Invention, "pitch"),
        *(column for name, column in _TERMS.items() if name not in _REQUIRED),
        PROTOTYPE,
        field_column(Invention, "prototype_hours"),
        LINES,
        field_column(Invention, "rival"),
        FLAWED,
        BUGS,
    ),
    add=add,
    update=update,
    rename=rename,
)
