"""An invention's bugs as they are hatched, met in use and fixed, and the GM's say over them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.names import fold
from bot.engine.characters import Character
from bot.engine.events import MILESTONE
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.devices.device import MOST_NOTES, Device
from bot.games.gurps.rolls import secret_check
from bot.games.inventing_4e.invention import Invention, InventionSecrets
from bot.games.inventing_4e.rules.rolls import Bugs, surfaces, uses_bugs_table
from bot.games.production import flaws
from bot.games.production.design import Flaw

TABLE = "the Gadget Bugs Table (B476)"
# They are not numbered, or the first to be found would tell of the others.
TABLE_BUG = Flaw(name="Gadget bug", description=f"The GM rolls it on {TABLE}.")


def hatch(tx: Transaction, invention: Invention, bugs: Bugs) -> None:
    if not uses_bugs_table(invention.terms.inventor, invention.terms.tls_ahead):
        flaws.hatch(tx, invention, bugs.minor, bugs.major)
        return
    for _ in range(bugs.minor):
        flaws.hide(tx, invention, TABLE_BUG)


def operate(
    tx: Transaction, device: Device, level: int, by: Character | None = None
) -> Flaw | None:
    """The roll for one use, and any bug that it brings out. It is made even if none is left."""
    check = secret_check(tx, device, level, "operating", also=[by])
    worst_first = sorted(flaws.in_device(tx, device), key=lambda bug: not bug.major)
    if bug := next((bug for bug in worst_first if surfaces(check, major=bug.major)), None):
        flaws.surface(tx, device, bug, Invention.flaw_word)
    return bug


def fix_known(tx: Transaction, invention: Invention, at: int = 0) -> Invention:
    """It leaves the prototype's notes too. Copies keep theirs."""
    known = list(invention.known)
    text = f"{invention.name}: {known.pop(at).name} is fixed."
    tx.tell(text, *invention.concerns(tx), kind=MILESTONE)
    return replace(_with_known(tx, invention, known), fixed=invention.fixed + 1)


def _with_known(tx: Transaction, invention: Invention, known: Sequence[Flaw]) -> Invention:
    changed = replace(invention, known=tuple(known))
    if device := tx.maybe(Device, invention.prototype or 0):
        others = (note for note in device.notes if note not in invention.flaws)
        tx.put(replace(device, notes=(*others, *changed.flaws)[:MOST_NOTES]))
    return changed


def numbered(campaign: GMView, invention: Invention) -> dict[str, Flaw]:
    """For a GM to pick from."""
    bugs = enumerate(invention.known_to_gm(campaign), start=1)
    return {f"{number}. {bug.name}": bug for number, bug in bugs}


def amend(
    tx: Transaction,
    invention: Invention,
    which: str,
    name: str | None,
    text: str | None,
    major: bool | None,
) -> None:
    old, at = _picked(tx, invention, which)
    new = flaws.amended(old, name, text, major)
    if at is None:
        flaws.unhide(tx, invention, old)
        flaws.hide(tx, invention, new)
        return
    tx.put(_with_known(tx, invention, (*invention.known[:at], new, *invention.known[at + 1 :])))
    tx.tell(f"{invention.name}: {old.name} is now {new}", *invention.concerns(tx))


def remove(tx: Transaction, invention: Invention, which: str) -> None:
    bug, at = _picked(tx, invention, which)
    if at is None:
        flaws.unhide(tx, invention, bug)
        tx.tell(f"{invention.name} no longer has {bug.name}.", invention, secret=True)
    else:
        tx.put(fix_known(tx, invention, at))


def _picked(tx: Transaction, invention: Invention, which: str) -> tuple[Flaw, int | None]:
    """With its place among the known bugs, if it has one."""
    tx.require_gm("change a bug")
    unseen = len(invention.unseen(tx))  # They are listed before the known ones.
    for at, (label, bug) in enumerate(numbered(tx, invention).items()):
        if fold(label) == fold(which):
            return bug, None if at < unseen else at - unseen
    raise Refusal(f"The bugs of {invention.name} have changed since. Pick one again.")


def briefing(secrets: InventionSecrets, campaign: GMView) -> Iterator[str]:
    if secrets.flawed_theory:
        yield "Its theory is flawed: no prototype will work until a critical success exposes that."
    if secrets.false_alarms:
        yield "A critical failure in testing will mimic a major bug."
    yield from (f"Unseen: {bug}" for bug in secrets.bugs)
