"""/board, and the panels that it opens."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from discord import app_commands
from discord.ext import commands

from bot.campaign import board, panels
from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Button, Card, Tone, channel_link, section, those, verbatim
from bot.common.errors import Refusal
from bot.engine.panels import HOME, Action, Viewer
from bot.engine.records import Record, Thing
from bot.runtime.controls import Controls
from cogs.panels.invoking import (
    Command,
    boxes,
    can_run,
    check_actions,
    find_command,
    label_of,
    merged,
    preset,
    require_answers,
    run,
    try_out,
    unknown_to,
)
from cogs.shared import Interaction
from cogs.shared.forms import CORRECT, answers, load_draft, open_form
from cogs.shared.operations import as_gm, campaign_id, gm_view
from cogs.shared.places import campaign_here
from cogs.shared.responses import progress, reply, say
from db import boards, drafts

OFFER = Card(
    lines=(
        "This campaign can now be played from a board: a pinned message that stays up to date.",
    ),
    buttons=(Button("Post the board", CampaignVerb.BOARD_POST, primary=True),),
)
NOT_A_GM = "“GM” opens the GM's tools, for a GM. For you it opens your own copy of the board."


class Chosen(NamedTuple):
    """An action that a user has picked on a thing's panel, and may still take."""

    thing: Record
    viewer: Viewer
    action: Action[Any]
    command: Command

    @property
    def preset(self) -> dict[str, str]:
        return preset(self.command, self.action, self.thing, self.viewer)

    @property
    def args(self) -> tuple[int, int]:
        return self.thing.id, self.action.key


async def _viewer(interaction: Interaction) -> Viewer:
    return Viewer((await gm_view(interaction)).seen_by(interaction.user.id), interaction.user.id)


async def _chosen(interaction: Interaction, id: int, key: int) -> Chosen:
    viewer = await _viewer(interaction)
    thing = panels.subject(viewer.view, id)
    action = panels.find_action(thing, viewer, key)
    return Chosen(thing, viewer, action, find_command(interaction.client, action.command))


async def open_panel(interaction: Interaction, id: int) -> None:
    viewer, pressed = await _viewer(interaction), interaction.message
    progress(interaction).panel = id
    gone = id != HOME and viewer.view.maybe(Thing, id) is None
    on_board = id == HOME and pressed and not pressed.flags.ephemeral
    lines = those(
        (gone, "That is no longer part of this campaign."),
        (on_board and not viewer.is_gm, NOT_A_GM),
    )
    await reply(interaction, Card(lines=lines), keep=False)


async def pick(interaction: Interaction, _menu: int, picked: int | str) -> None:
    await (open_panel(interaction, picked) if isinstance(picked, int) else show_all(interaction, 0))
    if interaction.message and not interaction.message.flags.ephemeral:
        interaction.client.dispatch("board_picked_from", campaign_id(interaction))


async def show_all(interaction: Interaction, page: int) -> None:
    view = (await gm_view(interaction)).seen_by(interaction.user.id)
    await reply(interaction, board.index(view, page), keep=False)


async def new(interaction: Interaction) -> None:
    await reply(interaction, panels.new_things(await _viewer(interaction)), keep=False)


async def do(interaction: Interaction, id: int, _menu: int, key: int) -> None:
    if key == panels.CLEAR.value:
        await open_panel(interaction, id)
        return
    chosen = await _chosen(interaction, id, key)
    await _ask(interaction, chosen, 0, 0, chosen.preset)


async def edit(interaction: Interaction, id: int, key: int, form: int, draft: int) -> None:
    chosen = await _chosen(interaction, id, key)
    await _ask(interaction, chosen, form, draft, await load_draft(interaction, draft))


async def _ask(
    interaction: Interaction, chosen: Chosen, form: int, draft: int, texts: dict[str, str]
) -> None:
    thing, viewer, action, command = chosen
    if asked := [*boxes(command, action, action.forms[form], texts, thing, viewer)]:
        title = f"{action.label}: {thing.name}" if isinstance(thing, Thing) else action.label
        args = (*chosen.args, draft)
        await open_form(interaction, title, CampaignVerb.PANEL_SUBMIT, args, asked)
    else:
        await _proceed(interaction, chosen, draft, texts)


async def submit(interaction: Interaction, id: int, key: int, draft: int) -> None:
    chosen = await _chosen(interaction, id, key)
    earlier = await load_draft(interaction, draft) if draft else chosen.preset
    typed = answers(interaction)
    forms = enumerate(chosen.action.forms)
    form = next((form for form, names in forms if not typed.keys().isdisjoint(names)), 0)
    await _proceed(interaction, chosen, draft, merged(earlier, typed), form)


async def _proceed(
    interaction: Interaction, chosen: Chosen, draft: int, texts: dict[str, str], form: int = 0
) -> None:
    if not chosen.action.is_reviewed:
        require_answers(chosen.command, chosen.action, texts)
        await run(interaction, chosen.command, texts)
        return
    action, draft = chosen.action, await _save(interaction, texts, draft)
    try:
        require_answers(chosen.command, action, texts)
        await try_out(interaction, chosen.command, texts)
        progress(interaction).adds = adds = Card(buttons=_review_buttons(chosen, draft))
        preview = find_command(interaction.client, action.preview) if action.preview else None
        if preview and can_run(preview, texts):
            unseen = _answer_lines(chosen, unknown_to(preview, texts))
            progress(interaction).adds = replace(adds, lines=unseen)
            await run(interaction, preview, texts)
        else:
            await reply(interaction, _summary(chosen, texts), keep=False)
    except Refusal as refusal:
        await refuse_review(interaction, chosen, draft, texts, refusal, form)


async def refuse_review(
    interaction: Interaction,
    chosen: Chosen,
    draft: int,
    texts: dict[str, str],
    refusal: Refusal,
    form: int = 0,
) -> None:
    """The review, with no way to confirm it. `form` is the one that is likeliest to be at fault."""
    _, *buttons = _review_buttons(chosen, draft)
    at_fault = (*chosen.args, form, draft)
    progress(interaction).adds = Card(
        buttons=tuple(
            each._replace(label=CORRECT, primary=True) if each.args == at_fault else each
            for each in buttons
        )
    )
    refused = replace(_summary(chosen, texts, str(refusal)), tone=Tone.BAD)
    await reply(interaction, refused, keep=False)


async def confirm(interaction: Interaction, id: int, key: int, draft: int) -> None:
    chosen, texts = await _chosen(interaction, id, key), await load_draft(interaction, draft)
    if not await drafts.take(interaction.client.store.database, draft):
        raise Refusal("That has been sent already.")
    try:
        await run(interaction, chosen.command, texts)
    except Refusal as refusal:
        await refuse_review(interaction, chosen, await _save(interaction, texts), texts, refusal)


async def _save(interaction: Interaction, texts: dict[str, str], replacing: int = 0) -> int:
    database, user = interaction.client.store.database, interaction.user.id
    return await drafts.save(
        database, campaign_id(interaction), user, interaction.id, texts, replacing
    )


def _review_buttons(chosen: Chosen, draft: int) -> tuple[Button, ...]:
    """The one that confirms, and then one for each form that has something to ask."""
    thing, viewer, action, command = chosen
    forms = (
        Button(f"{label}…", CampaignVerb.PANEL_EDIT, (*chosen.args, form, draft))
        for form, label in enumerate(("Edit", *action.more))
        if any(boxes(command, action, action.forms[form], {}, thing, viewer))
    )
    label = "Propose it" if action.proposes and not viewer.is_gm else action.confirm
    return Button(label, CampaignVerb.PANEL_CONFIRM, (*chosen.args, draft), primary=True), *forms


def _answer_lines(chosen: Chosen, texts: dict[str, str]) -> tuple[str, ...]:
    asked = (name for form in chosen.action.forms for name in form if name in texts)
    return tuple(f"{label_of(name)}: {verbatim(texts[name])}" for name in asked)


def _summary(chosen: Chosen, texts: dict[str, str], *lines: str) -> Card:
    so_far = section("So far", _answer_lines(chosen, texts))
    return Card(title=chosen.action.label, lines=lines, sections=(so_far,))


async def post_board(interaction: Interaction) -> None:
    campaign = await as_gm(interaction, "post the board")
    database = interaction.client.store.database
    await database.transaction(partial(boards.want, campaign=campaign.channel))
    await say(
        interaction, f"The board is on its way to {channel_link(campaign.channel)}.", private=True
    )
    interaction.client.dispatch("board_wanted", campaign.channel)


class Panels(commands.Cog):
    def __init__(self, bot: Gadgeteer) -> None:
        self.store = bot.store

    async def cog_load(self) -> None:
        self.never_offered = await boards.never_offered(self.store.database)

    @app_commands.command(name="board")
    async def show_board(self, interaction: Interaction) -> None:
        """Open the campaign's board. A GM's posts and pins it again"""
        if (await _viewer(interaction)).is_gm:
            self.never_offered.discard(campaign_id(interaction))
            await post_board(interaction)
        else:
            await open_panel(interaction, HOME)

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """A campaign from before there were boards is offered one, once."""
        if (id := campaign_here(interaction)) is None or id not in self.never_offered:
            return
        with suppress(Refusal):
            if (await self.store.campaign(id)).is_gm(
                interaction.user.id
            ) and id in self.never_offered:
                self.never_offered.discard(id)
                if await boards.get(self.store.database, id) is None:
                    await boards.note_offer(self.store.database, id)
                    await reply(interaction, OFFER, private=True)


CONTROLS: Controls = {
    CampaignVerb.BOARD_POST: post_board,
    CampaignVerb.PANEL_ALL: show_all,
    CampaignVerb.PANEL_CONFIRM: confirm,
    CampaignVerb.PANEL_DO: do,
    CampaignVerb.PANEL_EDIT: edit,
    CampaignVerb.PANEL_NEW: new,
    CampaignVerb.PANEL_OPEN: open_panel,
    CampaignVerb.PANEL_PICK: pick,
    CampaignVerb.PANEL_SUBMIT: submit,
}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    bot.start_up_checks.append(partial(check_actions, bot))
    await bot.add_cog(Panels(bot))
