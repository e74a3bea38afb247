"""Seeds from a category's name: find the lists under that name, choose one, and draw seeds from all along it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from statistics import fmean

import numpy as np

from analysis.corpus.reader import Corpus
from analysis.expand.category.layout import laid_out
from analysis.expand.category.pages import pages_about, pages_holding
from analysis.expand.category.patterns import compounds, told
from analysis.expand.category.records import Mentioning, Proposal
from analysis.expand.category.weighing import UNLIKE_A_NAME, is_code, weighed
from analysis.expand.category.wording import Wording
from analysis.expand.options import ExpandOptions
from analysis.lists.absent import nearest_spelling
from analysis.lists.tidy import Tidier
from analysis.ranking.records import PageLists
from analysis.ranking.table import ListTable, Numbers
from analysis.text.names import checked_name

# A page must hold every seed for the published methods, so they get the papers' three.
_SEEDS, _PUBLISHED_SEEDS = 6, 3
_LISTS_COMPARED = 300
_LISTS_ASSESSED = 25
_PAIRS_ASSESSED = 4
_OWN_POWER, _SIZE_POWER = 0.3, 0.15
_RECURRING_POWER, _TIED_POWER = 0.5, 0.6
_UNWANTED_SHARE = 10
_LEAST_SCORE = 0.005


def propose(
    corpus: Corpus, options: ExpandOptions, seeds: Mapping[str, str], right: Collection[str], unwanted: Collection[str]
) -> Proposal:
    """`seeds`, `right` and `unwanted` are the user's own names, by key. They choose among the senses of the name."""
    wording = Wording(checked_name(options.category or ""), lambda word: bool(corpus.candidates(word)))
    holding = pages_holding(corpus, wording)
    tidy = Tidier(())
    pages = [_read(corpus, page, wording, tidy) for page in pages_about(corpus, wording, holding, seeds.values())]
    table = ListTable(_heaviest(pages, seeds))
    row = _best_row(corpus, table, _weights(table, seeds, right, unwanted), set.intersection(*holding))
    if row is None:
        return Proposal({}, [], (_why_none(corpus, wording, holding, bool(seeds)),))
    page, found, _ = max(table.sightings[row], key=lambda sighting: sighting.found.trust)
    is_auto = options.method == "auto"
    count = (_SEEDS if is_auto else _PUBLISHED_SEEDS) - len(seeds)
    proposed = _drawn(table, found.names, {*seeds, *right, *unwanted}, count)
    under = f' under "{found.heading}"' if 0 < len(found.heading) <= 80 else ""
    notes = [f"Seeds from the list{under} in {page.url}: {', '.join(proposed.values())}."] * bool(proposed)
    # Expansion may not find this list again: it need not have a wrapper.
    return Proposal(proposed, [PageLists(page, (replace(found, trust=0.0, heading=""),))] * is_auto, tuple(notes))


def _read(corpus: Corpus, page: Mentioning, wording: Wording, tidy: Tidier) -> PageLists:
    named = chain(laid_out(page, wording), told(page, wording), compounds(page, wording))
    return PageLists(page.document.info, tuple(filter(None, (weighed(one, page, wording, tidy) for one in named))))


def _heaviest(pages: list[PageLists], seeds: Collection[str]) -> list[PageLists]:
    """The lists that are worth comparing. Where the user gave seeds, each holds one."""
    lists = [[found for found in page.lists if not seeds or found.names.keys() & seeds] for page in pages]
    least = min(sorted((found.trust for found in chain(*lists)), reverse=True)[:_LISTS_COMPARED], default=0)
    return [
        replace(page, lists=tuple(found for found in kept if found.trust >= least))
        for page, kept in zip(pages, lists, strict=True)
    ]


def _weights(table: ListTable, seeds: Collection[str], right: Collection[str], unwanted: Collection[str]) -> Numbers:
    held, confirmed, barred = (table.row_sums(table.marks(keys)) for keys in (seeds, right, unwanted))
    steering = ((1 + held) / (1 + len(seeds))) ** 4 * (1 + confirmed) * (barred < table.sizes)
    return np.asarray(np.exp(table.trust - _UNWANTED_SHARE * barred / table.sizes) * steering)


def _best_row(corpus: Corpus, table: ListTable, weights: Numbers, pool: set[int]) -> int | None:
    """The list that other pages' lists under the name agree with, and whose names the corpus ties to the name."""
    scores, votes = np.zeros(len(weights)), weights * (1 + np.log(table.copies))
    for row in np.flatnonzero(weights):
        shared = table.row_sums(table.marks(table.sightings[row][0].found.names))
        # A page votes once. A list that lies within this one is a sample of it, and so counts for nearly all.
        by_page = np.zeros(table.sources.max() + 1)
        np.maximum.at(by_page, table.sources, votes * (shared / table.sizes) ** 2 * shared / table.sizes[row])
        scores[row] = weights[row] ** _OWN_POWER * by_page.sum() ** (1 - _OWN_POWER) * table.sizes[row] ** _SIZE_POWER
    assessed = {
        row: scores[row] * _association(corpus, list(table.sightings[row][0].found.names.values()), pool)
        for row in np.argsort(-scores.round(12), kind="stable")[:_LISTS_ASSESSED].tolist()
    }
    best = max(assessed, key=assessed.__getitem__, default=None)
    return best if best is not None and assessed[best] > _LEAST_SCORE else None


def _association(corpus: Corpus, names: Sequence[str], pool: set[int]) -> float:
    """Whether the names recur together, and stand mostly in pages with the category's words, as KnowItAll asks.

    It is what tells `Boston Celtics` from `Boston`, when both stand under `NBA teams`.
    """
    half = len(names) // 2
    places = sorted({half * number // _PAIRS_ASSESSED for number in range(_PAIRS_ASSESSED)})
    pairs = [(names[place], names[half + place]) for place in places]
    together = [len(corpus.candidates(*pair)) for pair in pairs]
    alone = [corpus.candidates(pair[number % 2]) for number, pair in enumerate(pairs)]
    # Both are smoothed, since the list's own page proves little.
    recurring = fmean(max(0.1, count - 0.7) / (count + 1) for count in together)
    tied = fmean((len(pages & pool) + 0.01) / (len(pages) + 3) for pages in alone)
    return float(recurring**_RECURRING_POWER * tied**_TIED_POWER)


def _drawn(table: ListTable, names: Mapping[str, str], given: set[str], count: int) -> dict[str, str]:
    """Evenly spaced, since neighbours are often one division of the category. A stray is seldom in a second page."""
    pages = table.votes(np.ones(len(table.entry_rows)))
    keys = [key for key in names if key not in given]
    keys = [key for key in keys if not (UNLIKE_A_NAME.search(names[key]) or is_code(key))] or keys
    confirmed = [key for key in keys if pages[table.numbers[key]] > 1]
    keys = confirmed if len(confirmed) >= 0.7 * len(keys) else keys
    count = min(count, len(keys))
    return {key: names[key] for key in (keys[(2 * n + 1) * len(keys) // (2 * count)] for n in range(count))}


def _why_none(corpus: Corpus, wording: Wording, holding: list[set[int]], has_seeds: bool) -> str:
    absent = next((term.word for term, pages in zip(wording.terms, holding, strict=True) if not pages), None)
    if absent:
        nearest = nearest_spelling(corpus, absent, ())
        why = f'No page holds "{absent}"' + (f'; the nearest spelling is "{nearest}".' if nearest else ".")
    else:
        why = f'No page lists {"these seeds" if has_seeds else "names"} under "{wording.name}".'
    advice = "Try fewer or other words, give a few members as seeds, or crawl more pages."
    return f"{why} {'The seeds alone were expanded.' if has_seeds else advice}"
