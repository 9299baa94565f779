"""Abilities of version 1 play as they did."""

from pathlib import Path

import pytest

import engine
from engine.games.operations.abilities.ability import Attacks
from engine.games.operations.abilities.command import Leads
from engine.games.operations.abilities.defences import Save
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.abilities.permissions import May
from engine.games.operations.abilities.rolls import Bonus, Change, Reroll
from engine.games.operations.files.armies import load_army

ARMY = """
format = "army"
version = 1
name = "Old"
faction = "Old"
[types.man]
name = "Man"
base = "25"
points = 10
profile = { M = 6, WS = 3, BS = 3, S = 4, T = 4, W = 1, A = 1, Ld = 7, Sv = 3 }
abilities = [{ name = "Gift", text = "As it was.", %s }]
[[units]]
name = "Men"
models = [{ type = "man" }]
"""


@pytest.mark.parametrize(
    ("written", "traits"),
    [
        ('effect = "reroll_hit_ones"', (Reroll("hit", "ones"),)),
        (
            'effect = "reroll_wounds", against = "vehicles"',
            (Reroll("wound", attacks=Attacks(foe=("vehicle",))),),
        ),
        ('effect = "invulnerable", value = 5, against = "shooting"', (Save(5, attacks=Attacks("shooting")),)),
        ('effect = "hard_to_hit", value = 1', (Bonus("to_be_hit", -1),)),
        ('effect = "to_hit", value = 1, against = "melee"', (Bonus("hit", 1, attacks=Attacks("melee")),)),
        ('effect = "extra_attacks", value = 2', (Change("A", 2),)),
        ('effect = "leadership", range = 6', (Leads(),)),
        ('effect = "charge_after_advance"', (May(("charge_after_advance",)),)),
        ('effect = "outflank"', (Arrives("outflank"),)),
        ('effect = "not_automated"', ()),
    ],
)
def test_an_effect_becomes_its_trait(tmp_path, written, traits):
    (path := tmp_path / "old.toml").write_text(ARMY % written)
    (gift,) = load_army(path).types["man"].abilities
    assert (gift.name, gift.text, gift.do, gift.range) == (
        "Gift",
        "As it was.",
        traits,
        6 * ("range" in written),
    )


def test_a_saved_game_keeps_its_fields_and_has_no_command_points():
    state = engine.load(Path(engine.__file__).parents[1] / "tests/samples/1.0/eighth.inchwise").state
    (waaagh,) = (each for each in state.forces["red"].types["warboss"].abilities if each.range and each.do)
    assert (waaagh.do, waaagh.range) == ((May(("charge_after_advance",)),), 6)
    assert not state.command
