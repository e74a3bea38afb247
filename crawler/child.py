"""The process that `crawler.launch` starts. The spider's arguments come in, and its events and summary go out."""

import asyncio
import os
import pickle
import sys
import threading
from contextlib import suppress
from typing import Any

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings

from analysis.inputs.options import ReadOptions
from analysis.terminal import listening
from crawler.addon import session_of
from crawler.spiders.base import CorpusSpider
from crawler.spiders.site import SiteSpider
from crawler.work import Work, work_of

_HEARTBEAT_SECONDS = 0.2  # how soon a parent that is waiting for the next event notices that it was cancelled


class _LaunchedSpider(CorpusSpider):
    name = "launched"
    inputs = ("seeds", "queries", "pairs", "urls", "recheck")

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        return work_of(**inputs)


def main() -> None:
    with listening(_send):
        _crawl(pickle.load(sys.stdin.buffer))


def _crawl(arguments: dict[str, Any]) -> None:
    settings = Settings()
    settings.setmodule("crawler.settings", "project")
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(SiteSpider if "url" in arguments else _LaunchedSpider)

    def stop_with_parent(loop: asyncio.AbstractEventLoop) -> None:
        os.read(sys.stdin.fileno(), 1)
        with listening(_send), suppress(RuntimeError):  # the crawl has ended already
            loop.call_soon_threadsafe(lambda: asyncio.ensure_future(crawler.stop_async(mode="fast")))

    def beat() -> None:
        _send(None)
        asyncio.get_running_loop().call_later(_HEARTBEAT_SECONDS, beat)

    def watch_parent() -> None:
        threading.Thread(target=stop_with_parent, args=[asyncio.get_running_loop()], daemon=True).start()
        beat()

    crawler.signals.connect(watch_parent, signals.engine_started)
    process.crawl(crawler, _launched=True, **arguments)
    process.start(install_signal_handlers=False)
    if not process.bootstrap_failed:
        _send(session_of(crawler).summary)


def _send(message: object) -> None:
    """Unbuffered, so that nothing is left to flush into a pipe that a dead parent has closed."""
    data = pickle.dumps(message)
    with suppress(OSError):
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
