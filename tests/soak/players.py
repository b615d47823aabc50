"""People who keep playing whatever happens to the bot, and their record of what they did."""

import asyncio
import itertools
import re
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.common.quantities import read_money
from tests.loopback import Upload
from tests.loopback.interactions import FORM, Exchange
from tests.loopback.table import Table
from tests.loopback.world import Message

MOST_APPROVED = 15
APPROVED_AT_FIRST = 5
VERDICTS_AN_APPROVAL = 10
MOST_CHARACTERS = 40
MOST_LOADS = 30
TIMEOUT_SECONDS = 3
MOST_TRIES = 4
SIDES = ("port", "starboard")
AGAIN = "Do it again"
NAME = re.compile(r"Item\d{6}")
LATE_ANSWER = re.compile(r"Reply (\d+)")


def by_name(things, text=str) -> defaultdict[str, list]:
    """The things, under each name that their text holds."""
    found = defaultdict(list)
    for thing in things:
        for name in set(NAME.findall(text(thing))):
            found[name].append(thing)
    return found


def is_open(card: Message) -> bool:
    return "GM: react" in card.text


class Attempt(NamedTuple):
    """A command that should change the campaign once, or not at all."""

    exchange: Exchange
    kind: str
    name: str  # unique to what it is about, so that it can be counted wherever it turns up
    success: str  # what only a successful answer says
    money: int = 0
    deliberate: bool = False  # the user was asked, and chose to do it a second time

    @property
    def answered(self) -> bool:
        return self.success in self.exchange.text and not self.questioned

    def acknowledged(self, late_answers: dict) -> bool:
        late = late_answers.get((self.exchange.seat.channel, self.exchange.id), "")
        return self.answered or self.success in late

    @property
    def questioned(self) -> bool:
        """Whether the bot asked about it, rather than do it."""
        return any(AGAIN in message.controls for message in self.exchange.messages)


class BusyTable(Table):
    def __init__(self, discord, rng):
        super().__init__(discord)
        self.rng = rng
        self.attempts: list[Attempt] = []
        self.verdicts: dict[Message, str] = {}  # by card: "approved" or "vetoed"
        self.reads: list[Exchange] = []
        self.panels = 0
        self._numbers = itertools.count(1)

    async def start(self):
        await super().start()
        await self.gm.slash("character edit", name="Kim", inventor="quick")
        self.annex = self.discord.channel("annex")
        await self.gm.slash("campaign link", channel=self.annex)
        return self

    async def play(self):
        await asyncio.gather(
            self._repeat(self._keep_books, 0.5),
            self._repeat(self._look_around, 0.7),
            self._repeat(self._invent, 2),
            self._repeat(self._tap, 2),
            self._repeat(self._load, 15),
        )

    def weeks_seen(self) -> int:
        return len({post.title for post in self.digests()})

    def digests(self):
        return self._titled(lambda title: title.startswith("Patrol: day"))

    def cards(self, name: str = ""):
        """Those of one proposal, or of all."""
        return self._titled(lambda title: title.endswith(name) and NAME.search(title))

    def late_answers(self) -> dict:
        """The text of each answer that came as a post, by its channel and its interaction."""
        return {
            (place, int(late[1])): post.text
            for place in (self.channel, self.annex)
            for post in place.posts
            if (late := LATE_ANSWER.search(post.text))
        }

    def _titled(self, fits):
        """A late answer can show a thing's card, and is not counted."""
        posts = (post for post in self.channel.posts if fits(post.title))
        return [post for post in posts if not LATE_ANSWER.search(post.text)]

    async def _repeat(self, turn, seconds):
        while True:
            await asyncio.sleep(self.rng.expovariate(1 / seconds))
            if self.discord.gateway.sessions:
                await turn()

    def _name(self) -> str:
        return f"Item{next(self._numbers):06}"

    async def _do(self, *attempts: Attempt):
        self.attempts += attempts
        with suppress(TimeoutError):
            await attempts[0].exchange.answer(TIMEOUT_SECONDS)

    def _count(self, kind: str) -> int:
        return sum(attempt.kind == kind for attempt in self.attempts)

    async def _keep_books(self):
        name, amount = self._name(), self.rng.randint(1, 999)
        if self.rng.random() < 0.2 and self._count("character") < MOST_CHARACTERS:
            added = self.gm.slash("character add", name=name, skills="Mechanic 12")
            await self._do(Attempt(added, "character", name, name))
        else:
            gm = self.rng.choice([self.gm, self.gm.user.at(self.annex)])
            pay = partial(gm.slash, "campaign funds", add=amount, reason=name)
            await self._insist(lambda: Attempt(pay(), "funds", name, name, amount))

    async def _insist(self, type_it):
        """Type a command again each time that Discord says that the bot did not respond."""
        for _ in range(MOST_TRIES):
            await self._do(attempt := type_it())
            if attempt.exchange.callback is not None:
                break
        if attempt.questioned and self.rng.random() < 0.5:
            press = attempt.exchange.seat.press(attempt.exchange.message, AGAIN)
            await self._do(attempt._replace(exchange=press, deliberate=True))

    async def _look_around(self):
        seat, command = self.rng.choice(
            [
                (self.ann, "campaign status"),
                (self.ann, "todo"),
                (self.gm, "todo"),  # Only so many lost answers are kept for each reader.
                (self.gm, "gm secrets"),
            ]
        )
        self.reads.append(seat.slash(command))

    async def _tap(self):
        """Ann opens a panel, and the GM pays in through a form or has the board posted again."""
        if not self.channel.boards:
            return
        board, name, amount = self.channel.boards[-1], self._name(), self.rng.randint(1, 999)
        if menu := board.controls.get("Open…"):
            self.reads.append(self.ann.choose(board, self.rng.choice(menu["options"])["label"]))
        if self.rng.random() < 0.2:
            self.reads.append(self.gm.slash("board"))
            return
        with suppress(TimeoutError):
            panel = await self.gm.press(board, "GM").answer(TIMEOUT_SECONDS)
            if "New…" not in panel.message.controls:
                return
            self.panels += 1
            form = await self.gm.tap(panel.message, "Funds…").answer(TIMEOUT_SECONDS)
            if form.callback == FORM:
                sent = self.gm.submit(form, {"add": str(amount), "reason": name})
                await self._do(Attempt(sent, "funds", name, name, amount))

    async def _load(self):
        """Two of a ship's systems come in from a spreadsheet, whose Apply is tapped twice."""
        if self._count("load") >= 2 * MOST_LOADS:
            return
        name = self._name()
        rows = "".join(f"{name} {side},Dauntless,15,weekly\n" for side in SIDES)
        file = Upload("ship.csv", f"System,Ship,Rel.,Every\n{rows}".encode())
        with suppress(TimeoutError):
            preview = await self.gm.slash("campaign load", file=file).answer(TIMEOUT_SECONDS)
            if "Apply" in preview.message.controls:
                taps = [self.gm.press(preview.message, "Apply") for _ in range(2)]
                await self._do(*(Attempt(tap, "load", name, "loads a spreadsheet") for tap in taps))

    async def _invent(self):
        """Ann proposes. The GM then takes up every open card, with any that came late."""
        name = self._name()
        propose = self.rng.choice([self.propose, self._propose_quick_gadget])
        await self._do(Attempt(propose(name), "proposal", name, "awaits a GM"))
        await self._soon(self.cards, name)
        for card in self.cards():
            if card not in self.verdicts and is_open(card):
                await self._decide(card)

    async def _decide(self, card: Message):
        """React, whether or not the bot is there; then pay, tapping twice."""
        name = NAME.search(card.title)[0]
        self.ann.react(card, self.rng.choice("✅❌"))
        await asyncio.sleep(self.rng.uniform(0, 2))
        reissued = card is not self.cards(name)[0]
        approve = not reissued and self._may_approve() and self.rng.random() < 0.7
        self.verdicts[card], emoji = ("approved", "✅") if approve else ("vetoed", "❌")
        self.gm.react(card, emoji)
        if self.rng.random() < 0.3:
            self.gm.unreact(card, emoji)
            self.gm.react(card, emoji)
        if approve and (news := await self._soon(self.posts, f"{name} is approved")):
            await self._pay(name, news)

    def _may_approve(self) -> bool:
        """A campaign has room for only so much work, so approvals are spread over the run."""
        allowed = APPROVED_AT_FIRST + len(self.verdicts) // VERDICTS_AN_APPROVAL
        return list(self.verdicts.values()).count("approved") < min(allowed, MOST_APPROVED)

    async def _pay(self, name: str, news: Message):
        # The dice can leave an invention with nothing to pay for yet.
        if label := next((label for label in news.controls if label.startswith("Pay")), None):
            price = int(read_money(re.search(r"\$[\d,]+", label)[0]))
            taps = [self.ann.press(news, label) for _ in range(2)]
            await self._do(*(Attempt(tap, "payment", name, "Paid $", -price) for tap in taps))

    def _propose_quick_gadget(self, name: str) -> Exchange:
        """Its concept comes with the approval, so that it too can be paid for at once."""
        terms = {"pitch": "It shines.", "complexity": "simple", "retail": "$100"}
        return self.ann.slash("craft propose", name=name, skills="Physics", **terms)

    async def _soon(self, find, text: str):
        for _ in range(100):
            if posts := find(text):
                return posts[0]
            await asyncio.sleep(0.1)
        return None
