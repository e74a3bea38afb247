"""A pass over pages that keeps what it finds on each, so that the next run reads only those that changed."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from analysis.corpus.caches import open_cache
from analysis.corpus.passes import BATCH_BYTES, map_documents
from analysis.corpus.reader import Corpus
from analysis.corpus.store import TREES_FOLDER
from analysis.page.model import Page

_FILE = Path(TREES_FOLDER, "findings.sqlite")
# One row a page and pass, so that the cache does not grow as pages and code change.
_TABLE = "findings (pass TEXT, url TEXT, key BLOB, finding TEXT, PRIMARY KEY (pass, url))"


def cached_findings(
    corpus: Corpus,
    read: Callable[..., list[Any]],
    page_ids: Sequence[int],
    label: str,
    stamp: object,
    given: Mapping[int, Any] | None = None,
    batch_bytes: int = BATCH_BYTES,
) -> Iterator[tuple[int, Any]]:
    """Each page with what `read` finds on it, in their order.

    `read` is as for `map_documents`. It returns a finding for each page, which comes back as JSON would have it: with
    lists for tuples. `label` names the pass, and the `repr` of `stamp` stands for all else that a finding depends on:
    code, options and models.
    """
    with closing(_Findings(corpus, label, stamp, page_ids, given)) as kept:

        def read_anew(pages: list[int]) -> Iterator[str]:
            for found in map_documents(corpus, partial(_as_json, read), pages, label, batch_bytes, given):
                kept.add(found)
                yield from found.values()

        new = dict.fromkeys(page_id for page_id in page_ids if not kept.has(page_id))
        fresh = read_anew(list(new))
        for page_id in page_ids:
            finding = next(fresh) if page_id in new else kept[page_id]
            if finding is None:  # another run has replaced it since it was seen to be there
                (finding,) = read_anew([page_id])
            yield page_id, json.loads(finding)
        if new:
            next(fresh, None)  # which ends its progress bar


class _Findings:
    """One pass's findings, in the cache of each page's own folder. A cache that fails is taken to be empty."""

    def __init__(
        self, corpus: Corpus, label: str, stamp: object, page_ids: Sequence[int], given: Mapping[int, Any] | None
    ) -> None:
        self._folder_of = corpus.folder_number
        self._rows = {}
        stamp = blake2b(ascii(stamp).encode()).hexdigest()  # once, since it may hold whole lists of names
        for page in map(corpus.info, page_ids):
            inputs = (stamp, page.digest, corpus.labels(page.id), given and given[page.id])
            self._rows[page.id] = (label, page.url, blake2b(ascii(inputs).encode(), digest_size=16).digest())
        self._caches = [open_cache(store.folder / _FILE, _TABLE) for store in corpus.stores]

    def has(self, page_id: int) -> bool:
        return self._select("1", page_id) is not None

    def __getitem__(self, page_id: int) -> str | None:
        return self._select("finding", page_id)

    def add(self, found: Mapping[int, str]) -> None:
        """At once, so that an interrupted run keeps what it has done."""
        for number, cache in enumerate(self._caches):
            own = [(*self._rows[page], finding) for page, finding in found.items() if self._folder_of(page) == number]
            with suppress(sqlite3.DatabaseError), cache:
                cache.executemany("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", own)

    def close(self) -> None:
        for cache in self._caches:
            cache.close()

    def _select(self, column: str, page_id: int) -> Any:
        query = f"SELECT {column} FROM findings WHERE pass = ? AND url = ? AND key = ?"
        with suppress(sqlite3.DatabaseError):
            for (value,) in self._caches[self._folder_of(page_id)].execute(query, self._rows[page_id]).fetchall():
                return value
        return None


def _as_json(read: Callable[..., list[Any]], pages: list[Page], *given: list[Any]) -> dict[int, str]:
    """Not pickles, because corpus folders are passed from person to person."""
    findings = zip(pages, read(pages, *given), strict=True)
    return {page.id: json.dumps(finding, separators=(",", ":")) for page, finding in findings}
