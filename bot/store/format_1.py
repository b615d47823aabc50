"""Databases and exports of format 1, converted once, so that no other module knows that format."""

import json
import re
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.campaign.importing import Impossible
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.common.quantities import split_at_commas
from bot.engine.events import lift_users
from bot.engine.parts import adapter
from bot.games.combining.rules.parts import Part, read_figures
from bot.games.combining.rules.tasks import SkillTask, read_tasks

Json = dict[str, Any]

_KINDS = {"table": "state", "register": "metadata", "mirror": "gm channel"}
_GURPS = ("skills", "forget", "ht", "fatigue", "fatigue_lost", "doesnt_sleep")
_HERO = ("gadgetry", "wealth", "hero_points", "superspeed", "genius", "leadership")
_SETTINGS = {
    "lensman": ("tech_stage", "theory_rolls"),
    "devices": ("patch_tries", "open_rolls"),
    "dc heroes": ("column_shifts",),
}
_TOPICS = {
    "news": ("news", 2),
    "routine": ("news", 1),
    "passed": ("passed", 0),
    "fault": ("fault", 2),
    "breakdown": ("breakdown", 2),
    "tending": ("tending", 1),
    "held": ("held", 1),
}
# A design was stored as the bot printed it, so these need to read nothing else.
_ABILITY = re.compile(r"(//)?([^\d:]+): (\d+)(?://)?(?: \((.*)\))?")
_SIGNED = re.compile(r"(.*?)(?: ([-+]\d+))?")


def upgrade_database(sql: sqlite3.Connection) -> None:
    def on_json(name: str, convert: Callable[..., object]) -> None:
        def converted(body: str | None, *more: str) -> str | None:
            new = body and convert(json.loads(body), *more)
            return body and json.dumps(new, ensure_ascii=False, separators=(",", ":"))

        sql.create_function(name, -1, converted)

    on_json("new_body", _body)
    on_json("new_events", _events)
    on_json(
        "new_undo",
        lambda versions: [[_kind(k), id, old and _body(old, k)] for k, id, old in versions],
    )
    sql.create_function("new_kind", 1, _kind)
    sql.execute("UPDATE records SET body = new_body(body, kind), kind = new_kind(kind)")
    sql.execute(
        "INSERT OR IGNORE INTO named_users SELECT atom, campaign"
        " FROM logs JOIN records ON log = logs.id, json_tree(body)"
        " WHERE kind = 'metadata' AND path IN ('$.members', '$.mentioned')"
    )
    sql.execute("INSERT OR IGNORE INTO named_users SELECT reader, campaign FROM saved_replies")
    sql.execute("UPDATE undo SET overwritten = new_undo(overwritten)")
    sql.execute("UPDATE ledger SET events = new_events(events), secrets = new_events(secrets)")


def upgrade_export(document: Json) -> Json:
    try:
        return {
            "records": [[_kind(kind), _body(body, kind)] for kind, body in document["records"]],
            "log": [entry | {"events": _events(entry["events"])} for entry in document["log"]],
        }
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Impossible("it is not laid out as an export of its format") from None


def _kind(kind: str) -> str:
    return _KINDS.get(kind, kind)


def _body(body: Json, kind: str) -> Json:
    sheet = {"gurps": _GURPS, "dc heroes": _HERO}
    match kind:
        case "register":
            body["start_id"] = body.pop("founded", 0)
        case "settings":
            _gather_parts(body, _SETTINGS)
        case "character":
            body["working_day"] = 16 if body.pop("long_days", False) else 8
            _gather_parts(body, sheet)
        case "sheet proposal":
            _gather_parts(body["terms"], sheet)
        case "gadget" | "gadget proposal":
            body["blueprint"] = _design(body["blueprint"])
        case "combination" | "combination proposal":
            body["terms"] |= _parts_and_tasks(
                body["terms"]["parts"], body["terms"].get("tasks", "")
            )
    return body


def _gather_parts(body: Json, parts: Mapping[str, Sequence[str]]) -> None:
    body["parts"] = {
        key: {name: body.pop(name) for name in names if name in body}
        for key, names in parts.items()
    }


def _events(events: list[list[Any]]) -> list[list[Any]]:
    """Their rolls stay in their sentences."""
    new = []
    for at, topic, text, about, secret, money in events:
        sentence, users = lift_users(text)
        new.append([at, *_TOPICS[topic], sentence, about, [*map(str, users)], secret, money, None])
    return new


def _design(printed: str) -> Json:
    design: Json = {"name": "", "abilities": [], "traits": []}
    for item in map(str.strip, split_at_commas(printed.strip()[1:-1])):
        if not (ability := _ABILITY.fullmatch(item)):
            design["traits"].append(dict(zip(("name", "points"), _signed(item), strict=True)))
        elif count := {"Ammo": "ammo", "R#": "stated_reliability"}.get(ability[2]):
            design[count] = int(ability[3])
        else:
            design["abilities"].append(_ability(ability, design["abilities"]))
    return design


def _ability(printed: re.Match[str], earlier: list[Json]) -> Json:
    italic, name, aps, terms = printed.groups("")
    while any(other["name"] == name for other in earlier):  # Both named someone since forgotten.
        name += "+"
    ability: Json = {"name": name, "aps": int(aps), "italic": bool(italic), "modifiers": []}
    for term in filter(None, terms.split(", ")):
        if cost := re.fullmatch(r"(\d+)/(\d+)", term):
            ability["cost"] = {"base": int(cost[1]), "factor": int(cost[2])}
        elif outright := re.fullmatch(r"(\d+) HP", term):
            ability["outright"] = int(outright[1])
        else:
            ability["modifiers"].append(dict(zip(("name", "factor"), _signed(term), strict=True)))
    return ability


def _signed(printed: str) -> tuple[str, int]:
    found = _SIGNED.fullmatch(printed)
    assert found
    return found[1], int(found[2] or 0)


def _parts_and_tasks(typed_parts: str, typed_tasks: str) -> Json:
    """Parts were stored as the bot printed them. A GM could type the tasks freely."""
    parts: list[Part] = []
    for printed in typed_parts.split(";"):
        name, *figures = map(clean, split_at_commas(printed))
        while any(part.name == name for part in parts):  # Both named someone since forgotten.
            name += "+"
        try:
            parts.append(read_figures(name, ", ".join(figures)))
        except Refusal:  # An edited file's text must not keep the whole database from opening.
            parts.append(Part(clean(printed)))
    try:
        tasks = read_tasks(typed_tasks, [part.name for part in parts], stored=True)
    except Refusal:
        tasks = ()  # The combination then asks the GM for them.
    return {
        "parts": [adapter(Part).dump_python(part, mode="json") for part in parts],
        "tasks": [adapter(SkillTask).dump_python(task, mode="json") for task in tasks],
    }
