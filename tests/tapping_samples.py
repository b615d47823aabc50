"""What someone who has never seen a form might put in it.

Menus and checkboxes need nothing here. Nor does a box that takes a small number, or whose hint
gives an example after "such as".
"""

import re
from functools import partial
from itertools import count, cycle

from tests.harness import CHECKBOX, RADIO, preset
from tests.limits import LABEL, TEXT_INPUT, walk

USER, CHANNEL, FILE = 5, 8, 19
SKILLS = "Physics 18, Engineer 22, Engineering 18, Electronics 18, Mechanic 18, Research 18"
NUMBERS = ("1", "2", "3", "5", "9", "12")
TYPED = {
    "By|For": ("1 day", "1 week"),
    "Skills": (SKILLS, "Physics", "Engineer", "Mechanic 17"),
    "Rolled": ("3", "7", "6+5", "9+8"),
    "Rate": ("daily", "weekly"),
    "Parts": ("Armor, 2 lb, $100, C/day\nSensor, 1 lb, $44, B/hr",),
    "Tasks": ("Electronics; Mechanic",),
    "Area": ("300",),
    "TL": ("9",),
    "Time zone": ("London",),
    "Speciality": ("Electronics",),
    "Features": ("exo-husk", "solar cells"),
}
NAMES = "Name|To|Part"
GIVEN = ("Area",)
"""It may be left out, but not together with some other answers."""
KEPT = "Game"
"""Another game would be another test."""
EXAMPLE = re.compile(r"[Ss]uch as:? (.+?)(?: \(| or |, or |;|$)")


class Samples:
    def __init__(self, table, rng):
        self.rng, self.numbers = rng, count(1)
        self.people = cycle((table.ann, table.bob, table.gm))
        self.channels = {
            seat: cycle(map(partial(table.new_channel, private_to=seat), "abc"))
            for seat in (table.ann, table.bob, table.gm)
        }

    def fill(self, seat, form, attempt):
        """Answers for a form as it first opened, or None if it needs a file.

        Each further attempt changes fewer of the boxes that it need not, and each in turn.
        """
        parts = (part for part in walk(form.modal["components"]) if part["type"] == LABEL)
        hints = {part["label"]: part.get("description") or "" for part in parts}
        answers, one = {}, [None, *form.fields][attempt % (len(form.fields) + 1)]
        for label, field in form.fields.items():
            if field["type"] == FILE:
                return None
            needed = (field.get("required") or label in GIVEN) and not preset(field)
            whim = self.rng.random() < 0.5 / (1 + attempt) ** 2 or label == one
            if needed or (whim and not re.fullmatch(KEPT, label)):
                answers[label] = self._answer(seat, label, field, hints[label])
            elif preset(field) != []:
                answers[label] = preset(field)
        return answers

    def _answer(self, seat, label, field, hint):
        choice = self.rng.choice
        if field["type"] == TEXT_INPUT:
            return choice(self._texts(label, hint))
        if field["type"] == CHECKBOX:
            return choice((True, False))
        if field["type"] == USER:
            return next(self.people)
        if field["type"] == CHANNEL:
            return next(self.channels[seat])
        picked = choice(field["options"])["value"]
        return picked if field["type"] == RADIO else [picked]

    def _texts(self, label, hint):
        if re.fullmatch(NAMES, label):
            return [f"Sample {next(self.numbers)}"]
        if label == "Design":
            return [f"Sample {next(self.numbers)} {{Body: 3, //Str: 5//}}"]
        known = next((texts for key, texts in TYPED.items() if re.fullmatch(key, label)), None)
        return known or EXAMPLE.findall(hint) or NUMBERS
