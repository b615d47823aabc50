"""What the bot said, as a test reads it."""

import re

from simcord import ResponseMessage
from simcord.backend.models import ResponseKind

from bot.runtime.command_mentions import COMMAND_MENTION, without_ids
from bot.table.simulator import interaction_of
from tests.limits import BUTTON, LABEL, TEXT_INPUT, embed_texts, walk

MENU = 3
MARKUP = re.compile(r"\\([^\w\s]|_)|\*\*|\u200b")


def pick(wanted, labels):
    """The label that is `wanted`, or else the only one that contains it."""
    if wanted in labels:
        return wanted
    found = [label for label in labels if wanted.casefold() in label.casefold()]
    assert len(found) == 1, f"{wanted!r} must match exactly one of {list(labels)}"
    return found[0]


class Reply:
    """A post, or everything sent in answer to one interaction. It follows later edits."""

    def __init__(self, env, messages, result=None):
        self.env = env
        self.stored = messages
        self.result = result

    @classmethod
    def to(cls, env, result):
        interaction = interaction_of(result)
        assert interaction.responded, "The application did not respond"
        assert not interaction.loading, "The bot deferred, and never answered"
        sent = [result.response, *result.followups]
        if interaction.response_kind is ResponseKind.DEFERRED_UPDATE and result.followups:
            del sent[0]
        elif interaction.response_kind is ResponseKind.UPDATE and result.followups:
            sent = sent if result.response.ephemeral else sent[1:]
        return cls(env, [env.backend.get_message(m.channel_id, m.id) for m in sent if m], result)

    @property
    def modal(self):
        return self.result and self.result.modal

    @property
    def raw(self):
        parts = [self.modal["title"]] if self.modal else []
        for message in self.stored:
            parts.append(message.content)
            parts += [text for embed in message.embeds for _, text, _ in embed_texts(embed)]
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        return MARKUP.sub(r"\1", without_ids(self.raw))

    @property
    def tappable(self):
        """The commands that it mentions."""
        return COMMAND_MENTION.findall(self.raw)

    @property
    def private(self):
        return all(message.is_ephemeral for message in self.stored)

    @property
    def message(self):
        return ResponseMessage(self.env, self.stored[0]).message

    @property
    def pings(self):
        return [user for message in self.stored for user in message.ping_user_ids]

    @property
    def files(self):
        attached = [file for message in self.stored for file in message.attachments]
        return {file["filename"]: self.env.backend.cdn.get(file["url"]) for file in attached}

    @property
    def buttons(self):
        return [label for label, _, _ in self._buttons()]

    def button(self, wanted):
        """The message that bears a button, and the button's custom id."""
        label = pick(wanted, self.buttons)
        return next(button[1:] for button in self._buttons() if button[0] == label)

    def _buttons(self):
        for message in self.stored:
            for part in walk(message.components):
                if part["type"] == BUTTON:
                    bearer = ResponseMessage(self.env, message)
                    yield part.get("label", ""), bearer, part.get("custom_id")

    @property
    def menus(self):
        """The labels that each menu offers, by its placeholder."""
        return {
            menu["placeholder"]: [option["label"] for option in menu["options"]]
            for _, menu in self._menus()
        }

    @property
    def entries(self):
        return [label for labels in self.menus.values() for label in labels]

    def entry(self, wanted):
        """The message that bears a menu's entry, that menu's custom id, and the entry's value."""
        label = pick(wanted, self.entries)
        return next(
            (bearer, menu["custom_id"], option["value"])
            for bearer, menu in self._menus()
            for option in menu["options"]
            if option["label"] == label
        )

    def _menus(self):
        for message in self.stored:
            for part in walk(message.components):
                if part["type"] == MENU:
                    yield ResponseMessage(self.env, message), part

    @property
    def is_board(self):
        return not self.private and "New…" in self.buttons

    @property
    def form(self):
        if not self.modal:
            return None
        return {label: field.get("value") or "" for label, field in self.fields.items()}

    @property
    def fields(self):
        return {
            part["label"]: part.get("component", part)
            for part in walk(self.modal["components"])
            if part["type"] in (LABEL, TEXT_INPUT) and part.get("label")
        }

    def __contains__(self, text):
        """A number must match whole: "3 RAPs" is not in "13 RAPs", nor "$5" in "$5,000"."""
        before = r"(?<!\d)(?<!\d[.,])" if text[:1].isdigit() else ""
        after = r"(?![.,]?\d)" if text[-1:].isdigit() else ""
        return re.search(before + re.escape(text) + after, self.text) is not None

    def __eq__(self, other):
        return isinstance(other, Reply) and (self.stored, self.modal) == (other.stored, other.modal)

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"
