"""The games that a run offers to watch."""

from engine.lab.examples import games_to_watch
from engine.lab.job import make_job
from engine.lab.running import Run
from engine.lab.tally import Results
from engine.lab.varying import Wanted
from engine.lab.workers import Workers


def test_a_game_to_watch_names_its_forces_and_says_who_has_which_colour():
    seats, forces = {"red": ("random",), "blue": ("random",)}, {"red": ("dwarfs",), "blue": ("orcs",)}
    setup = Wanted("gates-of-hell", seats, forces, {}).setup()
    run = Run(Results(make_job([("", setup)], 12, 1, "sides", "")))
    run.play(Workers(), lambda: None)
    run.close()
    games = games_to_watch(run.results, 0)
    assert {"Best: Dwarf Hearthguard", "Best: Orc Raiders"} <= {game.title for game in games}
    assert {game.number % 2 for game in games} == {0, 1}
    for game in games:
        changed = "In this game the two have changed colours. Red: Orc Raiders"
        assert game.seating.startswith(changed if game.number % 2 else "Red: Dwarf Hearthguard")
