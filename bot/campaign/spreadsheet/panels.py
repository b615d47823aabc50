"""The workbook and the load, on the campaign's own panel."""

from bot.engine.panels import Action, Panel
from bot.engine.state import CampaignState

SPREADSHEETS: Panel[CampaignState] = Panel(
    CampaignState,
    (
        Action("Spreadsheet", "campaign spreadsheet"),
        Action("Load a spreadsheet", "campaign load", ("file",), gm=True),
    ),
)
