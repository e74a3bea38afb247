import os

import pytest

from tests.crawl.sites import Crawls, Site


@pytest.fixture(autouse=True)
def no_proxies_or_keys_from_the_shell(monkeypatch):
    for name in [name for name in os.environ if name.upper().endswith(("_PROXY", "_API_KEY", "_CONTACT"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def serve():
    sites = []

    def start(routes=(), tls=None):
        sites.append(Site(routes, tls))
        return sites[-1]

    yield start
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def crawls(tmp_path):
    return Crawls(tmp_path)
