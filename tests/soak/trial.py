"""Many tables at play while Discord misbehaves and the process is killed again and again."""

import asyncio
import itertools
import math
import random
import signal
import sqlite3
import time
import traceback
from collections import Counter
from contextlib import closing, suppress

from bot.common.quantities import MINUTE, WEEK
from tests.loopback import BotProcess, Loopback
from tests.soak.check import Finding, Findings, check
from tests.soak.evidence import real_time
from tests.soak.players import BusyTable, is_open

FAULTS = [
    {"status": 429},
    {"status": 502},
    {"status": 503},
    {"drop": True},
    {"status": 502, "accepted": True},
    {"status": 503, "accepted": True},
    {"drop": True, "accepted": True},
    {"stall": 0.5, "accepted": True},
]
FAULTY_ROUTES = [
    *("send", "edit", "pin", "delete", "react"),
    *("history", "get_message", "reactors", "respond"),
]
FAULT_CHANCE = 0.006
HANDSHAKE_FAULTS = [{"hang_up": True}, {"status": 503}, {"hang_up": True}]
SEND_TIMEOUT = 6  # Just over the longest ordinary wait for a rate limit.
BOARD_REST = 2
# discord.py logs each failed handshake as an error.
HANDSHAKE_ERROR = " ERROR discord.shard: "
OWED = """SELECT EXISTS (
    SELECT 1 FROM outbox
    UNION SELECT 1 FROM receipts WHERE rerouted_at IS NULL
    UNION SELECT 1 FROM boards WHERE changes
)"""
MOMENTS = {
    "inside a commit": None,
    "between a commit and its post": {"route": "send"},
    "just after Discord took a post": {"route": "send", "accepted": True},
    "between a commit and its answer": {"route": "respond"},
    "just after Discord took an edit": {"route": "edit", "accepted": True},
    "between a board and its pin": {"route": "pin"},
    "at a random moment": None,
    "while starting": None,
}


class Trial:
    def __init__(self, discord: Loopback, bot: BotProcess, rng: random.Random):
        self.discord, self.bot, self.rng = discord, bot, rng
        self.tables: list[BusyTable] = []
        self.kills, self.faults = Counter(), Counter()
        self.weeks = 0
        self.memory: list[int] = []
        self.stalls: list[str] = []
        self.timeline: list[tuple[int, str]] = []  # by an id, which sorts among the messages'
        self._outages = itertools.cycle(
            [self._go_stale, self._limit_globally, self._fail_handshakes]
        )

    async def run(self, *, campaigns: int, kills: int, life: float, seconds: float) -> Findings:
        """`life` is the mean seconds between kills. The play lasts `seconds` after the last."""
        await self.bot.start()
        self.tables = [BusyTable(self.discord, self.rng) for _ in range(campaigns)]
        await asyncio.gather(*(table.start() for table in self.tables))
        faults = [
            self.discord.fail(route, times=math.inf, chance=FAULT_CHANCE, **how)
            for route in FAULTY_ROUTES
            for how in FAULTS
        ]
        try:
            await self._play(kills, life, seconds)
        except ExceptionGroup:  # What was played until then is still worth checking.
            self.stalls.append(f"The play ended early:\n{traceback.format_exc()}")
            await self.bot.kill()
        self.faults["failed requests"] = sum(fault.struck for fault in faults)
        self.discord.faults.clear()
        if not self.bot.running:
            self.stalls.append("The bot was not running at the end")
            await self.bot.start()
        return await self._judge()

    async def _play(self, kills: int, life: float, seconds: float):
        async with asyncio.TaskGroup() as group:
            loops = [self._pass_weeks(), self._upset_gateway(), *(t.play() for t in self.tables)]
            tasks = [group.create_task(loop) for loop in loops]
            for number in range(kills):
                await asyncio.sleep(self.rng.uniform(0.3, 1.7) * life)
                if number % 2 == 0:
                    await self._outlast(next(self._outages))
                await self._kill(list(MOMENTS)[number % len(MOMENTS)])
            await self._watch_memory(seconds)
            for task in tasks:
                task.cancel()

    def _note(self, what: str):
        self.timeline.append((self.discord.snowflake(), f"{real_time(time.monotonic())} {what}"))

    def _fault(self, name: str, times: int = 1):
        self.faults[name] += times
        self._note(name)

    async def _outlast(self, outage):
        """The bot must post again by itself, before a restart can hide that it had stopped."""
        await self.discord.until(lambda: self.discord.gateway.connected)
        await outage()
        requests, mark = self.discord.requests, len(self.discord.requests)
        try:
            await self.discord.until(
                lambda: (
                    self.discord.gateway.connected
                    and any(r.route == "send" and r.status == 200 for r in requests[mark:])
                )
            )
        except TimeoutError:
            self.stalls.append(f"Nothing was posted after {outage.__name__}")
            await self.bot.kill()
            await self.bot.start()

    async def _go_stale(self):
        self._fault("resumes that replay stale commands")
        with self.discord.gateway_outage():
            await asyncio.sleep(self.rng.uniform(1, 4))
        await asyncio.sleep(1)  # Let the bot act on them.

    async def _limit_globally(self):
        self._fault("long global rate limits")
        seconds = SEND_TIMEOUT + self.rng.uniform(1, 3)
        # It begins with a post, so that one waits out all of it.
        post = self.discord.fail("send", then=lambda: self.discord.limit_globally(seconds))
        await self.discord.until(lambda: post.struck)
        await asyncio.sleep(seconds)

    async def _fail_handshakes(self):
        faults = [self.discord.fail("connect", **how) for how in HANDSHAKE_FAULTS]
        self.discord.gateway.drop()
        await self.discord.until(lambda: all(fault.struck for fault in faults))
        self._fault("failed handshakes", len(faults))

    async def _kill(self, moment: str):
        assert self.bot.running, f"The bot died by itself:\n{self.bot.log}"
        if moment == "inside a commit":
            self.bot.signal(signal.SIGUSR1)
            await self.bot.finish()
        elif how := MOMENTS[moment]:
            self.discord.fail(**how, drop=True, then=lambda: self.bot.signal(signal.SIGKILL))
            await self.bot.finish()
        else:
            if moment == "while starting":
                await self.bot.stop()
                await self.bot.spawn()
                await asyncio.sleep(self.rng.uniform(0.2, 1.2))
            await self.bot.kill()
        self.kills[moment] += 1
        self._note(f"kill {self.kills.total()}, {moment}")
        self.discord.gateway.drop(resumable=False)
        await asyncio.sleep(0.1)  # Let the server finish with what the dead process sent.
        if self.rng.random() < 0.5:
            self._fault("outages longer than a nonce")
            self.discord.long_outage()
        await self.bot.start()
        self._note("logged in")

    async def _pass_weeks(self):
        """A week passes once every table has its digest, so that each week is owed one tick."""
        while True:
            marks = [len(table.attempts) for table in self.tables]
            self.discord.clock.advance(WEEK)
            self.weeks += 1
            self._note(f"week {self.weeks}")
            for table, mark in zip(self.tables, marks, strict=True):
                while table.weeks_seen() < self.weeks or not self._used(table, mark):
                    await asyncio.sleep(0.2)
                    self.discord.clock.advance(5)  # So that back-offs end.

    def _used(self, table: BusyTable, mark: int) -> bool:
        """A campaign that nobody uses would pause its own tick."""
        return any(attempt.answered for attempt in table.attempts[mark:])

    async def _upset_gateway(self):
        gateway = self.discord.gateway
        upsets = {
            "dropped connections": gateway.drop,
            "failed resumes": lambda: gateway.drop(resumable=False),
            "replays of events": lambda: gateway.repeat(20),
        }
        while True:
            await asyncio.sleep(self.rng.uniform(0.5, 4))
            if gateway.connected:
                name = self.rng.choice(list(upsets))
                self._fault(name)
                upsets[name]()

    async def _watch_memory(self, seconds: float):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.memory.append(self.bot.memory)
            await asyncio.sleep(min(1, left))

    def _settled(self) -> bool:
        with closing(sqlite3.connect(self.bot.database)) as sql:
            (owed,) = sql.execute(OWED).fetchone()
        return not owed and all(
            table.weeks_seen() >= self.weeks and not any(map(is_open, table.verdicts))
            for table in self.tables
        )

    async def _judge(self) -> Findings:
        self._note("the play and the faults end")
        # Whatever is still missing after this has been lost.
        with suppress(TimeoutError):
            await self.discord.until(
                lambda: (
                    (self.discord.gateway.connected and self._settled())
                    or self.discord.clock.advance(1)
                ),
                MINUTE,
            )
        await self.bot.stop()
        await self.bot.start()
        statuses = [await table.status() for table in self.tables]
        with suppress(TimeoutError):
            await self.discord.until(self._settled)
        status = await self.bot.stop()
        findings = check(self.bot.database, self.tables, statuses, self.weeks)
        errors = [line for line in self.bot.log.splitlines() if " ERROR " in line]
        errors = [line for line in errors if HANDSHAKE_ERROR not in line] + self.stalls
        errors += [f"SIGTERM gave exit status {status}"] * bool(status)
        findings.wrong += map(Finding, errors)
        return findings

    @property
    def actions(self) -> Counter:
        attempts = [attempt for table in self.tables for attempt in table.attempts]
        late = {key: text for table in self.tables for key, text in table.late_answers().items()}
        acknowledged = sum(attempt.acknowledged(late) for attempt in attempts)
        stale = sum(attempt.exchange.stale for attempt in attempts)
        questioned = sum(attempt.questioned for attempt in attempts)
        return Counter(
            {
                "commands acknowledged": acknowledged,
                "commands refused or unanswered": len(attempts) - acknowledged - stale - questioned,
                "stale commands": stale,
                "retyped commands asked about": questioned,
                "panels opened": sum(table.panels for table in self.tables),
                "GM reactions": sum(len(table.verdicts) for table in self.tables),
                "ticks": self.weeks * len(self.tables),
            }
        )


async def soak(folder, *, seed=0, plants=(), **sizes) -> tuple[Trial, Findings]:
    env = {"SOAK_PLANTS": " ".join(plants), "GADGETEER_COMMANDS_A_MINUTE": "0"}
    async with Loopback(seed=seed) as discord:
        bot = BotProcess(
            discord,
            folder,
            main="tests.soak.subject:main",
            env=env,
            send_timeout=SEND_TIMEOUT,
            board_rest=BOARD_REST,
        )
        trial = Trial(discord, bot, random.Random(seed))
        try:
            return trial, await trial.run(**sizes)
        finally:
            await bot.kill()
