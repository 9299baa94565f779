"""Making up volleys and rolling them, as both editions do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.core.state import Side
from engine.games.operations.armies import Ability, Effect, Weapon
from engine.games.operations.editions.volleys import NO_ROLL, Cause, Reroll, Volley
from engine.games.operations.fields import abilities_of
from engine.games.operations.state import Battle, Operations
from engine.games.operations.units import Model, Unit

LARGE_BASE_MM = 60
_LARGE = frozenset(("vehicle", "monster", "battlesuit"))


def applying(
    abilities: Iterable[Ability], effect: Effect, cause: Cause, target: Unit | None = None
) -> list[Ability]:
    scopes = (
        "any",
        "melee" if cause == "melee" else "shooting",
        "vehicles" if target and "vehicle" in target.keywords else "",
    )
    return [ability for ability in abilities if ability.effect == effect and ability.against in scopes]


def attack_of(
    state: Battle,
    model: Model,
    weapon: Weapon,
    target: Unit,
    cause: Cause,
    skill: int,
    modifiers: Sequence[tuple[str, int]] = (),
    *,
    cover: bool = False,
    snap: bool = False,
) -> Volley:
    """One model's attack with a weapon, as yet with no shots. Nothing modifies a `snap` shot."""
    abilities = abilities_of(state, model)

    def reroll(failed: Effect, ones: Effect) -> Reroll:
        return (
            "failed"
            if failed in weapon.rules or applying(abilities, failed, cause, target)
            else "ones"
            if ones in weapon.rules or applying(abilities, ones, cause, target)
            else ""
        )

    if cause != "overwatch" and not snap:
        evasion = applying(abilities_of(state, state.models[target.models[0]]), "hard_to_hit", cause)
        modifiers = (
            *modifiers,
            ("hard to hit", -max((abs(ability.value) for ability in evasion), default=0)),
            (
                "an ability",
                max((ability.value for ability in applying(abilities, "to_hit", cause, target)), default=0),
            ),
        )
    counted = tuple((name, value) for name, value in modifiers if value)
    least = state.charts.wounding.always_fails + 1
    need = NO_ROLL if skill >= NO_ROLL else max(skill - sum(value for _, value in counted), least)
    again = reroll("reroll_hits", "reroll_hit_ones")
    rerolls_first = again == "failed" and state.edition.rerolls_before_modifiers
    return Volley(
        cause,
        weapon,
        None if "auto_hit" in weapon.rules else need,
        weapon.strength_for(model.profile.strength),
        again,
        reroll("reroll_wounds", "reroll_wound_ones"),
        cover and "ignores_cover" not in weapon.rules,
        counted,
        snap=snap,
        near_misses=max(0, need - max(skill, least)) if rerolls_first else 0,
    )


def gathered(attacks: Iterable[tuple[Volley, Model, Sequence[str]]]) -> list[Volley]:
    """Attacks that are alike as one volley each. Those that cannot hit are left out."""
    found: dict[Volley, tuple[list[str], list[str]]] = {}
    for attack, model, shots in attacks:
        if attack.hit is None or attack.hit < NO_ROLL:
            all_shots, models = found.setdefault(attack, ([], []))
            all_shots += shots
            models += [model.id] * (model.id not in models[-1:])
    return [
        attack._replace(shots=tuple(shots), models=tuple(models)) for attack, (shots, models) in found.items()
    ]


def toughness_of(state: Battle, unit: Unit) -> int:
    """That of most of its models, and the higher on a tie."""
    models = state.members(unit)
    counts = Counter(model.profile.toughness for model in models)
    usual = max(counts, key=lambda toughness: (counts[toughness], toughness))
    if len(counts) == 1 or not state.edition.large_models_keep_toughness:
        return usual
    large = (m for m in models if m.base.width_mm >= LARGE_BASE_MM or _LARGE.intersection(m.type.keywords))
    return max([usual, *(model.profile.toughness for model in large)])


def successes(
    game: Operations, purpose: str, count: int, need: int, reroll: Reroll, side: Side, near_misses: int = 0
) -> int:
    if count <= 0:
        return 0
    roll = game.roll_each(purpose, count, need, side)
    failed = len([die for die in roll.dice if die < need - near_misses])
    again = {"": 0, "ones": roll.dice.count(1), "failed": failed}[reroll]
    return roll.total + (game.roll_each(f"{purpose}_reroll", again, need, side).total if again else 0)


def saved(game: Operations, count: int, need: int, side: Side) -> int:
    return game.roll_each("save", count, need, side).total if need < NO_ROLL else 0


def roll_hits(game: Operations, volley: Volley, side: Side) -> int:
    shots = sum(game.amount("shots", text, side, times) for text, times in Counter(volley.shots).items())
    if volley.hit is None:
        return shots
    return successes(game, "hit", shots, volley.hit, volley.reroll_hits, side, volley.near_misses)


def invulnerable_save(state: Battle, model: Model, cause: Cause) -> int:
    return min(
        (a.value for a in applying(abilities_of(state, model), "invulnerable", cause)), default=NO_ROLL
    )
