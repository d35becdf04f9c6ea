"""If one of these fails after a text changed, see "Translations" in docs/architecture.md."""

import ast
import re
from string import Formatter

from PySide6.QtCore import QTranslator

from granapp.ui.shell.language import CONTEXT
from scripts.update_translations import CATALOGUE, ROOT, fill, translations_in

CHINESE = translations_in(CATALOGUE)
FINISHED = {text: chinese for text, chinese in CHINESE.items() if chinese}


def marked_texts():
    """Found without lupdate, which passes over what it cannot parse."""
    return {
        node.args[0].value
        for path in (ROOT / "granapp").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) in ("tr", "QT_TR_NOOP")
        and isinstance(node.args[0], ast.Constant)
    }


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def access_keys(text):
    return re.findall(r"&(\w)", text.upper())


def test_every_text_in_the_source_is_translated_and_no_other():
    assert marked_texts() == set(FINISHED)


def test_a_translation_keeps_the_placeholders_and_the_access_key():
    for text, chinese in FINISHED.items():
        assert placeholders(chinese) == placeholders(text), text
        assert access_keys(chinese) == access_keys(text), text


def test_the_compiled_translation_is_up_to_date(qapp):
    translator = QTranslator()
    assert translator.load(str(CATALOGUE.with_suffix(".qm")))
    assert {text: translator.translate(CONTEXT, text) for text in FINISHED} == FINISHED


def test_the_script_lists_a_new_text_and_takes_its_translation(tmp_path):
    catalogue = tmp_path / CATALOGUE.name
    catalogue.write_bytes(CATALOGUE.read_bytes().replace(b">&amp;Undo<", b">Gone<"))
    fill(catalogue, {})
    assert translations_in(catalogue)["&Undo"] == ""
    assert "Gone" not in translations_in(catalogue)
    fill(catalogue, {"&Undo": "<撤销>"})
    assert translations_in(catalogue)["&Undo"] == "<撤销>"
