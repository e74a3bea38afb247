"""How well `table` gives each site's gold fields: from three example pages, from other draws of them, and from none.

DATA/sites/NAME has pages/ and gold.tsv, with a header and then a page, a field and a value a line.
"""

import random
import re
import tempfile
import unicodedata
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from analysis.api import Table, open_corpus
from benchmarks.harness import data_parser

Gold = dict[str, dict[str, list[str]]]  # by field and page

DRAWS = 3


def sites_in(data: Path) -> list[Path]:
    return sorted(path.parent for path in data.glob("sites/*/gold.tsv"))


def gold_of(site: Path) -> Gold:
    gold: Gold = defaultdict(lambda: defaultdict(list))
    for line in (site / "gold.tsv").read_text(encoding="utf-8").split("\n")[1:-1]:
        page, field, value = line.split("\t")
        gold[field][page].append(value)
    return gold


def page_names(site: Path) -> list[str]:
    return sorted(path.name for path in (site / "pages").iterdir())


def examples_from(gold: Gold, pages: list[str]) -> list[dict[str, list[str]]]:
    fields = [field for field in gold if any(page in gold[field] for page in pages)]
    return [{field: gold[field].get(page, []) for field in fields} for page in pages]


def _key(value: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", value).casefold())


def field_scores(table: Table, gold: Gold, taught: list[str]) -> list[float]:
    """Each field's F1 on the other pages. With no examples, a field takes the best column."""
    found = defaultdict(set)
    for row in table.rows:
        if (page := row.url.rpartition("/")[2]) not in taught:
            for column in row.cells:
                found[column] |= {(page, key) for key in map(_key, row.values(column)) if key}
    scores = []
    for field in examples_from(gold, taught)[0] if taught else gold:
        wanted = {(p, key) for p, values in gold[field].items() for key in map(_key, values) if key and p not in taught}
        columns = [found[field]] if taught else list(found.values())
        if wanted:
            scores.append(max((2 * len(got & wanted) / (len(got) + len(wanted)) for got in columns), default=0))
    return scores


def main(data: Path) -> None:
    scores: dict[str, list[float]] = defaultdict(list)
    for site in sites_in(data):
        gold, pages = gold_of(site), page_names(site)
        trials = [("The first three pages", pages[:3]), ("None", [])]
        trials += [("Three pages at random", random.Random(draw).sample(pages, 3)) for draw in range(DRAWS)]
        trials += [("Two pages at random", random.Random(DRAWS).sample(pages, 2))]
        with tempfile.TemporaryDirectory() as folder:
            corpus = open_corpus(folder)
            corpus.add(site / "pages")
            for name, taught in trials:
                scores[name] += field_scores(
                    corpus.table(examples_from(gold, taught) if taught else None), gold, taught
                )
    print("| Examples | Mean F1 of the fields |\n|---|---|")
    for name, values in scores.items():
        print(f"| {name} | {fmean(values):.3f} |")


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
