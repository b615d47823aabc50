"""The panels of stock and batches, and the controls that order copies from a design's panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from bot.campaign.verbs import CampaignVerb
from bot.common.cards import Button
from bot.common.quantities import show_money
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.state import CampaignState
from bot.games.devices import capacity
from bot.games.production import batches, cards, inventory
from bot.games.production.batches import Batch
from bot.games.production.design import Design
from bot.games.production.inventory import Item, Stock
from bot.games.production.offers import (
    decision_buttons,
    has_asked,
    labels,
    leads,
    may_handle,
    same_side,
)
from bot.games.production.requests import Give, PutToWork, Sell
from bot.games.production.verbs import InventoryVerb, ProductionVerb

Condition: TypeAlias = Callable[[Stock, Viewer], object]


def _holders(stock: Stock, you: Viewer) -> list[str]:
    held = (h for h in stock.held if inventory.unsold(you.view, stock, h.character) > 0)
    return labels(you.view.get(Character, holding.character) for holding in held)


def _in_store(stock: Stock, you: Viewer) -> bool:
    return inventory.unsold(you.view, stock, None) > 0


def _takers(stock: Stock, you: Viewer) -> list[str]:
    return labels(same_side(stock, you.view.all(Character)))


def _has_room(stock: Stock, you: Viewer) -> bool:
    return not capacity.is_full(you.view, hidden=stock.hidden)


def _can(request: type[Request], *conditions: Condition) -> Condition:
    return lambda stock, you: (
        may_handle(stock, you)
        and (stock.design or you.is_gm or you.characters)
        and all(condition(stock, you) for condition in conditions)
        and not has_asked(you, request, stock)
    )


def _one_at_base_price(stock: Stock, you: Viewer) -> dict[str, str]:
    price = stock.base_price(you.view)
    return {"copies": "1", "price": "" if price is None else show_money(price)}


def _no_sell_button(stock: Stock, you: Viewer) -> bool:
    return not decision_buttons(stock, you, InventoryVerb.OPEN_SALE)


_INVENTORY: Action[CampaignState] = Action(
    "Inventory",
    "inventory list",
    when=lambda _, you: you.view.public.all(Item),
)

_NEW_STOCK: Action[CampaignState] = Action(
    "Stock",
    "inventory add",
    ("item", "copies", "price", "holder"),
    gm=True,
    choices={"item": lambda *_: ()},
    new=True,
)

_STOCK: tuple[Action[Stock], ...] = (
    Action(
        "Sell",
        "inventory sell",
        ("copies", "price"),
        when=_can(Sell, _in_store, _no_sell_button),
        filled=_one_at_base_price,
        required=("copies", "price"),
    ),
    Action(
        "Give",
        "inventory give",
        ("to", "copies"),
        when=_can(Give, _in_store, _takers),
        given={"copies": "1"},
        choices={"to": _takers},
        required=("to", "copies"),
    ),
    Action("Put to work", "inventory use", ("name",), when=_can(PutToWork, _in_store, _has_room)),
    Action(
        "Pass on or return copies",
        "inventory give",
        ("holder", "to", "copies"),
        when=_can(Give, _holders),
        given={"copies": "1"},
        choices={"holder": _holders, "to": _takers},
        required=("holder", "copies"),
    ),
    Action(
        "Sell someone's copies",
        "inventory sell",
        ("holder", "copies", "price"),
        when=_can(Sell, _holders),
        filled=_one_at_base_price,
        choices={"holder": _holders},
        required=("holder", "copies", "price"),
    ),
    Action(
        "Put someone's copy to work",
        "inventory use",
        ("holder", "name"),
        when=_can(PutToWork, _holders, _has_room),
        choices={"holder": _holders},
        required=("holder",),
    ),
    Action(
        "Add copies",
        "inventory add",
        ("copies", "holder"),
        gm=True,
        choices={"holder": _takers},
    ),
)


def _in_production(design: Design, you: Viewer) -> bool:
    return design.in_production and design.price is not None and leads(design, you)


def _build(label: str, command: str, *, on_line: bool, paid: bool) -> Action[Any]:
    def possible(design: Design, you: Viewer) -> bool:
        return (
            _in_production(design, you)
            and (design.lines > 0 or not on_line)
            and design.copy_hours(you.view, on_line=on_line) is not None
            and all(batch.on_line != on_line for batch in batches.on_order(you.view, design))
            and (paid or batches.can_build(you.view, design))
        )

    return Action(
        label,
        f"{command} build",
        ("copies",),
        when=possible,
        given={
            "copies": "1",
            "on_line": "yes" if on_line else "no",
            "paid_labour": "yes" if paid else "no",
        },
        required=("copies",),
    )


def build_actions(command: str) -> tuple[Action[Any], ...]:
    """For the panel of a design with this `command`."""
    return (
        _build("Build on the line", command, on_line=True, paid=False),
        _build("Build by hand", command, on_line=False, paid=False),
        _build("Hire labour for the line", command, on_line=True, paid=True),
        _build("Hire labour to build", command, on_line=False, paid=True),
        Action(
            "Set up a line",
            f"{command} line",
            when=lambda design, you: (
                _in_production(design, you)
                and not decision_buttons(design, you, ProductionVerb.QUOTE_LINE)
            ),
        ),
    )


def cancel_actions(command: str) -> tuple[Action[Any], ...]:
    """For such a design or its batch. The command asks a player to confirm; a GM gets a review."""

    def design_of(thing: Design | Batch, you: Viewer) -> Design:
        return you.view.get(Design, thing.design) if isinstance(thing, Batch) else thing

    def possible(thing: Design | Batch, you: Viewer) -> bool:
        design = design_of(thing, you)
        ordered = design.command == command and batches.on_order(you.view, design)
        return bool(ordered) and leads(design, you)

    players: Action[Any] = Action(
        "Cancel copies",
        f"{command} build",
        when=lambda thing, you: not you.is_gm and possible(thing, you),
        given={"copies": "0"},
        filled=lambda thing, you: {"project": design_of(thing, you).label},
    )
    gms = replace(
        players,
        label="Cancel its copies",
        when=possible,
        gm=True,
        preview=f"{command} status",
        confirm="Cancel all copies on order, with no refund",
    )
    return players, gms


PANELS: tuple[Panel[Any], ...] = (
    Panel(CampaignState, (_INVENTORY, _NEW_STOCK)),
    Panel(
        Batch,
        card=cards.batch_card,
        buttons=lambda batch, _: [Button("Its design", CampaignVerb.PANEL_OPEN, (batch.design,))],
        step=lambda batch: f"{batch.built:,} of {batch.ordered:,} built",
    ),
    Panel(Stock, _STOCK, card=cards.stock_card),
)
