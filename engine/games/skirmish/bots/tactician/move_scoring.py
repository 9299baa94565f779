"""How good a place is to end a move: a sum of small terms, each in inches of progress."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice, product, repeat
from math import dist, fsum, inf

from engine.core.state import opponent
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.leanings import pull_on
from engine.games.skirmish.bots.tactician.marching import LOST, Foe, March
from engine.games.skirmish.bots.tactician.missions.mission import Mission, Spot
from engine.games.skirmish.bots.tactician.ranks import Ranks, ranks_of
from engine.games.skirmish.bots.tactician.way_finding import Way
from engine.games.skirmish.bots.tactician.worth import blows, finishing, in_view, reach, shot_harm, worth
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.routes import move_allowance, run_allowance
from engine.games.skirmish.shots import Aim, aim_from, must_stand_still, range_of
from engine.games.skirmish.sight import cover
from engine.games.skirmish.spells import Spell
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.words.sorcery import Smite
from engine.geometry.caching import cached_method, cached_property
from engine.geometry.shapes import Point, Shape, gap, within

_ROUGH_PASSED = 3.0
_INCHES_A_KILL = 20.0
_DAWDLE = 0.3
"""What an inch counts for once a goal is near enough."""
_A_HARMLESS_SPELL = 0.45
"""What a spell that does not wound is worth beside one that does."""
_ON_AN_ERRAND = 0.6
"""What a shot counts for to a model that has somewhere to be."""
_ABREAST, _TOGETHER = 1.0, 4.0
"""The inches that a model may be ahead of the line, and from the warband's middle, at no cost."""
_SHOOTERS, _CHARGERS, _WATCHED, _LOOKED_AT = 2, 5, 3, 6
"""How many of the nearest shooters, chargers and targets are considered, and among how many it seeks
targets."""


class Outlook:
    """One model's situation: its goal, and the enemies that matter to it."""

    def __init__(self, view: Battle, model: Model, march: March) -> None:
        self.view, self.model, self._march = view, model, march
        self.bearing = march.bearing(view, model)
        self.goal, self.to_go, self._field = self.bearing
        self._shots: dict[tuple[str, str, bool, str, Aim], float] = {}
        self.pull = pull_on(march.opening, model)

    def way(self, start: Point) -> Way:
        return self._field.way(start)

    def progress(self, left: float) -> float:
        goal, left = self.goal, left if left < LOST else LOST
        near = goal.near_enough
        return -goal.haste * (left - near) - _DAWDLE * near if left > near else -_DAWDLE * left

    @cached_property
    def _ahead(self) -> list[tuple[Point, float]]:
        """The next bends of the way, each with the distance left from it."""
        return [(bend, self.way(bend).length) for bend in self.way(self.model.position).path[:3]]

    def left_from(self, end: Point) -> float:
        """The distance to the goal after a move. Most moves can go on by the model's own way."""
        return self._field.length_by(end, self._ahead)

    def hope(self, end: Point) -> float:
        """A generous guess at the progress of a move that ends there."""
        least = inf
        for bend, left in (ahead := self._ahead):
            if (by_bend := dist(end, bend) + left) < least:
                least = by_bend
        gained = self.progress(least + self._delay if ahead else 0.0)
        return gained + self.drawn_to(end) if self.pull else gained

    def drawn_to(self, end: Point) -> float:
        x, y = self.model.position
        return (end[0] - x) * self.pull.real + (end[1] - y) * self.pull.imag

    @cached_property
    def _delay(self) -> float:
        """What the bad going on the way adds to it, less what one move might put behind it."""
        bend, left = self._ahead[0]
        plain = dist(self.model.position, bend) + left
        return max(0.0, self.to_go - plain - _ROUGH_PASSED)

    def shot(self, shooter: Model, target: Model, ran: bool, weapon: str, aim: Aim) -> float:
        if (share := self._shots.get(key := (shooter.id, target.id, ran, weapon, aim))) is None:
            share = self._shots[key] = shot_harm(self._march.opening, shooter, target, weapon, aim, ran)
        return share

    def charged_by(self, enemy: Model) -> float:
        return blows(self._march.opening, enemy, self.model, charging=True) * worth(self.model)

    @cached_property
    def judges_of_spots(self) -> list[Mission]:
        return self._march.judges_of_spots(self.view)

    @cached_property
    def _foes(self) -> list[Foe]:
        return self._march.foes_about(self.model.position)

    @cached_property
    def enemies(self) -> list[Model]:
        """The enemies that it takes notice of, nearest first."""
        return [foe.model for foe in self._foes]

    @cached_property
    def friends(self) -> list[Point]:
        """Where its friends stand."""
        view, model = self.view, self.model
        return [m.shape.centre for m in view.on_table(model.side) if m.id != model.id]

    @cached_property
    def _run(self) -> float:
        return run_allowance(self.view, self.model)

    @cached_property
    def shooters(self) -> list[Model]:
        base, run = self.model.shape, self._run
        near = (enemy for enemy, _, far in self._foes if far and within(enemy.shape, base, far + run))
        return list(islice(near, _SHOOTERS))

    @cached_property
    def chargers(self) -> list[tuple[Model, float]]:
        """The enemies that may come within a charge, with how far each charges."""
        base, run = self.model.shape, self._run
        near = ((enemy, far) for enemy, far, _ in self._foes if far and within(enemy.shape, base, far + run))
        return list(islice(near, _CHARGERS))

    @cached_property
    def targets(self) -> list[Model]:
        if not self.model.kit.missiles or self._march.holds_fire:
            return []
        view, shape, engaged = self.view, self.model.shape, engagements(self.view)
        far = reach(view, self.model) + self._run
        free = [
            e for e in self.enemies if not e.hidden and e.id not in engaged and within(shape, e.shape, far)
        ]
        seen = list(islice((e for e in free[:_LOOKED_AT] if in_view(view, shape, e.shape)), _WATCHED))
        unseen = (enemy for enemy in free if all(enemy is not other for other in seen))
        return [*seen, *islice(unseen, _WATCHED - len(seen))]

    @cached_method
    def most_gained(self, ran: bool) -> float:
        """The most that shots and spells could add to a move."""
        far = (run_allowance if ran else move_allowance)(self.view, self.model)
        return self._best_fire(far, ran) + (0.0 if ran else self._best_spell(far))

    def _best_spell(self, far: float) -> float:
        if not (self.spells and self.enemies):
            return 0.0
        far += max(spell.range for spell in self.spells)
        return self.spell_worth * any(within(self.model.shape, e.shape, far) for e in self.enemies[:_WATCHED])

    @cached_property
    def per_shot(self) -> float:
        return doctrine().fire * (_ON_AN_ERRAND if self.goal.worth > 0 else 1.0)

    @property
    def spell_worth(self) -> float:
        return doctrine().spell * (1.0 if any(map(_wounds, self.spells)) else _A_HARMLESS_SPELL)

    def _best_fire(self, far: float, ran: bool) -> float:
        model, best = self.model, 0.0
        for target, name in product(self.targets, model.kit.missiles):
            away, weapon = gap(model.shape, target.shape) - far, self.view.charts.weapons[name]
            if away <= weapon.range:
                fled, long = "ran" in target.flags, away > weapon.range / 2
                share = self.shot(model, target, fled, name, Aim(False, long, "none")) / 2
                if not ran and "move_or_shoot" not in weapon.rules:
                    share = max(share, self.shot(model, target, fled, name, Aim(True, long, "none")))
                best = max(best, share * worth(target))
        return self.per_shot * best

    @cached_property
    def spells(self) -> list[Spell]:
        """Those that it could cast on an enemy this turn."""
        if "searched" in self.model.flags:
            return []
        return [spell for spell in spells_of(self.view, self.model).values() if spell.is_hostile]

    @cached_property
    def unfinished(self) -> float:
        return _INCHES_A_KILL * finishing(self.view, self.model) if self.model.steady else 0.0

    @cached_property
    def pushes(self) -> bool:
        """An enemy that is coming on will step into our charge by itself. One that stands still must be
        fetched."""
        view, habits = self.view, doctrine()
        is_awaited = opponent(self.model.side) in view.stood_still and view.round % habits.push_every == 0
        return is_awaited or view.round % habits.push_anyway == 0

    @cached_property
    def ranks(self) -> Ranks | None:
        """None for a model with an errand of its own."""
        habits = doctrine()
        has_a_place = (habits.line or habits.huddle) and not self.goal.worth
        return ranks_of(self.view, self.model) if has_a_place else None

    @cached_property
    def holds_back(self) -> bool:
        """A warband gathers outside the enemy's charge, and goes in together: on a set round, or to help."""
        view, model = self.view, self.model
        if self.pushes or self.goal.haste > 1:
            return False
        if any(within(e.shape, model.shape, far - 2) for e, far in self.chargers):
            return False
        return all(name == model.id or view.models[name].side != model.side for name in engagements(view))

    @cached_property
    def most_fear(self) -> float:
        """The most that one kind of danger may cost. In a push all of them together cost less than a Move."""
        share = doctrine().fear_in_a_push if self.pushes else doctrine().fear
        return share * self.model.profile.move

    @cached_property
    def cost_of_fire(self) -> float:
        """Inches for each share of harm from shots. Even point-blank fire costs at most `most_fear`."""
        model, close = self.model, Aim(False, False, "none")
        worst = fsum(self.shot(enemy, model, False, enemy.kit.missiles[0], close) for enemy in self.shooters)
        return min(doctrine().shot_at * worth(model), self.most_fear / max(worst, 0.01))


def _wounds(spell: Spell) -> bool:
    return spell.effect in ("bolt", "blast") or any(isinstance(effect, Smite) for effect in spell.do)


def progress(outlook: Outlook, spot: Spot) -> float:
    if not spot.moved:
        return outlook.progress(outlook.to_go)
    end = spot.base.centre
    return outlook.progress(outlook.left_from(end)) + outlook.drawn_to(end)


def mission(outlook: Outlook, spot: Spot) -> float:
    model, value = outlook.model, 0.0
    for aim in outlook.judges_of_spots:
        value += aim.spot(model, spot.base) + aim.arrival(model, spot)
    return value


def field_of_fire(outlook: Outlook, spot: Spot) -> float:
    """The shot to be had this turn or, at half the worth, next turn."""
    view, model = outlook.view, outlook.model
    for target in outlook.targets:
        if aims := _aims(view, model, spot.base, target.shape, moved=spot.moved):
            ran = "ran" in target.flags
            barred = [
                name
                for name, _ in aims
                if not model.is_loaded(name) or (spot.moved and must_stand_still(view, model, name))
            ]
            ready = [(name, aim) for name, aim in aims if not spot.ran and name not in barred]
            now = max((outlook.shot(model, target, ran, *each) for each in ready), default=0.0)
            later = (outlook.shot(model, target, ran, name, aim._replace(moved=False)) for name, aim in aims)
            if share := now or max(later) / 2:
                return outlook.per_shot * share * worth(target)
    return 0.0


def _aims(
    view: Battle, shooter: Model, origin: Shape, target: Shape, *, moved: bool = False
) -> list[tuple[str, Aim]]:
    """The weapons that would bear from one base on another."""
    away = gap(origin, target)
    usable = [name for name in shooter.kit.missiles if away <= range_of(view, shooter, name)]
    if not usable or not in_view(view, origin, target):
        return []
    shelter = cover(view, origin, target)
    return [(name, aim_from(view, shooter, name, away, moved, shelter)) for name in usable]


def spell_in_range(outlook: Outlook, spot: Spot) -> float:
    """The worth of a spell to be cast from there. A caster that runs cannot cast."""
    if spot.ran or not outlook.spells:
        return 0.0
    far = max(spell.range for spell in outlook.spells)
    near = (e for e in outlook.enemies[:_WATCHED] if not e.hidden and within(spot.base, e.shape, far))
    if not any(in_view(outlook.view, spot.base, enemy.shape) for enemy in near):
        return 0.0
    return outlook.spell_worth


def inertia(outlook: Outlook, spot: Spot) -> float:
    """A small cost for any move, so that a model does not shuffle about for nothing, and more for leaving
    a fallen enemy to get up again."""
    return -0.5 - outlook.unfinished if spot.moved else 0.0


def company(outlook: Outlook, spot: Spot) -> float:
    """The cost of standing too far from a friend, and so all alone, or base to base with one."""
    nearest = min(map(dist, outlook.friends, repeat(spot.base.centre)), default=inf)
    is_alone = nearest > outlook.view.charts.all_alone.friend_within
    return -0.6 * is_alone - 0.3 * (nearest < 2.4 * spot.base.reach)


def out_of_line(outlook: Outlook, spot: Spot) -> float:
    if not (ranks := outlook.ranks):
        return 0.0
    habits, at = doctrine(), spot.base.centre
    ahead = ranks.ahead(at) + habits.leader_back * (outlook.model.fighter.rank == "leader") - _ABREAST
    return -habits.line * max(ahead, 0.0) - habits.huddle * max(dist(at, ranks.middle) - _TOGETHER, 0.0)


def charges_invited(outlook: Outlook, spot: Spot) -> float:
    view, base = outlook.view, spot.base
    cost = 0.0
    for enemy, far in outlook.chargers:
        if within(enemy.shape, base, far) and in_view(view, enemy.shape, base):
            rate = doctrine().courted if outlook.holds_back else doctrine().charged
            cost += rate * outlook.charged_by(enemy)
            if not outlook.holds_back and cost >= outlook.most_fear / 2:
                return -outlook.most_fear / 2
    return -cost


def shots_invited(outlook: Outlook, spot: Spot) -> float:
    """The cost of the shots that enemies would have at it there. This is what makes it take cover."""
    view, model, shares = outlook.view, outlook.model, 0.0
    for enemy in outlook.shooters:
        if aims := _aims(view, enemy, enemy.shape, spot.base):
            shares += max([outlook.shot(enemy, model, spot.ran, *each) for each in aims])
    return shares and -outlook.cost_of_fire * shares


Term = Callable[[Outlook, Spot], float]

GAINS: tuple[Term, ...] = (field_of_fire, spell_in_range)
"""Together never more than `Outlook.most_gained`."""
COSTS: tuple[Term, ...] = (inertia, out_of_line, company, charges_invited, shots_invited)
"""Never above zero, so a spot that is already too poor need not be costed further."""


def score(outlook: Outlook, spot: Spot, aims: float, to_beat: float = -inf) -> float:
    """The sum of `progress`, the missions' `aims`, the gains and the costs; or minus infinity, as soon as
    it is clear that the sum cannot exceed `to_beat`."""
    hope, gained = (
        (outlook.hope(spot.base.centre), outlook.most_gained(spot.ran)) if spot.moved else (inf, inf)
    )
    value = aims
    if gained and value + hope + gained > to_beat:
        value += fsum([term(outlook, spot) for term in GAINS])
    for term in COSTS:
        if value + hope <= to_beat:
            return -inf
        value += term(outlook, spot)
    return value + progress(outlook, spot) if value + hope > to_beat else -inf
