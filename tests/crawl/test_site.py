"""`yukari crawl` and the `site` spider, on sites with all that wastes a crawl."""

import calendar
import gzip
import itertools
import json
import random
import subprocess
import sys
import time
import uuid
from datetime import date, timedelta

import pytest
from lxml import etree
from scrapy.http import HtmlResponse

import yukari
from analysis import limits
from analysis.corpus.store import Store
from crawler.options import CrawlOptions
from crawler.site.paging import next_page
from crawler.site.scope import Scope
from crawler.site.walk import Walk
from tests.crawl.sites import HTML, Reply, redirect
from tests.support import ROOT, run_module

NAMES = ["".join(parts).title() for parts in itertools.product(("ka", "mi", "to", "ru", "sen"), repeat=3)][:60]
XML = {"Content-Type": "application/xml"}


def link(path, text):
    return f"<li><a href='{path}'>{text}</a></li>"


def shop(extra=lambda seen: "", suffix=lambda: "", names=NAMES):
    """A list of ten names a page, and a page for each. `extra` adds to every page, and `suffix` to every link."""

    def listing(seen):
        number, order = int(seen.parameters.get("page", 1)), seen.parameters.get("sort")
        listed = random.Random(order).sample(names, len(names)) if order else names
        items = "".join(link(f"/item/{name}?{suffix()}".rstrip("?"), name) for name in listed[10 * number - 10 :][:10])
        kept = f"sort={order}&" if order else ""
        more = link(f"/?{kept}{suffix()}page={number + 1}", "Next") if 10 * number < len(names) else ""
        return f"<title>Shop</title><ul>{items}</ul><p>Page {number}</p>{more}{extra(seen)}"

    def item(name):
        return lambda seen: (
            f"<h1>{name}</h1><p>About {name}.</p>{link(f'/?{suffix()}'.rstrip('?'), 'Back')}{extra(seen)}"
        )

    return {"/": listing, **{f"/item/{name}": item(name) for name in names}}


def items_of(site):
    return sorted({seen.path[6:] for seen in site.asked("/item/")})


def pages_asked(site):
    return [seen.target for seen in site.asked() if "sitemap" not in seen.path]


def sitemap(entries, kind="url"):
    rows = (f"<{kind}><loc>{url}</loc><lastmod>{lastmod}</lastmod></{kind}>" for url, lastmod in entries.items())
    root = "urlset" if kind == "url" else "sitemapindex"
    return f"<?xml version='1.0'?><{root} xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{''.join(rows)}</{root}>"


def age(corpus, days):
    with Store(corpus) as store, store.transaction():
        store.db.execute("UPDATE fetches SET time = time - ?", (days * 86_400,))


@pytest.fixture
def crawl(crawls):
    return lambda *sites, **options: yukari.crawl(*sites, corpus=crawls.corpus, render="never", **options)


def test_the_command_and_the_spider_fetch_the_whole_site_once(serve, crawls):
    site = serve(shop())
    done = run_module("yukari", "crawl", site.host, "--corpus", crawls.corpus, "--pages", 20)
    assert done.returncode == 0 and "Pages: 20 stored.\nThe budget of 20 pages is spent" in done.stderr
    done = run_module("scrapy", *crawls.words("site", url=site.url))
    assert (done.returncode, done.stderr) == (0, "Pages: 46 stored, 20 still fresh.\n")
    assert len(crawls.pages()) == len(pages_asked(site)) == 66


def test_no_link_redirect_or_sitemap_leads_off_the_site(serve, crawl, crawls):
    other = serve({"/": "<p>Elsewhere"})
    site = serve({"/docs/a": "<p>Inside", "/blog": "<p>Beside", "/docs/private": "<p>Barred"})
    paths = ["a", "a#part", "away", "up", "private", "a.pdf", "/blog", other.url, "mailto:a@b", "http://[", "file:///x"]
    site.routes |= {
        "/docs/": "".join(link(path, f"To {path}") for path in paths) + f"<iframe src='{other.url}'></iframe>",
        "/docs/away": redirect(other.url),
        "/docs/up": redirect("/blog"),
        "/robots.txt": f"User-agent: *\nDisallow: /docs/private\nSitemap: {other.url}/sitemap.xml",
        "/sitemap.xml": Reply(sitemap({other.url: "", f"{site.url}/blog": ""}), headers=XML),
        "/docs/sitemap.xml": redirect(other.url),
    }
    summary = crawl(f"{site.url}/docs/", allow=other.host)  # so that it is not the guard that stops them
    assert set(crawls.pages()) == set(site.urls("/docs/", "/docs/a")) and not site.asked("/blog")
    assert summary.dropped == {"redirected off the site": 2, "barred by robots.txt": 1} and other.connections == 0
    assert f"such as {site.url}/blog" in summary.notes[-1]
    with pytest.raises(yukari.YukariError, match=f"redirects to {other.url}/; crawl that"):
        crawl(f"{site.url}/docs/away")


def test_include_and_exclude(serve, crawl):
    site = serve(shop(lambda seen: link("/about", "About us")))
    crawl(site.url, include="/item/*", exclude=["*/Ka*", f"{site.url}/item/Mi*"])
    assert items_of(site) == sorted(name for name in NAMES if name.startswith("To")) and not site.asked("/about")
    assert "No link matches" in crawl(f"{site.url}/item/Kakaka", include="/nothing").notes[-1]


def month(seen):
    shown = date.fromisoformat(seen.parameters.get("day", "2030-01-01"))
    near = {"«": shown.replace(day=1) - timedelta(1), "»": shown.replace(day=1) + timedelta(31)}
    days = "".join(link(f"?day={shown.replace(day=day)}", day) for day in range(1, 29))
    steps = "".join(link(f"?day={day}", f"{sign} {day:%B %Y}") for sign, day in near.items())
    return f"<h1>{shown:%A, %d %B %Y}</h1>{steps}{days}<p>No events in {calendar.month_name[shown.month]}.</p>"


def filters(seen):
    chosen = "".join(f"{name}=1&" for name in seen.parameters if name != "page")
    return f"<p>Showing: {', '.join(seen.parameters)}</p>" + "".join(
        link(f"/?{chosen}{name}=1", f"Only {name}") for name in "abcdefghij" if name not in seen.parameters
    )


class Everywhere(dict):
    """Routes that answer any other path too."""

    def get(self, path, _):
        return super().get(path, f"<p>Nothing is at {path}.</p>" + link("more/", "More") + link("other/", "Other"))


@pytest.mark.parametrize(
    "routes",
    [
        shop(lambda seen: link("/calendar", "Events")) | {"/calendar": month},
        shop(suffix=lambda: f"s={uuid.uuid4().hex}&"),
        shop(lambda seen: "".join(link(f"/?sort={key}", f"By {key}") for key in ("name", "price", "age", "size"))),
        shop(lambda seen: filters(seen) if seen.path == "/" else ""),
        Everywhere(shop(lambda seen: link("/missing/", "Help"))),
    ],
    ids=["calendar", "session", "sort", "filters", "relative"],
)
def test_a_trap_neither_eats_the_budget_nor_goes_on_for_ever(serve, crawl, routes):
    site = serve()
    site.routes = routes
    crawl(site.url, pages=90)
    assert items_of(site) == sorted(NAMES)
    summary = crawl(site.url, pages=1000)
    assert summary.wanted < 300 and not any("budget" in note for note in summary.notes)


def test_a_session_id_is_taken_out_of_the_addresses(serve, crawl, crawls):
    site = serve(shop(suffix=lambda: "visit=5f4dcc3b5aa765d61d8327de&"))
    site.routes = {path: lambda seen, page=page: page(seen).replace("&'", "'") for path, page in site.routes.items()}
    assert crawl(site.url).stored == 66 and not any("visit" in url for url in crawls.pages())


def test_records_that_differ_only_in_their_figures_are_no_trap(serve, crawl):
    def listing(seen):
        number = int(seen.parameters.get("p", 0))
        rows = "".join(f"<li>Lot {n} <a href='/item/{n}'>View</a>" for n in range(10 * number, 10 * number + 10))
        return rows + (link(f"/?p={number + 1}", "›") if number < 29 else "")

    site = serve({"/": listing, **{f"/item/{n}": f"<h1>Lot {n}</h1><p>{n * 7} kg" for n in range(300)}})
    assert crawl(site.url).stored == 330


def test_links_like_those_to_the_seeds_go_first(serve, crawl):
    topics = ["".join(letters) for letters in itertools.product("abcde", repeat=2)]
    stories = {
        f"/{topic}/{name}": f"<p>A story of {topic}{name.lower()[::-1]}" for topic in topics for name in NAMES[:9]
    }
    menu = "".join(link(path, f"Story {path.replace('/', '').lower()[::-1]}") for path in stories)
    site = serve(shop(lambda seen: menu) | stories)
    crawl(site.url, pages=80)
    assert len(items_of(site)) < 20
    site.seen.clear()
    crawl(site.url, pages=80, seeds=NAMES[2:5], max_age=0)
    assert len(items_of(site)) >= 50


def test_sitemaps_give_unlinked_pages_and_next_week_only_changes_are_asked_for(serve, crawl, crawls):
    def tagged(seen):
        return Reply(status=304) if seen.headers["If-None-Match"] else Reply("<p>Tagged", headers=HTML | {"ETag": "a"})

    site = serve({"/": link("/tagged", "Tag") + link("/gone", "Gone"), "/tagged": tagged, "/gone": "<p>Going"})
    site.routes |= {"/old": "<p>Old", "/edited": "<p>Before", "/robots.txt": f"Sitemap: {site.url}/sitemaps.xml"}
    site.routes["/sitemaps.xml"] = Reply(sitemap({f"{site.url}/sitemap-1.gz": ""}, "sitemap"), headers=XML)

    def publish(edited):
        entries = {f"{site.url}/old": "2001-01-01", f"{site.url}/edited": edited}
        site.routes["/sitemap-1.gz"] = Reply(gzip.compress(sitemap(entries).encode()), headers={})

    publish("2001-01-01T00:00:00Z")
    assert crawl(site.url).stored == 5
    age(crawls.corpus, 7)
    publish(date.today() - timedelta(2))
    site.routes |= {"/": link("/tagged", "Tag"), "/edited": "<p>After"}
    del site.routes["/gone"], site.seen[:]
    summary = crawl(site.url)
    assert sorted(pages_asked(site)) == ["/", "/edited", "/gone", "/tagged"]
    assert (summary.stored, summary.unchanged, summary.fresh, summary.retired) == (2, 1, 1, 1)
    age(crawls.corpus, 30)
    crawl(site.url)
    assert site.asked("/old")  # a sitemap is not believed for ever


def test_sitemaps_past_the_limits_are_skipped_by_name(serve, crawl):
    site = serve({"/": "<p>Home", "/listed": "<p>Listed"})

    def note_for(body, **options):
        site.routes |= {"/robots.txt": "Sitemap: /map", "/map": body}
        return " ".join(crawl(site.url, **options).notes)

    def index(paths):
        return Reply(sitemap(dict.fromkeys(paths, ""), "sitemap"), headers=XML)

    bomb = gzip.compress(b" " * 2**20) * 1000
    assert "too large" in note_for(Reply(bomb, headers=XML))
    assert "too large" in note_for(Reply(bomb, headers={"Content-Encoding": "gzip"}))
    assert "cut off" in note_for(Reply(bomb[:500], headers=XML))
    assert all("not a sitemap" in note_for(Reply(body, headers=XML)) for body in (b"", b"words", b"<html>"))
    assert "more than 3 indexes" in note_for(lambda seen: index(["/map", f"/map?{seen.target}"]))
    site.seen.clear()
    assert "first 200 sitemaps" in note_for(index(f"/map?{n}" for n in range(1000)))
    assert len(site.asked("/map")) <= limits.SITEMAP_FILES
    entities = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
    laughs = (
        f"<!DOCTYPE u [<!ENTITY e0 'ha'>{entities}]><urlset><url><loc>/listed</loc></url><url><loc>&e9;</loc></url>"
    )
    note_for(Reply(laughs, headers=XML))
    assert site.asked("/listed")


def test_the_crawl_carries_on_after_a_kill(serve, crawls):
    site = serve(shop())
    words = crawls.words("site", url=site.url)
    with subprocess.Popen([sys.executable, "-m", "scrapy", *words, "-a", "delay=0.03"], cwd=ROOT) as first:
        while len(site.asked()) < 35 and first.poll() is None:
            time.sleep(0.01)
        first.kill()
    kept, site.seen[:] = crawls.pages(), []
    assert 0 < len(kept) < 66 and run_module("scrapy", *words).returncode == 0
    assert len(crawls.pages()) == 66 and len(pages_asked(site)) == 66 - len(kept)


def test_a_budget_buys_the_same_pages_however_the_replies_arrive(serve, crawl):
    site = serve(shop(lambda seen: time.sleep(random.random() / 50) or filters(seen)))
    crawl(site.url, pages=40)
    assert crawl(site.url, pages=40).fresh == 40


def test_a_dry_run_sends_nothing(serve, crawl):
    site = serve(shop())
    assert "up to 30 pages" in crawl(site.url, pages=30, dry_run=True).lines()[0] and not site.connections


@pytest.mark.parametrize(
    ("sites", "options", "message"),
    [
        (["two words"], {}, "a site is a web address"),
        (["http://127.0.0.1:{}/missing"], {}, "no page could be fetched: HTTP 404"),
        (["http://127.0.0.1:{}/"], {"shard": "1/2"}, "cannot be split"),
        (["http://127.0.0.1:{}/"], {"queries": "a"}, "crawled by itself"),
    ],
)
def test_mistakes(serve, crawl, sites, options, message):
    port = serve().server_port
    with pytest.raises(yukari.YukariError, match=message):
        crawl(*(site.format(port) for site in sites), **options)


def test_a_job_crawls_its_site_and_never_searches(serve, tmp_path):
    site = serve({"/us/": link("a", "The states"), "/us/a": "<ul><li>Ohio<li>Utah<li>Iowa<li>Maine</ul>"})
    site.routes["/sitemap.xml"] = Reply(sitemap({f"{site.url}/us/a": "2001-01-01"}), headers=XML)
    job = f'[crawl]\nprovider="searxng"\nendpoint="{site.url}"\n[jobs.a]\nexpand=["Ohio","Utah"]\nsite="{site.url}/us/"'
    (tmp_path / "jobs.toml").write_text(job)
    assert sorted(yukari.run(tmp_path / "jobs.toml")["a"].changes.added) == ["Iowa", "Maine"]
    age(tmp_path / "corpus", 7)
    assert "no change" in yukari.run(tmp_path / "jobs.toml")["a"].summary()
    assert sorted(pages_asked(site)) == ["/us/", "/us/", "/us/a"]


def test_pages_past_the_budget_are_rechecked_on_the_site_that_was_named(serve, crawl, crawls):
    site = serve({"/": link("a", "The states"), "/a": "<ul><li>Ohio<li>Utah<li>Iowa<li>Maine</ul>"})
    crawl(site.url)
    del site.routes["/a"]
    options = {"provider": "searxng", "endpoint": serve().url, "corpus": crawls.corpus, "max_age": 0}
    assert not yukari.expand(["Ohio", "Utah"], site=site.host, pages=1, **options).results


def test_expand_follows_a_good_list_to_its_next_pages(serve, tmp_path):
    site = serve(shop())
    site.search_finds(site.urls("/"))
    words = ("expand", *NAMES[:3], "--provider", "searxng", "--endpoint", site.url, "--format", "json")
    done = run_module("yukari", *words, cwd=tmp_path)
    assert [target for target in pages_asked(site) if "search" not in target] == [
        "/",
        *(f"/?page={n}" for n in range(2, 7)),
    ]
    site.seen.clear()
    assert json.loads(run_module("yukari", *words, cwd=tmp_path).stdout) == json.loads(done.stdout) and not site.seen


@pytest.mark.parametrize(
    ("here", "links", "following"),
    [
        ("/list", {"?page=9": "Last", "?page=2": "Next »"}, "/list?page=2"),
        ("/list?page=2", {"?page=1": "1", "?page=4": "4", "?page=3": "3"}, "/list?page=3"),
        ("/list/", {"page/2/": "次へ"}, "/list/page/2/"),
        ("/a/index.html", {"index_2.html": "2"}, "/a/index_2.html"),
        ("/list.html", {"list2.html": "<img alt=次のページ>"}, "/list2.html"),
        ("/list?after=zz9", {"?after=ab": ">"}, "/list?after=ab"),
        ("/list?page=3", {"?page=2": "2", "?page=1": "« Previous"}, None),
        ("/guide/install.html", {"usage.html": "Next"}, None),
        ("/list", {"//b.example/list?page=2": "Next", "/news/2": "2", "#note2": "2"}, None),
    ],
)
def test_the_next_page(here, links, following):
    root = etree.HTML("".join(link(*each) for each in links.items()))
    assert next_page(root, f"https://a.example{here}") == (following and f"https://a.example{following}")


def test_odd_pages_do_not_stop_the_crawl(serve, crawl):
    bodies = {
        "json": '{"a": 1}',
        "comment": "<!-- -->",
        "xml": "<?xml version='1.0' encoding='Shift_JIS'?><html><a href='/駅'>駅</a>".encode("cp932"),
        "base": "<base href='http://['><a href='?page=2'>2</a><a href='²'>²</a>",
        "frames": "<frameset><frame src='/framed'></frameset>",
        "nested": "<a href='/json'><table><td><a href='/inner'>In</a></table></a>" + "<div>" * 3000,
    }
    routes = {f"/{name}": Reply(body, headers={"Content-Type": "text/html"}) for name, body in bodies.items()}
    routes |= {"/text": Reply("Plain", headers={"Content-Type": "text/plain"}), "/empty": ""}
    site = serve(routes | {"/": "".join(link(path, path) for path in routes)})
    assert crawl(site.url, seeds=["駅"]).stored == 9
    assert site.asked("/framed") and site.asked("/inner") and site.asked("/%E9%A7%85")


@pytest.mark.parametrize("seed", range(20))
def test_every_page_with_words_of_its_own_is_visited_once_however_it_is_linked(seed):
    generator, home = random.Random(seed), "https://a.example/"
    shapes = ("?id={}", "a/{}", "a/{}/", "b/{}.html", "2030/1/{}", "list?sort=x&page={}")
    urls = [home, *(home + generator.choice(shapes).format(number) for number in range(len(NAMES) - 1))]
    targets = {url: generator.sample(urls, 2) for url in urls}
    for number, url in enumerate(urls[1:], 1):
        targets[generator.choice(urls[:number])].append(url)
    walk, visited = Walk(Scope([home], CrawlOptions()), generator.sample(NAMES, seed % 3)), []
    walk.start_at(home)
    while visit := walk.frontier.take():
        visited.append(visit.url)
        links = (link(url, generator.choice(["", "7", "Next", "More", *NAMES[:5]])) for url in targets[visit.url])
        html = f"<p>All about {NAMES[urls.index(visit.url)]}</p>{''.join(links)}"
        walk.learn(visit, HtmlResponse(visit.url, body=html, encoding="utf-8"))
    assert sorted(visited) == sorted(urls)


def test_a_sitemap_at_the_usual_place_is_named_when_it_is_too_large(serve, crawl):
    site = serve({"/": "<p>Home", "/sitemap.xml": Reply(gzip.compress(b" " * 2**20) * 60, headers=XML)})
    assert "too large" in " ".join(crawl(site.url).notes)


def test_randomly_damaged_sitemaps_and_links_stop_no_crawl(serve, crawl):
    draw = random.Random(0)
    scraps = [
        *"<>&\"'/\x00[%é",
        "<loc>",
        "</url>",
        "<![CDATA[",
        "http://[",
        "<lastmod>0001-01-01T00:00+23:59</lastmod>",
    ]

    def damaged(text):
        for _ in range(draw.randrange(1, 5)):
            at = draw.randrange(len(text))
            text = text[:at] + draw.choice(scraps) + text[at + draw.randrange(12) :]
        return text

    whole = sitemap({f"/page/{n}": "2020-01-01" for n in range(3)})
    maps = {f"/map/{n}": Reply(damaged(whole), headers=XML) for n in range(150)}
    pages = {f"/page/{n}": f"<p>Page {NAMES[n]}" + damaged(link("/page/0?a=1", "First") * 9) for n in range(3)}
    site = serve({"/": "<p>Home", "/robots.txt": "".join(f"Sitemap: {path}\n" for path in maps)} | maps | pages)
    assert crawl(site.url).stored >= 4
    assert all(site.asked(path) for path in (*maps, *pages))
