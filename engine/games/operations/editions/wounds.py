"""From a hit to the wounds that it takes, as both editions have it: the dice, and their chances."""

from math import fsum

from engine.games.operations.abilities.blows import OnWound, WoundsOn
from engine.games.operations.editions.attacks import most_of
from engine.games.operations.editions.harms import Defence, Harms, chances_of
from engine.games.operations.editions.volleys import NO_ROLL, Die, Volley, highest_again, sparks, sure_from
from engine.games.operations.state import Battle
from engine.games.operations.talents import figure_of
from engine.games.operations.units import Model, Unit


def wound_die(state: Battle, volley: Volley, strength: int, toughness: int, target: Unit) -> Die:
    need, reroll = state.edition.wound_need(state, strength, toughness), volley.reroll_wounds
    if fixed := volley.having(WoundsOn):
        best = min(fixed, key=lambda trait: trait.need)
        save = most_of(figure_of(state, m, "Sv") for m in state.members(target)) if best.by_save else NO_ROLL
        need = min(best.need, save, need if best.poison else NO_ROLL)
        reroll = "any" if best.poison and volley.cause == "melee" and strength > toughness else reroll
    extras, least = tuple(volley.having(OnWound)), state.charts.wounding.always_fails + 1
    modified = NO_ROLL if need >= NO_ROLL else max(need - volley.wound_bonus, least)
    modified = min(modified, sure_from(extras, volley.wound_bonus))
    first = need if state.edition.rerolls_before_modifiers else modified
    return Die(modified, highest_again(reroll, modified, first), bonus=volley.wound_bonus, extras=extras)


def wounding(state: Battle, volley: Volley, face: int, bonus: int) -> tuple[Volley | None, tuple[str, ...]]:
    """What a roll to wound that has passed comes to: the wound, if there is one, and any mortal wounds."""
    set_off = sparks(volley.having(OnWound), face, bonus)
    wound = (
        None if any(spark.instead for spark in set_off) else volley.sharpened(set_off, state.scenario.edition)
    )
    return wound, tuple(spark.mortal for spark in set_off if spark.mortal)


def save_die(state: Battle, defence: Defence, volley: Volley) -> Die:
    need = state.edition.save_against(state, defence, volley)
    return Die(need, highest_again(defence.reroll, need, need) if need < NO_ROLL else 0)


def harm_of_a_hit(
    state: Battle, volley: Volley, strength: int, toughness: int, model: Model, defence: Defence
) -> Harms:
    """The chance of no harm at all is left out."""
    ways: dict[tuple[Volley | None, tuple[str, ...]], float] = {(volley, ()): 1.0}
    if not volley.wounds_at_once:
        die = wound_die(state, volley, strength, toughness, state.units[model.unit])
        ways = {} if die.extras else {(volley, ()): die.chance}
        for face, share in die.passes() if die.extras else ():
            way = wounding(state, volley, face, die.bonus)
            ways[way] = ways.get(way, 0.0) + share
    harms: Harms = []
    for (wound, mortal), share in ways.items():
        dealt = []
        if wound:
            unsaved = share * (1 - save_die(state, defence, wound).chance)
            damage = state.edition.damage(state, defence, wound, strength, model)
            dealt = [(lost, mortal, unsaved * part) for lost, part in chances_of(damage)]
        harms += dealt
        if mortal:
            harms.append((0, mortal, share - fsum(part for _, _, part in dealt)))
    return harms
