"""The decisions that a player may leave to the bot for good, in words."""

from __future__ import annotations

from engine.games.operations.phases.asking import ROUTINE
from engine.games.operations.steps import Ask
from engine.text.language import later
from engine.text.words import Listed

ROUTINE_NAMES = {
    Ask.ALLOCATE: later("who is hurt or dies"),
    Ask.WRECK: later("bailing out of wrecks"),
    Ask.CHARGE_MOVE: later("charge moves"),
    Ask.INTERVENE: later("heroic interventions"),
    Ask.FIGHT: later("the order of fights"),
    Ask.PILE_IN: later("piling in"),
    Ask.STRIKE: later("whom to strike"),
    Ask.CONSOLIDATE: later("consolidating"),
    Ask.CHALLENGE: later("making challenges"),
    Ask.ANSWER: later("answering them"),
}
EVERY_ROUTINE = Listed([ROUTINE_NAMES[kind] for kind in sorted(ROUTINE, key=list(ROUTINE_NAMES).index)])
