"""`grading` for arrays: playing many lists of moves at once."""

from contextlib import suppress
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..puzzle import InputError, arrays
from ..puzzle.arrays import Bytes, States
from ..puzzle.moves import AT_GOAL, LETTERS
from ..puzzle.reading.answers import IMPOSSIBLE
from .batches import put
from .grading import Verdict, blank_letters, judge, other_notation
from .groups import Group
from .table import Table
from .walks import look_up

# A longer list is played alone, so that it does not widen every row.
WIDEST = 250

_NO_DIRECTION = 4
_CODES = bytes(
    (LETTERS + IMPOSSIBLE).find(chr(byte)) if chr(byte) in LETTERS + IMPOSSIBLE else AT_GOAL
    for byte in range(256)
)
_MIRRORED = bytes([3, 2, 1, 0, *range(4, 256)])


def grade_group(
    group: Group, moves: list[str], notation: str, verdicts: list[Verdict | None]
) -> list[int]:
    """Fills in `verdicts`, and returns the rows that it leaves to be graded one by one."""
    if group.table is None:
        return list(group.rows.tolist())
    table, letters = group.table, []
    taken, directed = group.solvable.copy(), group.solvable.copy()
    for i, (row, board) in enumerate(
        zip(group.rows.tolist(), group.boards.T.tolist(), strict=True)
    ):
        text = None
        with suppress(InputError):
            text, has_directions = blank_letters(
                moves[row], board, group.size, table.metric, notation
            )
            if not has_directions:
                directed[i] = False
        if text is None or len(text) > WIDEST:
            taken[i], text = False, ""
        letters.append(text)
    codes = arrays.translate(arrays.as_matrix(np.array(letters, "S")[taken]), _CODES)
    states = group.states[taken]
    length, wasted, illegal, solved = _replay(table, states, codes)
    again = np.flatnonzero(directed[taken] & (solved == 0))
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
        moved = step(states, np.where(code == _NO_DIRECTION, AT_GOAL, code))
        illegal += (playing & (moved == states) & (illegal == 0)) * (length + 1)
        ends = playing & (code != following) if table.metric == "multi" else playing
        length += ends
        states, now = moved, look_up(dataset, moved)
        wasted += (ends & (now != distance - length) & (wasted == 0) & (illegal == 0)) * length
    solved += (now == 0) & (illegal == 0)
    return found
