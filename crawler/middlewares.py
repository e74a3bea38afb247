"""Manners: robots.txt, and the pace at which each host is asked.

Two keys of `Request.meta` make exceptions: `dont_obey_robotstxt` for a search API, whose own terms govern it,
and `unpaced` for robots.txt and for the scripts of a page that is being rendered.
"""

import asyncio
import re
from functools import lru_cache
from typing import Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from crawler.network.download import Downloader, failed_for_now, header
from crawler.network.failures import Dropped, NoAnswer, Refused, Unavailable
from crawler.network.hosts import Host, seconds_to_wait
from crawler.network.urls import origin_of, site_of
from crawler.session import session_of

_ROBOTS_BYTES = 512 * 2**10  # RFC 9309, 2.5
_VERSION = re.compile(r"(user-agent[ \t]*:[ \t]*[a-z_-]+)[/ ].*", re.IGNORECASE)
_ROBOTS_KEPT = 2_000


class _Middleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _host(self, url: str) -> Host:
        return session_of(self._crawler).hosts[site_of(url)]


class RobotsMiddleware(_Middleware):
    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        super().__init__(crawler)
        self._name = crawler.settings["BOT_NAME"]
        self._downloader = Downloader(crawler)
        self._rules = lru_cache(_ROBOTS_KEPT)(lambda origin: asyncio.ensure_future(self._read(origin)))

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt"):
            return
        rules = await asyncio.shield(self._rules(origin_of(request.url)))
        if isinstance(rules, Dropped):
            raise rules.with_traceback(None)
        if rules and not rules.can_fetch(request.url, self._name):
            raise Dropped("barred by robots.txt")

    async def _read(self, origin: str) -> Protego | Dropped | None:
        """RFC 9309, 2.3.1: a missing file allows everything, and one that cannot be reached allows nothing."""
        meta = {"dont_obey_robotstxt": True, "unpaced": True}
        try:
            response = await self._downloader.get(f"{origin}/robots.txt", lambda url: Request(url, meta=meta))
        except Unavailable as failure:
            return Unavailable(failure.reason)
        except Refused as failure:
            return failure
        except Dropped:
            return None
        if failed_for_now(response) or response.status >= 500:
            return Unavailable(f"robots.txt gives HTTP {response.status}")
        if not 200 <= response.status < 300:
            return None
        rules = Protego.parse(_VERSION.sub(r"\1", response.body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace")))
        self._host(origin).crawl_delay = rules.crawl_delay(self._name) or 0.0
        return rules


class PacingMiddleware(_Middleware):
    async def process_request(self, request: Request) -> None:
        if interval := request.meta.get("interval"):
            await session_of(self._crawler).hosts.setdefault("search", Host(interval)).turn(paced=True)
        await self._host(request.url).turn(paced=not request.meta.get("unpaced"))

    def process_response(self, request: Request, response: Response) -> Response:
        host = self._host(request.url)
        if response.status in (429, 503):
            host.overloaded(seconds_to_wait(header(response, "Retry-After")))
        elif failed_for_now(response):
            host.failed()
        else:
            host.answered(paced=not request.meta.get("unpaced"))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if isinstance(exception, NoAnswer):
            self._host(request.url).failed()
