"""The app as a user meets it, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

import yukari
from analysis.encoder.models import DOWNLOAD_MEGABYTES
from analysis.output.formats import EXTENSIONS
from tests.serve.sites import search_server
from tests.support import store_pages

STATES = "Ohio Utah Maine Texas Iowa Idaho Kansas Arkansas".split()
LIST = "<title>States</title><ul>" + "".join(f"<li>{state}</li>" for state in STATES) + "</ul>"


def test_a_set_is_begun_in_the_browser_and_lands_in_the_job_file(app, visit):
    store_pages(app.root / "corpus", [LIST])
    tab = visit()
    tab.get_by_role("link", name="Grow a list of names").click()
    tab.get_by_label("Two or three examples").fill("Ohio, Utah")
    tab.get_by_role("button", name="Find the rest").click()
    expect(tab.locator(".screen")).to_contain_text("Arkansas")
    assert (app.root / "jobs.toml").read_text() == '[jobs."Ohio Utah"]\nexpand = ["Ohio", "Utah"]\noffline = true\n'


def test_a_search_shows_members_while_pages_arrive_survives_a_reload_and_stops(app, visit):
    with search_server({"/a": LIST, "/b": LIST + "<p>again", "/slow": LIST + "<p>late"}) as site:
        tab = visit()
        tab.get_by_role("link", name="Search the web").click()
        tab.get_by_label("Two or three examples").fill("Ohio\nUtah")
        tab.get_by_role("link", name="Change this").click()
        tab.get_by_label("SearXNG").check()
        tab.get_by_label("The server's address").fill(site.address)
        tab.get_by_label("Your contact").fill("nobody")
        tab.get_by_role("button", name="Save").click()
        expect(tab.locator(".form .problem")).to_contain_text("e-mail address")
        tab.get_by_label("Your contact").fill("me@example.org")
        tab.keyboard.press("Enter")
        expect(tab.locator(".toast")).to_contain_text("Saved in jobs.toml")
        assert app.bench.folder.job_file().crawl["endpoint"] == site.address
        tab.go_back()
        expect(tab.get_by_label("Two or three examples")).to_have_value("Ohio\nUtah")
        tab.get_by_role("button", name="Find the rest").click()
        expect(tab.locator(".screen")).to_contain_text("Arkansas")
        tab.reload()
        tab.locator(".activity", has_text="Running").get_by_role("button", name="Stop").click()
        expect(tab.locator(".activity.stopped")).to_be_visible()
        assert not list(app.root.glob("results/*/*"))

        site.released.set()
        tab.get_by_role("button", name="Run again").click()
        expect(tab.locator(".activity.done")).to_contain_text("6 found")
        app.bench.job("Ohio Utah").mark([{"name": "Texas", "review": "wrong"}])
        tab.get_by_role("link", name="Job and history").click()
        yukari.run(app.root / "jobs.toml")
        expect(tab.locator(".runs .gone")).to_contain_text("Texas")


def test_dropped_pages_and_a_list_become_a_job_and_its_exports(app, visit):
    tab = visit()
    page = {"name": "州.html", "mimeType": "text/html", "buffer": LIST.encode()}
    tab.locator("input[type=file]").set_input_files([page, {**page, "name": "notes.pdf"}])
    expect(tab.locator(".toast.bad")).to_contain_text("notes.pdf")
    expect(tab.get_by_text("This folder holds 1 page.")).to_be_visible()
    tab.locator("input[type=file]").set_input_files([page, {**page, "name": "mine.txt", "buffer": b"Ohio\nUtah\n"}])
    tab.get_by_role("button", name="Find the rest").click()
    tab.get_by_role("link", name="Download").click()
    assert sorted(path.name for path in (app.root / "files").iterdir()) == ["mine.txt", "州.html"]
    offers = tab.locator("button.offer")
    expect(offers).to_have_count(len(EXTENSIONS) - 1)  # a set has no use for Gephi
    for offer in offers.all():
        tab.wait_for_timeout(120)  # Chromium allows ten downloads a second
        with tab.expect_download() as download:
            offer.click()
        content = download.value.path().read_bytes()
        assert content.startswith(b"PK") if download.value.suggested_filename == "mine.xlsx" else b"Idaho" in content


def test_a_job_is_changed_renamed_and_removed_with_the_rest_of_its_file_kept(app, visit):
    store_pages(app.root / "corpus", [LIST])
    others = "# Theirs.\n[jobs.theirs]\ntable = true\n"
    job = '[jobs.{}]\nexpand = ["Ohio", "{}"]\ntop = 30  # enough\noffline = true\n\n'
    (file := app.root / "weekly.toml").write_text(job.format("s", "Utha") + others)
    tab = visit("#/job/s/runs")
    tab.get_by_label("Two or three examples").fill("Ohio, Utah")
    tab.get_by_label("Name", exact=True).fill("states")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator(".screen")).to_contain_text("Arkansas")
    assert file.read_text() == job.format("states", "Utah") + others
    tab.get_by_role("link", name="Change", exact=True).click()
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Remove this job").click()
    expect(tab.locator(".offer.job strong")).to_have_text("theirs")
    assert file.read_text() == others


def test_the_stored_page_shows_the_quoted_place_and_keeps_with_reload_and_back(app, visit):
    page = f"""<title>Both</title><p>Arkansas and Kansas differ.{"<p>filler" * 200}
        <div style="display: none"><h2>Plains</h2><ul><li>Iowa<li><b>KAN</b>SAS<li>Texas</ul></div>{"<p>more" * 200}"""
    store_pages(app.root / "corpus", {"https://a.example/": page})
    tab = visit()
    wanted = {"url": "https://a.example/", "names": ["Kansas"], "snippet": "Plains: Iowa · Kansas · Texas"}
    tab.evaluate("(wanted) => import('/panel.js').then((panel) => panel.openPage(wanted))", wanted)
    tab.reload()
    frame = tab.frame_locator(".page-panel iframe")
    expect(frame.locator("mark")).to_have_text(["Kansas", "KAN", "SAS"])
    expect(frame.locator("mark[data-yukari=here]").first).to_have_text("KAN")
    expect(frame.locator("mark[data-yukari=here]").first).to_be_in_viewport()
    tab.go_back()
    expect(tab.locator(".page-panel")).to_be_hidden()


def test_in_japanese_on_a_phone_the_enter_that_ends_a_composition_submits_nothing(app, visit):
    store_pages(app.root / "corpus", ["<title>都道府県</title><ul><li>青森県<li>鳥取県<li>長崎県<li>岩手県</ul>"])
    tab = visit("#/new/set", locale="ja", viewport={"width": 390, "height": 800}, has_touch=True)
    tab.get_by_label("例を 2、3 個").fill("青森県　鳥取県")
    tab.get_by_label("保存名").tap()
    input_method = tab.context.new_cdp_session(tab)
    input_method.send("Input.imeSetComposition", {"text": "けん", "selectionStart": 2, "selectionEnd": 2})
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    input_method.send("Input.dispatchKeyEvent", enter)
    input_method.send("Input.insertText", {"text": "県"})
    input_method.send("Input.dispatchKeyEvent", enter)  # Safari's comes after the composition has ended
    tab.wait_for_timeout(300)
    assert not (app.root / "jobs.toml").exists()
    tab.keyboard.press("Enter")
    expect(tab.locator(".screen")).to_contain_text("岩手県")
    assert app.bench.job("県").keys["expand"] == ["青森県", "鳥取県"]
    for route in ("#/job/県/runs", "#/job/県/downloads", "#/job/県", "#/new/network", "#/settings", "#/"):
        tab.evaluate("(route) => { document.querySelector('.view').remove(); location.hash = route }", route)
        tab.wait_for_selector(".view")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390, route
    tab.get_by_role("button", name="English").tap()
    expect(tab.get_by_role("heading", name="Your work")).to_be_visible()


def test_a_broken_job_file_is_explained_until_it_is_mended(app, visit):
    tab = visit()
    app.write_jobs("[jobs.s\n")
    expect(tab.locator(".trouble")).to_contain_text("not valid TOML")
    assert "not valid TOML" in app.call("folder/save_settings", contact="me@example.org")["error"]
    app.write_jobs("[jobs.s]\ntop = 1\n")
    expect(tab.locator(".offer.job")).to_contain_text("needs exactly one of")
    expect(tab.locator(".trouble")).to_be_hidden()


def test_a_network_needs_no_names_to_start_from(app):
    store_pages(app.root / "corpus", ["<p>小池百合子は東京都の知事を務めている。"])
    assert app.call("folder/begin", name="all", keys={"network": True, "offline": True}) == {"name": "all"}
    (pair,) = app.bench.job("all").steps()["pairs"].pairs
    assert {pair.e1, pair.e2} == {"小池百合子", "東京都"}


@pytest.mark.parametrize(
    ("text", "is_document"),
    [
        ("石破茂は鳥取県から当選した。\n小池百合子は東京都の知事である。", True),
        ("Markets\n\nAlma Brandt, the chairman of Harlow Steel, said that Peru had been\na good market.", True),
        ("Harlow Steel Inc.\nKeel Mining Co.\nMinistry of Foreign Affairs and Trade", False),
        ("The Harlow Steel and Iron Company\tThe Keel Mining and Smelting Company", False),
    ],
)
def test_a_dropped_text_file_is_a_document_or_a_list(app, text, is_document):
    assert json.loads(app.request("/api/upload?name=a.txt", text.encode("cp932"))[1])["holds_pages"] is is_document


def test_a_mark_that_cannot_be_saved_says_why(app, visit):
    store_pages(app.root / "corpus", [LIST])
    app.write_jobs('[jobs.s]\nexpand = ["Ohio", "Utah"]\noffline = true\n')
    (app.root / "reviews").mkdir()
    (app.root / "reviews" / "~$s.csv").touch()
    tab = visit("#/job/s")
    tab.locator("#ranking tr.row").first.press("n")
    expect(tab.locator(".toast.bad")).to_contain_text("open in a spreadsheet")


def test_every_model_says_what_it_is_for(visit):
    expect(visit("#/settings").locator(".rows strong:not(:empty)")).to_have_count(len(DOWNLOAD_MEGABYTES))


def test_a_site_that_is_no_address_makes_no_job(app):
    answer = app.call("folder/begin", name="t", keys={"table": True, "site": "my shop", "offline": True})
    assert "a site is a web address" in answer["error"] and not app.call("folder/state")["jobs"]
