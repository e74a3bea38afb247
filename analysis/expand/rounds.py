"""Bootstrapping, after iSEAL: search again with the best new members until the set is stable."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from analysis.corpus.reader import Corpus
from analysis.expand.options import SEARCHED_TOGETHER, ExpandOptions
from analysis.expand.pipeline import expand
from analysis.records.given import NO_REVIEW, Review
from analysis.records.results import Expansion
from analysis.terminal import counted

SearchFor = Callable[[Sequence[str]], bool]  # crawls for the names, and returns False once the page budget is spent


def expand_in_rounds(
    open_corpus: Callable[[], Corpus],
    seeds: Sequence[str],
    options: ExpandOptions,
    review: Review = NO_REVIEW,
    search: SearchFor | None = None,
) -> Expansion:
    """The last round's result, with a note on why it was the last. With no `search`, only stored pages are read."""
    leads: list[list[str]] = []

    def analyse(top: int | None) -> Expansion:
        with open_corpus() as corpus:
            return expand(corpus, seeds, replace(options, top=top), review, leads)

    if options.rounds == 1:
        return analyse(options.top)
    # A short --top must not hide the members that the next round starts from.
    result = analyse(None)
    used: set[str] = set()
    has_budget = True
    while True:
        new = [row.name for row in result.results if row.member and row.name not in used]
        if not new or not has_budget or len(leads) + 1 == options.rounds:
            break
        used.update(new)
        # Two new members are too few to search with, so a seed joins them.
        leads.append([*new, *sorted(result.seeds)][: max(len(new), SEARCHED_TOGETHER)])
        has_budget = search(leads[-1][:SEARCHED_TOGETHER]) if search else True
        result = analyse(None)
    if options.top:
        result = analyse(options.top)
    if not leads:
        return result
    reason = (
        "the set is stable" if not new else "the set was still growing" if has_budget else "the page budget is spent"
    )
    notes = (*result.run.notes, f"Stopped after {counted(len(leads) + 1, 'round')}: {reason}.")
    return replace(result, run=replace(result.run, notes=notes))
