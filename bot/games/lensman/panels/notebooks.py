"""Handing lab notebooks over, and studying them."""

from bot.engine.characters import Character
from bot.engine.panels import Action, Viewer
from bot.games.lensman import notebooks
from bot.games.lensman.notebooks import HandOver, Notebooks, Study
from bot.games.lensman.project import Project
from bot.games.production.offers import has_asked, labels, leads


def _can_study(books: Notebooks, project: Project, you: Viewer) -> bool:
    useful = project.takes_notebooks and not notebooks.why_unreadable(books, project)
    return useful and leads(project, you) and not has_asked(you, Study, books)


def _readers(books: Notebooks, you: Viewer) -> list[str]:
    return labels(project for project in you.view.all(Project) if _can_study(books, project, you))


def _readable(project: Project, you: Viewer) -> list[str]:
    return labels(books for books in you.view.all(Notebooks) if _can_study(books, project, you))


def _next_keepers(books: Notebooks, you: Viewer) -> list[str]:
    return labels(person for person in you.view.all(Character) if person.id != books.holder)


STUDY_FOR_PROJECT: Action[Project] = Action(
    "Study notebooks",
    "inventory notebooks",
    ("notebooks",),
    when=_readable,
    choices={"notebooks": _readable},
)

ACTIONS: tuple[Action[Notebooks], ...] = (
    Action(
        "Study for a project",
        "inventory notebooks",
        ("project",),
        when=_readers,
        choices={"project": _readers},
        required=("project",),
    ),
    Action(
        "Hand over",
        "inventory notebooks",
        ("to",),
        when=lambda books, you: _next_keepers(books, you) and not has_asked(you, HandOver, books),
        choices={"to": _next_keepers},
        required=("to",),
    ),
)
