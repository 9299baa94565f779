"""The bye as part of the matching, and entrants who come late or come back."""

from collections import Counter
from random import Random

import pytest

from engine.core.dice import ScriptedDice
from engine.core.errors import BadInput
from engine.games.skirmish.campaign.enrolling import Applicant, admit
from engine.games.skirmish.campaign.latecomers import come_back, seat_late
from engine.games.skirmish.campaign.pairing import pair
from engine.games.skirmish.campaign.result_form import Account, Fate
from engine.games.skirmish.campaign.state import Entrant
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.files.warbands import load_warband
from tests.breadth import few
from tests.campaigns import enter, people
from tests.fields import run_field


def names(tournament):
    return [[tournament.name_of(place) for place in table.places] for table in tournament.tables]


def finish_round(tournament):
    for table in tournament.open_tables:
        enter(tournament, table)


def test_the_bye_moves_up_to_spare_the_others_a_rematch():
    assert pair([0, 1, 2], lambda a, b: {a, b} == {0, 1}, lambda a: 0) == [(0, 2), (1, None)]


def test_a_second_bye_is_better_than_a_rematch():
    assert pair([0, 1, 2], lambda a, b: {a, b} != {1, 2}, lambda a: a == 0) == [(1, 2), (0, None)]


@pytest.mark.parametrize("count", [5, 6])
def test_no_pairing_forces_a_rematch_or_a_second_bye_later(count):
    for seed in range(40):
        rng, met = Random(seed), Counter()
        for rounds_after in (3, 2, 1, 0):
            ranked = rng.sample(range(count), count)
            pairs = pair(
                ranked,
                lambda a, b, met=met: met[frozenset((a, b))],
                lambda a, met=met: met[frozenset((a, None))],
                rounds_after,
            )
            met.update(map(frozenset, pairs))
        assert set(met.values()) == {1}


@pytest.mark.slow
def test_no_rematch_that_some_pairing_avoids_while_entrants_come_and_go():
    counts = sum(map(run_field, range(few(15, wide=40))), Counter())
    assert min(counts[what] for what in ("drop", "late", "back", "seated mid-round", "rematches")) > 0
    assert counts["avoidable rematches"] == 0


def test_a_late_entrant_plays_the_one_with_the_bye(tmp_path):
    admit(cup := people(3), Applicant("Ida", "orcs", "random"))
    Binder(cup, path := tmp_path / "cup.tournament").save()
    cup = Binder.opened(path).tournament
    assert names(cup) == [["P0", "P1"], ["P2", "Ida"]]
    assert [row.dp for row in cup.standings()] == [0] * 4
    assert (cup.setup(0, 1).seats["blue"], cup.setup(0, 1).forces["blue"].name) == ("random", "Orc Raiders")


def test_with_no_bye_a_late_entrant_waits_for_another_and_earns_nothing():
    admit(cup := people(2), Applicant("Ida"))
    assert (names(cup), cup.standings()[-1].dp) == ([["P0", "P1"]], 0)
    admit(cup, Applicant("Uwe"))
    assert names(cup) == [["P0", "P1"], ["Ida", "Uwe"]]


def test_between_rounds_a_late_entrant_leaves_the_bye_alone_and_joins_the_next():
    finish_round(cup := people(3))
    admit(cup, Applicant("Ida"))
    assert names(cup) == [["P0", "P1"], ["P2"]]
    cup.pair_round()
    assert sorted(name for two in names(cup) for name in two) == ["Ida", "P0", "P1", "P2"]


def test_one_who_was_dropped_by_mistake_plays_the_one_with_the_bye():
    finish_round(cup := people(6))
    cup.drop(0)
    cup.pair_round()
    *battles, [resting] = names(cup)
    come_back(cup, 0)
    assert names(cup) == [*battles, [resting, "P0"]]


@pytest.mark.slow
def test_a_late_entrant_takes_the_place_of_one_who_conceded_unless_the_battle_was_begun():
    (cup := people(4)).drop(1)
    admit(cup, Applicant("Ida"), begun={0})
    assert names(cup) == [["P0", "P1"], ["P2", "P3"]]
    (cup := people(4)).drop(1)
    admit(cup, Applicant("Ida"))
    assert (names(cup), cup.open_tables) == ([["P0", "Ida"], ["P2", "P3"]], [0, 1])


def test_a_list_that_was_taken_during_the_bye_fights_the_late_entrant():
    (cup := people(3)).replace_warband(2, *load_warband("dwarfs", cup.record.charts))
    admit(cup, Applicant("Ida"))
    assert cup.setup(0, 1).forces["red"].band == "Dwarfs"


@pytest.mark.slow
def test_a_late_entrant_is_held_to_the_rules_of_entry():
    with pytest.raises(BadInput, match="two entrants are called “p0”"):
        admit(cup := people(), Applicant("p0"))
    with pytest.raises(BadInput, match="2 to 64 entrants"):
        admit(people(64), Applicant("Ida"))
    for _ in range(3):
        finish_round(cup)
        cup.pair_round()
    finish_round(cup)
    with pytest.raises(BadInput, match="is over"):
        admit(cup, Applicant("Ida"))
    assert len(cup.record.entrants) == 2


def test_a_late_entrant_takes_the_place_of_one_who_left_with_booty():
    tournament = people(4, options={"core": "warheim"})
    enter(tournament, 0, "red", blue=Account((Fate("Captain", "enemy"),)))
    enter(tournament, 1, "red")
    steps = tournament.sequence(0, "blue")
    steps.dice = ScriptedDice()
    steps.dice.rolls += [3, 6]  # the enemy takes his kit
    steps.step()
    tournament.keep(0, "blue", steps)
    robber = tournament.tables[0].sides["red"].entrant
    tournament.pair_round()
    assert any(place.news for table in tournament.tables for place in table.places)
    tournament.drop(robber)
    tournament.record.entrants.append(Entrant("Late", "human", tournament.record.entrants[0].warband))
    seat_late(tournament, 4)
    assert any("Late" in table and len(table) == 2 for table in names(tournament))
