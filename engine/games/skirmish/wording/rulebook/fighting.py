"""The chapters on shooting, close combat and wounds."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, ruling, stated, times
from engine.core.terms import CHARACTERISTICS, notation
from engine.games.skirmish.charts import Charts, Table
from engine.games.skirmish.wording.rulebook.special_rules import CONFIRMED, is_used
from engine.text.language import tr, trn
from engine.text.words import signed

_LOWEST = -10
"""Characteristics go from 0 to 10, so a row that starts here takes all that is left."""


def _rows(table: Table, below: str) -> str:
    """The rows in the order in which they are tried."""
    steps: list[str] = []
    for row in table.rows:
        if row.at_least <= _LOWEST:
            return "; ".join(
                [
                    *steps,
                    tr("otherwise {need}+", need=row.need) if steps else tr("always {need}+", need=row.need),
                ]
            )
        steps.append(
            tr(
                "{need}+ from {difference}",
                need=row.need,
                difference=(signed(row.at_least) if row.at_least else 0),
            )
        )
    return "; ".join([*steps, below])


def shooting(charts: Charts) -> Paragraphs:
    chart = charts.shooting
    yield stated(
        tr("To hit"),
        chart,
        tr(
            "A shot needs {base} less Ballistic Skill on a {dice}, and at best {best}+. The roll has "
            "{moved} after moving, {long_range} past half range, {light_cover} for light cover, "
            "{heavy_cover} for heavy cover and {large_target} at a Large model. A shot that needs more "
            "than the dice show is not taken.",
            base=chart.base,
            dice=notation(chart.dice),
            best=chart.always_misses + 1,
            moved=signed(chart.moved),
            long_range=signed(chart.long_range),
            light_cover=signed(chart.light_cover),
            heavy_cover=signed(chart.heavy_cover),
            large_target=signed(chart.large_target),
        ),
    )
    yield stated(
        tr("Running targets"),
        charts.running_target,
        tr(
            "Shots at a model that ran in its last turn have {to_hit}.",
            to_hit=signed(charts.running_target.to_hit),
        ),
    )
    if not chart.easier_targets:
        yield stated(
            tr("Targets"),
            CONFIRMED,
            tr(
                "A model that is not engaged shoots once a turn, at the closest enemy that it sees or at "
                "a Large one that is out of cover. Nobody shoots into a combat. One that may shoot "
                "several times has {modifier} on each shot, and does so only if that is likely to hit "
                "more often.",
                modifier=signed(chart.several_shots),
            ),
        )
    else:
        yield stated(
            tr("Targets"),
            chart,
            tr(
                "A model that is not engaged shoots once a turn, at the closest enemy that it sees. It may "
                "pick another that is Large or an easier shot. Nobody shoots into a combat."
            ),
        )
    yield ruling(
        tr("Sight and cover"),
        tr(
            "One clear line from base to base is enough. Other bases block it, unless either model is"
            " up on a ruin. Cover is what lies on the line between the two centres, apart from "
            "anything that the shooter touches. Downed enemies count as the closest; hidden and "
            "engaged ones do not.",
        ),
    )
    yield stated(
        tr("Field of view"),
        charts.facing,
        tr("Models look in every direction.")
        if charts.facing.field_of_view == 360
        else tr(
            "A model sees {degrees}° to its front, and all round while it is engaged or before its "
            "first move. It turns freely in its move. Unless you turn it by hand, it ends facing the "
            "nearest enemy that is in sight.",
            degrees=charts.facing.field_of_view,
        ),
    )
    if is_used(charts, "misfire"):
        misfire = charts.misfire
        yield stated(
            tr("Misfire"),
            misfire,
            tr(
                "Roll a {dice}. Up to {bursts} the gun is destroyed, and its user takes a hit of Strength"
                " {strength} with no armour save. Up to {empties} it must be reloaded, and up to {waits} "
                "it may try again next round. Above that it rolls to hit again, at {share:.0%} of its "
                "range and Strength.",
                dice=notation(misfire.dice),
                bursts=misfire.bursts,
                strength=notation(misfire.strength),
                empties=misfire.empties,
                waits=misfire.waits,
                share=misfire.weak_share,
            ),
        )


def close_combat(charts: Charts) -> Paragraphs:
    chart, second = charts.melee, charts.second_weapon
    if not chart.outclassed_need:
        yield stated(
            tr("To hit"),
            chart,
            tr(
                "Roll {dice} for each Attack. By your Weapon Skill less the enemy's: {rows}. The need is "
                "at best {best}+.",
                dice=notation(chart.dice),
                rows=_rows(chart, tr("otherwise no hit")),
                best=chart.always_misses + 1,
            ),
        )
    else:
        yield stated(
            tr("To hit"),
            chart,
            tr(
                "Roll {dice} for each Attack. By your Weapon Skill less the enemy's: {rows}. Against over "
                "{outclassed_times} it is {outclassed_need}+. The need is at best {best}+.",
                dice=notation(chart.dice),
                rows=_rows(chart, tr("otherwise no hit")),
                outclassed_times=times(chart.outclassed_times, tr("your own")),
                outclassed_need=chart.outclassed_need,
                best=chart.always_misses + 1,
            ),
        )
    yield stated(
        tr("Chargers"),
        charts.charge,
        tr("They have {to_hit} to hit that turn.", to_hit=signed(charts.charge.to_hit)),
    )
    yield stated(
        tr("Order"),
        charts.order,
        tr(
            "Chargers and weapons that strike first lead. Those that strike last, and models that have "
            "just stood up, come at the end. Within each group the higher Initiative goes first, and "
            "enemies roll off a tie."
        ),
        tr("First and last together cancel.")
        if charts.order.cancel
        else tr("Striking last outweighs striking first."),
        charts.order.first_turn_only and tr("A weapon strikes first only in a combat's first turn."),
    )
    yield stated(
        tr("Two weapons"),
        second,
        tr(
            "A hand weapon in the other hand makes one more attack, with {to_hit} to hit and the target at "
            "{toughness} Toughness.",
            to_hit=signed(second.to_hit),
            toughness=signed(second.toughness),
        ),
    )
    if charts.parry.against == "first":
        yield stated(
            tr("Parry"),
            charts.parry,
            tr(
                "An able model may parry the first hit on it in a phase. It succeeds if {dice} and its "
                "Weapon Skill reach the roll to hit and the attacker's Weapon Skill; {fails} or less "
                "always fails. With two parrying items it may try again.",
                dice=notation(charts.parry.dice),
                fails=charts.parry.always_fails,
            ),
            charts.parry.not_against_times
            and tr(
                "Nothing parries a blow of {strength}.",
                strength=times(charts.parry.not_against_times, tr("its own Strength")),
            ),
        )
    else:
        yield stated(
            tr("Parry"),
            charts.parry,
            tr(
                "Once in a phase, a parrying weapon stops an enemy's highest hit if a {dice} beats that "
                "roll.",
                dice=notation(charts.parry.dice),
            ),
        )
    if is_used(charts, "bull_charge") or is_used(charts, "sweep"):
        yield stated(
            tr("Special attacks"),
            CONFIRMED,
            tr("They hit by themselves, before all blows, and are neither parried nor dodged."),
        )
    yield ruling(
        tr("Blows"),
        tr(
            "A model puts all its attacks on one enemy, a standing one if there is any. Weapons are "
            "changed freely, but not while engaged.",
        ),
        charts.parry.against == "best" and tr("A parry is not wasted on a roll that it cannot beat."),
        is_used(charts, "reach")
        and tr(
            "A model with reach is behind a friend when it is within {within} of it.",
            within=exact(charts.reach.within),
        ),
    )


def wounds(charts: Charts) -> Paragraphs:
    armour, modifiers, critical, injury = charts.armour, charts.save_modifiers, charts.critical, charts.injury
    yield stated(
        tr("To wound"),
        charts.wound,
        tr(
            "Roll {dice} for each hit. By Strength less Toughness: {rows}.",
            dice=notation(charts.wound.dice),
            rows=_rows(charts.wound, tr("otherwise no wound")),
        ),
    )
    if critical.enabled:
        yield stated(
            tr("Critical hits"),
            critical,
            trn(
                "Rolling {on} to wound when less was needed deals {n} wound, once a phase for each model. "
                "Roll a {dice}: from {no_save_on} there is no save, and from {worse_injury_on} the "
                "injuries have {injury_bonus} as well. Spells, falls and other hits that nobody aims are "
                "never critical.",
                "Rolling {on} to wound when less was needed deals {n} wounds, once a phase for each model. "
                "Roll a {dice}: from {no_save_on} there is no save, and from {worse_injury_on} the "
                "injuries have {injury_bonus} as well. Spells, falls and other hits that nobody aims are "
                "never critical.",
                critical.wounds,
                on=critical.on,
                dice=notation(critical.dice),
                no_save_on=critical.no_save_on,
                worse_injury_on=critical.worse_injury_on,
                injury_bonus=signed(critical.injury_bonus),
            ),
        )
    yield stated(
        tr("Saves"),
        armour,
        tr(
            "Armour stops a wound if a {dice} reaches its save, which is at best {best}+. A shield "
            "improves it by {shield}, counting from {unarmoured} with no armour, and by "
            "{shield_with_hand_weapon} more beside a hand weapon in close combat.",
            dice=notation(armour.dice),
            best=armour.always_fails + 1,
            shield=armour.shield,
            unarmoured=armour.unarmoured,
            shield_with_hand_weapon=armour.shield_with_hand_weapon,
        ),
    )
    yield stated(
        tr("Piercing armour"),
        modifiers,
        tr(
            "A save is worse by as much as the hit's Strength exceeds {strength_above}, and by "
            "{armour_piercing} against armour-piercing.",
            strength_above=modifiers.strength_above,
            armour_piercing=modifiers.armour_piercing,
        ),
    )
    regeneration = charts.regeneration
    yield stated(
        tr("Regeneration"),
        regeneration,
        tr(
            "A model that regenerates shrugs off each unsaved wound with {need}+ on a {dice}.",
            need=regeneration.need,
            dice=notation(regeneration.dice),
        ),
    )
    if is_used(charts, "fire"):
        fire = charts.fire
        yield stated(
            tr("Fire"),
            fire,
            tr(
                "A model that fire wounds burns on {burns}+, or on {flammable}+ if it is flammable, which"
                " also loses {wounds} for each wound. In each of its turns it rolls a {dice}. Up to "
                "{hurts} it takes a Strength {strength} hit and burns on; above that the fire is out. Up "
                "to {loses} it loses the turn.",
                burns=fire.burns_on,
                flammable=fire.flammable_on,
                wounds=fire.flammable_wounds,
                dice=notation(fire.dice),
                hurts=fire.hurts,
                strength=fire.strength,
                loses=fire.loses_turn,
            ),
        )
        yield stated(
            tr("Order of saves"), CONFIRMED, tr("Armour, ward, regeneration, dodge. Nothing modifies a ward.")
        )
    yield stated(
        tr("Injuries"),
        injury,
        tr(
            "Roll a {dice} for a model's last wound and for each one after it, and keep the worst. From "
            "{out_on} it is out of action, from {knocked_down_on} knocked down, and below that stunned. A "
            "stunning weapon knocks down from {stunning_knocks_down_on}. A model that is hard to kill is "
            "out only from {hard_to_kill_out_on}.",
            dice=notation(injury.dice),
            out_on=injury.out_on,
            knocked_down_on=injury.knocked_down_on,
            stunning_knocks_down_on=injury.stunning_knocks_down_on,
            hard_to_kill_out_on=injury.hard_to_kill_out_on,
        ),
    )
    yield stated(
        tr("Helmets"),
        charts.helmet,
        tr(
            "With {need}+ on a {dice}, the wearer is stunned instead of knocked down.",
            need=charts.helmet.need,
            dice=notation(charts.helmet.dice),
        ),
    )
    if injury.rises == "moves":
        yield stated(
            tr("Downed models"),
            injury,
            tr(
                "In close combat, blows hit a stunned model without a roll and any unsaved wound removes "
                "it; a knocked-down one is simply removed. The attacker must be free of standing enemies,"
                " and not have felled it in this phase. As its turn begins, a knocked-down model becomes "
                "stunned, and may crawl {crawl}. One that was stunned already rises in the remaining "
                "moves. It may then walk {move}, shoot and cast, and it strikes last.",
                crawl=exact(injury.crawl),
                move=times(injury.stood_up_move, tr("its Move")),
            ),
        )
    else:
        yield stated(
            tr("Downed models"),
            injury,
            tr(
                "In close combat, blows hit a stunned model without a roll and any unsaved wound removes "
                "it; a knocked-down one is simply removed. The attacker must be free of standing enemies, "
                "and not have felled it in this phase. At each recovery the knocked down become stunned, "
                "and the stunned get up, with {move} and no run or charge that turn.",
                move=times(injury.stood_up_move, tr(CHARACTERISTICS["M"])),
            ),
        )
