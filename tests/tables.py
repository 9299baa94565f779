"""Positions built by hand and played one phase at a time, with scripted dice.

    t = Table(red=[man(10, 10, "bow")], blue=[man(15, 10, T=4)], terrain=[piece("hedge", 13, 10, 0.5, 4)])
    t.play("shooting").do(Shoot("red-1", "blue-1", "bow"), dice=[5, 5, 6])
    assert t.needs("hit") == [5] and t["blue-1"].status == "out"

Bases are exactly 1″ across unless a model says otherwise, so a gap is the centres' distance less 1.
"""

from functools import cache
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.decisions import Choose, Decision, DecisionKind, Done
from engine.core.dice import ScriptedDice, SeededDice
from engine.core.events import DiceRolled, PhaseBegan
from engine.core.game import Game
from engine.core.terrain import Piece
from engine.files.conform import conform
from engine.files.options import with_option
from engine.games.skirmish.actions import Move
from engine.games.skirmish.events import ModelPlaced, ModelRemoved, StatusChanged, TerrainPlaced, ZoneChosen
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_scenario
from engine.games.skirmish.files.version_one import Parts, scenario_from_version_one
from engine.games.skirmish.forces import Fighter, Force, Profile
from engine.games.skirmish.game import SkirmishGame, SkirmishRules
from engine.games.skirmish.hazards import risk
from engine.games.skirmish.old_names import BoundaryClosed, BoundaryMarked
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.table_events import TasksDrawn, TokenGained
from engine.games.skirmish.words.boundary import closing_of
from engine.geometry.bases import Base
from engine.rules.ledger import RolesTaken

HAIR = 1e-4
"""Just past a boundary: far more than the engine's tolerance, far less than anyone could measure."""

AVERAGE = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}

FIELD = {
    "id": "field",
    "name": "Open field",
    "zones": {
        "kind": "drawn",
        "areas": [
            {"name": "south", "outline": [[0, 0], [48, 0], [48, 6], [0, 6]]},
            {"name": "north", "outline": [[0, 42], [48, 42], [48, 48], [0, 48]]},
        ],
    },
    "score": {
        "objective": {"each": 36, "most": 36},
        "casualties": {"each": 6, "most": 24},
        "heroes": {"each": 4, "most": 16},
    },
    "experience": {"survived": 2, "winning_leader": 2, "enemy_out": 1},
}
"""An empty 48″ table with no special rule, written as in a scenario file."""

GATE = {
    "wall": {"start": [0, 0], "end": [48, 48]},
    "zones": {"kind": "wall", "distance": 12},
    "terrain": {"clear_of_towers": 3},
    "breakthrough": {"experience": 1},
}
"""Pass as `scenario` for the wall and its gate. Red's zone is the north-west."""


@cache
def shipped_charts():
    """With random events off, so that a turn starts with no roll."""
    charts = load_charts(core="classic")
    return replace(charts, event_roll=replace(charts.event_roll, enabled=False))


@cache
def shipped(name):
    """A shipped scenario with no terrain to place and no roll for the weather at the start of a turn."""
    plan = load_scenario(name)
    sky = plan.sky if plan.sky.weather == "before_deployment" else replace(plan.sky, weather="clear")
    return replace(plan, terrain=replace(plan.terrain, loose=()), sky=sky)


def holding(side, *cards, **how):
    """The event that gives a side these task cards."""
    return TasksDrawn(side, cards, **how)


def carrying(*models):
    """The events that give each of these models one more token."""
    return [TokenGained(f"token-{number}", model, "dealt") for number, model in enumerate(models, 1)]


def light(radius):
    """The events that leave this much light on a 48″ table."""
    return BoundaryMarked(24, 0, 24), BoundaryClosed(radius)


class Man(NamedTuple):
    at: tuple
    facing: float
    status: str
    profile: Profile
    sheet: dict


def man(x=None, y=None, *equipment, status="standing", facing=0.0, base="25.4", **sheet):
    """An average henchman. With no position it is not deployed; with no close-combat weapon it has a dagger.

    Characteristics go by their abbreviations (`WS=4`), and the rest by the fields of `Fighter`
    (`rank="hero"`, `traits=("fear",)`, `role="standard"`, `group=1`).
    """
    profile = conform({name: sheet.pop(name, value) for name, value in AVERAGE.items()}, Profile)
    weapons = shipped_charts().weapons
    if not any(item in weapons and not weapons[item].range for item in equipment):
        equipment = (*equipment, "dagger")
    return Man((x, y), facing, status, profile, {"equipment": equipment, "base": Base.parse(base), **sheet})


def crowd(count, y, **sheet):
    """A row of bystanders from the west edge, 2″ apart."""
    return [man(1 + 2 * index, y, **sheet) for index in range(count)]


def piece(kind, x, y, length, width, **fields):
    """A rectangle of terrain centred on (x, y), its length along x."""
    return Piece(kind.replace("_", " "), kind, (length, width), at=(x, y), **fields)


def across(along, left):
    """A point measured from the gate: along the wall, and out from it toward the north-west."""
    return 24 + (along - left) * sqrt(0.5), 24 + (along + left) * sqrt(0.5)


def _force(name, men):
    led = any(one.sheet.get("rank") == "leader" for one in men)
    fighters = []
    for number, one in enumerate(men, 1):
        rank = "leader" if number == 1 and not led else "henchman"
        usual = {"name": f"{name} {number}", "type": "Man", "rank": rank, "group": 100 + number}
        fighters.append(Fighter(profile=one.profile, **usual | one.sheet))
    return Force(name, name, tuple(fighters))


class Pause(DecisionKind):
    PAUSED = "paused", "paused"


def field(tables):
    """`FIELD` with other tables. Those of version 1, such as `darkness`, are rewritten as in a file."""
    is_old = any(key in Parts.__struct_fields__ and key != "tokens" for key in tables)
    return conform(scenario_from_version_one(FIELD | tables) if is_old else FIELD | tables, Scenario)


def darkness_risk(state, base):
    return closing_of(state.scenario).risk(state, base)


def meteor_risk(state, base):
    (meteors,) = (aim for aim in state.scenario.book.aims(seen(state, "red")) if aim.blows)
    return risk(state, "red", meteors, base)


class _SteppedRules(SkirmishRules):
    def play_phase(self, game):
        yield Decision(side=game.state.side, kind=Pause.PAUSED, choices=(Done(),))
        yield from super().play_phase(game)


class _SteppedGame(SkirmishGame):
    def __init__(self, setup, events, dice):
        self.setup = setup
        Game.__init__(self, _SteppedRules(setup), dice, events)


class Table:
    """A game that pauses before each phase. Models are `red-1`, `red-2`, …; by default the first leads.

    `scenario` names a shipped one or replaces tables of `FIELD`, and `options` are set as with `--set`.
    Red goes first and has the first zone. Each step must use up exactly the `dice` given to it, unless
    there is a `seed`.
    """

    def __init__(
        self,
        red=(),
        blue=(),
        terrain=(),
        *,
        scenario=None,
        options=None,
        charts=None,
        seat="human",
        seed=None,
    ):
        men = {"red": red or [man(1, 1)], "blue": blue or [man(47, 47)]}
        plan = shipped(scenario) if isinstance(scenario, str) else field(scenario or {})
        charts = charts or shipped_charts()
        for key, value in (options or {}).items():
            option = next(option for option in (*plan.options, *charts.options) if option.key == key)
            if option in charts.options:
                charts = with_option(charts, option, value)
            else:
                plan = with_option(plan, option, value)
        forces = {side: _force(side.title(), men[side]) for side in men}
        self.setup = Setup(plan, charts, forces, dict.fromkeys(men, seat), seed or 0)
        self._dice = ScriptedDice() if seed is None else SeededDice(seed)
        self._mark = 0
        fixed = self.setup.pieces
        events = [TerrainPlaced(one) for one in (*fixed, *terrain)]
        events.append(ZoneChosen("red", next(iter(plan.zones_by_name))))
        for side, force in forces.items():
            for number, (one, fighter) in enumerate(zip(men[side], force.fighters, strict=True), 1):
                id_, width = f"{side}-{number}", fighter.base.width_mm
                if one.at[0] is not None:
                    events.append(ModelPlaced(id_, side, *one.at, width, fighter.is_bearer, one.facing))
                if one.status == "out":
                    events.append(ModelRemoved(id_, "fall"))
                elif one.status != "standing":
                    events.append(StatusChanged(id_, one.status))
        events += [RolesTaken("red")] * bool(plan.roles)
        self._pause([*events, PhaseBegan("start", "red", 1)])

    def _pause(self, events):
        self.game = _SteppedGame(self.setup, events, self._dice)

    # Playing. Each of these returns the table, so that calls can be chained.

    def given(self, *events):
        """Make these facts true without playing them, and pause before the current phase."""
        state = self.state
        self._pause([*self.game.events, *events, PhaseBegan(state.phase, state.side, state.round)])
        return self

    def afresh(self):
        """Go back to the empty table, before the set-up."""
        self._pause([])
        return self

    def to(self, phase):
        """Go on, through phases that roll and ask nothing, and pause before this one."""
        while self.state.phase != phase:
            self.play()
        return self

    def play(self, phase=None, side="red", *, dice=(), round=None):
        """Jump to a phase, or go on to the next, and play to its first decision or its end."""
        if phase:
            round_ = self.state.round if round is None else round
            self._pause([*self.game.events, PhaseBegan(phase, side, round_)])
        assert self.asks == "paused", f"the phase is not over: it asks for {self.asks}"
        return self.do(Done(), dice=dice)

    def do(self, action, *, dice=()):
        self._mark = len(self.game.events)
        if isinstance(self._dice, SeededDice):
            self.game.apply(action)
            return self
        self._dice.rolls[self.state.dice_used :] = dice
        self.game.apply(action)
        unused = self._dice.rolls[self.state.dice_used :]
        assert not unused, f"dice left over: {unused}, after {self.purposes}"
        return self

    def done(self, *, dice=()):
        return self.do(Done(), dice=dice)

    def choose(self, option, *, dice=()):
        return self.do(Choose(option), dice=dice)

    def move(self, model, *points, run=False, dice=()):
        return self.do(self.path(model, *points, run=run), dice=dice)

    def last_turn(self, round=8):
        """Play the end of Blue's turn, which ends a round."""
        return self.play("combat", "blue", round=round)

    def rout(self, side):
        """The side, which must be due a rout test, gives up."""
        return self.play("start", side).choose("rout")

    # Looking

    def __getitem__(self, model):
        return self.state.models[model]

    @property
    def state(self):
        return self.game.state

    @property
    def asks(self):
        """The kind of the open decision: "paused" between phases, None once the game is over."""
        return self.game.decision and self.game.decision.kind

    @property
    def ending(self):
        """The winner and the reason, or None while the game goes on."""
        return self.game.outcome and (self.game.outcome.winner, self.game.outcome.reason)

    def path(self, model, *points, run=False, facing=None):
        """The move from where a model stands through these points."""
        return Move(model, (self[model].position, *points), run, facing)

    def allows(self, action):
        return self.game.check(action) is None

    def why_not(self, action):
        """The words of the refusal; empty if the action is legal."""
        return str(self.game.check(action) or "")

    def events(self, kind):
        """The events of a class that the last step brought."""
        return [event for event in self.game.events[self._mark :] if isinstance(event, kind)]

    def needs(self, purpose):
        """What the last step's rolls for a purpose had to reach."""
        return [roll.need for roll in self.events(DiceRolled) if roll.purpose == purpose]

    @property
    def purposes(self):
        """What the last step rolled for, in order."""
        return [roll.purpose for roll in self.events(DiceRolled)]
