"""What going first or attacking is worth, apart from the strength of those who happened to do it."""

from __future__ import annotations

from collections import Counter
from math import fsum

from engine.lab.job import Job, of_side, trades_forces
from engine.lab.records import Record
from engine.text.language import later, tr

_SELDOM, _FEW = 0.1, 5
"""With less of the games than this on one hand, and fewer than so many, hardly anything can be compared."""
_ENOUGH, _WORTH_TELLING = 20, 0.03
_ALLOWED_FOR = {
    "first_wins": later("One side went first more often than the other, and this verdict allows for that."),
    "attacker_wins": later("One side attacked more often than the other, and this verdict allows for that."),
}
_TIED = {
    "first_wins": later(
        "One of the two went first in nearly every game, so its strength cannot be told from the first "
        "turn's; a review can."
    ),
    "attacker_wins": later(
        "One of the two attacked in nearly every game, so its strength cannot be told from the role's; a "
        "review can."
    ),
}
ADVANTAGES = tuple(_TIED)


class Advantage:
    """How often the side that has it wins a decided game, as if each entrant had it equally often.

    The smaller force may go first more often, or always defend. If it is the weaker too, a plain count
    would blame the first turn or the role. `key` is the figure.
    """

    def __init__(self, key: str, job: Job, variant: int) -> None:
        self.key, setup = key, job.variants[variant].opened()
        alike = all(of_side(each, "red") == of_side(each, "blue") for each in (setup.seats, setup.forces))
        self._kinds = 1 if alike else 4 if trades_forces(job, setup) else 2
        """Of holder: each bot with each force that it leads."""
        self._wins, self._games = Counter[tuple[bool, bool]](), Counter[tuple[bool, bool]]()

    def add(self, record: Record) -> None:
        won, decided = record.figures.get(self.key, (0, 0))
        if not decided:
            return
        red_won = record.winner == "red"
        red_force_won = record.figures.get("red_force_wins", (red_won,))[0]
        holder = (won == red_won, won == red_force_won) if self._kinds > 1 else (True, True)
        self._wins[holder] += round(won)
        self._games[holder] += 1

    @property
    def decided(self) -> int:
        return self._games.total()

    @property
    def is_tied(self) -> bool:
        """To one bot or force. Then `share` is the plain one."""
        rarest = min(self._games.values()) if len(self._games) == self._kinds else 0
        return rarest < _FEW and rarest * self._kinds / 2 < _SELDOM * self.decided

    @property
    def share(self) -> float:
        if self.is_tied or not self.decided:
            return self._plain_share
        return fsum(self._wins[holder] / games for holder, games in self._games.items()) / self._kinds

    @property
    def _plain_share(self) -> float:
        return self._wins.total() / self.decided if self.decided else 0.5

    @property
    def tries(self) -> float:
        """As many games as would make `share` so sure, if each holder had as many."""
        return self.decided if self.is_tied else self._evened

    @property
    def _evened(self) -> float:
        if len(self._games) < self._kinds:
            return self.decided
        return self._kinds**2 / fsum(1 / games for games in self._games.values())

    @property
    def worth_of_a_game(self) -> float:
        """What a game is worth toward `share`: 1, or less where one holder seldom has it."""
        return self._evened / self.decided if self.decided else 1.0

    def counts(self) -> tuple[int, int]:
        """The wins and `tries`, in whole games."""
        return round(self.share * round(self.tries)), round(self.tries)

    def remarks(self) -> list[str]:
        """What a reader of `share` should know, if anything."""
        if self.is_tied:
            return [tr(_TIED[self.key])] * (self.decided >= _ENOUGH)
        return [tr(_ALLOWED_FOR[self.key])] * (abs(self.share - self._plain_share) >= _WORTH_TELLING)
