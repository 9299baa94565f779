"""Effects that change what a model can do: for a time, or for as long as a rule holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple, replace

from engine.core.dice import Amount, mean
from engine.core.game import Flow
from engine.core.units import Factor, Few, Modifier
from engine.games.skirmish.charm import Barred, Charm, Terms, Until
from engine.games.skirmish.charms import BARRED, Charming
from engine.games.skirmish.conditions import Status, worse
from engine.games.skirmish.events import ModelCharmed, ModelFlagged, StatusChanged
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.forces import Changes
from engine.games.skirmish.wording.magic import changes_text
from engine.games.skirmish.wounds import under_a_helmet
from engine.rules.now import Now
from engine.rules.values import AbilityName
from engine.rules.when import SET_UP
from engine.rules.who import Who
from engine.rules.words.harm import OnModels
from engine.text.language import later, tr

_UNTIL = {
    "turn_end": later("the end of this turn", "until"),
    "next_turn": later("its side's next turn begins", "until"),
    "round_end": later("the end of this round", "until"),
    "injured": later("it has made an injury roll", "until"),
    "passed": later("its spell or event has passed", "until"),
    "game_end": later("the end of the game", "until"),
}
_WITH_A_SUBJECT = {
    "reroll_hits": later("{who} rolls failed rolls to hit again"),
    "reroll_wounds": later("{who} rolls failed rolls to wound again"),
    "pace": later("{who} moves at {pace:%} of its speed"),
    "gains": later("{who} gains {gains:and}"),
    "further": later("{who} charges {further}″ farther"),
}
"""The clauses that can open a sentence."""


class Modify(OnModels, Charming, frozen=True):
    """Changes a model's profile or its rolls, gives it special rules, or bars it from
    something. In a rule for `always` it holds
    while the rule does, which makes an aura. Anywhere else it lasts `until` a moment. It does not add up
    with itself."""

    changes: Changes = Changes()
    most: Few = 0
    to_hit: Modifier = 0
    to_be_hit: Modifier = 0
    to_shoot: Modifier = 0
    to_be_shot: Modifier = 0
    injury: Modifier = 0
    ward: Few = 0
    reroll_hits: bool = False
    reroll_wounds: bool = False
    pace: Factor = 1
    bars: Annotated[tuple[Barred, ...], Meta(max_length=6)] = ()
    gains: Annotated[tuple[AbilityName, ...], Meta(max_length=10)] = ()
    further: Amount = "0"
    grows: bool = False
    until: Until = "game_end"

    NAME, GAME, LASTS, QUIET = later("Modify models"), "skirmish", True, True
    REACHES_AWAY = True
    EXAMPLE = {"changes": {"WS": 1}, "until": "round_end"}
    SAYS = later("{who} is modified")
    ALSO = {
        "changes": later("{changes}"),
        "most": later("to at most {most}"),
        "to_hit": later("{to_hit:+} to hit in close combat"),
        "to_be_hit": later("{to_be_hit:+} to be hit in close combat"),
        "to_shoot": later("{to_shoot:+} to hit when it shoots"),
        "to_be_shot": later("{to_be_shot:+} to be hit by shots"),
        "injury": later("{injury:+} on rolls for its injuries"),
        "ward": later("a {ward}+ ward save"),
        "reroll_hits": later("it rolls failed rolls to hit again"),
        "reroll_wounds": later("it rolls failed rolls to wound again"),
        "pace": later("it moves at {pace:%} of its speed"),
        "bars": later("it may not {bars}"),
        "gains": later("it gains {gains:and}"),
        "further": later("it charges {further}″ farther"),
        "grows": later("as much again in each of its turns"),
        "until": later("until {until}"),
    }
    NAMES = {"until": _UNTIL, "bars": BARRED}

    def shown(self, name: str, value: object, form: str = "") -> str:
        if name == "gains" and isinstance(value, str):
            return tr("“{name}”", name=super().shown(name, value, form))
        return changes_text(value) or "…" if isinstance(value, Changes) else super().shown(name, value, form)

    def spoken(self) -> str:
        names = list(self.clauses())
        if names and (opening := _WITH_A_SUBJECT.get(names[0])):
            first = "".join(part.text for part in self.parts(opening))
            return ", ".join([first, *map(self.clause, names[1:])])
        return tr("for {who}: {then}", who=self.who, then=", ".join(map(self.clause, names)))

    def charm(self, now: Now, name: str, lasting: bool) -> Charm:
        terms = Terms(**{name: getattr(self, name) for name in Terms.__struct_fields__})
        terms = replace(terms, until=None if lasting else self.until, further=int(mean(self.further)))
        return Charm(name, now.side or "neutral", self.changes, self.ward, terms)

    def play(self, now: Now) -> Flow:
        """Any dice are rolled once for all the models."""
        rolled = self if self.further.isdecimal() else replace(self, further=str(now.amount(self.further)))
        yield from OnModels.play(rolled, now)

    def play_on(self, now: Now, model: str) -> Flow:
        name = f"{now.rule[:70]}#{self.fingerprint % 10**6}"
        now.emit(ModelCharmed(model, self.charm(now.for_side(now.state.models[model].side), name, False)))
        yield from ()

    def faults(self) -> Iterator[str]:
        if not self.clauses().keys() - {"until", "most", "grows"}:
            yield tr("it changes nothing yet; say what it modifies")

    @property
    def gain(self) -> float:
        good = sum(astuple(self.changes)) + self.to_hit + self.to_shoot + bool(self.ward)
        good += len(self.gains) + self.reroll_hits + self.reroll_wounds + (self.pace > 1) - (self.pace < 1)
        return 0.05 * (good - self.to_be_hit - self.to_be_shot - self.injury - len(self.bars))


class KnockDown(OnModels, frozen=True):
    """Knocks models down or stuns them, with no wound."""

    to: Literal["knocked_down", "stunned"] = "knocked_down"

    NAME, GAME, GAIN, QUIET = later("Knock models down"), "skirmish", -0.4, True
    SAYS = later("{who} is {to}")
    NAMES = {"to": {"knocked_down": later("knocked down", "status"), "stunned": later("stunned", "status")}}

    def play_on(self, now: Now, model: str) -> Flow:
        one = battle(now).models[model]
        to: Status = "stunned" if one.has("stays_up") else self.to
        if to == "knocked_down" != one.status and one.kit.helmet:
            to = under_a_helmet(now.playing, model)
        if (status := worse(to, one.status)) != one.status:
            now.emit(StatusChanged(model, status))
        yield from ()


class Idle(OnModels, frozen=True):
    """Models do nothing for the rest of this turn."""

    NAME, GAME, GAIN, QUIET = later("Let models lose their turn"), "skirmish", -0.2, True
    SAYS = later("{who} does nothing for the rest of this turn")

    def play_on(self, now: Now, model: str) -> Flow:
        now.emit(ModelFlagged(model, "idle", now.rule))
        yield from ()

    def faults_on(self, who: Who, moment: str) -> Iterator[str]:
        # Neutral models act as the round begins, and so have a turn to lose then.
        is_early = moment == "round_start" and who.side not in ("neutral", "any")
        if is_early or moment in (*SET_UP, "turn_end", "round_end"):
            yield tr("between turns there is no turn to lose; let it happen as a turn begins")
        yield from super().faults_on(who, moment)
