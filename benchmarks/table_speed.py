"""CPU time a page for `table` beside autoscraper, over DATA/sites; and the memory that a very large site takes.

Both programs run in one process and learn from each site's first three pages. `--only-speed` leaves out the large site.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from analysis import workers
from analysis.corpus.importing import add_files
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import Store
from analysis.templates.extractor import extract
from analysis.templates.teaching import learn_extractors
from analysis.text.decode import decode
from benchmarks.harness import data_parser
from benchmarks.table_quality import examples_from, gold_of, page_names, sites_in

MANY_PAGES = 100_000


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def beside_autoscraper(site: Path, folder: Path) -> dict[str, float]:
    """Seconds for each step."""
    from autoscraper import AutoScraper

    pages, rows = site / "pages", examples_from(gold_of(site), page_names(site)[:3])
    add_files([str(min(pages.iterdir()))], str(folder / "imports"), None, None)  # neither side pays for those
    _, indexing = timed(lambda: add_files([str(pages)], str(folder), None, None))
    with Corpus(folder) as corpus:
        taught, learning = timed(lambda: next(learn_extractors(corpus, rows)))
        _, reading = timed(lambda: list(extract(corpus, taught.extractor)))
        urls = corpus.urls(corpus.page_ids()).values()
    texts = {url: decode(Path(url2pathname(urlsplit(url).path)).read_bytes(), None) for url in urls}
    scraper = AutoScraper()

    def build() -> None:
        for example in taught.examples:
            wanted = {column: list(values) for column, values in example.row.items() if values}
            scraper.build(html=texts[example.spotter.nodes.page.url], wanted_dict=wanted, update=True)
        # One rule a column, as a user would keep, which is also the least work for it.
        scraper.keep_rules(list({rule["alias"]: rule["stack_id"] for rule in scraper.stack_list}.values()))

    _, their_learning = timed(build)
    _, theirs = timed(lambda: [scraper.get_result_similar(html=text, group_by_alias=True) for text in texts.values()])
    seconds = {"autoscraper": theirs, "Yukari, indexed": reading, "Yukari, with indexing": reading + indexing}
    return seconds | {"our learning": learning, "their learning": their_learning}


def speed(data: Path) -> None:
    workers._SECONDS_BEFORE_POOL = workers._SECONDS_TO_JUDGE_PACE = float("inf")
    workers.collect_garbage_less_often()
    sites, runs = sites_in(data), []
    for site in sites:
        with tempfile.TemporaryDirectory() as folder:
            runs.append(beside_autoscraper(site, Path(folder)))
    total = {step: sum(run[step] for run in runs) for step in runs[0]}
    pages = sum(len(page_names(site)) for site in sites)
    print(f"| {pages:,} pages | CPU ms a page | Times faster | On the worst site |\n|---|---|---|---|")
    for step in list(total)[:3]:
        worst = min(run["autoscraper"] / run[step] for run in runs)
        print(f"| {step} | {1000 * total[step] / pages:.1f} | {total['autoscraper'] / total[step]:.1f} | {worst:.1f} |")
    ours, theirs = (total[step] / len(sites) for step in ("our learning", "their learning"))
    print(f"\nLearning takes {ours:.2f} s a site; autoscraper's takes {theirs:.2f} s.")


def generated(number: int) -> dict[str, str]:
    return {
        "name": f"Thing {number}",
        "Maker": f"Works {number % 977}",
        "Town": f"Town{number % 89}",
        "Phone": f"03-{number * 7919 % 10**6:06}",
        "Price": f"${number % 1013}.50",
    }


def many(count: int, folder: Path) -> None:
    with Store(folder / "corpus", create=True) as store, store.transaction():
        for number in range(count):
            (_, name), *fields = generated(number).items()
            table = "".join(f"<tr><th>{label}<td>{value}" for label, value in fields)
            html = f"<title>{name}</title><h1>{name}</h1><table>{table}</table><p>Sold here since the start."
            url = f"https://shop.example/{number}"
            store.add_fetch(Fetch(url, url, 1.7e9, 200, (("Content-Type", "text/html"),), body=Body.of(html.encode())))
    lines = [generated(0), *(generated(number).values() for number in (11, 222, count - 1))]
    (folder / "examples.csv").write_text("".join(",".join(line) + "\n" for line in lines))
    command = [sys.executable, "-m", "analysis.table", "--examples", "examples.csv", "-o", "all.csv", "-o", "all.json"]
    subprocess.run(command, cwd=folder, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"With indexing: {used.ru_utime + used.ru_stime:.0f} CPU s; the largest process took {used.ru_maxrss >> 10} MB"
    )


def main(data: Path) -> None:
    speed(data)
    with tempfile.TemporaryDirectory() as folder:
        many(MANY_PAGES, Path(folder))


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--only-speed", action="store_true")
    arguments = parser.parse_args()
    (speed if arguments.only_speed else main)(arguments.data)
