"""Lab notebooks: who keeps them, how they change hands, and what they save a reader."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.errors import Refusal
from bot.engine.characters import Character, require_owner
from bot.engine.consent import Request, RequestTerms, players_of
from bot.engine.events import ROUTINE
from bot.engine.fields import MAX_NAME, Flag, Id, Percent, Ref, value
from bot.engine.naming import numbered
from bot.engine.records import Secret
from bot.engine.transaction import Transaction
from bot.engine.views import GMView, View
from bot.games.lensman.project import Project, secrets_of
from bot.games.lensman.rules import invention
from bot.games.lensman.rules.invention import MOST_NOTEBOOK_COST, MOST_NOTEBOOK_TIME
from bot.games.production.inventory import Item


@value
class Notebooks(Item):
    kind: ClassVar[str] = "notebooks"
    noun: ClassVar[str] = "set of notebooks"
    heading: ClassVar[str] = "Lab notebooks"

    holder: Annotated[Id, Ref("character", loose=True)] | None = None
    encrypted: Flag = False

    def kept_by(self, view: View) -> Character | None:
        return view.maybe(Character, self.holder or 0)

    def whereabouts(self, view: View) -> str:
        holder = self.kept_by(view)
        where = f"with {holder.name}" if holder else "with nobody"
        return f"{where}, in cipher" if self.encrypted else where


@value
class NotebookSecrets(Secret):
    """What they save any reader. What the GM has not set is rolled at the first reading."""

    kind: ClassVar[str] = "notebook secrets"

    cost_saving: Annotated[Percent, Field(le=MOST_NOTEBOOK_COST)] | None = None
    time_saving: Annotated[Percent, Field(le=MOST_NOTEBOOK_TIME)] | None = None


def briefing(secrets: NotebookSecrets, campaign: GMView) -> list[str]:
    savings = {"cost": secrets.cost_saving, "time": secrets.time_saving}
    return [f"They save {n}% of a theory's {of}." for of, n in savings.items() if n is not None]


def progress(books: Notebooks, view: View) -> str | None:
    return f"{books.label}: {books.whereabouts(view)}." if books.hidden else None


def leave(tx: Transaction, project: Project) -> Project:
    """The lead keeps a project's notes, from the first step that it finishes."""
    if project.left_notebooks or len(_peers(tx, project.hidden)) >= Notebooks.most:
        return project
    lead = project.lead(tx)
    books = Notebooks(
        id=tx.new_id(hidden=project.hidden),
        name=_free_name(tx, f"{project.name[: MAX_NAME - 14]} notebooks", project.hidden),
        hidden=project.hidden,
        holder=lead.id,
    )
    tx.tell(f"{lead.name} keeps the {books.name}.", tx.put(books), project, lead, kind=ROUTINE)
    return replace(project, left_notebooks=True)


def hand_over(tx: Transaction, books: Notebooks, to: Character) -> None:
    """Notebooks are as hidden as whoever takes them, so players never learn a hidden thief."""
    holder = books.kept_by(tx)
    if holder == to:
        raise Refusal(f"{to.name} already has the {books.name}.")
    if to.hidden and not books.hidden:
        tx.tell(f"The {books.name} are gone.", books, *filter(None, [holder]))
    if to.hidden != books.hidden:
        books = _change_sides(tx, books)
    known = [holder] if holder and (books.hidden or not holder.hidden) else []
    books = tx.put(replace(books, holder=to.id))
    tx.tell(f"{to.name} now has the {books.name}.", books, to, *known)


def _change_sides(tx: Transaction, books: Notebooks) -> Notebooks:
    hidden, secrets = not books.hidden, tx.maybe(NotebookSecrets, books.id)
    name = tx.new_name(Notebooks, _free_name(tx, books.name, hidden), hidden=hidden)
    tx.discard(books)
    moved = replace(books, id=tx.new_id(hidden=hidden), name=name, hidden=hidden)
    if secrets:
        tx.put(replace(secrets, id=moved.id))
    return moved


def why_unreadable(books: Notebooks, project: Project) -> str | None:
    if books.hidden and not project.hidden:
        return f"The {books.name} are hidden. Hand them to someone on the team first."
    if all(shift.character != books.holder for shift in project.team):
        return f"Nobody on the team of {project.name} has the {books.name}."
    if books.encrypted:
        return f"The {books.name} are in cipher, until a GM rules that it is broken."
    return None


def study(tx: Transaction, books: Notebooks, project: Project) -> Project:
    require_owner(tx, project.lead(tx), "have that project study notebooks")
    if why := why_unreadable(books, project):
        raise Refusal(why)
    known = tx.maybe(NotebookSecrets, books.id) or NotebookSecrets(id=books.id)
    project = _read(tx, project, known.cost_saving, known.time_saving, books)
    saved = secrets_of(tx, project.id)
    cost, time = saved.notebook_cost_saving, saved.notebook_time_saving
    tx.put(replace(known, cost_saving=cost, time_saving=time))
    return project


def grant(tx: Transaction, project: Project, cost: int | None, time: int | None) -> None:
    """Notebooks from outside the campaign."""
    tx.require_gm("grant notebooks")
    _read(tx, project, cost, time, None)


def _read(
    tx: Transaction, project: Project, cost: int | None, time: int | None, books: Notebooks | None
) -> Project:
    """Savings that are not given are those of a random author."""
    if not project.takes_notebooks:
        raise Refusal("Notebooks help only a theory that has not been paid for and begun.")
    by_chance = invention.random_notebooks(tx.dice.secret)
    secrets = replace(
        secrets_of(tx, project.id),
        notebook_cost_saving=by_chance[0] if cost is None else cost,
        notebook_time_saving=by_chance[1] if time is None else time,
    )
    project = tx.put(replace(project, terms=replace(project.terms, seen_in_use=True)))
    whose = f"the {books.name}" if books else "another's notebooks"
    grade = project.terms.grade
    tx.tell(f"{project.name}: with {whose}, the research is {grade}.", *project.concerns(tx, books))
    tx.tell(
        f"The notebooks save {secrets.notebook_cost_saving}% of the cost and"
        f" {secrets.notebook_time_saving}% of the time. Players learn that when they pay.",
        tx.put(secrets),
        *filter(None, [books]),
    )
    return project


def _peers(view: View, hidden: bool) -> list[Notebooks]:
    return [books for books in view.all(Notebooks) if books.hidden == hidden]


def _free_name(view: View, name: str, hidden: bool) -> str:
    return numbered(name, _peers(view, hidden))


@value
class HandOver(Request):
    kind: ClassVar[str] = "hand over notebooks request"

    to: Id

    def terms(self, view: View) -> RequestTerms:
        books, to = view.get(Notebooks, self.thing), view.get(Character, self.to)
        keeper = players_of(books.kept_by(view))
        return RequestTerms(f"hand the {books.name} to {to.name}", parties=(keeper,))

    def carry_out(self, tx: Transaction) -> None:
        hand_over(tx, tx.get(Notebooks, self.thing), tx.get(Character, self.to))


@value
class Study(Request):
    """Only a GM can say whether notebooks bear on a project."""

    kind: ClassVar[str] = "study notebooks request"

    project: Id

    def terms(self, view: View) -> RequestTerms:
        books, project = view.get(Notebooks, self.thing), view.get(Project, self.project)
        detail = "Its research would count as seen in use, and be quicker and cheaper."
        return RequestTerms(f"use the {books.name} for {project.name}", detail, ((),))

    def carry_out(self, tx: Transaction) -> Project:
        return study(tx, tx.get(Notebooks, self.thing), tx.get(Project, self.project))
