"""`tilebase hint`."""

from collections.abc import Sequence

import click

from ..puzzle import format_board
from ..puzzle.errors import plural
from . import inputs, options
from .console import aligned, write, write_json


@click.command(context_settings=inputs.TAKES_BOARDS)
@inputs.board_argument("BOARD", required=True)
@options.which_table
@options.format_option()
@options.notation_option
@options.order_option
def hint(words: Sequence[str], which: options.Which, form: str, notation: str, order: str) -> None:
    """List every legal move and its distance, best first.

    \b
    Example:
      tilebase hint 283164705 --goal spiral
    """
    shelf = which.shelf()
    board, spec = inputs.one_board(shelf, words)
    table = shelf.table_for(board, spec)
    text, distance = format_board(board, spec.size), table.distance(board)
    hints = table.hint(board, notation=notation, order=order)
    if form == "json":
        write_json(board=text, distance=distance, moves=[hint._asdict() for hint in hints])
        return
    rows = [[move, str(after), "closer" if after < distance else ""] for move, after in hints]
    write(
        [
            f"{text} is {plural(distance, 'move')} from the goal",
            f"({options.NOTATION_MEANS[notation]})",
            *aligned([["move", "distance", ""], *rows], left=1),
        ]
    )
