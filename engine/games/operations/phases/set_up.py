"""Set-up: the table, the objectives, the Apocalypse bids, and deployment team by team."""

from __future__ import annotations

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import SIDES, opponent
from engine.games.operations import events as e
from engine.games.operations.actions import Embark, Join, Part, PlaceUnit, Reserve
from engine.games.operations.manoeuvres import Landing, check_landing, land
from engine.games.operations.moments import at, now_in
from engine.games.operations.phases.asking import UnitsDecision, acting_units, check_acting, choose, roll_off
from engine.games.operations.phases.company import change_company, check_company
from engine.games.operations.phases.scouting import steal_a_march
from engine.games.operations.phases.transports import check_seats
from engine.games.operations.state import Battle, Operations, Step
from engine.games.operations.steps import Ask, Phase
from engine.rules.playing import set_up_places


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
        if isinstance(action, Join | Part):
            return check_company(state, self.seat, action)
        if not isinstance(action, PlaceUnit | Reserve | Embark):
            return super().check(state, action)
        if refusal := check_acting(state, self.seat, action.unit):
            return refusal
        if (unit := state.units[action.unit]).held:
            return refuse("reserves", "A rule of the scenario keeps {unit} in reserve.", unit=unit.name)
        if isinstance(action, PlaceUnit):
            return state.edition.check_deployment(state, state.units[action.unit]) or check_landing(
                state, Landing(action.unit, "deploy"), action.strides
            )
        return check_seats(state, action) if isinstance(action, Embark) else None


def lay_markers(game: Operations) -> Flow:
    yield from set_up_places(game.state.scenario.book, now_in(game))
    yield from at(game, "after_terrain")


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
    yield from at(game, "before_deployment")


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
    while not all(unit.held for unit in acting_units(state, team.player)):
        waiting = tuple(unit.id for unit in acting_units(state, team.player) if unit.where == "waiting")
        choices = (*map(Reserve, waiting), *[Done()] * (not waiting or state.bids_open))
        action = yield DeployDecision(side=team.side, player=team.player, choices=choices, units=waiting)
        if isinstance(action, PlaceUnit):
            land(game, Landing(action.unit, "deploy"), action.strides)
        elif isinstance(action, Join | Part):
            change_company(game, action)
        elif isinstance(action, Reserve):
            game.emit(e.UnitReserved(action.unit))
        elif isinstance(action, Embark):
            game.emit(e.UnitEmbarked(action.unit, action.transport))
        else:
            break
    for unit in acting_units(state, team.player):
        if unit.where == "waiting":
            game.emit(e.UnitReserved(unit.id))
    game.emit(e.TeamsDeployed(team.side, state.acting))
    if len(state.deployed) == len(state.teams):
        yield from steal_a_march(game)
        yield from at(game, "after_deployment")
