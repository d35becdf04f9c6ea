"""Where the executable starts."""

import sys
from pathlib import Path

from bundling.tiers import TierChooser
from granapp.cli import main


def skip_theme_query_on_wine() -> None:
    """Skip Qt's query of the Windows theme under Wine, where it crashes."""
    import ctypes

    if hasattr(ctypes.windll.ntdll, "wine_get_version"):
        from PySide6.QtGui import QGuiApplication

        QGuiApplication.setDesktopSettingsAware(False)


if __name__ == "__main__":
    if sys.platform == "win32":
        skip_theme_query_on_wine()
    sys.meta_path.insert(0, TierChooser())
    match sys.argv[1:]:
        case ["--self-check" | "--self-check-launch" as option, folder]:
            from bundling.self_check import check

            sys.exit(check(Path(folder), is_launch_only=option.endswith("launch")))
    sys.exit(main())
