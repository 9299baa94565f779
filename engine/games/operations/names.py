"""What players call the keys of Team Operations. `term` shows an entry."""

from engine.text.language import later, spoken

DAMAGE_NAMES = {
    "shaken": later("shaken", "vehicle"),
    "stunned": later("stunned", "vehicle"),
    "immobilised": later("immobilised", "vehicle"),
}
FACING_NAMES = {
    "front": later("front", "facing"),
    "side": later("side", "facing"),
    "rear": later("rear", "facing"),
}
VOLLEY_NOTES: dict[str, str] = {
    note: note
    for note in (
        later("the weapon"),
        later("heavy, after moving"),
        later("after advancing"),
        later("aircraft"),
    )
}
_OUR_WEAPONS: dict[str, str] = {
    name: name for name in (later("Close combat weapon"), later("Explosion"), later("Hammer of Wrath"))
}


def weapon_name(name: str) -> str:
    """An army book's weapons keep their names."""
    return spoken(_OUR_WEAPONS.get(name, name))


def power_name(name: str) -> str:
    """An army book's powers keep their names."""
    return spoken(later("Smite")) if name == "smite" else name


CAUSES = {
    "melee": later("melee", "cause"),
    "shooting": later("shooting", "cause"),
    "referee": later("referee", "cause"),
    "overwatch": later("overwatch", "cause"),
    "psychic": later("psychic", "cause"),
    "morale": later("morale", "cause"),
    "perils": later("perils", "cause"),
    "explosion": later("explosion", "cause"),
    "wreck": later("wreck", "cause"),
    "mishap": later("mishap", "cause"),
    "swept": later("swept", "cause"),
    "spent": later("spent", "cause"),
    "backfire": later("backfire", "cause"),
}
ENDINGS = {
    "time": later("time", "ending"),
    "wiped_out": later("wiped out", "ending"),
    "points": later("points", "ending"),
}
OPTION_NAMES = {
    "activation": later("Activation", "option"),
    "apocalypse.clock": later("Apocalypse clock", "option"),
    "chargers_first": later("Chargers first", "option"),
    "command_points": later("Command points", "option"),
    "dead_cards": later("Dead cards", "option"),
    "deployment": later("Deployment", "option"),
    "grain": later("What has a card", "option"),
    "card_order": later("Order of the cards", "option"),
    "passing": later("Passing", "option"),
    "random_length": later("Random length", "option"),
    "reserves": later("Reserves", "option"),
    "seize": later("Seize the first turn", "option"),
    "team_minimum": later("Team minimum", "option"),
    "team_size": later("Team size", "option"),
    "edition": later("Edition", "option"),
    "fall_back": later("Fall back", "option"),
    "fields.outlive_source": later("Fields outlive their source", "option"),
    "fights": later("Fights", "option"),
    "first_card": later("First card", "option"),
    "orders": later("Orders", "option"),
    "points": later("Points", "option"),
    "table.depth": later("Depth of the table", "option"),
    "table.width": later("Width of the table", "option"),
    "teams.race": later("Races in a team", "option"),
}
OPTION_VALUES = {
    "alliance": later("alliance", "choice"),
    "allowed": later("allowed", "choice"),
    "alternate": later("alternate", "choice"),
    "army": later("army", "choice"),
    "bag": later("bag", "choice"),
    "chosen": later("chosen", "choice"),
    "corners": later("corners", "choice"),
    "in_turn": later("in turn", "choice"),
    "long_edges": later("long edges", "choice"),
    "long_wedges": later("long wedges", "choice"),
    "phase": later("phase", "choice"),
    "phases": later("phases", "choice"),
    "quarters": later("quarters", "choice"),
    "roll": later("roll", "choice"),
    "rolled": later("rolled", "choice"),
    "short_edges": later("short edges", "choice"),
    "short_wedges": later("short wedges", "choice"),
    "team": later("team", "choice"),
    "unit": later("unit", "choice"),
    "units": later("units", "choice"),
    "faction": later("faction", "choice"),
    "fixed": later("fixed", "choice"),
    "locked": later("locked", "choice"),
    "off": later("off", "choice"),
    "on_activation": later("on activation", "choice"),
    "parting_blows": later("parting blows", "choice"),
    "pass": later("pass", "choice"),
    "remove": later("remove", "choice"),
    "roll_off": later("roll off", "choice"),
    "teams": later("teams", "choice"),
    "turn_end": later("turn end", "choice"),
    "whole_army": later("whole army", "choice"),
}

STANCES = {
    "reroll": later("Re-roll a die"),
    "pass_morale": later("Pass the morale test"),
    "fight_next": later("Fight next"),
    "go_to_ground": later("Go to ground"),
    "jink": later("Jink"),
}
BLESSINGS: dict[str, str] = {name: name for name in (later("Gone to ground"), later("Jinking"))}
"""Those that the core rules give."""
