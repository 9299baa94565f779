"""Team Operations positions built by hand, and played a step or a turn at a time with scripted dice.

    b = Battlefield(red=[squad(10, 10, BOLTER, count=5)], blue=[squad(10, 20, Sv=6)]).play("shoot")
    b.do(Fire("red-1", "blue-1"), dice=[3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 5])
    assert b.needs("hit") == [3] and b["blue-1"].where == "destroyed"

Bases are exactly 1″ across unless a unit says otherwise, so a gap is the centres' distance less 1.
"""

from functools import cache
from typing import NamedTuple

from msgspec.structs import asdict, replace

from engine.bots.seats import question_for
from engine.core.decisions import Choose, Decision, DecisionKind, Done
from engine.core.dice import ScriptedDice, SeededDice
from engine.core.errors import folded
from engine.core.events import DiceRolled, PhaseBegan
from engine.core.game import Game
from engine.core.players import side_of
from engine.core.terrain import Piece
from engine.files.conform import conform
from engine.files.documents import parse_toml
from engine.games.bots import BOTS
from engine.games.operations import events as e
from engine.games.operations.abilities.ability import Ability, Attacks
from engine.games.operations.abilities.defences import Save
from engine.games.operations.actions import MoveUnit, PlaceUnit, Stride
from engine.games.operations.armies import Army, Member, ModelType, Profile, UnitSheet, Weapon
from engine.games.operations.fields import glue
from engine.games.operations.files.abilities import library
from engine.games.operations.files.setups import load_operation
from engine.games.operations.game import OperationsRules
from engine.games.operations.playable import check_rules
from engine.games.operations.rules import Operation
from engine.games.operations.setup import Setup
from engine.games.operations.state import Step

HAIR = 1e-4
"""Just past a boundary: far more than the engine's tolerance, far less than anyone could measure."""
RED, RED_B, RED_C = (f"red-team-{number}" for number in (1, 2, 3))
BLUE, BLUE_B, BLUE_C = (f"blue-team-{number}" for number in (1, 2, 3))

USUAL = {"orders": False, "first_card": "fixed", "table.width": 48}
AVERAGE = {"M": 6, "WS": 3, "BS": 3, "S": 4, "T": 4, "W": 1, "A": 1, "Ld": 10, "Sv": 7, "I": 4}
BOLTER = Weapon("Bolter", "rapid_fire", 24, strength="4")
FORCE_FIELD = Ability("Force field", (Save(5, attacks=Attacks("shooting")),), range=9, reach="whole_unit")


def gun(kind="assault", reach=24, shots=1, strength=4, damage=1, **more):
    """It is named for its kind, unless given a `name`."""
    name = more.pop("name", kind)
    return Weapon(name, kind, reach, str(shots), str(strength), damage=str(damage), **more)


def shipped(edition, *names):
    """The abilities of these names, as the books have them."""
    known = library(edition)
    return tuple(ability for name in names for ability in known[folded(name)])


def own(*traits, name="Own", **more):
    """One ability, for `abilities`."""
    return (Ability(name, traits, **more),)


def piece(kind, x, y, length, width):
    return Piece(kind, kind, size=(length, width), at=(x, y))


class Squad(NamedTuple):
    places: list
    types: list
    weapons: tuple
    team: int
    inside: str | None
    sheet: dict


def squad(x=None, y=None, *weapons, count=1, team=1, apart=1.5, inside=None, leader=None, **more):
    """A row that runs east from (x, y). With no position it is in reserve, or `inside` a transport.

    Characteristics go by their abbreviations, and the rest by the fields of `ModelType`. The last model
    differs by the characteristics in `leader`.
    """
    stats = {name: more.pop(name, value) for name, value in AVERAGE.items()}
    sheet = {key: more.pop(key) for key in ("warlord", "rides", "faction") if key in more}
    sheet["abilities"] = more.pop("unit_abilities", ())
    more = {"base": "25.4", "keywords": ("infantry",), "points": 10} | more
    types = [ModelType("Trooper", _profile(stats), **more)] * count
    if leader:
        types[-1] = ModelType("Leader", _profile(stats | leader), **more)
    places = [] if x is None else [(x + apart * index, y) for index in range(count)]
    return Squad(places, types, weapons, team, inside, sheet)


def _profile(stats):
    return Profile(*(str(stats[name]) if name == "A" else stats[name] for name in AVERAGE))


def hero(x=None, y=None, *weapons, keywords=(), **more):
    return squad(x, y, *weapons, keywords=("infantry", "character", *keywords), **{"W": 4} | more)


def tank(x=None, y=None, *weapons, keywords=(), **more):
    """A hull 2″ from west to east and 4″ from south to north."""
    usual = {"base": "50.8x101.6", "M": 12, "T": 7, "W": 10, "points": 70}
    return squad(x, y, *weapons, keywords=("vehicle", *keywords), **usual | more)


def aircraft(x, y, *weapons, hover=False, **more):
    return tank(x, y, *weapons, keywords=("fly", *["hover"] * hover), M=45, min_move=20, **more)


def bystanders(y, teams):
    """One unarmed model for each of so many teams."""
    return [squad(4 * team, y, team=team) for team in range(1, teams + 1)]


def _army(squads):
    types, weapons, units = {}, {}, []
    for number, each in enumerate(squads, 1):
        arms = {f"{number}_{index}": weapon for index, weapon in enumerate(each.weapons)}
        kinds = {f"{number}_{index}": kind for index, kind in enumerate(each.types)}
        types, weapons = types | kinds, weapons | arms
        members = tuple(Member(key, weapons=tuple(arms)) for key in kinds)
        units.append(UnitSheet(f"Unit {number}", members, each.team, **each.sheet))
    return Army("Test", "Testers", tuple(units), types, weapons)


@cache
def _rules(options, mission="team-operations"):
    scenario, charts = load_operation(mission, dict(options))
    return replace(scenario, table=replace(scenario.table, terrain=())), charts


class Pause(DecisionKind):
    HALT = "halt", "halt"


def _halt(game):
    yield Decision(side="red", kind=Pause.HALT, choices=(Done(),))


class Battlefield:
    """A bare 48″ table on which Red always has the first card and orders are off, unless `options` differ.

    With a `seed` the dice fall as they will; otherwise exactly those that are scripted must be used.
    Losses are taken in the proposed order, and nobody piles in or consolidates, unless `asking`.
    `rules` is TOML with places, rules and endings, in place of those of the `mission`, a name or a file.
    `without` names a switch of the edition that an older save lacks, such as `spacing.range_in_sight`.
    """

    def __init__(
        self,
        *,
        terrain=(),
        objectives=(),
        options=(),
        turn=1,
        seed=None,
        asking=False,
        rules="",
        mission="team-operations",
        without="",
        **players,
    ):
        scenario, charts = _rules(tuple((USUAL | dict(options)).items()), mission)
        if without:
            table, key = without.split(".")
            stored = {name: value for name, value in asdict(getattr(charts, table)).items() if name != key}
            charts = replace(charts, **{table: type(getattr(charts, table))(**stored)})
        if rules:
            typed = conform(parse_toml(rules) | {"id": "own", "name": "Own"}, Operation)
            scenario = replace(
                scenario, places=typed.places, rules=typed.rules, endings=typed.endings, options=()
            )
            check_rules(scenario, charts)
        forces = {player: _army(squads) for player, squads in players.items()}
        self.setup = Setup(scenario, charts, forces, dict.fromkeys(players, "human"), seed or 0)
        self.rules = OperationsRules(self.setup)
        self.rules.phases["halt"] = _halt
        self.dice = ScriptedDice() if seed is None else SeededDice(seed)
        self._turn, self._asking = turn, asking
        self._before = [*map(e.TerrainPlaced, terrain), *(e.ObjectivePlaced("red", *at) for at in objectives)]
        empty = self.rules.empty_table()
        for player, squads in players.items():
            for number, each in enumerate(squads, 1):
                self._before += _deployed(empty, empty.units[f"{player}-{number}"], each)
        self._before += [e.TeamsDeployed(team.side, (team.id,)) for team in empty.teams.values()]

    def set_up(self, dice=()):
        """Begin at the very start, with nothing on the table."""
        return self._begin([], dice)

    def begin_turn(self, *events, dice=()):
        return self._begin([*self._before, *events, PhaseBegan("turn", "red", self._turn)], dice)

    def play(self, *steps, teams=(RED,), after=(), dice=()):
        """Play these steps for `teams` and halt. The events in `after` have happened earlier in the turn."""
        events = [*self._before, PhaseBegan("turn", "red", self._turn), e.TurnBegan("red")]
        state = self.rules.empty_table()
        for event in events:
            event.apply(state)
        events += [e.FieldsGlued(glue(state)), *(e.TeamActivated(side_of(t), t) for t in teams), *after]
        plan = e.StepsPlanned(tuple(Step(name, teams) for name in (*steps, "halt")))
        return self._begin([*events, plan, e.StepTaken(), PhaseBegan(steps[0], "red", self._turn)], dice)

    def _begin(self, events, dice):
        self._script(dice)
        self._start = len(events)
        self.game = Game(self.rules, self.dice, events)
        self.game.setup = self.setup
        return self.do()

    def _script(self, dice):
        if dice:
            self.dice.rolls += dice

    def do(self, *actions, dice=()):
        """A string stands for choosing that option."""
        self._script(dice)
        self._routine()
        for action in actions:
            self.game.apply(Choose(action) if isinstance(action, str) else action)
            self._routine()
        if isinstance(self.dice, ScriptedDice):
            assert self.state.dice_used == len(self.dice.rolls), "some of the scripted dice were not rolled"
        return self

    def _routine(self):
        while not self._asking and self.asked in (
            "allocate",
            "wreck",
            "charge_move",
            "pile_in",
            "consolidate",
        ):
            stays = self.asked in ("pile_in", "consolidate")
            self.game.apply(Done() if stays else self.decision.choices[0])

    def until(self, *kinds):
        """Pass every step, and take the first card or other option, until one of these is asked."""
        while self.decision and self.asked not in kinds:
            self.do(Done() if Done() in self.decision.choices else self.decision.choices[0])
        return self

    def bot(self, name="tactician"):
        """What a bot would do now."""
        return BOTS[name](*question_for(self.game))

    def bot_plays(self, *kinds):
        """The tactician answers for as long as one of these is asked. Returns what it did."""
        done = []
        while self.asked in kinds:
            done.append(self.bot())
            self.do(done[-1])
        return done

    def shift(self, unit, east, north, facing=None):
        """The move that takes each of a unit's models straight by so much."""
        places = ((model.id, model.position) for model in self.state.members(self[unit]))
        return MoveUnit(
            unit, tuple(Stride(m, ((x, y), (x + east, y + north)), facing) for m, (x, y) in places)
        )

    def row(self, unit, x, y, apart=1.5):
        """The placing of a unit in a row that runs east."""
        models = enumerate(self[unit].models)
        return PlaceUnit(unit, tuple(Stride(model, ((x + apart * n, y),)) for n, model in models))

    def refusal(self, action):
        """Why an action is refused, or nothing."""
        return str(self.game.check(action) or "")

    def __getitem__(self, name):
        return self.state.units.get(name) or self.state.models[name]

    @property
    def state(self):
        return self.game.state

    @property
    def decision(self):
        return self.game.decision

    @property
    def asked(self):
        return self.decision and self.decision.kind

    def events(self, kind):
        return [event for event in self.game.events[self._start :] if isinstance(event, kind)]

    def rolls(self, purpose):
        return [roll for roll in self.events(DiceRolled) if roll.purpose == purpose]

    def needs(self, purpose):
        return [roll.need for roll in self.rolls(purpose)]

    @property
    def cards(self):
        return [event.team for event in self.events(e.TeamActivated)]

    @property
    def fought(self):
        return [event.unit for event in self.events(e.UnitFought)]


def _deployed(state, unit, squad):
    if not squad.places:
        return [e.UnitEmbarked(unit.id, squad.inside) if squad.inside else e.UnitReserved(unit.id)]
    return [
        e.UnitPlaced(unit.id, "deploy"),
        *(
            e.ModelPlaced(model.id, unit.side, *place, model.base.width_mm, model.facing)
            for model, place in zip(state.members(unit), squad.places, strict=True)
        ),
    ]


def destroyed(*units):
    """The events that destroy these units of one model each."""
    return [
        event for unit in units for event in (e.ModelRemoved(f"{unit}.1", "shooting"), e.UnitDestroyed(unit))
    ]


def flagged(unit, *flags):
    return [e.UnitFlagged(unit, flag) for flag in flags]
