"""Expansion from a category's name: quality, what each part adds, and speed; and the names suggested for sets."""

import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from analysis.corpus.reader import Corpus
from analysis.expand import pipeline
from analysis.expand.category.naming import suggested_name
from analysis.expand.options import ExpandOptions
from benchmarks.expand_quality import TOP, Case, cases, scored
from benchmarks.harness import cached_corpus, data_parser, print_table

# Each part, and what stands in its place to switch it off.
ABLATIONS: dict[str, tuple[str, Any]] = {
    "layout": ("laid_out", lambda *_: ()),
    "sentence patterns": ("told", lambda *_: ()),
    "names built on the category's": ("compounds", lambda *_: ()),
    "agreement between pages": ("_OWN_POWER", 1),
    "the check in the index": ("_association", lambda *_: 1),
}


def named_cases(data: Path) -> Iterator[tuple[str, Case]]:
    """Each category's name, from sets/names.tsv, with its members and no seeds."""

    def rows(name: str) -> list[list[str]]:
        return [line.split("\t") for line in (data / "sets" / name).read_text(encoding="utf-8").splitlines() if line]

    for category, name in rows("names.tsv"):
        yield name, Case(category, [], rows(f"{category}.txt"))


def measure(corpus: Corpus, data: Path) -> tuple[float, ...]:
    """MAP, F1, and the median and the longest time in seconds."""
    scores, seconds = [], []
    for name, case in named_cases(data):
        started = time.perf_counter()
        rows = pipeline.expand(corpus, [], ExpandOptions(top=TOP, category=name)).results
        seconds.append(time.perf_counter() - started)
        scores.append(scored(case, [row.name for row in rows], sum(row.member for row in rows)))
    return *map(statistics.mean, zip(*scores, strict=True)), statistics.median(seconds), max(seconds)


def suggestions(corpus: Corpus, data: Path) -> Iterator[tuple[str, str, float]]:
    """For each category's first draw of seeds: its name, the suggested one, and the milliseconds that took."""
    spent = []

    def clocked(function: Callable[..., str]) -> Callable[..., str]:
        def call(*arguments: object) -> str:
            started = time.perf_counter()
            name = function(*arguments)
            spent.append(1000 * (time.perf_counter() - started))
            return name

        return call

    first_draws = {case.category: case.seeds for case in reversed(list(cases(data)))}
    with patch.object(pipeline, "suggested_name", clocked(suggested_name)):
        for name, case in named_cases(data):
            spent[:] = [0.0]
            yield name, pipeline.expand(corpus, first_draws[case.category]).category, spent[-1]


def main(data: Path) -> None:
    with Corpus(cached_corpus(data / "pages")) as corpus:
        rows = [("nothing", *measure(corpus, data))]
        for part, (name, value) in ABLATIONS.items():
            with patch(f"analysis.expand.category.proposing.{name}", value):
                rows.append((part, *measure(corpus, data)))
        print_table("By name", ["without", "MAP", "F1", "median s", "slowest s"], rows)
        print_table("Suggested names", ["category", "suggested", "ms"], suggestions(corpus, data))


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
