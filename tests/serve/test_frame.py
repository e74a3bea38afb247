"""The app as a user meets it, in real Chromium."""

from playwright.sync_api import expect

from tests.support import store_pages

STATES = "Ohio Utah Maine Texas Iowa Idaho Kansas Arkansas".split()


def test_a_set_is_begun_in_the_browser_and_lands_in_the_job_file(app, visit):
    page = "<title>States</title><ul>" + "".join(f"<li>{state}</li>" for state in STATES)
    store_pages(app.root / "corpus", [page, page + "<p>again"])
    tab = visit()
    tab.get_by_role("link", name="Grow a list of names").click()
    tab.get_by_label("Two or three examples").fill("Ohio, Utah")
    tab.get_by_role("button", name="Find the rest").click()
    expect(tab.locator(".screen")).to_contain_text("Arkansas")
    assert (app.root / "jobs.toml").read_text() == '[jobs."Ohio Utah"]\nexpand = ["Ohio", "Utah"]\noffline = true\n'
