"""Pauses are checked as lower bounds on what the server saw, which a slow machine cannot break."""

import asyncio
import threading
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from crawler.network import hosts
from crawler.network.failures import Unavailable
from crawler.network.hosts import Host, delay_for, seconds_to_wait
from tests.crawl.sites import Reply, in_turn, numbered_pages, redirect


def gaps(requests):
    return [later.time - earlier.time for earlier, later in pairwise(requests)]


def test_robots_txt_is_obeyed_with_its_delay_and_at_each_redirect(serve, crawls):
    rules = "\ufeffUser-agent: yukari\nDisallow: /private\nCrawl-delay: 0.3\n\nUser-agent: *\nDisallow: /"
    site = serve({**numbered_pages(3), "/robots.txt": rules, "/private": "x", "/door": redirect("/private")})
    failing = serve({"/robots.txt": Reply(status=500), "/": "x"})
    done = crawls.urls(site.urls() + failing.urls(), env={"YUKARI_CONTACT": "me@example.org"})

    assert "3 stored.\nDropped 3 pages: barred by robots.txt (2), robots.txt gives HTTP 500 (1)." in done.stderr
    assert (site.asked("/private"), failing.asked(), len(site.seen)) == ([], [], 5)
    assert min(gaps(site.asked())) > 0.25
    assert all("(me@example.org)" in seen.headers["User-Agent"] for seen in site.seen)


@pytest.mark.parametrize(("setting", "tries"), [("RETRY_TIMES=2", 3), ("RETRY_TIMES=0", 1), ("RETRY_ENABLED=0", 1)])
def test_only_the_last_try_at_a_slow_robots_txt_gets_the_whole_timeout(serve, crawls, setting, tries):
    site = serve(
        {"/robots.txt": lambda seen: time.sleep(1.5) or "User-agent: *\nDisallow: /page/0", **numbered_pages(2)}
    )
    done = crawls.urls(site.urls(), "-s", "DOWNLOAD_TIMEOUT=6", "-s", setting)
    assert "1 stored.\nDropped 1 page: barred by robots.txt" in done.stderr
    assert len(site.seen) == tries + 1


def test_each_host_gets_its_delay_and_many_hosts_go_at_once(serve, crawls):
    together = threading.Barrier(150, timeout=20)

    def first_page(seen):
        together.wait()
        return "<p>all at once</p>"

    sites = [serve({"/first": first_page, **numbered_pages(2)}) for _ in range(together.parties)]
    done = crawls.urls([url for site in sites for url in site.urls()], delay=0.3)
    assert done.stderr == "Pages: 450 stored.\n"
    assert min(gap for site in sites for gap in gaps(site.asked())) >= 0.3


def test_a_slow_host_with_a_long_list_holds_up_no_other(serve, crawls):
    others_done = threading.Event()
    slow = serve({f"/{number}": lambda seen: others_done.wait(20) and "<p>slow</p>" for number in range(30)})
    quick = serve({**numbered_pages(30), "/last": lambda seen: others_done.set() or "<p>last</p>"})
    quick.search_finds(slow.urls() + quick.urls())
    done = crawls.serp(quick.url, "-s", "CONCURRENT_REQUESTS=10", allow=slow.host)
    assert "Pages: 61 stored." in done.stderr


def test_a_stalled_hosts_backlog_keeps_no_other_hosts_pages_out(serve, crawls):
    others_done = threading.Event()
    stalled = serve({"/robots.txt": lambda seen: others_done.wait(20) and "User-agent: *\nDisallow: /"})
    quick = serve({**numbered_pages(1400), "/last": lambda seen: others_done.set() or "<p>last</p>"})
    done = crawls.urls([f"{stalled.url}/{number}" for number in range(1400)] + quick.urls())
    assert "1,401 stored.\nDropped 1,400 pages: barred by robots.txt" in done.stderr


def test_a_busy_host_is_left_alone_for_as_long_as_it_asks(serve, crawls):
    asks = serve({"/": in_turn(Reply(status=429, headers={"Retry-After": "2"}), "<p>at last</p>")})
    silent = serve({"/": in_turn(Reply(status=503), Reply(status=503), "<p>at last</p>")})
    closed = serve({"/": Reply(status=503, headers={"Retry-After": "86400"}), **numbered_pages(5)})
    done = crawls.urls(asks.urls() + silent.urls() + closed.urls(), delay=0.01)
    assert "2 stored.\nDropped 6 pages: host asks for a long wait (6)." in done.stderr
    assert (gaps(asks.asked())[0] >= 2, len(closed.asked())) == (True, 1)
    first, second = gaps(silent.asked())
    assert first >= 0.5 and second >= 1


def test_only_this_machine_is_spared_the_delay():
    sites = ["example.org", "example.org:8080", "localhost.example.org", "localhost:80", "127.0.0.2:1", "[::1]:1"]
    assert [delay_for(site, None) for site in sites] == [1, 1, 1, 0, 0, 0]


def test_retry_after_is_seconds_or_a_date():
    assert [seconds_to_wait(text) for text in ("120", "-1", "soon", "", formatdate(0))] == [120, 0, None, None, 0]
    assert 3000 < seconds_to_wait(formatdate(time.time() + 3600, usegmt=True)) <= 3600


def test_a_host_that_only_fails_is_given_up(monkeypatch):
    monkeypatch.setattr(hosts, "_GIVE_UP_SECONDS", -1)
    host = Host(0)
    for _ in range(5):
        host.failed()
    host.answered(paced=True)
    for _ in range(6):
        asyncio.run(host.turn(paced=True))
        host.failed()
    with pytest.raises(Unavailable, match="keeps failing"):
        asyncio.run(host.turn(paced=True))
