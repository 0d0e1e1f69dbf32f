"""Drawing boards uniformly from a range of distances."""

import numpy as np

from ..puzzle import InputError
from ..puzzle.arrays import Bytes, boards_at
from ..puzzle.errors import plural
from .ranges import DistanceRange, count_in, matches, read_range
from .table import Table


def sample(table: Table, count: int, distance: DistanceRange, seed: int | None) -> Bytes:
    distances = read_range(distance, table.store)
    total = count_in(distances, table.store)
    if count < 0 or (seed is not None and seed < 0):
        raise InputError("the count and the seed cannot be negative")
    if count > total:
        where = "-".join(map(str, sorted({distances[0], distances[-1]})))
        raise InputError(
            f"asked for {count:,}, of only {plural(total, 'board')} at distance {where}"
        )
    # Draw places among the matching boards, then find them in one pass over the table.
    indices = np.random.default_rng(seed).choice(total, count, replace=False)
    if total < table.size.states:
        order = indices.argsort()
        places, passed = indices[order], 0
        for start, matching in matches(distances, table.store):
            found = int(np.count_nonzero(matching))
            first, last = places.searchsorted([passed, passed + found])
            if first < last:
                within = np.flatnonzero(matching)[places[first:last] - passed]
                indices[order[first:last]] = start + within
            passed += found
    return np.ascontiguousarray(boards_at(indices, table.size, table.goal).T)
