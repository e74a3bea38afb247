"""The download handler. Every byte that a crawl sends or receives passes through it, the browser's too.

It reads two keys of `Request.meta` besides Scrapy's: `key`, a secret to add, and `page`, to leave anything else unread.
"""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from functools import cached_property
from typing import Any
from urllib.parse import quote, urljoin
from urllib.request import getproxies

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes
from yarl import URL

from crawler.addon import session_of
from crawler.items import PAGE_STATUSES
from crawler.network.codings import decompressed
from crawler.network.content import NOT_A_PAGE, may_be_page
from crawler.network.failures import CUT_OFF, TOO_LARGE, Dropped, Interrupted, NoAnswer, Refused
from crawler.network.guard import PrivateAddressError
from crawler.network.keys import Key
from crawler.network.sockets import allow_many_sockets
from crawler.network.urls import host_and_port, is_this_machine, origin_of, page_url

_CONNECT_SECONDS = 10
# Of the timeout, for each try at robots.txt but the last. A silent host then holds up a crawl for about one timeout.
_EARLY_TRY_SHARE = 1 / 8
_LOOKUPS_AT_ONCE = 128
# Enough for 1,000 polite hosts that take half a second to answer. With more, a slow line would time them all out.
_DOWNLOADS_AT_ONCE = 400
_HEADER_BYTES = 64 * 2**10
_NO_LIMIT = 2**30  # what a DOWNLOAD_MAXSIZE of 0 comes to, since a page is held in memory
_ASCII = bytes(range(128))
# Only a few downloads at a time may grow past this size, which bounds memory whatever the hosts send.
_LARGE_BYTES, _LARGE_AT_ONCE = 2**20, 8


class GuardedHandler(BaseDownloadHandler):
    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._session = session_of(crawler)
        self._limit = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        self._retries = crawler.settings.getint("RETRY_TIMES") if crawler.settings.getbool("RETRY_ENABLED") else 0
        self._downloads, self._large = asyncio.Semaphore(_DOWNLOADS_AT_ONCE), asyncio.Semaphore(_LARGE_AT_ONCE)
        allow_many_sockets()
        self._clients = AsyncExitStack()
        # Names are looked up on the loop's threads, of which a small machine has too few for many hosts at once.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_LOOKUPS_AT_ONCE))

    async def download_request(self, request: Request) -> Response:
        async with self._downloads:
            return await self._download(request)

    async def _download(self, request: Request) -> Response:
        if (address := page_url(request.url)) is None:
            raise Dropped("bad address")
        url, meta = URL(address, encoded=True), request.meta
        origin, proxy = origin_of(address), _proxy_for(request, url.raw_authority)
        named = self._session.guard.names(origin)
        client = self._trusting if named or proxy else self._guarded
        headers = dict(request.headers.to_tuple_list())
        login = headers.pop("Proxy-Authorization", None)
        key: Key | None = meta.get("key")
        if key and key.header:
            headers[key.header] = key.secret
        elif key:
            url = url.extend_query({key.parameter: key.secret})
        if proxy and login and url.scheme == "http":
            headers["Proxy-Authorization"] = login  # with https, it belongs to the tunnel and not to the site
        started = time.monotonic()
        try:
            if proxy and not named:
                await self._check_before_proxy(origin)
            async with client.request(
                request.method,
                url,
                headers=headers,
                data=request.body or None,
                proxy=proxy,
                proxy_headers={"Proxy-Authorization": login} if proxy and login else None,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=self._seconds_for(meta), connect=_CONNECT_SECONDS),
            ) as reply:
                meta["download_latency"] = time.monotonic() - started
                body = await self._read(reply, meta.get("download_maxsize", self._limit), meta.get("page", False))
        except (aiohttp.ClientError, OSError, ValueError) as error:
            if isinstance(getattr(error, "os_error", error), PrivateAddressError):
                self._session.summary.refuse(f"{url.host_subcomponent}:{url.port}")
                raise Refused("private address") from None
            raise _failure(error, proxy) from None  # the library's own message may quote the URL, key included
        return _response(request.url, reply, key.hidden_in(body) if key else body)

    def _seconds_for(self, meta: dict[str, Any]) -> float | None:
        seconds = meta.get("download_timeout")
        is_early = meta.get("is_robotstxt_request") and meta.get("retry_times", 0) < self._retries
        return seconds * _EARLY_TRY_SHARE if seconds and is_early else seconds

    async def close(self) -> None:
        await self._clients.aclose()

    @cached_property
    def _trusting(self) -> aiohttp.ClientSession:
        return self._client()

    @cached_property
    def _guarded(self) -> aiohttp.ClientSession:
        return self._client(socket_factory=self._session.guard.open_socket)

    def _client(self, **connecting: Any) -> aiohttp.ClientSession:
        client = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0, resolver=aiohttp.ThreadedResolver(), keepalive_timeout=3, **connecting
            ),
            auto_decompress=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            max_line_size=_HEADER_BYTES,
            max_field_size=_HEADER_BYTES,
        )
        self._clients.push_async_callback(client.close)
        return client

    async def _check_before_proxy(self, origin: str) -> None:
        """The proxy makes the connection, so the most that can be judged is what the name means here."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(*host_and_port(origin), type=socket.SOCK_STREAM)
        except (OSError, ValueError):
            return  # behind a proxy, outside names often do not resolve
        if not all(self._session.guard.permits(str(address[0])) for *_, address in found):
            raise PrivateAddressError

    async def _read(self, reply: aiohttp.ClientResponse, limit: int, page: bool) -> bytes:
        """The decompressed body. Leaving early closes the connection, so the rest is never downloaded."""
        content_type, coding = reply.headers.get("Content-Type", ""), reply.headers.get("Content-Encoding", "")
        page, limit = page and reply.status in PAGE_STATUSES, limit or _NO_LIMIT
        if page and not may_be_page(content_type):
            raise Dropped(NOT_A_PAGE)
        if (reply.content_length or 0) > limit and reply.status != 304:
            raise Dropped(TOO_LARGE)
        chunks: list[bytes] = []
        size = 0
        async with AsyncExitStack() as held:
            while chunk := await reply.content.readany():
                if page and not (chunks or coding) and not may_be_page(content_type, chunk):
                    raise Dropped(NOT_A_PAGE)
                if size <= _LARGE_BYTES < size + len(chunk):
                    await held.enter_async_context(self._large)
                size += len(chunk)
                if size > limit:
                    raise Dropped(TOO_LARGE)
                chunks.append(chunk)
        body = decompressed(b"".join(chunks), coding, limit)
        if page and not may_be_page(content_type, body or None):
            raise Dropped(NOT_A_PAGE)
        return body


def _proxy_for(request: Request, site: str) -> str | None:
    """The proxy that Scrapy's middleware chose, except for this machine, which a proxy would take for its own."""
    proxy = request.meta.get("proxy")
    if not proxy or is_this_machine(site):
        return None
    # Scrapy reads an `https_proxy` with no scheme as one that speaks TLS; other programs read it as plain HTTP.
    return proxy if "://" in getproxies().get("https", "://") else proxy.replace("https://", "http://", 1)


def _response(url: str, reply: aiohttp.ClientResponse, body: bytes) -> Response:
    headers = Headers(reply.raw_headers)
    headers.pop("Content-Encoding", None)
    if 300 <= reply.status < 400 and (location := headers.get("Location")):
        target = None
        with suppress(ValueError):
            # Servers put raw UTF-8 or Shift_JIS here, and expect the same bytes back.
            target = page_url(urljoin(url, quote(location, safe=_ASCII)))
        if target is None:
            raise Dropped("redirected off the web")
        headers["Location"] = target
    return responsetypes.from_args(headers, url, body=body)(url, reply.status, headers, body)


def _failure(error: Exception, proxy: str | None) -> Dropped:
    if isinstance(error, aiohttp.ClientSSLError):
        return Dropped("bad certificate or TLS setup")
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return NoAnswer(f"HTTP {error.status} from the proxy")
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        if proxy:
            return NoAnswer("no connection to the proxy")
        cause = "host name not found" if isinstance(error, aiohttp.ClientConnectorDNSError) else "no connection"
        return NoAnswer(cause)
    if isinstance(error, TimeoutError):
        return Interrupted("timed out")
    if isinstance(error, ValueError):
        return Dropped("bad address")
    return Interrupted(CUT_OFF)
