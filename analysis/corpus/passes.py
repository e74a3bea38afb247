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
from analysis.corpus.shards import map_on_shards
from analysis.corpus.store import TREES_FOLDER
from analysis.page.model import Page
from analysis.page.snippets import snippet_of
from analysis.records.results import Snippet
from analysis.terminal import progress
from analysis.workers import batches

R = TypeVar("R")
Spans = tuple[tuple[int, int], ...]

_BATCH_CHARACTERS = 750_000
_CACHE_FILE = Path(TREES_FOLDER, "findings.sqlite")
# One row a page and pass, so that the cache does not grow as pages and code change.
_CACHE_TABLE = "findings (pass TEXT, url TEXT, key BLOB, finding TEXT, PRIMARY KEY (pass, url))"


def map_documents(
    corpus: Corpus, read: Callable[[list[Page]], R], page_ids: Sequence[int], label: str, size: int = _BATCH_CHARACTERS
) -> Iterator[R]:
    """What `read` makes of each batch of the pages, in their order, wherever the corpus does its work."""
    counting = partial(_counting, read)
    tasks = _batches(corpus, page_ids, size)
    results = map_on_shards(corpus, counting, page_ids) if corpus.scheduler else corpus.map(counting, tasks)
    with progress(label, len(page_ids)) as advance:
        for pages, found in results:
            yield found
            advance(pages)


def _batches(corpus: Corpus, page_ids: Sequence[int], size: int) -> Iterator[list[Page]]:
    return batches(map(corpus.page, page_ids), lambda page: 200 + len(page.text), size)


def _counting(read: Callable[[list[Page]], R], pages: list[Page]) -> tuple[int, R]:
    return len(pages), read(pages)


def cached_findings(
    corpus: Corpus,
    read: Callable[..., list[Any]],
    page_ids: Sequence[int],
    label: str,
    stamp: str,
    given: Mapping[int, Any] | None = None,
    batch_characters: int = _BATCH_CHARACTERS,
) -> dict[int, Any]:
    """What `read` finds on each page, in their order. Only the pages that are new or changed are read.

    `read` takes a batch of pages, and with `given` also a list of what is given for each. It returns a finding for each
    page, which comes back as JSON would have it: with lists for tuples. `label` names the pass, and `stamp` stands for
    all else that a finding depends on: code, options and models.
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
        for found in _read_anew(corpus, read, new, label, given, batch_characters) if new else ():
            findings |= found
            for number, cache in enumerate(caches):
                own = [
                    (*rows[page], finding) for page, finding in found.items() if corpus.folder_number(page) == number
                ]
                # An interrupted run keeps what it has done. On a full disk the result is still good.
                with suppress(sqlite3.DatabaseError), cache:
                    cache.executemany("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", own)
    return {page_id: json.loads(findings[page_id]) for page_id in page_ids}


def _read_anew(
    corpus: Corpus,
    read: Callable[..., list[Any]],
    page_ids: list[int],
    label: str,
    given: Mapping[int, Any] | None,
    size: int,
) -> Iterator[dict[int, str]]:
    if given is None:
        yield from map_documents(corpus, partial(_as_json, read), page_ids, label, size)
        return
    tasks = ((pages, [given[page.id] for page in pages]) for pages in _batches(corpus, page_ids, size))
    with progress(label, len(page_ids)) as advance:
        for found in corpus.map(partial(_with_given, read), tasks):
            yield found
            advance(len(found))


def _with_given(read: Callable[..., list[Any]], task: tuple[list[Page], list[Any]]) -> dict[int, str]:
    return _as_json(read, *task)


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
