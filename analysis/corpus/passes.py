"""A pass over many pages' text, and the return to a few of them for evidence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from analysis.corpus.reader import Corpus
from analysis.corpus.shards import Batch, map_on_shards
from analysis.page.packing import Spans
from analysis.page.snippets import snippet_of
from analysis.records.results import Snippet
from analysis.terminal import progress
from analysis.workers import batches

R = TypeVar("R")

BATCH_BYTES = 1_000_000  # of text; about a tenth of a second of work


def map_documents(
    corpus: Corpus,
    read: Callable[..., R],
    page_ids: Sequence[int],
    label: str,
    batch_bytes: int = BATCH_BYTES,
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
