"""Pages that a Dask worker reads from its own copy of a corpus folder, so that the client need not send them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple, TypeVar

from analysis.corpus.index import is_ready
from analysis.corpus.reader import Corpus
from analysis.corpus.store import Store
from analysis.page.model import Page
from analysis.records.errors import YukariError
from analysis.workers import AskWorkers, NotOnThisWorkerError, Placeable, batches, map_tasks

R = TypeVar("R")

_BATCH_PAGES = 100  # counted, since weighing them would mean reading them; about half a second of work


class Shard(NamedTuple):
    """A corpus folder in one state. A copy at the same path and revision holds the same pages."""

    folder: str
    revision: str


class _Reference(NamedTuple):
    shard: Shard
    url: str  # a copy's index may number its pages otherwise
    page_id: int


def map_on_shards(corpus: Corpus, read: Callable[[list[Page]], R], page_ids: Sequence[int]) -> Iterator[R]:
    """What `read` makes of each batch of the pages, in their order, on the corpus's Dask cluster."""
    shards = tuple(Shard(str(store.folder.absolute()), store.revision()) for store in corpus.stores)
    holdings = cache(lambda ask: ask(_held_here, shards))
    tasks = (_Batch(corpus, shards, holdings, ids) for ids in batches(page_ids, lambda _: 1, _BATCH_PAGES))
    return map_tasks(partial(_on_worker, read), tasks, corpus.scheduler)


@dataclass(frozen=True)
class _Batch(Placeable):
    corpus: Corpus
    shards: tuple[Shard, ...]
    holdings: Callable[[AskWorkers], dict[str, frozenset[Shard]]]
    page_ids: list[int]

    def placed(self, ask: AskWorkers) -> tuple[list[str], list[Page | _Reference]]:
        """For the workers that hold most of the pages. Those that they lack are sent."""
        homes = [self.shards[self.corpus.folder_number(page_id)] for page_id in self.page_ids]
        alike = defaultdict(list)
        for worker, held in self.holdings(ask).items():
            alike[held.intersection(homes)].append(worker)
        best = max(alike, key=lambda held: sum(home in held for home in homes), default=frozenset())
        urls = self.corpus.urls(self.page_ids)
        return alike[best], [
            _Reference(home, urls[page_id], page_id) if home in best else self.corpus.page(page_id)
            for page_id, home in zip(self.page_ids, homes, strict=True)
        ]

    def whole(self) -> list[Page]:
        return list(map(self.corpus.page, self.page_ids))


def _held_here(shards: Sequence[Shard]) -> frozenset[Shard]:
    return frozenset(filter(_is_here, shards))


def _is_here(shard: Shard) -> bool:
    with suppress(YukariError, OSError), Store(shard.folder) as store:
        return store.revision() == shard.revision and is_ready(store)
    return False


def _on_worker(read: Callable[[list[Page]], R], items: list[Page | _Reference]) -> R:
    with ExitStack() as stack:

        @cache
        def copy_of(shard: Shard) -> Corpus:
            copy = stack.enter_context(Corpus(shard.folder)) if _is_here(shard) else None
            if not copy or copy.stores[0].revision() != shard.revision:
                raise NotOnThisWorkerError
            return copy

        def page_of(reference: _Reference) -> Page:
            copy = copy_of(reference.shard)
            (row,) = copy.select_ids("SELECT id FROM pages WHERE url = ?", reference.url)
            return replace(copy.page(row), id=reference.page_id)

        pages = [page_of(item) if isinstance(item, _Reference) else item for item in items]
    return read(pages)
