"""Users' own spiders and middlewares, in our project and in theirs."""

import gzip
import json
import re

import pytest

from tests.crawl.sites import Reply, in_turn, numbered_pages, redirect
from tests.crawl.test_nothing_lost import validated
from tests.support import ROOT, run_module

SHIFT_JIS = {"Content-Type": "text/html; charset=Shift_JIS"}
SPIDERS = """
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule, SitemapSpider

from crawler.items import fetch_of


class Links(CrawlSpider):
    name = "links"
    start_urls = ["{url}/"]
    rules = [Rule(LinkExtractor(), "parse_page", follow=True)]
    handle_httpstatus_list = [404, 410]

    def parse_page(self, response):
        yield fetch_of(response)
        yield {{"heading": response.css("h1::text").get()}}


class Map(SitemapSpider):
    name = "map"
    sitemap_urls = ["{url}/robots.txt"]

    def parse(self, response):
        yield fetch_of(response)
"""
MIDDLEWARES = """
from scrapy import signals
from scrapy.exceptions import IgnoreRequest


class Downloads:
    def process_request(self, request):
        if request.url.endswith("/page/1"):
            raise IgnoreRequest
        request.headers["X-Mine"] = "yes"

    def process_response(self, request, response):
        if "/page/" in response.url:
            print(type(response).__name__, response.css("p::text").get(), response.flags)
        return response


class Lazily:
    @classmethod
    def from_crawler(cls, crawler):
        cls.signals = crawler.signals
        return cls()

    async def process_start(self, start):
        async for request in start:
            if not request.url.endswith("/page/2"):
                yield request
                await self.signals.wait_for(signals.scheduler_empty)
"""


@pytest.fixture
def project(tmp_path):
    """Runs a spider of a project that knows Yukari only as an add-on."""

    def crawl(site, name, *words):
        (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = their_settings")
        (tmp_path / "their_spiders.py").write_text(SPIDERS.format(url=site.url))
        (tmp_path / "their_settings.py").write_text(
            'SPIDER_MODULES = ["their_spiders"]\nADDONS = {"crawler.addon.Yukari": 0}\nLOG_LEVEL = "WARNING"\n'
            "TELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = False"
        )
        return run_module("scrapy", "crawl", name, "-a", "corpus=corpus", *words, cwd=tmp_path)

    return crawl


def test_a_crawl_spider_follows_links_under_the_guard_and_stores_into_a_corpus(serve, crawls, project):
    inner = serve({"/": "<h1>inner</h1>"})
    links = "".join(f'<a href="{link}">x</a>' for link in ("moved", "tagged", "dies", "barred", inner.url))
    site = serve({"/": links, "/moved": redirect("/deep/a"), "/robots.txt": "User-agent: Yukari\nDisallow: /barred"})
    site.routes["/deep/a"] = Reply('<h1>髙橋</h1><a href="b">b</a>'.encode("cp932"), headers=SHIFT_JIS)
    site.routes |= {"/deep/b": "<h1>b</h1>", "/tagged": validated("ETag", '"1"', "If-None-Match"), "/barred": "no"}
    site.routes["/dies"] = in_turn("<h1>alive</h1>", Reply("missing", 404))

    def crawl(*words):
        site.seen.clear()
        done = project(site, "links", "-O", "items.jsonl", *words)
        items = map(json.loads, (crawls.folder / "items.jsonl").read_text().splitlines())
        assert done.returncode == 0 and {"髙橋", "b"} <= {item.get("heading") for item in items}
        return done.stderr

    assert crawl().startswith("Pages: 4 stored.\nTo fetch from a private address")
    assert set(crawls.pages()) == set(site.urls("/deep/a", "/deep/b", "/tagged", "/dies"))
    assert (inner.connections, site.asked("/barred")) == (0, [])
    assert "0 stored, 4 still fresh" in crawl() and [seen.path for seen in site.asked()] == ["/"]
    assert "0 stored, 3 unchanged, 1 retired" in crawl("-a", "max_age=0")
    assert site.asked("/tagged")[0].headers["If-None-Match"] == '"1"'


def test_a_sitemap_spider_reads_index_files_and_gzip(serve, crawls, project):
    site = serve(numbered_pages(4))
    pages = site.urls()

    def sitemap(kind, entry, urls):
        entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
        return f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'

    xml, packed = {"Content-Type": "application/xml"}, {"Content-Type": "application/gzip"}
    site.routes |= {
        "/robots.txt": f"Sitemap: {site.url}/index.xml",
        "/index.xml": Reply(sitemap("sitemapindex", "sitemap", site.urls("/a.xml", "/b.xml.gz")), headers=xml),
        "/a.xml": Reply(sitemap("urlset", "url", pages[:2]), headers=xml),
        "/b.xml.gz": Reply(gzip.compress(sitemap("urlset", "url", pages[2:]).encode()), headers=packed),
    }
    assert project(site, "map").stderr == "Pages: 4 stored.\n"
    assert set(crawls.pages()) == set(pages)


def test_a_mistake_in_their_spiders_arguments_is_one_message(serve, project):
    site = serve()
    done = project(site, "links", "-a", "max_age=soon")
    assert (done.returncode, len(done.stderr.splitlines()), "max_age" in done.stderr, site.seen) == (1, 1, True, [])


def test_the_manuals_spider_runs_from_one_file(serve, crawls):
    site = serve({"/": '<a href="/people/1">1</a><a href="/about">about</a>', "/people/1": "<h1>森</h1>"})
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "crawling.md").read_text(), re.DOTALL)
    spider = crawls.file("people.py", [code.replace("https://example.org", site.url)])
    assert run_module("scrapy", "runspider", spider, "-a", f"corpus={crawls.corpus}").stderr == "Pages: 1 stored.\n"
    assert list(crawls.pages()) == site.urls("/people/1")


def test_their_middlewares_and_scrapys_stats_work_with_our_spiders(serve, crawls):
    site = serve({**numbered_pages(3), "/flaky": in_turn(Reply(status=502), redirect("/x")), "/x": "<p>x</p>"})
    crawls.file("mine.py", [MIDDLEWARES])
    flags = ("-s", 'DOWNLOADER_MIDDLEWARES={"mine.Downloads": 543}', "-s", 'SPIDER_MIDDLEWARES={"mine.Lazily": 543}')
    first, second = (
        crawls.urls(site.urls()[:4], *flags, "-L", "INFO", env={"PYTHONPATH": str(crawls.folder)}) for _ in range(2)
    )
    assert (first.stdout, second.stdout) == ("HtmlResponse 頁 0 []\n", "HtmlResponse 頁 0 ['cached']\n")
    assert "Pages: 2 stored.\nDropped 1 page: ignored by a middleware (1)." in first.stderr
    assert {seen.headers["X-Mine"] for seen in site.seen} == {"yes"}
    stats = {"scheduler/enqueued": 5, "retry/count": 1, "robotstxt/response_count": 1, "yukari/stored": 2}
    stats["downloader/response_status_count/302"] = 1
    assert [name for name, count in stats.items() if not re.search(rf"'{name}': {count}\b", first.stderr)] == []
