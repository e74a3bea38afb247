"""Web sites on loopback, and the commands that crawl them."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from analysis.corpus.store import Store
from analysis.corpus.versions import current_versions
from tests.support import run_module

HTML = {"Content-Type": "text/html; charset=utf-8"}


@dataclass
class Reply:
    body: object = b""  # bytes, text, a dict for JSON, or an iterator of bytes to stream
    status: int = 200
    headers: dict = field(default_factory=lambda: HTML)


@dataclass
class Seen:
    target: str
    path: str
    parameters: dict  # of the query string, or of a JSON body
    headers: Message
    time: float


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def in_turn(*replies):
    """A route that gives these replies in order, and then the last one for ever."""
    waiting = list(replies)
    return lambda seen: waiting.pop(0) if len(waiting) > 1 else waiting[0]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        parts = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        parameters = json.loads(sent) if sent else dict(parse_qsl(parts.query))
        seen = Seen(self.path, parts.path, parameters, self.headers, time.monotonic())
        self.server.seen.append(seen)
        reply = self.server.routes.get(parts.path, Reply("missing", 404))
        reply = reply(seen) if callable(reply) else reply
        with suppress(OSError):
            self._send(reply if isinstance(reply, Reply) else Reply(reply))

    do_POST = do_GET

    def _send(self, reply):
        body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
        body = body.encode() if isinstance(body, str) else body
        whole = isinstance(body, bytes)
        self.send_response(reply.status)
        for name, value in {
            **({"Content-Length": len(body)} if whole else {"Connection": "close"}),
            **reply.headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if whole else body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """`routes` maps a path to a reply, a body, or a function from the request to either."""

    request_queue_size = 128

    def __init__(self, routes, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.seen, self.connections = dict(routes), [], 0
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http{'s' if tls else ''}://{self.host}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        pass  # crawlers hang up

    def urls(self, *paths):
        return [self.url + path for path in paths or self.routes if path not in ("/robots.txt", "/search")]

    def asked(self, prefix="/"):
        return [seen for seen in self.seen if seen.path.startswith(prefix) and seen.path != "/robots.txt"]

    def search_finds(self, urls):
        """Answer /search as SearXNG does, ten results a page."""

        def search(seen):
            start = 10 * (int(seen.parameters["pageno"]) - 1)
            return {"results": [{"url": url} for url in urls[start : start + 10]], "unresponsive_engines": []}

        self.routes["/search"] = search


def numbered_pages(count):
    return {f"/page/{number}": f"<p>頁 {number}</p>" for number in range(count)}


class Crawls:
    """`scrapy crawl`, as a user runs it, into one corpus."""

    def __init__(self, folder):
        self.folder, self.corpus = folder, folder / "corpus"

    def words(self, spider, *flags, **arguments):
        pairs = {"corpus": self.corpus, **arguments}.items()
        return ["crawl", spider, *flags, *(word for name, value in pairs for word in ("-a", f"{name}={value}"))]

    def serp(self, endpoint, *flags, provider="searxng", env=None, **arguments):
        """The endpoint is required, so that no test can reach a real service."""
        inputs = {} if arguments.keys() & {"queries", "pairs"} else {"query": "東京都 大阪府"}
        words = self.words("serp", *flags, provider=provider, endpoint=endpoint, **{**inputs, **arguments})
        return run_module("scrapy", *words, env=env)

    def urls(self, urls, *flags, env=None, **arguments):
        return run_module("scrapy", *self.words("urls", *flags, file=self.file("urls.txt", urls), **arguments), env=env)

    def file(self, name, lines):
        (self.folder / name).write_text("\n".join(lines), encoding="utf-8")
        return self.folder / name

    def pages(self):
        """What analysis would read: each current page's bytes, by its final URL."""
        with Store(self.corpus) as store:
            return {url: store.fetch(found.fetch_id).body.content() for url, found in current_versions([store]).items()}

    def latest(self, url):
        with Store(self.corpus) as store:
            return store.latest(url)

    def searches(self):
        with Store(self.corpus) as store:
            return list(store.searches())
