"""The pages still to visit, by site, so that a slow site never holds up the others."""

import asyncio
import math
from collections import Counter, deque
from collections.abc import Awaitable, Callable

from crawler.network.hosts import delay_for
from crawler.network.urls import site_of


class Frontier:
    """A lane is a task that works through one site's queue. A site that is owed a delay gets a single lane."""

    def __init__(
        self,
        visit: Callable[[str, str], Awaitable[None]],
        tasks: asyncio.TaskGroup,
        delay: float | None,
        lanes: int,
        lanes_per_site: int,
    ) -> None:
        self._visit, self._tasks, self._delay = visit, tasks, delay
        self._free, self._lanes_per_site = lanes or math.inf, lanes_per_site  # to Scrapy, 0 is no limit
        self._seen: set[str] = set()
        self._queues: dict[str, deque[tuple[str, str]]] = {}
        self._lanes: Counter[str] = Counter()  # by site, running or waiting
        self._waiting: deque[str] = deque()

    def __len__(self) -> int:
        return len(self._seen)

    def add(self, url: str, lang: str) -> None:
        if url in self._seen:
            return
        self._seen.add(url)
        site = site_of(url)
        self._queues.setdefault(site, deque()).append((url, lang))
        if self._lanes[site] < (1 if delay_for(site, self._delay) else self._lanes_per_site):
            self._lanes[site] += 1
            self._waiting.append(site)
            if self._free:
                self._free -= 1
                self._tasks.create_task(self._work())

    async def _work(self) -> None:
        while self._waiting:
            site = self._waiting.popleft()
            queue = self._queues[site]
            while queue:
                await self._visit(*queue.popleft())
            self._lanes[site] -= 1
            if not self._lanes[site]:
                del self._lanes[site], self._queues[site]
        self._free += 1
