import pytest

from tests.crawl.conftest import no_proxies_or_keys_from_the_shell, serve  # noqa: F401
from tests.support import run_module
from yukari.demo.server import example_site


@pytest.fixture(scope="session")
def example():
    with example_site() as address:
        yield address


@pytest.fixture
def yukari(tmp_path):
    return lambda *words: run_module("yukari", *words, cwd=tmp_path)


@pytest.fixture
def online(yukari, example):
    """A verb of `yukari`, with the example site as its search provider."""
    return lambda *words: yukari(*words, "--provider", "searxng", "--endpoint", example)
