"""/rules"""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.campaign.verbs import CampaignVerb
from bot.client import Gadgeteer
from bot.common.cards import Button, Card, section
from bot.common.errors import quoted
from bot.common.reference import RuleEntry
from bot.common.wording import sentence
from bot.games.rulebooks import BOOK_OF, look_up, search
from bot.runtime.controls import Controls
from cogs.shared import Interaction
from cogs.shared.options import Short
from cogs.shared.responses import reply, turn_page


def entry_card(entry: RuleEntry, others: list[RuleEntry]) -> Card:
    book = BOOK_OF[entry]
    (_, rules), *rest = (
        (heading, [f"• {point}" for point in points]) for heading, points in entry.sections.items()
    )
    pages = f"Pages: {entry.pages}." if entry.pages else None
    return Card(
        title=entry.topic,
        lines=tuple(rules),
        sections=(
            *(section(heading, points) for heading, points in rest),
            section("Commands", [", ".join(entry.command_names)]),
            section("Source", [f"{sentence(book.source)}.", pages, book.caveat]),
        ),
        buttons=topic_buttons(others),
    )


def near_card(typed: str, near: list[RuleEntry]) -> Card:
    return Card(
        lines=(f"No one rule matches {quoted(typed)}. These topics are the nearest.",),
        buttons=topic_buttons(near),
    )


def topic_buttons(entries: list[RuleEntry]) -> tuple[Button, ...]:
    return tuple(Button(entry.topic, CampaignVerb.RULES_SHOW, (entry.topic,)) for entry in entries)


async def complete_topic(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=entry.topic, value=entry.topic) for entry in search(typed)]


class Rules(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(topic=complete_topic)
    async def rules(self, interaction: Interaction, topic: Short) -> None:
        """A rule in brief: its numbers, its source, and how the bot applies it

        Args:
            topic: Such as gremlins, wealth checks or ram plate
        """
        entry, others = look_up(topic)
        card = entry_card(entry, others) if entry else near_card(topic, others)
        await reply(interaction, card, private=entry is None)


async def show_topic(interaction: Interaction, topic: str) -> None:
    entry, others = look_up(topic)
    await turn_page(interaction, entry_card(entry, others) if entry else near_card(topic, others))


CONTROLS: Controls = {CampaignVerb.RULES_SHOW: show_topic}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Rules())
