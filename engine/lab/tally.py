"""The running totals of a job. They take the same room however many games there are."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from engine.games.registry import AnySetup
from engine.lab.advantage import ADVANTAGES, Advantage
from engine.lab.figures import figure_of, in_order
from engine.lab.job import Fixture, Job
from engine.lab.onlooker import round_cap
from engine.lab.records import Record
from engine.lab.statistics import RISK, Estimate, Moments, beyond_luck
from engine.lab.study import Study
from engine.rules.words.keeping_count import Score
from engine.text.language import later

_ERRORS_LISTED = 20
_EARLY_LOOKS = 10
"""Looking after each of some hundreds of games gives luck about so many times the chance."""


class Tally:
    """One variant's games. `games` includes those with `errors`, which count toward nothing else."""

    def __init__(self, job: Job, variant: int) -> None:
        self.games = self.errors = self.decisions = 0
        self.advantages = [Advantage(key, job, variant) for key in ADVANTAGES]
        self._bounds = _bounds(job.variants[variant].opened())
        self.faults: list[Record] = []
        self.wins = dict.fromkeys(("red", "blue", "none"), 0)
        self.endings, self.losses = Counter[str](), Counter[str]()
        self.rounds, self.margins = Counter[int](), Counter[int]()
        self.tasks_drawn, self.tasks_done = Counter[str](), Counter[str]()
        self.moves, self.deaths = Counter[int](), Counter[int]()
        self._moments: dict[str, Moments] = defaultdict(Moments)
        self._examples: dict[tuple[int, int], int] = {}
        """The first game of each length and margin."""

    def add(self, record: Record) -> None:
        self.games += 1
        self.decisions += record.decisions
        if record.error:
            self.errors += 1
            self.faults += [record] * (len(self.faults) < _ERRORS_LISTED)
            return
        self.wins[record.winner or "none"] += 1
        self.endings[record.reason] += 1
        self.rounds[record.rounds] += 1
        self.margins[record.margin] += 1
        self.losses.update(record.losses)
        self.moves.update(record.moves)
        self.deaths.update(record.deaths)
        self.tasks_drawn.update({card: drawn for card, (drawn, _) in record.tasks.items()})
        self.tasks_done.update({card: done for card, (_, done) in record.tasks.items()})
        self._examples.setdefault((record.rounds, record.margin), record.number)
        for key, part in record.figures.items():
            self._moments[key].add(part)
        for advantage in self.advantages:
            advantage.add(record)

    def figures(self) -> dict[str, Estimate]:
        found = {key: self._moments[key].estimate(figure_of(key).kind) for key in in_order(self._moments)}
        return {key: self._possible(key, estimate) for key, estimate in found.items() if estimate}

    def _possible(self, key: str, estimate: Estimate) -> Estimate:
        """An interval does not reach past what the figure can be."""
        figure, (value, low, high, _) = figure_of(key), estimate
        usual = -inf if figure.kind == "signed" else 0.0, 1.0 if figure.is_percentage else inf
        least, most = self._bounds.get(key, usual)
        return estimate._replace(low=max(low, min(least, value)), high=min(high, max(most, value)))

    def examples(self) -> dict[str, int]:
        """The numbers of a typical game and of the extreme ones, each once. An entrant's best goes
        by its side."""
        if not (kinds := self._examples):
            return {}
        rounds = _median(self.rounds)
        margin = _median(
            sum((Counter({abs(lead): count}) for lead, count in self.margins.items()), Counter[int]())
        )
        picks = {
            later("Typical"): min(
                kinds, key=lambda kind: (abs(kind[0] - rounds), abs(abs(kind[1]) - margin))
            ),
            "red": max(kinds, key=lambda kind: kind[1]),
            "blue": min(kinds, key=lambda kind: kind[1]),
            later("Shortest"): min(kinds),
            later("Longest"): max(kinds),
        }
        names = {kinds[kind]: name for name, kind in reversed(picks.items())}
        return {name: kinds[kind] for name, kind in picks.items() if names[kinds[kind]] == name}


def _bounds(setup: AnySetup) -> dict[str, tuple[float, float]]:
    """The least and the most of the figures that a scenario sets limits to."""
    book = setup.scenario.book
    only_adds = all(word.points >= 0 for word in book.words(Score))
    lines = {f"line:{line}": (0.0, inf) for line in book.score_lines if only_adds}
    return lines | {"rounds": (0.0, round_cap(setup) or inf)}


def _within(difference: Estimate, of_shares: bool) -> Estimate:
    return (
        difference._replace(low=max(difference.low, -1.0), high=min(difference.high, 1.0))
        if of_shares
        else difference
    )


def _median(counts: Counter[int]) -> int:
    left = counts.total() / 2
    return next(value for value in sorted(counts) if (left := left - counts[value]) <= 0)


def _course(record: Record) -> object:
    return record.decisions, record.figures, record.moves, record.deaths


class Change(NamedTuple):
    """A difference between two variants. It is `shown` if its chance of being `luck` is small, considering
    how many there are."""

    estimate: Estimate
    luck: float
    shown: bool


class Results(Study):
    """Takes a game of each variant at a time."""

    def __init__(self, job: Job) -> None:
        super().__init__(job, len(job.variants))
        self.tallies = [Tally(job, variant) for variant in range(len(job.variants))]
        self._pairs: list[dict[str, Moments]] = [defaultdict(lambda: Moments(2)) for _ in job.variants[1:]]
        self._changed = set[int]()

    def ahead(self) -> Iterator[Fixture]:
        numbers = range(self.games, self.job.games)
        return ((variant, number) for number in numbers for variant in range(self.at_once))

    def add(self, records: list[Record]) -> None:
        super().add(records)
        for tally, record in zip(self.tallies, records, strict=True):
            tally.add(record)
        for pairs, other in zip(self._pairs, records[1:], strict=True):
            for key in filter(other.figures.__contains__, records[0].figures):
                pairs[key].add(records[0].figures[key], other.figures[key])
        self._changed.update(each.variant for each in records if _course(each) != _course(records[0]))

    def is_unchanged(self, variant: int) -> bool:
        """Whether each of its games went as the first variant's did, move for move."""
        return variant not in self._changed and any(self.tallies[variant].moves)

    @property
    def risk(self) -> float:
        """Whoever looks before the end may stop when luck is in, so then more is asked."""
        return RISK if self.games == self.job.games else RISK / _EARLY_LOOKS

    def differences(self) -> list[tuple[str, dict[str, Change]]]:
        """Each later variant's label, and its figures less the first variant's."""
        estimates, luck = {}, {}
        for index, pairs in enumerate(self._pairs):
            for key in in_order(pairs):
                if estimate := pairs[key].difference((figure := figure_of(key)).kind):
                    estimates[index, key] = _within(estimate, figure.is_percentage)
                    luck[index, key] = pairs[key].luck(figure.kind)
        shown, found = beyond_luck(luck, self.risk), [dict[str, Change]() for _ in self._pairs]
        for (index, key), estimate in estimates.items():
            found[index][key] = Change(estimate, luck[index, key], (index, key) in shown)
        return [(variant.label, own) for variant, own in zip(self.job.variants[1:], found, strict=True)]
