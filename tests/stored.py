"""What the database file holds, read afresh each time through a connection of its own."""

import sqlite3
from contextlib import closing

from bot.common.quantities import DAY
from bot.engine.approval import Proposal
from bot.engine.characters import Character
from bot.engine.events import Importance
from bot.engine.records import Thing
from bot.engine.undo import Entry
from bot.engine.views import GMView
from bot.games.catalog import CATALOG
from bot.games.combining.combination import Combination
from bot.games.dc_heroes.characters import hero
from bot.games.dc_heroes.gadget import Gadget
from bot.games.devices.device import Device, DeviceSecrets
from bot.games.gurps.characters import stats
from bot.games.lensman.project import Project, secrets_of
from bot.games.production.inventory import Stock
from bot.games.vehicles.vehicle import Vehicle
from bot.store import rows
from db import ledger
from db.ledger import LOG_OF


def day_of(moment):
    return None if moment is None else moment // DAY + 1


class Stored:
    def __init__(self, path, channel):
        self.path, self.channel = path, channel

    def of(self, channel):
        return Stored(self.path, channel.id)

    def _read(self, query):
        with closing(sqlite3.connect(self.path)) as sql:
            return sql.execute(query, (self.channel,)).fetchall()

    @property
    def campaign(self):
        found = self._read(f"SELECT kind, body FROM records WHERE log = {LOG_OF}")
        return GMView.of(CATALOG, self.channel, (rows.load(*row) for row in found))

    @property
    def exists(self):
        return bool(self._read("SELECT 1 FROM campaigns WHERE id = ?"))

    @property
    def funds(self):
        return self.campaign.state.funds

    @property
    def gms(self):
        return self.campaign.state.gms

    @property
    def day(self):
        return day_of(self.campaign.now)

    def all(self, kind):
        return self.campaign.all(kind)

    def names(self, kind):
        return [thing.name for thing in self.all(kind)]

    def find(self, kind, name):
        return self.campaign.find(kind, name)

    def character(self, name="Kim"):
        return self.find(Character, name)

    def stats(self, name="Kim"):
        return stats(self.character(name))

    def hero(self, name):
        return hero(self.character(name))

    def project(self, name="Spy-ray"):
        return self.find(Project, name)

    def device(self, name="Pump"):
        return self.find(Device, name)

    def combination(self, name):
        return self.find(Combination, name)

    def gadget(self, name):
        return self.find(Gadget, name)

    def vehicle(self, name):
        return self.find(Vehicle, name)

    def fitted(self, name="Mule"):
        """The pounds, dollars and DR of each stat block: with the husk first, if there is one."""
        blocks = self.vehicle(name).quote.stat_blocks
        return [(block.total.weight, block.total.cost, block.dr) for block in blocks]

    def stock(self, name):
        """The copies in store, and those that each holder has."""
        stock = self.find(Stock, name)
        return stock.in_store, [holding.count for holding in stock.held]

    @property
    def secret_rolls(self):
        """The total and the target of every secret roll so far."""
        return [(e.roll.total, e.roll.target) for e in self.log if e.roll and e.secret]

    @property
    def pending(self):
        return self.all(Proposal)

    def hours(self, name="Spy-ray", kind=Project):
        """The man-hours that a job has left, to a tenth, and the day on which they run out."""
        work = self.find(kind, name).work
        return round(work.hours_left(self.campaign.now), 1), day_of(work.reaches(work.total))

    def unseen(self, name="Spy-ray"):
        """A project's gremlins that nobody has found."""
        return list(secrets_of(self.campaign, self.project(name).id).gremlins)

    def found(self, name="Spy-ray"):
        return [(found.gremlin.name, found.fix) for found in self.project(name).found]

    def device_secrets(self, name):
        return self.campaign.get(DeviceSecrets, self.device(name).id)

    def fault(self, name="Pump"):
        """None if it works; else its cause, "broken" and its severity, or the day it will break."""
        if (fault := self.device(name).fault) is None:
            return None
        return fault.cause or day_of(fault.breaks_at) or ("broken", fault.severity)

    def waits_for(self, name):
        """Whose decision a thing awaits. NOBODY stands for the GMs."""
        campaign = self.campaign
        return [decision.who for decision in campaign.decisions(campaign.find(Thing, name))]

    @property
    def entries(self):
        found = self._read(f"SELECT events FROM ledger WHERE log = {ledger.LOG_OF} ORDER BY seq")
        return [list(rows.load_events(ledger.unpack(events))) for (events,) in found]

    @property
    def log(self):
        return [event for entry in self.entries for event in entry]

    @property
    def events(self):
        """Those of the latest entry."""
        return self.entries[-1]

    @property
    def paid(self):
        return -sum(event.money for event in self.events if event.money)

    @property
    def rolls(self):
        """The total and the target of each roll in the latest entry."""
        return [(event.roll.total, event.roll.target) for event in self.events if event.roll]

    @property
    def milestones(self):
        """The day of each in the latest entry."""
        return [day_of(e.at) for e in self.events if e.importance is Importance.MILESTONE]

    def days_of(self, kind):
        return [day_of(event.at) for event in self.events if event.is_a(kind)]


def load_entry(row):
    return Entry(row.seq, row.number, row.actor, list(rows.load_events(row.events)))
