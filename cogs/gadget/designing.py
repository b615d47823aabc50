"""Pricing and proposing designs. One that is refused is handed back, to be edited in a form."""

from typing import NamedTuple

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.campaign import figures
from bot.campaign.action import Action
from bot.campaign.card import Button, Card, Tone
from bot.campaign.characters import Character, own_character
from bot.campaign.heroes import proposals
from bot.campaign.heroes.proposals import GadgetProposal, GadgetTerms
from bot.rules.errors import Refusal
from bot.rules.megs.markup import LONGEST_DESIGN
from bot.rules.megs.reader import read_design
from bot.rules.names import clean
from cogs.gadget.cards import price_card
from cogs.kit import Ask
from cogs.kit.acting import act, look, maybe_look
from cogs.kit.answer import reply
from cogs.kit.buttons import Box, answers, button, open_form
from cogs.kit.options import CharacterName

DesignText = Range[str, 1, LONGEST_DESIGN]
OUTLINE = "New gadget {\nBody: 3\nR#: 5\n}"


class Draft(NamedTuple):
    """All but the text of a design. One with no builder is only to be priced."""

    taken_away: int
    builder: int = 0
    recipient: int = 0
    replacing: int = 0


class Designing(commands.Cog):
    @app_commands.command()
    async def price(self, ask: Ask, design: DesignText, taken_away: bool) -> None:
        """What a design costs in Hero Points, item by item

        Args:
            design: Such as: Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}
            taken_away: Whether it can be Taken Away
        """
        await hand_in(ask, design, Draft(int(taken_away)))

    @app_commands.command()
    async def propose(
        self,
        ask: Ask,
        taken_away: bool,
        design: DesignText | None = None,
        recipient: CharacterName | None = None,
        character: CharacterName | None = None,
    ) -> None:
        """Put a design to the GM. Leave out the design to write a long one in a form

        Args:
            taken_away: Whether it can be Taken Away
            design: Such as: Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}
            recipient: Who it is for (default: the builder)
            character: Who builds it (default: your character)
        """
        view = await look(ask)
        builder = own_character(view, ask.user.id, character)
        proposals.require_gadgetry(builder)
        owner = view.find(Character, recipient) if recipient else builder
        draft = Draft(int(taken_away), builder.id, owner.id)
        await (hand_in(ask, design, draft) if design else open_design(ask, "", draft))


async def hand_in(ask: Ask, text: str, draft: Draft, taken_away: str | None = None) -> None:
    """Price or propose a design. `taken_away` is the answer in a form."""
    try:
        terms = GadgetTerms(taken_away=bool(draft.taken_away))
        if taken_away is not None:
            terms = figures.from_texts(terms, {"taken away": taken_away})
            draft = draft._replace(taken_away=int(terms.taken_away))
        if draft.builder:
            await act(ask, lambda action: _propose(action, text, draft))
        else:
            price = proposals.quote(await maybe_look(ask), read_design(text), terms.taken_away)
            await reply(ask, price_card(price))
    except Refusal as refusal:
        card = Card(
            title="That design needs a change",
            lines=(clean(str(refusal)), "", *map(clean, text.splitlines())),
            tone=Tone.BAD,
            buttons=(Button("Edit the design", "gadget.rewrite", draft, primary=True),),
        )
        await reply(ask, card, private=True)


def _propose(action: Action, text: str, draft: Draft) -> GadgetProposal:
    builder, recipient = (action.public.get(Character, id) for id in draft[1:3])
    return proposals.propose(
        action, text, bool(draft.taken_away), builder, recipient, replacing=draft.replacing
    )


async def open_design(ask: Ask, text: str, draft: Draft) -> None:
    hint = "Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}, on one line or many"
    answer = "yes" if draft.taken_away else "no"
    boxes = [
        Box("design", "Design", text or OUTLINE, long=True, required=True, hint=hint),
        Box("taken away", "Can it be Taken Away?", answer, required=True, hint="Yes or no"),
    ]
    await open_form(ask, "Gadget design", "gadget.written", draft, boxes)


@button("gadget.rewrite")
async def rewrite(ask: Ask, *draft: int) -> None:
    """The refusal itself holds the text, so nothing is stored, and no campaign is needed."""
    shown = ask.message.embeds[0].description if ask.message and ask.message.embeds else ""
    _, _, text = (shown or "").partition("\n\n")
    await open_design(ask, text.replace("\\", "").replace("\u200b", ""), Draft(*draft))


@button("gadget.edit")
async def edit(ask: Ask, id: int) -> None:
    view = await look(ask)
    asked = view.get(GadgetProposal, id)
    if ask.user.id != asked.proposer:
        view.require_gm_in(ask.user.id, "edit someone else's design")
    draft = Draft(int(asked.terms.taken_away), asked.builder, asked.recipient, id)
    await open_design(ask, str(asked.design), draft)


@button("gadget.written")
async def written(ask: Ask, *draft: int) -> None:
    typed = answers(ask)
    await hand_in(ask, typed["design"], Draft(*draft), typed["taken away"])
