"""The Brave Search API."""

from scrapy import Request
from scrapy.http import Response

from crawler.items import header
from crawler.providers.base import Cursor, Failure, Hits, Provider, SearchError, json_of, require_ok
from crawler.providers.locales import language_and_region

# Brave refuses any code that is not on its lists. A language that is not here goes by its plain code.
_LANGUAGES = {"ja": "jp", "no": "nb", "en-GB": "en-gb", "pt": "pt-br", "pt-PT": "pt-pt", "zh": "zh-hans"}
_LANGUAGES |= dict.fromkeys(("zh-TW", "zh-HK", "zh-MO"), "zh-hant")
_COUNTRIES = (
    "AR AT AU BE BR CA CH CL CN DE DK ES FI FR GB HK ID IN IT JP KR MX MY NL NO NZ PH PL PT RU SA SE TR TW US ZA"
).split()
_LAST_OFFSET = 9  # `offset` counts pages, not results


class Brave(Provider):
    name = "brave"
    default_endpoint = "https://api.search.brave.com/res/v1/web/search"
    key_variable, key_header = "BRAVE_API_KEY", "X-Subscription-Token"
    page_size = 20
    most_results = page_size * (_LAST_OFFSET + 1)

    def note(self) -> str:
        return "The corpus keeps Brave's result lists, which its standard terms forbid: use a plan that allows storing."

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        parameters = {
            **{"q": query, "count": self.page_size, "offset": 0, "spellcheck": "false", "text_decorations": "false"},
            **_locale(lang),
            **cursor,
        }
        return self.get(lang, parameters)

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        reply = json_of(response)
        error = reply.get("error", {})
        code, detail = error.get("code", ""), error.get("detail", "")
        if code == "SUBSCRIPTION_TOKEN_INVALID" or response.status in (401, 403):
            raise self.bad_key(detail or response.status)
        if response.status == 402 or code == "QUOTA_LIMITED" or (response.status == 429 and _month_is_spent(response)):
            raise SearchError(Failure.QUOTA, detail or response.status)
        require_ok(response, detail)
        offset = cursor.get("offset", 0)
        more = reply.get("query", {}).get("more_results_available") and offset < _LAST_OFFSET
        urls = [result.get("url") for result in (reply.get("web") or {}).get("results", [])]
        return Hits(urls, {"offset": offset + 1} if more else None)


def _locale(lang: str) -> dict[str, str]:
    language, region = language_and_region(lang)
    locale = {"search_lang": _LANGUAGES.get(f"{language}-{region}") or _LANGUAGES.get(language, language)}
    return {**locale, "country": region} if region in _COUNTRIES else locale


def _month_is_spent(response: Response) -> bool:
    """Each header lists the second's figure and then the month's. A limit of 0 means that there is none."""
    limit, left = (header(response, f"X-RateLimit-{name}").partition(",")[2].strip() for name in ("Limit", "Remaining"))
    return left == "0" and limit != "0"
