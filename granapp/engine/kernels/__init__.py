"""Compiled inner loops. Python steers; these count."""
