"""Choosing the pages to read, and reading their lists wherever the corpus does its work."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.corpus.records import Fetch
from analysis.expand.lists import lists_in
from analysis.expand.records import FoundList, PageLists
from analysis.expand.tidy import key_of, tidier_for
from analysis.expand.wrappers import bracketed, find_wrappers, occurrences_of
from analysis.page.model import Page
from analysis.page.outline import Outline
from analysis.text.fold import fold
from analysis.workers import batches

# The papers read the first 200 results of a search for all the seeds.
_PUBLISHED_PAGES = 200
_PUBLISHED_WRAPPERS = 500
# These bound a query's work, whatever the size of the corpus.
_PAGES = 200
_PAGES_WITH_ONE_NAME = 30
_PAGES_WITH_LISTS = 30
_ITEMS = 40_000
_BATCH_CHARACTERS = 200_000
_SPELLINGS_TRIED = 20


class _HasOutline(Protocol):
    @property
    def outline(self) -> Outline: ...


Task = TypeVar("Task", bound=_HasOutline)


class _Task(NamedTuple):
    document: Page
    outline: Outline
    names: list[str]  # those that the index found in this page


def gather(corpus: Corpus, seeds: Sequence[str], names: Sequence[str], needed: int = 1) -> list[PageLists]:
    """The lists that hold `needed` of the names, from the pages that hold most of them."""
    held = defaultdict(list)
    for name in sorted(names):
        for page_id in corpus.candidates(name):
            held[page_id].append(name)
    counts = {page_id: len(found) for page_id, found in held.items() if len(found) >= needed}
    tasks = (_Task(corpus.page(i), corpus.outline(i), held[i]) for i in best_pages(corpus, counts))
    return read_pages(corpus, partial(_read_outlines, seeds=tuple(sorted(seeds)), needed=needed), tasks)


def read_pages(corpus: Corpus, read: Callable[[list[Task]], list[PageLists]], tasks: Iterable[Task]) -> list[PageLists]:
    """Read the pages in batches, until they have given enough lists."""
    pages: list[PageLists] = []
    items = 0
    # The work is bounded, and shorter than a local process pool takes to start.
    run = corpus.map if corpus.scheduler else map
    for batch in run(read, batches(tasks, lambda task: len(task.outline.text), _BATCH_CHARACTERS)):
        pages += batch
        # One huge page must not use up the budget.
        items += sum(min(_ITEMS // 4, sum(len(found.names) for found in page.lists)) for page in batch)
        if items > _ITEMS or sum(bool(page.lists) for page in pages) >= _PAGES_WITH_LISTS:
            break
    return pages


def gather_from_source(corpus: Corpus, seeds: Sequence[str]) -> list[PageLists]:
    """As published: in each page's raw characters, the wrappers that bracket every seed."""
    chosen = best_pages(corpus, dict.fromkeys(corpus.candidates(*seeds), 1), _PUBLISHED_PAGES)
    tasks = ((corpus.page(page_id), corpus.fetch(page_id)) for page_id in chosen)
    read = partial(_read_sources, seeds=tuple(sorted(seeds)))
    work = batches(tasks, lambda task: len(task[0].text), _BATCH_CHARACTERS)
    return [page for batch in corpus.map(read, work) for page in batch]


def best_pages(corpus: Corpus, counts: dict[int, int], wanted: int | None = None) -> list[int]:
    """Those that hold most names. A checksum of the address breaks ties, so the choice repeats and favours no site."""
    wanted = wanted or min(_PAGES, max(_PAGES_WITH_ONE_NAME, sum(count > 1 for count in counts.values())))
    least = min(sorted(counts.values(), reverse=True)[:wanted], default=0)
    urls = corpus.urls(page_id for page_id, count in counts.items() if count >= least)
    return sorted(urls, key=lambda page_id: (-counts[page_id], crc32(urls[page_id].encode()), urls[page_id]))[:wanted]


def spellings_in(document: Page, names: Sequence[str]) -> dict[str, str]:
    """The names as this page writes them, each with its key."""
    spellings = {}
    for name in names:
        for start, end in islice(_spans(document.folded.text, fold(name)), _SPELLINGS_TRIED):
            start, end = document.folded.span(start, end)
            spellings[document.text[start:end]] = key_of(name)
    return spellings


def _spans(text: str, name: str) -> Iterator[tuple[int, int]]:
    place = text.find(name)
    if place < 0 and not name.isalnum():
        # The index ignores punctuation, so it may have found St Kilda for St. Kilda.
        loose = re.finditer(r"[ .'・=-]{0,2}".join(map(re.escape, re.split(r"[ .'・=-]+", name))), text)
        yield from (match.span() for match in loose if key_of(match[0]) == key_of(name))
    while place >= 0:
        yield place, place + len(name)
        place = text.find(name, place + len(name))


def _read_outlines(tasks: list[_Task], seeds: tuple[str, ...], needed: int) -> list[PageLists]:
    pages = []
    for document, outline, names in tasks:
        spellings = spellings_in(document, names)
        lists = lists_in(outline, spellings, tidier_for(seeds), needed)
        listed: dict[str, str] = {}
        for found in lists:
            listed.update(found.names)
        links = outline.links() if lists else {}
        targets = {key: links[name] for key, name in listed.items() if name in links}
        readings = outline.readings(listed) if outline.ruby else {}
        pages.append(PageLists(document.info, tuple(lists), targets, readings))
    return pages


def _read_sources(tasks: list[tuple[Page, Fetch]], seeds: tuple[str, ...]) -> list[PageLists]:
    import html

    from analysis.corpus.entries import source_of

    pages = []
    for document, fetch in tasks:
        source, spellings = source_of(fetch), spellings_in(document, seeds)
        escaped = {html.escape(spelling, quote=False): key for spelling, key in spellings.items()}
        wrappers = find_wrappers(source, occurrences_of(source, (spellings | escaped).items()), len(seeds))
        lists = []
        for wrapper in wrappers[:_PUBLISHED_WRAPPERS]:
            texts = (text for text in bracketed(source, wrapper) if "<" not in text and ">" not in text)
            found = filter(fold, (" ".join(html.unescape(text).split()) for text in texts))
            names = {key_of(name): name for name in found}
            # SEAL's rule: a wrapper that yields only the seeds says nothing.
            if len(names) > len(seeds):
                lists.append(FoundList(names, wrapper, crc32(document.digest)))
        pages.append(PageLists(document.info, tuple(lists)))
    return pages
