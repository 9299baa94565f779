"""A band while a player enters it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import asdict, replace

from engine.core.errors import BadInput
from engine.core.terms import model_name
from engine.files.conform import conform
from engine.files.writing import plain
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Profile
from engine.games.skirmish.lores import COMMON
from engine.games.skirmish.qualities import ModelQuality
from engine.games.skirmish.recruiting import (
    Band,
    Entry,
    Recruit,
    Warband,
    fighters_of,
    known_items,
    numbered,
    shop_of,
    wares,
)
from engine.text.language import named, tr
from engine.text.words import sentence_case

MOST_RECRUITS = 30
USUAL = Profile(4, 3, 3, 3, 3, 1, 3, 1, 7)
USUAL_MAXIMUM = Profile(5, 6, 6, 4, 4, 3, 6, 4, 9)
_WEAPON_RULES_OF_MODELS = ("poison", "killing_blow", "strikes_first", "strikes_last")
_CASTERS = ("wizard", "priest")
_PASSING = (
    "burning_blade", "doomed", "hammer_hands", "haunted", "holy_hammer", "in_dread_of_priests", "jinxed",
    "marked", "terrified", "whetted",
)  # fmt: skip
_NUMBERS = ("cost", "most", "experience")


def rules_on_offer(charts: Charts, held: Iterable[str]) -> tuple[list[str], list[str], list[str]]:
    """The kinds of caster, the special rules and the skills. Stances, and what only spells and events give,
    are left out unless they are `held`."""
    stances = {key for ability in charts.abilities.values() for key in ability.stances}
    offered = (*get_args(ModelQuality), *_WEAPON_RULES_OF_MODELS, *charts.abilities)
    keys = dict.fromkeys((*(key for key in offered if key not in stances and key not in _PASSING), *held))
    skills = [key for key in keys if key in charts.abilities and charts.abilities[key].skill]
    return list(_CASTERS), [key for key in keys if key not in (*_CASTERS, *skills)], skills


def lores_for(charts: Charts, rules: list[str]) -> list[str]:
    spells = (spell for spell in charts.spells.values() if not set(spell.casters).isdisjoint(rules))
    return list(dict.fromkeys(spell.lore for spell in spells if spell.lore not in ("", COMMON)))


def blank_band() -> Band:
    leader = Recruit(tr("Leader"), "leader", 60, replace(USUAL, wounds=2, leadership=8), experience=20)
    henchman = Recruit(tr("Henchman"), "henchman", 25, USUAL, may_carry_colours=True)
    return Band(tr("My band"), 15, (leader, henchman))


class BandDraft:
    """`fields` and each of the `recruits` hold what was typed, sound or not. A recruit has its own `shop`."""

    def __init__(self, band: Band, charts: Charts) -> None:
        self.charts = charts
        self.fields: dict[str, Any] = {
            key: value for key, value in asdict(band).items() if key not in ("recruits", "shops")
        } | {
            "name": named("force", band.name),
            "most_models": str(band.most_models),
            "rules": list(band.rules),
            "maximum": asdict(band.maximum or USUAL_MAXIMUM),
        }
        self.recruits = [self._opened(recruit, band) for recruit in band.recruits]

    def _opened(self, recruit: Recruit, band: Band) -> dict[str, Any]:
        kit = {
            key: list(known_items(getattr(recruit, key), self.charts, "")) for key in ("equipment", "one_of")
        }
        return (
            asdict(recruit)
            | kit
            | {key: "" if (value := getattr(recruit, key)) is None else str(value) for key in _NUMBERS}
            | {
                "base": recruit.base or "",
                "rules": list(recruit.rules),
                "profile": asdict(recruit.profile),
                "maximum": recruit.maximum and asdict(recruit.maximum),
                "shop": shop_of(recruit, band, self.charts),
            }
        )

    def add(self) -> int:
        """Returns the new recruit's place."""
        name = numbered(tr("Henchman"), {f"{tr('Henchman')} 1", *(each["type"] for each in self.recruits)})
        self.recruits.append(self._opened(Recruit(name, "henchman", 25, USUAL), blank_band()))
        return len(self.recruits) - 1

    def lore(self, recruit: dict[str, Any]) -> str:
        """The one that was chosen if it fits the recruit's rules, or else the first that does."""
        lores = lores_for(self.charts, [*recruit["rules"], *self.fields["rules"]])
        return str(recruit["lore"]) if recruit["lore"] in lores else next(iter(lores), "")

    def band(self) -> Band:
        """Raises `BadInput`, naming the recruit, for what could not be saved or hired."""
        shops, recruits = dict[tuple[str, ...], str](), []
        for typed in self.recruits:
            items = tuple(item for item in wares(self.charts) if item in typed["shop"])
            is_all = len(items) == len(wares(self.charts))
            shop = "" if is_all else shops.setdefault(items, f"shop_{len(shops) + 1}")
            recruits.append(self._recruit(typed | {"shop": shop, "lore": self.lore(typed)}))
        if all(recruit.rank != "leader" for recruit in recruits):
            raise BadInput(tr("a band needs a recruit whose rank is leader"))
        lists = {"recruits": [*map(plain, recruits)], "shops": {key: items for items, key in shops.items()}}
        band = conform(self.fields | lists, Band)
        if band.most_models < (fewest := self.charts.warband.fewest_models):
            raise BadInput(tr("a warband has at least {fewest} models", fewest=fewest), place="most_models")
        for recruit in band.recruits:
            try:
                fighters_of(Warband(band.name, "", (Entry(recruit.type),)), band, self.charts)
            except BadInput as fault:
                raise BadInput(fault.cause, place=model_name(recruit.type)) from None
        return band

    @staticmethod
    def _recruit(typed: dict[str, Any]) -> Recruit:
        left_out = [
            key for key in ("most", "experience", "base", "maximum") if not str(typed[key] or "").strip()
        ]
        try:
            return conform({key: value for key, value in typed.items() if key not in left_out}, Recruit)
        except BadInput as fault:
            raise BadInput(fault.cause, place=", ".join(filter(None, (typed["type"], fault.place)))) from None

    @property
    def fault(self) -> str:
        try:
            self.band()
        except BadInput as fault:
            return sentence_case(str(fault))
        return ""
