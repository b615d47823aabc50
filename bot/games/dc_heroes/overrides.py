"""The figures of a gadget or a design that /gm set changes, and what follows from a change."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.common.names import clean, fold
from bot.engine import approval
from bot.engine.fields import read_whole
from bot.engine.figures import NONE, FigureEditor
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes import service, supplies
from bot.games.dc_heroes.gadget import Gadget, PendingRoll
from bot.games.dc_heroes.proposals import GadgetProposal, require_buyable
from bot.games.dc_heroes.rules.actions import Roll, read_throws
from bot.games.dc_heroes.rules.design import Ability, Design, check_ammo, check_reliability
from bot.games.dc_heroes.rules.fuel import fuel_of
from bot.games.dc_heroes.rules.tables import MOST_APS


def editors(gadget: Gadget, view: View) -> Iterator[FigureEditor]:
    def set_aps(ability: Ability, tx: Transaction, text: str) -> None:
        new = service.clear_bench(tx, gadget) if gadget.on_the_bench(ability.name) else gadget
        fitted = {name: aps for name, aps in gadget.fitted.items() if name != ability.name}
        if fold(text) != NONE:
            fitted[ability.name] = aps = read_whole(text)
            new = redesigned(new, gadget.blueprint.with_aps(ability.name, max(aps, ability.aps)))
        on_override(replace(new, fitted=fitted), gadget, tx)

    def set_design(tx: Transaction, design: Design) -> None:
        on_override(redesigned(gadget, design), gadget, tx)

    def set_quirks(tx: Transaction, text: str) -> None:
        tx.put(replace(gadget, quirks=read_quirks(text)))

    def set_shots(tx: Transaction, text: str) -> None:
        tx.put(supplies.with_shots(gadget, read_whole(text)))

    def set_fuel(tx: Transaction, text: str) -> None:
        service.store(tx, supplies.with_fuel(gadget, supplies.read_fuel(gadget, text), tx.now))

    if gadget.shots_left is not None:
        yield FigureEditor("shots left", str(gadget.shots_left), set_shots)
    if gadget.fuel:
        yield FigureEditor("fuel left", supplies.show_fuel(gadget, view.now), set_fuel)
    yield FigureEditor("quirks", "; ".join(gadget.quirks) or NONE, set_quirks)
    for ability in gadget.design.abilities:
        shown = str(gadget.fitted.get(ability.name, NONE))
        yield FigureEditor(f"{ability.name} APs", shown, partial(set_aps, ability))
    yield from _design_editors(gadget.blueprint, "design APs", set_design)


def read_quirks(text: str) -> tuple[str, ...]:
    return () if fold(text) == NONE else tuple(filter(None, map(clean, text.split(";"))))


def proposal_editors(asked: GadgetProposal, view: View) -> Iterator[FigureEditor]:
    def set_design(tx: Transaction, design: Design) -> None:
        require_buyable(design)
        approval.revise(tx, asked, replace(asked, blueprint=design))

    return _design_editors(asked.blueprint, "APs", set_design)


def dice_editor(pending: PendingRoll, view: View) -> Iterator[FigureEditor]:
    def set_to(tx: Transaction, text: str) -> None:
        tx.put(replace(pending, roll=Roll(pending.roll.action, read_throws(text))))

    shown = " ".join(f"{first}+{second}" for first, second in pending.roll.throws)
    yield FigureEditor("pending dice", shown, set_to, secret=True)


def on_override(new: Gadget, old: Gadget, tx: Transaction) -> None:
    new = service.store(tx, new)
    if new.overpaid > old.overpaid:
        tx.tell(
            f"{new.paid:,} HP were paid for {new.name}, which is {new.overpaid:,} more than is now"
            " due. Nothing is refunded, but a GM can give them back with “Award Hero Points”.",
            new,
            *new.people(tx),
        )
    if new.cost_of_a_copy != old.cost_of_a_copy and new.copy_cost is None:
        told = (
            f"{new.name} still costs {new.cost:,} HP, and a copy now costs {new.cost_of_a_copy:,}."
        )
        tx.tell(told, new)


def _design_editors(
    design: Design, aps_label: str, store: Callable[[Transaction, Design], None]
) -> Iterator[FigureEditor]:
    def set_aps(name: str, tx: Transaction, text: str) -> None:
        store(tx, design.with_aps(name, read_whole(text)))

    def set_reliability(tx: Transaction, text: str) -> None:
        store(tx, replace(design, stated_reliability=check_reliability(read_whole(text))))

    def set_ammo(tx: Transaction, text: str) -> None:
        shots = None if fold(text) == NONE else check_ammo(read_whole(text))
        store(tx, replace(design, ammo=shots))

    for ability in design.abilities:
        label = f"{ability.name} {aps_label}"
        yield FigureEditor(label, str(ability.aps), partial(set_aps, ability.name))
    yield FigureEditor("R#", str(design.reliability), set_reliability)
    yield FigureEditor("Ammo", str(design.ammo or NONE), set_ammo)


def redesigned(gadget: Gadget, design: Design) -> Gadget:
    """A sound Ability follows its design, and so does a parts difficulty that no GM has set."""
    was, fitted = gadget.blueprint.full_aps, {}
    for new in design.abilities:
        if (aps := gadget.fitted.get(new.name)) is None:
            continue
        if (old := was[new.name]) != new.aps:
            aps = min(aps, new.aps) if aps < old else new.aps
        fitted[new.name] = aps
    difficulty = gadget.parts_difficulty
    if difficulty == min(gadget.blueprint.parts, MOST_APS):
        difficulty = min(design.parts, MOST_APS)
    if fuel_of(design) != gadget.fuel:
        gadget = replace(gadget, fuel_used=0, fuel_until=None)
    return replace(gadget, blueprint=design, fitted=fitted, parts_difficulty=difficulty)
