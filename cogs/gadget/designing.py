"""Pricing, proposing and adding designs. One that is refused comes back, to be edited."""

from typing import NamedTuple

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.common.errors import Refusal
from bot.engine import figures
from bot.engine.characters import Character, own_character
from bot.engine.transaction import Transaction
from bot.games.dc_heroes import granting, proposals
from bot.games.dc_heroes.cards import (
    UNREAD,
    missing_prices_card,
    price_card,
    refused_design_card,
    review_card,
)
from bot.games.dc_heroes.gadget import Gadget
from bot.games.dc_heroes.proposals import GadgetProposal, GadgetTerms
from bot.games.dc_heroes.rules.design import Ability
from bot.games.dc_heroes.rules.markup import LONGEST_DESIGN
from bot.games.dc_heroes.rules.pricing import MissingPrices, Price
from bot.games.dc_heroes.rules.reader import read_design, with_price
from bot.games.dc_heroes.verbs import HeroVerb
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.forms import Box, answers, load_draft, open_form
from cogs.shared.operations import act, as_gm, campaign_id, maybe_public_view, public_view
from cogs.shared.options import CharacterName
from cogs.shared.responses import progress, reply
from db import drafts

DesignText = Range[str, 1, LONGEST_DESIGN]
OUTLINE = "New gadget {\nBody: 3\nR#: 5\n}"
PRICE_BOXES = 4  # A form has five, and the design takes one.


class Draft(NamedTuple):
    """All but the text of a design. One with no builder is only to be priced.

    Its fields are all numbers, since buttons and forms carry them in their ids.
    """

    taken_away: int
    builder: int = 0
    recipient: int = 0
    replacing: int = 0
    """The id of the proposal that is being edited."""
    finished: int = 0
    """Whether a GM adds it as it is, in place of proposing it."""


class Designing(commands.Cog):
    @app_commands.command()
    async def price(self, interaction: Interaction, design: DesignText, taken_away: bool) -> None:
        """What a design costs in Hero Points, item by item

        Args:
            design: Such as: Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}
            taken_away: Whether it can be Taken Away
        """
        await submit_design(interaction, design, Draft(int(taken_away)))

    @app_commands.command()
    async def propose(
        self,
        interaction: Interaction,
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
        view = await public_view(interaction)
        builder = own_character(view, interaction.user.id, character)
        proposals.require_gadgetry(builder)
        owner = view.find(Character, recipient) if recipient else builder
        draft = Draft(int(taken_away), builder.id, owner.id)
        if design:
            await submit_design(interaction, design, draft)
        else:
            await open_design(interaction, "", draft)

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        design: DesignText,
        taken_away: bool,
        recipient: CharacterName | None = None,
        builder: CharacterName | None = None,
    ) -> None:
        """Add a gadget that a hero already has, with no rolls and no charge (GM)

        Args:
            design: Such as: Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}
            taken_away: Whether it can be Taken Away
            recipient: Whose it is
            builder: Who repairs it (default: the recipient)
        """
        view, user = await as_gm(interaction, granting.TO_ADD), interaction.user.id
        owner = view.find(Character, recipient) if recipient else granting.only_hero(view, user)
        maker = view.find(Character, builder) if builder else owner
        if hidden := next((person for person in (owner, maker) if person.hidden), None):
            raise Refusal(f"{hidden.name} is hidden. Reveal them first, with /gm reveal.")
        await submit_design(
            interaction, design, Draft(int(taken_away), maker.id, owner.id, finished=1)
        )


async def submit_design(
    interaction: Interaction, text: str, draft: Draft, taken_away: str | None = None
) -> None:
    """Price, propose or add a design. A panel quotes it first. `taken_away` is a form's answer."""
    try:
        terms = GadgetTerms(taken_away=bool(draft.taken_away))
        if taken_away is not None:
            terms = figures.from_texts(terms, {"taken away": taken_away})
            draft = draft._replace(taken_away=int(terms.taken_away))
        if draft.builder and progress(interaction).panel is None:
            await act(interaction, lambda tx: _carry_out(tx, text, draft))
            return
        view = await maybe_public_view(interaction)
        price = proposals.quote(view, read_design(text), terms.taken_away)
        if draft.builder:
            await _review(interaction, price, draft)
        else:
            await reply(interaction, price_card(price))
    except MissingPrices as missing:
        await reply(interaction, missing_prices_card(missing, draft), private=True)
    except Refusal as refusal:
        await reply(interaction, refused_design_card(refusal, text, draft), private=True)


async def _review(interaction: Interaction, price: Price, draft: Draft) -> None:
    proposals.require_name(price.design)
    proposals.require_readable(price.design)
    if not draft.finished:
        proposals.require_buyable(price.design)
    database, user = interaction.client.store.database, interaction.user.id
    saved = await drafts.save(
        database, campaign_id(interaction), user, interaction.id, (str(price.design), draft)
    )
    await reply(
        interaction, review_card(price, draft, saved, finished=bool(draft.finished)), keep=False
    )


async def send(interaction: Interaction, saved: int) -> None:
    text, numbers = await load_draft(interaction, saved)
    draft = Draft(*numbers)
    if not await drafts.take(interaction.client.store.database, saved):
        raise Refusal("That has been sent already.")
    try:
        await act(interaction, lambda tx: _carry_out(tx, text, draft))
    except Refusal as refusal:
        await reply(interaction, refused_design_card(refusal, text, draft), private=True)


def _carry_out(tx: Transaction, text: str, draft: Draft) -> Gadget | GadgetProposal:
    builder, recipient = (tx.public.get(Character, id) for id in (draft.builder, draft.recipient))
    if draft.finished:
        return granting.add(tx, read_design(text), bool(draft.taken_away), builder, recipient)
    return proposals.propose(
        tx, text, bool(draft.taken_away), builder, recipient, replacing=draft.replacing
    )


async def open_design(interaction: Interaction, text: str, draft: Draft) -> None:
    hint = "Grapple {Body: 4, //Str: 5//, Swinging: 6 (5/2), R#: 3}, on one line or many"
    answer = "yes" if draft.taken_away else "no"
    boxes = [
        Box("design", "Design", text or OUTLINE, long=True, required=True, hint=hint),
        Box("taken away", "Can it be Taken Away?", answer, required=True, hint="Yes or no"),
    ]
    await open_form(interaction, "Gadget design", HeroVerb.WRITTEN, draft, boxes)


def _design_shown(interaction: Interaction) -> str:
    """The card itself holds the text, so nothing is stored, and no campaign is needed."""
    message = interaction.message
    shown = message.embeds[0].description if message and message.embeds else ""
    _, _, text = (shown or "").partition("\n\n")
    return _unescaped(text)


def _unread(interaction: Interaction, name: str) -> str:
    """What was last typed for this price, which the card holds too."""
    embeds = interaction.message.embeds if interaction.message else []
    fields = (field for embed in embeds for field in embed.fields)
    shown = "\n".join(field.value or "" for field in fields if field.name == UNREAD)
    pairs = (line.partition(f"{name}:") for line in _unescaped(shown).splitlines())
    return next((typed.strip() for before, _, typed in pairs if not before), "")


def _unescaped(text: str) -> str:
    return text.replace("\\", "").replace("\u200b", "")


async def rewrite(interaction: Interaction, *draft: int) -> None:
    await open_design(interaction, _design_shown(interaction), Draft(*draft))


async def ask_prices(interaction: Interaction, *draft: int) -> None:
    text = _design_shown(interaction)
    missing = read_design(text).unpriced
    power, advantage = "Base Cost/Factor Cost, such as 10/3", "Hero Points, such as 20"
    if len(missing) <= PRICE_BOXES:
        boxes = [
            Box(
                f"price {item.name}",
                item.name[:45],
                _unread(interaction, item.name),
                required=True,
                hint=power if isinstance(item, Ability) else advantage,
            )
            for item in missing
        ]
    else:
        lines = "\n".join(f"{item.name}: {_unread(interaction, item.name)}" for item in missing)
        hint = f"For a Power, {power}. For an advantage, {advantage}"
        boxes = [Box("prices", "Prices", lines, long=True, required=True, hint=hint)]
    boxes.append(Box("design", "Design", text, long=True, required=True))
    await open_form(interaction, "Missing prices", HeroVerb.PRICED, draft, boxes)


async def priced(interaction: Interaction, *draft: int) -> None:
    """The prices that can be read go into the design, so that none is asked for twice."""
    typed = answers(interaction)
    text, listed = typed.pop("design"), typed.pop("prices", "")
    lines = [f"{key.removeprefix('price ')}: {answer}" for key, answer in typed.items()]
    try:
        design = read_design(text)
    except Refusal as refusal:
        await reply(interaction, refused_design_card(refusal, text, draft), private=True)
        return
    problems: dict[str, str] = {}
    for line in filter(str.strip, (*lines, *listed.splitlines())):
        try:
            design = with_price(design, line)
        except Refusal as refusal:
            problems[line] = str(refusal)
    first = next(iter(problems.values()), "")
    if not problems:
        await submit_design(interaction, str(design), Draft(*draft))
    elif design.unpriced:
        card = missing_prices_card(MissingPrices(design), draft, first, problems)
        await reply(interaction, card, private=True)
    else:
        card = refused_design_card(Refusal(first), str(design), draft)
        await reply(interaction, card, private=True)


async def edit(interaction: Interaction, id: int) -> None:
    view = await public_view(interaction)
    asked = view.get(GadgetProposal, id)
    if interaction.user.id != asked.proposer:
        view.require_gm_in(interaction.user.id, "edit someone else's design")
    draft = Draft(int(asked.terms.taken_away), asked.builder, asked.recipient, id)
    await open_design(interaction, str(asked.design), draft)


async def written(interaction: Interaction, *draft: int) -> None:
    typed = answers(interaction)
    await submit_design(interaction, typed["design"], Draft(*draft), typed["taken away"])


CONTROLS: Controls = {
    HeroVerb.PRICES: ask_prices,
    HeroVerb.PRICED: priced,
    HeroVerb.REWRITE: rewrite,
    HeroVerb.SEND: send,
    HeroVerb.EDIT: edit,
    HeroVerb.WRITTEN: written,
}
