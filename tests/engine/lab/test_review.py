"""The review: what it finds in made-up games and in planted scenarios, and how seldom it cries wolf."""

import json
from collections import Counter
from functools import cache
from itertools import islice
from math import log
from random import Random
from time import perf_counter
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

import engine
from engine.bots.seats import STYLES
from engine.core.state import SIDES, opponent
from engine.files.content import catalogue
from engine.games.bots import play_out
from engine.games.registry import game_of, kind_of
from engine.lab.job import styles_of
from engine.lab.onlooker import Onlooker
from engine.lab.playing import play
from engine.lab.records import Notes, Record
from engine.lab.review.evidence import evidence_above, evidence_uneven
from engine.lab.review.findings import findings
from engine.lab.review.report import as_json, write_review_report
from engine.lab.review.review import Question, Review, review_job
from engine.lab.review.styles import by_style
from engine.lab.review.verdict import verdict
from engine.lab.running import Run
from engine.lab.varying import Wanted
from engine.lab.workers import Workers, workers
from tests.breadth import few
from tests.planted import EVEN, FAULTS, planted
from tests.test_promises import said

OF_A_COLOUR = " The cause may be a rule that names a colour, or that colour's side of the table."


def shipped(scenario="gates-of-hell", seat="random"):
    return Wanted(scenario, {side: [seat] for side in SIDES}, {side: [] for side in SIDES}, {}).setup()


@cache
def job():
    return review_job(shipped(), 1)


class Game:
    """One that is made up: all is by chance until a test says otherwise."""

    def __init__(self, review, rng, variant, number):
        self.variant, self.number, self.styles = variant, number, styles_of(number)
        self.forces = dict(zip(SIDES, divmod(variant, review.forces), strict=True))
        self.winner, self.first, self.attacker, camper = (rng.choice(SIDES) for _ in range(4))
        self.rng, self.notes = rng, Notes({"rule:meteors": rng.random() < 0.2}, camps={"zone": camper})
        self.reason, self.losses = "rout", {}

    def side_with(self, table, value):
        return next((side for side in SIDES if table[side] == value != table[opponent(side)]), None)

    def record(self):
        figures = {"attacker_wins": (float(self.winner == self.attacker), 1.0)}
        return Record(
            self.variant,
            self.number,
            0,
            winner=self.winner,
            reason=self.reason,
            losses=self.losses,
            first=self.first,
            figures=figures,
            notes=self.notes,
        )


def made_up(games, rig=lambda game: None, seed=1, look=lambda review: None):
    review, rng = Review(job()), Random(seed)
    for variant, number in islice(review.ahead(), games):
        rig(game := Game(review, rng, variant, number))
        review.add([game.record()])
        look(review)
    return review


def found(games, rig):
    return {finding.kind: finding for finding in findings(made_up(games, rig))}


def test_the_evidence_is_what_calculus_gives():
    # Ten heads of ten, averaged over every bias of the coin: 2¹⁰ ÷ 11. Over those above a half: 2047 ÷ 11.
    assert evidence_uneven(10, 10) == evidence_uneven(0, 10) == pytest.approx(log(1024 / 11), abs=0.01)
    assert evidence_above(10, 10, 0.5) == pytest.approx(log(2047 / 11), abs=0.01)
    assert evidence_above(0, 10, 0.5) < 0


def test_every_style_meets_every_other_from_both_sides_with_equal_and_with_different_forces():
    review = Review(job())
    games = list(islice(review.ahead(), 100))
    met = Counter((*styles_of(n).values(), variant % (review.forces + 1) == 0) for variant, n in games)
    assert met == {(red, blue, same): 2 for red in STYLES for blue in STYLES for same in (True, False)}
    assert {variant for variant, _ in games} == set(range(review.forces**2))


@pytest.mark.slow
def test_even_games_seldom_raise_an_alarm_however_often_one_looks():
    alarms = set()
    for seed in range(runs := few(40, wide=400)):
        made_up(
            300,
            seed=seed,
            look=lambda review, seed=seed: review.games % 5 or not review.shown() or alarms.add(seed),
        )
    assert len(alarms) <= runs / 20


def test_a_strong_force_that_is_also_quick_is_no_advantage_for_the_first_turn():
    def rig(game):
        if game.forces["red"] != game.forces["blue"]:
            game.winner = game.first = min(SIDES, key=game.forces.get)

    (finding, *_) = findings(review := made_up(400, rig))
    assert {each.kind for each in findings(review)} == {"dominant_force", "weak_force"}
    assert (finding.subject, finding.robust) == ("Reikland Free Company", True)


@pytest.mark.parametrize(
    ("kind", "favoured", "who"),
    [
        ("first_turn", lambda game: game.first, "the side that went first"),
        ("first_turn", lambda game: opponent(game.first), "the side that went second"),
        ("role", lambda game: opponent(game.attacker), "the defender"),
        ("seat", lambda game: "blue", "Blue"),
    ],
)
def test_an_advantage_is_found_but_not_in_a_handful_of_games(kind, favoured, who):
    def rig(game):
        game.winner = favoured(game)

    assert found(20, rig) == {}
    finding = found(50, rig)[kind]
    assert (finding.text, finding.robust) == (
        f"Between equal forces, {who} won 25 of 25 decided games." + OF_A_COLOUR * (kind == "seat"),
        True,
    )


def test_what_one_style_brings_about_is_not_robust():
    def rig(game):
        game.winner = None if "hold" in game.styles.values() else game.winner

    finding = found(200, rig)["no_winner"]
    assert (finding.robust, finding.depends_on, finding.share) == (False, ["hold"], 9 / 25)
    assert "without “Hold”" in finding.styles


def test_a_camp_that_wins_only_against_one_style_depends_on_it():
    def rig(game):
        if rusher := game.side_with(game.styles, "rush"):
            game.winner = opponent(rusher)
        game.notes.camps = {"terrain:ruin": game.winner} if rusher else {}

    finding = found(200, rig)["camping"]
    assert (finding.subject, finding.robust, finding.depends_on) == ("ruin", False, ["rush"])


def test_a_style_that_beats_all_but_one_dominates_but_not_under_every_style():
    def rig(game):
        if side := game.side_with(game.styles, "shoot"):
            game.winner = (
                game.side_with(game.styles, "rush")
                if game.number % 4 and "rush" in game.styles.values()
                else side
            )

    finding = found(1500, rig)["dominant_style"]
    assert (finding.subject, finding.robust, finding.fails_under) == ("shoot", False, ["rush"])


@pytest.mark.parametrize(
    ("hits", "tries", "fails", "is_open"),
    [
        (20, 40, True, False),
        (21, 40, False, True),
        (24, 40, False, True),
        (26, 40, False, False),
        (240, 400, False, False),
    ],
)
def test_a_share_that_is_barely_on_a_findings_side_does_not_bear_it_out(hits, tries, fails, is_open):
    """The finding is 75%, so half of its lead is 62.5%. 240 of 400 are less, but beyond luck."""
    count = SimpleNamespace(
        share=0.75, tries=1000, among=lambda style, playing: (hits, tries) if playing else (450, 600)
    )
    assert by_style(count, 0.5, ["rush"]) == ([], ["rush"] * fails, ["rush"] * is_open)


@pytest.mark.parametrize(("won_later", "is_short"), [(0.7, False), (1.0, True)])
def test_the_cap_is_blamed_only_if_more_rounds_help(won_later, is_short):
    def rig(game):
        if game.rng.random() < 0.3:
            game.winner, game.notes.capped, game.notes.won_later = None, True, game.rng.random() < won_later

    assert set(found(400, rig)) == {"no_winner", *["round_cap"] * is_short}


def test_a_rule_is_called_unused_only_after_enough_games_and_never_if_it_came_up_once():
    def rig(game):
        game.notes.came_up = {"rule:never": False, "rule:once": game.number == 3}

    # The risk of one of ten topics, shared by two rules, is 1 in 400. 0.9⁵⁷ is the first power below it.
    assert found(56, rig) == {}
    assert "not come up yet: “Never”" in verdict(made_up(56, rig), [])[1]
    assert [each.subject for each in findings(made_up(57, rig))] == ["Never"]


def test_an_order_that_is_never_given_is_put_down_to_the_bots():
    def rig(game):
        game.notes.came_up = {"order:Dig In": False}

    assert found(60, rig)["unused_rule"].text == "No bot gave the order “Dig In” in any of 60 games."


def test_one_spot_of_several_is_named_unless_the_whole_place_is_out_of_reach():
    def rig(game):
        game.notes.reached = {"wells": True, "wells\t3.0 4.5": False, "isle": False, "isle\t1.0 1.0": False}

    assert [each.subject for each in findings(made_up(90, rig))] == ["wells (3″, 4.5″)", "isle"]


@pytest.mark.parametrize(
    ("every", "told"), [(50, ["A model reached “isle” in only 6 of 300 games."]), (9, [])]
)
def test_a_place_that_is_reached_only_by_a_freak_is_out_of_reach(every, told):
    def rig(game):
        game.notes.reached = {"isle": game.number % every == 0}

    assert [each.text for each in findings(made_up(300, rig))] == told


@pytest.mark.parametrize(
    ("start", "who"), [("attacker", "the attacker"), ("south", "the side with the south zone")]
)
@pytest.mark.parametrize("tenths", [4, 6])
def test_one_side_is_said_to_be_cut_off_only_if_the_other_usually_gets_there(start, who, tenths):
    def rig(game):
        game.notes.reached = {"camp @ dusk": game.number % 10 < tenths, f"camp @ dusk\t{start}": False}

    told = [f"One side reached “camp @ dusk” in 0 of 100 games: {who}."] * (tenths > 5)
    assert [each.text for each in findings(made_up(100, rig))] == told


@pytest.mark.parametrize(("best", "other"), [("north", "south"), ("south-west", "north-east")])
@pytest.mark.parametrize("is_chosen", [True, False])
def test_a_zone_that_wins_is_found_whichever_colour_has_it(best, other, is_chosen):
    def rig(game):
        game.winner = game.winner if is_chosen else "red"
        game.notes.starts = {game.winner: best, opponent(game.winner): other}

    (text,) = (each.text for each in findings(made_up(60, rig)) if each.kind == "seat")
    who = f"the side with the {best} zone" if is_chosen else "Red"
    assert text == f"Between equal forces, {who} won 30 of 30 decided games." + OF_A_COLOUR * (not is_chosen)


def test_a_style_that_always_loses_is_named_and_not_put_down_to_chance():
    def rig(game):
        if side := game.side_with(game.styles, "rush"):
            game.winner = opponent(side)

    told = " ".join(verdict(made_up(150, rig), []))
    assert "The style “Rush” does not pay here: it won 0 of 48 decided games." in told
    assert "does not pay" not in " ".join(verdict(made_up(150), []))


def test_models_that_never_act_are_named_with_their_force():
    def rig(game):
        game.notes.idle = {side: {"Orc": (0, 9), "Boss": (game.forces[side] == 1, 1)} for side in SIDES}

    assert found(300, rig)["idle_models"].subject == "Boss (Orc Raiders)"


# Real games

VAIN = {
    "a template on nothing": (
        "round_end",
        '{ kind = "template", at = "the cave", across = 5, strength = 4 }',
    ),
    "a heal for the unhurt": ("after_deployment", '{ kind = "heal", who = { is = "hero" } }'),
    "a table that hits nobody": (
        "round_end",
        '{ kind = "table", dice = "D6", '
        'rows = [{ to = 6, do = { kind = "hit", who = { in = "the cave" } } }] }',
    ),
    "points for none": (
        "game_end",
        '{ kind = "score", points = 1, per = { kind = "models", who = { in = "the cave" } } }',
    ),
}


def reviewed(folder, scenario, games, team=None, **more):
    review = Review(review_job(planted(folder, scenario).setup(), 1, games, shipped=False))
    (run := Run(review, **more)).play(team or Workers())
    run.close()
    return review


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "games"), [("first_turn", 40), ("round_cap", 16), ("unreached_objective", 80)]
)
def test_a_planted_fault_is_found(kind, games, tmp_path):
    assert kind in [finding.kind for finding in findings(reviewed(tmp_path, FAULTS[kind], games))]


@pytest.mark.slow
def test_the_side_that_sits_at_home_is_noted_and_a_rule_that_holds_all_the_time_is_watched(tmp_path):
    always = """
[[rules]]
name = "%s"
when = "always"
if = { kind = "compare", of = { kind = "models", who = { is = "hero" } }, is = "at_least", than = %s }
do = { kind = "modify", who = { is = "hero" }, changes = { Ld = 1 } }
"""
    game = planted(tmp_path, FAULTS["camping"] + always % ("Two", 2) + always % ("Three", 3))
    assert styles_of(0) == {"red": "rush", "blue": "hold"}
    record, _ = play(review_job(game.setup(), 1, shipped=False), 0, 0)
    assert (record.winner, record.notes.camps["zone"]) == ("blue", "blue")
    came_up = record.notes.came_up
    assert (came_up["rule:two"], came_up["rule:three"], came_up["ending:points"]) == (True, False, True)


@pytest.mark.parametrize(("when", "do"), VAIN.values(), ids=VAIN)
def test_a_rule_that_is_played_to_no_effect_has_not_come_up(when, do, tmp_path):
    rules = f"""
        [[places]]
        kind = "circle"
        name = "the cave"
        at = [12, 12]
        absent = true

        [[rules]]
        name = "Vain"
        when = "{when}"
        do = {do}

        [[rules]]
        name = "Telling"
        when = "{when}"
        do = {{ kind = "score", side = "attacker", points = 1 }}
    """
    counts = reviewed(tmp_path, EVEN + rules, 2).counts
    assert [counts[Question("unused", f"rule:{rule}")].hits for rule in ("vain", "telling")] == [0, 2]
    assert counts[Question("unused", "rule:vain")].tries == 2


def test_a_place_is_watched_for_each_role(tmp_path):
    counts = reviewed(tmp_path, FAULTS["unreached_objective"], 2).counts
    for role in ("attacker", "defender"):
        assert counts[Question("unused", f"place:the shrine\t{role}")].tries == 2


def test_with_no_roles_a_place_is_watched_for_each_zone(tmp_path):
    subjects = {question.subject for question in reviewed(tmp_path, FAULTS["first_turn"], 1).counts}
    zones = {subject.partition("\t")[2] for subject in subjects} - {""}
    assert zones in ({"north", "south"}, {"east", "west"})


def test_one_model_keeps_a_named_place_but_not_its_own_aura(tmp_path):
    post = """
[[places]]
kind = "bases"
name = "a hero"
who = { is = "hero" }

[[places]]
kind = "circle"
name = "the post"
at = [12, 12]
across = 2

[[rules]]
name = "Sentry"
when = "after_deployment"
do = { kind = "summon", model = "Sentry", at = "the post", side = "defender" }

[[rules]]
name = "On guard"
do = { kind = "modify", who = "Sentry", bars = ["move", "charge"] }

[[models]]
name = "Sentry"
profile = { M = 4, WS = 3, BS = 3, S = 1, T = 10, W = 9, I = 3, A = 1, Ld = 10 }
"""
    job = review_job(planted(tmp_path, FAULTS["camping"] + post).setup(), 1, shipped=False)
    record, _ = play(job, 0, 0)
    defended = (record.notes.camps["place:the post"] == record.winner) != record.figures["attacker_wins"][0]
    assert defended
    assert "place:a hero" not in record.notes.camps


def test_what_is_not_yet_beyond_luck_is_named_as_worth_more_games():
    review = made_up(22, lambda game: setattr(game, "first", game.winner))
    assert not findings(review)
    assert "more games could well show: “The first turn matters”" in verdict(review, [])[1]


def test_a_share_that_looks_uneven_but_is_no_finding_is_explained():
    def rig(game):
        if (side := game.side_with(game.styles, "rush")) and game.rng.random() < 0.45:
            game.winner = side

    review = made_up(120, rig)
    data = as_json(review, {})
    assert data["style_wins"]["rush"]["low"] > 0.5
    assert data["verdict"].startswith("Nothing stands out")
    assert "looks uneven but is no finding" in data["verdict"]
    assert "clearly wins more than 60%" in data["verdict"]
    assert "looks uneven" not in " ".join(verdict(made_up(4), []))


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario", few(["two-towers", "toll-gate", "relic"], wide=list(catalogue("scenario")))
)
def test_watching_a_game_does_not_change_it(scenario):
    play_out(alone := game_of(shipped(scenario)))
    onlooker = Onlooker(watched := game_of(shipped(scenario)))
    play_out(watched, after=lambda _: onlooker.look())
    notes = onlooker.notes(kind_of(watched.state.scenario).measure(watched).figures)
    assert watched.events == alone.events
    assert all(0 <= idle <= count for kinds in notes.idle.values() for idle, count in kinds.values())
    assert any(idle < count for idle, count in notes.idle["red"].values())


@pytest.mark.slow
def test_team_operations_is_reviewed_with_the_armies_of_its_size_and_edition():
    review = Review(review_job(shipped("team-operations"), 1))
    armies = [review.mirror(force).forces["red"] for force in range(review.forces)]
    assert len(armies) > 2
    assert {(army.edition, army.size) for army in armies} == {(8, 1200)}


@pytest.mark.slow
def test_the_findings_depend_neither_on_the_workers_nor_on_a_stop(tmp_path):
    def told(review):
        return findings(review), [(asked, count.hits, count.tries) for asked, count in review.counts.items()]

    alone = told(reviewed(tmp_path, FAULTS["first_turn"], 30))
    first = Run(Review(review_job(planted(tmp_path, FAULTS["first_turn"]).setup(), 1, 30, shipped=False)))
    first.play(Workers(), lambda: setattr(first, "stopping", first.results.games == 7))
    with workers(2) as team:
        assert told(reviewed(tmp_path, FAULTS["first_turn"], 30, team, resume=True)) == alone
    assert not first.journal.path.exists()


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_findings_and_replays(tmp_path):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    alone = reviewed(tmp_path, FAULTS["round_cap"], 12)
    with cluster, workers(1, cluster.scheduler_address) as team:
        reviewed(tmp_path, FAULTS["round_cap"], 10_000, team, minutes=0.01)  # it leaves games under way
        assert findings(review := reviewed(tmp_path, FAULTS["round_cap"], 12, team)) == findings(alone) != []
        assert team.replays(review.job, [(0, 0)]) == Workers().replays(review.job, [(0, 0)])


@pytest.mark.slow
def test_a_review_keeps_to_its_minutes_and_goes_on_from_there(tmp_path):
    began, review = perf_counter(), reviewed(tmp_path, EVEN, 10_000, minutes=0.01)
    assert perf_counter() - began < 10
    assert (0 < review.games < 10_000, review.interrupted) == (True, False)
    assert reviewed(tmp_path, EVEN, 10_000, minutes=0, resume=True).games == review.games


@pytest.mark.slow
def test_each_finding_has_a_replay_that_shows_it(tmp_path):
    review = reviewed(tmp_path, FAULTS["first_turn"], 40)
    replays = write_review_report(review, page := tmp_path / "r.html", Workers())
    told = as_json(review, replays)
    game = engine.load(told["findings"][0]["replay"])
    assert (told["findings"][0]["kind"], game.outcome.winner) == ("first_turn", game.state.first)
    assert game.setup.forces["red"] == game.setup.forces["blue"]
    assert findings(review)[0].text in page.read_text("utf-8")
    assert json.loads(page.with_suffix(".json").read_text()) == told


@pytest.mark.slow
def test_the_command(tmp_path):
    game = planted(tmp_path, FAULTS["round_cap"])
    forces = "--red-force", *game.forces["red"], "--blue-force", *game.forces["blue"]
    command = "review", game.scenario, *forces, "--games", 16, "--jobs", 1
    told = json.loads(said(*command, "--json"))
    assert [finding["kind"] for finding in told["findings"]] == ["no_winner", "round_cap"]
    assert (told["games"], told["forces"]) == (16, ["Watch", "Raiders"])
    text = said(*command)
    assert text.startswith("What stands out, beyond luck: Games without a winner; The game is too short.")
    assert "played 16 games, with Watch and Raiders." in " ".join(text.split())
    assert f'inchwise open "{told["findings"][1]["replay"]}"' in text


def test_the_verdict_names_only_the_forces_that_have_played_and_every_style_only_if_all_have():
    few, many = made_up(1), made_up(100)
    assert (
        f"Bots of some styles played 1 game, with {few.force_names()[min(few.fielded)]}."
        in verdict(few, [])[0]
    )
    assert "Bots of every style played 100 games" in verdict(many, [])[0]


def test_games_without_a_winner_are_told_with_how_they_ended():
    def rig(game):
        if game.number % 2:
            game.winner, game.reason = (
                None,
                "wiped_out" if game.number % 4 == 1 or game.number < 20 else "rout",
            )
            game.losses = {"Darkness": 15, "melee": 5} if game.reason == "wiped_out" else {"melee": 30}

    (finding,) = (each for each in findings(made_up(100, rig)) if each.kind == "no_winner")
    assert finding.text == (
        "50 of 100 games had no winner. How they ended: wiped out (30) and rout (20). "
        "Where both sides were wiped out, 75% of the models were lost to “Darkness”."
    )


@pytest.mark.parametrize("is_cheap", [True, False])
def test_a_force_that_always_loses_is_a_finding_and_a_cheap_one_is_called_so(is_cheap):
    setup = shipped()
    red = setup.forces["red"]
    own = replace(red, name="Geese", fighters=red.fighters[:4] if is_cheap else red.fighters)
    review, rng = Review(review_job(replace(setup, forces=setup.forces | {"red": own}), 1)), Random(1)
    for variant, number in islice(review.ahead(), 400):
        game = Game(review, rng, variant, number)
        game.winner = opponent(side) if (side := game.side_with(game.forces, 0)) else game.winner
        review.add([game.record()])
    (finding,) = findings(review)
    assert (finding.kind, finding.subject, finding.share) == ("weak_force", "Geese", 1)
    assert finding.text.startswith(f"Geese lost {finding.games} of {finding.games} decided games")
    assert (f"It costs {own.cost}, and the others" in finding.text) == is_cheap


@pytest.mark.parametrize(("games", "is_early"), [(30, True), (200, False)])
def test_a_short_review_does_not_read_as_a_pass(games, is_early):
    assert ("too few games were decided to call" in verdict(made_up(games), [])[0]) is is_early


@pytest.mark.parametrize("options", [{}, {"criticals": False}])
def test_the_report_says_which_options_were_changed(options, tmp_path):
    game = Wanted("gates-of-hell", dict.fromkeys(SIDES, ("random",)), dict.fromkeys(SIDES, ()), options)
    review = Review(review_job(game.setup(), 1, shipped=False))
    write_review_report(review, page := tmp_path / "r.html", Workers())
    text = page.read_text("utf-8")
    assert f"criticals = {'false' if options else 'true'}" in text
    assert ("Changed from the usual game: <b>Criticals = no</b>." in text) is bool(options)
