"""Cards about the campaign as a whole."""

from bot.campaign import figures, schedule
from bot.campaign.card import Button, Card, mention, section, sentence, those
from bot.campaign.characters import Character
from bot.campaign.devices.device import Device
from bot.campaign.devices.maintenance import condition
from bot.campaign.digest import ask, funds_line, under_way, waiting
from bot.campaign.founding import describe_income
from bot.campaign.records import Game
from bot.campaign.state import View
from bot.campaign.table import Income
from bot.rules.quantities import counted

ONE_GAME_SETTINGS = {
    Game.LENSMAN: ("tech stage", "theory rolls", "patch tries"),
    Game.DC_HEROES: ("column shifts",),
}


def welcome(view: View) -> Card:
    steps = those(
        (True, "Everyone adds a character, with /character add."),
        (view.plays(Game.LENSMAN), "For Lensman, give their skills."),
        (view.plays(Game.DC_HEROES), "For DC Heroes, give their Gadgetry, Wealth and Hero Points."),
    )
    return Card(title=view.table.name, lines=_basics(view), sections=(section("Next", steps),))


def status(view: View) -> Card:
    devices, decisions = view.all(Device), waiting(view)
    faults = [f"{device.name} is {condition(view, device)}." for device in devices if device.fault]
    sound = f"{len(devices) - len(faults)} of {counted(len(devices), 'device')} sound."
    return Card(
        title=view.table.name,
        lines=_basics(view),
        sections=(
            section("Waiting", map(ask, decisions)),
            section("Under way", under_way(view)),
            section("Characters", [", ".join(person.name for person in view.all(Character))]),
            section("Devices", [sound, *faults] if devices else []),
        ),
        buttons=(Button("My to-do", "todo"),) if decisions else (),
    )


def settings(view: View) -> Card:
    unused = [
        name for game, names in ONE_GAME_SETTINGS.items() if not view.plays(game) for name in names
    ]
    lines = (
        f"{sentence(figure.label)}: {figure.shown(view.settings)}"
        for figure in figures.figures(view.settings)
        if figure.label not in unused and (figure.label != "game" or view.settings.game)
    )
    footer = "A GM changes one by giving it as an option of this command."
    return Card(title=f"{view.table.name}: settings", lines=tuple(lines), footer=footer)


def _basics(view: View) -> tuple[str, ...]:
    lensman = view.plays(Game.LENSMAN)
    stage = f" · Tech Stage {view.settings.tech_stage}" if lensman else ""
    weekly, gms = view.maybe(Income), [gm for gm in view.table.gms if gm]
    no_budget = "No budget: costs are recorded, but never block." if lensman else ""
    lines = (
        f"{sentence(view.day(view.now))}{stage}",
        funds_line(view) or no_budget,
        f"Each week: {describe_income(weekly)}" if weekly else "",
        f"GM: {', '.join(map(mention, gms)) or 'none. A server manager can use /campaign add-gm'}",
        schedule.describe(view.schedule),
    )
    return tuple(filter(None, lines))
