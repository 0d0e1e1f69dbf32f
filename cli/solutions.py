"""What `query --all` prints."""

from collections.abc import Iterator
from itertools import islice

from ..puzzle.errors import plural
from ..query.batches import Answers, pose_row
from ..query.shelf import Shelf
from .console import write


def write_all(
    shelf: Shelf, answers: Answers, lines: list[str], form: str, notation: str, order: str
) -> None:
    """`lines` are the answers as printed without --all."""

    def expanded() -> Iterator[str]:
        for row, line in enumerate(lines):
            if answers.distances[row] < 0:
                has_list = form == "json" and row not in answers.errors
                yield line[:-1] + ', "solutions": []}' if has_list else line
                continue
            board, spec = pose_row(shelf, answers.batch, row)
            table = shelf.table(spec)
            each = (found.moves for found in table.solutions(board, notation=notation, order=order))
            if form == "json":
                listed = ", ".join(f'"{moves}"' for moves in each)
                yield f'{line[:-1]}, "solutions": [{listed}]}}'
            elif form == "csv":
                yield from (f"{line.rsplit(',', 2)[0]},{moves}," for moves in each)
            else:
                if form == "text":
                    count = plural(table.count_solutions(board), "shortest solution")
                    length = plural(answers.distances[row], "move")
                    yield f"{answers.boards[row]}  {count} of {length}"
                yield from each

    output = expanded()
    while some := list(islice(output, 200)):
        write(some)
