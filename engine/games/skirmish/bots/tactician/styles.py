"""The style that the plain tactician takes. It looks again at every decision, so it changes its mind."""

from __future__ import annotations

from functools import cache

from msgspec.structs import replace

from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.bots.doctrine import Doctrine, doctrine
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.state import Battle

_OUTSHOOTS, _A_VOLLEY = 2.0, 9
"""A side outshoots another with so many times its Ballistic Skill in shooters, and this much more."""
_OF_THE_SCENARIO = (
    "errands",
    "fear_in_a_push",
    "inward",
    "locked",
    "keeps_standard",
    "patience",
    "idling",
    "lingers",
    "holds_gates",
    "besieges",
    "walks_round",
)
"""Whatever its style of fighting, it keeps these usual habits."""


def _fire(view: Battle) -> dict[Side, int]:
    """Of those with a weapon that reaches well beyond a charge."""
    weapons, fire = view.charts.weapons, dict[Side, int].fromkeys((*SIDES, "neutral"), 0)
    for model in view.models.values():
        for name in model.kit.missiles if model.on_table else ():
            if weapons[name].range > 3 * model.profile.move:
                fire[model.side] += model.profile.ballistic_skill
                break
    return fire


def style_for(view: Battle, side: Side) -> str:
    """Whoever has the worse of the shooting must close, and the other should not."""
    fire = _fire(view)
    own, enemy = fire[side], fire[opponent(side)]
    if enemy >= _OUTSHOOTS * own + _A_VOLLEY:
        return "rush"
    has_errands = wishes_of(view, side).token_worth > 1
    return "shoot" if own >= _OUTSHOOTS * enemy + _A_VOLLEY and not has_errands else "usual"


def doctrine_for(view: Battle, side: Side) -> Doctrine:
    wishes = wishes_of(view, side)
    return _adapted(style_for(view, side), bool(wishes.lays_tokens and wishes.deposit))


@cache
def _adapted(style: str, is_a_race_for_tokens: bool) -> Doctrine:
    kept = {habit: getattr(doctrine.named["usual"], habit) for habit in _OF_THE_SCENARIO}
    return replace(doctrine.named[style], **kept, stakes_a_zone=is_a_race_for_tokens)
