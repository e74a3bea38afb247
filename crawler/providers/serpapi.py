"""Google's results, through serpapi.com."""

from scrapy import Request
from scrapy.http import Response

from crawler.providers.base import Cursor, Failure, Hits, Provider, SearchError, count_of, json_of, require_ok
from crawler.providers.locales import google_locale


class SerpApi(Provider):
    name = "serpapi"
    default_endpoint = "https://serpapi.com/search.json"
    key_variable, key_parameter = "SERPAPI_API_KEY", "api_key"

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        parameters = {"engine": "google", "q": query, **google_locale(lang), "nfpr": 1, "start": 0, **cursor}
        return self.get(lang, parameters)

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        reply = json_of(response)
        message = str(reply.get("error", ""))
        if response.status in (401, 403):
            raise self.bad_key(message or response.status)
        # 429 is both the hourly limit and a spent plan; only the text differs.
        if response.status == 429 and "out of searches" in message.lower():
            raise SearchError(Failure.QUOTA, message)
        require_ok(response, message)
        # An empty result has an `error` too, beside the status Success.
        if message and reply.get("search_metadata", {}).get("status") != "Success":
            raise SearchError(Failure.DOWN, message)
        urls = [result.get("link") for result in reply.get("organic_results", [])]
        more = reply.get("serpapi_pagination", {}).get("next")
        # The total is sometimes 0 beside results.
        count = count_of(reply.get("search_information", {}).get("total_results")) or (None if urls else 0)
        return Hits(urls, {"start": cursor.get("start", 0) + self.page_size} if more else None, count)
