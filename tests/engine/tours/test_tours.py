import pytest

import assets
from engine.bots import seats
from engine.core.errors import BadInput
from engine.core.events import GameEnded
from engine.files.content import catalogue
from engine.games.bots import BOTS
from engine.games.registry import game_of
from engine.games.skirmish.words import boundary
from engine.tours.finding import check_tour, tour_for

pytestmark = pytest.mark.slow

SCENARIOS = sorted(path.stem for path in (assets.ROOT / "tours").glob("*.toml"))


def changed(tmp_path, tour, old, new):
    text = catalogue("tour")[tour].read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "mine.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_tour_plays_to_a_score_and_every_step_proves_its_rule(name):
    performance = tour_for(name)
    scenes = list(performance.scenes())
    assert [scene.step for scene in scenes] == list(performance.tour.steps)
    assert all(step.until or step.expect for step in performance.tour.steps[:-1])
    assert isinstance(scenes[-1].game.events[scenes[-1].end - 1], GameEnded)
    for scene in scenes:
        assert game_of(performance.setup, scene.game.events).notice is None


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_tour_holds_when_the_bot_sets_up_quite_differently(name, monkeypatch):
    monkeypatch.setitem(BOTS, seats.HELPER, BOTS["random"])
    performance = tour_for(name)
    assert len(list(performance.scenes())) == len(performance.tour.steps)


def test_a_tour_fails_when_its_rule_is_broken(monkeypatch):
    monkeypatch.setattr(boundary, "take_out", lambda *_: None)
    with pytest.raises(BadInput, match=r"steps\[5\].expect\[1\]: model_removed .* did not happen"):
        list(tour_for("gates-of-hell").scenes())


def test_the_glue_is_really_tested(tmp_path):
    path = changed(tmp_path, "team-operations", "to = [21, 33]", "to = [27, 33]")
    with pytest.raises(BadInput, match="no field is glued"):
        check_tour(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("search = [4]", "search = [1]", r"steps\[5\].expect\[1\]: token_gained .* did not happen"),
        ('"search", model', '"serch", model', r"steps\[4\].do\[3\].type: .*did you mean search"),
        ('show = ["towers"]', 'show = ["towrs"]', r"steps\[1\].show: .*did you mean towers"),
        ('after = "found"', 'after = "fond"', r"steps\[7\].after: .*did you mean found"),
        ('who = "red-4", at', 'who = "red-40", at', r"steps\[4\].do\[1\].who: unknown model"),
        ('"walk", who = "red-4"', '"walk", who = "red-40"', r"steps\[4\].do\[2\].who: unknown model"),
        ("at = [36, 30]", "at = [136, 30]", r"steps\[4\].do\[1\]: .*never became possible"),
        (", at = [36, 30]", "", r"steps\[4\].do\[1\]: at is missing"),
        ("version = 2", "version = 3", "from a newer Inchwise"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
        check_tour(changed(tmp_path, "two-towers", old, new))


def test_a_scenario_of_ones_own_gets_a_basic_tour_even_under_a_shipped_name(home):
    (folder := home / "scenarios").mkdir(parents=True)
    example = assets.ROOT.parent / "docs" / "examples" / "night-at-the-gate.toml"
    (folder / "two-towers.toml").write_bytes(example.read_bytes())
    scenes = list(tour_for("two-towers").scenes())
    assert {"Deployment", "The wall", "How to win", "Darkness"} <= {scene.step.title for scene in scenes}
    assert scenes[-1].game.outcome
    assert scenes[-1].game.setup.scenario.name == "Night at the Gate"


@pytest.mark.parametrize("name", ["troll-bridge", "hidden-treasure", "surprise-attack"])
def test_a_basic_tour_says_each_rule_and_plays_to_a_score(name):
    scenes = list((performance := tour_for(name)).scenes())
    book = performance.setup.scenario.book
    told = {entry.name for entry in (*book.lasting, *book.errands, *book.rules_at.get("turn_start", ()))}
    assert told and told <= {scene.step.title for scene in scenes}
    assert isinstance(scenes[-1].game.events[scenes[-1].end - 1], GameEnded)
