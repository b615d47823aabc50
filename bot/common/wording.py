"""Putting words together. It needs nothing else, so that pure rules may use it."""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_abbreviations(name: str) -> str:
    """An option's or a figure's name, with capitals for the longer abbreviations in it."""
    return " ".join("TLs" if word == "tls" else word for word in name.split(" "))
