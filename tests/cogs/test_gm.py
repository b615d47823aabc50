"""Undo, overrides, the log and hidden things."""

from bot.games.lensman.project import Project
from tests.cogs.workshop import advance, approved, propose, seat_kim, secrets


async def undo(table):
    return await table.gm.click(await table.gm.run("gm undo"), "Undo")


async def override(table, thing, figure, to, **options):
    return await table.gm.run("gm set", thing=thing, figure=figure, to=to, **options)


async def test_undo_reaches_back_fifty_actions(table):
    await table.start(funds="0")
    assert "nothing left to undo" in await table.gm.run("gm undo")
    for _ in range(52):
        await table.gm.run("campaign funds", add="$1")
    for _ in range(50):
        await undo(table)
    assert table.db.funds == 2
    assert "nothing left to undo" in await table.gm.run("gm undo")


async def test_a_stale_preview_is_refused(table):
    await table.start(funds="100")
    await table.gm.run("campaign funds", add="50")
    preview = await table.gm.run("gm undo")
    assert "go back to $100" in preview
    await table.gm.run("campaign funds", add="7")
    assert "changed since" in await table.gm.click(preview, "Undo")
    await undo(table)
    await table.gm.click(preview, "Undo")
    assert "The GM undoes log entry 2" in table.last_post
    assert "The GM undoes log entry 2" in await table.ann.run("log")
    assert (await table.gm.click(preview, "Undo")).private
    assert table.db.funds == 100


async def test_undoing_a_tick_rewinds_the_game_but_not_the_schedule(table):
    await seat_kim(table)
    await approved(table, retail_price="$10,000")
    await table.tick()
    await undo(table)
    await table.wait(hours=1)
    assert table.db.hours()[0] == 300
    await table.tick()
    assert table.db.day == 8


async def test_an_undone_approval_gets_a_new_card(table):
    await seat_kim(table)
    old = await propose(table)
    await table.gm.react(old, "✅")
    await undo(table)
    new = table.last_post
    await table.gm.react(old, "✅")
    assert table.db.names(Project) == []
    await table.gm.react(new, "✅")
    assert table.db.project().step == "theory"
    await undo(table)
    await undo(table)
    assert "Undone" in table.posts()[-2]


async def test_overrides(table):
    await seat_kim(table, funds="1k")
    await approved(table, retail_price="$10,000")
    await table.gm.run("device add", name="Pump", reliability=10, rate="daily")
    await table.gm.run("device mark", device="Pump", state="broken")
    assert "funds: $1,000" in await table.gm.complete(
        "gm set", "figure", "fu", thing="the campaign"
    )

    await override(table, "campaign", "funds", "$75", reason="Robbed")
    assert "funds to $75 (it was $1,000). Reason: Robbed" in table.last_post
    await override(table, "Kim", "mechanic", "18")
    await override(table, "Kim", "Hero Points", "40")
    assert (table.db.funds, table.db.stats().level("Mechanic")) == (75, 18)
    assert table.db.hero("Kim").hero_points == 40
    await override(table, "Spy-ray", "parts_cost", "2.5k")
    await override(table, "Spy-ray", "hours left", "16")
    assert (table.db.hours(), table.db.project().terms.parts_cost) == ((16, 3), 2_500)
    await override(table, "Pump", "severity", "4")
    assert table.db.fault() == ("broken", 4)
    await undo(table)
    assert table.db.fault() == ("broken", 1)

    posts = len(table.posts())
    assert "cannot be that" in await override(table, "Pump", "reliability", "99")
    assert "Did you mean reliability" in await override(table, "Pump", "reliabilty", "9")
    assert "impossible to yes" in await override(table, "Spy-ray", "impossible", "yes")
    assert len(table.posts()) == posts


async def test_a_decreed_roll_looks_like_luck(table):
    await table.start()
    await table.gm.run("device add", name="Pump", reliability=16, rate="daily")
    await table.gm.run("gm decree", thing="Pump", outcome="critical failure")
    assert "next roll will be a critical failure" in await secrets(table)
    await advance(table, "1 day")
    assert table.db.rolls == [(18, 16)]
    assert "next roll will be" not in (await secrets(table)).text.split("Latest")[0]


async def test_the_log_pages_through_every_open_die(table):
    await seat_kim(table)
    await table.gm.run("device add", name="Pump", reliability=16, rate="daily")
    await table.gm.run("character add", name="Spy", hidden=True)
    table.dice.load_totals(*[10] * 45)
    await advance(table, "45 days")
    for about, rolls in (("Pump", 45), ("Kim", 0)):
        page = await table.bob.run("log", about=about)
        pages = page.text
        while "Next page" in page.buttons:
            page = await table.bob.click(page, "Next page")
            pages += page.text
        assert pages.count("vs 16") == rolls
    assert "Spy joins" in await table.gm.run("log", about="Spy")


async def test_hidden_research_reports_only_to_the_gm_until_revealed(table):
    gm = table.gm
    await table.start(funds="1k", tech_stage=1)
    screen = table.new_channel("screen", private_to=gm)
    await gm.run("gm channel", channel_=screen)
    skills = "Physics 16, Engineering 16, Mechanic 16"
    assert (await gm.run("character add", name="Helmuth", skills=skills, hidden=True)).private
    begun = await gm.run(
        "invent propose",
        name="Doom",
        pitch="Dooms.",
        complexity="simple",
        skills="Physics",
        character="Helmuth",
    )
    assert begun.private
    table.secret_dice.load_totals(10)
    await table.tick()
    assert table.posts() == []
    assert "the theory is finished" in table.posts(screen)[-1]
    assert (table.db.project("Doom").hidden, table.db.project("Doom").step) == (True, "blueprints")

    warning = await gm.run("gm reveal", thing="Doom")
    assert "Helmuth" in warning
    assert table.posts() == []
    await gm.click(warning, "Reveal all")
    assert "reveals the character Helmuth" in table.last_post
    assert not table.db.project("Doom").hidden
    await override(table, "Doom", "parts cost", "50k")
    await advance(table, "8 weeks", 4, 10)
    assert table.db.project("Doom").built
    assert table.db.funds == 1_000


async def test_secrets_go_only_to_a_channel_that_players_cannot_read(table):
    gm = table.gm
    await seat_kim(table)
    assert "everyone can read" in await gm.run("gm channel", channel_=table.new_channel("open"))
    shared = table.new_channel("shared", private_to=[gm, table.ann])
    assert "not a GM" in await gm.run("gm channel", channel_=shared)
    screen = table.new_channel("screen", private_to=gm)
    await gm.run("gm channel", channel_=screen)
    before = len(table.posts(screen))
    overwrite = table.env.backend.get_channel(screen.id).overwrites
    overwrite[:] = table.env.backend.get_channel(shared.id).overwrites
    await table.restart()
    await gm.run("character add", name="Spy", hidden=True)
    assert len(table.posts(screen)) == before
    assert "not being copied" in await gm.run("todo")


async def test_overrides_carry_their_consequences(table):
    await seat_kim(table, funds="1k")
    await table.gm.run("device add", name="Pump", reliability=16, rate="4 weeks")
    await override(table, "Pump", "rate", "daily")
    table.dice.load_totals(10)
    await advance(table, "1 day")
    assert table.db.rolls == [(10, 16)]
    assert "It is now $1,000" in await override(table, "campaign", "funds", "+5k")

    await approved(table, retail_price="$10,000", parts_cost="100")
    await override(table, "Spy-ray", "hours left", "10 hours")
    assert table.db.hours()[0] == 10
    for step in ("testing", "prototype", "testing"):
        await override(table, "Spy-ray", "step", step)
    assert (await table.ann.run("device list")).text.count("Spy-ray prototype") == 1


async def test_undo_never_leaves_a_campaign_without_a_gm(table):
    await table.start()
    await table.gm.run("campaign add-gm", user=table.bob)
    await table.bob.run("campaign remove-gm", user=table.gm)
    await table.bob.click(await table.bob.run("gm undo"), "Undo")
    assert (await table.bot.store.campaign(table.channel.id)).state.gms == (table.bob.id,)


async def test_undo_takes_back_a_new_gm_but_never_returns_a_removed_one(table):
    await table.start(funds="1000")
    await table.gm.run("campaign add-gm", user=table.bob)
    await table.gm.run("campaign funds", add="5")
    await table.gm.run("campaign remove-gm", user=table.bob)
    await table.gm.run("campaign add-gm", user=table.ann)
    for funds in (1005, 1000):
        await table.gm.click(await table.gm.run("gm undo"), "Undo")
        now = (await table.bot.store.campaign(table.channel.id)).state
        assert (now.gms, now.funds) == ((table.gm.id,), funds)


async def test_a_captured_prototype_is_free_of_its_hidden_makers(table):
    gm, prototype = table.gm, {"device": "Doom prototype"}
    await seat_kim(table)
    await gm.run("character add", name="Helmuth", skills="Physics 16", hidden=True)
    await propose_hidden(table)
    await override(table, "Doom", "step", "testing")
    await gm.run("invent test", project="Doom")
    assert "cannot use a player's" in await gm.run(
        "field overload", skill="Mechanic", character="Kim", **prototype
    )
    await gm.run("gm reveal", thing="Doom prototype")
    await override(table, "Doom prototype", "rival", "no")
    await advance(table, "1 week", 18)
    assert "works" in await table.ann.run("device use", **prototype)
    assert "Helmuth" not in await table.ann.run("campaign status")


async def propose_hidden(table):
    terms = {"pitch": "Dooms.", "complexity": "simple", "skills": "Physics", "parts_cost": "9"}
    return await table.gm.run("invent propose", name="Doom", character="Helmuth", **terms)


async def test_a_lost_secret_is_not_kept_for_someone_who_is_no_longer_a_gm(table):
    await seat_kim(table)
    await approved(table, secrets="Impossible: yes")
    await table.gm.run("campaign add-gm", user=table.bob)
    for seat in (table.gm, table.bob):
        table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        await seat.actor.slash(table.channel, "gm secrets")
    await table.gm.run("campaign remove-gm", user=table.bob)
    assert "Impossible" in await table.gm.run("todo")
    assert "Impossible" not in await table.bob.run("todo")


async def test_the_log_about_a_character_has_what_they_paid(table):
    await seat_kim(table)
    await approved(table, parts_cost="$1,234")
    await override(table, "Spy-ray", "step", "prototype")
    await table.ann.run("invent next", project="Spy-ray")
    assert table.db.paid == 1_234
    assert "Paid $1,234" in await table.bob.run("log", about="Kim")


async def test_an_undone_advance_is_named_as_one(table):
    await table.start()
    await table.gm.run("device add", name="Pump", reliability=5, rate="daily")
    table.dice.load_totals(18)
    await table.gm.run("time advance", by="1 day")
    await undo(table)
    assert "1 day passed" in table.last_post
