"""What is kept between moves must never be stale."""

from itertools import pairwise

import pytest

import engine
from engine.bots.seats import question_for
from engine.games.operations.actions import Fire
from engine.games.operations.footprints import gap_to
from engine.games.operations.ground import Ground
from engine.games.operations.measuring import shapes_of, unit_gap
from engine.games.operations.objectives import contested, models_at
from engine.games.operations.phases.asking import acting_units
from engine.games.operations.phases.shooting import check_shooter


def decisions(edition, bot="tactician"):
    game = engine.new_game("team-operations", red=bot, blue=bot, seed=4, options={"edition": edition})
    while game.decision:
        yield game
        game.apply(engine.bot(bot)(*question_for(game)))


@pytest.mark.parametrize("edition", [8, 7])
def test_the_tactician_answers_the_same_with_nothing_kept(edition):
    for game in decisions(edition):
        kept, (_, decision, rng) = engine.bot("tactician")(*question_for(game)), question_for(game)
        assert engine.bot("tactician")(game.view(decision.side), decision, rng) == kept


@pytest.mark.parametrize("edition", [8, 7])
def test_measures_follow_every_move_and_loss(edition):
    for game in decisions(edition, "random"):
        state = game.state
        units = [unit for unit in state.on_table() if unit.models]
        for unit, other in pairwise(units):
            own, theirs = ([model.shape for model in state.members(each)] for each in (unit, other))
            assert shapes_of(state, unit) == own
            assert unit_gap(state, unit, other) == pytest.approx(min(gap_to(base, theirs) for base in own))
            for objective in contested(state):
                near = [model for model in state.members(unit) if objective.has(model.shape)]
                assert models_at(state, unit, objective) == near
        if units:
            met = {
                model.id for model in Ground(state, units[0]).neighbours(shapes_of(state, units[0])[0], 70)
            }
            assert met == {m.id for m in state.models.values() if m.on_table and m.unit != units[0].id}


@pytest.mark.parametrize("edition", [8, 7])
def test_the_shots_on_offer_are_those_that_would_roll_dice(edition):
    asked = 0
    for game in (game for game in decisions(edition) if game.decision.kind == "shoot"):
        state, rules, asked = game.state, game.state.edition, asked + 1
        legal = {
            (unit.id, foe.id)
            for unit in acting_units(state, game.decision.seat)
            for foe in state.enemies(unit)
            if not (check_shooter(state, unit) or rules.check_target(state, unit, foe))
            for weapon in {None, *(gun.name for model in state.members(unit) for gun in model.weapons)}
            if rules.can_fire(state, unit, foe, weapon)
        }
        assert {(each.unit, each.target) for each in game.decision.choices if isinstance(each, Fire)} == legal
        assert set(game.decision.units) == {unit for unit, _ in legal}
    assert asked
