"""The address guard and the limits. Every address here is on loopback."""

import gzip
import ssl
import subprocess
import threading

import pytest

from analysis import limits
from analysis.records.errors import YukariError
from crawler.network.guard import Guard
from tests.crawl.sites import HTML, Reply, redirect
from tests.support import require_program


def test_a_private_address_is_reached_only_where_it_was_named(serve, crawls):
    inner = serve({"/": "<p>inner</p>"})
    port = inner.server_port
    site = serve({"/fine": "<p>fine</p>", "/hop": redirect("/door"), "/door": redirect(inner.url)})
    site.routes["/stub"] = f'<meta http-equiv=refresh content="0;url={inner.url}">'
    site.routes["/file"] = redirect(f"file://{__file__}")
    spellings = [f"http://{host}:{port}/" for host in ("127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "[::1]")]
    numbers = [f"http://{host}:{port}/" for host in ("2130706433", "127.1", "0x7f.0.0.1")]
    site.search_finds([*site.urls(), *spellings, *numbers, f"http://{site.host}@{inner.host}/a", f"file://{__file__}"])

    done = crawls.serp(site.url)
    assert (done.returncode, inner.connections, list(crawls.pages())) == (0, 0, [f"{site.url}/fine"])
    assert "private address (" in done.stderr and "-a allow=" in done.stderr

    crawls.serp(site.url, allow=inner.host)
    assert f"{inner.url}/" in crawls.pages()
    assert {seen.headers["Host"] for seen in inner.seen} == {inner.host}


@pytest.mark.parametrize(
    "allow, named, permitted",
    [
        ("127.0.0.1:81", [False, True, False], False),
        ("http://localhost:81/, 127.0.0.1:80", [True, False, True], False),
        ("LOCALHOST", [False, False, True], False),
        ("127.0.0.1", [False, False, False], True),
        ("127.0.0.0/8", [False, False, False], True),
    ],
)
def test_the_allow_list_takes_ports_hosts_and_networks(allow, named, permitted):
    guard = Guard([], [allow])
    assert list(map(guard.names, ["http://127.0.0.1", "http://127.0.0.1:81", "http://localhost:81"])) == named
    assert guard.permits("127.0.0.1") == permitted


@pytest.mark.parametrize("address", ["127.8.9.1", "::1", "::ffff:127.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::"])
def test_loopback_in_disguise_is_private(address):
    assert not Guard([], []).permits(address)


@pytest.mark.parametrize("entry", ["*", "127.0.0.0/99", "localhost:port"])
def test_a_bad_allow_entry_is_refused(entry):
    with pytest.raises(YukariError, match="allow takes"):
        Guard([], [entry])


def test_a_proxy_is_used_but_is_no_way_around_the_guard(serve, crawls):
    direct, inner, listed = serve({"/": "<p>direct</p>"}), serve(), "http://site.invalid"
    disguised = f"http://[::ffff:127.0.0.1]:{inner.server_port}/"
    proxy = serve({"/by-proxy": "<p>by proxy</p>", "/door": redirect(disguised)})
    urls = [f"{listed}/by-proxy", f"{listed}/door", direct.url]
    done = crawls.urls(urls, delay=0, env={"http_proxy": f"http://me:secret@{proxy.host}"})

    assert "2 stored.\nDropped 1 page: private address (1)." in done.stderr
    assert {seen.target for seen in proxy.asked()} == set(urls[:2])
    assert proxy.seen[0].headers["Proxy-Authorization"] and not direct.seen[0].headers["Proxy-Authorization"]


def test_an_https_proxy_with_no_scheme_is_spoken_to_in_plain_http(serve, crawls):
    proxy = serve()
    assert "HTTP 501 from the proxy" in crawls.urls(["https://site.invalid/"], env={"https_proxy": proxy.host}).stderr


def test_what_is_past_a_limit_or_not_a_page_is_dropped_without_being_downloaded(serve, crawls):
    over, finished = threading.Event(), []

    def stalling(start):
        yield start
        over.wait(60)

    def endless():
        yield from (b"<p>" * 2**18 for _ in range(200))
        finished.append(True)

    site = serve(
        {
            "/fits": Reply(gzip.compress(b"<p>".ljust(limits.PAGE_BYTES)), headers=HTML | {"Content-Encoding": "gzip"}),
            "/bomb": Reply(gzip.compress(b"<p>".ljust(2 * limits.PAGE_BYTES)), headers={"Content-Encoding": "gzip"}),
            "/declared": Reply(stalling(b""), headers=HTML | {"Content-Length": str(limits.PAGE_BYTES + 1)}),
            "/endless": Reply(endless()),
            "/paper.PDF": "never asked for",
            "/picture": Reply(stalling(b""), headers={"Content-Type": "image/png"}),
            "/mislabelled": Reply(stalling(b"%PDF-1.7")),
            "/unlabelled": Reply(b"\0\1\2", headers={}),
            "/loop": redirect("/loop"),
        }
    )
    done = crawls.urls(site.urls())
    slow = serve({"/": Reply(stalling(b"<p>"))})
    timed_out = crawls.urls(slow.urls(), "-s", "RETRY_TIMES=0", "-s", "DOWNLOAD_TIMEOUT=1")
    over.set()

    assert "1 stored.\nDropped 8 pages: not HTML or text (4), too large (3), too many redirects (1)." in done.stderr
    assert (finished, site.asked("/paper"), len(site.asked("/loop"))) == ([], [], 11)
    assert "timed out (1)" in timed_out.stderr


def test_certificates_are_verified(serve, crawls, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split()
    openssl = require_program("openssl", "openssl")
    subprocess.run([openssl, *request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    site = serve({"/": "<p>secure</p>"}, tls)

    assert "bad certificate" in crawls.urls(site.urls()).stderr
    assert crawls.urls(site.urls(), env={"SSL_CERT_FILE": str(certificate)}).stderr == "Pages: 1 stored.\n"
