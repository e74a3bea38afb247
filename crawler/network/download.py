"""A request to its final reply: retries, and redirects with every hop guarded and paced."""

import asyncio
from collections.abc import Callable
from urllib.parse import quote, urljoin

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from crawler.network.failures import Dropped, Interrupted
from crawler.network.urls import page_url, site_of

PASSING_STATUSES = frozenset((408, 429, 500, 502, 503, 504, 522, 524))
_REDIRECTS = frozenset((301, 302, 303, 307, 308))
_PAUSE_SECONDS = 0.25
_ASCII = bytes(range(128))


def failed_for_now(response: Response) -> bool:
    return response.status in PASSING_STATUSES


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def location(response: Response) -> str | None:
    target = response.headers.get("Location") if response.status in _REDIRECTS else None
    # Servers put raw UTF-8 or Shift_JIS here, and expect the same bytes back.
    return quote(target, safe=_ASCII) if target else None


class Downloader:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._retries = crawler.settings.getint("RETRY_TIMES") if crawler.settings.getbool("RETRY_ENABLED") else 0
        self._redirects = crawler.settings.getint("REDIRECT_MAX_TIMES")
        self.size_limit = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        self.time_limit = crawler.settings.getfloat("DOWNLOAD_TIMEOUT")

    async def once(self, request: Request) -> Response:
        try:
            return await self._crawler.engine.download_async(request)
        except Exception:
            if not self._crawler.engine.running:
                raise asyncio.CancelledError from None  # the crawl is stopping, which says nothing about the page
            raise

    async def get(
        self,
        url: str,
        request_for: Callable[[str], Request],
        leads_to: Callable[[Response], str | None] = location,
        worth_retrying: Callable[[Response], bool] = failed_for_now,
    ) -> Response:
        """Each hop gets a request of its own, so that nothing meant for one address is sent to the next."""
        for _ in range(self._redirects + 1):
            response = await self._persist(request_for(url), worth_retrying)
            target = leads_to(response)
            if target is None:
                return response
            url = _resolved(url, target)
        raise Dropped("too many redirects")

    async def _persist(self, request: Request, worth_retrying: Callable[[Response], bool]) -> Response:
        request.meta.setdefault("download_slot", site_of(request.url))
        for attempt in range(self._retries):
            try:
                response = await self.once(request)
                if not worth_retrying(response):
                    return response
            except Interrupted:
                pass
            await asyncio.sleep(_PAUSE_SECONDS * 2**attempt)
        return await self.once(request)


def _resolved(base: str, target: str) -> str:
    try:
        url = page_url(urljoin(base, target))
    except ValueError:
        url = None
    if url is None:
        raise Dropped("redirected off the web")
    return url
