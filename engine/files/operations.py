"""Putting a game of Team Operations together from names, files and options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.core.errors import BadInput, folded, pick
from engine.core.options import Value
from engine.core.players import player_name
from engine.core.state import SIDES, Side
from engine.files.armies import load_army, locate_army
from engine.files.conform import conform
from engine.files.content import blaming, load_as, locate, read_as
from engine.files.documents import read_document
from engine.files.options import with_option
from engine.operations.armies import Army
from engine.operations.rules import MOST_PLAYERS, CoreRules, Operation
from engine.operations.setup import Setup, players_of
from engine.operations.teams import check_teams, ready_for

DEFAULT_OPERATION = "team-operations"
DEFAULT_ARMIES: dict[Side, str] = {"red": "orks", "blue": "space-marines"}
Force = str | Path | Army


def is_operation(scenario: str | Path) -> bool:
    return read_document(locate("scenario", scenario))[0] == "operation"


def load_operation(
    name: str | Path, options: Mapping[str, Value] | None = None
) -> tuple[Operation, CoreRules]:
    """A scenario with its options set, and the core rules of its edition."""
    path = locate("scenario", name)
    with blaming(path):
        data = read_as(path, "operation")
        plan = conform(({} if "id" in map(folded, data) else {"id": path.stem[:80]}) | data, Operation)
    known = {option.key: option for option in plan.options}
    for key, value in (options or {}).items():
        plan = with_option(plan, known[pick("option", key, known)], value)
    return plan, load_as(locate("edition", str(plan.edition)), "edition", CoreRules)


def make_operation(
    scenario: str | Path,
    seats: Mapping[Side, Sequence[str]],
    forces: Mapping[Side, Sequence[Force]],
    seed: int,
    options: Mapping[str, Value] | None = None,
) -> Setup:
    """A side has as many players as it has seats or armies. One seat, or one army, serves for them all."""
    plan, rules = load_operation(scenario, options)
    armies, players = dict[str, Army](), dict[str, str]()
    for side in SIDES:
        own_seats, own_forces = seats[side], forces[side] or [DEFAULT_ARMIES[side]]
        count = max(len(own_seats), len(own_forces))
        if count > MOST_PLAYERS or {len(own_seats), len(own_forces)} - {1, count}:
            cause = (
                f"there are {len(own_seats)} seats and {len(own_forces)} armies; a side has 1 to "
                f"{MOST_PLAYERS} players"
            )
            raise BadInput(f"{cause}, each with a seat and an army", place=side)
        for number, player in enumerate(players_of(side, count)):
            players[player] = own_seats[number % len(own_seats)]
            armies[player] = _legal_army(own_forces[number % len(own_forces)], plan, player)
    setup = Setup(plan, rules, armies, players, seed)
    with blaming(locate("scenario", scenario)):
        setup.check()
    return setup


def army_for(force: Force, plan: Operation) -> Army:
    """The army as it would take the field, with proposed teams if it needs them. They may not be legal."""
    if isinstance(force, Army):
        return ready_for(force, plan.teams)
    with blaming(locate_army(force, plan.teams.points)):
        return ready_for(load_army(force, plan.teams.points), plan.teams)


def _legal_army(force: Force, plan: Operation, player: str) -> Army:
    army = army_for(force, plan)
    with blaming(player_name(player) if isinstance(force, Army) else locate_army(force, plan.teams.points)):
        check_teams(army, plan.teams)
    return army
