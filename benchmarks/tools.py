"""The other commands on 3x3, whole process, and the searches."""

import subprocess

from harness import TILEBASE, Bench, beside, call, importing
from tilebase.query import solve
from tilebase.search import search

HARDEST = "867254301"

RIVAL = """
import statistics, timeit
import slidingpuzzle as puzzle
board = puzzle.from_rows([8, 6, 7], [2, 5, 4], [3, 0, 1])
def solve():
    assert len(puzzle.search(board, "a*", heuristic=puzzle.manhattan_distance).solution) == 31
print(statistics.median(timeit.repeat(solve, number=1, repeat=3)))
"""


def tools(bench: Bench) -> None:
    moves = solve(HARDEST).moves
    for words in ["hint", HARDEST], ["check", HARDEST, moves], ["query", HARDEST, "--all"]:
        times = beside(words, [TILEBASE, "query", HARDEST], 41)
        name = " ".join(word for word in words if word not in (HARDEST, moves))
        bench.time(f"`{name}`, against `query`", *times, 1.1)
    for command, must in [
        ("sample --distance 20-25 --count 1000", 2.5),
        ("export --output all.csv", 2.5),
        ("export --output all.npz", 2.5),
        ("audit manhattan", 2.5),
        ("audit linear-conflict", 2.5),
        (f"compare {HARDEST}", 20),
        (f"search {HARDEST}", None),
        (f"search {HARDEST} --trace", None),
        (f"search {HARDEST} --picture all.html", None),
        ("histogram", None),
        ("histogram --output all.png", None),
        ("verify", None),
        ("build-db --force", None),
    ]:
        words = [bench.folder / w if w.startswith("all.") else w for w in command.split()]
        times = beside(words, importing("h5py"), 5)
        bench.time(f"`{command}`, against `import h5py`", *times, must)
    if bench.rival:
        theirs = float(subprocess.check_output([bench.rival, "-c", RIVAL]))
        ours = call(lambda: search(HARDEST, "astar").run())
        bench.rate("A* with `manhattan`, against slidingpuzzle", ours, theirs, 10)
