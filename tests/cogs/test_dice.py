from tests.cogs.workshop import seat_kim, secrets


async def test_dice_need_no_campaign(table):
    ann = table.ann
    table.dice.load(3, 4)
    reply = await ann.run("roll", dice="2d-1x3")
    assert (reply.text, reply.private) == ("Total: 18\n(2d6 [3, 4] − 1) × 3 = 18", False)
    assert "Total: 13 (rolled by hand)" in await ann.run("roll", dice="3d+2", rolled="3 4 4")
    assert (await ann.run("roll", dice="3d", secret=True)).private

    label = f"@everyone **<@{table.bob.id}>** [a](http://example.com)"
    reply = await ann.run("roll", dice=f"1d # {label}")
    assert label.replace("**", "") in reply.text.replace("*", "")
    assert not reply.pings
    assert reply.raw.count("**") == 2

    for options, verdict in [
        ({"skill": "14", "rolled": "11"}, "Success by 3"),
        ({"skill": "14", "modifier": -5, "rolled": "11"}, "Failure by 2"),
        ({"skill": "16", "rolled": "1 2 3"}, "Critical success"),
        ({"skill": "15", "rolled": "17"}, "Critical failure"),
    ]:
        assert (await ann.run("check", **options)).text.startswith(verdict + "\n")

    table.dice.load_totals(10, 13)
    assert "Quick Contest: First wins by 3" in await ann.run("contest", first="12", second="12")
    table.dice.load_totals(9, 9, 15, 12)
    reply = await ann.run("contest", first="18", second="16", kind="regular")
    assert "Second wins in round 2" in reply

    reply = await ann.run("odds", dice="3d vs 12")
    assert "Chance of success: 74.1%" in reply
    assert "Mean 10.5" in reply
    assert reply.files["chart.png"].startswith(b"\x89PNG")
    assert "74.1%" in reply.stored[0].attachments[0]["description"]

    for command, options, cause in [
        ("roll", {"dice": "3d6+"}, "unfinished"),
        ("roll", {"dice": "(" * 900}, "limit is 500"),
        ("check", {"skill": "Physics"}, "no campaign here"),
        ("check", {"skill": "4", "modifier": -2}, "no attempt is possible"),
        ("check", {"skill": "14", "rolled": "19"}, "3 to 18"),
        ("odds", {"dice": "100d100"}, "limit is 1,000,000 steps"),
    ]:
        reply = await ann.run(command, **options)
        assert cause in reply
        assert reply.private


async def test_dice_in_a_campaign(table):
    ann, gm = table.ann, table.gm
    await seat_kim(table)
    await gm.run("character add", name="Helmuth", skills="Tactics 19", hidden=True)

    assert await ann.complete("check", "skill", "mec") == ["Mechanic"]
    assert await ann.complete("check", "skill", "", character="Helmuth") == []
    assert await gm.complete("check", "skill", "", character="Helmuth (hidden)") == ["Tactics"]
    table.dice.load(3, 4, 4)
    reply = await ann.run("check", skill="Physics", modifier=-2)
    assert reply.text == "Success by 1\nKim's Physics 14, modifier -2: 11 (3+4+4) vs 12"

    table.dice.load(17)
    reply = await ann.run("roll", dice="d20 pilfering", secret=True)
    assert reply.private
    assert "pilfering: 17" in reply
    assert "pilfering: 17" in await secrets(table)
    assert "pilfering" not in await table.bob.run("log")

    # Naming a hidden character makes the roll secret, whether or not the GM remembers to.
    table.secret_dice.load_totals(10, 10)
    sides = {"first": "Tactics", "first_character": "Helmuth", "second": "12"}
    reply = await gm.run("contest", **sides)
    assert reply.private
    assert "First wins by 7" in reply
    assert "no character called" in await ann.run("contest", **sides)
    assert table.posts() == []

    await gm.run("campaign settings", hand_dice=False)
    assert "turned off" in await ann.run("roll", dice="3d", rolled="11")
    assert "turned off" in await ann.run("check", skill="12", rolled="11")
