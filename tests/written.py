"""Tables whose rules are written as an author would, in TOML."""

import tomllib

import tomlkit

from engine.games.skirmish.playable import check_scenario
from tests.tables import FIELD, Table


def ruled(text, red=(), blue=(), terrain=(), **more):
    """A `Table` on the open field, with these rules. They must pass the checks that a file does."""
    t = Table(red, blue, terrain, scenario=tomllib.loads(text), **more)
    check_scenario(t.setup.scenario, t.setup.charts)
    return t


def rule(when, do, more="", name="Trial"):
    when = when if when.startswith("{") else f'"{when}"'
    return f'[[rules]]\nname = "{name}"\nwhen = {when}\ndo = {do}\n{more}\n'


def scenario_file(folder, text="", **tables):
    """The open field as a file of version 2, with more tables as data and as TOML."""
    head = {"format": "scenario", "version": 2} | FIELD | tables
    (path := folder / "mine.toml").write_text(tomlkit.dumps(head) + "\n" + text, encoding="utf-8")
    return path
