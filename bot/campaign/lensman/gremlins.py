"""A design's gremlins as they are hatched, found and fixed, and the GM's say over them."""

from collections.abc import Iterable
from dataclasses import replace

from bot.campaign import hooks
from bot.campaign.action import Action
from bot.campaign.lensman.bench import follow_on
from bot.campaign.lensman.project import (
    MOST_GREMLINS,
    Fix,
    Found,
    Gremlin,
    Project,
    ProjectSecrets,
    Step,
    secrets_of,
)
from bot.campaign.state import Campaign
from bot.rules.errors import Refusal, quoted
from bot.rules.lensman import gremlins as rules
from bot.rules.names import clean, fold


def hatch(action: Action, project: Project, brood: rules.Brood) -> None:
    """Add unseen gremlins. Each takes a suggested name, so that none waits for the GM."""
    for major in [False] * brood.minor + [True] * brood.major:
        _hide(action, project, _suggestion(action, project, major=major))


def catch_half(action: Action, project: Project) -> None:
    secrets = secrets_of(action, project.id)
    own = [gremlin for gremlin in secrets.gremlins if not gremlin.inherited]
    for caught in action.dice.secret.sample(own, rules.caught_in_building(len(own))):
        _unhide(action, project, caught)
        action.tell(f"{project.name}: careful building removes {caught.name}.", secrets)


def discover(action: Action, project: Project, gremlins: Iterable[Gremlin]) -> Project:
    for gremlin in gremlins:
        _unhide(action, project, gremlin)
        final = gremlin.inherited or project.step is Step.PRODUCTION
        fix = Fix.PERMANENT if final else Fix.FOUND
        project = replace(project, found=(*project.found, Found(gremlin=gremlin, fix=fix)))
        action.tell(f"{project.name}: gremlin {len(project.found)} is found. {gremlin}", project)
    return project


def fit(action: Action, project: Project, index: int) -> Project:
    """Build a solved fix in. A botched one looks the same, and its gremlin hides again."""
    gremlin = project.found[index].gremlin
    action.tell(f"{project.name}: {gremlin.name} is fixed.", project)
    secrets = secrets_of(action, project.id)
    if index in secrets.botched:
        action.put(replace(secrets, botched=tuple(i for i in secrets.botched if i != index)))
        action.tell(f"{project.name}: the fix only seems to work.", secrets)
        _hide(action, project, gremlin)
    return project.with_fix(index, Fix.FIXED)


def known_to_gm(campaign: Campaign, project: Project) -> list[Gremlin]:
    """The unseen gremlins, then the found ones that still trouble the design."""
    found = (found.gremlin for found in project.found if found.fix is not Fix.FIXED)
    return [*secrets_of(campaign, project.id).gremlins, *found]


def add(action: Action, project: Project, name: str | None, text: str | None, major: bool) -> None:
    action.require_gm("add a gremlin")
    if len(known_to_gm(action, project)) >= MOST_GREMLINS:
        raise Refusal(f"A design can be given at most {MOST_GREMLINS} gremlins.")
    gremlin = Gremlin(name=clean(name), major=major) if name else None
    gremlin = gremlin or _suggestion(action, project, major=major)
    _hide(action, project, replace(gremlin, description=clean(text or gremlin.description)))


def amend(
    action: Action,
    project: Project,
    which: str,
    *,
    name: str | None = None,
    text: str | None = None,
    major: bool | None = None,
) -> None:
    old, index = _locate(action, project, which)
    new = replace(
        old,
        name=clean(name or old.name),
        description=clean(text or ("" if name else old.description)),
        major=old.major if major is None else major,
    )
    if index is None:
        _unhide(action, project, old)
        _hide(action, project, new)
    else:
        action.put(project.with_found(index, replace(project.found[index], gremlin=new)))
        action.tell(f"{project.name}: gremlin {index + 1} is now {new}", project)


def remove(action: Action, project: Project, which: str) -> None:
    gremlin, index = _locate(action, project, which)
    if index is None:
        _unhide(action, project, gremlin)
        action.tell(f"{project.name} no longer has {gremlin.name}.", project, secret=True)
        return
    action.tell(f"{project.name}: the GM rules that {gremlin.name} is fixed.", project)
    project = action.put(project.with_fix(index, Fix.FIXED))
    if project.at_bench == index:
        follow_on(action, project)


def reveal(action: Action, project: Project, which: str) -> None:
    gremlin, index = _locate(action, project, which)
    if index is not None:
        raise Refusal(f"{gremlin.name} has already been found.")
    action.put(discover(action, project, [gremlin]))


def _locate(action: Action, project: Project, which: str) -> tuple[Gremlin, int | None]:
    """A gremlin by name, with its place among the found ones if it has one."""
    action.require_gm("change a gremlin")
    for gremlin in secrets_of(action, project.id).gremlins:
        if fold(gremlin.name) == fold(which):
            return gremlin, None
    for index, found in enumerate(project.found):
        if found.fix is not Fix.FIXED and fold(which) in (fold(found.gremlin.name), str(index + 1)):
            return found.gremlin, index
    raise Refusal(f"{project.name} has no gremlin called {quoted(which)}. See /gm secrets.")


def _hide(action: Action, project: Project, gremlin: Gremlin) -> None:
    secrets = secrets_of(action, project.id)
    action.put(replace(secrets, gremlins=(*secrets.gremlins, gremlin)))
    action.tell(
        f"{project.name} has an unseen gremlin, which /gm gremlin can rename. {gremlin}", secrets
    )


def _unhide(action: Action, project: Project, gremlin: Gremlin) -> None:
    secrets = secrets_of(action, project.id)
    left = list(secrets.gremlins)
    left.remove(gremlin)
    action.put(replace(secrets, gremlins=tuple(left)))


def _suggestion(action: Action, project: Project, *, major: bool) -> Gremlin:
    stock = rules.MAJOR_SUGGESTIONS if major else rules.MINOR_SUGGESTIONS
    used = {gremlin.name for gremlin in known_to_gm(action, project)}
    name = action.dice.secret.choice([name for name in stock if name not in used] or list(stock))
    return Gremlin(name=name, description=stock[name], major=major)


@hooks.briefing.register
def _(secrets: ProjectSecrets, campaign: Campaign) -> Iterable[str]:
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
