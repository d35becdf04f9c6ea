"""Growing, applying and judging trees. No Qt, and no user files."""
