"""The loops of the genetic and the optimal search."""
