"""What a device can be aboard. The vehicles game supplies the real thing."""

from typing import Annotated, ClassVar

from bot.engine.fields import Flag, Id, Ref, value
from bot.engine.records import Thing

CarrierId = Annotated[Id, Ref("vehicle")]


@value
class Carrier(Thing):
    noun: ClassVar[str] = "vehicle"

    docked: Flag = False
    """While it is, the devices aboard do not run."""
