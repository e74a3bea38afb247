"""What a crawl can be told, by `-a`, a flag, a job file or the Python API."""

import re
import time
from dataclasses import dataclass

from analysis.options import option
from analysis.records.errors import YukariError

PROVIDERS = ("wikipedia", "searxng", "serper", "serpapi", "brave", "html")
_DAY = 86_400
_SEARCH_PAGES, _SITE_PAGES = 100, 5_000
# A job that runs every `max_age` seconds finds its last run a little younger than that, and must crawl all the same.
_FRESH_SHARE = 0.9


@dataclass(frozen=True)
class CrawlOptions:
    provider: str = option("wikipedia", "the search service", choices=PROVIDERS)
    endpoint: str | None = option(
        None, "a SearXNG server, a wiki's api.php, or for `html` a result page with {query} in it", metavar="URL"
    )
    selector: str | None = option(None, "for provider `html`: the result links, in CSS or XPath")
    pages: int | None = option(
        None, f"most pages to fetch (default: {_SEARCH_PAGES} for each search, {_SITE_PAGES:,} of a site)", minimum=1
    )
    include: tuple[str, ...] = option((), "on a site, fetch only addresses like '/people/*'", metavar="GLOB")
    exclude: tuple[str, ...] = option((), "on a site, fetch no address like '*/print/*'", metavar="GLOB")
    lang: str | None = option(None, "the language, such as ja or en (default: from the input)", metavar="CODE")
    render: str = option("auto", "which pages to run in a browser", choices=("auto", "always", "never"))
    max_age: float = option(_DAY, "seconds for which a stored search or page counts as fresh", minimum=0)
    contact: str | None = option(None, "your e-mail address, URL or User:WikiName (default: $YUKARI_CONTACT)")
    allow: tuple[str, ...] = option((), "a private host, host:port or network that may be fetched", metavar="HOST")
    delay: float | None = option(
        None, "seconds between requests to one host (default: 1, and 0 on this machine)", minimum=0, maximum=3600
    )
    dry_run: bool = option(False, "count the searches and pages that are needed, and send nothing")
    shard: str | None = option(None, "do only part i of n of the job", metavar="i/n")

    def __post_init__(self) -> None:
        if self.lang and not re.fullmatch(r"auto|[a-z]{2,3}(-[A-Za-z]{2,8})*", self.lang):
            raise YukariError(f"lang must be a language code such as ja or en, not {self.lang!r}")
        self.part()

    @property
    def chosen_lang(self) -> str:
        """The language that the user named, or "" to take it from each search."""
        return self.lang if self.lang and self.lang != "auto" else ""

    @property
    def search_pages(self) -> int:
        return self.pages or _SEARCH_PAGES

    @property
    def site_pages(self) -> int:
        return self.pages or _SITE_PAGES

    def is_fresh(self, stored_at: float) -> bool:
        return abs(time.time() - stored_at) < _FRESH_SHARE * self.max_age

    def part(self) -> tuple[int, int]:
        """The shard's index, from 0, and the number of shards. n/n is 0/n, so nodes may count from 0 or from 1."""
        match = re.fullmatch(r"(\d{1,6})/([1-9]\d{0,5})", self.shard or "1/1")
        if not match or int(match[1]) > int(match[2]):
            raise YukariError(f"shard must be i/n with i from 1 to n, such as 2/4, not {self.shard!r}")
        return int(match[1]) % int(match[2]), int(match[2])
