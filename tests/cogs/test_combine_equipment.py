"""Combining what is on a character's sheet, with either edition's cells."""

import json
from decimal import Decimal

import pytest

from bot.games.combining.equipment import part_name
from bot.games.combining.proposals import CombinationProposal
from bot.games.combining.rules.parts import reads_as_a_name
from bot.games.gurps import GURPS_4E, LENSMAN
from bot.games.gurps.equipment import Item, equipment
from bot.games.gurps.sheets import read_sheet
from tests.cogs.spreadsheets import changes_nothing, load, typed, workbook
from tests.cogs.tapped import do, new
from tests.games.gurps.sheets.test_sheets import GCA5, gcs
from tests.reference import REFERENCE, needs_reference

ZOE = "Zoë Marsh"
RADIO = {"description": "Radio, Small", "quantity": 1, "value": 200, "weight": "0.5 lb"}
LAMPS = {"description": "Lamp", "quantity": 2, "value": 10, "weight": "1 lb"}
PACK = {
    "description": "Pack",
    "quantity": 1,
    "value": 60,
    "weight": "3 lb",
    "calc": {"extended_value": 360, "extended_weight": "5.5 lb"},
    "children": [
        RADIO | {"notes": "Bugged by the Bureau. 2B/10hr."},
        LAMPS | {"calc": {"extended_value": 100, "extended_weight": "2 lb"}},  # Rugged ones.
    ],
}
SHEET = gcs(equipment=[{"description": "Kit", "quantity": 1, "children": [PACK]}])


def figures(items):
    return {item.name: (item.count, float(item.weight), float(item.cost)) for item in items}


def test_an_item_has_the_figures_of_one_and_of_its_notes_only_the_drain():
    pack, radio, lamp = read_sheet(SHEET).equipment
    assert figures([pack, lamp]) == {"Pack": (1, 3, 60), "Lamp": (2, 1, 50)}
    assert radio == Item(name="Radio, Small", weight=Decimal("0.5"), cost=200, drains=("2B/10hr",))


@pytest.mark.parametrize(
    "odd",
    [{"value": "${self.level}"}, {"weight": "3 stone"}, {"quantity": "NaN"}, {"value": 1e300}],
)
def test_an_item_that_cannot_be_read_is_left_out(odd):
    assert figures(read_sheet(gcs(equipment=[RADIO | odd, 7, LAMPS])).equipment).keys() == {"Lamp"}


def test_gca5_equipment_is_read_in_the_sheets_own_units():
    trait = (
        "<equipment><trait><name>Scanner</name><count>2</count><cost>900</cost><calcs>"
        "<precountcost>450</precountcost><precountweight>1,5</precountweight></calcs><ref>"
        "<description>TL:9 Notes: C/1 wk.</description><charunits>kg</charunits></ref>"
        "</trait></equipment></traits>"
    )
    (item,) = read_sheet(GCA5.replace(b"</traits>", trait.encode())).equipment
    assert (figures([item]), item.drains) == ({"Scanner": (2, 3.30693, 450)}, ("C/1 wk",))


@needs_reference
def test_real_sheets_give_their_equipment_under_names_that_a_list_can_hold():
    expected = {
        "gca5_rampage.gca5": {"Revolver, .357M": (1, 3.6, 1000), "Holster, Belt": (1, 0.5, 25)},
        "gcs2_andrew_seong.gcs": {"Communicator": (1, 0.25, 100)},
        "gcs4_noble_knight.gcs": {"Arrow": (20, 0.1, 2), "Hip Quiver": (1, 1, 15)},
        "gcs5_alice_wozniak.gcs": {"Squirt Carbine": (1, 3.5, 30)},
        "gcs5_early_chio_cervantes.gcs": {"Rast & Gasser M.98, 8x27mmR": (1, 2.3, 400)},
    }
    for file, some in expected.items():
        found = figures(read_sheet((REFERENCE / "sheets" / file).read_bytes()).equipment)
        assert some.items() <= found.items()
        assert all(reads_as_a_name(part_name(name)) for name in found)


async def test_a_sheet_is_imported_and_its_equipment_combined_by_tapping(table):
    ann = table.ann
    await table.start(funds="1k")
    await new(table, ann, "Character from a file", {"File": ("zoe.gcs", SHEET)})
    picked = {"Name": "Beacon", "Or pick": ["Radio Small", "Lamp"]}
    review = await new(table, ann, "Special modification", picked)
    assert "B cell: 5 h" in review
    await ann.click(review, "Propose")
    await table.gm.react(table.last_post, "✅")
    job = table.db.combination("Beacon")
    assert (job.terms.quote.weight.total, job.terms.quote.cost.total) == (Decimal("1.5"), 255)
    assert job.price == 5  # The mark-up alone.
    assert "Bureau" not in json.dumps(str((await table.bob.run("campaign export")).files))

    await do(ann, ZOE, "Update from a file", {"File": ("zoe.gcs", gcs(equipment=[LAMPS]))})
    assert figures(equipment(table.db.character(ZOE))) == {"Lamp": (2, 1, 10)}
    assert table.db.combination("Beacon").price == 5


async def test_only_what_the_builder_has_enough_of_is_free(table):
    await table.start(funds="1k")
    await new(table, table.ann, "Character from a file", {"File": ("zoe.gcs", SHEET)})
    await table.bob.run("character add", name="Mac", skills="Mechanic 12")
    parts = "radio, small; 3x Lamp; Pack, $500"
    await table.ann.run("combine propose", name="Rig", kind="hasty", parts=parts)
    await table.gm.react(table.last_post, "✅")
    assert table.db.combination("Rig").price == 550

    await table.bob.run("combine propose", name="Copy", kind="hasty", parts="Lamp; Pack")
    (asked,) = table.db.all(CombinationProposal)
    assert (asked.terms.quote.cost.total, asked.carried) == (0, ())


async def test_a_4th_edition_table_uses_its_own_cells_and_a_combination_keeps_them(table):
    await table.start(game=GURPS_4E)
    await table.ann.run("character add", name="Kim", skills="Electronics 14")
    parts = "Armor, 20 lb, $1,500, C/day; Watch, 1 lb, $100, 2A/week"
    options = {"kind": "production", "parts": parts, "cell": "D", "count_cells": True}
    # $1,580, less a C and two As, plus a D: 10, 2 and 100, or in the 3rd edition 100, 10 and 500.
    assert "$1,666" in await table.ann.run("combine quote", **options)
    await table.ann.run("combine propose", name="Suit", **options)
    await table.gm.react(table.last_post, "✅")
    await table.gm.run("campaign settings", game=LENSMAN)
    assert "$1,960" in await table.ann.run("combine quote", **options)
    quote = table.db.combination("Suit").terms.quote
    assert (quote.cost.total, quote.weight.total) == (1666, Decimal("25.29"))


@pytest.mark.parametrize("name", ["Arrows x20", "Dumbbell, 20 lb", "2x Scope", "$20"])
async def test_an_item_whose_name_reads_as_figures_is_one_part_with_its_own(table, name):
    await table.start()
    sheet = gcs(equipment=[RADIO | {"description": name}])
    await new(table, table.ann, "Character from a file", {"File": ("zoe.gcs", sheet)})
    parts = f"{part_name(name)}; Tape, $20"
    await table.ann.run("combine propose", name="Rig", kind="hasty", parts=parts)
    (asked,) = table.db.all(CombinationProposal)
    assert [part.cost for part in asked.terms.parts] == [200, 20]
    assert asked.carried == (part_name(name),)


async def test_a_spreadsheet_row_uses_its_builders_equipment(table):
    await table.start()
    await new(table, table.ann, "Character from a file", {"File": ("zoe.gcs", SHEET)})
    file = typed(f'Combination,Kind,Parts,Builder\nRig,hasty,"Lamp; Pack, $60; Tape, $5",{ZOE}\n')
    await load(table.gm, file)
    job = table.db.combination("Rig")
    assert (job.terms.quote.cost.total, job.price) == (115, 5)
    assert await changes_nothing(table.gm, file)
    assert await changes_nothing(table.gm, await workbook(table.gm))
