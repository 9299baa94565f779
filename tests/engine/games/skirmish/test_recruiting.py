import pytest
from msgspec.structs import astuple

from engine.core.errors import BadInput
from engine.files.content import catalogue
from engine.games.skirmish.files.content import load_band, load_force
from engine.games.skirmish.recruiting import Entry, Warband, muster
from tests.tables import shipped_charts

# Type | most | cost | M WS BS S T W I A Ld | experience | comes with | rules
BANDS = {
    ("reikland", 15): """
        Captain|leader|55|4 4 4 3 3 2 4 1 8|20|sword|
        Wizard|hero 1|35|4 3 3 3 3 1 3 1 8|12||wizard
        Priest|hero 1|35|4 3 3 3 3 1 3 1 8|12|mace|priest
        Sergeant|hero 1|25|4 4 3 3 3 1 3 1 7|8|sword|
        Adjutant|hero 2|15|4 2 2 3 3 1 3 1 6|0||
        Soldier|henchman colours|20|4 3 3 3 3 1 3 1 7|0||
        Crossbowman|henchman 7|30|4 3 4 3 3 1 3 1 7|0|crossbow|
        Swordsman|henchman 5|30|4 4 3 3 3 1 3 1 7|0|sword|""",
    ("orcs", 15): """
        Boss|leader|85|4 5 3 4 4 2 2 1 8|20|choppa,choppa,great weapon|
        Shaman|hero 1|45|4 3 3 3 4 1 3 1 7|10||wizard
        Big 'Un|hero 2|40|4 4 3 3 4 1 3 1 7|8||
        Orc|henchman colours|25|4 3 3 3 4 1 2 1 7|0|choppa|animosity
        Goblin|henchman|15|4 2 3 3 3 1 3 1 5|0|club|animosity
        Troll|henchman 1|200|6 3 1 5 4 3 1 3 4|0||large,fear,stupidity,regeneration""",
    ("dwarfs", 12): """
        Thane|leader|75|3 5 4 4 4 2 3 1 9|20|axe|hard_to_kill
        Engineer|hero 1|50|3 4 4 3 4 1 2 1 9|12|mace|hard_to_kill
        Longbeard|hero 1|45|3 5 3 3 4 1 2 1 9|10|great weapon|hard_to_kill
        Ironbreaker|hero 1|40|3 4 3 3 4 1 2 1 9|8|axe|hard_to_kill
        Clansman|henchman colours|25|3 4 3 3 4 1 2 1 9|0||hard_to_kill
        Marksman|henchman 5|45|3 4 3 3 4 1 2 1 9|0||hard_to_kill""",
    ("undead", 15): """
        Vampire|leader|100|5 5 4 4 4 2 6 1 9|20|sword|undead
        Necromancer|hero 1|45|4 3 3 3 3 1 3 1 7|8||wizard
        Dreg|hero 3|25|4 3 3 3 3 1 3 1 7|8||
        Skeleton|henchman colours|15|4 2 2 3 3 1 2 1 3|0||undead
        Ghoul|henchman 5|40|4 3 0 3 4 1 3 2 6|0||fear
        Zombie|henchman 7|20|3 2 0 3 3 1 1 1 2|0||undead,strikes_last""",
    ("ratmen", 15): """
        Nightstalker|leader|55|6 4 4 3 3 2 5 1 7|20||
        Sorcerer|hero 1|35|6 3 3 3 3 1 4 1 6|8||wizard
        Black Rat|hero 1|25|6 4 3 3 3 1 5 1 5|8|halberd|
        Night Runner|henchman colours|20|6 3 3 3 3 1 5 1 6|0|throwing knives|
        Gutter Runner|henchman 7|30|6 4 3 3 3 1 5 1 6|0||scout""",
    ("wood-elves", 12): """
        Noble|leader|70|5 5 5 3 3 2 6 1 9|20|longbow|
        Mage|hero 1|50|5 4 4 3 3 1 5 1 8|12||wizard
        Waywatcher|hero 1|45|5 4 5 3 3 1 5 1 8|11|longbow|
        Glade Guard|henchman colours|40|5 4 4 3 3 1 5 1 8|0|longbow|
        Wardancer|henchman 3|50|5 5 4 3 3 1 5 1 10|0|sword|""",
}


@pytest.mark.parametrize(("name", "most"), BANDS)
def test_a_band_has_its_published_recruits(name, most):
    band = load_band(name, shipped_charts())

    def row(one):
        rank = " ".join(map(str, filter(None, (one.rank, one.most, "colours" * one.may_carry_colours))))
        profile, rules = " ".join(map(str, astuple(one.profile))), ",".join(one.rules + band.rules)
        return f"{one.type}|{rank}|{one.cost}|{profile}|{one.experience}|{','.join(one.equipment)}|{rules}"

    assert band.most_models == most
    assert [row(one) for one in band.recruits] == [
        line.strip() for line in BANDS[name, most].strip().split("\n")
    ]


def test_equipment_has_its_published_prices():
    prices = {
        2: "dagger",
        5: "club mace axe choppa light_armour shield helmet",
        10: "sword spear halberd great_weapon bow pistol throwing_knives",
        15: "medium_armour",
        20: "longbow",
        25: "crossbow musket",
        30: "heavy_armour",
    }
    charts = shipped_charts()
    found = {item: charts.cost(item) for item in (*charts.weapons, *charts.protection)}
    assert found == {item: price for price, items in prices.items() for item in items.split()}


SHIPPED = {
    "reikland": (12, 500),
    "orcs": (12, 500),
    "orcs-with-troll": (9, 500),
    "dwarfs": (9, 500),
    "undead": (12, 500),
    "ratmen": (13, 500),
    "wood-elves": (9, 500),
}


def test_every_shipped_list_is_legal_and_spends_its_crowns():
    forces = {name: load_force(name, shipped_charts()) for name in catalogue("warband")}
    assert {name: (len(force.fighters), force.cost) for name, force in forces.items()} == SHIPPED


def mustered(*entries, band="orcs"):
    return muster(Warband("Test", band, entries), load_band(band, shipped_charts()), shipped_charts())


def test_prestige_and_cost():
    force = mustered(
        Entry("Boss", equipment=("helmet",)), Entry("Troll"), Entry("Orc", count=2, standard=True)
    )
    assert force.cost == 85 + 5 + 200 + 2 * 25 + 20
    assert force.prestige == 20 + 4 * 5 + 20 + 4  # equipment worth 35 rounds to 4


def test_everyone_has_a_dagger_a_name_and_a_base():
    fighters = mustered(
        Entry("Boss", base="32"), Entry("Troll"), Entry("Orc", count=2, musician=True)
    ).fighters
    assert [(f.name, f.base.width_mm, f.equipment[-1], f.is_bearer) for f in fighters] == [
        ("Boss", 32, "dagger", True),
        ("Troll", 40, "dagger", False),
        ("Orc 1", 25, "dagger", True),
        ("Orc 2", 25, "dagger", False),
    ]


def test_the_limits_themselves_are_legal():
    assert len(mustered(Entry("Boss"), Entry("Goblin", count=14)).fighters) == 15
    assert len(mustered(Entry("Boss"), Entry("Big 'Un", count=2)).fighters) == 3


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([Entry("Orc")], "3 to 15 models, and this has 2"),
        ([Entry("Goblin", count=15)], "this has 16"),
        ([Entry("Boss"), Entry("Orc")], "exactly one leader"),
        ([Entry("Big 'Un", count=3)], "at most 2 of Big 'Un"),
        ([Entry("Troll", equipment=("dagger",) * 8), Entry("Orc", count=8)], "1 over the limit of 500"),
        ([Entry("Goblin", count=2, standard=True)], "may not be the standard bearer"),
        ([Entry("Orc", standard=True)] * 2, "at most one standard"),
        ([Entry("Orc", standard=True, musician=True), Entry("Orc")], "cannot be both"),
        ([Entry("Orc", count=2, equipment=("light armour", "heavy armour"))], "at most one armour"),
        ([Entry("Ork", count=2)], "did you mean Orc"),
    ],
)
def test_an_illegal_list_names_the_limit(entries, words):
    with pytest.raises(BadInput, match=words):
        mustered(Entry("Boss"), *entries)
