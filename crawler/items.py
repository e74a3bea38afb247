"""The items are the corpus's own records, `Search` and `Fetch`. This makes a `Fetch` of a reply."""

import time

from scrapy.http import Response

from analysis.corpus.records import Body, Fetch, Headers, Search

Item = Fetch | Search

# Cookies are secrets, the next four describe the transfer and not the page, and Yukari- headers are the corpus's own.
_NOT_STORED = (
    *(b"Set-Cookie", b"Connection", b"Content-Encoding", b"Keep-Alive", b"Transfer-Encoding"),
    *(b"Content-Length", b"Yukari-"),
)


def stored_headers(response: Response) -> Headers:
    return tuple(
        (name.decode("latin-1"), value.decode("latin-1"))
        for name, values in response.headers.items()
        if not name.startswith(_NOT_STORED)
        for value in values
    )


def fetch_of(url: str, response: Response, body: Body | None = None) -> Fetch:
    return Fetch(url, response.url, time.time(), response.status, stored_headers(response), body=body)
