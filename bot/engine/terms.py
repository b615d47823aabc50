"""A GM's terms, note and secrets for a proposal or what it became, a few at a time or as text."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.common.cards import Button, Card, Tone, mention, section, verbatim
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine import figures
from bot.engine.approval import NOTE, Proposal, amend, secrets_for
from bot.engine.fields import YES_OR_NO
from bot.engine.figures import Figure
from bot.engine.records import Thing
from bot.engine.stale import require_fresh, stamp
from bot.engine.transaction import Transaction
from bot.engine.verbs import ApprovalVerb
from bot.engine.views import GMView

AS_TEXT = "text"
TERMS, SECRETS = "terms", "secrets"
MOST_IN_A_GROUP = 5
_, NO = YES_OR_NO


class Term(NamedTuple):
    label: str
    shown: str
    choices: tuple[str, ...] = ()
    optional: bool = False
    hint: str = ""


class Group(NamedTuple):
    """What one form edits."""

    key: str
    heading: str
    part: str
    """TERMS, SECRETS or NOTE."""
    terms: tuple[Term, ...]


def groups(campaign: GMView, thing: Thing) -> list[Group]:
    found = [*_grouped(campaign.as_played(getattr(thing, TERMS, None)), TERMS)]
    if isinstance(thing, Proposal):
        found.append(Group(NOTE, "Note", NOTE, (Term(NOTE, thing.note),)))
    found += _grouped(secrets_for(campaign, thing), SECRETS)
    if not found:
        raise Refusal(f"{thing.name} has no terms now. /gm set changes any of its figures.")
    return found


def _grouped(holder: object, part: str) -> Iterator[Group]:
    """As each value declares. Its other figures go together, and no form is overfilled."""
    headed: defaultdict[str, list[Figure]] = defaultdict(list)
    for figure in figures.figures(holder) if holder else ():
        declared = getattr(figure.owner(holder), "groups", {})
        headings = (heading for heading, names in declared.items() if figure.name in names)
        headed[next(headings, "")].append(figure)
    if rest := headed.pop("", None):
        headed[f"Other {part}" if headed else part.capitalize()] = rest
    for heading, members in headed.items():
        for at in range(0, len(members), MOST_IN_A_GROUP):
            few = members[at : at + MOST_IN_A_GROUP]
            terms = tuple(_term(figure, holder) for figure in few)
            number = f" {at // MOST_IN_A_GROUP + 1}" if len(members) > MOST_IN_A_GROUP else ""
            yield Group(f"{part}.{few[0].name}", heading + number, part, terms)


def _term(figure: Figure, holder: object) -> Term:
    """A value's `hints`, if it has any, say what each field means."""
    hint = getattr(figure.owner(holder), "hints", {}).get(figure.name, "")
    return Term(figure.label, figure.shown(holder), figure.choices, figure.optional, hint)


def find_group(campaign: GMView, thing: Thing, key: str) -> Group:
    for group in groups(campaign, thing):
        if group.key == key:
            return group
    raise Refusal(f"{thing.name} no longer has those terms. Open its terms again.")


def terms_card(campaign: GMView, thing: Thing) -> Card:
    """For a GM alone."""
    found = groups(campaign, thing)
    forms = (*((f"{g.heading}…", g.key) for g in found), ("All as text…", AS_TEXT))
    return Card(
        title=f"Terms: {thing.name}",
        lines=(_what_follows(thing),) if isinstance(thing, Proposal) else (),
        sections=tuple(
            section(f"🔒 {g.heading}" if g.part == SECRETS else g.heading, [_summary(g)])
            for g in found
        ),
        tone=Tone.SECRET,
        buttons=tuple(Button(label, ApprovalVerb.TERMS, (thing.id, key)) for label, key in forms),
    )


def _what_follows(proposal: Proposal) -> str:
    if proposal.returned:
        return f"It was returned, and awaits changes from {mention(proposal.proposer)}."
    return "Your changes go on one new card. Secrets stay off it."


def _summary(group: Group) -> str:
    if group.part == NOTE:
        return verbatim(group.terms[0].shown)
    held = (term for term in group.terms if term.shown not in ("", figures.NONE, NO))
    parts = [f"{figures.titled(term.label)}: {term.shown}" for term in held]
    # A GM who is asked for a term must be able to see which form has it.
    if unset := [term.label for term in group.terms if term.shown in ("", figures.NONE)]:
        parts.append(f"Not set: {', '.join(map(figures.titled, unset))}")
    return verbatim(" · ".join(parts)) or "Not set."


def as_text(campaign: GMView, thing: Thing) -> dict[str, str]:
    """Each part that applies, as "Label: figure" lines."""
    texts = {}
    for part in dict.fromkeys(group.part for group in groups(campaign, thing)):
        holder: Any = secrets_for(campaign, thing) if part == SECRETS else getattr(thing, part)
        texts[part] = holder if part == NOTE else figures.as_form(campaign.as_played(holder))
    return texts


def set_from_text(tx: Transaction, id: int, typed: Mapping[str, str], opened: int) -> Thing:
    """`opened` is the stamp of the form as it was first shown."""
    tx.require_gm("set terms")
    old = tx.get(Thing, id)
    _require_unchanged(old, opened, as_text(tx, old))
    edits = {part: figures.read_form(typed.get(part, "")) for part in (TERMS, SECRETS)}
    return _apply(tx, old, edits | {NOTE: {NOTE: typed.get(NOTE, "")}})


def set_group(tx: Transaction, id: int, key: str, typed: Mapping[str, str], opened: int) -> Thing:
    tx.require_gm("set terms")
    old = tx.get(Thing, id)
    group = find_group(tx, old, key)
    _require_unchanged(old, opened, group)
    return _apply(tx, old, {group.part: typed})


def _require_unchanged(thing: Thing, opened: int, form: object) -> None:
    why = f"{thing.name} has changed since that form was opened. Open it again."
    require_fresh(opened, stamp(form), why)


def _apply(tx: Transaction, old: Thing, edits: Mapping[str, Mapping[str, str]]) -> Thing:
    if (secrets := secrets_for(tx, old)) and edits.get(SECRETS):
        edited = figures.from_texts(secrets, edits[SECRETS])
        if changes := figures.differences(secrets, edited):
            tx.tell(f"{old.name}, secretly: {'; '.join(changes)}.", tx.put(edited))

    new: Any = old
    if edits.get(TERMS):
        new = replace(new, terms=figures.from_texts(new.terms, edits[TERMS]))
    if isinstance(old, Proposal):
        if NOTE in edits:
            new = replace(new, note=clean(edits[NOTE][NOTE]))
        if new != old and not old.returned:
            amended: Proposal = amend(tx, old, new)
            return amended
    if new != old:
        changes = figures.differences(old, new)
        tx.tell(f"The GM changes {old.name}: {'; '.join(changes)}.", new)
        tx.put_override(new, old)
    return tx.get(Thing, old.id)
