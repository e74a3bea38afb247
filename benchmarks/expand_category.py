"""Expansion from a category's name: quality and speed, and the names suggested for sets."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from analysis.corpus.reader import Corpus
from analysis.expand import pipeline
from analysis.expand.options import ExpandOptions
from benchmarks.expand_quality import TOP, Case, cases, scored
from benchmarks.harness import cached_corpus, data_parser, print_table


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


def suggestions(corpus: Corpus, data: Path) -> Iterator[tuple[str, str]]:
    """For each category's first draw of seeds: its name, and the suggested one."""
    first_draws = {case.category: case.seeds for case in reversed(list(cases(data)))}
    for name, case in named_cases(data):
        yield name, pipeline.expand(corpus, first_draws[case.category]).category


def main(data: Path) -> None:
    with Corpus(cached_corpus(data / "pages")) as corpus:
        print_table("By name", ["MAP", "F1", "median s", "slowest s"], [measure(corpus, data)])
        print_table("Suggested names", ["category", "suggested"], suggestions(corpus, data))


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
