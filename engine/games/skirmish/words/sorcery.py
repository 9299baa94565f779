"""Effects that spells and random events are made of. Any rule may use them too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.core.dice import Amount
from engine.core.game import Flow
from engine.core.units import Factor, Inches, Sentence
from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.casualties import place
from engine.games.skirmish.contact import free_spot
from engine.games.skirmish.effects import covered
from engine.games.skirmish.events import (
    ConditionChanged,
    ModelAway,
    ModelRestored,
    TemplateLaid,
    TurnCutShort,
)
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.in_play import end, play_all
from engine.games.skirmish.magic_events import WindsChanged
from engine.games.skirmish.phases.common import offer
from engine.games.skirmish.travel import after_a_move
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import disc
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.rule import Effects, in_turn
from engine.rules.values import AbilityName
from engine.rules.who import THIS, Who
from engine.rules.word import Effect, Kind
from engine.rules.words.harm import OnModels
from engine.text.language import later, tr


class Smite(OnModels, frozen=True):
    """An automatic hit that allows no `armour`, as a spell's. It has the weapon `rules` named. With `across`,
    it is a template on the model. In a spell it is the caster's doing."""

    strength: Amount = "4"
    rules: Annotated[tuple[AbilityName, ...], Meta(max_length=10)] = ()
    armour: bool = False
    across: Inches = 0

    NAME, GAME, RAISES, GAIN = later("Hit models past their armour"), "skirmish", ("was_hit",), -0.4
    EXAMPLE = {"who": {"in": "any marsh"}, "strength": "D6"}
    LISTED = ("strength",)
    SAYS = later("{who} takes a Strength {strength} hit, {armour}")
    ALSO = {
        "rules": later("with {rules:and}"),
        "across": later("as does each model under a {across} template on it"),
    }
    NAMES = {"armour": {False: later("with no armour save"), True: later("with its armour save")}}

    def play_on(self, now: Now, model: str) -> Flow:
        state, game, chart = battle(now), now.playing, battle(now).charts.template
        cause, struck = "magic" if now.caster else now.rule, [(state.models[model], True)]
        if self.across:
            game.emit(TemplateLaid(cause, *state.models[model].position, self.across))
            struck = covered(state, disc(*state.models[model].position, self.across / 2))
        for each, wholly in struck:
            is_hit = wholly or game.roll("template", chart.dice, each.side, each.id, need=chart.need).passed
            if is_hit and (target := state.models[each.id]).on_table:
                strength, by = now.amount(self.strength), now.caster or None
                resolve(
                    game,
                    unaimed_hits(
                        state, target, cause, 1, strength, by=by, armour=self.armour, rules=self.rules
                    ),
                )
        yield from ()


class Revive(Effect, Kind, frozen=True):
    """Models that are out of action come back with one wound, as near as there is room to where they fell."""

    who: Who = THIS

    NAME, GAME, QUIET = later("Bring the fallen back"), "skirmish", True
    EXAMPLE = {"who": {"side": "own", "state": "out", "pick": "random"}}
    SAYS = later("{who} comes back where it fell")

    def play(self, now: Now) -> Flow:
        state = battle(now)
        for each in (yield from self.who.models(now)):
            model = state.models[each.id]
            if model.status == "out" and (spot := free_spot(state, model, model.position)):
                now.emit(ModelRestored(model.id))
                place(now.playing, model, spot, model.facing)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 1.0 if self.who.pointed or now.side in now.sides(self.who.side) else -1.0


class Swap(OnModels, frozen=True):
    """Each model trades places with a random enemy on its own side of any wall."""

    NAME, GAME, QUIET = later("Let models trade places with enemies"), "skirmish", True
    SAYS = later("{who} trades places with a random enemy")

    def play_on(self, now: Now, model: str) -> Flow:
        state, wall = battle(now), battle(now).scenario.wall
        one = state.models[model]
        enemies = [
            each for each in state.enemies(one) if not (wall and wall.bars(one.position, each.position))
        ]
        for other in now.playing.draw(enemies, 1):
            now.emit(ModelAway(other.id, ""))
            for each, goal in ((one, other.position), (other, one.position)):
                place(now.playing, each, free_spot(state, each, goal) or each.position, each.facing)
            for each in (one, other):
                after_a_move(now.playing, each.id, each.shape)
        yield from ()


class Fate(Effect, Kind, frozen=True):
    """What becomes of a model after the battle, in place of any roll for its injuries."""

    who: Who = THIS
    to: Literal["unhurt", "deserted"] = "unhurt"

    NAME, GAME, QUIET = later("Settle a model's fate after the battle"), "skirmish", True
    SAYS = later("{who} {to}")
    NAMES = {
        "to": {
            "unhurt": later("rolls for no injury after the battle"),
            "deserted": later("leaves its warband for good"),
        }
    }

    def play(self, now: Now) -> Flow:
        for model in (yield from self.who.models(now)):
            now.emit(ConditionChanged(model.id, self.to))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class May(Effect, Kind, frozen=True):
    """This model's player is asked the `text`. On a yes `do` is played, and on a no `otherwise`."""

    text: Sentence = ""
    do: Effects = ()
    otherwise: Effects = ()

    NAME, GAME, ASKS, QUIET = later("Let a player decide"), "skirmish", True, True
    EXAMPLE = {"text": "Drink from the well?", "do": [{"kind": "heal"}]}
    SAYS = later("its player is asked “{text}”")
    UNSAID = ("do", "otherwise")

    def spoken(self) -> str:
        text = tr(
            "{question}, and on a yes: {then}",
            question=super().spoken(),
            then=in_turn(self.do, bool(self.otherwise)),
        )
        return (
            tr("{then}; otherwise {otherwise}", then=text, otherwise=in_turn(self.otherwise))
            if self.otherwise
            else text
        )

    def _worths(self, now: Now, wishes: Sequence[Aim]) -> list[float]:
        return [fsum(effect.worth(now, wishes) for effect in each) for each in (self.do, self.otherwise)]

    def play(self, now: Now) -> Flow:
        yes, no = self._worths(now, ())
        agrees = yield from offer(
            battle(now).models[now.models[0].id], now.rule, text=self.text, worth_it=yes > no
        )
        yield from play_all(self.do if agrees else self.otherwise, now)

    def needs(self) -> Iterator[str]:
        yield "this"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return max(self._worths(now, wishes))


class EndTurn(Effect, Kind, frozen=True):
    """The phases that are left of this turn are not played."""

    NAME, GAME, QUIET = later("End the turn"), "skirmish", True
    SAYS = later("the turn ends")

    def play(self, now: Now) -> Flow:
        if now.state.round and not battle(now).charges:
            now.emit(TurnCutShort(now.state.side))
        yield from ()

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class SwayMagic(Effect, Kind, frozen=True):
    """Changes this turn's magic phase. An aura around the caster counts as a range."""

    ends: bool = False
    harder: Amount = "0"
    easier: Amount = "0"
    range_times: Factor = 1
    power_times: Factor = 1
    free_spell: bool = False

    NAME, GAME, QUIET = later("Sway the magic phase"), "skirmish", True
    EXAMPLE = {"harder": "D3"}
    SAYS = later("this turn's magic is swayed")
    ALSO = {
        "ends": later("every spell in play ends"),
        "harder": later("spells need {harder} more"),
        "easier": later("spells need {easier} less"),
        "range_times": later("spells reach {range_times:%} of their range"),
        "power_times": later("there are {power_times:%} of the power dice"),
        "free_spell": later("the first spell takes no dice and cannot be dispelled"),
    }

    def play(self, now: Now) -> Flow:
        state = battle(now)
        for each in [each for each in state.in_play if each.caster and self.ends]:
            end(now.playing, each)
        winds = replace(
            state.winds,
            harder=max(-99, min(99, now.amount(self.harder) - now.amount(self.easier))),
            range_times=self.range_times,
            power_times=self.power_times,
            free_spells=int(self.free_spell),
        )
        now.emit(WindsChanged(winds, "swayed"))
        yield from ()

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0
