"""Work measured in man-hours, and the one pool of daily hours that each person has for it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from bot.common.quantities import DAY, show_hours, show_number
from bot.common.users import NOBODY
from bot.engine.characters import LONG_DAY, WORKING_DAY, Character
from bot.engine.decisions import Decision
from bot.engine.fields import CharacterId, Count, Second, SkillName, value
from bot.engine.records import Thing
from bot.engine.transaction import Transaction
from bot.engine.views import View, remembered

MAX_TEAM = 25

# A pace is in half hours a day and work is pace × seconds, so work accrues in whole numbers.
HALVES = 2
MAN_HOUR = HALVES * DAY

ENDLESS = 2**63
Effort = Annotated[int, Field(ge=0, le=ENDLESS)]


def effort(hours: float) -> int:
    return max(1, round(hours * MAN_HOUR))


@value
class Shift:
    character: CharacterId
    hours: Annotated[int, Field(ge=1, le=LONG_DAY)] | None = None
    """Hours a day; None is full time."""


Team = Annotated[tuple[Shift, ...], Field(max_length=MAX_TEAM)]


@value
class Work:
    total: Effort
    done: Effort = 0
    """What had been done at `since`. The rest follows from the pace, and is not written down."""
    since: Second
    began: Second
    """Work that began earlier has first call on a person's hours."""
    milestone: Effort | None = None
    """A point short of the total at which something happens."""
    skills: tuple[SkillName, ...] = ()
    """Whoever lacks one of these sits the work out."""
    exclusive: bool = False
    """Takes its workers from everything else, for a plain working day each."""
    hired: Count = 0
    """Full-time hands who are not characters."""
    places: Annotated[int, Field(ge=1)] | None = None
    """How many full-time workers there is room for, if that is limited."""
    pace: Annotated[int, Field(ge=0)] = 0
    booked: Team = ()
    worked: tuple[CharacterId, ...] = ()

    def done_at(self, now: int) -> int:
        return min(self.total, self.done + self.pace * (now - self.since))

    def hours_left(self, now: int) -> float:
        return (self.total - self.done_at(now)) / MAN_HOUR

    def reaches(self, mark: int) -> int | None:
        """When this much will have been done; None while nobody is working."""
        if self.done >= mark:
            return self.since
        return self.since - (self.done - mark) // self.pace if self.pace else None

    def settled(self, now: int) -> Self:
        """The same work, with its progress up to `now` written down."""
        if now == self.since:
            return self
        worked = dict.fromkeys((*self.worked, *(shift.character for shift in self.booked)))
        return replace(self, done=self.done_at(now), since=now, worked=tuple(worked))

    def with_hours_left(self, hours: float, now: int) -> Self:
        work = self.settled(now)
        total = work.done + effort(hours)
        return replace(work, total=total, milestone=work.milestone and min(work.milestone, total))


@value
class Job(Thing):
    """Anything that takes people's hours. Its `on_due` runs at each milestone and at the end."""

    changes_staffing: ClassVar[bool] = True

    team: Team = ()
    work: Work | None = None

    @property
    def due(self) -> int | None:
        if self.work is None:
            return None
        return self.work.reaches(self.work.milestone or self.work.total)

    @property
    def under_way(self) -> bool:
        return self.due is not None

    @property
    def stalled(self) -> bool:
        return self.work is not None and not self.work.pace

    @property
    def paused(self) -> bool:
        return False

    def lacking(self, person: Character, view: View) -> str | None:
        """What keeps a member of the team from the work."""
        return None

    def at_half_pace(self, character: int) -> bool:
        return False

    def pace_of(self, person: Character, hours: int) -> int:
        return hours * person.size * (1 if self.at_half_pace(person.id) else HALVES)


def start_work(tx: Transaction, job: Job, hours: float) -> Work:
    """Work for a job to take up now. Following on from other work, it keeps its people."""
    began = job.work.began if job.work else tx.now
    return Work(total=effort(hours), since=tx.now, began=began)


def reconsider(tx: Transaction) -> Iterator[None]:
    """After anything that may affect work: start what can now start, and share out the hours.

    It can be paused after each job.
    """
    if not tx.staffing_changed:
        return
    for job in tx.all(Job):
        if current := tx.maybe(type(job), job.id):
            tx.catalog.type_of(current).review(current, tx)
            yield
    restaff(tx)


def priority(job: Job, now: int) -> tuple[bool, bool, int, int]:
    """The lowest has first call on people's hours. A job with no work yet would begin `now`."""
    exclusive, began = (job.work.exclusive, job.work.began) if job.work else (False, now)
    # Hidden work gets what is left, or its effect on the rest would give it away.
    return job.hidden, not exclusive, began, abs(job.id)


def rivals_for_hours(view: View, job: Job) -> list[Job]:
    """The other running jobs that have first call on any of this one's people."""
    team = {shift.character for shift in job.team}
    return [
        other
        for other in view.all(Job)
        if other.work and other.id != job.id and not other.paused
        if priority(other, view.now) < priority(job, view.now)
        if any(shift.character in team for shift in other.team)
    ]


def restaff(tx: Transaction) -> None:
    """Share out everyone's day among the jobs that are running. No hour is booked twice."""
    free_hours = {person.id: person.daily_hours for person in tx.all(Character)}
    for job, work in _running(tx.all(Job), tx.now):
        booked, pace = _book(tx, job, work, free_hours)
        if (booked, pace) != (work.booked, work.pace):
            work = replace(work.settled(tx.now), booked=booked, pace=pace)
            tx.put(replace(job, work=work))
    tx.staffing_changed = False


def _running(jobs: Iterable[Job], now: int) -> list[tuple[Job, Work]]:
    running = ((job, job.work) for job in jobs if job.work)
    return sorted(running, key=lambda pair: priority(pair[0], now))


def _book(view: View, job: Job, work: Work, free_hours: dict[int, int]) -> tuple[Team, int]:
    """Take a job's hours out of those that are free. Returns its shifts, and its pace."""
    if job.paused:
        return (), 0
    booked, pace = [], work.hired * WORKING_DAY * HALVES
    fastest = work.places * WORKING_DAY * HALVES if work.places else None
    for shift in job.team:
        if free_hours.get(shift.character) == 0 or pace == fastest:
            continue
        person = view.get(Character, shift.character)
        if job.lacking(person, view):
            continue
        free = free_hours[person.id]
        hours = WORKING_DAY if work.exclusive else min(free, shift.hours or free)
        free_hours[person.id] -= free if work.exclusive else hours
        booked.append(_shift(person.id, hours))
        pace += job.pace_of(person, hours)
        pace = min(pace, fastest or pace)
    return tuple(booked), pace


@lru_cache(maxsize=4096)  # Most shifts are as they were, and the same object compares at once.
def _shift(character: int, hours: int) -> Shift:
    return Shift(character=character, hours=hours)


def bookings(view: View, character: Character) -> list[tuple[Job, int]]:
    """Where a character's hours go today."""
    return [
        (job, shift.hours or 0)
        for job in view.all(Job)
        if job.work
        for shift in job.work.booked
        if shift.character == character.id
    ]


class Span(NamedTuple):
    """A stretch of time for which the same people work on a job, as it will then be."""

    job: Job
    start: int
    end: int
    booked: Team
    pace: int


class _Timetable:
    """When each job will end, as people come back and the work ahead of it frees their hours."""

    def __init__(self, view: View, jobs: list[Job], *, in_full: bool = False) -> None:
        """Work that follows a job is booked only where it delays another, unless `in_full`."""
        people = view.all(Character)
        self.ends: dict[int, int | None] = {}
        self.spans: list[Span] = []
        returns = {max(p.back_at, view.now) for p in people if p.back_at is not None}
        self._starts = sorted({view.now, *returns})
        self._free = [{p.id: _hours_at(p, start) for p in people} for start in self._starts]
        running = _running(jobs, view.now)
        last_job = {shift.character: job.id for job, _ in running for shift in job.team}
        for job, work in running:
            end = self.ends[job.id] = self._fit(view, job, work, view.now)
            if in_full or any(last_job[shift.character] != job.id for shift in job.team):
                self._follow_on(view if job.hidden else view.public, job, end)

    def _follow_on(self, view: View, job: Job, end: int | None) -> None:
        """Book the work that will follow unasked, since it keeps its place in the queue."""
        next_work = view.catalog.type_of(job).next_work
        while end is not None and (later := next_work(job, view)) and later.work:
            job, end = later, self._fit(view, later, later.work, end)

    def _fit(self, view: View, job: Job, work: Work, start: int) -> int | None:
        """Book the work into each period from `start` until it is done. Returns when that is."""
        left = work.total - work.done_at(view.now)
        if not left:
            return start
        for n in range(self._starts.index(start), len(self._starts)):
            since, before = self._starts[n], self._free[n]
            self._free[n] = dict(before)
            booked, pace = _book(view, job, work, self._free[n])
            until = self._starts[n + 1] if n + 1 < len(self._starts) else None
            if until is not None and pace * (until - since) < left:
                left -= pace * (until - since)
                if pace:
                    self.spans.append(Span(job, since, until, booked, pace))
            elif pace:
                end = since - (-left // pace)
                self.spans.append(Span(job, since, end, booked, pace))
                if end != until:
                    self._starts.insert(n + 1, end)
                    self._free.insert(n + 1, before)
                return end
        return None


def _hours_at(person: Character, moment: int) -> int:
    back = person.back_at is not None and person.back_at <= moment
    return person.working_day if back else person.daily_hours


@remembered
def _due_dates(view: View) -> Mapping[int, int | None]:
    """A digest asks about every job, and one timetable answers for them all."""
    return _Timetable(view, view.all(Job)).ends


def _timetable_with(view: View, job: Job) -> _Timetable:
    """With this job in place of the stored one, if there is one."""
    return _Timetable(view, [*(other for other in view.all(Job) if other.id != job.id), job])


def due_date(view: View, job: Job) -> int | None:
    """When a job's work will end if no roll changes it; None if nothing scheduled will end it.

    Hidden work comes last in the queue for hours, so it never moves an open job's date.
    """
    stored = view.maybe(type(job), job.id) == job
    return (_due_dates(view) if stored else _timetable_with(view, job).ends).get(job.id)


def spans_ahead(view: View) -> list[Span]:
    """All the work that is scheduled, with what will follow it unasked if it goes well."""
    return _Timetable(view, view.all(Job), in_full=True).spans


def spans_if_endless(view: View, job: Job) -> list[Span]:
    """Who would work on a job, from now on, if its work never ran out."""
    assert job.work
    endless = replace(job, work=replace(job.work.settled(view.now), total=ENDLESS))
    return [span for span in _timetable_with(view, endless).spans if span.job is endless]


def end_if_begun(view: View, job: Job, start: int) -> int | None:
    """When a job's work would end, if begun at `start` in the hours that other work leaves."""
    assert job.work
    left = job.work.total
    for span in spans_if_endless(view, job):
        if span.end > (since := max(span.start, start)):
            if span.pace * (span.end - since) >= left:
                return since - (-left // span.pace)
            left -= span.pace * (span.end - since)
    return None


def outlook(view: View, job: Job, work: Work) -> str:
    """How far the work has got and when it should end, or why it has stalled."""
    left = f"{show_hours(work.hours_left(view.now))} left of {show_number(work.total / MAN_HOUR)}"
    if job.paused:
        return f"{left}, halted"
    end = due_date(view, job)
    if end is not None and work.pace:
        return f"{left}, due {view.day(end)}"
    if end is not None:
        return f"{left}, due {view.day(end)} (for now, {_why_stalled(view, job)})"
    return f"{left}, stalled: {_why_stalled(view, job)}"


def is_stuck(view: View, job: Job) -> bool:
    """Whether its work has stopped, and nothing that is scheduled will restart it."""
    return job.stalled and not job.paused and due_date(view, job) is None


def stall(view: View, job: Job) -> Decision | None:
    """Work that nothing scheduled will restart waits for whoever is in charge of it."""
    if not is_stuck(view, job):
        return None
    in_charge = job.payer or next((shift.character for shift in job.team), None)
    who = view.get(Character, in_charge).owner if in_charge else NOBODY
    text = f"find someone for {job.label}, which has stalled: {_why_stalled(view, job)}."
    return Decision(text, who)


def _why_stalled(view: View, job: Job) -> str:
    people = (view.get(Character, shift.character) for shift in job.team)
    return "; ".join(_why_idle(view, person, job) for person in people) or "nobody is on the team"


def _why_idle(view: View, person: Character, job: Job) -> str:
    if person.away:
        return f"{person.name} is {person.away}"
    if missing := job.lacking(person, view):
        return f"{person.name} lacks {missing}"
    return f"{person.name} has no free hours"
