"""The pieces that every SVG picture is made of."""

from html import escape

from ..puzzle import Board, Size

_STYLE = (
    ".tilebase text{font-family:system-ui,sans-serif;text-anchor:middle;fill:#1f2933}"
    ".tilebase .left{text-anchor:start}.tilebase .light{fill:#fff}"
)
TILE, MOVED, FRAME, ACCENT = "#f7f3e8", "#f5b041", "#9aa5b1", "#1b4f8f"


def document(width: float, height: float, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="tilebase" role="img" width="{width:g}" '
        f'height="{height:g}" viewBox="0 0 {width:g} {height:g}"><title>{_safe(title)}</title>'
        f'<style>{_STYLE}</style><rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _safe(words: str) -> str:
    """XML has no way to write most control characters."""
    return escape("".join(filter(str.isprintable, words)))


def text(x: float, y: float, words: str, height: float, style: str = "") -> str:
    """Centred on the point, unless `style` is `left`."""
    kind = f' class="{style}"' if style else ""
    place = f'x="{x:g}" y="{y + height * 0.35:g}" font-size="{height:g}"'
    return f"<text {place}{kind}>{_safe(words)}</text>"


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="2" fill="{fill}"/>'


def moved_tiles(before: Board, after: Board) -> set[int]:
    return {tile for tile, was in zip(after, before, strict=True) if tile != was} - {0}


def board(
    x: float, y: float, tiles: Board, size: Size, side: int, moved: set[int], bold: bool = False
) -> str:
    """A board with its top left corner at the point, and tiles `side` wide."""
    rim = 4 if bold else 1
    width, height = size.columns * side + 2 * rim, size.rows * side + 2 * rim
    parts = [box(x - rim, y - rim, width, height, ACCENT if bold else FRAME)]
    if bold:
        parts.append(box(x, y, size.columns * side, size.rows * side, FRAME))
    for cell, tile in enumerate(tiles):
        left, top = x + cell % size.columns * side, y + cell // size.columns * side
        if tile:
            fill = MOVED if tile in moved else TILE
            parts.append(box(left + 0.5, top + 0.5, side - 1, side - 1, fill))
            parts.append(text(left + side / 2, top + side / 2, str(tile), side * 0.62))
    return f"<g>{''.join(parts)}</g>"
