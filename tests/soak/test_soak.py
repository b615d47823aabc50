import asyncio
import math
import random
import signal
import sqlite3
from contextlib import closing

import pytest

from db.outbox import REPLIES_KEPT
from tests.loopback import BotProcess, Loopback
from tests.soak import players
from tests.soak.check import Audit, Findings
from tests.soak.evidence import write_evidence
from tests.soak.players import AGAIN, Attempt, BusyTable
from tests.soak.trial import Trial, soak

PROPOSAL = {"pitch": "A tight beam.", "complexity": "average", "skills": "Physics"}


def has(found, text):
    return any(text in finding.text for finding in found)


async def test_the_checker_catches_a_planted_loss_doubling_and_frozen_board(tmp_path):
    plants = ["loss", "doubling", "frozen-board"]
    trial, findings = await soak(tmp_path, plants=plants, campaigns=4, kills=0, life=0, seconds=1.5)
    assert has(findings.lost, "ledger entries of funds")
    assert has(findings.doubled, "digests of week 1: 2 for 1")
    assert has(findings.wrong, "the board is not true")

    written = write_evidence(findings, trial.bot, trial.timeline).read_text()
    for finding in (*findings.lost, *findings.doubled, *findings.wrong):
        assert str(finding) in written
    assert "respond 200" in written


async def test_the_checker_catches_a_stale_command_that_was_committed(tmp_path):
    _, findings = await soak(
        tmp_path, plants=["staleness"], campaigns=4, kills=1, life=0, seconds=0
    )
    assert has(findings.doubled, "ledger entries of the stale funds")


async def test_a_run_that_breaks_off_fails_and_is_still_checked(tmp_path, monkeypatch):
    async def never(trial, outage):
        await asyncio.sleep(1.5)
        raise TimeoutError

    monkeypatch.setattr(Trial, "_outlast", never)
    _, findings = await soak(tmp_path, plants=["loss"], campaigns=4, kills=1, life=0, seconds=0)
    assert has(findings.wrong, "The play ended early")
    assert has(findings.lost, "ledger entries of funds")


@pytest.fixture
async def bot(tmp_path):
    async with (
        Loopback(rate_limits=False) as discord,
        BotProcess(discord, tmp_path, main="tests.soak.subject:main") as bot,
    ):
        discord.deadline = math.inf
        yield bot


@pytest.fixture
async def table(bot):
    return await BusyTable(bot.discord, random.Random(0)).start()


def audit(bot, table, part) -> Findings:
    with closing(sqlite3.connect(bot.database)) as sql:
        part(Audit(sql, table, findings := Findings()))
    return findings


async def propose(table, name):
    table.attempts.append(Attempt(await table.propose(name), "proposal", name, "awaits a GM"))
    return (await table.discord.until(lambda: table.cards(name)))[0]


async def test_the_gm_takes_up_cards_that_came_late_and_each_is_accounted_for(
    bot, table, monkeypatch
):
    monkeypatch.setattr(players, "MOST_APPROVED", 0)
    monkeypatch.setattr(table.rng, "uniform", lambda *_: 0)
    late = [await propose(table, f"Item90000{n}") for n in range(2)]
    await table._invent()
    await table.discord.until(lambda: len(table.posts("is vetoed")) == 3)
    assert all(card in table.verdicts for card in late)
    waiting = await propose(table, "Item900002")
    assert not audit(bot, table, Audit.proposals)

    table.verdicts[waiting] = "vetoed"  # As if the bot had missed a reaction.
    del table.verdicts[late[0]]  # And as if it had taken Ann's.
    findings = audit(bot, table, Audit.proposals)
    assert has(findings.lost, "entries of Item900002 is vetoed")
    assert has(findings.lost, "waiting proposal Item900000")


async def test_a_reissued_card_gets_a_verdict_of_its_own(bot, table, monkeypatch):
    monkeypatch.setattr(table.rng, "uniform", lambda *_: 0)
    monkeypatch.setattr(table.rng, "random", lambda: 0.5)
    for name in ("Item900001", "Item900002"):
        sent = await table._propose_quick_gadget(name)
        table.attempts.append(Attempt(sent, "proposal", name, "awaits a GM"))
    await table.discord.until(lambda: len(table.cards()) == 2)
    first, second = table.cards()
    await table._decide(first)  # Its facilities serve the second too.
    table.verdicts[second] = "approved"
    table.gm.react(second, "✅")
    (reissued,) = await table.discord.until(lambda: table.cards("Item900002")[1:])
    assert not audit(bot, table, Audit.proposals)

    await table._decide(reissued)
    await table.post("Item900002 is vetoed")
    assert not audit(bot, table, Audit.proposals)


async def test_an_answer_that_was_shown_only_in_the_question_about_its_repeat_counts(bot, table):
    def pay():
        sent = table.gm.slash("campaign funds", add=5, reason="Item900001")
        table.attempts.append(attempt := Attempt(sent, "funds", "Item900001", "Item900001", 5))
        return attempt

    bot.discord.fail("respond", drop=True, then=lambda: bot.signal(signal.SIGKILL))
    pay()
    await bot.finish()
    bot.discord.fail("history", status=503, times=math.inf)  # The late answer must wait.
    await bot.start()
    question = await (retyped := pay()).exchange
    assert has(audit(bot, table, Audit.attempts).lost, "answers to funds Item900001")

    press = await table.gm.press(question.message, AGAIN)
    table.attempts.append(retyped._replace(exchange=press, deliberate=True))
    assert not audit(bot, table, Audit.attempts)


async def test_the_evidence_explains_an_answer_that_newer_ones_pushed_out_of_todo(bot, table):
    bot.discord.fail("respond", code=10062, times=math.inf)
    for number in range(REPLIES_KEPT + 1):
        name = f"Item9{number:05}"
        sent = table.gm.slash("invent propose", name=name, character="Kim", **PROPOSAL)
        table.attempts.append(Attempt(sent, "proposal", name, "awaits a GM"))
        await bot.discord.until(lambda name=name: name in bot.log)
    findings = audit(bot, table, Audit.attempts)
    (finding,) = findings.lost
    assert "answers to proposal Item900000" in finding.text

    written = write_evidence(findings, bot, []).read_text()
    for detail in ("respond 404", "    ledger ", "Saved in"):
        assert detail in written
    assert "waiting in /todo" not in written
