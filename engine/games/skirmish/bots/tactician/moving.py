"""The remaining moves: errands, who goes first, where to, and then who hides or changes weapons."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from math import ceil, dist
from operator import itemgetter
from random import Random

from engine.core.decisions import Action, Decision
from engine.games.skirmish.actions import EnterPortal, Errand, Hide, Leave, Move, Perform, Wield
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.haste import is_hasty, is_in_the_press
from engine.games.skirmish.bots.tactician.marching import March, march_of
from engine.games.skirmish.bots.tactician.missions import missions_of
from engine.games.skirmish.bots.tactician.missions.keep_inside import FOR_ITS_LIFE
from engine.games.skirmish.bots.tactician.missions.mission import Spot
from engine.games.skirmish.bots.tactician.move_options import Pace, detours, escapes, paces
from engine.games.skirmish.bots.tactician.move_scoring import Outlook, mission, score
from engine.games.skirmish.bots.tactician.worth import best_grip, in_view
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.phases.moves import check_move
from engine.games.skirmish.phases.portals import far_end
from engine.games.skirmish.routes import move_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, within
from engine.geometry.sweep import Path

_MOST_DETOURS = 2
"""The full searches allowed in one decision."""
_TRIFLE = 1.2
"""No move is worked out that could gain only this much."""
_BEARABLE = 3.0
"""It looks all round if its best move is so many inches worse than safety."""
_ARRIVAL, _CLOSE_BY = 20.0, 2.0
_SAFER = 0.5
"""A refuge is so many inches farther from a boundary."""
_ELBOWS = 3.5
"""A base this many of its radii from where another stood may have been held up by it."""


def moves(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    # An errand may change every goal. The fastest searches first, to carry off what it finds.
    errands = [
        choice for choice in decision.choices if isinstance(choice, Errand) and _is_wanted(view, choice)
    ]
    yield from sorted(errands, key=lambda errand: -view.models[errand.model].profile.move)
    yield from (
        each for each in decision.choices if isinstance(each, EnterPortal) and _is_a_short_cut(view, each)
    )
    band, march = view.on_table(decision.side), march_of(view, decision.side)
    hiders = () if doctrine().looks_again else (n + 1 for n, m in enumerate(band) if "hid" in m.flags)
    hid = max(hiders, default=0)
    if decision.models and not hid:  # hiding comes when all have moved that want to
        for place, outlook in enumerate(_in_turn(view, march, decision)):
            if not _waits_for_room(outlook) and (
                move := _best_move(outlook, may_search=place < _MOST_DETOURS)
            ):
                yield move
    for model in band[hid:]:
        yield from _make_ready(view, march, model)


def _waits_for_room(outlook: Outlook) -> bool:
    """In a great battle, unless it is in a hurry."""
    view, model = outlook.view, outlook.model
    if not is_hasty(view) or outlook.goal.haste > 1:
        return False
    return is_in_the_press(view, model, outlook.way(model.position).path)


def _is_a_short_cut(view: Battle, step: EnterPortal) -> bool:
    """For a henchman that fights hand to hand, if it comes out more than a move nearer to the enemy."""
    model = view.models[step.model]
    if model.fighter.is_bearer or model.kit.missiles or not (end := far_end(view, model)):
        return False
    here, there = (
        min([dist(at, enemy.position) for enemy in view.enemies(model)], default=0.0)
        for at in (model.position, end)
    )
    return here - there > model.profile.move


def _is_wanted(view: Battle, errand: Errand) -> bool:
    if not isinstance(errand, Leave | Perform):
        return True
    return any(aim.wants(errand) for aim in missions_of(view, view.models[errand.model].side))


def _in_turn(view: Battle, march: March, decision: Decision) -> Iterator[Outlook]:
    """The models in the order in which to try them. Those ahead of the last mover chose to stay: they are
    tried first if it made room for them, and otherwise last or not at all."""
    last = view.set_out[-1] if view.set_out else None
    reached = march.order.index(last.id) if last and last.id in march.order and not last.tokens else 0
    able = set(decision.models)
    passed = [view.models[name] for name in march.order[:reached] if name in able]
    freed = [m for m in passed if last and dist(m.position, last.position) < _ELBOWS * m.shape.reach]
    yield from (each for m in freed if not (each := Outlook(view, m, march)).bearing.is_settled)
    for name in chain(march.order[reached:], (name for name in decision.models if name not in march.order)):
        if name in able:
            yield Outlook(view, view.models[name], march)
    # The enemy has stood still, so only a mission can have given a model that stayed something new to do.
    band = view.on_table(decision.side)
    if doctrine().looks_again or any(not m.flags.isdisjoint(("searched", "fetched")) for m in band):
        yield from (Outlook(view, model, march) for model in passed)


class _Choice:
    """The best move so far. It begins as standing still."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, spot = outlook, Spot(outlook.model.shape)
        self.move: Move | None = None
        self._aims = mission(outlook, spot)
        self._value = score(outlook, spot, self._aims)

    def could_lose_to(self, hope: float) -> bool:
        """Whether a move is worth working out. It is taken to serve the missions as well as any has."""
        return hope + (self._aims if self._aims > 0 else 0.0) > self._value + _TRIFLE

    @property
    def is_bearable(self) -> bool:
        """Whether it is not much worse than standing still would be with nothing to fear."""
        return self._value > self._outlook.progress(self._outlook.to_go) - _BEARABLE

    def weigh(self, path: Path, run: bool) -> None:
        outlook, model = self._outlook, self._outlook.model
        spot = Spot(model.base_at(path[-1]), path, run)
        self._aims = max(self._aims, aims := mission(outlook, spot))
        if (value := score(outlook, spot, aims, self._value)) > self._value:
            move = Move(model.id, path, run)
            if check_move(outlook.view, move, exact=False) is None:
                self.move, self._value = move, value


def _best_move(outlook: Outlook, *, may_search: bool) -> Move | None:
    """The best legal move, if any is better than standing still."""
    choice, left, goal = _Choice(outlook), outlook.to_go, outlook.goal
    # On an errand's last stretch, just where a move ends counts for more than its progress.
    arriving = (
        goal.worth > 0
        and left <= run_allowance(outlook.view, outlook.model)
        and not outlook.bearing.is_settled
    )
    stops = [at for aim in outlook.judges_of_spots for at in aim.stops(outlook.model)]
    tried: list[Point] = []
    others: list[tuple[float, Point, Pace]] = []

    def weigh(path: Path, pace: Pace) -> None:
        if pace.is_worth_making(path):
            tried.append(path[-1])
            choice.weigh(path, pace.run)

    def is_hopeful(gained: float, end: Point) -> bool:
        return choice.could_lose_to(outlook.hope(end) + gained)

    for pace in paces(outlook):
        if pace.run and left - goal.near_enough < pace.budget / 2 and not arriving and choice.is_bearable:
            continue
        gained = outlook.most_gained(pace.run) + _ARRIVAL * arriving
        utmost = outlook.progress(max(left - pace.budget, 0.0)) + gained + abs(outlook.pull) * pace.budget
        if choice.could_lose_to(utmost):
            for path in pace.onward(partial(is_hopeful, gained)):
                weigh(path, pace)
        if stops and choice.could_lose_to(utmost) and (way := pace.to_the_best_of(stops)):
            weigh(way, pace)
        if choice.could_lose_to(utmost):
            others += [(outlook.hope(end) + gained, end, pace) for end in pace.ends()]
    others.sort(key=itemgetter(0), reverse=True)
    count = max(doctrine().looks * (3 if arriving else 1) - len(tried), 1)
    ahead, rest = others[:count], others[count:]
    for hope, end, pace in ahead:
        if choice.could_lose_to(hope):
            weigh(pace.toward(end), pace)
    # From danger, some ways all round, down to straight back.
    for hope, end, pace in reversed(rest[:: -ceil(len(rest) / doctrine().looks)] if rest else []):
        if not choice.is_bearable and choice.could_lose_to(hope):
            weigh(pace.toward(end), pace)
    if may_search and others and _is_hemmed_in(outlook, tried):
        for move in detours(outlook):
            choice.weigh(move.path, move.run)
            if choice.move == move:
                break
    if goal.worth == FOR_ITS_LIFE:
        _seek_refuge(outlook, choice)
    return choice.move


def _seek_refuge(outlook: Outlook, choice: _Choice) -> None:
    """Unless the best move so far gets about as far in as any could."""
    here, centre = outlook.model.position, outlook.goal.points[0]
    for pace in paces(outlook):
        left = dist(choice.move.path[-1] if choice.move else here, centre)
        if left > max(dist(here, centre) - pace.budget / 2, outlook.goal.near_enough):
            for path in islice(filter(pace.is_worth_making, escapes(pace, left - _SAFER)), 2):
                choice.weigh(path, pace.run)


def _is_hemmed_in(outlook: Outlook, ends: list[Point]) -> bool:
    """A goal that need not be reached exactly is worth no search from close by."""
    left, near = outlook.to_go, outlook.goal.near_enough
    hoped = min(left - near, move_allowance(outlook.view, outlook.model) / 2)
    is_far = left > near + _CLOSE_BY * (near >= 1)
    return is_far and hoped > 0 and all(left - outlook.left_from(end) < hoped for end in ends)


def _make_ready(view: Battle, march: March, model: Model) -> Iterator[Action]:
    """Hide from an enemy that could shoot or charge, and hold what is best against the nearest charger."""
    if not model.steady or engaged_with(view, model):
        return
    may_hide = not model.hidden and model.flags.isdisjoint(("ran", "charged", "failed_charge"))
    if not may_hide and len(model.kit.grips) == 1:
        return
    foes = march.foes_about(model.position)
    near = [enemy for enemy, far, _ in foes if far and within(enemy.shape, model.shape, far)]
    if near and (grip := best_grip(view, model, near[0], charging=False)) != model.grip:
        yield Wield(model.id, grip)
    shooters = (enemy for enemy, _, far in foes if far and within(enemy.shape, model.shape, far))
    if may_hide and any(in_view(view, enemy.shape, model.shape) for enemy in chain(near, shooters)):
        yield Hide(model.id)
