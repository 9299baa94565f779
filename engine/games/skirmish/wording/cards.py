"""Task cards in words. The text is made from the data that the engine checks."""

from __future__ import annotations

from engine.core.decisions import SECRET, inches
from engine.core.state import Side, opponent
from engine.core.terms import ground_name, side_name
from engine.games.skirmish.cards import Deed, Task, TaskCard
from engine.games.skirmish.names import WHO_NAMES
from engine.games.skirmish.state import Battle
from engine.games.skirmish.tasks import NEEDS_A_WIN, Standing, controlled, progress
from engine.text.language import later, spoken, tr, trc
from engine.text.words import listed

_FAILED: dict[Deed, str] = {
    "put_out": later("Failed: none is left to put out"),
    "reach": later("Failed: none can get there"),
    "duel": later("Failed: no heroes are left to meet"),
    "win_walking": later("Failed: a model ran"),
    "win_unshot": later("Failed: a model shot"),
    "win_early": later("Failed: too late"),
    "first_blood": later("Failed: the enemy was first"),
    "unbroken": later("Failed: one is out of action"),
}
_IMPOSSIBLE: dict[Deed, str] = {
    "put_out": later("Impossible: the enemy has none"),
    "reach": later("Impossible: none of yours can go"),
    "control": later("Impossible: none on the table"),
    "win_unshot": later("Impossible: no missile weapon"),
    "unbroken": later("Impossible: you have none"),
}


def card_name(state: Battle, card: str) -> str:
    return tr("a secret task") if card == SECRET else spoken(state.charts.tasks[card])


def card_text(card: TaskCard) -> str:
    who = listed((WHO_NAMES[name] for name in card.who), "or")
    kinds = listed((trc("kinds of terrain", "{kind}s", kind=ground_name(kind)) for kind in card.kinds), "or")
    return {
        "put_out": tr("Take out an enemy {who}.", who=who),
        "reach": tr("Bring your {who} wholly into the enemy's zone.", who=who),
        "control": tr(
            "At the end, control more {kinds}: have more standing models within {within} of one.",
            kinds=kinds,
            within=inches(card.within),
        ),
        "duel": tr("Charge an enemy hero with a hero, and take it out in single combat."),
        "win_walking": tr("Win without any of your models running."),
        "win_unshot": tr("Own a missile weapon, and win without shooting."),
        "win_early": tr("Win before round {round} ends.", round=card.round),
        "first_blood": tr("Be the first side to take out an enemy model."),
        "unbroken": tr("End the game with no {who} of yours out of action.", who=who),
    }[card.deed]


def task_progress(state: Battle, task: Task, side: Side) -> tuple[Standing, str]:
    """How a card that can be read stands for one side, with a few words on it."""
    if side in task.done_by:
        return "done", tr("Completed")
    if task.done_by:
        return "failed", tr("Taken by {enemy}", enemy=side_name(opponent(side)))
    card = state.charts.tasks[task.card]
    standing, models = progress(state, card, side)
    if standing == "impossible":
        return standing, tr(_IMPOSSIBLE[card.deed])
    if standing == "failed":
        return standing, tr(_FAILED[card.deed])
    if state.outcome:
        return "failed", tr("Not completed")
    if card.deed == "control":
        held = controlled(state, card)
        return standing, tr("Holds {own}, the enemy {enemy}", own=held[side], enemy=held[opponent(side)])
    if card.deed in NEEDS_A_WIN:
        return standing, tr("On course; needs the win")
    if standing == "holds":
        return standing, tr("Holds so far")
    if card.deed == "duel" and models:
        return standing, tr("{model} duels {foe}", model=models[0], foe=models[1])
    if card.deed == "reach" and (placed := [model for model in models if model.on_table]):
        zone = state.zone(opponent(side)).area
        far, name = min((zone.overhang(model.shape), model.spoken()) for model in placed)
        return standing, tr("{name} has {far} to go", name=name, far=inches(max(far, 0.1)))
    return standing, tr("Wanted: {models}", models=listed(models, "or")) if models else trc("task", "Open")
