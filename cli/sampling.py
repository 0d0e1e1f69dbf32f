"""`tilebase sample` and `tilebase export`."""

import os

import click

from ..puzzle import arrays, format_board
from ..puzzle.errors import plural
from . import options
from .console import Bar, write, write_json

distance_option = click.option(
    "--distance", metavar="D", help="A number, a range such as 20-25, max, or all (the default)."
)


@click.command()
@distance_option
@click.option("--count", "-n", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), help="The same seed draws the same boards.")
@options.which_table
@options.format_option("csv")
def sample(
    distance: str | None, count: int, seed: int | None, which: options.Which, form: str
) -> None:
    """Draw distinct boards uniformly, at a chosen distance.

    \b
    Example:
      tilebase sample --distance 20-25 --count 30 --seed 1
    """
    shelf = which.shelf()
    table = shelf.table(shelf.spec())
    boards = table.sample(count, distance=distance, seed=seed)
    goal = format_board(table.goal, table.size)
    write(["board,goal,distance"] if form == "csv" else [])
    for start in range(0, count, arrays.CHUNK):
        chunk = boards[start : start + arrays.CHUNK]
        lines = arrays.to_list(arrays.format_boards(chunk.T, table.size))
        rows = zip(lines, [] if form == "text" else table.distances(chunk).tolist(), strict=False)
        if form == "csv":
            lines = [f"{board},{goal},{moves}" for board, moves in rows]
        elif form == "json":
            lines = [f'{{"board": "{b}", "goal": "{goal}", "distance": {d}}}' for b, d in rows]
        write(lines)


@click.command()
@click.option("--output", "-o", metavar="FILE", required=True, help="A .csv or .npz file.")
@distance_option
@options.which_table
@options.format_option()
def export(output: str, distance: str | None, which: options.Which, form: str) -> None:
    """Write out boards with their distances and parent moves.

    \b
    Example:
      tilebase export --distance 28-max --output hard.csv
    """
    options.file_kind(output, "csv", "npz")
    shelf = which.shelf()
    table = shelf.table(shelf.spec())
    with options.writing(output):
        boards = table.export(output, distance=distance, progress=Bar(" boards", delay=0.2))
    if form == "json":
        write_json(boards=boards, bytes=os.path.getsize(output), path=output)
    else:
        write([f"wrote {plural(boards, 'board')} to {output}"])
