"""The two spiders, from their arguments to the corpus and the summary."""

import gzip
import json
import os
import pty
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pytest

from analysis.corpus.entries import source_of
from tests.crawl.sites import HTML, Reply, numbered_pages, redirect
from tests.support import ROOT, free_port


@pytest.fixture
def site(serve):
    site = serve(numbered_pages(25))
    site.search_finds(site.urls())
    return site


def test_a_search_is_paged_fetched_and_recorded(site, crawls, tmp_path):
    query = '東京都　"New York" site:example.org -大学'
    done = crawls.serp(site.url, "-o", tmp_path / "items.jsonl", query=query, pages=22)

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "Searches: 1 made.\nPages: 22 stored.\n")
    assert [seen.parameters["pageno"] for seen in site.asked("/search")] == ["1", "2", "3"]
    assert crawls.pages() == {f"{site.url}/page/{n}": f"<p>頁 {n}</p>".encode() for n in range(22)}
    (search,) = crawls.searches()
    assert search.urls == tuple(site.urls()[:22])
    assert (search.seeds, search.lang, search.hit_count) == (("東京都", "New York"), "ja", None)
    assert {seen.headers["Accept-Language"] for seen in site.asked()} == {"ja"}
    assert len([json.loads(line) for line in (tmp_path / "items.jsonl").read_text().splitlines()]) == 23


def test_two_searches_share_one_fetch_and_a_reused_search_records_its_pair(site, crawls):
    crawls.serp(site.url, queries=crawls.file("queries.txt", ['"Ada Byron" "London"', "Noether Erlangen"]))
    asked = len(site.seen)
    assert len(site.asked("/page")) == 25
    assert [len(search.urls) for search in crawls.searches()] == [25, 25]

    pairs = crawls.file("pairs.csv", ["e1,e2", "Ada Byron,London", "Noether,Erlangen"])
    for _ in range(2):
        assert "Searches: 2 reused.\nPages: 0 stored, 25 still fresh." in crawls.serp(site.url, pairs=pairs).stderr
    assert len(site.seen) == asked
    assert [s.pair for s in crawls.searches() if s.pair] == [("Ada Byron", "London"), ("Noether", "Erlangen")]


def test_a_dry_run_counts_and_sends_nothing(site, crawls):
    done = crawls.serp(site.url, provider="serper", pages=35, dry_run=1)
    assert "needs 1 search (about 4 requests to the provider) and up to 35 pages" in done.stderr
    assert (done.returncode, site.seen, crawls.corpus.exists()) == (0, [], False)

    crawls.serp(site.url, pages=5)
    asked = len(site.seen)
    assert "needs 0 searches" in crawls.serp(site.url, pages=5, dry_run=1).stderr
    assert "needs 1 search" in crawls.serp(site.url, pages=6, dry_run=1).stderr  # deeper than the stored one
    assert len(site.seen) == asked


def test_listed_pages_are_stored_as_sent_and_the_rest_counted_by_reason(serve, crawls):
    legacy = "<meta charset=Shift_JIS><p>前①髙橋後".encode("cp932")
    private = {"Set-Cookie": "id=1", "Yukari-Date": "1999-01-01", "Content-Encoding": "gzip"}
    site = serve(
        {
            "/legacy": Reply(legacy, headers={"Content-Type": "text/html"}),
            "/packed": Reply(gzip.compress(b"<p>packed</p>"), headers=HTML | private),
            "/moved": redirect("/日本".encode().decode("latin-1"), 301),
            "/%E6%97%A5%E6%9C%AC": "<p>日本</p>",
            "/stub": '<meta http-equiv="refresh" content="0; url=/legacy">',
            "/forbidden": Reply("no", 403),
            "/blank": " \n",
            "/cut": Reply(iter([b"<p>half"]), headers=HTML | {"Content-Length": "100"}),
        }
    )
    listed = site.urls("/legacy#top", "/moved", "/stub", "/forbidden", "/blank", "/cut", "/gone")
    done = crawls.urls([f"{site.host}/packed", *listed, f"file://{__file__}"])

    assert done.returncode == 0
    reasons = "HTTP 403 (1), HTTP 404 (1), cut off or garbled (1), empty (1), not a web address (1)"
    assert f"Pages: 4 stored.\nDropped 5 pages: {reasons}." in done.stderr
    assert crawls.pages() == {
        f"{site.url}/legacy": legacy,
        f"{site.url}/packed": b"<p>packed</p>",
        f"{site.url}/%E6%97%A5%E6%9C%AC": "<p>日本</p>".encode(),
    }
    assert "前①髙橋後" in source_of(crawls.latest(f"{site.url}/legacy"))
    assert not private.keys() & dict(crawls.latest(f"{site.url}/packed").headers).keys()
    assert not any(seen.headers["Cookie"] or seen.headers["Referer"] for seen in site.seen)


def test_redirects_keep_their_bytes_and_one_that_leads_nowhere_costs_only_its_page(serve, crawls):
    site = serve({"/legacy": redirect("/日本#top".encode("cp932").decode("latin-1")), "/%93%FA%96%7B": "<p>日本</p>"})
    site.routes |= {"/broken": redirect("http://["), "/stub": "<meta http-equiv=refresh content='0;url=http://['>"}
    site.routes["/essay"] = f"<meta http-equiv=refresh content='5;url=/legacy'><p>{'word ' * 100}</p>"
    done = crawls.urls(site.urls("/legacy", "/broken", "/stub", "/essay"))
    assert done.stderr == "Pages: 3 stored.\nDropped 1 page: redirected off the web (1).\n"
    assert set(crawls.pages()) == set(site.urls("/%93%FA%96%7B", "/stub", "/essay"))


def test_finding_nothing_is_no_failure_but_fetching_nothing_is(site, crawls):
    site.search_finds([])
    done = crawls.serp(site.url)
    assert (done.returncode, "found nothing. Try" in done.stderr) == (0, True)

    site.search_finds(site.urls("/gone"))
    done = crawls.serp(site.url, max_age=0)
    assert (done.returncode, done.stderr) == (1, "error: no page could be fetched: HTTP 404 (1).\n")


def test_no_network_is_one_message(crawls):
    queries = crawls.file("queries.txt", [f"query {number}" for number in range(50)])
    done = crawls.serp(f"http://127.0.0.1:{free_port()}/api.php", provider="wikipedia", queries=queries)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith("error: "), "no network" in line) == (1, True, True)
    assert crawls.searches() == []


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"page": 3}, "unknown argument 'page'"),
        ({"pages": "many"}, "pages must be a whole number"),
        ({"queries": "missing.txt"}, "missing.txt"),
        ({"query": " "}, "the query is empty"),
        ({"provider": "brave"}, "BRAVE_API_KEY"),
        ({"contact": "me\r\nX-Other: 1"}, "contact must be one line"),
        ({"corpus": __file__}, __file__),
    ],
)
def test_a_mistake_is_one_message(site, crawls, arguments, message):
    done = crawls.serp(site.url, **arguments)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line, site.seen) == (1, True, [])


def test_a_terminal_shows_a_progress_bar(serve, crawls):
    site = serve({"/slow": lambda seen: time.sleep(0.7) or "<p>slow</p>"})
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    words = crawls.words("urls", file=crawls.file("urls.txt", site.urls()))
    subprocess.run([sys.executable, "-m", "scrapy", *words], cwd=ROOT, stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as lines:
        while chunk := lines.read(4096):
            shown += chunk
    assert b"Crawling: 100%" in shown and b"Pages: 1 stored." in shown
