"""Rolling an attack.

The dice fall in this order: wet powder; every roll to hit; the parry; then for each hit, to wound, the
critical, the save, and the ward, regeneration and injury for each wound; last, the helmet.
"""

from __future__ import annotations

from engine.core.dice import parse_dice
from engine.games.skirmish.attacks import Attack, Blow, injury_result
from engine.games.skirmish.charms import end_charms
from engine.games.skirmish.conditions import Status, worse
from engine.games.skirmish.contact import free_spot
from engine.games.skirmish.events import (
    AttackMade,
    CriticalHit,
    InjuryRolled,
    ModelPlaced,
    ModelRemoved,
    ParryTried,
    StatusChanged,
    WoundsLost,
)
from engine.games.skirmish.moments import befalls
from engine.games.skirmish.state import Model, Skirmish
from engine.games.skirmish.table_events import ModelLetGo, TokenDropped, TokenLost
from engine.geometry.shapes import EPS, Point, more_than


def resolve(game: Skirmish, attack: Attack) -> None:
    """Roll an attack and apply what it does. The caller checks whether the game has ended."""
    weapons = tuple(dict.fromkeys(blow.weapon for blow in attack.blows)) if attack.model else ()
    game.emit(AttackMade(attack.model, attack.target, attack.cause, weapons))
    defence = attack.defence
    injury: Status = "standing"
    hits = list(attack.blows)
    if defence.helpless and defence.status == "knocked_down":
        injury = "out" if attack.blows else injury
    else:
        for blow in (hits := _hits(game, attack)):
            injury = worse(injury, _wound(game, attack, blow))
            if injury == "out":
                break
    if injury == "knocked_down" and defence.helmet and defence.status != "knocked_down":
        helmet = game.state.charts.helmet
        injury = "stunned" if _passes(game, "helmet", helmet.dice, attack.target, helmet.need) else injury
    if defence.injury and injury != "standing":
        end_charms(game, "injured", [game.state.models[attack.target]])
    if injury == "out":
        take_out(game, attack.target, attack.cause, attack.model)
    elif worse(injury, defence.status) != defence.status:
        game.emit(StatusChanged(attack.target, injury))
    if hits:
        if attack.model:
            befalls(game, "hit", attack.model, attack.target)
        befalls(game, "was_hit", attack.target, attack.model)


def take_out(game: Skirmish, model: str, cause: str, by: str | None = None) -> None:
    """Put a model out of action. What it carries falls where it stood."""
    game.emit(ModelRemoved(model, cause, by))
    drop_tokens(game, fallen := game.state.models[model])
    befalls(game, "fell", model, by, dropped=bool(fallen.tokens))


def drop_tokens(game: Skirmish, model: Model) -> None:
    """A model that was being led is put back on the table beside it."""
    state = game.state
    for token in model.tokens:
        if (led := state.models.get(token)) is None:
            game.emit(TokenDropped(token, model.id, *model.position))
            continue
        game.emit(ModelLetGo(led.id))
        if spot := free_spot(state, led, model.position):
            place(game, led, spot)
        else:
            game.emit(ModelRemoved(led.id, state.scenario.closing_rule or "event"))
    lose_tokens_beyond_the_boundary(game)


def place(game: Skirmish, model: Model, at: Point, facing: float = 0.0) -> None:
    fighter = model.fighter
    game.emit(ModelPlaced(model.id, model.side, *at, fighter.base.width_mm, fighter.is_bearer, facing))


def lose_tokens_beyond_the_boundary(game: Skirmish) -> None:
    if light := game.state.lit:
        for token in game.state.tokens.values():
            if token.at and (light.radius <= EPS or more_than(light.distance(*token.at), 0.0)):
                game.emit(TokenLost(token.id))


def _total(
    game: Skirmish, purpose: str, dice: str, model: str, need: int | None = None, bonus: int = 0
) -> int:
    return game.roll(purpose, dice, game.state.models[model].side, model, need=need, bonus=bonus).total


def _tried(game: Skirmish, purpose: str, dice: str, model: str, need: int, reroll: bool) -> int:
    total = _total(game, purpose, dice, model, need)
    return _total(game, purpose, dice, model, need) if reroll and total < need else total


def _passes(game: Skirmish, purpose: str, dice: str, model: str, need: int) -> bool:
    return _total(game, purpose, dice, model, need) >= need


def _hits(game: Skirmish, attack: Attack) -> list[Blow]:
    hits: list[tuple[int, Blow]] = []
    powder = game.state.charts.weather.powder_dice
    roller = attack.model or attack.target
    if attack.fires_on and attack.model and not _passes(game, "powder", powder, roller, attack.fires_on):
        return []
    for blow in attack.blows:
        if blow.hit is None:
            hits.append((0, blow))
        elif (total := _tried(game, "hit", attack.hit_dice, roller, blow.hit, blow.reroll_hit)) >= blow.hit:
            hits.append((total, blow))
    if hits and attack.defence.parry:
        best, dice = max(hits, key=lambda hit: hit[0]), game.state.charts.parry.dice
        if best[0] < parse_dice(dice).highest:  # a parry that cannot succeed is kept for the next attacker
            parried = _passes(game, "parry", dice, attack.target, best[0] + 1)
            game.emit(ParryTried(attack.target, parried))
            if parried:
                hits.remove(best)
    return [blow for _, blow in hits]


def _wound(game: Skirmish, attack: Attack, blow: Blow) -> Status:
    """Roll one hit through, and return its worst injury."""
    state, charts, target = game.state, game.state.charts, attack.target
    roller = attack.model or target
    total = (
        _tried(game, "wound", charts.wound.dice, roller, blow.wound, blow.reroll_wound) if blow.wound else 0
    )
    if blow.wound is None or total < blow.wound:
        return "standing"
    wounds, save, bonus = 1, blow.save, 0
    if blow.critical and total >= charts.critical.on and ("critical", roller) not in state.spent:
        chart = charts.critical
        effect = _total(game, "critical", chart.dice, roller)
        wounds, bonus = chart.wounds, chart.injury_bonus * (effect >= chart.worse_injury_on)
        save = None if effect >= chart.no_save_on else save
        game.emit(CriticalHit(roller, effect >= chart.no_save_on, bonus))
    if save is not None and _passes(game, "save", charts.armour.dice, target, save):
        return "standing"
    if ward := attack.defence.ward:
        wounds = sum(not _passes(game, "ward", charts.magic.ward_dice, target, ward) for _ in range(wounds))
    if attack.defence.regenerates:
        heal = charts.regeneration
        wounds = sum(not _passes(game, "regeneration", heal.dice, target, heal.need) for _ in range(wounds))
    if not wounds:
        return "standing"
    had = state.models[target].wounds
    game.emit(WoundsLost(target, wounds, max(0, had - wounds)))
    if attack.defence.helpless:
        return "out"
    injury: Status = "standing"
    for _ in range(wounds - max(0, had - 1)):
        total = _total(game, "injury", charts.injury.dice, roller, bonus=bonus + attack.defence.injury)
        game.emit(rolled := InjuryRolled(target, injury_result(charts, total, blow, attack.defence)))
        injury = worse(injury, rolled.result)
    return injury
