"""A game as a watcher would tell it: one passage for each attack, with its dice folded inside."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile, zip_longest
from math import dist
from operator import attrgetter
from statistics import fmean, mode
from typing import NamedTuple

from engine.core.lines import Line, add_line
from engine.core.state import Side
from engine.text.words import listed
from scenes.table.deeds import ATTACKS, HARMS, Deed, Past
from scenes.ui.words import trn

Summary = Callable[[Deed, Sequence[Deed]], str]
"""Says an attack and the harm that it did in one line."""
_SHORTEST_TRAIL = 0.8
_told_by = attrgetter("kind", "side", "who", "whom")


class Passage(NamedTuple):
    """A line for the events from `start` up to `end`."""

    line: Line
    start: int
    end: int
    deeds: tuple[Deed, ...] = ()
    details: tuple[Line, ...] = ()

    @property
    def kind(self) -> str:
        return self.deeds[0].kind if self.deeds else ""

    @property
    def harm(self) -> list[Deed]:
        """What an attack did to those that it was meant for."""
        return [deed for deed in self.deeds if deed.kind in HARMS and self.is_aimed_at(deed)]

    def is_aimed_at(self, deed: Deed) -> bool:
        return not set(deed.targets).isdisjoint(self.deeds[0].targets)


class Story:
    def __init__(self, summary: Summary, passages: Sequence[Passage] = (), is_open: bool = False) -> None:
        self._summary, self.passages, self._is_open = summary, list(passages), is_open

    def copy(self) -> Story:
        return Story(self._summary, self.passages, self._is_open)

    def add(self, number: int, line: Line | None, deed: Deed | None) -> None:
        if deed and deed.kind == "landing":
            self._take_up_again(deed)
        last = self.passages[-1] if self.passages else None
        deeds = (deed,) if deed else ()
        if last and line and deed and deed.kind == "aside" and self._is_open:
            self.passages.insert(-1, Passage(line, number, number + 1, deeds))
        elif last and self._belongs_to(last, line, deed):
            details = list(last.details)
            if line:
                add_line(details, line)
            last = last._replace(end=number + 1, deeds=last.deeds + deeds, details=tuple(details))
            self.passages[-1], self._is_open = self._summed_up(last) if last.harm else last, True
        elif last and deed and not line:
            self.passages[-1] = last._replace(end=number + 1, deeds=last.deeds + deeds)
        elif last and line and (both := last.line.joined(line)):
            self.passages[-1] = last._replace(line=both, end=number + 1, deeds=last.deeds + deeds)
        elif line:
            self.close()
            self._is_open = bool(deed and deed.kind in ATTACKS)
            details = [line] * self._is_open
            while self._is_open and self.passages and self.passages[-1].kind == "lead_up":
                details.insert(1, self.passages.pop().line)
            self.passages.append(Passage(line, number, number + 1, deeds, tuple(details)))

    def _take_up_again(self, landing: Deed) -> None:
        """The attack that a template belongs to, if others were hit before its target."""
        places = reversed(range(len(self.passages)))
        place = next((n for n in places if self.passages[n].kind in (*ATTACKS, "turn", "move")), None)
        if place is not None and self.passages[place].is_aimed_at(landing):
            self.passages.append(self.passages.pop(place))

    def close(self) -> None:
        """Whatever comes next is no part of the last attack."""
        self.sum_up()
        self._is_open = False

    def sum_up(self) -> None:
        """Say how the last attack has gone so far, if any of its dice have fallen."""
        if self._is_open and len(self.passages[-1].details) > 1:
            self.passages[-1] = self._summed_up(self.passages[-1])

    def _belongs_to(self, last: Passage, line: Line | None, deed: Deed | None) -> bool:
        if last.kind not in ATTACKS:
            return False
        if deed and deed.kind == "landing":
            return last.is_aimed_at(deed)
        if deed and deed.kind in ATTACKS:  # with another weapon
            first = last.deeds[0]
            is_alike = _told_by(deed) == _told_by(first)
            return is_alike and (last.is_aimed_at(deed) or not deed.targets)  # a name may be on both sides
        return self._is_open and (deed.kind in HARMS if deed else bool(line and line.weight == "detail"))

    def _summed_up(self, attack: Passage) -> Passage:
        harm = attack.harm
        is_news = any(deed.kind != "wound" for deed in harm)
        text = self._summary(attack.deeds[0], harm) or attack.details[0].text
        return attack._replace(line=Line(text, attack.details[0].side, "news" if is_news else "plain"))

    # Turns

    def _turns(self) -> Iterator[tuple[int, Side]]:
        """Where each side's turn or card begins, the latest first."""
        for place in reversed(range(len(self.passages))):
            if self.passages[place].kind == "turn" and (side := self.passages[place].deeds[0].side):
                yield place, side

    def past(self) -> Past:
        turns = self._turns()
        now, before = (next(turns, (0, None))[0] for _ in range(2))
        trails, just_fallen = [], []
        for place, passage in enumerate(self.passages[before:], before):
            if (move := _middle_path(passage.deeds)) and dist(
                move.points[0], move.points[-1]
            ) > _SHORTEST_TRAIL:
                trails.append((move, place >= now))
            attack = passage.deeds[0] if passage.kind in ATTACKS else None
            just_fallen += [(deed, attack) for deed in passage.deeds if deed.kind == "fall" and deed.points]
        fallen = self._fallen()
        just_fallen = [(fall, attack) for fall, attack in just_fallen if fallen.get(fall.targets) is fall]
        return Past(tuple(trails), tuple(fallen.values()), tuple(just_fallen))

    def _fallen(self) -> dict[tuple[str, ...], Deed]:
        """One that has moved since has been brought back."""
        fallen = {}
        for deed in (deed for passage in self.passages for deed in passage.deeds if deed.points):
            if deed.kind == "fall":
                fallen[deed.targets] = deed
            elif deed.kind == "move":
                fallen.pop(deed.actors, None)
        return fallen

    def recap(self, side: Side | None = None) -> list[Passage]:
        """What has happened since a side's last turn or card, and has befallen it at the start of this one,
        in a few lines. With no side, since that of whoever is playing."""
        start = end = len(self.passages)
        for count, (place, whose) in enumerate(self._turns()):
            side = side or whose
            if whose != side:
                start = place
            elif count:
                break
            else:
                start = end = place
        start = self._with_its_opening(start) if start < end else start
        opening = _in_short(list(takewhile(lambda each: not _is_chosen(each), self.passages[end:])))
        told = self.passages[start:end]
        is_unsettled = bool(told and self._is_open and end == len(self.passages) and not told[-1].harm)
        going_on = [told.pop()] if is_unsettled and told[-1].line == told[-1].details[0] else []
        return _in_short(told) + going_on + opening * (len(opening) > 1)

    def _with_its_opening(self, turn: int) -> int:
        """Where the round begins that this turn is the first of, or else the order that opens it."""
        before = takewhile(lambda place: self.passages[place].kind != "turn", reversed(range(turn)))
        heading = next((place for place in before if self.passages[place].line.weight == "heading"), None)
        if heading is not None:
            return heading
        while turn and self.passages[turn - 1].kind == "order":
            turn -= 1
        return turn


def _is_chosen(passage: Passage) -> bool:
    return passage.kind in ("move", "charge", "cast", "shoot", "strike")


def _in_short(told: Sequence[Passage]) -> list[Passage]:
    """Whatever did no harm is taken together, so that it does not push the harm out of sight."""
    short = [each for each in told if each.deeds and each.deeds[0].falls_short]
    moves, charges = ([e for e in told if e.kind == kind and e not in short] for kind in ("move", "charge"))
    misses = [each for each in told if each.kind in ATTACKS and not each.harm]
    movers = len({deed.who for each in moves for deed in each.deeds[:1]})
    charged = listed(dict.fromkeys(each.deeds[0].whom for each in charges)) if charges else ""
    kept = [
        each
        for each in told
        if each.kind in ("cast", *HARMS)
        or each.harm
        or (each.line.weight in ("heading", "news") and each.kind != "charge")
    ]
    kept += _failed_spells(told)
    kept += _together(short, trn("{n} charge fell short", "{n} charges fell short", len(short)))
    kept += _together(moves, trn("{n} move", "{n} moves", movers))
    kept += _together(
        charges, trn("{n} charge on {targets}", "{n} charges on {targets}", len(charges), targets=charged)
    )
    kept += _together(misses, trn("{n} attack did no harm", "{n} attacks did no harm", len(misses)))
    return sorted(kept, key=lambda each: each.start)


def _failed_spells(told: Sequence[Passage]) -> list[Passage]:
    """The last word on each spell, if it failed: a roll may be made again, and a spell dispelled."""
    magic = [each for each in told if each.kind in ("cast", "spark", "fizzle")]
    return [
        each
        for each, following in zip_longest(magic, magic[1:])
        if each.kind == "fizzle" and (not following or following.kind == "cast")
    ]


def _together(passages: Sequence[Passage], text: str) -> list[Passage]:
    if len(passages) < 2:
        return list(passages)
    return [
        Passage(
            Line(text, mode(passage.line.side for passage in passages)), passages[0].start, passages[-1].end
        )
    ]


def _middle_path(deeds: Sequence[Deed]) -> Deed | None:
    """A squad leaves one trail."""
    if not (moves := [deed for deed in deeds if deed.kind == "move" and len(deed.points) > 1]):
        return None
    middle = fmean(move.points[-1][0] for move in moves), fmean(move.points[-1][1] for move in moves)
    return min(moves, key=lambda move: dist(move.points[-1], middle))
