"""Any site's own result page: a URL template, and a selector for the links."""

import re
from contextlib import suppress
from urllib.parse import quote, urljoin, urlsplit

from cssselect import SelectorError
from parsel import Selector, css2xpath
from scrapy import Request
from scrapy.http import Response

from analysis.records.errors import YukariError
from crawler.options import CrawlOptions
from crawler.providers.base import Cursor, Hits, Provider, page_of, require_ok, without_secrets

_EXAMPLE = "such as endpoint='https://example.org/find?q={query}&p={page}' and selector='h3 a'"
_FIELD = re.compile(r"\{(\w*)\}")


class ResultPage(Provider):
    name = "html"
    is_api = False

    def __init__(self, options: CrawlOptions) -> None:
        fields = set(_FIELD.findall(options.endpoint or ""))
        if "query" not in fields or not options.selector:
            raise YukariError(f"provider html needs an endpoint with {{query}} in it and a selector, {_EXAMPLE}")
        if unknown := fields - {"query", "page", "offset", "lang"}:
            raise YukariError(f"endpoint has {{{min(unknown)}}}; it may have {{query}}, {{page}}, {{offset}}, {{lang}}")
        super().__init__(options)
        template = urlsplit(options.endpoint or "")
        self._template = template._replace(netloc=template.netloc.rpartition("@")[2]).geturl()
        self._has_pages = bool(fields & {"page", "offset"})
        try:
            is_xpath = options.selector.startswith(("/", "./", "("))
            self._xpath = options.selector if is_xpath else css2xpath(options.selector)
            Selector(text="<p>").xpath(self._xpath)
        except (SelectorError, ValueError):
            raise YukariError(f"selector {options.selector!r} is neither CSS nor XPath") from None

    def identity(self, lang: str) -> str:
        return f"{without_secrets(self._template)} {self.options.selector}"

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        values = {"query": quote(query, safe=""), "lang": lang, "page": 1, "offset": 0, **cursor}
        return Request(_FIELD.sub(lambda field: str(values[field[1]]), self._template))

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        if cursor and response.status == 404:
            return Hits([], None)
        require_ok(response)
        page = page_of(response)
        base = urljoin(response.url, page.xpath("//base/@href").get(""))
        urls = []
        for found in page.xpath(self._xpath):
            link = found.root if isinstance(found.root, str) else found.xpath("descendant-or-self::*/@href").get()
            with suppress(ValueError):
                urls += [urljoin(base, link.strip())] if link else []
        following = {"page": cursor.get("page", 1) + 1, "offset": cursor.get("offset", 0) + len(urls)}
        return Hits(urls, following if self._has_pages else None)
