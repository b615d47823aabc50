"""Compares what the server saw with the database file and with the channel."""

import itertools
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal

from bot.campaign.board import board
from bot.common.quantities import HOUR
from bot.runtime.command_mentions import without_ids
from cogs.outbox.boards import MARK
from cogs.shared.rendering import draw
from db.ledger import LOG_OF, unpack
from tests.soak.players import SIDES
from tests.stored import Stored

STARTING_FUNDS = 1_000_000
WEEKLY_INCOME = 7


@dataclass
class Findings:
    lost: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)

    def __bool__(self):
        return bool(self.lost or self.doubled or self.wrong)

    def expect(self, found: int, wanted: int, what: str):
        if found != wanted:
            kind = self.lost if found < wanted else self.doubled
            kind.append(f"{what}: {found:d} for {wanted:d}")


def check(database, tables, statuses, weeks: int) -> Findings:
    """`statuses` are the tables' last /campaign status; `weeks` is how many have passed."""
    findings = Findings()
    with closing(sqlite3.connect(database)) as sql:
        for pragma, sound in (("integrity_check", [("ok",)]), ("foreign_key_check", [])):
            if (verdict := sql.execute(f"PRAGMA {pragma}").fetchall()) != sound:
                findings.wrong.append(f"{pragma}: {verdict}")
        for table, status in zip(tables, statuses, strict=True):
            audit = Audit(sql, table, findings)
            audit.attempts()
            audit.retyping()
            audit.ticks(weeks)
            audit.verdicts()
            audit.funds(status, weeks)
            audit.channel()
            audit.board(Stored(database, table.channel.id).campaign.public, weeks)
    return findings


class Audit:
    def __init__(self, sql, table, findings):
        self.table, self.findings = table, findings
        id = (table.channel.id,)
        entries = sql.execute(
            "SELECT key, at, events FROM ledger JOIN logs ON log = id WHERE campaign = ?", id
        ).fetchall()
        self.ledger = {key: at for key, at, _ in entries}
        self.history = "\n".join(unpack(events) for *_, events in entries)
        self.saved = [
            r[0] for r in sql.execute("SELECT body FROM saved_replies WHERE campaign = ?", id)
        ]
        rows = sql.execute(f"SELECT kind, body FROM records WHERE log = {LOG_OF}", id)
        self.things = Counter((kind, json.loads(body).get("name")) for kind, body in rows)
        self.done = [
            attempt for attempt in table.attempts if str(attempt.exchange.id) in self.ledger
        ]

    def expect(self, found, wanted, what):
        self.findings.expect(found, wanted, f"In {self.table.channel.id}, {what}")

    def wrong(self, what):
        self.findings.wrong.append(f"In {self.table.channel.id}, {what}")

    def attempts(self):
        """Each either happened once and was acknowledged, or left no trace."""
        for attempt in self.table.attempts:
            done, what = (
                str(attempt.exchange.id) in self.ledger,
                f"{attempt.kind} {attempt.name}",
            )
            if attempt.exchange.stale:
                self.expect(done, 0, f"ledger entries of the stale {what}")
            elif attempt.acknowledged:
                self.expect(done, 1, f"ledger entries of {what}")
            elif done and not self.answered_in_todo(attempt):
                self.expect(0, 1, f"answers to {what}, which got {attempt.exchange.text!r}")
            if attempt.kind == "character":
                self.expect(self.things["character", attempt.name], done, what)
            elif attempt.kind == "proposal":
                cards = done + self.reissues(attempt.name)
                self.expect(len(self.table.cards(attempt.name)), cards, f"{what} card")
        loads = Counter(attempt.name for attempt in self.done if attempt.kind == "load")
        for name in {attempt.name for attempt in self.table.attempts if attempt.kind == "load"}:
            self.expect(loads[name], name in loads, f"loads of {name}")
            for side in SIDES:
                self.expect(self.things["device", f"{name} {side}"], loads[name], f"{name} {side}")
        for name, count in Counter(d.name for d in self.done if d.kind == "payment").items():
            self.expect(count, 1, f"payments for {name}")

    def reissues(self, name):
        """A ✅ gets a new card instead, if another project's facilities have changed the price."""
        return self.history.count(f"{name} is not approved yet, since the campaign has changed")

    def answered_in_todo(self, attempt):
        """Whether a private answer that was lost waits in /todo, or has been read there."""
        read = (message.text for exchange in self.table.reads for message in exchange.messages)
        late = (*self.saved, *(text for text in read if "did not reach you" in text))
        gist = f"proposes {attempt.name}" if attempt.kind == "proposal" else attempt.name
        return any(gist in text for text in late)

    def retyping(self):
        """A command that was typed again within the hour happened twice only by choice."""
        for name in {attempt.name for attempt in self.table.attempts if attempt.kind == "funds"}:
            done = [attempt for attempt in self.done if attempt.name == name]
            self.expect(self.history.count(name), len(done), f"events of funds {name}")
            times = [
                self.ledger[str(attempt.exchange.id)] for attempt in done if not attempt.deliberate
            ]
            if any(later - earlier < HOUR for earlier, later in itertools.pairwise(times)):
                self.expect(len(times), 1, f"ledger entries of the retyped funds {name}")

    def ticks(self, weeks):
        self.expect(sum(key.startswith("tick") for key in self.ledger), weeks, "ticks")
        titles = Counter(post.title for post in self.table.digests())
        for week in range(1, weeks + 1):
            self.expect(
                titles.pop(f"Patrol: day {7 * week + 1:,}", 0), 1, f"digests of week {week}"
            )
        self.expect(titles.total(), 0, f"other digests {list(titles)}")

    def verdicts(self):
        """The GM's reactions counted once each, and the player's not at all."""
        for name in {attempt.name for attempt in self.table.attempts if attempt.kind == "proposal"}:
            given = None if self.reissues(name) else self.table.verdicts.get(name)
            for verdict in ("approved", "vetoed"):
                news = f"{name} is {verdict}"
                self.expect(self.history.count(news), verdict == given, f"entries of {news}")
                self.expect(len(self.table.posts(news)), verdict == given, f"posts of {news}")
            begun = self.things["project", name] + self.things["invention", name]
            self.expect(begun, given == "approved", f"project {name}")
            cards = self.table.cards(name)
            if given and not any(f"{given.title()} by" in card.text for card in cards):
                self.wrong(f"the card of {name} does not show its verdict")

    def funds(self, status, weeks):
        wanted = (
            STARTING_FUNDS + WEEKLY_INCOME * weeks + sum(attempt.money for attempt in self.done)
        )
        shown = Decimal(re.search(r"Funds: \$([\d,]+)", status)[1].replace(",", ""))
        if shown != wanted:
            self.wrong(f"the funds are {shown}, not {wanted}")

    def board(self, view, weeks):
        """There is one, it is pinned, and it shows the campaign as the file has it."""
        boards, drawn = self.table.channel.boards, draw(board(view), MARK).message
        self.expect(len(boards), 1, "boards")
        true = json.dumps([[drawn["embed"].to_dict()], drawn["view"].to_components()])
        for each in boards:
            shown = json.dumps([each.body["embeds"], each.body["components"]])
            if json.loads(without_ids(shown)) != json.loads(true):
                self.wrong(f"the board is not true: it shows {shown}, and not {true}")
            if f"Day {7 * weeks + 1:,} " not in each.title:
                self.wrong(f"the board is not of week {weeks}: {each.title!r}")
            if not each.pinned:
                self.wrong("the board is not pinned")

    def channel(self):
        places = self.table.channel, self.table.annex
        for text, count in Counter(post.text for place in places for post in place.posts).items():
            self.expect(count, 1, f"copies of {text[:60]!r}")
        for message in (message for place in places for message in place.messages.values()):
            if "for GMs only" in message.text or message.title == "To do":
                self.wrong(f"a private reply is in the channel: {message.text[:60]!r}")
