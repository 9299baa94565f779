"""Putting a game of Team Operations together from names, files and options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

import assets
from engine.core.errors import BadInput, folded
from engine.core.options import Value
from engine.core.players import player_name
from engine.core.state import SIDES, Side
from engine.files.conform import conform
from engine.files.content import blaming, locate, read_as
from engine.files.options import Settings
from engine.files.picture_names import note_beside
from engine.files.seating import checked_seat, checked_seed
from engine.games.operations.armies import Army, Edition
from engine.games.operations.editions.charts import CHARTS, EditionRules
from engine.games.operations.files.armies import load_army, locate_army
from engine.games.operations.files.basing import read_operation
from engine.games.operations.files.old_abilities import update_edition
from engine.games.operations.order_cards import OrderCard
from engine.games.operations.playable import check_rules
from engine.games.operations.rules import MOST_PLAYERS, Operation
from engine.games.operations.setup import Setup, players_of
from engine.games.operations.teams import check_teams, ready_for
from engine.text.language import tr

DEFAULT_OPERATION = "team-operations"
DEFAULT_ARMIES: dict[Side, str] = {"red": "orks", "blue": "space-marines"}
Force = str | Path | Army


class _Header(Struct):
    edition: Edition


def load_operation(
    name: str | Path, options: Mapping[str, Value] | None = None, charts: Sequence[Path] = ()
) -> tuple[Operation, EditionRules]:
    """A scenario with its options set, and the core rules of its edition."""
    _refuse_charts(charts)
    found = _rules_with(settings := Settings(options), name)
    settings.check_all_taken()
    return found


def shipped_orders() -> tuple[OrderCard, ...]:
    """The author's own, whatever the user's folder holds."""
    data = read_operation(assets.ROOT / "scenarios" / f"{DEFAULT_OPERATION}.toml")
    return conform(data["order_cards"], tuple[OrderCard, ...])


def _rules_with(
    settings: Settings, name: str | Path, edition: Edition | None = None
) -> tuple[Operation, EditionRules]:
    path = locate("scenario", name)
    with blaming(path):
        data = read_operation(path)
        whole = ({} if "id" in map(folded, data) else {"id": path.stem[:80]}) | data
        plan = conform(whole, Operation)
    note_beside(path, plan.id, [plan.mat])
    plan = settings.by_path(settings.named(plan, "scenario"), "scenario")
    plan = replace(plan, edition=edition) if edition else plan
    rules = settings.by_path(load_edition(locate("edition", str(plan.edition))), "charts")
    with blaming(path):
        check_rules(plan, rules)
    return plan, rules


def load_edition(path: Path) -> EditionRules:
    with blaming(path):
        if (data := read_as(path, "edition")).version == 1:
            update_edition(data)
        tables = {folded(key): table for key, table in data.items()}
        number = conform({"edition": tables.pop("edition", 8)}, _Header).edition
        return conform(tables, CHARTS[number])


def operation_for(
    scenario: str | Path, forces: Iterable[Force], options: Mapping[str, Value] | None = None
) -> tuple[Operation, EditionRules]:
    """An army of another edition than the scenario's selects its own, unless the options name one, or the
    scenario does and offers no choice."""
    found = _rules_for(settings := Settings(options), scenario, forces, options)
    settings.check_all_taken()
    return found


def _rules_for(
    settings: Settings, scenario: str | Path, forces: Iterable[Force], options: Mapping[str, Value] | None
) -> tuple[Operation, EditionRules]:
    plan, rules = _rules_with(settings, scenario)
    option = next((option.key for option in plan.options if option.sets == "edition"), None)
    named = [*(options or {}), *(() if option else read_operation(locate("scenario", scenario)))]
    if folded(option or "edition") in map(folded, named):
        return plan, rules
    for force in forces:
        if (edition := _unteamed(force, plan).edition) != plan.edition:
            return _rules_with(settings, scenario, edition)
    return plan, rules


def make_operation(
    scenario: str | Path,
    seats: Mapping[Side, Sequence[str]],
    forces: Mapping[Side, Sequence[Force]],
    seed: int,
    options: Mapping[str, Value] | None = None,
) -> Setup:
    """A side has as many players as it has seats or armies. One seat, or one army, serves for them all."""
    given = (force for side in SIDES for force in forces[side])
    plan, rules = _rules_for(settings := Settings(options), scenario, given, options)
    armies, players = dict[str, Army](), dict[str, str]()
    for side in SIDES:
        own_seats, own_forces = seats[side], forces[side] or [DEFAULT_ARMIES[side]]
        count = max(len(own_seats), len(own_forces))
        if count > MOST_PLAYERS or {len(own_seats), len(own_forces)} - {1, count}:
            raise BadInput(
                tr(
                    "there are {seats} seats and {armies} armies; a side has 1 to {most_players} players, "
                    "each with a seat and an army",
                    seats=len(own_seats),
                    armies=len(own_forces),
                    most_players=MOST_PLAYERS,
                ),
                place=side,
            )
        for number, player in enumerate(players_of(side, count)):
            players[player] = own_seats[number % len(own_seats)]
            force = own_forces[number % len(own_forces)]
            if settings.are_about(player):
                force = settings.by_path(_unteamed(force, plan), player, is_a_force=True)
            armies[player] = _legal_army(force, plan, player)
    settings.check_all_taken()
    setup = Setup(plan, rules, armies, players, seed)
    setup.check_editions()  # that is no fault of the scenario's file
    with blaming(locate("scenario", scenario)):
        setup.check()
    return setup


def _unteamed(force: Force, plan: Operation) -> Army:
    return force if isinstance(force, Army) else load_army(force, plan.teams.points, plan.edition)


def army_for(force: Force, plan: Operation) -> Army:
    """The army as it would take the field, with proposed teams if it needs them. They may not be legal."""
    if isinstance(force, Army):
        return ready_for(force, plan.teams)
    with blaming(locate_army(force, plan.teams.points, plan.edition)):
        return ready_for(_unteamed(force, plan), plan.teams)


def _legal_army(force: Force, plan: Operation, player: str) -> Army:
    army = army_for(force, plan)
    with blaming(
        player_name(player)
        if isinstance(force, Army)
        else locate_army(force, plan.teams.points, plan.edition)
    ):
        check_teams(army, plan.teams)
    return army


def _refuse_charts(charts: Sequence[Path]) -> None:
    if charts:
        raise BadInput(
            tr("charts are for the skirmish scenarios; Team Operations reads its edition's file"),
            place="--charts",
        )


def setup_for(
    scenario: str | Path,
    seats: Mapping[Side, Sequence[str]],
    forces: Mapping[Side, Sequence[Force]],
    seed: int | None,
    options: Mapping[str, Value] | None,
    charts: Sequence[Path],
) -> Setup:
    _refuse_charts(charts)
    named = {side: [checked_seat(seat, side) for seat in seats[side]] for side in SIDES}
    return make_operation(scenario, named, forces, checked_seed(seed), options)
