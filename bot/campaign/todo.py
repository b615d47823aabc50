"""One user's to-do. It has one thing's buttons at a time, so that none is taken for another's."""

import re
from typing import NamedTuple

from bot.campaign.digest import decision_line, waiting
from bot.campaign.verbs import CampaignVerb
from bot.common.cards import FENCE, Button, Card, Menu, Option, Tone, section, those
from bot.common.users import NOBODY
from bot.common.wording import sentence
from bot.engine import approval, consent
from bot.engine.approval import Proposal
from bot.engine.decisions import Decision
from bot.engine.stale import stamp
from bot.engine.views import View

ITEMS_A_PAGE = 8
OWN, PLAYERS, ASKED = "Waiting for you", "Waiting for players", "You have asked"

_PERSON = re.compile(rf"{FENCE}<@\d+>{FENCE}(?: \(([^)]*)\))?")


class _Item(NamedTuple):
    heading: str
    line: str
    buttons: tuple[Button, ...]

    @property
    def key(self) -> int:
        """Not its place, since the list may change while a menu of it is open."""
        return stamp(self.buttons)

    @property
    def label(self) -> str:
        """For a menu, which cannot show a mention."""
        return sentence(_PERSON.sub(lambda found: found[1] or "someone", self.line))


def todo_card(view: View, user: int, at: int = 0, picked: int | None = None) -> Card:
    """The page with the item whose key is `picked`, or else with item number `at`.

    It has that item's buttons, or else the first that there are.
    """
    items = _items(view, user)
    found = next((number for number, item in enumerate(items) if item.key == picked), None)
    gone = picked is not None and found is None
    at = found if found is not None else at if at < len(items) else 0
    first, pages = at - at % ITEMS_A_PAGE, -(-len(items) // ITEMS_A_PAGE)
    page = dict(enumerate(items[first : first + ITEMS_A_PAGE], first))
    tappable = {number: item for number, item in page.items() if item.buttons}
    chosen = None if gone else tappable.get(at) or next(iter(tappable.values()), None)
    # What the buttons are for goes last, where it is read beside them.
    apart = chosen if len(page) > 1 else None
    listed = [item for item in page.values() if item is not apart]
    sections = [
        section(heading, (f"• {item.line}" for item in listed if item.heading == heading))
        for heading in (OWN, PLAYERS, ASKED)
    ]
    if apart:
        sections.append(section("The buttons are for", [apart.line]))
    options = {item.key: Option(item.label, item.key) for item in tappable.values()}
    menu = Menu("Show the buttons for…", CampaignVerb.TODO, (first,), (*options.values(),))
    more = Button("Next page", CampaignVerb.TODO, (first + ITEMS_A_PAGE,))
    waits = any(item.heading == OWN for item in items)
    return Card(
        title="To do",
        lines=those(
            (gone, "That has been settled or changed since."),
            (not waits, "Nothing is waiting for you."),
        ),
        sections=tuple(part for part in sections if part.lines),
        footer=f"Page {first // ITEMS_A_PAGE + 1} of {pages}" if pages > 1 else "",
        tone=Tone.WAITING if waits else Tone.PLAIN,
        buttons=(*(chosen.buttons if chosen else ()), *([more] if pages > 1 else [])),
        menus=(menu,) if len(options) > bool(chosen) else (),
    )


def _items(view: View, user: int) -> list[_Item]:
    """A GM also sees what waits for the players, since a GM may act for them."""
    decisions, is_gm = waiting(view), view.is_gm(user)

    def is_own(decision: Decision) -> bool:
        return decision.who == user or (decision.who == NOBODY and is_gm)

    def buttons(decision: Decision) -> tuple[Button, ...]:
        return tuple(button for button in decision.buttons if is_gm or not button.for_gms)

    proposals = (p for p in view.all(Proposal) if p.proposer == user and not p.returned)
    return [
        *(_Item(OWN, sentence(d.text), buttons(d)) for d in decisions if is_own(d)),
        *(
            _Item(PLAYERS, decision_line(d), d.buttons)
            for d in decisions
            if is_gm and not is_own(d)
        ),
        *(
            _Item(
                ASKED, f"{p.title}: {p.name}", (approval.withdraw_button(p, f"Withdraw {p.name}"),)
            )
            for p in (() if is_gm else proposals)
        ),
        *(
            _Item(
                ASKED,
                f"To {terms.what}",
                (consent.withdraw_button(request, f"Withdraw: {terms.what}"),),
            )
            for request, terms in consent.asked_by(view, user)
        ),
    ]
