"""Putting words together. It needs nothing else, so that pure rules may use it."""

_WRITTEN = {"tls": "TLs", "doesnt": "doesn't"}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_abbreviations(name: str) -> str:
    """An option's or a figure's name, with the capitals and apostrophes that code leaves out."""
    return " ".join(_WRITTEN.get(word.lower(), word) for word in name.split(" "))
