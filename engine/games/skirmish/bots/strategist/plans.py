"""The plans that the strategist chooses among. Each is a change of habits for one phase."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Any

from msgspec.structs import replace

from assets import ROOT
from engine.core.state import Side
from engine.games.skirmish.bots.doctrine import Doctrine, doctrine
from engine.games.skirmish.bots.tactician.styles import doctrine_for
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.state import Battle
from engine.text.language import later

AIMS = {
    "charge_nobody": later("it pays to charge nobody more this turn"),
    "be_choosy": later("it pays to leave the poorer charges"),
    "be_very_choosy": later("it pays to make only the best charges"),
    "go_all_in": later("it pays to charge with all that can"),
    "go_for_the_leader": later("it pays to go for the leader and the standard"),
    "go_for_the_fallen": later("it pays to go for the fallen"),
    "go_for_the_carriers": later("it pays to go for those that carry tokens"),
    "spare_the_heroes": later("it pays to keep the leader, wizards and shooters out of the charge"),
    "press_on": later("it pays to press on"),
    "be_wary": later("it pays to keep out of the enemy's charge"),
    "fall_back": later("it pays to hang back"),
    "go_left": later("it pays to bear left"),
    "go_right": later("it pays to bear right"),
    "gather": later("it pays to keep together"),
    "follow_a_whim": later("this turns out better than what looks best"),
}
"""What a hint says for each plan of `assets/bots/skirmish-plans.toml`."""


def keen_doctrine(state: Battle, side: Side) -> Doctrine:
    keen = doctrine.changed(doctrine_for(state, side), "strategist")
    return doctrine.changed(keen, "raider") if wishes_of(state, side).deposit else keen


@cache
def _plans() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads((ROOT / "bots" / "skirmish-plans.toml").read_text("utf-8"))


def plans_for(view: Battle, usual: Doctrine, seed: int) -> dict[str, Doctrine]:
    """The others than the usual one, for the phase in play."""
    plans = _plans()[view.phase].items()
    return {name: replace(usual, **own, mood=seed if "whim" in own else 0) for name, own in plans}
