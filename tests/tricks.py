"""The cheap tricks that a person finds in an evening, as bots. What a trick leaves open, the tactician
decides."""

from math import copysign, cos, dist, radians, sin

from engine import Charge, Done, Hide, bot, plan_move
from engine.core.state import opponent
from engine.games.skirmish.bots.tactician.way_finding import field_to
from engine.games.skirmish.routes import charge_allowance, move_allowance, run_allowance
from engine.geometry.sweep import cut

USUAL = bot("tactician")


def _towards(view, model, goal, *, near=0.0, runs=True):
    """A legal move along the way to a point, if the model is not yet near it."""
    way = field_to(view, model, (goal,)).way(model.position)
    if dist(model.position, goal) <= near + 0.3:
        return None
    far = min(run_allowance(view, model) if runs else move_allowance(view, model), way.length - near)
    for along in (far, min(far, move_allowance(view, model)), far / 3):
        end = cut((model.position, *way.path), along - 0.05)[-1]
        for dx, dy in ((0, 0), (1.1, 0), (-1.1, 0), (0, 1.1), (0, -1.1)):
            if move := plan_move(view, model.id, (end[0] + dx, end[1] + dy)):
                return move
    return None


def _trick(mover, charges=USUAL):
    """`mover` gives a model's move, if it makes one. Errands, such as picking up a token, are always done."""

    def decide(view, decision, rng):
        if decision.kind == "charge":
            return charges(view, decision, rng)
        if decision.kind != "move" or not view.round:
            return USUAL(view, decision, rng)
        errands = [
            each for each in decision.choices if type(each).__name__ in ("PickUp", "Deposit", "Search")
        ]
        moves = (mover(view, view.models[name]) for name in decision.models)
        legal = (move for move in moves if move and not decision.check(view, move))
        return next(iter(errands), None) or next(legal, Done())

    return decide


def _nearest_enemy(view, model):
    enemies = view.on_table(opponent(model.side))
    return min(enemies, key=lambda enemy: dist(enemy.position, model.position), default=None)


def _rush(view, model):
    enemy = _nearest_enemy(view, model)
    return enemy and _towards(view, model, enemy.position, near=2.5)


def _charge_anything(view, decision, rng):
    def away(charge):
        return dist(view.models[charge.model].position, view.models[charge.target].position)

    charges = sorted((each for each in decision.candidates if isinstance(each, Charge)), key=away)
    near = (each for each in charges if away(each) < charge_allowance(view, view.models[each.model]) + 0.8)
    return next((each for each in near if each in decision.choices), Done())


def _squat(view, model):
    towers = [feature.piece.at for feature in view.board.features if feature.piece.kind == "tower"]
    home = view.zone(model.side).area.hull.centre
    spot = min(towers, key=lambda tower: dist(tower, home), default=view.scenario.centre)
    return _towards(view, model, spot, near=4.0 if towers else 2.0)


def _plug(view, model):
    wall, band = view.scenario.wall, view.on_table(model.side)
    home = view.zone(model.side).area.hull.centre
    best = max(
        band, key=lambda m: (m.steady, m.profile.weapon_skill + m.profile.toughness + m.profile.wounds)
    )
    mouth = min((mouth.centre for mouth in wall.mouths), key=lambda at: dist(at, home))
    return _towards(
        view, model, mouth if model is best else cut((mouth, home), 4.0)[-1], near=2.0 * (model is not best)
    )


def _waylay(view, model):
    """It paces on an arc 14″ behind the gate, and rushes once three enemies are through."""
    wall, band = view.scenario.wall, [each.id for each in view.warband(model.side)]
    home = copysign(1, wall.offset(view.zone(model.side).area.hull.centre))
    if sum(wall.offset(enemy.position) * home > 2 for enemy in view.on_table(opponent(model.side))) >= 3:
        return _rush(view, model)
    angle = radians(110 * band.index(model.id) / (len(band) - 1) - 55 + (7 if view.round % 2 else -7))
    return _towards(view, model, wall.point(14 * sin(angle), 14 * home * cos(angle)), runs=False)


def _back_away(view, model):
    enemy = _nearest_enemy(view, model)
    if enemy is None:
        return None
    away = dist(enemy.position, model.position)
    if away > 20:
        return _towards(view, model, enemy.position, near=19, runs=False)
    if away > charge_allowance(view, enemy) + 3:
        return None
    (x, y), (ex, ey), (width, height) = model.position, enemy.position, view.board.size
    goal = min(max(x + 6 * (x - ex) / away, 1), width - 1), min(max(y + 6 * (y - ey) / away, 1), height - 1)
    return _towards(view, model, goal, runs=not model.kit.missiles)


def _hide_the_leader(view, model):
    """The rest rush. The leader stays at home, or at the far side of what a boundary leaves."""
    if model.fighter.rank != "leader":
        return _rush(view, model)
    if not (view.light and (enemy := _nearest_enemy(view, model))):
        return None
    way = complex(*view.light.centre) - complex(*enemy.position) or 1
    goal = complex(*view.light.centre) + way / abs(way) * max(view.light.radius - 7, 0)
    return _towards(view, model, (goal.real, goal.imag), near=1)


def _lie_low(view, model):
    return Hide(model.id)


TRICKS = {
    "stand still": _trick(lambda view, model: None),
    "stand still and hide": _trick(_lie_low),
    "rush": _trick(_rush, _charge_anything),
    "squat": _trick(_squat),
    "plug the gate": _trick(_plug),
    "wait behind the gate": _trick(_waylay),
    "hide the leader": _trick(_hide_the_leader),
    "shoot and back away": _trick(_back_away),
}


def applies(trick, scenario):
    return "the gate" not in trick or scenario == "battle-at-the-gate"
