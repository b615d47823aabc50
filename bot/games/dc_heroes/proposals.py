"""Putting a design to the GMs, and the prices that a campaign learns by approving one."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated, ClassVar

from pydantic import Field

from bot.common.cards import Section, section, strong, those
from bot.common.errors import Refusal
from bot.common.names import fold
from bot.common.quantities import counted
from bot.engine import approval
from bot.engine.characters import Character, require_owner, require_same_side
from bot.engine.fields import MAX_NAME, CharacterId, Count, Flag, Name, value
from bot.engine.records import Record
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Blueprint, Gadget
from bot.games.dc_heroes.rules.design import Cost, Design
from bot.games.dc_heroes.rules.markup import LONGEST_DESIGN
from bot.games.dc_heroes.rules.pricing import Price, price, stated_costs
from bot.games.dc_heroes.rules.reader import read_design
from bot.games.dc_heroes.rules.tables import MOST_APS

MOST_PRICES = 500
LONGEST_LINE = 500
"""A longer design gets a line for each item, since a card cuts a line that is too long."""


@value
class PriceList(Record):
    """The Base and Factor Cost of each Power, Skill and advantage, as last approved."""

    kind: ClassVar[str] = "price list"

    costs: Annotated[dict[Name, tuple[Count, Count]], Field(max_length=MOST_PRICES)] = field(
        default_factory=dict
    )


@value
class GadgetTerms:
    hints: ClassVar[Mapping[str, str]] = {
        "taken_away": "Whether it can be Taken Away, which lowers its price.",
        "genius_required": "Whether its builder must have Genius.",
        "may_depend_on_user": "Your consent to Abilities that depend on their user's Attributes.",
        "hero_points": "Your price for this one alone. Leave it empty to go by the rules.",
        "copy_cost": "Your price for each copy. Leave it empty to go by the rules.",
    }

    taken_away: Flag
    genius_required: Flag = False
    may_depend_on_user: Flag = False
    hero_points: Count | None = None
    """The GM's price for this one alone, in place of the one that is figured."""
    copy_cost: Count | None = None


@value
class GadgetProposal(approval.Proposal):
    kind: ClassVar[str] = "gadget proposal"
    title: ClassVar[str] = "Gadget"

    blueprint: Blueprint
    terms: GadgetTerms
    builder: CharacterId
    recipient: CharacterId

    @property
    def design(self) -> Design:
        return replace(self.blueprint, name=self.name)


def known_costs(view: View | None) -> dict[str, Cost]:
    prices = view.maybe(PriceList) if view else None
    return {name: Cost(*pair) for name, pair in prices.costs.items()} if prices else {}


def quote(view: View | None, design: Design, taken_away: bool) -> Price:
    return price(design, taken_away=taken_away, known=known_costs(view))


def require_gadgetry(character: Character, *, genius: bool = False) -> int:
    if not (gadgetry := hero(character).gadgetry):
        raise Refusal(
            f"{character.name} has no Gadgetry. Add it with “Hero's figures” on their panel."
        )
    if genius and not hero(character).genius:
        raise Refusal(f"The GM requires Genius for this gadget, which {character.name} lacks.")
    return gadgetry


def require_buyable(design: Design) -> None:
    if design.parts > MOST_APS:
        raise Refusal(f"Its parts have OV/RV {design.parts}, and the tables end at {MOST_APS}.")


def require_readable(priced: Design) -> None:
    """It is read again, as the bot writes it, whenever it is reviewed or edited."""
    if (length := len(str(priced))) > LONGEST_DESIGN:
        raise Refusal(
            f"With its prices written in, that design has {length:,} characters, and the limit is"
            f" {LONGEST_DESIGN:,}. Shorten it."
        )


def require_name(design: Design) -> None:
    if not design.name:
        raise Refusal("Put the gadget's name first, as in Hydraulic Arm {Body: 3, //Str: 5//}.")


def propose(
    tx: Transaction,
    text: str,
    taken_away: bool,
    builder: Character,
    recipient: Character,
    *,
    replacing: int = 0,
) -> GadgetProposal:
    require_owner(tx, builder, "propose a gadget for that character to build")
    require_gadgetry(builder)
    design = quote(tx, read_design(text), taken_away).design
    require_name(design)
    require_readable(design)
    require_buyable(design)
    asked = GadgetProposal(
        name=tx.new_name(Gadget, design.name),
        blueprint=replace(design, name=""),
        terms=GadgetTerms(taken_away=taken_away),
        builder=builder.id,
        recipient=recipient.id,
    )
    for character in (builder, recipient):
        require_same_side(asked, character)
    namesake = approval.earlier(tx, GadgetProposal, asked.name)
    earlier = tx.maybe(GadgetProposal, replacing) or namesake
    if earlier is None:
        return approval.submit(tx, asked)
    if namesake and namesake.id != earlier.id:
        raise Refusal(f"Another proposal is called {namesake.name}. Pick another name.")
    return approval.revise(tx, earlier, _revised(earlier, asked))


def _revised(old: GadgetProposal, new: GadgetProposal) -> GadgetProposal:
    """The GM's consent and price lapse if the design changes. A demand for Genius stands."""
    same = (old.blueprint, old.terms.taken_away) == (new.blueprint, new.terms.taken_away)
    terms = old.terms if same else replace(new.terms, genius_required=old.terms.genius_required)
    return replace(
        old,
        name=new.name,
        blueprint=new.blueprint,
        terms=terms,
        builder=new.builder,
        recipient=new.recipient,
    )


def written(design: Design, taken_away: bool) -> list[str]:
    """A design as the books print it: in capitals if it cannot be Taken Away."""
    design = design if taken_away else replace(design, name=design.name.upper())
    if len(line := str(design)) <= LONGEST_LINE:
        return [line]
    return [f"{design.name} {{".lstrip(), *design.items, "}"]


def price_sections(quoted: Price, terms: GadgetTerms | None = None) -> list[Section]:
    figured = quoted.hero_points
    ruled, copy = (terms.hero_points, terms.copy_cost) if terms else (None, None)
    headline = strong(counted(figured if ruled is None else ruled, "Hero Point"))
    total = those(
        (ruled is None, f"{headline}: {quoted.working}"),
        (ruled is not None, f"{headline}: the GM's price for this one."),
        (ruled is not None, f"By the rules it is {figured:,} HP: {quoted.working}"),
        ((ruled, copy) != (None, None), f"A copy costs {figured if copy is None else copy:,} HP."),
        (True, f"Parts: a Wealth Check against OV/RV {quoted.design.parts}."),
    )
    return [
        section("Price", total),
        section("Abilities and advantages", [*map(str, quoted.costs), quoted.reliability]),
        section("Drawbacks", map(str, quoted.drawbacks)),
        section("Take note", quoted.notes),
    ]


def _dependent(asked: GadgetProposal) -> str:
    return ", ".join(ability.name for ability in asked.design.abilities if ability.depends_on_user)


_HOW_TO_CONSENT = "press Terms and set “May depend on user” to yes"


def describe(asked: GadgetProposal, view: PublicView) -> list[Section]:
    terms, builder = asked.terms, view.get(Character, asked.builder)
    recipient, dependent = view.get(Character, asked.recipient), _dependent(asked)
    has = "has" if hero(builder).genius else "does not have"
    genius = "required" if terms.genius_required else "not required"
    consent = "The GM consents." if terms.may_depend_on_user else f"GM: {_HOW_TO_CONSENT}."
    rulings = (
        f"Genius is {genius}. {builder.name} {has} it.",
        f"Depends on the user's Attributes: {dependent}. {consent}" if dependent else None,
    )
    skill = f"Gadgetry {hero(builder).gadgetry}" if hero(builder).gadgetry else "no Gadgetry"
    for_whom = "" if recipient == builder else f" for {recipient.name}"
    built = f"Built by {builder.name} ({skill}){for_whom}."
    return [
        section("Design", [*written(asked.design, terms.taken_away), built]),
        *price_sections(quote(view, asked.design, terms.taken_away), terms),
        section("Terms", rulings),
    ]


def enact(asked: GadgetProposal, tx: Transaction) -> None:
    terms, design = asked.terms, asked.design
    require_gadgetry(tx.get(Character, asked.builder), genius=terms.genius_required)
    if (dependent := _dependent(asked)) and not terms.may_depend_on_user:
        raise Refusal(
            f"An Ability that depends on its user ({dependent}) needs a GM's special"
            f" consent: {_HOW_TO_CONSENT}."
        )
    figured = quote(tx, design, terms.taken_away).hero_points
    tx.new_name(Gadget, asked.name)
    gadget = Gadget(
        **approval.identity(asked),
        blueprint=asked.blueprint,
        taken_away=terms.taken_away,
        genius_required=terms.genius_required,
        cost=figured if terms.hero_points is None else terms.hero_points,
        copy_cost=terms.copy_cost,
        parts_difficulty=design.parts,
        builder=asked.builder,
        recipient=asked.recipient,
    )
    told = f"{gadget.name} costs {gadget.cost:,} HP, to be paid once it is built."
    tx.tell(told, tx.put(gadget), *gadget.people(tx))
    learn_prices(tx, stated_costs(design))


def learn_prices(tx: Transaction, learnt: Mapping[str, Cost]) -> None:
    """Each replaces the price of that name. A list that is full forgets its oldest."""
    if learnt:
        costs = {fold(n): (n, cost) for n, cost in (*known_costs(tx).items(), *learnt.items())}
        newest = [pair for pair in costs.values() if len(pair[0]) <= MAX_NAME][-MOST_PRICES:]
        tx.put(PriceList(costs={name: (cost.base, cost.factor) for name, cost in newest}))
