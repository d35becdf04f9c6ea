"""Smoke-tests a built archive: `python3 run.py smoke [ARCHIVE]`."""

import argparse
import json
import sys
import traceback
from pathlib import Path

from bundling.archive import DEFAULT_ARCHIVE
from bundling.installation import Installation, installed
from bundling.notices import FILE_NAME as NOTICES
from bundling.tables import ROWS, write_tables
from bundling.tiers import TIERS, environment_for
from granapp import __version__
from granapp.engine.growing.catalogue import STRATEGIES
from granapp.exports.formats import FORMATS
from granapp.resource_files import MANUAL_INDEX, resource
from granapp.tables.samples import SAMPLES

_SIGNS = {".png": b"\x89PNG", ".pdf": b"%PDF", ".svg": b"<svg"}


def it_has_its_version_and_notices(app: Installation) -> None:
    assert app.run("--version").strip() == f"GranApp {__version__}"
    notices = next(app.folder.rglob(NOTICES)).read_text(encoding="utf-8")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices
    assert "NumPy Developers" in notices


def the_window_shows_every_sample_page_and_language(app: Installation) -> None:
    report = app.self_check()
    print(f"  on {report['platform']}: {', '.join(report['pages'])}")
    assert report["has_icon"]
    assert report["manual"].startswith(MANUAL_INDEX.read_text("utf-8").split("\n")[0].strip("# "))
    assert len(report["leaves"]) == len(SAMPLES)
    assert report["leaves"]["tic-tac-toe"] == 185
    for translation in resource("translations").glob("granapp_*.qm"):
        code = translation.stem.removeprefix("granapp_")
        assert report["first_menu"][code] != report["first_menu"]["en"]


def every_file_format_gives_the_same_tree(app: Installation) -> None:
    expected = app.run("grow", "table.csv", "--strategy", "id3")
    assert "颜色" in expected
    for path in write_tables(app.work):
        # A .names file does not name the target, so the first line of the output may differ.
        tree = app.run("grow", path.name, "--strategy", "id3")
        assert tree.splitlines()[1:] == expected.splitlines()[1:], f"{path.name}:\n{tree}"


def every_strategy_runs_on_the_best_and_the_oldest_processor(app: Installation) -> None:
    chosen = [word for name in STRATEGIES for word in ("--strategy", name)]
    for environment in ({}, environment_for(list(TIERS)[-1])):
        options = ("--folds", 3, "--budget", 0.5, "--json")
        scores = json.loads(app.run("compare", "table.csv", *chosen, *options, **environment))
        assert [score["strategy"] for score in scores] == list(STRATEGIES)
        assert all(score["accuracy"] > 0.8 for score in scores), scores


def it_exports_every_format_and_predicts(app: Installation) -> None:
    outputs = [word for ending in FORMATS for word in ("-o", f"树{ending}")]
    app.run("grow", "table.csv", "--strategy", "id3", *outputs)
    for ending in FORMATS:
        sign = _SIGNS.get(ending, "颜色".encode())
        assert sign in (app.work / f"树{ending}").read_bytes(), ending
    app.run("predict", "树.json", "table.csv", "-o", "predicted.xlsx")
    app.run("predict", "树.json", "table.csv", "-o", "predicted.csv")
    lines = (app.work / "predicted.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[3] for line in lines[1:]] == [row[-1] for row in ROWS]
    assert json.loads(app.run("columns", "predicted.xlsx", "--json"))["rows"] == len(ROWS)


def bad_input_gets_a_message(app: Installation) -> None:
    assert "没有.csv" in app.run("grow", "没有.csv", status=2)


def no_kernel_was_compiled(app: Installation) -> None:
    assert not list(app.kernel_cache.iterdir()), list(app.kernel_cache.iterdir())


def a_kernel_that_it_lacks_is_compiled(app: Installation) -> None:
    """This also shows that the check before it can fail."""
    unknown = environment_for("")  # LLVM's plainest processor
    app.run("predict", "树.json", "table.csv", "-o", "again.csv", **unknown)
    assert list(app.kernel_cache.iterdir())


CHECKS = (
    it_has_its_version_and_notices,
    the_window_shows_every_sample_page_and_language,
    every_file_format_gives_the_same_tree,
    every_strategy_runs_on_the_best_and_the_oldest_processor,
    it_exports_every_format_and_predicts,
    bad_input_gets_a_message,
    no_kernel_was_compiled,
    a_kernel_that_it_lacks_is_compiled,
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="?", type=Path, default=DEFAULT_ARCHIVE)
    archive = parser.parse_args().archive
    if not archive.is_file():
        parser.error(f"there is no {archive}; build it first")
    failed = 0
    with installed(archive) as app:
        write_tables(app.work)
        for check in CHECKS:
            print(check.__name__.replace("_", " "), flush=True)
            try:
                check(app)
            except Exception:
                traceback.print_exc()
                failed += 1
    print(f"smoke: {len(CHECKS) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
