"""With any figure of any kind at its lowest or highest, a campaign ticks, exports and imports."""

import json
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from functools import cache, partial
from random import Random
from typing import get_type_hints

import pytest
from pydantic import ValidationError

from bot.campaign import importing, overrides, roster, schedule
from bot.common.errors import Refusal
from bot.common.quantities import DAY, WEEK
from bot.dice.roll_under import Outcome
from bot.engine import decrees
from bot.engine.approval import Proposal, Verdict, decide
from bot.engine.characters import Character
from bot.engine.consent import Request
from bot.engine.former import FormerName
from bot.engine.records import Record, Thing
from bot.engine.references import references, users_of
from bot.engine.transaction import RandomSources
from bot.engine.views import GMView
from bot.games.catalog import CATALOG
from bot.games.devices.device import Device, Fault
from bot.games.gurps.rules.inventors import Inventor
from bot.games.inventing_4e import orders as craft_orders
from bot.games.inventing_4e import proposals as craft_proposals
from bot.games.inventing_4e.invention import Invention, secrets_of
from bot.games.lensman import orders
from bot.games.lensman.notebooks import Notebooks, NotebookSecrets
from bot.games.lensman.project import Project
from bot.games.production.batches import Batch
from bot.store import export, rows
from bot.store.saved import read_saved
from tests.extremes import extremes
from tests.fixtures import FIXTURES
from tests.in_memory import NOON, InMemoryCampaign

STEPS = ("theory", "blueprints", "prototype", "testing")
INVENTIONS = {
    "Idea": ("concept", Inventor.ORDINARY),
    "Model": ("prototype", Inventor.ORDINARY),
    "Gizmo": ("prototype", Inventor.GADGETEER),
    "Lash-up": ("prototype", Inventor.QUICK),
    "Product": ("built", Inventor.ORDINARY),
}
FAILING = Fault(severity=1, breaks_at=30 * DAY, next_try=0)


@cache
def workshop():
    """The fixture, with a project and an invention at each step, and a failing pump."""
    game = InMemoryCampaign()
    game.campaign = read_saved((FIXTURES / "format-1.json").read_bytes(), NOON).campaign
    game.gm = game.campaign.state.gms[0]
    game.do(lambda tx: overrides.override(tx, "the campaign", "funds", "1b"))
    game.do(lambda tx: overrides.override(tx, "the campaign", "living expenses", "yes"))
    for step in STEPS:
        lead = game.hire(f"Lead of {step}")
        id = game.invent(step, lead, daily_wages=Decimal(5), research_cost=Decimal(500))
        game.do(lambda tx, step=step: overrides.override(tx, step, "step", step))
        game.do(lambda tx, id=id: orders.next_step(tx, tx.get(Project, id)))
    game.do(lambda tx: tx.put(replace(tx.find(Batch, "Radio on the line"), ordered=6)))
    for name in ("theory", "blueprints", "prototype", "Radio on the line"):
        game.do(partial(overrides.override, name=name, label="hours left", text="20"))
    game.do(lambda tx: tx.put(Notebooks(id=tx.new_id(), name="Notes")))
    game.do(lambda tx: tx.put(NotebookSecrets(id=tx.find(Notebooks, "Notes").id)))
    tender = game.hire("Tender", level=18)
    game.do(
        lambda tx: tx.put(
            Device(id=tx.new_id(), name="Failing", reliability=9, tender=tender.id, fault=FAILING)
        )
    )
    game.do(lambda tx: roster.send_away(tx, tx.find(Character, "Helmuth"), WEEK))
    for name, (step, inventor) in INVENTIONS.items():
        asked = propose_craft(game, name, inventor)
        game.do(lambda tx, p=asked: decide(tx, p.id, p.version, Verdict.APPROVED))
        if game.campaign.find(Invention, name).step != step:
            game.do(partial(overrides.override, name=name, label="step", text=step))
        game.do(lambda tx, name=name: tx.put(secrets_of(tx, tx.find(Invention, name))))
    game.do(lambda tx: craft_orders.go_on(tx, tx.find(Invention, "Model")))
    propose_craft(game, "Pitch", Inventor.ORDINARY)
    return game


def propose_craft(game, name, inventor):
    lead = game.hire(f"Lead of {name}", level=18)
    terms = {"complexity": "average", "retail": Decimal(500), "skills": ("Physics",)}
    terms["inventor"] = inventor
    return game.do(lambda tx: craft_proposals.propose(tx, name, "It works.", lead, terms))


def go_ahead(game):
    """Approve and start whatever the figures still allow."""
    for asked in game.campaign.all(Proposal):
        with suppress(Refusal, ValidationError):
            game.do(lambda tx, p=asked: decide(tx, p.id, p.version, Verdict.APPROVED))
    for project in game.campaign.all(Project):
        with suppress(Refusal, ValidationError):
            game.do(lambda tx, project=project: orders.next_step(tx, tx.get(Project, project.id)))
    for invention in game.campaign.all(Invention):
        with suppress(Refusal, ValidationError):
            game.do(lambda tx, id=invention.id: craft_orders.go_on(tx, tx.get(Invention, id)))


def tick(game):
    before, due = game.campaign, game.campaign.schedule.next_tick
    game.do(lambda tx: schedule.tick(tx, in_use=True), user=0, at=due)
    assert game.campaign.schedule.next_tick >= due + timedelta(days=6)
    assert game.campaign.now > before.now or game.campaign.state.advancing_to


def round_trip(campaign):
    records = [[r.kind, json.loads(rows.dump(r))] for r in campaign.all(Record)]
    file = {"gadgeteer": export.FULL, "format": export.FORMAT, "records": records, "log": []}
    assert read_saved(json.dumps(file).encode(), NOON).records == campaign.all(Record)


def around(name):
    """A desk with only what bears on one thing, since the rest would just slow the sweep."""
    game, campaign = copy(workshop()), workshop().campaign
    if thing := overrides.subject(campaign, name):
        kept = [thing, *users_of(campaign, thing)]
        for one in kept:
            ids = (
                *(id for _, id in references(one)),
                *campaign.catalog.type_of(one).revealed_with(one, campaign),
            )
            kept += [t for id in ids if (t := campaign.maybe(Thing, id)) and t not in kept]
        ids = {0, *(one.id for one in kept)}
        game.campaign = GMView.of(CATALOG, 1, (r for r in campaign.all(Record) if r.id in ids))
    return game


def subjects():
    """Everything but the characters who are only there to staff a project."""
    names = workshop().campaign.names(Thing)
    return [overrides.THE_CAMPAIGN, *(name for name in names if not name.startswith("Lead"))]


def test_the_sweep_has_every_kind_that_has_a_figure():
    # /gm set cannot reach a request, which has no name, nor a thing that has ended.
    named = (k for k in CATALOG.kinds.values() if not issubclass(k, Request | FormerName))
    settable = {k.kind for k in named if "Typed(" in repr(get_type_hints(k, include_extras=True))}
    assert "stock" in settable
    assert settable <= {record.kind for record in workshop().campaign.all(Record)}


@pytest.mark.parametrize("name", subjects())
def test_every_figure_at_its_extremes(name):
    start = around(name)
    editors = overrides.editors(start.campaign, overrides.subject(start.campaign, name))
    settings = [(d.label, text) for d in editors.values() for text in extremes(start.campaign, d)]
    assert {label for label, _ in settings} == set(editors)
    for seed, (label, text) in enumerate(settings):
        game = copy(start)
        game.events, game.dice = [], RandomSources(Random(seed), Random(-seed))
        try:
            game.do(partial(overrides.override, name=name, label=label, text=text))
            go_ahead(game)
            tick(game)
            round_trip(game.campaign)
        except Exception as error:
            error.add_note(f"With the {label} set to {text[:30]}")
            raise


def test_a_setback_adds_to_the_most_hours_that_can_be_set():
    game = around("theory")
    game.do(partial(overrides.override, name="theory", label="hours left", text=str(10**12)))
    game.do(lambda tx: decrees.decree(tx, "theory", Outcome.FAILURE))
    tick(game)
    assert game.campaign.find(Project, "theory").work.hours_left(game.campaign.now) > 1.4 * 10**12
    round_trip(game.campaign)


def test_a_patch_puts_off_a_breakdown_on_the_last_day_that_can_be_set():
    game = around("Failing")
    game.do(partial(overrides.override, name="Failing", label="breaks at", text="day 365001"))
    game.do(lambda tx: decrees.decree(tx, "Failing", Outcome.SUCCESS))
    game.advance(1)
    assert game.campaign.find(Device, "Failing").fault.breaks_at == 365_001 * DAY
    round_trip(game.campaign)


def test_an_import_tells_a_rush_of_copies_from_a_clock_that_never_moves(monkeypatch):
    monkeypatch.setattr(importing, "TRIAL_CHANGES", 2000)
    game, name = around("Radio on the line"), "Radio on the line"
    game.do(lambda tx: tx.put(replace(tx.find(Batch, name), ordered=1000)))
    game.do(partial(overrides.override, name=name, label="hours left", text="0"))
    round_trip(game.campaign)

    game = around("theory")
    game.do(lambda tx: tx.put(replace(tx.find(Project, "theory"), task=None)))
    with pytest.raises(Refusal, match="cannot be played"):
        round_trip(game.campaign)
