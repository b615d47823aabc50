"""Text that only a programmer should see, and hints that a reader could not follow."""

import re

PROGRAMMERS_TEXT = re.compile(
    r"(?i:\b(?:input|tuple|list|string|dictionary|value|decimal) should (?:be|have|match)\b"
    r"|\bfield required\b|\bextra inputs\b|\bvalue error,|\bvalidation errors? for\b"
    r"|\bafter validation\b|\bunexpected keyword\b|errors\.pydantic)"
    r"|\bTraceback \(|\b[A-Z][a-z]+Error\b|\bNoneType\b|\b(?:Decimal|Fraction)\(|<class '"
    r"| object at 0x|<[A-Z]\w+\.[A-Z_]+: "
)
COMMAND = re.compile(r"(?<![^\s(])/[a-z]")


def check_words(sent):
    """Fail if a request to Discord holds the words of Python or of a library."""
    for text in _texts(sent):
        assert not PROGRAMMERS_TEXT.search(text), f"A user was told: {text}"
    message = sent.get("data") or sent if isinstance(sent, dict) else {}
    for embed in message.get("embeds") or ():
        footer = embed.get("footer", {}).get("text", "")
        assert not COMMAND.search(footer), f"A command cannot be tapped in a footer: {footer}"


def _texts(sent):
    if isinstance(sent, str):
        yield sent
    elif isinstance(sent, dict | list):
        for inner in sent.values() if isinstance(sent, dict) else sent:
            yield from _texts(inner)
