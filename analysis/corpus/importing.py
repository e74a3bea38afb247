"""Adding files to a corpus."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, repeat
from typing import TypeVar

from analysis.corpus.entries import labels_of
from analysis.corpus.reader import Corpus, Folder
from analysis.corpus.records import Fetch, Rejected
from analysis.corpus.sources import Record, Source, find_sources, read_source
from analysis.corpus.store import Store
from analysis.terminal import progress
from analysis.text.decode import labelled
from analysis.workers import batches, map_tasks

T = TypeVar("T")
_TRANSACTION_BYTES = 16 * 2**20
_READING_THREADS, _FILES_AHEAD = 2, 64
_MOMENT = 0.001  # seconds; enough to tell two versions apart in an export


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
    """Store what is new, index it, and return what became of each file and record."""
    labelled("text/html", encoding)  # refuses an unknown encoding before a corpus is made
    sources, others = find_sources(places)
    added = Added(other=others)
    with Store(folder, create=True) as store, progress("Adding") as advance:
        (last_fetch,) = store.db.execute("SELECT coalesce(max(id), 0) FROM fetches").fetchone()
        for batch in _one_ahead(batches(_records(sources, encoding, scheduler), _weight, _TRANSACTION_BYTES)):
            with store.transaction():
                for source, record in batch:
                    _add(store, source, record, added)
            advance(len(batch))
    with Corpus(folder, scheduler) as corpus:
        query = "SELECT url, problem FROM pages WHERE problem != '' AND fetch_id > ?"
        added.unread = [Rejected(*row) for row in sorted(corpus.indexes[0].execute(query, (last_fetch,)))]
    return added


def _weight(read: tuple[Source, Record]) -> int:
    _, record = read
    return 1024 + (record.body.size if isinstance(record, Fetch) and record.body else 0)


def _one_ahead(items: Iterator[T]) -> Iterator[T]:
    """Make the next item while the caller uses this one. Hashing, zstd and SQLite all release the GIL."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item


def _add(store: Store, source: Source, record: Record, added: Added) -> None:
    if isinstance(record, Rejected):
        if record.damaged:
            added.rejected.append(record)
        else:
            added.other += 1
    elif fetch := (_from_archive if source.kind == "warc" else _from_file)(store, record):
        store.add_fetch(fetch)
        added.new += fetch.body is not None
        added.gone += fetch.body is None
    else:
        added.unchanged += 1


def _from_archive(store: Store, fetch: Fetch) -> Fetch | None:
    """What to store for a record of an archive, or None if it is there already."""
    if _is_stored(store, fetch):
        return None
    return fetch if fetch.is_added else replace(fetch, headers=(*fetch.headers, ("Yukari-Source", "warc")))


def _from_file(store: Store, fetch: Fetch) -> Fetch | None:
    """The same for a page of a file. An edit comes after the version that it corrects, whatever its date."""
    latest = store.latest(fetch.url)
    if not (latest and latest.is_file and latest.body and fetch.body):
        return None if _is_stored(store, fetch) else fetch
    has_same_body = latest.body.digest == fetch.body.digest
    if has_same_body and labels_of(latest) == labels_of(fetch):
        return None  # a file's time changes when it is touched or restored, which makes no new version of it
    correction = replace(fetch, time=max(fetch.time, latest.time + _MOMENT))
    origin = latest.header("Yukari-File")
    if origin == fetch.header("Yukari-File") or (origin is None and latest.time == fetch.time):
        return correction
    if _is_stored(store, fetch):
        return None
    # Two files that give one address are two dumps, which their dates put in order. Older corpora name no file.
    return correction if origin is None or has_same_body else fetch


def _is_stored(store: Store, fetch: Fetch) -> bool:
    """The same bytes under another label are a new version, if the label is the user's."""
    labels_count = fetch.is_file or fetch.header("Yukari-Encoding")
    return any(not labels_count or labels_of(twin) == labels_of(fetch) for twin in store.at_time_of(fetch))


def _records(sources: list[Source], encoding: str | None, scheduler: str | None) -> Iterator[tuple[Source, Record]]:
    """A cluster's workers read the remote files themselves. Local files are read here, where they can be seen."""
    if scheduler and (remote := [source for source in sources if source.is_remote]):
        for records in map_tasks(partial(_read_whole, encoding=encoding), remote, scheduler):
            yield from records
    own = (source for source in sources if not (scheduler and source.is_remote))
    with ThreadPoolExecutor(_READING_THREADS) as threads:
        for some in batches(own, lambda _: 1, _FILES_AHEAD):
            yield from chain.from_iterable(threads.map(partial(_read_ahead, encoding=encoding), some))


def _read_ahead(source: Source, encoding: str | None) -> Iterable[tuple[Source, Record]]:
    """A local page is hashed and compressed at once. An archive may be of any size, and is read as it is needed."""
    records = zip(repeat(source), read_source(source, encoding))
    return list(records) if source.kind == "html" and not source.is_remote else records


def _read_whole(source: Source, encoding: str | None) -> list[tuple[Source, Record]]:
    return list(zip(repeat(source), read_source(source, encoding)))
