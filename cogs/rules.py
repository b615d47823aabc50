"""/rules"""

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.campaign.card import Button, Card, section, sentence
from bot.client import Gadgeteer
from bot.rules.reference import BOOK_OF, look_up, search
from bot.rules.reference.entry import Entry
from cogs.kit import Ask
from cogs.kit.answer import reply, turn_page
from cogs.kit.buttons import button
from cogs.kit.options import Short


def entry_card(entry: Entry, others: list[Entry]) -> Card:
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
        buttons=tuple(Button(other.topic, "rules.show", (other.topic,)) for other in others),
    )


async def complete_topic(ask: Ask, typed: str) -> list[Choice[str]]:
    return [Choice(name=entry.topic, value=entry.topic) for entry in search(typed)]


class Rules(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(topic=complete_topic)
    async def rules(self, ask: Ask, topic: Short) -> None:
        """A rule in brief: its numbers, its source, and how the bot applies it

        Args:
            topic: Such as gremlins, wealth checks or ram plate
        """
        await reply(ask, entry_card(*look_up(topic)))


@button("rules.show")
async def show_topic(ask: Ask, topic: str) -> None:
    await turn_page(ask, entry_card(*look_up(topic)))


async def setup(bot: Gadgeteer) -> None:
    await bot.add_cog(Rules())
