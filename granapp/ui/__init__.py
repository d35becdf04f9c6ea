"""The window. Views know the shared state, and never each other."""
