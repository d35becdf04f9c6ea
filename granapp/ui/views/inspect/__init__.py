"""The views that explain a tree: why a node split, its bits, and ways to change it by hand."""
