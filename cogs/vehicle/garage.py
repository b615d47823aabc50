"""A campaign's vehicles."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.common.errors import Refusal
from bot.common.quantities import read_weight
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.transaction import Transaction
from bot.games.devices import aboard
from bot.games.devices.requests import TendAll, id_or_none, seek_each
from bot.games.vehicles import garage, refits, requests
from bot.games.vehicles.cards import estimate_card, list_card, vehicle_card
from bot.games.vehicles.rules.figures import exact
from bot.games.vehicles.rules.hull import Hydrodynamics, Streamlining
from bot.games.vehicles.rules.reading import read_fittings
from bot.games.vehicles.vehicle import Build, Vehicle
from cogs.shared import Interaction
from cogs.shared.operations import act, act_on, gm_view, public_view, show
from cogs.shared.options import CharacterName, Long, NewName, Short
from cogs.shared.requests import act_or_request, seek_on
from cogs.shared.responses import reply
from cogs.vehicle.options import (
    Divisor,
    Features,
    HydrodynamicGrade,
    StreamliningGrade,
    VehicleName,
)

refit_options = app_commands.describe(
    vehicle="Which vehicle",
    features="What to add, such as: exo-husk, husk blackout paint",
    remove="What to take off",
)


class Garage(commands.Cog):
    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        area: float | None = None,
        tl: int | None = None,
        dr: int = 0,
        armour_weight: Short = "0",
        body_area: float | None = None,
        streamlining: StreamliningGrade | None = None,
        hydrodynamics: HydrodynamicGrade | None = None,
        features: Features | None = None,
        waive: bool = False,
        hidden: bool = False,
    ) -> None:
        """Enter a vehicle in the campaign. A GM confirms a player's

        Args:
            name: What it is called
            area: Its surface, in square feet. Only fittings need it
            tl: Its tech level. Only fittings need it
            dr: Its DR (default 0)
            armour_weight: Its armour and structure (lb or kg), which count as shielding
            body_area: The body's share of the surface, for a ram plate
            streamlining: Its grade (default none)
            hydrodynamics: Its lines (default none)
            features: What it already has, at no charge
            waive: Allow features whose requirements it does not meet (GM)
            hidden: Keep it from the players (GM)
        """
        build = Build(
            area=None if area is None else exact(area),
            tl=tl,
            dr=dr,
            armour_weight=read_weight(armour_weight),
            body_area=None if body_area is None else exact(body_area),
            streamlining=streamlining or Streamlining.NONE,
            hydrodynamics=hydrodynamics or Hydrodynamics.NONE,
        )
        fittings = read_fittings(features) if features else ()
        await act(
            interaction,
            lambda tx: garage.add(tx, name, build, fittings, waive=waive, hidden=hidden),
            card=vehicle_card,
        )

    @app_commands.command(name="list")
    async def list_vehicles(self, interaction: Interaction) -> None:
        """The campaign's vehicles"""
        await reply(interaction, list_card(await public_view(interaction)))

    @app_commands.command(name="show")
    async def show_vehicle(
        self, interaction: Interaction, vehicle: VehicleName, divisor: Divisor | None = None
    ) -> None:
        """One vehicle and its fittings, with its husk and without

        Args:
            vehicle: Which vehicle
            divisor: A shaped charge's armour divisor, to see the DR that it meets
        """
        await show(interaction, Vehicle, vehicle, partial(vehicle_card, divisor=divisor))

    @app_commands.command()
    @refit_options
    async def estimate(
        self,
        interaction: Interaction,
        vehicle: VehicleName,
        features: Features | None = None,
        remove: Long | None = None,
        waive: bool = False,
    ) -> None:
        """What a refit would cost and do, in private. Nothing is proposed

        Args:
            waive: Price it even if a requirement is not met
        """
        campaign, user = await gm_view(interaction), interaction.user.id
        found = campaign.seen_by(user).find(Vehicle, vehicle)
        view = campaign.view_for(found)
        refit = refits.plan(view, user, found, features, remove)
        asked = refits.drafted(view, user, found, refit, waive=waive)
        await reply(interaction, estimate_card(view, asked), private=True)

    @app_commands.command()
    @refit_options
    async def refit(
        self,
        interaction: Interaction,
        vehicle: VehicleName,
        features: Features | None = None,
        remove: Long | None = None,
        waive: bool = False,
    ) -> None:
        """Propose a change of fittings. The funds pay when a GM approves

        Args:
            waive: Ask to go ahead although a requirement is not met
        """

        def request(tx: Transaction, found: Vehicle) -> requests.ProposeRefit:
            refit = refits.plan(tx, tx.user, found, features, remove)
            return requests.ProposeRefit(thing=found.id, refit=refit, waive=waive)

        await seek_on(interaction, Vehicle, vehicle, request, card=vehicle_card)

    @app_commands.command()
    async def dock(
        self, interaction: Interaction, vehicle: VehicleName, docked: bool = True
    ) -> None:
        """Dock a vehicle, so that its systems stop rolling

        Args:
            vehicle: Which vehicle
            docked: False takes it out of dock
        """
        await seek_on(
            interaction, Vehicle, vehicle, lambda tx, v: requests.Dock(thing=v.id, docked=docked)
        )

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        vehicle: VehicleName,
        tender: CharacterName | None = None,
        relief: CharacterName | None = None,
        mend: bool = False,
        area: float | None = None,
        tl: int | None = None,
    ) -> None:
        """Tend or mend all of a vehicle's systems, or give its area and TL

        Args:
            vehicle: Which vehicle
            tender: Who tends them, or "nobody"
            relief: Who does while a tender is away, or "nobody"
            mend: Put every fault right (GM)
            area: Its surface, in square feet
            tl: Its tech level
        """
        if not (tender or relief or mend) and area is None and tl is None:
            raise Refusal("Give at least one thing to change.")

        def operation(tx: Transaction) -> object:
            found = tx.seen.find(Vehicle, vehicle)
            if mend:
                aboard.mend_all(tx, found)
            asked: list[Request] = [
                TendAll(thing=found.id, person=id_or_none(tx.seen, Character, name), relief=second)
                for name, second in ((tender, False), (relief, True))
                if name
            ]
            if area is not None or tl is not None:
                size = None if area is None else exact(area)
                asked.append(requests.Measure(thing=found.id, area=size, tl=tl))
            return seek_each(tx, asked) or found

        await act_or_request(interaction, operation)

    @app_commands.command()
    async def jettison(self, interaction: Interaction, vehicle: VehicleName) -> None:
        """Drop your vehicle's exo-husk, and all that is on it

        Args:
            vehicle: Which vehicle
        """
        await seek_on(
            interaction,
            Vehicle,
            vehicle,
            lambda tx, v: requests.Jettison(thing=v.id),
            card=vehicle_card,
        )

    @app_commands.command()
    async def give(
        self, interaction: Interaction, vehicle: VehicleName, player: discord.User
    ) -> None:
        """Hand a vehicle to a player, who can then refit it and jettison its husk

        Args:
            vehicle: Which vehicle
            player: Its new owner
        """
        if player.bot:
            raise Refusal("A bot cannot own a vehicle. Pick a player.")
        await seek_on(
            interaction, Vehicle, vehicle, lambda tx, v: requests.Give(thing=v.id, to=player.id)
        )

    @app_commands.command()
    async def retire(self, interaction: Interaction, vehicle: VehicleName) -> None:
        """Take a vehicle out of the campaign (GM)

        Args:
            vehicle: Which vehicle
        """
        await act_on(interaction, Vehicle, vehicle, garage.retire)
