"""Work that cannot go on: saying so as it starts, and telling the GM when it is hidden."""

from typing import ClassVar, TypeVar

from bot.engine.characters import WORKING_DAY, Character
from bot.engine.fields import value
from bot.engine.records import Secret
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Job, is_stuck, outlook, restaff

J = TypeVar("J", bound=Job)


@value
class StallNotice(Secret):
    """The GMs have been told that the hidden job with the same id has stalled."""

    kind: ClassVar[str] = "stall notice"


def staffed_now(tx: Transaction, job: J) -> J:
    """Store a job and share out the hours at once, to learn whether anyone takes it up."""
    tx.put(job)
    restaff(tx)
    tx.staffing_changed = True  # The other jobs have still to be reviewed.
    return tx.get(type(job), job.id)


def prospects(view: View, job: Job) -> str:
    """A running job's outlook, with a warning if exhaustion may put its date back."""
    assert job.work
    team = (view.get(Character, shift.character) for shift in job.work.booked)
    strained = any(person.working_day > WORKING_DAY for person in team)
    warning = " (later, if long days force a rest)" if strained else ""
    return outlook(view, job, job.work) + warning


def tell_gm(tx: Transaction, job: Job, *, waiting: bool = False) -> None:
    """Say once that hidden work has stopped, since no digest will. `waiting` is for a decision."""
    if tx.staffing_changed:
        restaff(tx)
    job = tx.get(type(job), job.id)
    stopped, notice = waiting or is_stuck(tx, job), tx.maybe(StallNotice, job.id)
    if stopped and not notice:
        tx.put(StallNotice(id=job.id))
        team = (tx.get(Character, shift.character) for shift in job.team)
        tx.tell(f"Hidden work has stopped. {tx.progress(job)}", job, *team)
    elif notice and not stopped:
        tx.drop(notice)
