"""The one family of errors that users read."""

from collections.abc import Callable, Mapping
from typing import Any

_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}

# By how the validation library's name for the fault begins. The first that fits is taken.
_REQUIREMENTS = {
    "missing": "it must be given",
    "extra_forbidden": "it does not belong there",
    "unexpected_": "it does not belong there",
    "string_pattern": "it holds a character that is not allowed there, such as a line break",
    "string": "it must be text",
    "int": "it must be a whole number",
    "float": "it must be a number",
    "decimal": "it must be a number",
    "finite": "it must be a number",
    "bool": "it must be yes or no",
    "date": "it must be a date",
    "timezone": "it must have a time zone",
    "enum": "it must be one of the usual choices",
    "literal": "it must be one of the usual choices",
    "list": "it must be a list",
    "tuple": "it must be a list",
}


class Refusal(Exception):
    """A request that cannot be met. Its message is plain text: the cause, and what to do."""


class NoCampaign(Refusal):
    """The channel plays in no campaign. The answer can go on to name the user's own."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} {advice}")
        self.cause = cause


def quoted(typed: str, *, limit: int = 40) -> str:
    """What a user typed, short enough to repeat in a refusal."""
    text = " ".join(typed.split())
    return f"“{text}”" if len(text) <= limit else f"“{text[: limit - 1]}…”"


def requirement(fault: Mapping[str, Any], show: Callable[[Any], str] | None = None) -> str:
    """One of pydantic's faults, in a user's words. `show` gives a limit in the figure's units."""
    kind, details = fault["type"], fault.get("ctx", {})
    for key, bound in _BOUNDS.items():
        if key in details:
            return f"it must be {bound} {(show or _plain)(details[key])}"
    units = "characters" if kind.startswith("string") else "entries"
    if "max_length" in details:
        most = details["max_length"]
        return f"it can have at most {most:,} {units}" if most > 1 else "there can be only one"
    if "min_length" in details:
        least = details["min_length"]
        return f"it needs at least {least:,} {units}" if least > 1 else "it cannot be empty"
    if kind == "value_error":
        return str(details["error"]).rstrip(".")
    fitting = (words for start, words in _REQUIREMENTS.items() if kind.startswith(start))
    return next(fitting, "it is not in the right form")


def _plain(limit: object) -> str:
    return f"{limit:,.15g}" if isinstance(limit, int | float) else str(limit)
