"""Reading psychic powers and an officer's orders: a target, and then a sentence about it."""

import re

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.rosters.abilities import Reader, built, shown
from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.phrases import AMOUNT, KEYWORD, Groups, Rest, plain
from engine.games.operations.rosters.tree import Sheet
from engine.games.operations.rosters.values import number

_OF_THE_PSYKER = r"(?: of (?:the|this) psyker)?"
_PICKS = (
    r"^if manifested, (?:pick|select|choose) (?:an?|one) (?:visible )?(?:(?P<friend>friendly)|enemy) "
    rf"(?:(?P<who>{KEYWORD}) )?"
    r"unit (?:that is )?within (?P<far>\d{1,2})\"(?: of,? and visible to,? (?:the|this) "
    rf"psyker|{_OF_THE_PSYKER})\."
)
_NEAREST = (
    r"^if manifested, the (?:closest|nearest) visible enemy unit within "
    rf"(?P<far>\d{{1,2}})\"{_OF_THE_PSYKER} suffers "
    rf"(?P<count>{AMOUNT}) mortal wounds?\.?(?: if the result of the psychic test (?:was|is) more than 10,? "
    rf"the target suffers (?P<strong>{AMOUNT}) mortal wounds? instead\.?)?$"
)
_UNTIL = (
    r"(?P<next>until (?:the start of )?your next psychic phase)|until the end of (?:the|this) turn|\bthis "
    r"turn"
)
_THAT_UNIT = r"\b(?:that unit's|that unit|the unit you picked|the ordered unit|the selected unit)"
_JUMP = (
    r"remove that unit from the battlefield,? and then set it up anywhere on the battlefield more than 9\" "
    r"(?:away )?from any enemy "
    r"(?:units|models)\. that unit counts as having moved[^.]*\.?"
)
ORDERS = "Voice of Command"
_ORDER_RANGE = 6


def _traits(reader: Reader, text: str) -> list[object] | None:
    """Of a text about “that unit”, if all of it is understood."""
    read = reader.readings("Power", re.sub(_THAT_UNIT, "this unit", text, flags=re.I).strip(" ,"))
    is_plain = all(each.ability.do and not (each.ability.range or each.names) for each in read)
    return [trait for each in read for trait in each.ability.do] if is_plain else None


def _effect(reader: Reader, rest: Rest) -> Table | None:
    if rest.take(_JUMP) is not None:
        return None if re.search(r"\w", rest.text) else {"kind": "jump", "who": "other"}
    if said := rest.take(rf"^ ?that unit suffers (?P<count>{AMOUNT}) mortal wounds?\.? ?$"):
        return {"kind": "mortal", "who": "other", "count": said["count"]}
    if said := rest.take(
        r"^ ?roll a D6 for each model in (?:that|the) unit[.;] (?:for each roll of (?P<on>[4-6])\+?,? "
        r"(?:that|the) unit suffers "
        r"1 mortal wound|the unit suffers 1 mortal wound for each roll of (?P<on2>[4-6])\+?)\.? ?$"
    ):
        return {"kind": "mortal", "who": "other", "count": "1", "each_on": int(next(iter(said.values())))}
    if (until := rest.take(_UNTIL)) is None or not (traits := _traits(reader, rest.text)):
        return None
    return {
        "kind": "grant",
        "who": "other",
        "traits": traits,
        "until": "next_turn" if "next" in until else "turn_end",
    }


def _power(reader: Reader, name: str, details: str) -> Table | None:
    rest = Rest(re.sub(r"^[^.]* has a warp charge value of \d+\. ", "", plain(details)))
    said: Groups | None
    if said := rest.take(_NEAREST):
        if name.lower().startswith("smite"):
            strong = said.get("strong", said["count"])
            return {"kind": "smites", "within": said["far"], "wounds": said["count"], "strong": strong}
        if "strong" in said:
            return None
        mortal = {"kind": "mortal", "who": "other", "count": said["count"]}
        return {"kind": "power", "target": "nearest", "within": said["far"], "do": mortal}
    if not (said := rest.take(_PICKS)) or not (effect := _effect(reader, rest)):
        return None
    is_friend, who = "friend" in said, said.get("who", "")
    only = reader.unit.telling(who) if is_friend else reader.unit._replace(common=frozenset()).telling(who)
    return {
        "kind": "power",
        "target": "friend" if is_friend else "enemy",
        "within": said["far"],
        "only": only,
        "do": effect,
    }


def read_power(reader: Reader, sheet: Sheet, text: str) -> Ability:
    charge, trait = (
        number(sheet.get("warp_charge")),
        _power(reader, sheet.name, sheet.get("details", "effect") or ""),
    )
    if not (charge and trait):
        return shown(sheet.name, text)
    return built(
        sheet.name, text, [trait | {"charge": charge} if trait["kind"] == "power" else trait]
    ) or shown(sheet.name, text)


def is_an_order(text: str) -> bool:
    return "ordered unit" in text.lower()


def read_order(reader: Reader, name: str, text: str, only: list[str]) -> Ability:
    """All of an officer's share the one use a turn. It lasts the turn, but is only for aimed shots."""
    rest = Rest(plain(text))
    rest.take(r"until the end of the phase")
    if said := rest.take(
        r"^all lasguns and all hot-shot lasguns in the ordered unit change their type to rapid fire "
        r"(?P<n>\d) ?\.?$"
    ):
        traits: list[object] | None = [
            {"kind": "change_weapon", "shots": said["n"], "attacks": {"made": "aimed", "named": "lasgun"}}
        ]
    else:
        traits = _traits(
            reader, rest.text.rstrip(". ") + " in the shooting phase" * ("re-roll" in rest.text.lower())
        )
    grant = {"kind": "grant", "who": "other", "traits": traits}
    deed = {
        "kind": "deed",
        "target": "friend",
        "within": _ORDER_RANGE,
        "only": only,
        "shares": ORDERS,
        "do": grant,
    }
    return (built(name, text, [deed]) if traits else None) or shown(name, text)
