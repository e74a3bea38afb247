import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from analysis.corpus.index import is_damaged
from analysis.corpus.maintenance import check, prune, remove
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body, Fetch, Search
from analysis.corpus.search import search
from analysis.corpus.store import Store
from analysis.records.errors import YukariError
from tests.support import fetch_of, run_module, store_fetches, store_pages

A, B = "https://a.example/", "https://b.example/?q=[1]"


def current(*folders):
    with Corpus(folders) as corpus:
        return {d.url: d.text for d in map(corpus.page, corpus.page_ids())}


def test_the_newest_good_version_is_read(tmp_path):
    store_fetches(tmp_path, fetch_of(A, "new", when=2), fetch_of(A, "old", when=1), fetch_of(B, "b", when=1))
    assert current(tmp_path) == {A: "new", B: "b"}
    store_fetches(tmp_path, fetch_of(A, None, when=3, status=503), fetch_of(B, None, when=3, status=404))
    assert current(tmp_path) == {A: "new"}
    store_fetches(tmp_path, fetch_of(B, "back", when=4))
    assert current(tmp_path) == {A: "new", B: "back"}


def test_two_addresses_that_lead_to_one_page_are_one_page(tmp_path):
    store_fetches(tmp_path, fetch_of(A, "old", when=1), Fetch(B, A, 2, 200, body=Body.of(b"new")))
    assert current(tmp_path) == {A: "new"}


def test_several_folders_read_as_one_in_any_order(tmp_path):
    one = store_fetches(tmp_path / "one", fetch_of(A, "old", when=1), fetch_of(B, "b", when=1))
    two = store_fetches(tmp_path / "two", fetch_of(A, "new", when=2), fetch_of(B, None, when=2, status=410))
    assert current(one, two) == current(two, one, two) == {A: "new"}


def test_an_open_corpus_is_a_snapshot(tmp_path):
    store_pages(tmp_path, {A: "old"})
    with Corpus(tmp_path) as corpus:
        store_fetches(tmp_path, fetch_of(A, "new", when=2e9))
        assert current(tmp_path) == {A: "new"}
        assert [corpus.page(page_id).text for page_id in corpus.candidates("old")] == ["old"]


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"junk" * 5000)])
def test_the_index_rebuilds_itself(tmp_path, damage):
    before = current(store_pages(tmp_path, {A: "text"}))
    damage(tmp_path / "index.sqlite")
    assert current(tmp_path) == before


def test_a_page_that_is_fetched_again_unchanged_leaves_the_index_sound(tmp_path):
    for when in (1, 2):
        assert current(store_fetches(tmp_path, fetch_of(A, "same", when=when))) == {A: "same"}
    assert not is_damaged(tmp_path)


def test_search_finds_short_japanese_names_and_only_whole_ones(corpus_of):
    corpus = corpus_of(["<p>京都の金閣と金", "<p>東京都の資金", "<p>日。本", "<p>日本 and C++"])

    def sites(*names):
        return [hit.url[12] for hit in search(corpus, names)]

    assert sites("京都") == sites("金") == sites("京都", "金") == ["0"]
    assert sites("日本") == sites("c++") == sites("++") == ["3"]
    assert sites('"; DROP') == sites("NEAR(a b)") == []


def test_check_names_a_damaged_page_and_the_others_stay_readable(tmp_path):
    store_pages(tmp_path, {A: "<p>some text", B: "<p>other"})
    assert check(tmp_path) == []
    with closing(sqlite3.connect(tmp_path / "pages.sqlite")) as db, db:
        db.execute("UPDATE bodies SET packed = substr(packed, 1, 12) WHERE id = 1")
    done = run_module("analysis.corpus", "check", "--corpus", tmp_path)
    assert done.returncode == 1 and f"{A} is damaged" in done.stderr
    (tmp_path / "index.sqlite").unlink()
    assert current(tmp_path) == {B: "other"}


def test_remove_takes_every_version_or_nothing(tmp_path):
    store_fetches(tmp_path, fetch_of(A, "a"), fetch_of(B, "secret", when=1), fetch_of(B, "secret two", when=2))
    with pytest.raises(YukariError, match="no stored page matches"):
        remove(tmp_path, [B, "https://c.example/*"], [])
    assert len(current(tmp_path)) == 2
    assert remove(tmp_path, [B], []) == (1, 0)
    assert current(tmp_path) == {A: "a"}
    assert b"secret" not in (tmp_path / "pages.sqlite").read_bytes()
    assert remove(tmp_path, ["https://a.*"], []) == (1, 0)


def test_prune_keeps_what_analysis_reads(tmp_path):
    fetches = [fetch_of(A, "old", when=1), fetch_of(A, "new", when=2), fetch_of(A, None, when=3, status=500)]
    store_fetches(tmp_path, *fetches, fetch_of(B, "b", when=1), fetch_of(B, None, when=2, status=404))
    with Store(tmp_path) as store, store.transaction():
        for time in (1, 2):
            store.add_search(Search("q", "searxng", "", "en", time, 10, None, (A,)))
    assert prune(tmp_path, keep_days=10**6) == (0, 0)
    assert prune(tmp_path, keep_days=0) == (3, 1)
    assert current(tmp_path) == {A: "new"}
    info = json.loads(run_module("analysis.corpus", "info", "--corpus", tmp_path, "--format", "json").stdout)
    assert (info["pages"], info["queries"], info["page_bytes"]) == (1, 1, 3)


def test_a_missing_or_newer_corpus_is_one_message(tmp_path):
    done = run_module("analysis.corpus", "info", env={"YUKARI_CORPUS": str(tmp_path / "none")})
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "there is no corpus in" in done.stderr
    store_pages(tmp_path, ["a"])
    with closing(sqlite3.connect(tmp_path / "pages.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(YukariError, match="newer Yukari"):
        Corpus(tmp_path)


def test_a_corpus_of_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "pages.sqlite")) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    assert check(tmp_path) == [] and current(tmp_path) == {A: "東京都"}
    with Store(tmp_path) as store:
        assert len(list(store.history())) == 4
        assert [(search.pair, search.hit_count) for search in store.searches()] == [(("森喜朗", "日本"), 12)]


def test_remove_spares_the_other_versions_of_a_page_that_once_redirected_there(tmp_path):
    store_fetches(tmp_path, Fetch(A, B, 1, 200, body=Body.of(b"please login")), fetch_of(A, "good", when=2))
    remove(tmp_path, [B], [])
    assert current(tmp_path) == {A: "good"}


def test_remove_leaves_no_trace_and_refuses_a_blank_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    local = (tmp_path / "a.html").as_uri()
    assert len(current(store_pages(tmp_path, {local: "<p>zanzibar", A: "a"}))) == 2
    with pytest.raises(YukariError, match="empty"):
        remove(tmp_path, [""], [])
    assert remove(tmp_path, ["a.html"], []) == (1, 0)
    assert not any(b"zanzibar" in file.read_bytes() for file in tmp_path.glob("*.sqlite*"))
