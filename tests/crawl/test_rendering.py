"""JavaScript pages, in a real Chromium."""

import random
import socket
import threading

import pytest

from analysis.corpus.entries import source_of
from analysis.terminal import Cancelled, listening
from crawler.launch import crawl
from crawler.options import CrawlOptions
from crawler.pages.shells import is_shell
from tests.crawl.sites import Reply, in_turn, redirect
from tests.support import require_program

PROSE = "東京都、大阪府、北海道をはじめ、日本には四十七の都道府県がある。"
SHELL = '<title>県の一覧</title><div id="app"></div><script src="/app.js"></script>'
APP = "fetch('/data').then(reply => reply.json()).then(data => { app.textContent = data.text })"


def script(code):
    return Reply(code, headers={"Content-Type": "text/javascript"})


@pytest.fixture
def chromium():
    require_program("chromium", "chromium")


@pytest.fixture
def no_browser(tmp_path):
    return {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}


@pytest.mark.parametrize(
    "html, shell",
    [
        (SHELL, True),
        ("<noscript>You need to enable JavaScript to run this application.</noscript><script>go()</script>", True),
        ("<h1>Prefectures of Japan, a complete list by region</h1><ul id=list></ul><script>go()</script>", True),
        (f"<nav>{PROSE * 9}</nav><main><div><p>読み込み中…</p></div></main><script>go()</script>", True),
        (f"<body><!-- {PROSE} --><style>{PROSE}</style><script>if (a<b) show('<p>{PROSE}</p>')</script>", True),
        ("<p>Short, and no script.</p>", False),
        (f"<p>{PROSE}</p><script>count()</script>", False),
        (f"<p>{PROSE * 2}</p><div id=comments></div><script>count()</script>", False),
        (f"<div id=app></div><p>{PROSE * 4}</p><script>go()</script>", False),
        ('<p>Data</p><script type="application/ld+json">{}</script>', False),
    ],
)
def test_a_shell_is_told_from_a_short_page(html, shell):
    assert is_shell(html.encode()) == shell


def test_unseen_markup_never_changes_the_verdict():
    chance = random.Random(1)
    unseen = ["<!-- a -- b > c -->", "<style>p > a {}</style>", "<SCRIPT>'</p>' < 1</SCRIPT>", " \n", "<br>", "&nbsp;"]
    for size in range(30, 50):
        pieces = ["x"] * size + chance.choices(unseen, k=60)
        chance.shuffle(pieces)
        assert is_shell(f"<script></script>{''.join(pieces)}".encode()) == (size < 40)


def test_only_shells_are_rendered_and_a_failing_api_does_not_undo_that(chromium, serve, crawls):
    legacy = Reply(f"<meta charset=Shift_JIS>{SHELL}".encode("cp932"), headers={"Content-Type": "text/html"})
    late = f"<div id=app></div><script>setTimeout(() => app.textContent = '{PROSE}', 900)</script>"
    static = f"<p>{PROSE}</p><script src=/unused.js></script>"
    site = serve({"/legacy": legacy, "/late": late, "/static": static})
    urls = site.urls()
    site.routes |= {"/app.js": redirect("/real.js"), "/real.js": script(APP)}
    site.routes["/data"] = in_turn({"text": PROSE + "😀"}, Reply(status=500))

    assert crawls.urls(urls).stderr == "Pages: 3 stored, 2 rendered.\n"
    assert (len(site.asked("/legacy")), site.asked("/unused")) == (1, [])
    assert f'<title>県の一覧</title></head><body><div id="app">{PROSE}😀<' in source_of(crawls.latest(urls[0]))
    assert f'<div id="app">{PROSE}<' in source_of(crawls.latest(urls[1]))
    pages = crawls.pages()
    assert pages[urls[2]] == static.encode()

    assert "not rendered this time (1)" in crawls.urls(urls[::2], max_age=0).stderr
    assert crawls.pages() == pages


def test_scripts_load_where_playwright_has_an_event_loop_of_its_own_as_on_windows(chromium, serve, crawls):
    site = serve({"/": SHELL, "/app.js": script(APP), "/data": {"text": PROSE}})
    done = crawls.urls(site.urls("/"), "-s", "_PLAYWRIGHT_THREADED_LOOP=1")
    assert (done.returncode, done.stderr) == (0, "Pages: 1 stored, 1 rendered.\n")
    assert PROSE.encode() in crawls.pages()[f"{site.url}/"]


def test_without_a_browser_the_raw_page_is_kept_until_there_is_one(chromium, serve, crawls, no_browser):
    site = serve({"/a": SHELL, "/b": SHELL, "/app.js": script(APP), "/data": {"text": PROSE}})
    urls = site.urls("/a", "/b")
    assert crawls.urls(urls, render="never", env=no_browser).stderr == "Pages: 2 stored.\n"
    done = crawls.urls(urls, max_age=0, env=no_browser)
    assert (done.returncode, done.stderr.count("apt-get install chromium")) == (0, 1)
    assert set(crawls.pages().values()) == {SHELL.encode()}

    site.seen.clear()
    assert crawls.urls(urls[:1]).stderr == "Pages: 1 stored, 1 rendered.\n"
    assert [seen.path for seen in site.asked()] == ["/app.js", "/data"]


def test_playwright_is_not_even_imported_for_ordinary_pages(serve, crawls):
    site = serve({"/": f"<p>{PROSE}</p><script>count()</script>"})
    done = crawls.urls(site.urls(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "aiohttp" in done.stderr and "playwright" not in done.stderr


def test_the_guard_and_robots_txt_hold_inside_the_browser(chromium, serve, crawls):
    inner = serve({"/": "<p>inner</p>"})
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(("127.0.0.1", 0))
        datagrams.setblocking(False)
        page = f"""<p>{PROSE * 4}</p><link rel=preconnect href="{inner.url}"><link rel=prefetch href="{inner.url}">
            <img src="{inner.url}"><iframe src="{inner.url}"></iframe><iframe src="/door"></iframe>
            <script src="/door"></script><script src="/barred.js"></script><script>
            fetch("{inner.url}"); fetch("/door"); fetch("http://localhost:{inner.server_port}/");
            navigator.sendBeacon("{inner.url}"); new WebSocket("ws://{inner.host}"); window.open("{inner.url}");
            new Worker(URL.createObjectURL(new Blob(['fetch("{inner.url}"); new WebSocket("ws://{inner.host}")'])));
            const call = new RTCPeerConnection({{iceServers: [
                {{urls: "stun:127.0.0.1:{datagrams.getsockname()[1]}"}},
                {{urls: "turn:{inner.host}?transport=tcp", username: "a", credential: "b"}}]}});
            call.createDataChannel("a"); call.setLocalDescription();
            document.body.append("ran to " + "the end"); setTimeout(() => location = "/door", 300)</script>"""
        site = serve({"/": page, "/door": redirect(inner.url), "/robots.txt": "User-agent: *\nDisallow: /barred"})
        done = crawls.urls([site.url], render="always")
        with pytest.raises(BlockingIOError):
            datagrams.recv(1)

    assert b"ran to the end" in crawls.pages()[f"{site.url}/"]
    assert (inner.connections, site.asked("/barred"), len(site.asked("/door")) >= 3) == (0, [], True)
    assert f"allow={inner.host}" in done.stderr


def test_other_sites_are_read_as_cors_allows_and_an_unanswered_request_is_not_waited_for(chromium, serve, crawls):
    over = threading.Event()
    api = serve({"/closed": "secret", "/poll": lambda seen: over.wait(60) and ""})
    api.routes["/open"] = lambda seen: Reply(PROSE, headers={"Access-Control-Allow-Origin": seen.headers["Origin"]})
    code = f"""for (const path of ["open", "closed", "poll"])
        fetch("{api.url}/" + path).then(reply => reply.text()).then(text => document.body.append(text))"""
    site = serve({"/": f"<body><script>{code}</script>"})
    done = crawls.urls(site.urls(), "-s", "DOWNLOAD_TIMEOUT=10", allow=api.host)
    over.set()

    (page,) = crawls.pages().values()
    assert (done.stderr, len(api.asked())) == ("Pages: 1 stored, 1 rendered.\n", 3)
    assert PROSE.encode() in page and b"secret" not in page


@pytest.mark.parametrize("as_on_windows", [0, 1])
def test_a_script_that_never_ends_costs_only_its_own_rendering(chromium, serve, crawls, as_on_windows):
    site = serve({"/": "<script>for (;;);</script>"})
    done = crawls.urls(site.urls(), "-s", "DOWNLOAD_TIMEOUT=2", "-s", f"_PLAYWRIGHT_THREADED_LOOP={as_on_windows}")
    assert (done.returncode, len(done.stderr.splitlines()), "raw HTML was kept" in done.stderr) == (0, 2, True)
    assert crawls.pages() == {f"{site.url}/": b"<script>for (;;);</script>"}


def test_a_crawl_that_is_cancelled_while_rendering_ends_quietly(chromium, serve, crawls, capfd):
    cancel = threading.Event()
    site = serve({"/": "<script src=/app.js></script>", "/app.js": lambda seen: cancel.set() or script("for (;;);")})
    with listening(cancel=cancel), pytest.raises(Cancelled):
        crawl(CrawlOptions(), crawls.corpus, urls=site.urls("/"))
    assert (capfd.readouterr().err, crawls.pages()) == ("", {})
