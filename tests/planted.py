"""Small scenarios with a fault planted in each, for the lab to find. Their games are cheap."""

from engine.lab.varying import Wanted

_HEAD = """
format = "scenario"
version = 2
name = "Planted"
table = {{ width = 24, height = {height} }}
zones = {{ kind = "edges", distance = 4 }}
first_turn = {{ adds = "nothing" }}
time = {{ round_cap = {cap} }}
score = {{ objective = {{ each = 10, most = 10 }} }}
"""
_ROLES = 'roles = { defender = "roll_off" }\n'
_WOUNDS = """
[[endings]]
name = "Wounds"
when = "last_round"
if = { kind = "more", of = "wounds" }
"""
_SHRINE = """
[[places]]
kind = "circle"
name = "the shrine"
at = [12, 12]
across = 2

[[endings]]
name = "First at the shrine"
if = { kind = "some", who = { side = "own", in = "the shrine", within = %s } }
"""
_TOSS = """
[[rules]]
name = "Omens"
when = "after_deployment"
roll = { dice = "D6", need = %s }
do = { kind = "set", name = "Favour", side = "attacker", to = 2 }

[[rules]]
name = "Old favour"
when = "after_deployment"
do = { kind = "set", name = "Favour", side = "defender", to = %s }

[[endings]]
name = "Favoured"
when = "last_round"
if = { kind = "more", of = { kind = "counter", name = "Favour" } }
"""
_COIN = _TOSS % (4, 1)
_CRAG = 'terrain = { fixed = [{ name = "Crag", kind = "tower", size = [7, 7], at = [12, 12] }] }\n'
_COUNCIL = """
[[rules]]
name = "Council of war"
when = "round_start"
if = { kind = "compare", of = { kind = "models", who = { is = "hero" } }, is = "at_least", than = 5 }
do = { kind = "template", at = "the centre", across = 5, strength = 3 }
"""
_RAID = """
[[endings]]
name = "Raid"
if = { kind = "some", who = { side = "own", in = "enemy zone" } }
"""
_HOME = """
[[rules]]
name = "Hearth and home"
when = "round_end"
each = { side = "own", in = "own zone" }
do = { kind = "score", points = 1 }

[[endings]]
name = "Points"
when = "last_round"
if = { kind = "more", of = { kind = "points" } }
"""


def _scenario(cap, *parts, height=24):
    return _HEAD.format(cap=cap, height=height) + "".join(parts)


FAULTS = {
    "unreached_objective": _scenario(3, _ROLES, _CRAG, _SHRINE % 0, _WOUNDS, _COIN),
    "first_turn": _scenario(3, _SHRINE % 3),
    "unused_rule": _scenario(3, _ROLES, _COUNCIL, _WOUNDS, _COIN),
    "round_cap": _scenario(1, _RAID),
    "camping": _scenario(3, _ROLES, _HOME, _COIN, height=36),
}
"""By the kind of finding that each should bring."""
EVEN = _scenario(1, _ROLES, _COIN, height=48)
"""The sides cannot touch each other, and one die that is as good as a coin says who wins."""
STALEMATE = _scenario(1, _RAID, height=48)
"""Hardly a game has a winner, however the bots play."""
UNEVEN = _scenario(1, _ROLES, _TOSS % (2, 2), height=48)
"""The attacker can only draw. With an old favour of 1 it wins five games in six, until the omens need a 4."""

_BANDS = {
    "Watch": ("reikland", "Captain", "Soldier"),
    "Raiders": ("orcs", "Boss", "Orc"),
}
_WARBAND = """
format = "warband"
version = 2
name = "{}"
band = "{}"
models = [{{ type = "{}" }}, {{ type = "{}", count = 2 }}]
"""


def planted(folder, scenario, seat="tactician"):
    """The game, with two warbands of three models. Its files are written to the folder."""
    (folder / "planted.toml").write_text(scenario, "utf-8")
    for name, band in _BANDS.items():
        (folder / f"{name}.toml").write_text(_WARBAND.format(name, *band), "utf-8")
    forces = {
        side: [str(folder / f"{name}.toml")] for side, name in zip(("red", "blue"), _BANDS, strict=True)
    }
    return Wanted(str(folder / "planted.toml"), {"red": [seat], "blue": [seat]}, forces, {})
