"""The lab's figures that only a skirmish has."""

from engine.core.figures import Figure, Measures
from engine.games.skirmish.state import Skirmish
from engine.rules.figures import measured
from engine.text.language import later

FIGURES = {
    "tasks_done": Figure(later("Tasks completed"), later("Of the cards in play at the end."), "share"),
}


def measure(game: Skirmish) -> Measures:
    state = game.state
    assert game.outcome
    cards = [(state.charts.tasks[task.card].name, bool(task.done_by)) for task in state.tasks]
    tasks = {name: (sum(other == name for other, _ in cards), cards.count((name, True))) for name, _ in cards}
    figures = measured(state.scenario.book, state.ledger, game.events, game.outcome.winner)
    if cards:
        figures["tasks_done"] = sum(done for _, done in cards), len(cards)
    return Measures(figures, tasks)
