"""Heuristics, audits and the classic searches."""

import random
from itertools import combinations
from pathlib import Path

import numpy as np
import plain
import pytest
from tilebase.query import InputError, UnsolvableError, open_table
from tilebase.search import HeuristicError, audit, compare, search, vectorized

GOAL = (3, 0, 1, 5, 2, 4)


def misplaced(board):
    return sum(tile not in (0, wanted) for tile, wanted in zip(board, GOAL, strict=True))


def with_blank(board):
    return sum(tile != wanted for tile, wanted in zip(board, GOAL, strict=True))


def manhattan(board):
    places = [(board.index(tile), GOAL.index(tile)) for tile in range(1, 6)]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in places)


def linear_conflict(board):
    total = manhattan(board)
    for line in (0, 1, 2), (3, 4, 5), (0, 3), (1, 4), (2, 5):
        homes = [GOAL.index(board[c]) for c in line if board[c] and GOAL.index(board[c]) in line]
        kept = (k for n in range(len(homes) + 1) for k in combinations(homes, n))
        total += 2 * (len(homes) - max(len(k) for k in kept if list(k) == sorted(k)))
    return total


def erratic(board):
    """Admissible, and far from consistent."""
    return plain.bfs("2x3", GOAL)[board] * random.Random(bytes(board)).choice([0, 0.5, 1])


HEURISTICS = [
    ("misplaced", misplaced),
    ("misplaced-with-blank", with_blank),
    ("manhattan", manhattan),
    ("linear-conflict", linear_conflict),
    (erratic, erratic),
    (vectorized(lambda boards, goal: (boards != np.array(goal)).sum(axis=1)), with_blank),
]


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize(("heuristic", "brute"), HEURISTICS)
def test_audits_agree_with_brute_force(heuristic, brute, metric):
    distances = plain.bfs("2x3", GOAL, metric)
    over = sorted(d for board, d in distances.items() if brute(board) > d)
    steady = all(
        abs(brute(board) - brute(other)) <= 1
        for board in distances
        for _, other in plain.neighbours(board, "2x3", metric)
    )
    found = audit(heuristic, open_table(size="2x3", goal=GOAL, metric=metric))
    assert (found.admissible, found.consistent, found.overestimates) == (
        not over,
        steady,
        len(over),
    )
    assert found.mean_estimate == pytest.approx(np.mean([brute(board) for board in distances]))
    assert [example.distance for example in found.counterexamples] == over[:5]
    for distance, board, estimate in found.counterexamples:
        assert distances[board] == distance < estimate == brute(board)
    for level in found.levels:
        values = [brute(board) for board, d in distances.items() if d == level.distance]
        assert (level.boards, level.lowest, level.highest) == (
            len(values),
            min(values),
            max(values),
        )


def test_the_built_ins_on_3x3():
    for name in "misplaced", "manhattan", "linear-conflict":
        assert audit(name)[1:3] == (True, True)
    assert audit("manhattan").mean_estimate == pytest.approx(14)
    assert audit("misplaced-with-blank").counterexamples[0].distance == 1


@pytest.mark.parametrize(
    "body",
    [
        "def h(b): return 1 / (b != (1, 2, 0, 3))",
        "def h(b): return None if b == (1, 2, 0, 3) else 0",
        "def h(b): return float('nan') if b == (1, 2, 0, 3) else 0",
        "def h(b):\n    if b == (1, 2, 0, 3): raise SystemExit\n    return 0",
        "def h(a): return a[:, 0] / ([1, 2, 0, 3] not in a.tolist() or None)\nh.vectorized = True",
    ],
)
def test_a_heuristic_that_fails_has_its_board_named(body):
    Path("mine.py").write_text(body)
    with pytest.raises(HeuristicError, match="the board 1 2/0 3"):
        audit("mine.py:h", open_table(size="2x2"))
    with pytest.raises(HeuristicError, match="the board 1 2/0 3"):
        search("1203", heuristic="mine.py:h").run()


@pytest.mark.parametrize("name", ["euclid", "missing.py:h", "mine.py:g", "broken.py:h", "mine.py"])
def test_a_heuristic_that_cannot_be_loaded(name):
    Path("mine.py").write_text("h = len")
    Path("broken.py").write_text("def h(:")
    with pytest.raises(HeuristicError):
        audit(name)


@pytest.mark.parametrize("size", ["2x2", "2x3", "4x2", "3x3"])
def test_searches_match_the_table_on_random_boards_and_goals(size):
    rng = random.Random(size)
    for seed in range(6):
        goal = plain.shuffled(rng, len(plain.ordered(size)))
        table = open_table(size=size, goal=goal)
        board = tuple(table.sample(distance="0-20", seed=seed)[0].tolist())
        results = compare(board, size=size, goal=goal)
        assert [result.algorithm for result in results] == [
            *(
                "bfs",
                "dfs",
                "bidirectional",
                "astar",
                "astar",
                "astar",
                "idastar",
                "idastar",
                "table",
            )
        ]
        for result in results:
            assert plain.replay(board, size, result.moves) == goal
            assert result.optimal == (result.length == table.distance(board))
            assert result.optimal or result.algorithm == "dfs"


def test_every_small_board():
    for board, distance in plain.bfs("2x3", GOAL).items():
        options = {"size": "2x3", "goal": GOAL}
        assert search(board, "bidirectional", **options).run().length == distance
        assert search(board, heuristic=erratic, **options).run().length == distance
        assert search(board, "dfs", depth_limit=distance, **options).run().length == distance
        if distance:
            stopped = search(board, "dfs", depth_limit=distance - 1, **options).run()
            assert (stopped.outcome, stopped.moves, stopped.optimal) == ("depth-limit", None, None)


def test_known_cases():
    assert search("283164705", goal="spiral").run().moves == "UULDR"
    assert search("871526340", "idastar", goal="auto").run().length == 24


def test_steps_show_the_lists_and_the_true_distance():
    running = search("540123", "bfs", size="2x3", goal="auto")
    distances = plain.bfs("2x3", running.spec.goal)
    steps, result = list(running), running.run()
    assert [step.number for step in steps] == [step.closed for step in steps]
    assert [step.distance for step in steps] == [distances[step.board] for step in steps]
    assert [step.g for step in steps] == sorted(step.g for step in steps)
    assert (len(steps), steps[-1].board) == (result.expanded, running.spec.goal)
    assert steps[-1].open + steps[-1].closed == result.generated
    assert max(step.open for step in steps) == result.max_frontier
    board = max(plain.bfs("2x3", GOAL), key=plain.bfs("2x3", GOAL).get)
    for step in search(board, heuristic="linear-conflict", size="2x3", goal=GOAL):
        assert (step.h, step.f) == (linear_conflict(step.board), step.g + step.h)


def test_limits_and_refusals():
    stopped = search("867254301", "bfs", node_limit=100).run()
    assert (stopped.outcome, stopped.expanded, stopped.moves) == ("node-limit", 100, None)
    assert search("283164705", goal="spiral", node_limit=6).run().outcome == "solved"
    with pytest.raises(UnsolvableError):
        search("283164705")
    for options in {"algorithm": "greedy"}, {"depth_limit": 3}, {"node_limit": 0}:
        with pytest.raises(InputError):
            search("867254301", **options)


def test_twelve_cells_need_no_table(empty_cache):
    running = search("1 2 3 4/5 6 0 7/9 10 11 8")
    assert next(running).distance is None
    assert running.run()._asdict().items() >= {"moves": "RD", "optimal": None}.items()
    assert compare("1 2 3 4/5 6 0 7/9 10 11 8", node_limit=1000)[-1].algorithm == "idastar"
