"""Casting: a caster, one of its spells, the dice for it, and a target; or dispelling a spell in play."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.core.decisions import Refusal
from engine.games.skirmish.actions import Cast, Dispel
from engine.games.skirmish.casting import (
    casting_chance,
    dispel_chance,
    most_dice,
    sensible_dice,
    spell_range,
    takes_dice,
)
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.phases.spell_checks import check_caster, check_spell
from engine.games.skirmish.spells import InPlay, Spell
from engine.games.skirmish.state import Model
from engine.games.skirmish.wording.attacks import odds_of
from engine.games.skirmish.wording.casting import casting_terms, plain_hits, pools_text, reach_text
from engine.games.skirmish.wording.workings import in_play_text, spell_text
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.games.skirmish.models import ghost
from scenes.games.skirmish.spell_marks import ARCANE, Foreseen
from scenes.games.skirmish.tools.dispelling import dice_label, dice_rows
from scenes.games.skirmish.tools.targeting import TargetTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import MOST_ROWS, Shelf, in_rows, picked
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.style import GOLD, GOOD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_NO_TARGET = Refusal("magic", later("No spell of its has a target in range and sight."))
_SLOTS = 2 * (MOST_ROWS - 1)
"""For spells, two to a row. One row is for the dice."""


class CastTool(TargetTool):
    def begin(self) -> None:
        self._chosen: dict[str, str] = {}
        self._dice = self._first_shown = 0
        self._first_end: Point | None = None
        self._foreseen: Foreseen | None = None
        numbers = [choice.number for choice in self.decision.candidates if isinstance(choice, Dispel)]
        self._hostile = [each for each in self.view.in_play if each.number in numbers]
        self._undoing: InPlay | None = None
        super().begin()
        if not self.decision.models:
            self._undo(self._hostile[0])

    # The spell in hand

    def _spells(self, model: Model) -> dict[str, Spell]:
        return {key: spell for key, spell in spells_of(self.view, model).items() if spell.when == "magic"}

    def _key(self, model: Model) -> str:
        if model.id not in self._chosen:
            usable = (c.spell for c in self.decision.choices if isinstance(c, Cast) and c.model == model.id)
            self._chosen[model.id] = next(usable, None) or next(iter(self._spells(model)))
        return self._chosen[model.id]

    def _spell(self, model: Model) -> Spell:
        return self.view.charts.spells[self._key(model)]

    def _dice_for(self, model: Model) -> int:
        key = self._key(model)
        return (
            (self._dice or sensible_dice(self.view, model, key)) if takes_dice(self.view, model, key) else 0
        )

    def _is_on(self, where: str) -> bool:
        return bool(self.in_hand and self._spell(self.in_hand).on == where)

    def _pick(self, model: Model, key: str) -> None:
        self._chosen[model.id] = key
        self._start_again()

    def _undo(self, spell: InPlay) -> None:
        self.held = []
        self._start_again()
        self._undoing, self._dice = spell, self.view.winds.power

    def _spend(self, dice: int) -> None:
        self._dice, self._target = dice, None
        self.aim()

    def _start_again(self) -> None:
        self._undoing = self._first_end = None
        self._spend(0)

    def cancel(self) -> None:
        if self._first_end:
            self._first_end = None
            self.aim()
        else:
            self.held = []
            self._start_again()

    # The prompt and the buttons

    def prompt(self) -> Prompt:
        view, pools = self.view, pools_text(self.view)
        pools += "\n" * bool(pools)
        if self._undoing:
            text = tr("A dispel must reach {power}.", power=self._undoing.power)
            return self.ask(spoken(view.working(self._undoing)), f"{pools}{text}")
        if not (model := self.in_hand):
            text = tr("Click a wizard or priest ringed in gold, pick a spell, then click its target.")
            return self.ask(tr("magic"), f"{pools}{text}")
        if refusal := check_spell(view, model, self._key(model), self._dice_for(model)):
            return self.ask(spoken(self._spell(model)), f"{pools}{refusal}")
        terms = casting_terms(view, model, self._key(model), self._dice_for(model))
        return self.ask(spoken(self._spell(model)), f"{pools}{terms} {self._what_next(model)}")

    def _what_next(self, model: Model) -> str:
        spell = self._spell(model)
        if spell.on == "itself":
            return tr("It needs no target.")
        if spell.spreads == "portal":
            return tr("Click its other end.") if self._first_end else tr("Click its first end.")
        if spell.on == "ground":
            return tr("Click a spot within its range.")
        if self.targets(model):
            return tr("Click a model ringed in green.")
        return tr("It has no target; pick another.")

    def commands(self) -> list[Command]:
        go = []
        if self._undoing:
            dispel = Dispel(self._dice, self._undoing.number)
            go = [Command(tr("Dispel it"), self.doing(dispel), "e", primary=True)]
        elif (model := self.in_hand) and self._is_on("itself"):
            go = [Command(tr("Cast it"), self.doing(self.action(model, model)), "e", primary=True)]
        return [self.for_me(), *go, self.done(tr("End magic"))]

    def shelf(self) -> Shelf:
        view, model, text = self.view, self.in_hand, ""
        buttons = [self._spell_button(model, key) for key in self._spells(model)] if model else []
        buttons += [
            Command(
                picked(tr("Dispel: {spell}", spell=view.working(each)), each is self._undoing),
                partial(self._undo, each),
                tip=in_play_text(view, each),
            )
            for each in self._hostile
        ]
        if self._undoing:
            text = in_play_text(view, self._undoing)
        elif model:
            text = spell_text(view.charts, self._spell(model))
        spells = in_rows(self._in_view(buttons), 2)
        return Shelf([*spells, *dice_rows(self._dice_buttons(), MOST_ROWS - len(spells))], text)

    def _spell_button(self, model: Model, key: str) -> Command:
        spell = self.view.charts.spells[key]
        tip = str(check_spell(self.view, model, key) or spell_text(self.view.charts, spell))
        return Command(
            picked(spoken(spell), key == self._key(model)), partial(self._pick, model, key), tip=tip
        )

    def _in_view(self, buttons: Sequence[Command]) -> Sequence[Command]:
        if len(buttons) <= _SLOTS:
            return buttons
        first = self._first_shown if self._first_shown < len(buttons) else 0

        def turn() -> None:
            self._first_shown = first + _SLOTS - 1

        return [*buttons[first : first + _SLOTS - 1], Command(tr("More spells"), turn, "w")]

    def _dice_buttons(self) -> list[Command]:
        view, model, now = self.view, self.in_hand, self._dice
        if spell := self._undoing:
            odds = {n: dispel_chance(n, spell.power) for n in range(1, view.winds.power + 1)}
        elif model and (now := self._dice_for(model)):
            counts = range(1, most_dice(view, model) + 1)
            odds = {n: casting_chance(view, model, self._key(model), n) for n in counts}
        else:
            return []
        return [
            Command(picked(dice_label(n, odds[n]), n == now), partial(self._spend, n))
            for n in odds
            if odds[n]
        ]

    # Targets

    def action(self, model: Model, target: Model) -> Cast:
        return Cast(model.id, target.id, self._key(model), self._dice_for(model))

    def _fallen(self, model: Model) -> list[Model]:
        return [each for each in self.view.warband(model.side) if each.status == "out"]

    def targets(self, model: Model) -> list[Model]:
        if (spell := self._spell(model)).on in ("itself", "ground"):
            return []
        others = self._fallen(model) if spell.on == "fallen" else self.view.on_table()
        return [each for each in others if Cast(model.id, each.id, self._key(model)) in self.decision.choices]

    def aims_at(self, model: Model, other: Model) -> bool:
        """A click on another caster picks it up, unless the spell in hand can be cast on it."""
        if (spell := self._spell(model)).on == "itself":
            return False
        if other.side != model.side:
            return True
        return not spell.is_hostile and (other.id not in self.decision.models or other in self.targets(model))

    def why_not(self, model: Model) -> Refusal | None:
        spells = self._spells(model)
        refusals = [check_spell(self.view, model, key) for key in spells]
        is_free = any(
            spell.on == "ground" and not why for spell, why in zip(spells.values(), refusals, strict=True)
        )
        if (refusal := check_caster(self.view, model)) or is_free:
            return refusal
        return refusals[0] if refusals and all(refusals) else _NO_TARGET

    def take(self, item: Item) -> None:
        held = self.held
        super().take(item)
        if self.held != held:
            self._start_again()

    def pointed_model(self, exactly: bool = False) -> Model | None:
        """The fallen are shown where they fell, while a spell for them is in hand."""
        if (model := self.in_hand) and (at := self.pointer) and self._is_on("fallen"):
            for each in self.targets(model):
                if each.shape.distance(*at) <= 0:
                    return each
        return super().pointed_model(exactly)

    def _on_the_ground(self) -> Cast | None:
        """With no end of a portal laid yet, the pointer is its only point."""
        model, other = self.in_hand, self.pointed_model(exactly=True)
        if not (model and self.pointer and self._is_on("ground")):
            return None
        if other and other.id != model.id and other.id in self.decision.models:
            return None
        return replace(self.action(model, model), points=(*filter(None, [self._first_end]), self.pointer))

    def aim(self) -> None:
        model = self.in_hand
        if model and self._is_on("ground"):
            self._target = self._foreseen = self.hint = None
            if cast := self._on_the_ground():
                self.hint = self.objection(cast)
                if not self.hint:
                    self._foreseen = Foreseen(self.view, cast)
                    self.hint = self._hint(model, spoken(self._spell(model)), None)
            return
        super().aim()
        if model and self._is_on("itself"):
            self._foreseen = Foreseen(self.view, self.action(model, model))
        elif not (self._target and self._legal):
            self._foreseen = None

    def press(self) -> bool:
        if not (cast := self._on_the_ground()):
            return super().press()
        is_first_end = self.view.charts.spells[cast.spell].spreads == "portal" and not self._first_end
        if not is_first_end:
            self.attempt(cast)
        elif objection := self._check_first_end(cast):
            self.desk.tell(objection)
        else:
            self._first_end = self.pointer
        return True

    def _check_first_end(self, cast: Cast) -> Hint | None:
        """One end may lie under the caster, where it would make no portal by itself."""
        assert self.pointer
        return (
            None if self.view.models[cast.model].shape.distance(*self.pointer) < 1 else self.objection(cast)
        )

    def preview(self, model: Model, target: Model) -> Hint:
        self._foreseen = Foreseen(self.view, self.action(model, target))
        return self._hint(model, tr("{spell} on {target}", spell=self._spell(model), target=target), target)

    def _hint(self, model: Model, title: str, target: Model | None) -> Hint:
        view, spell = self.view, self._spell(model)
        lines, figures = [casting_terms(view, model, self._key(model), self._dice_for(model))], []
        if self._foreseen and (spell.spreads not in ("no", "portal") or spell.effect == "blast"):
            lines.append(reach_text(model, self._foreseen.reached))
        if target and (attack := plain_hits(view, spell, target)):
            lines.append(tr("If it works, for {target}:", target=target))
            figures = odds_of(view.charts, attack)[1:]
        return Hint(title, tuple(lines), GOLD, tuple(figures))

    def paint(self, canvas: Canvas) -> None:
        if model := self.in_hand:
            if far := spell_range(self.view, self._spell(model)):
                canvas.ring(model.position, model.shape.reach + far, MUTED)
            for fallen in self.targets(model) if self._is_on("fallen") else ():
                ghost(canvas, fallen, fallen.position, fallen.facing, GOOD)
            if self._first_end:
                canvas.ring(self._first_end, self._spell(model).template / 2, ARCANE, 2)
        super().paint(canvas)
        if model and self._foreseen:
            if self._spell(model).spreads == "portal" and self.pointer and not self._first_end:
                canvas.ring(self.pointer, self._spell(model).template / 2, ARCANE, 2)
            else:
                self._foreseen.paint(canvas)
        for name in self._undoing.models if self._undoing else ():
            if self.view.models[name].on_table:
                halo(canvas, self.view.models[name].shape, ARCANE, 3)
