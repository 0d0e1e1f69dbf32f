"""The boards in a range of distances, a piece of the table at a time."""

import re
from collections.abc import Iterator

import numpy as np

from ..data.reader import Store
from ..puzzle import InputError
from ..puzzle.arrays import Mask
from ..puzzle.errors import quote

DistanceRange = int | str | range | None

PIECE = 1 << 17


def read_range(distance: DistanceRange, store: Store) -> range:
    """From 20, "20-25", "28-max", "max", a `range`, or None or "all" for every distance."""
    most = len(store.histogram) - 1
    if isinstance(distance, range) and distance.step == 1:
        distance = f"{distance.start}-{distance.stop - 1}"
    text = "all" if distance is None else str(distance).strip().lower()
    text = text.replace("all", "0-max").replace("max", str(most))
    ends = re.fullmatch(r"(\d{1,9})(?:\s*(?:-|–|\.\.)\s*(\d{1,9}))?", text)
    if not ends:
        raise InputError(
            f"a distance is a number, a range such as 20-25, max or all, not {quote(str(distance))}"
        )
    low, high = int(ends[1]), int(ends[2] or ends[1])
    if low > most:
        raise InputError(f"there are 0 boards at distance {low}: the maximum is {most}")
    if low > high:
        raise InputError(f"the range {low}-{high} is backwards")
    return range(low, min(high, most) + 1)


def count_in(distances: range, store: Store) -> int:
    return sum(store.histogram[distances.start : distances.stop])


def matches(distances: range, store: Store) -> Iterator[tuple[int, Mask]]:
    """Each piece's first index, and which of its boards are in the range."""
    table = np.frombuffer(store.distance.checked(), np.uint8)
    for start in range(0, len(table), PIECE):
        # Distances below the range wrap round to large ones.
        yield start, table[start : start + PIECE] - np.uint8(distances.start) < len(distances)
