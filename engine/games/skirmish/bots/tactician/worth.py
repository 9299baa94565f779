"""What models and attacks are worth. The unit is one ordinary henchman put out of action."""

from __future__ import annotations

from functools import lru_cache
from math import dist, fsum

from msgspec.structs import replace

from engine.core.dice import totals
from engine.core.state import Side
from engine.games.skirmish.attacks import strike, unaimed_hits
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.known_odds import ByForm, Known, build_of, face_to_face, form_of
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.contact import engaged_with, held_by
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.kit import Grip
from engine.games.skirmish.odds import Odds, odds
from engine.games.skirmish.phases.combat import strike_rank
from engine.games.skirmish.shots import Aim, aim_at, aimed_shot, must_stand_still, range_of
from engine.games.skirmish.spells import Hits
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Shape, gap, within
from engine.geometry.sweep import cut, in_the_way, leg_spans

INCHES_A_LIFE = 60.0
"""What a sure loss of one henchman to a hazard counts for, in inches of progress."""
_KNOCKED_DOWN, _STUNNED, _WOUNDED = 0.6, 0.4, 0.35
"""Each lesser harm, as a share of putting the model out of action."""
_HALF_A_LOSS = 0.4
"""How much less a model is worth that counts half toward a rout."""
_ODDS, _GRIPS = Known[Odds](), Known[Grip]()
_BLOWS, _SHOTS = ByForm[float](), ByForm[float]()
_STRIKES, _BOUTS = ByForm[Attack](), ByForm[tuple[float, float]]()


def worth(model: Model) -> float:
    """Every loss counts toward a rout, but the leader and the standard are what pass the test."""
    habits = doctrine()
    whole = _worth(model.fighter, habits.leader_worth, habits.standard_worth, habits.crowns)
    return whole - _HALF_A_LOSS * model.has("half_loss")


@lru_cache(maxsize=1024)
def _worth(fighter: Fighter, leader: float = 1.0, standard: float = 0.4, crowns: float = 1.0) -> float:
    keeps_order = leader * (fighter.rank == "leader") + standard * (fighter.role == "standard")
    return 1.0 + crowns * (fighter.cost - 30) / 100 + 0.2 * fighter.is_bearer + keeps_order


def strength(view: Battle, side: Side) -> float:
    """The same by any doctrine."""
    return fsum(_worth(model.fighter) * (1.0 if model.steady else 0.5) for model in view.on_table(side))


def token_worth(view: Battle) -> float:
    """What a token is worth in this scenario, to the side that wants it more."""
    return max(wishes_of(view, "red").token_worth, wishes_of(view, "blue").token_worth)


def chances(view: Battle, attack: Attack) -> Odds:
    known, key = (
        _ODDS.under(view.charts),
        (attack.hit_dice, attack.blows, attack.defence, attack.fires_on, attack.misfire, attack.follow_up),
    )
    if (found := known.get(key)) is None:
        found = known[key] = odds(view.charts, attack)
    return found


def hits_on(view: Battle, target: Model, hits: Hits) -> Attack:
    """A spell's or a hazard's hits, with an average roll for their number."""
    more = fsum(total * share for total, share in totals(hits.more_hits)) if hits.more_hits else 0
    count = hits.hits + round(more)
    return unaimed_hits(view, target, "magic", count, hits.strength, piercing=hits.armour_piercing)


def charge_end(model: Model, target: Model) -> Shape:
    """About where a charge would leave the model."""
    return model.base_at(cut((target.position, model.position), model.shape.reach + target.shape.reach)[-1])


def harm(view: Battle, attack: Attack) -> float:
    """The share of its target that an attack is expected to destroy."""
    ends = chances(view, attack)
    felled = ends.out + ends.knocked_down + ends.stunned
    wounded = max(0.0, ends.wound - felled) * (attack.defence.wounds > 1)
    return ends.out + _KNOCKED_DOWN * ends.knocked_down + _STUNNED * ends.stunned + _WOUNDED * wounded


def blows(view: Battle, model: Model, target: Model, *, charging: bool = False) -> float:
    """The harm of a model's close-combat attacks."""
    if (share := _BLOWS.get(key := (form_of(view, model), form_of(view, target), charging))) is None:
        share = _BLOWS.keep(key, harm(view, strike_of(view, model, target, charging=charging)))
    return share


def strike_of(view: Battle, model: Model, target: Model, *, charging: bool = False) -> Attack:
    """As `strike`."""
    if (found := _STRIKES.get(key := (form_of(view, model), form_of(view, target), charging))) is None:
        found = _STRIKES.keep(key, strike(view, model, target, charging=charging))
    return replace(found, model=model.id, target=target.id)


def shot_harm(view: Battle, model: Model, target: Model, weapon: str, aim: Aim, ran: bool) -> float:
    """The harm of a shot, wherever the two stand. `ran` is whether the target did."""
    is_near = within(
        model.shape, target.shape, range_of(view, model, weapon) * view.charts.misfire.weak_share
    )
    key = form_of(view, model), form_of(view, target), weapon, aim, ran, view.weather, is_near
    if (share := _SHOTS.get(key)) is None:
        target = replace(target, flags=target.flags | {"ran"} if ran else target.flags - {"ran"})
        share = _SHOTS.keep(key, harm(view, aimed_shot(view, model, target, weapon, aim)))
    return share


def damage(view: Battle, attack: Attack) -> float:
    return harm(view, attack) * worth(view.models[attack.target])


def exchange(view: Battle, model: Model, enemy: Model, *, charging: bool, helpers: int = 0) -> float:
    """What a turn of close combat gains less what it costs. The enemy's blows are shared with `helpers`."""
    dealt, taken = bout(view, model, enemy, charging=charging)
    return dealt * worth(enemy) - taken * worth(model) / (1 + helpers)


def bout(view: Battle, model: Model, enemy: Model, *, charging: bool) -> tuple[float, float]:
    """The harm that a model deals and takes in a turn of close combat."""
    if (found := _BOUTS.get(key := (form_of(view, model), form_of(view, enemy), charging))) is None:
        found = _BOUTS.keep(key, _bout(view, model, enemy, charging))
    return found


def _bout(view: Battle, model: Model, enemy: Model, charging: bool) -> tuple[float, float]:
    dealt = blows(view, model, enemy, charging=charging)
    taken = blows(view, enemy, model) if enemy.steady else 0.0
    if view.charts.order.cancel:
        own, other = strike_rank(view, model, charging), strike_rank(view, enemy)
        is_last, is_first = own > other, own < other
    else:
        is_last = model.has("strikes_last") or "strikes_last" in view.charts.arm(model.grip.main).keys
        is_first = charging or model.profile.initiative > enemy.profile.initiative
    if is_last:
        dealt *= 1 - taken
    elif is_first:
        taken *= 1 - dealt
    return dealt, taken


def best_grip(view: Battle, model: Model, enemy: Model, *, charging: bool) -> Grip:
    """The best grip against an enemy, were the two fresh and alone on the table. It ignores the one held
    now, so nobody changes back and forth."""
    if len(model.kit.grips) == 1:
        return model.grip
    key = build_of(model), build_of(enemy), enemy.grip, worth(model), worth(enemy), charging
    if (grip := (known := _GRIPS.under(view.charts)).get(key)) is None:
        table = face_to_face(view, model, enemy)
        armed = (replace(table.models[model.id], grip=grip) for grip in model.kit.grips)
        best = max(armed, key=lambda each: exchange(table, each, table.models[enemy.id], charging=charging))
        grip = known[key] = best.grip
    return grip


def reach(view: Battle, model: Model) -> float:
    """The range of its longest missile weapon."""
    missiles = model.kit.missiles
    return max([range_of(view, model, weapon) for weapon in missiles]) if missiles else 0.0


def is_shooter(view: Battle, model: Model) -> bool:
    """Whether it shoots from farther than it charges."""
    return reach(view, model) > model.profile.move * view.charts.charge.times_move + 2


def in_view(view: Battle, a: Shape, b: Shape) -> bool:
    """A quick guess at sight: the line between the centres, past the terrain only."""
    here, there, deep = a.centre, b.centre, 0.0
    for feature in view.board.between(here, there):
        if (sight := feature.rules.sight) == "blocks" and in_the_way(feature.area.parts, here, there, 0.0):
            return False
        if sight == "screens":
            for start, end in leg_spans(feature.area.parts, here, there, 0.0):
                deep += min(end, dist(here, there)) - max(start, 0.0)
    return deep <= view.board.chart.wood_depth + a.radius


def best_shot(view: Battle, model: Model, target: Model, base: Shape | None = None) -> float:
    """The harm of a shot from where the model stands or, after a walk, from its `base` put elsewhere."""
    origin = base or model.shape
    away = gap(origin, target.shape)
    usable = [
        name
        for name in model.kit.missiles
        if away <= range_of(view, model, name)
        and model.is_loaded(name)
        and not (base and must_stand_still(view, model, name))
    ]
    if not usable or not in_view(view, origin, target.shape):
        return 0.0
    aims = ((name, aim_at(view, model, target.shape, name, base)) for name in usable)
    return max(shot_harm(view, model, target, name, aim, "ran" in target.flags) for name, aim in aims)


def finishing(view: Battle, model: Model) -> float:
    """The worth of its blows on a fallen enemy that it stands over, if it is the one to strike them."""

    def is_left_to_it(enemy: Model) -> bool:
        free = (each for each in engaged_with(view, enemy) if each.steady and not held_by(view, each))
        return next(free, model).id == model.id

    fallen = (enemy for enemy in engaged_with(view, model) if not enemy.standing and is_left_to_it(enemy))
    return doctrine().finishing * max((blows(view, model, e) * worth(e) for e in fallen), default=0.0)
