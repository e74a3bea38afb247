import itertools

import pytest

from analysis.api import open_corpus
from tests.support import store_pages


@pytest.fixture
def site(tmp_path):
    """A new corpus of these pages, as the Python API opens it."""
    numbers = itertools.count()
    return lambda pages: open_corpus(store_pages(tmp_path / f"site-{next(numbers)}", pages))
