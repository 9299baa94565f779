"""What a rule asks about one model: whether it pursues, how it fights, whether it takes up an offer."""

from __future__ import annotations

from engine.core.decisions import Choose
from engine.core.terms import notation, rule_name
from engine.games.skirmish.chances import catching_chance
from engine.games.skirmish.phases.common import OfferDecision
from engine.games.skirmish.wording.abilities import ability_name, ability_text
from engine.games.skirmish.wording.workings import spell_text, text_of_rule
from engine.text.language import named, spoken
from engine.text.words import percent
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.shelf import MOST_ROWS, Shelf, in_rows
from scenes.table.marks import halo
from scenes.ui.style import BAD, GOLD, WHITE
from scenes.ui.widgets import Command
from scenes.ui.words import tr


class QuestionTool(ModelTool):
    """The main button is the bot's advice."""

    def begin(self) -> None:
        self.model, self._advised = self.view.models[self.decision.models[0]], self.advice()
        self.held = [self.model.id]

    def answer(self, option: str, label: str, tip: str = "") -> Command:
        is_advised = Choose(option) == self._advised
        return Command(label, self.doing(Choose(option)), "space" * is_advised, is_advised, tip=tip)

    def cancel(self) -> None:
        """The model stays in hand."""

    def paint(self, canvas: Canvas) -> None:
        if self.model.on_table:
            halo(canvas, self.model.shape, WHITE)


class PursueTool(QuestionTool):
    def begin(self) -> None:
        super().begin()
        self._quarry = self.view.models[self.decision.models[1]]
        self._chance = catching_chance(self.view, self.model, self._quarry)

    def prompt(self) -> Prompt:
        text = tr(
            "{quarry} has fled. {model} may pursue {dice}″: {chance} to catch it and land a hit.",
            quarry=self._quarry,
            model=self.model,
            dice=notation(self.view.charts.pursuit.dice),
            chance=percent(self._chance),
        )
        return self.ask(tr("pursue?"), text)

    def commands(self) -> list[Command]:
        return [self.answer("pursue", tr("Pursue")), self.answer("stay", tr("Stay put")), *self.always()]

    def paint(self, canvas: Canvas) -> None:
        canvas.arrow([self.model.position, self._quarry.position], GOLD)
        halo(canvas, self._quarry.shape, BAD)
        super().paint(canvas)


class StanceTool(QuestionTool):
    def prompt(self) -> Prompt:
        text = tr("Choose how {model} fights in this phase. The gold button is a good way.", model=self.model)
        return self.ask(tr("how to fight?"), text)

    def _answers(self) -> list[Command]:
        charts = self.view.charts
        return [
            self.answer(key, ability_name(charts, key), ability_text(charts, key)) for key in self.options
        ]

    def commands(self) -> list[Command]:
        return [*self.always(), *(answer for answer in self._answers() if answer.primary)]

    def shelf(self) -> Shelf:
        answers = self._answers()
        others = [answer for answer in answers if not answer.primary]
        text = "\n".join(f"{answer.label}: {answer.tip}" for answer in answers)
        return Shelf(in_rows(others, max(2, -(-len(others) // MOST_ROWS))), text)


class OfferTool(QuestionTool):
    decision: OfferDecision

    def prompt(self) -> Prompt:
        asked = self.decision
        spells = [self.view.charts.spells[key] for key in asked.about]
        if len(spells) == 2:
            text = tr(
                "{model} has rolled {spell}. Swap it for {other}?",
                model=self.model,
                spell=spells[0],
                other=spells[1],
            )
            return self.ask(tr("swap a spell?"), text)
        if spells:
            text = tr("Does {model} use it now?", model=self.model)
        else:
            text = f"{spoken(self.model)}: {named('rule', asked.text) or tr('Yes or no?')}"
        return self.ask(rule_name(asked.rule), text)

    def commands(self) -> list[Command]:
        return [self.answer("yes", tr("Yes")), self.answer("no", tr("No"))]

    def shelf(self) -> Shelf:
        charts = self.view.charts
        spells = (charts.spells[key] for key in self.decision.about)
        texts = "\n".join(f"{spoken(spell)}: {spell_text(charts, spell)}" for spell in spells)
        return Shelf(text=texts or text_of_rule(self.view, self.decision.rule))
