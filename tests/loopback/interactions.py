"""One interaction, from the user's act to the bot's last word on it."""

import asyncio
import time

from tests.loopback.errors import ApiError
from tests.loopback.world import EPHEMERAL, LOADING, UPLOAD_LIMIT, Message

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
REPLY, DEFER, DEFER_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
TOKEN_LIFE = 15 * 60


class Exchange:
    """Sent as soon as it is made. Await it for the bot's answer: a deferral is not yet one."""

    def __init__(self, seat, kind: int, data: dict, source: Message | None = None):
        self.seat = seat
        self.discord = discord = seat.channel.guild.discord
        self.id = discord.snowflake()
        self.token = f"token-{self.id}"
        self.kind = kind
        self.sent = data
        self.source = source
        self.callback = None  # the type of the first response
        self.data = None  # and its contents
        self.original = None
        self.messages = []  # all that the bot sent or edited in answer
        self.acknowledged_in = None  # seconds until the first response
        self.answered_in = None  # seconds until the answer
        self.expired = False
        self.stale = False  # its three seconds ran out before the bot could hear of it
        self.refusals = 0  # first responses that came too late
        self._answered = asyncio.Event()
        self._made = discord.clock.now()
        discord.exchanges[self.token] = self
        payload = self._payload(kind, data)
        self._sent = time.perf_counter()
        seat.channel.dispatch("INTERACTION_CREATE", payload)

    def __await__(self):
        return self.answer().__await__()

    async def answer(self, seconds: float = 30):
        async with asyncio.timeout(seconds):
            await self._answered.wait()
        return self

    @property
    def message(self) -> Message:
        return self.messages[0]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def private(self) -> bool:
        return all(message.private for message in self.messages)

    @property
    def choices(self) -> list[str]:
        return [choice["name"] for choice in self.data["choices"]]

    def metadata(self) -> dict:
        """What each message in answer says of this interaction."""
        return {"id": str(self.id), "type": self.kind, "user": self.seat.user.payload()}

    def respond(self, body: dict, files: dict) -> dict:
        waited = time.perf_counter() - self._sent
        if self.callback is not None:
            raise ApiError(40060)
        if self.stale or waited > self.discord.deadline:
            self.refusals += 1
            raise ApiError(10062)
        kind, data = body["type"], body.get("data") or {}
        if kind == REPLY:
            self.original = self._say(data, files)
        elif kind == DEFER:
            self.original = self._blank({"flags": data.get("flags", 0) & EPHEMERAL | LOADING})
            self.original.publish()
        elif kind == DEFER_UPDATE:
            self.original = self.source
        elif kind == UPDATE:
            self.original = self.edit(self.source, data, files)
        else:
            self._finish()
        self.callback, self.data, self.acknowledged_in = kind, data, waited
        answer = {"interaction": {"id": str(self.id), "type": COMMAND}, "resource": {"type": kind}}
        if kind in (REPLY, DEFER, UPDATE):
            answer["interaction"] |= {
                "response_message_id": str(self.original.id),
                "response_message_loading": kind == DEFER,
                "response_message_ephemeral": self.original.private,
            }
            answer["resource"]["message"] = self.original.payload()
        return answer

    def require_token(self):
        if self.callback is None:
            raise ApiError(10015)
        if self.expired or (self.discord.clock.now() - self._made).total_seconds() > TOKEN_LIFE:
            raise ApiError(50027)

    def follow_up(self, body: dict, files: dict) -> Message:
        if self.callback == DEFER and self.original.body["flags"] & LOADING:
            # The placeholder's audience stands, whatever the follow-up asks for.
            flags = (body.get("flags") or 0) & ~EPHEMERAL
            return self.edit(self.original, body | {"flags": flags}, files)
        return self._say(body, files)

    def edit(self, message: Message, body: dict, files: dict) -> Message:
        message.write(body, files)
        message.announce("MESSAGE_UPDATE")
        self._finish(message)
        return message

    def _blank(self, body: dict) -> Message:
        return Message(self.discord.snowflake(), self.seat.channel, self.discord.me, body, self)

    def _say(self, body: dict, files: dict) -> Message:
        message = self._blank({})
        message.write(body, files)
        message.publish()
        self._finish(message)
        return message

    def _finish(self, message: Message | None = None):
        if message and message not in self.messages:
            self.messages.append(message)
        if self.answered_in is None:
            self.answered_in = time.perf_counter() - self._sent
            self._answered.set()

    def _payload(self, kind: int, data: dict) -> dict:
        channel = self.seat.channel
        payload = {
            "id": str(self.id),
            "application_id": str(self.discord.me.id),
            "type": kind,
            "data": data,
            "token": self.token,
            "version": 1,
            "context": 0,
            "guild_id": str(channel.guild.id),
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": self.seat.user.member(),
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": UPLOAD_LIMIT,
            "authorizing_integration_owners": {"0": str(channel.guild.id)},
        }
        return payload | ({"message": self.source.payload()} if self.source else {})
