"""Site crawls, tables and networks, by command and by API, on small input and on 10 and 100 times as much."""

import csv
import gzip
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from analysis.corpus.store import TREES_FOLDER
from benchmarks.harness import SCRATCH, data_parser, module, print_table, python, served_folder, timed
from tests.table.shops import details, things

_FOLDER = SCRATCH / "growth"
_CORPUS = _FOLDER / "corpus"
_API = "import sys, yukari; yukari."
_DOCUMENTS = {"Japanese": ("ja-diet", 13), "English": ("en-fewrel-wiki", 50)}  # and the smallest number of them

Case = tuple[str, int, list[str], list[str]]  # the work, its size, the command and the same call


def _site_cases(site: str, scale: int) -> Iterator[Case]:
    rows = things(100 * scale)
    for number, page in enumerate(details(rows, "table", "bold").values()):
        (_FOLDER / "site" / f"{number}.html").write_text(page, encoding="utf-8")
    with (examples := _FOLDER / "examples.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *([" | ".join(cell) for cell in row.values()] for row in rows[:3])])
    budget = 2 * len(rows)
    yield (
        "Crawling a site",
        len(rows),
        module("yukari", "crawl", site, "--pages", budget, "--corpus", _FOLDER / "other"),
        python(f"{_API}crawl(sys.argv[1], pages={budget}, corpus=sys.argv[2])", site, _CORPUS),
    )
    timed(module("yukari", "search", "shop", "--corpus", _CORPUS))  # which indexes it
    yield (
        "Its table",
        len(rows),
        module("yukari", "table", "--examples", examples, "--offline", "--corpus", _CORPUS, "--format", "json"),
        python(f"{_API}table(sys.argv[1], offline=True, corpus=sys.argv[2])", examples, _CORPUS),
    )


def _network_cases(data: Path, scale: int) -> Iterator[Case]:
    for language, (name, fewest) in _DOCUMENTS.items():
        shutil.rmtree(_CORPUS, ignore_errors=True)
        with gzip.open(data / "relations" / f"{name}.jsonl.gz") as lines:
            documents = list(lines)
        (_FOLDER / "some.jsonl").write_bytes(b"".join(documents[:: 100 // scale][: fewest * scale]))
        timed(module("yukari", "add", _FOLDER / "some.jsonl", "--corpus", _CORPUS))
        yield (
            f"A network, {language}",
            fewest * scale,
            module("yukari", "network", "--corpus", _CORPUS, "--folder", _FOLDER / language / "command"),
            python(f"{_API}network(corpus=sys.argv[1], folder=sys.argv[2])", _CORPUS, _FOLDER / language / "api"),
        )


def _cost(command: list[str]) -> tuple[float, float, float]:
    """Seconds, CPU seconds and megabytes, with no cache to start from."""
    shutil.rmtree(_CORPUS / TREES_FOLDER, ignore_errors=True)
    before = sum(os.times()[2:4])
    timing = timed(command)
    return timing.seconds, sum(os.times()[2:4]) - before, timing.megabytes


def _rows(data: Path) -> Iterator[tuple[object, ...]]:
    for scale in (1, 10, 100):
        shutil.rmtree(_FOLDER, ignore_errors=True)
        (_FOLDER / "site").mkdir(parents=True)
        with served_folder(_FOLDER / "site") as site:
            for cases in (_site_cases(site, scale), _network_cases(data, scale)):
                for work, size, command, call in cases:
                    yield work, f"{size:,}", *_cost(command), *_cost(call)[:2]


def main(data: Path) -> None:
    columns = ("Work", "Pages", "Command, s", "CPU s", "MB", "API, s", "CPU s")
    print_table("Start-up included, with the installed models", columns, _rows(data))


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
