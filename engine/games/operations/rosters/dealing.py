"""Reading a unit's abilities, and giving each to the models that it is for."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import folded
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.blows import Carried
from engine.games.operations.abilities.command import Psyker
from engine.games.operations.abilities.deeds import Oftener
from engine.games.operations.abilities.defences import Save
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.rosters.abilities import Reader, Reading, shown
from engine.games.operations.rosters.army_rules import for_a_unit
from engine.games.operations.rosters.dialect import Dialect, Table
from engine.games.operations.rosters.idioms import Setting
from engine.games.operations.rosters.named_rules import by_name, is_for_blows, is_for_the_unit
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.owners import Owners
from engine.games.operations.rosters.phrases import plain
from engine.games.operations.rosters.powers import ORDERS, is_an_order, read_order, read_power
from engine.games.operations.rosters.seventh import is_played_by_weapons
from engine.games.operations.rosters.sheets import own, role, text_of
from engine.games.operations.rosters.squads import Figures, Squad
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import number, words
from engine.text.language import later

AUTOMATED, BY_HAND = "automated", "not automated"
_CORE_RULES = ("airborne", "hover", "hover_jet", "open_topped", "combat_squads")
"""Abilities that only restate what the engine plays anyway."""
_NO_ABILITY = re.compile(r"warlord\b.*|(?=.)(?:psyker)?\W*(?:mastery(?: levels?)?\W*\d?)?\W*", re.I)
_LISTS = re.compile(r"this (?:unit|model) has the following abilities: ([^.]+)\W*", re.I)
_TWICE = re.compile(
    rf"[\w ]+ may use the {ORDERS} ability (twice|three times) in each of your turns\.(?: resolve the "
    r"effects[^.]*\.?)?",
    re.I,
)
_ONE_ORDER = re.compile(r'may issue one order per turn.*INFANTRY units within 6"', re.I)
_SPLIT_AT = 10
Dealt = tuple[Ability, list[Figures]]
"""With the models that it is for; with none, it stays with whoever lists it."""


def _plainly(rule: str) -> tuple[str, ...]:
    """“Salvo 2/4” and “Poisoned (4+)” without their numbers."""
    return words(re.split(r"[(\d]", rule)[0])


class Vocabulary(NamedTuple):
    """`telling` keywords can narrow an aura, and `common` names stand for the whole army."""

    telling: Sequence[str]
    common: Sequence[str]


@dataclass
class Detachment:
    """Its `rules`, and the names of those that have been `dealt` to a unit. `placeholders` are the keywords,
    such as `regiment`, by which its own units differ from auxiliaries."""

    rules: Sequence[Sheet]
    placeholders: Sequence[str]
    dealt: set[str] = field(default_factory=set)


class Dealer:
    """`entries` are the types of the unit's models, whose abilities it fills in."""

    def __init__(
        self,
        squad: Squad,
        entries: dict[Figures, Table],
        weapons: Sequence[str],
        detachment: Detachment,
        dialect: Dialect,
        notes: Notes,
        vocabulary: Vocabulary,
    ) -> None:
        self._squad, self._entries, self._detachment = squad, entries, detachment
        self._dialect, self._notes = dialect, notes
        self._keywords = sorted(set.intersection(*(set(entry["keywords"]) for entry in entries.values())))
        self._owners = Owners(
            squad, {f: entry["keywords"] for f, entry in entries.items()}, vocabulary.common
        )
        self._sheets = {folded(sheet.name): sheet for each in squad.selection.walk() for sheet in each.sheets}
        gear = [*self._keywords, *(folded(each.name) for each in squad.selection.walk())]
        unit = Setting(
            sum(figures.count for figures in squad.figures),
            any(name == "fly" or name.startswith("jump_pack") for name in gear),
            frozenset(word for name in vocabulary.common for word in words(name)),
            frozenset(words(each.name) for each in squad.selection.walk()),
        )
        names = [squad.selection.name, *(figures.selection.name for figures in squad.figures)]
        self._reader = Reader(names, vocabulary.telling, unit, weapons)

    def deal(self) -> list[Ability]:
        """Gives each sort of model its own, and returns those of the whole unit."""
        dealt: dict[Figures | None, list[Ability]] = {holder: [] for holder in (*self._entries, None)}
        for holder in dealt:
            for ability, whose in self._listed_on(holder):
                is_everybodys = len(whose) == len(self._entries) and (
                    holder is None or is_for_the_unit(ability.name)
                )
                for owner in (None,) if is_everybodys else whose or (holder,):
                    dealt[owner] += [ability] * (ability not in dealt[owner])
        for figures, entry in self._entries.items():
            entry["abilities"] = dealt[figures] + entry["abilities"]
        return dealt[None]

    def _listed_on(self, holder: Figures | None) -> Iterator[Dealt]:
        """Gear that has no profile or rule at all is named, so that nothing is dropped."""
        gear = holder.gear if holder else self._squad.shared
        listed = (
            (sheet, each) for each in gear for sheet in each.sheets if role(sheet) in ("text", "transport")
        )
        for sheet, listed_on in {(sheet.name, text_of(sheet)): (sheet, on) for sheet, on in listed}.values():
            yield from self._read(sheet, text_of(sheet), holder, listed_on)
        for bare in (each for each in gear[1:] if not (each.sheets or each.children)):
            yield from self._read(Sheet(bare.name, "", {}), "", holder, bare)
        for sheet in (sheet for each in gear for sheet in own(each, "psyker")):
            casts, denies = (min(10, number(sheet.get(column)) or 1) for column in ("cast", "deny"))
            if casts > 1 or denies > 1:
                yield Ability("Psyker", (Psyker(casts, denies),), text=text_of(sheet)[:200], mark="C"), []
        if holder is None:
            yield from self._of_the_detachment()

    def _of_the_detachment(self) -> Iterator[Dealt]:
        detachment = self._detachment
        is_enlisted = not detachment.placeholders or not set(detachment.placeholders).isdisjoint(
            self._keywords
        )
        for sheet in detachment.rules if self._dialect.has_sentences else ():
            if folded(sheet.name) in self._sheets:
                detachment.dealt.add(sheet.name)
            elif text := for_a_unit(sheet, self._keywords, is_enlisted):
                detachment.dealt.add(sheet.name)
                yield from self._read(sheet, text, None, self._squad.selection)

    def _read(self, sheet: Sheet, text: str, holder: Figures | None, listed_on: Selection) -> Iterator[Dealt]:
        name, dialect = sheet.name, self._dialect
        if _NO_ABILITY.fullmatch(name) and not (text and name.lower().startswith("warlord")):
            return
        if mine := dialect.remembered.get(folded(name)):
            yield from ((replace(ability, text=shown(name, text).text), []) for ability in mine)
        elif role(sheet) == "transport":
            if len(words(text)) > 8:
                yield from ((ability, []) for ability in self._reader.read("Transport", text))
        elif self._is_core(folded(name), text, holder):
            yield shown(name, text, core=True), []
        elif not dialect.has_sentences and (said := self._of_a_weapon(name, text, listed_on)):
            yield said, []
        elif not dialect.has_sentences and (named := by_name(name, dialect.named)):
            everybody = self._squad.figures * is_for_the_unit(name)
            yield from ((replace(ability, text=shown(name, text).text), everybody) for ability in named)
        elif "warp_charge" in sheet.values or "power" in sheet.kind:
            power = read_power(self._reader, sheet, text) if dialect.has_sentences else shown(name, text)
            yield self._confirmed([Reading(power)], name, text)[0].ability, []
        elif dialect.has_sentences and (
            special := self._of_officers(name, text) or self._of_a_list(name, text)
        ):
            yield from ((ability, []) for ability in special)
        else:
            whose = partial(self._owners.of, holder=holder, listed_on=listed_on)
            for reading in self._confirmed(self._in_this_edition(name, text, whose), name, text):
                yield reading.ability, whose(reading) if reading.ability.do else []

    def _of_a_weapon(self, name: str, text: str, listed_on: Selection) -> Ability | None:
        """A 7th edition rule that explains a word of a weapon's Type is not its bearer's. Nor is one for
        attacks that is listed under a weapon."""
        is_on_a_weapon = bool(own(listed_on, "weapon")) and not own(listed_on, "model")
        arms = (sheet for each in self._squad.selection.walk() for sheet in own(each, "weapon"))
        types = {_plainly(part) for arm in arms for part in (arm.get("type") or "").split(",")}
        traits = [trait for ability in by_name(name, self._dialect.named) for trait in ability.do]
        if _plainly(name) in types and (is_on_a_weapon or not is_for_blows(name)):
            return shown(name, text, core=bool(traits) or is_played_by_weapons(name))
        is_for_attacks = any(isinstance(trait, Carried | Reroll) for trait in traits)
        return shown(name, text) if is_on_a_weapon and is_for_attacks else None

    def _in_this_edition(self, name: str, text: str, whose: Callable[[Reading], object]) -> list[Reading]:
        """Of a 7th edition roster's sentences only saves are read, as its words mean other things."""
        readings = self._reader.readings(name, text, whose)
        is_plain = all(isinstance(trait, Save) for each in readings for trait in each.ability.do)
        return readings if self._dialect.has_sentences or is_plain else [Reading(shown(name, text))]

    def _is_core(self, key: str, text: str, holder: Figures | None) -> bool:
        if key == "smite":
            return not text or bool(re.search(r'18".*? suffers D3 mortal wounds\. If', plain(text)))
        if key == "hard_to_hit":
            return any(
                entry["min_move"] for figures, entry in self._entries.items() if holder in (figures, None)
            )
        is_split_otherwise = key == "combat_squads" and _SPLIT_AT != self._reader.unit.size > _SPLIT_AT / 2
        return key in _CORE_RULES and not is_split_otherwise

    def _of_officers(self, name: str, text: str) -> list[Ability]:
        """Voice of Command is automated if each order that the roster lists with it is."""
        only = ["infantry", *(key for key in self._detachment.placeholders if key in self._keywords)]
        if is_an_order(text):
            return [
                self._confirmed([Reading(read_order(self._reader, name, text, only))], name, text)[0].ability
            ]
        if times := _TWICE.fullmatch(text):
            return [replace(shown(name, text), do=(Oftener(ORDERS, 1 if times[1] == "twice" else 2),))]
        if not (name == ORDERS and _ONE_ORDER.search(text)):
            return []
        listed = [sheet for sheet in self._sheets.values() if is_an_order(text_of(sheet))]
        orders = [read_order(self._reader, sheet.name, text_of(sheet), only) for sheet in listed]
        if orders:
            return [shown(name, text, core=all(order.do for order in orders))]
        return [*self._dialect.named.get(folded(ORDERS), ()), shown(name, text)]

    def _of_a_list(self, name: str, text: str) -> list[Ability]:
        """One that stands for several others, which the detachment describes or which are shipped."""
        if not (listed := _LISTS.fullmatch(text)):
            return []
        found, described = list[Ability](), {folded(sheet.name): sheet for sheet in self._detachment.rules}
        for each in re.split(r", and |, |(?<=\w) and (?=[A-Z])", listed[1]):
            if sheet := self._sheets.get(folded(each)) or described.get(folded(each)):
                self._detachment.dealt.add(sheet.name)
                own = for_a_unit(sheet, self._keywords, True) or text_of(sheet)
                read = (
                    self._reader.readings(sheet.name, own)
                    if not _LISTS.fullmatch(own)
                    else [Reading(shown(each, own))]
                )
                found += [reading.ability for reading in self._confirmed(read, sheet.name, own)]
            else:
                found += self._dialect.named.get(folded(each), [shown(each, "")])
        mine = self._dialect.remembered
        found = [each for ability in found for each in mine.get(folded(ability.name), [ability])]
        return [shown(name, text, core=all(ability.is_automated for ability in found)), *found]

    def _confirmed(self, readings: list[Reading], name: str, text: str) -> list[Reading]:
        """Reading a text is a guess too, and the player may take it back."""
        if not (played := [each.ability for each in readings if each.ability.do]):
            return readings
        about = later("that {name} means “{meaning}”", name=played[0].name, meaning=_Meaning(played))
        answer = self._notes.guess(about, AUTOMATED, (AUTOMATED, BY_HAND), shared=True)
        return readings if answer == AUTOMATED else [Reading(shown(name, text))]


class _Meaning(NamedTuple):
    """Worded when shown, as a guess's key is its English."""

    abilities: list[Ability]

    def spoken(self) -> str:
        return "; ".join(ability.spoken() for ability in self.abilities)
