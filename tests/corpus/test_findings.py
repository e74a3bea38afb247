import pytest

from analysis.corpus.findings import cached_findings
from analysis.corpus.importing import add_files
from analysis.corpus.maintenance import remove
from analysis.corpus.reader import Corpus
from tests.support import store_pages

PAGES = {"http://a.example/": "<p>Alpha secret</p>", "http://b.example/": "<p>Beta</p>"}


@pytest.fixture
def passing(tmp_path):
    """A pass over some folders: its findings, and the pages that it had to read."""

    def run(*folders, stamp="one", given=None):
        read = []

        def texts(pages, *given):
            read.extend(page.text for page in pages)
            return list(zip([page.text for page in pages], *given, strict=True))

        with Corpus([tmp_path / folder for folder in folders]) as corpus:
            page_ids = corpus.in_url_order(corpus.page_ids())
            each = given and dict(zip(page_ids, given, strict=True))
            return [found for _, found in cached_findings(corpus, texts, page_ids, "Reading", stamp, each)], read

    store_pages(tmp_path / "main", PAGES)
    return run


def test_only_what_has_changed_is_read_again(passing, tmp_path):
    assert passing("main") == ([["Alpha secret"], ["Beta"]], ["Alpha secret", "Beta"])
    assert passing("main") == ([["Alpha secret"], ["Beta"]], [])
    store_pages(tmp_path / "main", {"http://b.example/": "<p>Beta again</p>"})
    assert passing("main") == ([["Alpha secret"], ["Beta again"]], ["Beta again"])
    assert len(passing("main", stamp="two")[1]) == 2
    passing("main", given=[1, 2])
    assert passing("main", given=[1, 3]) == ([["Alpha secret", 1], ["Beta again", 3]], ["Beta again"])


def test_the_same_bytes_in_another_encoding_are_read_again(passing, tmp_path):
    (page := tmp_path / "page.html").write_bytes("<p>東京</p>".encode("euc-jp"))
    add_files([page], str(tmp_path / "saved"), "latin-1")
    assert passing("saved")[0] != [["東京"]]
    add_files([page], str(tmp_path / "saved"), "euc-jp")
    assert passing("saved")[0] == [["東京"]]


def test_a_removed_page_leaves_no_finding_in_any_folder(passing, tmp_path):
    store_pages(tmp_path / "other", {"http://c.example/": "<p>Gamma</p>"})
    passing("other", "main")
    assert b"Alpha secret" in (tmp_path / "main/clusters/findings.sqlite").read_bytes()
    remove(tmp_path / "main", ["http://a.example/"], [])
    assert not any(b"Alpha secret" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_damaged_cache_is_replaced(passing, tmp_path):
    first = passing("main")
    (tmp_path / "main/clusters/findings.sqlite").write_bytes(b"not a database" * 100)
    assert passing("main") == first
    assert passing("main")[1] == []


def test_a_finding_that_another_run_replaces_meanwhile_is_read_again(passing, tmp_path):
    passing("main")
    with Corpus(tmp_path / "main") as corpus:
        page_ids = corpus.in_url_order(corpus.page_ids())
        slow = cached_findings(corpus, lambda pages: [["again"] for _ in pages], page_ids, "Reading", "one")
        assert next(slow) == (page_ids[0], ["Alpha secret"])
        passing("main", stamp="two")
        assert list(slow) == [(page_ids[1], ["again"])]
