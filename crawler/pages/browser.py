"""Chromium, through scrapy-playwright."""

import asyncio
import os
import shutil
import sys
from contextlib import suppress

from playwright.async_api import Browser, Error
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.provider import PlaywrightBrowserProvider

from crawler.network.failures import Dropped, NoBrowser

_ON_PATH = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Whatever is not answered by the crawler, such as a WebSocket or a pop-up, finds no network: the rule covers
# numeric addresses too, and WebRTC may use nothing but a proxy, of which there is none.
_OFFLINE = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
)
_CURE = (
    f"Install Chromium (apt-get install chromium, or {sys.executable} -m playwright install chromium) and run again."
)


class OfflineChromium(PlaywrightBrowserProvider):
    async def launch_browser(self) -> Browser:
        if self.browser_type is None:
            await self.start()
        assert self.browser_type
        path = next(filter(None, map(shutil.which, (self.browser_type.executable_path, *_ON_PATH))), None)
        if path is None:
            raise NoBrowser(
                f"Some pages need JavaScript, and no browser was found, so their raw HTML was kept. {_CURE}"
            )
        env = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
        # Chromium's sandbox cannot start as root, nor in most containers.
        for sandbox in (True, False):
            with suppress(Error):
                return await self.browser_type.launch(
                    executable_path=path, args=_OFFLINE, env={**env}, chromium_sandbox=sandbox, handle_sigint=False
                )
        raise NoBrowser(f"Some pages need JavaScript, and {path} did not start, so their raw HTML was kept. {_CURE}")


class BrowserHandler(ScrapyPlaywrightDownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.config.target_closed_max_retries = 0  # a tab is closed on purpose, when its time is up
        self.browser_provider = OfflineChromium(self.config)  # the signal that would have made one is long past

    async def download_request(self, request: Request) -> Response:
        # On Windows it runs on another thread, which a cancellation would not reach. It ends when its tab closes.
        (outcome,) = await asyncio.shield(asyncio.gather(super().download_request(request), return_exceptions=True))
        if isinstance(outcome, BaseException):
            raise Dropped("not rendered") if isinstance(outcome, Error) else outcome
        return outcome
