"""The figures that the lab reports. Each is a sum over games, divided by another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from engine.core.figures import Figure
from engine.games.registry import KINDS
from engine.rules.figures import ATTACKER_WINS, figure_named
from engine.text.language import later, tr

_STANDING = {
    "red_wins": Figure(later("Red wins"), later("Of all games."), "rate"),
    "blue_wins": Figure(later("Blue wins"), later("Of all games."), "rate"),
    "nobody_wins": Figure(later("Nobody wins"), later("Both lose, they draw, or time is called."), "rate"),
    "first_wins": Figure(
        later("The first side wins"), later("Of decided games. 50% is no advantage."), "rate"
    ),
    "red_table_wins": Figure(
        later("The side that sat as Red wins"),
        later("Of decided games. The two take turns to sit as Red, so this is about the seat."),
        "rate",
    ),
    "red_force_wins": Figure(
        later("Red's own force wins"), later("Of decided games, whichever bot led it."), "rate"
    ),
    "rounds": Figure(later("Length"), later("Rounds or turns played.")),
    "red_score": Figure(later("Red's score"), later("On average.")),
    "blue_score": Figure(later("Blue's score"), later("On average.")),
    "lead": Figure(later("Red's lead"), later("Its score less the other side's."), "signed"),
    "spread": Figure(later("Spread of the scores"), later("The higher score less the lower.")),
}
_STANDING |= {key: figure for kind in KINDS.values() for key, figure in kind.figures.items()} | ATTACKER_WINS
_RANKS = {key: rank for rank, key in enumerate(_STANDING)}
_RANKS["attacker_wins"] = _RANKS["first_wins"]


_OF_ENTRANTS = {
    "wins": later("Wins: {who}"),
    "score": later("Score: {who}"),
    "lead": later("Lead: {who}"),
    "early_points": later("Lost by the end of turn 2: {who}"),
    "early_share": later("Share lost by then: {who}"),
}


def figure_of(key: str, entrants: Mapping[str, str] | None = None) -> Figure:
    """In the player's language. The names of the `entrants` stand in for their colours."""
    if not (figure := _STANDING.get(key)):
        return figure_named(key)
    names = (
        tr(_OF_ENTRANTS[what], who=name)
        for side, name in (entrants or {}).items()
        if (what := ("red_lead" if key == "lead" else key).partition(f"{side}_")[2]) in _OF_ENTRANTS
    )
    return figure._replace(name=next(names, None) or tr(figure.name), about=tr(figure.about))


def in_order(*found: Iterable[str]) -> list[str]:
    """The keys of several variants' figures, each once. A scenario's own come last."""
    keys = dict.fromkeys(key for keys in found for key in keys)
    return sorted(keys, key=lambda key: _RANKS.get(key, len(_RANKS)))


def is_in_every_game(key: str) -> bool:
    """Whether the table of games says it already, by its columns for the winner, rounds and scores."""
    return key != "attacker_wins" and _RANKS.get(key, len(_RANKS)) <= _RANKS["spread"]
