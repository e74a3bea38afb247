"""Running a page's scripts. The browser has no network: each of its requests is made by the crawler on its behalf.

So the address guard, robots.txt and the limits hold for scripts, frames and redirects just as they do for pages.
"""

import asyncio
import time
from concurrent.futures import Future
from contextlib import suppress
from uuid import uuid4

from playwright.async_api import Error, Page, Route
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import HtmlResponse, Response
from scrapy.http.request import NO_CALLBACK
from scrapy_playwright.page import PageMethod

from analysis.text.decode import decode
from crawler.items import header, stored_headers
from crawler.network.failures import PASSING_STATUSES, NotSent, Unavailable
from crawler.network.urls import page_url, site_of
from crawler.pages.shells import is_shell

_REQUESTS_PER_PAGE = 200
_QUIET_SECONDS, _SHELL_SECONDS, _RESTLESS_SECONDS, _POLL_SECONDS = 0.5, 2.0, 5.0, 0.1
_FETCHED_KINDS = ("document", "script", "xhr", "fetch")
_NOT_FORWARDED = ("cookie", "referer", "user-agent", "host", "content-length", "accept-encoding", "sec-")
_AS_UTF8 = "text/html; charset=utf-8"


class Tab:
    """One page in a context of its own: it shares no storage, and closing it ends a script that never would.

    Playwright calls back on its own event loop, which on Windows is not the crawl's.
    """

    def __init__(self, crawler: Crawler, raw: Response, lang: str) -> None:
        self._crawler, self._raw, self._lang = crawler, raw, lang
        self._source = decode(raw.body, header(raw, "Content-Type"), raw.url).encode(errors="replace")
        self._seconds = crawler.settings.getfloat("DOWNLOAD_TIMEOUT")
        self._crawl_loop = asyncio.get_running_loop()
        self._opened = self._over = False
        self._requests = 0
        self._in_flight: dict[Future[Response], str] = {}  # with the site of each
        self.failing_sites: set[str] = set()

    async def render(self) -> HtmlResponse:
        """The page as its scripts leave it, with the flag `rendered`. Raises Dropped."""
        context = {"service_workers": "block", "accept_downloads": False, "locale": self._lang or None}
        meta = {
            **{"download_handler": "browser", "lane": "browser", "playwright": True, "playwright_context": uuid4().hex},
            # The page itself has been fetched already.
            **dict.fromkeys(("dont_obey_robotstxt", "dont_redirect", "dont_cache", "allow_offsite", "unpaced"), True),
            "playwright_context_kwargs": {**context, "user_agent": self._crawler.settings["USER_AGENT"]},
            "playwright_page_init_callback": self._take_over,
            "playwright_page_goto_kwargs": {"wait_until": "domcontentloaded", "timeout": 0},
            "playwright_page_methods": [PageMethod(self._settle)],
        }
        try:
            shown = await self._get(Request(self._raw.url, NO_CALLBACK, meta=meta))
        finally:
            self._over = True
            for download in list(self._in_flight):
                download.cancel()
        # The text is now UTF-8, whatever the page's own <meta> says, and a header outranks that.
        headers = self._raw.headers.copy()
        headers["Content-Type"] = _AS_UTF8
        return HtmlResponse(self._raw.url, self._raw.status, headers, shown.text.encode(errors="replace"), ["rendered"])

    async def _get(self, request: Request) -> Response:
        try:
            return await self._crawler.engine.download_async(request)
        except Exception:
            if not self._crawler.engine.running:
                raise NotSent from None
            raise

    async def _take_over(self, page: Page, _: Request) -> None:
        self._closing = asyncio.create_task(self._close_when_over(page))
        await page.route("**", self._answer)  # the route that is added last comes first

    async def _close_when_over(self, page: Page) -> None:
        deadline = time.monotonic() + self._seconds
        while not self._over and self._crawler.engine.running and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
        with suppress(Error):
            await page.context.close()

    async def _settle(self, page: Page) -> None:
        """Wait until nothing is loading and the page has stopped changing; longer while it is still a shell."""
        last, loaded = "", time.monotonic()
        now = changed = busy = loaded
        while now - loaded < self._seconds / 2 and not page.is_closed():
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
        self.failing_sites.update(list(self._in_flight.values()))

    async def _answer(self, route: Route) -> None:
        with suppress(Error):  # the tab was closed meanwhile
            await self._fulfil(route)

    async def _fulfil(self, route: Route) -> None:
        kind = route.request.resource_type
        if not self._opened:
            self._opened = True
            await route.fulfill(content_type=_AS_UTF8, body=self._source)
        elif kind == "stylesheet":
            await route.fulfill(content_type="text/css", body="")  # applications stop when a style sheet fails
        elif kind in _FETCHED_KINDS and (response := await self._download(route)):
            headers = {name.lower(): value for name, value in stored_headers(response) if value.isascii()}
            # Playwright would otherwise let any page read any other site's replies.
            headers.setdefault("access-control-allow-origin", "")
            await route.fulfill(status=response.status, headers=headers, body=response.body)
        else:
            await route.abort("aborted")  # unlike other errors, this leaves the page in place of an error page

    async def _download(self, route: Route) -> Response | None:
        asked, url = route.request, page_url(route.request.url)
        self._requests += 1
        if url is None or self._requests > _REQUESTS_PER_PAGE:
            return None
        headers = {name: value for name, value in asked.headers.items() if not name.startswith(_NOT_FORWARDED)}
        is_frame = asked.resource_type == "document"
        meta = {"unpaced": True, "allow_offsite": True, "referrer_policy": "no-referrer", "page": is_frame}
        request = Request(url, NO_CALLBACK, asked.method, headers, asked.post_data_buffer, meta=meta)
        download = asyncio.run_coroutine_threadsafe(self._get(request), self._crawl_loop)
        self._in_flight[download] = site_of(url)
        download.add_done_callback(self._in_flight.pop)
        try:
            response = await asyncio.wrap_future(download)
        except (asyncio.CancelledError, IgnoreRequest) as error:
            if isinstance(error, Unavailable):
                self.failing_sites.add(site_of(url))
            return None
        if response.status in PASSING_STATUSES:
            self.failing_sites.add(site_of(url))
        return None if is_frame and response.status != 200 else response  # an error page is not the content
