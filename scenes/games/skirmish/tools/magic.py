"""Casting: a wizard or priest, one of its spells, and a target."""

from __future__ import annotations

from functools import partial

from engine.core.decisions import Action, Refusal, inches
from engine.core.dice import chance
from engine.games.skirmish.actions import Cast
from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.effects import covered
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.phases.magic import template_of
from engine.games.skirmish.phases.spell_checks import check_caster
from engine.games.skirmish.spells import HOSTILE, Spell
from engine.games.skirmish.state import Model
from engine.games.skirmish.wording.attacks import odds_of
from engine.games.skirmish.wording.workings import spell_text
from engine.text.language import spoken
from engine.text.words import listed, percent
from scenes.games.skirmish.tools.targeting import TargetTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.ui.hint import Hint
from scenes.ui.style import GOLD, GOOD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_EFFECTS = {
    "bolt": later("Bolt"),
    "blast": later("Blast"),
    "ward": later("Ward"),
    "heal": later("Heal"),
    "push": later("Push"),
    "curse": later("Curse"),
}
_BUTTONS = 4
"""With more spells than this, one button steps through them."""


def _under_text(model: Model, own: bool, wholly: bool) -> str:
    name = tr("your {model}", model=model) if own else spoken(model)
    return name if wholly else tr("{name} (partly)", name=name)


class CastTool(TargetTool):
    def begin(self) -> None:
        self._chosen: dict[str, str] = {}
        super().begin()

    def _key(self, model: Model) -> str:
        usable = (c.spell for c in self.decision.choices if isinstance(c, Cast) and c.model == model.id)
        return self._chosen.get(model.id) or next(usable)

    def _spell(self, model: Model) -> Spell:
        return self.view.charts.spells[self._key(model)]

    def _terms(self, spell: Spell) -> str:
        works = percent(chance(self.view.charts.magic.dice, spell.difficulty))
        return f"{spell.difficulty}+ ({works}), {inches(spell.range)}"

    def prompt(self) -> Prompt:
        if not (model := self.in_hand):
            return self.ask(
                tr("magic"),
                tr("Click a wizard or priest ringed in gold, pick a spell, then click its target."),
            )
        spell = self._spell(model)
        next_ = (
            tr("Click a model ringed in green.")
            if self.targets(model)
            else tr("It has no target; pick another.")
        )
        return self.ask(
            spoken(spell),
            tr("{model} casts on {terms}.", model=model, terms=self._terms(spell))
            + f" {spell_text(self.view.charts, spell)} {next_}",
        )

    def commands(self) -> list[Command]:
        buttons = []
        if model := self.in_hand:
            spells, now = spells_of(self.view, model), self._key(model)
            for number, (key, spell) in enumerate(spells.items(), 1):
                label = "› " * (key == now) + (tr(_EFFECTS[spell.effect]) if spell.effect else spoken(spell))
                tip = f"{spoken(spell)}, {self._terms(spell)}. {spell_text(self.view.charts, spell)}"
                buttons.append(Command(label, partial(self._pick, model, key), str(number), tip=tip))
            if len(buttons) > _BUTTONS:
                following = list(spells)[(list(spells).index(now) + 1) % len(spells)]
                buttons = [Command(tr("Next spell"), partial(self._pick, model, following), "w")]
        return [
            *buttons,
            self.for_me(tr("For me") if buttons else tr("Do it for me")),
            self.done(tr("End magic")),
        ]

    def _pick(self, model: Model, key: str) -> None:
        self._chosen[model.id], self._target = key, None
        self.aim()

    def aims_at(self, model: Model, other: Model) -> bool:
        """A click on another caster picks it up, unless the spell in hand can be cast on it."""
        if other.side != model.side:
            return True
        friendly = self._spell(model).effect not in HOSTILE
        return friendly and (other.id not in self.decision.models or other in self.targets(model))

    def action(self, model: Model, target: Model) -> Action:
        return Cast(model.id, target.id, self._key(model))

    def why_not(self, model: Model) -> Refusal | None:
        return check_caster(self.view, model) or Refusal(
            "magic", later("No spell of its has a target in range and sight.")
        )

    def preview(self, model: Model, target: Model) -> Hint:
        view, spell = self.view, self._spell(model)
        lines = [
            tr(
                "Works on {difficulty}+: {chance}.",
                difficulty=spell.difficulty,
                chance=percent(chance(view.charts.magic.dice, spell.difficulty)),
            ),
            spell_text(self.view.charts, spell),
        ]
        figures: list[tuple[str, str]] = []
        if spell.effect == "blast":
            under = covered(view, template_of(spell, target))
            names = (_under_text(m, m.side == model.side, wholly) for m, wholly in under)
            lines.append(tr("Under it: {names}.", names=listed(names)))
        if spell.effect in ("bolt", "blast") and not spell.more_hits:
            attack = unaimed_hits(
                view, target, "magic", spell.hits, spell.strength, piercing=spell.armour_piercing
            )
            lines.append(tr("If it works, for {target}:", target=target))
            figures = odds_of(view.charts, attack)[1:]
        return Hint(tr("{spell} on {target}", spell=spell, target=target), tuple(lines), GOLD, tuple(figures))

    def paint(self, canvas: Canvas) -> None:
        if model := self.in_hand:
            spell = self._spell(model)
            canvas.ring(model.position, model.shape.reach + spell.range, MUTED)
            if self._target and self._legal:
                canvas.arrow([model.position, self._target.position], GOOD)
                if spell.effect == "blast":
                    canvas.ring(self._target.position, spell.template / 2, GOLD, 2)
        super().paint(canvas)
