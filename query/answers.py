"""What a table's methods return."""

from itertools import accumulate
from typing import NamedTuple

from ..data import Spec
from ..puzzle import Board
from ..puzzle.moves import notate, play, split_moves


class Solution(NamedTuple):
    """`moves` is in the notation asked for; `letters` is always the blank's directions."""

    moves: str
    distance: int
    board: Board
    letters: str
    spec: Spec

    @property
    def goal(self) -> Board:
        return self.spec.goal

    def boards(self) -> list[Board]:
        """The start, then the board after each move."""
        after = [board for _, board in play(self.board, self.spec.size, self.letters)]
        ends = accumulate(map(len, split_moves(self.letters, self.spec.metric)))
        return [self.board, *(after[end - 1] for end in ends)]

    def split(self, notation: str = "blank") -> list[str]:
        """Each move on its own."""
        moves = zip(split_moves(self.letters, self.spec.metric), self.boards(), strict=False)
        return [notate(letters, board, self.spec.size, notation) for letters, board in moves]

    def _repr_svg_(self) -> str:
        from ..draw.strip import strip_svg

        return strip_svg(self.boards(), self.spec.size, self.split())


class Hint(NamedTuple):
    """A legal move, and the distance from the goal after it."""

    move: str
    distance: int


class Histogram(list[int]):
    """The number of boards at each distance."""

    @property
    def total(self) -> int:
        return sum(self)

    @property
    def mean(self) -> float:
        return sum(distance * count for distance, count in enumerate(self)) / self.total

    @property
    def max(self) -> int:
        return len(self) - 1
