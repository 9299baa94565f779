"""Random tournaments with drop-outs and late entries. Fails on a rematch that some pairing avoids."""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.fields import run_field

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=1000)
    parser.add_argument("--steady", action="store_true", help="nobody comes or goes")
    wanted, counts = parser.parse_args(), Counter()
    for seed in range(wanted.tournaments):
        counts.update(run_field(seed, changes=not wanted.steady))
    for what, count in sorted(counts.items()):
        print(f"{count:6}  {what}")
    sys.exit(bool(counts["avoidable rematches"]))
