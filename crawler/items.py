"""The items are the corpus's own records, `Search` and `Fetch`. This turns a response into a `Fetch`, and back."""

import time
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes

from analysis.corpus.records import CRAWLED, Body, Fetch, worth_storing
from crawler.network.content import may_be_page
from crawler.network.urls import page_url

PAGE_STATUSES, GONE_STATUSES = (200, 203), (404, 410)


@dataclass(frozen=True, slots=True)
class _FetchItem(Fetch):
    """A feed shows the size of the body in its place."""

    body: Body | None = field(default=None, metadata={"serializer": lambda body: body and body.size})


def fetch_of(response: Response) -> Fetch | None:
    """The item that stores this response, or None if it came fresh from the corpus.

    Only a page has a body. Any other reply is recorded as an attempt, and a 404 or 410 retires the page.
    """
    if "cached" in response.flags:
        return None
    assert response.request
    body = Body.of(response.body) if is_page(response) else None
    url, final_url = asked_url(response.request), page_url(response.url) or response.url
    headers, rendered = (*stored_headers(response), CRAWLED), "rendered" in response.flags
    return _FetchItem(url, final_url, time.time(), response.status, headers, rendered, body)


def response_of(fetch: Fetch, flags: list[str]) -> Response:
    """A stored page as Scrapy would have downloaded it."""
    headers = Headers((name, value.encode("latin-1", "replace")) for name, value in fetch.headers)
    body = fetch.body.content() if fetch.body else b""
    kind = responsetypes.from_args(headers, body=body)
    return kind(fetch.final_url, fetch.status, headers, body, [*flags, "rendered"] if fetch.rendered else flags)


def asked_url(request: Request) -> str:
    """The address before any redirect, by which the corpus knows the page."""
    url = request.meta.get("redirect_urls", [request.url])[0]
    return page_url(url) or url


def is_page(response: Response) -> bool:
    has_content = response.status in PAGE_STATUSES and bool(response.body) and not response.body.isspace()
    return has_content and may_be_page(header(response, "Content-Type"), response.body)


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def stored_headers(response: Response) -> tuple[tuple[str, str], ...]:
    return worth_storing(
        (name.decode("latin-1"), value.decode("latin-1"))
        for name, values in response.headers.items()
        if not name.lower().startswith(b"yukari-")  # those are the corpus's own
        for value in values
    )


def retires(fetch: Fetch) -> bool:
    """Whether the page itself is gone. A redirect to another, missing page may be a passing outage."""
    return fetch.status in GONE_STATUSES and urlsplit(fetch.url).path == urlsplit(fetch.final_url).path
