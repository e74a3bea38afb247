"""Wikipedia, or any other MediaWiki, through the Action API."""

import re

from scrapy import Request
from scrapy.http import Response

from crawler.contact import contact_of
from crawler.network.urls import site_of
from crawler.options import CrawlOptions
from crawler.providers.base import Cursor, Failure, Hits, Provider, SearchError, count_of, json_of, require_ok

_WIKIMEDIA = re.compile(
    r"(^|\.)(wik(ipedia|imedia|tionary|ibooks|idata|inews|iquote|isource|iversity|ivoyage)|mediawiki)\.org$"
)
# API requests a minute, counted over all of Wikimedia's wikis: mediawiki.org/wiki/Wikimedia_APIs/Rate_limits
_RATE_WITH_CONTACT, _RATE_WITHOUT = 200, 10
_SET_CONTACT = "Set YUKARI_CONTACT, or `contact`, to your e-mail address, your URL or User:YourWikiName."
_FAILURES = {
    "ratelimited": Failure.THROTTLED,
    "maxlag": Failure.DOWN,
    "cirrussearch-too-busy-error": Failure.DOWN,
    "cirrussearch-backend-error": Failure.DOWN,
    "readapidenied": Failure.UNUSABLE,
}


class Wikipedia(Provider):
    name = "wikipedia"
    default_endpoint = "https://{lang}.wikipedia.org/w/api.php"
    page_size = 500

    def __init__(self, options: CrawlOptions) -> None:
        super().__init__(options)
        self._has_contact = bool(contact_of(options))
        if _WIKIMEDIA.search(site_of(self.endpoint("en"))):
            self.interval = 60 / (_RATE_WITH_CONTACT if self._has_contact else _RATE_WITHOUT)

    def endpoint(self, lang: str) -> str:
        return self.named_url or self.default_endpoint.format(lang=lang.partition("-")[0])

    def warning(self) -> str:
        if self._has_contact or not self.interval:
            return ""
        return (
            f"Wikimedia allows {_RATE_WITHOUT} searches a minute without a contact ({_RATE_WITH_CONTACT} with one), "
            f"and may refuse them. {_SET_CONTACT}"
        )

    def note(self) -> str:
        return (
            "Provider wikipedia searches one wiki, not the web. For the open web, set `provider` to searxng "
            "(with your server as `endpoint`), serper or serpapi."
        )

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        parameters = {
            **{"action": "query", "format": "json", "formatversion": 2, "prop": "info", "inprop": "url"},
            **{"generator": "search", "gsrsearch": query, "gsrinfo": "totalhits"},
            "gsrwhat": "text",  # a stock wiki otherwise searches titles only
            "gsrlimit": min(self.options.search_pages, self.page_size),
            **cursor,
        }
        return self.get(lang, parameters)

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        cure = "Try again later, or ask the wiki's operators." if self._has_contact else _SET_CONTACT
        require_ok(response, cures={403: cure, 429: cure})
        reply = json_of(response)
        if error := reply.get("error"):
            raise SearchError(_FAILURES.get(error["code"], Failure.BAD_QUERY), error.get("info") or error["code"])
        if not reply.keys() & {"query", "batchcomplete"}:
            raise SearchError(Failure.UNUSABLE, "not a reply of MediaWiki's api.php")
        found = reply.get("query", {})
        pages = sorted(found.get("pages", []), key=lambda page: page["index"])
        count = count_of(found.get("searchinfo", {}).get("totalhits", None if pages else 0))
        return Hits([page.get("fullurl") for page in pages], reply.get("continue"), count)
