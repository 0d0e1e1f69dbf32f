"""A plain dictionary BFS and the published figures: the oracles. Imports nothing of tilebase."""

import json
from collections import deque
from functools import cache
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
HISTOGRAMS = json.loads((FIXTURES / "histograms.json").read_text())
DISTANCES = json.loads((FIXTURES / "distances.json").read_text())
STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def shape(size):
    return tuple(map(int, size.split("x")))


def ordered(size, blank=None):
    rows, columns = shape(size)
    tiles = list(range(1, rows * columns))
    tiles.insert(len(tiles) if blank is None else blank, 0)
    return tuple(tiles)


def replay(board, size, letters):
    """The board after the blank's moves, or None if one is illegal."""
    (rows, columns), tiles = shape(size), list(board)
    row, column = divmod(tiles.index(0), columns)
    for letter in letters:
        was = row * columns + column
        row, column = row + STEPS[letter][0], column + STEPS[letter][1]
        if not (0 <= row < rows and 0 <= column < columns):
            return None
        tiles[was], tiles[row * columns + column] = tiles[row * columns + column], 0
    return tuple(tiles)


def neighbours(board, size, metric="single", order="DLRU"):
    for letter in order:
        letters, moved = letter, replay(board, size, letter)
        while moved:
            yield letters, moved
            letters, moved = letters + letter, metric == "multi" and replay(moved, size, letter)


@cache
def bfs(size, goal, metric="single"):
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        for _, moved in neighbours(board, size, metric):
            if moved not in distances:
                distances[moved] = distances[board] + 1
                queue.append(moved)
    return distances


def shortest(board, size, goal, metric="single", order="DLRU"):
    """Every shortest solution, in tie-break order."""
    distances = bfs(size, goal, metric)
    if board == goal:
        yield ""
    for letters, moved in neighbours(board, size, metric, order):
        if distances[moved] < distances[board]:
            yield from (letters + rest for rest in shortest(moved, size, goal, metric, order))


def shuffled(rng, cells):
    return tuple(rng.sample(range(cells), cells))
