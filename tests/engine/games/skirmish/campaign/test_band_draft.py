"""Entering a band, and which core a campaign's files bring."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.files.content import catalogue
from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign.band_draft import BandDraft, blank_band
from engine.games.skirmish.files.bands import band_path, save_band
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band
from engine.games.skirmish.recruiting import shop_of

OLD = Path(__file__).parents[4] / "samples" / "1.0"


def test_each_shipped_band_is_saved_as_a_copy_that_has_lost_nothing():
    charts = load_charts()
    for key in list(catalogue("band")):
        band = load_band(key, charts)
        save_band(BandDraft(band, charts).band(), path := band_path(band.name))
        copy = load_band(path, charts)
        assert path.stem.startswith("My ")
        assert replace(copy, recruits=(), shops={}) == replace(band, recruits=(), shops={})
        for old, new in zip(band.recruits, copy.recruits, strict=True):
            assert set(shop_of(old, band, charts)) == set(shop_of(new, copy, charts))
            kit = tuple(item.replace("_", " ") for item in old.equipment)
            assert replace(old, shop=new.shop, equipment=kit) == new


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"rank": "hero"}, "A band needs a recruit whose rank is leader"),
        ({"type": "henchman"}, "Two recruits are called henchman"),
        ({"cost": "-1"}, "Leader, cost: "),
        ({"most": "0"}, "Leader, most: "),
        ({"base": "huge"}, "not a base size"),
        ({"equipment": ["shield", "buckler"]}, "Leader: a model has at most one"),
    ],
)
def test_what_cannot_be_hired_is_said(changes, fault):
    draft = BandDraft(blank_band(), load_charts())
    assert not draft.fault
    draft.recruits[0] |= changes
    assert fault in draft.fault


@pytest.mark.parametrize(
    ("rules", "options", "core", "finds"),
    [
        ("two-towers", {}, "warheim", True),
        ("two-towers", {"core": "classic"}, "classic", False),
        (OLD / "campaign.toml", {}, "classic", False),
        (OLD / "campaign.toml", {"core": "warheim"}, "warheim", False),
    ],
)
def test_the_tables_go_with_the_core(rules, options, core, finds):
    record = enrolling.unentered("Cup", 1, rules, (), options)
    assert (record.charts.core, record.scenarios[0].core, bool(record.rules.finds.rolls)) == (
        core,
        core,
        finds,
    )


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('what = "halberd"', 'what = "halbert"', "finds.rolls.555: unknown equipment “halbert”"),
        ('"S or T"', '"S or X"', "advances: “S or X” is no advance"),
        ("\n444 = ", "\n445 = ", "finds: “445” is not two or more dice alike"),
        ('halved = ["vampire"]', 'halved = ["vampyre"]', "experience: unknown special rule “vampyre”"),
    ],
)
def test_a_slip_in_the_tables_is_named(old, new, fault, tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        catalogue("campaign")["two-towers"].read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(BadInput) as caught:
        enrolling.unentered("Cup", 1, path, (), {})
    assert "mine.toml" in str(caught.value) and fault in str(caught.value)
