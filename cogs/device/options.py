"""The options that name a device, and what it is aboard."""

from discord.app_commands import Transform

from bot.games.devices.carrier import Carrier
from bot.games.devices.device import Device
from cogs.shared.options import Named

DeviceName = Transform[str, Named(Device)]
CarrierName = Transform[str, Named(Carrier)]
