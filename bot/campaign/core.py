"""What every campaign has, declared in the same way as a game."""

from bot.campaign import funds, roster, setup
from bot.campaign.actions import PANELS
from bot.campaign.bans import Bans
from bot.campaign.character_tab import CHARACTERS
from bot.campaign.gm_verbs import GMVerb
from bot.campaign.links import Links, LinkVerb
from bot.campaign.spreadsheet.cards import LoadVerb
from bot.campaign.spreadsheet.panels import SPREADSHEETS
from bot.campaign.timeline import TimelineVerb
from bot.campaign.verbs import CampaignVerb
from bot.common.topics import Topic
from bot.engine import decrees
from bot.engine.approval import proposal_type
from bot.engine.characters import Character
from bot.engine.consent import request_types
from bot.engine.former import FormerId, FormerName
from bot.engine.game import Game, RecordType
from bot.engine.shares import RecentPings
from bot.engine.state import CampaignState, GMChannel, Metadata, Schedule, Settings
from bot.engine.verbs import ApprovalVerb

CORE = Game(
    records=(
        RecordType(CampaignState, editors=funds.funds_editor),
        RecordType(Settings, on_override=setup.store_settings),
        RecordType(Schedule),
        RecordType(Metadata),
        RecordType(GMChannel),
        RecordType(Links),
        RecordType(Bans),
        RecordType(RecentPings),
        RecordType(FormerName),
        RecordType(FormerId),
        RecordType(funds.Income, on_due=funds.pay),
        RecordType(decrees.Decree, briefing=decrees.briefing),
        RecordType(
            Character,
            on_due=roster.come_back,
            progress=roster.progress,
            editors=roster.editors,
            on_override=roster.store_figures,
        ),
        proposal_type(roster.SheetProposal, describe=roster.describe, enact=roster.enact),
        *request_types(roster.Remove),
    ),
    panels=(*PANELS, SPREADSHEETS),
    tabs=(CHARACTERS,),
    verbs=(*ApprovalVerb, *CampaignVerb, *GMVerb, *LinkVerb, *LoadVerb, *TimelineVerb),
    topics=(
        Topic("Make a character", ("character add", "character")),
        Topic(
            "See where things stand",
            ("todo", "board", "campaign status", "log", "timeline", "campaign accounts"),
        ),
        Topic(
            "Roll dice, or look up a rule", ("roll", "check", "contest", "action", "odds", "rules")
        ),
        Topic("Set up a table", ("campaign settings", "campaign")),
        Topic(
            "Run the game",
            ("time advance", "time", "campaign funds", "campaign income", "gm"),
        ),
        Topic(
            "Manage data",
            (
                "campaign spreadsheet",
                "campaign load",
                "campaign export",
                "campaign import",
                "campaign move",
                "campaign delete",
                "forget-me",
                "about",
            ),
        ),
    ),
    extensions=(
        *("campaign", "character", "clock", "dice", "gm", "help", "log", "panels", "privacy"),
        *("rules", "timeline", "todo"),
        *("approval", "outbox", "receipts", "retention", "roles", "router", "ticker"),
    ),
)
