"""Quotes, vehicles and calculations, as cards."""

from dataclasses import replace

from bot.common.cards import Card, Section, Tone, section, strong, those
from bot.common.quantities import counted, show_money
from bot.common.users import NOBODY
from bot.engine.views import PublicView, ThingView
from bot.games.devices.aboard import systems
from bot.games.devices.cards import systems_section
from bot.games.devices.states import tally
from bot.games.vehicles import refits
from bot.games.vehicles.rules.components import Component
from bot.games.vehicles.rules.figures import show
from bot.games.vehicles.rules.quote import PricedFitting, Quote, StatBlock
from bot.games.vehicles.vehicle import Vehicle, totals

SHAPED_CHARGE = 10
"""The armour divisor that a card shows, unless it is asked for another."""


def quote_card(quote: Quote, divisor: float | None = None) -> Card:
    blocks = quote.stat_blocks
    return Card(
        title="Vehicle quote",
        lines=(str(quote.hull), strong(f"Total: {quote.total}")),
        sections=(
            section("Stat blocks", map(str, blocks) if len(blocks) > 1 else ()),
            *_defences(blocks, divisor),
            *(section(str(line.fitting), _details(line)) for line in quote.lines),
        ),
    )


def component_card(component: Component) -> Card:
    line, note = component.line, component.note
    return Card(title=str(line.fitting), lines=(*_details(line), *those((note, note))))


def working_card(title: str, result: object) -> Card:
    """A calculation, whose first line is the answer."""
    answer, *working = str(result).splitlines()
    return Card(title=title, lines=(strong(answer), *working))


def _standing(view: ThingView, vehicle: Vehicle) -> tuple[str, ...]:
    return those(
        (vehicle.owner != NOBODY, f"It belongs to {view.who(vehicle.owner)}."),
        (vehicle.docked, "It is docked, so its systems make no reliability rolls."),
    )


def summary_card(view: ThingView, vehicle: Vehicle) -> Card:
    """A line for each fitting, so that a panel's controls stay in reach on a phone."""
    priced = vehicle.quote
    return Card(
        title=vehicle.label,
        lines=(
            str(vehicle.build),
            *_standing(view, vehicle),
            *those((not priced.lines, "No fittings.")),
        ),
        sections=(
            systems_section(view, vehicle),
            section("Fittings", map(str, vehicle.fittings)),
            totals("Fittings in all", priced),
            section("Proposed", (asked.name for asked in refits.pending(view, vehicle))),
        ),
        tone=Tone.SECRET if vehicle.hidden else Tone.PLAIN,
    )


def vehicle_card(view: ThingView, vehicle: Vehicle, divisor: float | None = None) -> Card:
    priced = vehicle.quote
    return Card(
        title=vehicle.label,
        sections=(
            section("Hull", [str(vehicle.build), *_standing(view, vehicle)]),
            systems_section(view, vehicle),
            totals("Fittings in all", priced),
            *_defences(priced.stat_blocks, divisor),
            *map(_fitted, priced.lines),
        ),
        footer="" if priced.lines else "No fittings. “Refit” on its panel adds them.",
        tone=Tone.SECRET if vehicle.hidden else Tone.PLAIN,
    )


def estimate_card(view: ThingView, asked: refits.RefitProposal) -> Card:
    short = not view.can_afford(asked.terms.price, view.get(Vehicle, asked.vehicle))
    warning = f"⚠️ The funds are only {show_money(view.state.funds)}."
    return Card(
        title=f"Estimate for {asked.name}",
        lines=("Nothing is proposed yet.", *those((short, warning))),
        sections=tuple(refits.describe(asked, view)),
        tone=Tone.SECRET if view.sees_hidden else Tone.WAITING,
    )


def list_card(view: PublicView) -> Card:
    lines = [_list_line(view, vehicle) for vehicle in view.all(Vehicle)]
    return Card(
        title="Vehicles", lines=tuple(lines or ["None yet. Tap New… on the board to add one."])
    )


def _list_line(view: PublicView, vehicle: Vehicle) -> str:
    own = systems(view, vehicle)
    facts = (
        str(vehicle.build),
        counted(len(vehicle.fittings), "fitting"),
        *those((own, tally(own)), (vehicle.docked, "docked")),
    )
    return f"{strong(vehicle.name)}{' (rival)' if vehicle.rival else ''}: {'; '.join(facts)}"


def _defences(blocks: tuple[StatBlock, ...], divisor: float | None) -> tuple[Section, Section]:
    senses = (block.titled("; ".join(block.detection) or "no modifiers") for block in blocks)
    charged = divisor is not None or any(block.reactive for block in blocks)
    divisor = SHAPED_CHARGE if divisor is None else divisor
    charges = [block.titled(_against_charge(block, divisor)) for block in blocks if charged]
    return (
        section("To detect it", senses if any(block.detection for block in blocks) else ()),
        section(f"Against a shaped charge with divisor ({show(divisor)})", charges),
    )


def _against_charge(block: StatBlock, divisor: float) -> str:
    dr = block.against(divisor)
    if block.dr is None:
        return "its full DR, behind reactive armour" if block.reactive else "DR ÷ the divisor"
    if not block.reactive:
        return f"DR {dr:,}"
    bare = replace(block, dr_behind_reactive=0).against(divisor)
    return f"DR {dr:,} where reactive armour covers it, and DR {bare:,} without"


def _fitted(line: PricedFitting) -> Section:
    return section(str(line.fitting), [str(line.figures), line.effect, *_waivers(line)])


def _details(line: PricedFitting) -> list[str]:
    needs = [f"Needs {requirement}." for requirement in line.requirements]
    return [strong(str(line.figures)), line.working, line.effect, *needs, *_waivers(line)]


def _waivers(line: PricedFitting) -> list[str]:
    return [f"Waived: {reason}" for reason in line.unmet]
