"""People who run every command with plausible options, and press whatever they are shown."""

import random

import discord
from discord import app_commands

from bot.campaign import overrides
from bot.engine.records import Thing
from tests.cogs.workshop import approved, seat_kim
from tests.extremes import extremes
from tests.harness import CHECKBOX, preset

NAMES = ["Ray", "Pump", "Val", "Hum", "Kite"]
SKILLS = "Physics 14, Engineering 15, Mechanic 13"

# What people type into an option, by "command option" or else by the option's name.
TYPED = {
    "name": NAMES,
    "to": ["0", "3", "12", "yes", "no", "none", "$500", "day 2", "daily", "testing", "Zed"],
    "skills": [SKILLS, "Physics 9"],
    "invent propose skills": ["Physics"],
    "craft propose skills": ["Physics", "Engineering"],
    "retail": ["$80", "2k"],
    "invent add skills": ["Physics"],
    "inventory add item": [*NAMES, "Screen", "Radio"],
    "drop_skills": ["Physics"],
    "skill": ["Mechanic", "12"],
    "speciality": ["Mechanic"],
    "rate": ["daily", "weekly", "12 hours", "per use", "none"],
    "by": ["1 hour", "2 days", "2 weeks"],
    "for": ["2 days"],
    "start_date": ["2150-01-01", "none"],
    "rolled": ["10", "3", "18"],
    "dice": ["3d"],
    "parts": ["Drive; Case, 2 lb, $40, B/day", "Armor, 20 lb, $150, C/day; Gun, $40, 2C/9 shots"],
    "tasks": ["Mechanic, difficult; Physics, bizarre", "Engineering, bizarre"],
    "design": ["Ray {Body 3, //Str 4//}", "Kite {Body 1, AV 2, R# 11}"],
    "gadget add design": [
        "Gun {Body 2, EV 3, Ammo 1}",
        "Belt {Body 2, RV 3 (always on), Recharge every 2 days -5}",
        "Bike {Body 2, Refuel every 10 miles -5}",
    ],
    "features": ["blackout paint, noise cancellation 2", "exo-husk"],
    "tools": ["mini-kit"],
    "programs": ["4, 3x10"],
    "damage": ["2d(2)"],
}
MONEY = ["0", "$400", "2k"]
# These end the campaign, need a file, or cannot be undone.
LEFT_OUT = {"campaign delete", "campaign import", "character import", "forget-me", "gm undo"}
LEFT_OUT |= {"campaign load", "campaign link", "campaign unlink"}
# These store nothing, and have tests of their own.
SLOW = {"odds", "invent forecast", "campaign export", "campaign spreadsheet"}
FAVOURITES = ["time advance"] * 8 + ["invent next", "craft next", "gm set", "todo"] * 5
FAVOURITES += ["vehicle dock", "vehicle edit", "device edit", "device use"]


class Crowd:
    def __init__(self, table, seed):
        self.table, self.rng = table, random.Random(seed)
        self.shown = []
        self.commands = {
            command.qualified_name: command
            for command in table.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
            and command.qualified_name not in LEFT_OUT | SLOW
        }

    async def sit_down(self):
        table = self.table
        await seat_kim(table, tech_stage=5, funds="5m")
        heroic = {"gadgetry": 10, "wealth": 12, "hero_points": 200}
        await table.bob.run("character add", name="Zed", skills=SKILLS, **heroic)
        terms = "Research cost: 100\nBase price: 50"
        await approved(table, "Screen", parts_cost="100", terms=terms)
        await approved(table, "Radio", retail_price="50", parts_cost="50", terms=terms)
        await table.gm.run("device add", name="Drive", reliability=9, rate="daily", tender="Kim")

    async def start_every_game(self):
        """Something half done in each game, since few random commands get that far."""
        table, rng = self.table, self.rng
        ann, bob, gm = table.ann, table.bob, table.gm
        for name, kind in (("Rig", "hasty"), ("Suit", "special")):
            await ann.run("combine propose", name=name, kind=kind, parts="Box, $40; Eye", hours=9.0)
            await gm.react(table.last_post, "✅")
        for design in ("Arm {Body 3, //Str 5//}", "Hook {Body 2, AV 3, R# 9}"):
            await bob.run("gadget propose", design=design, taken_away=True)
            await gm.react(table.last_post, "✅")
        await gm.run("gm set", thing="Arm", figure="parts bought", to="yes")
        fuelled = "Jet {Body 2, AV 3 (always on), Ammo 2, Refuel every 3 days -5}"
        await gm.run("gadget add", design=fuelled, taken_away=True, recipient="Zed")
        for name, inventor in (("Scope", "gadgeteer"), ("Lamp", "quick")):
            idea = {"pitch": "It shines.", "complexity": "simple", "retail": "$80"}
            await gm.run("character edit", name="Zed", inventor=inventor)
            await bob.run("craft propose", name=name, skills="Engineering", **idea)
            await gm.react(table.last_post, "✅")
        await gm.run("gm set", thing="Scope", figure="step", to=rng.choice(["prototype", "built"]))
        step = rng.choice(["blueprints", "prototype"])
        await gm.run("gm set", thing="Radio", figure="step", to=step)
        await gm.run("vehicle add", name="Dauntless")
        await gm.run("device edit", device="Drive", aboard="Dauntless", relief="Zed")
        await gm.run("device add", name="Gun", reliability=9, rate="per use", aboard="Dauntless")
        step = rng.choice(["theory", "blueprints", "prototype", "testing", "production"])
        figures = {"character": "Zed", "parts_cost": "100", "base_price": "50"}
        await gm.run("invent add", name="Beam", complexity="simple", step=step, **figures)
        await gm.run("inventory add", item=rng.choice(["Beam", "Flare"]), copies=3)
        await gm.run("gm set", thing="Drive", figure="critical", to=rng.choice(["yes", "no"]))

    async def move(self):
        """One command, press or reaction."""
        rng, table = self.rng, self.table
        seat = rng.choice([table.gm, table.gm, table.ann, table.bob])
        posts = table.posts()
        cards = [post for post in posts[-12:] if "GM: react" in post]
        pressable = [(seat, post) for post in posts[-4:]] + self.shown[-3:]
        pressable = [(who, reply) for who, reply in pressable if reply.buttons]
        if cards and rng.random() < 0.3:
            await table.gm.react(rng.choice(cards), rng.choice("✅✅✅✅❌✏"))
            return
        if rng.random() < 0.1:
            await self.set_to_an_extreme()
            return
        if pressable and rng.random() < 0.3:
            seat, pressed = rng.choice(pressable)
            reply = await seat.click(pressed, rng.choice(pressed.buttons))
        else:
            name = rng.choice([*self.commands, *FAVOURITES])
            reply = await seat.run(name, **await self.options(seat, self.commands[name]))
        if reply.form is not None:
            reply = await seat.submit(reply, dict(self.needed_answers(reply)))
        self.shown.append((seat, reply))

    def needed_answers(self, form):
        for label, field in form.fields.items():
            if field["type"] != CHECKBOX and field.get("required", True) and not preset(field):
                offered = [option["value"] for option in field.get("options", ())]
                yield label, self.rng.choice(offered or ["5", "5/2"])

    async def upset(self):
        """One of the turns that most often leave work waiting."""
        rng, gm = self.rng, await self.gm()
        who = rng.choice(["Kim", "Zed"])
        command, options = rng.choice(
            [
                ("character away", {"name": who}),
                ("character away", {"name": who, "for": "3 days"}),
                ("character back", {"name": who}),
                ("character back", {"name": who}),
                ("gm set", {"thing": "campaign", "figure": "funds", "to": rng.choice(["0", "5m"])}),
                ("gm set", {"thing": who, "figure": "hero points", "to": rng.choice(["0", "99"])}),
                *[("time advance", {"by": by}) for by in ("1 day", "3 days", "2 weeks")],
            ]
        )
        await gm.run(command, **options)

    async def gm(self):
        """The first GM, who is Ann once the crowd has replaced the founder."""
        campaign = await self.table.bot.store.campaign(self.table.channel.id)
        return self.table.gm if campaign.state.gms[0] == self.table.gm.id else self.table.ann

    async def set_to_an_extreme(self):
        campaign = await self.table.bot.store.campaign(self.table.channel.id)
        thing = self.rng.choice([None, *campaign.all(Thing)])
        name = f"{thing.label} ({thing.noun})" if thing else overrides.THE_CAMPAIGN
        editor = self.rng.choice(list(overrides.editors(campaign, thing).values()))
        if texts := list(filter(None, extremes(campaign, editor))):
            gm = await self.gm()
            await gm.run("gm set", thing=name, figure=editor.label, to=self.rng.choice(texts))

    async def forget_bob(self):
        """Bob leaves, after things are named for him in each way that a user can be."""
        gm, bob = await self.gm(), self.table.bob
        for name in (f"<@{bob.id}>", f"<@!{bob.id}>", str(bob.id)):
            await gm.run("character add", name=name, skills=SKILLS)
            await gm.run("device add", name=name, reliability=12, rate="weekly")
        await bob.click(await bob.run("forget-me"), "Forget me")

    async def options(self, seat, command):
        filled = {}
        for option in command.parameters:
            if option.required or self.rng.random() < 1 / len(command.parameters):
                value = await self.value(seat, command.qualified_name, option, filled)
                if value is not None:
                    filled[option.display_name] = value
        return filled

    async def value(self, seat, command, option, filled):
        rng, name, kinds = self.rng, option.display_name, discord.AppCommandOptionType
        if option.choices:
            return rng.choice(option.choices).value
        if option.type is kinds.boolean:
            return rng.random() < 0.5
        if option.type in (kinds.integer, kinds.number):
            low, high = option.min_value or 0, option.max_value or 99
            return min(max(rng.choice([1, 2, 5, 10]), low), high)
        if option.type is kinds.user:
            return self.table.ann
        if option.type is not kinds.string:
            return None
        if typed := TYPED.get(f"{command} {name}"):
            return rng.choice(typed)
        if option.autocomplete:
            texts = {key: value for key, value in filled.items() if isinstance(value, str)}
            offered = await seat.actor.autocomplete(self.table.channel, command, name, "", **texts)
            if offered:
                return rng.choice(offered)["value"]
        return rng.choice(TYPED.get(name, MONEY))
