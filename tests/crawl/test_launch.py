"""Crawling from Python, and how work is read and split."""

import asyncio
import random
import re
import subprocess
import sys
import threading
import time

import pytest

from analysis.corpus.records import Search
from analysis.corpus.store import Store
from analysis.records.errors import YukariError
from analysis.terminal import Cancelled, Progress, listening
from crawler.launch import crawl
from crawler.network import urls as spelling
from crawler.network.urls import page_url, site_of
from crawler.options import CrawlOptions
from crawler.work import work_of
from tests.crawl.sites import Reply, numbered_pages
from tests.support import ROOT, fetch_of, free_port, store_fetches


def test_crawl_works_twice_inside_a_running_loop_and_away_from_the_checkout(serve, crawls, monkeypatch, capsys):
    site = serve(numbered_pages(4))
    site.search_finds(site.urls()[:3])
    (crawls.folder / "crawler.py").write_text("raise SystemExit('the wrong crawler')")
    monkeypatch.chdir(crawls.folder)
    options = CrawlOptions("searxng", site.url)

    async def notebook_cell():
        return crawl(options, None, seeds=[["New York", "Ohio"]], urls=site.urls("/page/3", "/none"))

    first, second = asyncio.run(notebook_cell()), asyncio.run(notebook_cell())
    assert (first.searches, first.stored, first.dropped) == (1, 4, {"HTTP 404": 1})
    assert (second.searches, second.reused, second.stored, second.fresh) == (0, 1, 0, 4)
    assert [(s.query, s.seeds, s.lang) for s in crawls.searches()] == [
        ('"New York" "Ohio"', ("New York", "Ohio"), "en")
    ]
    assert "Pages: 4 stored." in capsys.readouterr().err


def test_a_failed_crawl_raises_and_prints_nothing(crawls, capfd):
    with pytest.raises(YukariError, match="no network"):
        crawl(CrawlOptions("searxng", f"http://127.0.0.1:{free_port()}"), crawls.corpus, queries=["x"])
    assert capfd.readouterr() == ("", "")


def test_a_cancelled_crawl_stops_while_it_waits_and_keeps_its_pages(serve, crawls, capfd):
    over, cancel, events = threading.Event(), threading.Event(), []
    quick = serve(numbered_pages(3))
    busy = serve({"/": Reply(status=429, headers={"Retry-After": "100"})})
    silent = serve({"/robots.txt": lambda seen: over.wait(60) and "", "/": "x"})
    stalled = serve({"/": lambda seen: over.wait(60) and ""})

    def listen(event):
        events.append(event)
        if isinstance(event, Progress) and event.done == 3:
            threading.Timer(0.5, cancel.set).start()  # when nothing is left to report

    with listening(listen, cancel), pytest.raises(Cancelled):
        crawl(CrawlOptions(), crawls.corpus, urls=[url for s in (busy, silent, stalled, quick) for url in s.urls()])
    over.set()
    assert (len(crawls.pages()), len(busy.asked()), silent.asked(), len(stalled.asked())) == (3, 1, [], 1)
    assert (events[-1], capfd.readouterr().err) == (Progress("Crawling", 3, 6, "pages", ended=True), "")
    assert not (crawls.corpus / "pages.sqlite-wal").exists()  # the child closed the store, so it was not killed


def test_a_page_is_rechecked_once_a_run_and_nothing_due_starts_no_process(serve, crawls, monkeypatch, capsys):
    site = serve(numbered_pages(1))
    crawls.urls(site.urls())
    site.routes["/page/0"] = Reply(status=403)
    options, began = CrawlOptions(max_age=0, allow=(site.host,)), time.time()
    assert crawl(options, crawls.corpus, recheck=site.urls(), checked_since=began).outdated == 1

    capsys.readouterr()
    monkeypatch.delattr(subprocess, "Popen")
    assert not crawl(options, crawls.corpus, recheck=site.urls(), checked_since=began).wanted
    assert not crawl(CrawlOptions(), crawls.corpus, recheck=site.urls()).wanted
    assert capsys.readouterr().err == ""


def test_the_crawl_ends_when_its_parent_is_killed(serve, crawls):
    site = serve(numbered_pages(900))
    code = "import sys, crawler.launch as l; l.crawl(l.CrawlOptions(delay=0.2), sys.argv[1], urls=sys.argv[2:])"
    command = [sys.executable, "-c", code, crawls.corpus, *site.urls()]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE) as parent:
        while not site.asked() and parent.poll() is None:
            time.sleep(0.01)
        parent.kill()
        assert parent.communicate(timeout=60)[1] == b""  # the child holds this pipe for as long as it lives
    assert 0 < len(site.asked()) < 900


@pytest.mark.parametrize(
    "text, url",
    [
        (" HTTP://Example.ORG:80#top ", "http://example.org/"),
        ("https://me:secret@example.org:8443/a b?q=日", "https://example.org:8443/a%20b?q=%E6%97%A5"),
        ("https://例え.example/#/list", "https://xn--r8jz45g.example/#/list"),
        ("http://[::1]:81", "http://[::1]:81/"),
        *((bad, None) for bad in ("ftp://example.org/", "/goto?x", "http://", "http://a:b/", "http://[", None, 1)),
    ],
)
def test_each_address_has_one_spelling(text, url):
    assert page_url(text) == url


def test_any_text_gives_a_stable_address_or_none():
    chance = random.Random(2)
    pieces = [*":/?#[]@%\\. \t\0\ud800", "日", "a", "80", "::1", "%2F", "..", "//", "。", "℀", "!"]
    urls = [page_url("http://" + "".join(chance.choices(pieces, k=chance.randrange(8)))) for _ in range(5000)]
    assert any(urls) and all(url.isascii() and page_url(url) == url for url in urls if url)


def test_the_short_cut_for_plain_addresses_changes_no_spelling(monkeypatch):
    chance = random.Random(3)
    pieces = [*"/?.-_%=&~#a", "B", "..", "%2f", "%41", "%2e", "0"]
    sites = ["a.example", "a-b", "a" * 70, "1.2", "a.0x1", "xn--a.b", "127.0.0.1"]
    sites += [f"a:{port}" for port in (0, 80, "080", 443, 8080, 59999, 65536)]
    texts = [
        f"http{chance.choice(['', 's'])}://{chance.choice(sites)}/{''.join(chance.choices(pieces, k=4))}"
        for _ in range(5000)
    ]
    quick = list(map(page_url, texts))
    monkeypatch.setattr(spelling, "_PLAIN", re.compile("(?!)"))
    assert quick == list(map(page_url, texts))


@pytest.mark.parametrize("first", [0, 1])
def test_shards_cover_a_job_once_and_keep_a_public_host_together(first):
    urls = [f"http://{host}/{n}" for host in ("127.0.0.1:1", *(f"{n}.example" for n in range(20))) for n in range(20)]
    work = work_of(queries=map(str, range(30)), pairs=[("a", str(n)) for n in range(30)], urls=urls)
    shares = [work.share(CrawlOptions(shard=f"{number}/3")) for number in range(first, first + 3)]

    assert sorted(url for share in shares for url in share.urls) == sorted(urls)
    assert sorted(repr(ask) for share in shares for ask in share.asks) == sorted(map(repr, work.asks))
    assert all(share.asks for share in shares)
    assert sum(len(set(map(site_of, share.urls))) for share in shares) == 20 + 3


@pytest.mark.parametrize("options", [{"shard": "3/2"}, {"shard": "1/0"}, {"shard": "1"}, {"lang": "ja.example.org/"}])
def test_malformed_options_are_refused(options):
    with pytest.raises(YukariError, match=next(iter(options))):
        CrawlOptions(**options)


@pytest.mark.parametrize("seed, delay, per_site", [(0, 0, 3), (1, 0.001, 1)])
def test_the_frontier_visits_each_page_once_within_its_lanes(serve, crawls, seed, delay, per_site):
    chance, active, crowds = random.Random(seed), [], []

    def page(seen):
        active.append(seen.headers["Host"])
        crowds.append(list(active))
        time.sleep(chance.random() / 50)
        active.remove(seen.headers["Host"])
        return "<p>page</p>"

    sites = [serve({f"/{number}": page for number in range(30)}) for _ in range(6)]
    urls = [chance.choice(chance.choice(sites).urls()) for _ in range(200)]
    crawls.urls(urls, "-s", "CONCURRENT_REQUESTS=4", "-s", "CONCURRENT_REQUESTS_PER_DOMAIN=3", delay=delay)
    assert sorted(site.url + seen.path for site in sites for seen in site.asked()) == sorted(set(urls))
    assert 1 < max(map(len, crowds)) <= 4
    assert max(crowd.count(host) for crowd in crowds for host in crowd) <= per_site


def test_an_unmarked_page_is_rechecked_only_if_a_search_found_it(serve, crawls):
    """As the first release stored them, be they crawled or added from a WARC."""
    site = serve(numbered_pages(2))
    found, archived = site.urls()
    store_fetches(crawls.corpus, fetch_of(found, "<p>頁"), fetch_of(archived, "<p>頁"))
    with Store(crawls.corpus) as store, store.transaction():
        store.add_search(Search("頁", "searxng", site.url, "ja", 0, 10, None, (found,)))
    crawl(CrawlOptions(allow=(site.host,)), crawls.corpus, recheck=site.urls())
    assert [seen.path for seen in site.asked()] == ["/page/0"]
