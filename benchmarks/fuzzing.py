"""Gives GranApp's own parsers damaged input: ARFF, formulas, tree JSON and projects.

    python -m benchmarks.fuzzing [--cases 2000] [--seed 0] [--only PARSER ...] [--keep FOLDER]

Each input is a valid one with a few seeded changes. What is accepted is then used: grown, exported
and predicted with. The exit status is 1 after any error but a refusal, or a case that takes more
than 5 CPU seconds or 1 GB. It needs Linux.
"""

import argparse
import io
import json
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measuring import print_table
from granapp.engine.errors import InputError
from granapp.engine.evaluation.calibration import calibrated
from granapp.engine.evaluation.configuration import Configuration
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.growing.edits.actions import Edit, Edits, Question
from granapp.engine.growing.grow import grow
from granapp.engine.model.schema import Kind
from granapp.engine.model.steps import Filter, Formula
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.predictions.prediction import predict_file
from granapp.exports.tree_json import load_tree, tree_to_dict
from granapp.exports.writing import write_export
from granapp.project.document import Document
from granapp.project.growing import tree_of
from granapp.project.lineup import Lineup
from granapp.project.project_file import load_project, save_project
from granapp.project.testing import Testing
from granapp.tables.formulas.functions import FUNCTIONS
from granapp.tables.formulas.grammar import KEYWORDS
from granapp.tables.hold_out import HoldOut
from granapp.tables.reading import open_table
from granapp.tables.table import Role
from tests.tables.random_steps import Expressions, loans, random_steps

MOST_SECONDS, MOST_BYTES = 5, 1 << 30
ARFF = """% loans
@relation 'late loans'
@attribute debt numeric
@attribute "net income" real [0, 9]
@attribute region {EU, 'U K', "a\\"b"} % a remark
@attribute opened date "dd/MM/yyyy hh:mm a"
@attribute note string
@attribute late {yes,no}
@data
1,2.5,EU,"31/01/2024 09:30 PM",'x, y',yes
?,1e3,'U K',?,z,no {5}
{0 3, 2 EU, 5 no}
4,-7,"a\\"b","01/02/2023 12:00 AM",'',yes
"""
_ARFF_WORDS = [
    *("@attribute ", "@data\n", "@end ", " relational\n", " date ", "'yyyy", "{", "}", ",", "?"),
    *("'", '"', "\\", "%", "\n", "\0", "9" * 12, "-1", "1e999", "nan", "{0 1}", " {-2}", "é"),
]
_FORMULA_WORDS = [
    *(f" {word} " for word in KEYWORDS),
    *(f"{name}(" for name in FUNCTIONS),
    *("(", ")", ",", "'", '"', "^", "%", "-", "=", "<", "''", "1e308", "1e-320", "0", "\0", "１"),
    *(
        " opened ",
        " region ",
        " late ",
        " age ",
        "'day'",
        " 12:30 ",
        " 2024-02-30 ",
        "\n",
        "\ud800",
    ),
]
_ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 0.5, -0.0, 1e308, -1e308, 5e-324, 10**30, 2**31, 10**400),
    *(float("nan"), float("inf"), "", " ", "inf", "x", "\ud800", "\0", "age", "bad", "x" * 5_000),
    *("nominal", "ordinal", "numeric", "date", "time", "%", "%Y%Y", [], {}, [[]], [None], [1, 2]),
]


class Fuzzer:
    """Each parser has a method that writes a damaged file, and one that uses a file."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.chance, self.rows = folder, random.Random(), folder / "loans.csv"
        loans(60, 0).to_csv(self.rows, index=False)
        self.table = open_table(self.rows).with_target("late")
        prepared = self.table.with_steps(random_steps(0))
        edits = Edits((Edit((), Question("debt", Kind.NUMERIC, ((None,), ()), 500.0)),))
        costs = settings_for("cart", max_depth=2, costs={("bad", "good"): 3})
        documents = [
            Document(prepared.with_hold_out(HoldOut()), costs, edits, testing=Testing()),
            Document(self.table.with_target("debt"), settings_for("id3", max_depth=2)),
            Document(
                self.table.with_hold_out(HoldOut(where="age > 60")),
                settings_for("lookahead", max_depth=2),
                configurations=(Configuration("Other", settings_for("c45"), edits),),
            ),
        ]
        self.trees, self.projects = [], []
        for document in documents:
            dataset = document.table.dataset()
            tree = calibrated(tree_of(document, dataset, Job()), dataset)
            self.trees.append(json.dumps(tree_to_dict(tree)))
            for kept in (None, tree):
                save_project(folder / "a.granapp", replace(document, kept_tree=kept))
                with zipfile.ZipFile(folder / "a.granapp") as archive:
                    self.projects.append({name: archive.read(name) for name in archive.namelist()})

    def damaged_text(self, text: str, words: list[str]) -> str:
        for _ in range(self.chance.choice((0, 1, 1, 1, 2, 4))):
            start = self.chance.randrange(len(text) + 1)
            end = start + self.chance.choice((0, 0, 1, 3, 12))
            new = self.chance.choice(["", text[start:end], *self.chance.sample(words, 4)])
            text = text[:start] + new * self.chance.choice((1,) * 12 + (40, 3_000)) + text[end:]
        return text

    def damaged_json(self, text: str | bytes) -> str:
        root = json.loads(text)
        for _ in range(self.chance.choice((1, 1, 1, 2, 3))):
            places, waiting = [], [root]
            for holder in waiting:
                keys = list(holder) if isinstance(holder, dict) else range(len(holder))
                places += [(holder, key) for key in keys]
                waiting += [holder[key] for key in keys if isinstance(holder[key], dict | list)]
            if places:
                self._change(*self.chance.choice(places), self.chance.choice(places))
        return json.dumps(root)

    def _change(self, holder: Any, key: Any, other: tuple[Any, Any]) -> None:
        old, way = holder[key], self.chance.random()
        if way < 0.15:
            del holder[key]
        elif way < 0.3:
            holder[key] = json.loads(json.dumps(other[0][other[1]]))
        elif way < 0.45 and isinstance(old, str):
            holder[key] = self.damaged_text(old, _FORMULA_WORDS)
        else:
            holder[key] = json.loads(json.dumps(self.chance.choice(_ODD_VALUES)))

    def arff(self) -> bytes:
        return self.damaged_text(ARFF, _ARFF_WORDS).encode()

    def use_arff(self, path: Path) -> None:
        grow(open_table(path).dataset(), settings_for("id3"))

    def formula(self) -> bytes:
        expressions = Expressions(self.chance.getrandbits(32))
        write = self.chance.choice((expressions.number, expressions.test, expressions.word))
        text = self.damaged_text(write(self.chance.randrange(3)), _FORMULA_WORDS)
        return text.encode(errors="surrogatepass")

    def use_formula(self, path: Path) -> None:
        text = path.read_bytes().decode(errors="surrogatepass")
        table = self.table.with_step(Formula("made", text))
        for column in self.table.features:
            table = table.with_role(column.name, Role.IGNORED)
        self._use(grow(table.dataset(), settings_for("id3", max_depth=2)))
        compile((self.folder / "out.py").read_text(encoding="utf-8"), "out.py", "exec")
        if len(text) % 4 == 0:
            self.table.with_step(Filter(text))

    def json(self) -> bytes:
        return self.damaged_json(self.chance.choice(self.trees)).encode()

    def use_json(self, path: Path) -> None:
        self._use(load_tree(path))

    def granapp(self) -> bytes:
        members, packed = dict(self.chance.choice(self.projects)), io.BytesIO()
        name = self.chance.choice([*members, *["project.json", "table/table.json"] * 12])
        if name.endswith(".npy"):
            members[name] = self._damaged_array(members[name])
        elif self.chance.random() < 0.03:
            del members[name]
        else:
            members[name] = self.damaged_json(members[name]).encode()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        content = bytearray(packed.getvalue())
        if self.chance.random() < 0.05:
            content[-self.chance.randrange(1, 900)] = self.chance.randrange(256)
        return bytes(content)

    def _damaged_array(self, content: bytes) -> bytes:
        array, saved = np.load(io.BytesIO(content)), io.BytesIO()
        kind = self.chance.choice(("u1", "i8", ">i4", "f4", "f8", "c16", "U3", "?", "m8[s]"))
        others = (array.astype(kind), array[:0], array[1:], array[None], array * 9, array[0])
        np.save(saved, self.chance.choice(others))
        huge = content.replace(b"(60,), }" + b" " * 9, b"(60" + b"0" * 9 + b",), }")
        return self.chance.choice((saved.getvalue(), saved.getvalue(), content[:-9], huge))

    def use_granapp(self, path: Path) -> None:
        document = load_project(path)
        Lineup.of(document)
        tree = document.kept_tree
        if table := document.table:
            "".join(table.notes).encode()
            tree = tree_of(document, table.dataset(), Job())
        save_project(self.folder / "again.granapp", document)
        if tree:
            self._use(tree)

    def _use(self, tree: Tree) -> None:
        for ending in ("py", "sql", "json", "txt"):
            write_export(tree, self.folder / f"out.{ending}")
        for _, cells in predict_file(tree, self.rows).added():
            cells.texts_of(slice(None))


def outcome_of(use: Callable[[Path], None], path: Path) -> str:
    """“used”, “refused”, or the error and where it arose."""
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        use(path)
    except InputError:
        return "refused"
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if "granapp" in Path(frame.filename).parts] or frames
        where = f"{Path(own[-1].filename).name}:{own[-1].lineno}"
        return f"{type(error).__name__} at {where}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "used"


def _time_out(*_: object) -> None:
    raise TimeoutError


def main() -> int:
    parsers = ("arff", "formula", "json", "granapp")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=parsers, default=parsers)
    parser.add_argument("--keep", type=Path, help="a folder for the inputs that fail")
    args, rows, failures = parser.parse_args(), [], {}
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        fuzzer = Fuzzer(Path(folder))
        fuzzer._use(load_tree(_written(Path(folder, "first.json"), fuzzer.trees[0].encode())))
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MOST_BYTES, resource.RLIM_INFINITY))
        signal.signal(signal.SIGPROF, _time_out)
        for name in args.only:
            outcomes, slowest = Counter[str](), 0.0
            for case in range(args.cases):
                fuzzer.chance.seed(f"{args.seed} {case}")
                path = _written(Path(folder, f"case.{name}"), getattr(fuzzer, name)())
                start = time.process_time()
                outcome = outcome_of(getattr(fuzzer, f"use_{name}"), path)
                slowest = max(slowest, time.process_time() - start)
                outcomes[outcome] += 1
                if outcome not in ("used", "refused") and (name, outcome) not in failures:
                    failures[name, outcome] = case
                    if args.keep:
                        shutil.copy(path, args.keep / f"{case}.{name}")
            counts = outcomes.pop("used", 0), outcomes.pop("refused", 0), outcomes.total()
            rows.append((name, *counts, f"{slowest:.2f}"))
    print_table("Fuzzing", ("Input", "Used", "Refused", "Failed", "Slowest, CPU s"), rows)
    for (name, outcome), case in failures.items():
        print(f"{name}, case {case}: {outcome}", file=sys.stderr)
    return 1 if failures else 0


def _written(path: Path, content: bytes) -> Path:
    path.write_bytes(content)
    return path


if __name__ == "__main__":
    sys.exit(main())
