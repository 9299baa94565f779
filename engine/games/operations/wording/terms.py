"""What the players call things."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.players import player_name
from engine.core.state import Outcome, opponent
from engine.core.terms import notation, side_name, term
from engine.games.operations.armies import Ability, Weapon
from engine.games.operations.fields import Cover, Why
from engine.games.operations.names import DAMAGE_NAMES
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.text.language import later, spoken, tr, trc
from engine.text.words import signed, spaced

SCORE_NAMES = {
    "objectives": later("Objectives"),
    "first_blood": later("First unit destroyed"),
    "warlord": later("Enemy warlord"),
    "linebreaker": later("In the enemy's zone"),
}
ORDER_TEXTS = {
    "gung_ho": later("The first team does not charge. With the second card, both teams charge."),
    "go_go_go": later("With the first card both teams move. With the second, both do all the rest."),
    "hold_the_line": later("Both cards are played at once. Both teams shoot, and do nothing else."),
}
_WHY: dict[Why, str] = {
    "glued": later("glued on, as it was in range when the turn began and is inactive"),
    "in_range": later("in range"),
    "not_at_start": later("it is inactive, and was out of range when the turn began"),
    "out_of_range": later("out of range"),
    "source_destroyed": later("the source is destroyed"),
    "source_away": later("the source is not on the table"),
}
_ADVANCED = {"advance": later("advanced", "unit"), "run": later("ran", "unit")}
_FLAGS = {
    "fell_back": later("fell back", "unit"),
    "shot": later("has shot", "unit"),
    "charged": later("charged", "unit"),
    "fought": later("has fought", "unit"),
    "regrouped": later("regrouped", "unit"),
}

WEAPON_KINDS = {
    "pistol": later("Pistol", "weapon kind"),
    "assault": later("Assault", "weapon kind"),
    "heavy": later("Heavy", "weapon kind"),
    "rapid_fire": later("Rapid Fire", "weapon kind"),
    "grenade": later("Grenade", "weapon kind"),
    "ordnance": later("Ordnance", "weapon kind"),
}
_WEAPON_RULES = {
    "auto_hit": later("auto hit", "weapon rule"),
    "one_use": later("one use", "weapon rule"),
    "not_at_fly": later("not at fly", "weapon rule"),
    "ignores_cover": later("ignores cover", "weapon rule"),
    "reroll_hits": later("reroll hits", "weapon rule"),
    "reroll_wounds": later("reroll wounds", "weapon rule"),
    "reroll_wound_ones": later("reroll wound ones", "weapon rule"),
    "blast": later("blast", "weapon rule"),
    "large_blast": later("large blast", "weapon rule"),
    "template": later("template", "weapon rule"),
    "unwieldy": later("unwieldy", "weapon rule"),
    "skyfire": later("skyfire", "weapon rule"),
}


def team_name(state: Battle, team: str) -> str:
    found = state.teams[team]
    return tr("{player}'s team {number}", player=player_name(found.player), number=team_number(state, team))


def team_number(state: Battle, team: str) -> str:
    """A side's teams are numbered through, so that no two allies' share one."""
    own = [each.id for each in state.teams.values() if each.side == state.teams[team].side]
    return str(own.index(team) + 1)


def conditions_of(state: Battle, unit: Unit) -> list[str]:
    if unit.where == "destroyed":
        return [tr("destroyed")]
    where = {"waiting": tr("not yet deployed"), "reserve": tr("in reserve")}.get(unit.where, "")
    where = tr("in {transport}", transport=state.units[unit.transport].name) if unit.transport else where
    active = (
        (tr("active") if "active" in unit.flags else tr("inactive")) if state.round and state.by_teams else ""
    )
    done = [name for flag, name in _FLAGS.items() if flag in unit.flags]
    done = [_ADVANCED[state.edition.advance_roll]] * ("advanced" in unit.flags) + done
    damage = sorted({result for model in state.members(unit) for result in model.damage})
    states = [
        tr("falling back") * unit.broken,
        *(term(DAMAGE_NAMES, result) for result in damage),
        *(blessing.name for blessing in unit.blessings),
    ]
    return [spoken(name) for name in (where, *states, active, *done, tr("hovering") * unit.hovering) if name]


def ability_text(ability: Ability) -> str:

    what = {
        "reroll_hit_ones": tr("re-roll hit rolls of 1"),
        "reroll_hits": tr("re-roll failed hits"),
        "reroll_wound_ones": tr("re-roll wound rolls of 1"),
        "reroll_wounds": tr("re-roll failed wounds"),
        "invulnerable": tr("{value}+ invulnerable save", value=ability.value),
        "hard_to_hit": tr("{value} to be hit", value=signed(-abs(ability.value))),
        "to_hit": tr("{value} to hit", value=signed(ability.value)),
        "extra_attacks": tr("{value} Attacks", value=signed(ability.value)),
        "leadership": tr("use its Leadership"),
        "charge_after_advance": tr("charge after advancing"),
        "not_automated": tr("not automated"),
        "deep_strike": tr("deep strike"),
        "outflank": tr("outflank"),
    }[ability.effect]
    what = {
        "any": what,
        "shooting": tr("{what} (shooting)", what=what),
        "melee": tr("{what} (close combat)", what=what),
        "vehicles": tr("{what} against vehicles", what=what),
    }[ability.against]
    if not ability.range:
        return what
    only, far = "".join(spaced(keyword).title() + " " for keyword in ability.only), inches(ability.range)
    return {
        "unit": tr("{only}units within {far}: {what}", only=only, far=far, what=what),
        "whole_unit": tr("{only}units wholly within {far}: {what}", only=only, far=far, what=what),
        "model": tr("{only}models within {far}: {what}", only=only, far=far, what=what),
    }[ability.reach]


def cover_text(cover: Cover) -> str:
    ability, why = cover.field.ability.name, _WHY[cover.why]
    return (
        tr("Has {ability}: {why}.", ability=ability, why=why)
        if cover.holds
        else tr("Lacks {ability}: {why}.", ability=ability, why=why)
    )


def weapon_text(weapon: Weapon, figures: str) -> str:
    """With the edition's own `figures` for what it does."""
    kind = (
        ""
        if weapon.kind == "melee"
        else f"{inches(weapon.range)} {term(WEAPON_KINDS, weapon.kind)} {notation(weapon.shots)}, "
    )
    notes = [term(_WEAPON_RULES, rule) for rule in weapon.rules] + [
        tr("{to_hit} to hit", to_hit=signed(weapon.to_hit))
    ] * bool(weapon.to_hit)
    notes += [tr("{extra_attacks} attack", extra_attacks=signed(weapon.extra_attacks))] * bool(
        weapon.extra_attacks
    )
    return kind + ", ".join((figures, *notes))


def ways_to_win(state: Battle) -> list[str]:
    mission = state.scenario.mission

    return [
        tr("Have more points after turn {turns}.", turns=mission.turns),
        tr(
            "At each turn's end an objective gives {objective_points} to the side with more models within "
            "{held_within}.",
            objective_points=mission.objective_points,
            held_within=inches(mission.held_within),
        ),
        tr(
            "There are also points for the first unit destroyed, the enemy warlord and ending in the "
            "enemy's zone."
        ),
    ]


def verdict_of(state: Battle, outcome: Outcome | None = None) -> tuple[str, str]:
    """A headline, and how it came about."""
    outcome = outcome or state.outcome
    assert outcome is not None
    most, least = sorted((score["total"] for score in outcome.score.values()), reverse=True)
    points = trc("score", "{most} to {least}", most=most, least=least)
    if outcome.winner is None:
        return (
            tr("A draw"),
            tr("Neither side has anything left.")
            if outcome.reason == "wiped_out"
            else tr("The points are equal, {points}.", points=points),
        )
    wiped = tr("{enemy} has nothing left.", enemy=side_name(opponent(outcome.winner)))
    return (
        tr("{winner} wins", winner=side_name(outcome.winner)),
        wiped if outcome.reason == "wiped_out" else tr("On points, {points}.", points=points),
    )
