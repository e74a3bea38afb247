"""Choosing the pages to read for some names, and reading their lists."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.page.model import Page
from analysis.ranking.records import Item, PageLists
from analysis.text.finder import NameFinder

# These bound a query's work, whatever the size of the corpus.
_PAGES, _PAGES_WITH_ONE_NAME, _PAGES_WITH_LISTS = 200, 30, 30
_COPY = 0.5  # what a page counts for if it only repeats lists, as a site does its menu
_ITEMS = 40_000
MOST_LOOKED_FOR = 50

Places = dict[int, dict[str, str]]  # by block: the key of each name in it, and its spelling there


def best_pages(corpus: Corpus, counts: dict[int, int], wanted: int | None = None) -> list[int]:
    """Those that hold most names. A checksum of the address breaks ties, so the choice repeats and favours no site."""
    wanted = wanted or min(_PAGES, max(_PAGES_WITH_ONE_NAME, sum(count > 1 for count in counts.values())))
    least = min(sorted(counts.values(), reverse=True)[:wanted], default=0)
    urls = corpus.urls(page_id for page_id, count in counts.items() if count >= least)
    return sorted(urls, key=lambda page_id: (-counts[page_id], crc32(urls[page_id].encode()), urls[page_id]))[:wanted]


def read_lists(
    corpus: Corpus, read: Callable[[Page], PageLists[Item]], ids: Iterable[int]
) -> Iterator[PageLists[Item]]:
    """Read one page after another, until they have given enough lists. That is quicker than sending them to workers."""
    items, with_lists = 0, 0.0
    seen: set[int] = set()
    for page in map(read, map(corpus.page, ids)):
        yield page
        # One huge page must not use up the budget.
        items += min(_ITEMS // 4, sum(len(found.names) for found in page.lists))
        if signatures := {found.signature for found in page.lists}:
            with_lists += _COPY if signatures <= seen else 1
            seen |= signatures
        if items > _ITEMS or with_lists >= _PAGES_WITH_LISTS:
            return


def places_of(names: Sequence[str], page: Page) -> Places:
    mentions = _finder(tuple(names)).spellings(page.text, page.folded)
    places: Places = defaultdict(dict)
    for (key, start, end), block in zip(mentions, page.blocks_at(found.start for found in mentions), strict=True):
        places[block].setdefault(key, page.text[start:end])
    return places


_finder = lru_cache(maxsize=1)(NameFinder)
