"""The facts of a skirmish. Positions are base centres, in inches from the south-west corner."""

from __future__ import annotations

from collections import Counter
from math import dist
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.core.events import LEFT, Event
from engine.core.state import SIDES, Memo, Side, opponent
from engine.core.terrain import Board, Piece
from engine.core.units import Coordinate, Count, Degrees, Inches, Position
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.conditions import Condition, Flag, Status
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.kit import Grip, kit_of
from engine.games.skirmish.scenario.parts import Award, Spoils, SpoilsKind
from engine.games.skirmish.spells import Winds
from engine.games.skirmish.state import Battle, Model
from engine.geometry.areas import Area

MoveKind = Literal[
    "move", "run", "charge", "failed_charge", "intercept", "flee", "pushed", "referee", "pursuit"
]

RoutCause = Literal["failed_test", "choice", "nobody_standing", "crumbled", "wiped_out"]
_FLAGS_OF_MOVE: dict[MoveKind, frozenset[Flag]] = {
    "move": frozenset({"moved"}),
    "run": frozenset({"moved", "ran"}),
    "charge": frozenset({"moved", "charged"}),
    "failed_charge": frozenset({"moved", "failed_charge"}),
    "intercept": frozenset(),
    "pushed": frozenset(),
    "pursuit": frozenset(),
    "referee": frozenset(),
    "flee": frozenset({"moved", "fled"}),
}
_STILL = Winds()
_NO_FLAGS: frozenset[Flag] = frozenset()
_RAN: frozenset[Flag] = frozenset(("ran",))


# Set-up


class RollOffWon(Event, frozen=True):
    purpose: str
    side: Side

    def apply(self, state: Battle) -> None:
        state.first = self.side


class TerrainPlaced(Event, frozen=True):
    """`side` and the piece's `number` in the box are None for the scenario's fixed pieces."""

    piece: Piece
    side: Side | None = None
    number: int | None = None

    def apply(self, state: Battle) -> None:
        state.board = state.board.with_piece(self.piece)
        state.box = {number: piece for number, piece in state.box.items() if number != self.number}
        state.forget()


class ZoneChosen(Event, frozen=True):
    """`side` deploys first, in `zone`."""

    side: Side
    zone: str

    def apply(self, state: Battle) -> None:
        opposite = state.scenario.zones_by_name[self.zone].opposite
        state.first = self.side
        state.zones = {"red": opposite, "blue": opposite, self.side: self.zone}


class ZoneDrawn(Event, frozen=True):
    """A role's zone, as it lies in this game."""

    side: Side
    outline: Annotated[tuple[Position, ...], Meta(min_length=3, max_length=2000)]

    def apply(self, state: Battle) -> None:
        zone = state.scenario.zones_by_name[state.zones[self.side]]
        state.drawn = state.drawn | {self.side: zone._replace(area=Area(self.outline))}


class TerrainChanged(Event, frozen=True):
    """The board's piece of this `number` becomes another."""

    number: Count
    piece: Piece

    def apply(self, state: Battle) -> None:
        board, features = state.board, list(state.board.features)
        features[self.number] = board.feature(self.piece)
        state.board = Board(board.size, board.chart, features)
        state.forget()
        state.kept = Memo()


class ModelAdded(Event, frozen=True):
    """A model of the scenario's or the referee's. It is placed by an event that follows."""

    id: str
    side: Side
    fighter: Fighter
    peaceful: bool = False

    def apply(self, state: Battle) -> None:
        if self.id in state.models:
            raise KeyError(self.id)
        model = Model.of(self.id, self.side, self.fighter, state.charts, state.scenario.id)
        state.add(replace(model, extra=True, peaceful=self.peaceful))


class ModelAway(Event, frozen=True):
    """It goes into reserve or ambush, or is led along; or, with no reason, is to deploy after all."""

    model: str
    why: Literal["", "reserve", "ambush", "led"]

    def apply(self, state: Battle) -> None:
        state.change(self.model, on_table=False, away=self.why, foes=(), hidden=False)


class ModelPlaced(Event, frozen=True):
    model: str
    side: Side
    x: Coordinate
    y: Coordinate
    base_mm: float
    bearer: bool
    facing: Degrees = 0.0

    def apply(self, state: Battle) -> None:
        shape = state.models[self.model].base_at((self.x, self.y), self.facing)
        state.change(self.model, shape=shape, facing=self.facing, on_table=True, away="")


# The turn


_A_SHUFFLE = 2.0
"""A model that ends its turn within so many inches of where it began has hardly moved."""


class TurnBegan(Event, frozen=True):
    """`run_barred` gives, for each model that may not run, the enemy that is too near and how near."""

    side: Side
    run_barred: dict[str, tuple[str, float]] = {}

    def apply(self, state: Battle) -> None:
        state.run_barred, state.winds, state.cut_short = self.run_barred, _STILL, False
        if state.round > 1 or self.side != state.first:
            other = opponent(self.side)
            before, band = state.began_at, (model for model in state.on_table(other) if model.steady)
            moved = [m.id not in before or dist(before[m.id], m.shape.centre) > _A_SHUFFLE for m in band]
            is_still = 3 * sum(moved) < len(moved)
            state.stood_still = state.stood_still | {other} if is_still else state.stood_still - {other}
        state.began_at = {model.id: model.shape.centre for model in state.on_table(self.side)}
        for model in state.on_table():
            if model.side == "neutral" and self.side == state.first:
                continue  # what it did as the round began counts in the round's first turn
            # A run still counts through the enemy's turn.
            if model.flags and (model.side == self.side or model.flags != _RAN):
                flags = _NO_FLAGS if model.side == self.side or "ran" not in model.flags else _RAN
                state.models[model.id] = replace(model, flags=flags)
            if model.charms:
                charms = [self._grown(charm) for charm in model.charms if self._outlasts(charm)]
                state.recast(model.id, charms=tuple(charms))

    def _grown(self, charm: Charm) -> Charm:
        grows = charm.terms and charm.terms.grows and charm.side == self.side
        return replace(charm, times=min(charm.times + 1, 10)) if grows else charm

    def _outlasts(self, charm: Charm) -> bool:
        until = charm.terms.until if charm.terms else "next_turn"
        return until != "next_turn" or charm.side not in (self.side, "neutral")


class ModelFlagged(Event, frozen=True):
    """Something holds for a model until the turn ends."""

    model: str
    flag: Flag
    cause: str = ""

    def apply(self, state: Battle) -> None:
        state.change(self.model, flags=state.models[self.model].flags | {self.flag})


class FleeingChanged(Event, frozen=True):
    model: str
    fleeing: bool

    def apply(self, state: Battle) -> None:
        state.change(self.model, fleeing=self.fleeing)
        if self.fleeing and state.charts.fleeing.straight and (model := state.models[self.model]).frenzied:
            state.recast(self.model, conditions=model.conditions | {"calmed"})


class ConditionChanged(Event, frozen=True):
    model: str
    condition: Condition
    on: bool = True

    def apply(self, state: Battle) -> None:
        others = state.models[self.model].conditions - {self.condition}
        state.recast(self.model, conditions=others | {self.condition} if self.on else others)


class ModelsTurned(Event, frozen=True):
    """Where each now looks, in degrees anticlockwise from the east."""

    headings: dict[str, Degrees]

    def apply(self, state: Battle) -> None:
        for model, heading in self.headings.items():
            state.models[model] = replace(state.models[model], heading=heading)


class ExtraMoveBegan(Event, frozen=True):
    """These may move again, and nobody else. With `flies`, they fly that far."""

    models: tuple[str, ...]
    flies: Inches = 0
    charges: bool = False

    def apply(self, state: Battle) -> None:
        state.stirring, state.declaring, state.set_out = self.models, self.charges, ()
        for model in self.models:
            flags = state.models[model].flags - {"moved", "held", "lost_target"}
            state.change(model, flags=flags, flies=self.flies)
        state.forget()


class ExtraChargesDeclared(Event, frozen=True):
    """The side may measure again."""

    def apply(self, state: Battle) -> None:
        state.declaring = False


class ExtraMoveEnded(Event, frozen=True):
    """`moved` are those that had moved before it."""

    moved: tuple[str, ...] = ()

    def apply(self, state: Battle) -> None:
        for model in state.stirring or ():
            flags = state.models[model].flags
            state.change(model, flies=0.0, flags=flags | {"moved"} if model in self.moved else flags)
        state.stirring, state.declaring = None, False
        state.forget()


class TurnCutShort(Event, frozen=True):
    side: Side

    def apply(self, state: Battle) -> None:
        state.cut_short = True


class HidingChanged(Event, frozen=True):
    model: str
    hidden: bool

    def apply(self, state: Battle) -> None:
        state.change(self.model, hidden=self.hidden)


class GripChanged(Event, frozen=True):
    model: str
    grip: Grip

    def apply(self, state: Battle) -> None:
        if self.grip not in state.models[self.model].kit.grips:
            raise KeyError(str(self.grip))
        state.change(self.model, grip=self.grip)


class ChargeDeclared(Event, frozen=True):
    model: str
    target: str
    frenzy: bool = False

    def apply(self, state: Battle) -> None:
        state.charges = (*state.charges, (state.models[self.model].id, state.models[self.target].id))


class ChargeTakenUp(Event, frozen=True):
    """A declared charge's turn has come."""

    model: str

    def apply(self, state: Battle) -> None:
        state.charges = tuple(charge for charge in state.charges if charge[0] != self.model)


class ReactionDeclared(Event, frozen=True):
    model: str
    how: Literal["shoot", "flee", "intercept"]
    charger: str


class ChargeIntercepted(Event, frozen=True):
    model: str
    by: str


class ModelMoved(Event, frozen=True):
    model: str
    path: tuple[Position, ...]
    kind: MoveKind
    facing: Degrees = 0.0
    jumped: bool = False
    climbed: bool = False

    def apply(self, state: Battle) -> None:
        model = state.models[self.model]
        state.set_out += (model,)
        flags = model.flags | _FLAGS_OF_MOVE[self.kind] if model.flags else _FLAGS_OF_MOVE[self.kind]
        if self.jumped:
            flags |= {"jumped"}
        if self.kind == "run" and model.side not in state.deeds.ran:
            state.record(ran=state.deeds.ran | {model.side})
        if self.climbed:
            flags |= {"climbed"}
        shape = model.fighter.base.at(*self.path[-1], self.facing)
        state.put(replace(model, shape=shape, facing=self.facing, flags=flags))


# Attacks


class AttackMade(Event, frozen=True):
    """The dice that follow belong to this attack. `model` is None if it is nobody's doing."""

    model: str | None
    target: str
    cause: str
    weapons: tuple[str, ...] = ()

    def apply(self, state: Battle) -> None:
        if self.cause == "shooting" and self.model:
            model = state.models[self.model]
            fired = dict(model.last_fired) | dict.fromkeys(self.weapons, state.round)
            state.change(self.model, flags=model.flags | {"shot"}, last_fired=tuple(fired.items()))
            state.record(shot=state.deeds.shot | {model.side})


class GunChanged(Event, frozen=True):
    model: str
    gun: str
    now: Literal["empty", "loaded", "burst"]

    def apply(self, state: Battle) -> None:
        model = state.models[self.model]
        empty = list(model.empty)
        if self.now == "empty":
            empty.append(self.gun)
        elif self.gun in empty:
            empty.remove(self.gun)
        burst, kit = (*model.burst, *[self.gun] * (self.now == "burst")), model.kit
        if self.now == "burst":
            left = tuple((Counter(model.fighter.equipment) - Counter(burst)).elements())
            rest = kit_of(replace(model.fighter, equipment=left), state.charts)
            kit = replace(rest, grips=rest.grips or kit.grips)
        grip = model.grip if model.grip in kit.grips else kit.grips[0]
        state.put(replace(model, empty=tuple(empty), burst=burst, kit=kit, grip=grip))


class StanceTaken(Event, frozen=True):
    """For one combat phase, at whose end it takes none."""

    model: str
    stance: str = ""

    def apply(self, state: Battle) -> None:
        state.recast(self.model, stance=self.stance, last_stance=state.models[self.model].stance)


class ParryTried(Event, frozen=True):
    model: str
    parried: bool

    def apply(self, state: Battle) -> None:
        state.spent |= {("parry", self.model)}


class CriticalHit(Event, frozen=True):
    model: str
    no_save: bool
    injury_bonus: int

    def apply(self, state: Battle) -> None:
        state.spent |= {("critical", self.model)}


class WoundsLost(Event, frozen=True):
    model: str
    count: int
    left: int

    def apply(self, state: Battle) -> None:
        state.change(self.model, wounds=self.left)


class InjuryRolled(Event, frozen=True):
    """What the roll before means. Of an attack's injuries only the worst counts."""

    model: str
    result: Status


class StatusChanged(Event, frozen=True):
    """An injury or a recovery. A felled model stops fleeing and loses its frenzy."""

    model: str
    status: Status

    def apply(self, state: Battle) -> None:
        state.change(self.model, status=self.status)
        if self.status != "standing":
            model = state.models[self.model]
            is_fresh = model.side == state.side and state.charts.injury.rises == "moves"
            state.change(
                self.model, fleeing=False, flags=model.flags | {"came_round"} if is_fresh else model.flags
            )
            if (model := state.models[self.model]).frenzied:
                state.recast(self.model, conditions=model.conditions | {"calmed"})


class ModelRemoved(Event, frozen=True):
    """It is out of action or, with the cause `left`, has left the table alive."""

    model: str
    cause: str
    by: str | None = None

    def apply(self, state: Battle) -> None:
        if self.cause == LEFT:
            return state.change(self.model, on_table=False, away="left", foes=())
        by = state.models[self.by].id if self.by else None
        if (
            by
            and not state.deeds.first_blood
            and {state.models[m].side for m in (by, self.model)} == {*SIDES}
        ):
            state.record(first_blood=state.models[by].side)
        if by and (by, self.model) in state.deeds.duels:
            state.record(won_a_duel=state.deeds.won_a_duel | {state.models[by].side})
        if state.models[self.model].away == "reserve":
            state.change(self.model, away="")
        return state.change(
            self.model, status="out", on_table=False, wounds=0, removed_cause=self.cause, removed_by=by
        )


class ModelRestored(Event, frozen=True):
    """It counts as never having fallen, and is placed by the event that follows."""

    model: str

    def apply(self, state: Battle) -> None:
        state.change(self.model, status="standing", wounds=1, removed_cause=None, removed_by=None, foes=())
        conditions = state.models[self.model].conditions - {"burning", "unhurt"}
        state.change(self.model, fleeing=False, conditions=conditions)


class CombatsCarriedOver(Event, frozen=True):
    """Who is still engaged with whom as a combat phase ends. Those combats are past their first turn."""

    foes: dict[str, tuple[str, ...]]

    def apply(self, state: Battle) -> None:
        for model in state.on_table():
            if model.foes != (foes := self.foes.get(model.id, ())):
                state.change(model.id, foes=foes)


# Magic and fortune


class SpellCast(Event, frozen=True):
    """The roll that follows says whether it works."""

    model: str
    target: str
    spell: str

    def apply(self, state: Battle) -> None:
        if self.spell not in state.charts.spells:
            raise KeyError(self.spell)
        model = state.models[self.model]
        used = model.used | {self.spell} if state.charts.spells[self.spell].once else model.used
        state.change(self.model, flags=model.flags | {"cast"}, used=used)
        state.spent |= {(self.spell, self.model)}


class TemplateLaid(Event, frozen=True):
    cause: str
    x: Coordinate
    y: Coordinate
    across: Inches


class ModelCharmed(Event, frozen=True):
    """A charm replaces its namesake, so none counts twice."""

    model: str
    charm: Charm

    def apply(self, state: Battle) -> None:
        others = (charm for charm in state.models[self.model].charms if charm.name != self.charm.name)
        conditions = state.models[self.model].conditions
        if self.charm.terms and "frenzy" in self.charm.terms.gains:
            conditions -= {"calmed"}
        state.recast(self.model, charms=(*others, self.charm), conditions=conditions)


class CharmEnded(Event, frozen=True):
    model: str
    name: str

    def apply(self, state: Battle) -> None:
        charms = state.models[self.model].charms
        state.recast(self.model, charms=tuple(charm for charm in charms if charm.name != self.name))


class WoundsHealed(Event, frozen=True):
    model: str
    count: int
    left: int

    def apply(self, state: Battle) -> None:
        state.change(self.model, wounds=self.left)


class WeatherCame(Event, frozen=True):
    """`row` is its place in the weather chart."""

    row: int

    def apply(self, state: Battle) -> None:
        state.weather = state.charts.weather.rows[self.row]
        state.forget()


class RandomEventCame(Event, frozen=True):
    event: str

    def apply(self, state: Battle) -> None:
        if self.event not in state.charts.events:
            raise KeyError(self.event)
        state.random_event = self.event


class RandomEventStruck(Event, frozen=True):
    """The game's random event befalls these models."""

    models: tuple[str, ...]

    def apply(self, state: Battle) -> None:
        if state.random_event is None or not all(model in state.models for model in self.models):
            raise KeyError(self.models)


# The end


class SideRouted(Event, frozen=True):
    side: Side
    cause: RoutCause

    def apply(self, state: Battle) -> None:
        state.record(routed=self.side)


class ExperienceAwarded(Event, frozen=True):
    """For henchmen, `model` is the first of the group. `subject` is the enemy, token or card it is for."""

    model: str
    points: int
    cause: str
    subject: str = ""

    def apply(self, state: Battle) -> None:
        state.awards += (Award(state.models[self.model].id, self.points, self.cause, self.subject),)


class SpoilsEarned(Event, frozen=True):
    """To add after the battle: `amount`, or that many rolls of `dice`."""

    side: Side
    kind: SpoilsKind
    amount: int
    dice: str | None = None

    def apply(self, state: Battle) -> None:
        state.spoils += (Spoils(self.side, self.kind, self.amount, self.dice),)
