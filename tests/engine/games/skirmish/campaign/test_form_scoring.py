"""Results that are typed in."""

from contextlib import nullcontext

import pytest

from engine import new_game, play_out
from engine.core.errors import BadInput
from engine.games.skirmish.campaign.form_files import Label, form_text, read_report
from engine.games.skirmish.campaign.form_scoring import questions_of, score_form
from engine.games.skirmish.campaign.reporting import report_of
from engine.games.skirmish.campaign.result_form import Account, Fate, Report
from engine.games.skirmish.campaign.results import result_of
from engine.rules.ledger import NoteShown
from tests.breadth import few
from tests.campaigns import GATE, HELL, SONG, TOWERS, at
from tests.written import LIBRARY, rule, scenario_file

LABEL = Label("Cup", 1, 1, 1, "A", "B")
PICKS = "it_picks_the_next_scenario"


TWO_TOWERS = ["gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate"]
GAMES = [
    (name, seed, "tactician" if seed < 3 else "random")
    for name in TWO_TOWERS
    for seed in few((1, 3), wide=(1, 2, 3))
]


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "seed", "blue"), [*GAMES, *((name, 1, "random") for name in LIBRARY)])
def test_a_result_typed_in_scores_the_same_as_that_game_played(scenario, seed, blue, tmp_path):
    game = new_game(scenario, red="tactician", blue=blue, seed=seed)
    outcome = play_out(game)
    form = tmp_path / "form.toml"
    form.write_text("\n".join(form_text(game.setup, LABEL, report_of(game))), "utf-8")
    typed = score_form(game.setup, read_report(form))
    assert {"red": typed.red.score, "blue": typed.blue.score} == outcome.score
    played = result_of(game.state)
    assert (typed.red, typed.blue) == (played.red, played.blue)
    assert typed.winner == played.winner


def test_the_worked_example_scores_74():
    red = Account((Fate("Captain", carried=5),), tasks=("First Blood", "domination", "Time Is Money"))
    dark = tuple(Fate(f"Soldier {n}", "darkness") for n in (1, 2, 3))
    result = score_form(
        at(HELL).setup(0, 0), Report("red", red, Account(dark, heroes_down=2, henchmen_down=3))
    )
    assert result.red.score == {
        "total": 74,
        "objective": 36,
        "tokens": 8,
        "tasks": 16,
        "casualties": 6,
        "heroes": 8,
    }


def test_only_a_named_hero_gets_experience_for_a_kill():
    blue = Account((Fate("Wizard", by="sergeant"), Fate("Priest", "enemy")), henchmen_down=1)
    experience = score_form(at(GATE).setup(0, 0), Report("nobody", blue=blue)).red.experience
    assert (experience[0], experience[3]) == (2, 3)


def models(*fates, **more):
    return {"red": Account(fates, **more)}


def both(**more):
    return dict.fromkeys(("red", "blue"), Account(**more))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("battle", "winner", "accounts", "cause"),
    [
        (HELL, "blue", models(heroes_down=5), "had 4 heroes, and the form has 5 down"),
        (
            HELL,
            "blue",
            models(Fate("Wizard", "other"), heroes_down=4),
            "had 4 heroes, and the form has 5 down",
        ),
        (HELL, "blue", models(henchmen_down=9), "had 8 henchmen"),
        (HELL, "red", models(heroes_down=4, henchmen_down=8), "no model left"),
        (HELL, "red", models(Fate("Wizard"), Fate("wizard")), "on the form twice"),
        (HELL, "red", models(Fate("Wizzard")), "did you mean Wizard"),
        (HELL, "red", models(Fate("Wizard", by="Troll")), "unknown model “Troll”"),
        (HELL, "red", models(Fate("Wizard", "darkness", "Captain")), "both to an enemy"),
        (HELL, "red", models(Fate("Wizard", carried=9)), "8 tokens at most"),
        (HELL, "red", models(Fate("Swordsman 1", carried=1)), "only those handle tokens"),
        (HELL, "red", models(Fate("Wizard", "enemy", carried=1)), "would have dropped"),
        (HELL, "red", models(Fate("Wizard", deposited=1)), "nothing is deposited"),
        (HELL, "red", models(tasks=("trophy",)), "does not fit"),
        (HELL, "blue", models(tasks=("Time Is Money",)), "takes a win"),
        (HELL, "red", models(tasks=("herald", "Herald")), "too often"),
        (HELL, "red", models(heroes_down=1, tasks=("Not One Step",)), "does not fit"),
        (SONG, "red", models(Fate("Wizard", carried=2, deposited=1)), "1 token at most"),
        (SONG, "red", models(), "no ending can have made Red the winner"),
        (SONG, "nobody", models(Fate("Wizard", deposited=5)), "Red met the ending “Majority”"),
        (SONG, "nobody", models(Fate("Wizard", "darkness")), "no boundary that closes in"),
        (TOWERS, "nobody", models(Fate("Wizard", brought_home=True), found_treasure=True), "and so it won"),
        (TOWERS, "red", models(Fate("Wizard", carried=1)), "which side found it"),
        (GATE, "red", models(tasks=("herald", "message", "domination", "time is money")), "has 3 tasks"),
        (GATE, "red", models(Fate("Wizard", carried=1)), "no tokens"),
        (GATE, "red", both(tasks=("domination",)), "Domination cannot have been completed by both"),
        (GATE, "red", both(henchmen_down=1, tasks=("first blood",)), "by both sides"),
        (GATE, "nobody", models(heroes_down=4, henchmen_down=8), "Red has no model left, and so Blue won"),
        (
            HELL,
            "red",
            {"blue": Account(tasks=("herald", "message"))}
            | models(
                tasks=(
                    "domination",
                    "time is money",
                    "time of honour",
                    "not one step",
                    "more haste less speed",
                )
            ),
            "the pool has 6 tasks, and the form has 7",
        ),
    ],
)
def test_what_cannot_have_happened_is_refused_with_the_cause(battle, winner, accounts, cause):
    with pytest.raises(BadInput, match=cause):
        score_form(at(battle).setup(0, 0), Report(winner, **accounts))


def test_all_of_a_warband_may_be_down():
    report = Report("blue", Account(heroes_down=4, henchmen_down=8))
    assert score_form(at(GATE).setup(0, 0), report).mp("blue") == 36 + 24 + 16


def test_both_sides_may_score_one_card_of_the_pool_and_both_may_be_wiped_out():
    setup = at(HELL).setup(0, 0)
    assert score_form(setup, Report("nobody", **both(tasks=("not one step",)))).mp("blue") == 8
    assert score_form(setup, Report("nobody", **both(heroes_down=4, henchmen_down=8))).mp("red") == 24 + 16


def test_a_form_written_to_correct_a_result_can_be_entered_however_its_names_were_spelt(tmp_path):
    setup, form = at(GATE).setup(0, 0), tmp_path / "form.toml"
    report = Report("red", blue=Account((Fate("wizard", by="captain"),)))
    form.write_text("\n".join(form_text(setup, LABEL, report)), "utf-8")
    assert score_form(setup, read_report(form)).mp("red") == 36 + 4


def form_of(scenario, red, winner="red"):
    return score_form(new_game(scenario, red_force="reikland").setup, Report(winner, red))


def test_a_form_asks_what_a_scenarios_rules_reward_and_refuses_the_rest():
    assert list(questions_of(new_game("troll-bridge").setup)) == ["troll_slayer", PICKS]
    plain = form_of("troll-bridge", Account())
    slain = form_of("troll-bridge", Account((Fate("Wizard", did={"troll_slayer": 1}),)))
    assert sum(slain.red.experience.values()) == sum(plain.red.experience.values()) + 1
    with pytest.raises(BadInput, match="troll_slayer"):
        form_of("occupy", Account((Fate("Wizard", did={"troll_slayer": 1}),)))


def test_a_line_of_the_authors_own_is_asked_for_and_scored(tmp_path):
    text = rule(
        "round_end", '{ kind = "score", points = 3 }', 'if = { kind = "holds", within = 6 }', "The hill"
    )
    score = form_of(scenario_file(tmp_path, text), Account(did={"the_hill": 4})).red.score
    assert (score["the_hill"], score["total"]) == (12, 36 + 12)


def test_a_form_takes_an_events_reward_only_where_the_charts_have_it():
    report = Report("red", Account(did={PICKS: 1}))
    result = score_form(at(HELL, core="warheim").setup(0, 0), report)
    assert (result.red.rewards, result.blue.rewards) == (("It picks the next scenario.",), ())
    with pytest.raises(BadInput, match=PICKS):
        score_form(at(HELL, core="classic").setup(0, 0), report)


@pytest.mark.parametrize(("times", "fits"), [(3, True), (4, False)])
def test_an_events_reward_is_given_three_times_at_most(times, fits):
    with nullcontext() if fits else pytest.raises(BadInput, match="3 times at most"):
        assert len(form_of("occupy", Account(did={PICKS: times})).red.rewards) == times


@pytest.mark.slow
def test_an_events_reward_outlasts_the_form_of_a_battle_that_was_played(tmp_path):
    game = new_game("occupy", red="random", blue="random", seed=1)
    game.emit(NoteShown("glyphs", "It picks the next scenario.", "blue", kept=True))
    play_out(game)
    form = tmp_path / "form.toml"
    form.write_text("\n".join(form_text(game.setup, LABEL, report_of(game))), "utf-8")
    typed = score_form(game.setup, read_report(form))
    assert (typed.red.rewards, typed.blue.rewards) == ((), ("It picks the next scenario.",))
