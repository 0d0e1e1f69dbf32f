"""The Cantor index of a board, and how a move changes it without any board being built."""

from __future__ import annotations

from functools import cache
from math import factorial, perm
from typing import Any

from .board import Board, Size
from .goals import row_parity


class Locator:
    """Finds boards' states for one goal."""

    def __init__(self, size: Size, goal: Board) -> None:
        self.renaming = bytes.maketrans(bytes(filter(None, goal)), bytes(range(1, size.cells)))
        goal_row = goal.index(0) // size.columns
        # The parity of a solvable board's inversions, by the cell of its blank.
        self.parities = [
            row_parity(size) * (cell // size.columns + goal_row) % 2 for cell in range(size.cells)
        ]

    def state(self, board: Board) -> int | None:
        """None if the board cannot reach the goal."""
        state = blank = board.index(0)
        inversions = self.parities[blank]
        unused = list(range(1, len(board)))
        for tile in bytes(board).translate(self.renaming, b"\0"):
            digit = unused.index(tile)
            state = state * len(unused) + digit
            inversions += digit
            del unused[digit]
        return None if inversions % 2 else state


class Edge(dict[int, int]):
    """One step of the blank: `state += edge[state // edge.suffix % edge.window]`.

    A vertical step rotates `columns` adjacent tiles, so it changes only their digits of the
    rank. Those digits have `window` values, and the digits after them `suffix` values. The
    changes are worked out as they are first needed.
    """

    def __init__(self, size: Size, cell: int, target: int) -> None:
        tiles = size.cells - 1
        rotated = size.columns if abs(target - cell) > 1 else 0
        self.target = target
        self.start = min(cell, target) if rotated else 0
        self.radices = range(tiles - self.start, tiles - self.start - rotated, -1)
        self.window = perm(tiles - self.start, rotated)
        self.suffix = factorial(tiles - self.start - rotated)
        self._jump = (target - cell) * factorial(tiles)
        self._swaps = range(rotated - 1)[:: 1 if target < cell else -1]

    def change(self, window: Any) -> Any:
        """What the step adds to a state, for one value of the window or an array of them."""
        digits, rest = [], window
        for radix in reversed(self.radices):
            rest, digit = divmod(rest, radix)
            digits.append(digit)
        digits.reverse()
        for i in self._swaps:
            a, b = digits[i : i + 2]
            digits[i : i + 2] = b + (b >= a), a - (a > b)
        rotated = 0
        for radix, digit in zip(self.radices, digits, strict=True):
            rotated = rotated * radix + digit
        return (rotated - window) * self.suffix + self._jump

    def __missing__(self, window: int) -> int:
        change: int = self.change(window)
        self[window] = change
        return change

    def follow(self, state: int) -> int:
        return state + self[state // self.suffix % self.window]


@cache
def edges(size: Size) -> list[list[Edge | None]]:
    """The step from each cell in each direction; None at the rim."""
    return [
        [
            None if (target := size.neighbour(cell, way)) is None else Edge(size, cell, target)
            for way in range(4)
        ]
        for cell in range(size.cells)
    ]
