"""A review's answer in a few sentences: what it found, and what its games could not have found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, inf, log

from engine.bots.seats import STYLE_NAMES
from engine.core.terms import COMPASS
from engine.lab.review.evidence import evidence_uneven
from engine.lab.review.findings import TITLES, Finding, some_of, subject_name, whose
from engine.lab.review.review import BARS, EVEN, Question, Review
from engine.lab.statistics import wilson
from engine.lab.verdicts import roughly, whole_percent
from engine.text.language import tr, trn
from engine.text.words import listed

_GROSS = 0.8
"""While so great a share of wins could still be luck, a review has hardly begun."""


def verdict(review: Review, found: Sequence[Finding]) -> list[str]:
    if not (games := review.games - review.errors):
        return [tr("No game has been played to its end.")]
    fielded = (name for force, name in enumerate(review.force_names()) if force in review.fielded)
    forces = some_of([tr("“{name}”", name=name) if "," in name else name for name in fielded])
    if review.styles == STYLE_NAMES.keys():
        played = trn(
            "Bots of every style played {n} game, with {forces}.",
            "Bots of every style played {n} games, with {forces}.",
            games,
            forces=forces,
        )
    else:
        played = trn(
            "Bots of some styles played {n} game, with {forces}.",
            "Bots of some styles played {n} games, with {forces}.",
            games,
            forces=forces,
        )
    titles = "; ".join(dict.fromkeys(each.title for each in found))
    if found:
        answer = tr("What stands out, beyond luck: {findings}.", findings=titles)
    elif _least_advantage(review) > _GROSS:
        answer = tr("Nothing stands out yet, but too few games were decided to call the game fair.")
    else:
        answer = tr("Nothing stands out beyond luck.")
    return list(filter(None, [f"{answer} {played}", " ".join(_limits(review, found))]))


def _least_advantage(review: Review) -> float:
    """The least share of wins for the first side that these games would show. Infinite, if none would."""
    count, needed = review.counts.get(Question("first_turn")), review.needed("first_turn")
    tries = count.tries if count else 0
    telling = (n / 100 for n in range(51, 101) if tries and evidence_uneven(tries * n / 100, tries) >= needed)
    return next(telling, inf)


def _looks_uneven(review: Review, found: Sequence[Finding]) -> bool:
    """Whether the table has a share of wins whose interval leaves out a half, with no finding to match."""
    topics = {*EVEN, "dominant_style", "dominant_force"} - {finding.kind for finding in found}
    weak = {asked.force for asked in review.shown() if asked.kind == "weak_force"}
    apart = {*review.hopeless_styles(), *(Question("seat", zone) for zone in COMPASS)}
    rates = (
        wilson(count.hits, count.tries)
        for asked, count in review.counts.items()
        if asked.kind in topics and asked.force not in weak and asked not in apart
    )
    return any(not rate.low <= 0.5 <= rate.high for rate in rates)


def _limits(review: Review, found: Sequence[Finding]) -> Iterator[str]:
    for asked in review.hopeless_styles():
        yield tr(
            "The style “{style}” does not pay here: it won {hits} of {games} decided games.",
            style=STYLE_NAMES[asked.subject],
            hits=round(review.counts[asked].hits),
            games=review.counts[asked].tries,
        )
    if _looks_uneven(review, found):
        yield tr(
            "A share of wins below looks uneven but is no finding: with so many questions asked, some do by "
            "chance, and a style or a force dominates only if it clearly wins more than {share}.",
            share=whole_percent(BARS["dominant_style"]),
        )
    suspected = {question.kind for question in review.suspected()}
    if titles := [tr("“{name}”", name=title) for kind, title in TITLES.items() if kind in suspected]:
        yield tr("It may be luck, but more games could well show: {findings}.", findings=listed(titles))
    if review.counts.get(Question("first_turn")) and all(finding.kind not in EVEN for finding in found):
        if (least := _least_advantage(review)) <= 1:
            yield tr(
                "No advantage was shown for the first turn or a role, but so far one would show only if it "
                "won {share} of the games.",
                share=whole_percent(least),
            )
        else:
            yield tr("Too few games were decided to show an advantage for the first turn or a role.")
    enough = ceil(review.needed("unused") / -log(1 - BARS["unused"]))
    unseen = {
        subject: enough - count.tries
        for (topic, subject, _), count in review.counts.items()
        if topic == "unused" and not (count.hits or whose(subject)) and count.tries < enough
    }
    if unseen:
        yield tr(
            "These rules, endings or places have not come up yet: {names}. About {more} more games would "
            "tell whether they ever do.",
            names=some_of([tr("“{name}”", name=name) for name in dict.fromkeys(map(subject_name, unseen))]),
            more=roughly(min(unseen.values())),
        )
