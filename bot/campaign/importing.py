"""An imported campaign: checking that play could have made it, and installing it."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from bot.campaign import namesakes, overrides, schedule, secrets
from bot.campaign.digest import under_way, waiting
from bot.campaign.funds import Income
from bot.campaign.links import Links
from bot.campaign.pipeline import run_operation
from bot.common.cards import Card, Post, mention
from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.common.quantities import WEEK, show_money
from bot.common.users import NOBODY
from bot.engine import approval, clock
from bot.engine.approval import Proposal
from bot.engine.characters import Character
from bot.engine.events import ROUTINE
from bot.engine.game import Catalog
from bot.engine.records import Record, Thing
from bot.engine.references import references
from bot.engine.state import MAX_GMS, CampaignState, GMChannel, Metadata, Schedule, Settings
from bot.engine.transaction import Context, RandomSources, Transaction
from bot.engine.views import GMView

REQUIRED = (CampaignState, Settings, Schedule, Metadata)
HIGHEST_COUNT = 2**40
TRIAL_CHANGES = 50_000
RECENT_CHANGES = 100
FURTHEST_TICK = timedelta(days=366)


class Impossible(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(
            f"That export has been changed or damaged: {why}. Export the campaign again."
        )


def check(catalog: Catalog, records: Sequence[Record], at: datetime) -> None:
    """Refuse records that are each sound, but do not make a campaign together."""
    campaign = GMView.of(catalog, 0, records)
    _check_ids(campaign, records)
    _check_things(campaign)
    if (game := campaign.settings.game) and game not in catalog.systems:
        raise Impossible(f"it plays {quoted(game)}, which this bot does not")
    for record in records:
        _check_pointers(campaign, record)
    left = (campaign.state.advancing_to or campaign.now) - campaign.now
    if clock.can_run(campaign) or not 0 <= left <= clock.LONGEST_ADVANCE:
        raise Impossible("its clock is in the middle of an advance")
    try:
        _rehearse(campaign, at)
    except Exception as error:
        # No list of checks foresees every edit, and one that breaks play must not be stored.
        raise Impossible("its records contradict each other, so it cannot be played") from error


def install(
    tx: Transaction,
    records: Sequence[Record],
    *,
    start_id: int,
    members: Sequence[int],
    booked: Decimal,
) -> None:
    """Make the records this channel's campaign. `booked` is the sum of the log that they bring."""
    for record in records:
        # A file must not be able to choose a channel for the bot to post in, or to listen to.
        if not isinstance(record, GMChannel | Links):
            tx.put(record)
    tx.put(replace(tx.metadata, start_id=start_id, members=tuple(members), idle_ticks=0))
    gms = tuple(dict.fromkeys((tx.user, *filter(None, tx.state.gms))))[:MAX_GMS]
    state = tx.put(replace(tx.state, gms=gms))
    weekly = tx.put(replace(tx.schedule, last_tick=None))
    if weekly.next_tick and not tx.at < weekly.next_tick < tx.at + FURTHEST_TICK:
        weekly = tx.put(schedule.running_from(weekly, tx.at))

    news = f"{mention(tx.user)} imports {state.name}, at {tx.day(tx.now)}."
    tx.tell(news)
    namesakes.tell_apart(tx)
    if forward := state.funds - booked:
        text = f"Brought forward from before this log: {show_money(forward)}."
        tx.tell(text, kind=ROUTINE, money=forward)
    lines = (news, f"GM: {', '.join(map(mention, gms))}", schedule.describe(weekly))
    tx.posts.append(Post(card=Card(title=state.name, lines=lines)))
    for proposal in tx.all(Proposal):
        approval.issue(tx, proposal)


def _check_ids(campaign: GMView, records: Sequence[Record]) -> None:
    for kind in (*REQUIRED, Income, GMChannel):
        ids = [record.id for record in records if isinstance(record, kind)]
        if ids != [0] and (ids or kind in REQUIRED):
            raise Impossible(f"it must have one {kind.kind}")
    slots = Counter(("thing" if isinstance(r, Thing) else r.kind, r.id) for r in records)
    (_, id), count = slots.most_common(1)[0]
    if count > 1 or ("thing", 0) in slots:
        raise Impossible(f"two records have the id {id if count > 1 else 0}")
    metadata = campaign.metadata
    counts = metadata.last_id, -metadata.last_hidden_id, metadata.entries, metadata.public_entries
    if not all(0 <= count <= HIGHEST_COUNT for count in counts) or not all(
        metadata.last_hidden_id <= record.id <= metadata.last_id for record in records
    ):
        raise Impossible("its metadata does not match its ids")
    if any(campaign.get(kind).hidden for kind in (CampaignState, Settings, Schedule)):
        raise Impossible("its table is hidden")


def _check_things(campaign: GMView) -> None:
    things = campaign.all(Thing)
    for (kind, _), count in Counter((type(thing), thing.hidden) for thing in things).items():
        if count > (kind.most_imported or 2 * kind.most):
            raise Impossible(
                f"it has {count:,} of the kind {kind.kind}, and the limit is {kind.most}"
            )
    names = set()
    for thing in things:
        if thing.hidden and isinstance(thing, Proposal):
            raise Impossible(f"the proposal {quoted(thing.name)} is hidden")
        if thing.hidden and isinstance(thing, Character) and thing.owner != NOBODY:
            raise Impossible(f"{quoted(thing.name)} is hidden, but belongs to a player")
        name = thing.kind, thing.hidden, fold(thing.name)
        if name in names and thing.unique_name and not namesakes.names_the_forgotten(thing):
            raise Impossible(f"it has a second {thing.noun} called {quoted(thing.name)}")
        names.add(name)


def _check_pointers(campaign: GMView, record: Record) -> None:
    for kind, id in references(record):
        if kind in ("user", "channel"):
            continue
        target = next((other for other in campaign.sharing(id) if other.is_a(kind)), None)
        if target is None or (target.hidden and not record.hidden):
            who = quoted(record.name) if isinstance(record, Thing) else f"a {record.kind} record"
            raise Impossible(f"{who} needs a {kind} that is {'hidden' if target else 'missing'}")


def _rehearse(campaign: GMView, at: datetime) -> None:
    """Read all that the common cards show, then play a week on a copy, with spare dice."""
    for view in (campaign, campaign.public):
        waiting(view)
        under_way(view)
    secrets.briefings(campaign)
    for thing in campaign.all(Thing):
        overrides.editors(campaign, thing)
        if isinstance(thing, Proposal):
            approval.describe(campaign.public, thing)

    trials: list[Transaction] = []

    def week(tx: Transaction) -> None:
        trials.append(tx)
        clock.order(tx, WEEK)

    steps = run_operation(campaign, week, Context(at=at, dice=RandomSources.spare()))
    now, moved_after, changes = campaign.now, 0, 0
    recent: deque[Record] = deque(maxlen=RECENT_CHANGES)
    for _ in steps:
        recent.extend(trials[0].put_since(changes))
        changes = len(trials[0].touched)
        if trials[0].now != now:
            now, moved_after = trials[0].now, changes
        if changes - moved_after > TRIAL_CHANGES // 2:
            _refuse_a_loop(recent)
            return
        if changes > TRIAL_CHANGES:
            return


def _refuse_a_loop(changes: Sequence[Record]) -> None:
    """Thousands of copies can be finished in one second, but each leaves its records different."""
    if max(map(changes.count, changes)) > len(changes) // 20:
        raise Impossible("its clock never moves")
