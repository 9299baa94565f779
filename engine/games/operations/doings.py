"""Playing what abilities make happen, and ending what they gave for a time."""

from collections.abc import Generator, Sequence

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.core.game import Flow
from engine.core.terms import rule_key
from engine.games.operations.abilities.ability import Ability, Blessing, Trait, Until
from engine.games.operations.abilities.deeds import Moment, Whenever
from engine.games.operations.ability_events import BlessingEnded, BlessingGiven, TestSettled
from engine.games.operations.moments import now_in
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Phase
from engine.games.operations.talents import any_has, held_by
from engine.games.operations.units import Flag, Model, Unit
from engine.rules.ledger import RulePlayed, RuleUsed
from engine.rules.now import Now
from engine.rules.word import Effect

_MOMENTS: dict[str, Moment] = {
    Phase.TURN: "turn_start",
    Phase.MOVE: "card_start",
    Phase.OBJECTIVES: "turn_end",
}


def effects_now(state: Battle, name: str, model: Model, target: Unit | None) -> Now:
    """How an ability's effects are read: `this` is its user, and `other` the most wounded of the target."""
    models = state.members(target) if target else []
    other = min(models, key=lambda each: each.wounds - each.profile.wounds, default=None)
    return Now(
        state.eyes, state, model.side, rule=rule_key(name), models=(model,), other=other, caster=model.id
    )


def _now(game: Operations, name: str, model: Model, target: Unit | None) -> Now:
    return replace(effects_now(game.state, name, model, target), game=game, hands=now_in(game).hands)


def play_effects(
    game: Operations, name: str, effects: Sequence[Effect], model: Model, target: Unit | None, cause: str = ""
) -> Flow:
    """Any mortal wounds have the `cause`, or else the ability's name."""
    now = replace(_now(game, name, model, target), subject=cause)
    for effect in effects:
        yield from effect.play(now)


def happen(
    game: Operations, unit: Unit, moment: Moment, models: Sequence[Model] = (), target: Unit | None = None
) -> Flow:
    """What the abilities of its models, or of those `models`, do by themselves at this moment."""
    state, done = game.state, set[tuple[str, Whenever]]()
    for model in models or state.members(unit):
        for name, trait in held_by(state, model, Whenever, moment):
            if (name, trait) in done or not (models or state.models[model.id].wounds):
                continue
            done |= set() if trait.each else {(name, trait)}
            now = _now(game, name, state.models[model.id], target)
            if not all(effect.is_vain(now) for effect in trait.do) and (
                not trait.roll or trait.roll.passes(now)
            ):
                game.emit(
                    RulePlayed(now.rule, model.side, model.id, not all(each.QUIET for each in trait.do))
                )
                yield from play_effects(game, name, trait.do, model, target)


def after_failing(game: Operations, unit: Unit) -> Generator[Decision, Action, Flag | None]:
    """What abilities make of a failed test of morale: `steadied`, `retests`, or nothing."""
    yield from happen(game, unit, "failed_morale")
    flags: tuple[Flag, ...] = ("steadied", "retests")
    if found := next((flag for flag in flags if flag in game.state.units[unit.id].flags), None):
        game.emit(TestSettled(unit.id))
    return found


def bless(
    game: Operations,
    unit: str,
    name: str,
    traits: Sequence[Trait],
    until: Until,
    giver: str | None = None,
    models: tuple[str, ...] = (),
) -> None:
    state, ability = game.state, Ability(name, tuple(traits))
    if until == "turn_end" and state.phase == Phase.TURN and not state.by_teams:
        until = "round_end"  # no army's turn has begun, so it is the game's that is meant
    stamps = state.round, state.turn_stamp, state.card_stamp
    game.emit(BlessingGiven(unit, Blessing(ability, until, giver, models, *stamps)))


def _is_over(state: Battle, blessing: Blessing) -> bool:
    match blessing.until:
        case "card_end" if state.by_teams:
            return blessing.card != state.card_stamp
        case "card_end" | "turn_end":
            return blessing.turn != state.turn_stamp and state.round > 0
        case "round_end":
            return state.round > max(blessing.round, 1)
        case "next_turn_end":
            return state.round > blessing.round + 1
        case "next_turn" if blessing.giver and state.round > blessing.round:
            giver = state.models[blessing.giver]
            return not giver.wounds or (
                state.phase != Phase.TURN and _is_acting(state, state.units[giver.unit])
            )
    return False


def _is_acting(state: Battle, unit: Unit) -> bool:
    return any(each.id == unit.id for each in state.units_of(state.acting))


def _last_stretch(state: Battle, unit: Unit, blessing: Blessing) -> Until | None:
    """The span with which it ends, if that begins now."""
    if blessing.until == "shot" and state.phase == Phase.SHOOT and _is_acting(state, unit):
        # A charge that comes with a later card must not escape it.
        charges_now = any(step.name == Phase.CHARGE and unit.team in step.teams for step in state.agenda)
        return "card_end" if charges_now else "turn_end"
    if blessing.until == "next_turn_end" and blessing.round and _begins_an_armys_turn(state):
        return "turn_end" if blessing.turn != state.turn_stamp else None
    return None


def _begins_an_armys_turn(state: Battle) -> bool:
    return not state.by_teams and state.phase == state.edition.whole_turn[0]


def _moment(state: Battle) -> tuple[Moment | None, list[Unit]]:
    """With the units that it is for. Where whole armies take turns, each one's starts with its own."""
    if _begins_an_armys_turn(state):
        return "turn_start", state.units_of(state.acting)
    moment = _MOMENTS.get(state.phase)
    if moment is None or (moment == "turn_start" and not state.by_teams):
        return None, []
    return moment, state.units_of(state.acting) if moment == "card_start" else state.on_table()


def as_a_step_begins(game: Operations) -> Flow:
    """End the blessings whose time is up, and play what happens by itself."""
    state = game.state
    for unit in [unit for unit in state.units.values() if unit.blessings]:
        for blessing in unit.blessings:
            if _is_over(state, blessing):
                has_namesakes = sum(each.name == blessing.name for each in unit.blessings) > 1
                game.emit(BlessingEnded(unit.id, blessing.name, blessing if has_namesakes else None))
            elif until := _last_stretch(state, unit, blessing):
                ending = replace(blessing, until=until, turn=state.turn_stamp, card=state.card_stamp)
                game.emit(BlessingGiven(unit.id, ending))
    moment, units = _moment(state)
    if moment:
        for id_ in [unit.id for unit in units]:
            unit, once = state.units[id_], (moment, f"{id_} {state.round}")  # a step may be begun again
            if unit.on_table and once not in state.ledger.used and any_has(state, unit, Whenever, moment):
                game.emit(RuleUsed(*once))
                yield from happen(game, unit, moment)
