"""The download handler. Every byte that a crawl sends or receives passes through it, the browser's too."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import cached_property
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from yarl import URL

from crawler.network.codings import decompressed
from crawler.network.content import NOT_A_PAGE, may_be_page
from crawler.network.failures import Dropped, Interrupted, NoAnswer, Refused
from crawler.network.guard import PrivateAddressError
from crawler.network.keys import Key
from crawler.network.urls import host_and_port, is_this_machine, origin_of, site_of
from crawler.session import Session, session_of

_CONNECT_SECONDS = 10
_LOOKUPS_AT_ONCE = 32
_HEADER_BYTES = 64 * 2**10
# Only a few downloads at a time may grow past this size, which bounds memory whatever the hosts send.
_LARGE_BYTES, _LARGE_AT_ONCE = 2 * 2**20, 4


class GuardedHandler(BaseDownloadHandler):
    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._session: Session = session_of(crawler)
        self._limit = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        self._proxies = getproxies()
        self._large = asyncio.Semaphore(_LARGE_AT_ONCE)
        self._clients = AsyncExitStack()
        # Names are looked up on the loop's threads, of which a small machine has too few for many hosts at once.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_LOOKUPS_AT_ONCE))

    async def download_request(self, request: Request) -> Response:
        origin = origin_of(request.url)
        named, proxy = self._session.guard.names(origin), self._proxy_for(origin)
        if proxy and not named:
            await self._check_before_proxy(origin)
        client = self._trusting if named or proxy else self._guarded
        url = URL(request.url, encoded=True)
        headers = {name.decode(): values[-1].decode() for name, values in request.headers.items()}
        key: Key | None = request.meta.get("key")
        if key and key.header:
            headers[key.header] = key.secret
        elif key:
            url = url.extend_query({key.parameter: key.secret})
        try:
            async with client.request(
                request.method, url, headers=headers, data=request.body or None, proxy=proxy, allow_redirects=False
            ) as reply:
                body = await self._read(reply, request.meta.get("page", False))
        except (aiohttp.ClientError, OSError, ValueError) as error:
            # The library's own message may quote the URL, key included.
            raise _failure(error, origin, proxy) from None
        return Response(request.url, reply.status, reply.raw_headers, key.hidden_in(body) if key else body)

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
            headers={"User-Agent": self._session.user_agent},
            timeout=aiohttp.ClientTimeout(
                total=self.crawler.settings.getfloat("DOWNLOAD_TIMEOUT"), connect=_CONNECT_SECONDS
            ),
            max_line_size=_HEADER_BYTES,
            max_field_size=_HEADER_BYTES,
        )
        self._clients.push_async_callback(client.close)
        return client

    def _proxy_for(self, origin: str) -> str | None:
        proxy = self._proxies.get(origin.partition(":")[0])
        if not proxy or is_this_machine(site_of(origin)) or proxy_bypass(site_of(origin)):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    async def _check_before_proxy(self, origin: str) -> None:
        """The proxy makes the connection, so the most that can be judged is what the name means here."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(*host_and_port(origin), type=socket.SOCK_STREAM)
        except (OSError, ValueError):
            return  # behind a proxy, outside names often do not resolve
        if not all(self._session.guard.permits(str(address[0])) for *_, address in found):
            raise _refused(origin)

    async def _read(self, reply: aiohttp.ClientResponse, page: bool) -> bytes:
        """The decompressed body. Leaving early closes the connection, so the rest is never downloaded."""
        content_type = reply.headers.get("Content-Type", "")
        coding = reply.headers.get("Content-Encoding", "")
        page = page and reply.status == 200
        if page and not may_be_page(content_type):
            raise Dropped(NOT_A_PAGE)
        if (reply.content_length or 0) > self._limit and reply.status != 304:
            raise Dropped("too large")
        chunks: list[bytes] = []
        size = 0
        async with AsyncExitStack() as held:
            while chunk := await reply.content.readany():
                if page and not (chunks or coding) and not may_be_page(content_type, chunk):
                    raise Dropped(NOT_A_PAGE)
                if size <= _LARGE_BYTES < size + len(chunk):
                    await held.enter_async_context(self._large)
                size += len(chunk)
                if size > self._limit:
                    raise Dropped("too large")
                chunks.append(chunk)
        body = decompressed(b"".join(chunks), coding, self._limit)
        if page and coding and not may_be_page(content_type, body):
            raise Dropped(NOT_A_PAGE)
        return body


def _refused(origin: str) -> Refused:
    host, port = host_and_port(origin)
    return Refused(f"[{host}]:{port}" if ":" in host else f"{host}:{port}")


def _failure(error: Exception, origin: str, proxy: str | None) -> Dropped:
    if isinstance(error, aiohttp.ClientSSLError):
        return Dropped("bad certificate or TLS setup")
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return NoAnswer(f"HTTP {error.status} from the proxy")
    if isinstance(error, aiohttp.ClientConnectorError) and isinstance(error.os_error, PrivateAddressError):
        return _refused(origin)
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        if proxy:
            return NoAnswer("no connection to the proxy")
        cause = "host name not found" if isinstance(error, aiohttp.ClientConnectorDNSError) else "no connection"
        return NoAnswer(cause)
    if isinstance(error, TimeoutError):
        return Interrupted("timed out")
    if isinstance(error, ValueError):
        return Dropped("bad address")
    return Interrupted("cut off or garbled")
