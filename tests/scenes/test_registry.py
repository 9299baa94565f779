"""The shared screens reach a game only through the registry."""

import grimp

from engine.games.registry import KINDS
from scenes.games.registry import GAMES


def test_every_game_has_its_screens():
    assert list(GAMES) == list(KINDS)


def test_only_the_registry_imports_a_games_screens():
    imports = grimp.build_graph("scenes", cache_dir=None)
    for game in GAMES:
        own = {f"scenes.games.{game}", *imports.find_descendants(f"scenes.games.{game}")}
        importers = {name for module in own for name in imports.find_modules_that_directly_import(module)}
        assert importers - own == {"scenes.games.registry"}
