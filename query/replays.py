"""`grading` for arrays: playing many lists of moves at once."""

import re
from contextlib import suppress
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..puzzle import InputError, Size, arrays
from ..puzzle.arrays import Bytes, Columns, Mask, States
from ..puzzle.moves import AT_GOAL, LETTERS, rays
from ..puzzle.reading.answers import bare, read_letters
from .batches import put
from .grading import Verdict, judge, other_notation
from .groups import Group
from .table import Table
from .walks import look_up

# A longer list is played alone, so that it does not widen every row.
WIDEST = 250

_CODES = bytes(LETTERS.find(chr(byte)) % 256 for byte in range(256))
_MIRRORED = bytes([3, 2, 1, 0, *range(4, 256)])
_two_digits = re.compile(r"\d\d").search


def _read_codes(group: Group, moves: list[str], notation: str) -> tuple[Bytes, Mask, Mask]:
    """A row of directions for each board, which rows could be read so, and which of those were
    written as directions."""
    written = [moves[row].replace("\0", "?") for row in group.rows.tolist()]
    texts = bare("\0".join(written)).split("\0")
    taken, directed = group.solvable.copy(), group.solvable.copy()
    for i, text in enumerate(texts):
        if text.strip(LETTERS):
            if text.isascii() and text.isdigit():
                directed[i] = False
                # Here each digit is a tile.
                if _two_digits(written[i]) and (group.size.cells > 10 or text != written[i]):
                    taken[i] = False
            else:
                letters = None
                with suppress(InputError):
                    letters = read_letters(written[i])
                texts[i] = text = letters or ""
                taken[i] &= letters is not None
        if len(text) > WIDEST:
            texts[i], taken[i] = "", False
    characters = arrays.as_matrix(np.array(texts, "S"))
    codes = arrays.translate(characters, _CODES)
    codes = arrays.translate(codes, _MIRRORED).copy() if notation == "tile" else codes.copy()
    if len(numbered := np.flatnonzero(taken & ~directed)):
        codes[numbered] = _directions(group.boards[:, numbered], characters[numbered], group.size)
        taken[numbered] = ((codes[numbered] == AT_GOAL) == (characters[numbered] == 0)).all(1)
    return codes[taken], taken, directed[taken]


def _directions(boards: Columns, digits: Bytes, size: Size) -> Bytes:
    """The blank's direction for each tile named; none if the tile is not beside it."""
    towards = np.full((16, 16), AT_GOAL, np.uint8)
    for cell in range(size.cells):
        for way, (target,) in rays(size, "single", cell):
            towards[cell, target] = way
    # Each board's cell for each tile. A tile that is not there stands in a cell that is not.
    places = np.full((boards.shape[1], 16), 15, np.uint8)
    np.put_along_axis(places, boards.T, np.arange(size.cells, dtype=np.uint8), 1)
    blank, starts = places[:, 0].copy(), np.arange(0, places.size, 16)
    places[:, 0] = 15
    codes = np.empty_like(digits)
    for code, digit in zip(codes.T, digits.T, strict=True):
        tile = starts + (digit & 15)
        target = places.take(tile)
        code[:] = towards.take(blank * 16 + target)
        places.put(tile, np.where(digit == 0, 15, blank))
        blank = target
    return codes


def grade_group(
    group: Group, moves: list[str], notation: str, verdicts: list[Verdict | None]
) -> list[int]:
    """Fills in `verdicts`, and returns the rows that it leaves to be graded one by one."""
    if (table := group.table) is None:
        return list(group.rows.tolist())
    codes, taken, directed = _read_codes(group, moves, notation)
    states = group.states[taken]
    length, wasted, illegal, solved = _replay(table, states, codes)
    again = np.flatnonzero(directed & (solved == 0))
    works = np.zeros(len(states), np.bool_)
    works[again] = _replay(table, states[again], arrays.translate(codes[again], _MIRRORED))[3]
    distances = look_up(table.store.distance, states)
    facts = (column.tolist() for column in (distances, length, wasted, illegal, solved != 0))
    other = (None, other_notation(notation))
    works_in = map(other.__getitem__, works.tolist())
    put(verdicts, group.rows[taken], list(map(judge, *facts, works_in)))
    return list(group.rows[~taken].tolist())


def _replay(table: Table, states: States, codes: Bytes) -> NDArray[np.int16]:
    """The fields of `grading.Replay`, as rows."""
    step, dataset = arrays.stepper(table.size), table.store.distance
    found = np.zeros((4, len(states)), np.int16)
    length, wasted, illegal, solved = found
    now = distance = look_up(dataset, states)
    levels = np.vstack([codes.T, np.full(len(states), AT_GOAL, np.uint8)])
    for code, following in pairwise(levels):
        playing = code != AT_GOAL
        moved = step(states, code)
        illegal += (playing & (moved == states) & (illegal == 0)) * (length + 1)
        ends = playing & (code != following) if table.metric == "multi" else playing
        length += ends
        states, now = moved, look_up(dataset, moved)
        wasted += (ends & (now != distance - length) & (wasted == 0) & (illegal == 0)) * length
    solved += (now == 0) & (illegal == 0)
    return found
