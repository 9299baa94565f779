"""What the words of the vocabulary may ask of Team Operations."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from engine.core.errors import folded
from engine.core.state import Side
from engine.games.operations.measuring import engaged_with
from engine.games.operations.state import SCORE_LINES, Battle
from engine.games.operations.steps import Phase
from engine.games.operations.talents import may
from engine.games.operations.units import Model
from engine.geometry.areas import Area
from engine.rules.ledger import View
from engine.rules.now import Eyes, Located, Now, State
from engine.rules.values import KEYWORD_NAMES, PHASE_WORDS
from engine.rules.when import MOMENTS
from engine.text.language import later

_KEYWORDS = {
    "infantry": later("infantry model", "keyword"),
    "vehicle": later("vehicle", "keyword"),
    "walker": later("walker", "keyword"),
    "monster": later("monster", "keyword"),
    "character": later("character", "keyword"),
    "psyker": later("psyker", "keyword"),
    "fly": later("model that can fly", "keyword"),
    "aircraft": later("aircraft", "keyword"),
    "transport": later("transport", "keyword"),
    "warlord": later("warlord", "keyword"),
    "leader": later("leader", "role"),
    "hero": later("hero", "role"),
}
_SYNONYMS = {"leader": "warlord", "hero": "character"}
"""So that a rule that was written for a skirmish plays here too."""
_PHASE_NAMES = {
    "moves": later("movement", "phase"),
    "psychic": later("psychic", "phase"),
    "shooting": later("shooting", "phase"),
    "charges": later("charge", "phase"),
    "combat": later("close combat", "phase"),
}
PHASES: dict[str, str] = {
    Phase.MOVE: "moves",
    Phase.PSYCHIC: "psychic",
    Phase.WITCHFIRE: "psychic",
    Phase.SHOOT: "shooting",
    Phase.CHARGE: "charges",
    Phase.FIGHTS: "combat",
}
"""What a rule calls each step that it can wait for."""
KEYWORD_NAMES.update(_KEYWORDS | KEYWORD_NAMES)
PHASE_WORDS.update(_PHASE_NAMES | PHASE_WORDS)


def lines_of(state: Battle, side: Side) -> dict[str, int]:
    """A side's points on each line of the score, without the referee's."""
    own = (line for line in state.scenario.book.score_lines if line not in SCORE_LINES)
    return state.score[side] | {line: state.ledger.points.get((line, side), 0) for line in own}


def total(state: Battle, side: Side) -> int:
    return sum(lines_of(state, side).values()) + state.adjusted.get(side, 0)


@lru_cache(maxsize=1024)
def _keywords(
    listed: tuple[str, ...], names: tuple[str, ...], roles: tuple[tuple[str, bool], ...]
) -> frozenset[str]:
    own = {*listed, *map(folded, names)} - dict(roles).keys()
    own.update(role for role, has in roles if has)
    return frozenset(own | {word for word, meant in _SYNONYMS.items() if meant in own})


class OperationsEyes(Eyes[Battle, Model]):
    game = "operations"
    # Units are hit and not models, and no side routs.
    moments = tuple(moment for moment in MOMENTS if moment not in ("hit", "was_hit", "fled", "rout"))
    phases = tuple(_PHASE_NAMES)
    keywords = _KEYWORDS
    characteristics = ("S", "T", "W", "Ld")

    def place(self, state: Battle, name: str) -> Located:
        return state.scenario.book.place(name)

    def keywords_of(self, state: Battle, model: Model) -> frozenset[str]:
        sheet, kind = state.units[model.home].sheet, model.type
        roles = (
            ("warlord", sheet.warlord),
            ("transport", kind.capacity > 0),
            ("aircraft", kind.min_move > 0),
        )
        return _keywords(kind.keywords, (kind.name, sheet.name), roles)

    def is_in(self, state: Battle, model: Model, condition: State) -> bool:
        """A unit that is falling back is down."""
        unit = state.units[model.unit]
        match condition:
            case "standing":
                return model.on_table and not unit.broken
            case "down":
                return model.on_table and unit.broken
            case "engaged":
                return model.on_table and bool(engaged_with(state, unit))
            case "free":
                return model.on_table and not (unit.broken or engaged_with(state, unit))
            case "waiting" | "reserve":
                return model.wounds > 0 and unit.where == condition
            case "out":
                return not (model.wounds or model.left)
            case "left":
                return model.left
            case "in_play":
                return model.wounds > 0
        return model.on_table or condition == "any"

    def group(self, state: Battle, model: Model) -> Sequence[Model]:
        """With those that it has lost, so that a unit's first model is always the same."""
        return [state.models[f"{model.home}.{n}"] for n in range(1, state.units[model.home].size + 1)]

    def secures(self, state: Battle, model: Model) -> bool:
        return may(state, model, "secure_objectives")

    def zone(self, state: Battle, side: Side) -> Area | None:
        return state.zone(side)

    def own_edge(self, state: Battle, side: Side) -> str:
        return state.map.own_edge(side)

    def carriers(self, state: Battle) -> Sequence[Model]:
        return [state.models[model] for model in state.carried.values() if state.models[model].on_table]

    def points(self, state: Battle, side: Side) -> int:
        return total(state, side)

    def line(self, state: View, side: Side, line: str) -> int:
        assert isinstance(state, Battle)
        return lines_of(state, side).get(line, 0)

    def fixed_pieces(self, state: Battle) -> int:
        return len(state.board.features)

    def felled_by(self, state: Battle, model: Model) -> Side | None:
        return state.models[model.removed_by].side if model.removed_by else None

    def first_blood(self, state: Battle) -> Side | None:
        return state.first_blood

    def ran_out(self, state: Battle, reason: str) -> bool:
        return any(ending.key == reason for ending in state.scenario.book.endings_at.get("last_round", ()))


EYES = OperationsEyes()


def seen(state: Battle, side: Side | None = None) -> Now:
    """For reading the rules, which changes nothing."""
    return Now(EYES, state, side)


def battle(now: Now) -> Battle:
    assert isinstance(now.state, Battle)
    return now.state
