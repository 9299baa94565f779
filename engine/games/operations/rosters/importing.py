"""A whole roster as an army, with what the player should know of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.errors import BadInput, folded
from engine.files.conform import conform
from engine.files.content import blaming
from engine.games.operations.abilities.ability import MOST_ABILITIES, Ability
from engine.games.operations.armies import MOST_UNITS, Army
from engine.games.operations.rosters.army_rules import command_points, sheets_of, unread
from engine.games.operations.rosters.dealing import Detachment, Vocabulary
from engine.games.operations.rosters.dialect import Dialect
from engine.games.operations.rosters.eighth import Eighth, Ninth
from engine.games.operations.rosters.notes import Guess, Notes
from engine.games.operations.rosters.phrases import PLACEHOLDERS
from engine.games.operations.rosters.reading import read_roster
from engine.games.operations.rosters.seventh import Seventh
from engine.games.operations.rosters.sheets import text_of, within
from engine.games.operations.rosters.squads import Squad, is_unit, squads_in
from engine.games.operations.rosters.tree import Force, Roster, Selection
from engine.games.operations.rosters.units import UnitReader, keywords_in, placeholders_in
from engine.games.operations.rosters.values import short, words
from engine.text.language import later, tr
from engine.text.words import listed

MOST_SELECTIONS = 2000
"""With their profiles, under one unit."""
_ALLIANCES = {
    "Chaos": r"chaos|khorne|daemon|thousand sons|death guard|renegade|heretic",
    "Aeldari": r"eldar|drukhari|harlequin|ynnari|craftworld|corsair",
    "Tyranids": r"tyranid|genestealer",
    "Imperium": (
        r"imperi|space (marine|wolves)|adept|astra|angels|knights|inquisit|skitarii|mechanicus|"
        r"deathwatch|militarum|assassin"
    ),
}

_DIALECTS: dict[int, Callable[[], Dialect]] = {7: Seventh, 8: Eighth, 9: Ninth}


class Imported(NamedTuple):
    """`weapons` counts each unit's, automated or not."""

    army: Army
    guesses: tuple[Guess, ...]
    warnings: tuple[str, ...]
    weapons: tuple[Counter[str], ...]

    def not_automated(self) -> Iterator[tuple[str, str, str]]:
        """Whose it is, its name and its text."""
        army = self.army
        yield from ((tr("The army"), rule.name, rule.text) for rule in army.rules if not rule.is_automated)
        for unit in army.units:
            weapons = (army.weapons[key] for member in unit.models for key in army.arms(member))
            texts = [(a.name, a.text) for a in army.abilities_of(unit) if not a.is_automated]
            texts += [(weapon.name, weapon.text) for weapon in weapons if weapon.text]
            yield from ((unit.name, name, text) for name, text in dict.fromkeys(texts))

    def remarks(self) -> list[str]:
        """The warnings, every guess, and a line for each unit that has something not automated."""
        by_hand: dict[str, list[str]] = {}
        for owner, name, _ in self.not_automated():
            by_hand.setdefault(owner, []).append(name)
        lines = (
            tr("{owner}: not automated: {names}", owner=owner, names=listed(dict.fromkeys(names)))
            for owner, names in by_hand.items()
        )
        return [*self.warnings, *map(str, self.guesses), *lines]


def import_roster(path: Path, answers: Mapping[str, str] | None = None) -> Imported:
    """`answers` replace guesses, by their keys."""
    roster = read_roster(path)
    with blaming(path):
        return army_of(roster, answers or {}, path.stem)


def army_of(roster: Roster, answers: Mapping[str, str], file_name: str = "Army") -> Imported:
    notes = Notes(answers)
    dialect = _DIALECTS[_edition(roster, notes)]()
    squads, rest = _sorted(roster)
    reader = UnitReader(dialect, notes, _vocabulary(squads, _chosen(rest)))
    names = _names([squad for _, squad in squads])
    detachments = {
        id(force): Detachment(
            [*sheets_of(force, rest)],
            placeholders_in(each for top in force.selections for each in top.walk()),
        )
        for force in roster.forces
    }
    units, weapons = [], []
    for force, squad in squads:
        notes.unit = names[id(squad)]
        unit, carried = reader.read(squad, detachments[id(force)])
        faction, alliance = _race(force, notes)
        ride = names[id(squad.ride)] if squad.ride else None
        units.append(
            unit
            | {
                "name": notes.unit,
                "detachment": short(force.name) or None,
                "faction": faction,
                "alliance": alliance,
                "rides": ride,
            }
        )
        weapons.append(carried)
    notes.unit = ""
    _account(roster, rest, units, sum(round(squad.selection.total) for _, squad in squads), notes)
    faction, alliance = Counter((str(unit["faction"]), str(unit["alliance"])) for unit in units).most_common(
        1
    )[0][0]
    army = {
        "name": short(
            roster.name if folded(roster.name) not in ("", "new_roster") else file_name.strip() or faction
        ),
        "faction": faction,
        "alliance": alliance,
        "edition": dialect.edition,
        "units": [
            unit | {"faction": None, "alliance": None} if unit["faction"] == faction else unit
            for unit in units
        ],
        "types": reader.types,
        "weapons": reader.weapons,
        "rules": _army_rules(detachments.values(), dialect),
        "command_points": command_points(roster.forces),
    }
    built = conform(army, Army)
    _warn_of_idle_auras(built, notes)
    return Imported(built, tuple(notes.guesses.values()), tuple(notes.warnings), tuple(weapons))


def _edition(roster: Roster, notes: Notes) -> int:
    """From the game's name or, if that gives none, from the columns of its profiles."""
    named = re.fullmatch(
        r"(?:warhammer|wh)\W*40\W?(?:000|k)\W*(?:(\d{1,2})(?:th|e)?\W*(?:ed\w*)?\W*)?", roster.game, re.I
    )
    columns = {
        column
        for force in roster.forces
        for top in force.selections
        for each in top.walk()
        for sheet in each.sheets
        for column in sheet.values
    }
    shaped = 10 if "oc" in columns else 7 if columns & {"i", "front"} else 8
    edition = int(named[1] or shaped) if named else 0
    if edition not in _DIALECTS:
        game = f"{short(roster.game)}" if roster.game else tr("a game that it does not name")
        raise BadInput(
            tr(
                "this roster is for {game}; Inchwise plays Warhammer 40,000 in 7th, 8th and 9th edition",
                game=game,
            )
        )
    if edition == 9:
        notes.warn(tr("This roster is for 9th edition. It is played under 8th edition's rules."))
    return edition


def _sorted(roster: Roster) -> tuple[list[tuple[Force, Squad]], list[Selection]]:
    """The units, and the selections that are none: doctrines, stratagems and the like."""
    squads, rest = list[tuple[Force, Squad]](), list[Selection]()
    for force in roster.forces:
        for top in force.selections:
            if (count := sum(1 + len(each.sheets) for each in top.walk())) > MOST_SELECTIONS:
                raise BadInput(
                    tr(
                        "it has {count} selections and profiles; the limit is {most_selections}",
                        count=count,
                        most_selections=MOST_SELECTIONS,
                    ),
                    place=short(top.name),
                )
            for found in squads_in(top) if is_unit(top) else [top]:
                squads.append((force, found)) if isinstance(found, Squad) else rest.append(found)
            if len(squads) > MOST_UNITS:
                raise BadInput(
                    tr("the roster has more than the limit of {most_units} units", most_units=MOST_UNITS)
                )
    if not squads:
        raise BadInput(tr("the roster has no units"))
    return squads, rest


def _names(squads: list[Squad]) -> dict[int, str]:
    """Namesakes are numbered."""
    stems = [short(squad.selection.own_name or squad.selection.name, 72) for squad in squads]
    names, counts = dict[int, str](), Counter(map(folded, stems))
    for squad, stem in zip(squads, stems, strict=True):
        numbered = (f"{stem} {n}" for n in range(1, 2 * len(squads) + 1))
        taken = {*map(folded, names.values()), *counts}
        names[id(squad)] = (
            stem
            if counts[folded(stem)] == 1
            else next(name for name in numbered if folded(name) not in taken)
        )
    return names


def _chosen(rest: Sequence[Selection]) -> list[str]:
    """The chapter, clan or sept that the army has been given."""
    choices = (top for top in rest if re.search(PLACEHOLDERS, top.name, re.I))
    names = {folded(each.name) for top in choices for each in top.walk() if each is not top}
    return [*names] if len(names) == 1 else []


def _vocabulary(squads: list[tuple[Force, Squad]], chosen: Sequence[str]) -> Vocabulary:
    """The keywords that set some units apart. An army book's own does not, though many units' lists
    lack it. A unit's name does, if an aura calls it by that."""
    books = {word for force, _ in squads for word in words(force.catalogue)}
    counts = Counter(keyword for _, squad in squads for keyword in keywords_in(squad.selection.walk()))
    factions = {
        folded(name[8:])
        for _, squad in squads
        for name in squad.selection.categories
        if name.lower().startswith("faction:")
    }
    common = {keyword for keyword in factions if 2 * counts[keyword] > len(squads)}
    common |= set(chosen)
    texts = {text_of(sheet) for _, squad in squads for sheet in within(squad.selection, "text")}
    served = " | ".join(
        " ".join(words(text.partition(" within ")[0])) for text in texts if " within " in text
    )
    spelt = {words(keyword) for keyword in counts}
    names = {folded(squad.selection.name) for _, squad in squads}
    called = (n for n in names if words(n) not in spelt and f" {' '.join(words(n))} " in f" {served} ")
    telling = (key for key in (*counts, *called) if key not in common and not books.issuperset(words(key)))
    return Vocabulary(sorted(telling), sorted(books | common))


def _warn_of_idle_auras(army: Army, notes: Notes) -> None:
    kinds = [[army.types[member.type] for member in unit.models] for unit in army.units]
    keywords = [set.intersection(*(set(kind.keywords) for kind in own)) for own in kinds]
    for unit, own in zip(army.units, kinds, strict=True):
        for ability in (*unit.abilities, *(ability for kind in own for ability in kind.abilities)):
            if ability.on == "friends" and not any(had.issuperset(ability.only) for had in keywords):
                notes.warn(
                    tr(
                        "{ability} is for {keywords} units, and this army has none.",
                        ability=ability.name,
                        keywords=" ".join(ability.only).replace("_", " ").title(),
                    )
                )


def _race(force: Force, notes: Notes) -> tuple[str, str]:
    book = re.sub(
        r":\s*(codex|supplement|index).*|\s*\(\d{4}\).*|^codex:?\s*", "", force.catalogue, flags=re.I
    )
    usual = re.sub(r"^(imperium|chaos|aeldari|xenos|tyranids) - ", "", book, flags=re.I) or "Unnamed faction"
    faction = short(
        notes.guess(
            later("the race of the catalogue {catalogue}", catalogue=force.catalogue),
            short(usual),
            shared=True,
        ).strip()
        or usual
    )
    return faction, next(
        (name for name, pattern in _ALLIANCES.items() if re.search(pattern, book, re.I)), faction
    )


def _account(
    roster: Roster, rest: list[Selection], units: list[dict[str, Any]], counted: int, notes: Notes
) -> None:
    """Points that belong to no unit go to the warlord's, so that the army's total is the file's."""
    total = counted + sum(each.total for each in rest) if roster.points is None else roster.points
    payer = next((unit for unit in units if unit["warlord"]), units[0])
    cost = payer["extra_points"] + sum(member["count"] * member["points"] for member in payer["models"])
    if (extra := round(total) - counted) and cost + extra >= 0:
        payer["extra_points"] += extra
        what = listed(each.name for each in rest if each.total) or tr("the file's own total")
        notes.warn(
            tr(
                "{extra} points for {what} belong to no unit, and are counted with {unit}.",
                extra=extra,
                what=what,
                unit=payer["name"],
            )
        )
    elif extra:
        notes.warn(
            tr(
                "The file gives its total as {total:g} points, but its units add up to {counted}.",
                total=total,
                counted=counted,
            )
        )
    if not counted:
        notes.warn(tr("The roster has no points, and teams are made by points."))


def _army_rules(detachments: Iterable[Detachment], dialect: Dialect) -> list[Ability]:
    """Those that no unit has been dealt. One that the player has built is for every model."""
    sheets = (sheet for each in detachments for sheet in each.rules if sheet.name not in each.dealt)
    found = (each for sheet in sheets for each in dialect.remembered.get(folded(sheet.name), [unread(sheet)]))
    return list(dict.fromkeys(found))[:MOST_ABILITIES]
