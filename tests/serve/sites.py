"""A search service and its pages on loopback. A page under /slow waits until the test lets it go."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        if self.path.startswith("/search"):
            urls = [site.address + path for path in site.pages] + site.also_listed
            results = [{"url": url, "title": ""} for url in urls if "pageno=1" in self.path]
            kind, body = "application/json", json.dumps({"results": results})
        elif self.path in site.pages:
            if self.path.startswith("/slow"):
                site.released.wait()
            kind, body = "text/html; charset=utf-8", site.pages[self.path]
        else:
            return self.send_error(404)
        with suppress(OSError):
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body.encode())))
            self.end_headers()
            self.wfile.write(body.encode())
        return None

    def log_message(self, *_):
        pass


@contextmanager
def search_server(pages, also_listed=()):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as site:
        site.address, site.released = f"http://127.0.0.1:{site.server_port}", threading.Event()
        site.pages, site.also_listed = pages, list(also_listed)
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            site.released.set()
            site.shutdown()
