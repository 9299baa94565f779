"""The state of a skirmish."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from functools import lru_cache
from math import prod
from typing import Literal, Protocol, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.dice import SeededDice
from engine.core.game import Game
from engine.core.state import SIDES, Memo, Side, State
from engine.core.terrain import Board, Piece
from engine.games.skirmish.abilities import Nature
from engine.games.skirmish.cards import Task
from engine.games.skirmish.charm import Barred, Charm
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.conditions import Condition, Flag, Status
from engine.games.skirmish.forces import Fighter, Force, Profile
from engine.games.skirmish.kit import Grip, Kit, kit_of
from engine.games.skirmish.profiles import changed_profile
from engine.games.skirmish.qualities import Quality
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Award, Spoils
from engine.games.skirmish.scenario.treasure import Marker, Token
from engine.games.skirmish.scenario.zones import Zone
from engine.games.skirmish.spells import InPlay, RandomEvent, Spell, Weather, Winds
from engine.games.skirmish.steps import Phase
from engine.geometry.areas import Area
from engine.geometry.base_index import BaseIndex
from engine.geometry.caching import shared
from engine.geometry.shapes import Point, Shape, within
from engine.rules.ledger import Ledger
from engine.text.language import tr

T = TypeVar("T")

_COIN_TOSS = -1
"""The number of a die that no rule rolls."""
_MOST_KEPT = 2000
_PLANNED = Phase.CHARGES, Phase.MOVES
_NOTHING: frozenset[tuple[str, str]] = frozenset()


class Model(Struct, frozen=True, cache_hash=True):
    """A fighter in play. `foes` are those it was still fighting when the last combat phase ended.

    `profile` is the fighter's own, as its `charms` change it; `pace` and `barred` follow from them too.
    `away` says why one that is alive is off the table. An `extra` one is no part of a warband.
    `heading` is where it looks, and None is all round; `facing` only turns a base that is not round.
    `empty` and `burst` name its guns, and `used` the powers that it has only once.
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
    tags: frozenset[str] = frozenset()
    removed_cause: str | None = None
    removed_by: str | None = None
    away: Literal["", "reserve", "ambush", "left", "led"] = ""
    extra: bool = False
    peaceful: bool = False
    pace: float = 1.0
    barred: tuple[tuple[Barred, Charm], ...] = ()
    nature: Nature = Nature()
    heading: float | None = None
    conditions: frozenset[Condition] = frozenset()
    empty: tuple[str, ...] = ()
    burst: tuple[str, ...] = ()
    stance: str = ""
    last_stance: str = ""
    spells: tuple[str, ...] = ()
    used: frozenset[str] = frozenset()
    flies: float = 0.0
    owner: str = ""
    """The name of its force, or the id of the scenario that brought it."""

    @classmethod
    def of(cls, id_: str, side: Side, fighter: Fighter, charts: Charts, owner: str = "") -> Model:
        kit, profile = shared(kit_of(fighter, charts)), fighter.profile
        model = cls(
            id_, side, shared(fighter), profile, kit, kit.grips[0], profile.wounds, fighter.base.at(0, 0)
        )
        return replace(model, spells=fighter.spells, owner=owner).refreshed(charts)

    def refreshed(self, charts: Charts) -> Model:
        """With all that follows from its sheet, kit, stance and charms worked out again."""
        terms = [(charm.terms, charm) for charm in self.charms if charm.terms]
        gains = [key for each, _ in terms for key in each.gains]
        keys = (*self.fighter.traits, *self.kit.rules, *gains, *filter(None, [self.stance]))
        nature = charts.nature(keys, "frenzy" * ("calmed" in self.conditions))
        return replace(
            self,
            nature=nature,
            frenzied="frenzy" in nature.keys,
            profile=shared(
                changed_profile(self.fighter.profile, self.kit.weight, nature, self.charms, charts.burden)
            ),
            pace=float(prod(each.pace for each, _ in terms)),
            barred=tuple((action, charm) for each, charm in terms for action in each.bars),
        )

    def has(self, quality: Quality) -> bool:
        """At all times. `perks.has` also knows the rules that hold only in some situations."""
        return quality in self.nature.keys

    def is_any(self, keywords: Collection[str]) -> bool:
        fighter = self.fighter
        is_ranked = fighter.rank in keywords or (fighter.is_hero and "hero" in keywords)
        return is_ranked or not self.nature.keys.isdisjoint(keywords)

    @property
    def is_man_sized(self) -> bool:
        return self.fighter.is_man_sized

    @property
    def spotting_range(self) -> int:
        """How near a hidden enemy must be for it to find it."""
        return self.profile.initiative * (1 + self.nature.spotting)

    @property
    def held(self) -> Grip:
        """What it fights with, which a rule may put in place of its grip."""
        return Grip(self.nature.weapon, self.nature.weapon) if self.nature.weapon else self.grip

    def is_loaded(self, gun: str) -> bool:
        return self.fighter.equipment.count(gun) > self.empty.count(gun) + self.burst.count(gun)

    @property
    def name(self) -> str:
        return self.fighter.name

    def spoken(self) -> str:
        return self.fighter.spoken()

    @property
    def broke_through(self) -> bool:
        """For the scripts of release 1.0."""
        return "broke_through" in self.tags

    def total(self, term: str) -> int:
        """What the scenario's rules add to one kind of roll."""
        return sum([getattr(charm.terms, term) for charm in self.charms if charm.terms]) if self.charms else 0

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
        """Its base where it stands, turned to `facing`."""
        return self.shape if facing == self.facing else self.base_at(self.position, facing)


class Deeds(Struct, frozen=True):
    """What task cards and endings ask about the past. It is always recorded, so it betrays no secret card.

    `duels` are (charger, target) pairs of heroes that nobody has joined.
    """

    ran: frozenset[Side] = frozenset()
    shot: frozenset[Side] = frozenset()
    first_blood: Side | None = None
    duels: tuple[tuple[str, str], ...] = ()
    won_a_duel: frozenset[Side] = frozenset()
    finder: Side | None = None
    routed: Side | None = None


@lru_cache(maxsize=8)
def _seen_by(tasks: tuple[Task, ...], side: Side | None) -> tuple[Task, ...]:
    return tuple(task.seen_by(side) for task in tasks)


class Mustered(Protocol):
    """A set-up."""

    @property
    def scenario(self) -> Scenario: ...
    @property
    def charts(self) -> Charts: ...
    @property
    def forces(self) -> dict[Side, Force]: ...
    @property
    def humans(self) -> tuple[Side, ...]: ...
    @property
    def seed(self) -> int: ...


class Battle(State, kw_only=True):
    """A skirmish at one moment, and also a player's view. It holds no seed, so no view foretells the dice.

    `first` is the side that goes first in the current stage: placing terrain, deploying, or each round.
    `coin` is tossed once for the bots, apart from the dice. It settles a tie that both must settle alike.
    `spent` holds what may be used once a phase, such as ("parry", model).
    `set_out` has each model that has moved in this phase or extra move, in order, as it was before.
    `radiant` has all the models that have ever had an aura.
    `light` is the disc of the scenario's boundary, and `dark` says that what lies outside it is lost.
    `markers` has the marker of each spot that is searched, and `turned` the numbers of those face up.
    `drawn` has the zones that were measured from places in this game.
    `stirring` has the only models that may make an extra move, and `declaring` is set while they may
    charge with it. A turn `cut_short` has no more phases.
    `memo` and `kept` are caches, shared with views; see `remember` and `keep`.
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
    stood_still: frozenset[Side] = frozenset()
    """The sides that hardly moved in their last turn, as anybody at the table would have seen."""
    began_at: dict[str, Point] = {}
    """Where the models of the side in play stood as its turn began."""
    as_begun: Battle | None = None
    """In the phases of charges and of moves, the table as everybody saw it when the phase began."""
    spent: frozenset[tuple[str, str]] = frozenset()
    set_out: tuple[Model, ...] = ()
    radiant: tuple[str, ...] = ()
    light: Shape | None = None
    dark: bool = False
    miss_edge: Point = (0.0, 0.0)
    weather: Weather | None = None
    random_event: str | None = None
    tokens: dict[str, Token] = {}
    markers: tuple[Marker, ...] = ()
    is_dealt: bool = False
    turned: frozenset[int] = frozenset()
    tasks: tuple[Task, ...] = ()
    deeds: Deeds = Deeds()
    awards: tuple[Award, ...] = ()
    spoils: tuple[Spoils, ...] = ()
    ledger: Ledger = Ledger()
    drawn: dict[Side, Zone] = {}
    winds: Winds = Winds()
    in_play: tuple[InPlay, ...] = ()
    stirring: tuple[str, ...] | None = None
    declaring: bool = False
    cut_short: bool = False
    memo: Memo = field(default_factory=Memo)
    kept: Memo = field(default_factory=Memo)

    @classmethod
    def before_play(cls, setup: Mustered) -> Battle:
        models = {}
        for side in SIDES:
            for number, fighter in enumerate(setup.forces[side].fighters, 1):
                id_ = f"{side}-{number}"
                models[id_] = Model.of(id_, side, fighter, setup.charts, setup.forces[side].name)
        return cls(
            phase="table",
            scenario=setup.scenario,
            charts=setup.charts,
            forces=setup.forces,
            last_round=setup.scenario.time.last_round(bool(setup.humans)),
            board=Board(setup.scenario.size, setup.charts.terrain),
            box=dict(enumerate(setup.scenario.terrain.loose)),
            models=models,
            radiant=tuple(name for name, model in models.items() if model.nature.auras),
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
        if self.zones and "hidden_markers" in self.scenario.book.given and not self.is_dealt:
            return tr("the spots to search have not been dealt their markers")
        return None

    def begin_phase(self, phase: str, side: Side, round_: int) -> None:
        self.phase, self.side, self.round = phase, side, round_
        self.spent, self.set_out, self.as_begun = _NOTHING, (), None
        if phase in _PLANNED:
            self.as_begun = self.view(None)

    @property
    def last_move(self) -> tuple[str, Point] | None:
        """The model that moved last in this phase, and where from."""
        return (self.set_out[-1].id, self.set_out[-1].position) if self.set_out else None

    def change(self, model: str, **changes: object) -> None:
        """Replace some fields of a model: for events, and for trying things out on a view."""
        if "shape" in changes or "on_table" in changes:
            self.put(replace(self.models[model], **changes))
        else:
            self.models[model] = replace(self.models[model], **changes)

    def put(self, model: Model) -> None:
        """Take in a model that has moved, come or gone. The memo is dropped, all but the index of bases."""
        self.models[model.id], bases, self.memo = model, self.memo.get("bases"), Memo()
        if bases:
            self.memo["bases"] = bases.moved(model.id, model.shape if model.on_table else None)

    def record(self, **deeds: object) -> None:
        self.deeds = replace(self.deeds, **deeds)

    def move_token(self, token: Token) -> None:
        """Put a token in a new place, and keep its old and new carriers in step."""
        before, self.tokens = self.tokens.get(token.id), self.tokens | {token.id: token}
        for bearer in filter(None, (before.bearer if before else None, token.bearer)):
            held = (t.id for t in self.tokens.values() if t.bearer == bearer and not t.deposited)
            self.change(bearer, tokens=tuple(held))

    def recast(self, model: str, **changes: object) -> None:
        """As `change`, for what a model's profile and special rules follow from."""
        self.put(changed := replace(self.models[model], **changes).refreshed(self.charts))
        self._heed_auras(changed)

    def _heed_auras(self, model: Model) -> None:
        if model.nature.auras and model.id not in self.radiant:
            self.radiant += (model.id,)

    def working(self, each: InPlay) -> Spell | RandomEvent:
        return self.charts.spells[each.key] if each.caster else self.charts.events[each.key]

    def add(self, model: Model) -> None:
        """Take in a new model. Every cache counts on their number."""
        self.models[model.id], self.memo, self.kept = model, Memo(), Memo()
        self._heed_auras(model)

    @property
    def lit(self) -> Shape | None:
        """The disc that models must keep to, once the boundary has begun to close."""
        return self.light if self.dark else None

    def forget(self) -> None:
        self.memo = Memo()

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Cache something that depends only on where the terrain and bases are."""
        if key not in self.memo:
            self.memo[key] = work_out()
        answer: T = self.memo[key]
        return answer

    def keep(self, key: Hashable, basis: object, work_out: Callable[[], T]) -> T:
        """Cache something across moves, for as long as its `basis`, all that it depends on, stays equal."""
        entry: tuple[object, T] | None = self.kept.get(key)
        if entry is None or entry[0] != basis:
            if len(self.kept) > _MOST_KEPT:
                self.kept.clear()
            entry = self.kept[key] = basis, work_out()
        return entry[1]

    @property
    def bases(self) -> BaseIndex[Side]:
        """An index of the bases on the table."""
        bases: BaseIndex[Side] | None = self.memo.get("bases")
        if bases is None:
            shapes = {name: model.shape if model.on_table else None for name, model in self.models.items()}
            bases = self.memo["bases"] = BaseIndex.of(shapes, {m.id: m.side for m in self.models.values()})
        return bases

    def warband(self, side: Side) -> list[Model]:
        """All of a side's own models, whether on the table or not."""
        return [model for model in self.models.values() if model.side == side and not model.extra]

    def on_table(self, side: Side | None = None) -> list[Model]:
        if side is None:
            return [model for model in self.models.values() if model.on_table]
        return [model for model in self.models.values() if model.side == side and model.on_table]

    def wiped_out(self) -> tuple[Side, ...]:
        """The sides with no model on the table, and none to come."""
        if not (absent := self.bases.absent):
            return ()
        coming = {model.side for model in self.models.values() if model.away == "reserve"}
        return tuple(side for side in absent if side != "neutral" and side not in coming)

    def near(self, point: Point, reach: float, but: str = "") -> list[Model]:
        """The models whose bases come within `reach` of a point, and perhaps some more, `but` for one."""
        return self.bases.near(point, reach, self.models, but)

    def enemies_near(self, model: Model, distance: float) -> list[Model]:
        """Those at most `distance` from a model, edge to edge."""
        base = model.shape
        near = self.bases.near(base.centre, base.reach + distance, self.models, model.side)
        return near and [enemy for enemy in near if within(base, enemy.shape, distance)]

    def enemies(self, model: Model) -> list[Model]:
        """With the neutrals."""
        side = model.side
        return [other for other in self.models.values() if other.side != side and other.on_table]

    def leader(self, side: Side) -> Model:
        return next(m for m in self.models.values() if m.side == side and m.fighter.rank == "leader")

    def zone(self, side: Side) -> Zone:
        return self.drawn.get(side) or self.scenario.zones_by_name[self.zones[side]]

    def known_zones(self) -> dict[Side, Area]:
        """A role's zone is known only once that side comes to deploy."""
        sides = self.drawn if self.scenario.zones.kind == "roles" else self.zones
        return {side: self.zone(side).area for side in sides}

    @property
    def may_measure(self) -> bool:
        """Whether rulers, ranges and odds may be shown now."""
        return self.charts.charge.premeasure or not (
            self.declaring or self.phase in (Phase.START, Phase.CHARGES)
        )


Skirmish = Game[Battle]
