import random
from math import factorial

import h5py
import numpy as np
import plain
import pytest
from tilebase.builder import build
from tilebase.query import BoardError, TableError, open_table


def published(large):
    for entry in plain.HISTOGRAMS:
        rows, columns = plain.shape(entry["size"])
        for size in {entry["size"], f"{columns}x{rows}"} if not entry["blank"] else [entry["size"]]:
            if (rows * columns == 12) == large:
                yield size, entry["metric"], entry["blank"], entry["counts"]


@pytest.mark.parametrize(("size", "metric", "blank", "counts"), sorted(published(large=False)))
def test_histograms_equal_the_published_ones(size, metric, blank, counts):
    table = build(size, goal=plain.ordered(size, blank), metric=metric)
    assert table.histogram == counts
    assert np.bincount(table.distance).tolist() == counts


@pytest.mark.large
@pytest.mark.parametrize(("size", "metric", "blank", "counts"), sorted(published(large=True)))
def test_twelve_cells(size, metric, blank, counts, cli, empty_cache):
    options = ["--size", size, "--metric", metric, "--goal", "blank-first"]
    assert cli("build-db", *options).exit_code == 0
    table = open_table(size=size, metric=metric, goal=plain.ordered(size, blank))
    assert table.histogram() == counts
    table.verify()
    boards = table.sample(200, seed=1)
    for board, moves in zip(boards.tolist(), table.solve_many(boards).moves, strict=True):
        assert table.solve(board).moves == moves.decode()
        assert plain.replay(board, size, moves.decode()) == table.goal

    with open(table.path, "r+b") as file:
        file.seek(400_000_000)
        file.write(b"\xee")
    assert cli("verify", *options).exit_code == 3
    assert cli("histogram", "--db", table.path).exit_code == 0  # It reads no damaged block.
    assert cli("export", "--db", table.path, "--distance", 1, "-o", "a.csv").exit_code == 3
    assert "rebuilding" in cli("export", *options, "--distance", 1, "-o", "a.csv").stderr
    assert cli("cache", "--clear").exit_code == 0


def documented_index(board, goal):
    names = {tile: name for name, tile in enumerate(filter(None, goal))}
    tiles = [names[tile] for tile in board if tile]
    rank = sum(
        sum(later < tile for later in tiles[i:]) * factorial(len(tiles) - 1 - i)
        for i, tile in enumerate(tiles)
    )
    return board.index(0) * factorial(len(tiles)) // 2 + rank // 2


def check_file(path, size, goal, metric):
    """Plain h5py and the documented formula give the plain search's answers."""
    with h5py.File(path) as file:
        assert (file.attrs["rows"], file.attrs["columns"]) == plain.shape(size)
        assert (file.attrs["format_version"], file.attrs["metric"]) == (1, metric.encode())
        assert tuple(file.attrs["goal"]) == goal
        distance, move, histogram = (file[name][:] for name in ("distance", "move", "histogram"))
    distances = plain.bfs(size, goal, metric)
    assert len(distance) == len(distances)
    assert histogram.tolist() == np.bincount(list(distances.values())).tolist()
    for board, expected in distances.items():
        closer = (m for m, b in plain.neighbours(board, size, metric) if distances[b] < expected)
        letters = next(closer, None)
        code = "DLRU".index(letters[0]) + 4 * (len(letters) - 1) if letters else 255
        index = documented_index(board, goal)
        assert (distance[index], move[index]) == (expected, code)


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("size", ["2x2", "2x3", "3x2", "2x4", "4x2"])
def test_every_byte_for_every_blank_cell(size, metric):
    cells, rng = len(plain.ordered(size)), random.Random(size + metric)
    for blank in range(cells) if cells < 8 else [rng.randrange(cells)]:
        goal = [tile + 1 for tile in plain.shuffled(rng, cells - 1)]
        goal.insert(blank, 0)
        build(size, goal=goal, metric=metric).save("table.h5")
        check_file("table.h5", size, tuple(goal), metric)
        open_table("table.h5").verify()


def test_a_stored_format_1_table_opens_whole():
    path, goal = plain.FIXTURES / "format-1.h5", (1, 2, 3, 0, 5, 4)
    check_file(path, "2x3", goal, "single")
    table = open_table(path)
    table.verify()
    for board in plain.bfs("2x3", goal):
        assert table.solve(board).moves == next(plain.shortest(board, "2x3", goal))


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("size", ["3x3", "2x5", "5x2"])
def test_threads_build_a_table_that_is_proved(size, metric, monkeypatch):
    monkeypatch.setattr("tilebase.builder.tables.jobs_for", lambda *_: 3)
    build(size, goal="spiral", metric=metric).save("table.h5")
    open_table("table.h5").verify()
    assert open_table("table.h5").histogram().total == factorial(len(plain.ordered(size))) // 2


def test_progress_counts_up_to_every_state():
    heard = []
    build("2x3", progress=lambda *report: heard.append(report))
    assert heard[0] == ("searching", 1, 360)
    assert heard[-1] == ("searching", 360, 360)


def test_more_than_twelve_cells_are_refused():
    with pytest.raises(BoardError, match="10,461,394,944,000 states"):
        build("4x4")
    with pytest.raises(BoardError, match=r"10\^\d+ states"):
        build("1000x1000")


def test_memory_is_checked_first(monkeypatch):
    memory = type("Memory", (), {"available": 10**8})
    monkeypatch.setattr("psutil.virtual_memory", lambda: memory)
    with pytest.raises(TableError, match="100 MB is available"):
        build("3x4")
