"""Which scheduled request goes next, so that a slow site never holds up the others."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, cast

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.pqueues import DownloaderAwarePriorityQueue
from scrapy.utils.httpobj import urlparse_cached

from crawler.addon import session_of
from crawler.network.hosts import delay_for

# A dead site's requests pile up, and must not keep the other sites' out. A thousand take a megabyte or two.
_SCHEDULED_A_SITE, _MOST_SCHEDULED = 1000, 50_000
_BATCH, _POLL_SECONDS = 100, 0.05


async def as_needed(engine: Any, requests: Iterator[Request]) -> AsyncIterator[Request]:
    """The requests, a batch whenever the scheduler has room, so that memory stays flat however many there are.

    The engine takes one start request each turn of its loop unless it is backing out. Batches save a tenth of the CPU.
    """
    while engine.running and (batch := list(islice(requests, _BATCH))):
        engine.downloader.hold_for_a_turn()
        for request in batch:
            yield request
        await asyncio.sleep(0)
        while engine.running and len(engine.scheduler) > _room_to_schedule(engine.downloader):
            await asyncio.sleep(_POLL_SECONDS)


def _room_to_schedule(downloader: "SiteDownloader") -> int:
    return min(_SCHEDULED_A_SITE * max(1, len(downloader.busy)), _MOST_SCHEDULED)


class SiteDownloader(Downloader):
    """Counts each site's requests as they come and go, so that no step has to look at every site."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.busy: Counter[str] = Counter()
        self.on_leaving: list[Callable[[str], object]] = []  # each is told the site that a request has left
        self._held = False

    def fetch(self, request: Request, *deprecated: Any) -> Any:
        site = self.get_slot_key(request)
        self.busy[site] += 1
        return super().fetch(request, *deprecated).addBoth(self._leave, site)

    def _leave(self, outcome: object, site: str) -> object:
        self.busy[site] -= 1
        if not self.busy[site]:
            del self.busy[site]
        for tell in self.on_leaving:
            tell(site)
        return outcome

    def hold_for_a_turn(self) -> None:
        """Back out until the event loop next turns."""
        self._held = True
        asyncio.get_running_loop().call_soon(setattr, self, "_held", False)

    def needs_backout(self) -> bool:
        return self._held or super().needs_backout()

    def get_slot_key(self, request: Request) -> str:
        """A slot is a host and port. Searches and the browser name one of their own, as `lane`."""
        return request.meta.get("lane") or urlparse_cached(request).netloc


class SiteQueue(DownloaderAwarePriorityQueue):
    """Scrapy's queue fills the downloader even with requests that can only wait there. This one keeps them back."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turns = OrderedDict.fromkeys(self.pqueues)  # the sites that may have room, next first
        self._size = super().__len__()
        self._downloader = cast(SiteDownloader, self.crawler.engine.downloader)
        self._downloader.on_leaving.append(self._turns.setdefault)

    def __len__(self) -> int:
        return self._size

    def push(self, request: Request) -> None:
        super().push(request)
        self._turns[self._downloader.get_slot_key(request)] = None
        self._size += 1

    def pop(self) -> Request | None:
        """The next request of the first site that has room for one. Sites take turns."""
        while self._turns:
            site, _ = self._turns.popitem(last=False)
            if self.pqueues.get(site) and self._downloader.busy[site] < self._room(site):
                return self._pop_from(site)
        return None

    def _pop_from(self, site: str) -> Request | None:
        request = self.pqueues[site].pop()
        if len(self.pqueues[site]):
            self._turns[site] = None
        else:
            self.pqueues.pop(site).close()
        self._size -= 1
        self.changed = True
        return request

    def _room(self, site: str) -> int:
        """A site that is owed a delay gets one request at a time."""
        return 1 if delay_for(site, self._delay) else self._downloader.domain_concurrency

    @cached_property
    def _delay(self) -> float | None:
        return session_of(self.crawler).options.delay
