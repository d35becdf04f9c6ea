"""Draws trees. `TreeCanvas` knows no state; `TreeView` is the tab that ties one to it."""

from granapp.ui.canvas.camera import View
from granapp.ui.canvas.canvas import TreeCanvas
from granapp.ui.canvas.tree_view import TreeView

__all__ = ["TreeCanvas", "TreeView", "View"]
