"""Set-up: the table, the objectives, the Apocalypse bids, and deployment team by team."""

from __future__ import annotations

from math import dist, isfinite

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import SIDES, opponent
from engine.games.operations import events as e
from engine.games.operations.actions import Embark, PlaceObjective, PlaceUnit, Reserve
from engine.games.operations.manoeuvres import Landing, check_landing, land
from engine.games.operations.phases.asking import UnitsDecision, acting_units, check_acting, choose, roll_off
from engine.games.operations.phases.transports import check_seats
from engine.games.operations.state import Battle, Operations, Step
from engine.games.operations.steps import Ask, Phase
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import at_least, disc


class ObjectiveDecision(Decision, frozen=True, kw_only=True):
    kind: Ask = Ask.OBJECTIVE

    def check(self, state: Battle, action: Action) -> Refusal | None:
        return check_objective(state, action) if isinstance(action, PlaceObjective) else self.out_of_turn()


class DeployDecision(UnitsDecision, frozen=True, kw_only=True):
    """Each unit is placed, embarked or reserved, and may be again. `units` are those still waiting."""

    kind: Ask = Ask.DEPLOY

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Done) and action not in self.choices:
            return refuse(
                "turn",
                "{unit} must be placed, embarked or put in reserve.",
                unit=state.units[self.units[0]].name,
            )
        if not isinstance(action, PlaceUnit | Reserve | Embark):
            return super().check(state, action)
        if refusal := check_acting(state, self.seat, action.unit):
            return refusal
        if isinstance(action, PlaceUnit):
            return state.edition.check_deployment(state, state.units[action.unit]) or check_landing(
                state, Landing(action.unit, "deploy"), action.strides
            )
        return check_seats(state, action) if isinstance(action, Embark) else None


def check_objective(state: Battle, action: PlaceObjective) -> Refusal | None:
    mission, (width, depth), (x, y) = state.scenario.mission, state.board.size, (action.x, action.y)
    if not (isfinite(x) and isfinite(y)):
        return refuse("mission", "That is off the table.")
    if not at_least(away := min(x, y, width - x, depth - y), mission.from_edge):
        return refuse(
            "mission",
            "{measured} from the edge; an objective lies at least {limit} from it.",
            max(away, 0),
            mission.from_edge,
        )
    for other in state.objectives:
        if not at_least(away := dist(other, (x, y)), mission.apart):
            return refuse(
                "mission",
                "{measured} from another objective; they lie at least {limit} apart.",
                away,
                mission.apart,
            )
    for feature in state.board.impassable:
        if feature.area.within(disc(x, y, 0), 0.0):
            return refuse("ruling", "No objective lies in the {piece}.", piece=feature.piece)
    return None


def objective_region(state: Battle) -> Region:
    """Drawn a little inside the legal ground, so that every point of it is legal."""
    mission = state.scenario.mission
    taken = [footprint(disc(x, y, mission.apart * 1.003)) for x, y in state.objectives]
    solid = [feature.area.polygon.buffer(0.01) for feature in state.board.impassable]
    return without(state.board.area.polygon.buffer(-mission.from_edge), (*taken, *solid))


def place_objectives(game: Operations) -> Flow:
    state = game.state
    if not state.scenario.mission.objectives:
        return
    side = roll_off(game, "objectives")
    while (
        len(state.objectives) < state.scenario.mission.objectives
        and not (ground := objective_region(state)).is_empty
    ):
        spot = ground.representative_point()
        action = yield ObjectiveDecision(
            side=side, player=state.spokesman(side), choices=(PlaceObjective(spot.x, spot.y),)
        )
        assert isinstance(action, PlaceObjective)
        game.emit(e.ObjectivePlaced(side, float(action.x), float(action.y)))
        side = opponent(side)


def who_deploys_first(game: Operations) -> Flow:
    """The lower bid in an Apocalypse battle on the clock; otherwise, and on equal bids, a roll-off."""
    state, rule = game.state, game.state.scenario.apocalypse
    if state.is_apocalypse and rule.clock:
        minutes = tuple(Choose(str(n)) for n in range(1, rule.most_minutes + 1))
        for side in SIDES:
            bid = yield Decision(
                side=side, player=state.spokesman(side), kind=Ask.BID, choices=minutes, secret=True
            )
            assert isinstance(bid, Choose)
            game.emit(e.BidMade(side, int(bid.option)))
        game.emit(e.BidsOpened(dict(state.bids)))
    bids = state.bids
    lower = next((side for side in bids if bids[side] < bids[opponent(side)]), None)
    game.emit(e.DeploymentBegan(lower or roll_off(game, "deployment")))


def pick_team_to_deploy(game: Operations) -> Flow:
    """One team or, in an Apocalypse battle, all of one player's."""
    state, side = game.state, game.state.up
    waiting = [team for team in state.teams.values() if team.side == side and team.id not in state.deployed]
    if state.is_apocalypse:
        teams = tuple(team.id for team in waiting if team.player == waiting[0].player)
    else:
        teams = ((yield from choose(state, side, Ask.DEPLOY_TEAM, (team.id for team in waiting))),)
    game.emit(e.StepsPlanned((Step(Phase.DEPLOY, teams),)))


def deploy(game: Operations) -> Flow:
    """On the clock a player may stop at any moment, and what is not placed goes into reserve."""
    state = game.state
    team = state.teams[state.acting[0]]
    while True:
        waiting = tuple(unit.id for unit in acting_units(state, team.player) if unit.where == "waiting")
        choices = (*map(Reserve, waiting), *[Done()] * (not waiting or state.bids_open))
        action = yield DeployDecision(side=team.side, player=team.player, choices=choices, units=waiting)
        if isinstance(action, PlaceUnit):
            land(game, Landing(action.unit, "deploy"), action.strides)
        elif isinstance(action, Reserve):
            game.emit(e.UnitReserved(action.unit))
        elif isinstance(action, Embark):
            game.emit(e.UnitEmbarked(action.unit, action.transport))
        else:
            break
    for unit in waiting:
        game.emit(e.UnitReserved(unit))
    game.emit(e.TeamsDeployed(team.side, state.acting))
