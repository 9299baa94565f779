"""Effects on whole units."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import Any

from engine.core.dice import Amount, mean
from engine.core.game import Flow
from engine.core.terms import rule_name
from engine.core.units import Few, Inches
from engine.games.operations import events as e
from engine.games.operations.abilities.ability import UNTIL, Traits, Until
from engine.games.operations.ability_events import UnitParted
from engine.games.operations.casualties import lose_models, mortal_wounds
from engine.games.operations.doings import bless
from engine.games.operations.eyes import battle
from engine.games.operations.hands import unasked
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.phases.reserves import bring_on
from engine.games.operations.units import Model, Unit
from engine.rules.now import Blows, Now
from engine.rules.values import PlaceName
from engine.rules.who import THIS, Who
from engine.rules.words.harm import OnModels
from engine.text.language import later, tr

_OTHER = Who(is_=("other",))


class OnUnits(OnModels, frozen=True):
    """An effect on the units of some models, once each."""

    GAME, QUIET = "operations", True

    def shown(self, name: str, value: Any, form: str = "") -> str:
        if name != "who":
            return super().shown(name, value, form)
        if value in (THIS, _OTHER):
            return tr("its own unit") if value == THIS else tr("the other unit")
        return tr("the unit of {who}", who=super().shown(name, value, form))

    def play(self, now: Now) -> Flow:
        state, units = battle(now), dict[str, list[Model]]()
        for found in (yield from self.who.models(now)):
            model = state.models[found.id]
            units.setdefault(model.unit, []).append(model)
        for unit, models in units.items():
            if state.units[unit].models:
                yield from self.play_for(now, state.units[unit], models)

    def faults_on(self, who: Who, moment: str) -> Iterator[str]:
        """A unit may be off the table, and outlives a model that falls."""
        yield from ()

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        yield from ()

    def mean_wounds(self, unit: Unit) -> float:
        """About how many it takes from the unit."""
        return 0.0


class Grant(OnUnits, frozen=True):
    """Gives units traits for a time, or with `alone` only the models that are named. It does not add up
    with itself."""

    traits: Traits = ()
    until: Until = "turn_end"
    alone: bool = False

    NAME = later("Give a unit traits")
    EXAMPLE = {"traits": {"kind": "reroll", "roll": "hit", "which": "ones"}}
    SAYS = later("{who} has this until {until}: {traits:and}")
    ALSO = {"alone": later("that model alone")}
    NAMES = {"until": UNTIL}

    @property
    def gain(self) -> float:
        return fsum(trait.gain for trait in self.traits)

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        alone, giver = tuple(model.id for model in models if self.alone), now.caster or models[0].id
        bless(now.playing, unit.id, rule_name(now.rule), self.traits, self.until, giver, alone)
        yield from ()

    def faults(self) -> Iterator[str]:
        if not self.traits:
            yield tr("it changes nothing yet; say what it modifies")


class Mortal(OnUnits, frozen=True):
    """Mortal wounds, which allow no save and spill over. With `each_on`, a die is rolled for each model of
    the unit, and each that shows so much brings them."""

    count: Amount = "D3"
    each_on: Few = 0

    NAME, GAIN = later("Deal mortal wounds"), -0.6
    SAYS = later("{who} takes mortal wounds: {count}")
    ALSO = {"each_on": later("for each of its models that rolls {each_on}+")}

    def mean_wounds(self, unit: Unit) -> float:
        return mean(self.count) * (len(unit.models) * max(0, 7 - self.each_on) / 6 if self.each_on else 1)

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        game, caster = now.playing, battle(now).models.get(now.caster)
        times = (
            game.roll_each("mortal_dice", len(unit.models), self.each_on, now.side).total
            if self.each_on
            else 1
        )
        if count := times and game.amount("mortal", self.count, now.side, times):
            cause = "psychic" if now.subject == "psychic" else now.rule
            by = caster.id if caster and caster.side != unit.side else None
            unasked(mortal_wounds(game, unit.id, count, cause, by))
        yield from ()


class Pummel(OnUnits, frozen=True):
    """Automatic hits on a unit, which its cheapest models take one by one."""

    hits: Amount = "D6"
    strength: Few = 4

    NAME, GAIN = later("Hit a unit"), -0.4
    SAYS = later("{who} takes hits of Strength {strength}: {hits}")

    def mean_wounds(self, unit: Unit) -> float:
        return mean(self.hits) / 3

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        blows = Blows(
            now.rule, now.playing.amount("hits", self.hits, unit.side), None, self.strength, False, False
        )
        unasked(battle(now).edition.suffer(now.playing, unit, blows))
        yield from ()


class LoseModels(OnUnits, frozen=True):
    """A unit loses models outright, the cheapest first."""

    count: Amount = "1"

    NAME, GAIN = later("Take models from a unit"), -0.5
    SAYS = later("{who} loses models: {count}")

    def mean_wounds(self, unit: Unit) -> float:
        return mean(self.count)

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        unasked(lose_models(now.playing, unit.id, now.amount(self.count), now.rule))
        yield from ()


class StandFirm(OnUnits, frozen=True):
    """For an ability that follows a failed test of morale: the test is passed after all, or taken `again`."""

    again: bool = False

    NAME, GAIN, QUIET = later("Let a unit stand firm"), 0.3, False
    SAYS = later("{who} {again}")
    NAMES = {"again": {False: later("has passed its test after all"), True: later("takes its test again")}}

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        now.emit(e.UnitFlagged(unit.id, "retests" if self.again else "steadied"))
        yield from ()


class Jump(OnUnits, frozen=True):
    """Takes a unit off the table, and its player sets it down again: as by deep strike, or `within` so far of
    a place. With `alone`, a character leaves its unit first. One that finds no room waits in reserve."""

    to: PlaceName = ""
    within: Inches = 3
    alone: bool = False

    NAME, GAIN, ASKS = later("Set a unit down elsewhere"), 0.1, True
    SAYS = later("{who} is set down elsewhere")
    ALSO = {"to": later("at {to}"), "within": later("or within {within} of it"), "alone": Grant.ALSO["alone"]}

    def play_for(self, now: Now, unit: Unit, models: Sequence[Model]) -> Flow:
        state, id_ = battle(now), unit.id
        spots = (yield from now.settled(self.to)) if self.to else ()
        near = tuple(part for spot in spots for part in spot.ground.parts)
        if self.alone and models[0].home != unit.id:
            now.emit(UnitParted(id_ := models[0].home))
        if state.units[id_].where in ("table", "embarked") and (near or not self.to):
            now.emit(e.UnitReserved(id_))
            landing = Landing(id_, "rule", (), near, self.within) if near else Landing(id_, "deep_strike")
            yield from bring_on(now.playing, landing)
