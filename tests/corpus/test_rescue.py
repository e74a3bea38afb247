import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from analysis.corpus.exporting import export
from analysis.corpus.maintenance import check, prune, remove
from analysis.corpus.reader import Corpus
from analysis.corpus.search import search
from analysis.corpus.store import Store
from analysis.corpus.warc import read_warc
from analysis.records.errors import YukariError
from analysis.terminal import listening
from tests.support import ROOT, fetch_of, store_fetches, store_pages

BLOCK = 16384


def fill(folder, pages=20, versions=2, size=6000):
    generator = random.Random(1)
    fetches = [
        fetch_of(f"https://a.example/{n}", f"<p>Ohio v{version} {generator.randbytes(size).hex(' ', 3)}", version)
        for version in range(versions)
        for n in range(pages)
    ]
    return store_fetches(folder, *fetches)


def found(folder, name="Ohio"):
    with Corpus(folder) as corpus:
        return search(corpus, [name])


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs: run as root, or under `unshare -rm`")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def leave_no_room(disk):
    with suppress(OSError), open(disk / "filler", "ab", buffering=0) as file:
        while file.write(bytes(4096)):
            pass
    assert shutil.disk_usage(disk).free == 0


def fill_and_get_killed(folder):
    """Leaves the last commit in the log."""
    code = f"""import os; from tests.corpus.test_rescue import *
store = Store({str(folder)!r}); store.revision(); fill({str(folder)!r}); os._exit(0)"""
    store_fetches(folder)
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
    assert (folder / "pages.sqlite-wal").stat().st_size


STATES = {
    "indexed": lambda folder: found(fill(folder)),
    "not indexed": fill,
    "killed": fill_and_get_killed,
    "killed and copied": lambda folder: (fill_and_get_killed(folder), (folder / "pages.sqlite-shm").unlink()),
}


@pytest.mark.parametrize("prepare", STATES.values(), ids=STATES)
@pytest.mark.parametrize(
    ("delete", "count", "left"),
    [(lambda folder: prune(folder, 0), 20, 20), (lambda folder: remove(folder, ["*/1*"], []), 11, 9)],
    ids=["prune", "remove"],
)
def test_deleting_makes_room_on_a_full_disk(disk, monkeypatch, prepare, delete, count, left):
    monkeypatch.setenv("TMPDIR", str(disk))
    prepare(disk / "corpus")
    leave_no_room(disk)
    assert len(found(disk / "corpus", "v1")) == 20
    assert delete(disk / "corpus") == (count, 0)
    assert shutil.disk_usage(disk).free > 50_000
    assert len(found(disk / "corpus", "v1")) == left and check(disk / "corpus") == []


def test_a_full_corpus_is_not_rewritten_under_another_reader_and_says_why_it_takes_no_more(disk):
    with Store(fill(disk / "corpus")):
        leave_no_room(disk)
        with pytest.raises(YukariError, match="whatever else is using"):
            prune(disk / "corpus", 0)
    leave_no_room(disk)
    with pytest.raises(YukariError, match="disk is full"):
        fill(disk / "corpus")
    assert prune(disk / "corpus", 0) == (20, 0)


@pytest.mark.parametrize("prepare", STATES.values(), ids=STATES)
def test_a_read_only_corpus_is_read_and_exported(tmp_path, disk, prepare):
    prepare(disk / "corpus")
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    assert len(found(disk / "corpus", "v1")) == 20 and check(disk / "corpus") == []
    assert export(disk / "corpus", tmp_path / "out.warc") == (40, [])
    with pytest.raises(YukariError, match="read-only"):
        prune(disk / "corpus", 0)


def zeroed(path, start, length):
    with open(path, "r+b") as file:
        file.seek(start)
        file.write(bytes(length))


@pytest.mark.parametrize("length", [BLOCK, 4096])
def test_export_saves_all_that_a_damaged_block_has_left(tmp_path, length):
    whole = fill(tmp_path / "whole", pages=4, size=3000)
    fill(whole, pages=2, versions=1, size=30_000)
    with Store(whole) as store:
        stored = {(fetch.url, fetch.body.digest) for fetch in store.history()}
    for start in range(BLOCK, (whole / "pages.sqlite").stat().st_size, length):
        damaged = shutil.copytree(whole, tmp_path / "damaged", dirs_exist_ok=True)
        zeroed(damaged / "pages.sqlite", start, length)
        exported = export(damaged, tmp_path / "out.warc")
        with open(tmp_path / "out.warc", "rb") as file:
            saved = {(fetch.url, fetch.body.digest) for fetch in read_warc(file, "out")}
        assert saved <= stored
        assert all(any(f"body of {url}," in loss for loss in exported.lost) for url, _ in stored - saved)
        assert len(stored - saved) <= 5, start


def test_a_damaged_index_never_changes_a_search_and_check_notices_it(tmp_path):
    expected = found(fill(tmp_path, pages=3, versions=1, size=4000))
    index, noticed = tmp_path / "index.sqlite", 0
    for start in range(0, index.stat().st_size, 3 * 4096):
        zeroed(index, start, 4096)
        assert found(tmp_path) == expected
    for start in range(0, index.stat().st_size, BLOCK):
        zeroed(index, start, BLOCK)
        events = []
        with listening(events.append):
            assert check(tmp_path) == []
        noticed += any("was damaged" in str(event) for event in events)
    assert noticed == index.stat().st_size // BLOCK and found(tmp_path) == expected


@pytest.mark.parametrize("damage", ["texts SET layout = x'00' WHERE id = 1", "pages SET title = 'x' WHERE id = 1"])
def test_check_finds_a_page_that_decayed_under_the_seal_before_an_update(tmp_path, damage, monkeypatch):
    monkeypatch.setattr("analysis.corpus.index._file_state", lambda _: "as when a disk decays")
    found(fill(tmp_path, pages=3, versions=1, size=400))
    with closing(sqlite3.connect(tmp_path / "index.sqlite")) as db, db:
        db.execute(f"UPDATE {damage}")
    Corpus(store_pages(tmp_path, {"https://new.example/": "new"})).close()
    assert check(tmp_path) == []
    with Corpus(tmp_path) as corpus:
        assert all(page.layout.groups and page.title != "x" for page in map(corpus.page, corpus.page_ids()))
