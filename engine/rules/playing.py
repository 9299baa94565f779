"""Playing a scenario's rules at their moments."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.game import Flow
from engine.core.state import Side
from engine.core.terms import rule_key
from engine.rules.book import Book
from engine.rules.ledger import ChainCut, RuleUsed
from engine.rules.now import Now
from engine.rules.rule import Rule
from engine.rules.when import SUDDEN

LONGEST_CHAIN, MOST_IN_A_CHAIN = 12, 500
"""How deep rules may set each other off, and how many may be played from one cause."""


def set_up_places(book: Book, now: Now) -> Flow:
    for place in book.places:
        yield from place.set_up(replace(now, rule=rule_key(place.name)))


def play(book: Book, moment: str, now: Now) -> Flow:
    """The rules of a moment between two steps of the game, in the file's order, and then its endings."""
    for rule in book.rules_at.get(moment, ()):
        begun = set[str]()
        for at in rule.moments(now):
            if (yield from rule.take_effect(at, begun)) and now.state.round:
                now.acting.settle(now)
    judge(book, moment, now)


def play_once(book: Book, moment: str, now: Now) -> Flow:
    """For the start of a step that the referee or a bot's look-ahead may begin again."""
    occasion = f"{now.state.round} {now.side} {now.subject}"
    if moment in book.moments and (moment, occasion) not in now.state.ledger.used:
        now.emit(RuleUsed(moment, occasion))
        yield from play(book, moment, now)


def react(book: Book, moment: str, now: Now) -> None:
    """The rules of a sudden moment. The caller sees afterwards whether the game is over."""
    assert moment in SUDDEN
    hands = now.acting
    for rule in book.rules_at.get(moment, ()):
        begun = set[str]()
        for at in rule.moments(now):
            hands.played = hands.played + 1 if hands.depth else 0
            if hands.depth >= LONGEST_CHAIN or hands.played > MOST_IN_A_CHAIN:
                if not hands.is_cut:
                    now.emit(ChainCut(rule.key))
                hands.is_cut = True
                return
            hands.is_cut &= hands.depth > 0
            hands.depth += 1
            try:
                for _ in rule.take_effect(at, begun):
                    raise AssertionError(f"{rule.name} asks a question at a sudden moment")
            finally:
                hands.depth -= 1
    if moment not in ("always", "rout", "last_round", "game_end") and not now.ended:
        judge(book, moment, now)


def play_last(rules: Sequence[Rule], now: Now, ended: tuple[Side | None, str]) -> None:
    """Some of the rules for the game's end."""
    react(Book((), tuple(rules), (), ()), "game_end", replace(now, ended=ended))


def verdict(book: Book, moment: str, now: Now, only: Side | None = None) -> tuple[Side | None, str] | None:
    """By the first of a moment's endings that holds."""
    for ending in book.endings_at.get(moment, ()):
        if found := ending.verdict(now, only):
            return found
    return None


def judge(book: Book, moment: str, now: Now) -> None:
    if moment in book.endings_at and (found := verdict(book, moment, now)):
        now.acting.finish(now, *found)
