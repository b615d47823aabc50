"""Plain text made safe for Discord: it can neither format nor ping."""

import re

from bot.common.cards import FENCE
from bot.runtime.command_mentions import MENTIONS

_OWN_MARKUP = re.compile(rf"{FENCE}(\*\*|/|<[@#]\d+>|<t:\d+:F>|<https://[\w./-]+>){FENCE}")
_MARK = re.compile(r"[\\*_~|`\[<]")
_LINE_START = re.compile(r" *(?:[>#]|-(?=[ #])|\d+\.(?= ))")
# Discord makes invites, gifts and templates of its own addresses even when they have no scheme.
_BROKEN_UP = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)|discord(?:app)?(?=\.\w)", re.I)
_HARMLESS = re.compile(r"<(?: |$|=(?![^ ]*>))")


def escape(text: str) -> str:
    if FENCE not in text:
        return _escape(text)
    parts = _OWN_MARKUP.split(text)
    parts[::2] = [_escape(part.replace(FENCE, "")) for part in parts[::2]]
    # A slash that a user typed begins no command, so nothing may precede it as a space does.
    parts[1::2] = ["\u200b/" if part == "/" else part for part in parts[1::2]]
    return "".join(parts)


def escape_within(text: str, limit: int) -> str:
    """Escaped, and cut short if it would then be too long."""
    escaped = escape(text)
    while len(escaped) > limit:
        text = text[: len(text) * (limit - 1) // len(escaped)]
        escaped = f"{escape(text)}…"
    return escaped


def body_within(text: str, limit: int) -> str:
    """For where Discord draws mentions: its commands can be tapped, unless that would cut it."""
    escaped = escape_within(text, limit)
    tappable = MENTIONS.added_to(escaped)
    return tappable if len(tappable) <= limit else escaped


def plain(text: str) -> str:
    """For a file, where the bot's own markup would mean nothing."""
    return _OWN_MARKUP.sub(lambda markup: markup[1].strip("*<>"), text) if FENCE in text else text


def _escape(text: str) -> str:
    if "\n" in text:
        return "\n".join(map(_escape, text.split("\n")))
    text = _MARK.sub(_backslashed, text)
    if start := _LINE_START.match(text):
        text = f"{text[: start.end() - 1]}\\{text[start.end() - 1 :]}"
    if "@" in text or "://" in text or "discord" in text.lower():
        text = _BROKEN_UP.sub("\\g<0>\u200b", text)
    return text


def _backslashed(mark: re.Match[str]) -> str:
    """A "<" means something only when it opens a mention, a link or the like."""
    return mark[0] if _HARMLESS.match(mark.string, mark.start()) else f"\\{mark[0]}"
