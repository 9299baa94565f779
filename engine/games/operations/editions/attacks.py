"""Making up volleys, as both editions do."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.games.operations.abilities.ability import Cause, Strike, Trait
from engine.games.operations.abilities.blows import Backfire, Carried, OnHit
from engine.games.operations.abilities.permissions import May
from engine.games.operations.abilities.rolls import BonusRoll
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.volleys import NO_ROLL, Volley, sure_from
from engine.games.operations.measuring import unit_gap
from engine.games.operations.state import Battle
from engine.games.operations.talents import (
    best_reroll,
    bonus,
    bonuses,
    figure_of,
    held_by,
    may_have_any,
    reroll,
    traits_of,
)
from engine.games.operations.units import Model, Unit

LARGE_BASE_MM = 60
_LARGE = frozenset(("vehicle", "monster", "battlesuit"))
_READ_AS_DICE_FALL = ("ignore_cover", "ignore_invulnerable", "pin", "lob")
_PERMISSIONS = frozenset((May, what) for what in _READ_AS_DICE_FALL)


def _carried(state: Battle, model: Model, strike: Strike) -> list[Trait]:
    armed = not _PERMISSIONS.isdisjoint(strike.weapon.talents.by_topic)
    asked = _READ_AS_DICE_FALL if armed or may_have_any(state, model, _PERMISSIONS) else ()
    permissions = [May((what,)) for what in asked if held_by(state, model, May, what, strike)]  # type: ignore[arg-type]
    return [*traits_of(state, model, Carried, "", strike), *permissions]


def _against(state: Battle, target: Unit, roll: BonusRoll, strike: Strike) -> dict[str, int]:
    """The bonuses that all of a unit's models have."""
    found = bonuses(state, state.models[target.models[0]], roll, strike)
    for model in target.models[1:] if found else ():
        own = bonuses(state, state.models[model], roll, strike)
        found = {name: value for name, value in found.items() if name in own}
    return found


def attack_of(
    state: Battle,
    model: Model,
    weapon: Weapon,
    target: Unit,
    cause: Cause,
    skill: int,
    modifiers: Sequence[tuple[str, int]] = (),
    *,
    away: float = 0.0,
    cover: bool = False,
    snap: bool = False,
) -> Volley:
    """One model's attack with a weapon, as yet with no shots. Nothing modifies a `snap` shot."""
    unit, rules = state.units[model.unit], weapon.rules
    strike, apart = Strike(cause, weapon, target.keywords, away), away and unit_gap(state, unit, target)
    suffered, traits = (
        Strike(cause, weapon, unit.keywords, apart, suffers=True),
        _carried(state, model, strike),
    )
    if cause != "overwatch" and not snap:
        own, theirs = bonuses(state, model, "hit", strike), _against(state, target, "to_be_hit", suffered)
        modifiers = (*modifiers, *theirs.items(), *own.items())
    counted = tuple((name, value) for name, value in modifiers if value)
    least, total = state.charts.wounding.always_fails + 1, sum(value for _, value in counted)
    sure = sure_from((trait for trait in traits if isinstance(trait, OnHit)), total)
    need = NO_ROLL if skill >= NO_ROLL else min(max(skill - total, least), sure)
    hits = [reroll(state, model, "hit", strike), "failed" * ("reroll_hits" in rules)]
    wounds = [reroll(state, model, "wound", strike), "failed" * ("reroll_wounds" in rules)]
    again = best_reroll([*filter(None, hits)])
    rerolls_first = again == "failed" and state.edition.rerolls_before_modifiers
    volley = Volley(
        cause,
        weapon,
        None if "auto_hit" in rules else need,
        state.edition.strength_of(weapon, model, figure_of(state, model, "S", strike)),
        again,
        best_reroll([*filter(None, (*wounds, "ones" * ("reroll_wound_ones" in rules)))]),
        cover and "ignores_cover" not in rules,
        counted,
        snap=snap,
        near_misses=max(0, need - max(skill, least)) if rerolls_first else 0,
        wound_bonus=bonus(state, model, "wound", strike)
        + sum(_against(state, target, "to_be_wounded", suffered).values()),
        reroll_armour=reroll(state, model, "penetration", strike),
        by=unit.keywords,
        away=apart,
    )
    volley = volley.given(traits, state.scenario.edition) if traits else volley
    # Its dice are this model's own, so they are not gathered with others.
    return volley._replace(models=(model.id,)) if again == "one" or volley.having(Backfire) else volley


def gathered(attacks: Iterable[tuple[Volley, Model, Sequence[str]]]) -> list[Volley]:
    """Attacks that are alike as one volley each. Those that cannot hit are left out."""
    found: dict[Volley, tuple[list[str], list[str]]] = {}
    for attack, model, shots in attacks:
        if attack.hit is None or attack.hit < NO_ROLL:
            all_shots, models = found.setdefault(attack, ([], []))
            all_shots += [*shots] * attack.times
            models += [model.id] * (model.id not in models[-1:])
    return [
        attack._replace(shots=tuple(shots), models=tuple(models)) for attack, (shots, models) in found.items()
    ]


def most_of(values: Iterable[int]) -> int:
    """The commonest, and the higher on a tie."""
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value))


def toughness_of(state: Battle, unit: Unit, first: str = "") -> int:
    """That of most of its models. One that is struck `first` in a duel has its own."""
    if first and state.models[first].duel:
        return figure_of(state, state.models[first], "T")
    own = {model.id: figure_of(state, model, "T") for model in state.members(unit)}
    usual = most_of(own.values())
    if len(set(own.values())) == 1 or not state.edition.large_models_keep_toughness:
        return usual
    models = state.members(unit)
    large = (m for m in models if m.base.width_mm >= LARGE_BASE_MM or _LARGE.intersection(m.type.keywords))
    return max([usual, *(own[model.id] for model in large)])
