"""Models that belong to the scenario, and effects that move models with nobody to steer them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist

from engine.core.dice import Amount, amounts
from engine.core.errors import folded
from engine.core.game import Flow
from engine.core.state import Side, opponent
from engine.games.skirmish.casualties import place
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, free_spot, held_by, in_contact
from engine.games.skirmish.events import (
    ChargeDeclared,
    ChargeTakenUp,
    ModelAdded,
    ModelFlagged,
    MoveKind,
)
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.psychology import masters_fear
from engine.games.skirmish.rolls import leadership_test
from engine.games.skirmish.routes import (
    approach,
    charge_allowance,
    course_for,
    dash,
    last_stop,
    move_allowance,
)
from engine.games.skirmish.sight import sees
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.travel import travel
from engine.geometry.path_search import to_point
from engine.geometry.shapes import EPS, Point, direction, gap
from engine.geometry.sweep import cut, length
from engine.rules.aims import Aim
from engine.rules.now import Now, SideWord
from engine.rules.spots import clock
from engine.rules.values import ModelName, PlaceName
from engine.rules.who import Who
from engine.rules.word import Effect, Kind
from engine.rules.words.harm import OnModels
from engine.rules.words.markers import Spread
from engine.text.language import later, tr

MOST_EXTRAS = 60
"""No rule or referee adds a model beyond this many."""
_DETOUR, _TARGETS_TRIED = 12.0, 5


def add_model(game: Skirmish, fighter: Fighter, side: Side, at: Point, peaceful: bool = False) -> None:
    """On the nearest free spot. With none, it does not come."""
    state = game.state
    name = f"{side}-{sum(model.side == side for model in state.models.values()) + 1}"
    if sum(model.extra for model in state.models.values()) < MOST_EXTRAS:
        game.emit(ModelAdded(name, side, fighter, peaceful))
        if spot := free_spot(state, state.models[name], at):
            place(game, state.models[name], spot)


class Summon(Effect, Kind, frozen=True):
    """Puts some of the scenario's `models` on the table: as near as there is room to each spot of a place, or
    `laid` like markers. One that is given to a side is played by it, and is no part of its warband."""

    model: ModelName = ""
    count: Amount = "1"
    at: PlaceName = "the centre"
    laid: Spread | None = None
    side: SideWord = "neutral"

    NAME, GAME, QUIET = later("Put a model of the scenario's on the table"), "skirmish", True
    EXAMPLE = {"model": "Troll", "at": "the centre"}
    SAYS = later("a “{model}” comes on the table")
    ALSO = {
        "count": later("{count} of them"),
        "at": later("at {at}"),
        "laid": later("laid {laid}"),
        "side": later("played by {side}"),
    }
    RULING = later(
        "A neutral model is an enemy to both sides. It fights in both sides' close combat, strikes a random "
        "opponent, recovers as a round begins, and never flees. Nobody intercepts it, or a charge on it. "
        "If it comes at a place with several spots, it comes at each."
    )

    @property
    def asks(self) -> bool:
        return self.laid is not None and self.laid.by == "players"

    def clauses_always(self) -> tuple[str, ...]:
        return () if self.laid else ("at",)

    def _add(self, now: Now, at: Point) -> None:
        state = battle(now)
        creature = state.scenario.creature(self.model) or state.charts.models[folded(self.model)]
        number = (
            sum(model.extra and model.fighter.type == creature.name for model in state.models.values()) + 1
        )
        add_model(
            now.playing,
            creature.fighter(number),
            next(iter(now.sides(self.side)), "neutral"),
            at,
            creature.peaceful,
        )

    def play(self, now: Now) -> Flow:
        if self.laid is None:
            for spot in (yield from now.settled(self.at)):
                for _ in range(now.amount(self.count)):
                    self._add(now, spot.centre)
            return
        count, taken = now.amount(self.count), list[Point]()
        side = now.acting.roll_off(now, now.rule) if count and self.asks else None
        while len(taken) < count and (
            point := (yield from now.acting.lay(now, side, self.laid, taken, count))
        ):
            taken.append(point)
            self._add(now, point)
            side = side and opponent(side)

    def gives(self) -> Iterator[str]:
        yield "model"

    def faults(self) -> Iterator[str]:
        if not self.model:
            yield tr("it needs a model; add one to the scenario's models")
        if amounts(self.count)[-1][0] > MOST_EXTRAS:
            yield tr("a scenario has {most} models of its own at most", most=MOST_EXTRAS)
        if self.side in ("any", "players"):
            yield tr("a model belongs to one side, or is neutral")

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0 if self.side == "neutral" else 1.0 if now.side in now.sides(self.side) else -1.0


class Moving(OnModels, frozen=True):
    """An effect that moves models that are standing and not engaged."""

    GAME, QUIET, RAISES = "skirmish", True, ("moved",)

    def play_on(self, now: Now, model: str) -> Flow:
        state = battle(now)
        if (mover := state.models[model]).standing and not held_by(state, mover):
            self.move(now, mover)
        yield from ()

    def move(self, now: Now, model: Model) -> None:
        raise NotImplementedError


def go(game: Skirmish, model: Model, way: Point, far: float) -> None:
    """In a straight line, until something is in the way."""
    path = dash(game.state, model, course_for(game.state, model, far), way, far)
    kind: MoveKind = "move" if model.side == "neutral" else "pushed"
    if length(path):
        travel(game, model, path, kind, model.facing)


def _wander(now: Now, model: Model, far: float) -> None:
    go(now.playing, model, clock(now.playing.roll("direction", "D12", model.side, model.id).total), far)


class Wander(Moving, frozen=True):
    """Moves models in a random direction, `far` inches or their own Move."""

    who: Who = Who(side="neutral")
    far: Amount | None = None

    NAME = later("Let models wander")
    SAYS = later("{who} wanders in a random direction, by {far}")
    NAMES = {"far": {None: later("its Move")}}
    RULING = later(
        "A random direction is a D12, read as a clock with 12 to the north. A model that is moved by a rule "
        "stops at whatever is in its way, and stays put if it is engaged or down."
    )

    def shown(self, name: str, value: object, form: str = "") -> str:
        return super().shown(name, value, form) + "″" * (name == "far" and value is not None)

    def move(self, now: Now, model: Model) -> None:
        if not check_barred(model, "move"):
            _wander(now, model, now.amount(self.far) if self.far else move_allowance(battle(now), model))


class Push(Moving, frozen=True):
    """Moves models straight toward the nearest spot of a place, or `away` from it. One that `steers`
    goes round what is in its way, as a wagon or a follower would."""

    toward: PlaceName = "the centre"
    far: Amount = "D6"
    away: bool = False
    steers: bool = False

    NAME = later("Move models toward a place")
    EXAMPLE = {"who": {"side": "neutral"}, "toward": "the centre"}
    SAYS = later("{who} moves {far}″ straight {away} {toward}")
    ALSO = {"steers": later("it goes round whatever is in its way")}
    NAMES = {"away": {False: later("toward"), True: later("away from")}}
    RULING = Wander.RULING

    def play(self, now: Now) -> Flow:
        yield from now.settled(self.toward)
        yield from super().play(now)

    def faults(self) -> Iterator[str]:
        if self.steers and self.away:
            yield tr("a model can steer only toward a place")

    def move(self, now: Now, model: Model) -> None:
        spots = now.for_side(now.side or model.side).spots(self.toward)
        if spot := min(spots, key=lambda spot: spot.ground.gap(model.shape), default=None):
            hull, (x, y) = spot.ground.hull, model.position
            goal = hull.nearest_on_core(x, y) if len(hull.core) == 2 else hull.centre
            if left := dist(goal, (x, y)):
                (dx, dy), far = direction((x, y), goal), now.amount(self.far)
                if self.away:
                    go(now.playing, model, (-dx, -dy), far)
                elif not (self.steers and _steer(now.playing, model, goal, far)):
                    go(now.playing, model, (dx, dy), min(far, left))


def _steer(game: Skirmish, model: Model, goal: Point, far: float) -> bool:
    """Toward the free ground nearest to a point. Returns False if there is no way there."""
    state = game.state
    if not (berth := free_spot(state, model, goal)):
        return False
    course = course_for(state, model, dist(model.position, berth) + _DETOUR)
    if not (route := to_point(course, berth)):
        return False
    if length(path := last_stop(state, model, route.path, model.facing, course.afforded(route.path, far))):
        travel(game, model, path, "move" if model.side == "neutral" else "pushed", model.facing)
    return True


class Hunt(Moving, frozen=True):
    """Each model charges a `prey` that it sees, engaging as many as it can. If none is in reach it walks
    toward the nearest that it sees, and if it sees none it wanders. A stupid one tests first. One that is
    idle or may not move stays where it is, and one that may not charge only walks."""

    who: Who = Who(side="neutral")
    prey: Who = Who(side="players")
    wanders: bool = True

    NAME = later("Let models hunt")
    SAYS = later(
        "{who} charges any {prey:one} that it sees, and engages as many as it can; or else walks toward the "
        "nearest that it sees; {wanders}"
    )
    NAMES = {
        "wanders": {True: later("or else wanders by its Move"), False: later("or else stays where it is")}
    }
    RULING = Wander.RULING

    def move(self, now: Now, model: Model) -> None:
        state, game = battle(now), now.playing
        if "idle" in model.flags or check_barred(model, "move"):
            return
        if model.has("stupidity") and not leadership_test(game, "stupidity", model, model.profile.leadership):
            game.emit(ModelFlagged(model.id, "idle", "stupidity"))
            return
        prey = (state.models[each.id] for each in self.prey.find(now.about(model)))
        seen = [
            each for each in prey if each.on_table and each.side != model.side and sees(state, model, each)
        ]
        seen.sort(key=lambda each: gap(model.shape, each.shape))
        if not seen:
            if self.wanders:
                _wander(now, model, move_allowance(state, model))
            return
        may_charge = "stood_up" not in model.flags and not check_barred(model, "charge")
        if not (may_charge and _charge(game, model, seen[:_TARGETS_TRIED])):
            stalk(game, model, seen[0], move_allowance(state, model))


def _charge(game: Skirmish, model: Model, targets: list[Model]) -> bool:
    state: Battle = game.state
    ways = [
        (way, each)
        for each in targets
        if (way := approach(state, model, each, charge_allowance(state, model)))
    ]
    if not ways:
        return False

    def engaged(at: int) -> int:
        way = ways[at][0]
        base = model.base_at(way.route.path[-1], way.facing)
        return sum(in_contact(state, base, enemy.shape) for enemy in state.enemies(model))

    way, target = ways[max(range(len(ways)), key=engaged)]
    game.emit(ChargeDeclared(model.id, target.id))
    game.emit(ChargeTakenUp(model.id))
    travel(game, model, way.route.path, "charge", way.facing)
    for enemy in engaged_with(state, model := state.models[model.id]):
        if enemy.steady and enemy.side != "neutral":
            masters_fear(game, enemy, model)
    return True


def stalk(game: Skirmish, model: Model, target: Model, far: float) -> None:
    """Straight at it or, if something bars that move, by the way round."""
    state, away = game.state, gap(model.shape, target.shape)
    course = course_for(state, model, far, onto=state.board.platform_under(target.shape))
    is_barred = away <= far or course.barrier(*cut((model.position, target.position), far + EPS))
    way = approach(state, model, target, away + _DETOUR) if is_barred else None
    if not way or way.facing != model.facing:
        return go(game, model, direction(model.position, target.position), far)
    path = last_stop(state, model, way.route.path, model.facing, course.afforded(way.route.path, far))
    travel(game, model, path, "move" if model.side == "neutral" else "pushed", model.facing)
    return None
