"""The psychic phase: the pools, a blessing before the cards, and a witchfire in the team's shooting."""

from __future__ import annotations

from collections.abc import Callable, Generator
from math import comb, fsum

from msgspec.structs import replace

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.dice import chance
from engine.core.game import Flow
from engine.core.players import side_of
from engine.core.state import Side, opponent
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.abilities.deeds import Power
from engine.games.operations.actions import Manifest
from engine.games.operations.armies import Weapon
from engine.games.operations.casualties import bleed, mourn
from engine.games.operations.doings import play_effects
from engine.games.operations.editions.attacks import gathered
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.damage import resolve
from engine.games.operations.editions.seventh.shooting import (
    check_open_to_fire,
    check_shooter,
    eludes,
    is_rattled,
    shot_of,
)
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.events import UnitFlagged
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import sees, shapes_of
from engine.games.operations.phases.asking import UnitsDecision, acting_players, acting_units, check_acting
from engine.games.operations.phases.deeds import targets_of
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import held_by
from engine.games.operations.units import Flag, Model, Unit
from engine.geometry.shapes import at_most

_SIX = 6
Targets = Callable[[Battle, Unit, Power | None], list[Unit]]


def at_least(count: int, dice: int, need: int) -> float:
    """The chance that so many of the dice show `need` or more."""
    each = chance("D6", need)
    return fsum(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(count, dice + 1))


class PowerDecision(UnitsDecision, frozen=True, kw_only=True):
    """Every psyker, power, target and number of dice is listed. Every psyker knows the `power`, which needs
    `charge` warp charges. `own` are the others by their names."""

    power: str
    charge: int
    reach: float
    own: dict[str, Power] = {}

    def charge_of(self, power: str) -> int:
        return self.own[power].charge if power else self.charge

    def manifests(self, state: Battle, dice: int, power: str = "") -> float:
        return at_least(self.charge_of(power), dice, charts_of(state).psychic.harness_on)

    def perils(self, state: Battle, dice: int) -> float:
        return at_least(charts_of(state).psychic.perils_sixes, dice, _SIX)

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, Manifest) or (action in self.choices and type(action.dice) is int):
            return super().check(state, action)
        if refusal := check_acting(state, self.seat, action.unit):
            return refusal
        name = action.power or self.power
        if action.unit not in self.units or (action.power and action.power not in self.own):
            return refuse(
                "psychic", "{unit} cannot try {power} now.", unit=state.units[action.unit].name, power=name
            )
        least, most = self.charge_of(action.power), state.warp[self.side]
        if type(action.dice) is not int or not least <= action.dice <= most:
            return refuse(
                "psychic", "{power} is tried with {least} to {most} dice.", power=name, least=least, most=most
            )
        if action.power:
            return refuse("abilities", "“{ability}” cannot be used now, or not on that unit.", ability=name)
        template = "{power} goes on an enemy that may be shot at, in sight and within {limit}."
        if self.kind == Ask.BLESSING:
            template = "{power} goes on a friend within {limit}."
        return refuse("powers", template, limit=self.reach, power=self.power)


class DenyDecision(UnitsDecision, frozen=True, kw_only=True):
    """Choose a number of dice, the whole pool first. `charges` of them must deny. `units` is the psyker."""

    kind: Ask = Ask.DENY
    power: str
    charges: int

    def denies(self, state: Battle, dice: int) -> float:
        return at_least(self.charges, dice, charts_of(state).psychic.deny_on)


def _level(model: Model) -> int:
    return model.type.mastery or int("psyker" in model.type.keywords)


def psykers_of(state: Battle, unit: Unit) -> list[Model]:
    return list(filter(_level, state.members(unit)))


def caster_of(state: Battle, unit: Unit) -> Model | None:
    return max(psykers_of(state, unit), key=_level, default=None) if unit.on_table else None


def _mastery(state: Battle, side: Side) -> int:
    """A unit's psykers count as one, and each character that has joined it as another."""
    models = sorted((model for unit in state.on_table(side) for model in state.members(unit)), key=_level)
    return sum({model.home: _level(model) for model in models}.values())


def gather_warp(game: Operations) -> Flow:
    """One roll for each side's phase serves both its pool and the enemy's."""
    state = game.state
    for side in (state.lead, opponent(state.lead)):
        if any(state.teams[team].side == side for team in state.acting):
            own = _mastery(state, side)
            roll = game.roll("warp", charts_of(state).psychic.pool, side).total if own else 0
            game.emit(e.WarpGathered(side, roll + own, roll and roll + _mastery(state, opponent(side))))
    yield from ()


def _in_range(state: Battle, caster: Model, units: list[Unit], reach: float) -> list[Unit]:
    return [unit for unit in units if at_most(gap_to(caster.shape, shapes_of(state, unit)), reach)]


def _friends(state: Battle, unit: Unit, power: Power | None) -> list[Unit]:
    """Or, for a malediction, its foes."""
    caster, chart = caster_of(state, unit), charts_of(state).powers
    if not caster or power:
        return targets_of(state, caster, power) if caster and power else []
    near = _in_range(state, caster, state.on_table(unit.side), chart.blessing_range)
    return [friend for friend in near if all(each.ability != chart.blessing for each in friend.blessings)]


def _gun(state: Battle, power: Power | None) -> Weapon:
    return power.gun if power and power.gun else charts_of(state).powers.witchfire


def _foes(state: Battle, unit: Unit, power: Power | None) -> list[Unit]:
    if not (caster := caster_of(state, unit)) or check_shooter(state, unit):
        return []
    gun = _gun(state, power)
    near = _in_range(state, caster, state.enemies(unit), gun.range)
    if "auto_hit" in gun.rules:  # it cannot make a snap shot
        near = [foe for foe in near if not (is_rattled(state, unit) or eludes(state, caster, gun, foe))]
    return [
        foe for foe in near if not check_open_to_fire(state, foe) and sees(state, unit, caster.shape, foe)
    ]


def witchfire_volleys(state: Battle, unit: Unit, target: Unit, power: Power | None = None) -> list[Volley]:
    caster, gun = caster_of(state, unit), _gun(state, power)
    assert caster is not None
    snap = is_rattled(state, unit) or eludes(state, caster, gun, target)
    strike = Strike("psychic", gun, target.keywords, gap_to(caster.shape, shapes_of(state, target)))
    return gathered([(shot_of(state, caster, strike, gun, target, snap), caster, (gun.shots,))])


def _own_powers(state: Battle, unit: Unit, witchfires: bool) -> dict[str, Power]:
    held = held_by(state, caster, Power) if (caster := caster_of(state, unit)) else []
    return {power.name or name: power for name, power in held if bool(power.gun) == witchfires}


def power_of(state: Battle, attempt: Manifest) -> Power | None:
    """None for one that every psyker knows."""
    unit = state.units[attempt.unit]
    return (_own_powers(state, unit, False) | _own_powers(state, unit, True)).get(attempt.power)


def _ask(
    game: Operations, player: str, blank: PowerDecision, done: Flag, targets: Targets
) -> Generator[Decision, Action, Manifest | None]:
    """Passing marks the psykers as done, so that the step can start again from the state."""
    state, side = game.state, side_of(player)
    psykers = [unit for unit in acting_units(state, player) if done not in unit.flags and not unit.broken]
    known = {unit.id: _own_powers(state, unit, blank.kind == Ask.WITCHFIRE) for unit in psykers}
    choices = [
        Manifest(unit.id, target.id, dice, name)
        for unit in psykers
        for name, power in ({"": None} | known[unit.id]).items()
        for target in targets(state, unit, power)
        for dice in range(power.charge if power else blank.charge, state.warp.get(side, 0) + 1)
    ]
    if not choices:
        return None
    units = tuple(dict.fromkeys(choice.unit for choice in choices))
    own = {name: power for powers in known.values() for name, power in powers.items()}
    action = yield replace(blank, side=side, player=player, choices=(*choices, Done()), units=units, own=own)
    for unit in (action.unit,) if isinstance(action, Manifest) else units:
        game.emit(UnitFlagged(unit, done))
    return action if isinstance(action, Manifest) else None


def _manifests(
    game: Operations, power: PowerDecision, attempt: Manifest
) -> Generator[Decision, Action, bool]:
    """A psyker that its perils destroy manifests nothing."""
    state, chart, unit = game.state, charts_of(game.state).psychic, game.state.units[attempt.unit]
    caster = caster_of(state, unit)
    assert caster is not None
    own, name = power_of(state, attempt), attempt.power or power.power
    game.emit(e.WarpDrawn(unit.id, attempt.target, name, attempt.dice))
    test = game.roll_each("harness", attempt.dice, chart.harness_on, unit.side)
    if test.dice.count(_SIX) >= chart.perils_sixes:
        bleed(
            game, unit.id, (caster.id,), game.amount("perils", chart.perils_wounds, unit.side), "perils", None
        )
        yield from mourn(game, unit.id)
        check_wiped_out(game)
    if not state.models[caster.id].wounds:
        return False
    harnessed = test.total >= (own or power).charge
    denied = harnessed and (yield from _denies(game, unit, name, test.total))
    if denied or not harnessed:
        game.emit(e.PowerFailed(unit.id, denied))
    return harnessed and not denied


def _denies(game: Operations, psyker: Unit, power: str, charges: int) -> Generator[Decision, Action, bool]:
    state, side = game.state, opponent(psyker.side)
    if not (counts := range(state.denial.get(side, 0), charges - 1, -1)):
        return False
    choices = (*(Choose(str(count)) for count in counts), Done())
    action = yield DenyDecision(
        side=side,
        player=state.spokesman(side),
        choices=choices,
        units=(psyker.id,),
        power=power,
        charges=charges,
    )
    if not isinstance(action, Choose):
        return False
    game.emit(e.DenialTried(side, dice := int(action.option)))
    return game.roll_each("denial", dice, charts_of(state).psychic.deny_on, side).total >= charges


def _power(state: Battle, kind: Ask, name: str, charge: int, reach: float) -> PowerDecision:
    return PowerDecision(side=state.lead, kind=kind, choices=(), power=name, charge=charge, reach=reach)


def bless(game: Operations) -> Flow:
    state, chart = game.state, charts_of(game.state).powers
    power = _power(state, Ask.BLESSING, chart.blessing.name, chart.blessing_charge, chart.blessing_range)
    for player in sorted(acting_players(state), key=lambda player: side_of(player) != state.lead):
        while attempt := (yield from _ask(game, player, power, "blessed", _friends)):
            own, caster = power_of(state, attempt), caster_of(state, state.units[attempt.unit])
            if not (yield from _manifests(game, power, attempt)):
                continue
            if own and caster:
                yield from play_effects(
                    game, attempt.power, own.do, caster, state.units[attempt.target], "psychic"
                )
                check_wiped_out(game)
            else:
                game.emit(e.UnitBlessed(attempt.target))


def witchfire(game: Operations) -> Flow:
    state, chart = game.state, charts_of(game.state).powers
    power = _power(state, Ask.WITCHFIRE, chart.witchfire.name, chart.witchfire_charge, chart.witchfire.range)
    for player in acting_players(state):
        while attempt := (yield from _ask(game, player, power, "manifested", _foes)):
            if (yield from _manifests(game, power, attempt)):
                state.edition.under_fire(game, state.units[attempt.target])
                unit, target = state.units[attempt.unit], state.units[attempt.target]
                yield from resolve(
                    game, target.id, witchfire_volleys(state, unit, target, power_of(state, attempt))
                )
                check_wiped_out(game)
