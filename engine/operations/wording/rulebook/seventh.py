"""The chapters on the core rules of 7th edition."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.words import counted, listed, signed, spaced
from engine.operations.editions.seventh.charts import SeventhRules
from engine.operations.rules import Operation
from engine.operations.wording.phrasing import PHRASING
from engine.operations.wording.rulebook import common
from engine.operations.wording.terms import ability_text

_ALL = 99


def core(scenario: Operation, charts: SeventhRules) -> common.Core:
    powers = f"{charts.powers.blessing.name} and {charts.powers.witchfire.name}"
    return common.Core(
        "movement, psychic powers, shooting, charges and fights",
        "Both sides' psychic phases come before the first card, except for psychic shooting. On its card a "
        "team's reserves arrive, and it moves, shoots, psychic shooting included, and charges.",
        "Morale is tested whenever it arises. After the fights come objectives.",
        "No unit leaves combat by choice, but a hull is never held: a vehicle other than a walker",
        (
            ("Reserves", reserves(charts)),
            ("Movement", movement(charts)),
            ("Psychic powers", psychic(charts)),
            ("Shooting", shooting(charts)),
            ("Templates", templates(charts)),
            ("Wounds", wounds(charts)),
            ("Vehicles", vehicles(charts)),
            ("Charges and fights", close_combat(scenario, charts)),
            ("Morale", morale(charts)),
            ("Not automated", not_automated(powers)),
        ),
    )


def reserves(charts: SeventhRules) -> Paragraphs:
    scatter, mishaps = charts.scatter, charts.mishaps
    yield from common.reserves(charts)
    yield stated(
        "Scatter",
        scatter,
        f"The scatter die is a D6 that hits on {scatter.hit_on}+. Otherwise a deep strike strays",
        f"{scatter.dice}″ in a random direction, and landing on something is a mishap.",
    )
    yield stated(
        "Mishaps",
        mishaps,
        "The unit scatters in its formation, and has a mishap if any model could not be placed there. Roll a",
        f"D6: on {mishaps.delayed_on}+ it stays in reserve, otherwise on {mishaps.misplaced_on}+ the enemy",
        "places it, and on less it is destroyed.",
    )


def movement(charts: SeventhRules) -> Paragraphs:
    rule, transports = charts.movement, charts.transports
    yield stated(
        "Moving",
        rule,
        "Each model goes up to the M on its card: 6″ on foot, and 12″ for jump troops, bikes and vehicles.",
        f"A unit may run {rule.advance}″ instead of shooting, and then cannot charge. No unit leaves combat",
        "by choice. Jump troops and flyers pass over terrain and models.",
    )
    yield ruling("Running", "A run is rolled before the move and added to it. Of vehicles, only walkers run.")
    yield stated(
        "Flyers",
        rule,
        "A flyer starts in reserve, moves from its least move up to its M, and takes only snap shots unless",
        "the shooter has Skyfire.",
    )
    yield ruling(
        "Flying and hovering",
        "A flyer that ends short of its least move crashes or, if it can, hovers. Hovering, it goes at most",
        f"{exact(rule.hover_move)} and counts as a fast vehicle. Otherwise it turns freely, has Skyfire and",
        "no cover, is touched by no template, cannot be charged, and lets nobody out.",
    )
    yield stated(
        "Transports",
        transports,
        f"Passengers get out only if the vehicle has moved at most {exact(charts.vehicles.combat_speed)},",
        "and charge afterwards only from an open-topped or assault vehicle.",
    )
    yield ruling(
        "Passengers",
        f"Infantry embark if every model is within {exact(transports.within)}. They get out within that",
        f"distance, and may then move {exact(transports.then_move)}. From an open-topped transport they",
        "shoot from the hull, with snap shots if it is shaken, stunned or went faster than combat speed.",
        "They fire no overwatch and use no powers. From a wreck they get out at once, and any with no room",
        "are lost.",
    )


def psychic(charts: SeventhRules) -> Paragraphs:
    rule, powers = charts.psychic, charts.powers
    yield stated(
        "The pool",
        rule,
        f"A side has {rule.pool} dice plus its mastery levels, and the enemy the same roll plus its own to",
        f"deny with. Each {rule.harness_on}+ is a warp charge. A power is denied by a {rule.deny_on} for",
        f"each charge harnessed. {rule.perils_sixes} sixes in a psychic test are perils.",
    )
    yield stated(
        "Powers",
        powers,
        f"Every psyker knows two, and may try each once a turn. {powers.blessing.name} needs",
        f"{counted(powers.blessing_charge, 'charge')}, and gives a friendly unit within",
        f"{exact(powers.blessing_range)} “{ability_text(powers.blessing)}” until the side's next psychic",
        f"phase. {powers.witchfire.name} needs {counted(powers.witchfire_charge, 'charge')} from the dice",
        f"that are left, and is fired just before its team's guns: {PHRASING[7].weapon(powers.witchfire)}.",
    )
    yield ruling(
        "Perils and pools",
        f"Perils take {rule.perils_wounds} of the psyker's Wounds with no save, and one that dies of them",
        "manifests nothing. Only psykers on the table add to a pool, a unit counting its best. Allies share",
        "one.",
    )


def shooting(charts: SeventhRules) -> Paragraphs:
    rule = charts.shooting
    yield stated(
        "Hitting",
        rule,
        f"Roll {rule.base} less Ballistic Skill; snap shots and normal overwatch need {rule.snap_need}. Each",
        "model needs range and sight. Rapid Fire doubles within half range. A unit that is locked in combat",
        "neither shoots nor is shot at.",
    )
    yield ruling(
        "Weapons",
        "A unit has one target. A vehicle fires all its weapons, and another model one: the first that bears",
        "unless you name one, with pistols last. After moving, Heavy weapons make snap shots and Ordnance",
        "cannot fire; after firing either, or Rapid Fire, a unit cannot charge. Vehicles, bikes and",
        "relentless models ignore that. A random Strength is rolled once for a volley.",
    )
    yield ruling(
        "Characters",
        f"A lone character within {exact(charts.spacing.coherency)} of a friendly squad counts as having",
        "joined it, and cannot be picked out by shooting. Otherwise it stays a unit of its own.",
    )


def templates(charts: SeventhRules) -> Paragraphs:
    rule = charts.templates
    yield stated(
        "Blasts",
        rule,
        f"They are {exact(rule.blast)} and {exact(rule.large_blast)} across. Unless the scatter die hits, a",
        f"blast strays {charts.scatter.dice}″ less Ballistic Skill. It hits every base that it touches.",
    )
    yield stated(
        "Flames",
        rule,
        f"The teardrop is {exact(rule.flame_length)} long and {exact(rule.flame_width)} at its widest. It",
        f"hits automatically and ignores cover. In overwatch a flame scores {rule.overwatch_hits} hits, and",
        "a blast cannot fire, even at full Ballistic Skill.",
    )
    yield ruling(
        "Aiming",
        "A blast's centre goes over a model of the target that is in range and sight. A flame's tip is on",
        "the firer's base, and it must touch the target. Neither is aimed onto a friend or fired as a snap",
        "shot, but a blast may scatter onto anyone, and is lost if its centre leaves the table. All of a",
        "unit's templates are laid before any model is removed. What re-rolls failed hits re-rolls a scatter",
        "die that misses, and a twin-linked flame re-rolls wounds. A flame's overwatch needs sight but no",
        "range.",
    )


def wounds(charts: SeventhRules) -> Paragraphs:
    rule, cover = charts.wounding, charts.cover
    rows = (f"{signed(2 - row).replace('+0', '0')} needs {need}+" for row, need in enumerate(rule.needs))
    yield stated(
        "Wounding",
        rule,
        f"By Strength less Toughness: at least {listed(rows)}. Anything lower cannot wound. The nearest",
        f"model dies first. Strength of {rule.instant_death} × Toughness kills outright. A",
        f"{rule.always_fails} always fails to hit or save.",
    )
    yield stated(
        "Saves",
        cover,
        f"AP at or under the armour save cancels it. Against shooting, cover saves on {cover.save}+"
        + "".join(f", and a {spaced(kind)} on {save}+" for kind, save in cover.better.items())
        + ". The best one of the armour, cover and invulnerable saves is used.",
    )
    yield ruling(
        "Whole units",
        f"A unit has cover if {cover.share:.0%} of its models are in covering terrain, or behind some that",
        "the nearest shooter does not touch. It has the Toughness and Weapon Skill of most of its models,",
        "the higher on a tie. Nearest means to any attacking model, for templates too, in range or not.",
    )


def _guns(count: int) -> str:
    return "all" if count >= _ALL else str(count or "none")


def vehicles(charts: SeventhRules) -> Paragraphs:
    rule, gunnery, blast = charts.vehicles, charts.gunnery, charts.explosions
    yield stated(
        "Armour",
        rule,
        "Roll a D6 + Strength against the facing's armour. Equal glances and higher penetrates, and each",
        f"costs a hull point. A penetration rolls a D6, {signed(rule.ap2)} for AP 2, {signed(rule.ap1)} for",
        f"AP 1 and {signed(rule.open_topped)} if open-topped: {rule.explodes_on}+ explodes,",
        f"{rule.immobilised_on} immobilised, {rule.weapon_destroyed_on} weapon destroyed, {rule.stunned_on}",
        "stunned, and less shaken.",
    )
    yield ruling(
        "Facings and damage",
        "The hull's diagonals part its facings, judged from each firer's centre. A vehicle on a round base",
        "always shows its front. Blows strike the rear, or a walker's front. Ordnance keeps the higher of",
        "two dice. Cover and invulnerable saves apply. A shaken vehicle makes only snap shots, and a stunned",
        "one does not move or charge either, until its team has next had its shooting. The weapon destroyed",
        "is random; with none left the vehicle is immobilised. A flying flyer is stunned instead of",
        "immobilised, and flies on.",
    )
    yield stated(
        "Firing on the move",
        gunnery,
        f"Combat speed is up to {exact(rule.combat_speed)}. The weapons that fire at full skill, at that",
        f"speed and faster, are {listed(map(_guns, gunnery.tank))} for a vehicle,",
        f"{listed(map(_guns, gunnery.fast))} for a fast one, {_guns(gunnery.flyer)} for a flyer and all for",
        "a walker: templates first, then the strongest. The rest make snap shots.",
    )
    yield stated(
        "Explosions",
        blast,
        f"The passengers, and every model within {blast.reach}″, take a Strength {blast.strength} hit.",
    )


def close_combat(scenario: Operation, charts: SeventhRules) -> Paragraphs:
    charging, rule, reach = charts.charging, charts.fighting, exact(charts.spacing.engagement)
    higher, usual, outclassed = rule.needs
    yield stated(
        "Charging",
        charging,
        f"Declare targets within {exact(charging.within)}. Each that is not engaged fires overwatch. Then",
        f"move up to {charging.dice}″, to end within {reach} of a target.",
    )
    yield ruling(
        "Who charges",
        "Not a unit that has just arrived or regrouped. A vehicle other than a walker does not charge, fire",
        "overwatch or strike, holds nobody in combat, and has Weapon Skill 1. Overwatch has no modifiers,",
        "and grenades and one-use weapons stay out of it.",
    )
    yield stated(
        "Fighting",
        rule,
        f"Blows fall in Initiative order, Unwieldy weapons at {rule.unwieldy_initiative}, and equals strike",
        "at the same moment.",
        scenario.turn.chargers_first and "But all that charged strike first, in that order among themselves.",
        f"Add {rule.charging_attacks} to Attacks for charging and {rule.two_weapons_attacks} for two",
        f"weapons. Hit on {higher}+ with the higher Weapon Skill, on {outclassed}+ against more than double",
        f"one's own, and otherwise on {usual}+. The side that lost more wounds tests Leadership less the",
        f"margin, or falls back. It is swept away by a foe that equals or beats its {rule.sweep} +",
        "Initiative.",
    )
    yield ruling(
        "Blows",
        f"All in a combat first pile in {exact(rule.pile_in)}. Models within {reach} of the enemy, or of a",
        "squadmate who is, strike with the weapon that does most to their target. Any two melee weapons or",
        "pistols are two weapons. Hull points count as wounds. A foe that is still held cannot sweep. Units",
        f"that are left free consolidate {exact(rule.consolidate)} toward the nearest enemy.",
    )


def morale(charts: SeventhRules) -> Paragraphs:
    rule = charts.morale
    yield stated(
        "Morale",
        rule,
        f"A unit that loses {rule.losses:.0%} of its models in one activation rolls {rule.dice} at or under",
        f"its best Leadership, or falls back {rule.fall_back}″. It regroups on a later test.",
    )
    yield ruling(
        "Falling back",
        "The test comes after the card's shooting or else its charges, once a card, and the lowest roll",
        "always passes. Vehicles never test, nor units locked in combat. A unit falls back toward its own",
        "edge, and is lost if a model would reach it; one that cannot get clear of its foes fights on. Until",
        "it regroups it makes only snap shots, holds no objective, and does not move by choice, charge, fire",
        "overwatch or use powers. It tests to regroup on its card, and falls back again if it fails or loses",
        "as much again. If it is charged it regroups or is swept away. In the turn that it regroups it makes",
        "only snap shots.",
    )


def not_automated(powers: str) -> Paragraphs:
    yield from common.not_automated(powers)
    yield ruling(
        "Also left out",
        "Challenges, Look Out Sir, going to ground, jinking, tank shock and ramming, weapons' arcs of fire,",
        "fire points, dangerous terrain, the perils table, and special rules such as Fearless, Rending,",
        "Melta and Gets Hot. Play them in referee mode.",
    )
