"""Finding formulas of two columns that make a better tree."""
