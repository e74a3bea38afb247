"""The corpus as the crawl's cache."""

import time

from scrapy import Request
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from analysis.corpus.records import Fetch
from crawler.addon import Component
from crawler.items import asked_url, response_of
from crawler.network.failures import NotSent
from crawler.network.urls import page_url

_TRUSTED_SECONDS = 30 * 86_400  # some sitemaps never change their dates
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def wants_page(request: Request) -> bool:
    """Whether the reply may be a page for the corpus, unlike robots.txt, a script, a form's answer or a search."""
    return request.method == "GET" and request.callback is not NO_CALLBACK and not request.meta.get("dont_cache")


class CorpusMiddleware(Component):
    """Answers for a fresh page, with the flag `cached`. Revalidates an older one, and turns its 304 into the page."""

    def process_request(self, request: Request) -> Response | None:
        held = self._held(request)
        is_current = held and (self.session.options.is_fresh(held.time) or _is_unmodified(held, request))
        if held and is_current and "redirect_urls" not in request.meta:
            return response_of(held, ["cached"])
        if self.session.options.dry_run:
            raise NotSent
        if held:
            for name, condition in _VALIDATORS.items():
                request.headers.pop(condition, None)  # a redirect copies those that were meant for the last hop
                if _can_revalidate(held, request) and (value := held.header(name)):
                    request.headers[condition] = value
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        held = self._held(request) if response.status == 304 else None
        if not (held and _can_revalidate(held, request)):
            return response
        page = response_of(held, ["revalidated"])
        # Only these are renewed, as a 304 may carry the server's default charset.
        page.headers.update({name: value for name in (*_VALIDATORS, "Date") if (value := response.headers.get(name))})
        return page

    def _held(self, request: Request) -> Fetch | None:
        return self.session.held(asked_url(request)) if wants_page(request) else None


def _is_unmodified(held: Fetch, request: Request) -> bool:
    """Whether it was fetched after `meta["changed_by"]`, the time that a sitemap gives for its last change."""
    changed_by = request.meta.get("changed_by")
    return bool(held.body and changed_by and max(changed_by, time.time() - _TRUSTED_SECONDS) < held.time)


def _can_revalidate(held: Fetch, request: Request) -> bool:
    """That a shell has not changed says nothing about what its scripts will show."""
    return held.body is not None and not held.rendered and held.final_url == page_url(request.url)
