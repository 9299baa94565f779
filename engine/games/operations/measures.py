"""The figures for the open questions of Team Operations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from statistics import fmean, pstdev

from engine.core.events import LEFT, ActionTaken, DiceRolled, Event, PhaseBegan
from engine.core.figures import Figure, Measures, Part
from engine.core.paths import Keys
from engine.core.state import SIDES, Side, opponent
from engine.games.kind import Playtest
from engine.games.operations import events as e
from engine.games.operations.eyes import lines_of, seen
from engine.games.operations.files.setups import army_for
from engine.games.operations.rules import DISTANCES, Operation
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Phase
from engine.games.operations.wording.chart_labels import chart_labels
from engine.rules.figures import measured
from engine.text.language import later

FIGURES = {
    "first_strike": Figure(
        later("First strike"),
        later("The share of its points that the second side loses before it first acts."),
        "share",
    ),
    "lost_idle": Figure(
        later("Lost before acting"),
        later(
            "The share of its points that the second side loses in turn 1 from units that have yet to act."
        ),
        "share",
    ),
    "double_fights": Figure(later("Double fights"), later("Units that fight twice in one turn, in a game.")),
    "idle_charges": Figure(
        later("Charges that never strike"),
        later("Of successful charges, in the turn that they are made."),
        "share",
    ),
    "escaped_charges": Figure(
        later("Charges that are escaped"), later("Those of them whose target fell back."), "share"
    ),
    "front": Figure(
        later("Depth of the front"),
        later("The standard deviation of a side's units along its line of advance, whenever the enemy acts."),
        unit="″",
    ),
    "best_card": Figure(
        later("The biggest card"),
        later("The largest share of enemy points that one card, or one army's turn, destroys in a game."),
        "share",
    ),
    "early_points": Figure(later("Destroyed by the end of turn 2"), later("Points, of both sides together.")),
    "early_share": Figure(later("The same, as a share"), later("Of all the points in the game."), "share"),
    "red_early_points": Figure(later("Red loses by the end of turn 2"), later("In points.")),
    "red_early_share": Figure(later("Red's loss, as a share"), later("Of its own points."), "share"),
    "blue_early_points": Figure(later("Blue loses by the end of turn 2"), later("In points.")),
    "blue_early_share": Figure(later("Blue's loss, as a share"), later("Of its own points."), "share"),
    "first_early_share": Figure(later("The first side loses by then"), later("Of its own points."), "share"),
    "second_early_share": Figure(
        later("The second side loses by then"), later("Of its own points."), "share"
    ),
}
_EARLY = 2
_UNREAD = ActionTaken, DiceRolled, e.StepTaken, e.UnitFlagged
"""The commonest events that no figure needs."""
_BETWEEN_CARDS = (Phase.CARD, Phase.TURN, Phase.ARMY, Phase.OBJECTIVES)


class OperationsObserver:
    """`state` is any of the game's, and is read only for who is who and what each costs."""

    def __init__(self, state: Battle) -> None:
        self._state, self._turn, self._along = state, 0, state.map.along
        self._worth = {
            side: max(1, sum(u.points for u in state.units.values() if u.side == side)) for side in SIDES
        }
        self._second = opponent(state.first)
        self._depths: dict[str, dict[str, float]] = {}
        """How far toward Blue each model on the table stands, by unit."""
        self._acted: set[str] = set()
        self._striker: Side | None = None
        self._card = self._best_card = 0.0
        self._fights = Counter[str]()
        self._chargers: dict[str, tuple[str, ...]] = {}
        self._struck: set[str] = set()
        self._fled: set[str] = set()
        self._sums = Counter[str]()
        self._fronts: list[float] = []

    def watch(self, events: Iterable[Event]) -> dict[str, Part]:
        for event in (event for event in events if not isinstance(event, _UNREAD)):
            self._follow_the_turn(event)
            self._follow_the_units(event)
        self._end_turn()
        sums, second = self._sums, self._worth[self._second]
        found = {
            "first_strike": (sums["first_strike"] / second, 1),
            "lost_idle": (sums["lost_idle"] / second, 1),
            "double_fights": (sums["double_fights"], 1),
            "idle_charges": (sums["idle_charges"], sums["charges"]),
            "escaped_charges": (sums["escaped_charges"], sums["charges"]),
            "front": (fmean(self._fronts or [0]), bool(self._fronts)),
            "best_card": (self._best_card, 1),
            "early_points": (sums["early"], 1),
            "early_share": (sums["early"] / sum(self._worth.values()), 1),
        }
        for side in SIDES:
            lost, order = sums[f"early {side}"], "second" if side == self._second else "first"
            found[f"{side}_early_points"] = lost, 1
            found[f"{side}_early_share"] = found[f"{order}_early_share"] = lost / self._worth[side], 1
        return {key: (float(top), float(bottom)) for key, (top, bottom) in found.items()}

    def _follow_the_turn(self, event: Event) -> None:
        state = self._state
        match event:
            case PhaseBegan():
                self._turn = event.round
                if event.phase in _BETWEEN_CARDS:
                    self._striker = None
            case e.TurnBegan():
                self._end_turn()
            case e.ArmyActivated():
                self._end_turn()
                self._act(event.side, (team.id for team in state.teams.values() if team.side == event.side))
            case e.TeamActivated():
                self._act(event.side, (event.team, *event.with_teams))

    def _act(self, side: Side, teams: Iterable[str]) -> None:
        """Two cards that are played at once count as one."""
        self._acted.update((side, *teams))
        if self._striker is None:
            self._striker, self._card = side, 0.0
            standing = (
                own for unit, own in self._depths.items() if own and self._state.units[unit].side != side
            )
            if len(depths := [fmean(own.values()) for own in standing]) > 1:
                self._fronts.append(pstdev(depths))

    def _end_turn(self) -> None:
        idle = [targets for unit, targets in self._chargers.items() if unit not in self._struck]
        self._sums.update(
            double_fights=sum(count > 1 for count in self._fights.values()),
            charges=len(self._chargers),
            idle_charges=len(idle),
            escaped_charges=sum(not self._fled.isdisjoint(targets) for targets in idle),
        )
        self._fights, self._chargers, self._struck, self._fled = Counter(), {}, set(), set()

    def _follow_the_units(self, event: Event) -> None:
        state = self._state
        match event:
            case e.ModelPlaced():
                self._depths.setdefault(state.models[event.model].unit, {})[event.model] = self._along(
                    (event.x, event.y)
                )
            case e.ModelMoved():
                self._depths[state.models[event.model].unit][event.model] = self._along(event.path[-1])
            case e.UnitEmbarked() | e.UnitReserved() | e.UnitHeld():
                self._depths.pop(event.unit, None)
            case e.UnitMoved(kind="charge"):
                self._chargers[event.unit] = event.targets
            case e.UnitMoved(kind="fall_back"):
                self._fled.add(event.unit)
            case e.UnitFought():
                self._fights[event.unit] += 1
            case e.AttackMade(cause="melee") if event.unit in self._chargers:
                self._struck.add(event.unit)
            case e.ModelRemoved():
                model = state.models[event.model]
                self._depths.get(model.unit, {}).pop(model.id, None)
                self._lose(model.unit, model.points * (event.cause != LEFT))
            case e.UnitDestroyed():
                self._lose(event.unit, state.units[event.unit].sheet.extra_points)

    def _lose(self, id_: str, points: int) -> None:
        unit = self._state.units[id_]
        waiting = unit.side == self._second and self._turn == 1
        self._sums.update(
            first_strike=points * (waiting and unit.side not in self._acted),
            lost_idle=points * (waiting and unit.team not in self._acted),
            early=points * (self._turn <= _EARLY),
        )
        self._sums[f"early {unit.side}"] += points * (self._turn <= _EARLY)
        if self._striker == opponent(unit.side):
            self._card += points / self._worth[unit.side]
            self._best_card = max(self._best_card, self._card)


def measure(game: Operations) -> Measures:
    state = game.state
    assert game.outcome
    own = measured(state.scenario.book, state.ledger, game.events, game.outcome.winner)
    for line in state.scenario.book.score_lines:  # the usual ones are not in the ledger
        own[f"line:{line}"] = float(sum(lines_of(state, side)[line] for side in SIDES)), 1.0
    given = Counter(event.order for event in game.events if isinstance(event, e.OrderRevealed))
    own |= {f"order:{order.name}": (float(given[order.key]), 1.0) for order in state.scenario.orders_in_play}
    return Measures(OperationsObserver(state).watch(game.events) | own, {})


def idlers(game: Operations) -> dict[Side, dict[str, Part]]:
    """By whole units. A character acts with the unit that it has joined."""
    models, movers = game.state.models, set[str]()
    acted = {event.unit for event in game.events if isinstance(event, e.UnitFought | e.PowerTried)}
    for event in game.events:
        if isinstance(event, e.ModelMoved):
            movers.add(event.model)
        elif isinstance(event, e.AttackMade):
            acted.add(event.unit)
            movers.update(event.models)
    acted |= {models[model].home for model in movers}
    found: dict[Side, dict[str, Part]] = {side: {} for side in SIDES}
    for unit in game.state.units.values():
        if unit.side in found:
            idle, count = found[unit.side].get(unit.sheet.name, (0, 0))
            found[unit.side][unit.sheet.name] = idle + (unit.id not in acted), count + 1
    return found


def is_unused(operation: Operation, keys: Keys) -> bool:
    is_a_distance = keys[0] == "mission" and keys[-1] in DISTANCES.values()
    return is_a_distance and keys[-1] != DISTANCES[operation.mission.deployment]


PLAYTEST = Playtest(
    seen=seen,
    round_cap="mission.turns",
    fielded=lambda name, setup: army_for(name, setup.scenario),
    cost=lambda army: army.total,
    idlers=idlers,
    is_unused=is_unused,
    is_idle=is_unused,
    chart_labels=chart_labels,
)
