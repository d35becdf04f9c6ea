"""The ways to grow a tree; `catalogue` lists them."""
