"""The items are the corpus's own records, `Search` and `Fetch`. This makes a `Fetch` of a reply."""

import time

from scrapy.http import Response

from analysis.corpus.records import Body, Fetch, Headers, Search, worth_storing

Item = Fetch | Search


def stored_headers(response: Response) -> Headers:
    return worth_storing(
        (name.decode("latin-1"), value.decode("latin-1"))
        for name, values in response.headers.items()
        if not name.startswith(b"Yukari-")  # those are the corpus's own
        for value in values
    )


def fetch_of(url: str, response: Response, body: Body | None = None) -> Fetch:
    return Fetch(url, response.url, time.time(), response.status, stored_headers(response), body=body)
