"""Every command and example in the manual is run, and every link followed.

A window is closed after a few frames. A long run is cut to a game or two. The benchmarks, which run
apart, are only asked to accept their flags.
"""

import re
import runpy
import shlex
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

import pygame
import pytest

from engine.games.checking import check_file as check_file
from engine.tours.finding import check_tour, is_tour
from scenes.ui.app import App
from tests.breadth import few
from tests.rosters import as_xml, wardens, zipped
from tests.test_promises import RELEASES, commands, said
from tests.word_reference import PAGE, reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_PATTERN = re.compile(r"[\[…]|\b[A-Z]{1}[A-Z_]*\b")


def blocks(language, pages=PAGES):
    found = [
        (p, text) for p in pages for kind, text in _BLOCK.findall(p.read_text("utf-8")) if kind == language
    ]
    return pytest.mark.parametrize("text", [text for _, text in found], ids=[page.stem for page, _ in found])


def lines_starting(start):
    found = set()
    for text in (page.read_text("utf-8") for page in PAGES):
        lines = [line.removeprefix("$ ") for _, block in _BLOCK.findall(text) for line in block.splitlines()]
        lines += [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", _BLOCK.sub("", text))]
        found |= {line.partition(" #")[0].strip() for line in lines if re.match(start, line)}
    return sorted(found)


ALL = lines_starting(r"inchwise( |$)")
WHOLE = [
    line for line in ALL if not _PATTERN.search(line) and (len(line.split()) > 2 or line.endswith("inchwise"))
]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the files that the manual speaks of."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASES[-1] / "army.toml", "my-army.toml")
    shutil.copy(RELEASES[-1] / "skirmish-finished.inchwise", "game.inchwise")
    for name in ("army.rosz", "my-army.rosz"):
        Path(name).write_bytes(zipped(as_xml(wardens())))
    monkeypatch.setattr(App, "run", lambda app: [app.frame(0.1) for _ in range(3)])
    monkeypatch.setattr(pygame.display, "quit", lambda: None)


@pytest.mark.slow
@pytest.mark.parametrize("line", WHOLE)
def test_a_command_runs(line, desk):
    short = "--games 1 --set points=500" if "team-operations" in line else "--games 1"
    line = re.sub(r"--minutes \d+", "--games 1", line)
    words = shlex.split(re.sub(r"--games \d+", f"{few(short, wide='--games 2')} --jobs 1", line))[1:]
    assert said(*words) or not {"--games", "rules", "check"} & set(words)


@pytest.mark.slow
@pytest.mark.parametrize("line", [line for line in ALL if line not in WHOLE])
def test_a_pattern_names_a_command_and_its_own_flags(line):
    known, words = commands(), line.split()[1:]
    named = [name for name in known if name.split()[: len(words[:2])] == words[:2] or name == words[0]]
    named = named or [name for name in known if name.startswith(words[0]) and words[1:] == ["…"]]
    assert named
    assert set(re.findall(r"--[a-z-]+", line)) <= set(known[named[0]])


@pytest.mark.parametrize("line", lines_starting(r"python3? tests/benchmarks/\w+\.py -"))
def test_a_benchmark_takes_its_flags(line, monkeypatch):
    def parse_and_stop(parser):
        parse(parser, arguments)
        raise StopIteration

    script, *arguments = shlex.split(line.replace("SCENARIO", "two-towers"))[1:]
    parse = ArgumentParser.parse_args
    monkeypatch.setattr(ArgumentParser, "parse_args", lambda parser, *_: parse_and_stop(parser))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    with pytest.raises(StopIteration):
        runpy.run_path(str(ROOT / script), run_name="__main__")


@pytest.mark.slow
@blocks("python", [page for page in PAGES if page.stem != "bots"])  # the bots' own tests play theirs
def test_a_python_example_runs(text, desk):
    exec(text, names := {})
    assert set(names) - {"__builtins__"}


@blocks("toml")
def test_a_file_example_is_sound(text, tmp_path):
    """One with no `format` goes on with the tutorial's scenario."""
    if "format =" not in text:
        tutorial = (ROOT / "docs/scenarios.md").read_text("utf-8")
        steps = [
            step for kind, step in _BLOCK.findall(tutorial.partition("## How a rule")[0]) if kind == "toml"
        ]
        text = "\n".join(steps[: steps.index(text) + 1] if text in steps else [steps[0], text])
    (path := tmp_path / "example.toml").write_text(text, "utf-8")
    assert check_tour(path) if is_tour(path) else check_file(path)


@blocks("csv")
def test_a_spreadsheet_example_is_sound(text, tmp_path):
    (path := tmp_path / "example.csv").write_text(text, "utf-8")
    assert "entrants" in check_file(path)[0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\(([^)]+)\)", _BLOCK.sub("", page.read_text("utf-8"))):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ], target


def test_the_reference_is_that_of_todays_words():
    assert PAGE.read_text("utf-8") == reference(), "run: python3 -m tests.word_reference"


def test_the_word_that_the_manual_adds_is_the_real_one():
    shown = next(
        text
        for kind, text in _BLOCK.findall((ROOT / "docs/developing.md").read_text("utf-8"))
        if kind == "py"
    )
    assert shown in (ROOT / "engine/games/skirmish/words/modifiers.py").read_text("utf-8")
