"""What a click will do is plain before it is made, and what it lands on has not moved."""

import pytest

import engine
from engine.bots.seats import level_name
from engine.games.operations.game import OperationsGame
from engine.games.skirmish.actions import Charge
from engine.games.skirmish.events import ChargeIntercepted, RandomEventStruck
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.wording.gauges import gauges
from engine.games.skirmish.wording.log import line_for
from scenes.games.skirmish.campaign.builder import BuilderScreen
from scenes.games.skirmish.stage import SkirmishStage
from scenes.ui.chips import Slots
from tests.battlefields import Battlefield, squad
from tests.campaign_window import CampaignWindow
from tests.operations_window import OperationsWindow
from tests.scenes.games.operations.test_team_builder import Builder
from tests.tables import Table, man, piece
from tests.window import Window, window_on

pytestmark = pytest.mark.slow


def test_the_shop_keeps_its_place_however_much_is_bought():
    window = CampaignWindow()
    window.app.show(BuilderScreen(window.app, lambda name: None))
    window.frames()

    def places(ending=""):
        return {
            chip.label: tuple(box) for box, chip in window.screen.chips.drawn if chip.label.endswith(ending)
        }

    shop = {label: box for label, box in places().items() if ", " in label}
    for label in ("Axe, 5", "Bow, 10", "Shield, 5", "Helmet, 5"):
        window.chip(label)
    bought = places("×")
    assert len(shop) > 20 and shop.items() <= places().items() and len(bought) == 4
    window.chip(next(iter(bought)))
    assert len(places("×")) == 3 and places("×").items() <= bought.items()


def test_a_gap_in_a_list_closes_only_when_the_pointer_has_left():
    slots = Slots()
    slots.arrange(["axe", "bow", "axe"], False)
    assert slots.arrange(["axe", "axe", "club"], True) == ["axe", None, "axe", "club"]
    assert slots.arrange(["axe", "axe", "club"], False) == ["axe", "axe", "club"]


def test_the_team_builders_cards_stay_put_as_units_are_moved():
    window = Builder()
    window.press("2000")
    window.press_nth("Teams…", 0)
    before = window.screen.cards()
    for unit in [unit for unit in window.screen.army.units if unit.team == 1][:2]:
        window.move(unit.name, 5)
        assert window.team_of(unit.name) == 5
    assert [card.topleft for card in window.screen.cards().values()] == [
        card.topleft for card in before.values()
    ]


def test_a_refusal_leads_with_what_is_wrong_and_ends_with_its_rule():
    window = window_on(Table([man(10, 10)], [man(40, 40)], [piece("building", 16, 10, 4, 4)]), "moves")
    window.hold(window.model("red-1"), window.spot((16, 10)))
    hint = window.tool.hint
    assert hint.title.startswith("The base overlaps the building") and hint.footnote.startswith("Terrain")


def test_every_interceptor_has_a_button():
    blue = [man(17, 10), man(13, 11.8), man(13, 8.2), man(14.5, 11.8)]
    window = window_on(Table([man(10, 10)], blue), "charges")
    window.battle.act(Charge("red-1", "blue-1"))
    window.settle()
    assert {"Blue 2", "Blue 3", "Blue 4"} <= set(window.labels)
    window.press("Blue 4")
    assert any(isinstance(each, ChargeIntercepted) and each.by == "blue-4" for each in window.game.events)


def test_the_zones_are_shown_to_whoever_chooses_to_deploy_first_or_second():
    game = SkirmishGame(Table(seed=1).setup)
    assert game.decision.kind == "deploy_order"
    window = Window(game)
    window.wait()
    assert sorted(tuple(map(round, wash.region.bounds)) for wash in window.tool.ground.children[:2]) == [
        (0, 0, 48, 6),
        (0, 42, 48, 48),
    ]


def test_an_events_banner_names_its_victim():
    def struck(seed):
        t = Table([man(10, 10)], [man(40, 40)], seed=seed, options={"random_events": True}).play("start")
        return t.state, [each for each in t.game.events if isinstance(each, RandomEventStruck)]

    state, (event,) = next(found for found in map(struck, range(200)) if found[1])
    assert "befalls Red 1" in line_for(state, event).text and type(event) in SkirmishStage.headlines


def test_a_charge_that_cannot_fail_asks_for_no_roll():
    field = Battlefield(red=[squad(10, 10)], blue=[squad(12.5, 10), squad(10, 15)]).play("charge")
    window = OperationsWindow(OperationsGame(field.setup, field.game.events))
    window.wait()
    for unit, line in (("blue-1", "Any roll reaches"), ("blue-2", "Needs 3 on 2D6")):
        window.point(window.unit(unit))
        assert window.tool.hint.lines[0].startswith(line)


def test_the_window_calls_a_bot_by_its_level():
    assert [level_name(seat) for seat in ("tactician", "human")] == ["Normal bot", "human"]


def test_no_two_gauges_have_one_name():
    names = [gauge.name for gauge in gauges(engine.new_game("two-towers", seed=1).state)]
    assert sorted(names) == sorted(set(names))
    assert "Treasure" in names
