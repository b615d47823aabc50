"""The work ahead, and each person's load, against the calendar."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from bot.campaign.digest import ON_THE_BOARD, first_few
from bot.common.calendar_charts import Band, Lane, lanes_chart
from bot.common.cards import Button, Card, Verb, strong
from bot.common.charts import AMBER, BLUE, RULE, Chart
from bot.common.quantities import DAY, WEEK
from bot.engine.characters import Character
from bot.engine.fields import MAX_MOMENT
from bot.engine.views import PublicView
from bot.engine.work import Job, Span, end_if_begun, spans_ahead

MOST_LANES = 6
"""For work, and again for people. More would make the picture taller than a phone."""
STEP_COLOURS = BLUE, AMBER
FOR_EVER = MAX_MOMENT + DAY


class TimelineVerb(Verb):
    SHOW = "timeline"


TIMELINE = Button("Timeline", TimelineVerb.SHOW)


def timeline(view: PublicView) -> tuple[Card, Chart | None]:
    title, spans = f"{view.state.name}: the work ahead", spans_ahead(view)
    by_job = defaultdict(list)
    for span in spans:
        by_job[span.job.id].append(span)
    jobs = [job for job in view.all(Job) if job.work or view.progress(job)]
    if not jobs:
        return Card(title=title, lines=("No work is under way or waiting.",)), None
    jobs.sort(key=lambda job: by_job[job.id][-1].end if by_job[job.id] else FOR_EVER)
    people = _busiest_first(view, spans)

    later = {job.id: [*_not_yet_begun(view, job, by_job[job.id])] for job in jobs[:MOST_LANES]}
    work = [_work_lane(view, job, by_job[job.id], later[job.id]) for job in jobs[:MOST_LANES]]
    loads = [_load_lane(view, person, spans) for person in people[:MOST_LANES]]
    last = max([view.now + WEEK, *(band.end for lane in work for band in lane.bands)])
    groups = {
        _heading("Work", len(jobs)): work,
        _heading("Hours a day", len(people)): loads,
    }
    chart = lanes_chart(groups, view.now, min(last, MAX_MOMENT), view.short_day)
    lines = (
        f"{strong(job.name)}: {_course(view, job, by_job[job.id], later.get(job.id, ()))}."
        for job in jobs
    )
    hatched = " Hatched steps are not yet ordered, and are drawn as if begun without delay."
    card = Card(
        title=title,
        sections=(first_few("Work", lines, len(jobs), rest=ON_THE_BOARD),),
        footer=f"From {view.day(view.now)}, if no roll changes anything."
        + hatched * any(later.values()),
    )
    return card, chart


def _heading(what: str, count: int) -> str:
    return what if count <= MOST_LANES else f"{what} ({MOST_LANES} of {count})"


def _steps(spans: Sequence[Span]) -> list[list[Span]]:
    return [list(own) for _, own in groupby(spans, key=lambda span: id(span.job))]


def _state(view: PublicView, job: Job, spans: Sequence[Span]) -> str:
    if job.paused:
        return "halted"
    if job.work is None:
        return "no end date" if job.under_way else "waiting"
    return "stalled" if not spans else f"to {view.short_day(spans[-1].end)}"


def _not_yet_begun(view: PublicView, job: Job, spans: Sequence[Span]) -> Iterator[Band]:
    """The steps that follow the scheduled ones, as far as someone could do them."""
    if job.paused or (job.work and not spans):
        return
    last, start = (spans[-1].job, spans[-1].end) if spans else (job, view.now)
    steps = view.catalog.type_of(last).later_steps(last, view)
    for number, step in enumerate(steps, len(_steps(spans))):
        if (end := end_if_begun(view, step, start)) is None:
            return
        yield Band(start, end, STEP_COLOURS[number % 2], view.catalog.step_of(step), hatched=True)
        start = end


def _course(view: PublicView, job: Job, spans: Sequence[Span], later: Sequence[Band]) -> str:
    """A job's steps in words."""
    step_of = view.catalog.step_of
    parts = [f"{step_of(own[0].job)} to {view.short_day(own[-1].end)}" for own in _steps(spans)]
    if not spans:
        parts.append(
            _state(view, job, spans) if later else f"{step_of(job)}, {_state(view, job, spans)}"
        )
    parts += (f"{band.label} to about {view.short_day(band.end)}" for band in later)
    if spans and not later:
        last = spans[-1].job
        following = view.catalog.type_of(last).next_work(last, view)
        if following and (step := step_of(following)) != step_of(last):
            parts.append(f"{step}, which has no date yet")
    return ", then ".join(parts)


def _work_lane(view: PublicView, job: Job, spans: Sequence[Span], later: Sequence[Band]) -> Lane:
    bands = [
        Band(start, end, STEP_COLOURS[number % 2], view.catalog.step_of(own[0].job))
        for number, own in enumerate(_steps(spans))
        for start, end in _joined(own)
    ]
    name = job.name if bands else f"{job.name}: {view.catalog.step_of(job)}"
    return Lane(name, _state(view, job, spans), [*bands, *later], _course(view, job, spans, later))


def _joined(spans: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """The stretches for which work goes on without a break."""
    start = spans[0].start
    for span, following in pairwise(spans):
        if span.end != following.start:
            yield start, span.end
            start = following.start
    yield start, spans[-1].end


def _busiest_first(view: PublicView, spans: Sequence[Span]) -> list[Character]:
    busy: Counter[int] = Counter()
    for span in spans:
        for shift in span.booked:
            busy[shift.character] += (span.end - span.start) * (shift.hours or 0)
    return sorted(view.all(Character), key=lambda person: -busy[person.id])


def load(person: Character, spans: Sequence[Span]) -> list[tuple[int, int, int]]:
    """Each stretch for which a person works: its start, its end, and their hours a day."""
    changes: Counter[int] = Counter()
    for span in spans:
        hours = sum(shift.hours or 0 for shift in span.booked if shift.character == person.id)
        changes[span.start] += hours
        changes[span.end] -= hours
    moments = sorted(moment for moment, change in changes.items() if change)
    levels = accumulate(changes[moment] for moment in moments)
    stretches = zip(pairwise(moments), levels, strict=False)
    return [(start, end, hours) for (start, end), hours in stretches if hours]


def _load_lane(view: PublicView, person: Character, spans: Sequence[Span]) -> Lane:
    bands, words, note = [], [], "free"
    if person.away:
        until = f" to {view.short_day(person.back_at)}" if person.back_at else ""
        bands.append(Band(view.now, person.back_at or FOR_EVER, RULE, person.away, hatched=True))
        words.append(note := f"{person.away}{until}")
    for start, end, hours in load(person, spans):
        bands.append(Band(start, end, BLUE, f"{hours} h", height=hours / person.working_day))
        words.append(f"{hours} hours a day from {view.short_day(start)} to {view.short_day(end)}")
        note = f"free from {view.short_day(end)}"
    return Lane(person.name, note, bands, ", then ".join(words) or note)
