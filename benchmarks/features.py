"""Every feature through every interface, on a small corpus, the real pages, and ten times as many."""

import shutil
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from analysis.corpus.store import TREES_FOLDER
from analysis.inputs.readers import read_gold_pairs
from analysis.terminal import say
from benchmarks.harness import SCRATCH, Timing, corpus_folder, data_parser, module, print_table, python, timed
from benchmarks.tenfold import html_files, tenfold_archive

_FOLDER = SCRATCH / "features"
_SMALL_PAGES = 100
_SEEDS = ("Ohio", "Utah", "Maine")
_EXAMPLES = ("--like", "Ohio", "Columbus", "--like", "Utah", "Salt Lake City", "--like", "Maine", "Augusta")
_API = "import sys; from analysis.api import open_corpus; corpus = open_corpus(sys.argv[1]); corpus."
_EACH_PAGE = """
import pathlib, sys, {0}
for path in pathlib.Path(sys.argv[1]).resolve().rglob("*.htm*"):
    {1}
"""
_PEERS = {
    "lxml": _EACH_PAGE.format("lxml.etree as etree", "etree.fromstring(path.read_bytes(), etree.HTMLParser())"),
    "trafilatura": _EACH_PAGE.format("trafilatura", "trafilatura.extract(path.read_bytes())"),
}


def _small_sample(pages: Path) -> Path:
    files, folder = html_files(pages), _FOLDER / "small"
    folder.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(files[:: max(1, len(files) // _SMALL_PAGES)][:_SMALL_PAGES]):
        shutil.copy(path, folder / f"{number}.html")
    return folder


def _commands(corpus: Path, pairs: Path, left: Path, right: Path) -> dict[str, list[str]]:
    at = ("--corpus", corpus)
    yukari, offline = partial(module, "yukari"), (*at, "--offline")
    lists = ("--left", left, "--right", right)
    sides = ("--left-seeds", *_SEEDS, "--right-seeds", "Boston", "Denver", "Seattle")
    return {
        "`analysis.corpus info`": module("analysis.corpus", "info", *at),
        "`analysis.corpus search`": module("analysis.corpus", "search", "京都", *at),
        "`analysis.corpus check`": module("analysis.corpus", "check", *at),
        "`analysis.corpus export`": module("analysis.corpus", "export", _FOLDER / "out.warc.gz", *at),
        "`analysis.expand`": module("analysis.expand", *_SEEDS, *at),
        "`yukari expand`": yukari("expand", *_SEEDS, *offline),
        "API `expand`": python(f"{_API}expand({_SEEDS})", corpus),
        "`analysis.expand -o report.html`": module("analysis.expand", *_SEEDS, *at, "-o", _FOLDER / "report.html"),
        "`analysis.expand --category`": module("analysis.expand", "--category", "US states", *at),
        "`analysis.pairs --like`": module("analysis.pairs", *_EXAMPLES, *at),
        "`analysis.pairs --left --right`": module("analysis.pairs", *lists, *at),
        "`yukari pairs`": yukari("pairs", *lists, *offline),
        "API `pairs`": python(f"{_API}pairs(*sys.argv[2:])", corpus, left, right),
        "`analysis.pairs --types`, ja": module("analysis.pairs", "--types", "person,place", "--lang", "ja", *at),
        "`yukari network`, no sides, ja": yukari("network", "--lang", "ja", "--folder", _FOLDER / "whole", *offline),
        "`analysis.cluster`": module("analysis.cluster", pairs, *at),
        "`yukari cluster`": yukari("cluster", pairs, *offline),
        "API `cluster`": python(f"{_API}cluster(sys.argv[2])", corpus, pairs),
        "`yukari network`": yukari("network", *sides, "--folder", _FOLDER / "network", *offline),
    }


def _pair_files(data: Path) -> list[Path]:
    """The pairs of the small gold tables, and each side of them."""
    tables = [read_gold_pairs(path) for path in sorted((data / "relations").glob("*.tsv"))]
    pairs = [pair for table in tables if len(table) < 1000 for pair in table]
    columns = {"pairs": map("\t".join, pairs), "left": (a for a, _ in pairs), "right": (b for _, b in pairs)}
    for name, lines in columns.items():
        (_FOLDER / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
    return [_FOLDER / f"{name}.txt" for name in columns]


def _start_up() -> None:
    commands = {
        "`python -c 'import numpy'`": python("import numpy"),
        "`yukari --help`": module("yukari", "--help"),
    }
    for name in ("corpus", "expand", "cluster", "pairs", "evaluate"):
        commands[f"`analysis.{name} --help`"] = module(f"analysis.{name}", "--help")
    commands["`yukari demo`"] = module("yukari", "demo", "--folder", _FOLDER / "demo")
    fresh = partial(shutil.rmtree, _FOLDER / "demo", ignore_errors=True)
    seconds = {name: timed(command, runs=5, before=fresh).seconds for name, command in commands.items()}
    floor = next(iter(seconds.values()))
    print_table("Start-up", ("Command", "Seconds", "Times the first"), ((n, s, s / floor) for n, s in seconds.items()))


def _measure(source: Path, files: list[Path], runs: int) -> dict[str, Timing]:
    corpus = corpus_folder(source)
    add = module("analysis.corpus", "add", source, "--corpus", corpus)
    timings = {"`analysis.corpus add`": timed(add, runs, partial(shutil.rmtree, corpus, ignore_errors=True))}
    no_kept_trees = partial(shutil.rmtree, corpus / TREES_FOLDER, ignore_errors=True)
    for name, command in _commands(corpus, *files).items():
        first = timed(command, 1, no_kept_trees)
        say(f"{source.name}, {name}: {first.seconds:.2f} s, {first.megabytes:.0f} MB")
        timings[name] = timed(command, 5, no_kept_trees) if first.seconds < 1 else first
    return timings


def main(data: Path) -> None:
    small, pages = _small_sample(data / "pages"), data / "pages"
    _start_up()
    files = _pair_files(data)
    sources = ((small, 3), (pages, 3), (tenfold_archive(pages), 1))
    sizes = [_measure(source, files, runs) for source, runs in sources]
    print_table(
        f"Seconds, and peak MB, on {_SMALL_PAGES} pages, {len(html_files(pages)):,} pages and ten times as many",
        ("Command", "Small", "MB", "Real", "MB", "Tenfold", "MB", "Tenfold / real"),
        (
            (name, *(figure for size in sizes for figure in size[name][:2]), sizes[2][name][0] / sizes[1][name][0])
            for name in sizes[0]
        ),
    )
    ours, rows = sizes[1]["`analysis.corpus add`"], []
    for name, code in _PEERS.items():
        if find_spec(name):
            peer = timed(python(code, pages), runs=3 if name == "lxml" else 1)
            rows.append((name, peer.seconds, peer.megabytes, ours.seconds / peer.seconds))
        else:
            rows.append((name, "not installed", "", ""))
    print_table("Peers of `add` on the real pages, in one process", ("Peer", "Seconds", "MB", "`add` / peer"), rows)
    shutil.rmtree(_FOLDER)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
