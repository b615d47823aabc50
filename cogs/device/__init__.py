"""/device"""

from dataclasses import replace
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.names import clean, fold
from bot.common.quantities import read_rate, show_rate
from bot.engine import consent, figures
from bot.engine.characters import Character
from bot.engine.transaction import Transaction
from bot.games.devices import fleet, maintenance, requests
from bot.games.devices.cards import device_card, list_card, quote_card
from bot.games.devices.device import Device
from bot.games.devices.verbs import DeviceVerb
from bot.games.gurps import GURPS
from bot.games.production.requests import Use
from bot.runtime.controls import Controls
from cogs.device.history import show_history
from cogs.device.options import DeviceName
from cogs.shared import Interaction
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, act_on, as_gm, gm_view, public_view, show
from cogs.shared.options import CharacterName, NewName, Short
from cogs.shared.requests import act_or_request, seek_on
from cogs.shared.responses import reply

Reliability = Range[int, 3, 30]


class Devices(commands.GroupCog, name="device", group_extras={"system": GURPS}):
    """Devices, and their reliability rolls"""

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        reliability: Reliability,
        rate: Short,
        tender: CharacterName | None = None,
        speciality: Short | None = None,
        critical: bool = False,
        hidden: bool = False,
    ) -> None:
        """Put a device on the clock. A GM confirms a player's

        Args:
            name: What it is called
            reliability: What 3d must roll at or under
            rate: How often it rolls: daily, weekly, 6 hours
            tender: Who tends, patches and repairs it
            speciality: The Mechanic speciality that it needs (default: the tender's best)
            critical: Stop the clock when it has a fault
            hidden: Keep it from the players (GM)
        """
        rating = fleet.Rating(
            reliability=reliability,
            rate=read_rate(rate),
            skill=fleet.mechanic(speciality),
            critical=critical,
        )

        def operation(tx: Transaction) -> object:
            person = tx.seen.find(Character, tender) if tender else None
            return fleet.add(tx, name, rating, person, hidden=hidden)

        await act(interaction, operation, card=device_card)

    @app_commands.command()
    async def quote(
        self,
        interaction: Interaction,
        reliability: Reliability,
        rate: Short,
        tender: CharacterName | None = None,
        speciality: Short | None = None,
    ) -> None:
        """What a new device would roll against, and its chance of lasting a week

        Args:
            reliability: What 3d must roll at or under
            rate: How often it rolls: daily, weekly, 6 hours
            tender: Who would tend it
            speciality: The Mechanic speciality that it needs (default: the tender's best)
        """
        rating = fleet.Rating(
            reliability=reliability, rate=read_rate(rate), skill=fleet.mechanic(speciality)
        )
        view = (await gm_view(interaction)).seen_by(interaction.user.id)
        await reply(interaction, quote_card(view, fleet.quote(view, rating, tender)))

    @app_commands.command(name="list")
    async def list_devices(self, interaction: Interaction) -> None:
        """Every device, and how it is doing"""
        await reply(interaction, list_card(await public_view(interaction)))

    @app_commands.command(name="show")
    async def show_device(self, interaction: Interaction, device: DeviceName) -> None:
        """One device, with its chance of lasting the week

        Args:
            device: Which device
        """
        await show(interaction, Device, device, device_card)

    @app_commands.command()
    async def history(self, interaction: Interaction, device: DeviceName) -> None:
        """A picture of a device's last four weeks: its rolls, faults and repairs

        Args:
            device: Which device
        """
        await show_history(interaction, device)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        device: DeviceName,
        tender: CharacterName | None = None,
        standing_order: bool | None = None,
        name: NewName | None = None,
        reliability: Reliability | None = None,
        rate: Short | None = None,
        speciality: Short | None = None,
        critical: bool | None = None,
    ) -> None:
        """Change who tends a device, or its figures (GM)

        Args:
            device: Which device
            tender: Who tends it, or "nobody"
            standing_order: Whether the tender patches and repairs it without being asked
            name: A new name (GM)
            reliability: What 3d must roll at or under (GM)
            rate: How often it rolls (GM)
            speciality: The Mechanic speciality that it needs (GM)
            critical: Whether its faults stop the clock (GM)
        """
        options: dict[str, Any] = {
            "name": name and clean(name),
            "reliability": reliability,
            "rate": rate and read_rate(rate),
            "skill": speciality and fleet.mechanic(speciality),
            "critical": critical,
        }
        changes = {key: value for key, value in options.items() if value is not None}
        if not changes and tender is None and standing_order is None:
            raise Refusal("Give at least one thing to change.")

        def operation(tx: Transaction) -> object:
            found = tx.seen.find(Device, device)
            if tender is not None:
                nobody = fold(tender) in ("nobody", "none")
                person = None if nobody else tx.seen.find(Character, tender).id
                tend = requests.Tend(thing=found.id, tender=person, standing_order=standing_order)
                outcome = consent.seek(tx, tend)
            elif standing_order is not None:
                outcome = fleet.set_standing_order(tx, found, standing_order)
            if changes:
                found = tx.get(Device, found.id)
                return fleet.rerate(tx, found, replace(found, **changes))
            return outcome

        await act_or_request(interaction, operation)

    @app_commands.command(name="fix")
    async def fix_device(
        self,
        interaction: Interaction,
        device: DeviceName,
        character: CharacterName | None = None,
        rolled: Short | None = None,
    ) -> None:
        """Patch a failing device, or repair a broken one

        Args:
            device: Which device
            character: Who tries (default: its tender)
            rolled: The dice, if you rolled them by hand
        """
        await seek_on(
            interaction, Device, device, lambda tx, d: requests.fix(tx, d, character, rolled)
        )

    @app_commands.command()
    async def use(self, interaction: Interaction, device: DeviceName) -> None:
        """Use a device in play, which is when hidden flaws and overloads show

        Args:
            device: Which device
        """
        await seek_on(interaction, Device, device, lambda tx, d: Use(thing=d.id))

    @app_commands.command()
    async def mark(
        self,
        interaction: Interaction,
        device: DeviceName,
        state: Literal["broken", "mended"],
        severity: Range[int, 0, 30] = 1,
    ) -> None:
        """Mark a device broken or mended (GM)

        Args:
            device: Which device
            state: How it is now
            severity: The penalty to repair it (default 1)
        """
        broken = state == "broken"
        await act_on(
            interaction,
            Device,
            device,
            lambda tx, d: fleet.mark(tx, d, broken=broken, severity=severity),
        )

    @app_commands.command()
    async def retire(self, interaction: Interaction, device: DeviceName) -> None:
        """Take a device out of the campaign (GM)

        Args:
            device: Which device
        """
        await act_on(interaction, Device, device, fleet.retire)


async def fix(interaction: Interaction, id: int) -> None:
    await seek_on(interaction, Device, id, requests.fix)


async def carry_on(interaction: Interaction, id: int, stop: int) -> None:
    await act_on(interaction, Device, id, lambda tx, d: maintenance.carry_on(tx, d, stop))


async def mend(interaction: Interaction, id: int) -> None:
    await act_on(interaction, Device, id, lambda tx, d: fleet.mark(tx, d, broken=False))


async def open_rating(interaction: Interaction, id: int) -> None:
    device = (await as_gm(interaction, "rate a device")).get(Device, id)
    number = str(device.reliability or "")
    boxes = [
        Box(
            "reliability",
            "Reliability",
            number,
            hint="What 3d must roll at or under. Empty for no rolls.",
        ),
        Box("rate", "Rate", show_rate(device.rate), required=True, hint="Daily, weekly, 6 hours"),
    ]
    await open_form(interaction, f"Rate: {device.name}", DeviceVerb.RATED, (id,), boxes)


async def rated(interaction: Interaction, id: int) -> None:
    typed = answers(interaction)
    await act_on(
        interaction, Device, id, lambda tx, d: fleet.rerate(tx, d, figures.from_texts(d, typed))
    )


CONTROLS: Controls = {
    DeviceVerb.FIX: fix,
    DeviceVerb.CARRY_ON: carry_on,
    DeviceVerb.MEND: mend,
    DeviceVerb.RATE: open_rating,
    DeviceVerb.RATED: rated,
}


async def setup(bot: Gadgeteer) -> None:
    bot.controls.add(CONTROLS)
    await bot.add_cog(Devices())
