"""Checking a corpus, and the only two ways in which anything leaves it."""

import hashlib
import os
import re
import sqlite3
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from fnmatch import fnmatchcase
from pathlib import Path

from analysis.corpus.index import FILE_NAME as INDEX_FILE
from analysis.corpus.index import delete_index
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body
from analysis.corpus.store import DECISIVE, TREES_FOLDER, Store, connect
from analysis.records.errors import YukariError
from analysis.terminal import progress, say

_DAY_SECONDS = 86_400


def check(folder: str) -> list[str]:
    """The faults of the store. A damaged index is not one, since it is rebuilt here."""
    with Store(folder) as store:
        store.db.execute("BEGIN")
        try:
            faults = [*_file_faults(store.db), *_body_faults(store.db)]
        except sqlite3.DatabaseError as error:
            faults = [str(error)]
    if not faults and not _index_is_sound(folder):
        say(f"The index in {folder} was damaged; rebuilding it.")
        delete_index(Path(folder))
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
            if not _is_intact(Body(*row)):
                for (url,) in db.execute("SELECT DISTINCT url FROM fetches WHERE digest = ?", row[:1]):
                    yield f"the body of {url} is damaged; {cure}"
            advance(1)


def _is_intact(body: Body) -> bool:
    try:
        return hashlib.sha256(body.content()).digest() == body.digest
    except YukariError:
        return False


def _index_is_sound(folder: str) -> bool:
    try:
        with Corpus(folder) as corpus:
            return not any(_file_faults(corpus.indexes[0]))
    except sqlite3.DatabaseError:
        return False


def remove(folder: str, patterns: Sequence[str], queries: Sequence[str]) -> tuple[int, int]:
    """Delete every version of the matching pages, and the searches. If one matches nothing, nothing is deleted."""
    with Store(folder) as store:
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
    _scrub_caches(store.folder)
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


def _scrub_caches(folder: Path) -> None:
    """The kept cluster trees quote the pages, and the index holds their words until it is compacted."""
    for tree in (folder / TREES_FOLDER).glob("*.npz"):
        tree.unlink(missing_ok=True)
    Corpus(folder).close()
    with closing(connect(folder / INDEX_FILE)) as index:
        index.executescript("INSERT INTO search (search) VALUES ('optimize'); VACUUM")


def prune(folder: str, keep_days: float) -> tuple[int, int]:
    """Delete the history that analysis no longer reads, and give the space back."""
    before = (time.time() - keep_days * _DAY_SECONDS,)
    newest = "SELECT DISTINCT first_value(id) OVER (PARTITION BY {} ORDER BY time DESC, id DESC) FROM {}"
    # A 404 that is a page's last word stays, or a copy in another corpus would bring the page back.
    versions = newest.format("url", f"fetches WHERE {DECISIVE}")
    latest_searches = newest.format("query, provider, endpoint, lang, seeds, pair", "searches")
    with Store(folder) as store:
        db = store.db
        with store.transaction():
            fetches = db.execute(f"DELETE FROM fetches WHERE time < ? AND id NOT IN ({versions})", before).rowcount
            searches = db.execute(
                f"DELETE FROM searches WHERE time < ? AND id NOT IN ({latest_searches})", before
            ).rowcount
            _drop_unused_bodies(db)
        db.execute("VACUUM")
    return fetches, searches


def _drop_unused_bodies(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM bodies WHERE NOT EXISTS (SELECT 1 FROM fetches WHERE fetches.digest = bodies.digest)")
