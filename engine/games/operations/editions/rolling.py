"""Rolling a volley against a unit, as far as both editions do it alike."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.core.game import Flow
from engine.core.state import Side
from engine.games.operations.abilities.blows import (
    Backfire,
    Inflicts,
    OnHit,
    StrengthRow,
    StrengthTable,
)
from engine.games.operations.ability_events import WoundShielded
from engine.games.operations.armies import Weapon
from engine.games.operations.casualties import (
    ask_order,
    bleed,
    good_order,
    kept_of,
    mourn,
    wound,
)
from engine.games.operations.doings import bless, play_effects
from engine.games.operations.editions.attacks import toughness_of
from engine.games.operations.editions.defences import defence_of
from engine.games.operations.editions.harms import Damage, Defence
from engine.games.operations.editions.volleys import NO_ROLL, Die, Volley, hit_die, sparks
from engine.games.operations.editions.wounds import save_die, wound_die, wounding
from engine.games.operations.events import SPENT, ModelHit, ModelRemoved
from engine.games.operations.state import REROLL, Operations
from engine.games.operations.units import Model, Unit
from engine.rules.now import Blows

_SIDE = 1
"""The armour that meets a rule's hits."""
_HULL_ESCAPES = 4
"""What a vehicle needs to take no harm from its own gun."""


def falls(game: Operations, purpose: str, count: int, die: Die, side: Side) -> list[tuple[int, bool]]:
    """Each die as it lies after any re-roll: its face, and whether it has passed."""
    if count <= 0:
        return []
    roll = game.roll_each(purpose, count, die.need, side)
    faces, need = list(roll.dice), die.need if roll.need is None else roll.need  # the referee may amend it
    again = [face for face in faces if face < need and die.is_rolled_again(face)][: 1 if die.once else None]
    for face in again:
        faces.remove(face)
    found = [(face, face >= need) for face in faces]
    if again:
        second = game.roll_each(purpose + REROLL, len(again), die.second or need, side)
        found += [(face, face >= (second.need or 0)) for face in second.dice]
    return found


def saves(game: Operations, count: int, die: Die, side: Side) -> list[bool]:
    if die.need >= NO_ROLL:
        return [False] * count
    return [passed for _, passed in falls(game, "save", count, die, side)]


@dataclass
class Hits:
    """`wounding` ones need no roll to wound, and `picked` ones go to the dearest model."""

    plain: int = 0
    wounding: int = 0
    picked: int = 0
    ones: int = 0
    mortal: list[str] = field(default_factory=list)

    def add(self, set_off: Sequence[OnHit]) -> None:
        self.plain += sum(spark.hits for spark in set_off)
        self.mortal += [spark.mortal for spark in set_off if spark.mortal]
        if any(spark.instead for spark in set_off):
            return
        if any(spark.wounds for spark in set_off):
            self.wounding += 1
        elif any(spark.picks for spark in set_off):
            self.picked += 1
        else:
            self.plain += 1


def roll_hits(game: Operations, volley: Volley, side: Side) -> Hits:
    shots = sum(game.amount("shots", text, side, times) for text, times in Counter(volley.shots).items())
    hits, extras = Hits(), volley.having(OnHit)
    if volley.hit is None:
        for _ in range(shots):
            hits.add(sparks(extras, 1, 0))  # there is no roll, so only what any hit does
        return hits
    die = hit_die(volley)
    for is_first in (True, False):
        fallen, shots = falls(game, "hit", shots, die if is_first else die.for_further_shots(), side), 0
        for face, passed in fallen:
            hits.ones += face == 1
            if passed:
                hits.add(set_off := sparks(extras, face, die.bonus))
                shots += sum(spark.shots for spark in set_off)
    return hits


def roll_table(game: Operations, volley: Volley) -> tuple[Volley, StrengthRow | None]:
    """A Strength that has a table is rolled before the shot."""
    if volley.strength.isdecimal() or not volley.having(StrengthTable):
        return volley, None
    roll = game.roll("strength", volley.strength, game.state.models[volley.models[0]].side)
    return volley.as_rolled(roll.dice, roll.total, game.state.scenario.edition)


def dearest(models: Sequence[Model]) -> Model:
    return max(models, key=lambda model: (model.points, "character" in model.type.keywords))


class Barrage:
    """Volleys at one unit. Its Toughness, its defences and who shields whom are settled at the start. With
    no `order` of losses, its owner is asked for one when the first wound gets through."""

    def __init__(
        self, game: Operations, target: Unit, volleys: Sequence[Volley], cause: str, order: Sequence[str] = ()
    ) -> None:
        state, models = game.state, game.state.members(target)
        self.game, self.target, self.cause, self.order = game, target, cause, tuple(order)
        self.toughness = {volley.first: toughness_of(state, target, volley.first) for volley in volleys}
        self.defences = {volley: {m.id: defence_of(state, m, volley) for m in models} for volley in volleys}
        self.shields, self.dearest = state.edition.shields(state, target), dearest(models).id
        self.hurt_by: list[Volley] = []

    def living(self) -> Iterator[Model]:
        models = map(self.game.state.models.__getitem__, self.order or self.target.models)
        return (model for model in models if model.wounds)

    def land(self, planned: Volley, volley: Volley, hits: Hits, side: Side) -> Flow:
        """`volley` is the `planned` one as its table has left it."""
        game, state, mortal = self.game, self.game.state, list(hits.mortal)
        rolled = hits.plain + hits.wounding + hits.picked
        strength = game.amount("strength", volley.strength, side) if rolled else 0
        defences, picked = self.defences[planned], volley._replace(first=volley.first or self.dearest)
        if volley.may("ignore_invulnerable"):
            defences = {model: defence._replace(invulnerable=NO_ROLL) for model, defence in defences.items()}
        die = wound_die(state, volley, strength, self.toughness[volley.first], self.target)
        wounds = [volley] * hits.wounding
        for kind, count in ((volley, hits.plain), (picked, hits.picked)) if die.need < NO_ROLL else ():
            for face in (face for face, passed in falls(game, "wound", count, die, side) if passed):
                one, more = wounding(state, kind, face, die.bonus)
                wounds += [one] if one else []
                mortal += more
        yield from self._take(wounds, strength, defences, side)
        yield from self.bleed(mortal, volley, side)

    def bleed(self, mortal: Sequence[str], volley: Volley, side: Side) -> Flow:
        count = sum(self.game.amount("mortal", text, side, n) for text, n in Counter(mortal).items())
        if count and any(self.living()):
            yield from self._ask(count, volley)
            bleed(self.game, self.target.id, self.order, count, self.cause, volley.models[0])

    def _ask(self, count: int, volley: Volley) -> Flow:
        if not self.order:
            state = self.game.state
            self.order = yield from ask_order(state, state.units[self.target.id], count, volley.cause)

    def _take(self, wounds: list[Volley], strength: int, defences: Mapping[str, Defence], side: Side) -> Flow:
        """Saves that are all alike are rolled together, and before the owner need be asked anything."""
        game, state, owner = self.game, self.game.state, self.target.side
        sorts = {defences[model.id] for model in self.living()}
        dice = {save_die(state, defence, one) for defence in sorts for one in set(wounds)}
        if alike := len(dice) == 1:
            saved = saves(game, len(wounds), dice.pop(), owner)
            wounds = [one for one, is_saved in zip(wounds, saved, strict=True) if not is_saved]
        if wounds and sorts:
            yield from self._ask(len(wounds), wounds[0])
        for one in wounds:
            if not (model := self._victim(one)):
                break
            if alike or not saves(game, 1, save_die(state, defences[model.id], one), owner)[0]:
                damage = state.edition.damage(state, defences[model.id], one, strength, model)
                self.hurt(model, roll_damage(game, damage, model, side), one)

    def _victim(self, volley: Volley) -> Model | None:
        state = self.game.state
        first = state.models.get(volley.first)
        model = first if first and first.wounds else state.edition.next_victim(state, self.order)
        if model and model.id in self.shields:
            need, guards = self.shields[model.id]
            guard = next((other for other in self.living() if other.id in guards), None)
            if guard and self.game.roll("look_out", "D6", model.side, model.id, need=need).passed:
                self.game.emit(WoundShielded(model.id, guard.id))
                return guard
        return model

    def hurt(self, model: Model, count: int, volley: Volley) -> None:
        wound(self.game, model, count, self.cause, volley.models[0] if volley.by else None)
        self.hurt_by += [volley] * bool(count)
        for trait in volley.having(Inflicts) if 0 < count < model.wounds else ():
            bless(self.game, model.unit, volley.weapon.name, trait.traits, trait.until, models=(model.id,))


def struck(
    game: Operations, victim: Model | Unit, hits: Blows, ap: int
) -> tuple[Unit, Volley, tuple[str, ...]]:
    """For a rule's automatic hits on one model, or on a unit from its cheapest model on: the unit as they
    meet it, the volley, and the order of losses."""
    state, weapon = game.state, Weapon(hits.cause, ap=ap * hits.armour_piercing)
    unit = victim if isinstance(victim, Unit) else replace(state.units[victim.unit], models=(victim.id,))
    order = good_order(state, unit) if isinstance(victim, Unit) else unit.models
    again = "failed" if hits.reroll else ""
    volley = Volley("shooting", weapon, None, str(hits.strength), "", again, models=order[:1], facing=_SIDE)
    game.emit(ModelHit(order[0], hits.hits, hits.cause))
    return unit, volley, order


def roll_damage(game: Operations, damage: Damage, model: Model, side: Side) -> int:
    if model.wounds == 1 and damage.ignores >= NO_ROLL and damage.dice != "0":
        return 1
    tries = 1 if damage.dice.isdecimal() else 1 + damage.best
    dealt = damage.softened(max(game.amount("damage", damage.dice, side) for _ in range(tries)))
    if dealt > 1 and damage.shrugs < NO_ROLL:
        dealt = 1 if game.roll("shrug", "D6", model.side, model.id, need=damage.shrugs).passed else dealt
    return dealt - kept_of(game, model, dealt, damage.ignores)


def recoil(game: Operations, volley: Volley, ones: int, row: StrengthRow | None, target: Unit) -> Flow:
    """What a volley does to those who fired it."""
    state, firer = game.state, game.state.models[volley.models[0]]
    for trait in volley.having(Backfire) if ones else ():
        _backfire(game, state.models[firer.id], trait, 1 if trait.once else ones)
    for model in volley.models if "slays_bearer" in volley.weapon.rules else ():
        if state.models[model].wounds:
            game.emit(ModelRemoved(model, SPENT))
    if row and state.models[firer.id].wounds:
        yield from play_effects(game, volley.weapon.name, row.do, firer, state.units[target.id])
    yield from mourn(game, firer.unit)


def _backfire(game: Operations, model: Model, trait: Backfire, count: int) -> None:
    state = game.state
    if not model.wounds:
        return
    if trait.harm == "slain":
        wound(game, model, model.wounds, "backfire", None)
    elif trait.harm == "mortal":
        bleed(game, model.unit, (model.id,), count, "backfire", None)
    else:
        burn = Volley("melee", Weapon("backfire"), None, "0")
        defence = defence_of(state, model, burn)
        die = Die(_HULL_ESCAPES) if model.type.armour else save_die(state, defence, burn)
        lost = saves(game, count, die, model.side).count(False)
        wound(game, model, lost - kept_of(game, model, lost, defence.ignores), "backfire", None)
