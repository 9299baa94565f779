"""Set-up: who deploys where, deploying, and who goes first."""

from __future__ import annotations

from functools import partial
from itertools import product
from math import floor

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.actions import Deploy, LieInWait, Wield
from engine.games.skirmish.casualties import place
from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.events import GripChanged, ModelAway, RollOffWon, ZoneChosen, ZoneDrawn
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.moments import at, now_in
from engine.games.skirmish.phases.common import check_owner, check_spot, check_wield
from engine.games.skirmish.psychology import rout_tester
from engine.games.skirmish.rolls import leadership_test, roll_off
from engine.games.skirmish.scenario.role_zones import RoleZone, one_area
from engine.games.skirmish.scoring import group_of
from engine.games.skirmish.sight import line_of_sight
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask, Phase
from engine.geometry.areas import Area
from engine.geometry.packing import GRID_STEP
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Shape, gap, more_than
from engine.rules.ledger import RolesTaken


class DeployDecision(Decision, frozen=True, kw_only=True):
    """`models` may be placed, and placed again, until the side is done. `ground` is about where. Those that
    arrive from reserve have an `entry` in place of their zone."""

    kind: Ask = Ask.DEPLOY
    ground: Area
    entry: RoleZone | None = None

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Deploy):
            if refusal := check_owner(state, self.side, action.model, on_table=False):
                return refusal
            model = state.models[action.model]
            if model.id not in self.models:
                return refuse("scout", "{model} is not deployed in this step.", model=model)
            # A bot checks its action, and the game then checks it again.
            basis = action, state.phase, state.bases, self.entry
            return state.keep("deployment", basis, partial(_check_deploy, state, model, action, self.entry))
        if isinstance(action, Wield):
            return check_wield(state, self.side, action)
        if isinstance(action, LieInWait):
            if action.model not in self.models or self.entry:
                return refuse("ambush", "Only a model that is now deploying can lie in wait.")
            return check_ambusher(state, state.models[action.model])
        if isinstance(action, Done) and action not in self.choices:
            waiting = sum(is_waiting(state.models[model]) for model in self.models)
            return refuse("zones", "The whole warband deploys; {count} still to place.", count=waiting)
        return super().check(state, action)


def take_roles(game: Skirmish) -> Flow:
    state, rule = game.state, game.state.scenario.roles
    if rule is None:
        return
    sizes = {side: len(state.forces[side].fighters) for side in SIDES}
    prestige = {side: state.forces[side].prestige for side in SIDES}
    figures = {
        "fewer_models": sizes,
        "more_models": sizes,
        "lower_prestige": prestige,
        "higher_prestige": prestige,
    }
    if rule.defender in ("red", "blue"):
        side: Side = "red" if rule.defender == "red" else "blue"
    elif (by := figures.get(rule.defender)) and by["red"] != by["blue"]:
        side = (min if rule.defender in ("fewer_models", "lower_prestige") else max)(
            SIDES, key=by.__getitem__
        )
    else:
        side = roll_off(game, "roles")
    role: Action = Choose("defend")
    if rule.chooses:
        role = yield Decision(side=side, kind=Ask.ROLE, choices=(Choose("attack"), Choose("defend")))
    game.emit(RolesTaken(side if role == Choose("attack") else opponent(side)))


def _role_of(state: Battle, side: Side) -> str:
    return "attacker" if side == state.ledger.attacker else "defender"


def _in_role(state: Battle, role: str) -> Side:
    return next(side for side in SIDES if _role_of(state, side) == role)


def _favoured(state: Battle, what: str) -> Side | None:
    """Who has it by a find in a campaign. If both do, they roll off as usual."""
    sides = [
        side
        for side in SIDES
        if what in state.forces[side].favours or f"foe_{what}" in state.forces[opponent(side)].favours
    ]
    return sides[0] if len(sides) == 1 else None


def choose_zones(game: Skirmish) -> Flow:
    state, rule = game.state, game.state.scenario.zones
    if rule.kind == "roles" and rule.first != "roll_off":
        first = _in_role(state, rule.first)
    elif rule.kind != "roles" and (favoured := _favoured(state, "edge")):
        first = favoured
    else:
        winner = roll_off(game, "deployment")
        order = yield Decision(
            side=winner, kind=Ask.DEPLOY_ORDER, choices=(Choose("first"), Choose("second"))
        )
        first = winner if order == Choose("first") else opponent(winner)
    zone: Action = Choose(_role_of(state, first))
    if rule.kind != "roles":
        zone = yield Decision(
            side=first, kind=Ask.ZONE, choices=tuple(map(Choose, state.scenario.zones_by_name))
        )
    assert isinstance(zone, Choose)
    game.emit(ZoneChosen(first, zone.option))
    yield from at(game, "before_deployment")


def _role_zone(state: Battle, side: Side) -> RoleZone | None:
    zones = state.scenario.zones
    return (
        None if zones.kind != "roles" else zones.attacker if side == state.ledger.attacker else zones.defender
    )


def is_scouting(state: Battle, model: Model) -> bool:
    return state.scenario.zones.scouts and model.has("scout")


def is_waiting(model: Model) -> bool:
    """Whether it has yet to be placed, in a step that is for it."""
    return not model.on_table and model.away != "ambush"


def check_ambusher(state: Battle, model: Model) -> Refusal | None:
    if not model.is_any(("ambush", "tunnelling")):
        return refuse("ambush", "{model} has no rule that lets it lie in wait.", model=model)
    if not state.scenario.zones.scouts:
        return refuse("ambush", "This scenario allows no Scouts, and so no ambush.")
    if model.fighter.rank == "leader":
        return refuse("ambush", "The leader deploys, to call the others.")
    band = state.warband(model.side)
    if sum(m.away == "ambush" for m in band if m.id != model.id) >= (
        most := floor(len(band) * state.charts.ambush.share)
    ):
        return refuse("ambush", "At most {most} of this warband may lie in wait.", most=most)
    return None


def spring_ambush(game: Skirmish, side: Side) -> Flow:
    """Each hero and group in wait comes on if the leader, or its deputy, passes a test."""
    state, chart = game.state, game.state.charts.ambush
    waiting = [model for model in state.models.values() if model.away == "ambush" and model.side == side]
    if not waiting or state.round < chart.from_round or not (caller := rout_tester(state, side)):
        return
    groups = dict.fromkeys(group_of(state, model)[0].id for model in waiting)
    called = [name for name in groups if leadership_test(game, "ambush", caller, caller.profile.leadership)]
    coming = [model for model in waiting if group_of(state, model)[0].id in called]
    underground = RoleZone("own zone" if state.scenario.wall else "the table", from_enemy=chart.from_enemy)
    for digs, entry in ((False, RoleZone("any edge", chart.within)), (True, underground)):
        if models := tuple(model.id for model in coming if model.has("tunnelling") == digs):
            yield from arrive(game, side, models, entry)


def deploy(game: Skirmish) -> Flow:
    """The side places its warband or, in the `scouts` phase, its Scouts."""
    state, side = game.state, game.state.side
    if state.phase == Phase.DEPLOY and (rule := _role_zone(state, side)):
        now = now_in(game, side)
        for name in rule.values("place"):
            yield from now.settled(name)
        game.emit(ZoneDrawn(side, (one_area(rule.region(now)) or state.board.area).outline))
    due = (
        m for m in state.models.values() if m.side == side and not (m.away or m.extra or m.status == "out")
    )
    models = tuple(m.id for m in due if is_scouting(state, m) == (state.phase == Phase.SCOUTS))
    yield from _place(game, side, models, state.zone(side).area)


def arrive(game: Skirmish, side: Side, models: tuple[str, ...], entry: RoleZone) -> Flow:
    if ground := one_area(entry.region(now_in(game, side))):
        yield from _place(game, side, models, ground, entry)


def _place(
    game: Skirmish, side: Side, models: tuple[str, ...], ground: Area, entry: RoleZone | None = None
) -> Flow:
    state = game.state
    example: Deploy | None = None
    while models:
        # A model for which terrain has left no room stays off the table.
        last, example = example, None
        for name in models:
            model = state.models[name]
            if (not model.on_table if entry else is_waiting(model)) and (
                example := any_deployment(state, model, ground, entry, last)
            ):
                break
        if entry and not example:
            return
        action = yield DeployDecision(
            side=side, choices=(example or Done(),), models=models, ground=ground, entry=entry
        )
        if isinstance(action, Deploy):
            place(game, state.models[action.model], (float(action.x), float(action.y)), float(action.facing))
        elif isinstance(action, LieInWait):
            game.emit(ModelAway(action.model, "ambush"))
        elif isinstance(action, Wield):
            game.emit(GripChanged(action.model, action.grip))
        else:
            return


def _check_deploy(state: Battle, model: Model, action: Deploy, entry: RoleZone | None) -> Refusal | None:
    refusal = check_spot(state, action.x, action.y, action.facing)
    return refusal or check_deploying(state, model, model.base_at((action.x, action.y), action.facing), entry)


def check_deploying(
    state: Battle, model: Model, base: Shape, entry: RoleZone | None = None
) -> Refusal | None:
    if refusal := check_footing(state, model, base):
        return refusal
    if rule := entry or _role_zone(state, model.side):
        outside = rule.check(seen(state, model.side), model, base)
    else:
        outside = state.scenario.zones.check(state.zone(model.side), base, state.scenario.wall)
    return (
        _check_scouting(state, model, base)
        if outside and not entry and is_scouting(state, model)
        else outside
    )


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


def any_deployment(
    state: Battle, model: Model, zone: Area, entry: RoleZone | None = None, last: Deploy | None = None
) -> Deploy | None:
    """A legal spot for the model. That of the `last` example is tried first."""
    if last:
        base, before = model.base_at((last.x, last.y), last.facing), state.models[last.model].fighter
        # A Scout's spot may have come into view. Any other is lost only to a base that is put on it.
        is_sure = before.base == model.fighter.base and not (is_scouting(state, model) or state.drawn)
        if (is_sure and not state.near(base.centre, base.reach)) or not check_deploying(
            state, model, base, entry
        ):
            return Deploy(model.id, last.x, last.y, last.facing)
    for facing, step in product(model.fighter.base.facings, (4 * GRID_STEP, GRID_STEP)):
        for x, y in zone.grid(step):
            if zone.holds(base := model.base_at((x, y), facing)) and not check_deploying(
                state, model, base, entry
            ):
                return Deploy(model.id, x, y, facing)
    return None


def deployment_region(state: Battle, side: Side, entry: RoleZone | None = None) -> Region:
    """The ground that a base may stand on. For Scouts, sight narrows it further."""
    rule = entry or _role_zone(state, side)
    ground: Region = rule.region(seen(state, side)) if rule else state.zone(side).area.polygon
    if state.phase == Phase.SCOUTS:
        limit = state.charts.scout.enemy_beyond
        near = [footprint(enemy.shape, limit) for enemy in state.on_table(opponent(side))]
        ground = without(state.board.area.polygon, near).union(ground)
    return without(ground, (f.area.polygon for f in (*state.board.impassable, *state.board.obstacles)))


def roll_for_first_turn(game: Skirmish) -> Flow:
    state, rule = game.state, game.state.scenario.first_turn
    if rule.goes == "roll_off" and (favoured := _favoured(state, "first_turn")):
        game.emit(RollOffWon("first_turn", favoured))
    elif rule.goes == "roll_off":
        scouts = {side: sum(is_scouting(state, model) for model in state.warband(side)) for side in SIDES}
        bonus = {side: getattr(state.leader(side).profile, rule.adds, 0) for side in SIDES}
        for side in SIDES:
            bonus[side] += state.charts.scout.first_turn * (scouts[side] > scouts[opponent(side)])
        roll_off(game, "first_turn", bonus)
    else:
        game.emit(RollOffWon("first_turn", _in_role(state, rule.goes)))
    yield from ()
