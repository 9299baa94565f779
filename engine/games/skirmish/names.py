"""What players call the keys of the skirmish rules. `term` shows an entry."""

from engine.text.language import later

TRAIT_NAMES = {
    "wizard": later("wizard", "trait"),
    "priest": later("priest", "trait"),
    "large": later("large", "trait"),
    "fear": later("fear", "trait"),
    "undead": later("undead", "trait"),
    "immune_to_fear": later("immune to fear", "trait"),
    "immune_to_psychology": later("immune to psychology", "trait"),
    "stupidity": later("stupidity", "trait"),
    "animosity": later("animosity", "trait"),
    "frenzy": later("frenzy", "trait"),
    "scout": later("scout", "trait"),
    "regeneration": later("regeneration", "trait"),
    "hard_to_kill": later("hard to kill", "trait"),
    "strikes_last": later("strikes last", "trait"),
    "animal": later("animal", "trait"),
}
WEAPON_RULE_NAMES = {
    "hand_weapon": later("hand weapon", "weapon rule"),
    "two_hands": later("two hands", "weapon rule"),
    "no_criticals": later("no criticals", "weapon rule"),
    "stunning": later("stunning", "weapon rule"),
    "armour_piercing": later("armour piercing", "weapon rule"),
    "parry": later("parry", "weapon rule"),
    "strikes_first": later("strikes first", "weapon rule"),
    "strikes_last": later("strikes last", "weapon rule"),
    "move_or_shoot": later("move or shoot", "weapon rule"),
    "reloads": later("reloads", "weapon rule"),
    "powder": later("powder", "weapon rule"),
    "thrown": later("thrown", "weapon rule"),
}
STATUS_NAMES = {
    "standing": later("standing", "status"),
    "stunned": later("stunned", "status"),
    "knocked_down": later("knocked down", "status"),
    "out": later("out of action", "status"),
}
ROLE_NAMES = {
    "leader": later("leader", "role"),
    "hero": later("hero", "role"),
    "henchman": later("henchman", "role"),
    "standard": later("standard", "role"),
    "musician": later("musician", "role"),
}
WHO_NAMES = {
    "leader": later("leader", "role"),
    "hero": later("hero", "role"),
    "wizard": later("wizard", "role"),
    "priest": later("priest", "role"),
    "standard": later("standard bearer", "role"),
    "musician": later("musician", "role"),
    "large": later("Large model", "role"),
}
PROTECTION_NAMES = {
    "armour": later("armour", "protection"),
    "shield": later("shield", "protection"),
    "helmet": later("helmet", "protection"),
}
MODIFIER_NAMES = {
    "moved": later("moved", "modifier"),
    "long_range": later("long range", "modifier"),
    "light_cover": later("light cover", "modifier"),
    "heavy_cover": later("heavy cover", "modifier"),
    "target_ran": later("target ran", "modifier"),
    "large_target": later("large target", "modifier"),
    "weather": later("weather", "modifier"),
    "charged": later("charged", "modifier"),
    "scenario": later("scenario", "modifier"),
}
CAUSES = {
    "melee": later("melee", "cause"),
    "shooting": later("shooting", "cause"),
    "magic": later("magic", "cause"),
    "fall": later("fall", "cause"),
    "event": later("event", "cause"),
    "referee": later("referee", "cause"),
    "stupidity": later("stupidity", "cause"),
    "animosity": later("animosity", "cause"),
    "fear": later("fear", "cause"),
}
ENDINGS = {
    "rout": later("rout", "ending"),
    "time": later("time", "ending"),
    "last_round": later("last round", "ending"),
    "wiped_out": later("wiped out", "ending"),
}
OPTION_NAMES = {
    "criticals": later("Criticals", "option"),
    "fear.failed_charge": later("Fear: failed charge", "option"),
    "gate.breakthrough_xp": later("Gate: breakthrough xp", "option"),
    "gate.round_cap": later("Gate: round cap", "option"),
    "gate.width": later("Gate: width", "option"),
    "hell.caught": later("Hell: caught", "option"),
    "hell.meteor_in_round_1": later("Hell: meteor in round 1", "option"),
    "hell.min_radius": later("Hell: min radius", "option"),
    "hell.zone_edges": later("Hell: zone edges", "option"),
    "premeasure": later("Premeasure", "option"),
    "random_events": later("Random events", "option"),
    "song.round_8": later("Song: round 8", "option"),
    "song.tokens_counted": later("Song: tokens counted", "option"),
    "tasks.redraw_impossible": later("Tasks: redraw impossible", "option"),
}
OPTION_VALUES = {
    "all": later("all", "choice"),
    "any_part": later("any part", "choice"),
    "both": later("both", "choice"),
    "carried": later("carried", "choice"),
    "deposited": later("deposited", "choice"),
    "inner": later("inner", "choice"),
    "majority": later("majority", "choice"),
    "more": later("more", "choice"),
    "sixes": later("sixes", "choice"),
    "stays": later("stays", "choice"),
    "wholly": later("wholly", "choice"),
}
