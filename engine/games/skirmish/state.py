"""The state of a skirmish."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import compress
from operator import is_not
from typing import Any, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.dice import SeededDice
from engine.core.game import Game
from engine.core.state import SIDES, Memo, Side, State, opponent
from engine.core.terrain import Board, Piece
from engine.games.skirmish.cards import Task
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.conditions import Flag, Status
from engine.games.skirmish.forces import Fighter, Force, Profile
from engine.games.skirmish.kit import Grip, Kit, kit_of
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.events import Marker
from engine.games.skirmish.scenario.parts import Award, Spoils
from engine.games.skirmish.scenario.treasure import Token
from engine.games.skirmish.scenario.zones import Zone
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.spells import Changes, Charm, Weather
from engine.geometry.base_index import BaseIndex
from engine.geometry.shapes import Point, Shape, within
from engine.text.language import tr

T = TypeVar("T")

_COIN_TOSS = -1
"""The number of a die that no rule rolls."""
_NOTHING: frozenset[tuple[str, str]] = frozenset()
_ROLLS = {side: f"{side} warband" for side in SIDES}


class Model(Struct, frozen=True, cache_hash=True):
    """A fighter in play. `foes` are those it was still fighting when the last combat phase ended.

    `profile` is the fighter's own, as its `charms` change it.
    """

    id: str
    side: Side
    fighter: Fighter
    profile: Profile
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
    charms: tuple[Charm, ...] = ()
    tokens: tuple[str, ...] = ()
    broke_through: bool = False
    removed_cause: str | None = None
    removed_by: str | None = None

    @classmethod
    def of(cls, id_: str, side: Side, fighter: Fighter, kit: Kit) -> Model:
        profile, frenzied = fighter.profile, "frenzy" in fighter.traits
        base = fighter.base.at(0, 0)
        return cls(id_, side, fighter, profile, kit, kit.grips[0], profile.wounds, base, frenzied=frenzied)

    @property
    def name(self) -> str:
        return self.fighter.name

    def spoken(self) -> str:
        return self.fighter.spoken()

    @property
    def position(self) -> Point:
        return self.shape.centre

    @property
    def standing(self) -> bool:
        return self.on_table and self.status == "standing"

    @property
    def steady(self) -> bool:
        """Standing and not fleeing."""
        return self.on_table and self.status == "standing" and not self.fleeing

    def base_at(self, point: Point, facing: float | None = None) -> Shape:
        return self.fighter.base.at(point[0], point[1], self.facing if facing is None else facing)

    def turned_to(self, facing: float) -> Shape:
        """Its base where it stands."""
        return self.shape if facing == self.facing else self.base_at(self.position, facing)


class Deeds(Struct, frozen=True):
    """What task cards and endings ask about the past. It is kept whatever the cards, so it betrays none.

    `duels` are (charger, target) pairs of heroes that nobody has joined.
    """

    ran: frozenset[Side] = frozenset()
    shot: frozenset[Side] = frozenset()
    first_blood: Side | None = None
    duels: tuple[tuple[str, str], ...] = ()
    finder: Side | None = None
    routed: Side | None = None


@lru_cache(maxsize=8)
def _seen_by(tasks: tuple[Task, ...], side: Side | None) -> tuple[Task, ...]:
    return tuple(task.seen_by(side) for task in tasks)


class Battle(State, kw_only=True):
    """Also serves as a player's view. It holds no seed, so no view can foretell the dice.

    `first` is the side that goes first in the current stage: placing terrain, deploying, or each round.
    `coin` is tossed once for the bots, apart from the dice. It settles a tie that both must settle alike.
    `spent` holds what may be used once a phase, such as ("parry", model).
    `last_move` is the model that moved last in this phase, and where from.
    `light` is the disc that the miss marker bounds, and `dark` says that what lies outside it is lost.
    `markers` has each tower's marker, and `turned` the numbers of the towers where it lies face up.
    `kept` outlasts moves and is shared with views, so each entry carries the models that it was true of.
    """

    scenario: Scenario
    charts: Charts
    forces: dict[Side, Force]
    last_round: int | None
    board: Board
    box: dict[int, Piece]
    models: dict[str, Model]
    coin: Side = "red"
    first: Side = "red"
    zones: dict[Side, str] = {}
    charges: tuple[tuple[str, str], ...] = ()
    run_barred: dict[str, tuple[str, float]] = {}
    spent: frozenset[tuple[str, str]] = frozenset()
    last_move: tuple[str, Point] | None = None
    light: Shape | None = None
    dark: bool = False
    miss_edge: Point = (0.0, 0.0)
    weather: Weather | None = None
    random_event: str | None = None
    tokens: dict[str, Token] = {}
    markers: tuple[Marker, ...] = ()
    turned: frozenset[int] = frozenset()
    tasks: tuple[Task, ...] = ()
    deeds: Deeds = Deeds()
    awards: tuple[Award, ...] = ()
    spoils: tuple[Spoils, ...] = ()
    memo: Memo = field(default_factory=Memo)
    kept: Memo = field(default_factory=Memo)

    @classmethod
    def before_play(cls, setup: Setup) -> Battle:
        models, kits = {}, dict[tuple[str, ...], Kit]()
        for side in SIDES:
            for number, fighter in enumerate(setup.forces[side].fighters, 1):
                if (kit := kits.get(fighter.equipment)) is None:
                    kit = kits[fighter.equipment] = kit_of(fighter, setup.charts)
                models[f"{side}-{number}"] = Model.of(f"{side}-{number}", side, fighter, kit)
        return cls(
            phase="table",
            scenario=setup.scenario,
            charts=setup.charts,
            forces=setup.forces,
            last_round=setup.scenario.time.last_round(bool(setup.humans)),
            board=Board(setup.scenario.size, setup.charts.terrain),
            box=dict(enumerate(setup.scenario.terrain.loose)),
            models=models,
            coin=SIDES[SeededDice(setup.seed).die(_COIN_TOSS, 2) - 1],
        )

    def view(self, side: Side | None) -> Self:
        return replace(
            self,
            models=self.models.copy(),  # the one container that events change in place
            tasks=self.tasks and _seen_by(self.tasks, side),
            markers=self.markers
            and tuple([m if n in self.turned else "?" for n, m in enumerate(self.markers)]),
        )

    def knows(self, name: str) -> bool:
        return name in self.models

    def unplayable(self) -> str | None:
        if SECRET in self.markers or any(task.card == SECRET for task in self.tasks):
            return tr("a secret is blanked out, and a save needs them all")
        if self.zones and self.scenario.searching and not self.markers:
            return tr("the towers have not been dealt their markers")
        return None

    def begin_phase(self, phase: str, side: Side, round_: int) -> None:
        self.phase, self.side, self.round = phase, side, round_
        self.spent, self.last_move = _NOTHING, None

    def change(self, model: str, **changes: Any) -> None:
        """For events, and for supposing things on a view."""
        self.models[model] = now = replace(self.models[model], **changes)
        if "shape" in changes or "on_table" in changes:
            places: BaseIndex | None = self.memo.get("places")
            self.memo = Memo()
            if places:
                self.memo["places"] = places.moved(model, now.shape if now.on_table else None)

    def shift(self, model: Model, shape: Shape, facing: float, flags: frozenset[Flag]) -> None:
        """The commonest `change`."""
        self.models[model.id] = replace(model, shape=shape, facing=facing, flags=flags)
        places: BaseIndex | None = self.memo.get("places")
        self.memo = memo = Memo()
        if places:
            memo["places"] = places.moved(model.id, shape if model.on_table else None)

    def record(self, **deeds: Any) -> None:
        self.deeds = replace(self.deeds, **deeds)

    def move_token(self, token: Token) -> None:
        """Put a token in a new place, and keep its old and new carriers in step."""
        before, self.tokens = self.tokens.get(token.id), self.tokens | {token.id: token}
        for bearer in filter(None, (before.bearer if before else None, token.bearer)):
            held = (t.id for t in self.tokens.values() if t.bearer == bearer and not t.deposited)
            self.change(bearer, tokens=tuple(held))

    def charm(self, model: str, charms: tuple[Charm, ...]) -> None:
        """A characteristic is never cursed below 1."""
        own, values = self.models[model].fighter.profile, {}
        for name in Changes.__struct_fields__ if charms else ():
            value = getattr(own, name)
            values[name] = max(min(value, 1), value + sum([getattr(charm.changes, name) for charm in charms]))
        self.change(model, charms=charms, profile=replace(own, **values))

    @property
    def lit(self) -> Shape | None:
        """The disc that models must keep to, once the darkness has come."""
        return self.light if self.dark else None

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
        models = self.models
        return [models[name] for name in self.kept.get(_ROLLS[side]) or self._roll_call(side)]

    def _roll_call(self, side: Side) -> list[str]:
        names = self.kept[_ROLLS[side]] = [model.id for model in self.models.values() if model.side == side]
        return names

    def on_table(self, side: Side | None = None) -> list[Model]:
        models = self.models
        if side is None:
            return [model for model in models.values() if model.on_table]
        names = self.kept.get(_ROLLS[side]) or self._roll_call(side)
        return [model for name in names if (model := models[name]).on_table]

    def wiped_out(self) -> tuple[Side, ...]:
        """The sides with no model on the table."""
        present = (self.memo.get("places") or self.places).present
        red = self.kept.get("red") or self.band("red")
        return () if present & red and present & ~red else tuple(s for s in SIDES if not self.on_table(s))

    def band(self, side: Side) -> int:
        """As a group of `places`."""
        band: int | None = self.kept.get(side)
        if band is None:
            band = self.kept[side] = self.places.group(model.id for model in self.warband(side))
        return band

    def near(self, point: Point, reach: float) -> list[Model]:
        """A quick sieve: the models whose bases come within `reach` of a point, and perhaps some more."""
        places: BaseIndex = self.memo.get("places") or self.places
        return places.near(point, reach, self.models)

    def others_near(self, model: Model, point: Point, reach: float) -> list[Model]:
        """As `near`, without one model."""
        places: BaseIndex = self.memo.get("places") or self.places
        return places.near(point, reach, self.models, ~(1 << places.numbers[model.id]))

    @property
    def places(self) -> BaseIndex:
        """An index of the bases on the table."""
        places: BaseIndex | None = self.memo.get("places")
        if places is None:
            bases = {name: model.shape if model.on_table else None for name, model in self.models.items()}
            places = self.memo["places"] = BaseIndex.of(bases)
        return places

    def enemies_near(self, model: Model, distance: float) -> list[Model]:
        """Those at most `distance` from a model, edge to edge."""
        base, places = model.shape, self.memo.get("places") or self.places
        own = self.kept.get(model.side) or self.band(model.side)
        near: list[Model] = places.near(base.centre, base.reach + distance, self.models, ~own)
        return near and [enemy for enemy in near if within(base, enemy.shape, distance)]

    def changed_since(self, before: Iterable[Model]) -> list[Model]:
        """The models that are not as they were in an earlier list of them all."""
        return list(compress(self.models.values(), map(is_not, self.models.values(), before)))

    def enemies(self, model: Model) -> list[Model]:
        return self.on_table(opponent(model.side))

    def leader(self, side: Side) -> Model:
        return next(m for m in self.models.values() if m.side == side and m.fighter.rank == "leader")

    def zone(self, side: Side) -> Zone:
        return self.scenario.zones_by_name[self.zones[side]]

    @property
    def may_measure(self) -> bool:
        """Whether rulers, ranges and odds may be shown now."""
        return self.charts.charge.premeasure or self.phase not in ("start", "charges")


Skirmish = Game[Battle]
