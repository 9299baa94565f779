"""Small rosters, written for the tests in each form that a file can have."""

import json
import zipfile
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

from engine.games.operations.rosters.importing import import_roster

EIGHTH, SEVENTH = "Warhammer 40,000 8th Edition", "Warhammer 40,000 7th Edition"


def profile(kind, name, columns, values):
    cells = zip(columns.split(","), values.split("|"), strict=True)
    return {"name": name, "typeName": kind, "characteristics": [{"name": c, "$text": v} for c, v in cells]}


def stats(name, values='6"|3+|3+|4|4|1|1|7|3+'):
    return profile("Unit", name, "M,WS,BS,S,T,W,A,Ld,Save", values)


def gun(name, values='24"|Rapid Fire 1|4|0|1|-'):
    return profile("Weapon", name, "Range,Type,S,AP,D,Abilities", values)


def ability(name, text):
    return profile("Abilities", name, "Description", text)


def pick(kind, name, *parts, number=1, points=0, tags=()):
    """A selection. Its `parts` are profiles and further selections."""
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": " PL", "value": 9}, {"name": "pts", "value": points}],
        "categories": [{"name": tag} for tag in tags],
        "profiles": [part for part in parts if "typeName" in part],
        "selections": [part for part in parts if "typeName" not in part],
    }


def arm(name, *values, **more):
    return pick("upgrade", name, gun(name, *values), **more)


def force(*selections, book="Imperium - Wardens", inner=()):
    return {"name": "Patrol", "catalogueName": book, "selections": list(selections), "forces": list(inner)}


def roster(*selections, game=EIGHTH, forces=()):
    return {"name": "Straż Żelazna", "gameSystemName": game, "forces": list(forces) or [force(*selections)]}


def wardens():
    """895 points: a captain, two squads, a walker and a transport."""
    rites = ability(
        "Rites", 'You can re-roll hit rolls of 1 made for friendly <ORDER> units within 6" of this model.'
    )
    lore = ability("Old Lore", "Once per battle, this model can do something clever.")
    captain = pick(
        "model", "Captain", stats("Captain", '6"|2+|2+|4|4|5|4|9|3+/4++'), rites, lore,
        pick("upgrade", "Warlord"),
        arm("Sword", "Melee|Melee|User|-3|1|-", points=10), points=140, tags=("Infantry", "Character"),
    )  # fmt: skip
    squad = pick(
        "unit", "Warden Squad",
        pick("model", "Warden", stats("Warden"), arm("Rifle", number=10), number=10, points=200),
        arm("Lance", '36"|Heavy 1|9|-3|D6|-', points=25), tags=("Infantry",),
    )  # fmt: skip
    walker = pick(
        "model",
        "Strider",
        stats("Strider", '6"|3+|3+|6|7|8|4|8|3+'),
        arm("Rifle"),
        points=165,
        tags=("Vehicle",),
    )
    seats = profile(
        "Transport", "Transport", "Capacity", "This model can transport 10 <ORDER> INFANTRY models."
    )
    wagon = pick(
        "model", "Wagon", stats("Wagon", '12"|6+|3+|6|7|10|3|8|3+'), seats, points=130, tags=("Vehicle",)
    )
    return roster(captain, squad, squad, walker, wagon)


def _element(tag, node, old):
    attributes, inner = "", ""
    for key, value in node.items():
        if isinstance(value, list):
            child = "category" if key == "categories" else key[:-1]
            inner += f"<{key}>\n" + "".join(_element(child, each, old) for each in value) + f"</{key}>\n"
        elif key == "$text" and not old:
            inner += escape(value)
        else:
            name = {"$text": "value", "typeName": "profileTypeName"}.get(key, key) if old else key
            attributes += f" {name}={quoteattr(str(value))}"
    return f"<{tag}{attributes}>{inner}</{tag}>\n"


def as_xml(tree, old=False):
    tree = {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"} | tree
    return '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + _element("roster", tree, old)


def as_json(tree):
    return json.dumps({"roster": tree}, ensure_ascii=False, indent=1)


def zipped(data, name="army.ros", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := BytesIO(), "w", method) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def written(folder, data, name="army.ros"):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


def imported(folder, tree, answers=None):
    return import_roster(written(folder, as_xml(tree, old=tree["gameSystemName"] == SEVENTH)), answers)
