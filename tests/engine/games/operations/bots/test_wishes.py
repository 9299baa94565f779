"""The bots play for whatever a scenario's words ask."""

import pytest

from engine.games.operations.actions import Fire
from tests.battlefields import Battlefield, gun, hero, squad

HELD = '[[endings]]\nname = "Held"\nwhen = "round_end"\nif = { kind = "holds", place = "the well" }\n'
WELL = '[[places]]\nname = "the well"\nkind = "circle"\nat = [10, 16]\n'


def test_every_squad_makes_for_a_place_that_decides_the_game():
    red = [squad(10, 4, count=2), squad(22, 10, count=2)]
    b = Battlefield(red=red, blue=[squad(46, 4)], rules=WELL + HELD, seed=1).play("move")
    b.bot_plays("move")
    assert b["red-1.1"].shape.y > 9 and b["red-2.1"].shape.x < 18


def test_only_the_model_that_counts_is_sent():
    who = '{ side = "own", is = "character", in = "the well", within = 1 }'
    rules = f'{WELL}[[endings]]\nname = "There"\nif = {{ kind = "some", who = {who} }}'
    b = Battlefield(red=[squad(14, 14), hero(10, 10)], blue=[squad(46, 4)], rules=rules, seed=1).play("move")
    b.bot_plays("move")
    assert b.state.outcome.winner == "red" and b["red-1.1"].shape.x >= 14


@pytest.mark.parametrize("start", [(24, 13), (24, 21)])
def test_a_unit_keeps_out_of_a_hazard_or_leaves_it(start):
    harm = (
        '[[rules]]\nname = "Fire"\nwhen = "round_end"\ndo = { kind = "template", across = 10, strength = 8 }'
    )
    b = Battlefield(red=[squad(*start)], blue=[squad(24, 46)], rules=harm, seed=1).play("move")
    b.bot_plays("move")
    assert b["red-1.1"].moved and b["red-1.1"].shape.distance(24, 24) > 5


@pytest.mark.parametrize(
    ("rules", "target"),
    [
        (WELL, "blue-1"),
        ('[[endings]]\nname = "Slain"\nif = { kind = "put_out", who = { is = "warlord" } }', "blue-2"),
        (
            '[[rules]]\nname = "Prize"\nwhen = { at = "destroyed", who = { is = "warlord" } }\n'
            'do = { kind = "score", side = "enemy", points = 5 }\n'
            '[[endings]]\nname = "Points"\nwhen = "last_round"\n'
            'if = { kind = "more", of = { kind = "points" } }',
            "blue-2",
        ),
    ],
)
def test_it_shoots_at_what_the_rules_put_a_price_on(rules, target):
    blue = [squad(10, 20, points=20), squad(16, 20, warlord=True)]
    b = Battlefield(red=[squad(12, 10, gun())], blue=blue, rules=rules, seed=1).play("shoot")
    assert isinstance(shot := b.bot(), Fire) and shot.target == target
