"""What must hold after every action of a game of Team Operations.

The referee here reads only the set-up and the events, and its geometry is shapely's alone: a base is a
core and a radius, and a distance is the exact one between cores less the radii.
"""

from collections import Counter
from math import dist

import numpy as np
import shapely
from shapely import affinity

from engine.core.events import DiceRolled
from engine.games.operations import events as e
from engine.games.operations.abilities.movement import Scouts
from engine.games.operations.ability_events import UnitJoined, UnitParted
from engine.games.operations.turn_events import StageBegan

TOLERANCE = 2e-6
"""The rules allow an error of 1e-6″. The rest is room for rounding."""
NORMAL = ("move", "advance", "fall_back")


def outline(base, x, y, facing):
    width, length = base.width_mm / 25.4, base.length_mm / 25.4
    if base.kind == "round":
        return shapely.Point(x, y), width / 2
    if base.kind == "oval":
        core, radius = shapely.LineString([((width - length) / 2, 0), ((length - width) / 2, 0)]), width / 2
    else:
        core, radius = shapely.box(-length / 2, -width / 2, length / 2, width / 2), 0.0
    return affinity.translate(affinity.rotate(core, facing, origin=(0, 0)), x, y), radius


class Watcher:
    """Call `faults` after each action. It yields a sentence for each fault in the events since the last."""

    def __init__(self, game):
        self.game, self.charts, self.read = game, game.setup.charts, 0
        self.models = game.rules.empty_table().models
        self.wounds = {id_: model.wounds for id_, model in self.models.items()}
        self.bases, self.places, self.terrain = {}, {}, []
        self.unit_of = {id_: model.unit for id_, model in self.models.items()}
        self.advances, self.rolled, self.done = {}, 0, Counter()
        self.table = shapely.box(0, 0, *game.setup.size)

    def faults(self):
        events, self.read = self.game.events[self.read :], len(self.game.events)
        unit_move = None
        for event in (*events, None):
            if unit_move and not isinstance(event, e.ModelMoved | e.ModelPlaced):
                yield from self._standing(*unit_move)
                unit_move = None
            if isinstance(event, e.UnitMoved | e.UnitPlaced):
                unit_move = event, self._foes(event.unit) if isinstance(event, e.UnitMoved) else set()
            yield from self._follow(event, unit_move)

    def _follow(self, event, unit_move):
        match event:
            case e.TerrainPlaced(piece=piece):
                going = self.charts.terrain.kinds[piece.kind].going
                self.terrain.append((going, shapely.Polygon(piece.corners)))
            case e.TurnBegan() | e.ArmyActivated():
                self.advances, self.done = {}, Counter()
            case StageBegan():
                self.done = Counter({key: n for key, n in self.done.items() if key[1] != "is played"})
            case e.UnitAdvanced():
                self.advances[event.unit] = event.inches
            case DiceRolled(purpose="charge" | "fall_back" | "charge_reroll" | "hit_and_run"):
                self.rolled = event.total
            case UnitJoined() | UnitParted():
                host = event.target if isinstance(event, UnitJoined) else event.unit
                self.unit_of |= {id_: host for id_, model in self.models.items() if model.unit == event.unit}
                self.advances[host] = max(self.advances.get(each, 0) for each in (host, event.unit))
            case e.WoundsLost():
                self.wounds[event.model] = event.left
            case e.ModelRemoved():
                self.bases.pop(event.model, None)
            case e.UnitEmbarked() | e.UnitReserved():
                self.bases = {
                    id_: base for id_, base in self.bases.items() if self.unit_of[id_] != event.unit
                }
            case e.ModelPlaced():
                self._put(event.model, (event.x, event.y), event.facing)
            case e.ModelMoved():
                yield from self._path(event, unit_move[1])
                self._put(event.model, event.path[-1], event.facing)
            case e.UnitMoved(kind="move" | "advance" | "fall_back"):
                yield from self._once(event.unit, "moves")
            case e.TeamActivated():
                yield from self._once(event.team, "is played")
            case e.UnitFought() if self.game.setup.scenario.turn.fights == "turn_end":
                yield from self._once(event.unit, "fights")

    def _once(self, who, what):
        self.done[who, what] += 1
        if self.done[who, what] > 1:
            yield f"{who} {what} twice in a turn"

    def _put(self, model, place, facing):
        self.places[model], self.bases[model] = place, outline(self.models[model].base, *place, facing)

    def _gaps(self, shapes, others):
        """A row for each shape, and a column for each of the other models."""
        (cores, radii), (theirs, their_radii) = (
            (np.array([core for core, _ in group], dtype=object), np.array([radius for _, radius in group]))
            for group in (shapes, [self.bases[id_] for id_ in others])
        )
        return shapely.distance(cores[:, None], theirs[None, :]) - radii[:, None] - their_radii[None, :]

    def _members(self, unit):
        return [id_ for id_ in self.bases if self.unit_of[id_] == unit]

    def _enemies(self, model):
        return [id_ for id_ in self.bases if self.models[id_].side != self.models[model].side]

    def _units_within(self, shapes, models, distance):
        nearest = self._gaps(shapes, models).min(axis=0) if models else ()
        return {self.unit_of[id_] for id_, gap in zip(models, nearest, strict=True) if gap <= distance}

    def _foes(self, unit):
        own, reach = self._members(unit), self.charts.spacing.engagement + TOLERANCE
        return self._units_within([self.bases[id_] for id_ in own], self._enemies(own[0]), reach)

    def _allowance(self, event):
        model, charts = self.models[event.model], self.charts
        if event.kind == "scout":
            return max(t.far for a in model.talents.abilities for t in a.do if isinstance(t, Scouts))
        if event.kind not in NORMAL:
            short = {"pile_in": charts.fighting.pile_in, "consolidate": charts.fighting.consolidate}
            if event.kind == "intervene":
                return charts.charging.intervene
            return {"charge": self.rolled, "flee": self.rolled, **short}[event.kind]
        rows = [
            row for row in model.type.damage if row.move is not None and self.wounds[model.id] <= row.wounds
        ]
        move = min(rows, key=lambda row: row.wounds).move if rows else model.type.profile.move
        return move + self.advances.get(self.unit_of[model.id], 0)

    def _path(self, event, foes):
        line, model = shapely.LineString(event.path), self.models[event.model]
        if dist(event.path[0], self.places[event.model]) > TOLERANCE:
            yield f"{event.model} starts its {event.kind} from where it was not"
        if line.length > (allowed := self._allowance(event)) + TOLERANCE:
            yield f"{event.model} goes {line.length:.3f}″ in a {event.kind} of {allowed}″"
        if {"fly", "jump"} & set(model.type.keywords):
            return
        # The widest disc within the base sweeps no more ground than the base does, however it turns.
        radius = model.base.width_mm / 50.8
        if any(
            going == "impassable" and area.distance(line) < radius - TOLERANCE for going, area in self.terrain
        ):
            yield f"{event.model} goes through impassable terrain"
        enemies = self._enemies(event.model)
        if self._units_within([(line, radius)], enemies, -TOLERANCE):
            yield f"{event.model} goes through an enemy"
        reach = self.charts.spacing.engagement - TOLERANCE
        if event.kind in (*NORMAL, "flee") and self._units_within([(line, radius)], enemies, reach) - foes:
            yield f"{event.model} passes within 1″ of an enemy"

    def _standing(self, event, foes):
        """After a whole unit has moved or been placed."""
        if not (own := self._members(event.unit)):
            return
        kind, spacing = event.kind if isinstance(event, e.UnitMoved) else event.how, self.charts.spacing
        everyone, shapes = list(self.bases), [self.bases[id_] for id_ in own]
        gaps = self._gaps(shapes, everyone)
        for row, column in zip(*np.nonzero(gaps <= 0), strict=True):
            a, b = own[row], everyone[column]
            # Cores that meet are at a distance of 0, however deep they overlap.
            if a != b and (
                gaps[row, column] < -TOLERANCE or _share_ground(self.bases[a][0], self.bases[b][0])
            ):
                yield f"{a} overlaps {b} after its {kind}"
        among = self._gaps(shapes, own) + np.diag([np.inf] * len(own))
        if len(own) > 1 and among.min(axis=1).max() > spacing.coherency + TOLERANCE:
            yield f"{event.unit} is out of coherency after its {kind}"
        allowed = (
            {*foes, *event.targets} if kind in ("charge", "intervene", "pile_in", "consolidate") else set()
        )
        keep_off = self.charts.reserves.deep_strike_beyond if kind == "deep_strike" else spacing.engagement
        if near := self._units_within(shapes, self._enemies(own[0]), keep_off - TOLERANCE) - allowed:
            yield f"{event.unit} is within {keep_off:g}″ of {min(near)} after its {kind}"
        if kind == "charge" and not self._foes(event.unit):
            yield f"{event.unit} reaches nobody with its charge"
        for id_ in own:
            yield from self._footing(id_)

    def _footing(self, id_):
        core, radius = self.bases[id_]
        west, south, east, north = core.bounds
        width, depth = self.table.bounds[2:]
        if min(west, south, width - east, depth - north) < radius - TOLERANCE:
            yield f"{id_} is over the table's edge"
        barred = {"impassable", "obstacle"} | (
            set() if "infantry" in self.models[id_].type.keywords else {"platform"}
        )
        for going, area in self.terrain:
            if going in barred and (area.distance(core) < radius - TOLERANCE or _share_ground(area, core)):
                yield f"{id_} stands in {going} terrain"


def _share_ground(a, b):
    return a.intersects(b) and a.intersection(b).area > 10 * TOLERANCE
