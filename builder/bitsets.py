"""Sets of boards as bits, and moving a whole set one step.

The boards with their blank in one cell form one uint16 array. A board's bit is the first digit
of its rank; its position is the rest of the halved rank.
"""

from collections.abc import Callable
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ..puzzle import Size
from ..puzzle.index import Edge

Bits = NDArray[np.uint16]
Pull = Callable[[Bits], Bits]

# Words handled at a time where several passes go over the same data, to stay in the cache.
PIECE = 1 << 17


def set_length(size: Size) -> int:
    return factorial(size.cells - 2) // 2


def count(bits: Bits) -> int:
    words = bits.view(np.uint64) if bits.size % 4 == 0 else bits
    return int(np.add.reduce(np.bitwise_count(words), dtype=np.uint32))


def make_pull(size: Size, cell: int, neighbour: int, parity: int) -> Pull:
    """Turns a set at the cell above or below `cell` into the set at `cell` one step from it.

    `parity` is that of the inversions of the solvable boards at `cell`.
    """
    edge = Edge(size, cell, neighbour)
    windows = np.arange(edge.window, dtype=np.int32)
    jump = (neighbour - cell) * factorial(size.cells - 1)
    sources = windows + (edge.change(windows) - jump) // edge.suffix
    if edge.suffix > 1:
        run = edge.suffix // 2
        return _across_bits(size, sources, run) if edge.start == 0 else _in_runs(sources, run)
    # The window holds the digit that halving drops, so which of each pair of ranks is solvable
    # depends on the digits before it.
    pairs = np.arange(0, edge.window, 2)
    even = pairs + _digit_parities(edge.radices)[::2]
    tables = sources[even ^ parity] // 2, sources[even ^ parity ^ 1] // 2
    if edge.start == 0:
        return _across_bits(size, tables[0], 1)
    return _by_parity(tables, _digit_parities(range(size.cells - 2, edge.radices[0], -1)))


def _digit_parities(radices: range) -> NDArray[np.uint8]:
    """The parity of the digit sum of every number with these radices."""
    sums = np.zeros(1, np.uint8)
    for radix in radices:
        sums = np.add.outer(sums, np.arange(radix, dtype=np.uint8)).ravel()
    return sums & np.uint8(1)


def _in_runs(sources: NDArray[np.integer], run: int) -> Pull:
    table = sources.astype(np.intp)
    return lambda bits: bits.reshape(-1, len(table), run).take(table, 1, mode="wrap").ravel()


def _by_parity(tables: tuple[NDArray[np.integer], ...], prefixes: NDArray[np.uint8]) -> Pull:
    even, odd = (_in_runs(table, 1) for table in tables)
    odd_bits = np.array([0xAAAA, 0x5555], np.uint16).take(prefixes).repeat(len(tables[0]))

    def pull(bits: Bits) -> Bits:
        result, other = even(bits), odd(bits)
        other ^= result
        other &= odd_bits
        result ^= other
        return result

    return pull


def _across_bits(size: Size, sources: NDArray[np.integer], run: int) -> Pull:
    """The step that changes the first digit, so that each bit has a source of its own."""
    by_bit = sources.reshape(size.cells - 1, -1)
    source_bits, rows = np.divmod(by_bit.astype(np.intp), by_bit.shape[1])
    shifts = source_bits.astype(np.uint16)[:, :, None]
    places = np.arange(size.cells - 1, dtype=np.uint16)[:, None, None]
    step = max(1, 2 * PIECE // (len(places) * run))

    def pull(bits: Bits) -> Bits:
        runs = bits.reshape(-1, run)
        result = np.empty_like(runs)
        for start in range(0, len(runs), step):
            piece = slice(start, start + step)
            taken = runs.take(rows[:, piece], 0, mode="wrap")
            taken >>= shifts[:, piece]
            taken &= 1
            taken <<= places
            np.bitwise_or.reduce(taken, out=result[piece])
        return result.ravel()

    return pull


def unpack(planes: list[Bits], out: NDArray[np.uint8]) -> None:
    """Write each board's number, given as up to eight bit planes, as a byte in index order."""
    by_bit = out.reshape(-1, len(planes[0]))
    step = PIECE // 4
    for start in range(0, len(planes[0]), step):
        target = by_bit[:, start : start + step]
        words = np.zeros((8, target.shape[1]), np.uint16)
        for word, plane in zip(words, planes, strict=False):
            word[:] = plane[start : start + step]
        # Transposes the 8 x 8 bits in each byte column, by swapping ever smaller blocks.
        for width, mask in (4, 0x0F0F), (2, 0x3333), (1, 0x5555):
            blocks = words.reshape(-1, 2, width * target.shape[1])
            low, high = blocks[:, 0], blocks[:, 1]
            swapped = low >> width
            swapped ^= high
            swapped &= mask
            high ^= swapped
            swapped <<= width
            low ^= swapped
        target[:8] = words[: len(target)]
        target[8:] = words[: len(target[8:])] >> 8
