"""Choosing the pages to read for some names, and reading their lists wherever the corpus does its work."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.page.model import Page
from analysis.ranking.records import Item, PageLists
from analysis.text.finder import NameFinder
from analysis.workers import batches

# These bound a query's work, whatever the size of the corpus. Reading more changes no score.
_PAGES, _PAGES_WITH_ONE_NAME, _PAGES_WITH_LISTS = 200, 30, 30
_ITEMS = 40_000
MOST_LOOKED_FOR = 50
_BATCH_CHARACTERS = 200_000  # a task that is worth sending to a worker

Places = dict[int, dict[str, str]]  # by block: the key of each name in it, and its spelling there


def best_pages(corpus: Corpus, counts: dict[int, int], wanted: int | None = None) -> list[int]:
    """Those that hold most names. A checksum of the address breaks ties, so the choice repeats and favours no site."""
    wanted = wanted or min(_PAGES, max(_PAGES_WITH_ONE_NAME, sum(count > 1 for count in counts.values())))
    least = min(sorted(counts.values(), reverse=True)[:wanted], default=0)
    urls = corpus.urls(page_id for page_id, count in counts.items() if count >= least)
    return sorted(urls, key=lambda page_id: (-counts[page_id], crc32(urls[page_id].encode()), urls[page_id]))[:wanted]


def read_lists(corpus: Corpus, read: Callable[[Page], PageLists[Item]], ids: Iterable[int]) -> list[PageLists[Item]]:
    """Read the pages in batches, until they have given enough lists."""
    pages: list[PageLists[Item]] = []
    items = 0
    tasks = batches(map(corpus.page, ids), lambda page: len(page.text), _BATCH_CHARACTERS)
    # The work is bounded, and shorter than a local process pool takes to start.
    run = corpus.map if corpus.scheduler else map
    for batch in run(partial(_read_each, read), tasks):
        pages += batch
        # One huge page must not use up the budget.
        items += sum(min(_ITEMS // 4, sum(len(found.names) for found in page.lists)) for page in batch)
        if items > _ITEMS or sum(bool(page.lists) for page in pages) >= _PAGES_WITH_LISTS:
            break
    return pages


def _read_each(read: Callable[[Page], PageLists[Item]], pages: list[Page]) -> list[PageLists[Item]]:
    return list(map(read, pages))


def places_of(names: Sequence[str], page: Page) -> Places:
    mentions = _finder(tuple(names)).spellings(page.text, page.folded)
    places: Places = defaultdict(dict)
    for (key, start, end), block in zip(mentions, page.blocks_at(found.start for found in mentions), strict=True):
        places[block].setdefault(key, page.text[start:end])
    return places


_finder = lru_cache(maxsize=1)(NameFinder)
