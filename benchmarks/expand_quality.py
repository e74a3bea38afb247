"""Set expansion's quality: every method by language, what each part of `auto` adds, and seeds and rounds."""

import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from analysis.corpus.reader import Corpus
from analysis.evaluate.sets import average_precision
from analysis.expand.options import ExpandOptions
from analysis.expand.rounds import expand_in_rounds
from benchmarks.harness import cached_corpus, data_parser, print_table

TOP = 300
# Each part of `auto`, and what stands in its place to switch it off.
ABLATIONS: dict[str, dict[str, Any]] = {
    "common wrappers": {"lists.CUTTERS": ()},
    "learnt wrappers": {"lists._MOST_WRAPPERS": 0},
    "running text and separators": {"lists.enumeration": lambda *_: [], "lists.splitters_beside": lambda *_: []},
    "lists that span boxes": {"lists._Reader._groups_of": lambda *_: []},
    "tidying": {"tidy._DECORATIONS": ()},
    "trust in a list's form": {
        f"lists.{name}": 0 for name in ("_WHOLE_LINES", "_TABLE_COLUMN", "_LEARNT", "_UNLIKE_NAMES")
    },
    "the doubt of short lists": {"consensus._TOO_SHORT": 0},
    "the seeds' places": {"consensus._STRETCH": 0},
    "the doubt of odd shapes and column titles": {"consensus._ODD_SHAPE": 1, "consensus._COLUMN_TITLE": 1},
    "the best cut of a part": {"table.ListTable.against_best_of_part": lambda _, by_row: 1 + 0 * by_row},
    "company": {"consensus._with_company": lambda scores, _: scores},
    "shared affixes": {"pipeline.affix_list": lambda *_: []},
    "merging by link": {"entities._usual_targets": lambda *_: {}},
}


class Case(NamedTuple):
    category: str
    seeds: list[str]
    gold: list[list[str]]  # each entity's spellings


class Scores(NamedTuple):
    precision: float  # average precision of the ranking
    f1: float  # of the members


def cases(data: Path) -> Iterator[Case]:
    def rows(name: str) -> list[list[str]]:
        return [line.split("\t") for line in (data / "sets" / name).read_text(encoding="utf-8").splitlines() if line]

    for category, *seeds in rows("cases.tsv"):
        yield Case(category, seeds, rows(f"{category}.txt"))


def scored(case: Case, ranked: Sequence[str], members: int = 0) -> Scores:
    """Stricter than the papers: the seeds, and repeats of an entity, count for nothing."""

    def plain(name: str) -> str:
        return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())

    entity_of = {plain(name): number for number, names in enumerate(case.gold) for name in names}
    seen = {entity_of[plain(seed)] for seed in case.seeds}
    wanted = len(case.gold) - len(seen)
    entities, chosen = [], []
    for rank, name in enumerate(ranked[:TOP]):
        entity = entity_of.get(plain(name))
        if entity not in seen:
            seen |= {entity} - {None}
            entities.append(entity)
            chosen += [entity is not None] * (rank < members)
    return Scores(average_precision(entities, wanted), 2 * sum(chosen) / (len(chosen) + wanted))


def measure(folder: Path, data: Path, seeds: int = 3, **options: Any) -> dict[str, Scores]:
    """Mean scores for each language, and for all. Every category has the same number of draws."""
    by_language = defaultdict(list)
    for case in cases(data):
        case = case._replace(seeds=case.seeds[:seeds])
        rows = expand_in_rounds(partial(Corpus, folder), case.seeds, ExpandOptions(top=TOP, **options)).results
        scores = scored(case, [row.name for row in rows], sum(row.member for row in rows))
        by_language[case.category.partition("-")[0]].append(scores)
    by_language["all"] = [scores for language in list(by_language.values()) for scores in language]
    return {
        language: Scores(*map(statistics.mean, zip(*found, strict=True))) for language, found in by_language.items()
    }


def without(part: str, folder: Path, data: Path) -> Scores:
    with ExitStack() as stack:
        for name, value in ABLATIONS[part].items():
            stack.enter_context(patch(f"analysis.expand.{name}", value))
        return measure(folder, data)["all"]


def main(data: Path) -> None:
    folder = cached_corpus(data / "pages")
    methods = {method: measure(folder, data, method=method) for method in ("auto", "bayes", "seal", "synonome")}
    rows = [(name, *(f"{s.precision:.3f} / {s.f1:.3f}" for s in found.values())) for name, found in methods.items()]
    print_table("Methods: MAP / F1", ["method", *methods["auto"]], rows)
    print_table("auto without each part", ["without", "MAP", "F1"], ((p, *without(p, folder, data)) for p in ABLATIONS))
    settings = [(1, 1), (2, 1), (3, 2), (3, 5)]
    steered = ((seeds, rounds, *measure(folder, data, seeds, rounds=rounds)["all"]) for seeds, rounds in settings)
    print_table("Seeds and rounds", ["seeds", "rounds", "MAP", "F1"], steered)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
