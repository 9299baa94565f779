"""Which games a search plays, and which values it takes for the fairest.

It goes in rounds, so that it can stop at any time and go on later. Each round gives its games to the values
that could still be the fairest, and then tries the leader on fresh seeds, which never count toward leading.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import hypot, prod, sqrt

from engine.core.errors import BadInput, folded
from engine.games.registry import AnySetup
from engine.lab.advantage import ADVANTAGES, Advantage
from engine.lab.job import MOST_GAMES, MOST_TRIED, Fixture, Job, make_job
from engine.lab.records import Record
from engine.lab.statistics import Estimate, wilson
from engine.lab.study import Study
from engine.text.language import tr

USUAL_MINUTES = 5
Values = dict[str, str]
_LEANINGS = (*ADVANTAGES, "red_table_wins")
_FRESH = MOST_GAMES
"""The number of the first game that no search reaches."""
_AT_A_TIME, _SMALLEST_ROUND, _GROWTH = 4, 24, 0.25
"""Four games have every seating. A round is this share of all before it."""
_HOPE, _CAUTION = 2.5, 0.5
"""How many times 1/√games a value may be fairer than it looks, and is taken to be less fair.
Both were found by simulation."""
_TO_COMPARE = 40
"""Games that the scenario as it stands gets in time, however unfair it is."""
_NO_WINNER = 2
"""How much worse a game is that nobody can win than one that the first side always wins."""


class Trial:
    """Some games of one combination of values."""

    def __init__(self, job: Job, variant: int) -> None:
        self.games = 0
        self.advantages = {key: Advantage(key, job, variant) for key in ADVANTAGES}
        self._hits, self._tries = Counter[str](), Counter[str]()

    def add(self, record: Record) -> None:
        """A game that ends in an error has no winner either."""
        self.games += 1
        for advantage in self.advantages.values():
            advantage.add(record)
        parts = {key: record.figures[key] for key in _LEANINGS if key in record.figures}
        parts["red_wins"] = record.winner == "red", record.winner is not None
        parts["nobody_wins"] = record.winner is None, 1
        for key, (hit, tries) in parts.items():
            self._hits[key] += round(hit)
            self._tries[key] += round(tries)

    def counts(self, key: str) -> tuple[int, int]:
        if advantage := self.advantages.get(key):
            return advantage.counts()
        return self._hits[key], self._tries[key]

    def figures(self, keys: Sequence[str]) -> dict[str, Estimate]:
        return {key: self._estimate(key) for key in (*keys, "nobody_wins") if self._tries[key]}

    def _estimate(self, key: str) -> Estimate:
        if each := self.advantages.get(key):
            return wilson(each.share * each.tries, each.tries)._replace(games=each.decided)
        return wilson(*self.counts(key))

    def _lead(self, key: str) -> float:
        """The wins less the losses."""
        if each := self.advantages.get(key):
            return (2 * each.share - 1) * each.decided
        return 2 * self._hits[key] - self._tries[key]

    def unfairness(self, keys: Sequence[str]) -> float:
        """0 is even in every way with a winner every time, 1 is a side that always wins, and a game that
        nobody can win is worse than any."""
        return (hypot(*map(self._lead, keys)) + _NO_WINNER * self._hits["nobody_wins"]) / max(1, self.games)


def balance_of(
    given: AnySetup,
    varied: Sequence[tuple[str, Sequence[str]]],
    setup_with: Callable[[Values], AnySetup],
    seed: int,
    games: int = MOST_GAMES,
) -> Balance:
    """Of every combination of the values."""
    keys = [key for key, _ in varied]
    for place, key in enumerate(keys):
        if folded(key) in map(folded, keys[:place]):
            raise BadInput(tr("it is varied twice"), place=key)
    choices = [list(dict.fromkeys(values)) for _, values in varied]
    if (count := prod(map(len, choices))) > MOST_TRIED:
        cause = tr(
            "there are {count} combinations of values; the limit is {most}", count=count, most=MOST_TRIED
        )
        raise BadInput(cause, place=", ".join(keys))
    tried = [dict(zip(keys, values, strict=True)) for values in product(*choices)]
    setups = [(", ".join(values.values()), setup_with(values)) for values in tried]
    job = make_job(setups, games, seed, varied=", ".join(keys), purpose="balance")
    return Balance(job, tried, given, [setup for _, setup in setups])


def _game(setup: AnySetup) -> object:
    return setup.scenario, setup.charts, setup.forces, setup.seats


class Balance(Study):
    """`tried` has the values of each variant, and `given` is the game as it stands. `standing` is the
    variant that is the same, if one is.

    `keys` are the figures that should be a half. The wins of the forces are among them only if the search
    changes a force.
    """

    def __init__(
        self, job: Job, tried: Sequence[Values], given: AnySetup, setups: Sequence[AnySetup]
    ) -> None:
        super().__init__(job)
        self.tried, self.given, self.setups = tried, given, setups
        changes_a_force = any(setup.forces != setups[0].forces for setup in setups)
        self.keys = (*_LEANINGS, *["red_wins"] * changes_a_force)
        self.standing = next((n for n, setup in enumerate(setups) if _game(setup) == _game(given)), None)
        self.searched, self.fresh = ([Trial(job, n) for n in range(len(tried))] for _ in range(2))
        self._confirmed: int | None = None
        self._planned = deque(self._opening())

    @property
    def best(self) -> int | None:
        """The last leader to have had its fresh games; or before that, the one that leads."""
        if self._confirmed is None and self.games:
            return self._leader()
        return self._confirmed

    def ranking(self) -> list[int]:
        """Those that have been played, the best first."""
        played = (n for n, trial in enumerate(self.searched) if trial.games)
        return sorted(played, key=lambda n: (n != self._confirmed, self._bound(n, _CAUTION)))

    def ahead(self) -> list[Fixture]:
        return list(self._planned)

    def add(self, records: list[Record]) -> None:
        super().add(records)
        (record,), is_fresh = records, self._planned.popleft()[1] >= _FRESH
        (self.fresh if is_fresh else self.searched)[record.variant].add(record)
        if self._planned:
            return
        if not is_fresh:
            self._planned.extend(self._confirming(self._leader()))
        if not self._planned:
            self._confirmed = self._leader()
            self._planned.extend(self._searching())

    def _bound(self, variant: int, margin: float, more: int = 0) -> float:
        trial = self.searched[variant]
        worth = min(each.worth_of_a_game for each in trial.advantages.values())
        return trial.unfairness(self.keys) + margin / sqrt((trial.games + more) * worth)

    def _leader(self) -> int:
        played = (n for n, trial in enumerate(self.searched) if trial.games)
        return min(played, key=lambda n: self._bound(n, _CAUTION))

    def _round_size(self) -> int:
        searched = sum(trial.games for trial in self.searched)
        return max(_SMALLEST_ROUND, round(_GROWTH * searched / _AT_A_TIME) * _AT_A_TIME)

    def _opening(self) -> Iterator[Fixture]:
        return ((variant, number) for number in range(_AT_A_TIME) for variant in range(len(self.tried)))

    def _searching(self) -> Iterator[Fixture]:
        given = [0] * len(self.tried)
        for turn in range(self._round_size() // _AT_A_TIME):
            variant = min(range(len(given)), key=lambda n: self._bound(n, -_HOPE, given[n]))
            if not turn and self.standing is not None and self.searched[self.standing].games < _TO_COMPARE:
                variant = self.standing
            start = self.searched[variant].games + given[variant]
            yield from ((variant, start + number) for number in range(_AT_A_TIME))
            given[variant] += _AT_A_TIME

    def _confirming(self, variant: int) -> Iterator[Fixture]:
        """Up to half as many as it has had in the search, but never more than a round."""
        done, wanted = self.fresh[variant].games, self.searched[variant].games // 2 + _AT_A_TIME
        count = min(wanted - done, self._round_size()) // _AT_A_TIME * _AT_A_TIME
        return ((variant, _FRESH + done + number) for number in range(count))
