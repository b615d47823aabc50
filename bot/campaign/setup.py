"""Starting a campaign, and choosing its GMs, its settings and its GM channel."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from bot.campaign import schedule
from bot.common.cards import channel_link, mention
from bot.common.errors import Refusal, quoted
from bot.common.names import clean, fold
from bot.common.quantities import show_money
from bot.engine import figures
from bot.engine.events import ROUTINE
from bot.engine.state import (
    MAX_GMS,
    CampaignState,
    GMChannel,
    Metadata,
    Schedule,
    Settings,
    SettingsPart,
)
from bot.engine.transaction import Transaction


def start(
    tx: Transaction,
    *,
    name: str,
    start_id: int,
    funds: Decimal | None = None,
    game: str | None = None,
    settings: tuple[SettingsPart, ...] = (),
) -> None:
    tx.put(Metadata(start_id=start_id))
    tx.put(CampaignState(name=clean(name), gms=(tx.user,), budgeted=funds is not None))
    tx.put(Settings(game=game, parts=settings).with_all(tx.catalog.parts(SettingsPart)))
    weekly = Schedule(weekday=tx.at.weekday(), hour=tx.at.hour)
    tx.put(schedule.running_from(weekly, tx.at))
    tx.tell(f"{mention(tx.user)} starts {tx.state.name}, and is its GM.")
    if funds:
        tx.book(funds, f"The funds begin at {show_money(funds)}.", kind=ROUTINE)


def add_gm(tx: Transaction, user: int, *, as_manager: bool) -> None:
    """`as_manager` lets a server manager replace a GM who has vanished."""
    by = _authority(tx, as_manager)
    state = tx.state
    if user in state.gms:
        raise Refusal("They are already a GM here.")
    if len(state.gms) >= MAX_GMS:
        raise Refusal(f"A campaign has at most {MAX_GMS} GMs. Remove one first.")
    tx.put(replace(state, gms=(*state.gms, user)))
    tx.met.add(user)
    tx.tell(f"{by} makes {mention(user)} a GM. GMs see every secret.")


def remove_gm(tx: Transaction, user: int, *, as_manager: bool) -> None:
    by = _authority(tx, as_manager)
    state = tx.state
    if user not in state.gms:
        raise Refusal("They are not a GM here.")
    if len(state.gms) == 1:
        raise Refusal("A campaign needs a GM. Add another first, with /campaign add-gm.")
    tx.undoable = False
    tx.put(replace(state, gms=tuple(gm for gm in state.gms if gm != user)))
    tx.tell(f"{by} removes {mention(user)} as a GM.")


def _authority(tx: Transaction, as_manager: bool) -> str:
    if as_manager and not tx.is_gm(tx.user):
        return f"{mention(tx.user)}, as a server manager,"
    tx.require_gm("change who the GMs are")
    return mention(tx.user)


def store_settings(new: Settings, old: Settings, tx: Transaction) -> Settings:
    if new.game and new.game != old.game:
        systems = {fold(system): system for system in tx.catalog.systems}
        if (game := systems.get(fold(new.game.replace("_", " ")))) is None:
            raise Refusal(
                f"Game: {quoted(new.game)} must be one of: {', '.join(systems.values())}."
            )
        new = replace(new, game=game)
    for part in new.parts:
        part.take_effect(tx)
    return tx.put(new)


def change_settings(tx: Transaction, typed: dict[str, str]) -> None:
    tx.require_gm("change the settings")
    old = tx.settings
    new = figures.from_texts(old, typed)
    if changes := figures.differences(old, store_settings(new, old, tx)):
        tx.tell(f"Settings: {'; '.join(changes)}.")


def set_gm_channel(tx: Transaction, channel: int, readers: Mapping[int, str]) -> None:
    """`readers` describes the roles and users that the GM has accepted, by id."""
    tx.require_gm("choose where secrets go")
    gm_channel = tx.put(GMChannel(channel=channel, readers=tuple(readers)))
    who = "; ".join(("the GMs", "the server's owner", *readers.values()))
    tx.tell(f"Secrets will be copied to {channel_link(channel)}. Its readers: {who}.", gm_channel)


def stop_copying(tx: Transaction) -> None:
    tx.require_gm("choose where secrets go")
    if standing := tx.maybe(GMChannel):
        tx.drop(standing)
        tx.tell("Secrets are no longer copied to a channel.", standing)
