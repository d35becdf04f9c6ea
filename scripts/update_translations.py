"""Brings the Chinese translation up to date with the source, and compiles it.

    python -m scripts.update_translations > new.json    # lists the texts that lack a translation
    python -m scripts.update_translations new.json      # takes them in, once they are filled in

Qt Linguist can edit the .ts file instead. Run this again afterwards.
"""

import argparse
import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "translations" / "granapp_zh_CN.ts"


def run_qt_tool(name: str, *arguments: str | Path) -> None:
    tool = Path(sysconfig.get_path("scripts"), f"pyside6-{name}")
    subprocess.run([tool, "-silent", *arguments], check=True)


def extract(catalogue: Path) -> None:
    """Add the source's new texts, and drop those that it no longer has."""
    options = ["-extensions", "py", "-locations", "none", "-no-obsolete", "-sort-messages"]
    run_qt_tool("lupdate", *options, ROOT / "granapp", "-ts", catalogue)


def translations_in(catalogue: Path) -> dict[str, str]:
    """Each English text with its translation, which is empty if it is not finished."""
    return {
        message.findtext("source", ""): message.findtext("translation", "")
        if message.find("translation[@type='unfinished']") is None
        else ""
        for message in ElementTree.parse(catalogue).iter("message")
    }


def fill(catalogue: Path, translations: dict[str, str]) -> None:
    document = ElementTree.parse(catalogue)
    for message in document.iter("message"):
        if text := translations.get(message.findtext("source", "")):
            for translation in message.iter("translation"):
                translation.clear()
                translation.text = text
    document.write(catalogue, encoding="utf-8")
    extract(catalogue)  # back into Qt's own layout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filled", nargs="?", type=Path, help="JSON: English text to Chinese")
    filled = parser.parse_args().filled
    extract(CATALOGUE)
    if filled:
        fill(CATALOGUE, json.loads(filled.read_bytes()))
    run_qt_tool("lrelease", "-nounfinished", CATALOGUE)
    missing = {text: "" for text, chinese in translations_in(CATALOGUE).items() if not chinese}
    listing = json.dumps(missing, ensure_ascii=False, indent=0)
    sys.stdout.buffer.write(f"{listing}\n".encode())


if __name__ == "__main__":
    main()
