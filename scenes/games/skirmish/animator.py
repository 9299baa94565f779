"""How each event is shown, and how long it holds up the next."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, hypot, pi, sin

from engine.core.events import LEFT, DiceRolled, Event, PhaseBegan
from engine.core.terms import rule_name, side_name
from engine.games.skirmish import events as e
from engine.games.skirmish import magic_events as m
from engine.games.skirmish import table_events as parts
from engine.games.skirmish.names import STATUS_NAMES
from engine.games.skirmish.old_names import BoundaryClosed, BrokeThrough
from engine.games.skirmish.state import Model
from engine.games.skirmish.steps import Phase
from engine.games.skirmish.wording.abilities import ability_name
from engine.games.skirmish.wording.log import roll_words
from engine.geometry.shapes import Point, disc
from engine.geometry.sweep import cut, length
from engine.rules.ledger import RulePlayed
from engine.text.language import spoken
from engine.text.words import sentence_case
from scenes.games.skirmish.models import turn_of
from scenes.games.skirmish.spell_marks import ARCANE, flame_outline
from scenes.games.skirmish.sprites import token_image
from scenes.games.skirmish.table import SkirmishTable
from scenes.graph.canvas import Canvas
from scenes.graph.tweens import eased
from scenes.table.animator import Animator
from scenes.table.markings import EMBER
from scenes.ui.style import BAD, GOLD, GOOD, MUTED, TEXT, WHITE, Colour, side_text
from scenes.ui.words import tr

_GOOD_NEWS = ("ward", "save", "parry", "regeneration", "helmet", "dodge")


class SkirmishAnimator(Animator):
    table: SkirmishTable
    _target: Model | None = None

    def play(self, event: Event, following: Sequence[Event]) -> float:
        models = self.table.state.models
        match event:
            case e.ModelMoved():
                self.glide(event.model, event.path, wait := min(0.6, 0.18 + length(event.path) / 24))
                # Models that were moved together set off together.
                company = any(isinstance(other, e.ModelMoved) for other in following)
                return 0.04 if company and event.kind in ("move", "run") else wait
            case e.AttackMade():
                return self._attack(
                    models[event.model] if event.model else None, models[event.target], event.cause
                )
            case DiceRolled():
                return self._roll(event)
            case e.ModelPlaced():
                return self.ripple((event.x, event.y), side_text(event.side), 0.08)
            case e.TerrainPlaced(side=side) if side:
                return self.ripple(event.piece.at, side_text(side), 0.2, 3.0)
            case e.ChargeDeclared():
                return self._caption(models[event.model], tr("Charge!"), GOLD, 0.25)
            case e.ChargeIntercepted():
                return self._caption(models[event.by], tr("Intercepts!"), GOLD, 0.3)
            case e.CriticalHit() if self._target:
                return self._caption(self._target, tr("Critical!"), GOLD, 0.3)
            case e.WoundsLost() if event.left:
                return self._caption(models[event.model], f"−{event.count}", BAD, 0.3)
            case e.StatusChanged() if event.status != "standing":
                return self._caption(
                    models[event.model], sentence_case(STATUS_NAMES[event.status]), GOLD, 0.35
                )
            case e.ModelRemoved() if event.cause == LEFT:
                return self._caption(models[event.model], tr("Leaves"), GOOD, 0.3)
            case e.ModelRemoved():
                return self._fall(models[event.model])
            case e.HidingChanged():
                return self._caption(
                    models[event.model], tr("Hidden") if event.hidden else tr("Seen"), GOOD, 0.1
                )
            case BrokeThrough():
                return self._caption(models[event.model], tr("Through!"), GOOD, 0.2)
            case e.SideRouted():
                return self.proclaim(
                    tr("{side} routs!", side=side_name(event.side)), side_text(event.side), 2.2
                )
            case PhaseBegan(phase=Phase.START):
                return 0.35
        return self._magic(event) or self._nerve_and_arms(event) or self._scenario(event)

    def _magic(self, event: Event) -> float:
        state = self.table.state
        match event:
            case e.SpellCast():
                caster, self._target = state.models[event.model], state.models[event.target]
                self.beam([caster.position, self._target.position], ARCANE)
                return self._caption(caster, spoken(state.charts.spells[event.spell]), ARCANE, 0.45)
            case e.TemplateLaid():
                return self._blast((event.x, event.y), event.across / 2, event.cause != "magic")
            case m.FlameLaid():
                return self._flame(event.tip, event.toward)
            case m.SpellFailed(why="miscast"):
                return self._caption(state.models[event.model], tr("Miscast!"), BAD, 0.5)
            case m.SpellFailed():
                return self._caption(state.models[event.model], tr("Dispelled"), TEXT, 0.5)
            case m.SpellIrresistible():
                return self._caption(state.models[event.model], tr("Irresistible!"), ARCANE, 0.4)
            case m.CameIntoPlay():
                for x, y, radius in event.what.discs:
                    self.ripple((x, y), ARCANE, 0, radius)
                return 0.2
            case e.ModelCharmed():
                return self.ripple(state.models[event.model].position, ARCANE, 0.02)
            case e.WoundsHealed():
                return self._caption(state.models[event.model], f"+{event.count}", GOOD, 0.25)
        return 0.0

    def _nerve_and_arms(self, event: Event) -> float:
        state = self.table.state
        match event:
            case e.FleeingChanged(fleeing=True):
                return self._caption(state.models[event.model], tr("Flees!"), WHITE, 0.3)
            case e.ConditionChanged(condition="burning", on=True):
                return self._caption(state.models[event.model], tr("On fire!"), EMBER, 0.4)
            case e.GunChanged(now="burst"):
                return self._caption(state.models[event.model], tr("The gun bursts!"), BAD, 0.4)
            case e.GunChanged(now="loaded"):
                return self._caption(state.models[event.model], tr("Reloaded"), TEXT, 0.1)
            case e.StanceTaken() if event.stance:
                name = ability_name(state.charts, event.stance)
                return self._caption(state.models[event.model], name, GOLD, 0.3)
        return 0.0

    def _flame(self, tip: Point, toward: Point) -> float:
        state = self.table.state

        def paint(canvas: Canvas, share: float) -> None:
            grown = min(1.0, 0.1 + 2.5 * share)
            canvas.trail(flame_outline(state, tip, toward, grown), EMBER, 3)
            if share < 0.75:
                for part, colour in ((0.7, EMBER), (0.4, GOLD)):
                    canvas.fill(flame_outline(state, tip, toward, part * grown), colour)

        self.effect(1.0, paint)
        return 0.8

    def _scenario(self, event: Event) -> float:
        models = self.table.state.models
        match event:
            case BoundaryClosed():
                return self._close_in(event.radius)
            case RulePlayed(loud=True):
                middle = self.table.state.scenario.centre
                at = models[event.model].position if event.model and models[event.model].on_table else middle
                return self.caption(event.rule, at, rule_name(event.rule), GOLD, 0.5)
            case parts.TokenPlaced() | parts.TokenDropped():
                return self.ripple((event.x, event.y), GOLD, 0.2)
            case parts.TokenGained():
                return self._caption(
                    models[event.model],
                    tr("The treasure!") if event.how == "found" else tr("Token"),
                    GOLD,
                    0.3,
                )
            case parts.TokenDeposited():
                return self._caption(models[event.model], tr("Deposited"), GOLD, 0.4)
            case parts.MarkerTurned(model=str(searcher)):
                return self._caption(
                    models[searcher], tr("Hit") if event.marker == "hit" else tr("Miss"), GOLD, 0.6
                )
        return 0.0

    def _close_in(self, radius: float) -> float:
        state, mist = self.table.state, self.table.mist
        before = state.lit.radius if state.lit else hypot(*state.scenario.centre)

        def step(share: float) -> None:
            mist.closing = True
            mist.show(disc(*state.scenario.centre, before + (radius - before) * eased(share)))

        def end() -> None:
            mist.closing = False
            mist.show(self.table.state.lit)

        self.tweens.start(1.0, step, end)
        return 1.0

    def _blast(self, at: Point, radius: float, from_the_sky: bool) -> float:
        colour = EMBER if from_the_sky else ARCANE

        def paint(canvas: Canvas, share: float) -> None:
            canvas.ring(at, radius, colour, 2)
            if from_the_sky and share < 0.4:
                for dx, dy in ((0, 0), (-0.5, 0.4), (0.45, -0.35)):
                    x, y, left = at[0] + dx * radius, at[1] + dy * radius, 14 * (0.4 - share) / 0.4
                    canvas.stroke([(x + left, y + left), (x + left + 2.5, y + left + 2.5)], colour, 3)
                    canvas.disc((x + left, y + left), 0.35, GOLD)
            else:
                for lag in (0.0, 0.15, 0.3):
                    canvas.ring(
                        at, radius * min(1.0, max(0.1, (share - 0.3 - lag) * 2.5)), colour, 4 - 3 * share
                    )

        self.effect(1.0, paint)
        return 0.8

    def _caption(self, model: Model, text: str, colour: Colour, wait: float) -> float:
        above = model.position[0], model.position[1] + model.shape.reach
        return self.caption(model.id, above, text, colour, wait)

    def _attack(self, model: Model | None, target: Model, cause: str) -> float:
        self._target = target
        if model is None or cause == "magic":
            return self.ripple(target.position, BAD, 0.25)
        line = model.position, target.position
        if cause == "melee":
            self.glide(model.id, cut(line, 0.35), 0.22, lambda share: sin(pi * share))
            return 0.22

        def missile(canvas: Canvas, share: float) -> None:
            flown = min(1.0, share * 2.5) * dist(*line)
            canvas.dashes(line, MUTED, 1, 3)
            canvas.arrow([cut(line, flown - 1.2)[-1], cut(line, flown)[-1]], WHITE, 1.5)

        self.effect(0.75, missile)
        return 0.3

    def _roll(self, roll: DiceRolled) -> float:
        words = roll_words(roll)
        if roll.model is None:
            return 0.35
        if words.test:
            if roll.passed is False:
                return self._caption(
                    self.table.state.models[roll.model], f"{words.name}: {words.failed}", BAD, 0.4
                )
            return 0.1
        if self._target and roll.passed is (roll.purpose in _GOOD_NEWS):
            self._caption(self._target, sentence_case(words.passed if roll.passed else words.failed), TEXT, 0)
        return 0.24

    def _fall(self, model: Model) -> float:
        if not model.on_table:
            return 0.0
        turn = turn_of(self.table.state, model)
        self.topple(model.shape, lambda scale: token_image(model, scale, turn))
        self.hush(model.id)
        if model.fighter.rank == "leader":
            return self.proclaim(tr("{model} has fallen!", model=model), side_text(model.side), 1.8)
        return 0.9
