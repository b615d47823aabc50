"""Files to and from users."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import discord

from bot.common.cards import Card
from bot.common.documents import require_size
from bot.common.errors import Refusal
from bot.runtime import worker
from bot.runtime.faults import UNDELIVERED
from bot.store.saved import is_packed
from cogs.shared import Interaction
from cogs.shared.responses import defer, reply

T = TypeVar("T")

SLOW_TO_SEND = 256 * 2**10
SLOW_TO_PARSE = 256 * 2**10
# The largest file takes a few hundred megabytes to parse, so few are parsed at once.
_PARSERS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="uploads")


async def download(file: discord.Attachment, largest: int) -> bytes:
    """Its size is checked first, since discord.py would read any amount into memory."""
    require_size(file.size, largest)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None


async def parsed(data: bytes, parse: Callable[[bytes], T], *, confined: bool = False) -> T:
    """A large file is parsed in another process, so `parse` must be picklable.

    So is a `confined` one, whose parser cannot be told to stop, with limits on memory and time.
    """
    work = partial(parse, data)
    if confined:
        work = partial(worker.call, partial(worker.confined, work))
    elif len(data) > SLOW_TO_PARSE or is_packed(data):
        work = partial(worker.call, work)
    return await asyncio.get_running_loop().run_in_executor(_PARSERS, work)


async def send_file(interaction: Interaction, card: Card, name: str, data: bytes) -> None:
    """In private. If it is lost, the card alone would be of no use, so it is not kept."""
    if len(data) > SLOW_TO_SEND:
        await defer(interaction)
    await reply(
        interaction, card, private=True, files=[discord.File(io.BytesIO(data), name)], keep=False
    )
