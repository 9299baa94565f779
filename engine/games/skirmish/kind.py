"""The skirmish, as the shared code sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.bots.hints import Helper
from engine.games.kind import Forces, Kind
from engine.games.skirmish import actions, events, magic_events, measures, names, old_names, words
from engine.games.skirmish import table_events as scenario_events
from engine.games.skirmish.bots import advice, helping, random_bot, tactician
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.strategist import SkirmishForesight
from engine.games.skirmish.files import content, old_saves, setups
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.variants import VARIANTS
from engine.games.skirmish.game import SkirmishGame, SkirmishRules
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.wording import endings, log, rulebook, sheet
from engine.rules.vocabulary import read_words
from engine.text.language import later

if TYPE_CHECKING:
    from engine.drafts.editor import Editor
    from engine.games.guide import Guide
    from engine.paper.printer import Printer


def _editor() -> type[Editor]:
    from engine.games.skirmish.editor import SkirmishEditor

    return SkirmishEditor


def _printer() -> Printer:
    from engine.games.skirmish.printer import SkirmishPrinter

    return SkirmishPrinter()


def _guide() -> Guide:
    from engine.games.skirmish.guide import SkirmishGuide

    return SkirmishGuide()


SKIRMISH = Kind(
    name="skirmish",
    scenario=Scenario,
    setup=Setup,
    rules=SkirmishRules,
    game=SkirmishGame,
    modules=(actions, events, magic_events, scenario_events, old_names, *read_words(words)),
    bots={
        "random": random_bot.decide,
        "tactician": tactician.decide,
        "strategist": SkirmishForesight.decide,
        **doctrine.seats(tactician.follow),
    },
    foresight=SkirmishForesight,
    explain=advice.explain,
    helper=Helper(helping.stand_in, helping.could_act, helping.for_one),
    format="scenario",
    usual_scenario=setups.DEFAULT_SCENARIO,
    load_scenario=content.load_scenario,
    load_rules=setups.load_rules,
    make_setup=setups.setup_for,
    core_options=lambda: load_charts().options,
    forces=Forces("forces", later("Forces"), "warband", content.describe),
    update_save=old_saves.update_save,
    own_line=log.line_for,
    in_full=log.in_full,
    roll_words=log.roll_words,
    verdict_of=endings.verdict_of,
    sheet=sheet.sheet,
    rulebook=rulebook.rulebook,
    round=later("round"),
    in_which_round=later("In which round"),
    unit=later("MP"),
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
