"""Files that are given as a force, and are something else."""

import pytest

import engine
from tests.rosters import as_json, as_xml, roster, written, zipped

MORDHEIM = roster(game="Mordheim")


@pytest.mark.parametrize(
    ("name", "data", "what"),
    [
        ("a.ros", as_xml(MORDHEIM), "a roster for Mordheim"),
        ("a.toml", as_json(MORDHEIM).encode("utf-16"), "a roster for Mordheim"),
        ("a.rosz", zipped(as_xml(MORDHEIM)), "a roster"),
        ("a.cat", '<?xml version="1.0"?>\n<catalogue/>', "a catalogue"),
        ("a.pdf", b"%PDF-1.4\n\0", "a PDF"),
        ("a.csv", "name,points\nOrc,25", "a spreadsheet"),
        ("a.inchwise", '{"format": "save", "version": 1}', "a saved game"),
    ],
)
def test_it_is_named_and_so_is_what_is_wanted(tmp_path, name, data, what):
    with pytest.raises(engine.BadInput, match=f"{name}: this is {what}; a warband file"):
        engine.new_game("gates-of-hell", red_force=written(tmp_path, data, name))


def test_as_an_army_too(tmp_path):
    with pytest.raises(engine.BadInput, match="this is a web page; an army file"):
        engine.new_game("team-operations", red_force=written(tmp_path, "<!DOCTYPE html><html>", "a.html"))


def test_a_typing_fault_in_a_file_of_ours_keeps_its_line(tmp_path):
    with pytest.raises(engine.BadInput, match="line 2"):
        engine.new_game("gates-of-hell", red_force=written(tmp_path, 'format = "warband"\n= 1', "a.txt"))
