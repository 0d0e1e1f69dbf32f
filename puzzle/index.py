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
        tiles = size.cells - 1
        goal_row = goal.index(0) // size.columns
        # The parity of a solvable board's inversions, by the cell of its blank.
        self.parities = [
            row_parity(size) * (cell // size.columns + goal_row) % 2 for cell in range(size.cells)
        ]
        self._goal_order = list(filter(None, goal))
        # One sum holds the state and, in its low byte, the inversions.
        self._weights = [factorial(later) << 8 | 1 for later in reversed(range(tiles))]
        self._starts = [cell * factorial(tiles) << 8 | p for cell, p in enumerate(self.parities)]

    def state(self, board: Board) -> int | None:
        """None if the board cannot reach the goal."""
        total = self._starts[board.index(0)]
        unused, weights, place = self._goal_order.copy(), self._weights, 0
        for tile in board:
            if tile:
                digit = unused.index(tile)
                del unused[digit]
                total += digit * weights[place]
                place += 1
        return None if total & 1 else total >> 8


def rotate(window: Any, radices: range, upward: bool) -> Any:
    """Some adjacent Cantor digits, as one number, after their first tile has gone to the end
    (`upward`) or their last to the front. It takes an int or an array of them."""
    digits = []
    for radix in reversed(radices):
        window, digit = divmod(window, radix)
        digits.append(digit)
    digits.reverse()
    for i in range(len(radices) - 1)[:: 1 if upward else -1]:
        a, b = digits[i : i + 2]
        digits[i : i + 2] = b + (b >= a), a - (a > b)
    for radix, digit in zip(radices, digits, strict=True):
        window = window * radix + digit
    return window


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
        self.upward = target < cell

    def change(self, window: Any) -> Any:
        """What the step adds to a state, for one value of the window or an array of them."""
        return (rotate(window, self.radices, self.upward) - window) * self.suffix + self._jump

    def __missing__(self, window: int) -> int:
        change: int = self.change(window)
        self[window] = change
        return change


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
