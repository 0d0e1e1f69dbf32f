"""A million boards from a file, whole process, against the whole process `baseline solve`."""

import json
from collections.abc import Callable
from statistics import median

from core import random_boards
from harness import MILLION, TILEBASE, Bench, run, tilebase, write_boards
from tilebase.query import open_table

RULE = "+---+---+---+\n"
DRAWN = (RULE + "| {} | {} | {} |\n") * 3 + RULE + "\n"
FULL_WIDTH = {code: code + 0xFEE0 for code in b"0123456789,"}


def _digits(board: list[int]) -> str:
    return "".join(map(str, board))


def _rows(board: list[int]) -> list[list[int]]:
    return [board[:3], board[3:6], board[6:]]


def _filling(template: str) -> Callable[[int, list[int]], str]:
    return lambda _, board: template.format(*board)


# Each spelling's opening, its text for a numbered board, its ending, and its limit.
SPELLINGS: dict[str, tuple[str, Callable[[int, list[int]], str], str, float]] = {
    "run together": ("", _filling("{}" * 9 + "\n"), "", 15),
    "an odd line in each 1,000": (
        "",
        lambda i, b: f"{_rows(b)} # {i}\n" if i % 1000 == 0 else " ".join(map(str, b)) + "\n",
        "",
        1,
    ),
    "CSV, a board column": ("id,board,note\n", lambda i, b: f"{i},{_digits(b)},ok\n", "", 3),
    "CSV, a column a cell": (
        "id," + ",".join(f"c{i}" for i in range(9)) + "\n",
        lambda i, b: f"{i},{','.join(map(str, b))}\n",
        "",
        3,
    ),
    "CSV with goals": ("board,goal\n", lambda _, b: f"123456780,{_digits(b)}\n", "", 3),
    "nested lists": ("", lambda _, b: f"{_rows(b)}\n".replace("0", "-1"), "", 15),
    "grids": ("", _filling("{} {} {}\n" * 3 + "\n"), "", 15),
    "grids without gaps": ("", _filling("{:02} {:02} {:02}\n" * 3), "", 15),
    "drawn grids": ("", lambda _, b: DRAWN.format(*b).replace("0", " "), "", 15),
    "full-width": ("", lambda _, b: ",".join(map(str, b)).translate(FULL_WIDTH) + "\n", "", 15),
    "`numpy.savetxt` floats": ("", _filling("{:.18e} " * 8 + "{:.18e}\n"), "", 15),
    "JSON Lines": ("", lambda i, b: json.dumps({"id": i, "board": _rows(b)}) + "\n", "", 15),
    "a JSON array": ("[", lambda i, b: ", " * (i > 0) + str(b), "]", 15),
}


def files(bench: Bench) -> None:
    table = open_table()
    boards = random_boards(table, MILLION)
    plain = write_boards(bench.folder / "boards.txt", boards)
    theirs = median(run([bench.baseline("3x3"), "solve"], plain).seconds for _ in range(5))
    for form, must in ("moves", 1), ("distance", 1), ("csv", 3), ("json", 3), ("text", None):
        ours = tilebase("query", "--input", plain, "--format", form)
        bench.time(f"`--format {form}`", ours, theirs, must)
    for option in ["--notation", "number"], ["--order", "UDLR"]:
        ours = tilebase("query", "--input", plain, "--format", "moves", *option)
        bench.time(f"`{' '.join(option)}`", ours, theirs)
    piped = ["sh", "-c", 'cat "$1" | "$0" query --input - --format moves', TILEBASE, plain]
    bench.time("`--format moves`, piped", median(run(piped).seconds for _ in range(3)), theirs, 1)

    path, listed = bench.folder / "spelled", boards.tolist()
    for name, (opening, spell, ending, must) in SPELLINGS.items():
        text = "".join(map(spell, range(MILLION), listed))
        path.write_text(opening + text + ending, encoding="utf-8")
        ours = tilebase("query", "--input", path, "--format", "moves", times=3 if must < 15 else 1)
        bench.time(f"input: {name}", ours, theirs, must)

    solutions = table.solve_many(boards).moves.astype(str).tolist()
    words = {ord(word[0]): f"{word} " for word in ("Down", "Left", "Right", "Up")}
    answers = {
        "letters": [moves + "UD" * (i % 4 == 0) for i, moves in enumerate(solutions)],
        "words": [moves.translate(words) for moves in solutions],
        "tile numbers": table.solve_many(boards, notation="number").moves.astype(str).tolist(),
    }
    for name, given in answers.items():
        rows = (f"{_digits(board)},{moves}\n" for board, moves in zip(listed, given, strict=True))
        path.write_text("board,moves\n" + "".join(rows))
        ours = tilebase("check", "--input", path, "--format", "csv", times=1)
        bench.time(f"`check`, {name}", ours, theirs, 10)

    path.write_bytes(plain.read_bytes() * 10)
    ten = run([TILEBASE, "query", "--input", path, "--format", "moves"])
    one = tilebase("query", "--input", plain, "--format", "moves")
    bench.time("ten million boards, against one million", ten.seconds, one, 10.5)
    bench.memory("ten million boards", ten.peak, 1000)
