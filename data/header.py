"""The header in HDF5's user block, which lets a reader do without HDF5. See docs/format.md."""

import struct
from math import gcd
from typing import NamedTuple
from zlib import crc32

from ..puzzle import Size

FORMAT_VERSION = 1
MAGIC = b"tilebase"

# Magic, format version, then the checksum of everything after it but the two large datasets.
PREFIX = struct.Struct("<8sII")
FIELDS = struct.Struct("<4Q4B12s")
BLOCK_CHECKSUMS_AT = PREFIX.size + FIELDS.size


class Header(NamedTuple):
    file_size: int
    distance_at: int
    move_at: int
    histogram_at: int
    rows: int
    columns: int
    metric: int
    depths: int
    goal: bytes


def block_size(size: Size) -> int:
    """Bytes under one checksum. No block spans two cells of the blank."""
    return gcd(size.states // size.cells, 60480)


def block_checksums(size: Size) -> struct.Struct:
    """The layout of the checksums: those of `distance`, then those of `move`."""
    return struct.Struct(f"<{2 * size.states // block_size(size)}I")


def outside_datasets(header: Header) -> list[tuple[int, int]]:
    """The stretches of the file that the header's own checksum covers."""
    states = Size(header.rows, header.columns).states
    first, second = sorted((header.distance_at, header.move_at))
    return [(PREFIX.size, first), (first + states, second), (second + states, header.file_size)]


def checksum(stretches: list[bytes]) -> int:
    return crc32(b"".join(stretches))
