"""What every search shares: nodes, and how to get a node's children."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..puzzle import Board, Size
from ..puzzle.moves import LETTERS, rays

# Boards are bytes here, which are small, quick to hash, and take a move in one `translate`.
_SWAP_WITH_BLANK = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(16)]


class Node:
    """A board, and one way of reaching it in `g` moves."""

    __slots__ = ("board", "g", "h", "letter", "parent")

    def __init__(self, board: bytes, g: int, h: float, parent: Node | None, letter: str) -> None:
        self.board = board
        self.g = g
        self.h = h
        self.parent = parent
        self.letter = letter

    def ancestry(self) -> Iterator[Node]:
        """This node, its parent, and so on up to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


class Problem:
    def __init__(
        self,
        start: Board,
        goal: Board,
        size: Size,
        heuristic: Callable[[Sequence[int]], float] | None,
        depth_limit: int | None,
    ) -> None:
        self.start = bytes(start)
        self.goal = bytes(goal)
        self.depth_limit = depth_limit
        self._heuristic = heuristic
        self._moves = [
            [(LETTERS[way], target) for way, (target,) in rays(size, "single", cell)]
            for cell in range(size.cells)
        ]

    def root(self, board: bytes) -> Node:
        return Node(board, 0, self._heuristic(board) if self._heuristic else 0, None, "")

    def children(self, node: Node, is_wanted: Callable[[bytes], bool]) -> list[Node]:
        """A node for each wanted board one move away, in D, L, R, U order."""
        board, g, h = node.board, node.g + 1, self._heuristic
        return [
            Node(moved, g, h(moved) if h else 0, node, letter)
            for letter, target in self._moves[board.index(0)]
            if is_wanted(moved := board.translate(_SWAP_WITH_BLANK[board[target]]))
        ]
