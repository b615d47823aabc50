"""A GM and two players who type no command, and tap at random on whatever they are offered.

    await table.start()
    await Tappers(table, seed, answers={"Name": ["Kim", "Mac"]}, weights={"Undo": 0}).play(goal)

`answers` fills the forms. A key is a pattern for the whole of a box's label, or of
"form's title/label". A value is an answer, a list of them to choose among, or a function of the
seat and the form that gives either. Several picks in one box are a tuple, a checkbox is a bool,
and a user is a seat. A box with no entry, or with None, keeps what it holds, but a required menu
that holds nothing is picked from at random.

`weights` says how likely each control is, where the usual is 1 and 0 leaves it out. A key is a
pattern for the start of a label, or a reaction. A key may also be a function of the label. A value
is a number, or a function of the seat and the message that gives one.

In both, the first key that fits is taken, and the usual WEIGHTS come last. `excused` has patterns
for refusals that are no fault.

`wander` uses neither: it chooses evenly among all that is offered, but for LEFT_OUT, and fills
forms from tests/tapping_samples.py. What it types may be wrong, so it corrects a refused form as a
person would, and fails only if nothing that it tries is accepted.
"""

import re
import sys
from contextlib import contextmanager
from functools import partial
from random import Random
from unittest.mock import patch

from bot.campaign.verbs import CampaignVerb
from bot.engine.approval import REACTIONS, Proposal
from cogs.shared.forms import CORRECT
from db import boards
from tests.harness import preset
from tests.limits import TEXT_INPUT, walk
from tests.tapping_samples import Samples

WEIGHTS = {"✅": 10, "❌": 0, "✏️": 0, "(Back|Board|Log|History|Help|Clear this menu)$": 0.1}
LEFT_OUT = {
    "Ban someone": "It locks a player out.",
    "Restore an export": "It ends the campaign, for another.",
    "Delete the campaign|Move the campaign": "It leaves this channel with no campaign.",
}
TRIES_AT_A_FORM = 20
TAPS_A_VISIT = 5
TAPS_SHOWN = 40


def _in_review(reply):
    parts = (part for message in reply.stored for part in walk(message.components))
    return any(CampaignVerb.PANEL_EDIT in part.get("custom_id", "") for part in parts)


def _fits(key, label):
    return key(label) if callable(key) else re.match(key, label)


class Tappers:
    def __init__(self, table, seed, *, answers=None, weights=None, excused=()):
        self.table, self.rng, self.excused = table, Random(seed), excused
        self.answers = answers or {}
        self.weights = [*(weights or {}).items(), *WEIGHTS.items()]
        self.names = {table.gm: "GM", table.ann: "Ann", table.bob: "Bob"}
        self.trail = []
        """Who tapped what, in order, with each form's answers."""
        self.samples = Samples(table, self.rng)
        self.wandering = False

    async def wander(self, taps):
        last, self.wandering = len(self.trail) + taps, True
        await self.play(lambda: len(self.trail) >= last, taps)
        self.wandering = False

    async def play(self, goal, most_taps=400):
        """Tap until `goal()` is true. Fail at any refusal, or if it takes too long."""
        last, visit = len(self.trail) + most_taps, self._visits()
        try:
            while not goal():
                if len(self.trail) >= last:
                    self._fail(f"The goal was not reached in {most_taps} taps: {self.table.board}")
                await anext(visit)
        finally:
            await visit.aclose()
        if typed := [post for post in self.table.posts() if post.tappable and not self.wandering]:
            self._fail(f"People who only tap were told of {typed[0].tappable}: {typed[0]}")

    async def _visits(self):
        """One person at a time starts from the board, so that no control is ever out of date."""
        while True:
            seat = self.rng.choice([*self.names])
            reply, taps = await self._board(), 0
            offers = [*self._controls(seat, reply), *await self._reactions(seat)]
            while chosen := self._choose(seat, offers):
                reply, taps = await self._use(seat, *chosen), taps + 1
                yield
                if reply is None or (taps >= TAPS_A_VISIT and not _in_review(reply)):
                    break
                offers = self._controls(seat, reply)
            if not taps:
                self._fail(f"{self.names[seat]} is offered nothing on {reply}")

    async def _board(self):
        if (await boards.get(self.table.bot.store.database, self.table.channel.id)).changes:
            await self.table.catch_up()
        return self.table.board

    def _controls(self, seat, reply):
        return [
            *((label, reply, partial(seat.click, reply, label)) for label in reply.buttons),
            *((label, reply, partial(seat.choose, reply, label)) for label in reply.entries),
        ]

    async def _reactions(self, seat):
        campaign = await self.table.bot.store.campaign(self.table.channel.id)
        if not (campaign.is_gm(seat.id) and campaign.all(Proposal)):
            return []
        cards = [post for post in self.table.posts() if "GM: react" in post]
        return [(e, card, partial(seat.react, card, e)) for card in cards for e in REACTIONS]

    def _choose(self, seat, offers):
        weights = [self._weight(seat, label, shown) for label, shown, _ in offers]
        return self.rng.choices(offers, weights)[0] if any(weights) else None

    def _weight(self, seat, label, shown):
        if self.wandering:
            return not any(re.match(pattern, label) for pattern in LEFT_OUT)
        weight = next((weight for key, weight in self.weights if _fits(key, label)), 1)
        return weight(seat, shown) if callable(weight) else weight

    async def _use(self, seat, label, shown, tap):
        self.trail.append(f"{self.names[seat]}: {label}")
        with self._unrefused(shown) as refusals:
            reply = await tap()
            if reply and reply.modal and self.wandering:
                return await self._guess(seat, reply, refusals)
            while reply and reply.modal:
                answers = dict(self._fill(seat, reply))
                self.trail[-1] += f" {answers}"
                reply = await seat.submit(reply, answers)
        return reply

    async def _guess(self, seat, first, refusals):
        form = first
        for attempt in range(TRIES_AT_A_FORM):
            if (answers := self.samples.fill(seat, first, attempt)) is None:
                return None
            self.trail[-1] += f" {answers}"
            refusals.clear()
            reply = await seat.submit(form, answers)
            if not refusals:
                break
            self.trail[-1] += f" (refused: {refusals[-1]})"
            if CORRECT not in reply.buttons:
                self._fail(f"The refusal cannot be corrected: {reply}")
            form = await seat.click(reply, CORRECT)
        return reply

    def _fill(self, seat, form):
        for label, field in form.fields.items():
            values = [option["value"] for option in field.get("options", ())]
            if (answer := self._answer(seat, form, label)) is not None:
                if field["type"] == TEXT_INPUT:
                    yield label, str(answer)
                else:
                    yield label, list(answer) if isinstance(answer, tuple) else answer
            elif field.get("required") and not preset(field):
                if not values:
                    self._fail(f"There is no answer for {form.modal['title']}/{label}.")
                yield label, self.rng.choice(values)

    def _answer(self, seat, form, label):
        titled = f"{form.modal['title']}/{label}"
        for key, answer in self.answers.items():
            if re.fullmatch(key, label) or re.fullmatch(key, titled):
                given = answer(seat, form) if callable(answer) else answer
                return self.rng.choice(given) if isinstance(given, list) else given
        return None

    @contextmanager
    def _unrefused(self, shown):
        """A refusal reaches its user as an answer, or else in a review."""
        before, refusals = f"{shown} {shown.entries}", []

        def watched(module, name):
            async def noting(*args):
                refusals.extend(str(arg) for arg in args if isinstance(arg, Exception))
                await tell(*args)

            tell = getattr(sys.modules[module], name)
            return patch.object(sys.modules[module], name, noting)

        with watched("cogs.router", "explain"), watched("cogs.panels", "refuse_review"):
            yield refusals
        for text in refusals:
            if not any(re.search(pattern, text) for pattern in self.excused):
                self._fail(f"The last tap was refused: {text}\nIt was offered on {before}")

    def _fail(self, why):
        raise AssertionError("\n".join((why, "The latest taps:", *self.trail[-TAPS_SHOWN:])))
