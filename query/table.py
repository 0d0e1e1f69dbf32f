"""An open table, for one goal."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..data import Progress
from ..puzzle import Board, UnsolvableError
from ..puzzle.errors import check_choice
from ..puzzle.goals import why_unsolvable
from ..puzzle.index import Locator
from ..puzzle.moves import LETTERS, NOTATIONS, notate, read_order
from ..puzzle.reading import BoardLike, read_board
from .answers import Hint, Histogram, Solution
from .paths import Paths

if TYPE_CHECKING:
    from ..puzzle.arrays import Bytes, Columns, Mask, States
    from .grading import Verdict
    from .ranges import DistanceRange
    from .walks import Distances, Solutions, Walks

Result = TypeVar("Result")


class Table:
    """Made by `open_table`. Safe to share between threads, and to pickle."""

    def __init__(self, paths: Paths, goal: Board, reopen: Callable[[], Table]) -> None:
        self.store = store = paths.store
        self.size, self.goal, self.metric = self.spec = store.spec._replace(goal=goal)
        self.paths = paths
        self.locator = Locator(self.size, goal)
        self._reopen = reopen

    def __repr__(self) -> str:
        return f"<{self.spec} at {self.path or 'memory'}>"

    def __reduce__(self) -> tuple[Callable[[], Table], tuple[()]]:
        return self._reopen, ()

    @property
    def path(self) -> str | None:
        return self.store.path

    def state(self, board: Board) -> int:
        state = self.locator.state(board)
        if state is None:
            raise UnsolvableError(why_unsolvable(board, self.goal, self.size))
        return state

    def distance(self, board: BoardLike) -> int:
        """The fewest moves that solve the board."""
        return self.paths.distance(self.state(read_board(board, self.size)[0]))

    def solve(self, board: BoardLike, *, notation: str = "blank", order: str = LETTERS) -> Solution:
        """A shortest solution. Ties go, move by move, to the first direction in `order`."""
        return self.solve_tiles(read_board(board, self.size)[0], notation, order)

    def solve_tiles(self, board: Board, notation: str, order: str) -> Solution:
        """`solve` for a board that has been read already."""
        state = self.state(board)
        distance = self.paths.distance(state)
        if order == LETTERS:
            letters = self.paths.stored(state, distance)
        else:
            letters = next(self.paths.shortest(state, read_order(order)))
        moves = notate(letters, board, self.size, notation)
        return Solution(moves, distance, board, letters, self.spec)

    def solutions(
        self, board: BoardLike, *, notation: str = "blank", order: str = LETTERS
    ) -> Iterator[Solution]:
        """Every shortest solution, lazily, in tie-break order."""
        check_choice("notation", notation, NOTATIONS)
        tiles = read_board(board, self.size)[0]
        state = self.state(tiles)
        distance = self.paths.distance(state)
        return (
            Solution(notate(path, tiles, self.size, notation), distance, tiles, path, self.spec)
            for path in self.paths.shortest(state, read_order(order))
        )

    def count_solutions(self, board: BoardLike) -> int:
        """How many shortest solutions there are, without listing them."""
        return self.paths.count_shortest(self.state(read_board(board, self.size)[0]))

    def hint(
        self, board: BoardLike, *, notation: str = "blank", order: str = LETTERS
    ) -> list[Hint]:
        """Every legal move with the distance it leads to, best first."""
        tiles = read_board(board, self.size)[0]
        hints = [
            Hint(notate(letters, tiles, self.size, notation), self.paths.distance(state))
            for letters, state in self.paths.neighbours(self.state(tiles), read_order(order))
        ]
        return sorted(hints, key=lambda hint: hint.distance)

    def check(self, board: BoardLike, moves: Any, *, notation: str = "blank") -> Verdict:
        """Whether the moves are legal, solve the board, and are as few as can be."""
        from .grading import grade

        return grade(self, read_board(board, self.size)[0], moves, notation)

    def histogram(self) -> Histogram:
        return Histogram(self.store.histogram)

    @cached_property
    def walks(self) -> Walks:
        from .walks import Walks

        return Walks(self.store)

    def distances(self, boards: Iterable[BoardLike]) -> Distances:
        """The distance of each board, or -1 if it is unsolvable."""
        import numpy as np

        found = self._by_chunk(boards, lambda _, *located: self.walks.distances(*located))
        return np.concatenate([np.zeros(0, np.int16), *found])

    def solve_many(
        self, boards: Iterable[BoardLike], *, notation: str = "blank", order: str = LETTERS
    ) -> Solutions:
        """The distance and the moves, as a byte string, of each board."""
        import numpy as np

        from .walks import Solutions

        check_choice("notation", notation, NOTATIONS)
        order = read_order(order)
        found = self._by_chunk(boards, partial(self.walks.solve, notation=notation, order=order))
        found.append(Solutions(np.zeros(0, np.int16), np.zeros(0, "S1")))
        return Solutions(*map(np.concatenate, zip(*found, strict=True)))

    def _by_chunk(
        self, boards: Iterable[BoardLike], answer: Callable[[Columns, States, Mask], Result]
    ) -> list[Result]:
        from ..builder.workers import in_parallel, jobs_for
        from ..puzzle.arrays import as_column, locate
        from ..puzzle.reading.bulk import read_array

        def work(chunk: Columns) -> Result:
            return answer(chunk, *locate(chunk, as_column(self.goal), self.size))

        return list(in_parallel(work, read_array(boards, self.size), jobs_for(self.spec)))

    def sample(
        self, count: int = 1, *, distance: DistanceRange = None, seed: int | None = None
    ) -> Bytes:
        """Distinct boards, one a row, drawn uniformly from those at a distance or in a range."""
        from .sampling import sample

        return sample(self, count, distance, seed)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        distance: DistanceRange = None,
        progress: Progress | None = None,
    ) -> int:
        """Write every board with its distance and parent move, as CSV or NPZ. Returns how many."""
        from .exporting import export

        return export(self, os.fspath(path), distance, progress)

    def verify(self, *, progress: Progress | None = None) -> None:
        """Check every checksum, then prove the contents. Raises DamagedTableError."""
        from .proof import prove

        prove(self.store, progress)
