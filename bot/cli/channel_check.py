"""Tries in one channel all that the bot does by itself, and then deletes what it posted.

It is safe beside a running bot: it opens no gateway session, changes no command, and plays its
campaigns in a temporary database.
"""

import asyncio
import pkgutil
import signal
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import discord

from bot.cli.report import Report
from bot.engine.approval import REACTIONS
from bot.runtime.command_mentions import MENTIONS
from bot.runtime.errors import unreachable
from bot.runtime.faults import FILTERED, UNDELIVERED, UNFIT, Code, refused

Message = dict[str, Any]

SAMPLE_CARDS = "cogs.samples:sample_cards"
"""By name, as the client loads its extensions, since nothing in `bot` imports `cogs`."""
MARK = "-# A test by gadgeteer doctor, which will delete it."
"""No campaign's post can end with this, because users' text never formats."""
SEARCHED = 500
REQUEST_SECONDS = 60
NO_SUCH_CHANNEL = "Turn on Developer Mode in Discord, and use Copy Channel ID on a text channel."


class Interrupted(Exception):
    """Raised between requests, so that none is left in doubt."""


class Wrong(Exception):
    """Discord took a request, but did not do all that it asked."""


class ChannelCheck:
    def __init__(self, client: discord.Client, channel: int, report: Report) -> None:
        self.client = client
        self.channel = client.get_partial_messageable(channel)
        self.report = report
        self.sent: list[discord.Message] = []
        self.stopping = False

    async def run(self) -> None:
        with self._stopped_by_signals():
            try:
                await self._try_everything()
            except Interrupted:
                self.report.fix("Channel", "The check was interrupted. Run it again.")
            finally:
                self.stopping = False
                await self._clean_up()

    @contextmanager
    def _stopped_by_signals(self) -> Iterator[None]:
        def stop(*_: object) -> None:
            self.stopping = True

        names = {"SIGINT", "SIGTERM", "SIGHUP"}  # Windows has no SIGHUP.
        before = {each: signal.signal(each, stop) for each in signal.Signals if each.name in names}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    async def _try_everything(self) -> None:
        async with self._step("Channel", "View Channel"):
            place = await self.client.fetch_channel(self.channel.id)
            if not isinstance(place, discord.abc.Messageable) or not hasattr(place, "guild"):
                raise Wrong(f"A campaign needs a text channel or thread. {NO_SUCH_CHANNEL}")
            sending = "Send Messages" + " in Threads" * isinstance(place, discord.Thread)
            async with self._step("Posting", sending, ok=f"It can post in #{place.name}."):
                await self._send({"content": "Sample cards follow. This takes about two minutes."})
        if not self.sent:
            return
        cards = await self._sample_cards()
        name = next(name for name in cards if name.startswith("board"))
        board, posted = cards.pop(name), None
        async with self._step("Board", "Embed Links", ok="It was posted."):
            posted = await self._send(board)
        if posted:  # Or else every card would be refused for the same reason.
            await self._post_all(cards)
            await self._work_on(posted, board)

    async def _sample_cards(self) -> dict[str, Message]:
        async with self._step("Commands"):
            MENTIONS.learn(await discord.app_commands.CommandTree(self.client).fetch_commands())
        with tempfile.TemporaryDirectory(prefix="gadgeteer-") as folder:
            return dict(await pkgutil.resolve_name(SAMPLE_CARDS)(Path(folder, "samples.db")))

    async def _post_all(self, cards: dict[str, Message]) -> None:
        before = len(self.sent)
        for name, card in cards.items():
            needs, ok = "Embed Links", None
            if "files" in card:
                needs, ok = "Attach Files", "Its picture was posted."
            async with self._step(f"The {name}", needs, ok=ok):
                await self._send(card)
        if len(self.sent) - before == len(cards):
            self.report.ok("Cards", f"All {len(cards)} kinds were posted.")

    async def _work_on(self, message: discord.Message, card: Message) -> None:
        emoji = [*REACTIONS]
        async with self._step("Reactions", "Add Reactions and Read Message History", ok="Added."):
            for each in emoji:
                await message.add_reaction(each)
        embed = card["embed"].set_footer(text="Edited")
        async with self._step("Editing", "Embed Links", ok="The board was edited."):
            message = await message.edit(embed=embed)
        async with self._step("Pinning", "Pin Messages", ok="The board was pinned."):
            await message.pin()
        async with self._step("Reading", "Read Message History", ok="The posts read as sent."):
            await self._read_back(message)

    async def _read_back(self, board: discord.Message) -> None:
        """After a crash, the bot finds its posts in the history, and its GM's reactions on them."""
        fetched = await self.channel.fetch_message(board.id)
        for reaction in fetched.reactions:
            if reaction.me and self.client.user not in [user async for user in reaction.users()]:
                raise Wrong(f"Discord does not list the bot under its own {reaction.emoji}.")
        found = {each.id: _words(each) async for each in self.channel.history(limit=SEARCHED)}
        sent = {each.id: _words(each) for each in (*self.sent, board)}
        if changed := sum(found.get(id) != words for id, words in sent.items()):
            raise Wrong(
                f"{changed} of its posts are gone or changed. If another bot moderates this"
                " channel, exempt Gadgeteer's role."
            )

    async def _send(self, card: Message) -> discord.Message:
        for control in card["view"].controls if "view" in card else ():
            # A running bot would take a press for one in the channel's real campaign, and might
            # take this board for its own.
            control.update(disabled=True, custom_id=f"!{control['custom_id']}")
        quiet: Message = {
            "content": f"{card.get('content', '')}\n{MARK}".lstrip(),
            "allowed_mentions": discord.AllowedMentions.none(),
            "silent": True,
        }
        message: discord.Message = await self.channel.send(**card | quiet)
        self.sent.append(message)
        if "embed" in card and not message.embeds:
            raise Wrong("Discord left the card out. Give the bot Embed Links in that channel.")
        return message

    async def _clean_up(self) -> None:
        """The history also has what a lost answer or a killed run left, and notices of pins."""
        ids = {message.id for message in self.sent}
        with suppress(*UNDELIVERED):
            history = self.channel.history(limit=SEARCHED)
            own = [each async for each in history if each.author == self.client.user]
            ids |= {each.id for each in own if each.content.endswith(MARK)}
            pins = (each for each in own if each.type is discord.MessageType.pins_add)
            ids |= {pin.id for pin in pins if pin.reference and pin.reference.message_id in ids}
        left, why = 0, ""
        for id in sorted(ids, reverse=True):
            try:
                await self.channel.get_partial_message(id).delete()
            except UNDELIVERED as error:
                if not isinstance(error, discord.NotFound):
                    left, why = left + 1, str(error)
        if left:
            text = f"{left} of its posts are left ({why}). Run this again, or delete them by hand."
            self.report.fix("Cleaning up", text)
        elif ids:
            self.report.ok("Cleaning up", "All that it posted is deleted.")

    @asynccontextmanager
    async def _step(
        self, name: str, needs: str = "", *, ok: str | None = None
    ) -> AsyncIterator[None]:
        """Reports a failure in the block, and goes on. It `needs` those permissions."""
        if self.stopping:
            raise Interrupted
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                yield
        except Wrong as error:
            self.report.fix(name, str(error))
        except UNDELIVERED as error:
            self.report.fix(name, _remedy(error, needs))
        else:
            if ok:
                self.report.ok(name, ok)


def _words(message: discord.Message) -> list[object]:
    return [(embed.title, embed.description, embed.footer.text) for embed in message.embeds]


def _remedy(error: Exception, needs: str) -> str:
    if not (isinstance(error, discord.HTTPException) and refused(error)):
        return unreachable(error)
    if error.code == Code.UNKNOWN_CHANNEL:
        remedy = NO_SUCH_CHANNEL
    elif error.code == Code.MISSING_ACCESS:
        remedy = (
            "Invite the bot to that server, and give it View Channel there. In a private thread,"
            " mention it. In a voice channel's chat, give it Connect."
        )
    elif error.code == Code.MISSING_PERMISSIONS:
        remedy = f"Give the bot {needs} in that channel."
    elif error.code in (Code.THREAD_LOCKED, Code.THREAD_ARCHIVED):
        remedy = "Have a moderator unlock the thread."
    elif error.code in FILTERED:
        remedy = "Have a server manager exempt the bot's role from AutoMod."
    elif error.code in UNFIT:
        remedy = "That is a fault in Gadgeteer. Please report this line."
    else:
        remedy = "If it happens again, please report this line."
    return f"Discord refused: {' '.join(error.text.split())} ({error.code}). {remedy}"
