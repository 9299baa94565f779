"""The phrases that only a weapon's text has."""

from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.phrases import AMOUNT, KEYWORDS, Groups, Pattern, keywords


def _wounds_on(said: Groups) -> list[Table]:
    ways = [(said["need"], "not_foe"), *([(said["other"], "foe")] if "other" in said else [])]
    return [
        {"kind": "wounds_on", "need": int(need), "attacks": {key: keywords(said["who"])}}
        for need, key in ways
    ]


_WEAPON = r"(?:this weapon's|the weapon's|its|that attack's)"
OF_WEAPONS: tuple[Pattern, ...] = (
    (
        (r"roll two dice when inflicting damage(?: with it)? and discard the lowest(?: result)?",),
        lambda s: {"kind": "change_weapon", "best_damage": True},
    ),
    (
        (
            rf"(?:that attack has a damage characteristic of|roll) (?P<damage>{AMOUNT})(?: for damage "
            rf"instead of {AMOUNT})?(?=\W*$)",
        ),
        lambda s: {"kind": "change_weapon", "damage": s["damage"]},
    ),
    (
        (rf"add (?P<by>\d) to {_WEAPON} strength(?: characteristic)?",),
        lambda s: {"kind": "change_weapon", "strength": int(s["by"])},
    ),
    (
        (r"make (?P<n>[2-5]) hit rolls(?: instead of (?:1|one))?", r",? instead of (?:1|one)|$"),
        lambda s: {"kind": "change_weapon", "times": int(s["n"])},
    ),
    (
        (
            r"(?:(?P<once>if you roll (?:one or more|any))|on an?|for each|if you roll an?) (?:unmodified "
            r")?hit rolls? of 1",
            r"the bearer (?:(?P<slain>is (?:slain|destroyed))|suffers 1 mortal wound)"
            r"(?: after all (?:of )?(?:this|the) weapon's shots have been resolved| after shooting with "
            r"this weapon)?",
        ),
        lambda s: {"kind": "backfire", "harm": "slain" if "slain" in s else "mortal", "once": "once" in s},
    ),
    (
        (
            r"(?:always )?wounds on a (?:roll of )?(?P<need>[2-6])\+,? unless it is targeting an? "
            rf"(?P<who>{KEYWORDS})(?: model| unit)?(?:, in which case it wounds on a (?P<other>[2-6])\+?)?",
        ),
        _wounds_on,
    ),
    (
        (
            rf"(?:always )?wounds (?:(?P<who>{KEYWORDS})(?: units| models)? )?on a (?:roll of "
            r")?(?P<need>[2-6])\+",
        ),
        lambda s: (
            {"kind": "wounds_on", "need": int(s["need"])}
            | ({"attacks": {"foe": keywords(s["who"])}} if "who" in s else {})
        ),
    ),
)
