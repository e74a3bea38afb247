"""Set expansion's speed: beside `import numpy`, beside autoscraper, on ten times the pages, and on one huge page."""

import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from analysis.corpus.entries import source_of
from analysis.corpus.importing import add_files
from analysis.corpus.reader import Corpus
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from benchmarks.expand_quality import TOP, Case, cases, scored
from benchmarks.harness import cached_corpus, data_parser, module, print_table, python, timed
from benchmarks.tenfold import tenfold_archive

_OPTIONS = ExpandOptions(top=TOP)
# Both programs get this many pages a query: those that hold most of the seeds.
_SHARED_PAGES = 20


def seconds_for(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def first_draws(data: Path) -> list[Case]:
    return list({case.category: case for case in reversed(list(cases(data)))}.values())


def query_times(folder: Path, data: Path) -> tuple[float, float, float]:
    """Milliseconds: the median and the slowest query in a running process, and the median whole command."""
    with Corpus(folder) as corpus:
        inside = [seconds_for(partial(expand, corpus, case.seeds, _OPTIONS)) for case in cases(data)]
    words = ("--corpus", folder, "--top", TOP, "--format", "json")
    whole = [timed(module("analysis.expand", *case.seeds, *words)).seconds for case in first_draws(data)]
    return 1000 * statistics.median(inside), 1000 * max(inside), 1000 * statistics.median(whole)


def autoscraper_ranking(sources: list[str], seeds: list[str]) -> list[str]:
    """Learn rules from the seeds on each page, extract with them there, and rank by the number of pages."""
    from autoscraper import AutoScraper

    votes: Counter[str] = Counter()
    for source in sources:
        votes.update(dict.fromkeys(AutoScraper().build(html=source, wanted_list=seeds), 1))
    return [name for name, _ in votes.most_common()]


def corpus_of(sources: list[str], folder: Path) -> Corpus:
    for number, source in enumerate(sources):
        (folder / f"{number}.html").write_text(source, encoding="utf-8")
    add_files([folder], str(folder / "corpus"), encoding="utf-8")
    return Corpus(folder / "corpus")


def beside_autoscraper(folder: Path, data: Path) -> None:
    theirs, ours, indexing, their_precision, our_precision = [], [], [], [], []
    for case in first_draws(data):
        with Corpus(folder) as corpus:
            held = Counter(page_id for seed in case.seeds for page_id in corpus.candidates(seed))
            chosen = sorted(corpus.in_url_order(held), key=lambda page_id: -held[page_id])[:_SHARED_PAGES]
            sources = [source_of(corpus.fetch(page_id)) for page_id in chosen]
        with tempfile.TemporaryDirectory() as scratch:
            started = time.perf_counter()
            ranked = autoscraper_ranking(sources, case.seeds)
            scraped = time.perf_counter()
            with corpus_of(sources, Path(scratch)) as corpus:
                indexed = time.perf_counter()
                rows = expand(corpus, case.seeds, _OPTIONS).results
                ours.append(time.perf_counter() - indexed)
        theirs.append(scraped - started)
        indexing.append(indexed - scraped)
        their_precision.append(scored(case, ranked).precision)
        our_precision.append(scored(case, [row.name for row in rows]).precision)
    mean = statistics.mean
    table = [
        ("autoscraper", mean(theirs), 1.0, mean(their_precision)),
        ("`auto`", mean(ours), mean(theirs) / mean(ours), mean(our_precision)),
        ("`auto`, storing and indexing included", total := mean(ours) + mean(indexing), mean(theirs) / total, ""),
    ]
    print_table(f"On the same {_SHARED_PAGES} pages a query", ["program", "seconds", "times faster", "MAP"], table)


def huge_page_times(items: int) -> list[float]:
    """One list, in which every tenth item is a seed."""
    seeds = ["Mercury", "Venus", "Earth"]
    names = (f"Item {number}" if number % 10 else seeds[number % 3] for number in range(items))
    page = "<ul>" + "".join(f"<li>{name}</li>" for name in names)
    with tempfile.TemporaryDirectory() as scratch, corpus_of([page], Path(scratch)) as corpus:
        methods = (ExpandOptions(top=TOP, method=method) for method in ("auto", "synonome"))
        return [seconds_for(partial(expand, corpus, seeds, options)) for options in methods]


def main(data: Path) -> None:
    folder = cached_corpus(data / "pages")
    numpy = 1000 * timed(python("import numpy"), runs=9).seconds
    once, tenfold = (query_times(f, data) for f in (folder, cached_corpus(tenfold_archive(data / "pages"))))
    print_table(
        f"Queries, in milliseconds (`import numpy` takes {numpy:.0f})",
        ["corpus", "median in a process", "slowest", "whole command", "times `import numpy`"],
        [
            ("the pages", *once, once[-1] / numpy),
            ("ten times as many", *tenfold, tenfold[-1] / numpy),
            ("ratio", *(large / small for small, large in zip(once, tenfold, strict=True)), ""),
        ],
    )
    sizes = ((f"{items:,}", *huge_page_times(items)) for items in (5_000, 50_000, 500_000))
    print_table("One huge list, in seconds", ["items", "auto", "synonome"], sizes)
    # With a newer Beautiful Soup it runs, but extracts nothing.
    if find_spec("autoscraper") and autoscraper_ranking(["<ul><li>A</li><li>B</li></ul>"], ["A"]):
        beside_autoscraper(folder, data)
    else:
        print("\nTo compare with autoscraper: pip install autoscraper 'beautifulsoup4<4.13'")


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
