"""The classic searches. None of them looks at a table.

Each yields one `Expansion` for every node that it takes off its open list, the goal included.
It returns the node at the end of its path, or nothing if there is no path within its limit.
"""

from collections import deque
from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count
from math import inf

from .problem import Node, Problem

# The node, its new children, and then the sizes of the open and closed lists.
Expansion = tuple[Node, list[Node], int, int]
Run = Generator[Expansion, None, list[Node]]


def bfs(problem: Problem) -> Run:
    """Oldest node first, so the first path to any board is a shortest one."""
    queue = deque([problem.root(problem.start)])
    seen = {problem.start}
    while queue:
        node = queue.popleft()
        done = node.board == problem.goal
        children = [] if done else problem.children(node, lambda board: board not in seen)
        for child in children:
            seen.add(child.board)
            queue.append(child)
        yield node, children, len(queue), len(seen) - len(queue)
        if done:
            return [node]
    return []


def dfs(problem: Problem) -> Run:
    """Newest node first. Under a depth limit, a board is tried again if reached by a shorter
    way, or the first long way to it could hide a solution that fits."""
    limit = inf if problem.depth_limit is None else problem.depth_limit
    stack = [problem.root(problem.start)]
    depths = {problem.start: 0}
    closed = set()

    def is_new(board: bytes) -> bool:
        return board not in depths or (limit < inf and node.g + 1 < depths[board])

    while stack:
        node = stack.pop()
        closed.add(node.board)
        done = node.board == problem.goal
        children = [] if done or node.g == limit else problem.children(node, is_new)
        for child in reversed(children):
            depths[child.board] = child.g
            stack.append(child)
        yield node, children, len(stack), len(closed)
        if done:
            return [node]
    return []


def bidirectional(problem: Problem) -> Run:
    """Breadth-first from both ends, a whole level of the smaller side at a time, so that the
    first meeting is on a shortest path. Returns both sides' nodes for the board they meet at."""
    roots = problem.root(problem.start), problem.root(problem.goal)
    queues = [deque([root]) for root in roots]
    reached = [{root.board: root} for root in roots]
    if problem.start == problem.goal:
        yield roots[0], [], 0, 1
        return [roots[0]]

    def is_new(board: bytes) -> bool:
        return board not in reached[side]

    while all(queues):
        side = int(len(queues[1]) < len(queues[0]))
        for _ in range(len(queues[side])):
            node = queues[side].popleft()
            children = problem.children(node, is_new)
            for child in children:
                reached[side][child.board] = child
                queues[side].append(child)
            waiting = len(queues[0]) + len(queues[1])
            yield node, children, waiting, len(reached[0]) + len(reached[1]) - waiting
            for child in children:
                if child.board in reached[1 - side]:
                    return [reached[0][child.board], reached[1][child.board]]
    return []


def astar(problem: Problem) -> Run:
    """Lowest g + h first; ties go to the lower h, then to the older node. A closed board is
    reopened when a shorter way to it turns up, which an inconsistent heuristic can cause."""
    root, ages = problem.root(problem.start), count(1)
    heap = [(root.h, root.h, 0, root)]
    best = {root.board: root}
    closed = set()

    def is_shorter(board: bytes) -> bool:
        return board not in best or node.g + 1 < best[board].g

    while heap:
        node = heappop(heap)[-1]
        if best[node.board] is not node:
            continue
        closed.add(node.board)
        done = node.board == problem.goal
        children = [] if done else problem.children(node, is_shorter)
        for child in children:
            best[child.board] = child
            closed.discard(child.board)
            heappush(heap, (child.g + child.h, child.h, next(ages), child))
        yield node, children, len(best) - len(closed), len(closed)
        if done:
            return [node]
    return []


def idastar(problem: Problem) -> Run:
    """Depth-first within a bound on g + h, which rises to the lowest value that passed it.
    It keeps no closed list, and only avoids undoing the last move."""
    bound = problem.root(problem.start).h

    def is_not_undoing(board: bytes) -> bool:
        return not node.parent or board != node.parent.board

    while bound < inf:
        stack, next_bound = [problem.root(problem.start)], inf
        while stack:
            node = stack.pop()
            done = node.board == problem.goal
            children = [] if done else problem.children(node, is_not_undoing)
            for child in reversed(children):
                if child.g + child.h <= bound:
                    stack.append(child)
                else:
                    next_bound = min(next_bound, child.g + child.h)
            yield node, children, len(stack), 0
            if done:
                return [node]
        bound = next_bound
    return []


ALGORITHMS = {run.__name__: run for run in (bfs, dfs, bidirectional, astar, idastar)}
INFORMED = ("astar", "idastar")
