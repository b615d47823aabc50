import csv
import gzip
import io
import json

import pytest

from bot.games.lensman.project import Project
from bot.store import export
from cogs.shared import uploads
from tests.cogs.exports import busy_campaign, exported, stored
from tests.cogs.workshop import advance, seat_kim
from tests.harness import Seat, open_table

DEFERRED = 5


async def play_on(table, channel):
    table.dice.seed(7)
    table.secret_dice.seed(8)
    await table.gm.run("time advance", by="3 weeks", channel=channel)
    looks = [await table.gm.run(look, channel=channel) for look in ("gm secrets", "device list")]
    digest = table.posts(channel)[-1].text.rpartition("Log")[0]
    return [digest, *(look.text.partition("\nLatest")[0] for look in looks)]


async def whole_log(seat, channel):
    page = await seat.run("log", channel=channel)
    text = page.text
    while "Next page" in page.buttons:
        page = await seat.click(page, "Next page")
        text += page.text
    return text


async def test_an_export_plays_on_in_another_channel(table):
    card = await busy_campaign(table)
    file = await exported(table.gm)
    assert file[0] == "patrol-day-3-gm.json"
    annex = table.new_channel("annex")
    answer = await table.manager.run("campaign import", file=file, channel=annex)
    assert answer.private
    announcement, new_card = table.posts(annex)
    assert f"GM: <@{table.manager.id}>, <@{table.gm.id}>" in announcement
    assert announcement.pings == new_card.pings == []
    assert "Paid $" in await table.ann.run("log", about="Spy-ray", channel=annex)
    assert "Helmuth" not in await whole_log(table.ann, annex)
    assert "Helmuth" in await whole_log(table.gm, annex)
    assert "nothing left to undo" in await table.gm.run("gm undo", channel=annex)

    await table.restart()
    await table.gm.react(new_card, "✅")
    assert "Approved" in new_card
    assert "Approved" not in card
    await table.gm.react(card, "✅")
    assert await play_on(table, annex) == await play_on(table, table.channel)
    await table.tick()
    assert table.db.of(annex).day == 31


async def test_on_another_host_strangers_have_no_say(tmp_path):
    async with open_table(tmp_path / "old") as table:
        await busy_campaign(table)
        await table.gm.run("gm channel", channel_=table.new_channel("gm", private_to=table.gm))
        name, data = await exported(table.gm)
        # Simulated ids repeat from host to host, so these two are made strangers.
        for seat, stranger in ((table.gm, 80351110224678912), (table.bob, 80351110224678913)):
            data = data.replace(b"%d" % seat.id, b"%d" % stranger)
    async with open_table(tmp_path / "new") as table:
        table.env.inject_error("GET", "/guilds/*/members/*", status=503)
        assert "Try again" in await table.manager.run("campaign import", file=(name, data))
        answer = await table.manager.run("campaign import", file=(name, data))
        for expected in ("GM now runs Worsel,", "a GM no longer", "/gm channel"):
            assert expected in answer
        assert "8035111022467891" not in stored(table)
        assert "'mirror'" not in stored(table)
        assert table.db.gms == (table.manager.id,)
        await table.ann.run("character away", name="Kim")
        assert table.db.character().away == "away"
        await table.manager.react(table.posts()[1], "✅")
        assert table.db.project("Thought screen").step == "theory"


async def test_a_running_campaign_is_replaced_only_when_its_gm_confirms(table):
    await seat_kim(table, funds="50k")
    file = await exported(table.gm)
    await table.gm.run("campaign funds", add="25k")
    await table.manager.run("campaign status")  # A newcomer's roles are stored.
    before = stored(table)
    assert "Only this campaign's GMs" in await table.manager.run("campaign import", file=file)
    question = await table.gm.run("campaign import", file=file)
    assert question.private
    assert b"75000" in next(iter((await table.gm.click(question, "Export first")).files.values()))
    assert stored(table) == before

    await table.restart()
    await table.gm.click(question, "Replace")
    assert table.db.funds == 50_000
    await table.gm.run("campaign funds", add="1")
    assert "earlier campaign" in await table.gm.click(question, "Replace")
    assert table.db.funds == 50_001
    assert "75,000" not in stored(table)


async def test_a_player_exports_only_what_players_know(table):
    await busy_campaign(table)
    await table.gm.run("character rename", name="Kim", to="=SUM(A1) **x** @everyone")
    name, data = await exported(table.ann)
    things = {thing["name"]: thing for thing in json.loads(data)["things"]}
    assert things["Worsel"]["figures"]["Physics"] == "18"
    assert things["Patrol"]["figures"]["funds"] == "$40,000"
    assert "=SUM(A1) **x** @everyone" in things
    numbers = [entry["number"] for entry in json.loads(data)["log"]]
    assert numbers == list(range(1, len(numbers) + 1))
    assert b"Helmuth" not in data
    assert b"impossible" not in data
    annex = table.new_channel("annex")
    assert "player's export" in await table.ann.run("campaign import", annex, file=(name, data))
    assert annex.id not in table.bot.store.known


def spreadsheet(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


async def test_the_accounts_add_up_and_hold_no_formula(table):
    await table.start(funds="$1,500.50")
    await table.gm.run("campaign settings", start_date="2150-03-01")
    await table.gm.run("campaign income", income="100", upkeep="300")
    await advance(table, "1 week")
    await table.gm.run("campaign funds", take="0.50", reason='Zoë, "x"; =SUM(A1)')
    header, *lines = spreadsheet((await exported(table.ann, "campaign accounts"))[1])
    assert header == ["Log", "Day", "Date", "Description", "Amount", "Balance"]
    assert [line[1:3] + line[4:] for line in lines] == [
        ["1", "2150-03-01", "1500.50", "1500.50"],
        ["8", "2150-03-08", "-200.00", "1300.50"],
        ["8", "2150-03-08", "-0.50", "1300.00"],
    ]
    assert """(Zoë, "x";' =SUM(A1))""" in lines[2][3]

    name, data = await exported(table.gm)
    annex = table.new_channel("annex")
    await table.gm.run("campaign import", annex, file=(name, data.replace(b"The funds b", b"=1+")))
    lines = spreadsheet((await exported(table.gm, "campaign accounts", channel=annex))[1])
    assert lines[1][3].startswith("'=1+")


@pytest.mark.parametrize(("limit", "complete"), [(9000, True), (1500, False)])
async def test_a_long_campaign_still_fits_and_imports(table, monkeypatch, limit, complete):
    await seat_kim(table, funds="50k")
    await table.gm.run("device add", name="Pump", reliability=12, rate="daily", tender="Kim")
    await table.gm.run("campaign income", income="1k")
    for _ in range(4):
        await advance(table, "10 weeks")
    monkeypatch.setattr(export, "LARGEST_FILE", limit)
    monkeypatch.setattr(uploads, "SLOW_TO_SEND", 100)
    reply = await table.gm.run("campaign export")
    assert reply.private
    callbacks = [request for request in table.env.http_requests if "callback" in request.path]
    assert callbacks[-1].json["type"] == DEFERRED  # The upload could outlast Discord's 3 seconds.
    ((name, data),) = reply.files.items()
    if complete:
        assert name.endswith(".json.gz")
        assert len(gzip.decompress(data)) > limit
    assert ("left out" not in reply) == complete

    annex = table.new_channel("annex")
    await table.gm.run("campaign import", annex, file=(name, data))
    for channel in (table.channel, annex):
        _, accounts = await exported(table.gm, "campaign accounts", channel=channel)
        assert max(len(data), len(accounts)) <= limit
        assert sum(float(line[4]) for line in spreadsheet(accounts)[1:]) == 90_000


async def test_delete_asks_first_and_leaves_nothing(table):
    annex = table.new_channel("annex")
    await Seat(table, "Cy").run("campaign start", annex, name="Other game")
    await busy_campaign(table)
    assert "Only this campaign's GMs" in await table.manager.run("campaign delete")
    question = await table.gm.run("campaign delete")
    (file,) = (await table.gm.click(question, "Export first")).files.items()
    assert "Patrol is deleted" in await table.gm.click(question, "Delete")
    assert str(table.channel.id) not in stored(table)
    assert not any(b"Helmuth" in file.read_bytes() for file in table.database.parent.iterdir())
    assert not table.db.exists
    assert table.db.of(annex).exists

    await table.gm.run("campaign import", file=file)
    assert "earlier campaign" in await table.gm.click(question, "Delete")
    assert "Spy-ray" in table.db.names(Project)
