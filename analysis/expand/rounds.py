"""Bootstrapping, after iSEAL: search again with the best new members until the set is stable."""

from collections.abc import Callable, Sequence

from analysis.corpus.reader import Corpus
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.inputs.records import NO_REVIEW, Review
from analysis.results import Expansion


def expand_in_rounds(
    open_corpus: Callable[[], Corpus],
    seeds: Sequence[str],
    options: ExpandOptions,
    review: Review = NO_REVIEW,
    search: Callable[[Sequence[str]], bool] | None = None,
) -> Expansion:
    """`search(names)` crawls for the names, and returns False once the page budget is spent."""
    with open_corpus() as corpus:
        result = expand(corpus, seeds, options, review)
    for number in range(options.rounds - 1):
        names = [row.name for row in result.results if row.member][2 * number : 2 * number + 2]
        if not names or not search:
            break
        more = search([seeds[0], *names])
        with open_corpus() as corpus:
            result = expand(corpus, seeds, options, review)
        if not more:
            break
    return result
