"""Testing a prototype, and standardising it."""

from dataclasses import replace

from bot.dice.roll_under import LOWEST_SKILL
from bot.engine.characters import Character
from bot.engine.panels import Action, Viewer
from bot.games.lensman import plans, testing
from bot.games.lensman.project import Fix, Project, Step, Trials
from bot.games.lensman.verbs import InventVerb
from bot.games.production.offers import decision_buttons, labels, leads, same_side


def _in_testing(project: Project, you: Viewer) -> bool:
    return project.step is Step.TESTING and not project.mishap and leads(project, you)


def _can_operate(project: Project, you: Viewer, person: Character) -> bool:
    target = testing.test_target(you.view, replace(project, operator=person.id))
    able = target is not None and target.effective >= LOWEST_SKILL
    return able and not testing.out_of_action(you.view, project)


def _can_test(project: Project, you: Viewer, how: Trials) -> bool:
    if not _in_testing(project, you) or project.trials is how:
        return False
    starts = decision_buttons(project, you, InventVerb.NEXT)
    if how is Trials.TRIALS and any(Step.TESTING in button.args for button in starts):
        return False
    return _can_operate(project, you, testing.operator(you.view, project))


def _operators(project: Project, you: Viewer) -> list[str]:
    people = same_side(project, you.characters) if _in_testing(project, you) else []
    others = (person for person in people if person != testing.operator(you.view, project))
    return labels(person for person in others if _can_operate(project, you, person))


def _can_standardise(project: Project, you: Viewer) -> bool:
    ready = _in_testing(project, you) and plans.first(project, Fix.PAID) is None
    return ready and not decision_buttons(project, you, InventVerb.STANDARDISE)


def _can_stop(project: Project, you: Viewer) -> bool:
    running = project.trials is not None and leads(project, you)
    return running and not decision_buttons(project, you, InventVerb.STOP_TESTING)


ACTIONS: tuple[Action[Project], ...] = (
    Action("Start trials", "invent test", when=lambda p, you: _can_test(p, you, Trials.TRIALS)),
    Action(
        "Test in ordinary use",
        "invent test",
        when=lambda project, you: _can_test(project, you, Trials.USE),
        given={"how": Trials.USE},
    ),
    Action("Stop testing", "invent test", when=_can_stop, given={"how": "stop"}),
    Action("Standardise", "invent standardise", when=_can_standardise),
    Action(
        "Test with another operator",
        "invent test",
        ("operator",),
        when=_operators,
        filled=lambda project, _: {"how": project.trials or Trials.TRIALS},
        choices={"operator": _operators},
        required=("operator",),
    ),
)
