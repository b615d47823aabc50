"""What the buttons and forms of this game do."""

from bot.common.cards import Verb


class InventVerb(Verb):
    ABANDON = "invent.abandon"
    EDIT = "invent.edit"
    NEXT = "invent.next"
    REWORK = "invent.rework"
    RULE = "invent.rule"
    STANDARDISE = "invent.standardise"
    STOP_TESTING = "invent.stop_testing"
    WAIVE = "invent.waive"
