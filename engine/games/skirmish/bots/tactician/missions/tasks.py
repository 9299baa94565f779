"""Go for the task cards that the side knows of and can still complete, and for such feats in the rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist, fsum, inf

from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.state import Side, opponent
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician.clock import is_wavering, turns_left
from engine.games.skirmish.bots.tactician.destinations import beside, pair_off, points_at
from engine.games.skirmish.bots.tactician.missions.hunt import close_with
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.task_chances import aims_of, can_hold_fire, can_walk
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds, is_at, named_by
from engine.games.skirmish.bots.tactician.worth import chances, strike_of
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.eyes import EYES, seen
from engine.games.skirmish.routes import run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.tasks import standing
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import WIN, Aim
from engine.rules.spots import Ground
from engine.rules.words.counts import Held
from engine.text.language import later

_CARD = 1.0
"""What a card is worth. It is much less than the objective, and so are the goals here."""
_FINAL_TURNS = 3
"""How long before the end, or before a card's round, a side begins to play for it."""
_SLOW_GOING = 0.75
"""The share of its runs that a model is reckoned to turn into progress."""


class DoTasks(Mission):
    PURPOSE = later("works toward a task")

    def __init__(self, view: Battle, side: Side) -> None:
        super().__init__(view, side)
        # Whether a card is still open depends on these, and not on where models stand.
        basis = view.tasks, view.deeds, view.round, view.bases.present
        self._aims = view.keep(("cards", side), basis, self._live_aims)

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(view.tasks or wishes.feats)

    @cached_property
    def _hand(self) -> list[TaskCard]:
        view = self.view
        known = (task for task in view.tasks if task.card != SECRET and self.side in task.open_to)
        return [view.charts.tasks[task.card] for task in known]

    def _live_aims(self) -> dict[str, list[Aim]]:
        """What the cards that are still open ask for, by its purpose or by the deed to abstain from."""
        view, side, found = self.view, self.side, dict[str, list[Aim]]()
        cards = (card for card in self._hand if standing(view, card, side) in ("open", "holds"))
        asked = [aim for card in cards for aim in aims_of(view, card, side)]
        for aim in (*asked, *filter(self._is_open, self.wishes.feats)):
            found.setdefault(aim.subject if aim.purpose == "abstain" else aim.purpose, []).append(aim)
        return found

    def _is_open(self, feat: Aim) -> bool:
        deeds = self.view.deeds
        if feat.purpose == "strike_first" or feat.subject == "blood":
            return not deeds.first_blood
        return self.side not in {"ran": deeds.ran, "shot": deeds.shot}.get(feat.subject, deeds.won_a_duel)

    def _stake(self, purpose: str) -> float:
        return fsum([aim.worth for aim in self._cards(purpose)])

    def _cards(self, purpose: str) -> Sequence[Aim]:
        return self._aims.get(purpose, ())

    def _naming(self, purpose: str, model: Model) -> int:
        aims = self._cards(purpose)
        return sum(aim.who.names(seen(self.view, self.side), model) for aim in aims) if aims else 0

    # Going places

    def _finish(self, aim: Aim) -> tuple[Point, ...]:
        return points_at(self.view, grounds(self.view, self.side, aim.place), aim, 1.0, 4.0)

    @cached_property
    def _runners(self) -> dict[str, Aim]:
        """For each card, the model that would be soonest at its place, if there is time."""
        view, runners = self.view, dict[str, Aim]()
        for aim in self._cards("go"):
            spots = seen(view, self.side).spots(aim.place)
            able = [
                m for m in named_by(view, self.side, aim) if any(EYES.can_reach(view, m, at) for at in spots)
            ]
            sent = pair_off([model for model in able if model.steady], 1, partial(self._turns_to_cross, aim))
            runners |= dict.fromkeys(sent, aim)
        return runners

    def _turns_to_cross(self, aim: Aim, model: Model, _: int) -> float:
        view, end = self.view, min(self._finish(aim), key=partial(dist, model.position))
        turns = dist(end, model.position) / max(_SLOW_GOING * run_allowance(view, model), 0.01)
        # Where a boundary closes, a zone is soon gone.
        lost = view.light and (turns > 2 or view.light.distance(*end) > 0)
        return inf if lost or turns > turns_left(view) else turns

    @cached_property
    def _garrisons(self) -> dict[str, tuple[Ground, float]]:
        """Near the end, a henchman for each of one more piece than the enemy holds."""
        view, enemy = self.view, opponent(self.side)
        cards = self._cards("hold")
        if not cards or not (turns_left(view) <= _FINAL_TURNS or is_wavering(view, enemy)):
            return {}
        aim = cards[0]
        areas = grounds(view, self.side, aim.place)
        held = Held(aim.place, within=aim.within, wholly=aim.wholly, by=aim.who).value(seen(view, enemy))
        spare = [model for model in view.on_table(self.side) if model.steady and not model.fighter.is_bearer]
        pairs = list(pair_off(spare, len(areas), lambda model, n: areas[n].gap(model.shape)).items())
        return {model: (areas[n], aim.within) for model, n in pairs[: held + 1]}

    @cached_property
    def _wanted(self) -> tuple[Point, ...]:
        enemies = self.view.on_table(opponent(self.side)) if self._cards("kill") else ()
        return tuple(enemy.position for enemy in enemies if self._naming("kill", enemy))

    @cached_property
    def _hurries(self) -> bool:
        return any(aim.number - self.view.round <= _FINAL_TURNS for aim in self._cards("hurry"))

    def goals(self, model: Model) -> Iterator[Goal]:
        view = self.view
        if model.id in self._runners:
            yield Goal(self._finish(self._runners[model.id]), worth=22)
        if model.id in self._garrisons:
            area, within = self._garrisons[model.id]
            yield Goal(beside(view, model, [area], within), worth=20)
        if not (self._wanted or self._hurries or self.holds_fire()):
            return
        hunt = close_with(view, model, shooting=not self.holds_fire())
        haste = 1.2 if self._hurries else 1.0
        if self._wanted:
            yield replace(hunt, points=self._wanted, worth=4, haste=haste)
        if self._hurries or self.holds_fire():
            yield replace(hunt, worth=1, haste=haste)

    def spot(self, model: Model, base: Shape) -> float:
        aim = self._runners.get(model.id)
        arrived = aim is not None and is_at(grounds(self.view, self.side, aim.place), aim, base)
        held = self._garrisons.get(model.id)
        return 12.0 * arrived + 6.0 * bool(held and held[0].within(base, held[1]))

    @cached_property
    def _walks(self) -> bool:
        return self._stake("ran") >= WIN or (bool(self._cards("ran")) and can_walk(self.view, self.side))

    def arrival(self, model: Model, spot: Spot) -> float:
        """With a card for not running, a run costs more than it gains, unless the goal is urgent."""
        return -1.6 * model.profile.move * max(self._stake("ran"), 1) if spot.ran and self._walks else 0.0

    # Fighting

    def attack(self, attack: Attack) -> float:
        cards = self._naming("kill", self.view.models[attack.target]) + self._stake("strike_first")
        cards -= self._stake("blood")
        return _CARD * cards * chances(self.view, attack).out if cards else 0.0

    def charge(self, model: Model, target: Model) -> float:
        view, value = self.view, 0.1 * self._hurries - 0.3 * (model.id in self._runners)
        if self._cards("duel") and self._would_duel(model, target):
            wins = chances(view, strike_of(view, model, target, charging=True)).out
            value += 2 * _CARD * self._stake("duel") * wins
        if target.steady and self._naming("guard", model):
            value -= 4 * _CARD * chances(view, strike_of(view, target, model)).out
        return value

    def _would_duel(self, model: Model, target: Model) -> bool:
        alone = not engaged_with(self.view, target) and all(t != target.id for _, t in self.view.charges)
        return model.fighter.is_hero and target.fighter.is_hero and alone

    def spares(self, target: Model) -> bool:
        """Nobody meddles in our duel, fought or declared, or starts a fight where first blood loses."""
        if self._stake("blood") >= WIN:
            return True
        if not self._cards("duel"):
            return False
        view = self.view
        declared = [
            (hero, enemy)
            for hero, enemy in view.charges
            if view.models[hero].fighter.is_hero
            and view.models[enemy].fighter.is_hero
            and sum(other == enemy for _, other in view.charges) == 1
            and not engaged_with(view, view.models[enemy])
        ]
        duels = (*view.deeds.duels, *declared)
        return any(target.id in pair and view.models[pair[0]].side == self.side for pair in duels)

    def holds_fire(self) -> bool:
        if self._stake("shot") >= WIN or self._stake("blood") >= WIN:
            return True
        return bool(self._cards("shot")) and can_hold_fire(self.view, self.side)

    def is_busy(self, model: Model) -> bool:
        return model.id in self._runners or bool(self._naming("guard", model))
