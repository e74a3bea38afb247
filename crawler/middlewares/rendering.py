"""Giving the spider what a page's scripts show, where it has nothing to read without them."""

import asyncio
from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response

from crawler.addon import Component
from crawler.items import asked_url, header, is_page
from crawler.middlewares.corpus import wants_page
from crawler.network.failures import TOO_LARGE, Dropped, NoBrowser, NotSent, Unavailable
from crawler.network.urls import site_of
from crawler.pages.shells import is_shell

if TYPE_CHECKING:
    from crawler.pages.browser import BrowserHandler

_TABS = 4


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


class RenderingMiddleware(Component):
    """A page that comes fresh from the corpus is rendered too, if an earlier run could not or would not do that."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._tabs = asyncio.Semaphore(_TABS)
        self._has_browser = True

    async def process_response(self, request: Request, response: Response) -> Response:
        if not self._needs_browser(request, response):
            return response
        async with self._tabs:
            rendered, failing_sites = await self._render(request, response)
        if rendered and 0 < self.crawler.settings.getint("DOWNLOAD_MAXSIZE") < len(rendered.body):
            raise Dropped(TOO_LARGE)
        # A good rendering is never lost to a mishap.
        held = self.session.held(asked_url(request))
        if held and held.body and held.rendered:
            missed = rendered and failing_sites and (site_of(response.url) in failing_sites or is_shell(rendered.body))
            if not rendered or (missed and len(rendered.body) < held.body.size):
                raise Unavailable("not rendered this time")
        return rendered or response

    def _needs_browser(self, request: Request, response: Response) -> bool:
        options = self.session.options
        if options.render == "never" or options.dry_run or "rendered" in response.flags or not wants_page(request):
            return False
        if options.render == "auto" and not is_shell(response.body):
            return False
        return is_page(response) and not header(response, "Content-Type").lower().startswith("text/plain")

    async def _render(self, request: Request, raw: Response) -> tuple[Response | None, set[str]]:
        """The rendered page, or None to keep the raw one; and the sites that failed to give it scripts or data."""
        from crawler.pages.tabs import Tab

        if not self.crawler.engine.running:
            raise NotSent
        languages = (request.headers.get("Accept-Language") or b"").decode()
        tab = Tab(self.crawler, raw, languages.split(",")[0].strip("*"))
        rendered = None
        try:
            rendered = await tab.render() if self._has_browser else None
        except NoBrowser as missing:
            self._has_browser = False
            self.session.summary.note(missing.reason)
        except Dropped:
            self.session.summary.note("Some pages failed to render, or took too long; their raw HTML was kept.")
        if not self.crawler.engine.running:
            raise NotSent  # its scripts may have been cut short
        return rendered, tab.failing_sites
