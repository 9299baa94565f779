import json
from pathlib import Path

import pytest

import engine
from engine.core.decisions import Done
from engine.core.errors import BadInput
from engine.files.documents import Contents
from engine.games.operations.actions import LayOrder
from engine.games.operations.files.old_saves import update_save
from engine.games.operations.files.setups import load_operation
from engine.games.operations.measures import measure
from engine.games.operations.orders import BLANK
from engine.games.operations.printer import OperationsPrinter
from engine.games.operations.wording.orders import order_in_full
from engine.lab.figures import figure_of
from tests.battlefields import RED, RED_B, Battlefield, gun, squad
from tests.engine.games.operations.test_orders import BOTH, BOUND, pass_blue, steps

EXAMPLE = 'first = { both = ["move", "shoot"] }'
OLD = Path(__file__).parents[3] / "samples" / "1.0" / "operation.toml"


@pytest.fixture
def written(tmp_path):
    def write(body=EXAMPLE, name="Fire and Move", more=""):
        (path := tmp_path / "draft.toml").write_text(
            f'format = "operation"\nversion = 2\nname = "Draft"\nbased_on = "team-operations"\n{more}\n'
            f'[[order_cards]]\nname = "{name}"\n{body}',
            encoding="utf-8",
        )
        return path

    return write


def facing_blue(mission, turn=1, **options):
    red = [squad(10, 10, gun()), squad(14, 10, gun(), team=2)]
    options = {"orders": True} | options
    return Battlefield(
        red=red, blue=[squad(12, 20, W=9)], options=options, turn=turn, mission=mission
    ).begin_turn()


@pytest.mark.parametrize("edition", [8, 7])
def test_both_teams_move_and_shoot_at_the_first_card_and_neither_charges(written, edition):
    b = facing_blue(written(), edition=edition).do(LayOrder("fire_and_move", BOUND), RED)
    assert "active" in b["red-2"].flags and steps(b) == [("move", BOTH), ("shoot", BOTH)]
    pass_blue(b)
    assert b.cards[:3] == [RED, "blue-team-1", RED_B] and (b.asked, b.state.round) == ("order", 2)


def test_a_card_may_give_a_step_to_the_other_team_alone(written):
    body = 'first = { own = ["move"], other = ["shoot"] }\nsecond = { other = ["charge"] }'
    b = facing_blue(written(body)).do(LayOrder("fire_and_move", BOUND), RED)
    assert steps(b) == [("move", ("red-1",)), ("shoot", ("red-2",))]
    assert steps(pass_blue(b)) == [("charge", ("red-1",))]


def test_a_card_with_no_step_still_ends_for_the_rules(written):
    rule = '[[rules]]\nname = "Tally"\nwhen = "card_end"\ndo = "score"'
    b = pass_blue(facing_blue(written(more=rule)).do(LayOrder("fire_and_move", BOUND), RED, Done(), Done()))
    assert b.state.ledger.points == {("tally", "red"): 2, ("tally", "blue"): 1}


@pytest.mark.parametrize(("turn", "refusal"), [(2, "Fire and Move cannot be given before turn 3."), (3, "")])
def test_an_order_waits_for_its_turn(written, turn, refusal):
    b = facing_blue(written(f"from_turn = 3\n{EXAMPLE}"), turn)
    assert b.refusal(LayOrder("fire_and_move", BOUND)) == refusal


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "names no step"),
        ('first = { own = ["move", "move"] }', "“move” twice"),
        ('first = { own = ["shoot"], both = ["shoot"] }', "“shoot” twice"),
        ('first = { both = ["charge"] }\nsecond = { own = ["charge"] }', "“charge” twice"),
        ('first = { own = ["move"] }\nsecond = { other = ["move"] }', "“move” twice"),
        ('first = { own = ["dance"] }', "dance"),
    ],
)
def test_an_order_that_names_a_step_twice_or_none_is_refused(written, body, cause):
    with pytest.raises(BadInput, match=rf"draft\.toml.*order_cards.*{cause}"):
        load_operation(written(body))


@pytest.mark.parametrize(("name", "cause"), [("Blank", "cannot be called"), ("Gung Ho", "two of this name")])
def test_an_order_needs_a_name_of_its_own(written, name, cause):
    with pytest.raises(BadInput, match=cause):
        load_operation(written(name=name))


def test_each_order_says_itself(written):
    assert [order_in_full(order, 8) for order in load_operation(written())[0].order_cards] == [
        "First card: its team moves, uses psychic powers and shoots. Second card: its team moves, uses "
        "psychic powers and shoots; both teams charge.",
        "First card: both teams move. Second card: both teams use psychic powers, shoot and charge.",
        "Both cards are played at once: both teams shoot. Left out: moving, psychic powers and charging. "
        "Not before turn 2.",
        "First card: both teams move and shoot. Second card: nothing happens. Left out: psychic powers and "
        "charging.",
    ]


def test_a_fourth_order_is_printed_and_counted_in_the_lab(written):
    game = engine.new_game(path := written(name="<b>Fire</b>"), seed=1)
    assert [card.name for card in OperationsPrinter().cards(game.setup)].count("<b>Fire</b>") == 2
    b = facing_blue(path, turn=5).do(LayOrder("bfireb", BOUND), RED).until()
    found = measure(b.game)[0]
    assert (found["order:<b>Fire</b>"], found["order:Gung-Ho!"]) == ((1, 1), (0, 1))
    assert figure_of("order:<b>Fire</b>").name == "Order: <b>Fire</b>"


@pytest.mark.parametrize(("body", "is_laid"), [(EXAMPLE, True), ('first = { both = ["psychic"] }', False)])
def test_the_tactician_weighs_an_order_by_its_steps(written, body, is_laid):
    gunners = [squad(10 * team, 10, gun(shots=4), count=5, team=team) for team in (1, 2)]
    path = written(body, more='without = ["Gung-Ho!", "Go-Go-Go!", "Hold the Line"]')
    b = Battlefield(red=gunners, blue=[squad(10, 36, count=10)], options={"orders": True}, mission=path)
    assert b.begin_turn().bot() == (LayOrder("fire_and_move", BOUND) if is_laid else BLANK)


def test_a_file_of_version_1_has_the_authors_orders_and_keeps_its_options(tmp_path):
    assert load_operation(OLD)[0].order_cards == load_operation("team-operations")[0].order_cards
    option = '\n[[options]]\nkey = "hold"\nsets = "orders.hold_from_turn"\nchoices = [4, 1]\ntext = "When."\n'
    text = OLD.read_text("utf-8").replace("hold_from_turn = 2", "hold_from_turn = 4") + option
    (path := tmp_path / "old.toml").write_text(text, encoding="utf-8")
    assert load_operation(path)[0].order("hold_the_line").from_turn == 4
    assert load_operation(path, {"hold": 1})[0].order("hold_the_line").from_turn == 1
    assert load_operation(path, {"activation": "whole_army"})[0].turn.grain == "army"


def test_a_save_of_version_1_keeps_its_way_of_activating_and_its_turn_for_holding_the_line():
    data = Contents(json.loads(OLD.with_name("eighth.inchwise").read_bytes()))
    data.version, stored = 1, data["setup"]["scenario"]
    stored["turn"]["activation"], stored["orders"]["hold_from_turn"] = "whole_army", 3
    update_save(data)
    scenario = data["setup"]["scenario"]
    assert (scenario.turn.grain, scenario.order_cards[2].from_turn) == ("army", 3)
