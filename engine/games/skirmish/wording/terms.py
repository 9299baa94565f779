"""What the players call things."""

from __future__ import annotations

from engine.core.decisions import Refusal, inches
from engine.core.marks import MARK_NAMES
from engine.core.terms import notation, rule_name, term
from engine.core.terrain import Feature, Terrain, TerrainKind
from engine.games.skirmish.names import STATUS_NAMES
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Phase
from engine.text.language import later, spoken, tr, trc, trn
from engine.text.words import sentence_case

PHASE_NAMES: dict[str, str] = {
    Phase.TABLE: later("Terrain", "step"),
    Phase.MARKERS: later("Markers", "step"),
    Phase.WEATHER: later("Markers", "step"),
    Phase.ZONES: later("Zones", "step"),
    Phase.DEPLOY: later("Deploy", "step"),
    Phase.SCOUTS: later("Deploy", "step"),
    Phase.TREASURE: later("Deploy", "step"),
    Phase.TASKS: later("Tasks", "step"),
    Phase.FIRST_TURN: later("Tasks", "step"),
    Phase.PREPARE: later("Start", "step"),
    Phase.ROUND: later("Start", "step"),
    Phase.START: later("Start", "step"),
    Phase.CHARGES: later("Charge", "step"),
    Phase.CHARGE_MOVES: later("Charge", "step"),
    Phase.MOVES: later("Move", "step"),
    Phase.MAGIC: later("Magic", "step"),
    Phase.SHOOTING: later("Shoot", "step"),
    Phase.COMBAT: later("Fight", "step"),
}

SCORE_LINES = {
    "objective": later("Objective"),
    "tokens": later("Tokens"),
    "tasks": later("Tasks"),
    "casualties": later("Casualties"),
    "heroes": later("Enemy bearers"),
}

AWARD_CAUSES = {
    "survived": later("survived"),
    "winning_leader": later("led the winners"),
    "enemy_out": later("enemies out"),
    "task": later("tasks"),
}

_RULE_NAMES = {
    "turn": later("Order of play"),
    "move": later("Movement"),
    "run": later("Running"),
    "charge": later("Charging"),
    "melee": later("Close combat"),
    "zones": later("Deployment"),
    "wall": later("The gate"),
    "tests": later("Psychology"),
    "table": later("The table"),
    "placing": later("Placing terrain"),
    "ruling": later("Rule"),
    "tasks": later("Task cards"),
    "all_alone": later("All alone"),
    "hiding": later("Hiding"),
    "injury": later("Injury"),
    "magic": later("Magic"),
    "scout": later("Scout"),
    "searching": later("Searching"),
    "shooting": later("Shooting"),
    "terrain": later("Terrain"),
    "tokens": later("Tokens"),
    "weather": later("Weather"),
    "ambush": later("Ambush"),
    "carrying": later("Tokens"),
    "facing": later("Field of view"),
    "fleeing": later("Fleeing"),
    "interception": later("Interception"),
    "pools": later("Magic"),
    "prayers": later("Magic"),
    "reactions": later("Reactions"),
    "referee": later("Referee"),
}

_FLAG_NAMES = {
    "ran": later("ran", "condition"),
    "charged": later("charged", "condition"),
    "failed_charge": later("failed to charge", "condition"),
    "stood_up": later("just stood up", "condition"),
    "rallied": later("just rallied", "condition"),
    "regrouped": later("just rallied", "condition"),
    "kept_off": later("kept off", "condition"),
    "idle": later("does nothing this turn", "condition"),
    "afraid": later("afraid", "condition"),
    "shot": later("has shot", "condition"),
    "cast": later("has cast", "condition"),
    "searched": later("searched", "condition"),
}

_AWAY = {
    "reserve": later("in reserve", "state"),
    "ambush": later("lies in wait"),
    "left": later("has left the table"),
    "led": later("is being led"),
}
_GOINGS = {
    "impassable": later("impassable", "going"),
    "difficult": later("difficult", "going"),
    "obstacle": later("obstacle", "going"),
    "platform": later("platform", "going"),
    "open": later("open", "going"),
}
COVER_TEXTS = {"light": later("Light cover."), "heavy": later("Heavy cover.")}


def rule_heading(setup: Setup, refusal: Refusal) -> str:
    """The rule that a refusal names, with its mark."""
    name = sentence_case(term(_RULE_NAMES, refusal.rule))
    mark = setup.mark_of(refusal.rule)
    return f"{name} [{tr(MARK_NAMES[mark])}]" if mark else name


def conditions_of(state: Battle, model: Model) -> list[str]:
    """All that holds for a model now and matters to a player."""
    if model.status == "out":
        return [STATUS_NAMES["out"].spoken()]
    led = [state.models[name] for name in model.tokens if name in state.models]
    tokens = len(model.tokens) - len(led)
    states = (
        (STATUS_NAMES[model.status], model.status != "standing"),
        (trc("condition", "hidden"), model.hidden),
        (trc("condition", "fleeing"), model.fleeing),
        (trc("condition", "frenzied"), model.frenzied),
        (trc("condition", "burning"), "burning" in model.conditions),
        (trc("condition", "must reload"), bool(model.empty)),
        (trc("condition", "flying"), bool(model.flies)),
        (
            trc("condition", "moved"),
            "moved" in model.flags and not model.flags & {"ran", "charged", "failed_charge"},
        ),
        *((name, flag in model.flags) for flag, name in _FLAG_NAMES.items()),
        (_AWAY.get(model.away, ""), bool(model.away)),
        *((rule_name(tag), True) for tag in sorted(model.tags)),
        (trn("carries {n} token", "carries {n} tokens", tokens), bool(tokens)),
        *((tr("has {model} with it", model=each), True) for each in led),
        *((charm, True) for charm in model.charms),
    )
    return list(dict.fromkeys(spoken(name) for name, holds in states if holds))


def terrain_summary(rules: TerrainKind) -> str:
    cover = (
        ""
        if rules.sight == "blocks"
        else {"none": "", "light": tr("light cover"), "heavy": tr("heavy cover")}[rules.cover]
    )
    return ", ".join(filter(None, (term(_GOINGS, rules.going), cover)))


def terrain_rules(chart: Terrain, feature: Feature) -> list[str]:
    """What a piece does to movement, sight and shooting."""
    rules = feature.rules
    going = {
        "impassable": tr("Impassable."),
        "difficult": tr(
            "Difficult: each inch costs {difficult_cost:g}. No running.", difficult_cost=chart.difficult_cost
        ),
        "obstacle": tr(
            "Obstacle: crossing costs {obstacle_cost}. No running over it.",
            obstacle_cost=inches(chart.obstacle_cost),
        ),
        "platform": tr(
            "Climbing up or down takes a test. A fall is {fall_hits} hits at Strength {height}.",
            fall_hits=notation(chart.fall_hits),
            height=feature.piece.height,
        ),
    }
    sight = {
        "blocks": tr("Blocks sight."),
        "screens": tr("Blocks sight beyond {wood_depth} of depth.", wood_depth=inches(chart.wood_depth)),
    }
    cover = spoken(COVER_TEXTS.get(rules.cover, ""))
    return list(filter(None, [going.get(rules.going), f"{sight.get(rules.sight, '')} {cover}".strip()]))
