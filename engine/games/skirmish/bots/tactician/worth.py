"""What models and attacks are worth. The unit is one ordinary henchman put out of action."""

from __future__ import annotations

from collections.abc import Hashable
from math import dist, fsum
from typing import Generic, TypeVar

from msgspec.structs import replace

from engine.core.dice import totals
from engine.core.state import Side
from engine.games.skirmish.attacks import in_first_turn, strike, unaimed_hits
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.kit import Grip
from engine.games.skirmish.odds import Odds, odds
from engine.games.skirmish.perks import boon, skill
from engine.games.skirmish.phases.combat import strike_rank
from engine.games.skirmish.shots import must_stand_still, range_of, shot
from engine.games.skirmish.spells import Hits
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Shape, gap
from engine.geometry.sweep import cut, in_the_way, leg_spans

INCHES_A_LIFE = 60.0
"""What a sure loss of one henchman to a hazard counts for, in inches of progress."""
_KNOCKED_DOWN, _STUNNED, _WOUNDED = 0.6, 0.4, 0.35
"""Each lesser harm, as a share of putting the model out of action."""
_MOST_KNOWN = 10_000
_HAMPERED = frozenset(("kept_off", "scorched"))

T = TypeVar("T")


class _CacheByCharts(Generic[T]):
    """Figures already worked out. Charts cannot be hashed, so it holds those of one set at a time."""

    def __init__(self) -> None:
        self._open: tuple[Charts | None, dict[Hashable, T]] = None, {}

    def under(self, charts: Charts) -> dict[Hashable, T]:
        held, known = self._open
        if held is not charts or len(known) > _MOST_KNOWN:
            known = known if held == charts and len(known) <= _MOST_KNOWN else {}
            self._open = charts, known
        return known


_ODDS, _BLOWS, _GRIPS = _CacheByCharts[Odds](), _CacheByCharts[float](), _CacheByCharts[Grip]()


def worth(model: Model) -> float:
    """Every loss counts toward a rout, but the leader and the standard are what pass the test."""
    habits = doctrine()
    return _worth(model.fighter, habits.leader_worth, habits.crowns)


def _worth(fighter: Fighter, leader: float = 1.0, crowns: float = 1.0) -> float:
    keeps_order = leader * (fighter.rank == "leader") + 0.4 * (fighter.role == "standard")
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
    if view.spent:  # in the middle of a fight, it matters who the two are
        return harm(view, strike(view, model, target, charging=charging))
    known = _BLOWS.under(view.charts)
    first_turn = charging or in_first_turn(view, model)
    key = _fighting_traits(view, model), _fighting_traits(view, target), charging, first_turn
    if (share := known.get(key)) is None:
        share = known[key] = harm(view, strike(view, model, target, charging=charging))
    return share


def _fighting_traits(view: Battle, m: Model) -> Hashable:
    """All that a strike reads of either model, but for who and where it is."""
    marks = "afraid" in m.flags, "charged" in m.flags, m.frenzied, m.steady
    sheet = m.nature, m.profile, m.kit, m.grip, m.wounds, m.status, m.charms, marks
    if not view.charts.has_auras:
        return sheet
    lent = skill(view, m, "WS"), boon(view, m, "melee"), len(held_by(view, m)) > 1
    return sheet, lent, m.fighter.rank, m.empty, m.burst, m.flags & _HAMPERED


def damage(view: Battle, attack: Attack) -> float:
    return harm(view, attack) * worth(view.models[attack.target])


def exchange(view: Battle, model: Model, enemy: Model, *, charging: bool, helpers: int = 0) -> float:
    """What a turn of close combat gains less what it costs. The enemy's blows are shared with `helpers`."""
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
    return dealt * worth(enemy) - taken * worth(model) / (1 + helpers)


def best_grip(view: Battle, model: Model, enemy: Model, *, charging: bool) -> Grip:
    """The best grip against an enemy. It ignores the one held now, so nobody changes back and forth."""
    if len(model.kit.grips) == 1:
        return model.grip

    def work_out() -> Grip:
        armed = (replace(model, grip=grip) for grip in model.kit.grips)
        return max(armed, key=lambda each: exchange(view, each, enemy, charging=charging)).grip

    if view.spent or model.foes or enemy.foes:
        return work_out()
    known = _GRIPS.under(view.charts)
    key = _fighting_traits(view, model), _fighting_traits(view, enemy), worth(model), worth(enemy), charging
    if (grip := known.get(key)) is None:
        grip = known[key] = work_out()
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
    line, deep = (a.centre, b.centre), 0.0
    for _, rules, area in view.board.between(*line):
        if rules.sight == "blocks" and in_the_way(area.parts, *line, 0.0):
            return False
        if rules.sight == "screens":
            for start, end in leg_spans(area.parts, *line, 0.0):
                deep += min(end, dist(*line)) - max(start, 0.0)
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
    return max(harm(view, shot(view, model, target, name, base)) for name in usable)
