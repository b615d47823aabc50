"""The buttons on a proposal's card and in /todo, and the GM's private form."""

from bot.campaign import approval
from bot.campaign.approval import GMForm, Proposal, Verdict
from bot.campaign.records import Thing
from cogs.kit import Ask
from cogs.kit.acting import act, as_gm
from cogs.kit.buttons import Box, answers, button, open_form


@button("approval.decide")
async def decide(ask: Ask, id: int, version: int, verdict: str) -> None:
    await act(ask, lambda a: approval.decide(a, id, version, Verdict(verdict)))


@button("approval.withdraw")
async def withdraw(ask: Ask, id: int) -> None:
    await act(ask, lambda a: approval.withdraw(a, id))


@button("approval.terms")
async def open_terms(ask: Ask, id: int) -> None:
    campaign = await as_gm(ask, "set terms")
    thing = campaign.get(Thing, id)
    form = approval.gm_form(campaign, thing)
    renews = " A change posts a new card." if isinstance(thing, Proposal) else ""
    boxes = (
        (form.terms, "terms", "Terms", f"Edit what follows each colon.{renews}"),
        (form.note, "note", "Note", "The players will see it."),
        (form.secrets, "secrets", "Secrets", "Only GMs ever see these."),
    )
    await open_form(
        ask,
        f"Terms: {thing.name}",
        "approval.set_terms",
        (id, form.fingerprint),
        [
            Box(key, label, text, True, hint=hint)
            for text, key, label, hint in boxes
            if text is not None
        ],
    )


@button("approval.set_terms")
async def set_terms(ask: Ask, id: int, opened: int) -> None:
    form = GMForm(*map(answers(ask).get, GMForm._fields))
    await act(ask, lambda a: approval.set_terms(a, id, form, opened), private=True)
