"""Answers from a table: one board, arrays of boards, statistics.

Answering one board imports neither NumPy nor h5py.
"""

from ..data import DamagedTableError, MissingTableError, TableError
from ..puzzle import BoardError, InputError, UnsolvableError
from .answers import Hint, Histogram, Solution
from .shelf import open_table, solve
from .table import Table

__all__ = [
    "BoardError",
    "DamagedTableError",
    "Hint",
    "Histogram",
    "InputError",
    "MissingTableError",
    "Solution",
    "Table",
    "TableError",
    "UnsolvableError",
    "open_table",
    "solve",
]
