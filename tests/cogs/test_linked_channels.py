"""One campaign, played in several channels."""

import discord
import pytest

from bot.campaign import links
from bot.campaign.links import linked
from bot.engine.characters import Character
from db.backup import backup, restore
from db.connection import migrations
from tests.cogs.exports import exported, stored
from tests.cogs.workshop import propose, seat_kim
from tests.harness import Seat

LINK, UNLINK = "campaign link", "campaign unlink"


@pytest.fixture
async def dice(table):
    """A channel that is linked to a campaign in which Ann plays Kim."""
    await seat_kim(table, funds="50k")
    channel = table.new_channel("dice")
    await table.gm.run(LINK, channel_=channel)
    return channel


@pytest.fixture
async def wing(table):
    """A linked category, and a channel in it."""
    await seat_kim(table)
    category = table.guild.create_category("Wing")
    channel = table.guild.create_text_channel("lab", category=category)
    await table.gm.run(LINK, channel_=category)
    return category, channel


async def plays_in(table, channel):
    """The name of the campaign whose GMs see a secret roll there."""
    roll = (await table.bob.run("roll", channel, dice="3d", secret=True)).text
    return roll.partition("the GMs of ")[2].partition(" can see")[0] or None


async def links_are(table, expected):
    """In memory, and in the file."""
    expected = {channel.id: home.id for channel, home in expected.items()}
    assert table.bot.store.links == expected
    await table.restart()
    assert table.bot.store.links == expected


async def thread_in(table, channel, name="aside", **how):
    table.env.backend.create_thread(channel.id, name, table.gm.id, **how)
    await table.env.settle()
    return next(thread for thread in channel.threads if thread.name == name)


async def rival(table):
    """The home of another campaign, which the same GM runs."""
    home = table.new_channel("boskone")
    await table.gm.run("campaign start", home, name="Boskone")
    return home


async def test_a_link_is_announced_once_in_each_place(table):
    await table.start()
    dice = table.new_channel("dice")
    answer = await table.gm.run(LINK, channel_=dice)
    assert "all that the players see" in answer
    assert answer.private
    (at_home,), (there,) = table.posts(), table.posts(dice)
    assert f"<#{dice.id}>" in at_home
    assert f"<#{table.channel.id}>" in there
    assert f"<#{dice.id}>" in await table.ann.run("campaign status")
    await links_are(table, {dice: table.channel})


async def test_commands_there_and_in_its_threads_act_on_the_campaign(table, dice):
    for place in (dice, await thread_in(table, dice)):
        assert "14" in await table.ann.run("check", place, skill="Physics")
        assert await table.ann.complete("character show", "name", "", place) == ["Kim"]
        await table.gm.run("campaign funds", place, add="1k")
    assert table.db.funds == 52_000


async def test_a_roll_there_counts_as_use(table, dice):
    await table.tick()
    await table.tick()
    assert table.db.campaign.metadata.idle_ticks
    await table.ann.run("roll", dice, dice="3d")
    await table.tick()
    assert table.db.campaign.metadata.idle_ticks == 0


async def test_cards_digests_and_the_board_stay_at_home_and_the_reply_says_so(table, dice):
    home, gm = f"<#{table.channel.id}>", table.gm
    terms = {"pitch": "A beam.", "complexity": "average", "skills": "Physics"}
    assert home in await table.ann.run("invent propose", dice, name="Spy-ray", **terms)
    await gm.react(table.last_post, "✅")
    assert table.db.project()
    await gm.run("device add", name="Pump", reliability=12, rate="daily")
    assert home in await gm.run("time advance", dice, by="1 week")
    assert "day 8" in table.last_post
    assert home in await gm.run("board", dice)
    assert (len(table.posts(dice)), table.boards(dice)) == (1, [])
    assert home not in await gm.run("campaign funds", dice, add="1k")


async def test_whoever_must_answer_is_pinged_once_at_home(table, dice):
    await table.bob.run("character add", name="Val", skills="Mechanic 12")
    await table.gm.run("device add", name="Pump", reliability=14, rate="weekly", tender="Kim")
    asked = await table.bob.run("field overload", dice, device="Pump", skill="Mechanic")
    assert not asked.pings
    assert list(table.last_post.pings) == [table.ann.id]
    await table.ann.click(table.last_post, table.last_post.buttons[0])
    assert "Nothing is waiting" in await table.ann.run("todo", dice)


async def test_a_category_covers_whatever_channels_it_has_now(table, wing):
    category, lab = wing
    assert len(table.posts(lab)) == 1
    assert await plays_in(table, await thread_in(table, lab)) == "Patrol"
    yard = table.new_channel("yard")
    table.env.backend.edit_channel(yard.id, {"parent_id": category.id})
    table.env.backend.edit_channel(lab.id, {"parent_id": None})
    await table.env.settle()
    assert (await plays_in(table, yard), await plays_in(table, lab)) == ("Patrol", None)
    assert f"<#{category.id}>" in await table.gm.run(UNLINK, channel_=yard)
    await table.gm.run(UNLINK, channel_=category)
    assert await plays_in(table, yard) is None
    assert "unlinked" in table.posts(yard)[-1]


async def test_a_link_never_displaces_a_campaign(table, wing):
    category, lab = wing
    gm, home, dice = table.gm, await rival(table), table.new_channel("dice")
    await gm.run(LINK, home, channel_=dice)
    for place in (home, dice):
        table.env.backend.edit_channel(place.id, {"parent_id": category.id})
    await table.env.settle()
    before = stored(table)
    for place in (home, dice, table.channel, lab, category):
        assert (await gm.run(LINK, channel_=place)).private
    for place in (lab, category):
        assert "another campaign" in await gm.run(LINK, home, channel_=place)
    assert stored(table) == before
    assert [await plays_in(table, place) for place in (home, dice)] == ["Boskone"] * 2


async def test_linking_needs_a_gm_who_can_post_there_and_room(table, monkeypatch):
    await table.start()
    gm, guild, deny = table.gm, table.guild, discord.PermissionOverwrite(send_messages=False)
    staff = guild.create_category("Staff")
    table.env.backend.edit_channel(table.new_channel("mods", table.bob).id, {"parent_id": staff.id})
    for place, why in [
        (guild.create_text_channel("news", overwrites={gm.actor: deny}), "post in yourself"),
        (guild.create_text_channel("quiet", overwrites={table.bot.user: deny}), "Send Messages"),
        (staff, "cannot see"),
    ]:
        assert why in await gm.run(LINK, channel_=place)
    for seat in (table.ann, table.manager):
        assert "GM" in await seat.run(LINK, channel_=table.new_channel("open"))
    monkeypatch.setattr(links, "MAX_LINKS", 0)
    assert "at most" in await gm.run(LINK, channel_=table.new_channel("more"))
    assert (table.bot.store.links, table.posts()) == ({}, [])


async def test_a_manager_can_unlink_from_anywhere_even_if_banned(table, dice):
    await table.gm.run("campaign ban", user=table.manager)
    assert "server manager" in await table.ann.run(UNLINK, dice, channel_=dice)
    assert "banned" in await table.manager.run("roll", dice, dice="3d", secret=True)
    await table.manager.run(UNLINK, table.new_channel("mods"), channel_=dice)
    assert "as a server manager" in table.last_post
    assert "unlinked" in table.posts(dice)[-1]
    assert "not linked" in await table.gm.run(UNLINK, channel_=dice)
    await links_are(table, {})


async def test_controls_do_not_follow_a_channel_into_another_campaign(table):
    gm, dice, homes = table.gm, table.new_channel("dice"), (table.channel, await rival(table))
    await table.start()
    for home in homes:
        await gm.run("character add", home, name="Kim", skills="Physics 14")
        await propose(table, seat=gm, channel=home, character="Kim")
    await gm.run(LINK, channel_=dice)
    terms = {"pitch": "A beam.", "complexity": "average", "skills": "Physics", "character": "Kim"}
    card = await gm.run("invent propose", dice, name="Ray", **terms)
    await gm.run("invent propose", homes[1], name="Ray", **terms)
    form = await gm.tap(await gm.run("gm set", dice, thing="Kim"), "Name")
    panel = await table.ann.run("board", dice)
    await gm.run(UNLINK, channel_=dice)
    assert "no campaign" in await gm.click(card, "Approve")
    await gm.run(LINK, homes[1], channel_=dice)
    before = [table.db.of(home).pending for home in homes]
    assert "earlier campaign" in await gm.click(card, "Approve")
    assert "earlier campaign" in await gm.submit(form)
    refusal = await table.ann.choose(panel, "Kim")
    assert ("earlier campaign" in refusal, refusal.buttons) == (True, [])
    assert [table.db.of(home).pending for home in homes] == before
    await gm.run(UNLINK, channel_=dice)
    await gm.run(LINK, channel_=dice)
    await gm.click(card, "Approve")
    assert table.db.project("Ray")


@pytest.mark.parametrize("who", ["gm", "manager"])
async def test_a_campaign_started_in_a_linked_channel_ends_the_link(table, dice, who):
    assert "server manager" in await table.ann.run("campaign start", dice, name="Mine")
    await getattr(table, who).run("campaign start", dice, name="Side")
    assert f"gives <#{dice.id}>" in table.last_post
    await links_are(table, {})


async def test_a_campaign_started_in_a_linked_category_takes_only_its_channel(table, wing):
    category, lab = wing
    await table.ann.run("campaign start", table.new_channel("own"), name="Mine")
    assert "server manager" in await table.ann.run("campaign move", lab)
    assert "server manager" in await table.ann.run("campaign start", lab, name="Mine")
    await table.gm.run("campaign start", lab, name="Side")
    assert await plays_in(table, lab) == "Side"
    await links_are(table, {category: table.channel})


async def test_links_follow_a_move_and_a_new_home_is_no_longer_one(table, dice):
    annex = table.new_channel("annex")
    await table.gm.run(LINK, channel_=annex)
    await table.gm.run("campaign move", annex)
    assert (await plays_in(table, dice), await plays_in(table, table.channel)) == ("Patrol", None)
    await links_are(table, {dice: annex})


async def test_undo_passes_over_links(table, dice):
    gm, yard = table.gm, table.new_channel("yard")
    await gm.run("campaign funds", add="1k")
    await gm.run(LINK, channel_=yard)
    await gm.run(UNLINK, channel_=dice)
    while "Undo" in (preview := await gm.run("gm undo", yard)).buttons:
        assert f"<#{table.channel.id}>" in await gm.click(preview, "Undo")
    assert (table.db.funds, table.db.names(Character)) == (50_000, [])
    await links_are(table, {yard: table.channel})


async def test_a_file_links_nothing_and_a_replaced_campaign_keeps_its_own_links(table, dice):
    gm, yard, file = table.gm, table.new_channel("yard"), await exported(table.gm, channel=dice)
    await gm.run(UNLINK, channel_=dice)
    await gm.run(LINK, channel_=yard)
    assert "links no channels" in await gm.run("campaign import", table.new_channel("b"), file=file)
    abroad = table.env.create_guild("Elsewhere")
    traveller = abroad.add_member(table.env.create_user("Traveller"))
    await traveller.slash(abroad.create_text_channel("c"), "campaign import", file=file)
    await gm.click(await gm.run("campaign import", file=file), "Replace")
    assert len(table.bot.store.known) == 3
    await links_are(table, {yard: table.channel})


async def test_a_backup_brings_back_the_links_that_it_had(table, dice, tmp_path):
    backup(table.database, copy := tmp_path / "copy.db")
    later = table.new_channel("later")
    await table.gm.run(UNLINK, channel_=dice)
    await table.gm.run(LINK, channel_=later)
    await table.restart(lambda: restore(copy, table.database, newest=len(migrations())))
    assert (await plays_in(table, dice), await plays_in(table, later)) == ("Patrol", None)
    await links_are(table, {dice: table.channel})


async def test_a_campaign_is_deleted_only_at_home_and_takes_its_links(table, dice):
    assert (await table.gm.run("campaign delete", dice)).buttons == []
    await table.ann.click(await table.ann.run("forget-me", dice), "Forget me")
    assert str(table.ann.id) not in stored(table)
    await links_are(table, {dice: table.channel})
    await table.gm.click(await table.gm.run("campaign delete"), "Delete")
    await table.start()
    await links_are(table, {})


@pytest.mark.parametrize("offline", [False, True])
async def test_a_deleted_channel_takes_only_its_link(table, dice, offline):
    def delete():
        table.env.backend.delete_channel(dice.id)

    await table.restart(delete) if offline else delete()
    await table.wait(minutes=1)
    assert linked(table.db.campaign) == ()
    await links_are(table, {})
    await table.wait(days=31)
    assert table.db.exists


async def test_links_outlast_their_home_until_the_purge(table, dice):
    table.env.backend.delete_channel(table.channel.id)
    await table.wait(minutes=1)
    assert "/campaign move" in await table.gm.run("time advance", dice, by="1 week")
    await links_are(table, {dice: table.channel})
    for days in (24, 7):
        await table.wait(days=days)
    assert not table.db.exists
    await links_are(table, {})


async def test_a_server_that_removes_the_bot_keeps_its_links(table, dice):
    await table.restart(lambda: table.env.backend.remove_guild(table.guild.id))
    await table.wait(days=1)
    await links_are(table, {dice: table.channel})


async def test_someone_who_only_rolls_there_is_kept_from_the_gm_channel(table, dice):
    guests = table.guild.create_role("Guests")
    await Seat(table, "Cat", guests).run("roll", dice, dice="3d")
    opened, closed = (discord.PermissionOverwrite(view_channel=can) for can in (True, False))
    readers = dict.fromkeys((guests, table.gm.actor, table.bot.user), opened)
    overwrites = readers | {table.guild.default_role: closed}
    screen = table.guild.create_text_channel("screen", overwrites=overwrites)
    assert "holds that role" in await table.gm.run("gm channel", channel_=screen)
    assert "everyone can read" in await table.gm.run("gm channel", channel_=dice)


async def test_what_a_gm_does_in_a_linked_gm_channel_still_reaches_the_table(table, dice):
    gm, screen = table.gm, table.new_channel("screen", private_to=table.gm)
    await gm.run("gm channel", channel_=screen)
    await gm.run(LINK, channel_=screen)
    await gm.run("campaign funds", screen, add="7k")
    await gm.run("character add", screen, name="Helmuth", hidden=True)
    assert "$7,000" in table.last_post
    assert "Helmuth" in table.posts(screen)[-1]


async def test_where_there_is_none_a_user_is_told_of_their_own_campaigns(table):
    gm, ann, yard = table.gm, table.ann, table.new_channel("yard")
    await seat_kim(table)
    den = table.new_channel("den", private_to=gm)
    closet = await thread_in(table, table.channel, type=discord.ChannelType.private_thread.value)
    for home in (den, closet):
        await gm.run("campaign start", home, name="Cabal")
        await gm.run("character add", home, name="Zed")
        await gm.run("character give", home, name="Zed", player=ann)
    for command, options in [("check", {"skill": "Physics"}), ("todo", {})]:
        answer = await ann.run(command, yard, **options)
        assert f"You play in Patrol, in <#{table.channel.id}>." in answer
        assert ("/campaign start" in answer, answer.buttons) == (False, [])
    assert "Patrol" not in await table.bob.run("todo", yard)

    offer = await gm.run("todo", await thread_in(table, yard))
    await gm.click(offer, "Link to Patrol")
    assert "another campaign" in await gm.click(offer, "Link to Cabal")
    await links_are(table, {yard: table.channel})


async def test_an_offer_does_not_outlive_its_gm_or_its_campaign(table):
    gm, yard = table.gm, table.new_channel("yard")
    await table.start()
    await gm.run("campaign add-gm", user=table.bob)
    own, bobs = await gm.run("todo", yard), await table.bob.run("todo", yard)
    await gm.run("campaign remove-gm", user=table.bob)
    await table.bob.click(bobs, "Link to Patrol")
    await gm.click(await gm.run("campaign delete"), "Delete")
    await table.start()
    assert "deleted since" in await gm.click(own, "Link to Patrol")
    assert table.bot.store.links == {}


async def test_a_gm_links_and_unlinks_a_category_by_tapping(table):
    gm, category = table.gm, table.guild.create_category("Wing")
    await table.start()
    panel = await gm.click(table.board, "GM")
    assert "Unlink a channel…" not in panel.entries
    panel = await gm.submit(await gm.tap(panel, "Link a channel"), {"Channel": category})
    assert linked(table.db.campaign) == (category.id,)
    await gm.submit(await gm.tap(panel, "Unlink a channel"), {"Channel": category})
    assert linked(table.db.campaign) == ()
