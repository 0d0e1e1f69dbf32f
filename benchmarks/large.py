"""The 12-cell tables. The baseline takes a minute or two for each of the eight."""

import subprocess
from functools import partial
from statistics import median

import h5py
from core import random_boards
from harness import MILLION, TILEBASE, Bench, beside, call, run, write_boards
from tilebase.query import open_table, solve


def large(bench: Bench) -> None:
    path = bench.folder / "large.h5"
    for metric, must in ("multi", 15), ("single", 20):
        for size in "2x6", "6x2", "4x3", "3x4":
            command = [TILEBASE, "build-db", "--size", size, "--metric", metric, "--force"]
            runs = [run([*command, "--db", path]) for _ in range(3)]
            building = median(done.seconds for done in runs)
            dump = subprocess.run([bench.baseline(size, metric), "dump"], capture_output=True)
            with h5py.File(path) as table:
                if table["distance"][:].tobytes() + table["move"][:].tobytes() != dump.stdout:
                    raise RuntimeError(f"the {size} {metric} table differs from the baseline's")
            theirs = bench.reported(dump.stderr.decode(), "build_s")
            bench.rate(f"`build-db`, {size}, {metric}", building, theirs, must)
            bench.memory(f"`build-db`, {size}, {metric}", max(done.peak for done in runs), 1000)
    _use_3x4(bench, building)


def _use_3x4(bench: Bench, building: float) -> None:
    path = bench.folder / "large.h5"
    table = open_table(path)
    solve("867254301")
    query = ["query", "--db", path, " ".join(map(str, table.sample(distance="max")[0]))]
    bench.time(
        "3x4 `query`, against 3x3", *beside(query, [TILEBASE, "query", "867254301"], 21), 1.3
    )
    bench.memory("3x4 `query`", run([TILEBASE, *query]).peak, 100)
    boards = random_boards(table, MILLION)
    solving = run([bench.baseline("3x4"), "solve"], write_boards(bench.folder / "3x4.txt", boards))
    theirs = bench.reported(solving.stderr, "solve_s")
    for method, must in ("solve_many", 1), ("distances", None):
        ours = call(partial(lambda name: getattr(open_table(path), name)(boards), method), 3)
        bench.rate(f"`{method}`, a million 3x4 boards", ours, theirs, must)
    for command, must, memory in [
        ("verify", 3, None),
        ("sample --distance 40 --count 1000", 1, None),
        ("audit manhattan", None, 1500),
        ("export --output all.npz", None, 1500),
        ("export --output all.csv", None, 1500),
    ]:
        words = [bench.folder / w if w.startswith("all.") else w for w in command.split()]
        done = run([TILEBASE, *words, "--db", path])
        bench.time(f"3x4 `{command}`, against its build", done.seconds, building, must)
        if memory:
            bench.memory(f"3x4 `{command}`", done.peak, memory)
