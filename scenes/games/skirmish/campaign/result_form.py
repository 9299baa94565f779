"""Entering what happened on a real table. The engine works out the points as it is filled in."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace
from pygame import FRect

from engine.core.errors import BadInput, folded
from engine.core.state import SIDES, Side, opponent
from engine.core.terms import item_name, model_name, rule_name
from engine.games.skirmish.campaign.form_scoring import (
    deck_of,
    is_searched_for,
    may_carry,
    most_tokens,
    questions_of,
    score_form,
)
from engine.games.skirmish.campaign.reporting import report_of
from engine.games.skirmish.campaign.result_form import Account, Fate, Out, Report
from engine.games.skirmish.campaign.results import Result
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.wording.cards import card_text
from engine.games.skirmish.wording.terms import SCORE_LINES
from engine.rules.forms import Question
from engine.text.language import spoken
from engine.text.words import sentence_case
from scenes.games.skirmish.campaign.fate import FateDialog, Mark
from scenes.games.skirmish.campaign.warband_list import draw_token, side_heading
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip
from scenes.ui.dialog import QuestionDialog
from scenes.ui.names import named_later
from scenes.ui.page import Page
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _MOST_CLICKS = 27, 20
_FATES: dict[Out, str] = {
    "no": later("Still there"),
    "enemy": later("Put out by an enemy"),
    "boundary": later("Lost beyond the boundary"),
    "other": later("Lost to something else"),
}


class FormScreen(Page):
    def __init__(
        self, app: App, binder: Binder, round_: int, number: int, back: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self._binder, self._where, self._back = binder, (round_, number), back
        tournament = binder.tournament
        self._table, self._setup = (
            deepcopy(tournament.table(round_, number)),
            tournament.setup(round_, number),
        )
        self.title = later(
            "Table {number}: {scenario}",
            number=number + 1,
            scenario=named_later("scenario", self._setup.scenario.name),
        )
        known = self._table.result
        game = binder.battle(round_, number) if known and not known.report else None
        self._decided = known is not None
        self.result: Result | None = None
        self._take(report_of(game) if game and game.outcome else (known and known.report) or Report("nobody"))
        self._opened_with = self.report

    def reword(self) -> None:
        self._take(self.report)

    def _take(self, report: Report) -> None:
        """An impossible report stays on the form, with the reason beside it."""
        self.report = report
        try:
            self.result, self.fault = score_form(self._setup, report), ""
        except BadInput as fault:
            self.result, self.fault = None, f"{sentence_case(fault.cause)}."

    def _set_winner(self, winner: Any) -> None:
        self._decided = True
        self._take(replace(self.report, winner=winner))

    def _set(self, side: Side, key: str, value: object) -> None:
        self._take(replace(self.report, **{side: replace(self.report.of(side), **{key: value})}))

    def _fate(self, side: Side, name: str) -> Fate:
        return next(
            (fate for fate in self.report.of(side).models if folded(fate.name) == folded(name)), Fate(name)
        )

    def _tell(self, side: Side, fate: Fate, **changes: Any) -> None:
        others = (other for other in self.report.of(side).models if other != fate)
        self._set(side, "models", (*others, replace(fate, **changes)))

    def _count(self, side: Side, fate: Fate, key: str, value: int) -> None:
        self._tell(side, fate, **{key: value})

    def _cancel(self) -> None:
        if self.report == self._opened_with:
            self._back()
        else:
            discard = Command(tr("Discard"), self._back)
            self.app.open(
                QuestionDialog(self.app, tr("Leave the form?"), tr("The changes will be lost."), [discard])
            )

    def _enter(self) -> None:
        assert self.result is not None
        self._binder.enter(*self._where, self.result, self._table)
        self._back()

    def lay_out(self) -> None:
        self._boxes = dict(zip(SIDES, self.columns(614, 614), strict=True))
        self.update(0)

    def update(self, seconds: float) -> None:
        enter = Command(
            tr("Enter the result"), self._enter, primary=True, enabled=self._decided and not self.fault
        )
        self.footer([Command(tr("Cancel"), self._cancel)], [enter])

    def paint(self, pen: Pen) -> None:
        area, tournament = self.area, self._binder.tournament
        winners = {"red": tr("Red won"), "blue": tr("Blue won"), "nobody": tr("Both lost, or time")}
        for place, (winner, label) in enumerate(winners.items()):
            chip = Chip(
                label, partial(self._set_winner, winner), self._decided and self.report.winner == winner
            )
            self.chips.draw(pen, FRect(area.right - 530 + 178 * place, area.top + 4, 174, 32), chip)
        for side, box in self._boxes.items():
            self._paint_side(pen, side, box)
        note = "" if self._decided else tr("Say who won, and what became of each model.")
        if self._table.result:
            now = self._where[0] == tournament.round
            note = (
                tr("The steps after this battle will begin again.")
                if now
                else tr("The standings will follow. Warbands and later pairings stay as they are.")
            )
        pen.paragraph(
            self.fault or note,
            area.left + 140,
            area.bottom - 38,
            870,
            14,
            BAD if self.fault else MUTED,
            most_lines=2,
        )

    def _paint_side(self, pen: Pen, side: Side, box: FRect) -> None:
        tournament, result, account = self._binder.tournament, self.result, self.report.of(side)
        side_heading(pen, box, side, tournament.name_of(self._table.sides[side]), box.width - 220)
        if result:
            dp = tournament.record.rules.standings.big_points(result.mp(side), result.mp(opponent(side)))
            pen.figure(tr("{mp} MP, {dp} DP", mp=result.mp(side), dp=dp), box.right - 14, box.top + 6, 20)
            lines = [
                f"{tr(SCORE_LINES[key]) if key in SCORE_LINES else rule_name(key)} {n}"
                for key, n in result.of(side).score.items()
                if n and key not in ("total", "referee")
            ]
            earned = tr("Experience {points}", points=sum(result.of(side).experience.values()))
            pen.text(earned, box.right - 14, box.top + 34, 12, MUTED, align="right")
            room = box.width - 50 - pen.measure(earned, 12)
            pen.text(" + ".join(lines), box.left + 12, box.top + 34, 12, MUTED, most=room)
        scroll = self.scroll(side, FRect(box.left + 12, box.top + 56, box.width - 28, box.height - 62))
        x, y, width = scroll.box.left, scroll.top, scroll.box.width
        with scroll.drawing(pen):
            y = self.chips.flow(pen, self._deeds(side, account), x, y, width) + 2
            for place, (key, label) in enumerate(
                (("heroes_down", tr("Other heroes down")), ("henchmen_down", tr("Other henchmen down")))
            ):
                left = x + (width / 2 + 8) * place
                tip = Chip(
                    label,
                    None,
                    tip=tr(
                        "Put out by the enemy, if you did not note which. No hero gets experience for them."
                    ),
                )
                self.chips.area(pen, FRect(left, y, 190, HEIGHT), tip)
                pen.text(label, left, y + 4, 12, MUTED, most=196)
                change = partial(self._set, side, key)
                self.chips.stepper(
                    pen, FRect(left + 200, y, 76, HEIGHT), getattr(account, key), change, f"{side} {key}"
                )
            y += HEIGHT + 6
            pen.rule(x, y, width, EDGE)
            for place, heading in enumerate(self._counts.values()):
                pen.text(heading, x + 428 + 92 * place, y + 2, 11, MUTED, align="centre", most=90)
            y += 20 if self._counts else 4
            for fighter in self._setup.forces[side].fighters:
                self._paint_model(pen, side, fighter, FRect(x, y, width, HEIGHT))
                y += _ROW
            scroll.height = y - scroll.top

    @property
    def _counts(self) -> dict[str, str]:
        scenario = self._setup.scenario
        asked = {"carried": scenario.has_tokens, "deposited": "deposits" in scenario.book.given}
        return {
            key: name
            for key, name in (("carried", tr("Tokens held")), ("deposited", tr("Deposited")))
            if asked[key]
        }

    def _deeds(self, side: Side, account: Account) -> Iterator[Chip]:
        setup = self._setup
        cards = {key: named_later("task", setup.charts.tasks[key].name) for key in deck_of(setup)}
        done = [
            next((k for k in cards if folded(task) in (folded(k), folded(cards[k]))), task)
            for task in account.tasks
        ]
        most = setup.scenario.tasks.most_copies if setup.scenario.tasks else 0
        for key, name in cards.items():
            count = done.count(key)
            tasks = (*done, key) if count < most else tuple(task for task in done if task != key)
            label = f"{spoken(name)} × {count}" if count > 1 else name
            yield Chip(
                label,
                partial(self._set, side, "tasks", tasks),
                count > 0,
                f"{tr('Click each task that it completed.')} {card_text(setup.charts.tasks[key])}",
                side,
            )
        if setup.charts.core == "warheim":
            tip = tr("What random events brought. Click for more; after the most it goes back to none.")
            for key, label, step, most in (
                ("loot", tr("Loot from events: {n}", n=account.loot), 1, 3),
                ("crowns", tr("Crowns from events: {n}", n=account.crowns), 5, 30),
            ):
                now = getattr(account, key)
                more = partial(self._set, side, key, now + step if now < most else 0)
                yield Chip(label, more, now > 0, tip, side)
        for question in questions_of(setup).values():
            if not question.of_a_model:
                yield self._answering(question, account.did, partial(self._set, side, "did"), side)
        if is_searched_for(setup.scenario):
            found = partial(self._set, side, "found_treasure", not account.found_treasure)
            yield Chip(tr("Found the treasure"), found, account.found_treasure, of=side)

    def _paint_model(self, pen: Pen, side: Side, fighter: Fighter, row: FRect) -> None:
        scenario, fate, of = self._setup.scenario, self._fate(side, fighter.name), f"{side} {fighter.name}"
        draw_token(
            pen,
            fighter,
            self._setup.charts,
            side,
            row.left + 11,
            row.centery,
            22,
            self._setup.forces[side].name,
        )
        pen.text(spoken(fighter), row.left + 28, row.top + 3, 13, most=140)
        label = (
            tr("Put out by {enemy}", enemy=model_name(fate.by))
            if fate.by
            else _FATES["boundary" if fate.is_spared else fate.out]
        )
        if fate.unhurt or fate.burnt or fate.deserted or fate.burst or fate.experience:
            label = f"{spoken(label)} …"
        ask = partial(self._ask_fate, side, fate)
        self.chips.draw(
            pen, FRect(row.left + 172, row.top, 208, HEIGHT), Chip(label, ask, label != _FATES["no"], of=of)
        )
        x = row.left + 390
        for key in self._counts:
            if may_carry(self._setup, fighter):
                count, most = partial(self._count, side, fate, key), min(50, most_tokens(scenario))
                self.chips.stepper(
                    pen, FRect(x, row.top, 76, HEIGHT), getattr(fate, key), count, f"{of} {key}", 0, most
                )
            x += 92
        asked = [question for question in questions_of(self._setup).values() if question.of_a_model]
        for place, question in enumerate(asked):
            wide = min(130.0, (row.right - x) / len(asked))
            chip = self._answering(question, fate.answers, partial(self._answer, side, fate), of)
            self.chips.draw(pen, FRect(x + wide * place, row.top, wide - 2, HEIGHT), chip)

    def _answer(self, side: Side, fate: Fate, answers: dict[str, int]) -> None:
        self._tell(side, fate, **asdict(fate.with_answers(answers)))

    @staticmethod
    def _answering(
        question: Question, given: dict[str, int], tell: Callable[[dict[str, int]], object], of: str
    ) -> Chip:
        """Each click counts one more, and the one after the most goes back to none."""
        times = given.get(question.key, 0)
        answers = given | {question.key: (times + 1) % (min(question.most, _MOST_CLICKS) + 1)}
        label = f"{question.label} × {times}" if times > 1 else question.label
        tip = f"{question.about} {tr('Click once for each time.') * (question.most > 1)}".strip()
        return Chip(label, partial(tell, {key: n for key, n in answers.items() if n}), times > 0, tip, of)

    def _ask_fate(self, side: Side, fate: Fate) -> None:
        ways = {
            out: name
            for out, name in _FATES.items()
            if out != "boundary" or self._setup.scenario.closing_rule
        }
        enemies = [fighter.name for fighter in self._setup.forces[opponent(side)].fighters]
        self.app.open(
            FateDialog(
                self.app,
                fate,
                ways,
                enemies,
                partial(self._tell, side, fate),
                partial(self._marks, side, fate),
            )
        )

    def _marks(self, side: Side, fate: Fate) -> list[Mark]:
        """What only the steps after the battle ask about."""
        charts = self._setup.charts
        fighter = next(
            each for each in self._setup.forces[side].fighters if folded(each.name) == folded(fate.name)
        )
        if charts.core != "warheim":
            return []
        flags = {"unhurt": tr("Rolls for no injury")}
        flags |= {"burnt": tr("Was burnt")} if "regeneration" in charts.nature(fighter.traits).keys else {}
        flags |= {} if fighter.is_hero else {"deserted": tr("Deserted")}
        marks: list[Mark] = [
            (name, getattr(fate, key), {key: not getattr(fate, key)}) for key, name in flags.items()
        ]
        learnt = bool(fate.experience)
        marks += [
            (tr("+1 experience from an event"), learnt, {"experience": int(not learnt)})
        ] * fighter.is_hero
        for gun in (item for item in dict.fromkeys(fighter.equipment) if "misfire" in charts.arm(item).keys):
            burst = (
                tuple(other for other in fate.burst if other != gun)
                if gun in fate.burst
                else (*fate.burst, gun)
            )
            marks.append((tr("Burst: {gun}", gun=item_name(gun)), gun in fate.burst, {"burst": burst}))
        return marks
