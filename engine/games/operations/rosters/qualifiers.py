"""The phrases that narrow an ability: to some attacks, or to some moments."""

import re
from collections.abc import Sequence

from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.phrases import ITSELF, KEYWORD, KEYWORDS, Groups, Pattern, Rest, keywords
from engine.games.operations.rosters.values import words

_DEEDS = {
    "was_charged": r"(?:is|was|were|are) charged(?: by an enemy unit)?",
    "charged": r"charge[sd]|ma[dk]es? a (?:successful )?charge(?: move)?",
    "intervened": r"(?:perform(?:s|ed)|ma[dk]es?) a heroic intervention|heroically intervened",
}
_DEED = f"(?:{'|'.join(_DEEDS.values())})"
_SUBJECT = rf"(?:{ITSELF}|its unit|their unit|that unit)"


def _this_turn(said: Groups) -> Table:
    deeds = re.split(r",? or |, ", said["deeds"])
    has = [next(key for key, way in _DEEDS.items() if re.fullmatch(way, deed, re.I)) for deed in deeds]
    return {"kind": "this_turn", "has": has}


_CONDITIONS: tuple[Pattern, ...] = (
    (
        (
            rf"(?:if|when|(?:in|on|during) (?:a|any|the) turn (?:in which|that)) {_SUBJECT} "
            rf"(?P<deeds>{_DEED}(?:(?:,? or |, ){_DEED})*)(?: (?:earlier )?(?:in )?(?:this|the same|that) "
            r"turn| in the preceding charge phase)?",
            r"until the end of (?:the|that) turn|then until that fight is resolved|$",
        ),
        _this_turn,
    ),
    (
        (r"(?:if|while) (?:this|their|its) unit (?:includes|contains|has) (?P<n>\d{1,2}) or more models",),
        lambda s: {"kind": "unit_has", "at_least": int(s["n"])},
    ),
    (
        (
            rf"(?:if|so long as|as long as) {_SUBJECT} (?:did not move|does not move|remain(?:ed|s) "
            r"stationary)"
            r"(?: this turn| (?:in|during) (?:its|their|your|the) (?:prior |previous |preceding )?movement "
            r"phase)",
        ),
        lambda s: {"kind": "not", "of": {"kind": "this_turn", "has": "moved"}},
    ),
    (
        (
            rf"while (?:he|she|it) is within (?P<far>\d{{1,2}})\" of (?:an|any) enemy (?P<who>{KEYWORD})|"
            rf"while there are any enemy (?P<who2>{KEYWORD}) units within (?P<far2>\d{{1,2}})\" of "
            r"(?:them|it|him|her)",
        ),
        lambda s: {
            "kind": "some",
            "who": {
                "side": "enemy",
                "is": keywords(s.get("who") or s["who2"]),
                "in": "this model",
                "within": int(s.get("far") or s["far2"]),
            },
        },
    ),
)

_OWN = r"(?:this (?:unit|model|vehicle|warlord)|the bearer|it\b|them\b|him\b|her\b)"
SUFFERS = (
    rf"(?:that |which )?(?:targets?|targeting) (?={_OWN}|(?:an? |any )?friendly)|(?:made )?against "
    rf"(?={_OWN})|"
    rf"(?:is )?allocated to (?={_OWN}|a model in this unit)"
)
"""The attack is one that the model suffers."""
_AIMING = (
    r"(?:(?:when|while) (?:targeting|attacking|making attacks against)|against|that targets?|when "
    r"(?:they|it) (?:targets?|attacks?)|if this unit attacks|if (?:it was targeting|the target is|it "
    r"targets))"
)
_ATTACKS: tuple[Pattern, ...] = (
    (
        (
            r"(?:in|during) the fight (?:sub-)?phase|(?:against |vs\.? )?(?:all )?(?:attacks made with "
            r")?(?:an? )?"
            rf"(?:melee|close combat)(?: weapons?| attacks?)?|(?:each time|when|whenever) {ITSELF} fights",
        ),
        lambda s: {"made": "melee"},
    ),
    ((r"(?:in|during) (?:the|your) shooting phase",), lambda s: {"made": "aimed"}),
    (
        (
            r"(?:against )?(?:all )?(?:attacks made with )?(?:an? )?(?:ranged|shooting) "
            r"(?:weapons?|attacks?)|"
            rf"(?:against|vs\.?) shooting|(?:each time|when|whenever) {ITSELF} shoots",
        ),
        lambda s: {"made": "shooting"},
    ),
    ((r"(?:when|while) firing overwatch",), lambda s: {"made": "overwatch"}),
    (
        (
            rf"{_AIMING} (?:an? )?(?:enemy )?(?:targets?|units?|models?) that "
            r"(?P<no>cannot|can't)?(?:can)? ?fly",
        ),
        lambda s: {"not_foe" if "no" in s else "foe": ["fly"]},
    ),
    (
        (rf"{_AIMING} (?:an? |any )?(?:enemy )?(?P<who>{KEYWORDS})(?: units?| models?)?",),
        lambda s: {"foe": keywords(s["who"])},
    ),
    (
        (
            r"if the target is within half (?:the )?range(?: of this weapon)?|targets a unit within half "
            r"range",
        ),
        lambda s: {"half_range": True},
    ),
    (
        (r"(?:if (?:the|that) attack has|with) a damage characteristic of (?P<n>\d)",),
        lambda s: {"damage": int(s["n"])},
    ),
    (
        (
            r"unless it is within (?P<a>\d{1,2})\" of the (?:firing model|firer)|"
            r"if (?:they are|it is|the attacker is) more than (?P<b>\d{1,2})\" away",
        ),
        lambda s: {"beyond": int(next(iter(s.values())))},
    ),
)
_ANY_ATTACK = (
    r"(?:when resolving|each time|for) (?:an?|each) attack(?: (?:is )?made)?|when attacking|when you attack|"
    r"for those attacks|each time(?= an? +(?:is )?allocated)|against that attack|"
    r"(?:each time|when)(?= (?:an?|this|the)\b[\w' -]{0,40} (?:makes an attack|attacks)\b)|makes an attack"
)


def conditions_in(rest: Rest) -> list[Table]:
    found: list[Table] = []
    while more := rest.take_first(_CONDITIONS):
        found += more
    return found


def attacks_in(rest: Rest, weapons: Sequence[str]) -> Table | None:
    """None if it names two things of one sort, which one trait cannot hold. `weapons` are the unit's."""
    found: Table = {}
    while more := rest.take_first(_ATTACKS):
        if any(found.setdefault(key, value) != value for key, value in more[0].items()):
            return None
    for weapon in sorted(weapons, key=len, reverse=True):
        name = " ".join(map(re.escape, words(weapon)))
        if name and rest.take(rf"with (?:its|their|his|her|an?) {name}s?\b") is not None:
            found["named"] = [*found.get("named", ()), weapon]
    while rest.take(_ANY_ATTACK) is not None:
        pass
    return found
