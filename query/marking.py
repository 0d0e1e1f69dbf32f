"""Grading a file of boards and moves."""

from collections.abc import Iterable, Iterator

from ..data import Spec
from ..puzzle import Board, InputError, format_board
from ..puzzle.goals import can_reach
from ..puzzle.reading.batch import Batch
from .batches import divide, pose_row
from .grading import Verdict, blank_letters, grade, grade_unsolvable
from .shelf import Shelf


class Marks:
    """Columns, with a place for each row. A bad row has no verdict."""

    def __init__(self, batch: Batch) -> None:
        count = len(batch.boards)
        self.batch = batch
        self.boards = [""] * count
        self.goals = [""] * count
        self.verdicts: list[Verdict | None] = [None] * count
        self.errors: dict[int, str] = {}


def grade_posed(shelf: Shelf, board: Board, spec: Spec, moves: str, notation: str) -> Verdict:
    """An unsolvable board causes no table to be built."""
    if can_reach(board, spec.goal, spec.size):
        return grade(shelf.table(spec), board, moves, notation)
    letters, _ = blank_letters(moves, board, spec.size, spec.metric, notation)
    return grade_unsolvable(board, spec.size, spec.metric, letters)


def mark_batches(shelf: Shelf, batches: Iterable[Batch], notation: str) -> Iterator[Marks]:
    for batch, groups, others in divide(shelf, batches):
        marks, moves = Marks(batch), batch.fields.get("moves")
        if moves is None:
            raise InputError("found no column of moves: name it with --moves-column")
        for group in groups:
            from .replays import grade_group

            group.spell_into(marks.boards, marks.goals)
            others += grade_group(group, moves, notation, marks.verdicts)
        for row in sorted(others):
            try:
                board, spec = pose_row(shelf, batch, row)
                marks.verdicts[row] = grade_posed(shelf, board, spec, moves[row], notation)
            except InputError as error:
                marks.errors[row] = str(error)
                continue
            marks.boards[row] = format_board(board, spec.size)
            marks.goals[row] = format_board(spec.goal, spec.size)
        yield marks
