"""A weapon's profile, and what of its text the engine can play."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from engine.games.operations.armies import LONGEST_TEXT
from engine.games.operations.rosters.abilities import sentences
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.sheets import own, text_of
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import amount, core, is_blank, number, numbers, short
from engine.text.language import later

FLAME_LENGTH = 8.25
_THROW = 8
_KINDS = {
    "pistol": "pistol",
    "assault": "assault",
    "heavy": "heavy",
    "rapid": "rapid_fire",
    "grenade": "grenade",
    "ordnance": "ordnance",
}
_WHEN = (
    r"(?:(?:when|each time) [\w ]*?(?:with|for|by) this weapon,? |each time (?:the bearer|this model) "
    r"fights,? )?"
)
_IT = r"(?:this weapon|that attack|it)"
_PATTERNS: dict[str, dict[str, Any]] = {
    rf"{_IT} (?:automatically hits(?: its| the)?(?: target)?|hits(?: its| the)?(?: target)? automatically)": {
        "rule": "auto_hit"
    },
    r"do not make a hit roll(?:[:-] | - )it automatically scores a hit": {"rule": "auto_hit"},
    r"(?:you must )?subtract 1 from (?:the|that attack's) hit rolls?": {"to_hit": -1},
    r"(?:you (?:can|may) )?add 1 to (?:the|that attack's) hit rolls?": {"to_hit": 1},
    r"add 1 to (?:all )?hit rolls (?:made )?(?:for|with) this weapon": {"to_hit": 1},
    (
        r"(?:it can make|it makes|make) (1|2|3|one) additional attacks? with (?:this weapon|each [\w ]+ "
        r"it is equipped with)"
    ): {},
    r"(?:units?|models?|the target)[\w ]* (?:do|does) not (?:receive|gain)[\w ]* cover[\w ]*": {
        "rule": "ignores_cover"
    },
    (
        r"[\w ]+ can only (?:be (?:fired|used)|(?:shoot with|fire|use)[\w ]+) once per (?:battle|game)|"
        r"one use only"
    ): {"rule": "one_use"},
    r"(?:you can )?re-roll (?:any |all )?(?:failed |the )wound rolls?(?: (?:for|with) this weapon)?": {
        "rule": "reroll_wounds"
    },
    r"(?:you can )?re-roll (?:a )?wound rolls? of 1(?: (?:for|with) this weapon)?": {
        "rule": "reroll_wound_ones"
    },
    r"(?:you can )?re-roll (?:any |all )?(?:failed |the )hit rolls?(?: (?:for|with) this weapon)?": {
        "rule": "reroll_hits"
    },
    rf"{_IT} cannot target units that (?:can )?fly": {"rule": "not_at_fly"},
}
_RULES_7 = {
    r'large blast(?: \(5"\))?|blast \(5.*|5" blast': "large_blast",
    r'(?:small |3" )?blast(?: \(3"\))?': "blast",
    "template": "template",
    "unwieldy": "unwieldy",
    "skyfire": "skyfire",
    "twin.?linked": "reroll_hits",
    "shred": "reroll_wounds",
    "ignores? cover": "ignores_cover",
    "one (use|shot)( only)?": "one_use",
}


def weapon_of(sheet: Sheet, edition: int, notes: Notes) -> dict[str, Any] | None:
    """None for a profile that does no harm of its own, such as a marker or a heading."""
    reach, kind_text, strength = sheet.get("range") or "", sheet.get("type") or "", sheet.get("s", "strength")
    melee = "melee" in f"{reach} {kind_text}".lower() or (edition == 7 and is_blank(reach))
    flame = edition == 7 and "template" in reach.lower()
    if edition == 7 and "melee" in kind_text.lower() and is_blank(strength):
        strength = "user"
    if is_blank(strength) or not (melee or flame or max(numbers(reach), default=0)):
        return None
    found: dict[str, Any] = {"name": short(sheet.name), "mark": "C", "rules": ["template"] * flame}
    found["strength"] = _strength(sheet, strength or "", melee, notes)
    found["ap"] = min(number(sheet.get("ap")) or 0, 9) * (1 if edition == 7 else -1)
    left = [f"AP {sheet.get('ap')}."] * (number(sheet.get("ap")) is None and not is_blank(sheet.get("ap")))
    first, *more = [part.strip() for part in kind_text.split(",")]
    if not melee:
        found |= _firing(sheet, first, notes) | {"range": FLAME_LENGTH if flame else max(numbers(reach))}
        left += [f"Range {reach}."] * (len(numbers(reach)) > 1)
    if edition == 7:
        left += _read_rules([first] * (melee and first.lower() != "melee") + more, found)
        _read_name(sheet.name, found)
    else:
        damage = sheet.get("d", "damage")
        found["damage"] = amount(damage) or _guessed(
            later("Damage"), sheet, damage, "1", ("1", "2", "3", "D3", "D6"), notes
        )
        left += _read_text(sheet.get("abilities") or "", found)
    return found | {"text": short(" ".join(left), LONGEST_TEXT)}


def _guessed(
    what: str, sheet: Sheet, given: str | None, value: str, choices: Sequence[str], notes: Notes
) -> str:
    return notes.guess(
        later(
            "{name} of {sheet}, which is given as “{given}”",
            name=what,
            sheet=sheet.name,
            given=(given or "")[:24],
        ),
        value,
        choices,
        shared=True,
    )


def _strength(sheet: Sheet, text: str, melee: bool, notes: Notes) -> str:
    plain = re.sub(
        r"^(?:as )?(?:user|s(?=[+x-]))|[\s*]", "", text.lower().replace("×", "x").replace("−", "-")
    )
    if re.match(r"(as )?user", text, re.I) and not plain:
        return "user"
    if re.fullmatch(r"x\d|[+-]\d{1,2}|\+d[36]", plain := re.sub(r"^(\d)x$", r"x\1", plain)):
        return plain
    if (value := amount(plain)) and value != "0" and "/" not in plain and plain[0] not in "+-":
        return value
    usual = "10" if plain == "d" else amount(plain) or ("user" if melee else "4")
    return _guessed(later("Strength"), sheet, text, usual, ("user", *map(str, range(1, 11))), notes)


def _firing(sheet: Sheet, text: str, notes: Notes) -> dict[str, str]:
    kind = _KINDS.get(text.lower().partition(" ")[0].rstrip("0123456789"))
    rest = re.sub(r"^[a-z -]*?(?=\s*(?:\d|d\d|\*|$))", "", text.lower()).strip()
    shots = amount(rest.rpartition("/")[2]) if rest else "1"
    return {
        "kind": kind
        or _guessed(
            later("the type"),
            sheet,
            text,
            "assault" if "dakka" in text.lower() else "heavy",
            list(_KINDS.values()),
            notes,
        ),
        "shots": shots
        or _guessed(later("the shots"), sheet, text, "1", ("1", "2", "3", "4", "D3", "D6", "2D6"), notes),
    }


def _read_text(text: str, found: dict[str, Any]) -> list[str]:
    """Returns the sentences that are not automated."""
    left = []
    for sentence in [] if is_blank(text) else sentences(text):
        plain = sentence.lower().rstrip(". ")
        matches = (
            (re.fullmatch(_WHEN + f"(?:{pattern})", plain), sets) for pattern, sets in _PATTERNS.items()
        )
        match, sets = (
            next(((m, sets) for m, sets in matches if m), (None, {})) if len(plain) < 200 else (None, {})
        )
        if match is None:
            left.append(sentence)
        elif "rule" in sets:
            found["rules"].append(sets["rule"])
        else:
            found |= sets or {"extra_attacks": number(match[1]) or 1}
    return left


def _read_rules(names: Sequence[str], found: dict[str, Any]) -> list[str]:
    left = []
    for name in filter(None, names):
        if rule := next(
            (rule for pattern, rule in _RULES_7.items() if re.fullmatch(pattern, name.lower())), None
        ):
            found["rules"] += [rule] * (rule not in found["rules"])
        elif name.lower() != "melee" and not is_blank(name):
            left.append(f"{name}.")
    return left


def _read_name(name: str, found: dict[str, Any]) -> None:
    """7th edition says some things only in a weapon's name."""
    if re.match("twin.?linked", name, re.I) and "reroll_hits" not in found["rules"]:
        found["rules"].append("reroll_hits")
    if core(name)[-1:] in (("grenade",), ("stikkbomb",)) and 0 < found.get("range", 0) <= _THROW:
        found["kind"] = "grenade"


def _is_one_weapon(selection: Selection, sheets: Sequence[Sheet]) -> bool:
    """Though its profiles are named otherwise: a launcher's frag missile and krak missile."""
    if selection.kind != "upgrade" or own(selection, "model"):
        return False
    texts = " ".join(text_of(sheet) for sheet in selection.sheets)
    if re.search(r"(?:choose|select) one (?:or both )?of the (?:\w+ )?profiles", texts, re.I):
        return True
    is_a_list = re.search(r"[&+/,]|\b(?:and|with)\b", selection.name, re.I)
    return not is_a_list and len({core(sheet.name)[-1:] for sheet in sheets}) == 1


def modes_of(selection: Selection, sheets: Sequence[Sheet]) -> dict[str, str]:
    """For each profile that is one way of using a weapon, that weapon's name."""
    combined = "combi" in selection.name.lower() or _is_one_weapon(selection, sheets)
    kin = [
        [other for other in sheets if combined or core(other.name) == core(sheet.name)] for sheet in sheets
    ]
    return {
        sheet.name: short(selection.name) for sheet, group in zip(sheets, kin, strict=True) if len(group) > 1
    }
