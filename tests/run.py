"""Runs the tests, installing what they need first. Arguments go to pytest."""

import os
import sys
from pathlib import Path
from runpy import run_path

if __name__ == "__main__":
    root = Path(__file__).resolve().parent.parent
    sys.path.pop(0)  # tests/engine must not stand in for the engine
    run_path(str(root / ".ci" / "environment.py"))["enter"](dev=True)

    import pytest

    if not sys.argv[1:]:
        os.chdir(root)
    sys.exit(pytest.main(sys.argv[1:] or ["-q", "-n", "auto", "--maxprocesses", "4"]))
