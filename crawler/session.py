"""What the parts of one crawl share."""

from collections.abc import Iterable
from pathlib import Path

from analysis.corpus.records import Fetch
from analysis.corpus.store import FILE_NAME, Store, default_folder
from crawler.network.guard import Guard
from crawler.network.hosts import Host, Hosts
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary


class Session:
    def __init__(self, options: CrawlOptions, corpus: str | None = None, named_urls: Iterable[str] = ()) -> None:
        """The hosts of `named_urls` are the user's own choice, so they may be private."""
        self.options = options
        self.summary = CrawlSummary(dry_run=options.dry_run)
        self.guard = Guard(named_urls, options.allow)
        self.hosts = Hosts(options.delay)
        self.service = Host(0)  # the search service, whose rate limit holds for all of its hosts together
        self.store: Store | None = None  # stays None in a dry run for a corpus that does not exist yet
        self._folder = Path(corpus or default_folder()).expanduser()

    def open_store(self) -> None:
        if not self.options.dry_run or (self._folder / FILE_NAME).exists():
            self.store = Store(self._folder, create=True)

    def held(self, url: str) -> Fetch | None:
        """The newest version of the page that was asked for at this address, or the 404 that retired it."""
        return self.store.latest(url) if self.store else None
