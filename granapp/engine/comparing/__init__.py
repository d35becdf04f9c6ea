"""Trees side by side: their scores, their differences, and the map of η and Base."""
