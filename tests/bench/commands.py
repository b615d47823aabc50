"""Every case beside the bare handler for its kind of work."""

from tests.bench.case import ADVANCES, EXPORTS, IMPORTS, READS, WRITES
from tests.bench.copies import tick_seconds
from tests.bench.timing import compare, latency
from tests.bench.workshop import Workshop, running
from tests.loopback import Upload

GOALS = {READS: 1.5, WRITES: 2, ADVANCES: 1.5, IMPORTS: 5, EXPORTS: 5}


class Trial:
    """One case, with samplers for our side and the baseline's."""

    def __init__(self, case, process, bare):
        self.case = case
        self.process = process
        self.bare = bare
        self.shop = self.act = self.answer = None
        self.tick = 0

    async def ours(self):
        if not (self.act and self.case.repeatable):
            self.shop = await Workshop(self.process).furnish()
            self.act = await self.case.prepare(self.shop)
            await self.shop.delivered()
            if self.case.kind is ADVANCES:
                self.tick = await tick_seconds(self.shop)
        await self.shop.gm.slash("about")  # Each side is woken first, by its cheapest command.
        self.answer = self.act()
        seconds = await latency(self.answer)
        self.case.confirm(self.answer)
        if not self.case.repeatable:
            await self.shop.delivered()
        return seconds

    async def baseline(self):
        slash, kind = self.bare.slash, self.case.kind
        await slash("reply")
        if kind is IMPORTS:
            return await latency(slash("load", file=self.act.keywords["file"]))
        if kind is EXPORTS:
            await slash("load", file=Upload(*self.answer.message.files.popitem()))
            return await latency(slash("dump"))
        return self.tick + await latency(slash("insert" if kind in (WRITES, ADVANCES) else "reply"))


async def time_cases(cases, effort):
    print("\nCommands, buttons and autocomplete, beside a bare discord.py handler")
    async with running() as process, running(main="tests.bench.baseline:main") as baseline:
        bare = Workshop(baseline).gm
        for case in cases:
            trial = Trial(case, process, bare)
            samples = effort.samples if case.repeatable else effort.samples // 5
            goal = GOALS.get(case.kind)
            await compare(case.name, trial.ours, trial.baseline, goal, effort.rounds, samples)
