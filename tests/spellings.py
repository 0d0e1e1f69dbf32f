"""Random ways to write a board, and to spoil what was written."""

from tilebase.puzzle import Size

SIZES = [
    Size(rows, columns) for rows in range(2, 7) for columns in range(2, 7) if rows * columns <= 12
]
SIZES += [Size(3, 3)] * 6
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
JUNK = [*"0123456789xX_*.-,;|/ \t\n\r[](){}\"'#:=+eé\0", "", "-1", "10", "None", "board", "\ufffd"]


def random_speller(rng, size):
    """One style: a function from a board to its text, and whether the text shows its shape."""
    tight = size.cells <= 10 and rng.random() < 0.25
    between = "" if tight else rng.choice([" ", "  ", "\t", ",", ", ", ";", "-", "|", " | "])
    blank = rng.choice(list("0xX_.*") + ([] if tight else ["-1", str(size.cells)]))
    number = "{}" if tight else rng.choice(["{}", "{}", "{:02}", "{:2}", "{}.0", "{:03}"])
    number = "{}" if between == "-" else number
    row_end = rng.choice([None, "/", " / ", "\n", "\n", "nested", "drawn", ";"])
    row_end = (
        None if row_end == between == ";" or (tight and row_end in (";", "nested")) else row_end
    )
    opening, closing = rng.choice(["[]", "()", "{}", ("", ""), ("", "")])
    wide = rng.random() < 0.1

    def spell(board):
        cells = [number.format(tile) if tile else blank for tile in board]
        rows = [cells[i : i + size.columns] for i in range(0, size.cells, size.columns)]
        if row_end == "drawn":
            rule = "+" + "-----+" * size.columns
            lines = ["|" + "".join(f"{' ' if c == blank else c:^5}|" for c in row) for row in rows]
            text = "\n".join([rule, *(f"{line}\n{rule}" for line in lines)])
        elif row_end == "nested":
            text = "[" + ", ".join(f"[{between.join(row)}]" for row in rows) + "]"
        elif row_end == "\n":
            text = "\n".join(map(between.join, rows))
        else:
            text = opening + (row_end or between).join(map(between.join, rows)) + closing
        return text.translate(FULL_WIDTH) if wide else text, row_end is not None

    return spell


def mangle(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(JUNK) + text[at + rng.choice([0, 0, 1, 1, 3]) :]
    return text
