from dataclasses import astuple
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.games.vehicles.rules.features import FEATURES
from bot.games.vehicles.rules.figures import rate
from bot.games.vehicles.rules.hull import Hull, Hydrodynamics, Streamlining
from bot.games.vehicles.rules.quote import quote, require_met
from bot.games.vehicles.rules.reading import read_fitting, read_fittings
from bot.games.vehicles.rules.refit import find_aboard, plan_refit

EVERYTHING = [feature.example or feature.name for feature in FEATURES]


def priced(features, area=300, tl=16, **hull):
    return quote(Hull(Decimal(area), tl, **hull), read_fittings(features))


@pytest.mark.parametrize(
    ("features", "tl", "expected"),
    [
        ("biomorphics", 0, rate(30, 6000)),
        ("blackout paint", 8, rate(0, 60)),
        ("distortion mesh", 10, rate(60, 18_000)),
        ("noise cancellation", 8, rate(15, 600_000, kw=3)),
        ("noise cancellation 2", 8, rate(30, 1_200_000, kw=6)),
        ("neural shield", 10, rate(30, 15_000)),
        ("touch sensors", 7, rate(0.3, 6000)),
        ("surface sensors 20 sf", 8, rate(0.1, 24_000)),
        ("sensitive touch 2", 9, rate(0.02, 40_000)),
        ("radiation shielding 100", 0, rate(24_000, 480)),
        ("radiation shielding 100", 16, rate(24_000, 480)),
        ("radiation shielding 1", 0, rate(0, 0)),
        ("drag reduction", 7, rate(0, 90_000)),
        ("drag reduction (air), drag reduction (water)", 7, rate(0, 180_000)),
        ("energy phasing", 13, rate(75, 150_000, cf=1.5, kw=150)),
        ("reactive armour", 7, rate(2400, 6000)),
        ("attachment 1000", 0, rate(2, 2)),
        ("attachment 1,000 lbf detachable wired for 2 kW", 0, rate(2, 104)),
        ("attachment 1000 control plumbed detachable 2kW", 0, rate(2, 608)),
        ("extradimensional interior 500 cf", 15, rate(0.5, 50_000, cf=0.005, kw=0.5)),
        ("phase anchor 200 lb", 15, rate(20, 2_000_000, cf=4)),
        ("telegate receiver", 16, rate(20, 100_000, kw=100)),
        ("telegate x2", 16, rate(40, 200_000, kw=200)),
        ("ram plate", 8, rate(600, 1200)),
        ("exo-husk", 8, rate(120, 3000)),
        ("armour DR 20 2 lb $5", 8, rate(600, 1500)),
        ("drop capsule 2 lb $5 x1.2", 8, rate(840, 4800)),
        ("solar cells", 7, rate(120, 9000, makes=6)),
        ("solar cells 100", 8, rate(10, 3000, makes=4)),
        ("solar cells 100", 12, rate(10, 3000, makes=8)),
        ("deflector field", 11, rate(30, 75_000, kw=1080)),
        ("deflector field", 12, rate(15, 37_500, kw=1080)),
        ("deflector field", 13, rate(7.5, 18_750, kw=540)),
    ],
)
def test_figures_on_300_square_feet(features, tl, expected):
    result = priced(features, tl=tl)
    assert result.total == expected
    assert not result.unmet


def test_armour_and_structure_count_as_shielding():
    (line,) = priced("radiation shielding 2", armour_weight=Decimal(1500)).lines
    assert str(line.figures) == "2,112.4 lb, $42.25"
    assert "3,612.4 lb needed" in line.working
    assert priced("rad shield 2", armour_weight=Decimal(4000)).total == rate(0, 0)


def test_each_layer_is_credited_with_its_own_armour():
    hull, husk, *_ = priced(
        "rad shield 10, husk rad shield 10, exo-husk, husk armour 2 lb $1, armour 1 lb $1",
        armour_weight=Decimal(1500),
    ).lines
    assert hull.figures.weight == 12_000 - 1500 - 300
    assert husk.figures.weight == 12_000 - 120 - 600


def test_a_ram_plate_covers_the_body_alone():
    assert priced("ram plate", body_area=Decimal(200)).total == rate(400, 800)


@pytest.mark.parametrize(
    ("tl", "effect"), [(7, "× 0.9"), (8, "× 0.6"), (9, "× 0.3"), (14, "× 0.3")]
)
def test_drag_reduction_improves_with_tl(tl, effect):
    air, water = priced("drag reduction air, drag reduction water", tl=tl).lines
    assert f"Adr {effect}" in air.effect
    assert f"Hdr {effect}" in water.effect


@pytest.mark.parametrize(
    ("features", "hull", "cause"),
    [
        ("distortion mesh", {"tl": 9}, "needs TL10, and the vehicle has TL9"),
        ("ram plate", {"dr": 39}, "needs DR 40 beneath it, and the vehicle has DR 39"),
        ("ram plate, exo-husk, husk armour DR 9 1 lb $1", {"dr": 39}, "has DR 39"),
        ("drag reduction", {"streamlining": Streamlining.NONE}, "fair or better"),
        ("drag reduction water", {"hydrodynamics": Hydrodynamics.NONE}, "mediocre or better"),
        ("touch sensors 301", {}, "needs 301 sf, and the vehicle has 300 sf"),
    ],
)
def test_unmet_requirements_name_the_cause(features, hull, cause):
    with pytest.raises(Refusal, match=f"{cause}.* Ask the GM"):
        require_met(priced(features, **hull).unmet, "Ask the GM.")


def test_requirements_are_met_at_the_boundary_and_flagged_when_unknown():
    assert not priced("ram plate", dr=40, tl=8).unmet
    assert not priced("husk ram plate, exo-husk, husk armour DR 1 1 lb $1", dr=39).unmet
    assert not priced("drag reduction", streamlining=Streamlining.FAIR).unmet
    assert priced("ram plate").lines[0].requirements == ("TL8", "DR 40 beneath it (not checked)")


def test_a_husk_gives_two_stat_blocks():
    fittings = read_fittings(
        "blackout paint, rad shield 10, exo-husk, husk blackout paint, husk rad shield 100, "
        "husk armour DR 20 2 lb $5"
    )
    cased, bare = quote(Hull(Decimal(300), 9, dr=10), fittings).stat_blocks
    assert str(bare) == "Husk dropped: 12,000 lb, $300; DR 10; radiation PF 10"
    assert str(cased) == "With the husk: 36,000 lb, $5,325.60; DR 30; radiation PF 1,000"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  Blackout  PAINT. ", "Blackout paint"),
        ("blackoutpaint", "Blackout paint"),
        ("noise cancellation at −2", "Noise cancellation −2"),
        ("Noise Cancellation (level 2)", "Noise cancellation −2"),
        ("noise cancellation-2", "Noise cancellation −2"),
        ("radiation shielding: PF 1,000", "Radiation shielding PF 1,000"),
        ("rad shield pf10k", "Radiation shielding PF 10,000"),
        ("reactive armor", "Reactive armour"),
        ("touch sensor 20 sq ft", "Touch sensors 20 sf"),
        ("phase anchor 100kg", "Phase anchor 220.462 lb"),
        ("phase anchor 1/2 ton", "Phase anchor 1,000 lb"),
        ("and 2 telegates", "Telegate receiver × 2"),
        ("PF=100 radiation shielding", "Radiation shielding PF 100"),
        ("drag reduction in water", "Drag reduction (water)"),
        ("a 500 lb link", "Attachment 500 lbf"),
        ("exo husk", "Exo-husk"),
        ("Exohusk", "Exo-husk"),
        ("husk: blackout paint", "Blackout paint on the husk"),
        ("blackout paint on exo husk", "Blackout paint on the husk"),
        ("blackout paint (husk)", "Blackout paint on the husk"),
        ("hull blackout paint", "Blackout paint"),
        ("armor $5/sf 2 lb per sf DR20", "Armour 2 lb $5 DR 20"),
        ("attachment (1000 lbf, detachable)", "Attachment 1,000 lbf detachable"),
    ],
)
def test_features_are_read_as_typed(typed, meant):
    assert [str(fitting) for fitting in read_fittings(typed)] == [meant]


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ("blakout pant", "Did you mean Blackout paint"),
        ("noise cancelation 2", "Did you mean Noise cancellation"),
        (" , ", "List 1 to 40"),
        ("link 5," * 41, "List 1 to 40"),
        ("x" * 201, "over 200 characters"),
        ("noise cancellation 11", "from 1 to 10"),
        ("noise cancellation 1.5", "whole number"),
        ("radiation shielding", "needs its PF"),
        ("radiation shielding 0.5", "PF must be from 1"),
        ("touch sensors -20", "more than 0"),
        ("touch sensors 20 m", "not understood"),
        ("phase anchor 200", "has no unit"),
        ("attachment 1000 wired", "wired 2 kW"),
        ("blackout paint neural shield", "Put commas"),
        ("blackout paint, blackout paint", "on the hull twice"),
        ("husk blackout paint", "no exo-husk"),
    ],
)
def test_bad_features_are_refused_with_the_cause(features, cause):
    with pytest.raises(Refusal, match=cause):
        priced(features)


@pytest.mark.parametrize(
    "hull",
    [{"area": -300}, {"area": 0}, {"area": "NaN"}, {"tl": -1}, {"dr": -1}, {"body_area": 301}],
)
def test_an_impossible_hull_is_refused(hull):
    with pytest.raises(Refusal, match=r"must be|cannot be larger"):
        priced("biomorphics", **hull)


def test_a_fitting_aboard_is_found_by_as_little_as_tells_it_apart():
    aboard = read_fittings("link 500, link 500 plumbed, link 900, phase anchor 100 kg")
    assert find_aboard("link 900", aboard) == aboard[2]
    assert find_aboard("link plumbed", aboard) == aboard[1]
    assert find_aboard("link 500", aboard) == aboard[0]
    assert find_aboard("phase anchor", aboard) == find_aboard(str(aboard[3]), aboard) == aboard[3]
    with pytest.raises(Refusal, match="Say which"):
        find_aboard("link", aboard)
    with pytest.raises(Refusal, match="is not fitted"):
        find_aboard("husk link 900", aboard)


def test_a_husk_that_comes_off_takes_its_fittings():
    aboard = read_fittings("exo-husk, husk blackout paint, blackout paint")
    refit = plan_refit(Hull(Decimal(300), 8), aboard, "exo-husk", "husk")
    assert refit.removed == aboard[:2]
    assert refit.quote.total.cost == 3000


def test_a_refit_notices_what_it_spoils_but_not_what_was_waived():
    hull = Hull(Decimal(300), 8, dr=30)
    aboard = read_fittings("armour DR 10 1 lb $1, ram plate, neural shield")
    assert not plan_refit(hull, aboard, "blackout paint", None).unmet
    assert plan_refit(hull, aboard, None, "armour").unmet == (
        "Ram plate needs DR 40 beneath it, and the vehicle has DR 30.",
    )


@pytest.mark.parametrize("typed", [*EVERYTHING, "husk telegate 2", "solar cells 12.5"])
def test_a_fitting_reads_back_from_its_name(typed):
    fitting = read_fitting(typed)
    assert read_fitting(str(fitting)) == fitting


@given(
    st.lists(st.sampled_from(EVERYTHING), min_size=1, unique=True),
    st.decimals(1, 10**6, places=2),
    st.integers(0, 16),
    st.randoms(use_true_random=False),
)
def test_a_quote_is_the_sum_of_its_lines_in_any_order(features, area, tl, rng):
    result = priced(", ".join(features), area, tl)
    columns = zip(*(astuple(line.figures) for line in result.lines), strict=True)
    assert astuple(result.total) == tuple(map(sum, columns))
    assert all(line.figures.cost * 100 % 1 == 0 for line in result.lines)
    shuffled = priced(", ".join(rng.sample(features, len(features))), area, tl)
    assert set(shuffled.lines) == set(result.lines)
    assert shuffled.total == result.total


@given(st.sampled_from([f.name for f in FEATURES]), st.text("0123456789 .,-$xklbfsgpdrw()"))
def test_any_details_give_a_quote_or_a_refusal(name, details):
    try:
        assert priced(f"{name} {details}").total.cost >= 0
    except Refusal as refusal:
        assert len(str(refusal)) < 300  # noqa: PT017
