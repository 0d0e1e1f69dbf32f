"""A self-contained page that plays boards one after another."""

import json
from importlib.resources import files
from typing import NamedTuple

from ..puzzle import Board, Size
from .svg import moved_tiles


class Frame(NamedTuple):
    board: Board
    caption: str
    figures: dict[str, str]
    moved: tuple[int, ...] = ()


def solution_frames(boards: list[Board], moves: list[str], length: int) -> list[Frame]:
    """`moves` may be only the first of a solution's `length`."""
    frames = [Frame(boards[0], "Start", {"moves left": f"{length:,}"})]
    for step, (move, before, board) in enumerate(zip(moves, boards, boards[1:], strict=False), 1):
        caption, figures = (
            f"Move {step:,} of {length:,}: {move}",
            {"moves left": f"{length - step:,}"},
        )
        frames.append(Frame(board, caption, figures, tuple(sorted(moved_tiles(before, board)))))
    return frames


def player_html(frames: list[Frame], size: Size, title: str) -> str:
    """The page only shows frames: each says where every tile stands."""
    shown = [
        {
            "places": [divmod(board.index(tile), size.columns) for tile in range(1, size.cells)],
            "caption": caption,
            "figures": figures,
            "moved": moved,
        }
        for board, caption, figures, moved in frames
    ]
    data = {"title": title, "rows": size.rows, "columns": size.columns, "frames": shown}
    # With no "<" in it, no text can end the script element.
    script = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return (files(__package__) / "player.html").read_text("utf-8").replace("{{data}}", script)
