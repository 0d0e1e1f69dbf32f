"""Sorting a batch's rows into groups that one table can answer with arrays."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..data import Spec
from ..puzzle import BoardError, Size, arrays
from ..puzzle.arrays import Columns, Mask, States
from ..puzzle.goals import auto_goals, ordered
from ..puzzle.reading.batch import Batch
from ..puzzle.reading.bulk import Rows, read_texts
from ..puzzle.reading.spelling import goal_name, read_goal
from .batches import put
from .shelf import Shelf
from .table import Table


class Group(NamedTuple):
    rows: Rows
    size: Size
    boards: Columns
    goals: Columns  # one for each board, or one for all
    states: States
    solvable: Mask
    table: Table | None  # None if no board is solvable

    def spell_into(self, boards: list[str], goals: list[str]) -> None:
        for column, values in (boards, self.boards), (goals, self.goals):
            spelled = arrays.to_list(arrays.format_boards(values, self.size))
            put(column, self.rows, spelled * (len(self.rows) // len(spelled)))


def group_rows(shelf: Shelf, batch: Batch) -> tuple[list[Group], list[int]]:
    """The groups, and the rows in none: those that `Shelf.pose` must have a closer look at."""
    groups = []
    left = np.ones(len(batch.boards), np.bool_)
    own = batch.fields.get("goal")
    for size, rows, boards in read_texts(batch.boards, shelf.size or batch.size, shelf.likely):
        if not len(rows):
            continue
        texts = own if not own or len(own) == len(rows) else [own[row] for row in rows.tolist()]
        goals = _goals(texts or [""], shelf.goal, boards, size)
        states, solvable = arrays.locate(boards, goals, size)
        blanks = np.where(arrays.are_boards(goals), arrays.blanks(goals), size.cells)
        for blank in np.flatnonzero(np.bincount(blanks)[: size.cells]).tolist():
            if shelf.serves(size, blank):
                part = slice(None) if (blanks == blank).all() else np.flatnonzero(blanks == blank)
                spec = Spec(size, ordered(size, blank), shelf.metric)
                table = shelf.table(spec) if solvable[part].any() else None
                columns = boards[:, part], goals[:, part], states[part], solvable[part]
                groups.append(Group(rows[part], size, *columns, table))
                left[rows[part]] = False
    return groups, np.flatnonzero(left).tolist()


def _goals(texts: list[str], default: str, boards: Columns, size: Size) -> Columns:
    """A goal that cannot be read comes out as no board."""
    if texts.count(texts[0]) == len(texts):
        return _goal(texts[0].strip() or default, boards, size)
    goals = np.zeros_like(boards)
    for _, rows, found in read_texts(texts, size):
        goals[:, rows] = found
    others = defaultdict(list)
    for row in np.flatnonzero(~arrays.are_boards(goals)).tolist():
        others[texts[row].strip() or default].append(row)
    for text, alike in others.items():
        goals[:, alike] = _goal(text, boards[:, alike], size)
    return goals


def _goal(text: str, boards: Columns, size: Size) -> Columns:
    try:
        if goal_name(text) != "auto":
            return arrays.as_column(read_goal(text, size))
    except BoardError:
        return np.zeros((size.cells, 1), np.uint8)
    first, second = map(arrays.as_column, auto_goals(size))
    return np.where(arrays.locate(boards, first, size)[1], first, second)
