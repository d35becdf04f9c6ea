"""Charts as values, their painter, and the one way in which they are copied and saved."""
