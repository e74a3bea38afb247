"""Adding files to a corpus."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from analysis.corpus.reader import Corpus, Folder
from analysis.corpus.records import Fetch, Rejected
from analysis.corpus.sources import Record, Source, find_sources, read_source
from analysis.corpus.store import Store
from analysis.terminal import progress
from analysis.text.decode import labelled
from analysis.workers import batches, map_tasks

T = TypeVar("T")
_TRANSACTION_BYTES = 16 * 2**20


@dataclass
class Added:
    new: int = 0
    unchanged: int = 0
    gone: int = 0  # 404s and 410s, each of which retires any earlier version
    other: int = 0  # files and records that are not pages, such as images
    rejected: list[Rejected] = field(default_factory=list)
    unread: list[Rejected] = field(default_factory=list)  # stored, but with no text for analysis


def add_files(
    places: Iterable[str | os.PathLike[str]], folder: Folder, encoding: str | None = None, scheduler: str | None = None
) -> Added:
    """Store what is new, and index it."""
    labelled("text/html", encoding)
    sources, others = find_sources(places)
    added = Added(other=others)
    with Store(folder, create=True) as store, progress("Adding") as advance:
        (last_fetch,) = store.db.execute("SELECT coalesce(max(id), 0) FROM fetches").fetchone()
        for batch in _one_ahead(batches(_records(sources, encoding, scheduler), _weight, _TRANSACTION_BYTES)):
            with store.transaction():
                for record in batch:
                    _add(store, record, added)
            advance(len(batch))
    with Corpus(folder, scheduler) as corpus:
        query = "SELECT url, problem FROM pages WHERE problem != '' AND fetch_id > ? ORDER BY url"
        added.unread = [Rejected(*row) for row in corpus.indexes[0].execute(query, (last_fetch,))]
    return added


def _weight(record: Record) -> int:
    return 1024 + (record.body.size if isinstance(record, Fetch) and record.body else 0)


def _one_ahead(items: Iterator[T]) -> Iterator[T]:
    """Make the next item while the caller uses this one. Hashing, zstd and SQLite all release the GIL."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item


def _add(store: Store, record: Record, added: Added) -> None:
    if isinstance(record, Rejected):
        if record.damaged:
            added.rejected.append(record)
        else:
            added.other += 1
    elif store.holds(record) or _is_same_file(store, record):
        added.unchanged += 1
    else:
        store.add_fetch(record)
        added.new += record.body is not None
        added.gone += record.body is None


def _is_same_file(store: Store, fetch: Fetch) -> bool:
    """A file's time changes when it is touched or restored, which makes no new version of it."""
    latest = store.latest(fetch.url) if fetch.header("Yukari-Source") else None
    if not (latest and latest.body and fetch.body):
        return False
    return latest.body.digest == fetch.body.digest and latest.headers == fetch.headers


def _records(sources: list[Source], encoding: str | None, scheduler: str | None) -> Iterator[Record]:
    """A cluster's workers read the remote files themselves. Local files are read here, where they can be seen."""
    if scheduler and (remote := [source for source in sources if source.is_remote]):
        for records in map_tasks(partial(_read_whole, encoding=encoding), remote, scheduler):
            yield from records
    for source in sources:
        if not (scheduler and source.is_remote):
            yield from read_source(source, encoding)


def _read_whole(source: Source, encoding: str | None) -> list[Record]:
    return list(read_source(source, encoding))
