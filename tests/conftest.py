import os

import pytest

from analysis.corpus.reader import Corpus
from analysis.encoder.models import USES, installed
from tests.support import require_program, store_pages

REAL_MODELS = os.environ.get("YUKARI_TEST_MODELS")


def pytest_configure():
    """Not even a fixture that many tests share may see the user's own models."""
    os.environ["YUKARI_MODELS"] = os.devnull


@pytest.fixture(autouse=True)
def no_settings_from_the_shell(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    for name in [name for name in os.environ if name.startswith("YUKARI_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def real_models(monkeypatch):
    """The default encoders are installed. Any other test finds none."""
    monkeypatch.setenv("YUKARI_MODELS", REAL_MODELS or os.devnull)
    if not all(map(installed, USES)):
        pytest.skip("needs the encoders: set YUKARI_TEST_MODELS to a folder that `yukari models get` has filled")


@pytest.fixture
def corpus_of(tmp_path):
    """Open a new corpus of pages: a list of HTML strings, each on a site of its own, or a dict by URL."""
    opened = []

    def build(pages):
        opened.append(Corpus(store_pages(tmp_path / f"corpus-{len(opened)}", pages)))
        return opened[-1]

    yield build
    for corpus in opened:
        corpus.close()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = require_program("chromium", "chromium fonts-noto-cjk")
    with sync_playwright() as playwright:
        # No name but loopback's resolves, whatever a page asks for.
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback, "--no-proxy-server"])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every program that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("SKIPS_ARE_FAILURES"):
        report.outcome = "failed"
    return report
