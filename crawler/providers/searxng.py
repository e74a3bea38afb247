"""A SearXNG server, or its predecessor searx."""

import re

from scrapy import Request
from scrapy.http import Response

from crawler.providers.base import Cursor, Failure, Hits, Provider, SearchError, json_of, require_ok
from crawler.providers.locales import language_and_region

_CURES = {
    403: "Add json to search.formats in the server's settings.yml.",
    429: "SearXNG's limiter allows four JSON requests an hour: set server.limiter to false in the server's "
    "settings.yml, or add this machine to botdetection.ip_lists.pass_ip in its limiter.toml.",
}


class Searxng(Provider):
    name = "searxng"

    def endpoint(self, lang: str) -> str:
        base, mark, parameters = super().endpoint(lang).partition("?")
        return f"{base.rstrip('/').removesuffix('/search')}/search{mark}{parameters}"

    def literal(self, name: str) -> str:
        """A word that starts with one of these is a command to the server, even between quotes."""
        return re.sub(r"(?<=\s)[!:<?]+", "", super().literal(name))

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        language = "-".join(language_and_region(lang)).strip("-") if "-" in lang else lang  # it refuses zh-Hant
        parameters = {"q": query, "format": "json", "language": language, "pageno": 1, **cursor}
        return self.get(lang, parameters)

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        reply = json_of(response)
        require_ok(response, reply.get("error"), _CURES)
        # Past the first page, an empty one is the end: most servers always have some engine that is blocked.
        if not reply["results"] and not cursor and (blocked := reply.get("unresponsive_engines")):
            engines = ", ".join(": ".join(map(str, engine[:2])) for engine in blocked)
            raise SearchError(Failure.BLOCKED, engines)  # not retried: the server suspends an engine that fails
        return Hits([result.get("url") for result in reply["results"]], {"pageno": cursor.get("pageno", 1) + 1})
