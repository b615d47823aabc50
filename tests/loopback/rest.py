"""The REST routes. A handler's name is the name by which faults and rate limits know it."""

from typing import NamedTuple

from discord import ChannelType

from tests.loopback.errors import ApiError
from tests.loopback.world import Message

MESSAGES = "/channels/{channel}/messages"
MESSAGE = MESSAGES + "/{message}"
WEBHOOK = "/webhooks/{application}/{token}"
ROUTES = []


def route(method: str, path: str):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


def find(things: dict, key, code: int):
    if key not in things:
        raise ApiError(code)
    return things[key]


class Call(NamedTuple):
    discord: object
    path: dict
    query: dict
    body: dict
    files: dict

    def channel(self, *needed: str):
        channel = find(self.discord.channels, int(self.path["channel"]), 10003)
        channel.require(*needed)
        return channel

    def message(self, *needed: str, changing=False):
        channel = self.channel(*needed)
        if "read_message_history" in needed:
            channel.require_history()
        message = find(channel.messages, int(self.path["message"]), 10008)
        if changing and channel.archived:
            raise ApiError(50083)
        return message

    def exchange(self):
        exchange = find(self.discord.exchanges, self.path["token"], 10015)
        exchange.require_token()
        return exchange

    def reply(self):
        name, original = self.path["message"], self.exchange().original
        message = original if name == "@original" else self.discord.messages.get(int(name))
        if message is None or message.deleted:
            raise ApiError(10008)
        return message


@route("GET", "/users/@me")
def login(call):
    return call.discord.me.payload()


@route("GET", "/oauth2/applications/@me")
def application(call):
    me = call.discord.me
    return {
        "id": str(me.id),
        "name": me.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": me.payload(),
        "verify_key": "",
        "flags": 0,
        "privacy_policy_url": "https://gadgeteer.invalid/privacy",
        "approximate_guild_count": len(call.discord.guilds),
    } | call.discord.application


@route("GET", "/gateway/bot")
def find_gateway(call):
    gateway = call.discord.gateway
    logins = {"total": 1000, "remaining": 1000 - gateway.identifies, "reset_after": 86_400_000}
    return {
        "url": gateway.url,
        "shards": gateway.shards,
        "session_start_limit": logins | {"max_concurrency": 1},
    }


@route("GET", "/applications/{application}/commands")
def list_commands(call):
    return list(call.discord.commands.values())


@route("PUT", "/applications/{application}/commands")
def sync(call):
    discord = call.discord
    owner = {"application_id": str(discord.me.id), "description": ""}
    ids = {name: command["id"] for name, command in discord.commands.items()}
    discord.commands = {
        each["name"]: owner | each | {"id": ids.get(each["name"]) or str(discord.snowflake())}
        for each in call.body
    }
    return list_commands(call)


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(call):
    find(call.discord.guilds, int(call.path["guild"]), 10004)
    return find(call.discord.users, int(call.path["user"]), 10007).member()


@route("GET", "/channels/{channel}")
def get_channel(call):
    return call.channel().payload()


@route("POST", MESSAGES)
def send(call):
    discord, channel, nonce = call.discord, call.channel(), call.body.get("nonce")
    channel.require("send_messages_in_threads" if channel.parent else "send_messages")
    if call.body.get("embeds"):
        channel.require("embed_links")
    if call.files:
        channel.require("attach_files")
    if channel.kind is ChannelType.forum:
        raise ApiError(50008)
    if channel.locked:
        raise ApiError(160005)
    if len(str(nonce)) > 25:
        raise ApiError(50035)
    message = discord.nonces.get(nonce) if call.body.get("enforce_nonce") else None
    if message is None:
        message = Message(discord.snowflake(), channel, discord.me)
        message.write(call.body, call.files)
        if channel.archived:
            channel.archive(False)
        message.publish()
        discord.nonces[nonce] = message
    elif message.deleted:
        raise ApiError(10008)
    # Only this response carries the nonce: a message fetched later has none.
    return message.payload() | {"nonce": nonce}


@route("GET", MESSAGES)
def history(call):
    channel, limit = call.channel(), int(call.query.get("limit", 50))
    channel.require_history()
    if not channel.permissions.read_message_history:
        return []
    after, before = int(call.query.get("after", -1)), int(call.query.get("before", 2**64))
    found = [message for message in channel.messages.values() if after < message.id < before]
    page = found[:limit] if "after" in call.query else found[-limit:]
    return [message.payload() for message in reversed(page)]


@route("GET", MESSAGE)
def get_message(call):
    return call.message("read_message_history").payload()


@route("PATCH", MESSAGE)
def edit(call):
    message = call.message(changing=True)
    message.write(call.body, call.files)
    message.announce("MESSAGE_UPDATE")
    return message.payload()


@route("PUT", MESSAGES + "/pins/{message}")
def pin(call):
    discord, message = call.discord, call.message("pin_messages", changing=True)
    if not message.pinned:
        message.pinned = True
        Message(discord.snowflake(), message.channel, discord.me, pin_of=message).publish()


@route("DELETE", MESSAGE)
def delete(call):
    call.message(changing=True).delete()


@route("PUT", MESSAGE + "/reactions/{emoji}/@me")
def react(call):
    message, emoji = call.message("read_message_history", changing=True), call.path["emoji"]
    if emoji not in message.emoji:
        message.channel.require("add_reactions")
        if len(message.emoji) >= 20:
            raise ApiError(30010)
    message.react(call.discord.me, emoji)


@route("DELETE", MESSAGE + "/reactions/{emoji}/@me")
def unreact(call):
    call.message(changing=True).react(call.discord.me, call.path["emoji"], remove=True)


@route("GET", MESSAGE + "/reactions/{emoji}")
def reactors(call):
    key = (call.path["emoji"], call.query.get("type") == "1")
    users = sorted(call.message("read_message_history").reactions.get(key, []), key=lambda u: u.id)
    later = [user.payload() for user in users if user.id > int(call.query.get("after", 0))]
    return later[: int(call.query.get("limit", 25))]


@route("POST", "/interactions/{interaction}/{token}/callback")
def respond(call):
    return find(call.discord.exchanges, call.path["token"], 10062).respond(call.body, call.files)


@route("POST", WEBHOOK)
def follow_up(call):
    return call.exchange().follow_up(call.body, call.files).payload()


@route("GET", WEBHOOK + "/messages/{message}")
def get_reply(call):
    return call.reply().payload()


@route("PATCH", WEBHOOK + "/messages/{message}")
def edit_reply(call):
    return call.exchange().edit(call.reply(), call.body, call.files).payload()


@route("DELETE", WEBHOOK + "/messages/{message}")
def delete_reply(call):
    call.reply().delete()
