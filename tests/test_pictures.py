import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright
from tilebase.draw import svg
from tilebase.query import solve

SPIRAL = ["283164705", "--goal", "spiral"]
HOSTILE = "</script><b>&x"


def drawn_boards(picture):
    """Each board's tiles, its marked tiles, and whether it is bold."""
    for group in ElementTree.fromstring(picture).iterfind("{*}g"):
        fills = [box.get("fill") for box in group.iterfind("{*}rect")]
        tiles = [text.text for text in group.iterfind("{*}text")]
        marked = [
            t for t, fill in zip(tiles, fills[-len(tiles) :], strict=True) if fill == svg.MOVED
        ]
        yield "".join(tiles), "".join(marked), fills[0] == svg.ACCENT


def test_the_strip_marks_each_moved_tile(cli):
    cli("query", *SPIRAL, "--picture", "strip.svg")
    picture = Path("strip.svg").read_text("utf-8")
    assert [marked for _, marked, _ in drawn_boards(picture)] == ["", "6", "8", "2", "1", "8"]
    assert picture == solve("283164705", goal="spiral")._repr_svg_()


@pytest.mark.parametrize(
    ("algorithm", "bold"), [("astar", 6), ("idastar", 6), ("bidirectional", 7)]
)
def test_the_tree_has_the_solution_in_bold(algorithm, bold, cli):
    cli("search", *SPIRAL, "--algorithm", algorithm, "--picture", "tree.svg")
    boards = list(drawn_boards(Path("tree.svg").read_text("utf-8")))
    path = {
        "".join(str(t) for t in board if t) for board in solve(*SPIRAL[:1], goal="spiral").boards()
    }
    assert sum(is_bold for _, _, is_bold in boards) == bold
    assert {tiles for tiles, _, is_bold in boards if is_bold} == path


def test_a_large_tree_is_cut_and_says_so(cli):
    cli("search", "867254301", "--picture", "tree.svg", "--picture-nodes", 25)
    picture = Path("tree.svg").read_text("utf-8")
    assert 22 <= len(list(drawn_boards(picture))) <= 25
    assert "cut at 25 nodes" in picture


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def opened(browser, name):
    page = browser.new_page(reduced_motion="reduce")
    page.goto(Path(name).resolve().as_uri())
    return page


def board_on_screen(page):
    frame, cells = page.locator("#board").bounding_box(), ["0"] * 9
    for tile in page.locator(".tile").all():
        box = tile.bounding_box()
        row, column = (round((box[axis] - frame[axis]) / box["width"]) for axis in "yx")
        cells[row * 3 + column] = tile.inner_text()
    return "".join(cells)


def test_the_page_plays_a_solution(browser, cli):
    cli("query", *SPIRAL, "--picture", "play.html")
    assert "http" not in Path("play.html").read_text("utf-8")
    page = opened(browser, "play.html")
    page.clock.install()
    assert board_on_screen(page) == "283164705"
    page.click("#forward")
    assert (board_on_screen(page), page.inner_text(".moved")) == ("283104765", "6")
    page.keyboard.press("ArrowRight")
    assert board_on_screen(page) == "203184765"
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    page.click("#back")
    assert board_on_screen(page) == "283164705"
    page.click("#play")
    page.clock.run_for(700)
    page.click("#play")
    paused = page.inner_text("#caption")
    page.clock.run_for(5000)
    assert page.inner_text("#caption") == paused != "Start"
    page.click("#play")
    page.clock.run_for(5000)
    assert board_on_screen(page) == "123804765"
    expect(page.locator("#play")).to_have_text("Play")


def test_the_page_plays_a_search_and_keeps_names_as_text(browser, cli):
    Path("mine.py").write_text(f"globals()[{HOSTILE!r}] = lambda board: 0")
    for name in "play.html", "tree.svg":
        cli("search", *SPIRAL, "--heuristic", f"mine.py:{HOSTILE}", "--picture", name)
    assert HOSTILE in ElementTree.parse("tree.svg").findtext("{*}title")
    page = opened(browser, "play.html")
    assert HOSTILE in page.inner_text("h1")
    page.keyboard.press("ArrowRight")
    names, values = (page.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
    expected = {"g": "1", "h": "0", "f": "1", "true distance": "6", "open": "3", "closed": "2"}
    assert dict(zip(names, values, strict=True)) == expected
    page.keyboard.press("End")
    assert board_on_screen(page) == "123804765"
