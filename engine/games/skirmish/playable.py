"""Why a scenario cannot be played with these charts, whatever the warbands."""

from __future__ import annotations

from collections.abc import Iterator

import shapely

from engine.core.decisions import inches, snake_case
from engine.core.errors import BadInput, folded, unknown
from engine.core.terrain import Piece
from engine.games.skirmish.chart_checks import names_in
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.eyes import EYES
from engine.games.skirmish.kit import kit_of
from engine.games.skirmish.qualities import QUALITIES
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.words.boundary import Boundary, CloseIn, closing_of
from engine.games.skirmish.words.errands import Search
from engine.geometry.regions import without
from engine.geometry.shapes import at_least, disc
from engine.rules.book import Entry
from engine.rules.checking import Setting, causes_in, faults, list_of
from engine.rules.sketch import sketch
from engine.rules.values import place_key
from engine.rules.when import BEFORE_DEPLOYMENT
from engine.rules.words.markers import Markers, Spread
from engine.rules.words.places import Pieces, Zone
from engine.text.language import later, tr


def check_scenario(scenario: Scenario, charts: Charts) -> None:
    check_terrain(scenario, charts)
    _check_deck(scenario, charts)
    for fault in rule_faults(scenario, charts):
        raise fault


def check_terrain(scenario: Scenario, charts: Charts) -> None:
    for piece in (*scenario.terrain.loose, *scenario.pieces):
        check_kind(piece, charts, f"terrain, {piece.name}")


def check_kind(piece: Piece, charts: Charts, place: str) -> None:
    if piece.kind not in charts.terrain.kinds:
        raise unknown(later("kind of terrain", "unknown"), piece.kind, charts.terrain.kinds, place)


def _check_deck(scenario: Scenario, charts: Charts) -> None:
    if (rule := scenario.tasks) is None:
        return
    for key, cards in (("deck", rule.deck), ("pass_only_with", rule.pass_only_with)):
        for card in cards:
            if card not in charts.tasks:
                raise unknown(later("task card", "unknown"), card, charts.tasks, f"tasks.{key}")
    if len(set(rule.deck)) < len(rule.deck):
        raise BadInput(tr("a card is named twice"), place="tasks.deck")
    if (drawn := rule.draw * (1 + rule.pool)) > (size := len(rule.deck or charts.tasks)):
        raise BadInput(
            tr("{drawn} cards are drawn from a deck of {size}", drawn=drawn, size=size), place="tasks.draw"
        )


def setting_of(scenario: Scenario, charts: Charts) -> Setting:
    given = [f"model:{folded(creature.name)}" for creature in scenario.models] + ["roles"] * bool(
        scenario.roles
    )
    given += [*names_in(charts), "loads_kept"]
    ends = scenario.routing.tests != "nobody"
    return Setting(EYES, charts.terrain.kinds, scenario.time.round_cap, given, ends, scenario.size)


def rule_faults(scenario: Scenario, charts: Charts) -> Iterator[BadInput]:
    """What is wrong with the scenario's own models and rules: all that can be told at once."""
    book, setting = scenario.book, setting_of(scenario, charts)
    found = [*_creature_faults(scenario, charts), *faults(book, setting), *_piece_faults(scenario, charts)]
    found += _zone_faults(scenario)
    zones = (scenario.zones.attacker, scenario.zones.defender) if scenario.zones.kind == "roles" else ()
    found += [BadInput(cause, place="zones") for zone in zones for cause in causes_in(zone, book, setting)]
    for key in (scenario.tasks.deck or charts.tasks) if scenario.tasks else ():
        causes = (cause for each in charts.tasks[key].if_ for cause in causes_in(each, book, setting))
        found += [BadInput(cause, place=f"tasks, “{charts.tasks[key].name}”") for cause in causes]
    for kind, key in ((Boundary, "places"), (CloseIn, "rules"), (Search, "errands")):
        if len(list(book.words(kind))) > 1:
            cause = tr("a scenario can have only one “{word}”", word=snake_case(kind.__name__))
            found.append(BadInput(cause, place=key))
    yield from found or (*_room_faults(scenario), *_boundary_faults(scenario))


def _creature_faults(scenario: Scenario, charts: Charts) -> Iterator[BadInput]:
    known, names = [*charts.weapons, *charts.protection], set()
    for creature in scenario.models:
        place = f"models, “{creature.name}”"
        if strange := [item for item in creature.equipment if item not in known]:
            yield unknown(later("equipment", "unknown"), strange[0], known, place)
        elif not kit_of(creature.fighter(1), charts).grips:
            cause = tr("a model needs a close-combat weapon; for teeth or claws, give it a dagger")
            yield BadInput(cause, place=place)
        for rule in (rule for rule in creature.rules if rule not in (*QUALITIES, *charts.abilities)):
            yield unknown(later("special rule", "unknown"), rule, [*QUALITIES, *charts.abilities], place)
        if folded(creature.name) in names:
            yield BadInput(tr("there are two of this name"), place=place)
        names.add(folded(creature.name))


def _piece_faults(scenario: Scenario, charts: Charts) -> Iterator[BadInput]:
    """Places of terrain that would silently lack the spots that the author counts on."""
    book, pieces = scenario.book, (*scenario.pieces, *scenario.terrain.loose)
    names = [piece.name for piece in pieces]
    # A piece that a rule lays is named after its kind.
    known = {place_key(name) for name in (*names, *charts.terrain.kinds)}
    for place in book.words(Pieces):
        if place.named and not scenario.terrain.box and place_key(place.named) not in known:
            yield unknown(later("piece of terrain", "unknown"), place.named, names, f"places, “{place.name}”")
        meant = [piece for piece in pieces if place.named and place_key(piece.name) == place_key(place.named)]
        if meant and all(each in scenario.pieces and _is_off(each, scenario) for each in meant):
            width, depth = map(inches, scenario.size)
            cause = tr("it lies off the table, which is {width} by {depth}", width=width, depth=depth)
            yield BadInput(cause, place=f"places, “{place.name}”")
    for search in book.words(Search):
        if isinstance(searched := book.find_place(search.place), Pieces) and searched.outside_zones:
            cause = tr("its pieces are picked before the zones are known; leave out “outside_zones”")
            yield BadInput(cause, place=f"errands, “{search.name}”")


def _zone_faults(scenario: Scenario) -> Iterator[BadInput]:
    """What would use a deployment zone before there is one."""
    book = scenario.book
    early = BEFORE_DEPLOYMENT if scenario.zones.kind == "roles" else BEFORE_DEPLOYMENT[:-1]
    entries: list[Entry] = [
        *(each for each in book.places if isinstance(each, Markers)),
        *(r for r in book.rules if r.when.at in early),
    ]
    for entry in entries:
        names = (name for word in entry.walk() for name in word.values("place"))
        if any(isinstance(book.find_place(name), Zone) for name in names):
            cause = tr("the deployment zones are not known yet; use a rule for after deployment")
            yield BadInput(cause, place=f"{list_of(entry)}, “{entry.name}”")


def _is_off(piece: Piece, scenario: Scenario) -> bool:
    return not shapely.Polygon(piece.corners).intersects(shapely.box(0, 0, *scenario.size))


def _room_faults(scenario: Scenario) -> Iterator[BadInput]:
    """Markers that could lie nowhere, whatever terrain the sides place."""
    for entry in scenario.book.entries:
        for spread in (word for word in entry.walk() if isinstance(word, Spread)):
            spots = (
                sketch(scenario.book, scenario.size, scenario.pieces).spots(spread.away_from)
                if spread.away_from
                else ()
            )
            ground = shapely.box(0, 0, *scenario.size).buffer(-spread.inset)
            if without(ground, (spot.ground.polygon.buffer(spread.away) for spot in spots)).is_empty:
                cause = tr("there is no ground on which they could be laid {laid}", laid=spread)
                yield BadInput(cause, place=f"{list_of(entry)}, “{entry.name}”")


def _boundary_faults(scenario: Scenario) -> Iterator[BadInput]:
    """On an oblong table the boundary may start on a long edge, where it is nearest to the centre."""
    if (closing := closing_of(scenario)) is None:
        return
    light, _ = closing.steps(disc(*scenario.centre, closing.boundary.radius or min(scenario.centre)))[0]
    for zone in scenario.zones_by_name.values() if closing.rule.chance_in(1) == 1 else ():
        if at_least(zone.area.gap(light), 0.0):
            cause = tr(
                "all of the {zone} zone is beyond the first boundary, which may leave no more than {radius} "
                "round the centre",
                zone=zone,
                radius=inches(light.radius),
            )
            yield BadInput(cause, place="zones")
