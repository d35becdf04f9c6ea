"""The frame around the views: start screen, menus, panels, files and preferences."""
