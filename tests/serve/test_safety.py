"""Who may ask, what a stored page can do, and where the app reads and writes."""

import http.client
import os
import select
import signal
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from analysis import limits
from tests.serve.sites import search_server
from tests.support import ROOT, store_pages

LIST = "<ul><li>Ohio<li>Utah<li>Maine<li>Texas</ul>"
JOB = '[jobs.s]\nexpand = ["Ohio", "Utah"]\noffline = true\n'


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Host": "rebound.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_the_apps_own_page_with_the_token_is_answered(app, headers, status):
    answer = app.request("/api/folder/state", b"{}", **headers)
    assert answer[0] == status and "Set-Cookie" not in answer[2] and "Access-Control-Allow-Origin" not in answer[2]


def test_without_the_token_only_the_apps_code_can_be_had(app):
    app.write_jobs(JOB)
    for path in ("/jobs.toml", "/api/folder/state", "/..%2fserver.py", "/server.py"):
        assert app.request(path, Authorization="")[0] in (404, 405)
    assert app.request("/api/upload?name=a.csv", b"x", Authorization="")[0] == 401
    status, page, _ = app.request("/", Authorization="")
    assert status == 200 and app.token.encode() not in page
    assert app.request("/", Host="rebound.example")[0] == 403


def test_the_command_keeps_the_token_off_the_browsers_command_line(tmp_path):
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\necho "$@" > {tmp_path}/t && mv {tmp_path}/t {tmp_path}/told'
    )
    browser.chmod(0o755)
    (folder := tmp_path / "work").mkdir()
    env = os.environ | {"BROWSER": str(browser), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "yukari", "serve"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            while not (tmp_path / "told").exists() and server.poll() is None:
                time.sleep(0.05)
            told = (tmp_path / "told").read_text().strip()
            opener = Path(urlsplit(told).path)
            assert address.startswith("http://127.0.0.1:") and address.partition("=")[2] not in told
            assert address in opener.read_text() and stat.S_IMODE(opener.stat().st_mode) == 0o600
            taken = subprocess.run([*command, "--port", str(urlsplit(address).port)], env=env, capture_output=True)
            assert taken.returncode == 1 and b"choose another with --port" in taken.stderr
        finally:
            server.send_signal(signal.SIGTERM)
    assert not list(folder.iterdir())


def test_a_stored_page_runs_nothing_and_asks_for_nothing(app, visit):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        out = f"http://127.0.0.1:{listener.getsockname()[1]}"
        ran = "top.document.title='ran'"
        links = "".join(
            f"<link rel={rel} as=image href={out}/{rel}>"
            for rel in "stylesheet prefetch preload preconnect dns-prefetch prerender icon".split()
        )
        page = f"""<base href={out}/><meta http-equiv=refresh content="0;url={out}/refresh">{links}
            <style>@import "{out}/i.css"; @font-face {{font-family: f; src: url({out}/f)}}
            p {{font-family: f; background: url({out}/bg)}} p:hover {{cursor: url({out}/c), auto}}</style>
            <script>{ran}</script><script src={out}/s.js></script><body onload="{ran}" background={out}/b>
            <p style="background: url({out}/style)" onclick="{ran}">Ohio</p><img src={out}/i onerror="{ran}">
            <a href={out}/a ping={out}/ping target=_top>a link</a> <a href="javascript:{ran}">a script</a>
            <form action={out}/form><input name=childNodes><input name=nodeName><button>a button</button></form>
            <img name=body><iframe src={out}/frame></iframe><object data={out}/o></object><video src={out}/v autoplay>
            </video><svg><image href={out}/svg /><style>@import "{out}/svg.css";</style></svg>
            <noscript><img src={out}/n></noscript><math><mtext><table><mglyph><style><img src={out}/m></style>"""
        store_pages(app.root / "corpus", {"https://a.example/": page})
        tab = visit()
        tab.evaluate("import('/panel.js').then((m) => m.openPage({ url: 'https://a.example/', names: ['Ohio'] }))")
        frame = tab.frame_locator(".page-panel iframe")
        for text in ("Ohio", "a link", "a script", "a button"):
            frame.get_by_text(text, exact=True).click()
        tab.wait_for_timeout(500)
        expect(frame.locator("mark")).to_have_text("Ohio")
        assert tab.title() != "ran" and tab.url == f"{app.origin}/#/" and len(tab.context.pages) == 1
        assert not select.select([listener], [], [], 0)[0], "not even a connection"
        # The same listener does notice a page that is not held back.
        tab.context.new_page().set_content(f"<img src={out}/control>", wait_until="commit")
        assert select.select([listener], [], [], 10)[0]


@pytest.mark.parametrize(
    "jobs",
    [
        f'corpus = "../outside"\n{JOB}',
        f'output = "../outside"\n{JOB}',
        f'{JOB}review = "../outside/names.csv"',
        f'{JOB}review = "link.csv"',
        f'{JOB}encoder = "OUTSIDE"',
        '[jobs.s]\nexpand = "OUTSIDE/names.csv"\noffline = true',
        '[jobs.s]\nnetwork = { left = "../outside/names.csv" }\noffline = true',
        '[jobs.s]\ntable = true\nsave_extractor = "../outside/x.json"\noffline = true',
    ],
)
def test_a_job_that_names_an_outside_path_is_refused(app, tmp_path, jobs):
    outside = store_pages(tmp_path / "outside", [LIST])
    (outside / "names.csv").write_text("name,review\nOhio,right\nUtah,right\n")
    (app.root / "link.csv").symlink_to(outside / "names.csv")
    store_pages(app.root / "corpus", [LIST])
    app.write_jobs(jobs.replace("OUTSIDE", str(outside)))
    assert "leads outside this folder" in app.call("job/export", job="s", name="s.json")["error"]


@pytest.mark.parametrize(
    "link", ["jobs.toml", ".yukari.lock", "reviews", "corpus/index.sqlite", "results", "results/.s.lock", "results/s"]
)
def test_no_link_leads_a_write_outside(app, tmp_path, link):
    (outside := tmp_path / "outside").mkdir()
    store_pages(app.root / "corpus", [LIST])
    app.write_jobs(JOB)
    (path := app.root / link).parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(outside / "file" if "." in link else outside)
    with pytest.raises(Exception, match="leads outside this folder"):
        app.bench.job("s").mark([{"name": "Texas", "review": "wrong"}])
        app.bench.job("s").run()
    assert not list(outside.iterdir())


def test_names_in_requests_stay_inside(app, tmp_path):
    (tmp_path / "secret.csv").write_text("name,review\n")
    app.write_jobs(JOB)
    assert "leads outside" in app.call("job/file_of_run", job="s", run="../../..", name="secret.csv")["error"]
    assert "leads outside" in app.call("job/add_sheet", job="s", path="../secret.csv")["error"]
    assert "leads outside" in app.call("folder/begin", name="x", keys={"expand": "../secret.csv"})["error"]
    assert "folder's" in app.call("folder/rename", job="s", name="../s")["error"]
    assert app.request("/api/upload?name=../../up.csv", b"a")[0] == 200
    assert [path.name for path in (app.root / "files").iterdir()] == ["_"]
    assert (app.root / "jobs.toml").read_text() == JOB


def test_a_file_past_the_limit_is_refused_before_it_is_sent(app):
    connection = http.client.HTTPConnection(urlsplit(app.origin).netloc, timeout=20)
    headers = {"Authorization": f"Bearer {app.token}", "Content-Length": str(limits.UPLOAD_BYTES + 1)}
    connection.request("POST", "/api/upload?name=big.warc", headers=headers)
    assert b"over the limit of 256 MiB" in connection.getresponse().read()
    connection.close()
    assert not (app.root / "files").exists()


def test_the_crawlers_guard_applies(app):
    """The search server is named by the user, and the private address that it lists is not."""
    with socket.create_server(("127.0.0.1", 0)) as private:
        with search_server({}, also_listed=[f"http://127.0.0.1:{private.getsockname()[1]}/"]) as site:
            app.call("folder/save_settings", provider="searxng", endpoint=site.address)
            app.call("folder/begin", name="s", keys={"expand": ["Ohio", "Utah"]})
            ended = app.wait()
        assert "private" in " ".join([ended["outcome"], *ended["messages"]])
        assert not select.select([private], [], [], 0)[0]
