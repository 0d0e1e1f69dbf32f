"""Boards from a file or a pipe, in batches."""

import io
from collections.abc import Iterator

from ..board import Size
from ..errors import BoardError
from .batch import Batch
from .headers import find_header
from .names import Chosen
from .records import RecordReader, find_json
from .source import Lines, decode
from .tables import read_table
from .text import TextReader


def read_batches(
    stream: io.BufferedIOBase,
    *,
    size: Size | None = None,
    encoding: str | None = None,
    chosen: Chosen | None = None,
) -> Iterator[Batch]:
    """Each batch holds what has arrived. The kind of file is told from its content."""
    chosen = chosen or Chosen()
    texts, json_kind = find_json(decode(stream, encoding), size)
    lines = Lines(texts)
    if json_kind:
        batches = RecordReader(texts, size, chosen).batches(json_kind == "array")
    elif header := find_header(lines, chosen):
        batches = read_table(lines, header, size)
    else:
        batches = TextReader(lines, size).batches()
    found = False
    for batch in batches:
        if batch.boards:
            found = True
            yield batch
    if not found:
        raise BoardError("found no boards in the input; if it is not UTF-8, give --encoding")
