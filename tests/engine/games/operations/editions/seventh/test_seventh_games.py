"""Whole games, files and the rulebook."""

import re
from random import Random

import pytest
from msgspec.structs import asdict, replace

import engine
from engine.bots.seats import question_for
from engine.core.errors import BadInput
from engine.files.content import locate
from engine.games.bots import BOTS
from engine.games.checking import check_file
from engine.games.narration import narrate
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.files.armies import read_book
from engine.games.operations.files.setups import load_operation
from engine.games.operations.wording.rulebook.chapters import rulebook
from engine.games.saves import log_lines
from tests.battlefields import gun
from tests.engine.games.operations.rosters.test_importing import seventh as roster
from tests.invariants import differences, reloaded
from tests.operations_invariants import Watcher
from tests.rosters import as_xml, written
from tests.seventh import FLAMER, LARGE_BLAST, flyer, psyker, seventh, troops, vehicle

CATALOGUED = {
    "orks-7": {
        "tankbusta loota": "4 2 3 4 1 2 2 7 6",
        "boss_nob weirdboy": "4 2 4 4 2 3 3 7 6",
        "meganob": "4 2 4 4 2 3 3 7 2",
        "big_mek big_mek_with_force_field": "4 2 4 4 2 3 3 8 6",
        "warboss": "5 2 5 5 3 4 4 9 6",
        "trukk": "2 10 10 10 3",
        "battlewagon": "2 14 12 10 4",
    },
    "space-marines-7": {
        "marine": "4 4 4 4 1 4 1 8 3",
        "terminator": "4 4 4 4 1 4 2 9 2",
        "captain": "6 5 4 4 3 5 3 10 3",
        "librarian": "5 4 4 4 2 4 2 10 3",
        "rhino": "4 11 11 10 3",
        "land_raider": "4 14 14 14 4",
        "stormraven": "4 12 12 12 3",
        "dreadnought": "4 12 12 10 3",
    },
    "guard-7": {
        "guardsman": "3 3 3 3 1 3 1 7 5",
        "commissar": "4 4 3 3 1 3 2 9 5",
        "chimera": "3 12 10 10 3",
    },
}


@pytest.mark.parametrize("book", CATALOGUED)
def test_just_the_catalogued_profiles_are_marked_confirmed(book):
    def figures(kind):
        p = kind.profile
        if kind.armour:
            return p.ballistic_skill, *kind.armour, p.wounds
        return (
            p.weapon_skill,
            p.ballistic_skill,
            p.strength,
            p.toughness,
            p.wounds,
            p.initiative,
            p.attacks,
            p.leadership,
            p.save,
        )

    types = read_book(locate("book", book)).types
    found = {key: " ".join(map(str, figures(kind))) for key, kind in types.items() if kind.mark == "C"}
    assert found == {key: line for keys, line in CATALOGUED[book].items() for key in keys.split()}


def test_names_go_by_the_edition_and_an_army_selects_its_own():
    def names(**arguments):
        return [army.name for army in engine.new_game("team-operations", **arguments).setup.forces.values()]

    assert names(red_force="guard", blue_force="orks-2000", options={"edition": 7}) == [
        "Guard Company, 1200 (7th)",
        "Ork Horde, 2000 (7th)",
    ]
    assert names(blue_force="guard-7th")[0] == "Ork Warband, 1200 (7th)"
    with pytest.raises(BadInput, match=r"^Guard[^:]*: this army is for edition 7, and the game for 8"):
        names(blue_force="guard-7th", options={"edition": 8})
    assert check_file(locate("edition", "7")) == ["the core rules of an edition"]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["tactician", "random"])
def test_an_imported_roster_plays_a_whole_game(bot, tmp_path):
    path = written(tmp_path, as_xml(roster(), old=True))
    game = engine.new_game("team-operations", red=bot, blue=bot, red_force=path, blue_force=path, seed=2)
    assert game.setup.scenario.edition == 7 and engine.play_out(game).reason in (
        "points",
        "draw",
        "wiped_out",
    )


@pytest.mark.slow
def test_a_game_of_bots_has_no_fault_and_is_saved_loaded_and_undone_at_each_kind_of_decision():
    game = engine.new_game(
        "team-operations", red="tactician", blue="tactician", seed=1, options={"edition": 7}
    )
    watcher, met = Watcher(game), set()
    while game.decision:
        kind = game.decision.kind
        game.apply(BOTS["tactician"](*question_for(game)))
        assert not list(watcher.faults())
        if kind in {"blessing", "deny", "witchfire", "template", "pile_in"} - met:
            met.add(kind)
            twin = reloaded(game)
            assert twin.undo() and twin.redo() and not list(differences(game, twin, "rewinding"))
    assert len(met) == 5 and any("The blast" in line.text for line in narrate(game.setup, game.events))
    assert {"unit_fought", "team_activated", "model_removed"} <= {
        line["type"] for line in log_lines(game.events)
    }


@pytest.mark.slow
def test_the_tactician_beats_random():
    game = engine.new_game("team-operations", red="random", blue="tactician", seed=1, options={"edition": 7})
    assert engine.play_out(game).winner == "blue"


def test_the_rulebook_shows_every_number_in_whole_sentences():
    scenario, charts = load_operation("team-operations", {"edition": 7})

    def book(charts):
        return [paragraph for _, found in rulebook(scenario, charts) for paragraph in found]

    usual = book(charts)
    assert all(p.text.endswith(".") and not re.search(r"[{}]|  |None|False", p.text) for p in usual)
    for key, table in asdict(charts).items():
        for name, value in asdict(table).items():
            if isinstance(value, int | float):
                other = not value if isinstance(value, bool) else value + 1
                assert book(replace(charts, **{key: replace(table, **{name: other})})) != usual, name


def odd_army():
    drop = (Ability("Drop", (Arrives(),)),)
    modes = (
        gun(name="krak", strength=8, mode_of="Launcher"),
        gun(name="frag", rules=("blast",), mode_of="Launcher"),
    )
    return [
        flyer(None, None, LARGE_BLAST, capacity=5),
        troops(None, None, FLAMER, gun("grenade", 8, rules=("blast",)), count=3, rides="Unit 1", team=2),
        vehicle(None, None, *modes, capacity=5, abilities=drop, keywords=("open_topped",), team=2),
        troops(
            None,
            None,
            gun(shots="D3", strength=9, ap=1, rules=("blast",)),
            count=2,
            rides="Unit 3",
            base="35x60 oval",
            Ld=4,
        ),
        vehicle(None, None, *modes, FLAMER, count=2, keywords=("walker",), WS=3, base="60", team=3),
        psyker(None, None, 3, count=4, Ld=5, abilities=drop, team=3),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "tactician"])
@pytest.mark.parametrize("seed", range(3))
def test_odd_armies_play_to_an_end_with_a_meddling_referee(bot, seed):
    b, rng = seventh({"orders": True}, red=odd_army(), blue=odd_army(), seed=seed).set_up(), Random(seed)
    watcher = Watcher(b.game)
    while b.decision:
        ruling = rng.choice((engine.RefereeWound, engine.RefereeHeal))(rng.choice(list(b.state.models)))
        b.game.apply(ruling if rng.random() < 0.1 and not b.refusal(ruling) else b.bot(bot))
        assert not list(watcher.faults())
    assert b.state.outcome.reason in ("points", "draw", "wiped_out")
