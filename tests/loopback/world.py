"""Guilds, channels and messages, and the payloads that describe them."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from discord import ChannelType, MessageType, Permissions
from discord.utils import snowflake_time

from tests.loopback.errors import ApiError

EPHEMERAL, LOADING = 1 << 6, 1 << 7
UPLOAD_LIMIT = 10 * 2**20
LONG_AGO = "2020-01-01T00:00:00+00:00"
GRANTED = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
    connect=True,
    pin_messages=True,
)
COMMAND_MENTION = re.compile(r"(?<!\\)<(/[a-z -]+):\d+>")
WORDS = {"content", "title", "description", "name", "value", "text"}


def walk(tree):
    """Every object inside a payload."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from walk(branch)


def words(tree) -> list[str]:
    return [text for node in walk(tree) for key, text in node.items() if key in WORDS and text]


@dataclass(eq=False)
class Guild:
    id: int
    discord: object = field(repr=False)
    channels: list = field(default_factory=list, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "name": "Guild",
            "unavailable": False,
            "owner_id": "1",
            "member_count": 2,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(GRANTED.value)}],
            "members": [self.discord.me.member()],
            "channels": [each.payload() for each in self.channels if not each.parent],
            "threads": [
                each.payload()
                for each in self.channels
                if each.parent and each.admitted and not each.archived
            ],
        }

    def remove_bot(self):
        del self.discord.guilds[self.id]
        self.discord.gateway.dispatch(self, "GUILD_DELETE", {"id": str(self.id)})


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    guild: Guild = field(repr=False)
    kind: ChannelType = ChannelType.text
    parent: "Channel | None" = None
    archived: bool = False
    locked: bool = False
    admitted: bool = True  # False for a private thread that the bot is not in
    denied: Permissions = field(default_factory=Permissions.none)
    readers: tuple = ()  # if any, nobody else but the bot can see it
    blocked_words: set = field(default_factory=set)  # by AutoMod
    messages: dict = field(default_factory=dict, repr=False)  # the public ones, oldest first

    @property
    def posts(self) -> list["Message"]:
        """What the bot has sent to the channel, apart from its replies and its boards."""
        own = (m for m in self.messages.values() if m.author.bot and not m.exchange)
        return [message for message in own if not (message.is_board or message.pin_of)]

    @property
    def boards(self) -> list["Message"]:
        return [message for message in self.messages.values() if message.is_board]

    @property
    def permissions(self) -> Permissions:
        return GRANTED & ~(self.parent or self).denied

    def require(self, *needed: str):
        present = self.admitted and self.guild.id in self.guild.discord.guilds
        if not (present and self.permissions.view_channel):
            raise ApiError(50001)
        if not all(getattr(self.permissions, name) for name in needed):
            raise ApiError(50013)

    def require_history(self):
        if self.kind is ChannelType.voice and not self.permissions.connect:
            raise ApiError(50001)

    def add_bot(self):
        """Someone mentions the bot in this private thread."""
        self.admitted = True
        self.announce("CREATE")
        me = {"id": str(self.id), "user_id": str(self.guild.discord.me.id), "flags": 0}
        self._announce_members(added_members=[me | {"join_timestamp": LONG_AGO}])

    def remove_bot(self):
        self.admitted = False
        self._announce_members(removed_member_ids=[str(self.guild.discord.me.id)])

    def _announce_members(self, **change):
        thread = {"id": str(self.id), "guild_id": str(self.guild.id), "member_count": 2}
        self.dispatch("THREAD_MEMBERS_UPDATE", thread | change)

    def deny(self, *names: str):
        """Take exactly these permissions from the bot. With none, it has them all again."""
        self.denied = Permissions(**dict.fromkeys(names, True))
        self.announce("UPDATE")

    def hide(self, *readers):
        self.readers = readers
        self.announce("UPDATE")

    def archive(self, archived=True, *, locked=False):
        self.archived, self.locked = archived, locked
        self.announce("UPDATE")

    def delete(self):
        del self.guild.discord.channels[self.id]
        self.guild.channels.remove(self)
        self.announce("DELETE")

    def announce(self, change: str):
        if self.admitted:
            self.dispatch(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.payload())

    def dispatch(self, event: str, data: dict):
        self.guild.discord.gateway.dispatch(self.guild, event, data)

    def payload(self):
        common = {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "name": self.name,
            "type": self.kind.value,
        }
        if not self.parent:
            hiding = Permissions(view_channel=bool(self.readers)).value
            everyone = {"id": str(self.guild.id), "type": 0, "deny": hiding}
            me = {"id": str(self.guild.discord.me.id), "type": 1, "allow": hiding}
            readers = [me | {"id": str(user.id)} for user in self.readers]
            overwrites = [everyone, me | {"deny": self.denied.value}, *readers]
            voice = {"bitrate": 64000, "user_limit": 0} if self.kind is ChannelType.voice else {}
            return common | voice | {"position": 0, "permission_overwrites": overwrites}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel = field(repr=False)
    author: object = field(repr=False)
    body: dict = field(default_factory=dict)
    exchange: object = field(default=None, repr=False)  # the interaction that it answers
    files: dict = field(default_factory=dict, repr=False)  # name: bytes
    reactions: dict = field(default_factory=dict)  # (emoji, whether super): users
    deleted: bool = False
    pinned: bool = False
    pin_of: "Message | None" = None  # if this is Discord's notice that one was pinned

    @property
    def private(self) -> bool:
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @cached_property
    def text(self) -> str:
        """All its words, embeds included."""
        parts = [self.body.get(key) for key in ("embeds", "components")]
        sent = "\n".join(words([{"content": self.body.get("content")}, parts]))
        return COMMAND_MENTION.sub(r"\1", sent)

    @cached_property
    def title(self) -> str:
        return "".join(embed.get("title", "") for embed in self.body.get("embeds") or [])

    @property
    def controls(self) -> dict:
        """Its buttons and menus, by label, placeholder or else custom id."""
        return {
            node.get("label") or node.get("placeholder") or node["custom_id"]: node
            for node in walk(self.body.get("components"))
            if "custom_id" in node
        }

    @property
    def emoji(self) -> list[str]:
        return list(dict.fromkeys(emoji for (emoji, _), users in self.reactions.items() if users))

    def write(self, body: dict, files: dict):
        """Set or edit its contents, or refuse them as Discord would."""
        body = self.body | body
        body["flags"] = (body.get("flags") or 0) & ~LOADING | self.body.get("flags", 0) & EPHEMERAL
        draft = Message(self.id, self.channel, self.author, body)
        if any(len(data) > UPLOAD_LIMIT for data in files.values()):
            raise ApiError(40005)
        if len(body.get("content") or "") > 2000 or len("".join(words(body.get("embeds")))) > 6000:
            raise ApiError(50035)
        if not (draft.text or files or self.files or body.get("components")):
            raise ApiError(50006)
        if not draft.private and any(word in draft.text for word in self.channel.blocked_words):
            raise ApiError(200000)
        self.body, self.files = body, files or self.files
        for cached in ("text", "title", "is_board"):
            vars(self).pop(cached, None)

    def publish(self):
        self.channel.guild.discord.messages[self.id] = self
        if not self.private:
            self.channel.messages[self.id] = self
        self.announce("MESSAGE_CREATE")

    def announce(self, event: str):
        if not self.private and self.channel.guild.discord.gateway.wants(event):
            self.channel.dispatch(event, self.payload() | self._place())

    def delete(self):
        self.deleted = True
        if self.channel.messages.pop(self.id, None):
            self.channel.dispatch("MESSAGE_DELETE", {"id": str(self.id)} | self._place())

    def react(self, user, emoji: str, *, burst=False, remove=False):
        users = self.reactions.setdefault((emoji, burst), [])
        if (user in users) != remove:
            return
        event = self._place() | {
            "user_id": str(user.id),
            "message_id": str(self.id),
            "emoji": {"id": None, "name": emoji},
            "burst": burst,
            "type": int(burst),
        }
        if remove:
            users.remove(user)
            self.channel.dispatch("MESSAGE_REACTION_REMOVE", event)
        else:
            users.append(user)
            extra = {"member": user.member(), "message_author_id": str(self.author.id)}
            self.channel.dispatch("MESSAGE_REACTION_ADD", event | extra)

    @cached_property
    def is_board(self) -> bool:
        rows = self.body.get("components") or ()
        return any(part.get("label") == "New…" for row in rows for part in row["components"])

    def _place(self):
        return {"channel_id": str(self.channel.id), "guild_id": str(self.channel.guild.id)}

    def _reaction(self, emoji: str):
        normal, burst = (self.reactions.get((emoji, kind), []) for kind in (False, True))
        return {
            "emoji": {"id": None, "name": emoji},
            "count": len(normal) + len(burst),
            "count_details": {"normal": len(normal), "burst": len(burst)},
            "me": self.channel.guild.discord.me in normal,
        }

    def payload(self):
        discord = self.channel.guild.discord
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": self.author.payload(),
            "type": 20 if self.exchange else 0,
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": self.body.get("flags", 0),
            "attachments": [
                discord.attachment(self.id, name, data) for name, data in self.files.items()
            ],
            "reactions": [self._reaction(emoji) for emoji in self.emoji],
            "timestamp": snowflake_time(self.id).isoformat(),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": self.pinned,
            "tts": False,
        }
        if self.pin_of:
            reference = self._place() | {"message_id": str(self.pin_of.id)}
            payload |= {"type": MessageType.pins_add.value, "message_reference": reference}
        if self.exchange:
            payload["webhook_id"] = payload["application_id"] = str(discord.me.id)
            payload["interaction_metadata"] = self.exchange.metadata()
        return payload
