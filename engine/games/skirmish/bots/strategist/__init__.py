"""`strategist` in a skirmish: it plans each turn's charges and moves, and knows when to leave."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.bots.look_ahead import Foresight, Plan, Verdict
from engine.core.decisions import SECRET, Action, Choose, Decision, Done
from engine.core.game import RuleSet
from engine.core.state import SIDES, opponent
from engine.games.skirmish.actions import Charge, Move
from engine.games.skirmish.bots import tactician
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.strategist.daydream import with_the_treasure_dealt
from engine.games.skirmish.bots.strategist.planning import Choice, plan_for
from engine.games.skirmish.bots.strategist.plans import AIMS, keen_doctrine
from engine.games.skirmish.endings import after_a_rout
from engine.games.skirmish.game import SkirmishRules
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask
from engine.text.language import later

_MP_A_HENCHMAN = 10


class SkirmishForesight(Foresight[Battle]):
    """Charges and moves follow the phase's plan. Whether to rout on purpose is played to the game's end."""

    budget, most_futures, doubt = 14_000, 6, 1.0
    planning_budget = 280_000
    charging = Charge, 4

    def choice(self) -> Choice | None:
        """For a decision that is part of a planned phase."""
        view, decision = self.view, self.decision
        if view.as_begun and decision.kind in (Ask.CHARGE, Ask.MOVE) and view.stirring is None:
            return plan_for(self.rules(), view, self.planning_budget) if decision.side == view.side else None
        return None

    def verdict(self) -> Verdict:
        if not (choice := self.choice()):
            return super().verdict()
        with doctrine.following(choice.habits):
            action = tactician.follow(self.view, self.decision, self.rng)
        is_planned = choice.name and isinstance(action, Charge | Move | Done)
        return Verdict(Plan(action, AIMS[choice.name] if is_planned else ""), futures=choice.futures)

    def plans(self) -> Sequence[Plan]:
        view, decision = self.view, self.decision
        if decision.kind == Ask.ROUT and not after_a_rout(view, opponent(decision.side)):
            leave = Plan(Choose("rout"), later("leaving now denies the enemy a likely win"))
            return Plan(decision.choices[0], ""), leave
        return (Plan(self.usual(view, decision, self.rng), ""),)

    def rules(self) -> RuleSet[Battle]:
        view = self.view
        return SkirmishRules(
            Setup(view.scenario, view.charts, view.forces, dict.fromkeys(SIDES, "tactician"), 0)
        )

    def imagined(self, rng: Random) -> Battle:
        state = with_the_treasure_dealt(self.view, rng.getrandbits(16))
        in_play = {task.card for task in state.tasks}
        deck = [card for card in state.charts.tasks if card not in in_play] or [*state.charts.tasks]
        state.tasks = tuple(
            replace(task, card=rng.choice(deck)) if task.card == SECRET else task for task in state.tasks
        )
        return state

    def usual(self, state: Battle, decision: Decision, rng: Random) -> Action:
        if decision.side != self.decision.side:
            return tactician.decide(state, decision, rng)
        with doctrine.following(keen_doctrine(state, decision.side)):
            return tactician.follow(state, decision, rng)

    def is_far_enough(self, state: Battle) -> bool:
        return False

    def crowd(self) -> int:
        return 10 + len(self.view.on_table())

    def value(self, state: Battle) -> float:
        assert state.outcome
        side, score = self.decision.side, state.outcome.score
        return (score[side]["total"] - score[opponent(side)]["total"]) / _MP_A_HENCHMAN
