"""Writes down what the server saw, so that a failed run can be explained without another."""

import json
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from datetime import datetime
from pathlib import Path

from discord.utils import snowflake_time

from tests.soak.check import Findings, ledger_of, saved_replies_of
from tests.soak.players import NAME, by_name

FINDINGS = "findings.txt"


def real_time(monotonic: float) -> str:
    """As the bot's log gives it."""
    moment = datetime.fromtimestamp(time.time() - time.monotonic() + monotonic).astimezone()
    return f"{moment:%H:%M:%S.%f}"[:-3]


def write_evidence(findings: Findings, bot, timeline: list[tuple[int, str]]) -> Path:
    """Every finding, above all that names its item; and the whole record of each table at fault."""
    requests = defaultdict(list)
    for request in bot.discord.requests:
        if request.token:
            requests[request.token].append(
                f"{real_time(request.at)} {request.route} {request.status or 'cut'}"
            )
    log, details = bot.log.splitlines(), {}
    for table in {finding.table for found in vars(findings).values() for finding in found} - {None}:
        seen = sorted([*timeline, *_interactions(table, requests), *_posts(table)])
        lines = [f"{id} {snowflake_time(id):%F %T} {line}" for id, line in seen]
        lines += _stored(bot.database, table)
        lines += [f"log {line}" for line in log if str(table.channel.id) in line]
        record = bot.folder / f"table-{table.channel.id}.txt"
        record.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        details[table] = by_name(lines)
    path = bot.folder / FINDINGS
    with path.open("w", encoding="utf-8") as file:
        for kind, found in vars(findings).items():
            for finding in found:
                print(f"{kind.upper()}: {finding}", file=file)
                if finding.table and (name := NAME.search(finding.text)):
                    file.writelines(f"    {line}\n" for line in details[finding.table][name[0]])
        file.write("\nWhat befell the bot:\n")
        file.writelines(f"    {id} {line}\n" for id, line in timeline)
    return path


def _line(kind: str, **facts) -> str:
    return f"{kind} {json.dumps(facts, ensure_ascii=False)}"


def _interactions(table, requests):
    attempts = {attempt.exchange: attempt for attempt in table.attempts}
    for exchange in table.discord.exchanges.values():
        if exchange.seat.channel in (table.channel, table.annex):
            attempt = attempts.get(exchange)
            line = _line(
                f"{attempt.kind} {attempt.name}" if attempt else "interaction",
                user=exchange.seat.user.name,
                channel=exchange.seat.channel.name,
                sent=exchange.sent,
                money=attempt and attempt.money,
                stale=exchange.stale,
                callback=exchange.callback,
                requests=requests[exchange.token],
                private=exchange.private,
                answers=[message.text for message in exchange.messages],
            )
            yield exchange.id, line


def _posts(table):
    for message in table.discord.messages.values():
        if message.channel in (table.channel, table.annex) and not message.exchange:
            line = _line(
                "post",
                channel=message.channel.name,
                text=message.text,
                reactions={
                    emoji: [user.name for user in users]
                    for (emoji, _), users in message.reactions.items()
                },
                pinned=message.pinned,
                deleted=message.deleted,
            )
            yield message.id, line


def _stored(database, table) -> list[str]:
    with closing(sqlite3.connect(database)) as sql:
        return [
            *(f"ledger {key} at {at}: {events}" for key, at, events in ledger_of(sql, table)),
            *(f"waiting in /todo {body}" for body in saved_replies_of(sql, table)),
        ]
