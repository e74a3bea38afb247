"""Later runs, kills, a full disk and company."""

import random
import resource
import signal
import subprocess
import sys
import threading
import time

import pytest

from analysis.corpus.maintenance import check
from analysis.corpus.reader import Corpus
from analysis.corpus.store import Store
from tests.crawl.sites import HTML, Reply, in_turn, numbered_pages, redirect
from tests.support import ROOT, run_module


def start(words):
    return subprocess.Popen([sys.executable, "-m", "scrapy", *words], cwd=ROOT, stderr=subprocess.PIPE, text=True)


def bulky_pages(count):
    return {f"/page/{n}": f"<p>{random.Random(n).randbytes(8000).hex()}</p>".encode() for n in range(count)}


def validated(name, value, asked_with):
    page = Reply("<p>same</p>", headers=HTML | {name: value})
    return lambda seen: Reply(status=304, headers={}) if seen.headers[asked_with] == value else page


def test_a_later_run_revalidates_updates_and_retires_but_keeps_what_is_only_down(serve, crawls):
    site = serve(
        {
            "/tagged": validated("ETag", '"v1"', "If-None-Match"),
            "/moved": redirect("/dated"),
            "/dated": validated("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT", "If-Modified-Since"),
            "/changed": in_turn("<p>old</p>", "<p>new</p>"),
            "/down": in_turn("<p>good</p>", Reply("<p>sorry</p>", 500)),
            "/walled": in_turn("<p>good</p>", Reply("<p>prove that you are human</p>", 403)),
            "/blank": in_turn("<p>good</p>", ""),
            "/missing": in_turn("<p>was here</p>", Reply(status=404)),
            "/gone": in_turn("<p>was here</p>", Reply(status=410)),
        }
    )
    urls = [url for url in site.urls() if not url.endswith("/dated")]
    crawls.urls(urls)
    first = crawls.latest(f"{site.url}/tagged")
    site.seen.clear()
    done = crawls.urls(urls, max_age=0)

    assert (done.returncode, "Pages: 1 stored, 2 unchanged, 2 retired." in done.stderr) == (0, True)
    assert site.asked("/tagged")[0].headers["If-None-Match"] and site.asked("/dated")[0].headers["If-Modified-Since"]
    assert {url.removeprefix(site.url): body for url, body in crawls.pages().items()} == {
        **dict.fromkeys(("/tagged", "/dated"), b"<p>same</p>"),
        **dict.fromkeys(("/down", "/walled", "/blank"), b"<p>good</p>"),
        "/changed": b"<p>new</p>",
    }
    again = crawls.latest(f"{site.url}/tagged")
    assert (again.time > first.time, again.status, again.header("ETag")) == (True, 200, '"v1"')


def test_a_search_that_breaks_off_neither_replaces_a_whole_one_nor_counts_as_done(serve, crawls):
    site = serve(numbered_pages(15))
    site.search_finds(site.urls())
    whole = site.routes["/search"]

    def breaking(seen):
        return whole(seen) if seen.parameters["pageno"] == "1" else Reply(status=500)

    for search, max_age, code, lengths in [
        (breaking, 99, 1, [10]),
        (whole, 99, 0, [10, 15]),
        (breaking, 0, 1, [10, 15]),
    ]:
        site.routes["/search"] = search
        assert crawls.serp(site.url, max_age=max_age).returncode == code
        assert [len(search.urls) for search in crawls.searches()] == lengths
    assert len(crawls.pages()) == 15


def test_after_a_kill_at_any_moment_the_same_command_carries_on(serve, crawls):
    pages, chance, due = bulky_pages(1500), random.Random(5), threading.Event()
    site, kill_at = serve(), 0

    def page(seen):
        if len(site.seen) >= kill_at:
            due.set()
        return pages[seen.path]

    site.routes = dict.fromkeys(pages, page)
    site.search_finds(site.urls())
    words = crawls.words("serp", query="x", provider="searxng", endpoint=site.url, pages=len(pages))
    kept = {}
    for number in range(8):
        site.seen.clear()
        due.clear()
        kill_at = chance.randrange(1, 300)
        with start(words) as crawl:
            # The first kills fall around the making of the corpus, and the others among the pages.
            while crawl.poll() is None and not (due.is_set() if number > 1 else crawls.corpus.exists()):
                time.sleep(0.001)
            time.sleep(chance.random() * (0.02 if number else 0))
            crawl.kill()
        assert not kept.keys() & {site.url + seen.path for seen in site.asked("/page")}
        if (crawls.corpus / "pages.sqlite").exists():
            assert check(str(crawls.corpus)) == []
            assert kept.items() <= (kept := crawls.pages()).items()
        time.sleep(0.05)  # for the server to read what was sent just before the kill

    assert kept and run_module("scrapy", *words).returncode == 0
    assert crawls.pages() == {site.url + path: body for path, body in pages.items()}
    assert len(crawls.searches()) == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_crawl_says_so_and_keeps_its_pages(serve, crawls, number):
    site = serve(numbered_pages(500))
    with start(crawls.words("urls", file=crawls.file("urls.txt", site.urls()), delay=0.2)) as crawl:
        while len(site.asked()) < 3 and crawl.poll() is None:
            time.sleep(0.01)
        crawl.send_signal(number)
        told = crawl.communicate(timeout=60)[1]
    stored = len(crawls.pages())
    assert crawl.returncode and 2 <= stored < 500
    assert told.splitlines()[1:] == ["error: the crawl was interrupted; the same command carries on from here"]


def test_a_full_disk_stops_the_crawl_with_one_message(serve, crawls):
    site = serve(bulky_pages(2000))
    Store(crawls.corpus, create=True).close()
    words = crawls.words("urls", file=crawls.file("urls.txt", site.urls()))
    done = run_module("scrapy", *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)))

    (line,) = done.stderr.splitlines()
    assert (done.returncode, "storing" in line, "disk full" in line) == (1, True, True)
    assert len(site.asked()) < 2000 and check(str(crawls.corpus)) == []


def test_two_crawls_and_an_analysis_share_a_corpus(serve, crawls):
    sites = [serve(numbered_pages(150)) for _ in range(2)]
    files = [crawls.file(f"urls{number}.txt", site.urls()) for number, site in enumerate(sites)]
    running = [start(crawls.words("urls", file=file, delay=0.005)) for file in files]
    sizes = []
    while any(crawl.poll() is None for crawl in running):
        time.sleep(0.05)
        if (crawls.corpus / "pages.sqlite").exists():
            with Corpus(crawls.corpus) as corpus:
                sizes.append(len(corpus.candidates("頁")))

    assert [crawl.communicate()[1] for crawl in running] == ["Pages: 150 stored.\n"] * 2
    assert sizes == sorted(sizes) and any(0 < size < 300 for size in sizes)
    assert (len(crawls.pages()), check(str(crawls.corpus))) == (300, [])
