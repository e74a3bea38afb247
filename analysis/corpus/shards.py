"""Pages that a Dask worker reads from its own copy of a corpus folder, so that the client need not send them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from analysis.corpus.index import is_ready
from analysis.corpus.reader import Corpus
from analysis.corpus.store import Store
from analysis.page.model import Page
from analysis.records.errors import YukariError
from analysis.workers import AskWorkers, NotOnThisWorkerError, Placeable, map_tasks

R = TypeVar("R")
Batch = tuple[list[Page], list[Any] | None]  # with what is given for each page, if anything


class Shard(NamedTuple):
    """A corpus folder in one state. A copy at the same path and revision holds the same pages."""

    folder: str
    revision: str


class _Reference(NamedTuple):
    shard: Shard
    url: str  # a copy's index may number its pages otherwise
    page_id: int


_SentBatch = tuple[list[Page | _Reference], list[Any] | None]


def map_on_shards(corpus: Corpus, read: Callable[[Batch], R], batches: Iterable[Batch]) -> Iterator[R]:
    """What `read` makes of each batch, in their order, on the corpus's Dask cluster."""
    shards = tuple(Shard(str(store.folder.absolute()), store.revision()) for store in corpus.stores)
    holdings = cache(lambda ask: ask(_held_here, shards))
    tasks = (
        _PlaceableBatch(batch, [shards[corpus.folder_number(page.id)] for page in batch[0]], holdings)
        for batch in batches
    )
    return map_tasks(partial(_on_worker, read), tasks, corpus.scheduler)


@dataclass(frozen=True)
class _PlaceableBatch(Placeable):
    batch: Batch
    homes: list[Shard]  # of each page
    holdings: Callable[[AskWorkers], dict[str, frozenset[Shard]]]

    def placed(self, ask: AskWorkers) -> tuple[list[str], _SentBatch]:
        """For the workers that hold most of the pages. Those that they lack are sent."""
        alike = defaultdict(list)
        for worker, held in self.holdings(ask).items():
            alike[held.intersection(self.homes)].append(worker)
        best = max(alike, key=lambda held: sum(home in held for home in self.homes), default=frozenset())
        pages, given = self.batch
        by_home = zip(pages, self.homes, strict=True)
        return alike[best], ([_Reference(home, p.url, p.id) if home in best else p for p, home in by_home], given)

    def whole(self) -> Batch:
        return self.batch


def _held_here(shards: Sequence[Shard]) -> frozenset[Shard]:
    return frozenset(filter(_is_here, shards))


def _is_here(shard: Shard) -> bool:
    with suppress(YukariError, OSError), Store(shard.folder) as store:
        return store.revision() == shard.revision and is_ready(store)
    return False


def _on_worker(read: Callable[[Batch], R], batch: _SentBatch) -> R:
    items, given = batch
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
    return read((pages, given))
