"""Checking a corpus, and the only two ways in which anything leaves it."""

import os
import re
import shutil
import sqlite3
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from analysis.corpus import index
from analysis.corpus.reader import Corpus, Folder
from analysis.corpus.records import Body
from analysis.corpus.rescue import with_room
from analysis.corpus.store import DECISIVE, TREES_FOLDER, Store
from analysis.corpus.versions import DAY_SECONDS, Comparisons, choose_versions
from analysis.records.errors import YukariError
from analysis.terminal import progress, say


def check(folder: Folder) -> list[str]:
    """The faults of the store. A damaged index is not one, since it is rebuilt here."""
    with Store(folder) as store:
        store.db.execute("BEGIN")
        try:
            faults = [*_file_faults(store.db), *_body_faults(store.db)]
        except sqlite3.DatabaseError as error:
            faults = [f"{error}; `yukari export` saves all that can still be read"]
    if index.is_damaged(store.folder):
        say(f"The index in {folder} was damaged; rebuilding it.")
        index.delete_index(store.folder)
    if not faults:
        Corpus(folder).close()
    return [f"{folder}: {fault}" for fault in faults]


def _file_faults(db: sqlite3.Connection) -> Iterator[str]:
    yield from (message for (message,) in db.execute("PRAGMA integrity_check") if message != "ok")


def _body_faults(db: sqlite3.Connection) -> Iterator[str]:
    cure = "`remove` it, then fetch or add it again"
    for (url,) in db.execute("SELECT DISTINCT url FROM fetches WHERE digest NOT IN (SELECT digest FROM bodies)"):
        yield f"the body of {url} is missing; {cure}"
    with progress("Checking", db.execute("SELECT count(*) FROM bodies").fetchone()[0]) as advance:
        for row in db.execute("SELECT digest, size, packed FROM bodies"):
            if not Body(*row).is_intact():
                for (url,) in db.execute("SELECT DISTINCT url FROM fetches WHERE digest = ?", row[:1]):
                    yield f"the body of {url} is damaged; {cure}"
            advance(1)


def remove(folder: Folder, patterns: Sequence[str], queries: Sequence[str]) -> tuple[int, int]:
    """Delete every version of the matching pages, and the searches, and return how many of each.

    If one matches nothing, nothing is deleted.
    """
    counts = with_room(folder, lambda store: _remove(store, patterns, queries))
    home = Path(folder).expanduser()
    shutil.rmtree(home / TREES_FOLDER, ignore_errors=True)  # they quote the pages
    index.scrub_index(home)
    return counts


def _remove(store: Store, patterns: Sequence[str], queries: Sequence[str]) -> tuple[int, int]:
    db, searches = store.db, 0
    db.execute("PRAGMA secure_delete = ON")
    with store.transaction():
        # By either address. A page that once redirected to a removed one loses only that version.
        fetches = defaultdict(set)
        for fetch_id, url, final_url in db.execute("SELECT id, url, final_url FROM fetches"):
            fetches[url].add((fetch_id, url))
            fetches[final_url].add((fetch_id, url))
        addresses = sorted(fetches)
        doomed = {fetch for pattern in patterns for url in _matching(pattern, addresses) for fetch in fetches[url]}
        db.executemany("DELETE FROM fetches WHERE id = ? AND url = ?", doomed)
        for query in queries:
            count = db.execute("DELETE FROM searches WHERE query = ?", (query,)).rowcount
            if not count:
                raise YukariError(f"no stored search has the query '{query}'")
            searches += count
        _drop_unused_bodies(db)
    return len({url for _, url in doomed}), searches


def _matching(pattern: str, addresses: list[str]) -> list[str]:
    """Only * is special in a pattern. A local path stands for its file's pages, or its folder's."""
    from w3lib.url import safe_url_string

    if not pattern.strip():
        raise YukariError("the address to remove is empty")
    if "://" in pattern or pattern.startswith("*"):
        forms = [pattern, safe_url_string(pattern)]
    else:
        local = Path(os.path.expanduser(pattern)).resolve().as_uri().replace("%2A", "*")
        forms = [pattern, local, f"{local}/*", f"{local}#*"]
    matched = []
    for form in forms:
        start, wild, _ = form.partition("*")
        near = addresses[bisect_left(addresses, start) : bisect_right(addresses, start + "\U0010ffff" * len(wild))]
        only_stars = re.sub(r"[\[?]", r"[\g<0>]", form)
        matched += [url for url in near if not wild or fnmatchcase(url, only_stars)]
    if not matched:
        raise YukariError(f"no stored page matches {pattern}; end it with * to match by its start")
    return matched


def prune(folder: Folder, keep_days: float) -> tuple[int, int]:
    """Delete the history that analysis no longer reads, and return how many fetches and searches that was."""
    return with_room(folder, lambda store: _prune(store, time.time() - keep_days * DAY_SECONDS))


def _prune(store: Store, before: float) -> tuple[int, int]:
    db = store.db
    with store.transaction():
        # What came after a page's accepted version is held back, and stays to show how long it has lasted. A 404
        # that is a page's last word stays too, or a copy in another corpus would bring the page back.
        accepted = choose_versions(Comparisons([store])).accepted
        old = db.execute(f"SELECT id, url, time, {DECISIVE} FROM fetches WHERE time < ?", (before,)).fetchall()
        doomed = [
            (fetch_id,)
            for fetch_id, url, when, is_version in old
            if not is_version or (url in accepted and (when, fetch_id) < accepted[url][:2])
        ]
        db.executemany("DELETE FROM fetches WHERE id = ?", doomed)
        newest = """SELECT first_value(id) OVER (
            PARTITION BY query, provider, endpoint, lang, seeds, pair ORDER BY time DESC, id DESC) FROM searches"""
        searches = db.execute(f"DELETE FROM searches WHERE time < ? AND id NOT IN ({newest})", (before,)).rowcount
        _drop_unused_bodies(db)
    return len(doomed), searches


def _drop_unused_bodies(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM bodies WHERE NOT EXISTS (SELECT 1 FROM fetches WHERE fetches.digest = bodies.digest)")
