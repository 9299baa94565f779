import os

import pytest

from engine.text.locales import set_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["INCHWISE_LANG"] = "en"  # for the programs that tests start, too


@pytest.fixture(autouse=True)
def english():
    yield
    set_language(None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the user's own folder."""
    monkeypatch.setenv("INCHWISE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
