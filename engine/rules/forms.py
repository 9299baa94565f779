"""What a result form must ask about a scenario's rules, for a battle that was played on a real table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import folded
from engine.core.events import Event
from engine.core.terms import rule_key, rule_name
from engine.rules.book import Book
from engine.rules.ledger import Rewarded
from engine.rules.now import Now
from engine.rules.rule import Rule, Steps, in_turn
from engine.rules.who import Who
from engine.rules.word import Effect, Errand, is_on_paper
from engine.rules.wording import Wording
from engine.text.words import sentence_case

MOST_TIMES = 99


class Question(NamedTuple):
    """How often something came about, for each model or each side. With no `effects` it is a tag.

    `who` are the models that it can be true of, and `most` the highest answer.
    """

    key: str
    rule: str
    of_a_model: bool
    effects: tuple[Effect, ...] = ()
    who: Who | None = None
    most: int = 1

    @property
    def label(self) -> str:
        number = self.key[len(folded(self.rule)) :].replace("_", " ")
        return rule_name(self.rule).removesuffix(".") + number

    @property
    def about(self) -> str:
        return f"{sentence_case(in_turn(self.effects))}." if self.effects else ""

    def answer(self, now: Now, times: int) -> None:
        now = replace(now, rule=rule_key(self.rule))
        if not self.effects:
            now.emit(now.acting.tagged(now.models[0].id, self.key, True))
        for effect in self.effects:
            effect.reward(now, times)


def _blocks(word: Wording, known: bool) -> Iterator[tuple[Wording, list[Effect]]]:
    """Each list of effects with the rewards in it that the form cannot work out."""
    if isinstance(word, Steps):
        parts = [*word.if_, *filter(None, [word.each])]
        known &= not (word.roll or word.each_place or word.one_place) and all(map(is_on_paper, parts))
    elif not isinstance(word, Effect) or not word.ON_PAPER:
        known = False
    for name in ("do", "otherwise"):
        effects: Sequence[Effect] = getattr(word, name, ())
        if asked := [effect for effect in effects if effect.REWARDS and not (known and effect.on_paper)]:
            yield word, asked
    for inner in word.inner():
        if not isinstance(inner, Effect) or not inner.REWARDS:
            yield from _blocks(inner, known)


def questions(book: Book) -> list[Question]:
    found: list[Question] = []
    entries: list[Rule | Errand] = [*book.rules, *book.errands]
    for entry in entries:
        at_the_end = isinstance(entry, Rule) and entry.when.at == "game_end"
        once = isinstance(entry, Rule) and entry.when.once in ("game", "side", "model")
        blocks = [block for _, block in _blocks(entry, at_the_end)]
        # Alike rewards in one rule are one question.
        for number, effects in enumerate(dict.fromkeys(map(tuple, blocks)), 1):
            whos = [getattr(effect, "who", None) for effect in effects if effect.REWARDS == "model"]
            is_counted = any(getattr(effect, "per", None) for effect in effects) or not (at_the_end or once)
            key = folded(entry.name) + f"_{number}" * (number > 1)
            who = next(filter(None, whos), None)
            found.append(Question(key, entry.name, bool(whos), effects, who, MOST_TIMES if is_counted else 1))
    ends = book.rules_at.get("game_end", ())
    keywords = (name for rule in ends for word in rule.walk() for name in word.values("keyword"))
    tags = {folded(name): name for name in keywords if f"tag:{folded(name)}" in book.given}
    return [*found, *(Question(key, name, True, who=_tagged(book, key)) for key, name in tags.items())]


def _tagged(book: Book, tag: str) -> Who | None:
    """The models that a rule watches, to give them a tag."""
    givers = (rule for rule in book.rules if any(f"tag:{tag}" in effect.gives() for effect in rule.do))
    return next((rule.when.who for rule in givers), None)


def work_out(book: Book, now: Now) -> None:
    """Play what the end of the game brings, as far as the form's own facts settle it."""
    for rule in book.rules_at.get("game_end", ()):
        for at in rule.moments(now):
            _work_out(rule, replace(at, rule=rule.key))


def _work_out(steps: Steps, now: Now) -> None:
    parts = [*steps.if_, *filter(None, [steps.each])]
    if steps.roll or steps.each_place or steps.one_place or not all(map(is_on_paper, parts)):
        return
    for each in steps.rounds(now):
        for at in [each.about(*party) for party in steps.each.parties(each)] if steps.each else [each]:
            for effect in steps.outcome(at):
                if isinstance(effect, Steps):
                    _work_out(effect, at)
                elif effect.REWARDS and effect.on_paper:
                    list(effect.play(at))


def answers_in(book: Book, events: Iterable[Event]) -> dict[str, dict[str, int]]:
    """What a battle that was played here would answer, for each model and side."""
    leading = {
        (
            rule_key(q.rule),
            next(e for e in q.effects if (e.REWARDS == "model") == q.of_a_model).fingerprint,
        ): q
        for q in questions(book)
        if q.effects
    }
    found: dict[str, dict[str, int]] = {}
    for event in events:
        if isinstance(event, Rewarded) and (question := leading.get((event.rule, event.what))):
            own = found.setdefault(event.to, {})
            own[question.key] = max(0, min(own.get(question.key, 0) + event.times, question.most))
    return found
