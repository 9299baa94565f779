"""Lets a checkout run on a bare Python: makes `.venv`, installs the libraries, and restarts in it.

It runs before any library exists, so it uses the standard library alone.
"""

import hashlib
import os
import re
import signal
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
    if not (inside and _is_ours()) and sys.prefix != sys.base_prefix and _installed(wanted):
        return
    made_anew = _install(wanted)
    if made_anew or not inside:
        command = [str(PYTHON), *sys.argv]
        if os.name == "nt":  # there, exec would hand the console back too soon
            sys.exit(wait_for(command))
        os.execv(PYTHON, command)


def wait_for(command):
    """Ctrl-C reaches the command too, which deals with it."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def _is_sound():
    """Libraries are installed for one version of Python, so an upgrade leaves them behind."""
    try:
        settings = (VENV / "pyvenv.cfg").read_text(encoding="utf-8")
    except OSError:
        return False
    made_by = re.search(r"^version(?:_info)? = (\d+)\.(\d+)", settings, re.MULTILINE)
    same = made_by and tuple(map(int, made_by.groups())) == sys.version_info[:2]
    return bool(same) and PYTHON.exists()


def _is_ours():
    return any(VENV.glob("installed-*"))


def _installed(requirements):
    from importlib import metadata

    try:
        return all(metadata.version(requirement.split(">")[0]) for requirement in requirements)
    except metadata.PackageNotFoundError:
        return False


def _install(requirements):
    """Returns whether `.venv` was made anew."""
    stamp = VENV / f"installed-{hashlib.sha256(str(requirements).encode()).hexdigest()[:16]}"
    if (sound := _is_sound()) and stamp.exists():
        return False
    print(f"Installing Inchwise's libraries into {VENV}. This happens once.", file=sys.stderr, flush=True)
    steps = [[PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements]]
    make = [os.path.realpath(sys.executable), "-m", "venv"]
    if not sound:
        steps.insert(0, [*make, "--clear", VENV])
    elif not _is_ours():  # made by hand or cut short, so it may lack pip
        steps.insert(0, [*make, VENV])
    for step in steps:
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit("The libraries could not be installed; the cause is above. Put it right and try again.")
    stamp.touch()
    return not sound
