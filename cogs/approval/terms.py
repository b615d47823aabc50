"""The GM's private forms for terms, notes and secrets."""

from dataclasses import replace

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
        await open_form(interaction, f"Terms: {thing.name}", ApprovalVerb.SET_TERMS, args, boxes)
    else:
        group = terms.find_group(campaign, thing, key)
        boxes = [_box(group, term) for term in group.terms]
        title = f"{group.heading}: {thing.name}"
        await open_form(interaction, title, ApprovalVerb.SET_TERMS, (id, stamp(group), key), boxes)


def _box(group: Group, term: Term) -> Box:
    box = figure_box(term.label, term.label, term.shown, term.choices)
    if group.part == NOTE:
        box = box._replace(long=True, longest=MAX_TEXT)
    if term.optional and not term.choices:
        box = box._replace(value="" if term.shown == NONE else term.shown, hint="It may be empty.")
    if term.hint:
        box = box._replace(hint=term.hint)
    return box if group.part == TERMS else box._replace(hint=HINTS[group.part])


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
