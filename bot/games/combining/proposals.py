"""Proposing a combination, from typed parts and the campaign's own devices."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from bot.common.cards import Section, section
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.engine import approval
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.fields import CharacterId, value
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View
from bot.engine.work import Shift
from bot.games.combining import building, description, equipment
from bot.games.combining.combination import (
    Combination,
    CombinationStage,
    DevicePart,
    DeviceParts,
    PartNames,
)
from bot.games.combining.rules.editions import Edition
from bot.games.combining.rules.parts import Part
from bot.games.combining.rules.quote import Kind
from bot.games.combining.rules.tasks import read_tasks
from bot.games.combining.terms import Terms
from bot.games.devices import fleet
from bot.games.devices.device import Device
from bot.games.gurps import GURPS_4E
from bot.games.gurps.characters import stats

MOST_DRAINS = 200
USUAL_SKILLS = ("Electronics", "Mechanic", "Engineering", "Armoury")
GMS_TERMS = ("drain", "efficiency", "weight", "cost", "computer_control")


@value
class CombinationProposal(approval.Proposal):
    kind: ClassVar[str] = "combination proposal"
    title: ClassVar[str] = "Combination"

    terms: Terms
    builder: CharacterId
    devices: DeviceParts = ()
    carried: PartNames = ()


def edition_of(view: View | None) -> Edition:
    return Edition.FOURTH if view and view.settings.game == GURPS_4E else Edition.THIRD


def find_parts(view: View | None, parts: Iterable[Part]) -> dict[Part, Device | None]:
    """A part with a device's name is that device, and has its figures unless others are given."""
    devices = {fold(device.name): device for device in view.public.all(Device)} if view else {}
    found: dict[Part, Device | None] = {}
    for part in parts:
        if device := devices.get(fold(part.name)):
            if device.weight and not part.weight:
                part = replace(part, weight=device.weight)
            if device.price and not part.cost:
                part = replace(part, cost=device.price)
            if not part.drains:
                part = replace(part, drains=device.drains)
        found[part] = device
    if sum(len(part.drains) for part in found) > MOST_DRAINS:
        raise Refusal(f"A combination's parts can have at most {MOST_DRAINS} cell drains in all.")
    return found


def propose(
    tx: Transaction, name: str, terms: Terms, tasks: str, builder: Character
) -> CombinationProposal:
    if old := approval.earlier(tx, CombinationProposal, name):
        # Proposing again must not wipe what the GM has set.
        terms = replace(terms, **{term: getattr(old.terms, term) for term in GMS_TERMS})
    asked = CombinationProposal(
        name=tx.new_name(Combination, name), rival=builder.rival, terms=terms, builder=builder.id
    )
    require_same_side(asked, builder)
    require_owner(tx, builder, "propose for that character")
    return approval.submit(tx, _written_out(tx, asked, terms.parts, tasks))


def rework(
    tx: Transaction, old: CombinationProposal, parts: str, tasks: str
) -> CombinationProposal:
    approval.require_proposer(tx, tx.user, old)
    people = equipment.owners(tx, tx.user, tx.get(Character, old.builder))
    listed = equipment.read_with_equipment(tx, parts, people)
    return approval.revise(tx, old, _written_out(tx, old, listed, tasks))


def _written_out(
    tx: Transaction, asked: CombinationProposal, listed: Iterable[Part], typed_tasks: str
) -> CombinationProposal:
    """With every figure and default spelt out, so that the GM's form shows what there is to set."""
    parts, builder = find_parts(tx, listed), tx.get(Character, asked.builder)
    if not typed_tasks.strip():
        usual = filter(None, map(stats(builder).attempt, USUAL_SKILLS))
        best = max(usual, key=lambda own: (not own.by_default, own.level), default=None)
        typed_tasks = best.skill if best else ""
    tasks = read_tasks(typed_tasks, [part.name for part in parts])
    asked = replace(
        asked,
        terms=replace(asked.terms, parts=tuple(parts), tasks=tasks),
        devices=device_links(tx, parts),
        carried=carried(builder, parts),
    )
    job = _as_combination(asked)
    if unfit := job.unfit_device(tx):
        raise Refusal(f"{unfit}. Only a working device can be a part.")
    for device in job.held_devices(tx).values():
        fleet.require_at_the_table(tx, device)
    return asked


def carried(builder: Character, parts: Mapping[Part, Device | None]) -> tuple[str, ...]:
    return equipment.carried(builder, [part for part, device in parts.items() if not device])


def device_links(view: View, parts: Iterable[Part]) -> tuple[DevicePart, ...]:
    found = find_parts(view, parts).items()
    return tuple(_link(view, part, device) for part, device in found if device)


def _link(view: View, part: Part, device: Device) -> DevicePart:
    # A relief is left out, since one is in charge only until the tender is back.
    people = (id for id in (device.keeper, device.tender) if id and view.maybe(Character, id))
    return DevicePart(part=part.name, device=device.id, in_charge=tuple(people))


def _other_peoples_devices(view: View, job: Combination) -> Iterator[str]:
    for link in job.devices:
        people = [p for id in dict.fromkeys(link.in_charge) if (p := view.maybe(Character, id))]
        if people and job.built_by(view) not in people:
            names = " and ".join(person.name for person in people)
            yield f"{link.part} is in the charge of {names}."


def _as_combination(asked: CombinationProposal) -> Combination:
    """A production model is a design: it only borrows its parts' figures."""
    model = asked.terms.kind is Kind.PRODUCTION
    return Combination(
        **approval.identity(asked),
        terms=asked.terms,
        builder=asked.builder,
        team=(Shift(character=asked.builder),),
        devices=() if model else asked.devices,
        carried=() if model else asked.carried,
        stage=CombinationStage.CATALOGUED if model else CombinationStage.UNPAID,
    )


def enact(asked: CombinationProposal, tx: Transaction) -> None:
    tx.new_name(Combination, asked.name)
    job = tx.put(_as_combination(asked))
    if job.catalogued:
        tx.tell(
            f"{job.name} joins the catalogue. Open it from the board to buy one.",
            job,
            job.built_by(tx),
        )
        return
    if obstacle := job.obstacle(tx):
        raise Refusal(f"No attempt is possible: {obstacle}. Change it with Terms or Edit.")
    if not job.price and not job.delay(tx):
        building.begin(tx, job)


def describe(asked: CombinationProposal, view: PublicView) -> Iterator[Section]:
    job, terms = _as_combination(asked), asked.terms
    parts = ", ".join(part.name for part in terms.parts)
    role = "Designed" if job.catalogued else "Built"
    yield section(
        "Terms",
        [
            f"{description.summary(terms)} {role} by {job.built_by(view).name}, from: {parts}.",
            description.set_price(job),
        ],
    )
    yield section("Approving takes what is someone else's", _other_peoples_devices(view, job))
    # What the GM must judge comes first, in case a long list of parts fills the card.
    yield from description.work_sections(view, job)
    yield from description.figure_sections(terms.quote)
    yield description.parts_section(terms.parts)
