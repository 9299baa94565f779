"""What the players call things."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.players import player_name
from engine.core.state import Outcome, opponent
from engine.core.words import listed, signed, spaced
from engine.operations.armies import Ability, Weapon
from engine.operations.fields import Cover, Why
from engine.operations.state import Battle, Unit

SCORE_NAMES = {
    "objectives": "Objectives",
    "first_blood": "First unit destroyed",
    "warlord": "Enemy warlord",
    "linebreaker": "In the enemy's zone",
}
ORDER_TEXTS = {
    "gung_ho": "The first team does not charge. With the second card, both teams charge.",
    "go_go_go": "With the first card both teams move. With the second, both do all the rest.",
    "hold_the_line": "Both cards are played at once. Both teams shoot, and do nothing else.",
}
_WHY: dict[Why, str] = {
    "glued": "glued on, as it was in range when the turn began and is inactive",
    "in_range": "in range",
    "not_at_start": "it is inactive, and was out of range when the turn began",
    "out_of_range": "out of range",
    "source_destroyed": "the source is destroyed",
    "source_away": "the source is not on the table",
}
_ADVANCED = {"advance": "advanced", "run": "ran"}
_FLAGS = {
    "fell_back": "fell back",
    "shot": "has shot",
    "charged": "charged",
    "fought": "has fought",
    "regrouped": "regrouped",
}


def team_name(state: Battle, team: str) -> str:
    found = state.teams[team]
    return f"{player_name(found.player)}'s team {team_number(state, team)}"


def team_number(state: Battle, team: str) -> str:
    """A side's teams are numbered through, so that no two allies' share one."""
    own = [each.id for each in state.teams.values() if each.side == state.teams[team].side]
    return str(own.index(team) + 1)


def conditions_of(state: Battle, unit: Unit) -> list[str]:
    if unit.where == "destroyed":
        return ["destroyed"]
    where = {"waiting": "not yet deployed", "reserve": "in reserve"}.get(unit.where, "")
    where = f"in {state.units[unit.transport].name}" if unit.transport else where
    active = ("active" if "active" in unit.flags else "inactive") if state.round and state.by_teams else ""
    done = [name for flag, name in _FLAGS.items() if flag in unit.flags]
    done = [_ADVANCED[state.edition.advance_roll]] * ("advanced" in unit.flags) + done
    damage = sorted({result for model in state.members(unit) for result in model.damage})
    states = ["falling back" * unit.broken, *damage, *(blessing.name for blessing in unit.blessings)]
    return list(filter(None, [where, *states, active, *done, "hovering" * unit.hovering]))


def ability_text(ability: Ability) -> str:
    scope = {
        "any": "",
        "shooting": " (shooting)",
        "melee": " (close combat)",
        "vehicles": " against vehicles",
    }
    what = {
        "reroll_hit_ones": "re-roll hit rolls of 1",
        "reroll_hits": "re-roll failed hits",
        "reroll_wound_ones": "re-roll wound rolls of 1",
        "reroll_wounds": "re-roll failed wounds",
        "invulnerable": f"{ability.value}+ invulnerable save",
        "hard_to_hit": f"{signed(-abs(ability.value))} to be hit",
        "to_hit": f"{signed(ability.value)} to hit",
        "extra_attacks": f"{signed(ability.value)} Attacks",
        "leadership": "use its Leadership",
        "charge_after_advance": "charge after advancing",
        "not_automated": "not automated",
    }.get(ability.effect, spaced(ability.effect)) + scope[ability.against]
    reach = {"unit": "units within", "whole_unit": "units wholly within", "model": "models within"}[
        ability.reach
    ]
    only = "".join(f"{spaced(keyword).title()} " for keyword in ability.only)
    return f"{only}{reach} {inches(ability.range)}: {what}" if ability.range else what


def cover_text(cover: Cover) -> str:
    return f"{'Has' if cover.holds else 'Lacks'} {cover.field.ability.name}: {_WHY[cover.why]}."


def weapon_text(weapon: Weapon, figures: str) -> str:
    """With the edition's own `figures` for what it does."""
    kind = (
        ""
        if weapon.kind == "melee"
        else f"{inches(weapon.range)} {spaced(weapon.kind).title()} {weapon.shots}, "
    )
    notes = [spaced(rule) for rule in weapon.rules] + [f"{signed(weapon.to_hit)} to hit"] * bool(
        weapon.to_hit
    )
    notes += [f"{signed(weapon.extra_attacks)} attack"] * bool(weapon.extra_attacks)
    return kind + ", ".join((figures, *notes))


def ways_to_win(state: Battle) -> list[str]:
    mission = state.scenario.mission
    extras = "the first unit destroyed", "the enemy warlord", "ending in the enemy's zone"
    return [
        f"Have more points after turn {mission.turns}.",
        f"At each turn's end an objective gives {mission.objective_points} to the side with more "
        f"models within {inches(mission.held_within)}.",
        f"There are also points for {listed(extras)}.",
    ]


def verdict_of(state: Battle, outcome: Outcome | None = None) -> tuple[str, str]:
    """A headline, and how it came about."""
    outcome = outcome or state.outcome
    assert outcome is not None
    points = " to ".join(
        str(n) for n in sorted((score["total"] for score in outcome.score.values()), reverse=True)
    )
    if outcome.winner is None:
        return (
            "A draw",
            "Neither side has anything left."
            if outcome.reason == "wiped_out"
            else f"The points are equal, {points}.",
        )
    wiped = f"{opponent(outcome.winner).title()} has nothing left."
    return (
        f"{outcome.winner.title()} wins",
        wiped if outcome.reason == "wiped_out" else f"On points, {points}.",
    )
