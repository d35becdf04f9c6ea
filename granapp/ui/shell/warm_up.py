"""Loads the libraries and the kernels while the user is still choosing a file."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module

from granapp.engine.job import Job

LANE = "shell.kernels"


@dataclass
class Compilation:
    """Counts what numba compiles, on whichever thread. It compiles one thing at a time."""

    started: int = 0
    finished: int = 0

    @property
    def is_running(self) -> bool:
        return self.started > self.finished


compilation = Compilation()


@cache
def watch_compilation() -> None:
    from numba.core import event

    class Counter(event.Listener):
        def on_start(self, event: object) -> None:
            compilation.started += 1

        def on_end(self, event: object) -> None:
            compilation.finished += 1

    event.register("numba:compile", Counter())


def load_libraries(job: Job) -> None:
    for name in ("granapp.io.reading", "granapp.engine.steering.steered", "granapp.ui.wiring"):
        job.check()
        import_module(name)
    watch_compilation()


def load_kernels(job: Job) -> None:
    """Grow a tiny tree, which loads the growing loop or, on the first launch, compiles it."""
    from granapp.engine.grow import grow
    from granapp.engine.settings import Settings
    from granapp.io.reading import table_from_text

    table = table_from_text("x,y\na,p\nb,q\na,p\n", "", job=job)
    grow(table.dataset(job), Settings(), job=job)
