"""The answer in words, from made-up games."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from engine.core.state import SIDES
from engine.lab import verdicts
from engine.lab.entrants import entrant_names
from engine.lab.figures import figure_of
from engine.lab.job import Seating, make_job
from engine.lab.measures import _of_entrant, _results
from engine.lab.records import Record
from engine.lab.running import Run
from engine.lab.summary import as_json, as_text
from engine.lab.tally import Results
from engine.lab.varying import Wanted, idle_warnings, variants_of
from engine.lab.workers import Workers

GATE = Wanted(
    "battle-at-the-gate", {"red": ["tactician"], "blue": ["tactician"]}, {"red": [], "blue": []}, {}
)
MEN, ORCS = "Reikland Free Company", "Orc Raiders"


@cache
def job_of(vary=""):
    key, setups = variants_of(GATE, vary) if vary else ("", [("", GATE.setup())])
    return make_job(setups, 1, 1, varied=key)


def game(variant, number, winner, first=None, rounds=5, scores=(10, 10)):
    first = first or ("red", "blue")[number // 2 % 2]
    record = Record(
        variant,
        number,
        0,
        0,
        "",
        winner,
        first,
        "rout",
        rounds,
        dict(zip(("red", "blue"), scores, strict=True)),
    )
    record.figures = _results(record, Seating(number % 2 == 1, False), False)
    return record


def results_of(games, play, vary="", planned=None):
    results = Results(replace(job_of(vary), games=planned or games))
    for number in range(games):
        results.add([play(variant, number) for variant in range(results.at_once)])
    return results


def won_by_red(count):
    return lambda variant, number: game(variant, number, "red" if number < count else "blue")


def test_a_clear_lead_is_told_by_the_names_of_the_forces():
    results = results_of(100, won_by_red(24))
    assert as_json(results)["verdict"] == (
        f"Of 100 games, {ORCS} won 76, {MEN} 24 and nobody 0. That lead is more than luck. "
        "No advantage was shown for going first."
    )
    assert any(line.startswith(f"  Wins: {ORCS}") for line in as_text(results))


def test_a_lead_that_may_be_luck_comes_with_the_games_that_would_tell():
    # 60% at a risk of 5% ÷ 3 takes (2.39 + 0.84)² × 25 = 261 games, and 20 have been played.
    assert (
        "may be luck; about 250 more games would tell" in as_json(results_of(20, won_by_red(12)))["verdict"]
    )


def told_of(tables, **more):
    """Each row has who goes first, who wins, and in how many games."""
    games = [(first, winner) for first, winner, count in tables for _ in range(count)]
    results = Results(replace(job_of(), games=len(games), **more))
    for number, (first, winner) in enumerate(games):
        results.add([game(0, number, winner, first)])
    return as_json(results)["verdict"]


@pytest.mark.parametrize(("winners", "who"), [(SIDES, "first"), (SIDES[::-1], "second")])
def test_an_advantage_in_going_first_or_second_is_told(winners, who):
    told = told_of([(first, winner, 10) for first, winner in zip(SIDES, winners, strict=True)])
    assert told.endswith(f"The side that goes {who} has an advantage: it won 100% of the decided games.")


def test_a_weak_force_that_tends_to_go_first_is_not_taken_for_the_first_turn():
    # Red wins a quarter whoever is first, so the first side wins (200 + 150) of 1000.
    told = told_of([("red", "red", 200), ("red", "blue", 600), ("blue", "red", 50), ("blue", "blue", 150)])
    assert told.endswith(
        "No advantage was shown for going first. "
        "One side went first more often than the other, and this verdict allows for that."
    )


def test_a_weak_force_that_tends_to_go_first_does_not_hide_an_advantage():
    # The first side wins (320 + 180) of 1000, but 40% as Red and 90% as Blue.
    told = told_of([("red", "red", 320), ("red", "blue", 480), ("blue", "red", 20), ("blue", "blue", 180)])
    assert "The side that goes first has an advantage: it won 65%" in told


@pytest.mark.parametrize(("others", "is_tied"), [(0, True), (4, True), (5, False)])
def test_a_force_that_nearly_always_goes_first_tells_nothing_of_the_first_turn(others, is_tied):
    told = told_of([("red", "red", 100 - others), ("blue", "blue", others)])
    assert ("cannot be told from the first turn's; a review can" in told) is is_tied
    assert ("has an advantage" in told) is not is_tied


def test_between_equal_entrants_it_does_not_matter_which_goes_first():
    setup = GATE.setup()
    equals = replace(setup, forces=dict.fromkeys(SIDES, setup.forces["red"]))
    told = told_of([("red", "red", 20)], variants=make_job([("", equals)], 1, 1).variants)
    assert "The side that goes first has an advantage: it won 100%" in told


def test_a_role_that_goes_with_a_force_is_not_told_from_it_though_the_bots_exchange_forces():
    setup = GATE.setup()
    results = Results(make_job([("", replace(setup, seats=setup.seats | {"red": "random"}))], 40, 1))
    for number in range(40):
        seating = Seating(number % 2 == 1, number % 4 > 1)
        record = game(0, number, seating.force("red"), first=SIDES[number % 2])
        record.figures = _results(record, seating, True) | {"attacker_wins": (1.0, 1.0)}
        results.add([record])
    told = as_json(results)["verdict"]
    assert f"Whichever bot led it, {MEN} won 100%" in told
    assert "No advantage was shown for going first. One of the two attacked in nearly every game" in told


def turned_round(variant, number):
    return game(variant, number, ("red", "blue")[variant])


@pytest.mark.parametrize(("games", "is_shown"), [(3, False), (4, False), (8, False), (9, True)])
def test_a_few_games_that_all_fall_one_way_are_not_enough(games, is_shown):
    # Of 10 figures, one needs a chance of 0.005: eight coins fall alike once in 128, and nine once in 256.
    found = as_json(results_of(games, turned_round, "gate.width=1,2"))
    assert found["differences"]["2"]["red_wins"]["shown"] is is_shown
    assert found["verdict"].startswith(
        f"“Width of the gate” was changed from 1 to 2, over {games} games of each."
    )
    assert (f"The wins of {MEN} went from 100% to 0%." in found["verdict"]) is is_shown
    assert ("more games of each would tell" in found["verdict"]) is not is_shown


def test_more_is_asked_of_a_run_that_is_looked_at_before_its_end():
    early = as_json(results_of(9, turned_round, "gate.width=1,2", planned=100))
    assert not early["differences"]["2"]["red_wins"]["shown"]


@pytest.mark.slow
@pytest.mark.parametrize("games", [4, 30])
def test_variants_that_are_alike_seldom_show_any_difference(games):
    rng = Random(3)

    def by_chance(variant, number):
        winner, scores = rng.choice(["red", "red", "blue", None]), (rng.randrange(60), rng.randrange(40))
        return game(variant, number, winner, rounds=3 + int(rng.expovariate(0.4)), scores=scores)

    runs = (results_of(games, by_chance, "gate.width=1,2,3").differences() for _ in range(100))
    assert sum(any(change.shown for _, own in run for change in own.values()) for run in runs) <= 5


def test_entrants_go_by_their_bots_where_the_forces_cannot_tell_them_apart():
    def names(swap="all", **changes):
        found = entrant_names(make_job([("", GATE._replace(**changes).setup())], 1, 1, swap))
        return found["red"], found["blue"]

    seats = {"red": ["tactician:rush"], "blue": ["random"]}
    assert names(seats=seats) == ("Rush bot", "Random bot")
    assert names("sides", seats=seats) == (MEN, ORCS)
    assert names(forces={"red": ["orcs"], "blue": ["orcs"]}) == (f"{ORCS} (Red)", f"{ORCS} (Blue)")


def test_a_sides_own_figure_follows_its_entrant_round_the_table():
    keys = "red_early_points", "first_early_share"
    assert [_of_entrant(key, Seating(True, False)) for key in keys] == ["blue_early_points", keys[1]]
    assert [_of_entrant(key, Seating(False, False)) for key in keys] == list(keys)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vary", "is_idle"), [("weapons.blowpipe.range=8,9", True), ("red.captain.m=2,6", False)]
)
def test_a_change_that_never_came_into_play_is_called_so(vary, is_idle):
    game = Wanted("gates-of-hell", {side: ["random"] for side in SIDES}, {side: [] for side in SIDES}, {})
    key, setups = variants_of(game, vary)
    results = Run(Results(make_job(setups, 2, 1, varied=key))).play(Workers())
    assert ("Every game went just as before" in verdicts.verdict(results)[0]) == is_idle


@pytest.mark.slow
@pytest.mark.parametrize(("games", "said"), [(29, "too few to tell"), (30, "seldom or never")])
def test_it_takes_thirty_games_to_say_that_a_change_seldom_comes_into_play(games, said):
    seats, forces = {side: ["random"] for side in SIDES}, {side: [] for side in SIDES}
    game = Wanted("gates-of-hell", seats, forces, {"time.round_cap": 2})
    key, setups = variants_of(game, "weapons.blowpipe.range=8,9")
    results = Run(Results(make_job(setups, games, 1, varied=key))).play(Workers())
    assert said in verdicts.verdict(results)[0]


def test_a_stopped_run_names_its_likeliest_change_and_why_that_does_not_count_yet():
    def shorter(variant, number):
        return game(
            variant, number, ("red", "blue")[number % 2], rounds=(9, 7)[variant] + number * variant % 2
        )

    told = as_json(results_of(5, shorter, "gate.width=1,2", planned=100))["verdict"]
    assert "The likeliest change is this: “Length” went from 9.0 to 7.4. A run that has not ended" in told
    assert "has not ended" not in as_json(results_of(5, shorter, "gate.width=1,2"))["verdict"]


def test_a_change_to_a_force_that_tends_to_go_first_is_told_apart_from_the_first_turn():
    def weakened(variant, number):
        """Red goes first in four games of five. It wins a half and then a quarter, whoever goes first."""
        winner = "red" if number // 5 % 4 < (2, 1)[variant] else "blue"
        return game(variant, number, winner, "red" if number % 5 else "blue")

    told = as_json(results_of(1000, weakened, "gate.width=1,2"))["verdict"]
    assert "went from 50% to 35%. Apart from the strength of the forces, it went from 50% to 50%." in told


def test_the_figures_that_are_not_told_are_counted_in_a_sentence_that_begins_with_a_word():
    def changed(variant, number):
        return game(variant, number, SIDES[variant], rounds=5 + 3 * variant, scores=(10 + variant, 10))

    told = as_json(results_of(40, changed, "gate.width=1,2"))["verdict"]
    assert "to 8.0. There were changes in 3 more figures." in told


@pytest.mark.parametrize(
    ("red", "blue", "is_told"),
    [(20, 46, True), (44, 46, True), (20, 50, False), (20, 54, False), (20, 20, False)],
)
def test_wins_that_fall_together_are_told_together(red, blue, is_told):
    def drawn_more(variant, number):
        reds, blues = (red, blue) if variant else (50, 50)
        return game(variant, number, "red" if number < reds else "blue" if number >= 100 - blues else None)

    told = as_json(results_of(100, drawn_more, "gate.width=1,2"))["verdict"]
    assert f"The wins of {MEN} went from 50% to {red}%" in told
    assert (f"The wins of {ORCS} fell too, from 50% to {blue}%, though that may be luck." in told) is is_told


def test_the_lead_of_a_named_force_is_explained_without_a_colour():
    lead = figure_of("lead", entrant_names(job_of()))
    assert (lead.name, lead.about) == (f"Lead: {MEN}", "Its score less the other side's.")


def test_a_change_that_hands_the_game_to_a_side_of_the_table_is_told():
    def play(variant, number):
        sat_as_red = ("red", "blue")[number % 2]
        winner = sat_as_red if variant else "blue"
        return game(variant, number, winner, rounds=5 + variant, scores=(10 + variant, 10 - variant))

    told = " ".join(verdicts.verdict(results_of(60, play, "gate.width=1,2")))
    assert "“The side that sat as Red wins” went from 50% to 100%." in told


@pytest.mark.parametrize(("games", "says_so"), [(9, False), (10, True)])
def test_a_handful_of_games_does_not_show_that_who_wins_hardly_changed(games, says_so):
    told = " ".join(verdicts.verdict(results_of(games, won_by_red(5), "gate.width=1,2")))
    assert ("hardly changed" in told, "too few to say whether it changes" in told) == (says_so, not says_so)


@pytest.mark.parametrize(("wins", "colour"), [(80, "Red"), (20, "Blue"), (58, None)])
def test_the_advantage_of_a_seat_is_told_though_the_forces_share_the_wins(wins, colour):
    def play(variant, number):
        """The entrant `red` sits as Red in the even games."""
        return game(variant, number, "red" if (number % 2 == 0) == (number < wins) else "blue")

    (verdict,) = verdicts.verdict(results_of(100, play))
    assert "Neither is clearly ahead" in verdict
    assert ("Whoever sits as" in verdict) == bool(colour)
    assert not colour or f"Whoever sits as {colour} has an advantage: it won 80% of the" in verdict


def test_no_game_is_thought_to_last_beyond_the_last_round():
    def play(variant, number):
        return game(variant, number, "red", rounds=7 + (number > 0))

    assert results_of(4, play, "time.round_cap=8,12").tallies[0].figures()["rounds"].high == 8
    assert results_of(4, play, "time.round_cap=8,12").tallies[1].figures()["rounds"].high > 8


@pytest.mark.parametrize(
    ("scenario", "key", "is_idle"),
    [
        ("gates-of-hell", "zones.attacker.within", True),
        ("the-push", "zones.attacker.within", False),
        ("gates-of-hell", "experience.survived", True),
        ("gates-of-hell", "weapons.bow.range", False),
    ],
)
def test_a_value_with_no_say_in_who_wins_is_warned_of(scenario, key, is_idle):
    warnings = idle_warnings([GATE._replace(scenario=scenario).setup()], [key])
    assert list(warnings) == [f"“{key}” cannot change who wins this scenario."] * is_idle


@pytest.mark.parametrize(("wins", "is_told"), [(15, True), (13, False)])
def test_a_figure_whose_interval_leaves_out_a_half_is_named_though_it_may_be_luck(wins, is_told):
    def play(variant, number):
        first = SIDES[number // 2 % 2]
        return game(variant, number, first if number < wins else SIDES[1 - SIDES.index(first)])

    (verdict,) = verdicts.verdict(results_of(20, play))
    assert "No advantage was shown for going first." in verdict
    assert ("“The first side wins” is at 75%, but among so many figures" in verdict) == is_told


def test_a_name_that_ends_in_a_number_is_set_off_from_the_count_of_its_wins():
    setup = GATE._replace(scenario="team-operations").setup()
    names = entrant_names(make_job([("", setup)], 1, 1))
    assert sorted(names.values()) == ["“Ork Warband, 1200”", "“Space Marine Strike Force, 1200”"]
