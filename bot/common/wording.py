"""Putting words together. It needs nothing else, so that pure rules may use it."""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
