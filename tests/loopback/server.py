"""The loopback Discord: its state, its HTTP server, and the record of what it was asked."""

import asyncio
import json
import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aiohttp import web
from discord import ChannelType
from discord.utils import time_snowflake

from tests.loopback.clock import SharedClock
from tests.loopback.errors import ApiError
from tests.loopback.faults import Fault
from tests.loopback.gateway import Gateway
from tests.loopback.guard import HOST
from tests.loopback.limits import RateLimits, limited_globally, time_until, too_many
from tests.loopback.rest import ROUTES, Call
from tests.loopback.users import User
from tests.loopback.world import Channel, Guild

CONTENT = web.RequestKey("content", tuple)


class Request(NamedTuple):
    route: str
    channel_id: int | None
    status: int  # 0 if the connection was cut
    at: float  # time.monotonic()
    token: str | None  # of the interaction that it answers


def reply(status: int, body=None, headers=None) -> web.Response:
    if body is None:
        return web.Response(status=status, headers=headers)
    # discord.py takes a charset to mean "not JSON", and a 429 without Via to be a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **(headers or {})}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


def refusal(error: ApiError, headers=None) -> web.Response:
    body = {"code": error.code, "message": error.text}
    return reply(error.status, too_many(0.05) | body if error.status == 429 else body, headers)


async def read(request: web.Request) -> tuple[dict, dict]:
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(parts.pop(None)), parts


class Loopback:
    token = "loopback.not-a-real-token.0123456789"
    deadline = 3.0  # seconds in which an interaction must be acknowledged

    def __init__(self, *, rate_limits=True, shards=1, seed=0):
        self._folder = tempfile.TemporaryDirectory()
        self.clock = SharedClock(Path(self._folder.name, "clock"))
        self.gateway = Gateway(self, shards)
        self.limits = RateLimits() if rate_limits else None
        self.requests: list[Request] = []
        self.faults: list[Fault] = []
        self.application = {}  # overrides what the developer portal says of the bot
        self.guilds, self.channels, self.users, self.messages = {}, {}, {}, {}
        self.commands, self.exchanges, self.nonces, self._uploads = {}, {}, {}, {}
        self._rng = random.Random(seed)
        self._last_id = 0
        self._limited_until = 0
        self.me = User(1 << 50, "Gadgeteer", bot=True)
        self.home = self.guild()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        for method, path, handler in ROUTES:
            app.router.add_route(
                method, "/api/v10" + path, self._endpoint(handler.__name__, self._rest(handler))
            )
        app.router.add_get("/gateway", self._endpoint("connect", self.gateway.connect))
        app.router.add_get("/files/{id}/{name}", self._endpoint("download", self._download))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://{HOST}:{self.port}"
        return self

    async def __aexit__(self, *error):
        self.gateway.drop()
        await self._runner.cleanup()
        self._folder.cleanup()

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(self.clock.now()))
        return self._last_id

    def guild(self, id: int | None = None) -> Guild:
        guild = Guild(id or self.snowflake(), self)
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload() | {"unavailable": None})
        return guild

    def channel(self, name="table", *, guild=None, id=None, **details) -> Channel:
        channel = Channel(id or self.snowflake(), name, guild or self.home, **details)
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        channel.announce("CREATE")
        return channel

    def thread(self, parent: Channel, name="thread") -> Channel:
        return self.channel(name, guild=parent.guild, kind=ChannelType.public_thread, parent=parent)

    def private_thread(self, parent: Channel, name="thread") -> Channel:
        """Commands arrive from it, but the bot can do nothing else there until `add_bot`."""
        kind = ChannelType.private_thread
        return self.channel(name, guild=parent.guild, kind=kind, parent=parent, admitted=False)

    def user(self, name: str, *, id=None, manager=False) -> User:
        user = User(id or self.snowflake(), name, manager=manager)
        self.users[user.id] = user
        return user

    def attachment(self, id: int, name: str, data: bytes) -> dict:
        self._uploads[str(id), name] = data
        url = f"{self.url}/files/{id}/{quote(name)}"
        return {"id": str(id), "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def fail(self, route: str, **how) -> Fault:
        """See Fault for the ways."""
        self.faults.append(fault := Fault(route, **how))
        return fault

    def long_outage(self):
        """Let so much time pass that every nonce is forgotten."""
        self.clock.advance(600)
        self.nonces.clear()

    @contextmanager
    def gateway_outage(self, seconds: float = 12, *, resumable=True):
        """The bot is cut off during the block, at whose end `seconds` pass on the clock.

        It then resumes and hears what it missed, interactions included, too late to answer them.
        Unless `resumable`, it hears none of it, not even that a server has removed it.
        """
        earlier = len(self.exchanges)
        self.gateway.reachable.clear()
        self.gateway.drop(resumable=resumable)
        try:
            yield
        finally:
            for exchange in list(self.exchanges.values())[earlier:]:
                exchange.stale = True
            self.clock.advance(seconds)
            self.gateway.reachable.set()

    def limit_globally(self, seconds: float):
        """For this many real seconds, all but answers to interactions get a global 429."""
        self._limited_until = time.monotonic() + seconds

    def asked(self, route: str, channel: Channel | None = None) -> list[Request]:
        return [
            request
            for request in self.requests
            if request.route == route and (channel is None or request.channel_id == channel.id)
        ]

    async def until(self, condition, seconds: float = 30):
        """Wait for `condition()` to give something true, and return that."""
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110 (any state may be watched)
                await asyncio.sleep(0.01)
        return result

    async def _download(self, request):
        return web.Response(
            body=self._uploads[request.match_info["id"], request.match_info["name"]]
        )

    def _rest(self, handler):
        async def answer(request):
            path = request.match_info
            if "token" not in path and request.headers.get("Authorization") != f"Bot {self.token}":
                return reply(401, {"code": 0, "message": "401: Unauthorized"})
            if "token" not in path and time.monotonic() < self._limited_until:
                headers, excess = limited_globally(time_until(self._limited_until))
                return reply(429, excess, headers)
            headers = {}
            if self.limits:
                headers, excess = self.limits.admit(handler.__name__, request)
                if excess:
                    return reply(429, excess, headers)
            try:
                result = handler(Call(self, path, request.query, *request[CONTENT]))
            except ApiError as error:
                return refusal(error, headers)
            return reply(204 if result is None else 200, result, headers)

        return answer

    def _endpoint(self, route: str, answer):
        async def endpoint(request):
            try:
                request[CONTENT] = await read(request) if request.body_exists else ({}, {})
            except (ConnectionError, ValueError):  # the sender was killed half way
                return reply(400)
            channel_id = int(request.match_info.get("channel", 0)) or None
            fault = next((f for f in self.faults if f.strikes(route, channel_id, self._rng)), None)
            response = await (self._strike(fault, request, answer) if fault else answer(request))
            status = 0 if fault and fault.drop else response.status
            token = request.match_info.get("token")
            self.requests.append(Request(route, channel_id, status, time.monotonic(), token))
            return response

        return endpoint

    async def _strike(self, fault: Fault, request, answer):
        fault.struck += 1
        response = await answer(request) if fault.accepted else None
        if fault.then:
            fault.then()
        await asyncio.sleep(fault.stall)
        if fault.drop:
            if request.transport:
                request.transport.abort()
            return reply(500)
        if fault.hang_up:
            return await self.gateway.hang_up(request)
        if fault.code:
            return refusal(ApiError(fault.code))
        if fault.status:
            return reply(fault.status, too_many(0.05) if fault.status == 429 else {"code": 0})
        return await answer(request) if response is None else response
