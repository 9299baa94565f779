import pytest

from engine.core.decisions import Done
from engine.games.operations.abilities.ability import Ability, Attacks
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.actions import Advance, Fire
from engine.games.operations.armies import Bracket
from engine.games.operations.events import AttackMade, HoveringChanged, WoundsLost
from tests.battlefields import BOLTER, HAIR, Battlefield, aircraft, gun, hero, squad, tank

SHOT = Fire("red-1", "blue-1")


def shooting(shooter, *blue, friends=(), after=()):
    return Battlefield(red=[shooter, *friends], blue=[*blue, squad(46, 46)]).play("shoot", after=after)


def weapons_fired(b):
    return [(attack.weapon, len(attack.models)) for attack in b.events(AttackMade)]


@pytest.mark.parametrize(("y", "shots"), [(23, 2), (23 + HAIR, 1), (35, 1), (35 + HAIR, 0)])
def test_range_and_rapid_fire(y, shots):
    b = shooting(squad(10, 10, BOLTER), squad(10, y))
    assert (SHOT in b.decision.choices) == bool(shots)
    if shots:
        assert len(b.do(SHOT, dice=[1] * shots).rolls("hit")[0].dice) == shots


def test_each_model_needs_its_own_range_and_a_unit_shoots_once():
    b = shooting(squad(10, 10, gun(), count=3), squad(10, 35), squad(13, 20), friends=[squad(20, 10, gun())])
    assert weapons_fired(b.do(SHOT, dice=[1])) == [("assault", 1)]
    assert "already shot" in b.refusal(Fire("red-1", "blue-2"))


def test_a_hidden_target_cannot_be_shot():
    b = shooting(squad(10, 10, gun()), squad(10, 30), tank(10, 20))
    assert "in range but out of sight, behind: Unit 2" in b.refusal(SHOT)


@pytest.mark.parametrize(("kind", "north", "need"), [("heavy", 0, 3), ("heavy", 1, 4), ("assault", 1, 3)])
def test_heavy_weapons_are_at_minus_1_after_moving(kind, north, need):
    b = Battlefield(red=[squad(10, 10, gun(kind))], blue=[squad(10, 20)]).play("move", "shoot")
    assert b.do(*[b.shift("red-1", 0, 1)] * north, Done(), SHOT, dice=[1]).needs("hit") == [need]


def test_after_advancing_only_assault_weapons_fire_at_minus_1():
    b = Battlefield(red=[squad(10, 10, gun(), gun("heavy"), gun("pistol"), BOLTER)], blue=[squad(10, 20)])
    b.play("move", "shoot").do(Advance("red-1"), Done(), dice=[1])
    assert "only Assault" in b.refusal(Fire("red-1", "blue-1", "pistol"))
    assert weapons_fired(b.do(SHOT, dice=[1])) == [("assault", 1)] and b.needs("hit") == [4]


@pytest.mark.parametrize(("hovers", "need"), [(False, 4), (True, 3)])
def test_an_aircraft_is_at_minus_1_unless_it_hovers(hovers, need):
    b = shooting(
        squad(10, 10, gun()), aircraft(10, 20, hover=True), after=[HoveringChanged("blue-1", hovers)]
    )
    assert b.do(SHOT, dice=[1]).needs("hit") == [need]


def test_a_1_always_misses():
    assert shooting(squad(10, 10, gun(to_hit=2), BS=2), squad(10, 20)).do(SHOT, dice=[1]).needs("hit") == [2]


@pytest.mark.parametrize(("left", "need"), [(6, 3), (5, 4), (3, 4), (2, 5)])
def test_a_damage_table_spoils_the_aim(left, need):
    rhino = tank(10, 10, gun(), damage=(Bracket(5, ballistic_skill=4), Bracket(2, ballistic_skill=5)))
    b = shooting(rhino, squad(10, 20), after=[WoundsLost("red-1.1", 10 - left, left)])
    assert b.do(SHOT, dice=[1]).needs("hit") == [need]


def test_an_engaged_unit_fires_only_pistols_at_its_foe():
    b = shooting(squad(10, 10, gun(), gun("pistol")), squad(10, 12), squad(20, 10))
    assert "only pistols" in b.refusal(Fire("red-1", "blue-2"))
    assert weapons_fired(b.do(SHOT, dice=[1])) == [("pistol", 1)]


@pytest.mark.parametrize(("y", "may"), [(22, False), (22 + HAIR, True)])
def test_nobody_shoots_into_a_combat(y, may):
    b = shooting(squad(10, 10, gun()), squad(10, 20), friends=[squad(10, y)])
    assert (SHOT in b.decision.choices) == may


@pytest.mark.parametrize(("wounds", "x", "may"), [(9, 20, True), (9, 20 - HAIR, False), (10, 15, True)])
def test_a_small_character_can_be_shot_only_as_the_nearest_enemy(wounds, x, may):
    b = shooting(squad(10, 10, gun()), hero(10, 20, W=wounds), squad(x, 10))
    assert ("nearest enemy" in b.refusal(SHOT)) != may


def test_one_model_throws_a_grenade_instead_of_shooting():
    b = shooting(squad(10, 10, gun(), gun("grenade", 6), count=3), squad(11, 14))
    throw = Fire("red-1", "blue-1", "grenade")
    assert b.do(throw, dice=[1]).refusal(throw)
    assert weapons_fired(b.do(SHOT, dice=[1, 1])) == [("grenade", 1), ("assault", 2)]


def test_fire_is_split_weapon_by_weapon_and_a_pistol_is_instead_of_other_guns():
    b = shooting(squad(10, 10, gun(), gun("heavy"), gun("pistol")), squad(10, 20), squad(20, 10))
    b.do(Fire("red-1", "blue-1", "heavy"), dice=[1])
    assert b.refusal(Fire("red-1", "blue-2", "heavy")) and b.refusal(Fire("red-1", "blue-2", "pistol"))
    assert weapons_fired(b.do(Fire("red-1", "blue-2"), dice=[1])) == [("heavy", 1), ("assault", 1)]


def test_a_squig_bomb_serves_once_and_not_at_what_flies():
    squig = squad(10, 10, gun(rules=("one_use", "not_at_fly")))
    b = (
        Battlefield(red=[squig], blue=[squad(10, 30), squad(30, 10, keywords=("fly",))])
        .begin_turn()
        .do(Done())
    )
    assert b.refusal(Fire("red-1", "blue-2"))
    assert b.do(SHOT, dice=[1]).until("shoot").decision is None


@pytest.mark.parametrize(
    ("ability", "target", "rerolled"),
    [
        (Ability("Rites", (Reroll("hit", "ones"),)), squad, 1),
        (Ability("Hunters", (Reroll(attacks=Attacks(foe=("vehicle",))),)), tank, 2),
        (Ability("Hunters", (Reroll(attacks=Attacks(foe=("vehicle",))),)), squad, 0),
    ],
)
def test_rerolls_are_made_once(ability, target, rerolled):
    b = shooting(squad(10, 10, gun(shots=2), abilities=(ability,)), target(10, 20))
    b.do(SHOT, dice=[1, 2, *[1] * rerolled])
    assert sum(len(roll.dice) for roll in b.rolls("hit_reroll")) == rerolled
