"""What starts a checkout on a bare Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from runpy import run_path

import pytest

LAUNCHER = Path(__file__).parents[1] / ".ci" / "environment.py"
NOW = "{}.{}.0".format(*sys.version_info)


@pytest.mark.parametrize(("made_by", "made_again"), [(NOW, False), ("3.9.2", True), (NOW[:3] + ".0", True)])
def test_the_environment_is_made_again_after_python_is_upgraded(made_by, made_again, tmp_path, monkeypatch):
    install, steps = run_path(str(LAUNCHER))["_install"], []
    install.__globals__.update(VENV=tmp_path, PYTHON=Path(sys.executable))
    monkeypatch.setattr(subprocess, "call", lambda step, **_: steps.append(step[2:4]))
    install(["numpy"])
    steps.clear()
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {made_by}\n")
    assert install(["numpy"]) == made_again
    assert steps == [["venv", "--clear"], ["pip", "install"]] * made_again


def test_an_environment_that_was_made_by_hand_is_filled_and_not_emptied(tmp_path, monkeypatch):
    install, steps = run_path(str(LAUNCHER))["_install"], []
    install.__globals__.update(VENV=tmp_path, PYTHON=Path(sys.executable))
    monkeypatch.setattr(subprocess, "call", lambda step, **_: steps.append(step[2:4]))
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {NOW}\n")
    assert not install(["numpy"])
    assert steps == [["venv", tmp_path], ["pip", "install"]]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="a test cannot press Ctrl-C there")
def test_the_waiting_launcher_leaves_ctrl_c_to_the_program():
    program = "import time\ntry: print(flush=True); time.sleep(60)\n"
    program += "except KeyboardInterrupt: time.sleep(0.5); print('figures'); exit(130)"
    launch = f"from runpy import run_path; wait_for = run_path({str(LAUNCHER)!r})['wait_for']\n"
    launch += f"exit(wait_for({[sys.executable, '-c', program]}))"
    with subprocess.Popen(
        [sys.executable, "-c", launch], stdout=-1, stderr=-1, text=True, start_new_session=True
    ) as running:
        running.stdout.readline()
        os.killpg(running.pid, signal.SIGINT)
        assert (*running.communicate(timeout=60), running.returncode) == ("figures\n", "", 130)
