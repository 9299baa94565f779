"""Lets a checkout run on a bare Python: makes `.venv`, installs the libraries, and restarts in it.

It runs before any library exists, so it uses the standard library alone.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def enter(dev=False):
    """Return only in a Python that has the libraries: `.venv`, or any other virtual environment that does."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Inchwise needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] if dev else [])
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if not inside and sys.prefix != sys.base_prefix and _installed(wanted):
        return
    _install(wanted)
    if not inside:
        command = [str(PYTHON), *sys.argv]
        if os.name == "nt":  # there, exec would hand the console back too soon
            sys.exit(subprocess.call(command))
        os.execv(PYTHON, command)


def _installed(requirements):
    from importlib import metadata

    try:
        return all(metadata.version(requirement.split(">")[0]) for requirement in requirements)
    except metadata.PackageNotFoundError:
        return False


def _install(requirements):
    stamp = VENV / f"installed-{hashlib.sha256(str(requirements).encode()).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing Inchwise's libraries into {VENV}. This happens once.", file=sys.stderr, flush=True)
    steps = [[PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements]]
    if not (PYTHON.exists() and any(VENV.glob("installed-*"))):
        steps.insert(0, [sys.executable, "-m", "venv", VENV])
    for step in steps:
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit("The libraries could not be installed; the cause is above. Put it right and try again.")
    stamp.touch()
