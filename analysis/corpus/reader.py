"""What analysis reads: the current pages of one or more corpus folders, as one."""

import marshal
import os
import sqlite3
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Self, TypeVar

from analysis.corpus.fulltext import phrase
from analysis.corpus.index import open_index
from analysis.corpus.records import Fetch
from analysis.corpus.store import Store, default_folder
from analysis.corpus.versions import current_versions
from analysis.page.model import Page, PageInfo
from analysis.page.outline import Outline
from analysis.text.fold import Folded, fold
from analysis.workers import map_tasks

T = TypeVar("T")
R = TypeVar("R")
Folder = str | os.PathLike[str]

# A page's id is its row in an index, with that index's number above it.
_ROW_BITS = 40


def corpus_folders(folders: Folder | Sequence[Folder] | None) -> list[str]:
    if isinstance(folders, str | os.PathLike):
        folders = [folders]
    distinct = {os.path.realpath(os.path.expanduser(f)): os.fspath(f) for f in folders or [default_folder()]}
    return list(distinct.values())


class Corpus:
    """A snapshot of the corpus as it was when opened. Opening brings each index up to date."""

    def __init__(self, folders: Folder | Sequence[Folder] | None = None, scheduler: str | None = None) -> None:
        self.folders = corpus_folders(folders)
        self.scheduler = scheduler
        with ExitStack() as stack:
            self.stores = [stack.enter_context(Store(folder)) for folder in self.folders]
            self.indexes = [stack.enter_context(closing(open_index(store, scheduler))) for store in self.stores]
            self._superseded = self._find_superseded() if len(self.stores) > 1 else set()
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Run per-page work wherever this corpus was told to: here, on a process pool or on Dask."""
        return map_tasks(function, tasks, self.scheduler)

    def page_ids(self) -> set[int]:
        """Every page that has text."""
        return self.select_ids("SELECT id FROM pages WHERE problem = ''")

    def candidates(self, *names: str) -> set[int]:
        """Pages that may hold all the names: none is missed, but `NameFinder` has the last word."""
        phrases = [query for name in names if (query := phrase(fold(name)))]
        if not phrases:
            return self.page_ids()
        return self.select_ids("SELECT rowid FROM search WHERE search MATCH ?", " AND ".join(phrases))

    def beginning_with(self, text: str) -> set[int]:
        """Pages that may hold the text, where its last word may be cut short."""
        query = phrase(fold(text))
        return self.select_ids("SELECT rowid FROM search WHERE search MATCH ?", f"{query} *") if query else set()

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
        about = db.execute("SELECT url, site, title, date, digest FROM pages WHERE id = ?", (row,)).fetchone()
        return PageInfo(page_id, *about)

    def page(self, page_id: int) -> Page:
        db, row = self.locate(page_id)
        positions, text, folded = db.execute(
            "SELECT positions, text, folded FROM texts WHERE id = ?", (row,)
        ).fetchone()
        shifts, menus = marshal.loads(positions)
        steps = tuple((array("I", after), array("I", before)) for after, before in shifts)
        return Page(**vars(self.info(page_id)), text=text.decode(), folded=Folded(folded.decode(), steps), menus=menus)

    def outline(self, page_id: int) -> Outline:
        db, row = self.locate(page_id)
        return Outline.unpacked(*db.execute("SELECT packed FROM outlines WHERE id = ?", (row,)).fetchone())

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

    def locate(self, page_id: int) -> tuple[sqlite3.Connection, int]:
        """The index that holds a page, and its row there."""
        return self.indexes[page_id >> _ROW_BITS], page_id & (2**_ROW_BITS - 1)

    def select_ids(self, query: str, *values: object) -> set[int]:
        """The current pages among the rows that a query selects from each index."""
        found = {n << _ROW_BITS | row for n, db in enumerate(self.indexes) for (row,) in db.execute(query, values)}
        return found - self._superseded

    def _find_superseded(self) -> set[int]:
        """Pages that another folder holds a newer version of, or has seen retired."""
        holder = {url: version.store for url, version in current_versions(self.stores).items()}
        return {
            number << _ROW_BITS | row
            for number, db in enumerate(self.indexes)
            for row, url in db.execute("SELECT id, url FROM pages")
            if holder.get(url) != number
        }
