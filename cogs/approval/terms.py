"""The GM's private forms for terms, notes and secrets."""

from collections.abc import Sequence
from dataclasses import replace

from bot.common.errors import Refusal
from bot.engine import terms
from bot.engine.approval import NOTE
from bot.engine.fields import MAX_TEXT
from bot.engine.figures import NONE
from bot.engine.records import Thing
from bot.engine.stale import stamp
from bot.engine.terms import AS_TEXT, SECRETS, TERMS, Group, Term
from bot.engine.verbs import ApprovalVerb
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.figure_boxes import figure_box
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, as_gm, perform
from cogs.shared.responses import progress, reply

HINTS = {
    TERMS: "Edit what follows each colon.",
    NOTE: "The players will see it.",
    SECRETS: "Only GMs ever see this.",
}
NOT_SET = "Leave it empty to set nothing."


async def open_terms(interaction: Interaction, id: int, key: str | None = None) -> None:
    campaign = await as_gm(interaction, "set terms")
    thing = campaign.get(Thing, id)
    if key is None:
        card = terms.terms_card(campaign, thing)
        progress(interaction).panel = id
        await reply(interaction, card, keep=False)
    elif key == AS_TEXT:
        texts = terms.as_text(campaign, thing)
        boxes = [Box(p, p.capitalize(), text, True, hint=HINTS[p]) for p, text in texts.items()]
        args = (id, stamp(texts))
        await _open(interaction, f"Terms: {thing.name}", args, boxes)
    else:
        group = terms.find_group(campaign, thing, key)
        boxes = [_box(group, term) for term in group.terms]
        title = f"{group.heading}: {thing.name}"
        await _open(interaction, title, (id, stamp(group), key), boxes)


async def _open(
    interaction: Interaction, title: str, args: Sequence[int | str], boxes: list[Box]
) -> None:
    """What is sent back replaces what was there, so none of it may be cut."""
    for box in boxes:
        if len(box.value) > box.longest:
            raise Refusal(
                f"{box.label}: that is more than a form can hold. Approve it, and then change it"
                " on its own panel."
            )
    await open_form(interaction, title, ApprovalVerb.SET_TERMS, args, boxes)


def _box(group: Group, term: Term) -> Box:
    box = figure_box(term.label, term.label, term.shown, term.choices)
    if group.part == NOTE:
        box = box._replace(long=True, longest=MAX_TEXT)
    if term.optional and not term.choices:
        box = box._replace(value="" if term.shown == NONE else term.shown, hint=NOT_SET)
    hint = term.hint or box.hint if group.part == TERMS else f"{HINTS[group.part]} {term.hint}"
    return box._replace(hint=hint and hint.strip())


async def set_terms(interaction: Interaction, id: int, opened: int, key: str | None = None) -> None:
    typed = answers(interaction)
    if key is None:
        await act(interaction, lambda tx: terms.set_from_text(tx, id, typed, opened), private=True)
        return
    done = await perform(
        interaction, lambda tx: terms.set_group(tx, id, key, typed, opened), announce=True
    )
    news = tuple(map(done.campaign.word, done.own_events)) or ("Nothing has changed.",)
    card = terms.terms_card(done.campaign, done.result)
    await reply(interaction, replace(card, lines=(*news, *card.lines)), private=True)


CONTROLS: Controls = {ApprovalVerb.TERMS: open_terms, ApprovalVerb.SET_TERMS: set_terms}
