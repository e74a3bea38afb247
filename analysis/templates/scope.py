"""Whether a set is one page's list or is spread over a site. Every query asks, so templates are imported late."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Generic, NamedTuple

import numpy as np

from analysis.corpus.reader import Corpus
from analysis.ranking.consensus import log_odds
from analysis.ranking.parameters import FITTED
from analysis.ranking.records import Item, PageLists
from analysis.ranking.table import ListTable, Numbers
from analysis.templates.series import has_likes, series_of

Texts = tuple[str, ...]  # one name, or the two of a pair
ONE_LIST = "Read as the one list on {}. `--scope site` reads all the pages like it."


class SiteList(NamedTuple, Generic[Item]):
    """`pages` has the whole list and then each page's part, which is its evidence; or nothing, if it was not taken."""

    pages: Sequence[PageLists[Item]] = ()
    notes: tuple[str, ...] = ()


def site_list(
    corpus: Corpus, table: ListTable[Item], examples: Mapping[Item, Texts], item_of: Callable[[Texts], Item], scope: str
) -> SiteList[Item]:
    """With the scope `auto`, examples that share a list get that list, and others their site's template.

    `table` has the lists that single pages gave. `item_of` makes an item from names, or from their keys.
    """
    if scope == "list" or not examples or (scope == "auto" and len(examples) < 2):
        return SiteList()
    is_example = table.marks(examples)
    held = table.row_sums(is_example)
    odds = log_odds(table, is_example, FITTED) if is_example.any() else held
    best = int(odds.argmax()) if scope == "auto" and is_example.any() else None
    if best is None or not held[best] == len(examples) < table.sizes[best]:
        from analysis.templates.sets import SiteReader

        rivals = _as_rivals(table, odds, held, len(examples) - is_example.sum())
        return SiteReader(corpus, table, examples, item_of).across_pages(rivals, is_asked_for=scope == "site")
    page, found, _ = table.sightings[best][0]
    if not found.wrapper:
        return SiteList()
    if series := series_of(corpus, page, found.heading):
        from analysis.templates.sets import SiteReader

        if continued := SiteReader(corpus, table, examples, item_of).continued(page, found, series):
            return continued
    return SiteList(notes=(ONE_LIST.format(page.url),) if has_likes(corpus, page, found) else ())


def _as_rivals(table: ListTable[Item], odds: Numbers, held: Numbers, unlisted: float) -> Numbers:
    """The ranking knows only the examples that some list holds. Against a site, a list answers for the others too."""
    odds = odds + unlisted * (FITTED.standing.missed_seeds - np.log(table.sizes))
    return np.where((held == 0) | (held == table.sizes), -inf, odds)
