"""What this game adds to a character's panel and to the campaign's."""

from collections.abc import Callable
from typing import Any

from bot.campaign.actions import ADD_CHARACTER, options_of, present_settings
from bot.common.cards import Button
from bot.engine.characters import Character
from bot.engine.panels import Action, Panel, Viewer
from bot.engine.state import CampaignState
from bot.games.dc_heroes import DC_HEROES, wealth
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget
from bot.games.dc_heroes.gadget_panel import GADGET
from bot.games.dc_heroes.granting import players_characters
from bot.games.dc_heroes.offers import by_hand, everyone, has_check, has_room, open_names
from bot.games.dc_heroes.proposals import known_costs
from bot.games.dc_heroes.rules.design import ATTRIBUTES, BODY

OUTLINE = "New gadget\nBody: 3\nR#: 5"
PICKED_APS = 4


def _designers(_: object, you: Viewer) -> list[str]:
    """Their own characters come first, even for a GM."""
    people = sorted(you.characters, key=lambda person: person.owner != you.user)
    return open_names(person for person in people if hero(person).gadgetry) if has_room(you) else []


def _items(_: object, you: Viewer) -> list[str]:
    """What a design can have without a price from the book."""
    attributes = (name for name in ATTRIBUTES if name != BODY)
    powers = (name for name, cost in sorted(known_costs(you.view).items()) if cost.factor)
    return [f"{name}: {PICKED_APS}" for name in (*attributes, *powers)]


def _present(*options: str) -> Callable[[Character, Viewer], dict[str, str]]:
    return lambda person, _: {k: v for k, v in options_of(hero(person)).items() if k in options}


def _wealth_doubles(person: Character, you: Viewer) -> tuple[Button, ...]:
    check = wealth.spent(you.view, person)
    return check.again_buttons if check and you.plays(person.id) else ()


def _plays_heroes(_: object, you: Viewer) -> bool:
    return any(hero(person).in_use for person in you.view.all(Character))


def _is_named(_: CampaignState, you: Viewer) -> bool:
    return you.view.settings.game == DC_HEROES


def _why_no_gadget(state: CampaignState, you: Viewer) -> str | None:
    if _designers(state, you) or not (_is_named(state, you) or _plays_heroes(state, you)):
        return None
    if not has_room(you):
        return f"There is no room for a gadget: a campaign holds {Gadget.most}. Scrap one first."
    if open_names(you.characters):
        return "Designing a gadget takes Gadgetry. Open a hero, and give it under Hero's figures."
    return "To design a gadget, first add a hero who has Gadgetry."


_NEW_HERO = ("name", "gadgetry", "wealth", "hero_points")
_FIGURES = ("gadgetry", "wealth", "hero_points", "superspeed")
_ADVANTAGES = ("genius", "leadership")
_DESIGN = {"design": OUTLINE, "taken_away": "yes"}

HERO: Panel[Character] = Panel(
    Character,
    (
        Action(
            "Design a gadget",
            "gadget propose",
            ("design", "taken_away", "recipient"),
            required=("design",),
            when=lambda person, you: not person.hidden and person.name in _designers(person, you),
            subject="character",
            filled=lambda *_: _DESIGN,
            choices={"recipient": everyone},
            picks={"design": _items},
        ),
        Action("Wealth Check", "wealth check", ("difficulty", "on"), when=has_check),
        Action(
            "Hero's figures",
            "character edit",
            _FIGURES,
            when=lambda person, you: you.plays(person.id) and you.view.plays(DC_HEROES),
            filled=_present(*_FIGURES),
        ),
        Action(
            "Genius and Leadership",
            "character edit",
            _ADVANTAGES,
            when=lambda person, you: you.plays(person.id) and hero(person).in_use,
            filled=_present(*_ADVANTAGES),
        ),
        Action(
            "Award Hero Points",
            "character award",
            ("hero_points", "reason"),
            when=lambda person, _: hero(person).in_use,
            gm=True,
        ),
        Action(
            "Add a finished gadget",
            "gadget add",
            ("design", "taken_away", "builder"),
            when=lambda person, you: hero(person).in_use and not person.hidden and has_room(you),
            gm=True,
            subject="recipient",
            filled=lambda *_: _DESIGN,
            choices={"builder": everyone},
        ),
        Action("Spend the Wealth Check", "wealth spend", ("on",), when=has_check),
        Action(
            "Wealth Check with your own dice",
            "wealth check",
            ("rolled", "difficulty", "on"),
            required=("rolled",),
            when=by_hand(has_check),
        ),
    ),
    buttons=_wealth_doubles,
)

HOME: Panel[CampaignState] = Panel(
    CampaignState,
    (
        Action(
            "Hero",
            ADD_CHARACTER,
            _NEW_HERO,
            when=_is_named,
            more={"Player": ("player",)},
            confirm="Add it",
            new=True,
        ),
        Action(
            "Hidden villain",
            ADD_CHARACTER,
            _NEW_HERO,
            when=_is_named,
            gm=True,
            given={"hidden": "yes"},
            new=True,
        ),
        Action(
            "Gadget",
            "gadget propose",
            ("design", "taken_away", "character", "recipient"),
            required=("design",),
            when=_designers,
            filled=lambda state, you: {**_DESIGN, "character": _designers(state, you)[0]},
            choices={"character": _designers, "recipient": everyone},
            picks={"design": _items},
            new=True,
            why_not=_why_no_gadget,
        ),
        Action(
            "Finished gadget",
            "gadget add",
            ("design", "taken_away", "recipient", "builder"),
            required=("recipient",),
            when=lambda state, you: _plays_heroes(state, you) and has_room(you),
            gm=True,
            filled=lambda *_: _DESIGN,
            choices={"recipient": everyone, "builder": everyone},
            new=True,
        ),
        Action(
            "Award Hero Points",
            "character award",
            ("hero_points", "reason"),
            when=lambda state, you: _plays_heroes(state, you) and players_characters(you.view),
            gm=True,
        ),
        Action("Gadgets and prices", "gadget list", when=_plays_heroes),
        Action("Wealth Checks", "wealth list", when=_plays_heroes),
        Action(
            "DC Heroes rules",
            "campaign settings",
            ("column_shifts", "living_expenses"),
            gm=True,
            filled=present_settings,
        ),
    ),
)

PANELS: tuple[Panel[Any], ...] = (GADGET, HERO, HOME)
