"""What analysis reads: the current pages of one or more corpus folders, as one."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property, lru_cache, partial
from itertools import filterfalse
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from analysis.corpus.fulltext import phrase, query_for
from analysis.corpus.index import open_index
from analysis.corpus.records import Fetch
from analysis.corpus.sites import Sites
from analysis.corpus.store import Store, default_folder
from analysis.corpus.versions import LASTING_DAYS, Comparisons, HeldBack, Version, choose_versions
from analysis.page.model import Page, PageInfo
from analysis.page.packing import PackedText
from analysis.records.errors import YukariError
from analysis.terminal import counted
from analysis.text.fold import fold
from analysis.workers import map_tasks

T = TypeVar("T")
R = TypeVar("R")
Folder = str | os.PathLike[str]

# A page's id is its row in an index, with that index's number above it.
_ROW_BITS = 40


def corpus_folders(folders: Folder | Sequence[Folder] | None) -> list[str]:
    """The folders given, each once, or else the default one."""
    if isinstance(folders, str | os.PathLike):
        folders = [folders]
    distinct = {os.path.realpath(os.path.expanduser(f)): os.fspath(f) for f in folders or [default_folder()]}
    return list(distinct.values())


def only_folder(folders: Sequence[str]) -> str:
    """For work that changes a corpus."""
    if len(folders) > 1:
        raise YukariError("this changes a corpus, so give --corpus once")
    return folders[0]


class Corpus:
    """A snapshot of the corpus as it was when opened. Opening brings each index up to date.

    With `sites`, it holds only the pages under those addresses.
    """

    memory: dict[Hashable, Any] | None = None

    def __init__(
        self, folders: Folder | Sequence[Folder] | None = None, scheduler: str | None = None, sites: Sequence[str] = ()
    ) -> None:
        self.folders = corpus_folders(folders)
        self.scheduler, self.sites = scheduler, tuple(sites)
        with ExitStack() as stack:
            self.stores = [stack.enter_context(Store(folder)) for folder in self.folders]
            self.indexes = [stack.enter_context(closing(open_index(store, scheduler))) for store in self.stores]
            if len(self.stores) == 1:
                self._hidden: set[int] = set()
                self._held_back = [HeldBack(*row) for row in self.indexes[0].execute("SELECT * FROM held_back")]
            else:
                choice = choose_versions(Comparisons(self.stores, self.indexes))
                self._hidden, self._held_back = self._find_superseded(choice.current()), choice.held_back
            if sites:
                self._keep_only(Sites(sites))
            self.close = stack.pop_all().close
        self._in_use: WeakValueDictionary[int, Page] = WeakValueDictionary()
        # The stages of one query ask about the same few names.
        self._matching = lru_cache(maxsize=8)(partial(self.select_ids, "SELECT rowid FROM search WHERE search MATCH ?"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Run per-page work wherever this corpus was told to: here, on a process pool or on Dask."""
        return map_tasks(function, tasks, self.scheduler)

    def recalled(self, key: Hashable, read: Callable[[], T]) -> T:
        """What `read` gives. It is kept in `memory`, where whoever opened the corpus has lent one for these pages."""
        memory = {} if self.memory is None else self.memory
        if key not in memory:
            memory[key] = read()
        return memory[key]

    def held_back(self) -> list[HeldBack]:
        """The pages whose newest version looks like a passing failure, so that the last good one is read."""
        return self._held_back

    def held_back_notes(self) -> list[str]:
        """The same for people: a sentence for each reason."""
        notes = []
        for reason in sorted({page.reason for page in self._held_back}):
            urls = [page.url for page in self._held_back if page.reason == reason]
            pages = urls[0] + (f" and {counted(len(urls) - 1, 'other page')}" if len(urls) > 1 else "")
            notes.append(
                f"Kept the last good version of {pages}: the newest reply {reason}. "
                f"It will be accepted once it has lasted {LASTING_DAYS} days."
            )
        return notes

    def page_ids(self) -> set[int]:
        """Every page that has text."""
        return self.select_ids("SELECT id FROM pages WHERE problem = ''")

    def candidates(self, *names: str) -> set[int]:
        """Pages that may hold all the names: none is missed, but `NameFinder` has the last word."""
        phrases = [query for name in names if (query := query_for(name))]
        if not phrases:
            signs = {sign for name in names for sign in fold(name) if not (sign.isalnum() or sign == " ")}
            return self.page_ids().intersection(*(self._pages_by_sign.get(sign, ()) for sign in signs))
        return set(self._matching(" AND ".join(phrases)))

    def beginning_with(self, text: str) -> set[int]:
        """Pages that may hold the text, where its last word may be cut short."""
        query = phrase(fold(text))
        return set(self._matching(f"{query} *")) if query else set()

    def holding_all(self, *texts: str) -> set[int]:
        """Pages that may hold each of the texts, word for word."""
        return self._holding(" AND ", texts)

    def holding_any(self, *texts: str) -> set[int]:
        """Pages that may hold one of the texts, word for word."""
        return self._holding(" OR ", texts)

    def urls(self, page_ids: Iterable[int]) -> dict[int, str]:
        wanted = sorted(page_ids)
        urls: dict[int, str] = {}
        for number, db in enumerate(self.indexes):
            rows = str([page_id & (2**_ROW_BITS - 1) for page_id in wanted if page_id >> _ROW_BITS == number])
            query = "SELECT ? | pages.id, url FROM json_each(?) JOIN pages ON pages.id = value"
            urls.update(db.execute(query, (number << _ROW_BITS, rows)))
        return urls

    def info(self, page_id: int) -> PageInfo:
        db, row = self.locate(page_id)
        query = "SELECT opening, url, site, title, date, digest FROM pages WHERE id = ?"
        opening, *about = db.execute(query, (row,)).fetchone()
        return PageInfo(page_id, *about, opening=opening)

    def labels(self, page_id: int) -> str:
        """The headers, such as its charset, that decide how a page's bytes are read."""
        db, row = self.locate(page_id)
        return db.execute("SELECT labels FROM pages WHERE id = ?", (row,)).fetchone()[0]

    def page(self, page_id: int) -> Page:
        """A page that someone still holds is not unpacked again."""
        page = self._in_use[page_id] = self._in_use.get(page_id) or self._stored(page_id)
        return page

    def in_url_order(self, page_ids: Iterable[int]) -> list[int]:
        """An order that does not depend on how or where the pages were stored."""
        urls = self.urls(page_ids)
        return sorted(urls, key=urls.__getitem__)

    def fetch(self, page_id: int) -> Fetch:
        """The stored page. `entries.source_of` gives its characters."""
        db, row = self.locate(page_id)
        (fetch_id,) = db.execute("SELECT fetch_id FROM pages WHERE id = ?", (row,)).fetchone()
        return self.stores[page_id >> _ROW_BITS].fetch(fetch_id)

    def crawled_pairs(self) -> dict[tuple[str, str], int | None]:
        """Each pair that was searched for, and what its newest search counted. Most providers give no count."""
        searches = sorted(
            (s for store in self.stores for s in store.pair_searches()), key=lambda s: (*s[:2], s[2] or 0)
        )
        return {pair: hits for _, pair, hits in searches}

    def folder_number(self, page_id: int) -> int:
        """Which of `folders` holds a page."""
        return page_id >> _ROW_BITS

    def locate(self, page_id: int) -> tuple[sqlite3.Connection, int]:
        """The index that holds a page, and its row there."""
        return self.indexes[page_id >> _ROW_BITS], page_id & (2**_ROW_BITS - 1)

    def select_ids(self, query: str, *values: object) -> set[int]:
        """The current pages among the rows that a query selects from each index."""
        found = {n << _ROW_BITS | row for n, db in enumerate(self.indexes) for (row,) in db.execute(query, values)}
        return found - self._hidden

    def _holding(self, operator: str, texts: Iterable[str]) -> set[int]:
        query = operator.join(filter(None, map(phrase, map(fold, texts))))
        return set(self._matching(query)) if query else set()

    @cached_property
    def _pages_by_sign(self) -> dict[str, list[int]]:
        """The index has no token for a sign or an emoji, so a name of nothing else takes reading every page."""
        pages = defaultdict(list)
        for page_id in self.page_ids():
            for sign in filterfalse(str.isalnum, set(self.page(page_id).folded.text)):
                pages[sign].append(page_id)
        return pages

    def _stored(self, page_id: int) -> Page:
        db, row = self.locate(page_id)
        packed, layout = db.execute("SELECT text, layout FROM texts WHERE id = ?", (row,)).fetchone()
        return Page(**vars(self.info(page_id)), packed=PackedText.of(packed), packed_layout=layout)

    def _keep_only(self, sites: Sites) -> None:
        urls = self.urls(self.select_ids("SELECT id FROM pages"))
        self._hidden |= {page_id for page_id, url in urls.items() if url not in sites}
        self._held_back = [page for page in self._held_back if page.url in sites]

    def _find_superseded(self, current: dict[str, Version]) -> set[int]:
        """Pages that another folder holds a better version of, or has seen retired."""
        rows = [
            (url, digest, number, number << _ROW_BITS | row)
            for number, db in enumerate(self.indexes)
            for row, url, digest in db.execute("SELECT id, url, digest FROM pages")
        ]
        # Each index has judged its own folder's history alone, so the version chosen here may lie in another index.
        ranked = sorted(
            (digest == current[url].digest, number == current[url].store, digest, url, page_id)
            for url, digest, number, page_id in rows
            if url in current
        )
        best = {url: page_id for *_, url, page_id in ranked}
        return {page_id for *_, page_id in rows} - set(best.values())
