"""Team Operations in the window, by posted mouse events."""

from math import dist

import pygame
import pytest

import engine
from engine.bots.seats import question_for
from engine.core.decisions import SECRET, Choose, Done
from engine.core.events import ActionTaken
from engine.games.bots import BOTS
from engine.games.narration import narrate
from engine.games.operations.actions import Allocate, Embark, LayOrder, MoveUnit, Reserve
from engine.games.operations.events import ModelRemoved
from engine.games.operations.measuring import unit_gap
from engine.games.operations.orders import BLANK
from engine.games.operations.phases.transports import check_seats
from scenes.games.operations.help import OperationsHelp
from scenes.games.operations.secrets import LaidOrders, OrderDialog
from scenes.games.operations.table import is_spent
from scenes.play.dialogs.result import ResultDialog
from scenes.play.dialogs.rules import RulesDialog
from scenes.play.dialogs.secrets import Curtain
from scenes.screens.replay import ReplayScreen
from tests.engine.games.test_same_rules import begun
from tests.operations_window import OperationsWindow

pytestmark = pytest.mark.slow


def window_when(wanted, blue="tactician", **more):
    """Bots play every seat, with no orders, until `wanted(state, decision)` holds for Red."""
    for seed in range(1, 9):
        game = engine.new_game("team-operations", blue=blue, seed=seed, **more)
        while game.decision and not (game.decision.side == "red" and wanted(game.state, game.decision)):
            game.apply(BLANK if game.decision.kind == "order" else BOTS["tactician"](*question_for(game)))
        if game.decision:
            window = OperationsWindow(game)
            window.wait()
            return window
    raise AssertionError("no game came to that")


def kind(name):
    return lambda state, decision: decision.kind == name


def mob(state, decision):
    units = (state.units[unit] for unit in decision.units) if decision.kind == "move" else ()
    return next((unit for unit in units if unit.on_table and len(unit.models) == 30), None)


def places(state, unit):
    return {model: state.models[model].position for model in unit.models}


def last_action(game):
    return [event.action for event in game.events if isinstance(event, ActionTaken)][-1]


def test_a_mob_moves_in_one_drag_and_no_model_goes_beyond_its_move():
    window = window_when(mob)
    unit = mob(window.game.state, window.game.decision)
    before, start = places(window.game.state, unit), window.unit(unit.id)
    window.drag(start, (start[0], start[1] - 200))
    after = places(window.game.state, unit)
    assert max(dist(before[model], after[model]) for model in before) <= 5 + 1e-6
    assert sum(after[model][1] - before[model][1] for model in before) / len(before) > 2.5


def test_one_model_is_adjusted_after_the_move_and_one_undo_takes_back_both():
    window = window_when(mob)
    game = window.game
    unit = mob(game.state, game.decision)
    before, start, count = places(game.state, unit), window.unit(unit.id), game.state.decisions
    window.drag(start, (start[0], start[1] - 25))
    window.wait()
    moved = places(game.state, unit)
    front = max(moved, key=lambda model: moved[model][1])
    goal = moved[front][0], moved[front][1] + 0.8
    window.drag(window.model(front), window.spot(goal))
    window.wait()
    adjusted = places(game.state, unit)
    assert [model for model in moved if dist(moved[model], adjusted[model]) > 1e-6] == [front]
    assert adjusted[front] == pytest.approx(goal, abs=0.1)
    assert game.state.decisions == count + 1
    window.press("Undo")
    assert places(game.state, unit) == before


def test_a_model_dragged_out_of_coherency_is_refused_with_the_reason():
    window = window_when(mob)
    unit = mob(window.game.state, window.game.decision)
    start = window.unit(unit.id)
    window.drag(start, (start[0], start[1] - 14))
    window.wait()
    moved = places(window.game.state, unit)
    front = max(moved, key=lambda model: moved[model][1])
    window.drag(window.model(front), window.spot((moved[front][0], moved[front][1] + 12)))
    assert places(window.game.state, unit) == moved
    assert "″" in window.notice


def test_a_click_on_a_card_activates_its_team():
    window = window_when(lambda state, decision: decision.kind == "card" and len(decision.choices) == 3)
    window.click(window.card("red-team-2"))
    assert last_action(window.game) == Choose("red-team-2")
    assert window.game.state.acting == ("red-team-2",)


def test_a_unit_is_put_in_reserve_and_the_next_comes_to_hand():
    window = window_when(kind("deploy"))
    first = window.tool.held[0]
    window.press("Reserve")
    window.wait()
    assert last_action(window.game) == Reserve(first)
    assert window.tool.held not in ([], [first])


def test_an_order_is_laid_behind_the_curtain_and_the_screen_does_not_give_it_away():
    pictures = []
    for order in ("Gung-Ho!", None):
        window = window_when(kind("order"), blue="human")
        assert isinstance(window.screen, Curtain)
        window.main_button()
        assert isinstance(window.screen, OrderDialog)
        for label in (order, "Team 1", "Team 3", "Lay the order") if order else ("Lay a blank",):
            window.press(label)
        window.wait()
        if isinstance(window.screen, Curtain):
            window.press("Not now")
        window.point((640, 20))
        window.frames(40)
        assert window.battle.playback.state.orders["red"].order == SECRET
        assert window.game.state.orders["red"].teams == (("red-team-1", "red-team-3") if order else ())
        pictures.append(pygame.image.tobytes(window.app.surface, "RGB"))
    assert pictures[0] == pictures[1]
    window.click(window.card(side="red"))
    window.main_button()
    assert isinstance(window.screen, LaidOrders)


def test_the_pointer_ends_in_the_same_place_after_an_order_and_after_a_blank():
    window = window_when(kind("order"), blue="human")
    window.main_button()
    window.press("Gung-Ho!")
    window.press("Gung-Ho!")
    assert "Lay a blank" in window.labels
    places = []
    for labels in (("Lay a blank",), ("Gung-Ho!", "Team 1", "Team 3", "Lay the order")):
        window = window_when(kind("order"), blue="human")
        window.main_button()
        for label in labels:
            window.press(label)
        places.append(window.at)
    assert dist(*places) < 10


def test_the_table_does_not_feel_the_pointer_through_a_secret_choice():
    window = window_when(kind("order"), blue="human")
    window.main_button()
    window.press("Gung-Ho!")
    assert window.battle.table.camera.viewport.collidepoint(window.at)
    assert window.battle.on_table is None


@pytest.mark.parametrize("order", ["gung_ho", "go_go_go"])
def test_a_team_that_waits_for_the_second_card_of_its_order_is_not_dimmed(order):
    game = window_when(kind("order")).game
    game.apply(LayOrder(order, ("red-team-1", "red-team-2")))
    for card in ("red-team-1", None):
        while not (game.decision.side == "red" and game.decision.kind == "card"):
            game.apply(BOTS["tactician"](*question_for(game)))
        if card:
            game.apply(Choose(card))
    assert not any(is_spent(game.state, unit) for unit in game.state.units_of(["red-team-1"]))
    window = OperationsWindow(game)
    window.wait()
    assert "binds teams 1 and 2" in window.tool.prompt().text


def test_the_team_that_has_just_acted_is_dimmed_while_the_next_card_is_chosen():
    state = window_when(lambda state, decision: decision.kind == "card" and state.played).game.state
    assert all(is_spent(state, unit) for unit in state.units_of(state.played))


def test_a_squad_held_outside_the_zone_is_told_so():
    def squads(state, decision):
        units = decision.units if decision.kind == "deploy" else ()
        return [unit for unit in units if len(state.units[unit].models) > 1]

    window = window_when(squads)
    window.pick(squads(window.game.state, window.game.decision)[0])
    window.click(window.spot((24, 30)))
    assert "outside your zone" in window.notice


def test_a_stray_click_keeps_the_proposed_arrival():
    window = window_when(kind("deploy"))
    window.press("Reserve")
    game = window.game
    while not (game.decision.side == "red" and game.decision.kind == "arrive"):
        game.apply(BOTS["tactician"](*question_for(game)))
    window = OperationsWindow(game)
    window.wait()
    window.click(window.spot((24, 30)))
    assert "edge" in window.notice
    assert window.tool.draft == game.decision.choices[0]


def test_a_spoilt_charge_move_can_be_started_again():
    window = window_when(lambda state, decision: decision.kind == "charge_move" and len(decision.choices) > 1)
    proposal = window.game.decision.choices[0]
    window.drag(window.spot(proposal.strides[0].path[-1]), window.spot((47, 1)))
    assert "As shown" not in window.labels
    window.press("Start again")
    assert window.tool.draft == proposal


def test_a_unit_that_stops_short_of_its_transport_says_that_it_did_not_embark():
    def far_apart(state, decision):
        units = [state.units[unit] for unit in decision.units] if decision.kind == "move" else []
        return [
            (unit.id, ride.id)
            for unit in units
            for ride in state.on_table("red")
            if unit.on_table and not check_seats(state, Embark(unit.id, ride.id))
            if unit_gap(state, unit, ride) > 10
        ]

    window = window_when(far_apart)
    unit, ride = far_apart(window.game.state, window.game.decision)[0]
    window.drag(window.unit(unit), window.unit(ride))
    window.wait()
    assert "did not embark" in window.notice
    assert "from the transport" in window.notice


def test_a_unit_that_got_out_does_not_waste_its_move_on_getting_in_again():
    def riders(state, decision):
        return [u for u in decision.units if state.units[u].transport] if decision.kind == "move" else []

    window = window_when(riders)
    unit = window.game.state.units[riders(window.game.state, window.game.decision)[0]]
    ride = unit.transport
    window.pick(unit.id)
    x, y = window.game.state.models[f"{ride}.1"].position
    window.click(window.spot((x, y + 4)))
    window.wait()
    assert window.game.state.units[unit.id].on_table
    window.drag(window.unit(unit.id), window.unit(ride))
    assert "cannot get in again" in window.notice
    assert "moved" not in window.game.state.units[unit.id].flags


def test_hold_the_line_cannot_be_picked_in_turn_one():
    window = window_when(kind("order"))
    window.press("Give an order…")
    assert "Gung-Ho!" in window.labels
    assert "Hold the Line" not in window.labels


def test_the_tooltip_says_why_a_model_has_or_lacks_a_field():
    window = window_when(kind("card"))
    texts, badged = set(), set()
    for unit in window.game.state.on_table("red"):
        window.point(window.unit(unit.id))
        texts |= set(window.screen.hint().lines)
        badged |= {sign.text for sign in window.screen.hint().signs}
    assert any(text.startswith("Has Force field: glued on") for text in badged - texts)
    assert "Lacks Force field: it is inactive, and was out of range when the turn began." in texts


def test_pointing_at_a_target_gives_the_odds_and_a_click_fires():
    window = window_when(lambda state, decision: decision.kind == "shoot" and decision.choices[0] != Done())
    shot = window.game.decision.choices[0]
    window.put_down()
    window.pick(shot.unit)
    window.point(window.unit(shot.target))
    assert window.screen.hint().title.startswith(f"Shoot {window.game.state.units[shot.target].name}")
    assert window.screen.hint().figures
    count = len(window.game.events)
    window.click(window.at)
    fired = window.game.events[count].action
    assert (fired.unit, fired.target) == (shot.unit, shot.target)


def unhurt_casualties(state, decision):
    if decision.kind != "allocate":
        return False
    models = state.members(state.units[decision.units[0]])
    return len(models) > 3 and all(
        model.on_table and model.wounds == model.profile.wounds for model in models
    )


def test_the_player_may_pick_another_casualty():
    window = window_when(unhurt_casualties)
    spared = window.game.decision.choices[0].models[-1]
    window.click(window.model(spared))
    count = len(window.game.events)
    window.press("Take the losses")
    action = window.game.events[count].action
    assert isinstance(action, Allocate)
    assert action.models[0] == spared


def test_an_attack_is_not_called_harmless_while_its_losses_are_being_chosen():
    window = window_when(unhurt_casualties)
    going_on = window.battle.playback.story.passages[-1]
    assert going_on.kind in ("shoot", "strike", "hit") and "no harm" not in going_on.line.text
    assert window.battle.recap()[-1] == going_on


def test_routine_steps_can_be_left_to_the_bot_for_good():
    window = window_when(kind("allocate"))
    window.press("Always for me")
    window.wait()
    assert window.app.settings.routine == "automatic"
    assert window.game.decision.kind not in window.battle.stage.routine


def test_a_charge_move_is_proposed_and_taken_as_shown():
    window = window_when(lambda state, decision: decision.kind == "charge_move" and len(decision.choices) > 1)
    proposal, count = window.game.decision.choices[0], len(window.game.events)
    window.press("As shown")
    assert isinstance(proposal, MoveUnit)
    assert window.game.events[count].action == proposal


def test_when_the_bid_runs_out_what_is_left_goes_into_reserve():
    window = window_when(kind("deploy"), red=["human", "tactician"], blue=["tactician"] * 2)
    state = window.game.state
    window.battle.clocks["red"] = 60 * state.bids["red"] - 2
    window.frames(10)
    assert {unit.where for unit in state.units.values() if unit.player == "red"} == {"waiting"}
    window.frames(10)
    assert {unit.where for unit in state.units.values() if unit.player == "red"} == {"reserve"}
    assert "Time is up" in window.notice


def test_the_help_and_the_rules_are_those_of_this_game():
    window = window_when(kind("objective"))
    window.press("Help")
    assert isinstance(window.screen, OperationsHelp)
    window.press("Back")
    window.press("Rules")
    assert isinstance(window.screen, RulesDialog)
    assert any("Orders" in label for label in window.labels)


def test_a_whole_game_by_gestures_ends_on_the_score_sheet_and_can_be_watched():
    window = OperationsWindow(engine.new_game("team-operations", blue="tactician", seed=3))
    met = window.play_to_the_end()
    assert met >= {
        "objective",
        "deploy_team",
        "deploy",
        "order",
        "card",
        "move",
        "shoot",
        "charge",
        "allocate",
    }
    assert isinstance(window.screen, ResultDialog)
    window.press("Watch it again")
    assert isinstance(window.screen, ReplayScreen)
    window.press("Turn ›")
    assert window.screen.playback.state.round == 2


def test_the_models_that_a_unit_loses_in_a_row_share_a_line_of_the_log():
    window = window_when(mob)
    game, playback = window.game, window.battle.playback
    unit = mob(game.state, game.decision)
    boys = [model for model in unit.models if game.state.models[model].name == "Boy"]
    causes = ["shooting"] * 3 + ["morale"] * 2
    playback.show_only([*game.events, *map(ModelRemoved, boys, causes)])
    playback.seek(len(playback.events))
    told = ["3 × Boy fall, leaving 27", "Slugga Boyz: 2 × Boy flee, leaving 25"]
    assert [line.text for line in playback.lines[-2:]] == told
    assert [line.text for line in narrate(game.setup, playback.events)][-2:] == told
    playback.seek(len(game.events) + 1)
    assert playback.lines[-1].text == "Boy falls, leaving 29"


def test_a_rule_asks_for_an_edge_and_for_a_model(tmp_path):
    rules = """
        [[places]]
        name = "the road"
        kind = "edge"
        which = "chosen"
        by = "red"
        [[rules]]
        name = "Courier"
        when = "after_deployment"
        do = { kind = "tag", name = "Courier", who = { side = "red", pick = "chosen", by = "red" } }
    """
    window = OperationsWindow(game := begun("operations", rules, tmp_path))
    window.wait()
    window.press("East")
    assert game.state.ledger.chosen == {"the_road": (3,)}
    while game.decision.kind != "pick":
        game.apply(BOTS["tactician"](*question_for(game)))
    window = OperationsWindow(game)
    window.wait()
    window.click(window.model(model := game.decision.models[-2]))
    assert [m.id for m in game.state.models.values() if m.tags] == [model]
