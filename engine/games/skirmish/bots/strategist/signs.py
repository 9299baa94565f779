"""The signs by which the strategist reads how a game stands. Each is a name and a number for one side.

A name that ends in `now` is about the side whose turn it is, and in `next` about the other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, dist, exp, fsum, inf

from engine.core.state import Side, opponent
from engine.games.skirmish.bots.tactician.clock import turns_left
from engine.games.skirmish.bots.tactician.threats import threats_to
from engine.games.skirmish.bots.tactician.wishes import destination, grounds, is_at, named_by, wishes_of
from engine.games.skirmish.contact import engagements, held_by
from engine.games.skirmish.endings import after_a_rout, after_last_round
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.phases.start import rout_test_odds, takes_rout_tests
from engine.games.skirmish.psychology import losses, losses_to_rout, rout_tester
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.treasure import tokens_of
from engine.games.skirmish.words.boundary import closing_of
from engine.rules.spots import Ground

Signs = Iterator[tuple[str, float]]

_OF_A_LOSS = {"knocked_down": 0.5, "stunned": 0.25}
_A_RUN = 8.0
"""With each such stretch to go, being near something counts for about a third as much."""
_FADES = 0.6
"""What is left of a token's promise with each turn to go, or each enemy that could charge its carrier."""


def signs(state: Battle, side: Side) -> Signs:
    """At the start of a turn."""
    yield from of_the_band(state, side, a_rout_loses=bool(after_a_rout(state, opponent(side))))
    for part in (_of_the_fight, _of_the_boundary, _of_the_places):
        yield from part(state, side)
    if wishes_of(state, side).token_worth > 1:
        yield from _of_the_carriers(state, side)
        yield from _of_the_seekers(state, side)
    yield "leads_on_time", (after_last_round(state).winner == side) / turns_left(state)


def fails_a_rout_test(state: Battle, side: Side) -> float:
    """The chance of it, if the side had to take one."""
    if not takes_rout_tests(state, side):
        return 0.0
    tester = rout_tester(state, side)
    return 1 - rout_test_odds(state, tester) if tester else 1.0


def of_the_band(state: Battle, side: Side, *, a_rout_loses: bool) -> Signs:
    """All that one blow can change."""
    band, when = state.warband(side), _when(state, side)
    left, size = [model for model in band if model.status != "out"], len(band)
    down = [model for model in left if model.status != "standing" or model.fleeing]
    crowns = max(sum([model.fighter.cost for model in band]), 1)
    for name, models in (("left", left), ("down", down)):
        yield name, len(models) / size
        yield f"crowns_{name}", sum([model.fighter.cost for model in models]) / crowns
        yield f"leader_{name}", any(model.fighter.rank == "leader" for model in models)
        yield f"carriers_{name}", sum([len(model.tokens) for model in models])
    yield f"stunned_{when}", sum([model.status == "stunned" for model in down]) / size
    lost, limit = losses(state, side), losses_to_rout(state, side)
    shaken = min((lost + fsum([_OF_A_LOSS.get(model.status, 0.0) for model in down])) / limit, 1.0) ** 2
    fails, stake = fails_a_rout_test(state, side), "to_lose" if a_rout_loses else "to_draw"
    yield "shaken", shaken
    yield f"wavering_{stake}", shaken * fails**0.5
    yield f"tested_{stake}_{when}", (lost >= limit) * fails


def _when(state: Battle, side: Side) -> str:
    return "now" if side == state.side else "next"


def _chargers_of(state: Battle, threats: Sequence[Model], model: Model) -> int:
    """By distance alone, though not through a wall."""
    wall, at = state.scenario.wall, model.position
    near = (e for e in threats if dist(e.position, at) < charge_allowance(state, e) + model.shape.reach)
    return sum(not wall or wall.offset(enemy.position) * wall.offset(at) > 0 for enemy in near)


def _away(places: Sequence[Ground], model: Model) -> float:
    return max(min([place.gap(model.shape) for place in places], default=0.0), 0.0)


def _of_the_fight(state: Battle, side: Side) -> Signs:
    band, threats, size = state.on_table(side), threats_to(state, side), len(state.warband(side))
    chargers = {model.id: _chargers_of(state, threats, model) for model in band}
    yield "engaged", len(chargers.keys() & engagements(state)) / size
    yield f"exposed_{_when(state, side)}", max(chargers.values(), default=0) / size
    if side != state.side:
        fallen = (model for model in band if not model.standing)
        yield "at_their_mercy", sum(bool(chargers[m.id] or held_by(state, m)) for m in fallen) / size


def _of_the_boundary(state: Battle, side: Side) -> Signs:
    closing, light, band = closing_of(state.scenario), state.light, state.on_table(side)
    if not (closing and light and band) or state.round == state.last_round:
        return
    steps, size = [(inner.radius, share) for inner, share in closing.steps(light)], len(state.warband(side))
    most, has_a_move = max(light.radius - steps[-1][0], 1.0), state.side in (side, state.first)
    outs = [dist(model.position, light.centre) + model.shape.reach for model in band]
    for model, out in zip(band, outs, strict=True):
        then = out - model.profile.move * (has_a_move and model.standing and not held_by(state, model))
        yield "beyond_soon", fsum([share for radius, share in steps if radius < then]) / size
        yield "beyond_later", min(max(1 - (light.radius - then) / (2 * most), 0.0), 1.0) / size
    # The last one that the boundary takes wins the game.
    yield "innermost", exp(-min(outs) / 2) * most / max(light.radius, most)


def _of_the_places(state: Battle, side: Side) -> Signs:
    wishes, band = wishes_of(state, side), state.on_table(side)
    if (race := wishes.race) and band:
        finish = grounds(state, side, race.place)
        yield "through", (sum(is_at(finish, race, model.shape) for model in band) / len(band)) ** 2
    for aim in (*wishes.goals, *wishes.holds, *wishes.visits):
        able = [model for model in named_by(state, side, aim) if model.steady]
        for place in (places := grounds(state, side, aim.place) if aim.place else ()):
            near = fsum([exp(-max(_away([place], model) - aim.within, 0) / _A_RUN) for model in able])
            yield "near_places", aim.worth * near**0.5 / len(places)


def _of_the_carriers(state: Battle, side: Side) -> Signs:
    ends, threats, when = destination(state, side), threats_to(state, side), _when(state, side)
    yield "deposited", len(tokens_of(state, side, deposited=True))
    for model in (model for model in state.on_table(side) if model.tokens):
        turns, is_held = ceil(_away(ends, model) / max(model.profile.move, 1)), bool(held_by(state, model))
        load = len(model.tokens) * (turns <= turns_left(state) + 1)
        yield "carried_in_time", load
        yield f"nearly_there_{when}", load * _FADES**turns * (model.steady and not is_held)
        yield "carriers_held", load * is_held
        yield f"carriers_exposed_{when}", load * (1 - _FADES ** _chargers_of(state, threats, model))


def _of_the_seekers(state: Battle, side: Side) -> Signs:
    free = (model for model in state.on_table(side) if model.steady and not held_by(state, model))
    seekers, when = (
        [model for model in free if model.fighter.is_bearer and not model.tokens],
        _when(state, side),
    )
    for at in (token.at for token in state.tokens.values() if token.at):
        yield f"near_tokens_{when}", exp(-min([dist(m.position, at) for m in seekers], default=inf) / _A_RUN)
    if (search := wishes_of(state, side).search) and not state.deeds.finder:
        spots = [spot.ground for n, spot in enumerate(search.marked(seen(state))) if n not in state.turned]
        for spot in spots:
            aways = [max(_away([spot], model) - search.within - model.profile.move, 0) for model in seekers]
            yield f"searchers_{when}", (1 - 0.5 ** aways.count(0)) / len(spots)
            yield "nearing_spots", (1 - exp(-fsum([exp(-away / _A_RUN) for away in aways]))) / len(spots)
