"""Devices in a spreadsheet. A GM's list says how things stand, so it never stops the clock."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.common.quantities import DAY
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import read_whole, unchecked
from bot.engine.tabs import Column, Row, Tab, blaming, field_column, name_column, named, rename
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.devices import fleet
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device, DeviceSecrets, Fault
from bot.games.devices.history import State, state_of
from bot.games.devices.rates import Rate, Rolls

BETWEEN_NOTES = " | "
_STATES = {
    State.WORKING: ("ok", "okay", "fine", "good", "sound", "running", "online", "mended", "fixed"),
    State.FAILING: ("faulty", "fault", "damaged", "degraded"),
    State.BROKEN: ("dead", "down", "failed", "offline"),
}


def _read_status(text: str) -> State:
    key = fold(text).removesuffix(".")
    for state, spellings in _STATES.items():
        if key == state or key in spellings:
            return state
    raise Refusal(f"{quoted(text)} must be working, failing or broken.")


def _read_notes(text: str) -> tuple[str, ...]:
    lines = (note for line in text.splitlines() for note in line.split(BETWEEN_NOTES))
    return tuple(filter(None, map(clean, lines)))


def _hidden_flaw(device: Device, view: View) -> str:
    return secrets.hidden_flaw if (secrets := view.maybe(DeviceSecrets, device.id)) else ""


ABOARD: Column[Device] = name_column(
    "Aboard", Carrier, lambda d: d.aboard, also=("Ship", "Vehicle", "Vessel", "Installed in")
)
RELIABILITY = field_column(Device, "reliability", also=("Rel.", "Reliab."), hint="3 to 30")
RATE: Column[Device] = Column(
    "Rate",
    lambda device, _: str(device.roll_rate),
    Rate.read,
    also=("Check every", "Roll every", "Every", "Check", "Interval", "Frequency", "Period"),
    set=lambda device, rate: device.at_rate(rate or Rate(Rolls.ON_THE_CLOCK, DAY)),
    hint="daily, 6 hours, per use or none",
)
TENDER: Column[Device] = name_column(
    "Tender",
    Character,
    lambda d: d.tender,
    also=("Tended by", "Mechanic", "Engineer", "Maintained by"),
)
RELIEF: Column[Device] = name_column(
    "Relief", Character, lambda d: d.relief, also=("Relief tender", "Backup", "Stand-in")
)
KEEPER: Column[Device] = name_column("Keeper", Character, lambda d: d.keeper, also=("Kept by",))
SKILL = field_column(Device, "skill", hint="such as Mechanic (Bergenholms)")
MOTHBALLED = field_column(Device, "mothballed")
STATUS: Column[Device] = Column(
    "Status",
    lambda device, _: state_of(device).value,
    _read_status,
    also=("State", "Condition"),
    hint="working, failing or broken",
)
SEVERITY: Column[Device] = Column(
    "Severity",
    lambda device, _: str(device.fault.severity) if device.fault else "",
    read_whole,
    hint="the penalty to fix its fault",
)
DAMAGE: Column[Device] = Column(
    "Beyond repair",
    lambda device, _: device.fault.cause if device.fault and not device.benched else "",
    clean,
    hint="such as burnt out",
)
NOTES: Column[Device] = Column(
    "Notes",
    lambda device, _: BETWEEN_NOTES.join(device.notes),
    _read_notes,
    also=("Note", "Comments", "Remarks"),
    set=lambda device, notes: replace(device, notes=notes or ()),
)
HIDDEN_FLAW: Column[Device] = Column("Hidden flaw", _hidden_flaw, clean, secret=True)

AddCarrier = Callable[[Transaction, str, bool], Carrier]


def devices_tab(add_carrier: AddCarrier) -> Tab[Device]:
    """A row adds the vehicle that it names, which only the vehicles game can do."""

    def add(tx: Transaction, row: Row) -> None:
        name = tx.new_name(Device, row.name, hidden=row.hidden)
        blank = Device(id=tx.new_id(hidden=row.hidden), name=name, hidden=row.hidden)
        update(tx, tx.put(blank), row)

    def update(tx: Transaction, device: Device, row: Row) -> None:
        new = row.applied_to(device)
        if ABOARD in row:
            with blaming(ABOARD):
                new = replace(new, aboard=_carrier_id(tx, device, row.get(ABOARD), add_carrier))
                fleet.require_may_board(tx, new)
        _store(tx, device, _with_people(tx, new, row), row)

    return Tab(
        title="Devices",
        noun="device",
        also=("System", "Systems", "Equipment", "Machine"),
        after=("Vehicles",),
        entries=lambda view: view.all(Device),
        columns=(
            *(ABOARD, RELIABILITY, RATE, TENDER, RELIEF, SKILL),
            field_column(Device, "critical", also=("Vital", "Essential")),
            *(STATUS, SEVERITY, DAMAGE, MOTHBALLED),
            field_column(Device, "standing_order"),
            KEEPER,
            field_column(Device, "weight"),
            field_column(Device, "price", also=("Cost", "Value")),
            field_column(Device, "rival"),
            *(NOTES, HIDDEN_FLAW),
        ),
        add=add,
        update=update,
        rename=rename,
    )


def _carrier_id(tx: Transaction, device: Device, name: str | None, add: AddCarrier) -> int | None:
    if name is None:
        return None
    known = named(tx, Carrier, name)
    return (known or add(tx, str(name), device.hidden)).id


def _with_people(tx: Transaction, device: Device, row: Row) -> Device:
    for column, post in ((TENDER, "tender"), (RELIEF, "relief"), (KEEPER, "keeper")):
        if column not in row:
            continue
        needs = "" if column is KEEPER else f"the skill {device.skill}"
        person = row.find(tx, column, Character, needs)
        changes: dict[str, Any] = {post: person.id if person else None}
        if column is TENDER:
            changes["tender_volunteered"] = False
            if RELIEF in row or changes[post] in (None, device.relief):
                changes["relief"] = None
        device = unchecked(device, **changes)
        with blaming(column):
            if person:
                require_same_side(device, person)
            if column is not KEEPER:
                fleet.check_people(tx, device)
    return device


def _store(tx: Transaction, old: Device, new: Device, row: Row) -> None:
    if RELIABILITY in row and new.unrated:
        new = replace(new, unrated=False)
    if new.skill != old.skill:
        with blaming(SKILL):
            fleet.check_people(tx, new)
    with blaming(RATE):
        new = fleet.store_figures(new, old, tx)
    if any(column in row for column in (STATUS, SEVERITY, DAMAGE)):
        with blaming(STATUS if STATUS in row else SEVERITY if SEVERITY in row else DAMAGE):
            tx.put(_in_state(tx, new, row))
    if HIDDEN_FLAW in row:
        secrets = tx.maybe(DeviceSecrets, new.id) or DeviceSecrets(id=new.id)
        with blaming(HIDDEN_FLAW):
            tx.put(replace(secrets, hidden_flaw=row.get(HIDDEN_FLAW, "")))


def _in_state(view: View, device: Device, row: Row) -> Device:
    fault, was = device.fault, state_of(device)
    state = row.get(STATUS, State.WORKING) if STATUS in row else was
    cause = row.get(DAMAGE, "") if DAMAGE in row or state is not was or not fault else fault.cause
    if cause and STATUS in row and state is not State.BROKEN:
        raise Refusal("What is beyond repair is broken. Change one cell or the other.")
    state = State.BROKEN if cause else state
    severity = row.get(SEVERITY, fault.severity if fault else 1)
    if device.benched and (state is not was or DAMAGE in row):
        raise Refusal(f"{device.name} is a part of a combination that is being built.")
    if state is State.WORKING:
        return fleet.marked(view, device, None) if fault else device
    if fault and state is was and cause == fault.cause:
        return replace(device, fault=replace(fault, severity=severity))
    new = fleet.new_fault(view, device, severity, broken=state is State.BROKEN)
    return fleet.marked(view, device, Fault(severity=severity, cause=cause) if cause else new)
