"""What the search services and the web really ask of a client, and jobs that run again and again."""

import gzip
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import brotli
import pytest
import zstandard

from analysis.records.errors import YukariError
from crawler.contact import contact_of
from crawler.launch import crawl
from crawler.options import CrawlOptions
from crawler.providers.base import SearchError
from crawler.providers.locales import google_locale
from tests.crawl.sites import HTML, Reply, in_turn, numbered_pages, redirect
from tests.crawl.test_nothing_lost import validated
from tests.crawl.test_providers import KEY, everything_written, provider, read
from tests.support import ROOT, run_module


@pytest.mark.parametrize(
    "given, sent",
    [
        ("me@example.org", "me@example.org"),
        ("山田 <me@example.org>", "me@example.org"),
        ("https://example.org/bot; me@example.org", "https://example.org/bot; me@example.org"),
        ("User:Ada Byron", "wikipedia:en; User:Ada_Byron"),
        ("(wikipedia:ja; User:山)", "wikipedia:ja; User:%E5%B1%B1"),
    ],
)
def test_a_contact_is_sent_in_a_form_that_wikimedia_counts(given, sent):
    assert contact_of(CrawlOptions(contact=given)) == sent


@pytest.mark.parametrize("given", ["Taro Yamada", "me@", "example.org", "https://", "User:", "03-1234-5678"])
def test_other_text_is_no_contact(given):
    with pytest.raises(YukariError, match="e-mail address, a whole URL or a wiki user name"):
        contact_of(CrawlOptions(contact=given))


def test_only_wikimedias_wikis_have_its_rate():
    endpoints = [None, "https://ja.wiktionary.org/w/api.php", "https://notwikipedia.org/w/api.php"]
    assert [provider("wikipedia", endpoint=endpoint).interval for endpoint in endpoints] == [6, 6, 0]
    identified = provider("wikipedia", endpoint=None, contact="me@example.org")
    assert (identified.interval, identified.warning()) == (0.3, "")


def test_wikimedias_rate_is_kept_and_its_refusal_is_passed_on(serve, crawls):
    refusal = Reply("<title>Error</title><style>p {}</style><p>Please respect our robot policy.</p>", 403)
    wiki = serve({"/": in_turn({"batchcomplete": True}, {"batchcomplete": True}, refusal)})
    as_wikimedia = (
        "import re, scrapy.cmdline, crawler.providers.wikipedia as w;"
        "w._WIKIMEDIA, w._RATE_WITHOUT = re.compile('127.0.0.1'), 20; scrapy.cmdline.execute()"
    )
    for queries in (["a"], ["日本", "c"]):
        words = crawls.words("serp", endpoint=wiki.url, queries=crawls.file("queries.txt", queries))
        done = subprocess.run([sys.executable, "-c", as_wikimedia, *words], cwd=ROOT, capture_output=True, text=True)

    warning, error = done.stderr.splitlines()
    assert "a minute without a contact" in warning and "YUKARI_CONTACT" in warning
    assert "(HTTP 403: Please respect our robot policy.). Set YUKARI_CONTACT" in error
    assert [later.time - earlier.time > 2.5 for earlier, later in pairwise(wiki.seen)] == [True, True]


def test_searxngs_limiter_is_named():
    with pytest.raises(SearchError, match=r"four JSON requests an hour: set server\.limiter"):
        read("searxng", 429, b"Too Many Requests")


@pytest.mark.parametrize(
    "lang, brave, country, searxng, google",
    [
        ("ja-jp", "jp", "JP", "ja-JP", "ja"),
        ("en-us", "en", "US", "en-US", "en"),
        ("en-GB", "en-gb", "GB", "en-GB", "en"),
        ("zh-tw", "zh-hant", "TW", "zh-TW", "zh-tw"),
        ("zh-Hant", "zh-hant", "TW", "zh-TW", "zh-tw"),
        ("pt-PT", "pt-pt", "PT", "pt-PT", "pt-pt"),
        ("es-CO", "es", None, "es-CO", "es"),
        ("de", "de", None, "de", "de"),
    ],
)
def test_each_service_gets_a_language_code_that_it_knows(lang, brave, country, searxng, google):
    sent = {n: dict(parse_qsl(urlsplit(provider(n).request("x", lang, {}).url).query)) for n in ("brave", "searxng")}
    assert (sent["brave"]["search_lang"], sent["brave"].get("country")) == (brave, country)
    assert (sent["searxng"]["language"], google_locale(lang)["hl"]) == (searxng, google)


@pytest.mark.parametrize("name, path", [("html", "/find?w={query}&"), ("searxng", "/?")])
def test_a_key_in_the_endpoint_is_not_stored_but_tells_searches_apart(serve, crawls, name, path):
    site = serve({**numbered_pages(1), "/find": "<a href=/page/0>0</a>"})
    site.search_finds(site.urls("/page/0"))
    for key, told in [(KEY, "1 made"), (KEY, "1 reused"), ("another", "1 made")]:
        done = crawls.serp(f"{site.url}{path}key={key}", provider=name, selector="a")
        assert told in done.stderr and KEY.encode() not in everything_written(crawls, done)


def test_robots_txt_counts_with_any_success_status_and_any_version_of_our_name(serve, crawls):
    rules = [Reply("User-agent: *\nDisallow: /", 203), "User-agent: Yukari/1.0\nDisallow: /"]
    others = [Reply("User-agent: *\nDisallow: /", 404), "User-agent: Yukari-News/1.0\nDisallow: /"]
    sites = [serve({"/robots.txt": reply, "/": "<p>x</p>"}) for reply in rules + others]
    crawls.urls([site.url for site in sites])
    assert [len(site.asked()) for site in sites] == [0, 0, 1, 1]


def test_a_compressed_stream_that_is_cut_off_is_no_page(serve, crawls):
    page = "".join(f"<li>Springfield {number}</li>" for number in range(2000)).encode()
    streams = [
        ("gzip", gzip.compress(page)),
        ("gzip", gzip.compress(page[:99]) + gzip.compress(page[99:])),
        ("deflate", zlib.compress(page)),
        ("deflate", zlib.compress(page, wbits=-15)),
        ("br", brotli.compress(page)),
        ("zstd", zstandard.compress(page)),
    ]
    site = serve()
    for number, (coding, stream) in enumerate(streams):
        for name, body in [("whole", stream), ("trailer", stream[:-4]), ("half", stream[: len(stream) // 2])]:
            headers = HTML | {"Content-Encoding": coding}
            site.routes[f"/{name}/{number}"] = lambda _, b=body, h=headers: Reply(iter([b]), headers=h)
    done = crawls.urls(site.urls(), "-s", "RETRY_TIMES=0")
    assert "6 stored.\nDropped 12 pages: cut off or garbled (12)." in done.stderr
    assert crawls.pages() == {f"{site.url}/whole/{number}": page for number in range(6)}


@pytest.mark.parametrize(
    "refusal", [Reply({"error": "no"}, 400), {"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]}]
)
def test_one_refused_query_is_named_and_its_last_search_stands(serve, crawls, refusal):
    site, refused = serve({"/good": "<p>good</p>", "/odd": "<p>odd</p>"}), set()

    def search(seen):
        query = seen.parameters["q"]
        return refusal if query in refused else {"results": [{"url": f"{site.url}/{query}"}]}

    site.routes["/search"] = search
    options = CrawlOptions("searxng", site.url, max_age=0)
    crawl(options, crawls.corpus, queries=["odd", "good"])
    refused.add("odd")
    summary = crawl(options, crawls.corpus, queries=["odd", "good"])
    assert (summary.failed_searches, summary.unchanged, "search for odd failed" in summary.notes[0]) == (1, 2, True)
    assert [search.query for search in crawls.searches()] == ["odd", "good", "good"]

    refused.add("good")
    with pytest.raises(YukariError, match="search for odd failed"):
        crawl(options, crawls.corpus, queries=["odd", "good"])


@pytest.mark.parametrize("period", [86_400, 7 * 86_400])
def test_a_job_that_runs_every_max_age_crawls_every_time(serve, crawls, period):
    site = serve(numbered_pages(1))
    site.search_finds(site.urls())
    crawls.serp(site.url, max_age=period)
    # The second step leaves it an hour and a minute short: the clocks went forward, and the crawl took its time.
    for seconds, told in [(period / 2, "1 reused.\nPages: 0 stored, 1 still"), (period / 2 - 3660, "1 made.\nPages")]:
        with closing(sqlite3.connect(crawls.corpus / "pages.sqlite")) as db, db:
            for table in ("fetches", "searches"):
                db.execute(f"UPDATE {table} SET time = time - ?", [seconds])
        assert told in crawls.serp(site.url, max_age=period).stderr
    assert len(site.asked("/page")) == 2


def test_pages_that_left_the_search_are_rechecked_without_widening_the_guard(serve, crawls):
    inner = serve({"/": "<p>inner</p>"})
    site = serve({"/moved": redirect("/tagged"), "/tagged": validated("ETag", '"1"', "If-None-Match")})
    site.routes["/dies"] = in_turn("<p>alive</p>", Reply(status=404))
    site.search_finds([*site.urls("/moved", "/dies"), *inner.urls()])
    crawls.serp(site.url, allow=inner.host)
    added = crawls.file("added.jsonl", [f'{{"url": "{site.url}/added", "text": "from a file"}}'])
    assert run_module("analysis.corpus", "add", added, "--corpus", crawls.corpus).returncode == 0
    site.search_finds([])
    site.seen.clear()
    inner.seen.clear()

    options, recheck = CrawlOptions("searxng", site.url, max_age=0), [*crawls.pages(), f"{site.url}/unknown"]
    summary = crawl(options, crawls.corpus, recheck=recheck)
    assert (summary.unchanged, summary.retired, summary.dropped["private address"], inner.seen) == (1, 1, 1, [])
    assert {seen.path for seen in site.asked()} == {"/moved", "/tagged", "/dies"}
    assert {seen.headers["Accept-Language"] for seen in site.asked()} == {"ja"}
    assert site.asked("/tagged")[0].headers["If-None-Match"] == '"1"'

    for status in (403, 410):
        site.routes["/tagged"] = Reply(status=status)
        summary = crawl(options, crawls.corpus, queries=["x"], recheck=site.urls("/tagged"))
        assert (summary.dropped, summary.retired) == ({f"HTTP {status}": 1}, 0)  # it came by a redirect
