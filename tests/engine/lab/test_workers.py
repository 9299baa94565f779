"""Workers that die, are interrupted or are strangers: one message, and no game lost or miscounted."""

import json
import os
import signal
import subprocess
import sys
import time
from multiprocessing import active_children
from pathlib import Path

import pytest

from engine.core.errors import BadInput
from engine.games.skirmish.files.setups import make_setup
from engine.lab import cluster, playing
from engine.lab.cluster import cluster_at
from engine.lab.job import make_job
from engine.lab.running import Run
from engine.lab.tally import Results
from engine.lab.workers import workers

pytestmark = pytest.mark.slow

MAIN = Path(__file__).parents[3] / "main.py"


def run_of(games=100_000, **more):
    return Run(
        Results(make_job([("", make_setup("gates-of-hell", red="random", blue="random"))], games, 5)), **more
    )


def at_game(run, number, mishap):
    return lambda: run.results.games == number and mishap()


def test_a_killed_worker_ends_the_run_with_its_games_kept():
    run = run_of()
    with pytest.raises(BadInput, match=r"a worker process died.*--resume"), workers(2) as team:
        run.play(team, at_game(run, 3, lambda: active_children()[0].kill()))
    assert run_of(resume=True).resumed == run.results.games >= 3
    assert not active_children()


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers under /proc")
def test_ctrl_c_while_the_workers_start_exits_with_the_figures():
    command = [sys.executable, MAIN, "simulate", "--games", "9999", "--jobs", "2", "--json"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True, start_new_session=True) as lab:
        children = Path(f"/proc/{lab.pid}/task/{lab.pid}/children")
        while lab.poll() is None and len(children.read_text().split()) < 3:  # one tracks their locks
            time.sleep(0.01)
        time.sleep(0.1)
        os.killpg(lab.pid, signal.SIGINT)
        figures, said = lab.communicate(timeout=60)
    assert (lab.returncode, json.loads(figures)["interrupted"], "Traceback" in said) == (130, True, False)


@pytest.fixture
def dask(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 2.0)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        yield local


def on_workers(dask, code):
    with dask.get_client() as client:
        client.run(exec, code, {})


OTHER_VERSION = "import assets, engine.lab.playing as p; assets.VERSION = '0.9'; p.release.cache_clear()"


@pytest.mark.parametrize("code", [OTHER_VERSION, "import sys; sys.modules['engine.lab.playing'] = None"])
def test_a_worker_without_this_inchwise_is_refused(dask, code):
    on_workers(dask, code)
    with pytest.raises(BadInput, match="this same version of Inchwise"), workers(1, dask.scheduler_address):
        pass


def test_a_worker_of_another_version_that_joins_later_plays_no_game(dask):
    run = run_of()
    with pytest.raises(BadInput, match="this same version"), workers(1, dask.scheduler_address) as team:
        on_workers(dask, OTHER_VERSION)
        run.play(team)
    assert run.results.games == 0
    with pytest.raises(ImportError):
        playing.play_if_same_release("0.9", b"", 0, 0)


@pytest.mark.parametrize(
    "lose",
    [lambda dask: dask.scale(0), lambda dask: dask.close(timeout=2)],
    ids=["workers", "scheduler"],
)
def test_a_lost_cluster_ends_the_run_with_its_games_kept(dask, lose):
    run = run_of()
    with pytest.raises(BadInput, match=r"has lost.*--resume"), workers(1, dask.scheduler_address) as team:
        run.play(team, at_game(run, 2, lambda: lose(dask)))
    assert run_of(resume=True).resumed >= 2


def test_a_worker_that_fails_as_it_shuts_down_is_lost_and_not_of_another_version(dask):
    with cluster_at(dask.scheduler_address) as pool:
        assert "has lost" in str(pool.explain(RuntimeError("cannot schedule new futures after shutdown")))
        assert "same version" in str(pool.explain(ImportError("this is Inchwise 0.9")))
