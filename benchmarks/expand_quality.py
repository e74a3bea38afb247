"""Set expansion's quality: every method by language, what each part of `auto` adds, and seeds and rounds."""

import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from analysis.corpus.reader import Corpus
from analysis.evaluate.sets import average_precision
from analysis.expand.affixes import affix_list
from analysis.expand.methods import METHODS
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import ranked_results
from analysis.expand.query import query_of
from analysis.expand.rounds import expand_in_rounds
from analysis.ranking.parameters import FITTED, Parameters
from analysis.ranking.records import Form, PageLists
from analysis.ranking.table import ListTable
from analysis.records.given import NO_REVIEW
from benchmarks.harness import cached_corpus, data_parser, print_table

TOP = 300
KINDS_OF_LIST: dict[str, Callable[[Form], object]] = {
    "learnt wrappers": lambda form: form.learnt,
    "lists within a line": lambda form: form.within_a_line,
    "lists under several titles": lambda form: form.log_titles,
    "marked parts of lists": lambda form: form.part,
    "shared affixes": lambda form: form.shared_affix,
}
WITHOUT_A_PARAMETER = {
    "the prior from a list's form": replace(FITTED, form=Form()),
    "the doubt of short lists": replace(FITTED, standing=FITTED.standing._replace(inverse_size=0, only_seeds=0)),
    "the seeds' places": replace(FITTED, stretch=0),
    "the doubt of odd shapes and first rows": replace(FITTED, odd_shape=1, first_row=1),
    "co-occurrence": replace(FITTED, cooccurrence=0),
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


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def scored(case: Case, ranked: Sequence[str], members: int = 0) -> Scores:
    """Stricter than the papers: the seeds, and repeats of an entity, count for nothing."""
    entity_of = {plain(name): number for number, names in enumerate(case.gold) for name in names}
    seen = {entity_of[plain(seed)] for seed in case.seeds}
    wanted = len(case.gold) - len(seen)
    entities, chosen = [], []
    for rank, name in enumerate(ranked[:TOP]):
        entity = entity_of.get(plain(name))
        if entity not in seen:
            seen |= {entity} - {None}
            entities.append(entity)
            if rank < members:
                chosen.append(entity is not None)
    return Scores(average_precision(entities, wanted), 2 * sum(chosen) / (len(chosen) + wanted))


def mean_of(scores: Sequence[Scores]) -> Scores:
    return Scores(*map(statistics.mean, zip(*scores, strict=True)))


def gathered(corpus: Corpus, case: Case) -> list[PageLists[str]]:
    pages = METHODS["auto"].gather(corpus, query_of(case.seeds, ExpandOptions(), NO_REVIEW), case.seeds, ())
    return pages + affix_list(case.seeds, pages)


def ranked_with(parameters: Parameters, case: Case, table: ListTable[str]) -> Scores:
    options = ExpandOptions(top=TOP)
    query = query_of(case.seeds, options, NO_REVIEW)
    rows = ranked_results(table, query, options, 0, parameters)[0] if table.marks(query.seeds).any() else []
    return scored(case, [row.name for row in rows], sum(row.member for row in rows))


def measure(folder: Path, data: Path, seeds: int = 3, **options: Any) -> dict[str, Scores]:
    """Mean scores for each language, and for all. Every category has the same number of draws."""
    by_language = defaultdict(list)
    for case in cases(data):
        case = case._replace(seeds=case.seeds[:seeds])
        rows = expand_in_rounds(partial(Corpus, folder), case.seeds, ExpandOptions(top=TOP, **options)).results
        scores = scored(case, [row.name for row in rows], sum(row.member for row in rows))
        by_language[case.category.partition("-")[0]].append(scores)
    by_language["all"] = [scores for language in list(by_language.values()) for scores in language]
    return {language: mean_of(found) for language, found in by_language.items()}


def ablations(folder: Path, data: Path) -> Iterator[tuple[object, ...]]:
    scores = defaultdict(list)
    with Corpus(folder) as corpus:
        for case in cases(data):
            pages = gathered(corpus, case)
            for kind, is_of_kind in KINDS_OF_LIST.items():
                rest = [replace(p, lists=tuple(one for one in p.lists if not is_of_kind(one.form))) for p in pages]
                if kind != "shared affixes":  # they are drawn from the lists that are left
                    rest = [page for page in rest if page.page.id >= 0]
                    rest += affix_list(case.seeds, rest)
                scores[kind].append(ranked_with(FITTED, case, ListTable(rest)))
            for part, parameters in WITHOUT_A_PARAMETER.items():
                scores[part].append(ranked_with(parameters, case, ListTable(pages)))
    return ((part, *mean_of(found)) for part, found in scores.items())


def main(data: Path) -> None:
    folder = cached_corpus(data / "pages")
    methods = {method: measure(folder, data, method=method) for method in ("auto", "bayes", "seal", "synonome")}
    rows = [(name, *(f"{s.precision:.3f} / {s.f1:.3f}" for s in found.values())) for name, found in methods.items()]
    print_table("Methods: MAP / F1", ["method", *methods["auto"]], rows)
    print_table("auto without each part", ["without", "MAP", "F1"], ablations(folder, data))
    settings = [(1, 1), (2, 1), (3, 2), (3, 5)]
    steered = ((seeds, rounds, *measure(folder, data, seeds, rounds=rounds)["all"]) for seeds, rounds in settings)
    print_table("Seeds and rounds", ["seeds", "rounds", "MAP", "F1"], steered)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
