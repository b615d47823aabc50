"""Moving a campaign to another channel, in one transaction."""

from datetime import datetime
from functools import partial

from bot.campaign import moving
from bot.campaign.links import linked
from bot.campaign.pipeline import OperationResult
from bot.common.errors import Refusal
from bot.engine.state import CampaignState
from bot.store import rows
from bot.store.store import BeforeCommit, Store
from db import retention
from db.moving import move as move_rows
from db.moving import states_naming


async def run_by(store: Store, guild: int, user: int) -> dict[int, str]:
    """The name, by channel, of each campaign on a server that has this user as a GM."""
    found = await states_naming(store.database, guild, user)
    states = {id: rows.load(CampaignState.kind, body) for id, body in found}
    return {
        id: state.name
        for id, state in states.items()
        if isinstance(state, CampaignState) and user in state.gms
    }


async def move(
    store: Store,
    old: int,
    new: int,
    *,
    tell_old: bool,
    sending: bool = True,
    key: str,
    at: datetime,
    user: int,
    before_commit: BeforeCommit | None = None,
) -> OperationResult[None]:
    """`key` is the id of the command. The result still bears the old channel's id."""
    name = (await store.campaign(old)).state.name
    post = rows.POST.dump_json(moving.farewell(name, new, int(key))).decode()
    farewell = (int(at.timestamp()), post) if tell_old else None
    place = await retention.place(store.database, old)
    was_lost = place is not None and place.gone_since is not None
    async with store.lock(new):
        # Each move waits for a channel in use while holding a free one, so none can deadlock.
        if new in store.known:
            raise occupied((await store.load(new)).state.name)
        if old not in store.known:
            raise Refusal(f"{name} has just been moved or deleted. Run /campaign move again.")
        done = await store.act(
            old,
            partial(moving.move, to=new, start_id=int(key), was_lost=was_lost),
            key=key,
            at=at,
            user=user,
            before_commit=before_commit,
            then=partial(move_rows, old=old, new=new, farewell=farewell, sending=sending),
        )
        store.known.discard(old)
        store.in_use.discard(old)
        store.evict(old)
        store.known.add(new)
        store.relink(new, linked(done.campaign))
    return done


def occupied(name: str) -> Refusal:
    return Refusal(
        f"{name} is already running here, and a channel holds one campaign."
        " Run /campaign move in a channel or thread that has none."
    )
