"""The chapters on the core rules of 8th edition."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.words import signed
from engine.operations.editions.eighth.charts import EighthRules
from engine.operations.rules import Operation
from engine.operations.wording.rulebook import common


def core(scenario: Operation, charts: EighthRules) -> common.Core:
    return common.Core(
        "movement, psychic powers, shooting, charges, fights and morale",
        "Its reserves arrive. It moves, uses psychic powers, shoots and charges.",
        "After the fights comes morale, and then objectives.",
        "A unit",
        (
            ("Reserves", common.reserves(charts)),
            ("Movement", movement(charts)),
            ("Psychic powers", psychic(charts)),
            ("Shooting", shooting(charts)),
            ("Wounds", wounds(charts)),
            ("Charges, fights and morale", close_combat(scenario, charts)),
            ("Not automated", common.not_automated("Smite")),
        ),
    )


def movement(charts: EighthRules) -> Paragraphs:
    rule, transports = charts.movement, charts.transports
    yield stated(
        "Moving",
        rule,
        f"Each model goes up to its Move. A unit that advances adds {rule.advance}″, and cannot charge. An",
        "engaged unit can only fall back, and then does not advance, charge or, unless it flies, shoot.",
        "What flies passes over terrain and models.",
    )
    yield ruling(
        "Aircraft",
        "One that ends its move short of its least move crashes or, if it can, hovers. Hovering, it goes at",
        f"most {exact(rule.hover_move)} and counts as any other vehicle. Otherwise it has no cover, cannot",
        "charge, and is charged only by what flies.",
    )
    yield stated(
        "Transports",
        transports,
        f"Infantry embark if every model is within {exact(transports.within)}. They get out within that",
        "distance before the transport has moved that turn, and then act normally. They cannot do both in",
        "one turn. The passengers of an open-topped transport may shoot.",
    )
    yield stated(
        "Wrecks",
        transports,
        f"A destroyed transport explodes on {transports.explodes_on}+, and each unit within",
        f"{exact(transports.blast_within)} takes {transports.blast_wounds} mortal wounds. Then the",
        f"passengers get out, and each lives on {transports.passenger_survives}+. Any with no room are lost.",
    )
    yield ruling(
        "Passengers",
        "They ride only in their own army's transports. They shoot from the hull, and as if they had moved,",
        "advanced or fallen back with it. They fire no overwatch, use no powers and take no morale test.",
    )


def psychic(charts: EighthRules) -> Paragraphs:
    rule = charts.psychic
    yield stated(
        "Smite",
        rule,
        f"On {rule.smite_charge}+ on {rule.dice}, the nearest visible enemy within {exact(rule.smite_range)}",
        f"takes {rule.smite_wounds} mortal wounds, or {rule.strong_smite_wounds} on {rule.strong_smite_on}+.",
        f"An enemy psyker within {exact(rule.deny_within)} denies it with a higher roll. A lowest or highest",
        f"double gives the caster {rule.perils_wounds} mortal wounds.",
    )
    yield ruling(
        "Denying",
        "Each psyker casts once and denies once a turn, and denies at the first chance. One that its perils",
        "destroy casts nothing.",
    )


def shooting(charts: EighthRules) -> Paragraphs:
    rule = charts.shooting
    yield stated(
        "Targets",
        rule,
        "Each model needs range and sight. An engaged unit fires only pistols, at its foes, and nobody else",
        f"shoots at an engaged unit. A character with under {rule.character_wounds} Wounds can be shot only",
        "as the nearest enemy.",
    )
    yield stated(
        "Hitting",
        rule,
        f"Roll Ballistic Skill or more: {signed(rule.heavy_moved)} for a Heavy weapon after moving, and",
        f"{signed(rule.aircraft)} at an aircraft. After advancing only Assault weapons fire, at",
        f"{signed(rule.assault_advanced)}. Rapid Fire doubles within half range. A model fires its pistols,",
        "a grenade or its other guns, and one model of a unit may throw a grenade.",
    )
    yield ruling(
        "Volleys",
        "Fire is split by kind of weapon, each resolved before the next is aimed. A random Strength is",
        "rolled once for a volley. Re-rolls of failures come after modifiers.",
    )


def wounds(charts: EighthRules) -> Paragraphs:
    double, greater, equal, lower, half = charts.wounding.needs
    yield stated(
        "Wounding",
        charts.wounding,
        f"Strength at least double Toughness needs {double}+, greater {greater}+, equal {equal}+, lower",
        f"{lower}+, and half or less {half}+. A {charts.wounding.always_fails} always fails to hit, wound or",
        "save.",
    )
    yield stated(
        "Saves",
        charts.cover,
        f"Armour is worsened by AP, and gets {signed(charts.cover.save)} in cover against shooting. An",
        "invulnerable save is used instead if it is better.",
    )
    yield stated(
        "Damage",
        charts.wounding,
        "The owner allocates wounds, to wounded models first. Excess damage is lost. Mortal wounds allow no",
        "save and spill over. A large model weakens by its damage table.",
    )
    yield ruling(
        "Whole units",
        f"A unit has cover if {charts.cover.share:.0%} of its models are in covering terrain, or behind some",
        "that the nearest shooter does not touch. It has the Toughness of most of its models, the higher on",
        "a tie.",
    )


def close_combat(scenario: Operation, charts: EighthRules) -> Paragraphs:
    charging, fighting, reach = charts.charging, charts.fighting, exact(charts.spacing.engagement)
    yield stated(
        "Charging",
        charging,
        f"Declare targets within {exact(charging.within)}. Each that is not engaged fires overwatch, which",
        f"normally hits on {charts.shooting.overwatch_need}+. Then move up to {charging.dice}″, to end",
        f"within {reach} of a target. An enemy character within {exact(charging.intervene)} of a charger may",
        "move as far to intervene.",
    )
    yield ruling(
        "Overwatch",
        "It needs range and sight, and has no modifiers. Grenades and one-use weapons stay out of it.",
    )
    yield stated(
        "Fighting",
        fighting,
        f"An engaged unit piles in {exact(fighting.pile_in)}. Its models within {reach} of the enemy, or of",
        f"a squadmate who is, attack on Weapon Skill. Then it consolidates {exact(fighting.consolidate)}.",
    )
    yield ruling(
        "Blows",
        "Chargers fight first, the sides alternating from the one that began the turn, and then the others",
        "likewise. Each model uses the weapon that does most to its target. A unit picks one target, and",
        "models that cannot reach it strike another. Piling in and consolidating end no farther from the",
        "nearest enemy.",
        scenario.turn.chargers_first and "The option chargers_first adds nothing to this.",
    )
    yield stated(
        "Morale",
        charts.morale,
        f"A unit that lost models this turn adds their number to a {charts.morale.dice}. One model flees for",
        "each point above its best Leadership.",
    )
