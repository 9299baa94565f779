"""Characters: who may join whom, Look Out Sir, and challenges."""

from collections.abc import Generator, Sequence

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.state import Side, opponent
from engine.games.operations.ability_events import ChallengeAnswered, DuelEnded
from engine.games.operations.editions.harms import Shields
from engine.games.operations.editions.melee import fighters
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.vehicles import locked_with
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import may
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import within

_LONERS = frozenset(("vehicle", "monster"))


def is_independent(state: Battle, model: Model) -> bool:
    """A character on foot that is a unit by itself is one, whether its book says so or not."""
    keywords = model.type.keywords
    is_hero = "character" in keywords and _LONERS.isdisjoint(keywords)
    return state.units[model.home].size == 1 and (is_hero or may(state, model, "join_units"))


def check_joining(state: Battle, unit: Unit, host: Unit) -> Refusal | None:
    if not (unit.models and is_independent(state, state.models[unit.models[0]])):
        return refuse("characters", "{unit}: not an independent character.", unit=unit.name)
    if not _LONERS.isdisjoint(host.keywords):
        return refuse("characters", "No character joins a vehicle or a monster.")
    return None


def shields(state: Battle, unit: Unit) -> Shields:
    """Nobody takes a wound for one who is in a duel."""
    chart, models, found = charts_of(state).characters, state.members(unit), {}
    for hero in (model for model in models if "character" in model.type.keywords and not model.duel):
        near = (
            m
            for m in models
            if "character" not in m.type.keywords and within(hero.shape, m.shape, chart.within)
        )
        if guards := frozenset(model.id for model in near):
            found[hero.id] = (
                chart.look_out_independent if is_independent(state, hero) else chart.look_out,
                guards,
            )
    return found


class ChallengeDecision(UnitsDecision, frozen=True, kw_only=True):
    """Choose one of `models`: to issue a challenge, or to answer that of `challenger`. `Done` declines."""

    challenger: str = ""


def _champions(state: Battle, unit: Unit, foe: Unit) -> list[str]:
    return [model.id for model in fighters(state, unit, foe) if "character" in model.type.keywords]


def _asked(
    state: Battle,
    side: Side,
    kind: Ask,
    models: Sequence[str],
    choices: Sequence[Action],
    challenger: str = "",
) -> Generator[Decision, Action, str]:
    units = tuple(dict.fromkeys(state.models[model].unit for model in models))
    action = choices[0]
    if len(choices) > 1:
        action = yield ChallengeDecision(
            side=side,
            player=state.units[units[0]].player,
            kind=kind,
            choices=tuple(choices),
            models=tuple(models),
            units=units,
            challenger=challenger,
        )
    return action.option if isinstance(action, Choose) else ""


def end_duels(game: Operations) -> None:
    """Those in which one has fallen, or whose units have parted."""
    state = game.state
    for model in [model for model in state.models.values() if model.duel]:
        other = state.models[str(model.duel)]
        foes = locked_with(state, state.units[model.unit])
        if not (model.wounds and other.wounds and any(foe.id == other.unit for foe in foes)):
            game.emit(DuelEnded(model.id))


def challenge(game: Operations, combat: Sequence[str]) -> Generator[Decision, Action, str]:
    """One for each combat, and the side that charged may issue it first. Returns any who has refused."""
    state = game.state
    end_duels(game)
    units = [state.units[id_] for id_ in combat]
    if any(model.duel for unit in units for model in state.members(unit)):
        return ""
    first = next((unit.side for unit in units if "charged" in unit.flags), state.lead)
    for side in (first, opponent(first)):
        rivals: dict[str, list[str]] = {}
        for unit in (unit for unit in units if unit.side == side):
            for foe in locked_with(state, unit):
                for model in _champions(state, unit, foe) if (theirs := _champions(state, foe, unit)) else ():
                    rivals.setdefault(model, []).extend(theirs)
        if rivals and (
            hero := (yield from _asked(state, side, Ask.CHALLENGE, [*rivals], (Done(), *map(Choose, rivals))))
        ):
            return (yield from _answer(game, hero, rivals[hero]))
    return ""


def _answer(game: Operations, hero: str, rivals: list[str]) -> Generator[Decision, Action, str]:
    """One who stands alone cannot refuse. Of several who do, the dearest is shamed."""
    state = game.state
    alone = any(len(state.units[state.models[model].unit].models) == 1 for model in rivals)
    choices = (*map(Choose, rivals), *[Done()] * (not alone))
    accepts = yield from _asked(state, state.models[rivals[0]].side, Ask.ANSWER, rivals, choices, hero)
    shamed = "" if accepts else max(rivals, key=lambda model: state.models[model].points)
    game.emit(ChallengeAnswered(hero, accepts or shamed, bool(accepts)))
    return shamed
