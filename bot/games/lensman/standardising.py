"""Making a tested design final, with whatever gremlins are left in it."""

from dataclasses import replace

from bot.common.errors import Refusal
from bot.engine.characters import require_owner
from bot.engine.events import MILESTONE
from bot.engine.transaction import Transaction
from bot.games.devices.device import MOST_NOTES, Device
from bot.games.lensman import plans, testing
from bot.games.lensman.project import Fix, Project, ProjectSecrets, Step


def standardise(tx: Transaction, project: Project) -> Project:
    require_owner(tx, project.lead(tx), "standardise that design")
    testing.require_prototype(project)
    if plans.first(project, Fix.PAID) is not None:
        raise Refusal(f"A refit of {project.name} is paid for. Standardise once it is done.")
    return tx.put(make_final(tx, project))


def unfixed(project: Project) -> list[str]:
    """The known gremlins that standardising would make permanent."""
    return [f.gremlin.name for f in project.found if f.fix not in (Fix.FIXED, Fix.PERMANENT)]


def make_final(tx: Transaction, project: Project) -> Project:
    found = tuple(f if f.fix is Fix.FIXED else replace(f, fix=Fix.PERMANENT) for f in project.found)
    project = replace(
        project,
        step=Step.PRODUCTION,
        found=found,
        work=None,
        task=None,
        rolled=False,
        planned_hours=None,
        at_bench=None,
        trials=None,
        next_test=None,
    )
    tx.tell(
        f"{project.name} is standardised. Any gremlin left in it is permanent.",
        *project.concerns(tx),
        kind=MILESTONE,
    )
    for flaw in project.flaws:
        tx.tell(flaw, *project.concerns(tx))
    if device := tx.maybe(Device, project.prototype or 0):
        tx.put(
            replace(
                device, notes=tuple(dict.fromkeys((*project.flaws, *device.notes)))[:MOST_NOTES]
            )
        )
    if secrets := tx.maybe(ProjectSecrets, project.id):
        tx.put(replace(secrets, botched=(), redesign=None))
    return project
