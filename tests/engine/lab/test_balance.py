"""The search for the fairest game, in made-up games and in a planted scenario."""

import json
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.state import SIDES, opponent
from engine.games.setups import load_plan, paths_of
from engine.lab.balance import offers, summary
from engine.lab.balance.report import write_balance_report
from engine.lab.balance.search import Balance, Trial, balance_of
from engine.lab.job import Seating
from engine.lab.measures import _results
from engine.lab.records import Record
from engine.lab.running import Run
from engine.lab.setting_names import setting_name, setting_told
from engine.lab.varying import Wanted
from engine.lab.workers import Workers, workers
from engine.text.locales import speaking
from tests.planted import UNEVEN, planted
from tests.test_promises import said
from tests.written import rule, scenario_file

GATE = Wanted("battle-at-the-gate", {side: ["random"] for side in SIDES}, {side: [] for side in SIDES}, {})


@cache
def search_of(key, *values):
    return balance_of(GATE.setup(), [(key, values)], GATE.setup_with, 1)


def made_up(chances, games, seed=1, key="gate.width"):
    """Each value has the chance that the first side wins a decided game, and that nobody wins."""
    like = search_of(key, *map(str, range(1, len(chances) + 1)))
    balance, rng, played = Balance(like.job, like.tried, like.given, like.setups), Random(seed), []
    while balance.games < games:
        played.append(game := balance.ahead()[0])
        (wins, nobody), first = chances[game[0]], rng.choice(SIDES)
        winner = None if rng.random() < nobody else first if rng.random() < wins else opponent(first)
        record = Record(*game, 0, winner=winner, first=first, score=dict.fromkeys(SIDES, 0))
        record.figures = _results(record, Seating(game[1] % 2 == 1, False), False)
        balance.add([record])
    return balance, played


SLOPE = [(0.95, 0), (0.85, 0), (0.7, 0), (0.5, 0), (0.3, 0), (0.5, 0.4), (0.1, 0), (0.5, 1)]


@pytest.mark.slow
def test_the_fairest_is_mostly_found_and_gets_the_most_games():
    runs = [made_up(SLOPE, 600, seed)[0] for seed in range(20)]
    assert sum(run.best == 3 for run in runs) >= 18
    games = [sum(run.searched[value].games for run in runs) for value in range(len(SLOPE))]
    assert games[3] > games[2] > 2 * games[6] > 0


def between_unequals(goes_first, wins, seed=1):
    """For each of two values: how often Red goes first, and how often it wins when first and when second."""
    like = search_of("gate.width", "1", "2")
    balance, rng = Balance(like.job, like.tried, like.given, like.setups), Random(seed)
    while balance.games < 2000:
        game = balance.ahead()[0]
        first = "red" if rng.random() < goes_first[game[0]] else "blue"
        winner = "red" if rng.random() < wins[game[0]][first == "blue"] else "blue"
        record = Record(*game, 0, winner=winner, first=first, score=dict.fromkeys(SIDES, 0))
        record.figures = _results(record, Seating(game[1] % 2 == 1, False), False)
        balance.add([record])
    return balance


@pytest.mark.slow
@pytest.mark.parametrize(("goes_first", "least"), [(0.8, 10), (0.9, 9), (0.95, 8)])
def test_the_fairest_is_not_the_one_whose_first_turn_makes_up_for_a_weak_force(goes_first, least):
    # The less often Blue goes first, the more often the search gives up on the right value by bad luck.
    runs = [between_unequals((goes_first, 0.8), ((0.25, 0.25), (0.4, 0.1)), seed) for seed in range(10)]
    assert len(right := [run for run in runs if run.best == 0]) >= least
    assert "went first more often than the other" in summary.verdict(right[0])[0]


@pytest.mark.parametrize(("wins", "is_told"), [(1.0, True), (0.5, False)])
def test_an_even_game_between_unequal_forces_names_the_stronger(wins, is_told):
    told = summary.verdict(between_unequals((0.8, 0.8), [(wins, wins)] * 2))[0]
    assert "That is even" in told
    assert ("Reikland Free Company won 100% of the decided games; to even the two" in told) is is_told
    assert ("Apart from that" in told) is is_told


def test_a_variants_summary_leaves_out_what_stays_as_it_was():
    varied = [("gate.width", ["2", "1"]), ("gate.round_cap", ["0", "9"])]
    assert (
        summary.scenario_changes(balance_of(GATE.setup(), varied, GATE.setup_with, 1))
        == "Width of the gate = 2"
    )


def test_no_game_is_played_twice_and_the_fresh_seeds_are_none_of_the_searchs():
    balance, played = made_up(SLOPE, 300)
    searched = set(range(max(trial.games for trial in balance.searched)))
    fresh = [number for variant, number in played if variant == balance.best and number not in searched]
    assert len(set(played)) == 300
    assert len(fresh) == summary.as_json(balance)["confirmed"]["games"] > 0


def test_a_game_that_nobody_wins_is_less_fair_than_one_that_is_lopsided():
    balance, _ = made_up([(0.5, 1), (1, 0)], 100)
    assert summary.as_json(balance)["best"] == {"gate.width": 2}
    assert "That is probably still not a fair game" in summary.verdict(balance)[0]
    assert summary.verdict(balance)[1].startswith("As it stands, with Width of the gate = 1")


@pytest.mark.parametrize(
    ("games", "words"),
    [
        (0, "No game has been played"),
        (3, "not been tried on fresh seeds"),
        (60, "more fresh games"),
        (1200, "That is even"),
    ],
)
def test_the_verdict_says_how_sure_it_is(games, words):
    assert words in summary.verdict(made_up([(1, 0), (0.5, 0)], games)[0])[0]


def test_there_is_something_to_save_unless_the_game_is_best_as_it_stands():
    assert summary.why_not_to_save(made_up([(1, 0), (0.5, 0)], 80)[0]) == ""
    assert "as it stands" in summary.why_not_to_save(made_up([(0.5, 0), (1, 0)], 80)[0])
    of_a_force, _ = made_up([(1, 0), (0.5, 0)], 80, key="red.captain.ws")
    assert summary.why_not_to_save(of_a_force) == ""
    assert "has Reikland Free Company: Captain WS = 2." in summary.verdict(of_a_force)[0]
    assert summary.scenario_changes(of_a_force) == ""
    assert summary.scenario_changes(made_up([(1, 0), (0.5, 0)], 80)[0]) == "Width of the gate = 2"
    assert summary.settings_told(of_a_force).endswith("--set red.captain.ws=2")
    assert ("red_wins" in of_a_force.keys, "red_wins" in search_of("gate.width", "1", "2").keys) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("varied", "cause"),
    [
        ([("gate.width", "12"), ("Gate.Width", "34")], "varied twice"),
        ([(key, "12345") for key in "abc"], "125 combinations"),
        ([("gate.widht", "12")], "did you mean"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused(varied, cause):
    with pytest.raises(BadInput, match=cause):
        balance_of(GATE.setup(), varied, GATE.setup_with, 1)


@pytest.mark.slow
def test_a_search_depends_neither_on_the_workers_nor_on_a_stop(tmp_path):
    game = planted(tmp_path, UNEVEN, "random")

    def run(**more):
        return Run(balance_of(game.setup(), [("old_favour.to", "123")], game.setup_with, 1, 60), **more)

    alone, first = run().play(Workers()), run()
    for journal in first.journal.path.parent.glob("*.jsonl"):
        journal == first.journal.path or journal.unlink()
    first.play(Workers(), lambda: setattr(first, "stopping", first.results.games == 25))
    with workers(2) as team:
        resumed = (second := run(resume=True)).play(team)
    assert second.resumed == 25
    assert summary.as_json(resumed) | {"seconds": 0} == summary.as_json(alone) | {"seconds": 0}


@pytest.mark.slow
def test_the_command_undoes_a_planted_imbalance_and_saves_a_variant_over_no_other(tmp_path):
    game = planted(tmp_path, UNEVEN)
    forces = "--red-force", *game.forces["red"], "--blue-force", *game.forces["blue"]
    varied = "--vary", "omens.need=1,4", "--vary", "old_favour.to=1,2"
    command = "balance", game.scenario, *forces, *varied, "--games", 90, "--jobs", 1, "--save", "--json"
    first, second = (json.loads(said(*command, "--red", "random", "--blue", "random")) for _ in range(2))
    assert first["best"] == {"omens.need": 4, "old_favour.to": 1}
    assert first["confirmed"]["figures"]["nobody_wins"]["value"] == 0
    assert [load_plan(*each["saved"]).name for each in (first, second)] == [
        "Planted, variant 1",
        "Planted, variant 2",
    ]
    saved = paths_of(game._replace(scenario=first["saved"][0]).setup())
    assert saved["summary"].startswith("A variant of Planted, with ") and " 4+" in saved["summary"]
    assert (saved["omens.need"], saved["old_favour.to"]) == (4, "1")


def test_the_report_has_the_verdict_and_every_value_and_replaces_only_its_like(tmp_path):
    balance, _ = made_up([(1, 0), (0.5, 0)], 80)
    for _ in range(2):
        write_balance_report(balance, page := tmp_path / "fair.html")
    text = page.read_text("utf-8")
    assert summary.verdict(balance)[0] in text
    assert '<tr class="found"><td>2</td>' in text
    assert "<tr><td>1</td>" in text
    assert json.loads(page.with_suffix(".json").read_text())["best"] == {"gate.width": 2}
    page.with_suffix(".json").write_text("[]")
    with pytest.raises(BadInput, match="another kind"):
        write_balance_report(balance, page)


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("tasks.draw", "Task cards: Cards drawn"),
        ("meteors.strength", "Meteors: … template on the centre takes a Strength [3] hit"),
        ("meteors.dice", "Meteors: on a [D6] roll of 6+"),
        ("meteors.need", "Meteors: on a D6 roll of [6+]"),
        ("meteors.on", "Meteors: In play"),
    ],
)
def test_a_value_goes_by_its_label_or_its_rules_words_in_the_list_and_in_the_answer(key, name):
    setup = GATE._replace(scenario="gates-of-hell").setup()
    assert offers.of_the_scenario(setup)[key].name == setting_name(setup, key) == name


@pytest.mark.parametrize(
    ("key", "value", "told"),
    [
        ("meteors.need", "4", "“Meteors: on a D6 roll of 4+”"),
        ("meteors.need", "4+", "“Meteors: on a D6 roll of 4+”"),
        ("darkness.by", "D6+1", "“Darkness: the boundary closes in by D6+1″”"),
        ("tasks.draw", "2", "Task cards: Cards drawn = 2"),
        ("blue.boss.ws", "5", "Orc Raiders: Boss WS = 5"),
    ],
)
def test_the_answer_quotes_a_rule_as_it_would_then_read(key, value, told):
    assert setting_told(GATE._replace(scenario="gates-of-hell").setup(), key, value) == told


def test_nothing_is_called_the_fairest_after_a_few_games():
    early, late = (summary.verdict(made_up([(0.5, 0), (1, 0)], games)[0])[0] for games in (16, 100))
    assert early.startswith("It is too early to say which is fairest.")
    assert late.startswith("The fairest game that was found has Width of the gate = 1.")


def test_a_value_of_a_chart_goes_by_the_label_that_it_has_in_ones_own_book():
    setup, key = GATE.setup(), "charts.run.enemy_within"
    assert offers.of_the_charts(setup)["Running"][key].name == "Barred by an enemy within, in inches"
    assert setting_name(setup, key) == "Running: Barred by an enemy within, in inches"


def test_a_value_that_cannot_change_who_wins_is_not_offered():
    offered = offers.of_the_scenario(GATE._replace(scenario="gates-of-hell").setup())
    idle = "score.", "experience.", "spoils.", "zones.attacker", "time.round_cap_without_humans"
    assert not [key for key in offered if key.startswith(idle)]
    assert {"zones.distance", "time.round_cap"} <= offered.keys()
    offered = offers.of_the_scenario(GATE._replace(scenario="the-push").setup())
    assert "zones.attacker.within" in offered and "zones.distance" not in offered
    offered = offers.of_the_scenario(GATE._replace(scenario="team-operations").setup())
    assert "warlord.points" in offered and "mission.from_centre" not in offered


def test_where_points_decide_those_for_winning_are_still_not_offered(tmp_path):
    ending = '[[endings]]\nname = "Most"\nwhen = "rout"\nif = { kind = "more", of = "points" }'
    score = {line: {"each": 4, "most": 8} for line in ("objective", "heroes")}
    path = scenario_file(tmp_path, ending, score=score)
    offered = offers.of_the_scenario(GATE._replace(scenario=str(path)).setup())
    assert "score.heroes.each" in offered and "score.objective.each" not in offered


@pytest.mark.parametrize(("scenario", "has_roles"), [("the-push", True), ("gates-of-hell", False)])
def test_the_paths_of_a_roles_zone_are_listed_only_where_there_are_roles(scenario, has_roles):
    assert ("zones.attacker.within" in paths_of(GATE._replace(scenario=scenario).setup())) == has_roles


@pytest.mark.parametrize("code", ["en", "pl", "de"])
@pytest.mark.parametrize("scenario", ["gates-of-hell", "fountain", "toll-gate", "team-operations"])
def test_each_language_is_offered_the_same_values_under_names_that_differ(scenario, code):
    setup = GATE._replace(scenario=scenario).setup()
    keys = list(offers.of_the_scenario(setup))
    with speaking(code):
        offered = offers.of_the_scenario(setup)
    assert list(offered) == keys
    assert len({offer.name for offer in offered.values()}) == len(offered)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["battle-at-the-gate", "team-operations"])
def test_what_the_window_offers_changes_the_game_as_set_does(scenario):
    game = GATE._replace(scenario=scenario)
    given = game.setup()
    parts = offers.of_a_force(given, "blue"), *list(offers.of_the_charts(given).values())[:4]
    for offered in parts:
        key, offer = list(offered.items())[-1]
        values = {key: offer.values.split(", ")[-1]}
        assert offers.with_values(given, values) == game.setup_with(values)


def test_the_verdict_says_so_if_the_fairest_is_the_game_as_it_stands():
    best, other = (made_up(chances, 100)[0] for chances in ([(0.5, 0), (1, 0)], [(1, 0), (0.5, 0)]))
    assert "That is the game as it stands." in summary.verdict(best)[0]
    assert "That is the game as it stands." not in summary.verdict(other)[0]


def test_a_seat_may_be_named_as_in_the_window():
    seats = (GATE.given("red", name).setup().seats["red"] for name in ("Easy", "normal", "HARD"))
    assert list(seats) == ["novice", "tactician", "strategist"]


@pytest.mark.parametrize(
    ("won", "lost", "words"),
    [
        (4, 4, "Those are too few games to say whether it is fair."),
        (20, 20, "No advantage was shown."),
        (27, 13, "That looks uneven, but may be luck."),
        (35, 5, "That is probably still not a fair game"),
    ],
)
def test_fresh_games_that_are_few_or_lopsided_are_not_called_no_advantage(won, lost, words):
    balance, _ = made_up([(1, 0), (0.5, 0)], 80)
    fresh = balance.fresh[balance.best] = Trial(balance.job, balance.best)
    for number in range(won + lost):
        first = SIDES[number % 2]
        winner = first if number < won else opponent(first)
        record = Record(1, number, 0, winner=winner, first=first, score=dict.fromkeys(SIDES, 0))
        record.figures = _results(record, Seating(number % 4 < 2, False), False)
        fresh.add(record)
    assert words in summary.verdict(balance)[0]


def test_the_games_that_the_verdict_counts_have_a_row_of_their_own():
    balance, _ = made_up([(1, 0), (0.5, 0)], 200)
    _, best, fresh, other = summary.table(balance)
    assert (best[0], fresh[0], other[0]) == ("2", "2, on fresh seeds", "1")
    assert f"in {fresh[1]} games on fresh seeds" in summary.verdict(balance)[0]
    assert f"the first side won {fresh[2]}" in summary.verdict(balance)[0]


def test_the_report_says_who_played_and_which_options_were_changed(tmp_path):
    def setup_with(values):
        setup = GATE._replace(options={"criticals": False}).setup_with(values)
        return replace(setup, forces=setup.forces | {"red": replace(setup.forces["red"], name="<i>Men")})

    balance = balance_of(setup_with({}), [("gate.width", ("1", "2"))], setup_with, 1)
    write_balance_report(balance, page := tmp_path / "fair.html")
    text = page.read_text("utf-8")
    assert "random, with &lt;i&gt;Men" in text and "random, with Orc Raiders" in text
    assert "Changed from the usual game: <b>Criticals = no</b>." in text


def test_the_share_without_a_winner_does_not_follow_straight_on_another():
    told = summary.verdict(made_up([(1, 0.3), (0.5, 0.3)], 80)[0])[0]
    assert "%. There was no winner in " in told


def test_the_round_from_which_a_rule_is_played_is_offered(tmp_path):
    path = scenario_file(tmp_path, rule('{ at = "round_start", from_round = 3 }', '"score"', name="Toll"))
    offer = offers.of_the_scenario(GATE._replace(scenario=str(path)).setup())["toll.from_round"]
    assert offer.name.startswith("Toll: ") and "from round [3]" in offer.name
