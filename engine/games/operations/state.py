"""The state of a game of Team Operations."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from copy import copy
from typing import Any, Literal, Protocol, Self, TypeVar, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.events import DiceRolled
from engine.core.game import Game
from engine.core.players import side_of
from engine.core.referee import CAUSE
from engine.core.state import SIDES, Memo, Side, State, opponent
from engine.core.terrain import Board
from engine.games.operations.abilities.ability import Ability, Talents
from engine.games.operations.armies import Army
from engine.games.operations.editions.interface import Edition
from engine.games.operations.maps import Map
from engine.games.operations.mustering import borne, fields_of, races, roles
from engine.games.operations.order_cards import Stage
from engine.games.operations.rules import CoreRules, Operation
from engine.games.operations.steps import Ask, Phase
from engine.games.operations.units import Fields, Flag, Model, OpenRoll, Team, Unit, Use
from engine.geometry.areas import Area
from engine.geometry.bases import Base
from engine.geometry.shapes import Point
from engine.rules.ledger import Ledger
from engine.rules.now import Eyes
from engine.text.language import tr

T = TypeVar("T")


REROLL = "_reroll"
"""It ends the purpose of dice that an ability rolls again."""
AFTER_A_ROLL = (Ask.ALLOCATE, Ask.WRECK, Ask.CONSOLIDATE, CAUSE)
"""Answers that leave the last rolls open to amending."""


class Laid(Struct, frozen=True):
    """A player's order for this turn, or `blank`, and the two teams whose cards it binds."""

    order: str
    teams: tuple[str, ...] = ()
    revealed: bool = False


class Step(Struct, frozen=True):
    name: str
    teams: tuple[str, ...] = ()


class Settled(Protocol):
    """What a battle takes from its set-up."""

    @property
    def scenario(self) -> Operation: ...
    @property
    def charts(self) -> CoreRules: ...
    @property
    def forces(self) -> dict[str, Army]: ...
    @property
    def humans(self) -> tuple[str, ...]: ...
    @property
    def size(self) -> tuple[float, float]: ...


class Battle(State, kw_only=True):
    """Also serves as a player's view. `round` is the turn.

    `first` is the side that finished deploying first, and `lead` the one with this turn's first card.
    `agenda` holds the steps to come, and `acting` the teams of the present one. `gone` are the players
    of `up`, the side that is playing cards, who have played theirs. `glue` gives the models that each
    field covered when the turn began. `warp` and `denial` are the dice left for manifesting and denying.
    `command` are the sides' points, and `stratagems` what each has used on which card.
    """

    scenario: Operation
    charts: CoreRules
    edition: Edition[Battle]
    eyes: Eyes[Any, Any]
    forces: dict[str, Army]
    humans: tuple[str, ...]
    board: Board
    models: dict[str, Model]
    units: dict[str, Unit]
    teams: dict[str, Team]
    ledger: Ledger = Ledger()
    bids: dict[Side, int] = {}
    bids_open: bool = False
    first: Side = "red"
    lead: Side = "red"
    deployed: tuple[str, ...] = ()
    agenda: tuple[Step, ...] = ()
    acting: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    up: Side = "red"
    gone: tuple[str, ...] = ()
    stage: Stage | None = None
    stages_done: int = 0
    drawn: bool = False
    passed: bool = False
    seized: bool = False
    turns_added: int = 0
    carried: dict[tuple[str, int], str] = {}
    orders: dict[str, Laid] = {}
    used_orders: frozenset[tuple[str, str]] = frozenset()
    glue: dict[str, frozenset[str]] = {}
    score: dict[Side, dict[str, int]] = {}
    first_lost: str | None = None
    warp: dict[Side, int] = {}
    denial: dict[Side, int] = {}
    fields: Fields = Fields()
    uses: tuple[Use, ...] = ()
    command: dict[Side, int] = {}
    stratagems: frozenset[tuple[Side, str, str]] = frozenset()
    open_rolls: tuple[OpenRoll, ...] = ()
    rolls_closed: int = 0
    memo: Memo = field(default_factory=Memo)
    unit_memos: Memo = field(default_factory=Memo)

    @classmethod
    def before_play(cls, setup: Settled, edition: Edition[Battle], eyes: Eyes[Any, Any]) -> Battle:
        state = cls(
            phase="table",
            scenario=setup.scenario,
            charts=setup.charts,
            edition=edition,
            eyes=eyes,
            forces=setup.forces,
            humans=setup.humans,
            board=Board(setup.size, setup.charts.terrain),
            models={},
            units={},
            teams={},
            score={side: dict.fromkeys(SCORE_LINES, 0) for side in SIDES},
        )
        for player, army in setup.forces.items():
            state._muster(player, army)
        fields = (fields_of(model, state.units[model.unit]) for model in state.models.values())
        state.fields = Fields(tuple(field for own in fields for field in own))
        if setup.scenario.stratagems.command_points and (start := edition.command_points(state)):
            for player, army in setup.forces.items():
                had = state.command.get(side := side_of(player), 0)
                state.command = state.command | {side: had + start + army.command_points}
        return state

    def _muster(self, player: str, army: Army) -> None:
        side, units = side_of(player), []
        cards = {n: n if self.scenario.turn.by_units else sheet.team for n, sheet in enumerate(army.units, 1)}
        for number, sheet in enumerate(army.units, 1):
            id_, models = f"{player}-{number}", []
            talents = dict[tuple[str, tuple[Ability, ...]], Talents]()
            for index, member in enumerate(army.each_model(sheet), 1):
                kind = army.types[member.type]
                base, facing = Base.parse(kind.base), self.map.facing(side)
                weapons = tuple(army.weapons[key] for key in army.arms(member))
                if (sort := (member.type, borne(weapons))) not in talents:
                    talents[sort] = Talents((*kind.abilities, *sort[1], *sheet.abilities, *army.rules))
                model = Model(
                    f"{id_}.{index}", id_, side, kind, weapons, base, army.model_cost(member),
                    kind.profile, kind.profile.wounds, base.at(0, 0, facing), facing,
                    talents=talents[sort],
                )  # fmt: skip
                models.append(model)
            keywords = frozenset.intersection(*(frozenset(model.type.keywords) for model in models))
            team, faction = f"{player}-team-{cards[number]}", sheet.faction or army.faction
            ids, keywords = (
                tuple(model.id for model in models),
                keywords | races(faction, army.alliance_of(sheet)) | roles(sheet, models),
            )
            units.append(
                Unit(id_, player, side, team, sheet, faction, army.cost(sheet), keywords, ids, len(ids))
            )
            self.models |= {model.id: model for model in models}
        self.units |= {unit.id: unit for unit in units}
        for number in sorted(set(cards.values())):
            own = [unit for unit, card in zip(units, cards.values(), strict=True) if card == number]
            ids, points = tuple(unit.id for unit in own), sum(unit.points for unit in own)
            self.teams[own[0].team] = Team(own[0].team, player, side, number, ids, points)

    def view(self, side: Side | None) -> Self:
        """Allies know one another's orders."""
        view = copy(self)
        view.models, view.units = dict(self.models), dict(self.units)  # events change these in place
        view.orders = {
            player: laid if laid.revealed or side_of(player) == side else Laid(SECRET)
            for player, laid in self.orders.items()
        }
        view.bids = {own: bid if self.bids_open or own == side else 0 for own, bid in self.bids.items()}
        return view

    @property
    def seats(self) -> Collection[str]:
        return self.forces.keys()

    def knows(self, name: str) -> bool:
        return name in self.models or name in self.units

    def unplayable(self) -> str | None:
        blanked = any(laid.order == SECRET for laid in self.orders.values()) or 0 in self.bids.values()
        return tr("a secret is blanked out, and a save needs them all") if blanked else None

    def rolled(self, roll: DiceRolled) -> None:
        if self.decisions and self.round and roll.dice and self.dice_used >= self.rolls_closed:
            if again := roll.purpose.endswith(REROLL):
                self.settle_last_roll()
            self.open_rolls += (OpenRoll(self.dice_used, roll, self.card_stamp, again),)

    def settle_last_roll(self) -> None:
        if rolls := self.open_rolls:
            self.open_rolls = (*rolls[:-1], rolls[-1]._replace(is_final=True))

    def answered(self, kind: str) -> None:
        if kind not in AFTER_A_ROLL:
            self.open_rolls = ()

    def close_rolls(self, until: int) -> None:
        self.open_rolls, self.rolls_closed = (), until

    # For events, and for supposing things on a view

    def change(self, model: str, **changes: Any) -> None:
        before = self.models[model]
        self.models[model] = replace(before, **changes)
        self.unit_memos = Memo(self.unit_memos)  # views share the old one
        self.unit_memos.pop(before.unit, None)
        if "shape" in changes or "on_table" in changes or "tags" in changes:
            self.forget()
        if bool(changes.get("wounds", before.wounds)) != bool(before.wounds):
            self._hand_on_fields(model)

    def _hand_on_fields(self, model: str) -> None:
        """As it falls or comes back."""
        heirs = next((each.heirs for each in self.fields.every if model in each.heirs), ())
        if heir := next((each for each in heirs if self.models[each].wounds), None):
            fields = (f._replace(source=heir) if f.heirs == heirs else f for f in self.fields.every)
            self.fields = Fields(tuple(fields))
            self.forget()

    def change_unit(self, unit: str, **changes: Any) -> None:
        self.units[unit] = replace(self.units[unit], **changes)
        if not changes.keys().isdisjoint(("where", "models", "hovering", "broken")):
            self.forget()

    def flag(self, unit: str, *flags: Flag) -> None:
        self.change_unit(unit, flags=self.units[unit].flags.union(flags))

    def forget(self) -> None:
        self.memo = Memo()

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Cache something that depends only on where the terrain and bases are."""
        memo = self.memo
        if key not in memo:
            memo[key] = work_out()
        answer: T = memo[key]
        return answer

    def memo_of(self, unit: Unit) -> dict[Hashable, Any]:
        """For what depends only on the unit's own models. It outlasts the moves of all others."""
        kept = self.unit_memos.get(unit.id)
        if kept is None or kept[0] is not unit.models:
            kept = self.unit_memos[unit.id] = unit.models, {}
        memo: dict[Hashable, Any] = kept[1]
        return memo

    # Looking

    @property
    def objectives(self) -> tuple[Point, ...]:
        """Where the markers of the place `objectives` lie."""
        return tuple((x, y) for x, y, _ in self.ledger.discs.get(OBJECTIVES, ()))

    @property
    def first_blood(self) -> Side | None:
        return opponent(self.units[self.first_lost].side) if self.first_lost else None

    def members(self, unit: Unit) -> list[Model]:
        return [self.models[model] for model in unit.models]

    def on_table(self, side: Side | None = None) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.where == "table" and side in (None, unit.side)]

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.on_table(opponent(unit.side))

    def units_of(self, teams: Iterable[str]) -> list[Unit]:
        """The units of these teams that are still in the game."""
        units = (self.units[unit] for team in teams for unit in self.teams[team].units)
        return [unit for unit in units if unit.where not in ("destroyed", "left", "joined")]

    def passengers(self, transport: Unit) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.transport == transport.id]

    def players(self, side: Side) -> list[str]:
        return [player for player in self.forces if side_of(player) == side]

    def spokesman(self, side: Side) -> str:
        """Who answers for a whole side: a person, if it has one."""
        return next((p for p in self.players(side) if p in self.humans), self.players(side)[0])

    def guests(self, unit: Unit) -> list[Unit]:
        """The characters that have joined it."""
        return [other for other in self.units.values() if other.host == unit.id]

    def all_are(self, unit: Unit, *keywords: str) -> bool:
        """Whether it has any of these, and so has each character that has joined it."""
        homes = {unit.id, *(self.models[model].home for model in unit.models)}
        return all(not self.units[home].keywords.isdisjoint(keywords) for home in homes)

    @property
    def turn_stamp(self) -> str:
        """It changes with each turn, also where whole armies take them. Among cards the lead is settled only
        once the turn is under way."""
        return f"{self.round}" if self.by_teams else f"{self.round} {self.lead}"

    @property
    def card_stamp(self) -> str:
        """It changes with each card, or each phase of a shared or an army's turn, and for the turn's end."""
        at_the_end = self.phase in (*self.edition.turn_end, Phase.OBJECTIVES)
        card = self.stage or len(self.played) if self.by_teams else self.phase
        return f"{self.turn_stamp} {'end' if at_the_end else card}"

    def is_airborne(self, unit: Unit) -> bool:
        return bool(unit.models) and self.models[unit.models[0]].type.min_move > 0 and not unit.hovering

    @property
    def is_apocalypse(self) -> bool:
        return len(self.forces) > len(SIDES)

    @property
    def by_teams(self) -> bool:
        """Whether cards are played, and not whole armies' turns."""
        return self.scenario.turn.grain != "army"

    @property
    def charges_to_come(self) -> bool:
        """Whether those that are acting have their charge step before them."""
        return self.stage not in (None, "charge") or any(step.name == Phase.CHARGE for step in self.agenda)

    @property
    def last_turn(self) -> int:
        """As things stand: a rule may yet add one."""
        return self.scenario.mission.turns + self.turns_added

    @property
    def map(self) -> Map:
        return self.scenario.mission.map_on(self.board.size)

    def zone(self, side: Side) -> Area:
        return self.remember(("zone", side), lambda: self.map.zone(side))


OBJECTIVES = "objectives"
"""The place whose markers are laid with `objective_placed`."""
ScoreLine = Literal["objectives", "first_blood", "warlord", "linebreaker"]
SCORE_LINES: tuple[ScoreLine, ...] = get_args(ScoreLine)
"""The lines that every result has. They are kept in `score`, and an author's own in the ledger."""
Operations = Game[Battle]
