"""robots.txt, the pace at which each host is asked, and stubs that send the reader on."""

import re
from contextlib import suppress

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.utils.httpobj import urlparse_cached

from crawler.addon import Component, session_of
from crawler.items import asked_url, header
from crawler.network.failures import PASSING_STATUSES, Dropped, NoAnswer, NotSent, Refused, Unavailable
from crawler.network.hosts import Host, seconds_to_wait
from crawler.network.urls import site_of
from crawler.pages.shells import is_stub

_ROBOTS_BYTES = 512 * 2**10  # RFC 9309, 2.5
# A group names a product token (RFC 9309, 2.2.1). Sites add a version, and Protego then finds no match.
_AFTER_TOKEN = re.compile(rb"(user-agent[ \t]*:[ \t]*[a-z_-]+)[/ ][^\r\n]*", re.IGNORECASE)


class RobotsMiddleware(RobotsTxtMiddleware):
    """Adds Crawl-delay, and RFC 9309, 2.3.1: a missing file allows everything, and an unreachable one nothing."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._hosts = session_of(crawler).hosts
        self._name = crawler.settings["ROBOTSTXT_USER_AGENT"]
        self._unreachable: dict[str, Dropped] = {}  # by site

    def process_request_2(self, rp: RobotParser | None, request: Request) -> None:
        site = urlparse_cached(request).netloc
        if site in self._unreachable:
            raise self._unreachable[site].with_traceback(None)
        if rp:
            self._hosts[site].crawl_delay = rp.crawl_delay(self._name) or 0.0
            if not rp.allowed(request.url, self._name):
                self.crawler.stats.inc_value("robotstxt/forbidden")
                raise Dropped("barred by robots.txt")

    async def process_response(self, request: Request, response: Response) -> Response:  # type: ignore[override]
        if site := _site_ruled_by(request):
            if response.status in PASSING_STATUSES or response.status >= 500:
                self._unreachable[site] = Unavailable(f"robots.txt gives HTTP {response.status}")
            rules = response.body[:_ROBOTS_BYTES] if 200 <= response.status < 300 else b""
            return await super().process_response(request, response.replace(body=_AFTER_TOKEN.sub(rb"\1", rules)))
        return response

    async def process_exception(self, request: Request, exception: Exception) -> None:  # type: ignore[override]
        if site := _site_ruled_by(request):
            if isinstance(exception, Refused):
                self._unreachable[site] = exception
            elif isinstance(exception, Unavailable):
                # Not a NoAnswer: the site's pages were never tried, and are not worth another try.
                self._unreachable[site] = Unavailable(exception.reason)
            elif not self.crawler.engine.running:
                self._unreachable[site] = Unavailable("the crawl is stopping")
                exception = NotSent()  # Scrapy would log the cancelled download as an error
            await super().process_exception(request, exception)
            raise exception


def _site_ruled_by(request: Request) -> str | None:
    """The site whose robots.txt this request is for, if any, wherever redirects have led."""
    if not request.meta.get("redirect_urls", [request.url])[0].endswith("/robots.txt"):
        return None
    url = asked_url(request)
    return site_of(url) if url.count("/") == 3 else None


class PacingMiddleware(Component):
    """Keeps each host's delay, counted from its reply, and its Retry-After. `meta["unpaced"]` skips the delay."""

    async def process_request(self, request: Request) -> None:
        if "search" in request.meta:
            await self.session.service.turn(True, self._is_running)
        await self._host(request).turn(_is_paced(request), self._is_running, request.meta.get("retry_times", 0))

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status in (429, 503):
            self._host(request).overloaded(seconds_to_wait(header(response, "Retry-After")))
        elif response.status in PASSING_STATUSES:
            self._host(request).failed()
        elif "cached" not in response.flags:
            self._host(request).answered(_is_paced(request))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if isinstance(exception, NoAnswer):
            self._host(request).failed()

    def _host(self, request: Request) -> Host:
        return self.session.hosts[urlparse_cached(request).netloc]

    def _is_running(self) -> bool:
        return self.crawler.engine.running


def _is_paced(request: Request) -> bool:
    return not (request.meta.get("unpaced") or request.meta.get("is_robotstxt_request"))


class StubRefreshMiddleware(MetaRefreshMiddleware):
    """Follows a <meta> refresh only from a page that has nothing else to read."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if response.status == 200 and "cached" not in response.flags and is_stub(response.body):
            with suppress(ValueError):  # it leads to no address
                return super().process_response(request, response)
        return response
