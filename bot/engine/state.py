"""The records that every campaign has exactly one of."""

from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import AfterValidator, AwareDatetime, Field

from bot.common.calendar import read_date
from bot.common.zones import read_zone
from bot.engine.fields import (
    MAX_COUNT,
    WHOLE,
    Balance,
    ChannelId,
    Flag,
    Name,
    Second,
    Snowflake,
    Typed,
    UserId,
    value,
)
from bot.engine.parts import GamePart, HasParts, PartsOf
from bot.engine.records import Record, Secret

if TYPE_CHECKING:
    from bot.engine.transaction import Transaction

MAX_GMS = 10
MAX_TICK_DAYS = 60
MAX_WAIT_HOURS = 720


@value
class CampaignState(Record):
    kind: ClassVar[str] = "state"

    name: Name
    gms: Annotated[tuple[UserId, ...], Field(max_length=MAX_GMS)]
    funds: Balance = Decimal(0)
    budgeted: Flag = False
    """Without a budget, costs are recorded but never block."""
    now: Second = 0
    advancing_to: Second | None = None
    """Where an advance that something has stopped will go on to."""


@value
class SettingsPart(GamePart):
    """One game's settings."""

    @property
    def headline(self) -> str | None:
        """What of them the campaign's status shows, beside the date."""
        return None

    def take_effect(self, tx: "Transaction") -> None:
        """Starts or stops whatever they put on the clock. It is called whenever they are stored."""


@value
class Settings(Record, HasParts):
    kind: ClassVar[str] = "settings"

    game: Name | None = None
    """The system that the table plays, if a GM has said."""
    start_date: Annotated[date, Field(le=date(8000, 1, 1)), Typed(read_date)] | None = None
    parts: Annotated[tuple[SettingsPart, ...], PartsOf(SettingsPart)] = ()
    hand_dice: Flag = True
    wait_hours: Annotated[int, Field(ge=1, le=MAX_WAIT_HOURS), WHOLE] | None = None
    """How long, in real time, a stopped clock waits for someone to act."""


@value
class GMChannel(Secret):
    """The GM-only channel that secrets are copied to."""

    kind: ClassVar[str] = "gm channel"

    channel: ChannelId
    readers: tuple[Snowflake, ...] = ()
    """The roles and users, besides the GMs, whom a GM has agreed may read it."""


# Not a `Count`, which /gm set would offer as a figure of the campaign.
_Counter = Annotated[int, Field(ge=0, le=MAX_COUNT)]


@value
class Stop:
    """How long the table has been waiting on a stopped clock."""

    decisions: tuple[int, ...]
    """A stamp of each decision that it waits for."""
    reminders: _Counter = 0
    hours: _Counter | None = None
    """The limit from which `times_out` was worked out."""
    times_out: Annotated[int, Field(ge=0, le=2**36)] | None = None
    """A Unix timestamp."""


@value
class Schedule(Record):
    """The weekly tick. It runs on real time, which undo does not rewind."""

    kind: ClassVar[str] = "schedule"
    undoable: ClassVar[bool] = False

    weekday: Annotated[int, Field(ge=0, le=6)]
    hour: Annotated[int, Field(ge=0, le=23)]
    zone: Annotated[str, AfterValidator(read_zone)] = "UTC"
    days: Annotated[int, Field(ge=1, le=MAX_TICK_DAYS)] = 7
    next_tick: AwareDatetime | None = None
    last_tick: AwareDatetime | None = None
    stop: Stop | None = None


@value
class Metadata(Secret):
    """Counters that only go up, so that nothing undone is mistaken for something new."""

    kind: ClassVar[str] = "metadata"
    undoable: ClassVar[bool] = False

    start_id: Snowflake = 0
    """The id of the command that started the campaign. Older buttons are another campaign's."""
    entries: int = 0
    public_entries: int = 0
    last_id: int = 0
    last_hidden_id: int = 0
    """Hidden things count down from zero, so that public ids have no telling gaps."""
    idle_ticks: int = 0
    """Ticks since anyone did anything in public."""
    ticks_without_work: int = 0
    """How many of the latest of those had no work under way."""
    members: tuple[UserId, ...] = ()
    """Every user who has acted here, or been given a part."""
    mentioned: tuple[Snowflake, ...] = ()
    """Others, whose mentions someone has typed. With these, no one need search the log for them."""

    @property
    def named(self) -> frozenset[int]:
        return frozenset((*self.members, *self.mentioned))
