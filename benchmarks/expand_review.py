"""What ten answers of a simulated reviewer gain: to the suggested questions, or to the rows from the top."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from analysis.corpus.reader import Corpus
from analysis.expand.pipeline import expand
from analysis.records.given import NO_REVIEW
from analysis.records.results import Expansion
from benchmarks.expand_quality import Case, cases, plain, scored
from benchmarks.harness import cached_corpus, data_parser, print_table

ANSWERS = 10
LARGE = 20  # members; ten answers from the top go through most of a smaller set

Choice = Callable[[Expansion], list[str]]


def suggested(result: Expansion) -> list[str]:
    """One at a time, as the app asks them."""
    return result.questions()[:1]


def from_the_top(result: Expansion) -> list[str]:
    return [row.name for row in result.results[:ANSWERS]]


def f1(case: Case, result: Expansion) -> float:
    return scored(case, [row.name for row in result.results], result.above).f1


def reviewed(corpus: Corpus, case: Case, result: Expansion, choose: Choice, seconds: list[float]) -> Expansion:
    """The reviewer answers by the gold list. `seconds` gets the processor time of each new ranking."""
    review, gold = NO_REVIEW, {plain(name) for names in case.gold for name in names}
    while len(review.right_names + review.wrong_names) < ANSWERS:
        started = time.process_time()
        if not (asked := choose(result)):
            break
        right = (*review.right_names, *(name for name in asked if plain(name) in gold))
        wrong = (*review.wrong_names, *(name for name in asked if plain(name) not in gold))
        review = replace(review, right_names=right, wrong_names=wrong)
        result = expand(corpus, case.seeds, review=review)
        seconds.append(time.process_time() - started)
        if choose is from_the_top:
            break
    return result


def gains(folder: Path, chosen: list[Case], seconds: list[float]) -> Iterator[tuple[object, ...]]:
    scores = []
    with Corpus(folder) as corpus:
        for case in chosen:
            corpus.memory = {}  # as in the app
            first = expand(corpus, case.seeds)
            after = [reviewed(corpus, case, first, choose, seconds) for choose in (from_the_top, suggested)]
            scores.append((len(case.gold) > LARGE, [f1(case, result) for result in (first, *after)]))
    for name, sizes in {"all": (True, False), f"over {LARGE} members": (True,), "smaller": (False,)}.items():
        some = [found for is_large, found in scores if is_large in sizes]
        before, top, asked = map(statistics.mean, zip(*some, strict=True))
        harmed = sum(found[2] < found[0] - 0.02 for found in some)
        yield name, len(some), before, top - before, asked - before, (asked - before) / (top - before), harmed


def main(data: Path) -> None:
    seconds: list[float] = []
    columns = ["sets", "queries", "F1 before", "gain from the top", "gain as suggested", "ratio", "fell by over .02"]
    print_table("Ten answers", columns, gains(cached_corpus(data / "pages"), list(cases(data)), seconds))
    times = [(statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1], max(seconds))]
    print_table("Processor seconds for a new ranking and its questions", ["median", "99th centile", "most"], times)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
