"""Runs the tests on every core, installing what they need first. `--quick` leaves out the slow ones,
`--wide` plays every case of the sweeps, and any other argument goes to pytest."""

import os
import sys
from pathlib import Path
from runpy import run_path

if __name__ == "__main__":
    root = Path(__file__).resolve().parent.parent
    sys.path.pop(0)  # tests/engine must not stand in for the engine
    run_path(str(root / ".ci" / "environment.py"))["enter"](dev=True)

    # Without bytecode, each program that a test starts would compile all of Inchwise again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False

    import pytest

    given = [argument for argument in sys.argv[1:] if argument not in ("--quick", "--wide")]
    if "--wide" in sys.argv:
        os.environ["INCHWISE_WIDE"] = "1"
    quick = ["-m", "not slow"] * ("--quick" in sys.argv)
    if not any(Path(argument.partition("::")[0]).exists() for argument in given):
        os.chdir(root)
    # A later -n wins, so `-n 0` runs them in one process.
    sys.exit(pytest.main(["-q", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal", *quick, *given]))
