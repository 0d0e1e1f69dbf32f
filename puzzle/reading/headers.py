"""Telling whether a file is CSV or TSV, and which of its columns has the boards."""

import csv
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..errors import BoardError, quote
from .grids import SHORT_BOARDS
from .lines import EMPTY, IGNORED, WHOLE, is_title, line_kind
from .names import Fields, choose_fields
from .source import Lines
from .spelling import MAX_BOARD_LENGTH, is_board, plain

DELIMITERS = "\t,;|"
MAX_TITLE_LINES = 1000


class Header(NamedTuple):
    lines: int  # how many come before the rows
    delimiter: str
    names: list[str]
    fields: Fields


def find_header(lines: Lines, chosen: Mapping[str, str]) -> Header | None:
    """Looks through the leading lines. None means that the input is not a table."""
    header, titles = None, []
    for number, line in enumerate(lines.coming()):
        kind = line_kind(plain(line), None)
        if kind != EMPTY and (named := _named_header(number, line, chosen)):
            header = named
        elif kind in (EMPTY, IGNORED):
            continue
        elif is_title(plain(line)) and not (header and sum(map(bool, header.names)) > 1):
            titles.append(line)
            if len(titles) > MAX_TITLE_LINES:
                raise BoardError(f"found no board in the first {MAX_TITLE_LINES:,} lines of text")
        else:
            header = header and _confirmed(header, line)
            header = header or _unnamed_header(number, line, titles[-1] if titles else "", chosen)
            break
    else:
        header = header and _confirmed(header, "")
    if "board" in chosen and not header:
        raise BoardError(f"no column is named {quote(chosen['board'])}")
    return header


def _splits(line: str) -> Iterator[tuple[str, list[str]]]:
    """The line's fields by each delimiter, the most used first."""
    if len(line) <= MAX_BOARD_LENGTH:
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            yield delimiter, [field.strip() for field in fields]


def _holding_boards(fields: list[str]) -> list[int]:
    """Four digits are left out: an id could be 1023."""
    return [i for i, field in enumerate(fields) if len(field) > 5 and is_board(field)]


def _named_header(number: int, line: str, chosen: Mapping[str, str]) -> Header | None:
    for delimiter, names in _splits(line.removeprefix("# ")):
        if len(names) > 1 or ("board" in chosen and not line.startswith("#")):
            fields = choose_fields(names, chosen)
            board = fields.get("board") or fields.get("boards") or []
            # With nothing but four or six cells, the rows may as well be those of a grid.
            only_cells = len(names) in SHORT_BOARDS and board == list(range(len(names)))
            if board and not (only_cells or _holding_boards(names)):
                numbered = chosen.get("board", "").replace(":", "").isdigit()
                if not numbered or is_title(line):
                    return Header(number + 1, delimiter, names, fields)
    return None


def _confirmed(header: Header, first_row: str) -> Header | None:
    """Checks a header against the first row, which also decides between likely columns."""
    row = dict(_splits(first_row)).get(header.delimiter, [])
    fields = dict(header.fields)
    if several := fields.pop("boards", None):
        fields["board"] = [i for i in several if i < len(row) and is_board(row[i])]
        if len(fields["board"]) != 1:
            names = " or ".join(quote(header.names[i]) for i in several)
            raise BoardError(f"the boards could be in {names}: choose with --column")
    if is_board(",".join(header.names)) and not any(row[:1]):
        return None  # It is the board 0, 1, 2, ... in a sheet whose first column is empty.
    if len(fields["board"]) == 1 and first_row.count('"') % 2 == 0:
        line, (at,) = plain(first_row), fields["board"]
        if is_board(line) or (line_kind(line, None) > 1 and len(row) != len(header.names)):
            in_place = at < len(row) and is_board(row[at])
            if not (in_place or is_title(line)):
                return None  # It is a title that happens to hold a column's name.
    return header._replace(fields=fields)


def _unnamed_header(number: int, line: str, title: str, chosen: Mapping[str, str]) -> Header | None:
    """For a table with no header, or one whose names do not say where the boards are."""
    if "board" not in chosen and (is_board(line) or line_kind(plain(line), None) != WHOLE):
        return None
    for delimiter, row in _splits(line.partition(" #")[0]):
        names = dict(_splits(title)).get(delimiter, [])
        has_names = len(names) == len(row) and sum(map(bool, names)) > 1
        holding = _holding_boards(row)
        fields = choose_fields([str(i + 1) for i in range(len(row))], chosen)
        if "board" in chosen:
            if "board" in fields:
                # The line above is no header if it has a mistyped board in that column.
                above_is_row = has_names and not is_title(names[fields["board"][0]])
                return Header(number - above_is_row, delimiter, row, fields)
        elif has_names and (holding or len(row) > 9):
            listed = ", ".join(quote(name, 20) for name in names[:15])
            raise BoardError(f"say with --column which column has the boards: {listed}")
        elif len(holding) == 1 and len(row) > 1:
            beside = {"name": holding[0] - 1, "moves": holding[0] + 1}
            found = {role: [i] for role, i in beside.items() if 0 <= i < len(row)}
            return Header(number, delimiter, row, found | fields | {"board": holding})
    return None
