"""The reverse breadth-first search, on bit sets.

A board is still unseen at depth d if all its neighbours were unseen at depth d - 1, so the
search needs no frontier. Its distance is the number of levels it stays unseen, counted in
Gray code because that changes one bit plane a level.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count as depths
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..data import Progress, Spec
from ..puzzle.index import Locator
from ..puzzle.moves import AT_GOAL, LETTERS, rays
from .bitsets import Bits, count, make_pull, set_length, unpack
from .workers import in_parallel

Bytes = NDArray[np.uint8]


class Levels:
    """Runs the search when made; `cells` then turns the result into the table's bytes."""

    def __init__(self, spec: Spec, jobs: int, progress: Progress | None) -> None:
        self._size = size = spec.size
        self._metric = spec.metric
        self._jobs = jobs
        self._blank = spec.goal.index(0)
        self._everything = np.full(set_length(size), (1 << size.cells - 1) - 1, np.uint16)
        parities = Locator(size, spec.goal).parities
        self._pulls = {
            (cell, neighbour): make_pull(size, cell, neighbour, parities[cell])
            for upper in range(size.cells - size.columns)
            for cell, neighbour in [(upper, upper + size.columns), (upper + size.columns, upper)]
        }
        self._planes: list[list[Bits]] = [[] for _ in range(size.cells)]
        self.histogram = self._search(progress)

    def _pull(self, bits: Bits, source: int, cell: int) -> Bits:
        """A set at `source`, seen from the adjacent `cell`. A sideways step changes no rank."""
        pull = self._pulls.get((cell, source))
        return pull(bits) if pull else bits

    def _colour(self, cell: int) -> int:
        """The parity of the distance in `single`: a move changes the chessboard colour."""
        columns = self._size.columns
        return (sum(divmod(cell, columns)) + sum(divmod(self._blank, columns))) % 2

    def _search(self, progress: Progress | None) -> list[int]:
        size, single = self._size, self._metric == "single"
        cells = range(size.cells)
        unseen = [self._everything.copy() for _ in cells]
        unseen[self._blank][0] -= 1
        left = [size.states // size.cells] * size.cells
        turns = [[cell for cell in cells if self._colour(cell) == colour] for colour in (0, 1)]
        histogram: list[int] = []

        def advance(cell: int) -> int:
            if single and depth:
                self._step(unseen, cell)
            self._tick(cell, unseen[cell], depth // 2 if single else depth)
            return count(unseen[cell])

        for depth in depths():
            if depth and not single:
                self._slide(unseen)
            before = sum(left)
            turn = turns[depth % 2] if single else cells
            for cell, remaining in zip(turn, in_parallel(advance, turn, self._jobs), strict=True):
                left[cell] = remaining
            histogram.append(before - sum(left))
            if progress:
                progress("searching", size.states - sum(left), size.states)
            if not any(left):
                break
        unseen.clear()
        self._planes = list(in_parallel(self._binary, cells, self._jobs))
        return histogram

    def _step(self, unseen: list[Bits], cell: int) -> None:
        """One level of `single`. Only cells of the other colour are read, so no lock is needed."""
        first, second, *others = [
            self._pull(unseen[source], source, cell)
            for _, (source,) in rays(self._size, "single", cell)
        ]
        np.bitwise_and(first, second, out=unseen[cell])
        for other in others:
            unseen[cell] &= other

    def _slide(self, unseen: list[Bits]) -> None:
        """One level of `multi`, where one move links any two cells of a row or of a column."""
        cells, columns = self._size.cells, self._size.columns

        def along_row(first: int) -> Bits:
            return reduce(np.bitwise_and, unseen[first : first + columns])

        def along_column(top: int) -> None:
            column = range(top, cells, columns)
            for lower, upper in pairwise(column[::-1]):
                unseen[upper] &= self._pull(unseen[lower], lower, upper)
            for upper, lower in pairwise(column):
                unseen[lower] = self._pull(unseen[upper], upper, lower)
            for cell, row in zip(column, rows, strict=True):
                unseen[cell] &= row

        rows = list(in_parallel(along_row, range(0, cells, columns), self._jobs))
        list(in_parallel(along_column, range(columns), self._jobs))

    def _tick(self, cell: int, unseen: Bits, ticks: int) -> None:
        """Advance the Gray counters of the unseen boards, which all stand at `ticks`."""
        planes = self._planes[cell]
        plane = (ticks ^ ticks + 1).bit_length() - 1
        if plane == len(planes):
            planes.append(unseen.copy())
        else:
            planes[plane] ^= unseen

    def _binary(self, cell: int) -> list[Bits]:
        """The bit planes of the distances, lowest first."""
        planes = self._planes[cell]
        for higher, lower in pairwise(planes[::-1]):
            lower ^= higher
        if self._metric == "multi":
            return planes
        return [self._everything if self._colour(cell) else np.zeros_like(planes[0]), *planes]

    def _parent_moves(self, cell: int) -> list[Bits]:
        """The bit planes of the move codes: for each board, the first move that goes closer."""
        ones, twos = self._planes[cell][:2]
        # Neighbours differ by at most 1, so two bits of the distance tell which is closer.
        twos_of_closer = ones ^ twos ^ self._everything
        undecided = self._everything.copy()
        planes: list[Bits] = []
        for direction, ray in rays(self._size, self._metric, cell, LETTERS):
            for extra, target in enumerate(ray):
                their_ones, their_twos = self._planes[target][:2]
                for source, nearer in pairwise([*ray[extra::-1], cell]):
                    their_twos = self._pull(their_twos, source, nearer)
                    if self._metric == "multi":
                        their_ones = self._pull(their_ones, source, nearer)
                closer = (their_ones ^ ones) & ~(their_twos ^ twos_of_closer) & undecided
                undecided ^= closer
                code = direction + 4 * extra
                planes += [np.zeros_like(ones) for _ in range(code.bit_length() - len(planes))]
                for bit, plane in enumerate(planes):
                    if code >> bit & 1:
                        plane |= closer
        return planes

    def cells(self, out: Bytes | None = None) -> Iterator[Bytes]:
        """For each cell of the blank, its distances and moves as two rows. Works once.

        `out`, shaped (2, states), receives them all.
        """
        share = self._size.states // self._size.cells

        def unpack_cell(cell: int) -> Bytes:
            rows = np.empty((2, share), np.uint8) if out is None else out[:, cell * share :]
            rows = rows[:, :share]
            unpack(self._planes[cell], rows[0])
            del self._planes[cell][2:]
            unpack(self._parent_moves(cell), rows[1])
            if cell == self._blank:
                rows[1, 0] = AT_GOAL
            return rows

        return in_parallel(unpack_cell, range(self._size.cells), self._jobs)
