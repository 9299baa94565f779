"""No files import each other in a circle. import-linter holds the rest of the layout."""

import grimp
import networkx
import pytest


def circles(*packages):
    """Imports inside functions and under `TYPE_CHECKING` count."""
    imports = grimp.build_graph(*packages, cache_dir=None)
    graph = networkx.DiGraph(
        {name: imports.find_modules_directly_imported_by(name) for name in imports.modules}
    )
    return [sorted(files) for files in networkx.strongly_connected_components(graph) if len(files) > 1]


@pytest.mark.slow
def test_no_files_import_each_other_in_a_circle():
    assert circles("engine", "scenes") == []


def test_a_hidden_circle_would_be_found(tmp_path, monkeypatch):
    (house := tmp_path / "house").mkdir()
    (house / "__init__.py").touch()
    (house / "hall.py").write_text("def go():\n    from house import attic\n")
    (house / "attic.py").write_text(
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import house.hall\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert circles("house") == [["house.attic", "house.hall"]]
