"""Spells, events and task cards in a chart file of one's own."""

import pytest

from engine.core.errors import BadInput
from engine.games.skirmish.files.charts import load_charts


@pytest.fixture
def charts(tmp_path):
    def load(text):
        (path := tmp_path / "mine.toml").write_text(
            f'format = "charts"\nversion = 1\n{text}', encoding="utf-8"
        )
        return load_charts([path])

    return load


def test_a_list_can_be_replaced_whole_or_lose_one_entry(charts):
    mine = charts(
        'remove = ["events", "spells.Pilgrim\'s Mantle"]\n[events.owl]\nname = "Owl"\neffect = "idle"'
    )
    assert list(mine.events) == ["owl"]
    assert len(mine.spells) == 5 and "pilgrims_mantle" not in mine.spells


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('remove = "spell"', "remove: unknown list “spell”; did you mean spells"),
        ('remove = ["tasks.trofy"]', "did you mean trophy"),
        ('[events.owl]\nname = "Owl"\neffect = "curse"', "events.owl: a curse needs changes"),
        ('[events.owl]\nname = "Owl"\neffect = "hits"\nstrikes = "near"', "needs kinds"),
        ('[tasks.hold]\nname = "Hold"\ndeed = "control"\nkinds = ["woods"]', "did you mean wood"),
        ('[tasks.hunt]\nname = "Hunt"\ndeed = "put out"', "needs who"),
    ],
)
def test_an_entry_that_could_do_nothing_is_refused(charts, text, words):
    with pytest.raises(BadInput, match=words):
        charts(text)
