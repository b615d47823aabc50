"""Opens the panels, menus and forms that the board leads to, without taking any action."""

from functools import partial
from itertools import count

from bot.games.catalog import CATALOG
from tests.harness import preset
from tests.limits import TEXT_INPUT

EVERYTHING = "Everything else…"
REVIEWED = {
    str(action.key)
    for game in CATALOG.games
    for panel in game.panels
    for action in panel.actions
    if action.is_reviewed
}


class Tour:
    def __init__(self, table, *, reviews=False):
        """With `reviews`, it also goes on to the further forms of an action that is reviewed."""
        self.table, self.reviews = table, reviews
        self.panels, self.forms = [], set()

    async def take(self, seat, wanted=lambda name: True):
        """Each form is opened once, on the first panel that has it."""
        board = self.table.board
        for label in board.buttons:
            await self._visit(seat, label, partial(seat.click, board, label))
        if EVERYTHING not in board.entries:
            for name in filter(wanted, board.entries):
                await self._visit(seat, name, partial(seat.choose, board, name))
            return
        page, numbers = await seat.choose(board, EVERYTHING), {}
        for number in count():
            if not (names := [name for name in page.entries if name not in numbers]):
                break
            numbers |= dict.fromkeys(names, number)
            if "Next" in page.buttons:
                page = await seat.click(page, "Next")
        for name in filter(wanted, numbers):
            await self._visit(seat, name, partial(self._from_page, seat, numbers[name], name))

    async def _from_page(self, seat, number, name):
        page = await seat.choose(self.table.board, EVERYTHING)
        for _ in range(number):
            page = await seat.click(page, "Next")
        return await seat.choose(page, name)

    async def _visit(self, seat, name, open_panel):
        panel = await open_panel()
        self.panels.append(name)
        for label in (*panel.buttons, *panel.entries):
            asks = label != "Back" if name == "New…" else label.endswith("…")
            offered = label in (*panel.buttons, *panel.entries)
            if not (asks and offered) or label in ("New…", EVERYTHING):
                continue
            control = panel.button(label) if label in panel.buttons else panel.entry(label)
            if (form := (label, control[-1].rpartition(":")[2])) in self.forms:
                continue
            self.forms.add(form)
            opened = await seat.tap(panel, label)
            if not opened.modal or await self._review(seat, opened):
                panel = await open_panel()

    async def _review(self, seat, form):
        """Whether it did, and so replaced the panel."""
        if not (self.reviews and REVIEWED.intersection(form.modal["custom_id"].split(":"))):
            return False
        answers = {
            label: "1" if field["type"] == TEXT_INPUT else field["options"][0]["value"]
            for label, field in form.fields.items()
            if field.get("required") and not preset(field)
        }
        review = await seat.submit(form, answers)
        for label in review.buttons:
            if label.endswith("…"):
                assert (await seat.click(review, label)).modal
        return True
