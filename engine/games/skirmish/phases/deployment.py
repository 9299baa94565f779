"""Set-up: who deploys where, deploying, and who goes first."""

from __future__ import annotations

from functools import partial
from itertools import product

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.actions import Deploy, Wield
from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.events import GripChanged, ModelPlaced, ZoneChosen
from engine.games.skirmish.phases.common import check_owner, check_spot, check_wield
from engine.games.skirmish.rolls import roll_off
from engine.games.skirmish.sight import line_of_sight
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask, Phase
from engine.geometry.packing import GRID_STEP
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Shape, gap, more_than


class DeployDecision(Decision, frozen=True, kw_only=True):
    """`models` may be placed, and placed again, until the side is done."""

    kind: Ask = Ask.DEPLOY

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Deploy):
            if refusal := check_owner(state, self.side, action.model, on_table=False):
                return refusal
            model = state.models[action.model]
            if model.id not in self.models:
                return refuse("scout", "{model} is not deployed in this step.", model=model)
            # A bot checks its action, and the game then checks it again.
            basis = action, state.phase, state.bases
            return state.keep("deployment", basis, partial(_check_deploy, state, model, action))
        if isinstance(action, Wield):
            return check_wield(state, self.side, action)
        if isinstance(action, Done) and action not in self.choices:
            waiting = sum(not state.models[model].on_table for model in self.models)
            return refuse("zones", "The whole warband deploys; {count} still to place.", count=waiting)
        return super().check(state, action)


def choose_zones(game: Skirmish) -> Flow:
    winner = roll_off(game, "deployment")
    order = yield Decision(side=winner, kind=Ask.DEPLOY_ORDER, choices=(Choose("first"), Choose("second")))
    first = winner if order == Choose("first") else opponent(winner)
    zones = tuple(Choose(name) for name in game.state.scenario.zones_by_name)
    zone = yield Decision(side=first, kind=Ask.ZONE, choices=zones)
    assert isinstance(zone, Choose)
    game.emit(ZoneChosen(first, zone.option))


def is_scouting(state: Battle, model: Model) -> bool:
    return state.scenario.zones.scouts and "scout" in model.fighter.traits


def deploy(game: Skirmish) -> Flow:
    """The side places its warband or, in the `scouts` phase, its Scouts."""
    state, side = game.state, game.state.side
    models = tuple(
        m.id for m in state.warband(side) if is_scouting(state, m) == (state.phase == Phase.SCOUTS)
    )
    example: Deploy | None = None
    while models:
        # A model for which terrain has left no room stays off the table.
        last, example = example, None
        for name in models:
            if not (model := state.models[name]).on_table and (example := any_deployment(state, model, last)):
                break
        action = yield DeployDecision(side=side, choices=(example or Done(),), models=models)
        if isinstance(action, Deploy):
            fighter = state.models[action.model].fighter
            x, y, facing = float(action.x), float(action.y), float(action.facing)
            game.emit(ModelPlaced(action.model, side, x, y, fighter.base.width_mm, fighter.is_bearer, facing))
        elif isinstance(action, Wield):
            game.emit(GripChanged(action.model, action.grip))
        else:
            return


def _check_deploy(state: Battle, model: Model, action: Deploy) -> Refusal | None:
    refusal = check_spot(state, action.x, action.y, action.facing)
    return refusal or check_deploying(state, model, model.base_at((action.x, action.y), action.facing))


def check_deploying(state: Battle, model: Model, base: Shape) -> Refusal | None:
    if refusal := check_footing(state, model, base):
        return refusal
    outside = state.scenario.zones.check(state.zone(model.side), base, state.scenario.wall)
    return _check_scouting(state, model, base) if outside and is_scouting(state, model) else outside


def _check_scouting(state: Battle, model: Model, base: Shape) -> Refusal | None:
    limit = state.charts.scout.enemy_beyond
    for enemy in state.enemies(model):
        if not more_than(away := gap(base, enemy.shape), limit):
            template = "{measured} from {enemy}; a Scout deploys more than {limit} from every enemy."
            return refuse("scout", template, away, limit, enemy=enemy)
    for enemy in state.enemies(model):
        if line_of_sight(state, model, enemy, base):
            return refuse("scout", "{enemy} can see this spot; a Scout deploys out of sight.", enemy=enemy)
    return None


def any_deployment(state: Battle, model: Model, last: Deploy | None = None) -> Deploy | None:
    """A legal spot for the model. That of the `last` example is tried first."""
    zone = state.zone(model.side).area
    if last:
        base, before = model.base_at((last.x, last.y), last.facing), state.models[last.model].fighter
        # A Scout's spot may have come into view. Any other is lost only to a base that is put on it.
        is_sure = before.base == model.fighter.base and not is_scouting(state, model)
        if (is_sure and not state.near(base.centre, base.reach)) or not check_deploying(state, model, base):
            return Deploy(model.id, last.x, last.y, last.facing)
    for facing, step in product(model.fighter.base.facings, (4 * GRID_STEP, GRID_STEP)):
        for x, y in zone.grid(step):
            if zone.holds(base := model.base_at((x, y), facing)) and not check_deploying(state, model, base):
                return Deploy(model.id, x, y, facing)
    return None


def deployment_region(state: Battle, side: Side) -> Region:
    """The ground that a base may stand on. For Scouts, sight narrows it further."""
    ground: Region = state.zone(side).area.polygon
    if state.phase == Phase.SCOUTS:
        limit = state.charts.scout.enemy_beyond
        near = [footprint(enemy.shape, limit) for enemy in state.on_table(opponent(side))]
        ground = without(state.board.area.polygon, near).union(ground)
    return without(ground, (f.area.polygon for f in (*state.board.impassable, *state.board.obstacles)))


def roll_for_first_turn(game: Skirmish) -> Flow:
    state = game.state
    adds = state.scenario.first_turn.adds
    roll_off(game, "first_turn", {side: getattr(state.leader(side).profile, adds) for side in SIDES})
    yield from ()
