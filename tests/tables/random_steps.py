"""Seeded tables of loans, and random expressions and steps for them."""

import numpy as np
import pandas as pd

from granapp.engine.model.steps import Bands, Filter, Formula, Recode, Rename

REGIONS = ["EU", "UK", "US", "Asia", "Côte d'Or", "华东"]


def loans(n, seed, regions=REGIONS):
    """Every cell is text, as in a file, and some are empty."""
    rng = np.random.default_rng(seed)
    start = np.datetime64("1995-01-01") + rng.integers(0, 12_000, n)
    frame = pd.DataFrame(
        {
            "debt": rng.integers(-3, 40, n) * 250,
            "net income": rng.choice([0, 999, *rng.lognormal(8, 1, 50).round(2)], n),
            "age": rng.integers(15, 80, n),
            "region": rng.choice(regions, n),
            "home": rng.choice(regions, n),
            "opened": start.astype(str),
            "closed": (start + rng.integers(0, 900, n)).astype(str),
        }
    )
    risk = frame.debt / (frame["net income"] + 500) + (frame.region == "UK") - frame.age / 40
    frame = frame.astype(str).mask(rng.random(frame.shape) < 0.06, "")
    return frame.assign(late=np.where(risk + rng.normal(size=n) > 0.5, "yes", "no"))


class Expressions:
    """With `is_plain`, SQLite reads them in the same way."""

    def __init__(self, seed, numbers=("debt", '"net income"', "age"), is_plain=False):
        self.rng, self.numbers, self.is_plain = np.random.default_rng(seed), numbers, is_plain

    def _filled(self, forms, depth):
        parts = {"n": self.number, "t": self.test, "w": self.word}
        pieces = str(self.rng.choice(forms)).split("@")
        return pieces[0] + "".join(parts[p[0]](depth - 1) + p[1:] for p in pieces[1:])

    def number(self, depth):
        if depth <= 0:
            return str(self.rng.choice([*self.numbers, *self.numbers, "2.5", "0.0", "40.0"]))
        forms = [
            *("(@n + @n)", "(@n - @n * @n)", "(@n / @n)", "(-(@n))", "ABS(@n)", "SQRT(@n)"),
            *("LN(@n)", "FLOOR(@n / 7)", "CEIL(@n / 7)", "MOD(@n, 7)", "COALESCE(@n, @n)"),
            *("NULLIF(@n, 999)", "MIN(@n, @n)", "MAX(@n, @n, @n)", "ROUND(@n / 4)", "SIGN(@n)"),
            *("CASE WHEN @t THEN @n WHEN @t THEN @n END", "IIF(@t, @n, @n)", "(1.0 * (@t))"),
            "POWER(@n / 100, 2)",
        ]
        if not self.is_plain:
            forms += ["YEAR(opened)", "(closed - opened)", "MONTH(closed + age)", "WEEKDAY(opened)"]
            forms += ["DATEDIFF(month, opened, closed)", "AGE(opened, '2030-03-01')", "DAY(closed)"]
        return self._filled(forms, depth)

    def word(self, depth):
        if depth <= 0:
            return str(self.rng.choice(["region", "home"]))
        forms = ["@w", "COALESCE(@w, 'none')", "CASE WHEN @t THEN 'high' ELSE @w END"]
        return self._filled([*forms, "CASE @w WHEN 'EU' THEN 'near' WHEN 'US' THEN @w END"], depth)

    def test(self, depth):
        forms = [
            *("@n < @n", "@n >= @n", "@n = @n", "@n <> 999", "@n BETWEEN 20 AND 3000", "@w = @w"),
            *("@w IN ('EU', 'Côte d''Or')", "@w NOT IN ('UK', '华东')", "@w LIKE '%u_'"),
            *("@n IS NULL", "@w IS NOT NULL", "opened < '2010-06-01'", "@n IN (0, 999, 40)"),
        ]
        nested = ["(@t AND @t)", "(@t OR @t)", "(NOT @t)"] * 3 * (depth > 0)
        return self._filled(forms + nested, depth)


def random_steps(seed):
    rng, names = np.random.default_rng(seed), ("debt", "income", "age")
    expressions = Expressions(seed, names)
    later = Expressions(seed + 1_000, (*names, "ratio"))
    return [
        Rename("net income", "income"),
        Recode("income", (("999", None),)),
        Recode("region", (("UK", "EU"), ("Asia", None), ("US", "Americas"))),
        Formula("ratio", "debt / income"),
        Filter(f"age >= {rng.integers(16, 30)} AND (home <> 'US' OR {later.test(0)})"),
        Formula("score", f"{expressions.number(2)} + {later.number(1)}"),
        Formula("sort", later.word(2)),
        Formula("flag", later.test(1)),
        Formula("month", "MONTH(opened)"),
        Formula("due", "COALESCE(closed, opened + 30)"),
        Bands("age", (30, 45, 60)),
        Rename("home", "home; 'town'"),
        Recode("late", (("yes", "bad"), ("no", "good"))),
    ]
