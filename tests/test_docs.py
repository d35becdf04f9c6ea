"""Runs the `python` and `console` examples of the manual, and follows its links.

A page's examples run in order, in one folder that starts with the samples. Commands that are not
to be run, such as installing, go in `sh` blocks.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

from granapp.cli import main
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.resource_files import MANUAL_INDEX, resource
from granapp.ui.widgets.markdown_view import anchor_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples_of(page):
    blocks = FENCE.findall(page.read_text(encoding="utf-8"))
    return [(kind, text) for kind, text in blocks if kind in ("python", "console")]


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def links_of(page):
    """The file and the anchor of each relative link or picture."""
    for target in re.findall(r"\]\((?![a-z]+:)([^)\s]+)\)", prose_of(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page.resolve(), anchor


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return list(map(anchor_of, headings))


def run_session(session, capsys):
    """Output that is shown under a command must be printed by it. `…` stands for anything."""
    before, *steps = re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.MULTILINE)
    assert not before
    for step in steps:
        command, *shown = step.strip().splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "granapp", command
        status = main(arguments)
        printed = capsys.readouterr()
        assert status == 0, f"{command}\n{printed.err}"
        lines = [line.strip() for line in (printed.err + printed.out).splitlines()]
        for line in filter(str.strip, shown):
            pattern = ".*".join(map(re.escape, line.strip().split("…")))
            assert any(re.fullmatch(pattern, each) for each in lines), f"{line}\n{printed.out}"


@pytest.mark.parametrize("page", list(filter(examples_of, PAGES)), ids=lambda page: page.name)
def test_the_examples_work(page, qapp, tmp_path, monkeypatch, capsys):
    shutil.copytree(resource("samples"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, text in examples_of(page):
        if kind == "python":
            exec(compile(text, page.name, "exec"), names)
        else:
            run_session(text, capsys)


def test_a_strategy_that_is_added_as_described_can_be_compared(monkeypatch, capsys):
    (_, source), (_, entry) = examples_of(ROOT / "docs" / "architecture.md")
    module, names = ModuleType("granapp.engine.growing.smaller"), {}
    exec(source, vars(module))
    exec(entry.replace("\nStrategy(", "\nentry = Strategy("), names)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(STRATEGIES, "smaller", names["entry"])
    iris = str(resource("samples", "iris.csv"))
    assert main(["compare", iris, "--strategy", "smaller", "--strategy", "id3"]) == 0
    assert re.search(r"Smaller +9\d\.\d%", capsys.readouterr().out)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    for path, anchor in links_of(page):
        assert path.exists()
        assert not anchor or anchor in anchors_of(path)


def test_every_page_and_picture_is_linked_to():
    linked = {path for page in PAGES for path, _ in links_of(page) if path != page.resolve()}
    files = {path.resolve() for path in (ROOT / "docs").rglob("*") if path.suffix}
    assert not files - linked - {MANUAL_INDEX}
