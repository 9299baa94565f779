"""Task cards in words. The text is made from the data that the engine checks."""

from __future__ import annotations

from engine.core.decisions import SECRET, inches
from engine.core.state import Side, opponent
from engine.core.words import listed, spaced
from engine.skirmish.cards import Deed, Task, TaskCard
from engine.skirmish.state import Battle
from engine.skirmish.tasks import NEEDS_A_WIN, Standing, controlled, progress

_WHO = {"standard": "standard bearer", "large": "Large model"}
_FAILED: dict[Deed, str] = {
    "put_out": "None is left to put out",
    "reach": "None can get there",
    "duel": "No heroes are left to meet",
    "win_walking": "A model ran",
    "win_unshot": "A model shot",
    "win_early": "Too late",
    "first_blood": "The enemy was first",
    "unbroken": "One is out of action",
}
_IMPOSSIBLE: dict[Deed, str] = {
    "put_out": "the enemy has none",
    "reach": "none of yours can go",
    "control": "none on the table",
    "win_unshot": "no missile weapon",
    "unbroken": "you have none",
}


def card_name(state: Battle, card: str) -> str:
    return "a secret task" if card == SECRET else state.charts.tasks[card].name


def card_text(card: TaskCard) -> str:
    who = listed((_WHO.get(name, name) for name in card.who), "or")
    kinds = listed((f"{spaced(kind)}s" for kind in card.kinds), "or")
    return {
        "put_out": f"Take out an enemy {who}.",
        "reach": f"Bring your {who} wholly into the enemy's zone.",
        "control": (
            f"At the end, control more {kinds}: have more standing models within {inches(card.within)} of "
            "one."
        ),
        "duel": "Charge an enemy hero with a hero, and take it out in single combat.",
        "win_walking": "Win without any of your models running.",
        "win_unshot": "Own a missile weapon, and win without shooting.",
        "win_early": f"Win before round {card.round} ends.",
        "first_blood": "Be the first side to take out an enemy model.",
        "unbroken": f"End the game with no {who} of yours out of action.",
    }[card.deed]


def task_progress(state: Battle, task: Task, side: Side) -> tuple[Standing, str]:
    """How a card that can be read stands for one side, with a few words on it."""
    if task.done_by:
        return (
            ("done", "Completed")
            if side in task.done_by
            else ("failed", f"Taken by {opponent(side).title()}")
        )
    card = state.charts.tasks[task.card]
    standing, models = progress(state, card, side)
    if standing == "impossible":
        return standing, f"Impossible: {_IMPOSSIBLE[card.deed]}"
    if standing == "failed":
        return standing, f"Failed: {_FAILED[card.deed].lower()}"
    if state.outcome:
        return "failed", "Not completed"
    if card.deed == "control":
        held = controlled(state, card)
        return standing, f"Holds {held[side]}, the enemy {held[opponent(side)]}"
    if card.deed in NEEDS_A_WIN:
        return standing, "On course; needs the win"
    if standing == "holds":
        return standing, "Holds so far"
    if card.deed == "duel" and models:
        return standing, f"{models[0].name} duels {models[1].name}"
    if card.deed == "reach" and (placed := [model for model in models if model.on_table]):
        zone = state.zone(opponent(side)).area
        far, name = min((zone.overhang(model.shape), model.name) for model in placed)
        return standing, f"{name} has {inches(max(far, 0.1))} to go"
    return standing, f"Wanted: {listed((model.name for model in models), 'or')}" if models else "Open"
