"""The rules that only imported armies have."""

from engine.games.operations.abilities.ability import Ability, Attacks
from engine.games.operations.abilities.rolls import Bonus, Reroll
from engine.games.operations.actions import Fire
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.eighth.fights import blows_at
from engine.games.operations.editions.eighth.shooting import volleys_at
from engine.games.operations.talents import reroll
from tests.battlefields import BOLTER, Battlefield, gun, hero, squad, tank


def fired(b, weapon=None):
    return volleys_at(b.state, b["red-1"], b["blue-1"], weapon)


def test_a_model_fires_one_mode_of_a_weapon_the_first_that_is_in_range():
    modes = [
        gun(name=name, reach=reach, mode_of="Blaster")
        for name, reach in (("near", 5), ("mid", 10), ("far", 15))
    ]
    b = Battlefield(red=[squad(10, 10, *modes, gun())], blue=[squad(10, 19)]).play("shoot")
    assert [volley.weapon.name for volley in fired(b)] == ["mid", "assault"]
    b.do(Fire("red-1", "blue-1", "far"), dice=[1])
    assert [volley.weapon.name for volley in fired(b)] == ["assault"]


def test_an_aura_for_one_keyword_passes_others_by():
    aura = Ability("Rites", (Reroll("hit", "ones"),), range=6, only=("infantry",))
    b = Battlefield(
        red=[squad(10, 10), tank(14, 10), hero(12, 8, abilities=(aura,))], blue=[squad(40, 40)]
    ).play("move")
    assert [reroll(b.state, b[model], "hit") for model in ("red-1.1", "red-2.1")] == ["ones", ""]


def test_modifiers_to_hit_keep_to_their_kind_of_attack():
    keen, blurred = (
        Ability("Keen", (Bonus("hit", 1, attacks=Attacks("shooting")),)),
        Ability("Blur", (Bonus("to_be_hit", -1, attacks=Attacks("melee")),)),
    )
    b = Battlefield(
        red=[squad(10, 10, BOLTER, abilities=(keen,))], blue=[squad(10, 19, abilities=(blurred,))]
    ).play("shoot")
    assert (fired(b)[0].hit, blows_at(b.state, [b["red-1.1"]], b["blue-1"])[0].hit) == (2, 4)


def test_a_weapon_may_bring_its_own_rerolls():
    b = Battlefield(
        red=[squad(10, 10, gun(rules=("reroll_hits", "reroll_wound_ones")))], blue=[squad(10, 19)]
    ).play("shoot")
    assert (fired(b)[0].reroll_hits, fired(b)[0].reroll_wounds) == ("failed", "ones")


def test_dice_can_be_added_to_the_bearers_strength():
    assert Weapon("Maul", strength="+D3").strength_for(4) == "D3+4"
