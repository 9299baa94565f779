"""The chapters on what is settled before play: set-up, equipment and options."""

from __future__ import annotations

from engine.core.options import value_text
from engine.core.rulebook import Paragraph, Paragraphs, exact, ruling, stated
from engine.core.words import counted, listed, sentence_case, signed, spaced
from engine.skirmish.charts import Charts, Protection, Weapon, WeaponRule
from engine.skirmish.scenario.definition import Scenario

_WEAPON_RULES: dict[WeaponRule, str] = {
    "hand_weapon": "hand weapon",
    "two_hands": "takes both hands",
    "no_criticals": "never a critical hit",
    "stunning": "stunning",
    "armour_piercing": "armour-piercing",
    "parry": "parries",
    "strikes_first": "strikes first in a combat's first turn",
    "strikes_last": "strikes last",
    "move_or_shoot": "not after moving",
    "reloads": "needs a turn to reload",
    "powder": "uses powder",
    "thrown": "ignores moving and long range",
}


def set_up(scenario: Scenario, charts: Charts) -> Paragraphs:
    table, terrain, zones = scenario.table, scenario.terrain, scenario.zones
    yield stated(
        "The table",
        table,
        f"It is {exact(table.width)} by {exact(table.height)}. Positions are (east, north) "
        "from its south-west corner.",
    )
    yield stated(
        "Roll-offs", charts.roll_off, f"Both sides roll a {charts.roll_off.dice} until one is higher."
    )
    if terrain.loose:
        yield stated(
            "Terrain",
            terrain,
            "A roll-off decides who starts, and the sides take turns to place "
            f"{counted(len(terrain.loose), 'piece')}.",
            "None may overlap another or the table's edge, and one that fits nowhere is left out.",
            terrain.clear_of_towers
            and scenario.tower_areas
            and f"Impassable ones stay {exact(terrain.clear_of_towers)} from any "
            f"tower{' or gate' * bool(scenario.wall)}.",
        )
    yield stated(
        "Deployment",
        zones,
        "The winner of a roll-off says who deploys first. That side chooses a zone, and the other gets the",
        f"one facing it. {_zones(scenario)}",
        not zones.scouts and "Scouts deploy like everyone else.",
    )
    yield ruling(
        "In a zone", "A base is in a zone only if all of it is. A model with no room stays off the table."
    )
    if zones.scouts:
        yield stated(
            "Scouts",
            charts.scout,
            "They come on after both warbands, in their zone or at any spot that no enemy sees and that is",
            f"over {exact(charts.scout.enemy_beyond)} from them all.",
        )
    yield stated(
        "First turn",
        scenario.first_turn,
        f"A last roll-off, to which each leader adds its {scenario.first_turn.adds.title()}, gives the first",
        "turn of every round.",
    )


def _zones(scenario: Scenario) -> str:
    zones, far = scenario.zones, exact(scenario.zones.distance)
    edges = "four edges" if zones.edges == "all" else "two inner edges"
    return {
        "wall": f"The zones lie on either side of the wall, {far} or more from its line.",
        "quarters": f"A zone is the part of a table quarter that is over {far} from its {edges}.",
        "edges": f"A zone is a strip {far} deep along one table edge.",
        "corners": f"A zone is an L, {far} deep, along the table's edges in a quarter with no tower.",
        "drawn": f"The zones are {listed(scenario.zones_by_name)}.",
    }[zones.kind]


def equipment(charts: Charts) -> Paragraphs:
    limits, prestige = charts.warband, charts.prestige
    yield stated(
        "Warbands",
        limits,
        f"A leader, other heroes and groups of henchmen: at least {counted(limits.fewest_models, 'model')},",
        f"for at most {limits.crowns} crowns. A henchman carries the standard for {limits.standard_cost}",
        f"crowns, and another is the musician for {limits.musician_cost}.",
        limits.everyone_has and f"Every model is given: {listed(map(spaced, limits.everyone_has))}.",
    )
    yield ruling(
        "Bases",
        f"Unless its list says otherwise, a base is {limits.base} mm, or {limits.large_base} mm if Large.",
    )
    yield stated(
        "Prestige",
        prestige,
        f"The warband's experience, {prestige.per_model} a model, {prestige.per_large} a Large model and",
        f"{prestige.equipment_share:.0%} of what its equipment costs.",
    )
    for name, weapon in charts.weapons.items():
        yield stated(sentence_case(spaced(name)), weapon, _weapon(weapon))
    for name, item in charts.protection.items():
        yield stated(sentence_case(spaced(name)), item, _protection(charts, item))


def _weapon(weapon: Weapon) -> str:
    notes = [f"range {exact(weapon.range)}"] if weapon.range else []
    if weapon.strength or weapon.range:
        notes.append(f"Strength {weapon.strength}" if weapon.strength else "the model's own Strength")
    notes += [f"{signed(weapon.strength_bonus)} Strength"] * bool(weapon.strength_bonus)
    first = weapon.first_turn_strength
    notes += [f"{signed(first)} Strength in a combat's first turn"] * bool(first)
    notes += [_WEAPON_RULES[rule] for rule in weapon.rules]
    return f"{'; '.join([counted(weapon.cost, 'crown'), *notes])}."


def _protection(charts: Charts, item: Protection) -> str:
    does = {
        "armour": f"saves on {item.save}+",
        "shield": f"improves the save by {charts.armour.shield}",
        "helmet": f"on {charts.helmet.need}+ a model that would be knocked down is only stunned",
    }[item.kind]
    return f"{counted(item.cost, 'crown')}; {does}."


def options(scenario: Scenario, charts: Charts) -> Paragraphs:
    for holder in (scenario, charts):
        for option in holder.options:
            choices = listed([*map(value_text, option.choices), *["another value"] * option.free], "or")
            now = value_text(option.value_in(holder))
            yield Paragraph(option.key, f"Now {now}; choose {choices}. {option.text}", option.mark)
