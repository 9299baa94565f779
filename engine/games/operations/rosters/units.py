"""One unit of a roster as our own data, in the form that an army file has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from engine.core.errors import BadInput, cause_of, folded
from engine.games.operations.abilities.ability import LONGEST_TEXT, Ability
from engine.games.operations.armies import MOST_ALIKE
from engine.games.operations.files.old_abilities import from_version_one
from engine.games.operations.rosters.abilities import Reader, Reading
from engine.games.operations.rosters.arming import Trooper, armed
from engine.games.operations.rosters.bases import usual_base
from engine.games.operations.rosters.dialect import Dialect, Table
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.owners import Owners
from engine.games.operations.rosters.profiles import NONE, brackets_for, model_name, profile_of
from engine.games.operations.rosters.saves import saves_of
from engine.games.operations.rosters.sheets import own, role, text_of, within
from engine.games.operations.rosters.squads import Figures, Squad
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import likeness, number, short, words
from engine.geometry.bases import Base
from engine.text.language import later, tr

_WARLORD = re.compile(r"warlord\b", re.I)
_SEATS = {"terminator": 2, "jump_pack": 2, "jump": 2, "mega_armour": 2, "mk_x_gravis": 2, "centurion": 3}
_BULK = {"bulky": 2, "very_bulky": 3, "extremely_bulky": 5}
_KINDS = (
    "infantry",
    "vehicle",
    "monster",
    "biker",
    "bike",
    "beast",
    "cavalry",
    "swarm",
    "battlesuit",
    "drone",
)
_AS_KEYWORDS = {
    "hover": "hover",
    "hover_jet": "hover",
    "open_topped": "open_topped",
    "assault_vehicle": "assault_vehicle",
    "relentless": "relentless",
}
_CORE_RULES = ("smite", "airborne", "combat_squads", *_BULK, *_AS_KEYWORDS.keys() - {"relentless"})
"""Abilities that only restate what the engine plays anyway."""
_PSYKER = re.compile(r"(?=.)(?:psyker)?\W*(?:mastery(?: levels?)?\W*\d?)?\W*", re.I)
AUTOMATED, BY_HAND = "automated", "not automated"


def keywords_in(selections: Iterable[Selection]) -> list[str]:
    names = (
        folded(re.sub(r"^(?:faction|keyword):\s*", "", name, flags=re.I))
        for each in selections
        for name in each.categories
    )
    return sorted({name[:60] for name in names if name and not name.startswith("<")})


def _text(name: str, text: str) -> Table:
    return {"name": short(name or "Ability"), "effect": "not_automated", "text": short(text, LONGEST_TEXT)}


class Vocabulary(NamedTuple):
    """`telling` keywords can narrow an aura, and `common` names stand for the whole army."""

    telling: Sequence[str]
    common: Sequence[str]


class UnitReader:
    """Adds the types and weapons that it meets to those of the army."""

    def __init__(self, dialect: Dialect, notes: Notes, vocabulary: Vocabulary) -> None:
        self.types: dict[str, Table] = {}
        self.weapons: dict[str, Table] = {}
        self._dialect = dialect
        self._notes, self._vocabulary = notes, vocabulary

    def read(self, squad: Squad) -> tuple[Table, Counter[str]]:
        """The unit, and how many it carries of each weapon, be that automated or not."""
        self._squad, top = squad, squad.selection
        if (size := sum(figures.count for figures in squad.figures)) > MOST_ALIKE:
            raise BadInput(
                tr(
                    "it has {size} models; the limit for a unit is {most_alike}",
                    size=size,
                    most_alike=MOST_ALIKE,
                ),
                place=self._notes.unit,
            )
        self._rules = {folded(sheet.name): sheet for sheet in within(top, "text")}
        self._keywords = self._unit_keywords()
        troopers = armed(squad, self._dialect, self._notes)
        entries = {figures: self._type(figures, troopers) for figures in squad.figures}
        shared = self._deal_abilities(entries)
        kinds = {figures: self._kept(self.types, entry) for figures, entry in entries.items()}
        each = {f: max(0, int(sum(gear.points for gear in f.gear) // f.count)) for f in squad.figures}
        rows = [
            (
                kinds[t.figures],
                [self._kept(self.weapons, a.fields) for a in t.arms if a.fields],
                each[t.figures],
            )
            for t in troopers
        ]
        unit = {
            "models": [
                {"type": kind, "count": len(list(alike)), "weapons": weapons, "points": points}
                for (kind, weapons, points), alike in groupby(rows)
            ],
            "extra_points": round(top.total) - sum(points for _, _, points in rows),
            "warlord": any(_WARLORD.match(name) for s in top.walk() for name in (s.name, *s.categories)),
            "splits": 2 if "combat_squads" in self._rules and size == 10 else 1,
            "abilities": shared,
        }
        spellings = dict[str, str]()
        return unit, Counter(
            spellings.setdefault(a.sheet.name.lower(), a.sheet.name) for t in troopers for a in t.arms
        )

    @staticmethod
    def _kept(table: dict[str, Table], entry: Table) -> str:
        """Namesakes that differ get keys of their own."""
        stem = folded(entry["name"]) or "unnamed"
        keys = (f"{stem}_{n}" if n > 1 else stem for n in range(1, len(table) + 2))
        return next(key for key in keys if table.setdefault(key, entry) == entry)

    def _unit_keywords(self) -> list[str]:
        """Those that all its models have."""
        top = self._squad.selection
        found = keywords_in((top, *self._squad.shared))
        if folded(top.name) in set(self._vocabulary.telling).difference(keywords_in(top.walk())):
            found.append(folded(top.name))
        found += [_AS_KEYWORDS[name] for name in self._rules if name in _AS_KEYWORDS]
        return found + ["psyker"] * bool(within(top, "psyker") or self._dialect.mastery([*top.walk()]))

    def _sheet(self, figures: Figures) -> Sheet:
        name, pool = figures.selection.name, within(self._squad.selection, "model")
        if figures.sheet is None:
            self._notes.warn(tr("{name} has no profile in the file", name=name))
            return Sheet(name, "unit", {})
        if figures.borrowed:
            chosen = self._notes.guess(
                later("the profile of {name}", name=name), figures.sheet.name, [sheet.name for sheet in pool]
            )
            return max(pool, key=lambda sheet: (sheet.name == chosen, likeness(chosen, sheet.name)))
        return figures.sheet

    def _type(self, figures: Figures, troopers: Sequence[Trooper]) -> Table:
        squad, notes, sheet = self._squad, self._notes, self._sheet(figures)
        beside = [other for each in figures.gear for other in own(each, "model")] or within(
            squad.selection, "model"
        )
        tables = [row for each in figures.gear for row in own(each, "bracket")]
        if not tables and "*" in "".join(sheet.values.values()):
            tables = within(squad.selection, "bracket")
        found = profile_of(sheet, beside, brackets_for(sheet, tables), self._dialect, notes)
        name = short(model_name(sheet) or figures.selection.name)
        keywords = self._model_keywords(name, figures, sheet, found)
        saves = saves_of(sheet, map(text_of, self._rules.values()), self._dialect.is_ninth, notes)
        abilities = [
            {"name": "Invulnerable save", "effect": "invulnerable", "value": save, "against": against}
            for against, save in saves.invulnerable.items()
        ]
        if not saves.has_armour:
            found["profile"]["Sv"] = NONE
        idle = {
            a.sheet.name: a.sheet for t in troopers if t.figures is figures for a in t.arms if not a.fields
        }
        gear = figures.gear + squad.shared * (figures is squad.figures[0])
        base = usual_base(
            keywords, found["profile"], flies_on=bool(found["min_move"]), hull_points="armour" in found
        )
        own_name = "" if figures.selection is squad.selection else short(figures.selection.own_name)
        return found | {
            "name": own_name or name,
            "mark": "C",
            "base": self._base(name, base),
            "keywords": keywords,
            "abilities": abilities + [_text(unused.name, text_of(unused)) for unused in idle.values()],
            "seats": self._seats(name, keywords),
            "capacity": self._capacity(name, sheet, gear, keywords),
            "mastery": self._dialect.mastery(gear),
        }

    def _base(self, name: str, usual: str) -> str:
        base = self._notes.guess(later("the base of {name}, in mm", name=name), usual, shared=True)
        try:
            Base.parse(base)
        except ValueError as fault:
            raise BadInput(cause_of(fault), place=name) from None
        return base

    def _model_keywords(self, name: str, figures: Figures, sheet: Sheet, found: Table) -> list[str]:
        """A unit's keywords are also its crew's and its drones', and some catalogues leave them out."""
        keywords = self._keywords + keywords_in(figures.gear) + self._dialect.keywords(sheet)
        if not set(keywords) & set(_KINDS):
            keywords += keywords_in(self._squad.selection.walk())
        toughest = max(
            (number(other.get("t")) or 0 for other in within(self._squad.selection, "model")), default=0
        )
        keywords = self._dialect.own_keywords(keywords, found["profile"]["T"], toughest)
        if not set(keywords) & set(_KINDS):
            usual = (
                "vehicle"
                if found["damage"] or (found["profile"]["W"] > 5 and "hq" not in keywords)
                else "infantry"
            )
            keywords += [
                self._notes.guess(
                    later("what kind of model {name} is", name=name), usual, _KINDS[:4], shared=True
                )
            ]
        if sum(figures.count for figures in self._squad.figures) == 1:
            keywords += self._dialect.lone_keywords(keywords)
        return sorted({*keywords, *["fly"] * bool(found["min_move"])})

    def _seats(self, name: str, keywords: Sequence[str]) -> int:
        if bulk := [seats for rule, seats in _BULK.items() if rule in self._rules]:
            return max(bulk)
        usual = max((_SEATS.get(keyword, 1) for keyword in keywords), default=1)
        if usual == 1 or "infantry" not in keywords:
            return 1
        return self._notes.number(
            later("the seats that {name} takes in a transport", name=name), usual, range(1, 6), shared=True
        )

    def _capacity(self, name: str, sheet: Sheet, gear: Sequence[Selection], keywords: Sequence[str]) -> int:
        sheets = [other for each in gear for other in each.sheets if role(other) in ("transport", "text")]
        for other in sheets:
            stated = re.search(
                r"(?:can (?:transport|transfer|carry)|capacity(?: of|:)?)(?: up to)? (\d{1,3})\b",
                text_of(other),
                re.I,
            )
            if stated and (role(other) == "transport" or "transport" in words(f"{other.name} {stated[0]}")):
                return int(stated[1])
        carries = "transport" in (*keywords, *words(sheet.get("type") or "")) or any(
            role(s) == "transport" for s in sheets
        )
        if carries and self._squad.figures[0].gear[0] in gear:
            given = (number(other.get("capacity")) for other in sheets if role(other) == "transport")
            return next(filter(None, given), 0) or self._notes.number(
                later("how many models {name} carries", name=name), 10, range(41), shared=True
            )
        return 0

    def _deal_abilities(self, entries: dict[Figures, Table]) -> list[Table]:
        """Gives each sort of model its own, and returns those of the whole unit."""
        squad = self._squad
        owners = Owners(
            squad, {f: entry["keywords"] for f, entry in entries.items()}, self._vocabulary.common
        )
        dealt: dict[Figures | None, list[Table]] = {holder: [] for holder in (*entries, None)}
        for holder in dealt:
            aircraft = any(entry["min_move"] for f, entry in entries.items() if holder in (f, None))
            for ability, whose in self._abilities(holder, aircraft, owners):
                is_everybodys = holder is None and len(whose) == len(entries)
                for owner in (holder,) if is_everybodys or not whose else whose:
                    dealt[owner] += [ability] * (ability not in dealt[owner])
        for figures, entry in entries.items():
            entry["abilities"] = dealt[figures] + entry["abilities"]
        return dealt[None]

    def _abilities(
        self, holder: Figures | None, aircraft: bool, owners: Owners
    ) -> Iterator[tuple[Table, list[Figures]]]:
        """Those listed on a model or on the unit, and whose each is if it is played. Gear that has no profile
        or rule at all is named, so that nothing is dropped."""
        squad = self._squad
        gear, by_hand = holder.gear if holder else squad.shared, list[Table]()
        reader = Reader(
            [squad.selection.name, *(figures.selection.name for figures in squad.figures)],
            self._vocabulary.telling,
            bool({"fly", "jump_pack"} & {*self._keywords, *keywords_in(gear)}) or self._jumps(),
            self._dialect,
            self._vocabulary.common,
        )
        sheets = {
            (s.name, text_of(s)): (s, each)
            for each in gear
            for s in each.sheets
            if role(s) in ("text", "transport")
        }
        for (name, text), (sheet, listed_on) in sheets.items():
            key = folded(name)
            is_core = key in _CORE_RULES or key in self._dialect.core_rules
            if is_core or (aircraft and key == "hard_to_hit") or _PSYKER.fullmatch(name):
                continue
            if role(sheet) == "transport":
                if len(words(text)) > 8:
                    yield _text(f"{name}: who may ride", text), []
            elif "warp_charge" in sheet.values or "power" in sheet.kind:
                yield _text(name, text), []
            else:
                whose = partial(owners.of, holder=holder, listed_on=listed_on)
                for reading in self._confirmed(reader.readings(name, text, whose), text):
                    is_plain = reading.fields["effect"] in ("not_automated", "deep_strike", "outflank")
                    yield reading.fields, [] if is_plain else whose(reading)
        bare = (each for each in gear[1:] if not (each.sheets or each.children or _WARLORD.match(each.name)))
        by_hand += [_text(each.name, "") for each in bare if not _PSYKER.fullmatch(each.name)]
        by_hand += [
            _text(f"{sheet.name}: more than one power a turn", text_of(sheet))
            for each in gear
            for sheet in own(each, "psyker")
            if (number(sheet.get("cast")) or 0) > 1
        ]
        yield from ((ability, []) for ability in by_hand)

    def _jumps(self) -> bool:
        return any(folded(each.name).startswith("jump_pack") for each in self._squad.selection.walk())

    def _confirmed(self, readings: list[Reading], text: str) -> list[Reading]:
        """Reading a text is a guess too, and the player may take it back."""
        played = [each.fields for each in readings if each.fields["effect"] != "not_automated"]
        if not played:
            return readings
        name, meaning = played[0]["name"], _Meaning([from_version_one(ability, "") for ability in played])
        answer = self._notes.guess(
            later("that {name} means “{meaning}”", name=name, meaning=meaning),
            AUTOMATED,
            (AUTOMATED, BY_HAND),
            shared=True,
        )
        return readings if answer == AUTOMATED else [Reading(_text(name, text))]


class _Meaning(NamedTuple):
    """Worded when shown, as a guess's key is its English."""

    abilities: list[Ability]

    def spoken(self) -> str:
        return "; ".join(ability.spoken() for ability in self.abilities)
