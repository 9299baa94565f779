"""Saves of what scenario parts, cards, magic and fortune bring."""

import json

import pytest

import engine
from engine.bots.seats import question_for
from engine.core.errors import BadInput
from engine.core.events import ActionTaken, Event, LotsDrawn
from engine.games import saves
from engine.games.bots import BOTS
from engine.games.narration import narrate
from engine.games.skirmish import events as e
from engine.games.skirmish import old_names
from engine.games.skirmish import table_events as s
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.forces import Changes

EVERYTHING = [
    LotsDrawn(1),
    s.MarkersDealt(("miss", "hit")),
    s.MarkerTurned(1, "hit", "red-1"),
    old_names.BoundaryMarked(24, 0, 24),
    old_names.BoundaryClosed(20),
    s.TokenPlaced("token-1", 12, 30, "red"),
    s.TokenGained("token-1", "red-1", "picked_up"),
    s.TokenDropped("token-1", "red-1", 3, 4),
    s.TokenLost("token-1"),
    s.TokenGained("token-2", "blue-1", "found"),
    s.TokenDeposited("token-2", "blue-1"),
    s.TokenGained("red-3", "blue-1", "led"),
    s.ModelLetGo("red-3"),
    s.TasksDrawn("red", ("trophy", "herald"), secret=True),
    ActionTaken("red", "pass", engine.Choose("herald"), True),
    s.HandKept("red", ("trophy",), True),
    s.TaskPassed("red", "herald", True),
    s.TaskRevealed(0, "trophy"),
    s.TaskCompleted("red", 0, "trophy"),
    s.DuelsChanged((("red-1", "blue-1"),)),
    e.SpellCast("red-2", "blue-1", "leaden_limbs"),
    e.ModelCharmed("blue-1", Charm("Leaden Limbs", "red", Changes(move=-2), 5)),
    e.TemplateLaid("meteor", 24, 24, 5),
    e.WoundsHealed("red-1", 1, 2),
    e.WeatherCame(1),
    e.RandomEventCame("tremor"),
    e.RandomEventStruck(("red-1",)),
    e.ExperienceAwarded("red-1", 3, "task", "trophy"),
    e.SpoilsEarned("red", "loot", 1, "D3+2"),
    *(
        ActionTaken("red", "move", action)
        for action in (
            engine.Cast("red-2", "blue-1", "ember_dart"),
            engine.PlaceToken(12.0, 30.0),
            engine.PickUp("red-1", "token-1"),
            engine.Deposit("red-1"),
            engine.Search("red-1", 1),
        )
    ),
]


@pytest.fixture(scope="module")
def setup():
    return engine.new_game("two-towers", seed=1, options={"core": "classic"}).setup


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.inchwise"


def test_every_event_is_read_back_and_can_be_told(setup, path):
    kinds = {kind for kind in vars(s).values() if isinstance(kind, type) and issubclass(kind, Event)}
    assert kinds - {type(event) for event in EVERYTHING} == {Event}
    path.write_bytes(saves.encode(setup, EVERYTHING))
    assert saves.read_save(path) == (setup, EVERYTHING)
    assert "Red completes the task Trophy." in [line.text for line in narrate(setup, EVERYTHING)]


@pytest.mark.parametrize(
    ("kind", "changes", "words"),
    [
        ("markers_dealt", {"markers": ["hit"]}, "does not fit"),
        ("markers_dealt", {"markers": ["?", "?"]}, "blanked out"),
        ("markers_dealt", {"type": "zone_chosen", "side": "red", "zone": "north-west"}, "not been dealt"),
        ("marker_turned", {"tower": 2}, "does not fit"),
        ("darkness_marked", {"type": "lots_drawn", "count": 1}, "does not fit"),
        ("darkness_closed", {"radius": -1}, "radius"),
        ("token_placed", {"x": 1e9}, ".x"),
        ("token_gained", {"model": "red-99"}, "no model"),
        ("tasks_drawn", {"cards": ["joker"]}, "does not fit"),
        ("tasks_drawn", {"cards": ["?"]}, "blanked out"),
        ("task_passed", {"card": "?"}, "blanked out"),
        ("task_revealed", {"slot": 9}, "does not fit"),
        ("task_completed", {"card": "joker"}, "does not fit"),
        ("duels_changed", {"duels": [["red-1", "nobody"]]}, "does not fit"),
        ("spell_cast", {"spell": "wish"}, "does not fit"),
        ("spell_cast", {"target": "nobody"}, "no model"),
        ("model_charmed", {"charm": {}}, "name"),
        ("weather_came", {"row": 5}, "does not fit"),
        ("random_event_came", {"event": "flood"}, "does not fit"),
        ("random_event_struck", {"models": ["nobody"]}, "does not fit"),
        ("experience_awarded", {"model": "nobody"}, "no model"),
        ("spoils_earned", {"kind": "gold"}, "kind"),
    ],
)
def test_a_damaged_event_is_refused_with_its_place(setup, path, kind, changes, words):
    data = json.loads(saves.encode(setup, EVERYTHING))
    next(event for event in data["events"] if event["type"] == kind).update(changes)
    path.write_text(json.dumps(data))
    with pytest.raises(BadInput, match=words) as fault:
        engine.load(path)
    assert fault.value.place.startswith("events[")


@pytest.mark.parametrize(
    ("scenario", "kind"),
    [
        ("gates-of-hell", "share"),
        ("ice-and-fire", "token"),
        ("ice-and-fire", "pass"),
        ("two-towers", "discard"),
    ],
)
def test_a_game_saved_halfway_through_a_new_step_resumes_there(path, scenario, kind):
    game = engine.new_game(scenario, seed=1)
    while game.decision.kind != kind:
        game.apply(BOTS["random"](*question_for(game)))
    game.apply(game.decision.choices[0])
    engine.save(game, path)
    loaded = engine.load(path)
    assert (loaded.state, loaded.decision, loaded.notice) == (game.state, game.decision, None)


def test_a_save_from_before_magic_and_cards_plays_on_without_them(path):
    game = engine.new_game(
        red="random", blue="random", seed=1, options={"gate.round_cap": 1, "core": "classic"}
    )
    data = json.loads(saves.encode(game.setup, game.events))
    charts, scenario = data["setup"]["charts"], data["setup"]["scenario"]
    for name in ("template", "magic", "weather", "event_roll", "spells", "events", "tasks"):
        del charts[name]
    del scenario["tasks"], scenario["sky"]
    charts["options"] = scenario["options"] = []
    path.write_text(json.dumps(data))
    loaded = engine.load(path)
    assert engine.play_out(loaded).reason == "time"
    assert not any(getattr(event, "purpose", "") in ("event", "cast") for event in loaded.events)
