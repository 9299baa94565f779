"""Whom a rule's effects are played on, and why some could never be."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine.rules.rule import Rule, Steps
from engine.rules.when import BEFORE_DEPLOYMENT
from engine.rules.who import Who
from engine.rules.word import Effect
from engine.rules.wording import Wording
from engine.text.language import tr


def subjects(word: Wording, this: Who) -> Iterator[tuple[Effect, Who]]:
    """Each effect on models, with those that it means if it says “this model”."""
    if isinstance(word, Steps) and word.each and word.each.pointed != "this":
        this = word.each
    if isinstance(word, Effect) and isinstance(who := getattr(word, "who", None), Who):
        yield word, this if who.pointed == "this" else who
    for inner in word.inner():
        yield from subjects(inner, this)


def vain_effects(rule: Rule, *, has_own_models: bool) -> Iterator[str]:
    """The scenario's own models may be on the table before anybody has deployed."""
    moment, this = rule.when.at, rule.when.who
    if moment in ("fell", "destroyed", "left"):
        this = replace(this, state="left" if moment == "left" else "out")
    for effect, who in subjects(rule, this):
        if moment in BEFORE_DEPLOYMENT and who.state == "on_table" and not has_own_models:
            yield tr("nobody is on the table before deployment; ask for models that are yet to deploy")
        yield from effect.faults_on(who, moment)
    whos = (word for word in rule.walk() if isinstance(word, Who))
    if rule.is_lasting and any(who.pick in ("random", "chosen") for who in whos):
        yield tr("a rule that holds at all times cannot pick models at random or by choice; mark one first")
