"""The set screen, in real Chromium."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import yukari
from tests.expand.test_feedback import ISLANDS, PAGES, STATES, listed
from tests.support import store_pages


@pytest.fixture
def states(app):
    store_pages(app.root / "corpus", [f"<title>Atlas</title><h2>States</h2>{page}" for page in PAGES])
    app.write_jobs('[jobs.s]\nexpand = ["Alaska", "Iowa", "Utah"]\noffline = true\n')
    return "#/job/s"


def row(tab, name):
    return tab.locator("#ranking tr.row").filter(has=tab.locator("td.name", has_text=name))


def members(tab):
    return tab.locator("#ranking tr.row:not(.below) td.name")


def test_marks_teach_can_be_undone_and_hold_in_a_run(app, visit, states):
    tab = visit(states)
    expect(members(tab)).to_have_count(31)
    for name in ("Guam", "Wake"):
        row(tab, name).get_by_label("Wrong").click()
    expect(members(tab)).to_have_count(25)
    expect(tab.locator("#wrong button")).to_have_text(["Guam ×", "Wake ×"])
    result = yukari.run(app.root / "jobs.toml")["s"].result
    assert tab.locator("#ranking td.name").all_inner_texts() == [found.name for found in result.results]
    tab.keyboard.press("Control+z")
    tab.locator("#wrong").get_by_role("button", name="Guam").click()
    expect(members(tab)).to_have_count(31)
    expect(tab.locator("#wrong")).to_be_hidden()


def test_questions_are_answered_by_keyboard_one_after_another(app, visit, states):
    tab = visit(states)
    first, answered = tab.locator("#questions tr.row").first, []
    first.focus()
    for _ in range(3):
        expect(first).to_be_focused()
        answered.append(name := first.locator("td.name").inner_text())
        tab.keyboard.press("n" if name in ISLANDS else "y")
        expect(tab.locator("#questions td.name", has_text=name)).to_have_count(0)
    assert answered[0] in ISLANDS
    assert {mark["name"] for mark in app.bench.job("s").sheet_rows()} == set(answered)


def test_a_row_opens_its_evidence_and_its_page(visit, states):
    tab = visit(states)
    row(tab, "Kansas").locator("td.name").click()
    expect(tab.locator("#ranking .details")).to_contain_text("Iowa · Kansas · Kentucky")
    tab.get_by_role("button", name="Show on the stored page").first.click()
    expect(tab.frame_locator(".page-panel iframe").locator("mark").first).to_have_text("Kansas")


def test_missing_names_are_added_with_an_input_method_on_a_phone(app, visit, states):
    tab = visit(states, locale="ja", viewport={"width": 390, "height": 800}, has_touch=True)
    tab.get_by_label("足りない名前を追加").tap()
    session = tab.context.new_cdp_session(tab)
    session.send("Input.imeSetComposition", {"text": "おはいお", "selectionStart": 4, "selectionEnd": 4})
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    session.send("Input.insertText", {"text": "バージニア、テネシー"})
    assert not app.bench.job("s").sheet_rows()
    tab.keyboard.press("Enter")
    expect(tab.locator("#ranking tr.right td.name")).to_have_count(2)
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


def test_the_first_members_show_while_pages_still_arrive(app, visit):
    seen = threading.Event()

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/slow":
                seen.wait(30)
            body = {"/": listed(*STATES[:12]) + "<a href=/slow>More</a>", "/slow": listed(*STATES)}.get(self.path)
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((body or "").encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        app.write_jobs(f'[jobs.s]\nexpand = ["Alaska", "Idaho"]\nsite = "http://127.0.0.1:{site.server_port}/"\n')
        tab = visit("#/job/s")
        tab.get_by_role("button", name="Run the job").click()
        expect(members(tab)).to_have_count(10, timeout=30_000)
        expect(tab.get_by_role("button", name="Stop")).to_be_visible()
        seen.set()
        expect(row(tab, "Wyoming")).to_be_visible(timeout=30_000)
        expect(tab.get_by_role("button", name="Run again")).to_be_enabled(timeout=30_000)
        site.shutdown()
