"""The ways in which a request to Discord fails, and what each means."""

import logging
from enum import IntEnum

import aiohttp
import discord

log = logging.getLogger(__name__)


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_EDITS = 30046
    TOO_LARGE = 40005
    ALREADY_ANSWERED = 40060
    MISSING_ACCESS = 50001
    EMPTY = 50006
    MISSING_PERMISSIONS = 50013
    INVALID_BODY = 50035
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005
    AUTOMOD = 200000
    LINK_FILTER = 240000


UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
GONE = (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)
FILTERED = (Code.AUTOMOD, Code.LINK_FILTER)
UNFIT = (*FILTERED, Code.INVALID_BODY, Code.EMPTY, Code.TOO_LARGE)


def refused(error: BaseException) -> bool:
    """Whether Discord refused the request itself, so that repeating it will not help."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def why_unfit(error: discord.HTTPException) -> str:
    """Explain one of the UNFIT errors, which are about a message's own contents."""
    if error.code in FILTERED:
        return (
            "Discord's AutoMod or link filter blocked my message. Rename whatever it objects to,"
            " or have a server manager exempt my role."
        )
    log.error("Discord refused a message as malformed", exc_info=error)
    return "Discord refused my message. That is my fault: please tell whoever hosts the bot."
