"""A pass over many pages' text, and the return to a few of them for evidence."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

from analysis.corpus.caches import open_cache
from analysis.corpus.reader import Corpus
from analysis.corpus.shards import Batch, map_on_shards
from analysis.corpus.store import TREES_FOLDER
from analysis.page.model import Page
from analysis.page.packing import Spans
from analysis.page.snippets import snippet_of
from analysis.records.results import Snippet
from analysis.terminal import progress
from analysis.workers import batches

R = TypeVar("R")

_BATCH_BYTES = 1_000_000  # of text; about a tenth of a second of work
_CACHE_FILE = Path(TREES_FOLDER, "findings.sqlite")
# One row a page and pass, so that the cache does not grow as pages and code change.
_CACHE_TABLE = "findings (pass TEXT, url TEXT, key BLOB, finding TEXT, PRIMARY KEY (pass, url))"


def map_documents(
    corpus: Corpus,
    read: Callable[..., R],
    page_ids: Sequence[int],
    label: str,
    batch_bytes: int = _BATCH_BYTES,
    given: Mapping[int, Any] | None = None,
) -> Iterator[R]:
    """What `read` makes of each batch of the pages, in their order, wherever the corpus does its work.

    `read` takes a batch of pages, and with `given` also a list of what is given for each.
    """
    groups = batches(map(corpus.page, page_ids), lambda page: 200 + page.packed.size(), batch_bytes)
    tasks = ((pages, None if given is None else [given[page.id] for page in pages]) for pages in groups)
    work = partial(_read_batch, read)
    with progress(label, len(page_ids)) as advance:
        for pages, found in map_on_shards(corpus, work, tasks) if corpus.scheduler else corpus.map(work, tasks):
            yield found
            advance(pages)


def _read_batch(read: Callable[..., R], batch: Batch) -> tuple[int, R]:
    pages, given = batch
    return len(pages), read(pages) if given is None else read(pages, given)


def cached_findings(
    corpus: Corpus,
    read: Callable[..., list[Any]],
    page_ids: Sequence[int],
    label: str,
    stamp: str,
    given: Mapping[int, Any] | None = None,
    batch_bytes: int = _BATCH_BYTES,
) -> dict[int, Any]:
    """What `read` finds on each page, in their order. Only the pages that are new or changed are read.

    `read` is as for `map_documents`. It returns a finding for each page, which comes back as JSON would have it: with
    lists for tuples. `label` names the pass, and `stamp` stands for all else that a finding depends on: code, options
    and models.
    """
    with ExitStack() as stack:
        paths = (store.folder / _CACHE_FILE for store in corpus.stores)
        caches = [stack.enter_context(closing(open_cache(path, _CACHE_TABLE))) for path in paths]
        findings: dict[int, str] = {}
        rows = {}
        for page in map(corpus.info, page_ids):
            # The title differs where the same bytes came with another charset.
            inputs = (stamp, page.digest, page.title, given and given[page.id])
            rows[page.id] = row = (label, page.url, blake2b(ascii(inputs).encode(), digest_size=16).digest())
            query = "SELECT finding FROM findings WHERE pass = ? AND url = ? AND key = ?"
            with suppress(sqlite3.DatabaseError):
                for (finding,) in caches[corpus.folder_number(page.id)].execute(query, row):
                    findings[page.id] = finding
        new = [page_id for page_id in page_ids if page_id not in findings]
        for found in map_documents(corpus, partial(_as_json, read), new, label, batch_bytes, given) if new else ():
            findings |= found
            for number, cache in enumerate(caches):
                own = [
                    (*rows[page], finding) for page, finding in found.items() if corpus.folder_number(page) == number
                ]
                # An interrupted run keeps what it has done. On a full disk the result is still good.
                with suppress(sqlite3.DatabaseError), cache:
                    cache.executemany("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", own)
    return {page_id: json.loads(findings[page_id]) for page_id in page_ids}


def _as_json(read: Callable[..., list[Any]], pages: list[Page], *given: list[Any]) -> dict[int, str]:
    """Not pickles, because corpus folders are passed from person to person."""
    findings = zip(pages, read(pages, *given), strict=True)
    return {page.id: json.dumps(finding, separators=(",", ":")) for page, finding in findings}


def snippets_at(corpus: Corpus, groups: Sequence[Iterable[tuple[int, Spans]]]) -> list[tuple[Snippet, ...]]:
    """For each group of places, a page and spans in it, their snippets. Each page is read once."""
    places = [list(group) for group in groups]
    by_page = defaultdict(set)
    for page_id, spans in (place for group in places for place in group):
        by_page[page_id].add(spans)
    snippets: dict[tuple[int, Spans], Snippet] = {}
    for page_id, on_page in by_page.items():
        page = corpus.page(page_id)
        snippets |= {(page_id, spans): snippet_of(page, spans) for spans in on_page}
    return [tuple(snippets[place] for place in group) for group in places]
