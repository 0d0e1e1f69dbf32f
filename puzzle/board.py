"""Sizes and boards."""

from collections.abc import Sequence
from math import factorial, lgamma, log
from typing import NamedTuple

from .errors import BoardError, quote

Board = tuple[int, ...]

MAX_CELLS = 12


class Size(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def states(self) -> int:
        """How many boards can reach any one goal."""
        return factorial(self.cells) // 2

    def neighbour(self, cell: int, direction: int) -> int | None:
        """The cell next to `cell` in a direction, or None at the rim."""
        row, column = divmod(cell, self.columns)
        row += (1, 0, 0, -1)[direction]
        column += (0, -1, 1, 0)[direction]
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else None


SizeLike = str | tuple[int, int]


def read_size(size: SizeLike) -> Size:
    """A size from "3x4" or (3, 4): rows, then columns."""
    try:
        sides = size.lower().replace("×", "x").split("x") if isinstance(size, str) else size
        rows, columns = (int(str(side)) for side in sides)
    except (TypeError, ValueError):
        raise BoardError(f"a size is ROWSxCOLUMNS, such as 3x3, not {quote(str(size))}") from None
    if not (2 <= rows <= 1000 and 2 <= columns <= 1000):
        raise BoardError(f"a board has 2 to 1,000 rows and columns, not {quote(str(size))}")
    return Size(rows, columns)


def too_large(cells: int) -> str:
    """Why there is no table for this many cells."""
    if cells <= 20:
        states = f"{factorial(cells) // 2:,}"
    else:
        states = f"about 10^{(lgamma(cells + 1) - log(2)) / log(10):.0f}"
    return f"{cells} cells make {states} states, too many to store: the limit is {MAX_CELLS} cells"


def split_rows(board: Sequence[int], size: Size) -> list[Sequence[int]]:
    return [board[start : start + size.columns] for start in range(0, size.cells, size.columns)]


def format_board(board: Sequence[int], size: Size) -> str:
    """The spelling tilebase writes: 2 8 3/1 6 4/7 0 5."""
    return "/".join(" ".join(map(str, row)) for row in split_rows(board, size))


def swap(board: Board, first: int, second: int) -> Board:
    """The board with two cells exchanged."""
    tiles = list(board)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)
