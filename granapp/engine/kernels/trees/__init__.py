"""Passes over a tree that is already grown."""
