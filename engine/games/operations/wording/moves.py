"""What a unit's move gives up, in words."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.threats import few
from engine.games.operations.fields import covers, in_range
from engine.games.operations.measuring import engaged_with, in_cover, unit_gap, units_within
from engine.games.operations.names import weapon_name
from engine.games.operations.objectives import contested, flags_of, holder
from engine.games.operations.phases.charges import check_charged, check_charger
from engine.games.operations.phases.transports import check_disembark
from engine.games.operations.state import Battle
from engine.games.operations.threats import usable_guns
from engine.games.operations.units import Unit
from engine.rules.rule import title_of
from engine.text.language import tr
from engine.text.words import sentence_case, signed


def cost_lines(before: Battle, after: Battle, unit: str) -> list[str]:
    """What the unit and its passengers had before the move, and lack or do worse after it."""
    was, now = before.units[unit], after.units[unit]
    own = *_guns(before, after, unit), *_charge(before, after, was, now), *_ground(before, after, was, now)
    lines = [f"{sentence_case(cost)}." for cost in (*own, *_fields(before, after, was))]
    for rider in (rider for rider in before.passengers(was) if rider.models):
        costs = list(_guns(before, after, rider.id))
        if not check_disembark(before, rider) and check_disembark(after, after.units[rider.id]):
            costs.append(tr("no getting out this turn"))
        lines += [f"{rider.name} – {cost}." for cost in costs]
    return lines


def _guns(before: Battle, after: Battle, unit: str) -> Iterator[str]:
    was, now, edition = before.units[unit], after.units[unit], after.edition
    had = usable_guns(before, was)
    left = {(model.id, gun.name): (model, gun) for model, gun in usable_guns(after, now)}
    if not left:
        if had or ("fell_back" in now.flags and any(w.range for m in after.members(now) for w in m.weapons)):
            yield tr("no shooting this turn")
        return
    worse: dict[str, dict[str, None]] = {}
    for model, gun in had:
        old = edition.handicap(before, was, model, gun)
        if (kept := left.get((model.id, gun.name))) is None:
            what = tr("no shot this turn")
        elif (new := edition.handicap(after, now, *kept)).snaps and not old.snaps:
            what = tr("only snap shots")
        elif new.to_hit < old.to_hit:
            what = tr("{to_hit} to hit", to_hit=signed(new.to_hit - old.to_hit))
        elif kept[1].range < gun.range:
            what = tr("a shorter range")
        else:
            continue
        worse.setdefault(what, {})[weapon_name(gun.name)] = None
    yield from (f"{what}: {few(guns)}" for what, guns in worse.items())
    if _has_a_target(before, was) and not _has_a_target(after, now):
        yield tr("nothing to shoot at from there")


def _has_a_target(state: Battle, unit: Unit) -> bool:
    edition = state.edition
    return bool(usable_guns(state, unit)) and any(
        not edition.check_target(state, unit, enemy) and edition.can_fire(state, unit, enemy, None)
        for enemy in state.enemies(unit)
    )


def _in_charge_range(state: Battle, unit: Unit) -> list[str]:
    near = (
        enemy
        for enemy in state.enemies(unit)
        if units_within(state, unit, enemy, state.charts.charging.within)
    )
    return [enemy.id for enemy in near if not check_charged(state, unit, enemy)]


def _charge(before: Battle, after: Battle, was: Unit, now: Unit) -> Iterator[str]:
    could = not check_charger(before, was)
    if check_charger(after, now):
        if could or was.transport or engaged_with(before, was):
            yield tr("no charge this turn")
    elif could:
        still = _in_charge_range(after, now)
        if lost := [
            before.units[enemy].name for enemy in _in_charge_range(before, was) if enemy not in still
        ]:
            yield tr("too far to charge: {enemies}", enemies=few(lost))


def _ground(before: Battle, after: Battle, was: Unit, now: Unit) -> Iterator[str]:
    nearest = min(after.enemies(now), key=lambda enemy: unit_gap(after, now, enemy), default=None)
    if nearest and was.on_table and in_cover(before, was, nearest) and not in_cover(after, now, nearest):
        yield tr("out of cover against {enemy}", enemy=nearest.name)
    flags = flags_of(before)
    for objective in contested(before):
        if holder(before, objective) == was.side != holder(after, objective):
            place = (
                tr("Objective {number}", number=objective.number)
                if objective in flags and len(flags) > 1
                else title_of(before.scenario.book.place(objective.aim.place))
            )
            yield tr("no longer holding: {place}", place=place)


def _fields_on(state: Battle, unit: str) -> set[tuple[str, str]]:
    """The friendly fields that are on each of its models."""
    return {
        (model.id, cover.field.ability.name)
        for model in state.members(state.units[unit])
        for cover in covers(state, model)
        if cover.holds and cover.field.ability.on != "enemies"
    }


def _fields(before: Battle, after: Battle, mover: Unit) -> Iterator[str]:
    """It may leave a field, or take its own away from friends."""
    own = [field for field in before.fields.every if field.source in mover.models]
    friends = (
        unit for unit in before.on_table(mover.side) if any(in_range(before, field, unit) for field in own)
    )
    losers: dict[str, dict[str, None]] = {}
    for unit in (mover, *friends):
        for _, ability in sorted(_fields_on(before, unit.id) - _fields_on(after, unit.id)):
            losers.setdefault(ability, {})[unit.name] = None
    for ability, units in losers.items():
        yield tr("out of “{ability}”: {units}", ability=ability, units=few(units))
