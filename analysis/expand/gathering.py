"""The lists that hold some names: from each page's layout, or as published, from its raw characters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, takewhile
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.corpus.records import Fetch
from analysis.expand.lists import ListReader
from analysis.lists.pages import MOST_LOOKED_FOR, best_pages, places_of, read_lists
from analysis.lists.tidy import Tidier, tidier_for
from analysis.lists.wrappers import bracketed, find_wrappers, occurrences_of
from analysis.page.model import Page
from analysis.ranking.records import FoundList, PageLists
from analysis.text.names import key_of
from analysis.workers import batches

_PUBLISHED_PAGES = 200  # the papers read this many results of a search for all the seeds
_PUBLISHED_WRAPPERS = 500  # a page that gives more repeats its seeds in running text
_PAGES_A_TASK = 10
_ALWAYS_READ = 50_000  # characters, which take a few milliseconds
# After so many pages with lists, or so much text, the pages that lack a name hardly move the cut.
_ENOUGH_PAGES, _ENOUGH_CHARACTERS = 5, 200_000


def gather(corpus: Corpus, seeds: Sequence[str], names: Sequence[str], needed: int = 1) -> list[PageLists[str]]:
    """The lists that hold `needed` of the names, from the pages that hold most of them."""
    names = names[:MOST_LOOKED_FOR]
    counts = Counter(chain.from_iterable(map(corpus.candidates, names)))
    chosen = best_pages(corpus, {page_id: count for page_id, count in counts.items() if count >= needed})
    reading = _Reading(sorted(names), tidier_for(tuple(sorted(seeds))), needed)
    return list(read_lists(corpus, reading.read, takewhile(lambda page_id: reading.wants(counts[page_id]), chosen)))


@dataclass
class _Reading:
    """Once some list holds all the names, those with fewer change little, so a large corpus is read more sparingly."""

    names: list[str]
    tidy: Tidier
    needed: int
    characters: int = 0
    pages_with_lists: int = 0
    has_whole_list: bool = False

    @property
    def is_settled(self) -> bool:
        # Two names are in too many lists together for one of those to settle anything.
        return self.has_whole_list and len(self.names) > 2

    @property
    def is_sparing(self) -> bool:
        return self.is_settled and self.characters > _ALWAYS_READ

    def wants(self, names_held: int) -> bool:
        """Whether to read a page with so many of the names."""
        is_needed = names_held > 1 and self.pages_with_lists < _ENOUGH_PAGES and self.characters < _ENOUGH_CHARACTERS
        return not self.is_sparing or names_held == len(self.names) or is_needed

    def read(self, page: Page) -> PageLists[str]:
        needed = 2 if self.is_sparing else self.needed
        listed = ListReader(page, places_of(self.names, page), self.tidy, needed, self.is_settled).read()
        keys = set(map(key_of, self.names))
        self.characters += len(page.text)
        self.pages_with_lists += bool(listed.lists)
        self.has_whole_list |= any(keys < found.names.keys() for found in listed.lists)
        return listed


def gather_from_source(corpus: Corpus, seeds: Sequence[str]) -> list[PageLists[str]]:
    """As published: in each page's raw characters, the wrappers that bracket every seed."""
    chosen = best_pages(corpus, dict.fromkeys(corpus.candidates(*seeds), 1), _PUBLISHED_PAGES)
    tasks = batches(((corpus.page(page_id), corpus.fetch(page_id)) for page_id in chosen), lambda _: 1, _PAGES_A_TASK)
    return [page for batch in corpus.map(partial(_read_sources, sorted(seeds)), tasks) for page in batch]


def _read_sources(seeds: list[str], tasks: list[tuple[Page, Fetch]]) -> list[PageLists[str]]:
    import html

    from analysis.corpus.entries import source_of

    pages = []
    for page, fetch in tasks:
        source = source_of(fetch)
        spellings = {name: key for found in places_of(seeds, page).values() for key, name in found.items()}
        spellings |= {html.escape(spelling, quote=False): key for spelling, key in spellings.items()}
        lists = []
        for wrapper in find_wrappers(source, occurrences_of(source, spellings.items()), len(seeds))[
            :_PUBLISHED_WRAPPERS
        ]:
            texts = (text for text in bracketed(source, wrapper) if "<" not in text and ">" not in text)
            found = (" ".join(html.unescape(text).split()) for text in texts)
            names = {key: name for name in found if (key := key_of(name))}
            # SEAL's rule: a wrapper that yields only the seeds says nothing.
            if len(names) > len(seeds):
                lists.append(FoundList(names, wrapper, crc32(page.digest)))
        pages.append(PageLists(page.info, tuple(lists)))
    return pages
