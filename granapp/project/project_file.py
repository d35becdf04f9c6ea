"""The project file: a zip archive of JSON and plain NumPy arrays, with the table's own cells."""

import json
import zipfile
import zlib
from dataclasses import asdict, replace
from pathlib import Path

from granapp.engine.errors import InputError
from granapp.engine.growing.edits.actions import Edits
from granapp.engine.messages import tr
from granapp.engine.model.schema import Schema
from granapp.engine.model.tree import Tree
from granapp.engine.runtime.job import Job
from granapp.exports.atomic import replacing
from granapp.exports.tree_json.reader import settings_from_dict, tree_from_bytes
from granapp.exports.tree_json.writer import json_lines
from granapp.project.document import Document
from granapp.project.lineup import Lineup
from granapp.project.members import check_sizes, parsed
from granapp.project.study_store import (
    configuration_from_dict,
    configuration_to_dict,
    study_from_dict,
    study_to_dict,
)
from granapp.project.table_store import dump_table, load_table
from granapp.project.testing import Testing
from granapp.tables.table import Table

FORMAT = "granapp-project"
VERSION = 2  # keep a saved file of each version in tests/project/projects

_INDEX, _TREE = "project.json", "tree.json"
_COMPARED_TREE = "compared-tree-{}.json"
# What zipfile, its codecs and json raise for a file that is cut short or altered.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def save_project(path: Path, document: Document, job: Job | None = None) -> None:
    job = job or Job()
    if document.selected is not None:
        document = Lineup.of(document).put_into(document)
    index = {
        "format": FORMAT,
        "version": VERSION,
        "has_table": document.table is not None,
        "has_tree": document.kept_tree is not None,
        "settings": document.settings.to_dict(),
        "tuned": sorted(map(asdict, document.tuned), key=str),
        "edits": document.edits.to_dict(),
        "early_tuned": sorted(map(asdict, document.early_tuned), key=str),
        "early_edits": document.early_edits.to_dict(),
        "has_early_formula": document.has_early_formula,
        "positive": document.positive,
        "configurations": [configuration_to_dict(each) for each in document.configurations],
        "selected": document.selected,
        "testing": document.testing and document.testing.to_dict(),
        "study": document.study and study_to_dict(document.study),
    }
    with replacing(path) as scratch:
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_INDEX, json.dumps(index, indent=1))
            if document.table is not None:
                dump_table(document.table, archive, job)
            for name, tree in _kept_trees(document).items():
                with archive.open(name, "w", force_zip64=True) as member:
                    for line in json_lines(tree):
                        job.check()
                        member.write(line.encode() + b"\n")
        job.check()


def _kept_trees(document: Document) -> dict[str, Tree]:
    trees = {_TREE: document.kept_tree}
    for place, each in enumerate(document.configurations):
        if place != document.selected:
            trees[_COMPARED_TREE.format(place)] = each.kept_tree
    return {name: tree for name, tree in trees.items() if tree is not None}


def load_project(path: Path, job: Job | None = None) -> Document:
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, job or Job())
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.strerror or error}."
    except _DAMAGE:
        cause = tr("It is damaged, or not a GranApp project.")
    raise InputError(tr("Cannot open {name}. {cause}").format(name=path.name, cause=cause))


def _read(archive: zipfile.ZipFile, job: Job) -> Document:
    check_sizes(archive)
    index = parsed(archive.read(_INDEX))
    if type(index) is not dict or index.get("format") != FORMAT:
        raise InputError(tr("It is not a GranApp project."))
    if index["version"] > VERSION:
        message = tr(
            "It has format version {version}, and this GranApp reads up to version {known}. "
            "Open it with a newer GranApp."
        )
        raise InputError(message.format(version=index["version"], known=VERSION))
    document = Document(
        settings=settings_from_dict(index["settings"]),
        tuned=frozenset(map(settings_from_dict, index["tuned"])),
        edits=Edits.from_dict(index["edits"]),
        early_tuned=frozenset(map(settings_from_dict, index.get("early_tuned", ()))),
        early_edits=Edits.from_dict(index.get("early_edits", {"edits": ()})),
        has_early_formula=index.get("has_early_formula") is True,
        positive=None if (positive := index.get("positive")) is None else str(positive),
        configurations=tuple(map(configuration_from_dict, index["configurations"])),
        selected=index.get("selected"),
        testing=None if index["testing"] is None else Testing.from_dict(index["testing"]),
        study=None if index.get("study") is None else study_from_dict(index["study"]),
        table=load_table(archive, job) if index["has_table"] else None,
        kept_tree=tree_from_bytes(archive.read(_TREE), job) if index["has_tree"] else None,
    )
    table, tree = document.table, document.kept_tree
    if table is None and tree is None and document.study is None:
        raise InputError(tr("It holds neither a table nor a tree."))
    place, every = document.selected, list(document.configurations)
    if place is not None and (type(place) is not int or not 0 <= place < len(every)):
        raise ValueError(place)
    if table is None:
        return document
    for place, each in enumerate(every):
        if (name := _COMPARED_TREE.format(place)) in archive.namelist():
            kept = tree_from_bytes(archive.read(name), job)
            every[place] = replace(each, kept_tree=_bound(kept, table, job))
    kept_tree = tree and _bound(tree, table, job)
    return replace(document, configurations=tuple(every), kept_tree=kept_tree)


def _bound(tree: Tree, table: Table, job: Job) -> Tree:
    # The kernels trust that a tree's columns and classes are those of its dataset. The conventions
    # are taken from the table, since a tree of version 1 has only some of them.
    schema = table.dataset(job).schema
    if _codes_of(tree.schema) != _codes_of(schema):
        raise InputError(tr("Its tree was not grown from its table."))
    return replace(tree, schema=schema)


def _codes_of(schema: Schema) -> list[object]:
    columns = (*schema.columns, schema.target)
    return [schema.class_cuts, *((column.name, column.kind, column.values) for column in columns)]
