import subprocess
import sys

import pytest

from granapp.engine.runtime import background, kernel_cache


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The processes that are started. The first hangs, and a later one only leaves the mark."""
    monkeypatch.setenv("GRANAPP_KERNEL_CACHE", str(tmp_path / "kernels"))
    mark = f"open({str(kernel_cache.completion_mark())!r}, 'w')"
    processes, popen = [], subprocess.Popen

    def start(_, **options):
        script = mark if processes else "import time; time.sleep(60)"
        processes.append(popen([sys.executable, "-c", script], **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return processes


def test_it_starts_until_one_run_has_ended(started):
    background.BackgroundCompiler().stop()
    assert started[0].returncode
    background.BackgroundCompiler()
    assert started[1].wait(30) == 0
    background.BackgroundCompiler().stop()
    assert len(started) == 2


def test_it_does_not_start_where_its_work_would_be_lost_or_is_shipped(
    started, tmp_path, monkeypatch
):
    (tmp_path / "kernels").touch()
    background.BackgroundCompiler()
    (tmp_path / "kernels").unlink()
    monkeypatch.setattr(background, "SHIPPED_FOLDER", tmp_path)
    background.BackgroundCompiler()
    assert not started


def test_the_mark_belongs_to_one_source(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "_ENGINE", tmp_path)
    before = kernel_cache.completion_mark()
    (tmp_path / "new.py").write_text("x = 1")
    assert kernel_cache.completion_mark() != before
