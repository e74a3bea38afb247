"""What both spiders do, once they know their work."""

import asyncio
import gc
from collections.abc import AsyncIterator
from typing import Any

from scrapy import Spider

from analysis.command import EXPECTED_FAILURES, explain
from analysis.inputs.options import ReadOptions
from analysis.options import option_names, options_from
from analysis.records.errors import YukariError
from analysis.terminal import Advance, counted, progress
from crawler.components import COMPONENTS
from crawler.frontier import Frontier
from crawler.items import Item
from crawler.network.download import Downloader
from crawler.options import CrawlOptions
from crawler.pages.visiting import Visitor
from crawler.providers import provider_for
from crawler.searching import Searcher
from crawler.session import Session, open_session
from crawler.summary import CrawlSummary
from crawler.work import Work

_ITEMS_WAITING = 16  # downloads pause when storing falls behind


class CorpusSpider(Spider):
    """Requests are awaited, not scheduled: the corpus records what is done, so there is no queue to keep on disk."""

    custom_settings = COMPONENTS
    inputs: tuple[str, ...] = ()  # the arguments that say what to get
    older_copies_will_do = False
    session: Session | None = None

    def __init__(self, **arguments: Any) -> None:
        super().__init__()
        # They are checked in `start`, where a mistake makes one message and not a traceback. Scrapyd adds `_job`.
        self._arguments = {name: value for name, value in arguments.items() if not name.startswith("_")}
        self.summary = CrawlSummary()
        self._items: asyncio.Queue[Item | None] = asyncio.Queue(_ITEMS_WAITING)

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Item]:
        gc.freeze()  # the collector need not walk the imported modules again, now or at exit
        crawling, reading = asyncio.create_task(self._crawl()), asyncio.current_task()
        assert reading
        # To stop early, the engine cancels the task that reads from here, and may never close this generator.
        reading.add_done_callback(lambda _: crawling.cancel())
        while item := await self._items.get():
            yield item

    def closed(self, reason: str) -> None:
        summary = self.summary
        if reason == "shutdown":
            summary.fail("the crawl was interrupted; the same command carries on from here")
        elif self.crawler.stats.get_value("log_count/ERROR"):
            summary.fail("the crawl met an unexpected error, which is logged above")
        elif summary.outdated and self.older_copies_will_do:
            summary.note(
                f"The last good version is used of {counted(summary.outdated, 'page')} that could not be fetched."
            )
        elif summary.dropped and not (summary.held or summary.retired or summary.dry_run):
            summary.fail(f"no page could be fetched: {summary.reasons()}. {summary.cure()}".strip())
        if self.session and self.session.store:
            self.session.store.close()

    async def _crawl(self) -> None:
        try:
            await self._get(*self._read_arguments())
        except* EXPECTED_FAILURES as failures:
            self.summary.fail(explain(failures.exceptions[0]))
        except* Exception:
            self.logger.exception("The crawl failed")
        await self._items.put(None)

    def _read_arguments(self) -> tuple[Work, CrawlOptions, str | None]:
        given = self._arguments

        def those(names: set[str] | tuple[str, ...]) -> dict[str, Any]:
            return {name: value for name, value in given.items() if name in names}

        known = {*self.inputs, "corpus", *option_names(CrawlOptions), *option_names(ReadOptions)}
        if unknown := given.keys() - known:
            raise YukariError(f"unknown argument '{min(unknown)}'; {self.name} takes {', '.join(sorted(known))}")
        options = options_from(CrawlOptions, those(option_names(CrawlOptions)))
        work = self.read_work(those(self.inputs), options_from(ReadOptions, those(option_names(ReadOptions))))
        return work, options, given.get("corpus")

    async def _get(self, whole: Work, options: CrawlOptions, corpus: str | None) -> None:
        summary, work = self.summary, whole.share(options)
        summary.dry_run = options.dry_run
        provider = provider_for(options) if whole.asks else None
        named = [*whole.urls, *([provider.named_url] if provider and provider.named_url else [])]
        session = self.session = open_session(options, corpus, named, summary, self.settings["USER_AGENT"])
        downloader, emit = Downloader(self.crawler), self._items.put
        visitor = Visitor(session, downloader, emit)
        if work.unusable:
            summary.dropped["not a web address"] = summary.wanted = len(work.unusable)
            summary.note(f"The first line that is not a web address: {work.unusable[0][:100]}")
        lanes = self.settings.getint("CONCURRENT_REQUESTS"), self.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")
        with progress("Crawling", len(work.urls) + len(work.asks) * options.pages) as advance:

            async def visit(url: str, lang: str) -> None:
                await visitor.visit(url, lang)
                advance(1)

            async with asyncio.TaskGroup() as tasks:
                frontier = Frontier(visit, tasks, options.delay, *lanes)
                for url in work.urls:
                    frontier.add(url, "" if options.lang in (None, "auto") else options.lang or "")
                if provider:
                    searcher = Searcher(session, provider, downloader, emit)
                    await _search(work, options, searcher, frontier, advance)
                    if not (summary.searches or summary.reused):
                        summary.fail(searcher.refusal)
                for url in session.first_asked_for(work.recheck):
                    advance(0, -1)
                    frontier.add(url, work.asks[0].language(options.lang) if work.asks else options.lang or "")
                summary.wanted += len(frontier)
        if not summary.wanted and not summary.dry_run:
            empty = "The search found nothing. Try fewer or other names, another `lang` or another `provider`."
            summary.note(
                empty if work.asks else "There was nothing to fetch" + " in this shard" * bool(options.shard) + "."
            )


async def _search(work: Work, options: CrawlOptions, searcher: Searcher, frontier: Frontier, advance: Advance) -> None:
    """One search at a time, while the pages of earlier ones download."""
    for ask in work.asks:
        known = len(frontier)
        for url in await searcher.search(ask):
            frontier.add(url, ask.language(options.lang))
        advance(0, options.pages - (len(frontier) - known))
