"""The examples in the README and docs, run as they are printed. `...` matches any text."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_console(block, cli):
    """`cat FILE` makes the file that it shows."""
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, shown = example.split("\n", 1)
        if command.startswith("cat "):
            Path(command[4:]).write_text(shown, "utf-8")
            continue
        result = None
        for stage in command.split(" | "):
            program, *words = shlex.split(stage)
            assert program == "tilebase"
            result = cli(*words, stdin=result and result.stdout)
        matches = doctest.OutputChecker().check_output(shown, result.output, doctest.ELLIPSIS)
        assert matches, f"$ {command}\n{result.output}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "(?:console|pycon)")],
    ids=lambda page: page.name,
)
def test_examples_print_what_they_show(page, cli, empty_cache, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for block in blocks(page, "console"):
        run_console(block, cli)
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / (path or page.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.M)
        assert not anchor or anchor in [h.lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(("command", "name"), [("query", "strip.svg"), ("search", "tree.svg")])
def test_the_pictures_are_current(command, name, cli):
    cli(command, "283164705", "--goal", "spiral", "--picture", name)
    assert Path(name).read_text("utf-8") == (ROOT / "docs" / name).read_text("utf-8")
