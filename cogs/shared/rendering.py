"""A card as a Discord message, inside Discord's limits whatever the card holds."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import discord

from bot.common.cards import Button, Card, Menu, Tone
from bot.common.quantities import counted
from cogs.shared.markup import body_within, escape_within, plain

CONTENT = 2000
TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
FIELDS = 25
EMBED = 6000
ROWS = 5
BUTTONS_A_ROW = 5
OPTION = 100
LABEL = 80
_ROOM_TO_SAY_MORE = 60

ON_PANEL = "|"

COLOURS = {
    Tone.PLAIN: 0x4F7CAC,
    Tone.WAITING: 0xE0A030,
    Tone.GOOD: 0x3FA66B,
    Tone.BAD: 0xC8473F,
    Tone.SECRET: 0x7E57C2,
}


Control = dict[str, Any]
"""A button or a menu, as Discord's API takes it."""

_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_SELECT = discord.ComponentType.select.value
_PRIMARY = discord.ButtonStyle.primary.value
_SECONDARY = discord.ButtonStyle.secondary.value


class ControlRows(discord.ui.View):
    """Presses are routed by their id, so discord.py need keep no object for each control."""

    def __init__(self, rows: list[list[Control]]) -> None:
        super().__init__(timeout=None)
        self.rows = rows
        self.stop()

    @property
    def controls(self) -> list[Control]:
        return [control for row in self.rows for control in row]

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": row} for row in self.rows]


class Drawn(NamedTuple):
    message: dict[str, Any]
    """Keyword arguments for sending it."""
    left_out: int
    """How many lines did not fit."""


def draw(card: Card, mark: str = "") -> Drawn:
    """A card of a few bare lines is an ordinary message; any other is an embed."""
    message: dict[str, Any] = {}
    content, left_out = " ".join(f"<@{user}>" for user in card.pings), 0
    bare = not (card.title or card.sections or card.footer or card.pings)
    if bare and len(text := "\n".join(card.lines)) <= CONTENT // 2:
        content = body_within(text, CONTENT)
    else:
        message["embed"], left_out = _embed(card)
    if content:
        message["content"] = content
    if card.pings:
        users = [discord.Object(user) for user in card.pings]
        message["allowed_mentions"] = discord.AllowedMentions(users=users)
    if card.buttons or card.menus:
        message["view"] = ControlRows(_rows(card, mark))
    return Drawn(message, left_out)


def as_text(card: Card) -> str:
    parts = [card.title, *card.lines]
    for heading, lines in card.sections:
        parts += ["", heading, *lines] if lines else []
    return plain("\n".join(parts).strip())


def control_mark(*, panel: int | None = None) -> str:
    """What, in the id of each control, says which panel it is on."""
    return "" if panel is None else f"{panel}{ON_PANEL}"


def clipped(text: str, most: int) -> str:
    text = plain(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"


def custom_id(verb: str, args: Iterable[int | str]) -> str:
    return ":".join((verb, *map(str, args)))


def _embed(card: Card) -> tuple[discord.Embed, int]:
    title, footer = escape_within(card.title, TITLE), plain(card.footer)[:TITLE]
    room = EMBED - _ROOM_TO_SAY_MORE - len(title) - len(footer)
    # The sections are the body of a card, so a long preamble must leave room for them.
    blocks, left_out = _pack(card.lines, DESCRIPTION, room // 2 if card.sections else room, most=1)
    embed = discord.Embed(title=title, description="".join(blocks), colour=COLOURS[card.tone])
    room -= sum(map(len, blocks))
    fields = 0
    for heading, lines in card.sections:
        name = escape_within(heading, TITLE)
        blocks, more = _pack(lines, FIELD, room - len(name), most=FIELDS - fields)
        left_out += more
        for block in blocks:
            embed.add_field(name=name, value=block, inline=False)
            room, fields, name = room - len(name) - len(block), fields + 1, "\u200b"
    if left_out:
        footer = f"{counted(left_out, 'more line')} did not fit{' · ' if footer else ''}{footer}"
    if footer:
        embed.set_footer(text=footer)
    return embed, left_out


def _pack(lines: tuple[str, ...], size: int, room: int, *, most: int) -> tuple[list[str], int]:
    """Whole lines in at most `most` blocks of `size`, and the number that are left over."""
    blocks: list[str] = []
    for index, line in enumerate(lines):
        text = body_within(line, size)
        joins = bool(blocks) and len(blocks[-1]) + 1 + len(text) <= size
        room -= len(text) + 1
        if room < 0 or (not joins and len(blocks) == most):
            return blocks, len(lines) - index
        if joins:
            blocks[-1] += f"\n{text}"
        else:
            blocks.append(text)
    return blocks, 0


def _rows(card: Card, mark: str) -> list[list[Control]]:
    unique: dict[str, Button] = {}
    for button in card.buttons:
        unique.setdefault(mark + custom_id(button.verb, button.args), button)
    buttons = [_button(button, id) for id, button in unique.items()]
    starts = range(0, len(buttons), BUTTONS_A_ROW)[: ROWS - len(card.menus)]
    rows = [buttons[start : start + BUTTONS_A_ROW] for start in starts]
    return rows + [[_menu(menu, mark + custom_id(menu.verb, menu.args))] for menu in card.menus]


def _button(button: Button, id: str) -> Control:
    style = _PRIMARY if button.primary else _SECONDARY
    return {"type": _BUTTON, "style": style, "label": clipped(button.label, LABEL), "custom_id": id}


def _menu(menu: Menu, id: str) -> Control:
    options = []
    for label, value, description in menu.options:
        options.append({"label": clipped(label, OPTION), "value": str(value)})
        if description:
            options[-1]["description"] = clipped(description, OPTION)
    title = clipped(menu.placeholder, OPTION)
    return {"type": _SELECT, "custom_id": id, "placeholder": title, "options": options}
