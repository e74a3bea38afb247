"""A pass over many pages' text, and the return to a few of them for evidence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from analysis.corpus.reader import Corpus
from analysis.corpus.shards import map_on_shards
from analysis.page.model import Page
from analysis.page.snippets import snippet_of
from analysis.records.results import Snippet
from analysis.terminal import progress
from analysis.workers import batches

R = TypeVar("R")
Spans = tuple[tuple[int, int], ...]

_BATCH_CHARACTERS = 750_000


def map_documents(corpus: Corpus, read: Callable[[list[Page]], R], page_ids: Sequence[int], label: str) -> Iterator[R]:
    """What `read` makes of each batch of the pages, in their order, wherever the corpus does its work."""
    counting = partial(_counting, read)
    tasks = batches(map(corpus.page, page_ids), lambda page: 200 + len(page.text), _BATCH_CHARACTERS)
    results = map_on_shards(corpus, counting, page_ids) if corpus.scheduler else corpus.map(counting, tasks)
    with progress(label, len(page_ids)) as advance:
        for pages, found in results:
            yield found
            advance(pages)


def _counting(read: Callable[[list[Page]], R], pages: list[Page]) -> tuple[int, R]:
    return len(pages), read(pages)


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
