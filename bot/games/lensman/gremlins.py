"""A design's gremlins as they are found and fixed, and the GM's say over them."""

from collections.abc import Iterable
from dataclasses import replace

from bot.common.errors import Refusal, quoted
from bot.common.names import fold
from bot.engine.events import MILESTONE
from bot.engine.transaction import Transaction
from bot.engine.views import GMView
from bot.games.lensman.bench import cleared, follow_on
from bot.games.lensman.project import Fix, Found, Project, ProjectSecrets, Step, secrets_of
from bot.games.lensman.rules import gremlins as rules
from bot.games.production import flaws
from bot.games.production.design import Flaw


def catch_half(tx: Transaction, project: Project) -> None:
    secrets = secrets_of(tx, project.id)
    own = [gremlin for gremlin in secrets.gremlins if not gremlin.inherited]
    for caught in tx.dice.secret.sample(own, rules.caught_in_building(len(own))):
        flaws.unhide(tx, project, caught)
        tx.tell(f"{project.name}: careful building removes {caught.name}.", secrets)


def discover(tx: Transaction, project: Project, gremlins: Iterable[Flaw]) -> Project:
    for gremlin in gremlins:
        flaws.unhide(tx, project, gremlin)
        final = gremlin.inherited or project.step is Step.PRODUCTION
        fix = Fix.PERMANENT if final else Fix.FOUND
        project = replace(project, found=(*project.found, Found(gremlin=gremlin, fix=fix)))
        tx.tell(
            f"{project.name}: gremlin {len(project.found)} is found. {gremlin}",
            *project.concerns(tx),
            kind=MILESTONE,
        )
    return project


def fit(tx: Transaction, project: Project, index: int) -> Project:
    """Build a solved fix in. A botched one looks the same, and its gremlin hides again."""
    gremlin = project.found[index].gremlin
    tx.tell(f"{project.name}: {gremlin.name} is fixed.", *project.concerns(tx))
    secrets = secrets_of(tx, project.id)
    if index in secrets.botched:
        tx.put(replace(secrets, botched=tuple(i for i in secrets.botched if i != index)))
        tx.tell(f"{project.name}: the fix only seems to work.", secrets)
        flaws.hide(tx, project, gremlin)
    return project.with_fix(index, Fix.FIXED)


def set_found(tx: Transaction, project: Project, listed: Iterable[Flaw]) -> Project:
    """Make these its known, unfixed gremlins. Any other counts as fixed."""
    new, fixed = list(listed), []
    for index, found in enumerate(project.found):
        if found.fix is not Fix.FIXED and found.gremlin in new:
            new.remove(found.gremlin)
        elif found.fix is not Fix.FIXED:
            project = project.with_fix(index, Fix.FIXED)
            fixed.append(index)
    for gremlin in new:
        if gremlin not in project.unseen(tx):
            flaws.hide(tx, project, gremlin)
        project = discover(tx, project, [gremlin])
    return tx.put(replace(cleared(project), work=None) if project.at_bench in fixed else project)


def amend(
    tx: Transaction,
    project: Project,
    which: str,
    *,
    name: str | None = None,
    text: str | None = None,
    major: bool | None = None,
) -> None:
    old, index = _locate(tx, project, which)
    new = flaws.amended(old, name, text, major)
    if index is None:
        flaws.unhide(tx, project, old)
        flaws.hide(tx, project, new)
    else:
        tx.put(project.with_found(index, replace(project.found[index], gremlin=new)))
        tx.tell(f"{project.name}: gremlin {index + 1} is now {new}", *project.concerns(tx))


def remove(tx: Transaction, project: Project, which: str) -> None:
    gremlin, index = _locate(tx, project, which)
    if index is None:
        flaws.unhide(tx, project, gremlin)
        tx.tell(f"{project.name} no longer has {gremlin.name}.", *project.concerns(tx), secret=True)
        return
    tx.tell(f"{project.name}: the GM rules that {gremlin.name} is fixed.", *project.concerns(tx))
    project = tx.put(project.with_fix(index, Fix.FIXED))
    if project.at_bench == index:
        follow_on(tx, project)


def reveal(tx: Transaction, project: Project, which: str) -> None:
    gremlin, index = _locate(tx, project, which)
    if index is not None:
        raise Refusal(f"{gremlin.name} has already been found.")
    tx.put(discover(tx, project, [gremlin]))


def _locate(tx: Transaction, project: Project, which: str) -> tuple[Flaw, int | None]:
    """A gremlin by name, with its place among the found ones if it has one."""
    tx.require_gm("change a gremlin")
    if unseen := flaws.unseen_named(tx, project, which):
        return unseen, None
    for index, found in enumerate(project.found):
        if found.fix is not Fix.FIXED and fold(which) in (fold(found.gremlin.name), str(index + 1)):
            return found.gremlin, index
    raise Refusal(f"{project.name} has no gremlin called {quoted(which)}. See /gm secrets.")


def briefing(secrets: ProjectSecrets, campaign: GMView) -> Iterable[str]:
    if secrets.impossible:
        yield "Impossible: its theory will be disproved."
    if secrets.notebook_cost_saving or secrets.notebook_time_saving:
        cost, time = secrets.notebook_cost_saving, secrets.notebook_time_saving
        yield f"Notebooks save {cost}% of the research cost and {time}% of its time."
    for gremlin in secrets.gremlins:
        yield f"Unseen{', from its parent design' if gremlin.inherited else ''}: {gremlin}"
    yield from (
        f"The fix for gremlin {index + 1} will only seem to work." for index in secrets.botched
    )
