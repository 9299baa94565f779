"""Effects that send a side's own models somewhere: again, away, at the enemy or at each other."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.dice import Amount
from engine.core.game import Flow
from engine.core.units import Inches
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import ModelFlagged
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.fleeing import flee
from engine.games.skirmish.phases.extra_moves import move_again
from engine.games.skirmish.phases.shooting import check_shooter, fire
from engine.games.skirmish.routes import approach, charge_allowance
from engine.games.skirmish.shots import range_of
from engine.games.skirmish.sight import line_of_sight, sees
from engine.games.skirmish.state import Model
from engine.games.skirmish.travel import travel
from engine.games.skirmish.words.creatures import Moving, stalk
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import gap, within
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.who import THIS, Who
from engine.rules.word import Effect, Kind
from engine.rules.words.harm import OnModels
from engine.text.language import later

_FRIENDS_TRIED = 3


class MoveAgain(Effect, Kind, frozen=True):
    """Models walk or charge at once, whatever they have done. One that `flies` goes that far, over
    anything but a scenario's wall. Only the side whose turn it is can."""

    who: Who = THIS
    flies: Inches = 0
    charges: bool = True

    NAME, GAME, ASKS, QUIET = later("Let models move again"), "skirmish", True, True
    EXAMPLE = {"who": {"side": "own", "is": "leader"}}
    SAYS = later("{who} may {charges} at once")
    ALSO = {"flies": later("it flies {flies}")}
    NAMES = {"charges": {True: later("move or charge", "extra move"), False: later("move", "extra move")}}

    def play(self, now: Now) -> Flow:
        models = [battle(now).models[model.id] for model in (yield from self.who.models(now))]
        yield from move_again(now.playing, models, flies=self.flies, charge=self.charges)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.2


class Flee(OnModels, frozen=True):
    """Models that are standing flee, as after a failed test."""

    NAME, GAME, ASKS, GAIN, QUIET = later("Let models flee"), "skirmish", True, -0.4, True
    SAYS = later("{who} flees")

    def play_on(self, now: Now, model: str) -> Flow:
        if (one := battle(now).models[model]).steady and one.side != "neutral":
            yield from flee(now.playing, one)


class Rush(Moving, frozen=True):
    """Moves models toward the nearest enemy that they see. They stop short of it, and may still move."""

    far: Amount = "2D6"

    NAME = later("Move models toward the enemy")
    SAYS = later("{who} goes {far}″ toward the nearest enemy that it sees")

    def move(self, now: Now, model: Model) -> None:
        state = battle(now)
        enemies = sorted(state.enemies(model), key=lambda enemy: gap(model.shape, enemy.shape))
        target = next((enemy for enemy in enemies if sees(state, model, enemy)), None)
        if target and not check_barred(model, "move"):
            stalk(now.playing, model, target, now.amount(self.far))


class Assail(Moving, frozen=True):
    """Each model charges the nearest friend among its `prey`, and strikes it once. With none in reach
    it shoots at one. Either way it does nothing more in this turn."""

    prey: Who = Who(side="own")

    NAME, GAIN = later("Let models attack a friend"), -0.4
    SAYS = later("{who} charges or shoots at the nearest {prey:one}, and then does nothing more")

    def move(self, now: Now, model: Model) -> None:
        state = battle(now)
        named = (state.models[each.id] for each in self.prey.find(now.about(model)))
        free = (
            each for each in named if each.on_table and each.id != model.id and not engaged_with(state, each)
        )
        friends = sorted(free, key=lambda each: gap(model.shape, each.shape))[:_FRIENDS_TRIED]
        may_charge = not check_barred(model, "move", "charge")
        if not (may_charge and any(self._charges(now, model, friend) for friend in friends)):
            shots = (
                (friend, weapon)
                for friend in friends
                for weapon in model.kit.missiles
                if within(model.shape, friend.shape, range_of(state, model, weapon))
                and line_of_sight(state, model, friend)
                and not check_shooter(state, model, weapon)
            )
            if shot := next(shots, None):
                fire(now.playing, model, *shot)
        now.emit(ModelFlagged(model.id, "idle", now.rule))

    @staticmethod
    def _charges(now: Now, model: Model, friend: Model) -> bool:
        state, game = battle(now), now.playing
        if not (way := approach(state, model, friend, charge_allowance(state, model), only_target=True)):
            return False
        arrived = travel(game, model, way.route.path, "charge", way.facing)
        if arrived and state.models[model.id].steady and state.models[friend.id].on_table:
            resolve(game, strike(state, state.models[model.id], state.models[friend.id]))
            check_endings(game)
        return True
