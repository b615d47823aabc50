"""Cards about inventions."""

from discord.app_commands import Transform

from bot.campaign import hooks
from bot.campaign.approval import terms_button
from bot.campaign.card import Card, section, sentence, those
from bot.campaign.characters import Character
from bot.campaign.lensman import plans, proposals
from bot.campaign.lensman.production import batches
from bot.campaign.lensman.project import Project, Step, Task
from bot.campaign.lensman.status import standing
from bot.campaign.state import View
from bot.rules.lensman.invention import Complexity
from bot.rules.quantities import counted, show_hours, show_money
from cogs.kit.acting import with_decisions
from cogs.kit.options import Named

ProjectName = Transform[str, Named(Project)]


def quote_card(complexity: Complexity, stages_ahead: int, tech_stage: int) -> Card:
    steps = proposals.quote(complexity, stages_ahead, tech_stage)
    return Card(
        title=f"Quote: {complexity} invention",
        lines=(f"In a Tech Stage {tech_stage} workshop.",),
        sections=tuple(section(sentence(task), lines) for task, lines in steps.items()),
        footer="/invent propose puts it to the GM.",
    )


def project_card(view: View, project: Project) -> Card:
    parts = (view.get(Project, id) for id in project.parts)
    gremlins = (
        f"Gremlin {number}, {found.fix}. {found.gremlin}"
        for number, found in enumerate(project.found, 1)
    )
    card = Card(
        title=project.label,
        lines=(f"Step: {standing(view, project)}.", proposals.summary(project.terms)),
        sections=(
            section("The work", _work(view, project)),
            section("Team", _team(view, project)),
            section(
                "Parts", (f"{part.name}: {'built' if part.built else part.step}" for part in parts)
            ),
            section("Ordered in advance", _orders(project)),
            section("Gremlins found", [*gremlins, *project.inherited]),
            section("Production", _production(view, project)),
        ),
        buttons=(terms_button(project),),
    )
    return with_decisions(view, project, card)


def _work(view: View, project: Project) -> list[str]:
    plan = None if project.task else plans.waiting(view, project)
    if (task := project.task or (plan and plan.task)) is None:
        return []
    skills = ", ".join(plans.skills_for(project, task))
    worked = project.work.settled(view.now).worked if project.work else ()
    who = {*worked, *(shift.character for shift in project.team)}
    lines = [f"{skills}: rolls against {t}" for t in plans.targets(view, project, task, who)]
    return [show_hours(plan.hours), *lines] if plan and plan.hours else lines


def _team(view: View, project: Project) -> list[str]:
    booked = (
        {shift.character: shift.hours for shift in project.work.booked} if project.work else None
    )
    lines = []
    for shift in project.team:
        person = view.get(Character, shift.character)
        hours = shift.hours if booked is None else booked.get(person.id, 0)
        notes = those(
            (person.id == project.leaders[0], "lead"),
            (person.id in project.leaders[1:], "co-leader"),
            (person.size > 1, counted(person.size, "person", "people")),
            (True, "full time" if hours is None else f"{counted(hours, 'hour')} a day"),
            (not project.equipped(person.id), "no basic equipment"),
        )
        lines.append(f"{person.name}: {', '.join(notes)}")
    return lines


def _orders(project: Project) -> list[str]:
    lines = [f"{sentence(task)}: {cut}% cut" for task, cut in project.rush.items() if cut]
    lines += [f"{sentence(task)}: paid for when it comes up" for task in project.paid_ahead]
    if project.hire and not project.built:
        lines.append(f"{sentence(Task.PROTOTYPE)}: {counted(project.hire, 'hired worker')}")
    return lines


def _production(view: View, project: Project) -> list[str | None]:
    if project.step is not Step.PRODUCTION or project.terms.base_price is None:
        return []
    return [
        f"Base price {show_money(project.terms.base_price)}; {counted(project.lines, 'line')}.",
        *(hooks.progress(batch, view) for batch in batches(view, project)),
        "/invent build orders copies, and /invent line sets up a line.",
    ]
