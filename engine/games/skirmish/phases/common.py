"""Checks that several steps share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import isfinite
from typing import TypeVar, cast

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.lazy_choices import LazyChoices
from engine.core.state import Side, opponent
from engine.core.terms import SIDE_NAMES
from engine.games.skirmish.actions import Cast, Charge, Wield
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, engagements, held_by
from engine.games.skirmish.names import STATUS_NAMES
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Ask
from engine.rules.now import Asks

_YES, _NO = Choose("yes"), Choose("no")
A = TypeVar("A", bound=Cast | Charge)


class OfferDecision(Decision, frozen=True, kw_only=True):
    """Choose `yes` or `no` to what a `rule` offers a model. The likelier answer comes first. `about` has the
    keys of any spells that it concerns."""

    kind: Ask = Ask.OFFER
    rule: str
    text: str = ""
    about: tuple[str, ...] = ()


def offer(
    model: Model, rule: str, about: tuple[str, ...] = (), *, text: str = "", worth_it: bool = True
) -> Asks[bool]:
    choices = (_YES, _NO) if worth_it else (_NO, _YES)
    if model.side == "neutral":
        return worth_it
    asked = OfferDecision(
        side=model.side, choices=choices, models=(model.id,), rule=rule, text=text, about=about
    )
    return (yield asked) == _YES


def check_owner(state: Battle, side: Side, model: str, *, on_table: bool = True) -> Refusal | None:
    """Why an id does not name one of the side's models."""
    if (found := state.models.get(model)) is None:
        return refuse("turn", "There is no model “{model}”.", model=model)
    if found.side != side:
        return refuse("turn", "{model} is not one of {side}'s models.", model=found, side=SIDE_NAMES[side])
    if on_table and not found.on_table:
        return refuse("turn", "{model} is not on the table.", model=found)
    return None


def check_enemy(state: Battle, side: Side, model: str) -> Refusal | None:
    """Why an id does not name an enemy or a neutral on the table."""
    is_neutral = model in state.models and state.models[model].side == "neutral"
    return check_owner(state, "neutral" if is_neutral else opponent(side), model)


def check_spot(state: Battle, x: float, y: float, facing: float) -> Refusal | None:
    if not (isfinite(x) and isfinite(y) and 0 <= x <= state.board.size[0] and 0 <= y <= state.board.size[1]):
        return refuse("table", "That is off the table.")
    return None if -360 <= facing <= 360 else refuse("table", "A facing is from −360 to 360 degrees.")


def check_able(model: Model) -> Refusal | None:
    """Why a model can do nothing at all this turn."""
    if model.status != "standing":
        return refuse("injury", "{model} is {status}.", model=model, status=STATUS_NAMES[model.status])
    if model.fleeing:
        return refuse("all_alone", "{model} is fleeing.", model=model)
    if "rallied" in model.flags:
        return refuse("ruling", "{model} has only just rallied.", model=model)
    if "idle" in model.flags:
        return refuse("tests", "{model} does nothing this turn.", model=model)
    return None


def check_free(state: Battle, model: Model) -> Refusal | None:
    """Why a model cannot start a move. One that is stunned may be able to crawl."""
    if state.stirring is not None and model.id not in state.stirring:
        return refuse("move", "{model} has no part in this extra move.", model=model)
    if model.flags or model.fleeing or model.status != "standing":
        crawls = model.status == "stunned" and state.charts.injury.crawl and "idle" not in model.flags
        if not crawls and (refusal := check_able(model)):
            return refusal
        if "regrouped" in model.flags:
            return refuse("fleeing", "{model} has only just rallied.", model=model)
        if "moved" in model.flags or "held" in model.flags:
            return refuse("move", "{model} has had its move this turn.", model=model)
    if model.barred and (refusal := check_barred(model, "move")):
        return refusal
    if model.id in engagements(state) and (enemies := held_by(state, model)):
        return refuse("melee", "{model} is engaged with {enemy}.", model=model, enemy=enemies[0])
    return None


def check_wield(state: Battle, side: Side, action: Wield) -> Refusal | None:
    if refusal := check_owner(state, side, action.model):
        return refusal
    model = state.models[action.model]
    if action.grip not in model.kit.grips:
        return refuse("melee", "{model} cannot hold {grip}.", model=model, grip=action.grip)
    if engaged_with(state, model):
        return refuse("ruling", "{model} is engaged and keeps its weapons until it is free.", model=model)
    return check_able(model)


def in_striking_distance(state: Battle, side: Side) -> list[Model]:
    """A quick sieve: the models with an enemy near enough to be charged or to stop them running."""
    band = state.on_table(side)
    longest = max([charge_allowance(state, model) + model.shape.reach for model in band], default=0.0)
    reach = max(state.charts.run.enemy_within, longest + state.charts.charge.across_obstacle)
    near = state.remember(("in striking distance", side, reach), partial(state.bases.beside, side, reach))
    return [model for model in band if model.id in near] if near else []


def lazy_choices(
    near: Sequence[A], is_legal: Callable[[A], bool], sure: Sequence[Action] = (), models: Iterable[str] = ()
) -> tuple[LazyChoices[Action], LazyChoices[str]]:
    """A decision's `choices` and `models`, where it is slow to say which of the `near` actions are legal.
    Naming their `models` saves going through thousands."""
    choices: LazyChoices[Action] = LazyChoices(
        (*near, *sure, Done()),
        lambda action: isinstance(action, Done) or action in sure or is_legal(cast(A, action)),
    )
    models = tuple(models or dict.fromkeys([action.model for action in near]))
    return choices, LazyChoices(
        models, lambda model: any(is_legal(each) for each in near if each.model == model)
    )
