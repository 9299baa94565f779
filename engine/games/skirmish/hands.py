"""What the words of the vocabulary may do to a skirmish."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NoReturn

from engine.core.decisions import Choose
from engine.core.events import LEFT, Event
from engine.core.game import Flow
from engine.core.state import SIDES, Side
from engine.games.skirmish import effects, old_names
from engine.games.skirmish.attacks import defence_of, unaimed_hits
from engine.games.skirmish.blows import Attack, Blow
from engine.games.skirmish.casualties import drop_tokens, take_out
from engine.games.skirmish.endings import check_endings, finish
from engine.games.skirmish.events import ModelAway, ModelRemoved, RollOffWon
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.forces import ABBREVIATIONS
from engine.games.skirmish.moments import befalls
from engine.games.skirmish.perks import boon
from engine.games.skirmish.phases.deployment import arrive
from engine.games.skirmish.phases.laying import PickDecision, lay
from engine.games.skirmish.psychology import passes_fear
from engine.games.skirmish.rolls import agility_test, characteristic_test, leadership_test
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.scenario.role_zones import RoleZone
from engine.games.skirmish.spells import Hits
from engine.games.skirmish.state import Model
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import Point, Shape
from engine.rules.now import Asks, Blows, Hands, Laying, Now
from engine.rules.playing import react
from engine.rules.words.markers import Spread

_FIELDS = {short: name for name, short in ABBREVIATIONS.items()}


def hits_of(blows: Blows) -> Hits:
    return Hits(
        hits=blows.hits, more_hits=blows.more, strength=blows.strength, armour_piercing=blows.armour_piercing
    )


class SkirmishHands(Hands):
    def settle(self, now: Now) -> None:
        check_endings(now.playing)

    def finish(self, now: Now, winner: Side | None, reason: str) -> NoReturn:
        finish(now.playing, Verdict(winner, reason))

    def counted(self, now: Now) -> None:
        if not now.ended:
            react(battle(now).scenario.book, "counted", now)

    def roll_off(self, now: Now, purpose: str) -> Side:
        """Only before the zones are chosen does the winner also become the side that goes first."""
        state = battle(now)
        winner = now.playing.roll_off(purpose, state.charts.roll_off.dice, dict.fromkeys(SIDES, 0))
        if not state.zones:
            now.emit(RollOffWon(purpose, winner))
        return winner

    def choose(self, now: Now, side: Side, options: Sequence[str]) -> Asks[str]:
        models = tuple(option for option in options if option in now.state.models)
        choice = yield PickDecision(
            side=side, choices=tuple(map(Choose, options)), models=models, rule=now.rule
        )
        assert isinstance(choice, Choose)
        return choice.option

    def lay(
        self, now: Now, side: Side | None, rule: Laying, taken: Sequence[Point], count: int
    ) -> Asks[Point | None]:
        assert isinstance(rule, Spread)
        return (yield from lay(now, side, rule, taken, count))

    def test(self, now: Now, model: Model, characteristic: str) -> bool:
        game, state = now.playing, battle(now)
        match characteristic:
            case "Ld" | "nerve":
                return leadership_test(
                    game, now.rule, model, model.profile.leadership, characteristic == "nerve"
                )
            case "fear":
                return passes_fear(game, model)
            case "agility":
                return agility_test(game, now.rule, model)
            case "armour":
                need = unaimed_hits(state, model, now.rule, 1, 0).blows[0].save
                return bool(
                    need
                    and game.roll("save", state.charts.armour.dice, model.side, model.id, need=need).passed
                )
        return characteristic_test(game, now.rule, model, getattr(model.profile, _FIELDS[characteristic]))

    def hit(self, now: Now, model: Model, hits: Blows) -> None:
        effects.hit(now.playing, model, hits_of(hits), hits.cause, reroll=hits.reroll)

    def blast(self, now: Now, template: Shape, hits: Blows) -> None:
        effects.blast(now.playing, template, hits_of(hits), hits.cause, reroll=hits.reroll)

    def wound(self, now: Now, model: Model, count: int) -> None:
        blows, dice = (Blow(now.rule, None, 0, None),) * count, battle(now).charts.shooting.dice
        resolve(
            now.playing,
            Attack(
                now.caster or None,
                model.id,
                now.rule,
                dice,
                blows,
                defence_of(model, boon(battle(now), model)),
            ),
        )

    def heal(self, now: Now, model: Model, count: int) -> None:
        effects.heal(now.playing, model, count)

    def take_out(self, now: Now, model: Model) -> None:
        take_out(now.playing, model.id, now.rule, now.caster or None)

    def reserve(self, now: Now, models: Sequence[Model]) -> None:
        for model in (battle(now).models[each.id] for each in models):
            if not model.away and model.status != "out" and model.side != "neutral":
                now.emit(ModelAway(model.id, "reserve"))
                drop_tokens(now.playing, model)

    def arrive(self, now: Now, models: Sequence[Model], where: str, within: float) -> Flow:
        state = battle(now)
        for side in SIDES:
            own = tuple(model.id for model in models if model.side == side)
            if not state.round and not state.on_table(side):
                for name in own:
                    now.emit(ModelAway(name, ""))
            elif own:
                if not state.round:
                    yield from now.settled(where)
                yield from arrive(now.playing, side, own, RoleZone(where, within))

    def leave(self, now: Now, models: Sequence[Model]) -> None:
        """Any model that one of them is leading goes with it."""
        state = battle(now)
        for model in models:
            led = [token for token in state.models[model.id].tokens if token in state.models]
            for name in (model.id, *led):
                now.emit(ModelRemoved(name, LEFT))
                befalls(now.playing, "left", name)

    def tagged(self, model: str, tag: str, on: bool) -> Event:
        return old_names.tagged(model, tag, on)
