"""A solution as a strip of boards."""

from ..puzzle import Board, Size
from ..puzzle.errors import plural
from . import svg

SIDE, GAP, LABEL, WIDTH = 26, 18, 22, 800


def strip_svg(boards: list[Board], size: Size, moves: list[str]) -> str:
    """The start, then the board after each move with the tiles that moved marked."""
    across, down = size.columns * SIDE + GAP, size.rows * SIDE + LABEL + GAP
    per_line = min(len(boards), WIDTH // across)
    parts = []
    for step, board in enumerate(boards):
        x, y = GAP + step % per_line * across, GAP / 2 + step // per_line * down
        label = f"{step}. {moves[step - 1]}" if step else "start"
        moved = svg.moved_tiles(boards[max(step - 1, 0)], board)
        parts.append(svg.text(x + size.columns * SIDE / 2, y + LABEL / 2, label, 13))
        parts.append(svg.board(x, y + LABEL, board, size, SIDE, moved))
    lines = -(-len(boards) // per_line)
    title = f"A solution in {plural(len(moves), 'move')}"
    return svg.document(GAP + per_line * across, GAP / 2 + lines * down, title, parts)
