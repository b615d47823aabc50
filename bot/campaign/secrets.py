"""The GM's side: what is secret now, and bringing hidden things into the open."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.common.cards import Section, section
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.engine.fields import Ref
from bot.engine.former import FormerId
from bot.engine.records import Record, Secret, Thing
from bot.engine.references import references, repointed
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import GMView


def briefings(campaign: GMView) -> list[Section]:
    """A section for each thing's secrets, or those that copies share, and one for hidden things."""
    things = campaign.all(Thing)
    lines: defaultdict[int, list[str]] = defaultdict(list)
    for secret in campaign.all(Secret):
        lines[secret.id] += campaign.catalog.type_of(secret).briefing(secret, campaign)
    sharing: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for thing, name in zip(things, campaign.names(Thing), strict=True):
        if own := lines.get(thing.id):
            sharing[tuple(own)].append(name)
    sections = [
        section(first, (*held, f"The same goes for {', '.join(rest)}." if rest else None))
        for held, (first, *rest) in sharing.items()
    ]
    hidden = (
        campaign.progress(t) or f"{t.name} ({t.noun}{', broken' if t.broken else ''})"
        for t in things
        if t.hidden
    )
    return [part for part in (*sections, section("Hidden from the players", hidden)) if part.lines]


def comes_with(campaign: GMView, thing: Thing) -> list[Thing]:
    """The other hidden things that a thing cannot be shown without."""
    found = [thing]
    for one in found:
        for id in (
            *(id for _, id in references(one)),
            *campaign.catalog.type_of(one).revealed_with(one, campaign),
        ):
            if (other := campaign.maybe(Thing, id)) and other.hidden and other not in found:
                found.append(other)
    return found[1:]


def to_reveal(campaign: GMView, name: str) -> Thing:
    """A name that an open thing shares with a hidden one means the hidden one."""
    hidden = [t for t in campaign.all(Thing) if t.hidden and fold(t.name) == fold(name)]
    return hidden[0] if len(hidden) == 1 else campaign.find(Thing, name)


def clashes(campaign: GMView, thing: Thing) -> list[Thing]:
    """What revealing a thing would show under the name of something that the players know."""
    taken = {(other.kind, fold(other.name)) for other in campaign.public.all(Thing)}
    shown = (thing, *comes_with(campaign, thing)) if thing.hidden else ()
    return [one for one in shown if (one.kind, fold(one.name)) in taken]


def reveal(
    tx: Transaction, name: str | int, others: int = 0, names: Mapping[int, str] | None = None
) -> None:
    """Show a hidden thing, and the `others` that come with it. They stay off the table's books.

    `names` has a new name for any of them, by id.
    """
    tx.require_gm("reveal something")
    thing = tx.find(Thing, name)
    if not thing.hidden:
        raise Refusal(f"{thing.name} is not hidden.")
    rest = comes_with(tx, thing)
    require_fresh(
        others, len(rest), f"What comes with {thing.name} has changed. Run /gm reveal again."
    )
    for one in (thing, *rest):
        _reveal(tx, tx.get(Thing, one.id), (names or {}).get(one.id, one.name))
    _unlink_hidden_from_open(tx)


def _reveal(tx: Transaction, thing: Thing, name: str) -> None:
    name = tx.new_name(type(thing), name)
    tx.catalog.type_of(thing).before_reveal(thing, tx)
    # Its hidden id would tell how many hidden things came before it.
    id = tx.new_id()
    tx.put(FormerId(id=id, was=thing.id))
    for record in tx.all(Record):
        moved = repointed(
            record, lambda ref, to: id if to == thing.id and thing.is_a(ref.kind) else to
        )
        if record.id == thing.id:
            tx.drop(record)
            tx.put(replace(moved, id=id, hidden=isinstance(record, Secret)))
        elif moved != record:
            tx.put(moved)
    shown = tx.put(replace(tx.get(Thing, id), name=name, rival=True))
    tx.tell(f"The GM reveals the {thing.noun} {name}.", shown)


def _unlink_hidden_from_open(tx: Transaction) -> None:
    """Clear each loose pointer between the two, such as a revealed device's hidden keeper."""

    def kept(holder: Thing, ref: Ref, id: int) -> int | None:
        other = tx.maybe(Thing, id) if ref.loose else None
        return None if other and other.hidden != holder.hidden else id

    for thing in tx.all(Thing):
        if (freed := repointed(thing, partial(kept, thing))) != thing:
            tx.put(freed)
