"""Builds and tries out the standalone executable. build_spec.spec is the recipe."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
