"""One unit of a roster as our own data, in the form that an army file has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.core.errors import BadInput, cause_of, folded
from engine.files.conform import conform
from engine.games.operations.abilities.ability import Ability, Attacks
from engine.games.operations.abilities.defences import Save
from engine.games.operations.armies import MOST_ALIKE
from engine.games.operations.rosters.abilities import shown
from engine.games.operations.rosters.arming import Trooper, armed
from engine.games.operations.rosters.bases import usual_base
from engine.games.operations.rosters.dealing import Dealer, Detachment, Vocabulary
from engine.games.operations.rosters.dialect import Dialect, Table
from engine.games.operations.rosters.notes import Notes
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


def keywords_in(selections: Iterable[Selection]) -> list[str]:
    names = (
        folded(re.sub(r"^(?:faction|keyword):\s*", "", name, flags=re.I))
        for each in selections
        for name in each.categories
    )
    return sorted({name[:60] for name in names if name and not name.startswith("<")})


def placeholders_in(selections: Iterable[Selection]) -> list[str]:
    """“<Regiment>” and the like, which a unit has if it belongs to its army's own."""
    names = (re.search(r"<([^<>]{1,40})>", name) for each in selections for name in each.categories)
    return sorted({folded(found[1]) for found in names if found})


class UnitReader:
    """Adds the types and weapons that it meets to those of the army."""

    def __init__(self, dialect: Dialect, notes: Notes, vocabulary: Vocabulary) -> None:
        self.types: dict[str, Table] = {}
        self.weapons: dict[str, Table] = {}
        self._dialect = dialect
        self._notes, self._vocabulary = notes, vocabulary

    def read(self, squad: Squad, detachment: Detachment) -> tuple[Table, Counter[str]]:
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
        arms = sorted({arm.sheet.name for trooper in troopers for arm in trooper.arms})
        shared = Dealer(squad, entries, arms, detachment, self._dialect, self._notes, self._vocabulary).deal()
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
        found = keywords_in((top, *self._squad.shared)) + placeholders_in(top.walk())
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
            Ability("Invulnerable save", (Save(save, attacks=conform(against, Attacks)),), mark="C")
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
            "abilities": abilities
            + [each for unused in idle.values() for each in self._as_abilities(unused)],
            "seats": self._seats(name, keywords),
            "capacity": self._capacity(name, sheet, gear, keywords),
            "mastery": self._dialect.mastery(gear),
        }

    def _as_abilities(self, weapon: Sheet) -> list[Ability]:
        """A weapon that does no damage is only a text, unless the player has built it."""
        text = shown(weapon.name, text_of(weapon))
        mine = self._dialect.remembered.get(folded(weapon.name))
        return [replace(ability, text=text.text) for ability in mine] if mine else [text]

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
