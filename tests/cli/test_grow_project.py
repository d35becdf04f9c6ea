import json
from dataclasses import replace

import pytest

from granapp.cli import main
from granapp.exports.tree_json import tree_to_dict
from granapp.project.project_file import save_project
from tests.project.test_project import example


@pytest.fixture
def grow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(document, *options):
        save_project(tmp_path / "work.granapp", document)
        status = main(["grow", "work.granapp", "-o", "tree.json", *options])
        return None if status else json.loads((tmp_path / "tree.json").read_text(encoding="utf-8"))

    return run


def test_a_project_is_grown_with_its_settings_and_edits(grow):
    document = example()
    tree = grow(replace(document, kept_tree=None))
    assert tree == tree_to_dict(document.kept_tree)
    assert (tree["nodes"][0]["threshold"], tree["nodes"][0]["edited"]) == (5, True)


def test_a_kept_tree_is_exported_as_it_is_and_takes_no_options(grow, capsys):
    tree = example().kept_tree
    document = replace(example(), table=None, kept_tree=tree.pruned(tree.depth == 1))
    assert grow(document) == tree_to_dict(document.kept_tree)
    assert grow(document, "--max-depth", "3") is None
    assert "exported as it is" in capsys.readouterr().err


def test_growing_options_apply_on_top_of_the_projects(grow):
    document = replace(example(), kept_tree=None)
    shallow = grow(document, "--max-depth", "1")
    assert (len(shallow["nodes"]), shallow["settings"]["eta"]) == (3, 0.35)
    other = grow(document, "--strategy", "cart")
    assert (other["settings"]["strategy"], other["nodes"][0]["threshold"]) == ("cart", 5)


@pytest.mark.parametrize("options", [["--target", "wind"], ["--skip-rows", "0"]])
def test_options_for_reading_a_table_are_refused(grow, capsys, options):
    assert grow(example(), *options) is None
    assert f"{options[0]} cannot be used with a project" in capsys.readouterr().err


def test_the_report_of_an_edited_tree_is_not_cross_validated(grow, tmp_path, qapp):
    grow(replace(example(), kept_tree=None), "-o", "report.html")
    assert "no cross-validated score" in (tmp_path / "report.html").read_text(encoding="utf-8")
