"""Why some charts cannot be played: a name that nothing has, or a spell whose words do not fit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from engine.core.errors import BadInput, unknown
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.eyes import EYES
from engine.games.skirmish.qualities import QUALITIES
from engine.games.skirmish.spells import RandomEvent, Spell
from engine.rules.book import Book
from engine.rules.checking import Setting, asks, causes_in
from engine.rules.rule import Rule
from engine.rules.when import When
from engine.rules.who import ANYONE, Who
from engine.rules.word import Effect
from engine.text.language import later, tr

_RANKS = ("leader", "hero", "henchman")


def names_in(charts: Charts) -> list[str]:
    """What the charts give any rule to name, as in `Word.gives`."""
    return [
        *(f"model:{key}" for key in charts.models),
        *(f"ability:{key}" for key in (*QUALITIES, *charts.abilities)),
    ]


def check_charts(charts: Charts, shipped: Charts | None = None) -> None:
    """Checking words is slow, so the spells and events that are still the `shipped` ones are trusted."""
    _check_names(charts)
    for name, effects in (
        ("animosity.outcome", charts.animosity.outcome),
        ("stupidity.outcome", charts.stupidity.outcome),
        ("pools.miscast", charts.pools.miscast),
    ):
        _check_words(charts, effects, name)
    for key, spell in charts.spells.items():
        if not shipped or spell is not shipped.spells.get(key):
            _check_working(charts, spell, f"spells.{key}", [spell.affects])
    for key, event in charts.events.items():
        if not shipped or event is not shipped.events.get(key):
            _check_working(charts, event, f"events.{key}", [event.affects, event.victim])
        if event.weather:
            _known(
                later("weather", "unknown"),
                [event.weather],
                [row.name for row in charts.weather.rows],
                f"events.{key}",
            )


def _known(what: str, names: Iterable[str], known: Sequence[str], place: str) -> None:
    for name in names:
        if name and name not in known:
            raise unknown(what, name, known, place)


def _check_names(charts: Charts) -> None:
    rules, melee = (
        [*QUALITIES, *charts.abilities],
        [key for key, arm in charts.weapons.items() if not arm.range],
    )
    rule, equipment = later("special rule", "unknown"), later("equipment", "unknown")
    for key, weapon in charts.weapons.items():
        charts.check_rules(weapon.rules, f"weapons.{key}.rules")
        _known(equipment, [weapon.fights_as], melee, f"weapons.{key}.fights_as")
    for key, item in charts.protection.items():
        charts.check_rules(item.rules, f"protection.{key}.rules")
    for key, creature in charts.models.items():
        charts.check_rules(creature.rules, f"models.{key}.rules")
        _known(equipment, creature.equipment, [*charts.weapons, *charts.protection], f"models.{key}")
    for key, ability in charts.abilities.items():
        charts.check_rules((*ability.includes, *ability.stances), place := f"abilities.{key}")
        _known(equipment, [ability.weapon], melee, place)
        _known(later("spell", "unknown"), ability.powers, list(charts.spells), place)
        _known(rule, ability.aura.to if ability.aura else (), [*rules, *_RANKS], place)
        for perk in ability.perks:
            _known(rule, perk.against, [*rules, *_RANKS], place)
            _known(rule, (*perk.with_, *perk.without), [*rules, *charts.weapons], place)


def _check_working(charts: Charts, working: Spell | RandomEvent, place: str, whos: list[Who]) -> None:
    if working.effect:
        return
    charts.check_rules((*working.closed_to, *(working.aura.to if working.aura else ())), place)
    if any(asks(word) for effect in working.moved for word in effect.walk()):
        raise BadInput(tr("no player can be asked in the middle of a move"), place=f"{place}.moved")
    is_aimed = isinstance(working, Spell) and (working.on == "ground" or working.spreads != "portal")
    if working.spreads in ("portal", "flame") and not is_aimed:
        raise BadInput(
            tr("only a spell has a flame, and only one that is cast on the ground a portal"), place=place
        )
    for who in whos:
        _check_words(charts, (*working.do, *working.upkeep, *working.moved), place, who)


def _check_words(charts: Charts, effects: Sequence[Effect], place: str, who: Who = ANYONE) -> None:
    """As a rule for each model at the start of a turn would be."""
    if effects:
        rule = Rule(
            name="rule", when=When("turn_start"), each_place="the centre", each=who, do=tuple(effects)
        )
        setting = Setting(EYES, charts.terrain.kinds, 0, [*names_in(charts), "tokens"])
        for cause in causes_in(rule, Book((), (rule,), (), ()), setting):
            raise BadInput(cause, place=place)
