"""The games of a review, and the questions that each of them helps to answer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from math import fsum, inf, isqrt, log
from random import Random
from typing import Literal, NamedTuple, get_args

from engine.bots.seats import HELPER
from engine.core.state import SIDES, opponent
from engine.core.terms import COMPASS
from engine.games.registry import AnySetup
from engine.lab.entrants import forces_name, shipped_rivals
from engine.lab.job import MOST_GAMES, MOST_TRIED, Fixture, Job, lined_up, make_job, of_side, styles_of
from engine.lab.onlooker import SPOT, STARTS
from engine.lab.records import Notes, Record
from engine.lab.review.evidence import evidence_above, evidence_never, evidence_seldom, evidence_uneven
from engine.lab.statistics import RISK
from engine.lab.study import Study

Topic = Literal[
    "first_turn",
    "role",
    "seat",
    "no_winner",
    "round_cap",
    "camping",
    "dominant_style",
    "dominant_force",
    "unused",
    "idle_models",
]
EVEN: tuple[Topic, ...] = ("first_turn", "role", "seat")
BARS: dict[Topic, float] = {
    **dict.fromkeys(EVEN, 0.5),
    "no_winner": 0.05,
    "round_cap": 0.1,
    "camping": 0.6,
    "dominant_style": 0.6,
    "dominant_force": 0.6,
    "unused": 0.1,
    "idle_models": 0.5,
}
"""The share of games that must be shown to be passed; or for what is `unused`, not to be reached."""
USUAL_MINUTES = 3
_USUALLY = 0.5
_ONE_OF_EACH_PAIR = list(COMPASS)[: len(COMPASS) // 2]
_ALL_IDLE = 0.25
"""The bar for all the models together."""


def review_job(setup: AnySetup, seed: int, games: int = MOST_GAMES, *, shipped: bool = True) -> Job:
    """A variant for each pairing of the set-up's forces and, if `shipped`, of the others that fit it."""
    red, blue = (of_side(setup.forces, side) for side in SIDES)
    rivals = [[force] for force in shipped_rivals(setup)] if shipped else []
    forces = [red, *[blue] * (blue != red), *rivals][: isqrt(MOST_TRIED)]
    seats = dict.fromkeys(SIDES, (HELPER,))
    pairings = (dict(zip(SIDES, pair, strict=True)) for pair in product(forces, repeat=2))
    setups = [(str(n), lined_up(setup, seats, pairing)) for n, pairing in enumerate(pairings)]
    return make_job(setups, games, seed, "none", purpose="review")


class Question(NamedTuple):
    """`subject` is a style, a rule, some ground or a kind of model. `force` is one of the review's."""

    topic: Topic
    subject: str = ""
    force: int | None = None

    @property
    def kind(self) -> str:
        return "weak_force" if self[:2] == ("dominant_force", WEAK) else self.topic


WEAK = "weak"
"""The subject of the question whether all the other forces dominate one."""


class Count:
    """How often the answer was yes, for each pair of styles, with the most telling game for yes and no."""

    def __init__(self) -> None:
        self._hits, self._tries = defaultdict[frozenset[str], float](float), Counter[frozenset[str]]()
        self._best: dict[bool, tuple[float, Fixture]] = {}

    def add(self, record: Record, answer: float, telling: float = 0) -> None:
        styles = frozenset(styles_of(record.number).values())
        self._hits[styles] += answer
        self._tries[styles] += 1
        if (yes := answer > 0) not in self._best or telling > self._best[yes][0]:
            self._best[yes] = telling, (record.variant, record.number)

    @property
    def hits(self) -> float:
        return fsum(self._hits.values())

    @property
    def tries(self) -> int:
        return self._tries.total()

    @property
    def share(self) -> float:
        return self.hits / max(1, self.tries)

    def among(self, style: str, *, playing: bool) -> tuple[float, int]:
        """The hits and tries of the games with a style, or of those without it."""
        pairs = [pair for pair in self._tries if (style in pair) == playing]
        return fsum(self._hits[pair] for pair in pairs), sum(self._tries[pair] for pair in pairs)

    def example(self, answer: bool) -> Fixture:
        return self._best[answer][1]


class Review(Study):
    """Every other game has one force on both sides. Only those say who has the advantage, since a force
    that is stronger may also be quicker, or smaller and so the defender."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.forces = isqrt(len(job.variants))
        self.counts: dict[Question, Count] = defaultdict(Count)
        self.endings, self.undecided = Counter[str](), Counter[str]()
        """How the games ended: all, and those without a winner."""
        self.wiped_out_by = Counter[str]()
        """What models were lost to, in the games that left neither side any."""
        self.played_on = Count()
        """Whether a game that the round cap stopped had a winner when it was given more rounds."""
        self.attacks_first = Count()
        self.fielded, self.styles = set[int](), set[str]()
        """The forces and styles that have had a game."""

    def mirror(self, force: int) -> AnySetup:
        return self.job.variants[force * (self.forces + 1)].opened()

    def force_names(self) -> list[str]:
        names = [forces_name(self.mirror(force), "red") for force in range(self.forces)]
        return [f"{name} ({n + 1})" if names.count(name) > 1 else name for n, name in enumerate(names)]

    def ahead(self) -> Iterator[Fixture]:
        """The pairings are shuffled like a deck, so that no force falls in step with a style."""
        mirrors = [(force, force) for force in range(self.forces)]
        decks = mirrors, list(permutations(range(self.forces), 2)) or mirrors
        for number in range(self.games, self.job.games):
            deal, card = divmod(number // 2, len(deck := decks[number % 2]))
            red, blue = Random(f"{self.job.seed} {number % 2} {deal}").sample(deck, len(deck))[card]
            yield red * self.forces + blue, number

    def add(self, records: list[Record]) -> None:
        super().add(records)
        for record in records:
            if record.notes:
                self.endings[record.reason] += 1
                self.fielded.update(self._forces_in(record))
                self.styles.update(styles_of(record.number).values())
                self._count_the_result(record, record.notes)
                self._count_what_happened(record, record.notes)

    def _forces_in(self, record: Record) -> tuple[int, int]:
        return divmod(record.variant, self.forces)

    def _count_the_result(self, record: Record, notes: Notes) -> None:
        counts, winner, styles = self.counts, record.winner, styles_of(record.number)
        counts[Question("no_winner")].add(record, winner is None)
        counts[Question("round_cap")].add(record, notes.capped, bool(notes.won_later))
        if notes.won_later is not None:
            self.played_on.add(record, notes.won_later)
        if winner is None:
            self.undecided[record.reason] += 1
            self.wiped_out_by.update(record.losses if record.reason == "wiped_out" else ())
            return
        forces = dict(zip(SIDES, self._forces_in(record), strict=True))
        same_force, same_style = forces["red"] == forces["blue"], styles["red"] == styles["blue"]
        # The clearest game is one in which nothing else differs, and after that a quick one.
        telling = same_force + same_style + 1 / (record.rounds + 1)
        if same_force:
            counts[Question("first_turn")].add(record, winner == record.first, telling)
            counts[Question("seat")].add(record, winner == "red", telling)
            # Where zones are chosen, the colours say nothing of the ground. Each pair of zones is asked once.
            for side, start in notes.starts.items():
                if start in _ONE_OF_EACH_PAIR and start != notes.starts[opponent(side)]:
                    counts[Question("seat", start)].add(record, side == winner, telling)
            for ground, side in notes.camps.items():
                counts[Question("camping", ground)].add(record, side == winner, telling)
            if attack := record.figures.get("attacker_wins"):
                counts[Question("role")].add(record, attack[0], telling)
                self.attacks_first.add(record, bool(attack[0]) == (winner == record.first))
        for side in SIDES:
            if not same_force:
                counts[Question("dominant_force", force=forces[side])].add(record, side == winner, telling)
            if not same_force and self.forces > len(SIDES):
                counts[Question("dominant_force", WEAK, forces[side])].add(record, side != winner, telling)
            if not same_style:
                counts[Question("dominant_style", styles[side])].add(record, side == winner, telling)

    def _count_what_happened(self, record: Record, notes: Notes) -> None:
        reached = {f"place:{place}": yes for place, yes in notes.reached.items()}
        for key, yes in (notes.came_up | reached).items():
            self.counts[Question("unused", key)].add(record, yes, record.rounds)
        kinds: dict[Question, list[tuple[float, float]]] = defaultdict(list)
        for side, force in zip(SIDES, self._forces_in(record), strict=True):
            for name, part in notes.idle.get(side, {}).items():
                kinds[Question("idle_models")].append(part)
                kinds[Question("idle_models", name, force)].append(part)
        for question, parts in kinds.items():
            idle, models = map(fsum, zip(*parts, strict=True))
            self.counts[question].add(record, idle / models, idle / models)

    # The answers

    def bar(self, question: Question) -> float:
        return _ALL_IDLE if question == Question("idle_models") else BARS[question.topic]

    def needed(self, topic: Topic) -> float:
        """The evidence. The risk is shared out among the topics, and a topic's among its questions."""
        asked = max(1, sum(question.topic == topic for question in self.counts))
        return log(len(get_args(Topic)) * asked / RISK)

    def _evidence(self, question: Question) -> float:
        count, bar = self.counts[question], self.bar(question)
        if question.topic in EVEN:
            return evidence_uneven(count.hits, count.tries)
        if question.topic == "unused" and question.subject.startswith("place:"):
            place, _, part = question.subject.partition(SPOT)
            if part in STARTS and self.counts[Question("unused", place)].share < _USUALLY:
                return -inf  # the other side does little better
            return evidence_seldom(count.hits, count.tries, bar)  # a freak event may carry a model anywhere
        if question.topic == "unused":
            return evidence_never(count.hits, count.tries, bar)
        evidence = evidence_above(count.hits, count.tries, bar)
        if question.topic == "round_cap":
            # Played again with no more rounds, a game would have a winner about as often as any other.
            usual = min(0.99, max(bar, 1 - self.counts[Question("no_winner")].share))
            return min(evidence, evidence_above(self.played_on.hits, self.played_on.tries, usual))
        return evidence

    def shown(self) -> list[Question]:
        """The questions whose answer is more than luck, in the order of the topics."""
        needed = {topic: self.needed(topic) for topic in get_args(Topic)}
        found = [question for question in self.counts if self._evidence(question) >= needed[question.topic]]
        return sorted(found, key=lambda question: list(needed).index(question.topic))

    def hopeless_styles(self) -> list[Question]:
        """Those that clearly lose. It is no fault in a scenario that some way of playing it is wrong."""
        styles = ((asked, count) for asked, count in self.counts.items() if asked.topic == "dominant_style")
        bar, needed = BARS["dominant_style"], self.needed("dominant_style")
        return [asked for asked, c in styles if evidence_above(c.tries - c.hits, c.tries, bar) >= needed]

    def suspected(self) -> list[Question]:
        """Those that would be more than luck if each were the only question asked."""
        shown = {question.kind for question in self.shown()} | {"unused"}
        return [
            question
            for question in self.counts
            if question.kind not in shown and self._evidence(question) >= log(1 / RISK)
        ]
