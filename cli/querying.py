"""`tilebase query`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import click

from ..puzzle import InputError, format_board
from ..puzzle.errors import plural
from ..puzzle.goals import why_unsolvable
from ..puzzle.reading.batch import Batch
from ..query import Solution
from ..query.batches import Answers, answer_batches, pose_row
from ..query.shelf import Shelf
from . import inputs, options
from .boards import draw, side_by_side
from .console import BAD_INPUT, FAILED, tell, wait_for_enter, write
from .formats import FORMATS

# A file of random boards has too many unsolvable ones to give the reason for each.
MAX_REASONS = 5


@click.command(context_settings=inputs.TAKES_BOARDS)
@inputs.board_argument("[BOARD]...")
@inputs.from_file
@click.option("--pairs", is_flag=True, help="Take boards two at a time, as start and goal.")
@options.which_table
@options.format_option("csv", "moves", "distance")
@options.notation_option
@options.order_option
@click.option("--all", "every", is_flag=True, help="Every shortest solution, not only the first.")
@click.option("--step", is_flag=True, help="Show one board at a time, on Enter.")
@click.option("--picture", metavar="FILE", help="Draw the solution as .svg, or play it as .html.")
def query(
    words: Sequence[str],
    source: inputs.Source,
    pairs: bool,
    which: options.Which,
    form: str,
    notation: str,
    order: str,
    every: bool,
    step: bool,
    picture: str | None,
) -> int:
    """Print the shortest solution of each board.

    \b
    Examples:
      tilebase query 867254301
      tilebase query "2 8 3/1 6 4/7 _ 5" --goal spiral
      tilebase query --input boards.csv --format csv
    """
    if words and source.path:
        raise click.UsageError("give boards or --input, not both")
    if step and (form != "text" or every):
        raise click.UsageError("--step shows one solution, as text")
    if picture:
        options.file_kind(picture, "svg", "html")
    shelf = which.shelf()
    batches = _batches(shelf, words, source, pairs)
    can_look_ahead = bool(words) or source.is_file
    if step or picture or (form == "text" and not every and can_look_ahead):
        first = list(islice(batches, 2))
        batches = chain(first, batches)
        if [len(batch.boards) for batch in first] == [1]:
            solution = _solve_only_row(shelf, first[0], notation, order, named=not words)
            if picture:
                _save_picture(solution, picture, notation)
            if form == "text" and not every:
                return _show(solution, notation, step)
        elif step or picture:
            raise InputError("--step and --picture take one board")
    answers = answer_batches(shelf, batches, notation, order, FORMATS[form].needs)
    return _report(shelf, answers, form, notation, order if every else None, named=not words)


def _batches(
    shelf: Shelf, words: Sequence[str], source: inputs.Source, pairs: bool
) -> Iterator[Batch]:
    if words:
        boards = inputs.as_boards(words, shelf.size)
        batches = iter([Batch(range(1, len(boards) + 1), boards, {})])
    else:
        batches = source.batches(shelf, pairs=pairs)
    if not pairs:
        return batches
    from ..puzzle.reading.grouping import in_pairs

    return in_pairs(batches)


def _solve_only_row(shelf: Shelf, batch: Batch, notation: str, order: str, named: bool) -> Solution:
    try:
        board, spec = pose_row(shelf, batch, 0)
    except InputError as error:
        raise InputError(f"line {batch.lines[0]}: {error}" if named else error) from None
    return shelf.table_for(board, spec).solve_tiles(board, notation, order)


def _show(solution: Solution, notation: str, step: bool) -> int:
    size = solution.spec.size
    summary = f"{plural(solution.distance, 'move')} to {format_board(solution.goal, size)}"
    if solution.moves:
        summary += f": {solution.moves}\n({options.NOTATION_MEANS[notation]})"
    labels = ["start", *(f"{n}. {move}" for n, move in enumerate(solution.split(notation), 1))]
    drawings = [draw(b, size, label) for b, label in zip(solution.boards(), labels, strict=True)]
    if not step:
        write([summary, *side_by_side(drawings)])
        return 0
    write([summary])
    for drawing in drawings:
        write(["", *drawing])
        if drawing is not drawings[-1] and not wait_for_enter():
            break
    return 0


def _save_picture(solution: Solution, path: str, notation: str) -> None:
    from ..draw.player import player_html, solution_frames
    from ..draw.strip import strip_svg

    boards, size, moves = solution.boards(), solution.spec.size, solution.split(notation)
    if options.file_kind(path, "svg", "html") == "svg":
        options.save(path, strip_svg(boards, size, moves))
    else:
        title = f"{format_board(solution.board, size)} in {plural(solution.distance, 'move')}"
        title += f" ({options.NOTATION_MEANS[notation]})"
        options.save(path, player_html(solution_frames(boards, moves, len(moves)), size, title))


def _report(
    shelf: Shelf,
    batches: Iterable[Answers],
    form: str,
    notation: str,
    all_in_order: str | None,
    named: bool,
) -> int:
    """Print each batch as it comes, and return the exit status."""
    header = [f"# {options.NOTATION_MEANS[notation]}"] if form == "text" else FORMATS[form].header
    bad = unsolvable = 0
    for answers in batches:
        lines = FORMATS[form].lines(answers)
        if all_in_order and form != "distance":
            from .solutions import write_all

            write(header)
            write_all(shelf, answers, lines, form, notation, all_in_order)
        else:
            write(header + lines)
        header = []
        place = "line" if named else "board"
        messages = answers.errors.copy()
        found = answers.distances.count(-1) - len(messages)
        if found and unsolvable < MAX_REASONS:
            rows = (i for i, d in enumerate(answers.distances) if d < 0 and i not in answers.errors)
            for row in islice(rows, MAX_REASONS - unsolvable):
                board, spec = pose_row(shelf, answers.batch, row)
                messages[row] = why_unsolvable(board, spec.goal, spec.size)
        tell(*(f"{place} {answers.batch.lines[row]}: {messages[row]}" for row in sorted(messages)))
        bad, unsolvable = bad + len(answers.errors), unsolvable + found
    if unsolvable > MAX_REASONS:
        tell(f"{unsolvable:,} boards are unsolvable in all")
    return BAD_INPUT if bad else FAILED if unsolvable else 0
