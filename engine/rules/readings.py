"""What follows from a scenario's rules for onlookers: markings, tallies and the rulebook's paragraphs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from engine.core.lines import Gauge
from engine.core.rulebook import Paragraph, Paragraphs, ruling
from engine.core.state import SIDES, Side, opponent
from engine.core.terms import rule_key, side_name
from engine.rules.aims import Marking
from engine.rules.book import Book, Entry, rulings
from engine.rules.ending import Ending
from engine.rules.now import Now
from engine.rules.rule import Rule, Steps, speaks_of_its_side, title_of
from engine.rules.values import place_key, place_name
from engine.rules.word import Condition, Word, said_together
from engine.text.language import tr, trc
from engine.text.words import listed, percent, sentence_case

MOST_GAUGES, _ROUNDS_LISTED = 6, 8
_MARKED = ("centre", "north_edge", "east_edge", "south_edge", "west_edge", "quarters")
"""Of the places that every scenario has, those that are drawn when a rule uses them."""


def sentence_of(entry: Entry) -> str:
    if isinstance(entry, Rule | Ending):
        return entry.sentence()
    return f"{sentence_case(entry.spoken())}."


def paragraphs(book: Book) -> Paragraphs:
    """The places, the rules and the errands, and what we decided about their words and the endings'."""
    for entry in (entry for entry in book.entries if not isinstance(entry, Ending)):
        yield Paragraph(title_of(entry), f"{sentence_of(entry)} {_chances(entry)}".strip(), entry.mark)
    if decided := rulings(book.entries):
        yield ruling(tr("Small print"), *decided)


def _chances(entry: Entry) -> str:
    if not (isinstance(entry, Steps) and (roll := entry.roll)) or roll.test:
        return ""
    if not (roll.easier and isinstance(entry, Rule)):
        return tr("The roll's chance is {chance}.", chance=percent(roll.chance_in(1)))
    rounds = takewhile(lambda n: n == 1 or entry.chance_in(n - 1) < 1, range(1, _ROUNDS_LISTED + 1))
    each = (tr("{chance} in round {number}", chance=percent(entry.chance_in(n)), number=n) for n in rounds)
    return tr("The roll's chance is {chance}.", chance=listed(each))


def markings(book: Book, now: Now) -> Iterator[Marking]:
    """Each place that can be drawn, in the tone of what it does, and whatever the words draw themselves."""
    aims = [aim for side in SIDES for aim in book.aims(now.for_side(side)) if aim.place and not aim.blows]
    used = (name for entry in book.entries for word in entry.walk() for name in word.values("place"))
    common = (name for name in used if place_key(name) in _MARKED and any(a.place == name for a in aims))
    for place in dict.fromkeys([*book.places, *map(book.place, common)]):
        own = [aim for aim in aims if book.find_place(aim.place) is place]
        users = (e for e in book.entries if any(book.find_place(n) is place for n in _places_in(e)))
        if place.DRAWN and (spots := place.spots(now)):
            yield Marking(
                [spot.ground for spot in spots],
                sentence_case(place_name(place.name)),
                " ".join(map(sentence_of, list(users)[:2])),
                "hazard" if any(aim.purpose == "avoid" for aim in own) else "goal" if own else "plain",
                max([aim.within for aim in own], default=0.0),
            )
    for entry in book.entries:
        at = replace(now, rule=rule_key(entry.name))
        roll = entry.roll if isinstance(entry, Rule) else None
        die = roll.need_in(now.state.round) if roll and roll.easier else None
        for word in entry.walk():
            for marking in word.markings(at) if isinstance(word, Word) else ():
                yield marking._replace(about=marking.about or sentence_of(entry), die=die)


def _places_in(entry: Entry) -> Iterator[str]:
    yield from (name for word in entry.walk() for name in word.values("place"))


def gauges(book: Book, now: Now, goes_on: bool) -> list[Gauge]:
    """The hazards that are rolled for each round, then how near each side is to each ending. A scenario has
    the same number from start to end. `goes_on` is whether another round will come."""
    found = []
    for entry in book.entries:
        at = replace(now, rule=rule_key(entry.name))
        own = (word.gauge(at) for word in entry.walk() if isinstance(word, Word))
        found += [gauge._replace(about=gauge.about or sentence_of(entry)) for gauge in own if gauge]
        if isinstance(entry, Rule) and entry.when.at == "round_start" and entry.roll and not entry.each:
            coming = now.state.round + 1
            chance = entry.chance_in(coming)
            reading = tr("{chance} next round", chance=percent(round(chance, 2))) if goes_on else "–"
            found.append(Gauge(title_of(entry), entry.sentence(), reading))
    names = {gauge.name for gauge in found}  # an ending may be called after what a word already reads
    return [*found, *(tally for tally in tallies(book, now) if tally.name not in names)][:MOST_GAUGES]


def tallies(book: Book, now: Now) -> list[Gauge]:
    scoring = [r for r in book.rules if not r.each and any(e.REWARDS or e.COUNTS for e in r.do) and r.if_]
    found: dict[object, Gauge] = {}
    entries: list[Ending | Rule] = [*book.endings, *(rule for rule in scoring if rule.when.at != "game_end")]
    for entry in entries:
        for condition in entry.if_[:1]:
            if gauge := _tally(condition, entry, now):
                found.setdefault(gauge.name, gauge)
    return list(found.values())


def _tally(condition: Condition, entry: Ending | Rule, now: Now) -> Gauge | None:
    if isinstance(entry, Rule) and entry.each_place and (entry.each_side or entry.is_for_each_side):
        met = tuple((side, _spots_met(entry, now.for_side(side))) for side in SIDES)
        return Gauge(title_of(entry), entry.sentence(), sides=met)
    read = {side: condition.tally(now.for_side(side)) for side in SIDES}
    figures: tuple[tuple[Side, int], ...] = tuple((side, each[1]) for side, each in read.items() if each)
    if not (first := read[SIDES[0]]):
        return None
    name, about = first[0] or title_of(entry), entry.sentence()
    is_shared = condition.tally_is_nobodys(now.for_side(SIDES[0])) and first == read[SIDES[1]]
    if not is_shared and (condition.ONE_SIDE or speaks_of_its_side(condition)):
        return Gauge(name, about, sides=figures)
    if reading := condition.reading(now.for_side(SIDES[0])):
        return Gauge(title_of(entry), about, reading)
    return Gauge(name, about, str(first[1]))


def _spots_met(rule: Rule, now: Now) -> int:
    return sum(rule.is_met(each) for each in rule.rounds(now) if each.side == now.side)


def ways_to_end(endings: Sequence[Ending]) -> list[str]:
    return [ending.sentence() for ending in endings]


def tie_breaks(endings: Sequence[Ending], at_last: str) -> list[str]:
    """What follows the first of some endings that are tried in turn. `at_last` is what comes of none."""
    outcomes = [(ending.spoken(), bool(ending.if_)) for ending in endings[1:]]
    outcomes += [(at_last, False)] * all(ending.if_ for ending in endings)
    return [
        tr("If that does not decide it, {outcome}.", outcome=outcome)
        if is_open
        else tr("If there is still no winner, {outcome}.", outcome=outcome)
        for outcome, is_open in outcomes
    ]


def how_it_ended(ending: Ending, now: Now, winner: Side | None) -> str:
    """Its name and what it asks, with the figures of a comparison. `now` is the winner's."""
    name = title_of(ending)
    if not ending.if_:
        return ending.sentence()
    if ending.has_a_winner and not winner:
        return tr("{ending}: both sides did it at the same moment.", ending=name)
    asked = said_together(ending.if_)
    text = trc("how it ended", "{ending}: {conditions}", ending=name, conditions=asked)
    if winner and ending.winner in ("own", "enemy"):  # its words speak to the side that met it
        met = side_name(winner if ending.winner == "own" else opponent(winner))
        text = tr("{ending}, met by {side}: “{conditions}”", ending=name, side=met, conditions=asked)
    if ending.if_[0].ONE_SIDE and winner:
        own, enemy = (ending.if_[0].tally(now.for_side(side)) for side in (winner, opponent(winner)))
        text += f", {trc('score', '{most} to {least}', most=own[1], least=enemy[1])}" if own and enemy else ""
    return f"{text}."
