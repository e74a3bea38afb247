import pytest

from analysis.output.formats import save


@pytest.fixture
def opened(browser, tmp_path):
    """Open a result's report. Any error, dialog or request for another file fails the test."""
    pages, troubles = [], []

    def show(result, changes=None, **options):
        page = browser.new_page(offline=True, **{"viewport": {"width": 1280, "height": 900}, "locale": "en"} | options)
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.endswith("/report.html") or troubles.append(request.url))
        save(result, tmp_path / "report.html", changes)
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_function("() => [...document.querySelectorAll('.figure')].every(figure => figure.firstChild)")
        return page

    yield show
    for page in pages:
        page.close()
    assert troubles == []
