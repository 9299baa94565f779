"""What a bearer may do during the remaining moves: pick up a token, deposit it, or search a tower."""

from __future__ import annotations

from math import dist

from engine.core.decisions import Refusal, refuse
from engine.games.skirmish.actions import Deposit, PickUp, Search
from engine.games.skirmish.conditions import Flag
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import ModelFlagged
from engine.games.skirmish.phases.common import check_able
from engine.games.skirmish.phases.markers import next_token
from engine.games.skirmish.special_rules.events import MarkerTurned, TokenDeposited, TokenGained
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.geometry.shapes import EPS, more_than
from engine.text.language import later

Errand = PickUp | Deposit | Search

_BARS_SEARCHING: dict[Flag, str] = {
    "searched": later("{model} has had its one try this turn, and cannot search."),
    "ran": later("{model} ran this turn, and cannot search."),
    "charged": later("{model} charged this turn, and cannot search."),
    "failed_charge": later("{model} tried a charge this turn, and cannot search."),
    "shot": later("{model} shot this turn, and cannot search."),
    "cast": later("{model} cast a spell this turn, and cannot search."),
    "jumped": later("{model} jumped an obstacle this turn, and cannot search."),
    "fell": later("{model} fell this turn, and cannot search."),
    "climbed": later("{model} climbed this turn, and cannot search."),
    "stood_up": later("{model} was stunned this turn, and cannot search."),
    "fled": later("{model} fled this turn, and cannot search."),
    "hid": later("{model} went into hiding this turn, and cannot search."),
    "fetched": later("{model} handled a token this turn, and cannot search."),
}


def errands_of(state: Battle, model: Model) -> list[Errand]:
    """All that a model might try where it stands, allowed or not."""
    scenario, base = state.scenario, model.shape
    errands: list[Errand] = [
        PickUp(model.id, token.id)
        for token in state.tokens.values()
        if token.at and dist(token.at, base.centre) <= base.reach + EPS and base.distance(*token.at) <= EPS
    ]
    rule = scenario.depositing
    if rule and model.tokens and any(tower.within(base, rule.within) for tower in scenario.tower_areas):
        errands.append(Deposit(model.id))
    if (search := scenario.searching) and not state.deeds.finder:
        for number, tower in enumerate(scenario.tower_areas):
            if number not in state.turned and tower.within(base, search.within):
                errands.append(Search(model.id, number))
    return errands


def legal_errands(state: Battle) -> list[Errand]:
    if not state.scenario.has_tokens:
        return []
    bearers = [m for m in state.on_table(state.side) if "ran" not in m.flags and m.fighter.is_bearer]
    return [
        errand for model in bearers for errand in errands_of(state, model) if not check_errand(state, errand)
    ]


def check_errand(state: Battle, errand: Errand) -> Refusal | None:
    model = state.models[errand.model]
    rule = "searching" if isinstance(errand, Search) else "tokens"
    if not model.fighter.is_bearer:
        return refuse(rule, "{model} is not a hero, a standard bearer or a musician.", model=model)
    if refusal := check_able(model):
        return refusal
    if isinstance(errand, Search):
        refusal = _check_search(state, model, errand.tower)
    elif "ran" in model.flags:
        refusal = refuse(rule, "{model} ran, and cannot pick up or deposit a token.", model=model)
    elif "searched" in model.flags:
        refusal = refuse("searching", "{model} searched, and may only make a normal move.", model=model)
    elif isinstance(errand, PickUp):
        refusal = _check_pick_up(state, model, errand.token)
    else:
        refusal = _check_deposit(state, model)
    if refusal is None and (enemies := engaged_with(state, model)):
        return refuse(rule, "{model} is engaged with {enemy}.", model=model, enemy=enemies[0])
    return refusal


def _check_pick_up(state: Battle, model: Model, token: str) -> Refusal | None:
    if token not in state.tokens or (at := state.tokens[token].at) is None:
        return refuse("tokens", "No token “{token}” lies on the ground.", token=token)
    if (most := state.scenario.tokens.most_carried) and len(model.tokens) >= most:
        return refuse("tokens", "{model} cannot carry more than {most}.", model=model, most=most)
    if more_than(away := model.shape.distance(*at), 0.0):
        return refuse("tokens", "The token is {excess} from the base, which must touch it.", away)
    return None


def _check_deposit(state: Battle, model: Model) -> Refusal | None:
    if (rule := state.scenario.depositing) is None:
        return refuse("tokens", "Tokens are not deposited in this scenario.")
    if not model.tokens:
        return refuse("depositing", "{model} carries no token.", model=model)
    if more_than(away := min(tower.gap(model.shape) for tower in state.scenario.tower_areas), rule.within):
        return refuse(
            "depositing",
            "{measured} from the tower; a token is deposited from within {limit}.",
            away,
            rule.within,
        )
    return None


def _check_search(state: Battle, model: Model, tower: int) -> Refusal | None:
    rule, towers = state.scenario.searching, state.scenario.tower_areas
    if rule is None or tower not in range(len(towers)):
        return refuse("tokens", "There is no such tower to search.")
    if tower in state.turned:
        return refuse("searching", "This tower's marker is turned already.")
    if state.deeds.finder:
        return refuse("searching", "The treasure has been found.")
    for flag, why in _BARS_SEARCHING.items():
        if flag in model.flags:
            return refuse("searching", why, model=model)
    if more_than(away := towers[tower].gap(model.shape), rule.within):
        return refuse(
            "searching", "{measured} from the tower; it is searched from within {limit}.", away, rule.within
        )
    return None


def run_errand(game: Skirmish, errand: Errand) -> None:
    state, model = game.state, game.state.models[errand.model]
    game.emit(ModelFlagged(model.id, "searched" if isinstance(errand, Search) else "fetched"))
    if isinstance(errand, PickUp):
        game.emit(TokenGained(errand.token, model.id, "picked_up"))
    elif isinstance(errand, Deposit):
        for token in model.tokens:
            game.emit(TokenDeposited(token, model.id))
    elif (rule := state.scenario.searching) and game.roll(
        "search", rule.dice, model.side, model.id, need=rule.need
    ).passed:
        game.emit(MarkerTurned(errand.tower, state.markers[errand.tower], model.id))
        if state.markers[errand.tower] == "hit":
            game.emit(TokenGained(next_token(state), model.id, "found"))
    check_endings(game)
