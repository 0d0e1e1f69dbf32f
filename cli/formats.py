"""A batch of answers, in each format that `query` prints."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..puzzle.errors import plural
from ..query.batches import Answers


class Format(NamedTuple):
    needs: set[str]  # beside distances
    header: list[str]
    rows: Callable[[Answers], list[str]]
    error: Callable[[int, str], str]  # from a line and its fault

    def lines(self, answers: Answers) -> list[str]:
        lines = self.rows(answers)
        for row, fault in answers.errors.items():
            lines[row] = self.error(answers.batch.lines[row], fault)
        return lines


def _columns(answers: Answers) -> Iterator[tuple[str, str, int, str]]:
    return zip(answers.boards, answers.goals, answers.distances, answers.moves, strict=True)


_NUMBERS = [*map(str, range(256)), "-1"]


def _distances(answers: Answers) -> list[str]:
    return list(map(_NUMBERS.__getitem__, answers.distances))


def _moves(answers: Answers) -> list[str]:
    if -1 not in answers.distances:
        return answers.moves
    pairs = zip(answers.distances, answers.moves, strict=True)
    return [moves if distance >= 0 else "unsolvable" for distance, moves in pairs]


def _text(answers: Answers) -> list[str]:
    counts = [plural(distance, "move") for distance in range(max(answers.distances) + 1)]
    counts.append("unsolvable")
    return [
        f"{board}  {counts[distance]}  {moves}".rstrip()
        for board, _, distance, moves in _columns(answers)
    ]


def _json(answers: Answers) -> list[str]:
    """Written by hand, for speed: no field here can hold a character that needs escaping."""
    return [
        f'{{"board": "{board}", "goal": "{goal}", "solvable": true, '
        f'"distance": {_NUMBERS[distance]}, "moves": "{moves}"}}'
        if distance >= 0
        else f'{{"board": "{board}", "goal": "{goal}", "solvable": false, '
        '"distance": null, "moves": null}'
        for board, goal, distance, moves in _columns(answers)
    ]


def _csv(answers: Answers) -> list[str]:
    return [
        f"{board},{goal},true,{_NUMBERS[distance]},{moves},"
        if distance >= 0
        else f"{board},{goal},false,,,"
        for board, goal, distance, moves in _columns(answers)
    ]


def json_error(line: int, fault: str) -> str:
    import json

    return json.dumps({"line": line, "error": fault})


def csv_text(text: str) -> str:
    """A field of a user's text. The apostrophe keeps a spreadsheet from running it."""
    if text.lstrip()[:1] in ("=", "+", "-", "@"):
        text = "'" + text
    is_plain = text.replace(" ", "").replace("_", "").isalnum()
    return text if is_plain or not text else '"' + text.replace('"', '""') + '"'


def _csv_error(line: int, fault: str) -> str:
    return ",,,,," + csv_text(f"line {line}: {fault}")


_ALL = {"boards", "moves"}
FORMATS = {
    "text": Format(_ALL, [], _text, lambda line, _: f"line {line}  error"),
    "json": Format(_ALL, [], _json, json_error),
    "csv": Format(_ALL, ["board,goal,solvable,distance,moves,error"], _csv, _csv_error),
    "moves": Format({"moves"}, [], _moves, lambda *_: "error"),
    "distance": Format(set(), [], _distances, lambda *_: "error"),
}
