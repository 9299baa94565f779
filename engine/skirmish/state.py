"""The state of a skirmish."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from copy import copy
from typing import Any, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.game import Game
from engine.core.state import SIDES, Side, State, opponent
from engine.geometry.shapes import Point, Shape
from engine.skirmish.board import Board, Piece
from engine.skirmish.charts import Charts
from engine.skirmish.conditions import Flag, Status
from engine.skirmish.forces import Fighter, Force, Profile
from engine.skirmish.kit import Grip, Kit, kit_of
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.zones import Zone
from engine.skirmish.setup import Setup

T = TypeVar("T")


class Model(Struct, frozen=True):
    """A fighter in play. `foes` are those it was still fighting when the last combat phase ended."""

    id: str
    side: Side
    fighter: Fighter
    kit: Kit
    grip: Grip
    wounds: int
    shape: Shape
    facing: float = 0.0
    on_table: bool = False
    status: Status = "standing"
    flags: frozenset[Flag] = frozenset()
    hidden: bool = False
    fleeing: bool = False
    frenzied: bool = False
    foes: tuple[str, ...] = ()
    last_fired: tuple[tuple[str, int], ...] = ()
    broke_through: bool = False
    removed_cause: str | None = None
    removed_by: str | None = None

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def profile(self) -> Profile:
        return self.fighter.profile

    @property
    def position(self) -> Point:
        return self.shape.x, self.shape.y

    @property
    def standing(self) -> bool:
        return self.on_table and self.status == "standing"

    @property
    def steady(self) -> bool:
        """Standing and not fleeing."""
        return self.standing and not self.fleeing

    def base_at(self, point: Point, facing: float | None = None) -> Shape:
        return self.fighter.base.at(*point, self.facing if facing is None else facing)


class Memo(dict[Hashable, Any]):
    """Answers that hold until a model moves. They are no part of the state, so all memos are equal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memo)

    def __ne__(self, other: object) -> bool:
        return not isinstance(other, Memo)


class Battle(State, kw_only=True):
    """Also serves as a player's view. It holds no seed, so no view can foretell the dice.

    `first` is the side that goes first in the current stage: placing terrain, deploying, or each round.
    `spent` holds what may be used once a phase, such as ("parry", model).
    """

    scenario: Scenario
    charts: Charts
    forces: dict[Side, Force]
    last_round: int | None
    board: Board
    box: dict[int, Piece]
    models: dict[str, Model]
    first: Side = "red"
    zones: dict[Side, str] = {}
    charges: tuple[tuple[str, str], ...] = ()
    run_barred: dict[str, tuple[str, float]] = {}
    spent: frozenset[tuple[str, str]] = frozenset()
    awards: tuple[tuple[str, int, str], ...] = ()
    memo: Memo = field(default_factory=Memo)

    @classmethod
    def before_play(cls, setup: Setup) -> Battle:
        models = {}
        for side in SIDES:
            for number, fighter in enumerate(setup.forces[side].fighters, 1):
                kit = kit_of(fighter, setup.charts)
                id_, base = f"{side}-{number}", fighter.base.at(0, 0)
                models[id_] = Model(
                    id_, side, fighter, kit, kit.grips[0], fighter.profile.wounds, base,
                    frenzied="frenzy" in fighter.traits,
                )  # fmt: skip
        return cls(
            phase="table",
            scenario=setup.scenario,
            charts=setup.charts,
            forces=setup.forces,
            last_round=setup.scenario.time.last_round(bool(setup.humans)),
            board=Board(setup.scenario.size, setup.charts.terrain),
            box=dict(enumerate(setup.scenario.terrain.loose)),
            models=models,
        )

    def view(self, side: Side | None) -> Self:
        view = copy(self)
        view.models = dict(self.models)  # the one container that events change in place
        return view

    def begin_phase(self, phase: str, side: Side, round_: int) -> None:
        super().begin_phase(phase, side, round_)
        self.spent = frozenset()

    def change(self, model: str, **changes: Any) -> None:
        """For events, and for supposing things on a view."""
        self.models[model] = replace(self.models[model], **changes)
        if "shape" in changes or "on_table" in changes:
            self.forget()

    def forget(self) -> None:
        self.memo = Memo()

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Cache something that depends only on where the terrain and bases are."""
        memo = self.memo
        if key not in memo:
            memo[key] = work_out()
        answer: T = memo[key]
        return answer

    def warband(self, side: Side) -> list[Model]:
        """All of a side's models, whether on the table or not."""
        return [model for model in self.models.values() if model.side == side]

    def on_table(self, side: Side | None = None) -> list[Model]:
        return [model for model in self.models.values() if model.on_table and side in (None, model.side)]

    def enemies(self, model: Model) -> list[Model]:
        return self.on_table(opponent(model.side))

    def leader(self, side: Side) -> Model:
        return next(model for model in self.warband(side) if model.fighter.rank == "leader")

    def zone(self, side: Side) -> Zone:
        return self.scenario.zones_by_name[self.zones[side]]

    @property
    def may_measure(self) -> bool:
        """Whether rulers, ranges and odds may be shown now."""
        return self.charts.charge.premeasure or self.phase not in ("start", "charges")


Skirmish = Game[Battle]
