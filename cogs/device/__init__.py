"""/device"""

from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.client import Gadgeteer
from bot.common.errors import Refusal
from bot.common.names import clean
from bot.engine import figures
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.transaction import Transaction
from bot.games.devices import fleet, maintenance, requests
from bot.games.devices.cards import device_card, list_card, quote_card, systems_card
from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device
from bot.games.devices.fleet import Mark
from bot.games.devices.rates import Rate
from bot.games.devices.verbs import DeviceVerb
from bot.games.gurps import GURPS
from bot.games.production.requests import Use
from bot.runtime.controls import Controls
from cogs.device.history import show_history
from cogs.device.options import CarrierName, DeviceName
from cogs.shared import Interaction
from cogs.shared.forms import Box, answers, open_form
from cogs.shared.operations import act, act_on, as_gm, gm_view, public_view, show
from cogs.shared.options import CharacterName, NewName, Pick, Short
from cogs.shared.requests import act_or_request, seek_on
from cogs.shared.responses import reply

Reliability = Range[int, 3, 30]


def _rating(reliability: int, rate: str, speciality: str | None) -> fleet.Rating:
    rolls, period = Rate.read(rate)
    skill = fleet.mechanic(speciality)
    return fleet.Rating(reliability=reliability, rate=period, rolls=rolls, skill=skill)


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
        aboard: CarrierName | None = None,
        hidden: bool = False,
    ) -> None:
        """Put a device on the clock. A GM confirms a player's

        Args:
            name: What it is called
            reliability: What 3d must roll at or under
            rate: How often it rolls: daily, weekly, 6 hours, per use, none
            tender: Who tends, patches and repairs it
            speciality: The Mechanic speciality that it needs (default: the tender's best)
            critical: Stop the clock when it has a fault
            aboard: The vehicle that it is part of
            hidden: Keep it from the players (GM)
        """
        rating = replace(_rating(reliability, rate, speciality), critical=critical)

        def operation(tx: Transaction) -> object:
            person = tx.seen.find(Character, tender) if tender else None
            carrier = tx.seen.find(Carrier, aboard) if aboard else None
            return fleet.add(tx, name, rating, person, aboard=carrier, hidden=hidden)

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
            rate: How often it rolls: daily, weekly, 6 hours, per use, none
            tender: Who would tend it
            speciality: The Mechanic speciality that it needs (default: the tender's best)
        """
        rating = _rating(reliability, rate, speciality)
        view = (await gm_view(interaction)).seen_by(interaction.user.id)
        await reply(interaction, quote_card(view, fleet.quote(view, rating, tender)))

    @app_commands.command(name="list")
    async def list_devices(
        self, interaction: Interaction, aboard: CarrierName | None = None
    ) -> None:
        """Every device, and how it is doing

        Args:
            aboard: Only this vehicle's
        """
        if aboard:
            await show(interaction, Carrier, aboard, systems_card)
        else:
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
        relief: CharacterName | None = None,
        aboard: CarrierName | None = None,
        mothballed: bool | None = None,
        name: NewName | None = None,
        reliability: Reliability | None = None,
        rate: Short | None = None,
        speciality: Short | None = None,
        critical: bool | None = None,
    ) -> None:
        """Change who tends a device, where it is, or its figures (GM)

        Args:
            device: Which device
            tender: Who tends it, or "nobody"
            standing_order: Whether the tender patches and repairs it without being asked
            relief: Who tends it while its tender is away, or "nobody"
            aboard: The vehicle that it is part of, or "none"
            mothballed: Whether it is laid up, so that it keeps its figures and does not roll
            name: A new name (GM)
            reliability: What 3d must roll at or under (GM)
            rate: How often it rolls: daily, 6 hours, per use, none (GM)
            speciality: The Mechanic speciality that it needs (GM)
            critical: Whether its faults stop the clock (GM)
        """
        options: dict[str, Any] = {
            "name": name and clean(name),
            "reliability": reliability,
            "skill": speciality and fleet.mechanic(speciality),
            "critical": critical,
        }
        changes = {key: value for key, value in options.items() if value is not None}
        if rate:
            changes["rolls"], changes["rate"] = Rate.read(rate)
        if not (changes or tender or relief or aboard) and standing_order is mothballed is None:
            raise Refusal("Give at least one thing to change.")

        def operation(tx: Transaction) -> object:
            old, seen = tx.seen.find(Device, device), tx.seen
            id = old.id
            if skill := changes.get("skill"):
                fleet.set_skill_before_crew(tx, old, skill, new_relief=bool(relief))
            asked: list[Request] = []
            if tender:
                person = requests.id_or_none(seen, Character, tender)
                asked.append(requests.Tend(thing=id, tender=person, standing_order=standing_order))
            elif standing_order is not None:
                fleet.set_standing_order(tx, tx.get(Device, id), standing_order)
            if relief:
                person = requests.id_or_none(seen, Character, relief)
                asked.append(requests.Relieve(thing=id, relief=person))
            if aboard:
                asked.append(requests.Move(thing=id, to=requests.id_or_none(seen, Carrier, aboard)))
            if mothballed is not None:
                asked.append(requests.Mothball(thing=id, mothballed=mothballed))
            outcome, found = requests.seek_each(tx, asked), tx.get(Device, id)
            if changes:
                return fleet.rerate(tx, replace(found, skill=old.skill), replace(found, **changes))
            return outcome or found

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
        state: Transform[Mark, Pick(Mark)],
        severity: Range[int, 0, 30] = 1,
    ) -> None:
        """Mark a device broken, failing or mended (GM)

        Args:
            device: Which device
            state: How it is now
            severity: The penalty to patch or repair it (default 1)
        """
        await act_on(
            interaction,
            Device,
            device,
            lambda tx, d: fleet.mark(tx, d, state, severity),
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
    await act_on(interaction, Device, id, lambda tx, d: fleet.mark(tx, d, Mark.MENDED))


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
        Box(
            "rate",
            "Rate",
            str(device.roll_rate),
            required=True,
            hint="Daily, 6 hours, per use, none",
        ),
    ]
    await open_form(interaction, f"Rate: {device.name}", DeviceVerb.RATED, (id,), boxes)


async def rated(interaction: Interaction, id: int) -> None:
    typed = answers(interaction)

    def rate(tx: Transaction, device: Device) -> Device:
        new = figures.from_texts(device, {"reliability": typed.get("reliability", "")})
        return fleet.rerate(tx, device, new.at_rate(Rate.read(typed.get("rate", ""))))

    await act_on(interaction, Device, id, rate)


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
