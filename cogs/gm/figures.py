"""Setting a figure from menus, starting from its present value."""

from bot.campaign import overrides
from bot.campaign.cards import figures_card
from bot.campaign.gm_verbs import GMVerb
from bot.common.errors import Refusal
from bot.engine.figures import FigureEditor
from bot.engine.panels import HOME
from bot.engine.stale import stamp
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.figure_boxes import figure_box
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, as_gm
from cogs.shared.responses import progress, reply, say

LONGEST_REASON = 200


async def offer(interaction: Interaction, name: str, label: str | None, reason: str) -> None:
    campaign = await as_gm(interaction, "override a figure")
    thing = overrides.subject(campaign, name)
    id = thing.id if thing else HOME
    if label is None:
        await show_page(interaction, id, 0)
    else:
        await _ask(interaction, id, overrides.find_editor(campaign, thing, label), reason)


async def show_page(interaction: Interaction, id: int, page: int) -> None:
    campaign = await as_gm(interaction, "override a figure")
    card = figures_card(campaign, overrides.subject(campaign, id), page)
    progress(interaction).panel = id
    await reply(interaction, card, keep=False)


async def pick_figure(interaction: Interaction, id: int, _menu: int, key: int) -> None:
    await _ask(interaction, id, await _editor(interaction, id, key))


async def _ask(interaction: Interaction, id: int, editor: FigureEditor, reason: str = "") -> None:
    boxes = (
        figure_box("to", editor.label, editor.shown, editor.choices),
        Box("reason", "Reason", reason, hint="Why, for the log", longest=LONGEST_REASON),
    )
    args = (id, stamp(editor.label))
    await open_form(interaction, "Set a figure", GMVerb.FIGURE_SET, args, boxes)


async def set_figure(interaction: Interaction, id: int, key: int) -> None:
    editor, typed = await _editor(interaction, id, key), answers(interaction)
    if typed["to"].strip() == editor.shown:  # Reading it back could round it.
        await say(interaction, "Nothing has changed.", private=True)
        return
    await act(
        interaction,
        lambda tx: overrides.override(tx, id, editor.label, typed["to"], typed["reason"]),
        private=True,
    )


async def _editor(interaction: Interaction, id: int, key: int) -> FigureEditor:
    campaign = await as_gm(interaction, "override a figure")
    for label, editor in overrides.editors(campaign, overrides.subject(campaign, id)).items():
        if stamp(label) == key:
            return editor
    raise Refusal("It no longer has that figure.")


CONTROLS: Controls = {
    GMVerb.FIGURE_PAGE: show_page,
    GMVerb.FIGURE_PICK: pick_figure,
    GMVerb.FIGURE_SET: set_figure,
}
