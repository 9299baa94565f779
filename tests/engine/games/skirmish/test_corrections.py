"""The owner of the book corrects the charts."""

import tomllib

import pytest

from engine.core.errors import BadInput
from engine.core.marks import Rule
from engine.files.conform import conform
from engine.files.documents import parse_toml
from engine.files.writing import toml_document
from engine.games.skirmish.corrections.cells import value_at
from engine.games.skirmish.corrections.own_book import OwnBook
from engine.games.skirmish.corrections.sections import sections_of
from engine.games.skirmish.files.charts import load_charts, shipped_charts
from engine.games.skirmish.wording.chart_labels import CHOICES
from engine.rules.writing import in_full

HEADER = 'format = "charts"\nversion = 2\ncore = "warheim"\n'


def cell(book, *keys, difference=None):
    cells = (each for section in book.sections(confirmed=True) for each in section.cells)
    return next(c for c in cells if c.keys == keys and getattr(c, "difference", None) == difference)


def write(book, text, name=None):
    book.path.parent.mkdir(parents=True, exist_ok=True)
    book.path.with_name(name or book.path.name).write_text(text, "utf-8")


def test_every_plain_value_of_the_core_is_listed_with_words_for_its_choices():
    charts = shipped_charts("warheim")
    cells = [each for section in sections_of(charts) for each in section.cells]
    tables = {name: getattr(charts, name) for name in charts.__struct_fields__}
    values = {
        (name, key)
        for name, table in tables.items()
        if isinstance(table, Rule)
        for key in table.__struct_fields__
        if key != "mark" and isinstance(getattr(table, key), int | float | str)
    }
    assert not values - {each.keys for each in cells}
    assert not {str(choice) for each in cells for choice in each.choices(charts)} - {*CHOICES}


def test_confirmed_values_are_behind_a_switch_but_rulings_among_them_are_not():
    keys = {each.keys for section in OwnBook().sections(confirmed=False) for each in section.cells}
    assert {("wound",), ("ambush", "share"), ("rout", "share")} <= keys
    assert not {("ambush", "within"), ("parry", "dice")} & keys


def test_only_what_is_changed_is_written_and_only_its_core_plays_it():
    book = OwnBook()
    book.enter(cell(book, "wound", difference=0), "6+")
    book.enter(cell(book, "spells", "fireball", "difficulty"), "9")
    book.enter(cell(book, "pools", "miscast", 0, "rows", 0, "do", 0, "strength"), "5")
    book.step(cell(book, "terrain", "kinds", "marsh", "cover"))
    written = tomllib.loads(book.path.read_text("utf-8"))
    assert {*written} == {"format", "version", "core", "wound", "spells", "pools", "terrain"}
    assert (written["version"], written["core"], [*written["spells"]]) == (2, "warheim", ["fireball"])
    charts = load_charts()
    assert [charts.wound.need(n) for n in (2, 1, 0, -1, -5, -6)] == [5, 6, 6, 8, 12, None]
    assert charts == book.charts == OwnBook().charts
    assert load_charts(core="classic") == shipped_charts("classic")


def test_every_table_and_entry_survives_being_written():

    charts = shipped_charts("warheim")
    homes = {each.home for section in sections_of(charts) for each in section.cells}
    tables = {"-".join(home): value_at(charts, home) for home in homes}
    read = parse_toml(toml_document("charts", {name: in_full(table) for name, table in tables.items()}))
    assert [name for name, table in tables.items() if conform(read[name], type(table)) != table] == []


def test_a_value_put_back_leaves_no_file():
    book = OwnBook()
    for keys, difference, new, old in ((("melee",), -3, "12", "11"), (("wound",), -5, "-", "12")):
        book.enter(cell(book, *keys, difference=difference), new)
        assert book.path.exists()
        book.enter(cell(book, *keys, difference=difference), old)
        assert not book.path.exists()


@pytest.mark.parametrize(
    ("keys", "difference", "text", "cause"),
    [
        (("wound",), 0, "13", "2 to 12"),
        (("wound",), 0, "-", "weak end"),
        (("melee",), 0, "", "number"),
        (("flame", "width"), None, "9", "longer than it is wide"),
        (("pursuit", "dice"), None, "lots", "lots"),
        (("rout", "share"), None, "25", "out of range"),
        (("warband", "base"), None, "big", "big"),
    ],
)
def test_what_cannot_be_played_is_refused(keys, difference, text, cause):
    book = OwnBook()
    with pytest.raises(BadInput, match=cause):
        book.enter(cell(book, *keys, difference=difference), text)
    assert not book.path.exists()
    assert not book.has_changes


@pytest.mark.parametrize(
    "text", ['format = "warband"\nversion = 2\n', 'format = "charts"\nversion = 1\n', "notes"]
)
def test_a_file_of_another_kind_is_neither_overwritten_nor_removed(text):
    book = OwnBook()
    write(book, text)
    for change in (lambda: book.enter(cell(book, "pools", "power"), "3"), book.reset_all, OwnBook):
        with pytest.raises(BadInput):
            change()
    assert book.path.read_text("utf-8") == text


def test_what_was_added_by_hand_stays_and_a_later_file_is_not_silently_obeyed():
    book = OwnBook()
    write(book, HEADER + 'remove = ["events"]\n')
    write(book, HEADER + "[reach]\nwithin = 1\n", "zed.toml")
    book = OwnBook()
    book.enter(cell(book, "pools", "levels"), "2, 3")
    assert (load_charts().events, load_charts().pools.levels) == ({}, (2, 3))
    with pytest.raises(BadInput, match="another of your chart files"):
        book.enter(cell(book, "reach", "within"), "2")
