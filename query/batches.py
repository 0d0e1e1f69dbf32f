"""Answering batches of boards as they were written, each perhaps with a goal of its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..data import Spec
from ..puzzle import Board, BoardError, InputError, UnsolvableError, format_board
from ..puzzle.reading.batch import Batch, Fault
from .shelf import Shelf

if TYPE_CHECKING:
    from .groups import Group

# Importing NumPy costs as much as answering a few thousand boards one by one.
ARRAYS_AFTER = 3000
SMALLEST_ARRAY = 50


class Answers:
    """Columns, with a place for each row. An unsolvable board has the distance -1."""

    def __init__(self, batch: Batch) -> None:
        count = len(batch.boards)
        self.batch = batch
        self.boards = [""] * count
        self.goals = [""] * count
        self.distances = [-1] * count
        self.moves = [""] * count
        self.errors: dict[int, str] = {}


def divide(
    shelf: Shelf, batches: Iterable[Batch]
) -> Iterator[tuple[Batch, list[Group], list[int]]]:
    """Each batch, as groups to answer with arrays and the rows left to answer one by one."""
    seen = 0
    for batch in batches:
        count = len(batch.boards)
        seen += count
        if seen < ARRAYS_AFTER or count < SMALLEST_ARRAY:
            yield batch, [], list(range(count))
        else:
            from .groups import group_rows

            yield batch, *group_rows(shelf, batch)


def pose_row(shelf: Shelf, batch: Batch, row: int) -> tuple[Board, Spec]:
    text, goals = batch.boards[row], batch.fields.get("goal")
    if isinstance(text, Fault):
        raise BoardError(text)
    return shelf.pose(text, goals[row] if goals else "", batch.size)


def put(column: list[Any], rows: Any, values: list[Any]) -> None:
    """`rows` is an ascending array."""
    if len(values) == len(column):
        column[:] = values
    else:
        for row, value in zip(rows.tolist(), values, strict=True):
            column[row] = value


def answer_batches(
    shelf: Shelf, batches: Iterable[Batch], notation: str, order: str, wanted: set[str]
) -> Iterator[Answers]:
    """`wanted` says whether `boards` (with goals) and `moves` are needed, beside distances."""
    for batch, groups, others in divide(shelf, batches):
        answers = Answers(batch)
        for group in groups:
            _answer_group(answers, group, notation, order, wanted)
        for row in others:
            try:
                board, spec = pose_row(shelf, batch, row)
            except InputError as error:
                answers.errors[row] = str(error)
                continue
            if "boards" in wanted:
                answers.boards[row] = format_board(board, spec.size)
                answers.goals[row] = format_board(spec.goal, spec.size)
            try:
                solution = shelf.table_for(board, spec).solve_tiles(board, notation, order)
            except UnsolvableError:
                continue
            answers.moves[row], answers.distances[row] = solution.moves, solution.distance
        yield answers


def _answer_group(
    answers: Answers, group: Group, notation: str, order: str, wanted: set[str]
) -> None:
    from ..puzzle.arrays import to_list

    if "boards" in wanted:
        group.spell_into(answers.boards, answers.goals)
    if group.table is None:
        return
    walks = group.table.walks
    if "moves" in wanted:
        distances, moves = walks.solve(group.boards, group.states, group.solvable, notation, order)
        put(answers.moves, group.rows, to_list(moves))
    else:
        distances = walks.distances(group.states, group.solvable)
    put(answers.distances, group.rows, distances.tolist())
