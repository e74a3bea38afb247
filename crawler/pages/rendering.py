"""Running a page's scripts. The browser has no network: each of its requests is made by the crawler on its behalf.

So the address guard, robots.txt and the limits hold for scripts, frames and redirects just as they do for pages.
"""

import asyncio
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.http import Response

from analysis.corpus.entries import source_of
from analysis.corpus.records import Body, Fetch
from crawler.items import stored_headers
from crawler.network.download import Downloader, failed_for_now
from crawler.network.failures import Dropped, NoBrowser, Refused, Unavailable
from crawler.network.urls import page_url, site_of
from crawler.pages.shells import is_shell
from crawler.session import Session

if TYPE_CHECKING:
    from playwright.async_api import Page, Route

    from crawler.pages.browser import BrowserHandler

_TABS = 4
_REQUESTS_PER_PAGE = 200
_QUIET_SECONDS, _SHELL_SECONDS, _RESTLESS_SECONDS, _POLL_SECONDS = 0.5, 2.0, 5.0, 0.1
_FETCHED_KINDS = ("document", "script", "xhr", "fetch")
_NOT_FORWARDED = ("cookie", "referer", "user-agent", "host", "content-length", "accept-encoding", "sec-")
_AS_UTF8 = "text/html; charset=utf-8"


class LazyBrowser(BaseDownloadHandler):
    """Scrapy imports every handler as it starts. This one puts off Playwright until a page needs it."""

    lazy = True
    _browser: "BrowserHandler | None" = None

    async def download_request(self, request: Request) -> Response:
        from crawler.pages.browser import BrowserHandler

        self._browser = self._browser or BrowserHandler(self.crawler)
        return await self._browser.download_request(request)

    async def close(self) -> None:
        if self._browser:
            await self._browser.close()


class Renderer:
    def __init__(self, session: Session, downloader: Downloader) -> None:
        self._session, self._downloader = session, downloader
        self._tabs = asyncio.Semaphore(_TABS)
        self._available = True

    async def render(self, raw: Fetch, lang: str, held: Fetch | None) -> Fetch | None:
        """The rendered page, or None to keep the raw one. A good rendering that is `held` is never lost to a mishap."""
        tab = _Tab(self._session, self._downloader, raw, lang)
        async with self._tabs:
            response = await self._run(tab) if self._available else None
        good = held.body if held and held.rendered else None
        if response is None:
            if good:
                raise Unavailable("not rendered this time")
            return None
        content = response.text.encode(errors="replace")
        limit = self._downloader.size_limit
        if len(content) > limit:
            raise Dropped("too large")
        missed = site_of(raw.final_url) in tab.failing_sites or (tab.failing_sites and is_shell(content))
        if good and missed and len(content) < good.size:
            raise Unavailable("not rendered this time")
        # The text is now UTF-8, whatever the page's own <meta> says, and a header outranks that.
        headers = (*(entry for entry in raw.headers if entry[0].lower() != "content-type"), ("Content-Type", _AS_UTF8))
        return replace(raw, time=time.time(), headers=headers, rendered=True, body=Body.of(content))

    async def _run(self, tab: "_Tab") -> Response | None:
        try:
            return await self._downloader.once(tab.request())
        except NoBrowser as missing:
            self._available = False
            self._session.summary.note(missing.reason)
        except Dropped:
            self._session.summary.note("Some pages failed to render, or took too long; their raw HTML was kept.")
        finally:
            tab.close()
        return None


class _Tab:
    def __init__(self, session: Session, downloader: Downloader, raw: Fetch, lang: str) -> None:
        self._session, self._downloader, self._raw, self._lang = session, downloader, raw, lang
        self.failing_sites: set[str] = set()
        self._opened = False
        self._requests = 0
        self._in_flight: dict[Future[Response], str] = {}  # with the site of each
        self._crawl_loop = asyncio.get_running_loop()  # on Windows, Playwright calls back on another

    def request(self) -> Request:
        from scrapy_playwright.page import PageMethod

        meta = {
            **{"download_handler": "browser", "download_slot": "browser", "playwright": True},
            **{"dont_obey_robotstxt": True, "unpaced": True},  # the page itself has been fetched already
            "playwright_context_kwargs": {
                "service_workers": "block",
                "accept_downloads": False,
                "user_agent": self._session.user_agent,
                "locale": self._lang or None,
            },
            "playwright_page_init_callback": self._take_over,
            "playwright_page_goto_kwargs": {"wait_until": "domcontentloaded", "timeout": 0},
            "playwright_page_methods": [PageMethod(self._settle)],
        }
        return Request(self._raw.final_url, meta=meta)

    async def _take_over(self, page: "Page", _: Request) -> None:
        await page.route("**", self._answer)  # the route that is added last comes first

    def close(self) -> None:
        for download in list(self._in_flight):
            download.cancel()

    async def _settle(self, page: "Page") -> None:
        """Wait until nothing is loading and the page has stopped changing; longer while it is still a shell."""
        from playwright.async_api import Error

        last, loaded = "", time.monotonic()
        now = changed = busy = loaded
        while now - loaded < self._downloader.time_limit / 2:
            await asyncio.sleep(_POLL_SECONDS)
            now = time.monotonic()
            with suppress(Error):  # the page may be in the middle of a navigation
                if (content := await page.content()) != last:
                    last, changed = content, now
            if self._in_flight:
                busy = now
            elif is_shell(last.encode(errors="replace")):
                if now - busy >= _SHELL_SECONDS:
                    return
            elif now - max(changed, busy) >= _QUIET_SECONDS or now - loaded >= _RESTLESS_SECONDS:
                return
        # Some requests are never answered. The page is taken as it stands, but may be incomplete.
        self.failing_sites.update(self._in_flight.values())

    async def _answer(self, route: "Route") -> None:
        from playwright.async_api import Error

        with suppress(Error):  # the tab was closed meanwhile
            await self._fulfil(route)

    async def _fulfil(self, route: "Route") -> None:
        kind = route.request.resource_type
        if not self._opened:
            self._opened = True
            await route.fulfill(content_type=_AS_UTF8, body=source_of(self._raw).encode(errors="replace"))
        elif kind == "stylesheet":
            await route.fulfill(content_type="text/css", body="")  # applications stop when a style sheet fails
        elif kind in _FETCHED_KINDS and (response := await self._download(route)):
            headers = {name.lower(): value for name, value in stored_headers(response) if value.isascii()}
            # Playwright would otherwise let any page read any other site's replies.
            headers.setdefault("access-control-allow-origin", "")
            await route.fulfill(status=response.status, headers=headers, body=response.body)
        else:
            await route.abort("aborted")  # unlike other errors, this leaves the page in place of an error page

    async def _download(self, route: "Route") -> Response | None:
        asked, url = route.request, page_url(route.request.url)
        self._requests += 1
        if url is None or self._requests > _REQUESTS_PER_PAGE:
            return None
        headers = {name: value for name, value in asked.headers.items() if not name.startswith(_NOT_FORWARDED)}
        meta = {"unpaced": True, "page": asked.resource_type == "document"}

        def request_for(hop: str) -> Request:
            if hop != url:
                return Request(hop, meta=meta)
            return Request(url, method=asked.method, headers=headers, body=asked.post_data_buffer, meta=meta)

        download = asyncio.run_coroutine_threadsafe(self._downloader.get(url, request_for), self._crawl_loop)
        self._in_flight[download] = site_of(url)
        download.add_done_callback(self._in_flight.pop)
        try:
            response = await asyncio.wrap_future(download)
        except asyncio.CancelledError:
            return None
        except Dropped as dropped:
            if isinstance(dropped, Refused):
                self._session.summary.refuse(dropped.site)
            elif isinstance(dropped, Unavailable):
                self.failing_sites.add(site_of(url))
            return None
        if failed_for_now(response):
            self.failing_sites.add(site_of(url))
        return None if meta["page"] and response.status != 200 else response  # an error page is not the content
