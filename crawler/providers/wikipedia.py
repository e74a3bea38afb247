"""Wikipedia, or any other MediaWiki, through the Action API."""

from scrapy import Request
from scrapy.http import Response

from crawler.providers.base import (
    Cursor,
    Failure,
    Hits,
    Provider,
    SearchError,
    count_of,
    json_of,
    require_ok,
    with_parameters,
)
from crawler.session import contact_of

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

    def endpoint(self, lang: str) -> str:
        return self.named_url or self.default_endpoint.format(lang=lang.partition("-")[0])

    def note(self) -> str:
        note = (
            "Provider wikipedia searches one wiki, not the web. For the open web, set `provider` to searxng "
            "(with your server as `endpoint`), serper or serpapi."
        )
        if self.named_url or contact_of(self.options):
            return note
        return f"{note} Wikimedia slows clients that give no contact: set YUKARI_CONTACT to your e-mail address."

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        parameters = {
            **{"action": "query", "format": "json", "formatversion": 2, "prop": "info", "inprop": "url"},
            **{"generator": "search", "gsrsearch": query, "gsrinfo": "totalhits"},
            "gsrwhat": "text",  # a stock wiki otherwise searches titles only
            "gsrlimit": min(self.options.pages, self.page_size),
            **cursor,
        }
        return Request(with_parameters(self.endpoint(lang), parameters))

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        require_ok(response)
        reply = json_of(response)
        if error := reply.get("error"):
            raise SearchError(_FAILURES.get(error["code"], Failure.BAD_QUERY), error.get("info") or error["code"])
        if not reply.keys() & {"query", "batchcomplete"}:
            raise SearchError(Failure.UNUSABLE, "not a reply of MediaWiki's api.php")
        found = reply.get("query", {})
        pages = sorted(found.get("pages", []), key=lambda page: page["index"])
        count = count_of(found.get("searchinfo", {}).get("totalhits", None if pages else 0))
        return Hits([page.get("fullurl") for page in pages], reply.get("continue"), count)
