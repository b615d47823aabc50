"""Projects in a spreadsheet, at any step."""

from dataclasses import fields, replace

from bot.common.errors import Refusal
from bot.common.quantities import WEEK, read_number, show_number
from bot.engine.characters import Character
from bot.engine.fields import YES_OR_NO, one_of, read_flag
from bot.engine.tabs import Column, Row, Tab, blaming, field_column, name_column, rename
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import Work
from bot.games.devices.device import Device
from bot.games.lensman import adding, gremlins, orders, overrides
from bot.games.lensman.bench import cleared
from bot.games.lensman.project import (
    UNBUILT,
    Fix,
    Project,
    ProjectSecrets,
    Step,
    Trials,
    secrets_of,
)
from bot.games.lensman.terms import Terms
from bot.games.production import batches, cells, output
from bot.games.production.design import Flaw
from bot.games.production.team import assign

_OTHER_HEADINGS = {
    "complexity": ("Difficulty", "Grade"),
    "stages_ahead": ("Tech Stages ahead",),
    "theory_skills": ("Skills", "Skill"),
    "parts_cost": ("Parts",),
    "base_price": ("Price", "Sells for"),
}


def _step_work(project: Project) -> Work | None:
    """Redesigns and refits are not a step's own work."""
    return project.work if project.step in UNBUILT else None


def _hours_left(project: Project, view: View) -> str:
    return show_number(work.hours_left(view.now)) if (work := _step_work(project)) else ""


def _unfixed(project: Project) -> list[Flaw]:
    return [found.gremlin for found in project.found if found.fix is not Fix.FIXED]


def _secrets(project: Project, view: View) -> ProjectSecrets:
    return view.maybe(ProjectSecrets, project.id) or ProjectSecrets(id=project.id)


TERMS: dict[str, Column[Project]] = {
    name: cells.term_column(
        Terms, name, also=_OTHER_HEADINGS.get(name, ()), required=name == "complexity"
    )
    for name in (field.name for field in fields(Terms))
}
STEP = Column[Project](
    "Step",
    lambda project, _: project.step,
    one_of(Step).read,
    also=("Stage", "Phase"),
    required=True,
    hint="theory, blueprints, prototype, testing or production",
)
HOURS = Column[Project](
    "Hours left",
    _hours_left,
    lambda text: float(read_number(text)),
    also=("Man-hours left", "Hours to go", "Hours remaining"),
    hint="man-hours left in this step; blank for all of them",
)
STARTED = Column[Project](
    "Started",
    lambda project, _: YES_OR_NO[not project.work] if project.step in UNBUILT else "",
    read_flag,
    also=("Paid for", "Begun"),
    hint="no, if this step has yet to be paid for",
)
LEAD: Column[Project] = name_column(
    "Lead",
    Character,
    lambda project: project.leaders[0],
    also=("Led by", "Inventor", "Character", "Who"),
)
TEAM = Column[Project](
    "Team",
    cells.write_team,
    cells.read_list,
    also=("Staff", "Workers"),
    hint="names, with hours a day if not full time: Kim; Val: 4",
)
PROTOTYPE: Column[Project] = name_column("Prototype", Device, lambda project: project.prototype)
TRIALS = Column[Project](
    "Tested in", lambda p, _: p.trials or "", one_of(Trials).read, hint=" or ".join(Trials)
)
LINES = field_column(Project, "lines", "Production lines", set=None)
FOUND = Column[Project](
    "Gremlins found",
    lambda project, _: cells.write_flaws(_unfixed(project)),
    cells.read_list,
    also=("Known gremlins",),
    hint="those not yet fixed: Hum; Flashover (major)",
)
UNSEEN = Column[Project](
    "Unseen gremlins",
    lambda project, view: cells.write_flaws(_secrets(project, view).gremlins),
    cells.read_list,
    also=("Hidden gremlins",),
    secret=True,
    hint="blank to have them rolled in secret, none, or Hum; Flashover (major)",
)
IMPOSSIBLE = Column[Project](
    "Impossible",
    lambda project, view: YES_OR_NO[not _secrets(project, view).impossible],
    read_flag,
    secret=True,
    hint="yes, if its theory is to be disproved",
)


def _add(tx: Transaction, row: Row) -> None:
    with blaming(LEAD):
        lead = row.find(tx, LEAD, Character) or adding.only_character(tx, hidden=row.hidden)
        if lead.hidden and not row.hidden:
            raise Refusal(f"{lead.name} is hidden, so the project must be hidden too.")
    terms = Terms(complexity=row.get(TERMS["complexity"]), theory_skills=adding.likely_skills(lead))
    project = adding.new_project(tx, row.name, terms, lead, row.get(STEP), hidden=row.hidden)
    project = _with_team(tx, row.applied_to(project), row)
    if project.built and PROTOTYPE not in row:
        project = adding.with_prototype(tx, project)
    project = _store(tx, project, row, new_step=True)
    if UNSEEN not in row and FOUND not in row:
        adding.draw_gremlins(tx, project)


def _update(tx: Transaction, project: Project, row: Row) -> None:
    project = _with_team(tx, row.applied_to(project), row)
    with blaming(LEAD):
        if LEAD in row:
            if (lead := row.find(tx, LEAD, Character)) is None:
                raise Refusal("A project must have a lead.")
            if all(shift.character != lead.id for shift in project.team):
                project = assign(tx, project, lead, None)
            project = orders.set_leader(tx, tx.put(project), lead, orders.Role.LEAD)
    with blaming(STEP):
        if STEP in row:
            if row.get(STEP) is None:
                raise Refusal("A project must be at some step.")
            project = replace(cleared(overrides.at_step(tx, project, row.get(STEP))), work=None)
    _store(tx, project, row, new_step=STEP in row)


def _with_team(tx: Transaction, project: Project, row: Row) -> Project:
    if TEAM not in row:
        return project
    with blaming(TEAM):
        return replace(project, team=cells.find_team(tx, project, row.get(TEAM, ())))


def _store(tx: Transaction, project: Project, row: Row, *, new_step: bool) -> Project:
    with blaming(HOURS):
        project = _with_work(tx, project, row, new_step=new_step)
    with blaming(PROTOTYPE):
        if device := row.find(tx, PROTOTYPE, Device):
            if project.step in UNBUILT:
                raise Refusal(f"It has no prototype yet, at the {project.step} step.")
            project = adding.with_prototype(tx, project, device)
        elif PROTOTYPE in row:
            project = replace(project, prototype=None)
    with blaming(TRIALS):
        if TRIALS in row:
            project = _with_trials(project, row.get(TRIALS), tx.now)
    batches.share_team(tx, tx.put(project))
    with blaming(LINES):
        if LINES in row:
            output.lines_editor(project).set(tx, str(row.get(LINES, 0)))
    _store_gremlins(tx, tx.get(Project, project.id), row)
    return tx.get(Project, project.id)


def _with_work(tx: Transaction, project: Project, row: Row, *, new_step: bool) -> Project:
    hours, work = row.get(HOURS), _step_work(project)
    if hours is not None:
        adding.require_hours(project, hours)
    if project.step not in UNBUILT:
        return project
    if row.get(STARTED) is False:
        if hours is not None:
            raise Refusal("A step that has not started has no hours left. Empty one of the cells.")
        return replace(cleared(project), work=None)
    if work and hours is not None:
        return replace(project, work=work.with_hours_left(hours, tx.now))
    if not work and (new_step or hours is not None or row.get(STARTED)):
        return adding.take_up(tx, project, hours)
    return project


def _with_trials(project: Project, trials: Trials | None, now: int) -> Project:
    if trials is None:
        return replace(project, trials=None, next_test=None)
    if project.step is not Step.TESTING:
        raise Refusal(f"It is at the {project.step} step, and not in testing.")
    return replace(project, trials=trials, tested=True, next_test=project.next_test or now + WEEK)


def _store_gremlins(tx: Transaction, project: Project, row: Row) -> None:
    known = project.known_to_gm(tx)
    with blaming(FOUND):
        if FOUND in row:
            found = cells.find_flaws(project, row.get(FOUND, ()), known)
            project = gremlins.set_found(tx, project, found)
    with blaming(UNSEEN):
        if UNSEEN in row:
            project.store_unseen(tx, cells.find_flaws(project, row.get(UNSEEN, ()), known))
    if IMPOSSIBLE in row:
        tx.put(replace(secrets_of(tx, project.id), impossible=row.get(IMPOSSIBLE, False)))


PROJECTS = Tab[Project](
    title="Projects",
    noun=Project.noun,
    also=("Project", "Research"),
    after=("Devices",),
    entries=lambda view: view.all(Project),
    columns=(
        *(STEP, HOURS, STARTED, LEAD, TEAM),
        *TERMS.values(),
        *(PROTOTYPE, TRIALS, LINES, FOUND),
        field_column(Project, "pitch", "How it works", also=("Pitch", "Description", "Notes")),
        field_column(Project, "rival"),
        *(UNSEEN, IMPOSSIBLE),
    ),
    add=_add,
    update=_update,
    rename=rename,
)
