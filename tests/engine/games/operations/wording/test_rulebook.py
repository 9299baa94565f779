import re

import pytest
from msgspec.structs import asdict, replace

from engine.games.operations.files.setups import load_operation
from engine.games.operations.wording.rulebook.chapters import rulebook

SCENARIO, CHARTS = load_operation("team-operations")


def paragraphs(scenario=SCENARIO, charts=CHARTS):
    return {p.name: p for title, found in rulebook(scenario, charts) for p in found if title != "Options"}


@pytest.mark.parametrize("option", SCENARIO.options, ids=lambda option: option.key)
def test_every_value_of_an_option_reads_differently_and_in_whole_sentences(option):
    books = [paragraphs(*load_operation("team-operations", {option.key: value})) for value in option.choices]
    assert len({tuple(book.values()) for book in books}) == len(books)
    for paragraph in (paragraph for book in books for paragraph in book.values()):
        assert paragraph.text.endswith(".") and not re.search(r"[{}]|  |None|False", paragraph.text)


def test_every_number_of_the_core_rules_and_the_mission_is_shown():
    def changes(table):
        for name, value in asdict(table).items():
            if isinstance(value, int | float):
                yield name, replace(table, **{name: not value if isinstance(value, bool) else value + 1})

    for key, table in asdict(CHARTS).items():
        for name, changed in changes(table):
            assert paragraphs(charts=replace(CHARTS, **{key: changed})) != paragraphs(), f"{key}.{name}"
    for name, changed in changes(SCENARIO.mission):
        deployment = {"from_line": "corners", "from_centre": "quarters"}.get(name, "long_edges")
        one, other = (replace(each, deployment=deployment) for each in (SCENARIO.mission, changed))
        assert paragraphs(replace(SCENARIO, mission=one)) != paragraphs(replace(SCENARIO, mission=other)), (
            name
        )


def test_marks_come_from_the_data():
    book = paragraphs(charts=replace(CHARTS, morale=replace(CHARTS.morale, mark="C")))
    assert [book[name].mark for name in ("Cards", "Morale", "Wounding", "Sight")] == ["S", "C", "B", "R"]


def test_whole_armies_have_no_cards_glue_or_orders():
    book = paragraphs(*load_operation("team-operations", {"activation": "whole_army"}))
    assert "Whole armies" in book and not {"Cards", "Glue", "Gung-Ho!"} & set(book)
