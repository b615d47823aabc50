"""Joining a team and giving up a project, each with whatever consent it needs."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.quantities import counted
from bot.engine.characters import LONG_DAY, Character
from bot.engine.consent import Request, RequestTerms, players_of
from bot.engine.fields import Id, value
from bot.engine.stale import require_fresh, stamp
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.engine.work import MAX_TEAM, Shift
from bot.games.lensman import orders, plans
from bot.games.lensman.project import Project, Step, Task
from bot.games.production import batches
from bot.games.production.team import assign

_ROLLED = {
    Step.THEORY: (Task.THEORY, Task.BLUEPRINTS, Task.PROTOTYPE, Task.REDESIGN),
    Step.BLUEPRINTS: (Task.BLUEPRINTS, Task.PROTOTYPE, Task.REDESIGN),
    Step.PROTOTYPE: (Task.PROTOTYPE, Task.REDESIGN),
    Step.TESTING: (Task.REDESIGN,),
}


def _rolls(view: View, project: Project) -> dict[Task, list[int]]:
    """What the team would roll against, in each task that is still to come."""
    return {
        task: [target.effective for target in plans.targets(view, project, task)]
        for task in _ROLLED.get(project.step, ())
    }


def _lowered(before: dict[Task, list[int]], after: dict[Task, list[int]]) -> list[str]:
    drops = (
        f"the {task} roll from {was} to {now}"
        for task in before
        for was, now in zip(before[task], after[task], strict=False)
        if now < was
    )
    return list(dict.fromkeys(drops))


def lowers_anothers_roll(project: Project, before: View, after: View, user: int) -> bool:
    if project.lead(before).owner == user:
        return False
    # Whoever has worked on a task counts in its roll, even after leaving the team.
    team = {shift.character for shift in project.team}
    left = set(project.work.worked if project.work else ()) - team
    everyone = replace(
        project, team=(*project.team, *(Shift(character=id) for id in left))[:MAX_TEAM]
    )
    return bool(_lowered(_rolls(before, everyone), _rolls(after, everyone)))


@value
class ProjectRequest(Request):
    def project(self, view: View) -> Project:
        return view.get(Project, self.thing)


@value
class Join(ProjectRequest):
    kind: ClassVar[str] = "join request"

    character: Id
    hours: Annotated[int, Field(ge=1, le=LONG_DAY)] | None = None

    def terms(self, view: View) -> RequestTerms:
        project, person = self.project(view), view.get(Character, self.character)
        others = (shift for shift in project.team if shift.character != person.id)
        joined = replace(project, team=(*others, Shift(character=person.id)))
        share = "full time" if self.hours is None else f"{counted(self.hours, 'hour')} a day"
        what = f"put {person.name} on {project.name}, {share}"
        if drops := _lowered(_rolls(view, project), _rolls(view, joined)):
            return RequestTerms(
                what, f"That lowers {', '.join(drops)}.", (players_of(project.lead(view)),)
            )
        return RequestTerms(what)

    def carry_out(self, tx: Transaction) -> Project:
        person = tx.get(Character, self.character)
        return assign(tx, self.project(tx), person, self.hours)


@value
class Abandon(ProjectRequest):
    kind: ClassVar[str] = "abandon project request"

    def terms(self, view: View) -> RequestTerms:
        project = self.project(view)
        losses = [f"It is at the {project.step} step. Its work is lost, and nothing is refunded."]
        if project.step is Step.PRODUCTION:
            losses = [
                "The design ends: no more copies or variants can be made, and nothing is refunded."
                " Copies that are built stay."
            ]
        if project.lines:
            losses.append(f"It loses {counted(project.lines, 'production line')}.")
        if ordered := batches.still_to_build(view, project):
            losses.append(f"It loses {counted(ordered, 'copy')} on order.")
        return RequestTerms(f"abandon {project.name}", " ".join(losses), final=True)

    def carry_out(self, tx: Transaction) -> None:
        orders.abandon(tx, self.project(tx))


def abandon_as_shown(tx: Transaction, project: Project, shown: int) -> None:
    request = Abandon(thing=project.id)
    remedy = f"{project.name} has changed since. Tap “Abandon” on its panel again."
    require_fresh(shown, stamp(request.terms(tx).text), remedy)
    request.carry_out(tx)
