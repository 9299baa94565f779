"""The facts of Team Operations. Positions are base centres, in inches from the south-west corner."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.events import LEFT, Event
from engine.core.players import side_of
from engine.core.state import Side, opponent
from engine.core.terrain import Piece
from engine.core.units import Coordinate, Degrees, Position
from engine.games.operations.state import OBJECTIVES, Battle, Laid, ScoreLine, Step
from engine.games.operations.units import Flag, Use
from engine.geometry.sweep import length

MoveKind = Literal[
    "move",
    "advance",
    "fall_back",
    "charge",
    "pile_in",
    "consolidate",
    "intervene",
    "flee",
    "referee",
    "scout",
]
LandingKind = Literal["deploy", "edge", "flank", "deep_strike", "disembark", "wreck", "rule"]

SPENT = "spent"
"""The cause with which a model goes that was its own weapon. No morale test counts it."""

# Set-up


class TerrainPlaced(Event, frozen=True):
    piece: Piece

    def apply(self, state: Battle) -> None:
        state.board = state.board.with_piece(self.piece)
        state.forget()


class RollOffWon(Event, frozen=True):
    purpose: str
    side: Side


class ObjectivePlaced(Event, frozen=True):
    side: Side
    x: Coordinate
    y: Coordinate

    def apply(self, state: Battle) -> None:
        discs = state.ledger.discs
        laid = (*discs.get(OBJECTIVES, ()), (self.x, self.y, 0.0))
        state.ledger = replace(state.ledger, discs=discs | {OBJECTIVES: laid})


class BidMade(Event, frozen=True):
    """`minutes` is 0 for those who may not know."""

    side: Side
    minutes: int

    def apply(self, state: Battle) -> None:
        state.bids = state.bids | {self.side: self.minutes}

    def seen_by(self, side: Side | None) -> Event:
        return self if side == self.side else BidMade(self.side, 0)


class BidsOpened(Event, frozen=True):
    bids: dict[Side, int]

    def apply(self, state: Battle) -> None:
        state.bids, state.bids_open = self.bids, True

    @property
    def tells(self) -> bool:
        return True


class DeploymentBegan(Event, frozen=True):
    """`side` deploys first."""

    side: Side

    def apply(self, state: Battle) -> None:
        state.up = self.side


class TeamsDeployed(Event, frozen=True):
    side: Side
    teams: tuple[str, ...]

    def apply(self, state: Battle) -> None:
        state.deployed += tuple(state.teams[team].id for team in self.teams)
        waiting = {team.side for team in state.teams.values() if team.id not in state.deployed}
        if waiting == {opponent(self.side)}:
            state.first = self.side
        keeps_going = self.side in waiting and (state.is_apocalypse or opponent(self.side) not in waiting)
        state.up = self.side if keeps_going else opponent(self.side)


# Where units are


class ModelPlaced(Event, frozen=True):
    model: str
    side: Side
    x: Coordinate
    y: Coordinate
    base_mm: float
    facing: Degrees = 0.0

    def apply(self, state: Battle) -> None:
        shape = state.models[self.model].base_at((self.x, self.y), self.facing)
        state.change(self.model, shape=shape, facing=self.facing, on_table=True, moved=state.round > 0)


class UnitPlaced(Event, frozen=True):
    """Its models are placed in the events that follow."""

    unit: str
    how: LandingKind

    def apply(self, state: Battle) -> None:
        state.change_unit(
            self.unit, where="table", transport=None, held=False, got_out_of=state.units[self.unit].transport
        )
        if self.how in ("edge", "flank", "deep_strike"):
            state.flag(self.unit, "arrived")
        if self.how not in ("deploy", "rule"):
            state.flag(self.unit, "disembarked" if self.how in ("disembark", "wreck") else "moved")


def _lift(state: Battle, unit: str, **changes: object) -> None:
    for model in state.units[unit].models:
        state.change(model, on_table=False)
    state.change_unit(unit, **changes)


class UnitReserved(Event, frozen=True):
    unit: str

    def apply(self, state: Battle) -> None:
        _lift(state, self.unit, where="reserve", transport=None)


class UnitHeld(Event, frozen=True):
    """A rule of the scenario keeps it in reserve."""

    unit: str

    def apply(self, state: Battle) -> None:
        _lift(state, self.unit, where="reserve", transport=None, held=True, broken=False)


class UnitReleased(Event, frozen=True):
    """It is taken out of reserve in time to deploy with its team."""

    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, where="waiting", held=False)


class UnitLeft(Event, frozen=True):
    """Its last model has left the table alive."""

    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, where="left", transport=None, broken=False)


class UnitEmbarked(Event, frozen=True):
    """Its models leave the table."""

    unit: str
    transport: str

    def apply(self, state: Battle) -> None:
        _lift(state, self.unit, where="embarked", transport=state.units[self.transport].id)
        state.flag(self.unit, "moved")


class UnitMoved(Event, frozen=True):
    """Its models' paths follow. They move at one moment, so a path may cross a squadmate's old place."""

    unit: str
    kind: MoveKind
    targets: tuple[str, ...] = ()

    def apply(self, state: Battle) -> None:
        if self.kind in ("move", "advance", "fall_back"):
            state.flag(self.unit, "moved")
        if self.kind == "fall_back":
            state.flag(self.unit, "fell_back")
        if self.kind == "intervene":
            state.flag(self.unit, "intervened")
        if self.kind == "charge":
            state.flag(self.unit, "charged")
            for target in self.targets:
                state.change_unit(target, charged_by=(*state.units[target].charged_by, self.unit))


class ModelMoved(Event, frozen=True):
    model: str
    path: tuple[Position, ...]
    kind: MoveKind
    facing: Degrees = 0.0

    def apply(self, state: Battle) -> None:
        shape = state.models[self.model].base_at(self.path[-1], self.facing)
        state.change(self.model, shape=shape, facing=self.facing)
        if self.kind in ("move", "advance", "fall_back", "flee") and (far := length(self.path)):
            state.change(self.model, moved=True, travelled=far)


class UnitAdvanced(Event, frozen=True):
    unit: str
    inches: int

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, advance=self.inches)
        state.flag(self.unit, "advanced")


class HoveringChanged(Event, frozen=True):
    unit: str
    hovering: bool

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, hovering=self.hovering)


class UnitFlagged(Event, frozen=True):
    unit: str
    flag: Flag

    def apply(self, state: Battle) -> None:
        state.flag(self.unit, self.flag)


# The turn


def _steady(state: Battle) -> None:
    for unit in state.units.values():
        if unit.lost_lately or unit.tested:
            state.change_unit(unit.id, lost_lately=0, tested=False)


def _refresh(state: Battle) -> None:
    _steady(state)
    for unit in state.units.values():
        if unit.flags or unit.lost or unit.charged_by or unit.shot_at:
            state.change_unit(
                unit.id, flags=frozenset(), advance=0, charged_by=(), lost=0, got_out_of=None, shot_at=None
            )
    for model in state.models.values():
        if model.moved or model.fired:
            state.change(model.id, moved=False, fired=(), travelled=0.0)


class TurnBegan(Event, frozen=True):
    """`side` has the first card."""

    side: Side

    def apply(self, state: Battle) -> None:
        _refresh(state)
        state.lead = state.up = self.side
        state.played, state.gone, state.orders, state.glue = (), (), {}, {}
        state.stage, state.stages_done, state.drawn, state.passed = None, 0, False, False


class ArmyActivated(Event, frozen=True):
    """A side's whole turn begins, as the edition itself plays it."""

    side: Side

    def apply(self, state: Battle) -> None:
        _refresh(state)
        state.lead = state.up = self.side
        state.drawn = state.passed = False
        for unit in state.units.values():
            if unit.side == self.side:
                state.flag(unit.id, "active")


class FieldsGlued(Event, frozen=True):
    """For each field, the models that are in range as the turn begins."""

    glue: dict[str, tuple[str, ...]]

    def apply(self, state: Battle) -> None:
        state.glue = {field: frozenset(models) for field, models in self.glue.items()}


class OrderLaid(Event, frozen=True):
    player: str
    order: str
    teams: tuple[str, ...] = ()

    def apply(self, state: Battle) -> None:
        state.orders = state.orders | {
            self.player: Laid(self.order, tuple(state.teams[t].id for t in self.teams))
        }

    def seen_by(self, side: Side | None) -> Event:
        return self if side == side_of(self.player) else OrderLaid(self.player, SECRET)


class OrderRevealed(Event, frozen=True):
    player: str
    order: str
    teams: tuple[str, str]

    def apply(self, state: Battle) -> None:
        state.orders = state.orders | {
            self.player: Laid(self.order, tuple(state.teams[t].id for t in self.teams), True)
        }
        state.used_orders |= {(self.player, self.order)}

    @property
    def tells(self) -> bool:
        return True


class TeamActivated(Event, frozen=True):
    """A card is played. `with_teams` become active too."""

    side: Side
    team: str
    with_teams: tuple[str, ...] = ()

    def apply(self, state: Battle) -> None:
        player = state.teams[self.team].player
        _steady(state)
        state.played += (self.team,)
        state.gone, state.drawn, state.passed = (*state.gone, player), False, False
        for team in (self.team, *self.with_teams):
            for unit in state.teams[team].units:
                state.flag(unit, "active")


class SideUp(Event, frozen=True):
    """Each player of this side now plays a card."""

    side: Side

    def apply(self, state: Battle) -> None:
        state.up, state.gone = self.side, ()


class StepsPlanned(Event, frozen=True):
    steps: tuple[Step, ...]

    def apply(self, state: Battle) -> None:
        state.agenda += tuple(
            replace(step, teams=tuple(state.teams[t].id for t in step.teams)) for step in self.steps
        )


class StepTaken(Event, frozen=True):
    """The first step of the agenda comes up."""

    def apply(self, state: Battle) -> None:
        state.acting, state.agenda = state.agenda[0].teams, state.agenda[1:]


# Attacks


class AttackMade(Event, frozen=True):
    """The dice that follow belong to these models' attack with one weapon."""

    unit: str
    target: str
    cause: Literal["shooting", "overwatch", "melee", "psychic"]
    weapon: str
    models: tuple[str, ...]

    def apply(self, state: Battle) -> None:
        if self.cause == "shooting":
            unit = state.units[self.unit]
            is_second = unit.shot_at not in (None, self.target)
            if is_second:
                state.flag(unit.id, "split")
            # Of split fire, the target of the many counts and not that of the one.
            if not is_second or sum(len(model.fired) for model in state.members(unit)) == 1:
                state.change_unit(self.unit, shot_at=self.target)
        for model in (state.models[model] for model in self.models if self.cause == "shooting"):
            once = any(arm.name == self.weapon and "one_use" in arm.rules for arm in model.weapons)
            state.change(
                model.id, fired=(*model.fired, self.weapon), spent=model.spent + (self.weapon,) * once
            )


class PowerTried(Event, frozen=True):
    unit: str
    target: str
    power: str

    def apply(self, state: Battle) -> None:
        state.flag(self.unit, "manifested")
        state.uses += (Use(f"{self.unit}.1", self.power, self.target, state.turn_stamp),)


class MortalWounds(Event, frozen=True):
    unit: str
    count: int
    cause: str


class ModelHit(Event, frozen=True):
    """Automatic hits from a rule of the scenario. The dice that follow are theirs."""

    model: str
    count: int
    cause: str


class ChargeDeclared(Event, frozen=True):
    unit: str
    targets: tuple[str, ...]

    def apply(self, state: Battle) -> None:
        state.flag(self.unit, "declared")


class ChargeFailed(Event, frozen=True):
    unit: str


class UnitFought(Event, frozen=True):
    unit: str

    def apply(self, state: Battle) -> None:
        state.flag(self.unit, "fought")


class WoundsLost(Event, frozen=True):
    """For a model that lives on."""

    model: str
    count: int
    left: int

    def apply(self, state: Battle) -> None:
        state.change(self.model, wounds=self.left, profile=state.models[self.model].profile_with(self.left))


class ModelRemoved(Event, frozen=True):
    """`by` is one of the models that made the attack."""

    model: str
    cause: str
    by: str | None = None

    def apply(self, state: Battle) -> None:
        unit = state.units[state.models[self.model].unit]
        left = self.cause == LEFT
        state.change(self.model, wounds=0, on_table=False, left=left, removed_by=self.by, fate=self.cause)
        state.change_unit(
            unit.id,
            models=tuple(m for m in unit.models if m != self.model),
            lost=unit.lost + (self.cause not in (LEFT, SPENT)),
            lost_lately=unit.lost_lately + (self.cause not in ("melee", LEFT, SPENT)),
        )


class WoundsHealed(Event, frozen=True):
    """With `repairs`, a vehicle is no longer shaken, stunned or immobilised."""

    model: str
    count: int
    left: int
    repairs: bool = True

    def apply(self, state: Battle) -> None:
        if self.repairs:
            state.change(self.model, damage=frozenset())
        state.change(self.model, wounds=self.left, profile=state.models[self.model].profile_with(self.left))


class ModelRestored(Event, frozen=True):
    """It has one wound, and is placed by the event that follows. Points scored for it stay."""

    model: str

    def apply(self, state: Battle) -> None:
        model = state.models[self.model]
        unit = state.units[model.home]
        state.change(model.id, unit=unit.id, fate="", duel=None)
        state.change(model.id, wounds=1, profile=model.profile_with(1), damage=frozenset())
        state.change(model.id, left=False, removed_by=None)
        state.change_unit(unit.id, models=(*unit.models, model.id), where="table", lost=max(0, unit.lost - 1))


class UnitDestroyed(Event, frozen=True):
    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, where="destroyed", transport=None, broken=False, blessings=())
        state.first_lost = state.first_lost or self.unit


class PointsScored(Event, frozen=True):
    """`subject` is the objective's number, or the unit that it is for."""

    side: Side
    line: ScoreLine
    points: int
    subject: str = ""

    def apply(self, state: Battle) -> None:
        own = state.score[self.side]
        state.score = state.score | {self.side: own | {self.line: own[self.line] + self.points}}
