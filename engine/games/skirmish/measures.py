"""The lab's figures that only a skirmish has."""

from engine.core.figures import Figure, Measures, Part
from engine.core.paths import Keys
from engine.core.state import SIDES, Side
from engine.games.kind import Playtest
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.corrections.sections import sections_of
from engine.games.skirmish.events import AttackMade, ModelMoved, SpellCast
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.files.content import load_force
from engine.games.skirmish.scenario import zones
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.state import Skirmish
from engine.rules.figures import measured
from engine.rules.words.counts import Points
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


def idlers(game: Skirmish) -> dict[Side, dict[str, Part]]:
    acted = {event.model for event in game.events if isinstance(event, ModelMoved | AttackMade | SpellCast)}
    found: dict[Side, dict[str, Part]] = {side: {} for side in SIDES}
    for model in game.state.models.values():
        if model.side in found and not model.extra:
            idle, count = found[model.side].get(model.fighter.type, (0, 0))
            found[model.side][model.fighter.type] = idle + (model.id not in acted), count + 1
    return found


def is_unused(scenario: Scenario, keys: Keys) -> bool:
    return keys[0] == "zones" and zones.is_unused(keys[1], scenario.zones.kind)


def is_idle(scenario: Scenario, keys: Keys) -> bool:
    """Whatever is given out when the game is over comes too late, and points count only if a rule asks."""
    match keys:
        case ("score", "objective", *_):
            return True
        case ("score", *_):
            return not any(scenario.book.words(Points))
        case ("rules", int(number), *_):
            return scenario.rules[number].when.at == "game_end"
        case ("time", "round_cap_without_humans"):
            return bool(scenario.time.round_cap)
    return keys[0] == "experience" or is_unused(scenario, keys)


def chart_labels(charts: Charts) -> dict[Keys, str]:
    labels = dict[Keys, str]()
    for section in sections_of(charts):
        labels |= {cell.keys: cell.label for cell in section.cells} | {(section.key,): section.title}
    return labels


PLAYTEST = Playtest(
    seen=seen,
    round_cap="time.round_cap",
    fielded=lambda name, setup: load_force(name, setup.charts),
    cost=lambda force: force.cost,
    idlers=idlers,
    is_unused=is_unused,
    is_idle=is_idle,
    chart_labels=chart_labels,
)
