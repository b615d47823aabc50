"""Discord's limits on what a bot sends, including those that simcord lets through."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.reference import REFERENCE

OPENAPI = REFERENCE / "discord" / "openapi.json"
FILE_BYTES = 10 * 2**20
NAME = re.compile(r"[-_'\w]{1,32}")
STRING = 3
ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
RADIO, CHECKBOXES = 21, 22


def check_request(method, path, body):
    """Fail if Discord would refuse this JSON body."""
    if body and method != "GET":
        found = faults(method, re.sub(r"\d+", "0", path), json.dumps(body))
        assert not found, f"{method} {path} breaks Discord's limits: " + "; ".join(found)


@cache  # Every test syncs the same command tree.
def faults(method, path, text):
    body = json.loads(text, object_hook=ids_as_strings)
    if path.endswith("/commands"):
        check, part, schema = tree_faults, body, "ApplicationCommandUpdateRequest"
    elif path.endswith("/callback"):
        check, schema = CALLBACKS[body["type"]]
        part = body.get("data") or {}
    elif path.startswith("/webhooks/"):
        edit = "Update" if method == "PATCH" else ""
        check, part, schema = message_faults, body, f"IncomingWebhook{edit}RequestPartial"
    elif "/messages" in path:
        schema = "MessageEditRequestPartial" if method == "PATCH" else "MessageCreateRequest"
        check, part = message_faults, body
    else:
        return []
    return [*check(part), *schema_faults(schema, body)]


def ids_as_strings(fields):
    """Discord takes an id as a number too, though its schema says string."""
    for key in ("message_id", "channel_id", "guild_id"):
        if key in fields:
            fields[key] = str(fields[key])
    if "id" in fields and ("filename" in fields or fields.get("type") == "user"):
        fields["id"] = str(fields["id"])
    if "users" in fields:
        fields["users"] = [str(user) for user in fields["users"]]
    return fields


@cache
def validator(schema):
    components = json.loads(OPENAPI.read_bytes())["components"]
    return Draft202012Validator(
        {"$ref": f"#/components/schemas/{schema}", "components": components}
    )


def schema_faults(schema, body):
    if OPENAPI.exists():
        for item in body if isinstance(body, list) else [body]:
            if error := best_match(validator(schema).iter_errors(item)):
                yield f"{error.json_path}: {error.message[-200:]}"


def sized(what, value, most, least=0):
    if not least <= len(value or ()) <= most:
        yield f"{what} has length {len(value or ())}, outside {least}-{most}"


def unique(what, values):
    if len(set(values)) < len(values):
        yield f"{what} repeat: {values}"


def tree_faults(commands):
    yield from sized("the command list", commands, 100)
    yield from unique("commands", [command["name"] for command in commands])
    for command in commands:
        yield from sized(f"the text of /{command['name']}", command_text(command), 8000)
        yield from command_faults(command, f"/{command['name']}")


def command_text(node):
    choices = [f"{choice['name']}{choice['value']}" for choice in node.get("choices", ())]
    options = map(command_text, node.get("options", ()))
    return "".join([node["name"], node["description"], *choices, *options])


def command_faults(node, where):
    options = node.get("options", [])
    if not NAME.fullmatch(node["name"]) or node["name"] != node["name"].lower():
        yield f"{where} is not a valid name"
    yield from sized(f"the description of {where}", node["description"], 100, 1)
    yield from sized(f"the options of {where}", options, 25)
    yield from unique(f"the options of {where}", [option["name"] for option in options])
    yield from choice_faults(node, where)
    required = [option.get("required", False) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{where} has a required option after an optional one"
    if node.get("choices") and node.get("autocomplete"):
        yield f"{where} has both choices and autocomplete"
    for option in options:
        inner = f"{where} {option['name']}"
        if option["type"] == STRING and not (option.get("choices") or option.get("max_length")):
            yield f"{inner} has no max_length, so it takes more than a message holds"
        yield from command_faults(option, inner)


def choice_faults(node, where="autocomplete"):
    yield from sized(f"the choices of {where}", node.get("choices"), 25)
    for choice in node.get("choices", ()):
        yield from sized(f"a choice name of {where}", choice["name"], 100, 1)
        yield from sized(f"a choice value of {where}", str(choice["value"]), 100)


def embed_texts(embed):
    """Each piece of an embed's text in reading order, with its name and its limit."""
    yield "author", embed.get("author", {}).get("name", ""), 256
    yield "title", embed.get("title", ""), 256
    yield "description", embed.get("description", ""), 4096
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024
    yield "footer", embed.get("footer", {}).get("text", ""), 2048


def message_faults(message):
    embeds = message.get("embeds") or []
    texts = [text for embed in embeds for text in embed_texts(embed)]
    yield from sized("content", message.get("content"), 2000)
    yield from sized("nonce", str(message.get("nonce", "")), 25)
    yield from sized("attachments", message.get("attachments"), 10)
    yield from sized("pings", (message.get("allowed_mentions") or {}).get("users"), 100)
    yield from sized("embeds", embeds, 10)
    yield from sized("all embed text", "".join(text[1] for text in texts), 6000)
    for text in texts:
        yield from sized(*text)
    for embed in embeds:
        yield from sized("fields", embed.get("fields"), 25)
    yield from component_faults(message.get("components") or [])


def modal_faults(modal):
    yield from sized("form title", modal["title"], 45, 1)
    yield from sized("form custom_id", modal["custom_id"], 100, 1)
    yield from sized("form", modal["components"], 5, 1)
    yield from component_faults(modal["components"])
    for part in walk(modal["components"]):
        if part.get("min_values") == 0 and part.get("required", True):
            yield f"{part['custom_id']} is required, yet may have no pick"


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component["component"]] if "component" in component else ())


COMPONENT_LIMITS = {
    ROW: {"components": 5},
    BUTTON: {"label": 80, "url": 512},
    SELECT: {"options": 25, "placeholder": 150},
    TEXT_INPUT: {"label": 45, "value": 4000, "placeholder": 100},
    LABEL: {"label": 45, "description": 100},
}


def component_faults(rows):
    ids = [component["custom_id"] for component in walk(rows) if "custom_id" in component]
    yield from sized("rows", rows, 5)
    yield from unique("custom ids", ids)
    for custom_id in ids:
        yield from sized("custom_id", custom_id, 100, 1)
    for component in walk(rows):
        for key, most in COMPONENT_LIMITS.get(component["type"], {}).items():
            yield from sized(f"a component's {key}", component.get(key), most)
        if component["type"] == TEXT_INPUT and component.get("max_length"):
            yield from sized("prefilled text", component.get("value"), component["max_length"])
        if component["type"] in OPTION_COUNTS:
            yield from option_faults(component)
        parts = [part["type"] for part in component.get("components", ())]
        if component["type"] == ROW and SELECT in parts and len(parts) > 1:
            yield "a menu shares its row"


OPTION_COUNTS = {SELECT: (25, 1), RADIO: (10, 2), CHECKBOXES: (10, 1)}


def option_faults(component):
    options = component.get("options", [])
    least, most = component.get("min_values"), component.get("max_values")
    if most is None:
        most = len(options) if component["type"] == CHECKBOXES else 1
    yield from sized("a list of options", options, *OPTION_COUNTS[component["type"]])
    yield from unique("option values", [option["value"] for option in options])
    yield from sized("the preset picks", [each for each in options if each.get("default")], most)
    if not (least or 0) <= most <= len(options):
        yield f"from {least} to {most} picks are asked for, of {len(options)} options"
    for option in options:
        yield from sized("an option's label", option.get("label"), 100, 1)
        yield from sized("an option's value", option.get("value"), 100, 1)
        yield from sized("an option's description", option.get("description"), 100)


CALLBACKS = {
    4: (message_faults, "CreateMessageInteractionCallbackRequest"),
    5: (message_faults, "CreateMessageInteractionCallbackRequest"),
    6: (message_faults, "UpdateMessageInteractionCallbackRequest"),
    7: (message_faults, "UpdateMessageInteractionCallbackRequest"),
    8: (choice_faults, "ApplicationCommandAutocompleteCallbackRequest"),
    9: (modal_faults, "ModalInteractionCallbackRequest"),
}
