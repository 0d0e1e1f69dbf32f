"""Choosing the table that a board needs."""

import os
from collections.abc import Callable
from functools import lru_cache, partial

from ..data import Progress, Spec, make_spec
from ..data.reader import read_store
from ..puzzle import Board, BoardError, InputError, Size, UnsolvableError, format_board
from ..puzzle.board import MAX_CELLS, SizeLike, read_size, too_large
from ..puzzle.errors import check_choice
from ..puzzle.goals import can_reach, why_unsolvable
from ..puzzle.moves import LETTERS, METRICS
from ..puzzle.reading import spelling
from ..puzzle.reading.spelling import BoardLike, read_board, read_goal
from .answers import Solution
from .paths import Paths
from .stores import Listener, cached_store
from .table import Table

PathLike = str | os.PathLike[str]

_MAX_OPEN_GOALS = 1000
_read_goal = lru_cache(_MAX_OPEN_GOALS)(read_goal)


class Shelf:
    """The tables that one set of options leads to, each opened when a board first needs it."""

    def __init__(
        self,
        size: SizeLike | None = None,
        goal: BoardLike | None = None,
        metric: str | None = None,
        db: PathLike | None = None,
        listener: Listener | None = None,
    ) -> None:
        self.size = None if size is None else read_size(size)
        self.goal = "ordered" if goal is None else spelling.as_text(goal)
        self.has_goal = goal is not None
        self.metric = metric or "single"
        check_choice("metric", self.metric, METRICS)
        self.repair = True
        self._listener = listener or Listener()
        self._paths: dict[tuple[Size, int], Paths] = {}
        self._tables: dict[Spec, Table] = {}
        self._db = None if db is None else os.path.abspath(db)
        self._file = None if self._db is None else read_store(self._db)
        if self._file:
            held = self._file.spec
            self.size, self.metric = self.size or held.size, metric or held.metric
            self.goal = format_board(held.goal, held.size) if goal is None else self.goal
            self._check_served(Spec(self.size, held.goal, self.metric))
        if spelling.goal_name(self.goal) is None and (
            self.size or not spelling.is_board(self.goal)
        ):
            spelling.read_goal_board(self.goal, self.size)
        if self._file and spelling.goal_name(self.goal) != "auto":
            self._check_served(self.spec())
        # A goal written in rows lends its shape to flat boards.
        self.likely = None if spelling.goal_name(self.goal) else spelling.written_shape(self.goal)

    def spec(self) -> Spec:
        """The table meant when there is no board to go by."""
        return make_spec(self.size, self.goal, self.metric)

    def serves(self, size: Size, blank: int) -> bool:
        """Whether goals with their blank in this cell can be answered."""
        held = self._file and self._file.spec
        return not held or (held.size, held.goal.index(0), held.metric) == (
            size,
            blank,
            self.metric,
        )

    def _check_served(self, spec: Spec) -> None:
        if self._file and not self.serves(spec.size, spec.goal.index(0)):
            held = self._file.spec
            if (held.size, held.metric) != (spec.size, spec.metric):
                raise InputError(f"{self._db} holds the {held}, not {spec.size} in {spec.metric}")
            raise InputError(
                f"{self._db} holds the {held}, which serves only goals with the blank in the "
                f"same cell, not {spec.goal_name}"
            )

    def pose(
        self, board: BoardLike, goal: str = "", size: Size | None = None
    ) -> tuple[Board, Spec]:
        """Read a board, perhaps with a goal of its own, and say which table answers it."""
        likely = (goal and spelling.written_shape(goal)) or self.likely
        tiles, size = read_board(board, self.size or size, likely)
        goal = goal.strip() or self.goal
        is_auto = goal.lower() == "auto"
        target = read_goal(goal, size, tiles) if is_auto else _read_goal(goal, size)
        if size.cells > MAX_CELLS:
            verdict = "solvable" if can_reach(tiles, target, size) else "unsolvable"
            raise BoardError(
                f"a {size} board is too large: {too_large(size.cells)}. "
                f"By parity, this one is {verdict}"
            )
        spec = Spec(size, target, self.metric)
        self._check_served(spec)
        return tiles, spec

    def table(self, spec: Spec) -> Table:
        if table := self._tables.get(spec):
            return table
        key = spec.size, spec.goal.index(0)
        if key not in self._paths:
            store = self._file or cached_store(spec, self._listener, repair=self.repair)
            self._paths[key] = Paths(store)
        if len(self._tables) >= _MAX_OPEN_GOALS:
            self._tables.clear()
        reopen = partial(open_table, self._db, size=spec.size, goal=spec.goal, metric=spec.metric)
        table = self._tables[spec] = Table(self._paths[key], spec.goal, reopen)
        return table

    def table_for(self, board: Board, spec: Spec) -> Table:
        """Parity comes first: an unsolvable board causes no table to be built."""
        if spec not in self._tables and not can_reach(board, spec.goal, spec.size):
            raise UnsolvableError(why_unsolvable(board, spec.goal, spec.size))
        return self.table(spec)


def open_table(
    path: PathLike | None = None,
    *,
    size: SizeLike | None = None,
    goal: BoardLike | None = None,
    metric: str | None = None,
    progress: Progress | None = None,
    notify: Callable[[str], None] | None = None,
) -> Table:
    """The table in a file, or else the cached one, by default for 3x3, `ordered` and `single`.

    A cached table of up to ten cells is built if it is missing. `notify` is told when one is
    rebuilt because it is damaged, or cannot be stored.
    """
    shelf = Shelf(size, goal, metric, path, Listener(progress, notify))
    return shelf.table(shelf.spec())


@lru_cache(maxsize=64)
def _shelf(size: SizeLike | None, metric: str | None, folder: str | None) -> Shelf:
    """`folder` is only part of the key."""
    return Shelf(size, metric=metric)


def pose(
    board: BoardLike, size: SizeLike | None, goal: BoardLike | None, metric: str | None
) -> tuple[Shelf, Board, Spec]:
    """`Shelf.pose` on cached tables that stay open from call to call."""
    shelf = _shelf(size and read_size(size), metric, os.environ.get("TILEBASE_DIR"))
    return shelf, *shelf.pose(board, "" if goal is None else spelling.as_text(goal))


def solve(
    board: BoardLike,
    *,
    size: SizeLike | None = None,
    goal: BoardLike | None = None,
    metric: str | None = None,
    notation: str = "blank",
    order: str = LETTERS,
) -> Solution:
    """A shortest solution of one board, from the cached table that it needs."""
    shelf, tiles, spec = pose(board, size, goal, metric)
    return shelf.table_for(tiles, spec).solve_tiles(tiles, notation, order)
