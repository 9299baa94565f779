"""The tactician's use of abilities, powers, command points and characters."""

import pytest

from engine.core.decisions import Choose, Done
from engine.games.operations.abilities.deeds import Deed, Power
from engine.games.operations.abilities.rolls import Bonus
from engine.games.operations.actions import DeclareCharge, Fire, Join, Ready, UseAbility
from engine.games.operations.words.unit_effects import Grant, Mortal
from engine.rules.who import Who
from tests.battlefields import Battlefield, gun, hero, own, shipped, squad, tank
from tests.seventh import far_off, seventh, troops

OTHER = Who(is_=("other",))
SMOKE = Deed(
    do=(Grant(traits=(Bonus("to_be_hit", -1),), until="next_turn"),), per="game", instead_of_shooting=True
)


@pytest.mark.parametrize(("weapon", "doubles"), [("Lasgun", True), ("Bolter", False)])
def test_an_officer_gives_the_order_that_adds_most(weapon, doubles):
    """Twice the shots is best. A re-roll of 1s adds only a sixth."""
    officer = hero(10, 7, abilities=shipped(8, "Voice of Command"))
    red = [squad(10, 10, gun("rapid_fire", 24, name=weapon), count=10), officer]
    given = Battlefield(red=red, blue=[squad(10, 30, count=10)]).play("shoot").bot()
    assert (given.model, given.target) == ("red-2.1", "red-1")
    assert (given.name == "First Rank, Fire!") == doubles


@pytest.mark.parametrize(("shots", "expected"), [(1, UseAbility), (40, Fire)])
def test_smoke_is_for_a_vehicle_that_has_more_to_fear_than_to_shoot(shots, expected):
    red = [tank(10, 10, gun("heavy", 36, shots=shots), abilities=own(SMOKE))]
    blue = [squad(10, 30, gun("heavy", 48, strength=9, ap=-3, damage="3"), count=5)]
    assert type(Battlefield(red=red, blue=blue).play("shoot").bot()) is expected


@pytest.mark.parametrize(("wounds", "expected"), [("1", Choose), ("2D6", UseAbility)])
def test_a_psyker_prefers_its_own_power_to_smite_only_if_that_does_more(wounds, expected):
    blast = Power(target="nearest", within=18, charge=5, do=(Mortal(OTHER, wounds),))
    b = Battlefield(
        red=[hero(10, 10, keywords=("psyker",), abilities=own(blast))], blue=[squad(10, 20, count=10)]
    )
    assert type(b.play("psychic").bot()) is expected


@pytest.mark.parametrize(("points", "first"), [(5, DeclareCharge), (60, Ready)])
def test_a_command_point_is_kept_ready_for_a_charge_that_is_worth_it(points, first):
    red, blue = [squad(10, 10, count=5, A=4, S=8)], [squad(10, 16, count=5, points=points)]
    b = Battlefield(red=red, blue=blue, options={"command_points": True})
    assert type(b.play("charge").bot()) is first


@pytest.mark.parametrize(("move", "joins"), [(6, True), (12, False)])
def test_a_character_joins_a_squad_that_keeps_its_pace(move, joins):
    red = [troops(10, 10, count=4), hero(10, 12, M=move)]
    b = seventh(red=red, blue=[far_off()], seed=1).play("move")
    done = b.bot_plays("move")
    assert (Join("red-2", "red-1") in done) == joins and done[-1] == Done()
