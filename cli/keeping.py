"""The commands that look after tables: `build-db`, `verify` and `cache`."""

import os
from contextlib import suppress
from time import perf_counter

import click

from ..data import DamagedTableError, MissingTableError, Spec, TableError, make_spec
from ..data.cache import cache_folder, cache_path, cached_spec, cached_tables
from ..data.files import clear_litter
from ..data.reader import read_store
from ..puzzle import format_board
from ..puzzle.board import read_size
from ..puzzle.errors import plural
from . import options
from .console import Bar, aligned, tell, write, write_json


@click.command("build-db")
@options.which_table
@click.option("--force", is_flag=True, help="Rebuild, replacing whatever file is there.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="Threads. [default: every core]")
@options.format_option()
def build_db(which: options.Which, force: bool, jobs: int | None, form: str) -> None:
    """Build a table, in the cache or in --db FILE.

    Tables of up to 10 cells are also built on first use. One of 12 cells takes 479 MB.

    \b
    Examples:
      tilebase build-db --size 3x4
      tilebase build-db --goal spiral --db spiral.h5
    """
    started = perf_counter()
    held = None
    with suppress(TableError):
        held = read_store(which.db).spec if which.db else None
    spec = make_spec(which.size, which.goal, which.metric, held)
    path, spec = (
        (os.path.abspath(which.db), spec) if which.db else (cache_path(spec), cached_spec(spec))
    )
    clear_litter(os.path.dirname(path))
    if built := force or not _is_there(path, spec, is_named=bool(which.db)):
        from ..builder import build_file

        build_file(path, spec, jobs=jobs, progress=Bar())
    histogram, seconds = read_store(path).histogram, perf_counter() - started
    states, depth, length = sum(histogram), len(histogram) - 1, os.path.getsize(path)
    if form == "json":
        facts = {"states": states, "depth": depth, "seconds": seconds, "bytes": length}
        write_json(**_described(spec), built=built, **facts, path=path)
    else:
        facts_text = f"{states:,} states, depth {depth}, {seconds:.2f} s, {_megabytes(length)}"
        write([f"{'built' if built else 'already built:'} the {spec}", f"{facts_text}, {path}"])


def _is_there(path: str, spec: Spec, is_named: bool) -> bool:
    """Whether this very table is there, whole. Another file that the user named is an error."""
    try:
        store = read_store(path)
        if store.spec != spec:
            raise DamagedTableError(f"{path} holds the {store.spec}")
        store.check_all()
    except MissingTableError:
        return False
    except DamagedTableError as error:
        if is_named:
            raise TableError(f"{error}; --force replaces it") from None
        tell(f"{error}; rebuilding it")
        return False
    return True


def _described(spec: Spec) -> dict[str, str]:
    return {
        "size": str(spec.size),
        "goal": format_board(spec.goal, spec.size),
        "metric": spec.metric,
    }


def _megabytes(length: int) -> str:
    return f"{length / 1e6:,.1f} MB" if length > 1e6 else f"{length / 1e3:,.0f} kB"


@click.command()
@options.which_table
@options.format_option()
def verify(which: options.Which, form: str) -> None:
    """Check a table's checksums, then prove its contents.

    \b
    Example:
      tilebase verify --db spiral.h5
    """
    shelf = which.shelf()
    shelf.repair = False
    table = shelf.table(shelf.spec())
    table.verify(progress=Bar(delay=0.2))
    if form == "json":
        write_json(**_described(table.spec), ok=True, states=table.size.states, path=table.path)
    else:
        proved = f"all {table.size.states:,} distances and parent moves are proved"
        write([f"ok: {table.path or 'the table in memory'}", f"{table.spec}: {proved}"])


@click.command()
@click.option("--clear", is_flag=True, help="Remove the listed tables, and nothing else.")
@options.which_table
@options.format_option()
def cache(clear: bool, which: options.Which, form: str) -> None:
    """List the cached tables, or remove them.

    --size, --goal, --metric and --db narrow the list.

    \b
    Examples:
      tilebase cache
      tilebase cache --size 3x4 --clear
    """
    clear_litter(cache_folder())
    lengths = {path: os.path.getsize(path) for path in cached_tables() if _is_meant(path, which)}
    for path in lengths if clear else []:
        try:
            os.remove(path)
        except OSError as error:
            raise TableError(f"cannot remove {path}: {error.strerror}") from error
    if form == "json":
        for path, length in lengths.items():
            write_json(name=os.path.basename(path), bytes=length, path=path, removed=clear)
        return
    rows = [[os.path.basename(path), _megabytes(length)] for path, length in lengths.items()]
    total = f"{plural(len(rows), 'table')}, {_megabytes(sum(lengths.values()))}"
    write(
        [*aligned(rows, left=1), f"{total}, {'removed from' if clear else 'in'} {cache_folder()}"]
    )


def _is_meant(path: str, which: options.Which) -> bool:
    size, _, metric = os.path.basename(path).removesuffix(".h5").split("-")
    if which.goal:
        return path == cache_path(make_spec(which.size, which.goal, which.metric or metric))
    same_size = not which.size or str(read_size(which.size)) == size
    same_file = not which.db or os.path.abspath(which.db) == path
    return same_size and same_file and which.metric in (None, metric)
