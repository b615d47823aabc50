"""Setting a table up for 4th edition inventing."""

from bot.games.inventing_4e.invention import Invention, secrets_of

FUNDS = 10_000_000


async def seat(table, skills="Engineer 20"):
    await table.start()
    await table.gm.run("campaign settings", game="GURPS 4e")
    await table.gm.run("campaign funds", add=str(FUNDS))
    await table.ann.run("character add", name="Ada", skills=skills)


async def propose(table, name="Scope", terms=None, **options):
    usual = {"complexity": "average", "retail": "$2,000", "skills": "Engineer"}
    await table.ann.run("craft propose", name=name, pitch="It sees far.", **usual | options)
    for figure, to in (terms or {}).items():
        await table.gm.run("gm set", thing=name, figure=figure, to=str(to))


async def approve(table):
    await table.gm.react(table.last_post, "✅")


async def advance(table, by, *totals):
    table.secret_dice.load_totals(*totals)
    return await table.gm.run("time advance", by=by)


async def conceived(table, name="Scope", terms=None, roll=9, **options):
    await propose(table, name, terms, **options)
    await approve(table)
    await advance(table, "1 day", roll)


async def attempt(table, *time_dice, name="Scope"):
    table.dice.load(*time_dice)
    return await table.ann.run("craft next", project=name)


async def built(table, roll=10, bug_dice=(1, 1)):
    """Scope, which is against 10 and takes two days."""
    await conceived(table)
    await attempt(table, 1, 1)
    table.secret_dice.load_totals(roll).load(*bug_dice)
    await advance(table, "2 days")


async def do(seat, thing, label, answers=None):
    """Use a control on a thing's panel."""
    reply = await seat.tap(await seat.open(thing), label)
    return await seat.submit(reply, answers) if reply.modal else reply


def invention(table, name="Scope"):
    return table.db.find(Invention, name)


def secrets(table, name="Scope"):
    return secrets_of(table.db.campaign, invention(table, name))


def bugs(table, name="Scope"):
    """How many major and minor ones are unseen."""
    majors = [bug.major for bug in secrets(table, name).bugs]
    return majors.count(True), majors.count(False)


def spent(table):
    return FUNDS - table.db.funds
