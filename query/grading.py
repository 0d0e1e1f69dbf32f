"""Grading the moves that someone gave for a board."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ..puzzle import Board, InputError, Size
from ..puzzle.errors import check_choice
from ..puzzle.moves import LETTERS, NOTATIONS, OPPOSITE, split_moves
from ..puzzle.reading.answers import letters_for_tiles, read_letters

if TYPE_CHECKING:
    from .table import Table


class Verdict(NamedTuple):
    """Moves are counted from 1. What does not apply is None."""

    legal: bool
    solved: bool
    optimal: bool
    length: int
    distance: int | None  # None if the board is unsolvable
    spare: int | None  # moves beyond the fewest, if solved
    first_wasted: int | None  # the first move that went no closer
    first_illegal: int | None
    works_in: str | None  # the other notation, if the moves fail but would solve it there

    def __bool__(self) -> bool:
        return self.optimal


class Replay(NamedTuple):
    """What happened when moves were played; 0 for a move that never came."""

    length: int
    first_wasted: int
    first_illegal: int
    solved: bool


def other_notation(notation: str) -> str:
    return "blank" if notation == "tile" else "tile"


@lru_cache(maxsize=1 << 14)
def judge(
    distance: int, length: int, wasted: int, illegal: int, solved: bool, works_in: str | None
) -> Verdict:
    """The verdict on a `Replay`. An unsolvable board has the distance -1."""
    return Verdict(
        legal=not illegal,
        solved=solved,
        optimal=solved and length == distance,
        length=length,
        distance=distance if distance >= 0 else None,
        spare=length - distance if solved else None,
        first_wasted=wasted or None,
        first_illegal=illegal or None,
        works_in=works_in,
    )


def moves_text(moves: Any) -> str:
    if isinstance(moves, bytes):
        return moves.decode("utf-8", "replace")
    if not isinstance(moves, Iterable):
        raise InputError(f"moves are text or a sequence, not {type(moves).__name__}")
    return moves if isinstance(moves, str) else " ".join(map(str, moves))


def blank_letters(
    text: str, board: Board, size: Size, metric: str, notation: str
) -> tuple[str, bool]:
    """The blank's letters, and whether the moves were written as directions."""
    letters = "" if text == "unsolvable" else read_letters(text)
    if letters is None:
        return letters_for_tiles(text, board, size, metric), False
    return letters.translate(OPPOSITE) if notation == "tile" else letters, True


def grade(table: "Table", board: Board, moves: Any, notation: str) -> Verdict:
    check_choice("notation", notation, NOTATIONS)
    letters, directed = blank_letters(moves_text(moves), board, table.size, table.metric, notation)
    state = table.locator.state(board)
    if state is None:
        return grade_unsolvable(board, table.size, table.metric, letters)
    replay = _replay(table, state, letters)
    mirrored = letters.translate(OPPOSITE)
    works = directed and not replay.solved and _replay(table, state, mirrored).solved
    return judge(table.paths.distance(state), *replay, other_notation(notation) if works else None)


def grade_unsolvable(board: Board, size: Size, metric: str, letters: str) -> Verdict:
    """Needs no table: only legality is in question."""
    moves = split_moves(letters, metric)
    blank: int | None = board.index(0)
    for number, move in enumerate(moves, 1):
        for letter in move:
            assert blank is not None
            blank = size.neighbour(blank, LETTERS.index(letter)) if letter in LETTERS else None
            if blank is None:
                return judge(-1, len(moves), 0, number, False, None)
    return judge(-1, len(moves), 0, 0, False, None)


def _replay(table: "Table", state: int, letters: str) -> Replay:
    paths, moves = table.paths, split_moves(letters, table.metric)
    distance, wasted = paths.distance(state), 0
    for number, move in enumerate(moves, 1):
        for letter in move:
            if (moved := paths.step(state, letter)) is None:
                return Replay(len(moves), wasted, number, False)
            state = moved
        if not wasted and paths.distance(state) != distance - number:
            wasted = number
    return Replay(len(moves), wasted, 0, paths.distance(state) == 0)
