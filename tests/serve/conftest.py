"""The app on a folder of the test's own, and real Chromium to use it with."""

import asyncio
import json
import threading
import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from yukari.serve.server import AppServer

expect.set_options(timeout=20_000)


class RunningApp:
    def __init__(self, server):
        self.address, self.bench, self.root = server.address, server.bench, server.bench.folder.root
        self.origin, self.token = server.address.split("/#token=")

    def request(self, path, body=None, **headers):
        """The status, the body and the headers."""
        headers = {"Authorization": f"Bearer {self.token}"} | {k.replace("_", "-"): v for k, v in headers.items()}
        request = urllib.request.Request(self.origin + path, body, headers)
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read(), reply.headers

    def call(self, action, **asked):
        """An action's answer. A refusal is {"error": ...}."""
        return json.loads(self.request(f"/api/{action}", json.dumps(asked).encode())[1])

    def wait(self):
        """The newest piece of long work, once it has ended."""
        while (activity := self.call("folder/state")["activities"][-1])["state"] == "running":
            time.sleep(0.05)
        return activity

    def write_jobs(self, text):
        (self.root / "jobs.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def app(tmp_path):
    """Serves an empty folder. Fill it with `store_pages(app.root / "corpus", ...)` and `app.write_jobs(...)`."""
    (root := tmp_path / "work").mkdir()
    server, done = AppServer(root), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(server.run(asyncio.to_thread(done.wait))))
    thread.start()
    yield RunningApp(server)
    done.set()
    thread.join()


@pytest.fixture
def visit(app, browser):
    """`visit("#/job/states", locale="ja", ...)` gives a tab. An error in the app's scripts fails the test."""
    contexts, errors = [], []

    def new_tab(route="#/", **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 900}, "locale": "en"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(app.address)
        page.wait_for_selector(".view")
        page.evaluate("route => { location.hash = route }", route)
        return page

    yield new_tab
    for context in contexts:
        context.close()
    assert not errors
