"""A gadget's panel."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.common.cards import Button
from bot.common.errors import Refusal
from bot.engine import consent
from bot.engine.characters import Character
from bot.engine.panels import Action, Panel, Viewer
from bot.games.dc_heroes import building, requests, service, status, supplies, using, wealth
from bot.games.dc_heroes.cards import gadget_card
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget, GadgetStage, kept_at_the_bench
from bot.games.dc_heroes.offers import by_hand, everyone, has_check, has_room, open_names
from bot.games.dc_heroes.rules.construction import Effort
from bot.games.dc_heroes.rules.design import BODY
from bot.games.dc_heroes.rules.fuel import Measure

Names = Callable[[Gadget, Viewer], list[str]]

_EFFORT = ("ability", "time", "hp_on_av", "hp_on_ev")


def _yours(gadget: Gadget, you: Viewer, first: int) -> list[Character]:
    """The characters that the viewer may act for, the likeliest first."""
    order = {gadget.builder: -1, gadget.recipient: -2, first: -3}
    return sorted(you.characters, key=lambda person: order.get(person.id, 0))


def _first(option: str, names: Names) -> Callable[[Gadget, Viewer], dict[str, str]]:
    return lambda gadget, you: {option: names(gadget, you)[0]}


def _may_ask(gadget: Gadget, you: Viewer, kind: type[consent.Request]) -> bool:
    """Whether they have a hand in the gadget, and are not already waiting for an answer."""
    involved = you.plays(gadget.builder, gadget.recipient, *(s.character for s in gadget.team))
    return involved and not _has_asked(gadget, you, kind)


def _has_asked(gadget: Gadget, you: Viewer, kind: type[consent.Request]) -> bool:
    asked = consent.asked_by(you.view, you.user)
    return any(isinstance(request, kind) and request.thing == gadget.id for request, _ in asked)


def _buyers(gadget: Gadget, you: Viewer) -> list[str]:
    if gadget.stage is not GadgetStage.PARTS:
        return []
    people = _yours(gadget, you, wealth.shopper(you.view, gadget).id)
    able = (person for person in people if has_check(person, you))
    return open_names(
        person for person in able if not kept_at_the_bench(you.view, you.user, person)
    )


def _other_buyers(gadget: Gadget, you: Viewer) -> list[str]:
    """Whoever is asked to buy the parts has the decision's own button."""
    return [name for name in _buyers(gadget, you) if name != wealth.shopper(you.view, gadget).name]


def _workers(gadget: Gadget, you: Viewer) -> list[str]:
    def can_start(person: Character) -> bool:
        with suppress(Refusal):
            ability = building.next_ability(you.view, gadget)
            return not building.plan(you.view, gadget, ability, Effort(), person).obstacle(you.view)
        return False

    if _has_asked(gadget, you, requests.Start):
        return []
    return open_names(filter(can_start, _yours(gadget, you, gadget.builder)))


def _can_install(gadget: Gadget, you: Viewer) -> bool:
    return bool(gadget.missing and _workers(gadget, you))


def _can_repair(gadget: Gadget, you: Viewer) -> bool:
    return bool(not gadget.missing and _workers(gadget, you))


def _needing_work(gadget: Gadget, _: Viewer) -> list[str]:
    waiting = gadget.missing or gadget.damaged
    return [ability.name for ability in waiting] if BODY in gadget.fitted else [BODY]


def _next_job(gadget: Gadget, you: Viewer) -> dict[str, str]:
    return {"ability": _needing_work(gadget, you)[0], "character": _workers(gadget, you)[0]}


def _payers(gadget: Gadget, you: Viewer) -> list[Character]:
    if gadget.stage is not GadgetStage.UNPAID:
        return []
    allowed = dict.fromkeys(person.id for person in service.payers(you.view, gadget))
    people = (you.view.get(Character, id) for id in allowed if you.plays(id))
    return [person for person in people if hero(person).hero_points]


def _payment(gadget: Gadget, you: Viewer) -> dict[str, str]:
    payer = _payers(gadget, you)[0]
    return {"character": payer.name, "hero_points": str(min(gadget.owed, hero(payer).hero_points))}


def _working(gadget: Gadget, you: Viewer) -> list[str]:
    """The Abilities that the viewer can use now."""
    user = you.view.get(Character, gadget.recipient)
    free = you.plays(user.id) and not kept_at_the_bench(you.view, you.user, user)
    if gadget.stage is not GadgetStage.READY or not free or gadget.out_of:
        return []
    return [ability.name for ability in using.usable(gadget) if gadget.works(ability.name)]


def _may_reload(gadget: Gadget, you: Viewer) -> bool:
    allowed = you.plays(gadget.recipient) if gadget.free_reloads else you.is_gm
    return allowed and supplies.can_reload(gadget, you.view.now)


def _can_build(person: Character, gadget: Gadget) -> bool:
    return bool(hero(person).gadgetry) and (hero(person).genius or not gadget.genius_required)


def _copiers(gadget: Gadget, you: Viewer) -> list[str]:
    people = (p for p in _yours(gadget, you, gadget.builder) if _can_build(p, gadget))
    if has_room(you) and not service.has_their_share(you.view, you.user):
        return open_names(people)
    return open_names(person for person in people if gadget.shelved and person.id == gadget.builder)


def _new_builders(gadget: Gadget, you: Viewer) -> list[str]:
    others = (person for person in you.view.all(Character) if person.id != gadget.builder)
    return open_names(
        person
        for person in others
        if (_can_build(person, gadget) if gadget.missing else hero(person).gadgetry)
    )


def _new_recipients(gadget: Gadget, you: Viewer) -> list[str]:
    builder = you.view.get(Character, gadget.builder)
    if gadget.missing and not _can_build(builder, gadget):
        return []
    return open_names(person for person in you.view.all(Character) if person.id != gadget.recipient)


def _gadget_doubles(gadget: Gadget, you: Viewer) -> Iterator[Button]:
    if gadget.task and you.plays(gadget.worker(you.view).id):
        yield from building.again_buttons(gadget)
    if you.plays(gadget.recipient):
        yield from using.again_buttons(gadget)


_ABILITY = {"ability": _working}
_WORK = {"ability": _needing_work}

GADGET: Panel[Gadget] = Panel(
    Gadget,
    (
        Action("Use", "gadget use", when=_working),
        Action("Reload", "gadget reload", when=_may_reload),
        Action(
            "Travel",
            "gadget use",
            ("distance", "ability"),
            required=("distance", "ability"),
            when=lambda gadget, you: gadget.counts(Measure.DISTANCE) and _working(gadget, you),
            choices=_ABILITY,
            filled=_first("ability", _working),
        ),
        Action(
            "Dice Action",
            "gadget use",
            ("ability", "ov", "rv", "av", "ev"),
            required=("ability", "ov"),
            when=_working,
            choices=_ABILITY,
            filled=_first("ability", _working),
        ),
        Action(
            "Buy the parts",
            "gadget parts",
            ("character",),
            required=("character",),
            when=_other_buyers,
            choices={"character": _other_buyers},
            filled=_first("character", _other_buyers),
        ),
        Action(
            "Plan the work",
            "gadget build",
            _EFFORT,
            when=_can_install,
            choices=_WORK,
            filled=_next_job,
        ),
        Action(
            "Plan a repair",
            "gadget repair",
            (*_EFFORT, "character"),
            when=_can_repair,
            choices={**_WORK, "character": _workers},
            filled=_next_job,
        ),
        Action(
            "Pay a share",
            "gadget pay",
            ("hero_points", "character"),
            when=_payers,
            choices={"character": lambda gadget, you: open_names(_payers(gadget, you))},
            filled=_payment,
        ),
        Action(
            "Build a copy",
            "gadget copy",
            ("name", "recipient", "character"),
            when=_copiers,
            choices={"recipient": everyone, "character": _copiers},
            filled=_first("character", _copiers),
        ),
        Action(
            "Give away",
            "gadget assign",
            ("recipient",),
            required=("recipient",),
            when=lambda g, you: _may_ask(g, you, requests.Assign) and _new_recipients(g, you),
            choices={"recipient": _new_recipients},
            filled=_first("recipient", _new_recipients),
        ),
        Action(
            "Change builder",
            "gadget assign",
            ("builder",),
            required=("builder",),
            when=lambda g, you: (
                not g.task and _may_ask(g, you, requests.Assign) and _new_builders(g, you)
            ),
            choices={"builder": _new_builders},
            filled=_first("builder", _new_builders),
        ),
        Action(
            "Buy parts with your own dice",
            "gadget parts",
            ("rolled", "character"),
            required=("rolled",),
            when=by_hand(_buyers),
            choices={"character": _buyers},
            filled=_first("character", _buyers),
        ),
        Action(
            "Install with your own dice",
            "gadget build",
            ("rolled", *_EFFORT),
            required=("rolled",),
            when=by_hand(_can_install),
            choices=_WORK,
            filled=_next_job,
        ),
        Action(
            "Repair with your own dice",
            "gadget repair",
            ("rolled", *_EFFORT),
            required=("rolled",),
            when=by_hand(_can_repair),
            choices=_WORK,
            filled=_next_job,
        ),
        Action(
            "Use with your own dice",
            "gadget use",
            ("rolled", "ability", "ov", "rv"),
            required=("rolled", "ability"),
            when=by_hand(_working),
            choices=_ABILITY,
            filled=_first("ability", _working),
        ),
        Action(
            "Stop work",
            "gadget stop",
            when=lambda g, you: g.task and _may_ask(g, you, requests.Stop),
        ),
        Action(
            "Scrap",
            "gadget scrap",
            ("blueprint",),
            when=lambda g, you: not g.shelved and _may_ask(g, you, requests.Scrap),
        ),
        Action(
            "Destroy the blueprint",
            "gadget scrap",
            when=lambda g, you: g.shelved and _may_ask(g, you, requests.Scrap),
            given={"blueprint": "yes"},
            preview="gadget show",
            confirm="Destroy it",
        ),
        Action(
            "Distract",
            "gadget distract",
            ("time", "quirk"),
            gm=True,
            when=lambda gadget, _: not gadget.shelved,
        ),
    ),
    card=gadget_card,
    buttons=_gadget_doubles,
    step=status.step,
)
