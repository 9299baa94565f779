"""What a review has found, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.seats import STYLE_NAMES
from engine.core.terms import COMPASS, ground_name, model_name, rule_name, side_name, term
from engine.games.registry import KINDS
from engine.lab.job import Fixture, of_side, styles_of
from engine.lab.onlooker import SPOT, STARTS, longer_cap, round_cap
from engine.lab.review.review import EVEN, Count, Question, Review
from engine.lab.review.styles import by_style
from engine.lab.verdicts import whole_percent
from engine.rules.values import place_name
from engine.text.language import later, named, tr
from engine.text.words import listed, point_text, sentence_case

TITLES = {
    "first_turn": later("The first turn matters"),
    "role": later("The roles are uneven"),
    "seat": later("The two sides start uneven"),
    "no_winner": later("Games without a winner"),
    "round_cap": later("The game is too short"),
    "camping": later("A winning place to camp"),
    "dominant_style": later("One style dominates"),
    "dominant_force": later("One force dominates"),
    "weak_force": later("One force is too weak"),
    "unreached_objective": later("An objective out of reach"),
    "unused_ending": later("An ending that never comes up"),
    "unused_rule": later("A rule that never comes up"),
    "idle_models": later("Models that never get to act"),
}
_FAVOURED = {
    "first_turn": (later("the side that went second"), later("the side that went first")),
    "role": (later("the defender"), later("the attacker")),
}
_UNUSED = {"place": "unreached_objective", "ending": "unused_ending"}
_CHEAP = 0.85
_MOST_LISTED = 6
"""Names in a sentence."""


class Finding(NamedTuple):
    """It is `robust` if it held under every style, and `styles` says so in words. It `fails_under` some, and
    `depends_on` those without which it is gone. `game` shows it, and `watch` says who plays there."""

    kind: str
    subject: str
    text: str
    share: float
    games: int
    robust: bool
    fails_under: list[str]
    depends_on: list[str]
    styles: str
    game: Fixture
    watch: str

    @property
    def title(self) -> str:
        return tr(TITLES[self.kind])


class _Said(NamedTuple):
    kind: str
    subject: str
    text: str
    game: Fixture


def findings(review: Review) -> list[Finding]:
    shown = review.shown()
    if Question("seat") in shown:  # the zones then go with the colours
        shown = [question for question in shown if question.topic != "seat" or not question.subject]
    idle = [question for question in shown if question.topic == "idle_models"]
    unreached = {question.subject for question in shown if question.topic == "unused"}
    found = []
    for question in shown:
        place, is_a_spot, _ = question.subject.partition(SPOT)
        if question not in idle[1:] and not (is_a_spot and place in unreached):
            said = _idle(review, idle) if question in idle else _said(review, question)
            found.append(_with_styles(review, question, said))
    return sorted(found, key=lambda finding: list(TITLES).index(finding.kind))


def _said(review: Review, question: Question) -> _Said:
    (topic, subject, force), count = question, review.counts[question]
    if topic in EVEN:
        return _advantage(review, question)
    if topic == "unused":
        return _unused(subject, count)
    hits, games, game = round(count.hits), count.tries, count.example(True)
    if topic == "dominant_style":
        text = tr(
            "The style “{style}” won {hits} of {games} decided games against the others.",
            style=STYLE_NAMES[subject],
            hits=hits,
            games=games,
        )
    elif topic == "camping":
        subject = _ground(subject)
        text = tr(
            "Between equal forces, the side that first sat out a round in this place won {hits} of {games} "
            "decided games: {where}.",
            hits=hits,
            games=games,
            where=subject,
        )
    elif force is not None and question.kind == "weak_force":
        subject = review.force_names()[force]
        text = tr(
            "{force} lost {hits} of {games} decided games against the other forces.",
            force=subject,
            hits=hits,
            games=games,
        ) + _cheapness(review, force)
    elif force is not None:
        subject = review.force_names()[force]
        text = tr(
            "{force} won {hits} of {games} decided games against the other forces.",
            force=subject,
            hits=hits,
            games=games,
        )
    elif topic == "no_winner":
        text = tr("{hits} of {games} games had no winner.", hits=hits, games=games)
        text += " " + _how_nobody_won(review)
    else:
        text = tr(
            "{hits} of {games} games had no winner when round {cap} ended them. Of {again} that were played "
            "again up to round {longer}, {won} had one.",
            hits=hits,
            games=games,
            cap=round_cap(review.mirror(0)),
            again=review.played_on.tries,
            longer=longer_cap(review.mirror(0)),
            won=round(review.played_on.hits),
        )
    return _Said(question.kind, subject, text, game)


def _how_nobody_won(review: Review) -> str:
    kind = KINDS[review.job.variants[0].game]
    ways = (f"{term(kind.endings, reason)} ({n})" for reason, n in review.undecided.most_common())
    causes = (
        tr(
            "Where both sides were wiped out, {share} of the models were lost to “{cause}”.",
            share=whole_percent(models / review.wiped_out_by.total()),
            cause=sentence_case(term(kind.causes, cause)),
        )
        for cause, models in review.wiped_out_by.most_common(1)
    )
    return " ".join([tr("How they ended: {ways}.", ways=listed(ways)), *causes])


def _cheapness(review: Review, force: int) -> str:
    cost = KINDS[review.job.variants[0].game].playtest.cost
    costs = [sum(map(cost, of_side(review.mirror(n).forces, "red"))) for n in range(review.forces)]
    own = costs.pop(force)
    text = tr("It costs {own}, and the others {least} or more.", own=own, least=min(costs))
    return f" {text}" if own < _CHEAP * min(costs) else ""


def _advantage(review: Review, question: Question) -> _Said:
    count, topic = review.counts[question], question.topic
    yes = count.share > 0.5
    who = tr(_FAVOURED[topic][yes]) if topic in _FAVOURED else side_name("red" if yes else "blue")
    if zone := question.subject:
        ways = list(COMPASS)
        who = _side_in(zone if yes else ways[ways.index(zone) + len(ways) // 2])
    text = tr(
        "Between equal forces, {who} won {hits} of {games} decided games.",
        who=who,
        hits=round(count.hits if yes else count.tries - count.hits),
        games=count.tries,
    )
    if topic == "seat" and not zone:
        text += " " + tr("The cause may be a rule that names a colour, or that colour's side of the table.")
    if topic != "seat" and review.attacks_first.tries and review.attacks_first.share in (0, 1):
        text += " " + tr("One role always goes first, so the cause may be the role or the first turn.")
    return _Said(topic, "", text, count.example(yes))


def _ground(key: str) -> str:
    kind, _, name = key.partition(":")
    if kind == "around":
        x, y = map(float, name.split())
        return tr("around {point}", point=point_text((x, y), "″"))
    return str(place_name(name)) if kind == "place" else ground_name(name) if name else tr("its own zone")


def subject_name(key: str) -> str:
    kind, _, name = key.partition(":")
    if kind != "place":
        return named("rule", name) if kind == "order" else rule_name(name)
    place, _, part = name.partition(SPOT)
    if not part or whose(key):
        return str(place_name(place))
    x, y = map(float, part.split())
    return f"{place_name(place)} {point_text((x, y), '″')}"


def _side_in(zone: str) -> str:
    return tr("the side with the {where} zone", where=COMPASS[zone])


def whose(key: str) -> str:
    """The side that a question about a place is asked of, if it is of one only."""
    if (start := key.partition(SPOT)[2]) in COMPASS:
        return _side_in(start)
    return tr(_FAVOURED["role"][start == "attacker"]) if start in STARTS else ""


def _unused(key: str, count: Count) -> _Said:
    kind, name, games = key.partition(":")[0], subject_name(key), count.tries
    told = {"name": name, "hits": round(count.hits), "games": games}
    if who := whose(key):
        text = tr("One side reached “{name}” in {hits} of {games} games: {who}.", who=who, **told)
    elif count.hits:
        text = tr("A model reached “{name}” in only {hits} of {games} games.", **told)
    elif kind == "place":
        text = tr("No model reached “{name}” in any of {games} games.", name=name, games=games)
    elif kind == "ending":
        text = tr("None of {games} games was won by “{name}”.", name=name, games=games)
    elif kind == "order":
        text = tr("No bot gave the order “{name}” in any of {games} games.", name=name, games=games)
    else:
        text = tr("“{name}” did not take effect in any of {games} games.", name=name, games=games)
    return _Said(_UNUSED.get(kind, "unused_rule"), name, text, count.example(False))


def _idle(review: Review, questions: Sequence[Question]) -> _Said:
    names, all_ = review.force_names(), review.counts[Question("idle_models")]
    kinds = [f"{model_name(name)} ({names[force]})" for _, name, force in questions if force is not None]
    text = tr(
        "In an average game, {share} of the models or units never move, shoot, fight or cast.",
        share=whole_percent(all_.share),
    )
    if kinds:
        text += " " + tr("These are idle more often than not: {kinds}.", kinds=some_of(kinds))
    return _Said("idle_models", ", ".join(kinds), text, review.counts[questions[0]].example(True))


def some_of(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_LISTED
    return listed([*names[:_MOST_LISTED], tr("{count} more", count=rest)] if rest > 1 else names)


def _with_styles(review: Review, question: Question, said: _Said) -> Finding:
    others = [style for style in STYLE_NAMES if question[:2] != ("dominant_style", style)]
    needs, fails, untried = by_style(review.counts[question], min(review.bar(question), 0.5), others)
    if needs:
        styles = tr("It depends on the style: without {styles} it did not hold.", styles=_styles(needs))
    elif fails:
        styles = tr("It depends on the style: in games with {styles} it did not hold.", styles=_styles(fails))
    elif untried:
        styles = tr("There are too few games to say whether it holds with {styles}.", styles=_styles(untried))
    else:
        styles = tr("That was so under every style.")
    robust = not (needs or fails or untried)
    (kind, subject, text, game), count = said, review.counts[question]
    return Finding(
        kind,
        subject,
        text,
        count.share,
        count.tries,
        robust,
        fails,
        needs,
        styles,
        game,
        _who_plays(review, game),
    )


def _styles(styles: Sequence[str]) -> str:
    return listed((tr("“{name}”", name=STYLE_NAMES[style]) for style in styles), "or")


def _who_plays(review: Review, game: Fixture) -> str:
    names, (red, blue), styles = review.force_names(), divmod(game[0], review.forces), styles_of(game[1])
    return tr(
        "Red: {red} ({red_style}). Blue: {blue} ({blue_style}).",
        red=names[red],
        red_style=STYLE_NAMES[styles["red"]],
        blue=names[blue],
        blue_style=STYLE_NAMES[styles["blue"]],
    )
