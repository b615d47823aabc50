"""What works in a DM with the bot."""

from bot.runtime.direct_messages import IN_DMS
from tests.harness import preset
from tests.replies import Reply

GROUPS = {"combine", "craft", "gadget", "invent", "vehicle"}
ALONE = {"about", "forget-me", "help", "rules", "computer"}
DICE = {"action", "check", "contest", "laser", "odds", "roll"}


class InDM:
    def __init__(self, seat):
        self.env, self.user = seat.env, seat.actor.user

    async def run(self, name, /, **options):
        return Reply.to(self.env, await self.user.slash(name, **options))

    async def click(self, reply, label):
        message, custom_id = reply.button(label)
        return Reply.to(self.env, await self.user.click(message, custom_id=custom_id))

    async def choose(self, reply, label):
        message, custom_id, value = reply.entry(label)
        return Reply.to(self.env, await self.user.select(message, [value], custom_id=custom_id))


async def test_only_what_needs_no_campaign_and_its_groups_are_offered(table):
    offered = set(table.ann.actor.user.available_commands())
    assert {name.split()[0] for name in offered} == GROUPS | ALONE | DICE
    assert offered >= IN_DMS


async def test_dice_and_quotes_answer_as_they_do_on_a_server(table):
    asked = {
        "about": {},
        "rules": {"topic": "gremlins"},
        "roll": {"dice": "3d vs 12", "secret": True},
        "check": {"skill": "12"},
        "contest": {"first": "12", "second": "11"},
        "odds": {"dice": "3d"},
        "action": {"av": 8, "ov": 6},
        "laser": {"skill": "14", "rof": 4, "damage": "2d"},
        "computer": {"complexity": 4, "programs": "4, 3x10"},
        "combine quote": {"kind": "hasty", "parts": "Armor, 20 lb, $1,500; Sensor, 2 lb, $10"},
        "craft quote": {"complexity": "average", "retail": "$500"},
        "gadget price": {"design": "Rope { Body: 3, R#: 5 }", "taken_away": True},
        "invent quote": {"complexity": "average", "stages_ahead": 1},
        "vehicle quote": {"features": "blackout paint", "area": 100.0, "tl": 8},
        "vehicle pocket": {"volume": 100.0},
    }
    for command, options in asked.items():
        table.dice.seed(1)
        on_server = await table.ann.run(command, **options)
        table.dice.seed(1)
        in_dm = await InDM(table.ann).run(command, **options)
        assert (in_dm.text, in_dm.private) == (on_server.text, on_server.private)
        assert in_dm.private == (command == "roll"), in_dm


async def test_the_rest_of_a_group_asks_for_a_campaigns_channel(table):
    await table.start()
    ann = InDM(table.ann)
    for command in ("gadget list", "vehicle list", "combine catalogue"):
        assert f"/{command} needs a campaign's channel" in await ann.run(command)
    assert await ann.user.autocomplete("invent forecast", "project", "") == []


async def test_buttons_work(table):
    ann = InDM(table.ann)
    near = await ann.run("rules", topic="gremlins")
    topic = near.buttons[0]
    assert topic in await ann.click(near, topic)
    table.dice.load(4, 4, 9, 5)
    doubles = await ann.run("action", av=8, ov=6)
    assert "22" in await ann.click(doubles, "again")
    refused = await ann.run("gadget price", design="Rope { Body: }", taken_away=True)
    form = await ann.click(refused, "Edit")
    typed = {box["custom_id"]: preset(box) for box in form.fields.values()}
    typed[next(iter(typed))] = "Rope { Body: 3, R#: 5 }"
    priced = Reply.to(table.env, await ann.user.submit_modal(form.result, typed))
    assert not priced.private
    assert "Rope" in priced


async def test_a_user_can_be_forgotten(table):
    await table.start()
    await table.ann.run("character add", name="Kim")
    ann = InDM(table.ann)
    question = await ann.run("forget-me")
    assert "Kim, in Patrol" in question
    assert "gone from 1 campaign" in await ann.click(question, "Forget me")
    assert "Kim" not in await ann.run("forget-me")
