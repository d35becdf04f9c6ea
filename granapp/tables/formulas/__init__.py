"""Expressions as in SQL. They are parsed and compiled into programs, and never run as Python."""
