"""What the names of columns and of JSON fields mean.

The roles are `board`, `goal`, `moves` and `name`.
"""

import re
from collections.abc import Mapping, Sequence

from ..errors import BoardError, quote

BOARD_WORDS = {"board", "state", "start", "initial", "puzzle"}
GOAL_WORDS = {"goal", "target"}
MOVES_NAMES = ("moves", "solution", "answer", "path", "response", "output")
LABEL_NAMES = ("name", "student", "model", "id")

# For each role, the positions of its one field or of its field for each cell.
Fields = dict[str, list[int]]


def choose_fields(names: Sequence[str], chosen: Mapping[str, str]) -> Fields:
    """`chosen` has the user's own names for roles. If several fields could hold the board,
    they come back under the role `boards`."""
    names = [name.strip().lower() for name in names]
    roles = list(map(_role, names))
    boards = [i for i, role in enumerate(roles) if role == "board"]
    fields = _cell_fields(names)
    if boards and "board" not in fields:
        fields["board" if len(boards) == 1 else "boards"] = boards
    for role, known in ("moves", MOVES_NAMES), ("name", LABEL_NAMES):
        if present := [names.index(name) for name in known if name in names]:
            fields[role] = present[:1]
    if "board" in chosen:
        fields = {role: at for role, at in fields.items() if role not in ("board", "boards")}
    fields |= {role: at for role, name in chosen.items() if (at := _named(names, name))}
    if "moves" in chosen and not _named(names, chosen["moves"]):
        fields.pop("moves", None)
    goals = [i for i, role in enumerate(roles) if role == "goal" and [i] != fields.get("board")]
    if len(goals) > 1 and ("board" in fields or "boards" in fields):
        raise BoardError(f"the goal could be in {' or '.join(quote(names[i]) for i in goals)}")
    return fields | {"goal": goals} if goals else fields


def _words(name: str) -> set[str]:
    spaced = re.sub("|".join(BOARD_WORDS | GOAL_WORDS), r" \g<0> ", name)
    return set(re.findall(r"[^\W_]+", spaced)) - {"s", "ing", "position", "configuration"}


def _role(name: str) -> str | None:
    """`Start state` names the board and `goalState` the goal; `board_id` names neither."""
    words = _words(name)
    if not words or not words <= BOARD_WORDS | GOAL_WORDS:
        return None
    return "goal" if words & GOAL_WORDS else "board"


def _named(names: list[str], choice: str) -> list[int]:
    """One name, or FIRST:LAST for a field for each cell."""
    choice = choice.strip().lower()
    if choice in names:
        return [names.index(choice)]
    first, _, last = choice.partition(":")
    if last and first in names and last in names:
        return list(range(names.index(first), names.index(last) + 1))
    return []


def _cell_fields(names: list[str]) -> Fields:
    """Fields numbered alike, such as cell_1 to cell_9, in the order of their numbers."""
    groups: dict[str, list[int]] = {}
    for i, name in enumerate(names):
        if re.search(r"\d", name) and len(name) < 100:
            groups.setdefault(re.sub(r"\d+", " ", name), []).append(i)
    fields: Fields = {}
    for stem, group in groups.items():
        numbers = {i: [int(number) for number in re.findall(r"\d+", names[i])] for i in group}
        if len(group) >= 4 and (re.search("[a-z]", stem) or _is_from_pandas(names, group)):
            role = "goal" if _words(stem) & GOAL_WORDS else "board"
            fields.setdefault(role, sorted(group, key=numbers.__getitem__))
    return fields


def _is_from_pandas(names: list[str], group: list[int]) -> bool:
    """Columns 0, 1, 2, ... beside an index. Without one they are a board."""
    others = [name for i, name in enumerate(names) if i not in group]
    counted = [names[i] for i in group] == [str(i) for i in range(len(group))]
    return counted and (names[0] in ("", "index") or any(name in LABEL_NAMES for name in others))
