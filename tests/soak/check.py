"""Compares what the server saw with the database file and with the channel."""

import itertools
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from bot.campaign.board import board
from bot.campaign.verbs import CampaignVerb
from bot.common.quantities import HOUR
from bot.runtime.command_mentions import without_ids
from cogs.outbox.boards import MARK
from cogs.shared.rendering import custom_id, draw
from db.ledger import LOG_OF, unpack
from tests.soak.players import NAME, SIDES, BusyTable, by_name, is_open
from tests.stored import Stored

STARTING_FUNDS = 1_000_000
WEEKLY_INCOME = 7
REISSUED = "not approved yet"
RULING = re.compile(rf"{NAME.pattern} is (?:approved|vetoed|{REISSUED})")


class Finding(NamedTuple):
    text: str
    table: BusyTable | None = None

    def __str__(self):
        return f"In {self.table.channel.id}, {self.text}" if self.table else self.text


@dataclass
class Findings:
    lost: list[Finding] = field(default_factory=list)
    doubled: list[Finding] = field(default_factory=list)
    wrong: list[Finding] = field(default_factory=list)

    def __bool__(self):
        return bool(self.lost or self.doubled or self.wrong)


def check(database, tables, statuses, weeks: int) -> Findings:
    """`statuses` are the tables' last /campaign status; `weeks` is how many have passed."""
    findings = Findings()
    with closing(sqlite3.connect(database)) as sql:
        for pragma, sound in (("integrity_check", [("ok",)]), ("foreign_key_check", [])):
            if (verdict := sql.execute(f"PRAGMA {pragma}").fetchall()) != sound:
                findings.wrong.append(Finding(f"{pragma}: {verdict}"))
        for table, status in zip(tables, statuses, strict=True):
            audit = Audit(sql, table, findings)
            audit.attempts()
            audit.retyping()
            audit.ticks(weeks)
            audit.proposals()
            audit.funds(status, weeks)
            audit.channel()
            audit.board(Stored(database, table.channel.id).campaign.public, weeks)
    return findings


def ledger_of(sql, table) -> list[tuple[str, int, str]]:
    """The key, the time and the events of each entry."""
    query = f"SELECT key, at, events FROM ledger WHERE log = {LOG_OF} ORDER BY seq"
    return [(key, at, unpack(events)) for key, at, events in sql.execute(query, [table.channel.id])]


def saved_replies_of(sql, table) -> list[str]:
    query = "SELECT body FROM saved_replies WHERE campaign = ? ORDER BY id"
    return [body for (body,) in sql.execute(query, [table.channel.id])]


class Audit:
    """Reads the log and the channels once, so that its time is linear in the length of the run."""

    def __init__(self, sql, table, findings):
        self.table, self.findings = table, findings
        entries = ledger_of(sql, table)
        self.ledger = {key: at for key, at, _ in entries}
        history = "\n".join(events for *_, events in entries)
        self.logged = Counter(NAME.findall(history) + RULING.findall(history))
        self.posted = Counter(
            ruling for post in table.channel.posts for ruling in set(RULING.findall(post.text))
        )
        self.late = table.late_answers()
        read = (message.text for exchange in table.reads for message in exchange.messages)
        self.in_todo = by_name(
            [*saved_replies_of(sql, table), *(text for text in read if "did not reach you" in text)]
        )
        rows = sql.execute(
            f"SELECT kind, body FROM records WHERE log = {LOG_OF}", [table.channel.id]
        )
        self.things = Counter((kind, json.loads(body).get("name")) for kind, body in rows)
        self.done = [attempt for attempt in table.attempts if self.is_done(attempt)]
        self.done_by_name = by_name(self.done, lambda attempt: attempt.name)

    def expect(self, found: int, wanted: int, what: str):
        if found != wanted:
            kind = self.findings.lost if found < wanted else self.findings.doubled
            kind.append(Finding(f"{what}: {found:d} for {wanted:d}", self.table))

    def wrong(self, what):
        self.findings.wrong.append(Finding(what, self.table))

    def is_done(self, attempt) -> bool:
        return str(attempt.exchange.id) in self.ledger

    def tried(self, kind: str) -> dict[str, list]:
        """Each name that was tried, with those of its attempts that are in the ledger."""
        return {
            attempt.name: [done for done in self.done_by_name[attempt.name] if done.kind == kind]
            for attempt in self.table.attempts
            if attempt.kind == kind
        }

    def attempts(self):
        """Each either happened once and was acknowledged, or left no trace."""
        for attempt in self.table.attempts:
            done, what = self.is_done(attempt), f"{attempt.kind} {attempt.name}"
            if attempt.exchange.stale:
                self.expect(done, 0, f"ledger entries of the stale {what}")
            elif attempt.acknowledged(self.late):
                self.expect(done, 1, f"ledger entries of {what}")
            elif done and not (self.answered_in_todo(attempt) or self.knowingly_repeated(attempt)):
                self.expect(0, 1, f"answers to {what}, which got {attempt.exchange.text!r}")
            if attempt.kind == "character":
                self.expect(self.things["character", attempt.name], done, what)
        for name, loads in self.tried("load").items():
            self.expect(len(loads), bool(loads), f"loads of {name}")
            for side in SIDES:
                self.expect(self.things["device", f"{name} {side}"], len(loads), f"{name} {side}")
        for name, payments in self.tried("payment").items():
            self.expect(len(payments), bool(payments), f"payments for {name}")

    def answered_in_todo(self, attempt) -> bool:
        """Whether a private answer that was lost waits in /todo, or has been read there."""
        gist = f"proposes {attempt.name}" if attempt.kind == "proposal" else attempt.success
        return any(gist in text for text in self.in_todo[attempt.name])

    def knowingly_repeated(self, attempt) -> bool:
        """Whether its user was shown what it did, and chose Do it again. That is its answer."""
        button = custom_id(CampaignVerb.RECEIPT_REPEAT, (attempt.exchange.id,))
        return any(
            press.sent["custom_id"].endswith(button) and attempt.success in press.source.text
            for press in (a.exchange for a in self.done_by_name[attempt.name] if a.deliberate)
        )

    def retyping(self):
        """A command that was typed again within the hour happened twice only by choice."""
        for name, done in self.tried("funds").items():
            self.expect(self.logged[name], len(done), f"events of funds {name}")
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

    def proposals(self):
        """The GM's reactions counted once each, and the player's not at all."""
        all_cards = by_name(self.table.cards(), lambda card: card.title)
        for name, done in self.tried("proposal").items():
            cards = all_cards[name]
            # A ✅ gets a new card instead, if another project's facilities have changed the price.
            reissues = self.logged[f"{name} is {REISSUED}"]
            self.expect(len(cards), len(done) + reissues, f"proposal {name} card")
            for card in cards[:reissues]:
                if self.table.verdicts.get(card) != "approved" or is_open(card):
                    self.wrong(f"a card of {name} was replaced without a ✅, or is still open")
            self.verdict(name, cards[reissues] if cards[reissues:] else None, bool(done))

    def verdict(self, name, card, proposed: bool):
        """A proposal has ended as the GM said on its last card, or else still waits."""
        given = self.table.verdicts.get(card)
        for verdict in ("approved", "vetoed"):
            news = f"{name} is {verdict}"
            self.expect(self.logged[news], verdict == given, f"entries of {news}")
            self.expect(self.posted[news], verdict == given, f"posts of {news}")
        begun = self.things["project", name] + self.things["invention", name]
        self.expect(begun, given == "approved", f"project {name}")
        waiting = self.things["invention proposal", name] + self.things["craft proposal", name]
        self.expect(waiting, proposed and not given, f"waiting proposal {name}")
        if card and not (f"{given.title()} by" in card.text if given else is_open(card)):
            self.wrong(f"the card of {name} does not show that it is {given or 'waiting'}")

    def funds(self, status, weeks):
        wanted = (
            STARTING_FUNDS + WEEKLY_INCOME * weeks + sum(attempt.money for attempt in self.done)
        )
        shown = re.search(r"Funds: \$([\d,]+)", status)
        if not shown or Decimal(shown[1].replace(",", "")) != wanted:
            self.wrong(f"the funds are not {wanted:,}: {shown[0] if shown else status!r}")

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
            self.expect(count, 1, f"copies of {text[:120]!r}")
        for message in (message for place in places for message in place.messages.values()):
            if "for GMs only" in message.text or message.title == "To do":
                self.wrong(f"a private reply is in the channel: {message.text[:120]!r}")
