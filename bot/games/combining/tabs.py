"""Combinations in a spreadsheet."""

from dataclasses import replace
from typing import Any

from bot.common.errors import Refusal
from bot.engine.characters import Character, require_same_side
from bot.engine.fields import read_flag
from bot.engine.tabs import Column, Row, Tab, blaming, name_column, nested_column, rename
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Shift
from bot.games.combining import building, equipment, finishing, overrides, proposals
from bot.games.combining.combination import Combination, CombinationStage
from bot.games.combining.rules.parts import Part, read_parts
from bot.games.combining.rules.quote import Kind
from bot.games.combining.rules.tasks import read_tasks
from bot.games.combining.terms import Terms
from bot.games.devices.device import Device


def _term(name: str, heading: str = "", **options: Any) -> Column[Combination]:
    """The column of one of its terms."""
    return nested_column("terms", Terms, name, heading, **options)


def _write_paid(job: Combination, _: View) -> str:
    return "yes" if job.stage is CombinationStage.PAID else "no"


KIND = _term("kind", required=True)
PARTS = Column[Combination](
    "Parts",
    lambda job, _: "; ".join(map(str, job.terms.parts)),
    read_parts,
    required=True,
    hint="Armor, 20 lb, $1,500, C/day; Sensor, 2 lb, $400",
)
BUILDER: Column[Combination] = name_column(
    "Builder", Character, lambda job: job.builder, also=("Built by",), required=True
)
TASKS = Column[Combination](
    "Tasks",
    lambda job, _: "; ".join(map(str, job.terms.tasks)),
    str,
    hint="Electronics, typical, Sensor",
)
PAID = Column[Combination]("Paid for", _write_paid, read_flag, hint="yes or no")


def _builder(tx: Transaction, row: Row) -> Character:
    if builder := row.find(tx, BUILDER, Character):
        return builder
    with blaming(BUILDER):
        raise Refusal("Say who builds it.")


def _parts(view: View, row: Row, builder: Character) -> dict[Part, Device | None]:
    """With the figures of the devices, and of the builder's equipment, that they name."""
    return proposals.find_parts(view, equipment.with_equipment(view, row.get(PARTS, ()), [builder]))


def _add(tx: Transaction, row: Row) -> None:
    """One that is paid for waits for its builder to begin an attempt, which costs nothing."""
    builder = _builder(tx, row)
    with blaming(PARTS):
        parts = _parts(tx, row, builder)
        terms = Terms(kind=row.get(KIND), parts=tuple(parts), edition=proposals.edition_of(tx))
    name = tx.new_name(Combination, row.name)
    team = (Shift(character=builder.id),)
    job = Combination(
        id=tx.new_id(), name=name, rival=builder.rival, terms=terms, builder=builder.id, team=team
    )
    job = _with_tasks(row.applied_to(job), row)
    with blaming(BUILDER):
        require_same_side(job, builder)
    if terms.kind is Kind.PRODUCTION:
        tx.put(replace(job, stage=CombinationStage.CATALOGUED))
        return
    job = replace(
        job, devices=proposals.device_links(tx, parts), carried=proposals.carried(builder, parts)
    )
    if row.get(PAID):
        with blaming(PARTS):
            _take_devices(tx, job)
        job = replace(job, stage=CombinationStage.PAID)
    tx.put(job)


def _take_devices(tx: Transaction, job: Combination) -> None:
    """A workbook lists a device that is on the bench as broken, so that much is no obstacle."""
    for device in job.held_devices(tx).values():
        if device.fault and device.fault.cause:
            raise Refusal(f"{device.name} is {device.fault.cause}, so this cannot use it.")
    finishing.take_devices(tx, job)


def _update(tx: Transaction, job: Combination, row: Row) -> None:
    other_parts = tuple(_parts(tx, row, job.built_by(tx))) != job.terms.parts
    for column, differs in ((PARTS, other_parts), (PAID, job.terms.kind is not Kind.PRODUCTION)):
        if column in row and differs:
            with blaming(column):
                raise Refusal("This cannot change in a spreadsheet, once it is in the campaign.")
    if (new := _with_tasks(row.applied_to(job), row)) != job:
        overrides.store_figures(new, job, tx)
    if BUILDER in row:
        with blaming(BUILDER):
            building.assign(tx, tx.get(Combination, job.id), _builder(tx, row), job.hours_a_day)


def _with_tasks(job: Combination, row: Row) -> Combination:
    if TASKS not in row:
        return job
    with blaming(TASKS):
        tasks = read_tasks(row.get(TASKS, ""), [part.name for part in job.terms.parts])
        return replace(job, terms=replace(job.terms, tasks=tasks))


COMBINATIONS = Tab[Combination](
    title="Combinations",
    noun=Combination.noun,
    entries=lambda view: view.all(Combination),
    columns=(
        KIND,
        PARTS,
        BUILDER,
        TASKS,
        PAID,
        _term("tools"),
        _term("tested"),
        _term("hours", "Man-hours"),
        _term("cell"),
        _term("count_cells"),
        _term("drain"),
        _term("efficiency"),
        _term("parts_owned"),
        _term("computer_control"),
        _term("weight", "GM's weight"),
        _term("cost", "GM's cost"),
    ),
    add=_add,
    update=_update,
    rename=rename,
    can_hide=False,
    after=("Devices",),
)
