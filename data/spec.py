"""Which table is meant: a size, a goal and a metric."""

from collections.abc import Callable
from typing import NamedTuple

from ..puzzle import Board, BoardError, Size, format_board
from ..puzzle.board import MAX_CELLS, SizeLike, read_size, too_large
from ..puzzle.errors import check_choice
from ..puzzle.goals import GOAL_NAMES, named_goal
from ..puzzle.moves import METRICS
from ..puzzle.reading.spelling import BoardLike, goal_name, read_goal, read_goal_board

# Called with the stage of a long job, how much of that stage is done, and its total.
Progress = Callable[[str, int, int], None]

DEFAULT_SIZE = Size(3, 3)


class Spec(NamedTuple):
    size: Size
    goal: Board
    metric: str

    @property
    def is_large(self) -> bool:
        """Too costly to build unasked, or to read whole for one question."""
        return self.size.cells > 10

    @property
    def goal_name(self) -> str:
        """The goal as `--goal` takes it."""
        names = (name for name in GOAL_NAMES if named_goal(name, self.size) == self.goal)
        return next(names, format_board(self.goal, self.size))

    def __str__(self) -> str:
        return f"{self.size} table (goal {self.goal_name}, metric {self.metric})"


def make_spec(
    size: SizeLike | None, goal: BoardLike | None, metric: str | None, default: Spec | None = None
) -> Spec:
    """The table that some options ask for. What they leave open comes from `default`."""
    known = None if size is None else read_size(size)
    likely = default.size if default else DEFAULT_SIZE
    if goal is not None and not goal_name(goal):
        _, known = read_goal_board(goal, known, likely)
    known = known or likely
    if known.cells > MAX_CELLS:
        raise BoardError(f"there is no {known} table: {too_large(known.cells)}")
    metric = metric or (default.metric if default else "single")
    check_choice("metric", metric, METRICS)
    if goal is None and default and default.size == known:
        return Spec(known, default.goal, metric)
    return Spec(known, read_goal("ordered" if goal is None else goal, known), metric)
