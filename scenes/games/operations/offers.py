"""The stratagems that stand beside the last rolls, and the way to make units ready."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import FRect

from engine.core.players import side_of
from engine.core.referee import Ruling
from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.games.operations.amending import Offer, offers
from engine.games.operations.state import AFTER_A_ROLL, Battle
from engine.games.operations.wording.log import line_for, roll_words
from scenes.games.operations.readying import ReadyDialog, able_units
from scenes.play.layout import COLUMN
from scenes.play.panels.offers import Offers
from scenes.play.panels.panel import PAD
from scenes.play.playback import Playback
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import side_text, width_of
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_BUTTONS, _ROW = 3, 44
Rule = Callable[[Ruling], None]


def _label(offer: Offer) -> str:
    if offer.action.passes:
        return tr("Pass the test")
    die = offer.roll.dice[offer.action.again[0]]
    return tr("{roll}: the {die}", roll=roll_words(offer.roll).name, die=die)


def _told(state: Battle, offer: Offer) -> str:
    """Whose roll it was, and how it went."""
    roll, line = offer.roll, line_for(state, offer.roll)
    assert roll.side is not None
    who = state.units[state.models[roll.model].unit].name if roll.model else side_name(roll.side)
    return f"{who} · {line.text if line else roll_words(roll).name}."


def _terms(offer: Offer) -> str:
    if offer.action.passes:
        return trn("Pass it, for {n} command point.", "Pass it, for {n} command points.", offer.cost)
    return trn(
        "Roll the {die} again, for {n} command point.",
        "Roll the {die} again, for {n} command points.",
        offer.cost,
        die=offer.roll.dice[offer.action.again[0]],
    )


def _fit(labels: Sequence[str]) -> bool:
    return len(labels) <= _BUTTONS and sum(width_of(label, 12) + 13 for label in labels) <= COLUMN - 2 * PAD


def offers_to(app: App, playback: Playback[Battle], people: Collection[str], rule: Rule) -> Offers:
    """None is made before its roll has been shown."""
    state, decision = playback.state, playback.game.decision
    sides = [side for side in SIDES if side in map(side_of, people)]
    is_open = bool(decision and playback.caught_up and playback.events is playback.game.events)
    found = [offer for side in sides for offer in offers(state, side, decision)] if is_open else []
    units = able_units(state, people)
    ready = Command(
        tr("Ready…"),
        lambda: app.open(ReadyDialog(app, playback.game, people, rule)),
        enabled=bool(units and decision),
        tip=tr("Tell units what to do when the moment comes."),
    )
    if not (found and decision):
        count = sum(bool(unit.ready) for unit in units)
        text = (
            trn("{n} unit is ready.", "{n} units are ready.", count) if count else tr("No standing orders.")
        )
        return Offers(text + (" " + tr("Re-rolls are offered here.")) * bool(state.command), [ready])
    ranked = sorted(found, key=lambda offer: not offer.is_weighty)
    labels = list(map(_label, ranked))  # of two that read alike, the list tells which is which
    shown = [offer for place, offer in enumerate(ranked) if labels.index(labels[place]) == place]
    while len(shown) > 1 and not _fit([*map(_label, shown), *[tr("More…")] * (len(shown) < len(found))]):
        shown.pop()
    buttons = [
        Command(_label(offer), partial(rule, offer.action), tip=f"{_told(state, offer)} {_terms(offer)}")
        for offer in found
        if offer in shown
    ]
    more = Command(tr("More…"), lambda: app.open(OffersDialog(app, state, found, rule)))
    return Offers(
        tr("Re-roll a die, for a command point?"),
        [ready],
        buttons + [more] * (len(found) > len(shown)),
        at_stake=decision.kind not in AFTER_A_ROLL,
        weighty=any(offer.is_weighty for offer in found),
    )


class OffersDialog(Dialog):
    """For when there are more than fit beside the log."""

    title = later("Command points")
    size = (720, 460)

    def __init__(self, app: App, state: Battle, found: Sequence[Offer], rule: Rule) -> None:
        super().__init__(app)
        self._state, self._offers, self._rule = state, found, rule

    def lay_out(self) -> None:
        inner = self.inner
        self._scroll = self.scroll("offers", FRect(inner.topleft, (inner.width - 14, inner.height - 48)))
        self._scroll.height = _ROW * len(self._offers)
        self.footer(Command(tr("Back"), self.app.close, "space", primary=True))

    def paint(self, pen: Pen) -> None:
        box = self._scroll.box
        with self._scroll.drawing(pen):
            for row, offer in enumerate(self._offers):
                y, width = self._scroll.top + _ROW * row, box.width - 180
                pen.text(_told(self._state, offer), box.left, y, 13, side_text(offer.roll.side), most=width)
                pen.text(_terms(offer), box.left, y + 18, 12, most=width)
                chip = Chip(_label(offer), self.app.closing(partial(self._rule, offer.action)), of=str(row))
                self.chips.draw(pen, FRect(box.right - 170, y + 4, 170, 28), chip)
