"""Building an army. In the book of the Orks a Boy costs 7, a Boss Nob 7, a power klaw 13 and a rokkit 12."""

import pytest

from engine.core.errors import BadInput
from engine.core.state import SIDES
from engine.files.content import locate
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.blows import Impact
from engine.games.operations.abilities.defences import Save
from engine.games.operations.building import models, units
from engine.games.operations.building.models import Row
from engine.games.operations.building.named_abilities import abilities_in, reading, to_begin_with, with_parts
from engine.games.operations.building.profiles import revise_type, revise_weapon
from engine.games.operations.building.revising import empty_army, revise_army
from engine.games.operations.building.stock import read_stock, stocks
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import keep_unsaved, save_army
from engine.games.operations.files.setups import make_operation
from engine.games.operations.teams import split_unit

BOYZ = Row(0, 0)


def book(name="orks-8"):
    return read_stock(locate("book", name), 8)


def mob():
    """Ten Boyz and a Boss Nob with his klaw: 90 points."""
    army = models.revise_models(units.add_unit(empty_army(8), book(), "Boy"), BOYZ, {("count",): 10})
    return models.add_model(army, 0, book(), "boss_nob")


def test_points_follow_models_and_weapons():
    army = mob()
    assert (army.total, army.faction) == (90, "Orks")
    army = models.add_weapon(models.single_out(army, BOYZ), Row(0, 1), book(), "rokkit")
    assert ([member.count for member in army.units[0].models], army.total) == ([9, 1, 1], 102)
    army = models.remove_weapon(army, Row(0, 2), 1)
    assert (army.total, units.copy_unit(army, 0).total) == (89, 178)
    assert models.change_type(army, BOYZ, book(), "boss_nob").total == 9 * 20 + 19 + 7


def test_a_changed_type_is_for_all_its_models_and_later_ones_unless_it_is_copied():
    army = units.add_unit(revise_type(mob(), "boy", {("points",): 6, ("profile", "T"): 5}), book(), "Boy")
    assert (army.total, army.types["boy"].mark, army.units[1].name) == (86, "R", "Boy 2")
    army = models.own_type(army, Row(1, 0))
    assert revise_type(army, Row(1, 0).of(army).type, {("points",): 10}).total == 90
    army = models.own_weapon(army, Row(1, 0), 0)
    assert revise_weapon(army, army.arms(Row(1, 0).of(army))[0], {("points",): 2}).total == 88


def test_a_fixed_price_moves_by_as_much_as_the_parts():
    army = models.add_weapon(models.revise_models(mob(), BOYZ, {("points",): 10}), BOYZ, book(), "rokkit")
    assert army.total == 10 * 22 + 20
    assert revise_weapon(army, "rokkit", {("points",): 11}).total == 10 * 21 + 20


def test_a_weapon_that_changes_its_kind_gains_or_loses_a_range():
    army = revise_weapon(revise_weapon(mob(), "choppa", {("kind",): "heavy"}), "slugga", {("kind",): "melee"})
    assert (army.weapons["choppa"].range, army.weapons["slugga"].range) == (12, 0)


def test_passengers_follow_a_renamed_transport_and_walk_when_it_goes():
    army = units.revise_unit(units.add_unit(mob(), book(), "Trukk"), 0, {("rides",): "Trukk"})
    army = units.revise_unit(army, 1, {("name",): "Red One"})
    assert (army.units[0].rides, [*units.remarks(army)]) == ("Red One", [])
    crowded = models.revise_models(army, BOYZ, {("count",): 12})
    assert [*units.remarks(crowded)] == ["Red One is too full: 13 of 12 seats."]
    assert units.remove_unit(army, 1).units[0].rides is None
    for force, warns in ((army, False), (crowded, True)):
        setup = make_operation(
            "team-operations", {side: ["human"] for side in SIDES}, {side: [force] for side in SIDES}, 1, {}
        )
        assert any("13 of 12 seats. A unit that does not fit" in note for note in setup.warnings()) is warns


def test_there_is_one_warlord_and_a_last_part_is_whole():
    army = units.revise_unit(units.copy_unit(mob(), 0), 0, {("warlord",): True, ("splits",): 2})
    army = units.revise_unit(army, 1, {("warlord",): True})
    assert [unit.warlord for unit in army.units] == [False, True]
    assert units.remove_unit(split_unit(army, "Boy"), 0).units[0].part_of is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda army: units.revise_unit(army, 1, {("name",): "Boy"}), "two units are named"),
        (lambda army: units.revise_unit(army, 1, {("rides",): "Boy"}), "Boy is not a transport"),
        (lambda army: units.revise_unit(army, 1, {("extra_points",): -8}), "would cost -1 points"),
        (lambda army: models.remove_models(army, Row(1, 0)), "a unit needs a model"),
        (lambda army: revise_type(army, "boy", {("base",): "big"}), "is not a base size"),
        (lambda army: revise_weapon(army, "slugga", {("range",): 0}), "any other kind needs one"),
        (lambda army: revise_army(army, {("rules",): [Ability("Ram", (Impact(),))]}), "edition 8 has no"),
        (lambda army: read_stock(locate("book", "orks-7"), 8), "it is for edition 7"),
    ],
)
def test_a_refusal_gives_its_cause(change, cause):
    with pytest.raises(BadInput, match=cause):
        change(units.add_unit(mob(), book(), "Boy"))


def test_an_army_with_allies_and_changes_reads_back_as_built_and_is_then_on_offer():
    army = units.add_unit(revise_army(mob(), {("name",): "Odd <b>Lot"}), book("space-marines-8"), "Marine")
    army = revise_type(army, "boy", {("abilities",): [Ability("Luck", (Save(need=6),))]})
    assert army.faction_of(army.units[1]) == "Space Marines"
    assert load_army(save_army(army)) == army
    assert army in [stock.army for stock in stocks(8)]
    assert len({keep_unsaved(army), keep_unsaved(army)}) == 2


def test_abilities_go_by_name_whatever_their_parts():
    save, rest = Ability("Luck", (Save(need=6),)), Ability("Luck", text="And more.")
    lore, banner = Ability("Lore", idle=True), Ability("Banner", core=True)
    assert with_parts((save, lore, rest), "Luck", (banner,)) == (banner, lore)
    assert to_begin_with("Luck", (save, rest)) == (save,)
    found = abilities_in(revise_army(mob(), {("rules",): [save, rest, lore, banner]}))
    assert (found["luck"].owners, found["luck"].is_automated) == (("The army",), False)
    assert [reading(found[key].parts) for key in ("luck", "lore", "banner")] == [
        "A 6+ invulnerable save.",
        "No effect in battle.",
        "Played by the core rules.",
    ]
