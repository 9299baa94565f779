"""What players call the keys of Team Operations. `term` shows an entry."""

from engine.core.language import later, spoken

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
VOLLEY_NOTES = {
    note: note
    for note in (
        later("the weapon"),
        later("an ability"),
        later("hard to hit"),
        later("heavy, after moving"),
        later("after advancing"),
        later("aircraft"),
    )
}
_OUR_WEAPONS: dict[str, str] = {name: name for name in (later("Close combat weapon"), later("Explosion"))}


def weapon_name(name: str) -> str:
    """An army book's weapons keep their names."""
    return spoken(_OUR_WEAPONS.get(name, name))
