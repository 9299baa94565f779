"""Whole games, in which nothing impossible may ever happen."""

from random import Random

import pytest

import engine
from engine.core.decisions import Done
from engine.games.skirmish.bots import random_bot
from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.planning import MovePlanner
from tests.breadth import few
from tests.tables import Table, man, piece

pytestmark = pytest.mark.slow

KINDS = ["ruin", "hedge", "wood", "rock", "low_wall", "ruin", "marsh", "building"]
BASES = ["25", "25", "25", "40", "25x50", "20 square", "60x35 oval"]
KITS = [("sword", "shield"), ("bow",), ("spear",), ("club", "dagger", "helmet"), ("pistol", "great_weapon")]
TRAITS = [(), (), ("fear",), ("frenzy",), ("undead",), ("stupidity",), ("regeneration", "large")]


def brawl(seed):
    """Every kind of base, terrain and temper, packed close."""
    rng = Random(seed)

    def side(y):
        return [
            man(3 + 3 * n, y, *rng.choice(KITS), base=rng.choice(BASES), traits=rng.choice(TRAITS),
                facing=rng.uniform(0, 180), W=2, M=5, Ld=rng.choice((5, 9)) if n else 12)
            for n in range(6)
        ]  # fmt: skip

    terrain = [
        piece(kind, 3 + 4.5 * (n % 4), 7 + 4.5 * (n // 4), 3.2, 0.5 if kind in ("hedge", "low_wall") else 3,
              facing=rng.uniform(0, 90))
        for n, kind in enumerate(rng.sample(KINDS, 8))
    ]  # fmt: skip
    options = {"premeasure": seed % 2 == 0, "fear.failed_charge": rng.choice(["sixes", "stays"])}
    return Table(
        side(3), side(15.5), terrain, options=options, scenario={"time": {"round_cap": 5}}, seed=seed
    )


def eager(view, decision, rng):
    """Charges when it can, and otherwise closes in."""
    if decision.kind == "move":
        for model in map(view.models.get, decision.models):
            plans, (x, y) = MovePlanner(view, model), model.position
            for _ in range(4):
                plan = plans.near((x + rng.uniform(-3, 3), y + rng.uniform(0, 5) * (1 if y < 9 else -1)), 1)
                if not plan.refusal:
                    return plan.move
        return Done()
    return decision.choices[0] if decision.kind == "rout" else rng.choice(decision.choices)


def assert_sound(game):
    state = game.state
    for model in state.on_table():
        assert check_footing(state, model, model.shape, may_engage=True) is None


@pytest.mark.parametrize("seed", range(few(1, wide=4)))
def test_in_a_brawl_every_base_always_stands_where_it_may(seed):
    game, rng = brawl(seed).game, Random(seed)
    while game.decision:
        game.apply(eager(game.view(game.decision.side), game.decision, rng))
        assert_sound(game)
    assert game.state_after(len(game.events)) == game.state


@pytest.mark.parametrize(
    ("red", "blue"),
    [("reikland", "orcs"), ("dwarfs", "undead"), ("ratmen", "wood-elves"), ("orcs-with-troll", "undead")],
)
def test_every_shipped_list_plays_and_the_same_seed_plays_the_same(red, blue):
    def play():
        game = engine.new_game(red_force=red, blue_force=blue, seed=1, options={"gate.round_cap": 3})
        engine.play_out(game, {"red": random_bot.decide, "blue": random_bot.decide})
        return game

    game = play()
    assert_sound(game)
    assert game.events == play().events
