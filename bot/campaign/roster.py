"""Adding and changing characters. Once the clock has run, a player's gains need a GM's word."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Annotated, Any, ClassVar

from bot.common.cards import Section, mention, section
from bot.common.errors import Refusal
from bot.common.users import NOBODY
from bot.engine import approval, figures
from bot.engine.characters import Absence, Character, CrewSize, PartChanges, given_to, require_owner
from bot.engine.consent import Request, RequestTerms
from bot.engine.fields import MAX_COUNT, CharacterId, Count, Name, value
from bot.engine.figures import FigureEditor
from bot.engine.parts import HasParts, PartsOf
from bot.engine.records import Record, Thing
from bot.engine.references import users_of
from bot.engine.transaction import Transaction
from bot.engine.views import PublicView, View

OWN_CHARACTERS = 10
"""How many a player may add without a GM's word, before the clock has run."""


@value
class Traits(HasParts):
    """Changes to a character's sheet. What is None stays as it is."""

    size: CrewSize | None = None
    parts: Annotated[tuple[PartChanges, ...], PartsOf(PartChanges)] = ()

    def applied_to(self, character: Character) -> Character:
        for changes in self.parts:
            character = character.with_part(changes.applied_to(character.part(changes.of)))
        return replace(character, size=self.size or character.size)

    def then(self, later: "Traits") -> "Traits":
        """Both sets of changes, as one."""
        parts = tuple(changes.applied_to(self.part(type(changes))) for changes in later.parts)
        return Traits(size=later.size or self.size, parts=parts)


@value
class SheetProposal(approval.Proposal):
    """A new character, or gains for one that exists."""

    kind: ClassVar[str] = "sheet proposal"
    title: ClassVar[str] = "Character"

    character: CharacterId | None = None
    terms: Traits
    balances: dict[Name, Count] = field(default_factory=dict)
    """What each balance in the terms stood at when it was asked for, by label."""

    @property
    def overwrites(self) -> bool:
        return self.character is not None

    @property
    def asks_for(self) -> str:
        return f"changes to {self.name}" if self.overwrites else self.name

    def additions(self, character: Character) -> dict[str, int]:
        """What approval would add to each balance, which cannot leave its range."""
        asked, held = _figures(self.terms), _balances(character)
        return {
            label: min(max(asked[label] - was, -held[label]), MAX_COUNT - held[label])
            for label, was in self.balances.items()
            if label in held and label in asked
        }

    def applied_to(self, character: Character, additions: Mapping[str, int]) -> Character:
        held = _balances(character)
        totals = {label: str(held[label] + more) for label, more in additions.items()}
        changed = figures.from_texts(self.terms, totals).applied_to(character)
        return replace(changed, rival=True) if self.rival else changed


def _figures(traits: Traits) -> dict[str, Any]:
    return {f.label: given for f in figures.figures(traits) if (given := f.of(traits)) is not None}


def _balances(character: Character) -> dict[str, int]:
    return {
        figure.label: figure.of(part)
        for part in character.parts
        for figure in figures.figures(part)
        if figure.path[0] in part.balances
    }


def add(
    tx: Transaction, name: str, traits: Traits, *, owner: int | None = None, hidden: bool = False
) -> Character | SheetProposal:
    """`owner` defaults to the user. A crew, or a hidden character, belongs to the GMs."""
    if hidden or owner not in (None, tx.user) or (traits.size or 1) > 1:
        tx.require_gm("add crews, hidden characters and other players' characters")
    name = tx.new_name(Character, name, hidden=hidden)
    traits = traits.with_all(tx.catalog.parts(PartChanges))
    if _needs_gm(tx) or _over_share(tx):
        return approval.submit(tx, SheetProposal(name=name, terms=traits))
    if owner is None:
        owner = NOBODY if hidden or (traits.size or 1) > 1 else tx.user
    elif hidden and owner != NOBODY:
        raise Refusal("A hidden character cannot belong to a player.")
    blank = Character(id=tx.new_id(hidden=hidden), name=name, owner=owner, hidden=hidden)
    return _create(tx, blank, traits)


def edit(tx: Transaction, character: Character, traits: Traits) -> Character | SheetProposal:
    require_owner(tx, character, "change that character")
    if traits.size not in (None, character.size):
        tx.require_gm("change the size of a crew")
    traits = traits.with_all(tx.catalog.parts(PartChanges))
    for changes in traits.parts:
        changes.check(character)
    edited = traits.applied_to(character)
    if not sheet_changes(character, edited):
        raise Refusal(f"That would change nothing about {character.name}.")
    if (_needs_gm(tx) and _gains(character, edited)) or _weakens_a_team(tx, edited):
        return _ask(tx, character, traits)
    return _change(tx, character, edited)


def _ask(tx: Transaction, character: Character, traits: Traits) -> SheetProposal:
    """A second request joins the first, on one card."""
    given = _figures(traits)
    balances = {label: held for label, held in _balances(character).items() if label in given}
    pending = _pending(tx, character)
    if pending and not pending.returned:
        traits, balances = pending.terms.then(traits), pending.balances | balances
    asked = SheetProposal(
        name=character.name, character=character.id, terms=traits, balances=balances
    )
    return approval.submit(tx, asked)


def _pending(view: View, character: Character) -> SheetProposal | None:
    return next((p for p in view.all(SheetProposal) if p.character == character.id), None)


def rename(tx: Transaction, character: Character, name: str) -> Character:
    require_owner(tx, character, "rename that character")
    name = tx.changed_name(character, name)
    tx.tell(f"{character.name} is now called {name}.", character)
    character = tx.put(replace(character, name=name))
    if pending := _pending(tx, character):
        approval.close_card(tx, pending, "Replaced by a newer card.")
        approval.issue(tx, replace(pending, name=name), f"{pending.name} is now called {name}.")
    return character


def hand_over(tx: Transaction, character: Character, owner: int) -> Character:
    tx.require_gm("give a character to another player")
    if hidden := [thing for thing in (character, *users_of(tx, character)) if thing.hidden]:
        raise Refusal(f"{hidden[0].name} is hidden. Reveal that first, with /gm reveal.")
    tx.met.add(owner)
    tx.tell(f"{character.name} is now played by {mention(owner)}.", character)
    if (pending := _pending(tx, character)) and pending.proposer != owner:
        approval.lapse(tx, pending, f"{character.name} has another player")
    for thing in tx.all(Thing):
        if thing.rival and thing.payer == character.id:
            given_to(tx, thing, owner)
    return tx.put(replace(given_to(tx, character, owner), owner=owner))


def remove(tx: Transaction, character: Character) -> None:
    require_owner(tx, character, "remove that character")
    if users := users_of(tx, character):
        names = ", ".join(thing.label for thing in users)
        raise Refusal(
            f"{character.name} still has a part in: {names}. Hand that over or end it first,"
            " or mark them as away with /character away."
        )
    tx.discard(character)
    tx.tell(f"{character.name} leaves the campaign.", character)


@value
class Remove(Request):
    kind: ClassVar[str] = "remove character request"

    def terms(self, view: View) -> RequestTerms:
        name = view.get(Character, self.thing).name
        return RequestTerms(f"remove {name}", "Their whole sheet is deleted.", final=True)

    def carry_out(self, tx: Transaction) -> None:
        remove(tx, tx.get(Character, self.thing))


def send_away(tx: Transaction, character: Character, seconds: int | None) -> Character:
    require_owner(tx, character, "send that character away")
    _require_awake(tx, character)
    if seconds is not None and seconds <= 0:
        raise Refusal("Give a length of time, such as 2 weeks, or leave it out.")
    back = None if seconds is None else tx.now + seconds
    until = "called back" if back is None else tx.day(back)
    tx.tell(f"{character.name} is away until {until}, and does no work.", character)
    return leave(tx, replace(character, away=Absence.AWAY, back_at=back))


def leave(tx: Transaction, absent: Character) -> Character:
    """Store someone who is going away or to rest, and say what that leaves undone."""
    tx.put(absent)
    for game in tx.catalog.games:
        game.on_leave(absent, tx)
    return absent


def store_figures(new: Character, old: Character, tx: Transaction) -> Character:
    if old.away and not new.away:
        return tx.put(replace(new, back_at=None))
    return leave(tx, new) if new.away and not old.away else tx.put(new)


def call_back(tx: Transaction, character: Character) -> Character:
    require_owner(tx, character, "call that character back")
    _require_awake(tx, character)
    if not character.away:
        raise Refusal(f"{character.name} is not away.")
    return come_back(character, tx)


def sheet_changes(old: Character, new: Character) -> list[str]:
    return [*figures.differences(old, new), *_other_changes(old, new)]


def _other_changes(old: Character, new: Character) -> list[str]:
    return [line for part in new.parts for line in part.changes_from(old.part(type(part)))]


def _gains(old: Character, new: Character) -> bool:
    return any(part.gains_on(old.part(type(part))) for part in new.parts)


def _needs_gm(tx: Transaction) -> bool:
    return tx.now > 0 and not tx.is_gm(tx.user)


def _over_share(tx: Transaction) -> bool:
    """Half of the campaign's places are kept for the characters that a GM has seen."""
    owners = [person.owner for person in tx.public.all(Character)]
    crowded = owners.count(tx.user) >= OWN_CHARACTERS or len(owners) >= Character.most // 2
    return crowded and not tx.is_gm(tx.user)


def _weakens_a_team(tx: Transaction, edited: Character) -> bool:
    """Or anyone could join a team as an expert, and then forget what they knew."""
    if tx.is_gm(tx.user):
        return False
    before = tx.public
    after = tx.holding_only([*before.all(Record), edited])
    checks = (
        (job, tx.catalog.type_of(job).lowers_anothers_roll) for job in users_of(before, edited)
    )
    return any(lowers and lowers(job, before, after, tx.user) for job, lowers in checks)


def _require_awake(tx: Transaction, character: Character) -> None:
    if character.away is Absence.RESTING and not tx.is_gm(tx.user):
        raise Refusal(f"{character.name} is on a break, which only a GM can cut short.")


def _create(tx: Transaction, blank: Character, traits: Traits) -> Character:
    character = tx.put(traits.applied_to(blank))
    tx.met.add(character.owner)
    tx.tell(f"{character.name} joins the campaign.", character)
    return character


def _change(tx: Transaction, old: Character, new: Character) -> Character:
    tx.tell(f"{old.name}: {'; '.join(sheet_changes(old, new)) or 'no change'}.", old)
    return tx.put(new)


def come_back(character: Character, tx: Transaction) -> Character:
    rested = character.away is Absence.RESTING
    tx.tell(f"{character.name} is back{', rested' if rested else ''}.", character)
    parts = tuple(part.rested() if rested else part for part in character.parts)
    return tx.put(replace(character, away=None, back_at=None, parts=parts))


def progress(character: Character, view: View) -> str | None:
    if not character.away:
        return None
    until = "called back" if character.back_at is None else view.day(character.back_at)
    return f"{character.name} is {character.away} until {until}."


def describe(asked: SheetProposal, view: PublicView) -> list[Section]:
    if asked.character is None:
        return [section("A new character", _new_sheet(asked) or ["No figures."])]
    old = view.get(Character, asked.character)
    # A balance's line must not change as it is spent, or the card would be out of date.
    additions, wanted = asked.additions(old), _figures(asked.terms)
    lines = sheet_changes(old, asked.applied_to(old, dict.fromkeys(additions, 0)))
    lines += [
        f"{label} {asked.balances[label]} → {wanted[label]}: {more:+,}, on whatever is left by then"
        for label, more in additions.items()
        if more
    ]
    return [section("Changes", lines or ["No figures."])]


def _new_sheet(asked: SheetProposal) -> list[str]:
    terms, blank = asked.terms, Character(name=asked.name)
    single = (figure for figure in figures.figures(terms) if figure.optional)
    scores = [
        f"{figure.title} {figure.shown(terms)}" for figure in single if figure.of(terms) is not None
    ]
    return [*scores, *_other_changes(blank, terms.applied_to(blank))]


def enact(asked: SheetProposal, tx: Transaction) -> None:
    if asked.character is None:
        tx.new_name(Character, asked.name)
        owner = NOBODY if asked.rival else asked.proposer
        _create(tx, Character(**approval.identity(asked), owner=owner), asked.terms)
    else:
        old = tx.get(Character, asked.character)
        _change(tx, old, asked.applied_to(old, asked.additions(old)))


def editors(character: Character, view: View) -> Iterable[FigureEditor]:
    return (editor for part in character.parts for editor in part.editors(character))
