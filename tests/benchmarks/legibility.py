"""Watches bot games of both games in a 1366 × 768 window, and measures how readable the table is.

    python tests/benchmarks/legibility.py [--json] [--seed N] [--rounds N]

It uses the display if there is one. `base_pixels` is the median width of a 25 mm base as a model acts, and
counts as nothing if that model is out of view. `table_share` is the least share of the window that is under
no panel or button in any frame of play. `covered_models` counts the models that, in any frame, had more than
a third of their base under labels and badges.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])
SIZE, FRAME = (1366, 768), 0.15
GAMES = (
    ("gates-of-hell", {}, False),
    ("two-towers", {}, False),
    ("battle-at-the-gate", {}, True),
    ("team-operations", {}, False),
    ("team-operations", {"points": 2000}, True),
)
"""A scenario, its options, and whether it is shown in presenter mode."""


def watch(scenario, options, is_presented, seed, rounds):
    """Returns the widths, the least share, the covered models, and the frames."""
    from msgspec.structs import replace

    import engine
    from tests.legibility import acting_widths, covered_models, table_share
    from tests.window import Window

    window = Window(size=SIZE, camera="follows")
    app = window.app
    app.settings = replace(app.settings, presenter=is_presented)  # in this window, not on the whole display
    app._measure()
    app.go.game(engine.new_game(scenario, red="tactician", blue="tactician", seed=seed, options=options))
    battle, widths, shares, covered, frames = window.battle, [], [], set(), 0
    battle.skip_set_up()
    while app.screen is battle and battle.playback.state.round <= rounds:
        shown = battle.playback.count
        app.frame(FRAME)
        app.present()
        if battle.playback.caught_up and battle.wait <= 0:
            time.sleep(0.005)  # lets the bot think
        if battle.playback.state.round and app.screen is battle:  # not under the score sheet
            widths += acting_widths(battle, shown)
            shares.append(table_share(app))
            covered |= covered_models(battle.table)
            frames += 1
    battle.match.stop_thinking()
    return widths, min(shares), covered, frames


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=99, help="stop each game after this round")
    asked = parser.parse_args()
    games, every_width = [], []
    for scenario, options, is_presented in GAMES:
        widths, share, covered, frames = watch(scenario, options, is_presented, asked.seed, asked.rounds)
        every_width += widths
        games.append(
            {"scenario": scenario, "options": options, "presenter": is_presented, "frames": frames}
            | {"base_pixels": round(statistics.median(widths), 1), "table_share": round(share, 3)}
            | {"covered_models": len(covered)}
        )
    found = {
        "base_pixels": round(statistics.median(every_width), 1),
        "table_share": min(game["table_share"] for game in games if not game["presenter"]),
        "presenter_table_share": min(game["table_share"] for game in games if game["presenter"]),
        "covered_models": sum(game["covered_models"] for game in games),
    }
    if asked.json:
        print(json.dumps(found | {"games": games}))
    else:
        for each in (*games, found):
            print(", ".join(f"{name} {value}" for name, value in each.items()))
    is_small = min(game["base_pixels"] for game in games) < 26
    return (
        is_small
        or found["table_share"] < 0.65
        or found["presenter_table_share"] < 0.8
        or bool(found["covered_models"])
    )


if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"], os.environ["SDL_AUDIODRIVER"] = "1", "dummy"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as home:
        os.environ["INCHWISE_HOME"] = home
        sys.exit(main())
