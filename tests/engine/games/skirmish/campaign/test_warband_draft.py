"""Building a list, and its file."""

import pytest

from engine.core.errors import BadInput
from engine.files.content import catalogue
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band, load_force
from engine.games.skirmish.files.warbands import load_warband, save_warband, warband_path
from engine.games.skirmish.forces import Profile
from engine.games.skirmish.recruiting import Entry, Warband

CHARTS = load_charts(core="classic")
HEAD = 'format = "warband"\nversion = 1\nname = "Smoki"\nband = "reikland"\n'
TWO = '[[models]]\ntype = "Captain"\n[[models]]\ntype = "Soldier"\n'


def new():
    return Draft(Warband("Mine", "reikland", (Entry("Captain"),)), load_band("reikland", CHARTS), CHARTS)


def test_cost_prestige_and_broken_rules_follow_each_change():
    draft = new()
    assert (draft.crowns_left, draft.prestige) == (445, 20 + 5 + 1)
    assert draft.faults == ["A Reikland warband has 3 to 15 models, and this has 1."]
    group = draft.hire(Entry("Soldier"))
    draft.resize(group, 8)
    draft.give_colours(group, "standard", True)
    draft.buy(group, "heavy_armour")
    draft.buy(0, "crossbow")
    assert (draft.cost, draft.faults) == (55 + 8 * 50 + 20 + 25, [])
    draft.buy(0, "dagger")
    assert draft.faults == ["The warband costs 502 crowns, 2 over the limit of 500."]
    draft.undo()
    assert draft.cost == 500


def test_the_standard_moves_to_the_group_that_is_given_it():
    draft = new()
    for _ in range(2):
        draft.give_colours(draft.hire(Entry("Soldier")), "standard", True)
    assert [entry.standard for entry in draft.warband.models] == [False, False, True]
    with pytest.raises(BadInput, match="both the standard bearer and the musician"):
        draft.give_colours(2, "musician", True)


@pytest.mark.parametrize("name", list(catalogue("warband")))
def test_a_shipped_warband_is_the_same_after_writing(name, tmp_path):
    save_warband(load_warband(name, CHARTS)[0], path := tmp_path / "copy.toml")
    assert load_force(path, CHARTS) == load_force(name, CHARTS)


def test_a_custom_model_and_any_name_survive_the_file():
    draft, profile = new(), Profile(9, 1, 2, 7, 6, 5, 4, 3, 11)
    draft.hire(Entry("Smok", count=2, base="60x35 oval", cost=70, profile=profile, rules=("large",)))
    draft.rename('../"Żółte" \\ <b>')
    save_warband(draft.warband, path := warband_path(draft.warband.name))
    assert load_warband(path.stem, CHARTS)[0] == draft.warband
    smok = load_force(path, CHARTS).fighters[-1]
    assert (smok.profile, str(smok.base), smok.traits, smok.cost) == (
        profile,
        "35×60 mm oval",
        ("large",),
        70,
    )
    with pytest.raises(BadInput, match="already"):
        save_warband(draft.warband, path)


@pytest.mark.parametrize(
    "profile",
    [
        "profile = { SZ = 9, WW = 1, US = 2, S = 7, WT = 6, ŻW = 5, I = 4, A = 3, CP = 11 }",
        '[models.profile]\nszybkość = 9"\nww = 1\nus = 2\nSiła = 7\nwt = 6\nżw = 5\ni = 4\na = 3\ncp = 11',
    ],
)
def test_polish_characteristics_are_read(profile, tmp_path):
    (path := tmp_path / "smoki.toml").write_text(
        f'{HEAD}{TWO}[[models]]\ntype = "Smok"\ncost = 9\n{profile}', "cp1250"
    )
    assert load_force(path, CHARTS).fighters[-1].profile == Profile(9, 1, 2, 7, 6, 5, 4, 3, 11)


def test_a_characteristic_in_both_languages_is_refused(tmp_path):
    (path := tmp_path / "smoki.toml").write_text(f"{HEAD}{TWO}profile = {{ SZ = 4, M = 5 }}", "utf-8")
    with pytest.raises(BadInput, match=r"models\[2\].profile: M is given twice"):
        load_force(path, CHARTS)
