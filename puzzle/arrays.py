"""The index and the moves, for many boards at once.

Boards are kept as `Columns`, shaped (cells, boards), so that each operation runs along one
cell of all the boards.
"""

from collections.abc import Sequence
from functools import cache
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .board import Board, Size
from .goals import ordered, row_parity
from .index import edges
from .moves import AT_GOAL

Columns = NDArray[np.uint8]
Bytes = NDArray[np.uint8]
States = NDArray[np.uint32]
Mask = NDArray[np.bool_]
Strings = NDArray[np.bytes_]

# Boards handled at a time, to stay in the cache.
CHUNK = 1 << 16


def as_column(board: Board) -> Columns:
    return np.array(board, np.uint8)[:, None]


def are_boards(boards: Columns) -> Mask:
    """Which have each tile once."""
    tiles = np.bitwise_or.reduce(np.uint16(1) << boards)
    valid: Mask = tiles == (1 << len(boards)) - 1
    return valid


def blanks(boards: Columns) -> Bytes:
    cells = np.arange(len(boards), dtype=np.uint8)[:, None]
    found: Bytes = np.add.reduce((boards == 0).view(np.uint8) * cells, dtype=np.uint8)
    return found


def _replace(boards: Columns, old: Columns, new: Columns) -> Columns:
    """Each tile `old[i]` turned into `new[i]`; either may differ from board to board."""
    replaced = boards.copy()
    for tile, change in zip(old, new - old, strict=True):
        if change.any():
            replaced += (boards == tile).view(np.uint8) * change
    return replaced


def locate(boards: Columns, goals: Columns, size: Size) -> tuple[States, Mask]:
    """The boards' states, and which can reach their goal. One goal may serve them all."""
    cells = np.arange(size.cells, dtype=np.uint8)[:, None]
    blank, goal_blank = blanks(boards), blanks(goals)
    boards = _replace(boards, goals, (cells + (cells < goal_blank)) * (cells != goal_blank))
    tiles = boards[:-1] + (boards[1:] - boards[:-1]) * (cells[:-1] >= blank).view(np.uint8)
    states = blank.astype(np.uint32)
    inversions = (blank // size.columns + goal_blank // size.columns) * row_parity(size)
    for i, tile in enumerate(tiles[:-1]):
        digit = np.add.reduce((tiles[i + 1 :] < tile).view(np.uint8), dtype=np.uint8)
        states *= len(tiles) - i
        states += digit
        inversions += digit
    return states, inversions & 1 == 0


def _digits(indices: NDArray[np.integer], size: Size, goal_blank: int) -> tuple[Bytes, Bytes]:
    """The blank's cell and the Cantor digits of the solvable board at each index."""
    digits = np.zeros((size.cells - 1, len(indices)), np.uint8)
    rest = indices.astype(np.uint32)
    for radix in range(3, size.cells):
        quotient = rest // radix
        digits[-radix] = rest - quotient * radix
        rest = quotient
    blank = rest.astype(np.uint8)
    rows_apart = (blank // size.columns + goal_blank // size.columns) * row_parity(size)
    digits[-2] = (np.add.reduce(digits, dtype=np.uint8) + rows_apart) & 1
    return blank, digits


def states_at(indices: NDArray[np.integer], size: Size, goal: Board) -> States:
    states: States = indices.astype(np.uint32) * 2 + _digits(indices, size, goal.index(0))[1][-2]
    return states


def boards_at(indices: NDArray[np.integer], size: Size, goal: Board) -> Columns:
    """The inverse of `locate`."""
    blank, tiles = _digits(indices, size, goal.index(0))
    for i in reversed(range(len(tiles) - 1)):
        tiles[i + 1 :] += (tiles[i + 1 :] >= tiles[i]).view(np.uint8)
    tiles += 1
    cells = np.arange(len(tiles), dtype=np.uint8)[:, None]
    before = tiles * (cells < blank).view(np.uint8)
    boards = np.zeros((size.cells, len(indices)), np.uint8)
    boards[:-1] = before
    boards[1:] += tiles - before
    return _replace(boards, as_column(ordered(size, goal.index(0))), as_column(goal))


def slide(boards: Columns, blank: int, ray: Sequence[int]) -> Columns:
    """The boards after their blank, which is in one cell for all, has gone along `ray`."""
    cells = np.arange(len(boards))
    cells[[blank, *ray]] = [*ray, blank]
    return boards[cells]


class Stepper:
    """`index.Edge` for arrays, in which each state takes its own direction."""

    def __init__(self, size: Size) -> None:
        self._per_cell = factorial(size.cells - 1)
        changes = [np.zeros(1, np.int32)]
        # By cell and code: suffix * window, suffix, and where the edge's changes start.
        self._edges = np.zeros((3, size.cells, 256), np.uint32)
        self._edges[:2] = 1
        for cell, steps in enumerate(edges(size)):
            for direction, edge in enumerate(steps):
                if edge is not None:
                    found = edge.suffix * edge.window, edge.suffix, sum(map(len, changes))
                    self._edges[:, cell, direction:AT_GOAL:4] = np.array(found)[:, None]
                    changes.append(edge.change(np.arange(edge.window, dtype=np.int32)))
        self._changes = np.concatenate(changes).astype(np.uint32)

    def __call__(self, states: States, codes: Bytes | int) -> States:
        """One tile's step in each code's direction. `AT_GOAL`, or the rim, leaves a state as is."""
        keys = (states // self._per_cell * 256 + codes).astype(np.intp)
        span, suffix, start = (table.take(keys, mode="wrap") for table in self._edges)
        start += states % span // suffix
        moved: States = states + self._changes.take(start, mode="wrap")
        return moved


stepper = cache(Stepper)


def translate(values: Bytes, table: bytes) -> Bytes:
    """`table[values]`, several times as fast as NumPy does it for bytes."""
    looked_up = values.tobytes().translate(table.ljust(256, b"\0"))
    return np.frombuffer(looked_up, np.uint8).reshape(values.shape)


def as_matrix(strings: Strings) -> Bytes:
    return strings.view(np.uint8).reshape(len(strings), strings.itemsize)


def as_strings(matrix: Bytes) -> Strings:
    if not matrix.shape[1]:
        return np.zeros(len(matrix), "S1")
    return np.ascontiguousarray(matrix).view(f"S{matrix.shape[1]}")[:, 0]


def spell(symbols: Bytes, words: Sequence[str]) -> Strings:
    """Each row as one string, symbol i spelled `words[i]`. Larger symbols pad a row's end."""
    width = max(map(len, words))
    if width == 1:
        return as_strings(translate(symbols, "".join(words).encode()))
    table = np.array([*words, *[""] * (256 - len(words))], f"S{1 << (width - 1).bit_length()}")
    text = table.take(symbols).tobytes().translate(None, b"\0")
    lengths = translate(symbols, bytes(map(len, words))).sum(1, dtype=np.int16)
    filled = np.arange(lengths.max(initial=0), dtype=np.int16) < lengths[:, None]
    matrix = np.zeros(filled.shape, np.uint8)
    matrix[filled] = np.frombuffer(text, np.uint8)
    return as_strings(matrix)


def format_boards(boards: Columns, size: Size) -> Strings:
    """`board.format_board` for each board."""
    digits = 1 + (size.cells > 10)
    text = np.empty((boards.shape[1], size.cells, digits + 1), np.uint8)
    text[:, :, -1] = ord(" ")
    text[:, size.columns - 1 :: size.columns, -1] = ord("/")
    text[:, :, -2] = translate(boards, b"012345678901").T
    if digits > 1:
        text[:, :, 0] = translate(boards, b"\0" * 10 + b"11").T
        text = np.frombuffer(text.tobytes().translate(None, b"\0"), np.uint8)
    width = sum(len(str(tile)) + 1 for tile in range(size.cells))
    return as_strings(text.reshape(-1, width)[:, :-1])


def join_lines(*parts: Strings | bytes) -> bytes:
    """A line for each row of the parts. A plain `bytes` part is the same on every line."""
    pieces: list[Any] = [
        np.frombuffer(part, np.uint8) if isinstance(part, bytes) else as_matrix(part)
        for part in (*parts, b"\n")
    ]
    rows = max(len(piece) for piece in pieces if piece.ndim == 2)
    lines = np.hstack([np.broadcast_to(piece, (rows, piece.shape[-1])) for piece in pieces])
    return lines.tobytes().translate(None, b"\0")


def to_list(strings: Strings) -> list[str]:
    """Widening the bytes is several times as fast as NumPy's own decoding."""
    wide = as_matrix(strings).astype(np.uint32, order="C")
    return list(wide.view(f"U{strings.itemsize}")[:, 0].tolist())
