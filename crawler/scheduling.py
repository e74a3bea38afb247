"""Which scheduled request goes next, so that a slow site never holds up the others."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.pqueues import DownloaderAwarePriorityQueue
from scrapy.utils.httpobj import urlparse_cached

from crawler.addon import session_of
from crawler.network.hosts import delay_for

_MOST_SCHEDULED = 1000  # enough to keep a hundred sites busy, in a megabyte or two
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
        while engine.running and len(engine.scheduler) > _MOST_SCHEDULED:
            await asyncio.sleep(_POLL_SECONDS)


class SiteDownloader(Downloader):
    _held = False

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

    def pop(self) -> Request | None:
        """The next request of the first site that has room for one. Sites take turns."""
        downloader = self.crawler.engine.downloader
        busy = Counter(map(downloader.get_slot_key, downloader.active))
        site = next((site for site in self.pqueues if busy[site] < self._room(site)), None)
        if site is None:
            return None
        queue = self.pqueues.pop(site)
        request = queue.pop()
        if len(queue):
            self.pqueues[site] = queue
        else:
            queue.close()
        self.changed = True
        return request

    def _room(self, site: str) -> int:
        """A site that is owed a delay gets one request at a time."""
        return 1 if delay_for(site, self._delay) else self.crawler.engine.downloader.domain_concurrency

    @cached_property
    def _delay(self) -> float | None:
        return session_of(self.crawler).options.delay
