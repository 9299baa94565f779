"""Movement, last part: the remaining moves, running and hiding."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import Action, Decision, Done, Refusal, refuse
from engine.core.events import Event
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.actions import EnterPortal, Errand, Hide, Move, Turn, Wield
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, engagements, keep_engagements
from engine.games.skirmish.events import (
    GripChanged,
    HidingChanged,
    ModelFlagged,
    ModelsTurned,
    MoveKind,
    StatusChanged,
)
from engine.games.skirmish.going import ground_for, ranges
from engine.games.skirmish.perks import has
from engine.games.skirmish.phases.common import check_able, check_free, check_owner, check_wield
from engine.games.skirmish.phases.errands import (
    check_errand,
    legal_errands,
    may_have_changed_errands,
    run_errand,
)
from engine.games.skirmish.phases.portals import check_portal, enter_portal, has_portals, portal_steps
from engine.games.skirmish.routes import Measure, move_allowance, run_allowance, way_along
from engine.games.skirmish.sight import check_cover_to_hide, face_the_enemy
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.travel import travel
from engine.geometry.shapes import EPS, more_than
from engine.geometry.sweep import Path

_DONE = Done()


class MoveDecision(Decision, frozen=True, kw_only=True):
    """`models` can still move. `choices` has the errands and then `Done`, but no move, hiding or weapon."""

    kind: Ask = Ask.MOVE

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Move):
            return check_owner(state, self.side, action.model) or check_move(state, action)
        if isinstance(action, Turn):
            return check_owner(state, self.side, action.model) or check_turn(state, action)
        if state.stirring is not None and isinstance(action, Hide | Errand | EnterPortal):
            return refuse("move", "An extra move is only a move.")
        if isinstance(action, EnterPortal):
            return check_owner(state, self.side, action.model) or check_portal(
                state, state.models[action.model]
            )
        if isinstance(action, Hide):
            return check_owner(state, self.side, action.model) or check_hide(
                state, state.models[action.model]
            )
        if isinstance(action, Errand):
            return check_owner(state, self.side, action.model) or check_errand(state, action)
        if isinstance(action, Wield):
            return check_wield(state, self.side, action)
        return super().check(state, action)


def risings(state: Battle, side: Side) -> Iterator[Event]:
    """Where the stunned stand up only as the moves begin."""
    for model in state.on_table(side) if state.charts.injury.rises == "moves" else ():
        if model.status == "stunned" and "came_round" not in model.flags:
            yield StatusChanged(model.id, "standing")
            yield ModelFlagged(model.id, "stood_up")


def remaining_moves(game: Skirmish) -> Flow:
    state = game.state
    for event in risings(state, state.side):
        game.emit(event)
    yield from ask_for_moves(game)
    face_the_enemy(game, state.side)


def _errands(state: Battle) -> list[Errand | EnterPortal]:
    if state.stirring is not None:
        return []
    return [*legal_errands(state), *(portal_steps(state) if state.in_play else ())]


def ask_for_moves(game: Skirmish) -> Flow:
    state, side, book = game.state, game.state.side, game.state.scenario.book
    movers, errands, may_hide = _movers(state, side), _errands(state), state.stirring is None
    while (
        movers
        or errands
        or (may_hide and not all(check_hide(state, model) for model in state.on_table(side)))
    ):
        action = yield MoveDecision(side=side, choices=(*errands, _DONE), models=movers)
        count = len(game.events)
        if isinstance(action, Move):
            _move(game, action)
        elif isinstance(action, Hide):
            game.emit(HidingChanged(action.model, True))
            game.emit(ModelFlagged(action.model, "held", "hiding"))
            game.emit(ModelFlagged(action.model, "hid"))
        elif isinstance(action, Errand):
            yield from run_errand(game, action)
        elif isinstance(action, EnterPortal):
            enter_portal(game, state.models[action.model])
        elif isinstance(action, Turn):
            game.emit(ModelsTurned({action.model: float(action.heading)}))
            game.emit(ModelFlagged(action.model, "turned"))
        elif isinstance(action, Wield):
            game.emit(GripChanged(action.model, action.grip))
        else:
            return
        if len(game.events) > count + 1 or (
            state.in_play and has_portals(state)
        ):  # anything may have changed
            movers, errands = _movers(state, side), _errands(state)
            continue
        model = state.models[action.model]
        if model.id in movers and (isinstance(action, Move) or check_free(state, model)):
            place = movers.index(model.id)
            movers = movers[:place] + movers[place + 1 :]
        if book.errands and (errands or may_have_changed_errands(state, model)):
            errands = _errands(state)


def _movers(state: Battle, side: Side) -> tuple[str, ...]:
    return tuple([m.id for m in state.on_table(side) if m.profile.move and not check_free(state, m)])


def _move(game: Skirmish, move: Move) -> None:
    state = game.state
    model, engaged = state.models[move.model], engagements(state)
    way = _way_of(state, model, move)
    assert isinstance(way, Measure)
    path = (model.shape.centre, *[(float(x), float(y)) for x, y in move.path[1:]])
    kind: MoveKind = "run" if move.run else "move"
    count = len(game.events)
    travel(game, model, path, kind, _facing(model, move), way if path == move.path else None)
    if model.id not in engaged and len(game.events) == count + 1:
        keep_engagements(state, engaged)


def _facing(model: Model, move: Move) -> float:
    return model.facing if move.facing is None else float(move.facing)


def check_move(state: Battle, move: Move, *, exact: bool = True) -> Refusal | None:
    model = state.models[move.model]
    if refusal := check_free(state, model) or (check_runner(state, model) if move.run else None):
        return refusal
    if isinstance(way := _way_of(state, model, move, exact), Measure):
        return _check_run(state, model, way) if move.run else _check_walk(state, model, way)
    return way


def _way_of(state: Battle, model: Model, move: Move, exact: bool = True) -> Measure | Refusal:
    """The last path that passed is remembered, since a move is checked again when it is made."""
    facing, path = _facing(model, move), move.path
    last: tuple[Model, float, Path, Measure] | None = state.memo.get("last way")
    if last and last[0] is model and last[1] == facing and last[2] == path:
        return last[3]
    if isinstance(way := way_along(state, model, path, facing, exact=exact), Measure):
        # A copy, so that a path given as lists cannot be changed after it has passed.
        state.memo["last way"] = model, facing, tuple(map(tuple, path)), way
    return way


def check_turn(state: Battle, turn: Turn) -> Refusal | None:
    if state.charts.facing.field_of_view == 360:
        return refuse("facing", "Models see all round, so there is no need to turn.")
    if not -360 <= turn.heading <= 360:
        return refuse("move", "A facing is from −360 to 360 degrees.")
    return check_able(state.models[turn.model])


def carries_a_token(state: Battle, model: Model) -> bool:
    """And is slowed by it. A model that is being led is no token."""
    is_free = state.charts.carrying.runs or model.has("dogged") or model.has("runs_with_token")
    return not is_free and any(token not in state.models for token in model.tokens)


def check_runner(state: Battle, model: Model) -> Refusal | None:
    """Why a model cannot run this turn, by any path."""
    if "stood_up" in model.flags:
        return refuse("injury", "{model} has just stood up and cannot run or charge.", model=model)
    if model.status != "standing":
        return check_able(model)
    if state.stirring is not None:
        return refuse("move", "An extra move is only a move.")
    if model.barred and (refusal := check_barred(model, "run")):
        return refusal
    if has(state, model, "no_running"):
        return refuse("run", "A special rule keeps {model} from running.", model=model)
    if model.tokens and carries_a_token(state, model):
        return refuse("carrying", "No running: {model} carries a token.", model=model)
    if state.weather and not state.weather.running and not model.has("dogged"):
        return refuse("weather", "{weather}: no running.", weather=state.weather)
    if "searched" in model.flags:
        return refuse("searching", "No running: {model} searched this turn.", model=model)
    if "fetched" in model.flags:
        return refuse("tokens", "No running: {model} handled a token this turn.", model=model)
    if model.id in state.run_barred and not model.has("dogged"):
        enemy, away = state.run_barred[model.id]
        template = "No running: {enemy} was in sight {measured} away as the turn began, within {limit}."
        return refuse("run", template, away, state.charts.run.enemy_within, enemy=state.models[enemy])
    if feature := ground_for(state, model).difficult_under(model.shape):
        return refuse("run", "No running: {model} stands in the {piece}.", model=model, piece=feature.piece)
    return None


def _check_run(state: Battle, model: Model, measured: Measure) -> Refusal | None:
    if measured.difficult:
        return refuse(
            "run", "No running through difficult ground; this path has {measured} of it.", measured.difficult
        )
    if measured.jumps and not ranges(model):
        return refuse("run", "No running over an obstacle.")
    if measured.climbs:
        return refuse("ruling", "No running up or down a ruin.")
    if measured.cost > (limit := run_allowance(state, model)) + EPS:
        return refuse(
            "run", "{measured} is {excess} too far; a run is at most {limit}.", measured.cost, limit
        )
    return None


def _check_walk(state: Battle, model: Model, measured: Measure) -> Refusal | None:
    if "searched" in model.flags and (measured.jumps or measured.climbs):
        return refuse("searching", "{model} searched, and cannot jump or climb this turn.", model=model)
    if measured.cost <= (limit := move_allowance(state, model)) + EPS:
        return None
    template = "{measured} is {excess} too far; a move is at most {limit}."
    if more_than(measured.cost, measured.length):
        template = "With the terrain this costs {measured}, {excess} too much; a move is at most {limit}."
    return refuse("move", template, measured.cost, limit)


def check_hide(state: Battle, model: Model) -> Refusal | None:
    if refusal := check_able(model) or check_barred(model, "hide"):
        return refusal
    if model.hidden:
        return refuse("hiding", "{model} is hidden already.", model=model)
    if model.flags & {"ran", "charged", "failed_charge"}:
        return refuse("hiding", "A model that ran or charged cannot hide.")
    if "searched" in model.flags:
        return refuse("searching", "{model} searched, and may only make a normal move.", model=model)
    if engaged_with(state, model):
        return refuse("hiding", "An engaged model cannot hide.")
    return check_cover_to_hide(state, model)
