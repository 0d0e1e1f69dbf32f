"""Sorting a batch's rows into groups that one table can answer with arrays."""

from typing import NamedTuple

import numpy as np

from ..data import Spec
from ..puzzle import Size, arrays, format_board
from ..puzzle.arrays import Columns, Mask, States
from ..puzzle.goals import GOAL_NAMES, auto_goals, named_goal, ordered
from ..puzzle.reading.batch import Batch
from ..puzzle.reading.bulk import Rows, read_texts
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
        texts = [own[row].strip() or shelf.goal for row in rows.tolist()] if own else [shelf.goal]
        goals = _goals(texts, boards, size)
        blanks = np.where(arrays.are_boards(goals), arrays.blanks(goals), size.cells)
        for blank in np.flatnonzero(np.bincount(blanks)[: size.cells]).tolist():
            if shelf.serves(size, blank):
                part = slice(None) if (blanks == blank).all() else np.flatnonzero(blanks == blank)
                group = _group(shelf, size, blank, rows[part], boards[:, part], goals[:, part])
                groups.append(group)
                left[group.rows] = False
    return groups, np.flatnonzero(left).tolist()


def _group(
    shelf: Shelf, size: Size, blank: int, rows: Rows, boards: Columns, goals: Columns
) -> Group:
    states, solvable = arrays.locate(boards, goals, size)
    spec = Spec(size, ordered(size, blank), shelf.metric)
    table = shelf.table(spec) if solvable.any() else None
    return Group(rows, size, boards, goals, states, solvable, table)


def _goals(texts: list[str], boards: Columns, size: Size) -> Columns:
    """A goal that cannot be read comes out as no board."""
    if len(set(texts)) == 1:
        texts = texts[:1]
    first, second = auto_goals(size)
    named = {name: named_goal(name, size) for name in GOAL_NAMES} | {"auto": first}
    spelled = {name: format_board(goal, size) for name, goal in named.items()}
    names = [text.lower() for text in texts]
    goals = np.zeros((size.cells, len(texts)), np.uint8)
    for _, rows, found in read_texts(list(map(spelled.get, names, texts)), size):
        goals[:, rows] = found
    if "auto" not in names:
        return goals
    is_auto = np.array([name == "auto" for name in names])
    needs_second = is_auto & ~arrays.locate(boards, arrays.as_column(first), size)[1]
    return np.where(needs_second, arrays.as_column(second), goals)
