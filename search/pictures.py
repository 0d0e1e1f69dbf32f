"""Recording a search's first steps, and drawing them."""

from collections.abc import Iterator

from ..draw.player import Frame, player_html, solution_frames
from ..draw.tree import TreeNode, tree_svg
from ..puzzle import format_board
from ..puzzle.errors import plural
from ..puzzle.moves import play
from .problem import Node
from .running import Search, Step

MAX_FRAMES = 1000


class Recording(Iterator[Step]):
    """Passes a search's steps on, and keeps the first of them."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._kept: list[tuple[Step, Node, list[Node]]] = []

    def __next__(self) -> Step:
        step = next(self._search)
        if step.number == len(self._kept) + 1 <= MAX_FRAMES and self._search.last:
            self._kept.append((step, *self._search.last[:2]))
        return step

    def _finish(self) -> str:
        """Runs the search to its end, and returns a title for it."""
        for step in self:
            if step.number >= MAX_FRAMES:
                break
        search, result = self._search, self._search.run()
        name = result.algorithm + (f" with {result.heuristic}" if result.heuristic else "")
        ending = "no solution" if result.length is None else plural(result.length, "move")
        board = format_board(search.board, search.spec.size)
        return f"{name} on {board}: {ending}, {plural(result.expanded, 'expansion')}"

    def tree(self, limit: int) -> str:
        """The search tree as SVG, cut at `limit` nodes."""
        title = self._finish()
        on_path = {node for end in self._search.ends for node in end.ancestry()}
        numbers: dict[Node, int | None] = {}
        for step, node, children in self._kept:
            if len(numbers) + (node not in numbers) + len(children) > limit:
                break
            numbers |= {node: step.number} | dict.fromkeys(children)
        shown = sum(number is not None for number in numbers.values())
        if shown < self._search.run().expanded:
            title += f"; the first {shown} are shown, cut at {limit} nodes"
        places = {node: place for place, node in enumerate(numbers)}
        informed = self._search.heuristic is not None
        nodes = [
            TreeNode(
                board=tuple(node.board),
                parent=places[node.parent] if node.parent else None,
                move=node.letter,
                number=number,
                cost=f"{node.g} + {node.h:.3g}" if informed else f"g = {node.g}",
                on_path=node in on_path,
            )
            for node, number in numbers.items()
        ]
        return tree_svg(nodes, self._search.spec.size, title)

    def page(self) -> str:
        """A page that plays the expansions, and then the solution."""
        title = self._finish()
        search, result = self._search, self._search.run()
        frames = [
            Frame(step.board, f"Expansion {step.number:,} of {result.expanded:,}", _figures(step))
            for step, _, _ in self._kept
        ]
        if result.moves is not None:
            letters = result.moves[:MAX_FRAMES]
            boards = [search.board, *(b for _, b in play(search.board, search.spec.size, letters))]
            frames += solution_frames(boards, list(letters), len(result.moves))
        if max(result.expanded, result.length or 0) > MAX_FRAMES:
            title += f"; at most {MAX_FRAMES:,} of each are played"
        return player_html(frames, search.spec.size, title)


def _figures(step: Step) -> dict[str, str]:
    distance = "unknown" if step.distance is None else str(step.distance)
    costs = {"g": str(step.g), "h": f"{step.h:g}", "f": f"{step.f:g}", "true distance": distance}
    return costs | {"open": f"{step.open:,}", "closed": f"{step.closed:,}"}
