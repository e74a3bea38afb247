"""The process that `crawler.launch` starts: the spider's arguments in as JSON, and its summary out."""

import asyncio
import json
import os
import sys
import threading
from contextlib import suppress
from typing import Any

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from analysis.inputs.options import ReadOptions
from crawler.spiders.base import CorpusSpider
from crawler.work import Work, work_of


class _LaunchedSpider(CorpusSpider):
    name = "launched"
    inputs = ("seeds", "queries", "pairs", "urls", "recheck")
    older_copies_will_do = True  # an analysis follows, and an outage is no change

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        return work_of(**inputs)


def main() -> None:
    arguments = json.loads(sys.stdin.buffer.readline())
    settings = Settings()
    settings.setmodule("crawler.settings", "project")
    settings["EXTENSIONS"]["crawler.extensions.Report"] = None  # the parent tells it, which a notebook can show
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(_LaunchedSpider)

    def stop_with_parent(loop: asyncio.AbstractEventLoop) -> None:
        os.read(sys.stdin.fileno(), 1)
        with suppress(RuntimeError):  # the crawl has ended already
            loop.call_soon_threadsafe(lambda: asyncio.ensure_future(crawler.stop_async(mode="fast")))

    def watch_parent() -> None:
        threading.Thread(target=stop_with_parent, args=[asyncio.get_running_loop()], daemon=True).start()

    crawler.signals.connect(watch_parent, signals.engine_started)
    process.crawl(crawler, **arguments)
    process.start(install_signal_handlers=False)
    if isinstance(crawler.spider, CorpusSpider) and not process.bootstrap_failed:
        with suppress(BrokenPipeError):
            os.write(sys.stdout.fileno(), json.dumps(vars(crawler.spider.summary)).encode() + b"\n")
