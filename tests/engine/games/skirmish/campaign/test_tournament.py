"""Pairings, byes, drop-outs, standings, and the tournament's file."""

import csv
import json
from itertools import combinations, permutations
from random import Random

import pytest
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.referee import CallTime
from engine.files.content import locate
from engine.games import saves
from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign.enrolling import Applicant, load_campaign
from engine.games.skirmish.campaign.pairing import pair
from engine.games.skirmish.campaign.result_form import Account
from engine.games.skirmish.campaign.storage import Binder, standings_csv
from engine.games.skirmish.files.warbands import load_warband
from engine.games.skirmish.game import SkirmishGame
from tests.breadth import few
from tests.campaigns import enter, people
from tests.engine.games.test_strategist import played_until


@pytest.mark.parametrize(
    ("lead", "points"),
    [(0, 10), (4, 10), (5, 11), (14, 11), (15, 12), (84, 18), (85, 19), (94, 19), (95, 20), (140, 20)],
)
def test_big_points_by_the_difference(lead, points):
    chart = load_campaign().standings
    assert (chart.big_points(lead + 3, 3), chart.big_points(3, lead + 3)) == (points, 20 - points)


def test_a_table_of_advances_that_lacks_a_result_is_refused(tmp_path):
    text = locate("campaign", "two-towers").read_text("utf-8")
    (path := tmp_path / "mine.toml").write_text(text.replace('heroes = ["skill", ', "heroes = ["), "utf-8")
    with pytest.raises(BadInput, match="each need 11 results for 2D6"):
        load_campaign(str(path))


def test_neighbours_meet_unless_they_have_met():
    assert pair([5, 3, 1, 0], lambda a, b: 0, lambda a: 0) == [(5, 3), (1, 0)]
    assert pair([5, 3, 1, 0], lambda a, b: {a, b} == {1, 0}, lambda a: 0) == [(5, 1), (3, 0)]


def test_the_lowest_who_has_had_no_bye_gets_it():
    assert pair([0, 1, 2], lambda a, b: 0, lambda a: a == 2) == [(0, 2), (1, None)]


@pytest.mark.parametrize("seed", range(20))
def test_as_few_meet_again_as_by_trying_every_pairing(seed):
    rng = Random(seed)
    met = {two for two in combinations(range(6), 2) if rng.random() < 0.6}

    def repeats(pairs):
        return sum(tuple(sorted(two)) in met for two in pairs)

    fewest = min(repeats(zip(order[::2], order[1::2], strict=True)) for order in permutations(range(6)))
    assert repeats(pair(range(6), lambda a, b: (a, b) in met, lambda a: 0)) == fewest


def names(tournament):
    return [[tournament.name_of(place) for place in table.places] for table in tournament.tables]


def scores(tournament):
    return [(row.name, row.dp, row.mp) for row in tournament.standings()]


def test_round_one_pairs_by_prestige():
    lists = ("ratmen", "reikland", "dwarfs", "orcs", "undead", "wood-elves")
    tournament = enrolling.found("Cup", [Applicant(name, name) for name in lists], 1)
    prestige = [tournament.force_of(place.warband).prestige for t in tournament.tables for place in t.places]
    assert prestige == sorted(prestige, reverse=True) != [prestige[0]] * 6


def test_later_rounds_pair_by_big_points_then_small_points():
    tournament = people(7)
    enter(tournament, 0, "blue")
    enter(tournament, 1, "red", blue=Account(heroes_down=1))
    enter(tournament, 2, "blue", red=Account(heroes_down=4))
    assert scores(tournament)[:4] == [("P5", 16, 58), ("P6", 14, 50), ("P2", 14, 40), ("P1", 14, 36)]
    tournament.pair_round()
    assert names(tournament)[:2] == [["P5", "P6"], ["P2", "P1"]]
    assert names(tournament)[-1] == ["P4"]


@pytest.mark.slow
@pytest.mark.parametrize("count", [2, 3, 7, few(16, wide=64)])
def test_four_rounds_for_any_number(count):
    tournament, rng, met = people(count), Random(count), []
    while True:
        met += [frozenset(two) for two in names(tournament)]
        for table in tournament.open_tables:
            enter(tournament, table, red=Account(henchmen_down=rng.randint(0, 2)))
        if tournament.is_over:
            break
        tournament.pair_round()
    assert tournament.round == 3
    assert len(set(met)) == {2: 1, 3: 6}.get(count, len(met))
    assert sum(row.dp for row in tournament.standings()) == 4 * (20 * (count // 2) + 14 * (count % 2))


def test_no_round_is_paired_while_a_table_is_open():
    tournament = people(4)
    enter(tournament, 0)
    with pytest.raises(BadInput, match="needs the result of table 2"):
        tournament.pair_round()


def test_one_who_drops_out_concedes_and_is_not_paired_and_may_come_back():
    tournament = people(4)
    tournament.drop(1)
    assert scores(tournament)[0] == ("P0", 14, 50)
    tournament.drop(1, False)
    assert tournament.open_tables == [0, 1]
    tournament.drop(1)
    enter(tournament, 1, "red")
    tournament.pair_round()
    assert names(tournament) == [["P0", "P2"], ["P3"]]


def test_a_correction_moves_the_standings_and_in_this_round_the_warband():
    tournament = people()
    enter(tournament, 0, "red", blue=Account(heroes_down=4))
    enter(tournament, 0, "blue")
    assert scores(tournament) == [("P1", 14, 36), ("P0", 6, 0)]
    assert tournament.sequence(0, "blue").now.chore.kind == "experience"
    tournament.pair_round()
    came_with = [place.warband for place in tournament.tables[0].places]
    enter(tournament, 0, "red", round_=0, blue=Account(heroes_down=4))
    assert scores(tournament) == [("P0", 16, 58), ("P1", 4, 0)]
    assert [tournament.warband_of(place.entrant) for place in tournament.tables[0].places] == came_with


@pytest.mark.slow
def test_it_goes_on_the_same_from_its_file_after_any_step(tmp_path):
    straight, path = people(), tmp_path / "cup.tournament"
    enter(straight, 0, "red", red=Account(heroes_down=3, henchmen_down=5))
    Binder(straight, path).save()
    straight.pair_round()
    while not (sequence := (binder := Binder.opened(path)).tournament.sequence(0, "red")).needs_a_choice:
        sequence.step()
        binder.tournament.keep(0, "red", sequence)
        binder.save()
    binder.tournament.pair_round()
    assert binder.tournament.record.rounds == straight.record.rounds


def test_two_copies_do_not_write_over_each_other(tmp_path):
    Binder(people(), path := tmp_path / "cup.tournament").save()
    first, second = Binder.opened(path), Binder.opened(path)
    enter(first.tournament)
    first.save()
    with pytest.raises(BadInput, match="changed elsewhere"):
        second.save()
    with pytest.raises(BadInput, match="already"):
        Binder(people(), path).save()


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


@pytest.mark.slow
def test_a_damaged_file_is_refused_or_can_be_played_on(tmp_path):
    tournament, path, rng, refused = people(3), tmp_path / "cup.tournament", Random(1), 0
    enter(tournament, 0, "red", red=Account(heroes_down=2, henchmen_down=2))
    Binder(tournament, path).save()
    sound = path.read_text(encoding="utf-8")
    for _ in range(tries := few(50, wide=150)):
        data = json.loads(sound)
        holder, key = rng.choice([*places_in(data["rounds"]), *places_in(data["entrants"])])
        holder[key] = rng.choice([None, 0, 9, -1, "x", [], {}, True])
        path.write_text(json.dumps(data), encoding="utf-8")
        try:
            Binder.opened(path).tournament.pair_round()
        except BadInput:
            refused += 1
    assert tries / 2 < refused < tries


def test_names_stay_text_in_the_csv():
    tournament = enrolling.found("Cup", [Applicant("=1+1", "orcs"), Applicant('Ż; "x"', "orcs")], 1)
    enter(tournament, 0, "red")
    rows = list(csv.reader(standings_csv(tournament, ";").decode("utf-8-sig").splitlines(), delimiter=";"))
    assert [[row[1], *row[3:5]] for row in rows] == [
        ["Name", "DP", "MP"],
        ["'=1+1", "14", "36"],
        ['Ż; "x"', "6", "0"],
    ]


@pytest.mark.slow
def test_when_time_is_called_nobody_gets_the_objective(tmp_path):
    assert "before the first round" in str(SkirmishGame(people().setup(0, 0)).check(CallTime()))
    game = played_until("two-towers", lambda game: game.state.round == 2)
    game.apply(CallTime())
    saves.save(game, tmp_path / "game")
    outcome = saves.load(tmp_path / "game").outcome
    assert (outcome.winner, outcome.reason) == (None, "time")
    assert [score["objective"] for score in outcome.score.values()] == [0, 0]
    game.undo()
    assert game.outcome is None


@pytest.mark.parametrize(("first", "second"), [(0, 1), (1, 0)])
def test_the_first_to_drop_out_concedes_though_its_opponent_leaves_too(first, second):
    tournament = people(4)
    tournament.drop(first)
    tournament.drop(second)
    assert scores(tournament)[0] == (f"P{second}", 14, 50)
    tournament.drop(first, False)
    assert scores(tournament)[0] == (f"P{first}", 14, 50)


def test_a_list_taken_while_a_battle_was_conceded_fights_it_when_it_is_taken_up_again():
    tournament = people()
    tournament.drop(1)
    tournament.replace_warband(0, *load_warband("dwarfs", tournament.record.charts))
    tournament.drop(1, False)
    assert tournament.setup(0, 0).forces["red"].band == "Dwarfs"
    enter(tournament)
    assert tournament.warband_of(0).band == "dwarfs"


def warband_file(folder, head="", soldiers=""):
    (path := folder / "mine.toml").write_text(
        f'format = "warband"\nversion = 1\nname = "Mine"\nband = "reikland"\n{head}\n'
        f'[[models]]\ntype = "Captain"\n[[models]]\ntype = "Soldier"\ncount = 9\n{soldiers}\n',
        encoding="utf-8",
    )
    return str(path)


@pytest.mark.parametrize(
    ("head", "soldiers", "cause"),
    [
        ("crowns = 9", "", "crowns: this warband has fought"),
        ("loot = 9", "", "loot: this warband has fought"),
        ("", "misses = 1", r"models\[2\].misses: this warband has fought"),
        ("", 'base = "150"', "zone has room for only"),
    ],
)
def test_a_list_with_a_past_or_too_large_for_a_later_battle_is_not_entered(head, soldiers, cause, tmp_path):
    with pytest.raises(BadInput, match=f"mine.toml: .*{cause}"):
        people(warband=warband_file(tmp_path, head, soldiers))


def test_models_that_miss_a_battle_are_paid_for(tmp_path):
    tournament, path = people(), warband_file(tmp_path, soldiers="misses = 1")
    tournament.replace_warband(0, *load_warband(path, tournament.record.charts))
    assert tournament.warband_of(0).crowns == 500 - 55 - 9 * 20


def test_a_henchman_who_stands_in_as_leader_earns_nothing_twice_for_its_group():
    tournament = people()
    place = tournament.tables[0].sides["red"]
    captain, *_, soldiers, _, _ = place.warband.models
    place.warband = replace(place.warband, models=(replace(captain, misses=1), soldiers))
    assert enter(tournament, 0, "red").red.experience == {1: 2 + 2}  # for surviving, and for leading
