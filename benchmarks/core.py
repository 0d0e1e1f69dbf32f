"""Building and querying the small tables."""

from functools import partial
from statistics import median

import numpy as np
from harness import MILLION, Bench, beside, call, importing, in_turn, run, write_boards
from numpy.typing import NDArray
from tilebase.builder import build
from tilebase.query import Table, open_table, solve


def random_boards(table: Table, count: int) -> NDArray[np.uint8]:
    """Solvable boards, drawn afresh on each run so that nothing is tuned to them."""
    distinct = table.sample(min(count, table.size.states))
    return distinct[np.random.default_rng().integers(len(distinct), size=count)]


def core(bench: Bench) -> None:
    builds = [("3x3", "single", 1.7), ("2x5", "single", 4), ("5x2", "single", 4)]
    for size, metric, must in [*builds, ("3x3", "multi", None), ("2x5", "multi", None)]:
        program, building = bench.baseline(size, metric), partial(build, size, metric=metric)
        times = in_turn(partial(call, building, 3), partial(bench.build_time, program), 15)
        bench.rate(f"`build()`, {size}, {metric}", *times, must)

    table = open_table()
    boards = random_boards(table, MILLION).astype(np.int64)
    path = write_boards(bench.folder / "boards.txt", boards)
    runs = [run([bench.baseline("3x3"), "solve"], path) for _ in range(3)]
    solving = median(bench.reported(done.stderr, "solve_s") for done in runs)
    for count, must_solve, must_count in (MILLION, 2, 12), (1000, None, None):
        some, theirs = boards[:count], solving * count / MILLION
        # The table is opened afresh, so that its warming up is counted.
        ours = call(lambda some=some: open_table().solve_many(some))
        bench.rate(f"`solve_many`, {count:,} boards", ours, theirs, must_solve)
        ours = call(partial(table.distances, some))
        bench.rate(f"`distances`, {count:,} boards", ours, theirs, must_count)

    tuples = list(map(tuple, boards[:20_000].tolist()))
    texts = ["".join(map(str, board)) for board in tuples]
    for work, function, given, must in [
        ("`table.solve`, text", table.solve, texts, 15),
        ("`table.solve`, tuple", table.solve, tuples, 15),
        ("`table.solve`, array row", table.solve, list(boards[:20_000]), 15),
        ("`table.distance`", table.distance, texts, None),
        ("`solve`", solve, texts, None),
        ("`table.hint`", table.hint, texts, None),
    ]:
        ours = call(lambda f=function, given=given: [None for board in given if f(board) is None])
        bench.time(f"{work}, a call", ours / len(given), solving / MILLION, must)

    times = beside(["query", texts[0]], importing("click"), 31)
    bench.time("`query BOARD`, against `import click`", *times, 1.4)
