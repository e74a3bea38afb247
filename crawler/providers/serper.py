"""Google's results, through serper.dev."""

import json

from scrapy import Request
from scrapy.http import Response

from crawler.providers.base import Cursor, Failure, Hits, Provider, SearchError, json_of, require_ok
from crawler.providers.locales import google_locale


class Serper(Provider):
    name = "serper"
    default_endpoint = "https://google.serper.dev/search"
    key_variable, key_header = "SERPER_API_KEY", "X-API-KEY"

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        # No `num`: free accounts are refused when they combine it with quotes.
        body = json.dumps({"q": query, **google_locale(lang), "autocorrect": False, "page": 1, **cursor})
        return Request(self.endpoint(lang), method="POST", body=body, headers={"Content-Type": "application/json"})

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        reply = json_of(response)
        message = str(reply.get("message", ""))
        if response.status in (401, 403):
            raise self.bad_key(message or response.status)
        if response.status != 200 and "credits" in message.lower():
            raise SearchError(Failure.QUOTA, message)
        require_ok(response, message)
        return Hits([result.get("link") for result in reply.get("organic", [])], {"page": cursor.get("page", 1) + 1})
