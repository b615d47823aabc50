"""The GM's hand in a project: its gremlins, its missing parts and others' notebooks."""

from bot.common.cards import Button
from bot.engine.approval import terms_button
from bot.engine.panels import Action, Viewer
from bot.engine.verbs import ApprovalVerb
from bot.engine.views import GMView
from bot.games.lensman import plans
from bot.games.lensman.project import Project, Step, secrets_of
from bot.games.production.design import Flaw
from bot.games.production.flaws import MOST_FLAWS
from bot.games.production.offers import decision_buttons, labels


def _known(project: Project, you: Viewer) -> list[Flaw]:
    return project.known_to_gm(you.view) if isinstance(you.view, GMView) else []


def _names(project: Project, you: Viewer) -> list[str]:
    return list(dict.fromkeys(gremlin.name for gremlin in _known(project, you)))


def _unseen(project: Project, you: Viewer) -> list[str]:
    unseen = secrets_of(you.view, project.id).gremlins if isinstance(you.view, GMView) else ()
    return list(dict.fromkeys(gremlin.name for gremlin in unseen))


def _missing(project: Project, you: Viewer) -> list[str]:
    return labels(plans.missing_parts(you.view, project))


def terms(project: Project, you: Viewer) -> list[Button]:
    offered = you.is_gm and not decision_buttons(project, you, ApprovalVerb.TERMS)
    return [terms_button(project, "Terms")] if offered else []


ACTIONS: tuple[Action[Project], ...] = (
    Action(
        "Grant notebooks",
        "gm notebooks",
        ("cost_saving", "time_saving"),
        when=lambda project, _: project.takes_notebooks,
        gm=True,
    ),
    Action(
        "Add a gremlin",
        "gm gremlin",
        ("name", "description", "major"),
        when=lambda p, you: p.step is not Step.ABANDONED and len(_known(p, you)) < MOST_FLAWS,
        gm=True,
        given={"do": "add"},
    ),
    *(
        Action(
            f"{do.capitalize()} a gremlin",
            "gm gremlin",
            ("gremlin", *more),
            when=names,
            gm=True,
            given={"do": do},
            choices={"gremlin": names},
            required=("gremlin",),
        )
        for do, names, more in (
            ("change", _names, ("name", "description", "major")),
            ("reveal", _unseen, ()),
            ("remove", _names, ()),
        )
    ),
    Action(
        "Waive a missing part",
        "invent needs",
        ("part",),
        when=_missing,
        gm=True,
        given={"needed": "no"},
        choices={"part": _missing},
    ),
)
