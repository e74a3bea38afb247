"""The example site on loopback, with a search that answers as SearXNG does."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from yukari.demo.atlas import atlas_page
from yukari.demo.pages import ExamplePage, example_pages

PORT = 8787  # a fixed one keeps the pages' addresses the same from one run to the next
_RESULTS_PER_PAGE = 20


class _Site(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.pages = {f"/page/{number}": page for number, page in enumerate(example_pages(), 1)}

    def search(self, query: str) -> list[tuple[str, ExamplePage]]:
        terms = [(phrase or word).lower() for phrase, word in re.findall(r'"([^"]+)"|(\S+)', query)]
        return [(path, page) for path, page in self.pages.items() if all(term in page.html.lower() for term in terms)]


class _Handler(BaseHTTPRequestHandler):
    server: _Site

    def do_GET(self) -> None:
        address, site = urlsplit(self.path), self.server
        if address.path == "/search":
            asked = {name: values[0] for name, values in parse_qs(address.query).items()}
            number = asked.get("pageno", "")
            start = (int(number) - 1 if number.isdecimal() else 0) * _RESULTS_PER_PAGE
            hits = site.search(asked.get("q", ""))[start : start + _RESULTS_PER_PAGE]
            results = [{"url": site.address + path, "title": page.title} for path, page in hits]
            self._send("application/json", json.dumps({"results": results, "unresponsive_engines": []}).encode())
        elif address.path == "/":
            links = "".join(f"<li><a href='{path}'>{page.title}</a>" for path, page in site.pages.items())
            html = f"<title>Example site</title><p><a href='/states/'>Atlas of the states</a><ol>{links}</ol>"
            self._send("text/html; charset=utf-8", html.encode())
        elif page := site.pages.get(address.path):
            self._send("text/html", page.html.encode(page.encoding))
        elif entry := atlas_page(self.path):
            self._send("text/html; charset=utf-8", entry.encode())
        else:
            self.send_error(404)

    def _send(self, content_type: str, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def example_site(port: int = 0) -> Iterator[str]:
    """Serve the site and yield its address. If the port is taken, a free one serves."""
    try:
        site = _Site(port)
    except OSError:
        site = _Site(0)
    with site:
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site.address
        finally:
            site.shutdown()
