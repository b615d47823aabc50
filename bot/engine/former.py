"""What the log needs to find things that have ended, or that had another id while hidden."""

from typing import ClassVar, NamedTuple

from bot.common.names import fold
from bot.engine.fields import Id, Name, Second, value
from bot.engine.records import Record, Secret, Thing
from bot.engine.views import View

NAMES_KEPT = 200
"""For each noun, so that a campaign's state does not grow with its age."""


@value
class FormerName(Record):
    """All that is left of the thing that had this id."""

    kind: ClassVar[str] = "former name"
    is_past: ClassVar[bool] = True

    name: Name
    noun: Name
    ended: Second

    @property
    def label(self) -> str:
        return f"{self.name} (ended)"


@value
class FormerId(Secret):
    """The id that a revealed thing had. It would tell how many hidden things came before it."""

    kind: ClassVar[str] = "former id"

    was: Id


class Subject(NamedTuple):
    """Something to read the log about, with every id that it has had."""

    label: str
    ids: tuple[int, ...]


def names(view: View) -> list[str]:
    """A name for everything, present or ended, that `find` will take."""
    ended = (former.label for former in reversed(view.all(FormerName)))
    return [*view.names(Thing), *dict.fromkeys(ended)]


def find(view: View, name: str) -> int:
    """The id of the thing with this name, or else of one that had it."""
    key = fold(name)
    if not any(key in (fold(thing.name), fold(thing.label)) for thing in view.all(Thing)):
        for former in view.all(FormerName):
            if key in (fold(former.name), fold(former.label)):
                return former.id
    return view.find(Thing, name).id


def subject(view: View, id: int) -> Subject:
    """Ended things with one name share a history, since nothing else tells them apart."""
    found = view.maybe(Thing, id) or view.get(FormerName, id)
    ids = [id]
    if isinstance(found, FormerName):
        ids = [other.id for other in view.all(FormerName) if fold(other.name) == fold(found.name)]
    earlier = (view.maybe(FormerId, each) for each in ids)
    return Subject(found.label, (*ids, *(former.was for former in earlier if former)))
