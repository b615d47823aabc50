"""Every case beside the bare handler for its kind of work."""

from functools import partial
from statistics import median

from tests.bench.case import ADVANCES, EXPORTS, FIRST_TAPS, IMPORTS, REACTS, READS, TAPS, WRITES
from tests.bench.copies import tick_seconds
from tests.bench.timing import Reaction, compare, latencies, latency
from tests.bench.workshop import Workshop, both_sides
from tests.loopback import Upload
from tests.loopback.interactions import COMPONENT, SUBMIT, Exchange

GOALS = {
    READS: 1.5,
    TAPS: 2,
    FIRST_TAPS: 2,
    WRITES: 2,
    REACTS: 2,
    ADVANCES: 1.5,
    IMPORTS: 5,
    EXPORTS: 5,
}
BARE_COMMANDS = {WRITES: "insert", ADVANCES: "insert", EXPORTS: "dump"}


class Trial:
    """One case, with samplers for our side and the baseline's."""

    def __init__(self, case, process, baseline):
        self.case = case
        self.process = process
        self.bare = Workshop(baseline).gm
        self.scenes = []
        self.ticks = []
        self.answer = None

    async def set_scene(self):
        shop = await Workshop(self.process).furnish()
        act = await self.case.prepare(shop)
        await shop.delivered()
        if self.case.kind is ADVANCES:
            _warm_up, tick = await tick_seconds(shop, 2)
            self.ticks.append(tick)
        return shop, act

    async def ours(self, count):
        if self.case.repeatable:
            self.scenes = self.scenes or [await self.set_scene()] * count
        else:
            self.ticks = []
            self.scenes = [await self.set_scene() for _ in range(count)]
        times = []
        for shop, act in self.scenes:
            if self.case.kind is FIRST_TAPS:
                await latency(shop.gm.slash("campaign funds", add="1", reason="A change"))
            self.answer = act()
            times.append(await latency(self.answer))
            self.case.confirm(self.answer)
            if not self.case.repeatable:
                await shop.delivered()
        return times

    async def baseline(self, count):
        kind, slash = self.case.kind, self.bare.slash
        if kind is REACTS:
            return await latencies(
                lambda: Reaction(self.bare, self.bare.say("A card"), "✅"), count
            )
        if kind is IMPORTS:
            _, act = self.scenes[0]
            return await latencies(partial(slash, "load", file=act.keywords["file"]), count)
        if kind is EXPORTS:
            await slash("load", file=Upload(*self.answer.message.files.popitem()))
        tick = median(self.ticks or [0])
        times = await self.bare_times(BARE_COMMANDS.get(kind, "reply"), count)
        return [tick + seconds for seconds in times]

    async def same_panel(self, count):
        """A bare handler that already has our panel's words, and only has to send them."""
        await self.bare_act("learn", panel=self.answer.data)()
        return await self.bare_times("panel", count)

    async def bare_times(self, name, count):
        times = []
        for _ in range(count):
            if self.case.kind is FIRST_TAPS:
                await latency(self.bare.slash("insert"))
            times.append(await latency(self.bare_act(name)()))
        return times

    def bare_act(self, name, **more):
        """A control is used on the same message, since discord.py parses that for any handler."""
        ours = self.answer
        if ours.kind in (COMPONENT, SUBMIT) and name != "dump":
            sent = ours.sent | {"custom_id": name} | more
            return partial(Exchange, self.bare, ours.kind, sent, ours.source)
        return partial(self.bare.slash, name)


async def time_cases(cases, effort):
    """Returns how many cases could not be timed."""
    failures = 0
    print("\nCommands, buttons and autocomplete, beside a bare discord.py handler")
    async with both_sides() as sides:
        for case in cases:
            trial = Trial(case, *sides)
            samples = effort.samples if case.repeatable else effort.costly_samples
            goal = GOALS.get(case.kind)
            try:
                await compare(case.name, trial.ours, trial.baseline, goal, effort.rounds, samples)
                if case.kind in (TAPS, FIRST_TAPS) and trial.answer.data.get("embeds"):
                    name = "  and beside one that sends the same panel"
                    await compare(name, trial.ours, trial.same_panel, goal, effort.rounds, samples)
            except Exception as error:
                print(f"{case.name} FAILED: {error!r}", flush=True)
                failures += 1
    return failures
