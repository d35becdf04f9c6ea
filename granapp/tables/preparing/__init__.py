"""Preparing a table: one list of steps over the file's untouched cells."""
