import gc
import os
from pathlib import Path
from tempfile import mkdtemp

import pytest

from engine.text.locales import set_language
from tests.breadth import WIDE
from tests.shortcuts import leave_out_scenery, share_themes

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["INCHWISE_LANG"] = "en"  # for the programs that tests start, too
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or each of them starts threads that only spin
os.environ["INCHWISE_HOME"] = os.devnull  # the tests that are listed are not for the user's own scenarios

gc.set_threshold(50_000)  # tests make many objects and few cycles


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage goes through all the tests


@pytest.fixture(autouse=True)
def shortcuts(request):
    with pytest.MonkeyPatch.context() as patch:
        if not WIDE:
            share_themes(patch)
        if not (WIDE or request.node.get_closest_marker("scenery")):
            leave_out_scenery(patch)
        yield


@pytest.fixture(autouse=True)
def english():
    yield
    set_language(None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the user's own folder."""
    monkeypatch.setenv("INCHWISE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def known_seed(monkeypatch):
    """For a game that is started with no seed, which could otherwise open on a random event."""
    monkeypatch.setattr("engine.files.seating.fresh_seed", lambda: 1)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists all the earlier ones to number each, which is slow with thousands of tests."""
    return Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))
