"""The reverse breadth-first search."""

from .tables import BuiltTable, build, build_file

__all__ = ["BuiltTable", "build", "build_file"]
