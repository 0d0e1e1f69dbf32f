"""A search tree, as textbooks draw it."""

from typing import NamedTuple

from ..puzzle import Board, Size
from . import svg

SIDE, GAP, DROP, HEADING = 18, 24, 58, 76
LEGEND = "Circles give the order of expansion, and letters the blank's move. The solution is bold."


class TreeNode(NamedTuple):
    board: Board
    parent: int | None  # its place in the list, before its children
    move: str
    number: int | None  # None if it was not expanded
    cost: str
    on_path: bool


def _slots(nodes: list[TreeNode]) -> list[tuple[float, int]]:
    """Each node's column and depth: leaves side by side, and a parent centred over its own."""
    leaves = [0] * len(nodes)
    for place, node in reversed(list(enumerate(nodes))):
        leaves[place] = leaves[place] or 1
        if node.parent is not None:
            leaves[node.parent] += leaves[place]
    free: dict[int | None, int] = {None: 0}
    slots: list[tuple[float, int]] = []
    for place, node in enumerate(nodes):
        free[place] = free[node.parent]
        free[node.parent] += leaves[place]
        depth = 0 if node.parent is None else slots[node.parent][1] + 1
        slots.append((free[place] + (leaves[place] - 1) / 2, depth))
    return slots


def tree_svg(nodes: list[TreeNode], size: Size, title: str) -> str:
    width, height = size.columns * SIDE, size.rows * SIDE
    corners = [
        (GAP + column * (width + GAP), HEADING + depth * (height + DROP))
        for column, depth in _slots(nodes)
    ]
    lines, boards = [], []
    for node, (x, y) in zip(nodes, corners, strict=True):
        middle, moved = x + width / 2, set()
        if node.parent is not None:
            left, top = corners[node.parent]
            colour, thickness = (svg.ACCENT, 4) if node.on_path else (svg.FRAME, 1)
            route = f"M{left + width / 2:g} {top + height + 22:g}V{y - 24:g}H{middle:g}V{y:g}"
            line = f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>'
            lines.append((node.on_path, line))
            boards.append(svg.text(middle + 10, y - 13, node.move, 11))
            moved = svg.moved_tiles(nodes[node.parent].board, node.board)
        boards.append(svg.board(x, y, node.board, size, SIDE, moved, node.on_path))
        boards.append(svg.text(middle, y + height + 13, node.cost, 12))
        if node.number is not None:
            boards.append(f'<circle cx="{x - 5:g}" cy="{y - 7:g}" r="10" fill="{svg.ACCENT}"/>')
            boards.append(svg.text(x - 5, y - 7, str(node.number), 11, "light"))
    heading = [svg.text(GAP, 18, title, 14, "left"), svg.text(GAP, 38, LEGEND, 12, "left")]
    right = max(max(x for x, _ in corners) + width, GAP + 8 * len(title), GAP + 6.5 * len(LEGEND))
    bottom = max(y for _, y in corners) + height + 32
    # Bold lines go last, over the thin ones that share their start.
    return svg.document(
        right + GAP, bottom, title, [*heading, *(s for _, s in sorted(lines)), *boards]
    )
