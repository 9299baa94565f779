"""Runs: fair, repeatable, resumable, and honest about errors and differences."""

import csv
import json
import tracemalloc
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

import engine
from engine.files.spreadsheets import as_cell
from engine.games.bots import BOTS
from engine.games.skirmish.files.setups import make_setup
from engine.lab.job import make_job, setup_of
from engine.lab.records import Record
from engine.lab.report import write_report
from engine.lab.running import Run, error_save
from engine.lab.summary import as_json, as_text
from engine.lab.tally import Results
from engine.lab.varying import Wanted, variants_of
from engine.lab.workers import Workers, workers

pytestmark = pytest.mark.slow

HELL = Wanted("gates-of-hell", {"red": ["random"], "blue": ["random"]}, {"red": [], "blue": []}, {})


def job_of(games=8, vary=None, wanted=HELL, **more):
    key, setups = variants_of(wanted, vary) if vary else ("", [("", wanted.setup())])
    return make_job(setups, games, 5, varied=key, **more)


def ran(job, team=None, **more):
    run = Run(Results(job), **more)
    run.play(team or Workers())
    return run


def figures(run):
    return {key: value for key, value in as_json(run.results).items() if key != "seconds"}


def line_up(job):
    setups = (setup_of(job, 0, number) for number in range(4))
    return [(setup.seats["red"], setup.forces["red"].name, setup.seats["blue"]) for setup in setups]


def test_sides_are_swapped_and_different_bots_also_exchange_forces():
    mixed = HELL._replace(seats={"red": ["tactician"], "blue": ["random"]})
    a, b = (force.name for force in HELL.setup().forces.values())
    own = [("tactician", a, "random"), ("random", b, "tactician")]
    assert line_up(job_of(wanted=mixed)) == [*own, ("tactician", b, "random"), ("random", a, "tactician")]
    assert line_up(job_of(wanted=mixed, swap="sides")) == own * 2
    assert line_up(job_of(wanted=mixed, swap="none")) == own[:1] * 4
    assert [force for _, force, _ in line_up(job_of())] == [a, b, a, b]


def test_allies_change_sides_together():
    wanted = Wanted(
        "team-operations", {"red": ["random"] * 2, "blue": ["tactician"]}, {"red": [], "blue": []}, {}
    )
    assert setup_of(job_of(wanted=wanted), 0, 1).seats == {
        "red": "tactician",
        "blue": "random",
        "blue2": "random",
    }


def test_wins_go_to_the_entrant_whichever_side_it_sat_on():
    job = job_of(4, wanted=HELL._replace(seats={"red": ["random"], "blue": ["tactician"]}))
    found = figures(ran(job))
    assert found["wins"] == {"red": 0, "blue": 4, "none": 0}
    assert found["figures"]["red_table_wins"]["value"] == 0.5


def test_results_depend_on_the_seed_and_not_on_the_workers():
    alone = figures(ran(job_of()))
    with workers(2) as team:
        assert figures(ran(job_of(), team)) == alone
    assert figures(ran(replace(job_of(), seed=6)))["decisions"] != alone["decisions"]


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, workers(1, cluster.scheduler_address) as team:
        assert figures(ran(job_of(), team)) == figures(ran(job_of()))


def test_a_stopped_run_keeps_its_games_and_goes_on_to_the_same_results():
    first = Run(Results(job_of()))
    first.play(Workers(), lambda: setattr(first, "stopping", first.results.games == 3))
    first.close()
    assert (first.results.games, first.results.interrupted) == (3, True)
    with first.journal.path.open("ab") as file:
        file.write(b'{"seconds": 1, "reco')
    second = ran(job_of(), resume=True)
    second.close()
    assert second.resumed == 3
    assert not list(first.journal.path.parent.glob("*.jsonl"))
    assert figures(second) == figures(ran(job_of()))


def test_a_game_that_raises_is_counted_saved_and_reported(monkeypatch, tmp_path):
    def broken(view, decision, rng):
        return 1 / 0 if view.round and decision.side == "red" else BOTS["random"](view, decision, rng)

    monkeypatch.setitem(BOTS, "broken", broken)
    job = make_job([("", make_setup("gates-of-hell", red="broken", blue="random"))], 4, 5)
    run = ran(job)
    found, failed = figures(run), run.results.tallies[0].faults[0]
    assert (found["games"], found["errors"], sum(found["wins"].values())) == (4, 2, 2)
    assert engine.load(error_save(job, failed)).state.round == 1
    write_report(run, tmp_path / "r.html", Workers())
    assert "ZeroDivisionError" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert any("ZeroDivisionError" in line for line in as_text(run.results))


def test_an_option_compared_with_itself_shows_no_difference():
    run = ran(job_of(12, "criticals=true,true"))
    (differences,) = figures(run)["differences"].values()
    assert list(figures(run)["variants"]) == ["true", "true (2)"]
    assert len(differences) > 8
    assert {(each["value"], each["shown"]) for each in differences.values()} == {(0, False)}
    assert sum(line.endswith("no difference was shown") for line in as_text(run.results)) == len(differences)


def test_a_rigged_option_is_found():
    gate = HELL._replace(scenario="battle-at-the-gate")
    (differences,) = figures(ran(job_of(10, "gate.round_cap=1,3", gate)))["differences"].values()
    assert (differences["rounds"]["value"], differences["rounds"]["shown"]) == (2, True)
    (differences,) = figures(ran(job_of(12, "red=random,tactician", HELL._replace(scenario="two-towers"))))[
        "differences"
    ].values()
    assert differences["red_score"]["shown"]
    assert differences["red_score"]["low"] > 0


def test_the_tally_takes_no_more_room_for_more_games():
    results = Results(job_of())

    def add(numbers):
        for n in numbers:
            score = {"red": n % 9, "blue": 3}
            results.add(
                [
                    Record(
                        0,
                        n,
                        n,
                        9,
                        "",
                        "red",
                        "red",
                        "rout",
                        n % 7,
                        score,
                        figures={"rounds": (n % 7, 1)},
                        moves={n % 99: 1},
                    )
                ]
            )
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    few, many = add(range(500)), add(range(500, 5500))
    tracemalloc.stop()
    assert many - few < 10_000


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.texts, self.links = [], []
        self.feed(text)

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attributes):
        self.links += [value for name, value in attributes if name in ("src", "href")]


@pytest.mark.parametrize("name", ["<b>=1+1", "=1+1;@x"])
def test_the_report_stands_alone_and_a_forces_name_stays_text(name, tmp_path):
    setup = HELL.setup()
    setup = replace(setup, forces=setup.forces | {"red": replace(setup.forces["red"], name=name)})
    run = ran(make_job([("", setup)], 4, 5))
    write_report(run, tmp_path / "r.html", Workers())
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert any(f"random, with {name}" in text for text in page.texts)
    assert any("bots are not people" in text for text in page.texts)
    assert len(page.links) >= 3
    assert all(link.startswith("data:") for link in page.links)
    rows = list(csv.DictReader((tmp_path / "r.csv").open(encoding="utf-8-sig")))
    assert [row["red_force"] for row in rows] == [name if name[0] == "<" else f"'{name}"] * 4
    assert json.loads((tmp_path / "r.json").read_text())["wins"] == run.results.tallies[0].wins
    for save in (tmp_path / "r-games").iterdir():
        assert engine.load(save).state.decisions == int(rows[int(save.stem) - 1]["decisions"])


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "\t1"])
def test_a_cell_that_starts_like_a_formula_is_marked_as_text(text):
    assert as_cell(text) == f"'{text}"


def test_the_games_are_also_written_for_a_spreadsheet_with_decimal_commas(tmp_path):
    write_report(ran(job_of(4)), tmp_path / "r.html", Workers())
    plain, polish = (
        list(csv.DictReader((tmp_path / name).open(encoding="utf-8-sig"), delimiter=sign))
        for name, sign in (("r.csv", ","), ("r.semicolons.csv", ";"))
    )
    assert [row["seed"] for row in polish] == [row["seed"] for row in plain]
    shares = [row["tasks_done"] for row in polish]
    assert all("," in share for share in shares)
    assert [float(share.replace(",", ".")) for share in shares] == [float(row["tasks_done"]) for row in plain]
