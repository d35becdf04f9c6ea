"""A study: the same configurations, compared on each of many tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from granapp.engine.errors import InputError
from granapp.engine.evaluation.comparison import compare
from granapp.engine.evaluation.configuration import PAPERS_STRATEGIES, Configuration
from granapp.engine.evaluation.metrics import metric_for
from granapp.engine.evaluation.trials import Method
from granapp.engine.growing.catalogue import settings_for
from granapp.engine.messages import abridged, tr
from granapp.engine.runtime.job import Job
from granapp.exports.scoreboard import json_entries
from granapp.project.testing import Testing
from granapp.resource_files import resource
from granapp.tables.origin import TABLE_ENDINGS
from granapp.tables.reading import open_table
from granapp.tables.table import Table
from granapp.tables.target.notes import target_notes
from granapp.text.scoreboard.records import configurations_for
from granapp.text.scoreboard.study import TableScores

_ALIKE = 0.9  # of a folder's files; if so many have one ending, the others are no part of the set
_DOCUMENTS = ("readme", "license", "licence", "sources", "index")
_MOST_TARGETS = 30


@dataclass(frozen=True)
class Source:
    location: str  # a path, or a sample's file name
    is_sample: bool = False
    target: str | None = None  # if the user chose it

    @property
    def path(self) -> Path:
        return resource("samples", self.location) if self.is_sample else Path(self.location)

    def open(self, job: Job) -> Table:
        table = open_table(self.path, job=job)
        return table if self.target is None else table.with_target(self.target)


def _papers() -> tuple[Configuration, ...]:
    return tuple(configurations_for([settings_for(name) for name in PAPERS_STRATEGIES]))


@dataclass(frozen=True, eq=False)
class Study:
    sources: tuple[Source, ...] = ()
    configurations: tuple[Configuration, ...] = field(default_factory=_papers)
    testing: Testing = field(default_factory=Testing)
    results: Mapping[Source, TableScores] = field(default_factory=dict)

    @property
    def pending(self) -> list[Source]:
        return [source for source in self.sources if source not in self.results]

    @property
    def tables(self) -> list[TableScores]:
        return [self.results[source] for source in self.sources if source in self.results]

    def name_of(self, source: Source) -> str:
        """The file's name, or its path if another has that name."""
        name = source.path.name
        is_alone = sum(other.path.name == name for other in self.sources) == 1
        return name if is_alone else str(source.path)

    def with_sources(self, sources: Iterable[Source]) -> "Study":
        """A file counts once, or it would weigh twice in the tests."""
        kept: dict[Path, Source] = {}
        for source in sources:
            kept.setdefault(source.path.resolve(), source)
        study = replace(self, sources=tuple(kept.values()))
        done = [source for source in study.sources if source in self.results]
        results = {each: replace(self.results[each], name=study.name_of(each)) for each in done}
        return replace(study, results=results)

    def with_design(self, configurations: Iterable[Configuration], testing: Testing) -> "Study":
        """Hand edits, kept trees and a test file belong to one table, so they are left out."""
        wanted = tuple(each for each in configurations if not each.learner.bias()) or _papers()
        if testing.path:
            testing = replace(testing, method=Method.FOLDS, path=None)
        holds = wanted == self.configurations and testing.is_like(self.testing)
        return Study(self.sources, wanted, testing, self.results if holds else {})

    def with_result(self, source: Source, scores: TableScores) -> "Study":
        return replace(self, results={**self.results, source: scores})


def run_study(study: Study, job: Job, read: Callable[[Source, Job], Table] = Source.open) -> Study:
    """Score the pending tables, one in memory at a time. `job.partial` gets each result."""
    for source in study.pending:
        name = study.name_of(source)
        job.progress(len(study.results) / len(study.sources), name)
        try:
            scores = _scores(study, name, read(source, job.quiet()), job.quiet())
        except InputError as error:
            scores = TableScores(name, problem=str(error))
        except MemoryError:
            scores = TableScores(name, problem=tr("There is not enough memory for this."))
        study = study.with_result(source, scores)
        job.partial((source, scores))
    return study


def _scores(study: Study, name: str, table: Table, job: Job) -> TableScores:
    names = [*table.guesses, table.target, *(column.name for column in reversed(table.columns))]
    scores = TableScores(
        name, target=table.target, columns=list(dict.fromkeys(names))[:_MOST_TARGETS]
    )
    try:
        dataset, learners = table.dataset(job), [each.learner for each in study.configurations]
        trials = study.testing.trials(dataset, job)
        comparison = compare(trials, learners, job, metric=study.testing.metric)
    except InputError as error:  # another target may mend it
        return replace(scores, problem=str(error))
    return replace(
        scores,
        entries=json_entries(comparison, study.configurations),
        metric=metric_for(dataset, has_costs=comparison.trials.pricing.has_costs),
        recipe=study.testing.recipe(table),
        notes=[*target_notes(table), *table.notes, *trials.notes],
    )


def sources_in(paths: Sequence[Path]) -> tuple[list[Source], list[str]]:
    """The files, and the tables of the folders. Also the names of the files that were left out."""
    files, left_out = [], []
    for path in paths:
        tables, others = _folder(path) if path.is_dir() else ([path], [])
        files += tables
        left_out += [each.name for each in others]
    return [Source(str(each.absolute())) for each in files], left_out


def _folder(folder: Path) -> tuple[list[Path], list[Path]]:
    try:
        files = sorted(
            each for each in folder.iterdir() if each.is_file() and each.name[0] not in ".~"
        )
    except OSError as error:
        message = tr("Cannot open {name}. {cause}")
        raise InputError(message.format(name=folder, cause=f"{error.strerror}.")) from error
    readable = [each for each in files if each.suffix.lower() in TABLE_ENDINGS]
    tables = [each for each in readable if each.stem.lower() not in _DOCUMENTS]
    if not tables:
        raise InputError(tr("There is no table in the folder {name}.").format(name=folder))
    ending, count = Counter(each.suffix.lower() for each in tables).most_common(1)[0]
    if count >= _ALIKE * len(tables):
        tables = [each for each in tables if each.suffix.lower() == ending]
    return tables, [each for each in readable if each not in tables]


def left_out_text(names: Sequence[str]) -> str:
    message = tr(
        "These do not look like the folder's other tables, and are left out: {names}. Add them as "
        "files to use them."
    )
    return message.format(names=abridged(list(names), 6))
