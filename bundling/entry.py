"""Where the executable starts."""

import sys
from pathlib import Path

from bundling.tiers import TierChooser
from granapp.cli import main

if __name__ == "__main__":
    sys.meta_path.insert(0, TierChooser())
    match sys.argv[1:]:
        case ["--self-check", folder]:
            from bundling.self_check import check

            sys.exit(check(Path(folder)))
    sys.exit(main())
