"""Times each kind of step on 1,000,000 rows of 25 columns, up to the encoded table.

python -m benchmarks.preparing
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import best_time, milliseconds, print_table
from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename
from granapp.tables.preparing.wording import step_text
from granapp.tables.reading import open_table

N_ROWS = 1_000_000
STEPS = (
    Rename("x0", "first"),
    Recode("c0", (("UK", "EU"), ("other", None))),
    Bands("x0", (-1, 0, 1)),
    Filter("c0 = 'EU' AND k0 >= 18"),
    Filter("x0 > -2"),
    Formula("ratio", "x0 / x1"),
    Formula("month", "MONTH(day)"),
    Formula("sort", "CASE WHEN x0 > 0 THEN 'high' WHEN x1 > 0 THEN c1 ELSE 'low' END"),
)


def main() -> None:
    rng, regions = np.random.default_rng(0), ["EU", "UK", "US", "Asia", "other"]
    columns = {
        **{f"x{n}": rng.normal(size=N_ROWS).round(4) for n in range(10)},
        **{f"k{n}": rng.integers(0, 90, N_ROWS) for n in range(4)},
        **{f"c{n}": rng.choice(regions, N_ROWS) for n in range(9)},
        "day": (np.datetime64("2015-01-01") + rng.integers(0, 3_000, N_ROWS)).astype(str),
        "y": rng.choice(["a", "b"], N_ROWS),
    }
    with tempfile.TemporaryDirectory() as folder:
        pd.DataFrame(columns).to_csv(path := Path(folder, "rows.csv"), index=False)
        table = open_table(path).with_target("y")
    rows = (
        (step_text(step), milliseconds(best_time(lambda s=step: table.with_step(s).dataset(), 0.5)))
        for step in STEPS
    )
    print_table("Preparing", ("Step", "ms"), rows)


if __name__ == "__main__":
    main()
