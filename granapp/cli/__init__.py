"""The command line. Each command is a module here with `add_arguments(parser)` and `run(args)`.

`run` returns what there is to print, so that a failure gives its one message and nothing else.
"""

import atexit
import gc
import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, NoReturn

from granapp import __version__
from granapp.engine.errors import InputError
from granapp.engine.messages import QT_TR_NOOP, tr

COMMANDS = {
    "grow": QT_TR_NOOP("Grow a tree from a table, print it and export it."),
    "compare": QT_TR_NOOP("Cross-validate several strategies on the same folds."),
    "predict": QT_TR_NOOP("Apply a saved tree to the rows of a file."),
    "segments": QT_TR_NOOP("Rank a saved tree's leaves by their rate or mean."),
    "suggest": QT_TR_NOOP("Suggest formulas of two columns that improve a tree."),
    "columns": QT_TR_NOOP("Show how a file is read: each column's kind and role."),
}
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class Printout(NamedTuple):
    notes: Iterable[str]  # for the standard error
    lines: Iterable[str]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command or the window, and return the exit status."""
    is_program = arguments is None
    if is_program:
        collect_garbage_rarely()
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe gets a legacy code page, which lacks "≤" and most of the world's labels.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if arguments and arguments[0] in COMMANDS:
            if is_program:
                _keep_freed_memory()
            _run_command(arguments[0], arguments[1:])
            return 0
        return _run_window(arguments)
    except InputError as error:
        print(f"granapp: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("granapp:", tr("There is not enough memory for this."), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python's last flush must not complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:  # such as a full disk under the standard output
        place = f"{error.filename}: " if error.filename else ""
        print(f"granapp: {place}{error.strerror or error}.", file=sys.stderr)
        return 2


def collect_garbage_rarely() -> None:
    """Scanning the libraries' objects as they load, and at exit, slows a command by a third."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _keep_freed_memory() -> None:
    """glibc would hand back the buffers of each block of a file, and have them zeroed again."""
    from granapp.engine.runtime.memory import set_malloc_limits

    set_malloc_limits(largest_from_heap=32 << 20, most_kept=256 << 20)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            tr("{message}. See “{command} --help”.").format(message=message, command=self.prog)
        )


def _run_command(name: str, arguments: Sequence[str]) -> None:
    command = import_module(f"{__name__}.{name}")
    parser = _Parser(f"granapp {name}", description=tr(COMMANDS[name]), allow_abbrev=False)
    command.add_arguments(parser)
    notes, lines = command.run(parser.parse_args(arguments))
    for note in notes:
        print(note, file=sys.stderr)
    for line in lines:
        print(line)
    if sys.stdout:
        sys.stdout.flush()


def _run_window(arguments: Sequence[str]) -> int:
    commands = "".join(f"\n  {name:9} {tr(summary)}" for name, summary in COMMANDS.items())
    parser = _Parser(
        "granapp",
        usage="granapp [FILE]\n       granapp COMMAND ...",
        description=tr("A workbench for decision trees. Without a command, it opens the window."),
        epilog=tr("commands, each with its own --help:") + commands,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=tr("a table, tree or project to open")
    )
    parser.add_argument("--version", action="version", version=f"GranApp {__version__}")
    args, extra = parser.parse_known_args(arguments)
    if args.file and not args.file.suffix and not args.file.exists():
        for meant in get_close_matches(str(args.file), COMMANDS, n=1):
            parser.error(
                tr("There is no command {name!r}, but there is {meant!r}").format(
                    name=str(args.file), meant=meant
                )
            )
    if extra:
        parser.parse_args(arguments)  # refuses them in argparse's own words

    if not _has_display():
        message = tr("There is no display to open a window on. These commands need none: {names}.")
        raise InputError(message.format(names=", ".join(COMMANDS)))
    try:
        from granapp.ui.app import run
    except ImportError as error:
        message = tr("Cannot open the window, because Qt did not load: {cause}")
        raise InputError(message.format(cause=error)) from error
    return run(args.file)


def _has_display() -> bool:
    """Qt aborts the process where it finds none."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))
