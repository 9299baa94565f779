"""The scenarios' own gestures, and the panels that go with them."""

from math import dist

import pygame
import pytest

import engine
from engine.core.events import GameEnded
from engine.games.skirmish.events import ModelRemoved, SpellCast, WeatherCame, ZoneChosen
from engine.games.skirmish.old_names import BoundaryClosed, BoundaryMarked
from engine.games.skirmish.table_events import MarkersDealt, TokenGained, TokenPlaced
from scenes.games.skirmish.hazards import Risk
from scenes.play.dialogs.result import ResultDialog
from scenes.screens.replay import ReplayScreen
from tests.breadth import if_wide
from tests.tables import Table, man
from tests.window import Window, window_on

pytestmark = pytest.mark.slow

SONG = {
    "towers": {"at": [[24, 24]]},
    "placed_tokens": {"count": 3, "from_edge": 10, "apart": 6, "from_tower": 6},
    "tokens": {"most_carried": 1},
    "depositing": {},
}
SEARCH = {"towers": {"at": [[12, 12], [36, 36]]}, "searching": {"need": 1}}


def hint_text(window):
    hint = window.battle.hint()
    return " ".join((hint.title, *hint.lines))


def with_tokens(*red):
    spots = (14, 14), (34, 34), (14, 34)
    tokens = (TokenPlaced(f"token-{n}", *spot, "red") for n, spot in enumerate(spots, 1))
    return Table([*red, man(2, 2)], scenario=SONG).given(*tokens)


def test_a_token_is_placed_where_it_may_lie_slips_there_from_near_by_and_is_refused_elsewhere():
    window = window_on(Table(scenario=SONG), "markers")
    window.wait()
    window.click(window.spot((5, 24)))
    assert "more than 10″ from every edge" in window.notice and not window.game.state.tokens
    window.click(window.spot((9.6, 24)))
    x, y = window.game.state.tokens["token-1"].at
    assert 10 < x < 10.01 and y == pytest.approx(24, abs=0.1)


def test_a_bearer_dropped_near_a_token_walks_just_far_enough_and_picks_it_up():
    window = window_on(with_tokens(man(9.6, 14)), "moves")
    window.drag(window.model("red-1"), window.spot((14.4, 14.4)))
    model = window.game.state.models["red-1"]
    assert model.tokens == ("token-1",) and "ran" not in model.flags
    window.wait()
    window.press("Undo")
    assert window.game.state.tokens["token-1"].at == (14, 14)
    assert window.game.state.models["red-1"].position == (9.6, 14)


def test_a_run_to_a_token_says_beforehand_that_it_cannot_be_picked_up():
    window = window_on(with_tokens(man(7, 14)), "moves")
    window.hold(window.model("red-1"), window.spot((14, 14)))
    assert "ran, and cannot do that" in hint_text(window)


def test_a_carrier_that_walks_up_to_the_tower_deposits():
    window = window_on(with_tokens(man(18, 24)).given(TokenGained("token-1", "red-1", "picked_up")), "moves")
    window.drag(window.model("red-1"), window.spot((21, 24)))
    assert window.game.state.tokens["token-1"].deposited


@pytest.mark.parametrize(("start", "found"), [(6, True), (2, False)])
def test_a_search_is_offered_after_a_walk_and_refused_with_its_reason_after_a_run(start, found):
    table = Table([man(start, 12), man(2, 2)], scenario=SEARCH).given(MarkersDealt(("hit", "miss")))
    window = window_on(table, "moves")
    window.drag(window.model("red-1"), window.spot((9, 12)))
    window.wait()
    window.click(window.row("red-1"))
    window.press("Search")
    assert bool(window.game.state.models["red-1"].tokens) == found
    assert ("ran this turn, and may only have walked" in window.notice) != found


@pytest.mark.scenery
def test_a_spot_shows_its_chance_of_being_taken_and_the_darkness_is_drawn_where_it_is():
    table = Table([man(24, 8), man(24, 20)], [man(24, 30)], scenario={"darkness": {}})
    window = window_on(table.given(BoundaryMarked(24, 0, 24), BoundaryClosed(20)), "moves")
    window.hold(window.model("red-1"), window.spot((24, 7)))  # its edge is 17.5″ out: taken on 3 or more
    assert "Darkness: it is taken next round, 66.7%" in hint_text(window)
    window.point(window.spot((24, 2.5)), (1, 0, 0))
    assert "beyond the boundary" in hint_text(window) and window.battle.hint().footnote.startswith("Darkness")
    dark, lit = (sum(window.app.surface.get_at(window.spot(at))[:3]) for at in ((4, 40), (30, 26)))
    assert dark < 90 < 150 < lit


def test_a_spell_is_picked_and_cast_on_an_enemy_or_a_friend():
    red = [man(10, 10, traits=("wizard",)), man(10, 14, traits=("priest",)), man(8, 14)]
    window = window_on(Table(red, [man(18, 10, W=3)]), "magic")
    window.click(window.model("red-1"))
    window.press("Unseen Hand")
    window.point(window.model("blue-1"))
    assert "Works on 7+: 58.3%" in hint_text(window)
    window.click(window.model("blue-1"))
    window.wait()
    window.click(window.row("red-2"))
    window.press("Pilgrim's Mantle")
    window.click(window.model("red-3"))
    casts = [event for event in window.game.events if isinstance(event, SpellCast)]
    assert casts == [
        SpellCast("red-1", "blue-1", "unseen_hand"),
        SpellCast("red-2", "red-3", "pilgrims_mantle"),
    ]


def test_the_weather_is_shown_with_what_it_does():
    window = window_on(Table(scenario={"sky": {"weather": "on_event_roll"}}).given(WeatherCame(0)), "moves")
    window.point((1100, window.battle.mission.rect.top + 10))
    assert hint_text(window) == "Weather Sight ends at 12″."


def test_the_rules_panel_shows_the_options_of_this_game():
    window = Window(
        engine.new_game("gates-of-hell", seed=1, options={"hell.min_radius": 7.25, "core": "classic"})
    )
    window.key(pygame.K_F2)
    assert any("7.25″" in paragraph.text for paragraph in window.screen.chapter.paragraphs)
    window.press("Magic")
    assert any(paragraph.name == "Ember Dart" for paragraph in window.screen.chapter.paragraphs)


def test_a_line_of_the_score_sheet_leads_to_its_events_and_to_their_moment():
    game = engine.new_game("two-towers", red="tactician", blue="random", seed=1)
    engine.play_out(game)
    window = Window(game)
    window.press("Score sheet")
    row, _, entry = next(r for r in window.screen.rows if r[2].name == "Objective")
    window.click(row.center)
    assert isinstance(game.events[window.screen.story[-1][0]], GameEnded)
    window.press("Back")
    row, _, entry = next(r for r in window.screen.rows if r[2].name == "Casualties" and r[2].events)
    window.click(row.center)
    assert all(isinstance(game.events[number], ModelRemoved) for number, _, _ in window.screen.story)
    window.press("Watch")
    window.frames(80)
    replay = window.screen
    assert isinstance(replay, ReplayScreen) and not replay.playing
    assert replay.playback.state.models[game.events[entry.events[0]].model].status == "out"
    assert replay.playback.count - entry.events[0] < 12


@pytest.mark.parametrize(
    ("scenario", "blue", "steps"),
    [
        *if_wide(("gates-of-hell", "tactician", {"move"})),
        ("ice-and-fire", "human", {"token", "pass"}),
        ("two-towers", "tactician", {"discard"}),
    ],
)
def test_each_scenario_plays_to_its_score_sheet_by_mouse(scenario, blue, steps):
    window = Window(engine.new_game(scenario, blue=blue, seed=4))
    assert window.play_to_the_end() >= steps
    assert isinstance(window.screen, ResultDialog)
    assert window.battle.playback.state == window.game.state


@pytest.mark.parametrize(("zone", "is_east"), [("south-west", True), ("north-west", False)])
def test_the_chances_of_the_darkness_lie_where_no_warband_comes_from(zone, is_east):
    state = Table(scenario="gates-of-hell").given(BoundaryMarked(24, 0, 24), ZoneChosen("red", zone)).state
    assert (Risk(state)._label_place(state.light, 10)[0] > 24) == is_east


def test_the_chances_of_the_darkness_lie_clear_of_the_notice_whichever_edge_has_the_miss_marker(monkeypatch):
    places, edges, place = [], set(), Risk._label_place
    monkeypatch.setattr(Risk, "_label_place", lambda *given: places.append(place(*given)) or places[-1])
    for seed in range(1, 9):
        window = Window(
            engine.new_game("gates-of-hell", blue="random", seed=seed, options={"core": "classic"})
        )
        window.wait()
        window.press("Skip set-up")
        window.wait()
        edges.add(miss := window.game.state.miss_edge)
        assert places and all(window.spot(at)[1] > 360 and dist(at, miss) > 2 for at in places)
        places.clear()
        if edges >= {(24, 0), (24, 48)}:
            return
    raise AssertionError("the marker never lay in both the north and the south")
