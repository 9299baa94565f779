"""The chapters on shooting, close combat and wounds."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, ruling, stated, times
from engine.core.words import counted, signed
from engine.skirmish.charts import Charts, Table

_LOWEST = -10
"""Characteristics go from 0 to 10, so a row that starts here takes all that is left."""


def _rows(table: Table, below: str) -> str:
    """The rows in the order in which they are tried."""
    steps: list[str] = []
    for row in table.rows:
        if row.at_least <= _LOWEST:
            return "; ".join([*steps, f"{'otherwise' if steps else 'always'} {row.need}+"])
        steps.append(f"{row.need}+ from {signed(row.at_least) if row.at_least else 0}")
    return "; ".join([*steps, f"otherwise {below}"])


def shooting(charts: Charts) -> Paragraphs:
    chart = charts.shooting
    yield stated(
        "To hit",
        chart,
        f"A shot needs {chart.base} less Ballistic Skill on a {chart.dice}, and at best "
        f"{chart.always_misses + 1}+.",
        f"The roll has {signed(chart.moved)} after moving, {signed(chart.long_range)} past half range,",
        f"{signed(chart.light_cover)} for light cover, {signed(chart.heavy_cover)} for heavy cover and",
        f"{signed(chart.large_target)} at a Large model. A shot that needs more than the dice "
        "show is not taken.",
    )
    yield stated(
        "Running targets",
        charts.running_target,
        f"Shots at a model that ran in its last turn have {signed(charts.running_target.to_hit)}.",
    )
    yield stated(
        "Targets",
        chart,
        "A model that is not engaged shoots once a turn, at the closest enemy that it sees. "
        "It may pick another",
        "that is Large or an easier shot. Nobody shoots into a combat.",
    )
    yield ruling(
        "Sight and cover",
        "Models look in every direction, and one clear line from base to base is enough. "
        "Other bases block it,",
        "unless either model is up on a ruin. Cover is what lies on the line between the two centres, apart",
        "from anything that the shooter touches. Downed enemies count as the closest; hidden "
        "and engaged ones",
        "do not.",
    )


def close_combat(charts: Charts) -> Paragraphs:
    chart, second = charts.melee, charts.second_weapon
    yield stated(
        "To hit",
        chart,
        f"Roll a {chart.dice} for each Attack. By your Weapon Skill less the enemy's: "
        f"{_rows(chart, 'no hit')}.",
        f"Against over {times(chart.outclassed_times, 'your own')} it is {chart.outclassed_need}+.",
        f"The need is at best {chart.always_misses + 1}+.",
    )
    yield stated("Chargers", charts.charge, f"They have {signed(charts.charge.to_hit)} to hit that turn.")
    yield stated(
        "Order",
        chart,
        "Chargers and weapons that strike first lead. Those that strike last, and models "
        "that have just stood",
        "up, come at the end. Within each group the higher Initiative goes first, and "
        "enemies roll off a tie.",
    )
    yield stated(
        "Two weapons",
        second,
        f"A hand weapon in the other hand makes one more attack, with {signed(second.to_hit)} to hit and the",
        f"target at {signed(second.toughness)} Toughness.",
    )
    yield stated(
        "Parry",
        charts.parry,
        "Once in a phase, a parrying weapon stops an enemy's highest hit if a "
        f"{charts.parry.dice} beats that roll.",
    )
    yield ruling(
        "Blows",
        "A model puts all its attacks on one enemy, a standing one if there is any. Striking last outweighs",
        "striking first. A parry is not wasted on a roll that it cannot beat. Weapons are "
        "changed freely, but",
        "not while engaged.",
    )


def wounds(charts: Charts) -> Paragraphs:
    armour, modifiers, critical, injury = charts.armour, charts.save_modifiers, charts.critical, charts.injury
    yield stated(
        "To wound",
        charts.wound,
        f"Roll a {charts.wound.dice} for each hit. By Strength less Toughness: "
        f"{_rows(charts.wound, 'no wound')}.",
    )
    if critical.enabled:
        yield stated(
            "Critical hits",
            critical,
            f"Rolling {critical.on} to wound when less was needed deals {counted(critical.wounds, 'wound')},",
            f"once a phase for each model. Roll a {critical.dice}: from {critical.no_save_on} "
            "there is no save,",
            f"and from {critical.worse_injury_on} the injuries have {signed(critical.injury_bonus)} as well.",
            "Spells, falls and other hits that nobody aims are never critical.",
        )
    yield stated(
        "Saves",
        armour,
        f"Armour stops a wound if a {armour.dice} reaches its save, which is at best "
        f"{armour.always_fails + 1}+.",
        f"A shield improves it by {armour.shield}, counting from {armour.unarmoured} with no armour, and by",
        f"{armour.shield_with_hand_weapon} more beside a hand weapon in close combat.",
    )
    yield stated(
        "Piercing armour",
        modifiers,
        f"A save is worse by as much as the hit's Strength exceeds {modifiers.strength_above}, and by",
        f"{modifiers.armour_piercing} against armour-piercing.",
    )
    regeneration = charts.regeneration
    yield stated(
        "Regeneration",
        regeneration,
        f"A model that regenerates shrugs off each unsaved wound with {regeneration.need}+ on "
        f"a {regeneration.dice}.",
    )
    yield stated(
        "Injuries",
        injury,
        f"Roll a {injury.dice} for a model's last wound and for each one after it, and keep the worst.",
        f"From {injury.out_on} it is out of action, from {injury.knocked_down_on} knocked "
        "down, and below that",
        f"stunned. A stunning weapon knocks down from {injury.stunning_knocks_down_on}. A model that is hard",
        f"to kill is out only from {injury.hard_to_kill_out_on}.",
    )
    yield stated(
        "Helmets",
        charts.helmet,
        f"With {charts.helmet.need}+ on a {charts.helmet.dice}, the wearer is stunned instead "
        "of knocked down.",
    )
    yield stated(
        "Downed models",
        injury,
        "In close combat, blows hit a stunned model without a roll and any unsaved wound removes it; a",
        "knocked-down one is simply removed. The attacker must be free of standing enemies, "
        "and not have felled",
        "it in this phase. At each recovery the knocked down become stunned, and the stunned get up, with",
        f"{times(injury.stood_up_move, 'Move')} and no run or charge that turn.",
    )
