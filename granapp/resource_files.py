"""Where the files that ship with GranApp are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel or an executable carries the folders inside the package; a checkout has them alongside.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
MANUAL_INDEX = _ROOT / "docs" / "README.md"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath("resources", *parts)
