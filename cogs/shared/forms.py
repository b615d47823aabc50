"""Forms: drawing one, reading its answers, and opening it again after a refusal."""

import logging
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import discord
from pydantic import TypeAdapter

from bot.campaign.verbs import CampaignVerb
from bot.common.cards import Button, Verb
from bot.common.errors import Refusal
from bot.runtime.faults import UNDELIVERED, UNFIT
from cogs.shared import Interaction
from cogs.shared.places import campaign_here
from cogs.shared.rendering import OPTION, clipped, custom_id
from cogs.shared.responses import mark_of
from db import drafts

log = logging.getLogger(__name__)

BOX = 4000
MOST_BOXES = 5
TITLE = 45
MOST_RADIO_BUTTONS = 5
MOST_CHECKBOXES = 10
FORMS_REMEMBERED = 1000
YES, NO = "yes", "no"
CORRECT = "Correct it"


class Input(StrEnum):
    TEXT = "text"
    ONE = "one"
    """One of `choices`: radio buttons if there are few, and else a menu."""
    SEVERAL = "several"
    """Any of `choices`, a line each in the answer: checkboxes if there are few."""
    FLAG = "flag"
    USER = "user"
    CHANNEL = "channel"
    """A text channel, or one of the types that `choices` names."""
    FILE = "file"
    """Discord cannot show it filled in, so a form that is reopened asks for it again."""


class Box(NamedTuple):
    """One question of a form. Its answer is text, whatever its input: an id, or YES or NO."""

    key: str
    label: str
    value: str = ""
    long: bool = False
    required: bool = False
    hint: str | None = None
    input: Input = Input.TEXT
    choices: tuple[str, ...] = ()
    longest: int = BOX


class Form(NamedTuple):
    title: str
    id: str
    boxes: tuple[Box, ...]


_FORM = TypeAdapter(Form)
# A submission does not repeat the questions. One that crosses a restart cannot be reopened.
_open: OrderedDict[tuple[int, str], Form] = OrderedDict()


async def open_form(
    interaction: Interaction,
    title: str,
    verb: Verb,
    args: Sequence[int | str],
    boxes: Sequence[Box],
) -> None:
    await _show(interaction, Form(title, mark_of(interaction) + custom_id(verb, args), (*boxes,)))


def answers(interaction: Interaction) -> dict[str, str]:
    """The answer in each box of a submitted form, by key."""
    data: Any = interaction.data
    return dict(_answers(data["components"]))


def attachment(interaction: Interaction, id: str) -> discord.Attachment:
    """The file that a box of this submission names."""
    data: Any = interaction.data
    return discord.Attachment(data=data["resolved"]["attachments"][id], state=interaction._state)


async def keep_refused(interaction: Interaction) -> tuple[Button, ...]:
    """The button that opens a refused form again, with all that was typed."""
    data: Any = interaction.data
    if "components" not in data or (campaign := campaign_here(interaction)) is None:
        return ()
    if (form := _open.get((interaction.user.id, data["custom_id"]))) is None:
        return ()
    typed = answers(interaction)
    form = form._replace(boxes=tuple(b._replace(value=typed.get(b.key, "")) for b in form.boxes))
    database = interaction.client.store.database
    id = await drafts.save(database, campaign, interaction.user.id, interaction.id, form)
    return (Button(CORRECT, CampaignVerb.FORM_REOPEN, (id,), primary=True),)


async def load_draft(interaction: Interaction, id: int) -> Any:
    database, campaign = interaction.client.store.database, campaign_here(interaction) or 0
    if (draft := await drafts.load(database, campaign, interaction.user.id, id)) is None:
        raise Refusal("That draft has been sent, changed or dropped since.")
    return draft


async def reopen(interaction: Interaction, id: int) -> None:
    await _show(interaction, _FORM.validate_python(await load_draft(interaction, id)))


async def _show(interaction: Interaction, form: Form) -> None:
    if interaction.response.is_done():
        raise Refusal("The bot was too busy to open the form. Please try again.")
    modal = discord.ui.Modal(title=clipped(form.title, TITLE), custom_id=form.id)
    for box in form.boxes:
        label, hint = clipped(box.label, TITLE), box.hint and clipped(box.hint, OPTION)
        modal.add_item(discord.ui.Label(text=label, description=hint, component=_component(box)))
    modal.stop()
    _open.pop(key := (interaction.user.id, form.id), None)
    _open[key] = form
    if len(_open) > FORMS_REMEMBERED:
        _open.popitem(last=False)
    try:
        await interaction.response.send_modal(modal)
    except UNDELIVERED as error:
        if getattr(error, "code", None) in UNFIT:
            raise  # The form itself is at fault, and the user can still be told.
        log.warning("A form was not delivered: %s", error)


def _component(box: Box) -> discord.ui.Item[Any]:
    ui, chosen, count = discord.ui, box.value.splitlines(), len(box.choices)
    common: dict[str, Any] = {"custom_id": box.key, "required": box.required}
    options: list[dict[str, Any]] = [
        {"label": clipped(each, OPTION), "value": each[:OPTION], "default": each in chosen}
        for each in box.choices
    ]
    least = int(box.required)
    match box.input:
        case Input.FLAG:
            return ui.Checkbox(custom_id=box.key, default=box.value == YES)
        case Input.USER:
            users = [discord.Object(id) for id in chosen]
            return ui.UserSelect(min_values=least, default_values=users, **common)
        case Input.FILE:
            return ui.FileUpload(min_values=least, max_values=1, **common)
        case Input.CHANNEL:
            kinds = [discord.ChannelType[kind] for kind in box.choices or ["text"]]
            return ui.ChannelSelect(min_values=least, channel_types=kinds, **common)
        case Input.ONE if 1 < count <= MOST_RADIO_BUTTONS:
            return ui.RadioGroup(options=[discord.RadioGroupOption(**o) for o in options], **common)
        case Input.SEVERAL if count <= MOST_CHECKBOXES:
            boxes = [discord.CheckboxGroupOption(**option) for option in options]
            return ui.CheckboxGroup(options=boxes, min_values=least, max_values=count, **common)
        case Input.ONE | Input.SEVERAL:
            most = 1 if box.input is Input.ONE else count
            listed = [discord.SelectOption(**option) for option in options]
            return ui.Select(options=listed, min_values=least, max_values=most, **common)
    style = discord.TextStyle.paragraph if box.long else discord.TextStyle.short
    text = box.value
    if len(text) > box.longest:  # Between items, so that no figure loses a digit.
        text = text[: max(text.rfind(mark, 0, box.longest) for mark in ",;\n") + 1]
    return ui.TextInput(default=text or None, style=style, max_length=box.longest, **common)


def _answers(components: list[Any]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" not in component:
            yield from _answers(component.get("components") or [component["component"]])
        elif isinstance(value := component.get("value"), bool):
            yield component["custom_id"], YES if value else NO
        else:
            yield component["custom_id"], value or "\n".join(component.get("values") or ())
