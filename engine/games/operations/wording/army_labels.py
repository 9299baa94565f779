"""The label and the help for each value of an army, by its struct and key; and its choices' names."""

from engine.core.terms import CHARACTERISTICS
from engine.games.operations.abilities.ability import WEAPON_KINDS
from engine.games.operations.wording.terms import WEAPON_RULES
from engine.text.language import later

_NAME, _POINTS = later("Name"), later("Points")
_STATS = CHARACTERISTICS | {"Sv": later("Save", "armour")}
FIELDS: dict[str, tuple[str, str]] = {
    **{
        f"{struct}.name": (_NAME, "") for struct in ("Heading", "UnitSheet", "ModelType", "Weapon", "Ability")
    },
    **{f"{struct}.{key}": (name, "") for struct in ("Profile", "Bracket") for key, name in _STATS.items()},
    "Heading.points": (later("Agreed size"), later("It sets the number of teams. With 0, the total does.")),
    "Heading.command_points": (later("Command points"), later("Those that its detachments bring.")),
    "UnitSheet.splits": (later("Splits into"), later("How many parts it may be cut into, for other teams.")),
    "UnitSheet.extra_points": (later("Extra points"), later("For the unit, besides those of its models.")),
    "Member.count": (later("Models"), ""),
    "Member.points": (_POINTS, later("For one model. With none, its type and weapons give its cost.")),
    "ModelType.points": (_POINTS, later("For one model, without weapons.")),
    "ModelType.base": (
        later("Base"),
        later("A base is a round one's width, like 32, a hull's 75x115, or 120x92 oval."),
    ),
    "ModelType.keywords": (later("Keywords"), ""),
    "ModelType.seats": (later("Seats taken"), ""),
    "ModelType.capacity": (later("Seats for others"), later("With any, it is a transport.")),
    "ModelType.min_move": (later("Least move"), later("With one, it is an aircraft.")),
    "ModelType.mastery": (later("Mastery level"), ""),
    "Bracket.wounds": (later("Wounds left"), ""),
    "Weapon.kind": (later("Kind"), ""),
    "Weapon.range": (later("Range"), ""),
    "Weapon.shots": (later("Shots"), ""),
    "Weapon.moving_shots": (later("Shots if it moved"), later("For a salvo weapon, at half range.")),
    "Weapon.strength": (_STATS["S"], later("A number, dice, “user”, “+1” or “x2”.")),
    "Weapon.ap": (later("AP"), later("Negative in 8th edition, and positive in 7th. 0 is none.")),
    "Weapon.damage": (later("Damage"), ""),
    "Weapon.to_hit": (later("To hit"), ""),
    "Weapon.extra_attacks": (later("Extra attacks"), ""),
    "Weapon.rules": (later("Rules"), ""),
    "Weapon.points": (_POINTS, ""),
    "Weapon.mode_of": (later("Profile of"), later("A model fires only one profile of the same weapon.")),
    "Weapon.text": (later("Not automated"), ""),
}
CHOICES: dict[str, dict[object, str]] = {
    "Weapon.kind": {**WEAPON_KINDS},  # type: ignore[dict-item]
    "Weapon.rules": {**WEAPON_RULES},  # type: ignore[dict-item]
}
ARMOUR_FACES = (later("Front armour"), later("Side armour"), later("Rear armour"))
