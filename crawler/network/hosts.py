"""When each host may be asked again."""

import asyncio
import math
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz

from crawler.network.failures import NotSent, Unavailable
from crawler.network.urls import is_this_machine

DEFAULT_DELAY = 1.0
LONGEST_WAIT = 120.0  # a host that asks for more is left until the next run
_GIVE_UP_FAILURES, _GIVE_UP_SECONDS = 6, 30.0
_LONGEST_SLOWDOWN = 10.0
_RETRY_SECONDS = 0.25  # before a first retry, and doubling
_POLL_SECONDS = 1.0  # how soon a waiting request notices that the crawl is stopping; a thousand may be waiting


def delay_for(site: str, chosen: float | None) -> float:
    if chosen is not None:
        return chosen
    return 0.0 if is_this_machine(site) else DEFAULT_DELAY


def seconds_to_wait(retry_after: str) -> float | None:
    """Retry-After is a number of seconds or a date (RFC 9110, 10.2.3)."""
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        date = parsedate_tz(retry_after)
        return max(0.0, mktime_tz(date) - time.time()) if date and date[0] <= 9999 else None


class Host:
    def __init__(self, delay: float, idle: float = math.inf) -> None:
        """`idle` is the seconds since an earlier run last asked it."""
        self._delay = delay
        self.crawl_delay = 0.0
        self._slowdown = 0.0  # doubles when the host says that it is overloaded, and wears off as it answers
        self._last, self._held_until = time.monotonic() - idle, -math.inf
        self._holds = self._failures = 0  # since its last good answer
        self._failing_since = 0.0
        self._queue = asyncio.Lock()

    async def turn(self, paced: bool, is_running: Callable[[], bool] = lambda: True, retries: int = 0) -> None:
        """Wait until a request may go. One that is not `paced` waits only while the host has asked for a pause."""
        if retries:
            await asyncio.sleep(min(_RETRY_SECONDS * 2 ** (retries - 1), DEFAULT_DELAY))
        if not paced:
            await self._wait(paced, is_running)
            return
        async with self._queue:
            await self._wait(paced, is_running)
            self._last = time.monotonic()

    def answered(self, paced: bool) -> None:
        self._holds = self._failures = 0
        self._slowdown = self._slowdown * 0.8 if self._slowdown > 0.01 else 0.0
        if paced:
            self._last = time.monotonic()

    def failed(self) -> None:
        self._last = time.monotonic()
        if not self._failures:
            self._failing_since = self._last
        self._failures += 1

    def overloaded(self, retry_after: float | None) -> None:
        self.failed()
        # Requests that were already under way all get the same answer, which counts once.
        if self._last >= self._held_until:
            self._holds += 1
            self._slowdown = min(max(2 * self._slowdown, 2 * self._delay, 0.1), _LONGEST_SLOWDOWN)
        backoff = min(max(5 * self._delay, 0.5), 5.0) * 2 ** min(self._holds - 1, 3)
        self._held_until = max(self._held_until, self._last + (backoff if retry_after is None else retry_after))

    async def _wait(self, paced: bool, is_running: Callable[[], bool]) -> None:
        while True:
            if self._failures >= _GIVE_UP_FAILURES and self._last - self._failing_since > _GIVE_UP_SECONDS:
                raise Unavailable("host keeps failing")
            ready = self._last + max(self._delay, self.crawl_delay, self._slowdown) if paced else 0.0
            wait = max(ready, self._held_until) - time.monotonic()
            if wait <= 0:
                return
            if wait > max(LONGEST_WAIT, self._delay):
                raise Unavailable("host asks for a long wait")
            if not is_running():
                raise NotSent
            await asyncio.sleep(min(wait, _POLL_SECONDS))


class Hosts(dict[str, Host]):
    """By site."""

    def __init__(self, delay: float | None) -> None:
        self._delay = delay

    def __missing__(self, site: str) -> Host:
        return self.setdefault(site, Host(delay_for(site, self._delay)))
