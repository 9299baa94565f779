"""Positions for the Warheim core. A `man` here has a plain stick, since even a dagger has rules."""

from functools import cache

from msgspec.structs import replace

from engine.core.dice import SeededDice
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.charts import Weapon
from engine.games.skirmish.events import WeatherCame
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.shots import shot
from engine.games.skirmish.wounds import resolve
from tests import tables


@cache
def charts(events=False):
    real = load_charts(core="warheim")
    weapons = real.weapons | {"stick": Weapon(0, rules=("hand_weapon",))}
    return replace(real, weapons=weapons, event_roll=replace(real.event_roll, enabled=events))


def man(x=None, y=None, *equipment, rules="", **sheet):
    """`rules` are keys with spaces between."""
    arms = [charts().weapons[item] for item in equipment if item in charts().weapons]
    is_armed = any(not arm.range or arm.fights_as for arm in arms)
    one = tables.man(x, y, traits=tuple(rules.split()), **sheet)
    return one._replace(sheet=one.sheet | {"equipment": equipment if is_armed else (*equipment, "stick")})


def wizard(x, y, *spells, **sheet):
    return man(x, y, rules="wizard " + sheet.pop("rules", ""), spells=spells, **sheet)


class Table(tables.Table):
    def __init__(self, red=(), blue=(), terrain=(), *, events=False, **more):
        super().__init__(red or [man(1, 1)], blue or [man(47, 47)], terrain, charts=charts(events), **more)

    def strike(self, model="red-1", target="blue-1", **how):
        return strike(self.state, self[model], self[target], **how)

    def shot(self, weapon, model="red-1", target="blue-1"):
        return shot(self.state, self[model], self[target], weapon)

    def roll(self, attack, dice):
        """One attack by itself, which must use up these dice."""
        assert not isinstance(self._dice, SeededDice)
        self._mark, self._dice.rolls[self.state.dice_used :] = len(self.game.events), dice
        resolve(self.game, attack)
        assert len(self._dice.rolls) == self.state.dice_used, self.purposes
        return self

    def weather(self, name):
        return self.given(WeatherCame(charts().weather.named(name)))


def duel(*equipment, against=(), other=None, **sheet):
    """Two men in contact. `against` is the other's equipment, and `other` the rest of his sheet."""
    return Table([man(10, 10, *equipment, **sheet)], [man(10, 11, *against, **(other or {}))])
