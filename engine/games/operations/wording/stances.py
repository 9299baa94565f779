"""What a unit that has been made ready will do, and when."""

from engine.games.operations.editions.eighth.stratagems import STRATAGEMS, cost_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Stance
from engine.text.language import later, tr

_TEXTS = {
    "reroll": later("When its next charge or psychic test fails, it re-rolls a die, if that could help."),
    "pass_morale": later("It passes its next morale test."),
    "fight_next": later("It fights straight after an enemy charger has."),
    "go_to_ground": later(
        "When it is next shot at it takes better cover. It then makes only snap shots, and does not move "
        "or charge."
    ),
    "jink": later("When it is next shot at it swerves for a cover save. It then makes only snap shots."),
}


def stance_text(state: Battle, stance: Stance) -> str:
    costs = [
        tr("Command points: {cost}.", cost=cost_of(state, each)) for each in STRATAGEMS if each == stance
    ]
    return " ".join((tr(_TEXTS[stance]), *costs))
