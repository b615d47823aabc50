"""Building copies of a design, by hand or on a line."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.errors import Refusal
from bot.common.quantities import counted, show_hours
from bot.engine.characters import Character, require_owner
from bot.engine.decisions import Decision
from bot.engine.events import MILESTONE, ROUTINE
from bot.engine.fields import MAX_NAME, value
from bot.engine.stale import require_fresh, stamp
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Work, effort, stall
from bot.games.gurps.characters import SkilledJob, team_levels
from bot.games.production import inventory, stalls
from bot.games.production.design import Design, DesignId

MOST_COPIES = 1000


@value
class Batch(SkilledJob):
    """Copies on order. They come off the bench or the line one at a time."""

    kind: ClassVar[str] = "batch"
    noun: ClassVar[str] = "batch"

    design: DesignId
    ordered: Annotated[int, Field(ge=1, le=MOST_COPIES)]
    built: Annotated[int, Field(ge=0, le=MOST_COPIES)] = 0
    on_line: bool
    with_labour: bool


def offer(design: Design) -> int:
    """All that a price for lines or copies rests on, so that an old button buys nothing."""
    return stamp((design.purchases, design.lines, design.price))


def set_up_line(tx: Transaction, design: Design, expecting: int | None = None) -> Design:
    _require_production(tx, design, expecting)
    cost = design.line_cost()
    tx.pay(cost, f"a production line for {design.name}", design)
    space = design.line_space and f" Each fills {design.line_space}: the GM says where."
    lines = counted(design.lines + 1, "line")
    tx.tell(f"{design.name} has {lines}.{space}", *design.concerns(tx))
    return tx.put(replace(design, lines=design.lines + 1).with_purchase(cost, of_line=True))


def can_build(view: View, design: Design) -> bool:
    """Whether the team could make copies without paid labour."""
    team = (view.get(Character, shift.character) for shift in design.team)
    return bool(team_levels(team, design.build_skills))


def order_copies(
    tx: Transaction,
    design: Design,
    count: int,
    *,
    on_line: bool | None,
    with_labour: bool,
    expecting: int | None = None,
) -> Design:
    """Without paid labour, copies take the team's hours. A line has room for one worker."""
    _require_production(tx, design, expecting)
    on_line = design.lines > 0 if on_line is None else on_line
    if on_line and not design.lines:
        raise Refusal(f"{design.name} has no production line. Tap “Set up a line” on its panel.")
    if any(batch.on_line == on_line for batch in on_order(tx, design)):
        raise Refusal(f"Such a batch of {design.name} is under way. Let it finish, or cancel it.")
    if not with_labour and not can_build(tx, design):
        lack = f"has {' and '.join(skills)}" if (skills := design.build_skills) else "can build it"
        raise Refusal(f"Nobody on the team {lack}. Tap “Assign” on its panel, or pay for labour.")
    if (hours := design.copy_hours(tx, on_line=on_line)) is None:
        raise Refusal(f"The GM must set the parts or research cost of {design.name} first.")
    cost = design.copy_cost(on_line=on_line, with_labour=with_labour)
    copies = f"{counted(count, 'copy')} of {design.name}"
    tx.pay(cost * count, f"{'parts and labour' if with_labour else 'parts'} for {copies}", design)
    how = "on the line" if on_line else "by hand"
    each = effort(hours)
    work = Work(
        total=each * count,
        milestone=each,
        since=tx.now,
        began=tx.now,
        skills=design.build_skills,
        places=design.hand_places,
        hired=int(with_labour),
    )
    batch = stalls.staffed_now(
        tx,
        Batch(
            id=tx.new_id(hidden=design.hidden),
            name=batch_name(design, on_line=on_line),
            hidden=design.hidden,
            rival=design.rival,
            design=design.id,
            ordered=count,
            on_line=on_line,
            with_labour=with_labour,
            team=() if with_labour else design.team,
            work=_staffed_for_lines(work, design.lines, with_labour) if on_line else work,
        ),
    )
    start = "Nobody is free yet to start" if batch.stalled else "Work begins on"
    tx.tell(f"{start} {copies}, {how}: {show_hours(hours)} each.", *design.concerns(tx, batch))
    return tx.put(design.with_purchase(cost * count, of_line=False))


def batch_name(design: Design, *, on_line: bool) -> str:
    return f"{design.name[: MAX_NAME - 12]} {'on the line' if on_line else 'by hand'}"


def cancel_copies(tx: Transaction, design: Design) -> None:
    require_owner(tx, design.lead(tx), "cancel that order")
    if not (ordered := on_order(tx, design)):
        raise Refusal(f"No copies of {design.name} are on order.")
    for batch in ordered:
        tx.discard(batch)
    tx.tell(
        f"The copies of {design.name} on order are cancelled, with no refund.",
        *design.concerns(tx, *ordered),
    )


def _staffed_for_lines(work: Work, lines: int, with_labour: bool) -> Work:
    return replace(work, hired=lines if with_labour else 0, places=lines)


def share_team(tx: Transaction, design: Design) -> None:
    """Copies that the team builds follow its changes."""
    for batch in on_order(tx, design):
        if not batch.with_labour:
            tx.put(replace(batch, team=design.team))


def on_order(view: View, design: Design) -> list[Batch]:
    return [batch for batch in view.all(Batch) if batch.design == design.id]


def still_to_build(view: View, design: Design) -> int:
    return sum(batch.ordered - batch.built for batch in on_order(view, design))


def _require_production(tx: Transaction, design: Design, expecting: int | None) -> None:
    require_owner(tx, design.lead(tx), "spend on that project")
    require_fresh(
        expecting,
        offer(design),
        f"That has been bought already, or {design.name} has changed since. Ask for a new price"
        " on its panel.",
    )
    if not design.in_production:
        raise Refusal(design.why_not_in_production())
    if design.price is None:
        raise Refusal(f"The GM must set the base price of {design.name} first, in its terms.")


def review(batch: Batch, tx: Transaction) -> None:
    """Keep a batch in step with its design's skill and lines."""
    design = tx.get(Design, batch.design)
    if (work := batch.work) and work.skills != design.build_skills:
        work = replace(work, skills=design.build_skills)
    if work and batch.on_line and design.lines and work.places != design.lines:
        work = _staffed_for_lines(work, design.lines, batch.with_labour)
    if work is not batch.work:
        batch = tx.put(replace(batch, work=work))
    if batch.hidden:
        stalls.tell_gm(tx, batch)


def finish_copy(batch: Batch, tx: Transaction) -> None:
    design, built = tx.get(Design, batch.design), batch.built + 1
    work, last = batch.work and batch.work.settled(tx.now), built >= batch.ordered
    if work and last and work.done < work.total:
        # The GM has added to the hours since this copy was begun.
        tx.put(replace(batch, work=replace(work, milestone=None)))
        return
    stock = inventory.receive(tx, design, last=last)
    if work is None or last:
        tx.discard(batch)
        text = f"{design.name}: {counted(built, 'copy')} built, and in the inventory."
        tx.tell(text, *design.concerns(tx, batch, stock), kind=MILESTONE)
        return
    tx.tell(
        f"{design.name}: copy {built} is built.", *design.concerns(tx, batch, stock), kind=ROUTINE
    )
    reached = work.milestone or work.done
    milestone = reached + (work.total - reached) // (batch.ordered - built)
    tx.put(replace(batch, built=built, work=replace(work, milestone=milestone)))


def progress(batch: Batch, view: View) -> str | None:
    if batch.work is None:
        return None
    return (
        f"{batch.label}: {batch.built} of {batch.ordered} built; {stalls.prospects(view, batch)}."
    )


def decisions(batch: Batch, view: View) -> list[Decision]:
    stalled, design = stall(view, batch), view.get(Design, batch.design)
    return [stalled._replace(who=design.lead(view).owner)] if stalled else []
