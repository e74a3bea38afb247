"""Sets and tables from Debian's HTML manuals, which anyone can install. It needs no DATA folder.

apt-get install apache2-doc debian-reference-ja postgresql-doc python3-doc
"""

import shutil
import time
from statistics import fmean, median

from analysis.api import Collection, open_corpus
from benchmarks.harness import SCRATCH, print_table
from tests.quality import manuals
from tests.quality import test_floors as floors


def _sets(corpus: Collection, method: str) -> tuple[float, ...]:
    """MAP, the members' F1, and the median and the slowest query in milliseconds."""
    scores, times = [], []
    for gold, *_ in floors.FROM_SEEDS:
        members = gold()
        for seeds in (floors.spread(members, 3, shift) for shift in range(floors.DRAWS)):
            started = time.perf_counter()
            found = corpus.expand(seeds, top=floors.TOP, method=method, encoder="none")
            times.append(1000 * (time.perf_counter() - started))
            scores.append(floors.scores(floors.names(found), members, seeds))
    return *map(fmean, zip(*scores, strict=True)), median(times), max(times)


def _table(corpus: Collection, rows: list[dict[str, str]]) -> tuple[int, int, float, float]:
    started = time.perf_counter()
    table = corpus.table(rows[3 :: len(rows) // 3][:3])
    seconds = time.perf_counter() - started
    found = {tuple(", ".join(row.values(column)) for column in rows[0]) for row in table.rows}
    return len(rows), len(found), fmean(tuple(row.values()) in found for row in rows), seconds


def main(_data: object = None) -> None:
    folder, pages = SCRATCH / "manuals", manuals.all_files()
    shutil.rmtree(folder, ignore_errors=True)
    corpus, started = open_corpus(folder), time.perf_counter()
    corpus.add(pages)
    print(f"Added and indexed {len(pages):,} pages in {time.perf_counter() - started:.1f} s.")
    print_table(
        f"{len(floors.FROM_SEEDS)} sets from three seeds, {floors.DRAWS} draws each",
        ("Method", "MAP", "F1", "Median ms", "Slowest ms"),
        ((method, *_sets(corpus, method)) for method in ("auto", "seal", "synonome")),
    )
    print_table(
        "Tables from three rows",
        ("Table", "Gold rows", "Rows found", "Share of the gold rows found whole", "Seconds"),
        ((gold.__name__, *_table(corpus, gold())) for gold, _ in floors.TABLES),
    )


if __name__ == "__main__":
    main()
