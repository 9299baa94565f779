"""Team Operations, as the shared code sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.bots.hints import Helper
from engine.games.kind import Forces, Kind
from engine.games.operations import (
    abilities,
    ability_events,
    actions,
    events,
    markers,
    measures,
    names,
    turn_events,
    words,
)
from engine.games.operations.bots import advice, helping, random_bot, tactician
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.strategist import OperationsForesight
from engine.games.operations.editions.seventh import events as seventh_events
from engine.games.operations.files import armies, old_saves, setups
from engine.games.operations.files.variants import VARIANTS
from engine.games.operations.game import OperationsGame, OperationsRules
from engine.games.operations.rules import Operation
from engine.games.operations.setup import Setup
from engine.games.operations.wording import log, sheet, terms
from engine.games.operations.wording.rulebook.chapters import rulebook
from engine.rules.vocabulary import read_words
from engine.text.language import later

if TYPE_CHECKING:
    from engine.drafts.editor import Editor
    from engine.games.guide import Guide
    from engine.paper.printer import Printer


def _editor() -> type[Editor]:
    from engine.games.operations.editor import OperationsEditor

    return OperationsEditor


def _printer() -> Printer:
    from engine.games.operations.printer import OperationsPrinter

    return OperationsPrinter()


def _guide() -> Guide:
    from engine.games.operations.guide import OperationsGuide

    return OperationsGuide()


OPERATIONS = Kind(
    name="operations",
    scenario=Operation,
    setup=Setup,
    rules=OperationsRules,
    game=OperationsGame,
    modules=(
        actions,
        events,
        ability_events,
        markers,
        turn_events,
        seventh_events,
        *read_words(words, abilities),
    ),
    bots={
        "random": random_bot.decide,
        "tactician": tactician.decide,
        "strategist": OperationsForesight.decide,
        **doctrine.seats(tactician.decide),
    },
    foresight=OperationsForesight,
    explain=advice.explain,
    helper=Helper(tactician.decide, helping.could_act, helping.for_one),
    format="operation",
    usual_scenario=setups.DEFAULT_OPERATION,
    load_scenario=lambda name: setups.load_operation(name)[0],
    load_rules=setups.load_operation,
    make_setup=setups.setup_for,
    core_options=tuple,
    forces=Forces("armies", later("Armies"), "army", armies.describe),
    update_save=old_saves.update_save,
    own_line=log.line_for,
    in_full=lambda state, event, line: line,
    roll_words=log.roll_words,
    verdict_of=terms.verdict_of,
    sheet=sheet.sheet,
    rulebook=rulebook,
    round=later("turn", "operations"),
    in_which_round=later("In which turn"),
    unit=later("points"),
    causes=names.CAUSES,
    endings=names.ENDINGS,
    option_names=names.OPTION_NAMES,
    option_values=names.OPTION_VALUES,
    figures=measures.FIGURES,
    measure=measures.measure,
    playtest=measures.PLAYTEST,
    variants=VARIANTS,
    editor=_editor,
    printer=_printer,
    guide=_guide,
)
