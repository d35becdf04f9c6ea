"""Loads the libraries and the kernels while the user is still choosing a file."""

from importlib import import_module

from granapp.engine.runtime.compilation import watch_compilation
from granapp.engine.runtime.job import Job

LANE = "shell.kernels"


def load_libraries(job: Job) -> None:
    for name in (
        "granapp.tables.reading",
        "granapp.engine.growing.edits.steered",
        "granapp.ui.wiring",
    ):
        job.check()
        import_module(name)
    watch_compilation()


def load_kernels(job: Job) -> None:
    """Grow a tiny tree, which loads the growing loop or, on the first launch, compiles it.

    A second process then shares that work and compiles the other kernels. It ends with this one.
    """
    import pandas as pd

    from granapp.engine.growing.grow import grow
    from granapp.engine.model.encode import encode
    from granapp.engine.model.settings import Settings
    from granapp.engine.runtime.background import BackgroundCompiler

    BackgroundCompiler()
    grow(encode(pd.DataFrame({"x": list("aba")}), list("pqp")), Settings(), job=job)


def load_text_reader(job: Job) -> None:
    """Read a tiny CSV file, so that the user's first one need not wait for the detector."""
    from granapp.tables.reading import table_from_text

    table_from_text("x,y\na,p\nb,q\n", "", job=job)
