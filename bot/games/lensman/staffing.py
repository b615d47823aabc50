"""Who would work on a project's tasks in the days ahead, for its forecast."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from bot.campaign.rehearsals import rehearsal
from bot.common.quantities import DAY, WEEK
from bot.common.runs import HORIZON
from bot.common.users import NOBODY
from bot.engine.characters import LONG_DAY, WORKING_DAY, Absence, Character
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Job, Work, effort, restaff, rivals_for_hours
from bot.games.gurps.characters import stats
from bot.games.gurps.rules import success
from bot.games.lensman.bench import follow_on
from bot.games.lensman.long_days import FATIGUE_FOR_HALF_A_NIGHT, Morning, works_long_days
from bot.games.lensman.plans import missing_parts, skills_for, usual_hours
from bot.games.lensman.project import UNBUILT, Fix, Project, Step, Task
from bot.games.lensman.rules.invention import less
from bot.games.lensman.rules.workshop import Hand, Staffing

MOST_CHANGES = 20
_NEXT_STEP = {Step.THEORY: Step.BLUEPRINTS, Step.BLUEPRINTS: Step.PROTOTYPE}


def foresee(view: View, project: Project, task: Task, *, long_days: bool) -> list[Staffing]:
    """Share out the hours as play does, on a scratch copy, each time that other work ends."""
    others = rivals_for_hours(view, project)
    team = {shift.character for shift in project.team}
    people = {shift.character for job in (project, *others) for shift in job.team}
    work = Work(
        total=1,
        since=view.now,
        began=project.work.began if project.work else view.now,
        skills=skills_for(project, task),
        hired=project.hire if task is Task.PROTOTYPE else 0,
    )
    project = replace(project, task=task, work=work)
    present = (_present(view.get(Character, id), long_days and id in team) for id in people)
    records = (view.state, view.settings, project, *others, *present)
    scratch = rehearsal(view.holding_only(records), NOBODY)
    spells: list[Staffing] = []
    while True:
        restaff(scratch)
        ends = [
            (end, job)
            for job in scratch.all(Job)
            if job.work and job.id != project.id
            if (end := job.work.reaches(job.work.total)) is not None and end < view.now + HORIZON
        ]
        if not ends or len(spells) == MOST_CHANGES:
            return [*spells, _staffing(scratch, project, HORIZON)]
        end, job = min(ends, key=lambda pair: pair[0])
        spells.append(_staffing(scratch, project, end - view.now))
        scratch.clock_time = max(end, scratch.now)
        if isinstance(job, Project) and job.step in _NEXT_STEP:
            follow_on(scratch, replace(job, step=_NEXT_STEP[job.step], parts=()))
        else:
            scratch.drop(job)


def next_work(project: Project, view: View) -> Project | None:
    """The project once its task has gone well, with whatever then starts on nobody's word."""
    if project.at_bench is not None:
        fix = Fix.FIXED if project.task is Task.REFIT else Fix.SOLVED
        project = project.with_fix(project.at_bench, fix)
    elif project.step is Step.BLUEPRINTS and missing_parts(view, project):
        return None
    elif project.step in _NEXT_STEP:
        project = replace(project, step=_NEXT_STEP[project.step], parts=())
    else:
        return None
    ids = {*project.leaders, *(shift.character for shift in project.team)}
    records = (view.state, view.settings, *(view.get(Character, id) for id in ids))
    return follow_on(rehearsal(view.holding_only(records), NOBODY), project)


def later_steps(project: Project, view: View) -> Iterator[Project]:
    """As far as the terms give their hours, and no part is missing."""
    for task in (Task(step) for step in UNBUILT if project.is_to_come(Task(step))):
        hours = usual_hours(view, project, task)
        if hours is None or (task is Task.PROTOTYPE and missing_parts(view, project)):
            return
        work = Work(
            total=effort(less(hours, project.rush.get(task, 0))),
            since=view.now,
            began=view.now,
            skills=skills_for(project, task),
            hired=project.hire if task is Task.PROTOTYPE else 0,
        )
        yield replace(project, step=Step(task), task=task, work=work)


def hands(view: View, project: Project, *, long_days: bool) -> list[Hand]:
    found = []
    for person in (view.get(Character, shift.character) for shift in project.team):
        if long_days or works_long_days(person) or person.back_at is not None:
            every = WEEK if stats(person).doesnt_sleep else DAY
            morning = view.maybe(Morning, person.id)
            lost = 0 if person.away is Absence.RESTING else stats(person).fatigue_lost
            found.append(
                Hand(
                    id=person.id,
                    back_at=0 if person.back_at is None else person.back_at - view.now,
                    morning=morning.at - view.now if morning else every,
                    every=every,
                    stamina=float(success.chance(stats(person).ht)),
                    failures_left=_failures_to_lose(stats(person).fatigue - lost),
                    failures_when_rested=_failures_to_lose(stats(person).fatigue),
                )
            )
    return found


def _failures_to_lose(fatigue: int) -> int:
    return max(ceil(fatigue / FATIGUE_FOR_HALF_A_NIGHT), 1)


def _present(person: Character, long_days: bool) -> Character:
    """The person at their bench, if they have a date to come back."""
    away = person.away if person.back_at is None else None
    return replace(person, away=away, working_day=LONG_DAY if long_days else person.working_day)


def _staffing(scratch: Transaction, project: Project, until: int) -> Staffing:
    hours: Counter[int] = Counter()
    for job in scratch.all(Job):
        for shift in job.work.booked if job.work else ():
            hours[shift.character] += shift.hours or 0
    work = scratch.get(Project, project.id).work
    assert work
    shares = {
        shift.character: project.pace_of(scratch.get(Character, shift.character), shift.hours or 0)
        for shift in work.booked
    }
    strained = frozenset(id for id, booked in hours.items() if booked > WORKING_DAY)
    return Staffing(until, work.pace, shares, strained)
