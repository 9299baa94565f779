"""What players call the keys of the skirmish rules. `term` shows an entry."""

from engine.core.language import later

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
}
