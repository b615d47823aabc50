"""Work on a gadget that needs the consent of its recipient or its builder, unless they do it."""

from typing import ClassVar, Self

from bot.engine.characters import Character
from bot.engine.consent import HandDice, Party, Request, RequestTerms, players_of
from bot.engine.fields import Id, Name, value
from bot.engine.stale import require_fresh
from bot.engine.transaction import Transaction
from bot.engine.views import View
from bot.games.dc_heroes import building, service
from bot.games.dc_heroes.gadget import Gadget
from bot.games.dc_heroes.rules.actions import read_throws
from bot.games.dc_heroes.rules.construction import Effort


def require_same_attempt(gadget: Gadget, attempts: int) -> None:
    gone = "That attempt has been made, or the design has changed. Its panel has the next step."
    require_fresh(attempts, gadget.attempts, gone)


@value
class GadgetRequest(Request):
    def gadget(self, view: View) -> Gadget:
        return view.get(Gadget, self.thing)


@value
class Start(GadgetRequest):
    """An installation or a repair."""

    kind: ClassVar[str] = "start gadget work request"

    attempts: int
    ability: Name
    worker: Id
    effort: Effort
    rolled: HandDice = ()
    then_the_rest: bool = False

    @classmethod
    def of(cls, plan: building.Plan, rolled: str) -> Self:
        """For an attempt whose dice were rolled by hand."""
        return cls(
            thing=plan.gadget.id,
            attempts=plan.gadget.attempts,
            ability=plan.ability.name,
            worker=plan.worker.id,
            effort=plan.effort,
            rolled=tuple(die for throw in read_throws(rolled) for die in throw),
        )

    def _plan(self, view: View) -> building.Plan:
        gadget = self.gadget(view)
        require_same_attempt(gadget, self.attempts)
        ability = building.next_ability(view, gadget, self.ability)
        return building.plan(view, gadget, ability, self.effort, view.get(Character, self.worker))

    def terms(self, view: View) -> RequestTerms:
        plan = self._plan(view)
        builder, recipient = plan.gadget.people(view)
        # A builder makes routine repairs unasked, but cannot keep the gadget for longer.
        routine = self.effort.time <= 0 or not plan.gadget.handed_over
        party = players_of(recipient, builder if routine else None)
        what = f"have {plan.worker.name} {plan.verb} {plan.gadget.name}'s {plan.ability.name}"
        detail = f"It cannot be used meanwhile: {plan.attempt}."
        if self.rolled and (needed := plan.attempt.action.needed):
            detail += f" They have already rolled {sum(self.rolled)} by hand, needing {needed}."
        return RequestTerms(what, detail, (party,))

    def carry_out(self, tx: Transaction) -> Gadget:
        rolled = " ".join(map(str, self.rolled)) or None
        plan = self._plan(tx)
        return building.start(tx, plan, rolled=rolled, then_the_rest=self.then_the_rest)


@value
class Stop(GadgetRequest):
    kind: ClassVar[str] = "stop gadget work request"

    attempts: int

    def terms(self, view: View) -> RequestTerms:
        gadget = self.gadget(view)
        require_fresh(
            self.attempts, gadget.task and gadget.attempts, f"Nobody is working on {gadget.name}."
        )
        assert gadget.task
        keeper = view.get(Character, gadget.recipient) if gadget.handed_over else None
        what = f"stop work on {gadget.name}'s {gadget.task.ability}"
        detail = "It counts as a failure, and the next attempt waits as long as this would have."
        return RequestTerms(what, detail, (players_of(gadget.worker(view), keeper),), final=True)

    def carry_out(self, tx: Transaction) -> None:
        building.stop(tx, self.gadget(tx))


@value
class Assign(GadgetRequest):
    kind: ClassVar[str] = "assign gadget request"

    builder: Id | None = None
    recipient: Id | None = None

    def _people(self, view: View) -> list[Character | None]:
        ids = self.builder, self.recipient
        return [None if id is None else view.get(Character, id) for id in ids]

    def terms(self, view: View) -> RequestTerms:
        gadget = self.gadget(view)
        was_builder, was_recipient = gadget.people(view)
        builder, recipient = self._people(view)
        changes: list[str] = []
        parties: list[Party] = []
        if recipient:
            changes.append(f"give {gadget.name} to {recipient.name}")
            parties.append(players_of(was_recipient))
        if builder:
            changes.append(f"make {builder.name} the builder of {gadget.name}")
            keeper = was_recipient if gadget.handed_over else was_builder
            parties += [players_of(keeper), players_of(builder)]
        detail = f"Its builder is now {was_builder.name}, and it is for {was_recipient.name}."
        return RequestTerms(", and ".join(changes), detail, tuple(parties))

    def carry_out(self, tx: Transaction) -> Gadget:
        return service.assign(tx, self.gadget(tx), *self._people(tx))


@value
class Scrap(GadgetRequest):
    kind: ClassVar[str] = "scrap gadget request"

    blueprint: bool = False

    def terms(self, view: View) -> RequestTerms:
        gadget = self.gadget(view)
        builder, recipient = gadget.people(view)
        parties = []
        if gadget.handed_over or gadget.parts_bought:
            parties.append(players_of(recipient))
        if self.blueprint or not gadget.handed_over:
            parties.append(players_of(builder))
        blueprint = "is destroyed too" if self.blueprint else "is kept"
        spent = (
            f"The {gadget.paid:,} HP paid for it are lost" if gadget.paid else "Its work is lost"
        )
        detail = f"{spent}, and its blueprint {blueprint}."
        return RequestTerms(f"scrap {gadget.name}", detail, tuple(parties), final=True)

    def carry_out(self, tx: Transaction) -> None:
        service.scrap(tx, self.gadget(tx), blueprint=self.blueprint)
