import pytest

from engine.games.skirmish.actions import Charge, Shoot
from engine.games.skirmish.events import ModelRemoved, WeatherCame, WoundsLost
from engine.games.skirmish.files.charts import load_charts
from tests.tables import HAIR, Table, man, piece

FOG, RAIN, CLEAR, GALE, SNOW = map(WeatherCame, range(5))
HOUNDS, TREMOR, MARSH_LIGHT, FLIES, BELL, WIND = range(1, 7)
CHARTS = load_charts(core="classic")


@pytest.mark.parametrize(
    ("total", "name"),
    list(enumerate(["Fog"] * 2 + ["Rain"] * 2 + ["Clear"] * 3 + ["Gale"] * 2 + ["Snow"] * 2, 2)),
)
def test_gates_of_hell_rolls_the_weather_in_set_up(total, name):
    t = Table(scenario="gates-of-hell").play("weather", round=0, dice=[total // 2, total - total // 2])
    assert (t.state.weather.name, t.state.phase) == (name, "zones")


def shooting(weather, x, weapon="longbow"):
    return (
        Table([man(10, 10, weapon)], [man(x, 10), man(10, 21)][: 1 + (x > 23)])
        .given(weather)
        .play("shooting")
    )


def test_fog_ends_sight_at_12_inches():
    shot = Shoot("red-1", "blue-1", "longbow")
    assert shooting(FOG, 23).allows(shot)
    assert "Fog: sight ends at 12″" in shooting(FOG, 23 + HAIR).why_not(shot)


@pytest.mark.parametrize(
    ("weather", "x", "need"),
    [(CLEAR, 23, 4), (CLEAR, 24, 5), (RAIN, 23, 5), (RAIN, 24, 6), (GALE, 23, 4), (GALE, 23 + HAIR, 6)],
)
def test_rain_and_gale_spoil_the_aim(weather, x, need):
    t = Table([man(10, 10, "longbow")], [man(x, 10)]).given(weather).play("shooting")
    assert t.do(Shoot("red-1", "blue-1", "longbow"), dice=[1]).needs("hit") == [need]


@pytest.mark.parametrize(("dice", "rolls"), [([3], ["powder"]), ([4, 1], ["powder", "hit"])])
def test_wet_powder_fires_on_4(dice, rolls):
    t = shooting(RAIN, 15, "musket").do(Shoot("red-1", "blue-1", "musket"), dice=dice)
    assert (t.purposes, t.asks) == (rolls, "paused")


def test_snow_stops_running_but_not_charging():
    t = Table([man(10, 10), man(1, 30)], [man(19, 10)]).given(SNOW)
    assert t.play("charges").allows(Charge("red-1", "blue-1"))
    assert t.play("moves").why_not(t.path("red-2", (6, 30), run=True)) == "Snow: no running."


def fortune(red=(), blue=(), terrain=(), weather="clear", **options):
    return Table(red, blue, terrain, scenario={"sky": {"weather": weather}}, charts=CHARTS, options=options)


def test_the_roll_goes_on_until_the_event_and_the_weather_have_each_come_once():
    t = fortune(weather="on_event_roll")
    for die in (2, 5):
        assert t.play("start", dice=[die]).purposes == ["event"]
    assert t.play("start", "blue", dice=[1, WIND]).state.random_event == "warm_wind"
    assert t.play("start", dice=[1]).purposes == ["event"]
    assert t.play("start", dice=[6, 1, 1]).state.weather.name == "Fog"
    assert t.play("start").purposes == []


def test_a_6_brings_no_weather_where_it_was_rolled_before():
    assert fortune(weather="before_deployment").play("start", dice=[6]).state.weather is None


def test_without_random_events_the_roll_is_made_only_for_the_weather():
    assert fortune(weather="on_event_roll", random_events=False).play("start", dice=[1]).purposes == ["event"]
    assert fortune(random_events=False).play("start").purposes == []


def test_hounds_bite_a_standing_model_of_the_active_side_for_nobodys_points():
    red = [man(1, 1), man(3, 1, status="knocked_down"), man(5, 1)]
    t = fortune(red).play("start", dice=[1, HOUNDS, 2, 3, 6, 5])
    assert (t.needs("wound"), t.events(ModelRemoved)) == ([4, 4], [ModelRemoved("red-3", "event")])


def test_a_tremor_hits_those_near_buildings():
    red, blue = [man(14.5, 10), man(10, 14.5 + HAIR)], [man(6, 10)]
    t = fortune(red, blue, [piece("building", 10, 10, 4, 4)]).play("start", dice=[1, TREMOR, 4, 5, 1])
    assert t.needs("wound") == [5, 5]
    assert [model.status for model in t.state.models.values()] == ["standing", "standing", "stunned"]


def test_an_event_can_end_the_game():
    assert fortune().play("start", dice=[1, HOUNDS, 1, 4, 5]).ending == ("blue", "rout")


def test_the_marsh_light_holds_one_model_for_the_turn():
    t = fortune([man(1, 1), man(5, 1)]).play("start", dice=[1, MARSH_LIGHT, 2])
    assert t.play("moves").game.decision.models == ("red-1",)
    assert t.play("start", round=2).play("moves").game.decision.models == ("red-1", "red-2")


@pytest.mark.parametrize(("event", "name", "usual"), [(FLIES, "ballistic_skill", 3), (BELL, "leadership", 7)])
def test_flies_and_the_bell_trouble_everyone_for_a_turn_of_each_side(event, name, usual):
    t = fortune().play("start", "blue", dice=[1, event]).play("start", round=2)
    assert [getattr(model.profile, name) for model in t.state.on_table()] == [usual - 1] * 2
    assert [getattr(model.profile, name) for model in t.play("start", "blue").state.on_table()] == [usual] * 2


def test_the_warm_wind_heals_both_sides():
    t = fortune([man(1, 1, W=3), man(5, 1)], [man(9, 9, status="knocked_down")])
    t.given(WoundsLost("red-1", 2, 1), WoundsLost("blue-1", 1, 0)).play("start", dice=[1, WIND])
    assert [(model.wounds, model.standing) for model in t.state.on_table()] == [
        (2, True),
        (1, True),
        (1, True),
    ]
