"""Kill the window and a tournament at random moments, and see that nothing complete is lost.

    python tests/benchmarks/kills.py [--kills 100]

Two windows run at once in one folder. The exit status is 1 if an autosave lacks an action that was finished.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import engine
from tests.chance import SKIRMISHES

ROOT = Path(__file__).resolve().parents[2]
WINDOW = """
import sys, engine
from scenes.play.match import Match
from tests.window import Window
take = Match.take_answer
def told(match):
    if taken := take(match):
        print(match.game.state.decisions, match.autosave.path, flush=True)
    return taken
Match.take_answer = told
window = Window(engine.new_game(sys.argv[1], red="random", blue="random", seed=int(sys.argv[2])))
window.battle.hurry()
while True:
    window.frames()
"""
TOURNAMENT = [sys.executable, "main.py", "tournament", "run", "--bots", "7", "--json"]


def kill_two_windows(rng):
    """Yields a sentence for each fault."""
    scenarios = rng.sample([*SKIRMISHES, "team-operations"], 2)
    commands = ([sys.executable, "-c", WINDOW, scenario, str(rng.randrange(999))] for scenario in scenarios)
    copies = [subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) for command in commands]
    said = [next(line for line in copy.stdout if line[0].isdigit()) for copy in copies]
    for scenario, copy, first in zip(scenarios, copies, said, strict=True):
        time.sleep(rng.uniform(0, 0.5))
        copy.kill()
        lines = [line for line in (first, *copy.stdout) if line.endswith("\n")]
        copy.communicate()
        finished, path = lines[-1].strip().split(" ", 1)
        try:
            game = engine.load(path)
        except engine.BadInput as fault:
            yield str(fault)
            continue
        if game.setup.scenario.id != scenario or game.state.decisions < int(finished) or game.notice:
            yield f"{path} has {game.state.decisions} of {finished} actions of {game.setup.scenario.id}"


def kill_a_tournament(rng):
    """Returns how often it was killed before it got to its end, and whether that is the usual one."""
    began = time.monotonic()
    straight = json.loads(subprocess.check_output(TOURNAMENT, cwd=ROOT))
    longest = (time.monotonic() - began) / 3 + 1
    for kills in range(1000):
        with subprocess.Popen(TOURNAMENT, cwd=ROOT, stdout=subprocess.PIPE) as process:
            try:
                return kills, json.loads(
                    process.communicate(timeout=rng.uniform(0.5, longest))[0]
                ) == straight
            except subprocess.TimeoutExpired:
                process.kill()
    return kills, False


def main():
    parser = argparse.ArgumentParser(description="Kill Inchwise at random moments.")
    parser.add_argument("--kills", type=int, default=100)
    pairs, rng = max(1, parser.parse_args().kills // 2), Random(1)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(INCHWISE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        faults = [fault for _ in range(pairs) for fault in kill_two_windows(rng)]
        print(*faults, f"{2 * pairs} windows killed, {len(faults)} faults", sep="\n")
        kills, same = kill_a_tournament(rng)
        print(f"A tournament killed {kills} times ends {'the same' if same else 'DIFFERENTLY'}")
    return int(bool(faults) or not same)


if __name__ == "__main__":
    sys.exit(main())
