"""The cache beside the pages, `index.sqlite`: visible text, outlines and full-text search. It may be deleted."""

import sqlite3
import sys
import time
import unicodedata
from pathlib import Path

from analysis.corpus.fulltext import spaced
from analysis.corpus.stamps import code_stamp
from analysis.corpus.store import Store, connect
from analysis.corpus.versions import current_versions
from analysis.terminal import progress
from analysis.workers import batches, map_tasks

FILE_NAME = "index.sqlite"
_BATCH_BYTES = 4 * 2**20

_SCHEMA = """
CREATE TABLE state (code TEXT NOT NULL, revision TEXT);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, site TEXT, title TEXT, date TEXT, digest BLOB,
    fetch_id INTEGER, problem TEXT, published TEXT, labels TEXT
);
CREATE TABLE texts (id INTEGER PRIMARY KEY, positions BLOB, text BLOB, folded BLOB);
CREATE TABLE outlines (id INTEGER PRIMARY KEY, packed BLOB);
CREATE VIRTUAL TABLE search USING fts5 (tokens, content='', columnsize=0, tokenize='unicode61 remove_diacritics 0');
INSERT INTO search (search, rank) VALUES ('hashsize', 33554432)
"""


def _code_version() -> str:
    return f"{code_stamp('corpus', 'page', 'text')}-{unicodedata.unidata_version}-{sys.byteorder}"


def open_index(store: Store, scheduler: str | None = None) -> sqlite3.Connection:
    """A snapshot of the index that matches a snapshot of the store, both held until they are closed."""
    path = store.folder / FILE_NAME
    store.db.execute("BEGIN")
    db = connect(path)
    db.execute("BEGIN")
    if _state(db) == (_code_version(), store.revision()):
        return db
    db.close()
    store.db.rollback()

    from filelock import FileLock

    with FileLock(store.folder / ".index.lock"):
        store.db.execute("BEGIN")
        db = connect(path)
        code, revision = _state(db)
        if code != _code_version():
            db.close()
            db, revision = _empty_index(store.folder), None
        if revision != store.revision():
            _catch_up(db, store, scheduler)
        db.execute("BEGIN")
        _state(db)  # the first read is what takes the snapshot
    return db


def delete_index(folder: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        (folder / f"{FILE_NAME}{suffix}").unlink(missing_ok=True)


def _state(db: sqlite3.Connection) -> tuple[str | None, str | None]:
    try:
        return db.execute("SELECT code, revision FROM state").fetchone() or (None, None)
    except sqlite3.DatabaseError:
        return None, None


def _empty_index(folder: Path) -> sqlite3.Connection:
    delete_index(folder)
    db = connect(folder / FILE_NAME)
    db.executescript(f"PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; {_SCHEMA}")
    db.execute("INSERT INTO state VALUES (?, NULL)", (_code_version(),))
    return db


def _catch_up(db: sqlite3.Connection, store: Store, scheduler: str | None) -> None:
    """Index what changed. Each batch is committed, so an interrupted run carries on where it stopped."""
    from analysis.corpus.entries import entries_for, labels_of

    missing = current_versions([store])
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("BEGIN IMMEDIATE")
    with db:
        db.execute("UPDATE state SET revision = NULL")
        indexed = db.execute("SELECT id, url, digest, fetch_id, published, labels FROM pages").fetchall()
        for page_id, url, digest, fetch_id, published, labels in indexed:
            version = missing.get(url)
            if not version or version.digest != digest:
                _drop(db, page_id)
            elif version.fetch_id == fetch_id:
                del missing[url]
            elif labels_of(store.fetch(version.fetch_id)) == labels:
                # Fetched again and unchanged, as most pages are in a weekly crawl.
                again = (version.fetch_id, published or _day(version.time), page_id)
                db.execute("UPDATE pages SET fetch_id = ?, date = ? WHERE id = ?", again)
                del missing[url]
            else:
                _drop(db, page_id)
    fetches = (store.fetch(version.fetch_id) for version in missing.values())
    tasks = batches(fetches, lambda fetch: 4096 + (fetch.body.size if fetch.body else 0), _BATCH_BYTES)
    with progress("Indexing", len(missing)) as advance:
        for entries in map_tasks(entries_for, tasks, scheduler):
            db.execute("BEGIN IMMEDIATE")
            with db:
                for entry in entries:
                    version = missing[entry.url]
                    about = (entry.url, entry.site, entry.title, entry.published or _day(version.time))
                    origin = (version.digest, version.fetch_id, entry.problem, entry.published, entry.labels)
                    added = db.execute("INSERT INTO pages VALUES (NULL,?,?,?,?,?,?,?,?,?)", (*about, *origin))
                    texts = (added.lastrowid, entry.positions, entry.text, entry.folded)
                    db.execute("INSERT INTO texts VALUES (?, ?, ?, ?)", texts)
                    db.execute("INSERT INTO outlines VALUES (?, ?)", (added.lastrowid, entry.outline))
                    db.execute("INSERT INTO search (rowid, tokens) VALUES (?, ?)", (added.lastrowid, entry.tokens))
            advance(len(entries))
    db.execute("UPDATE state SET revision = ?", (store.revision(),))


def _day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(seconds))


def _drop(db: sqlite3.Connection, page_id: int) -> None:
    # A contentless FTS5 table forgets a row only when given its tokens again.
    (folded,) = db.execute("SELECT folded FROM texts WHERE id = ?", (page_id,)).fetchone()
    db.execute("INSERT INTO search (search, rowid, tokens) VALUES ('delete', ?, ?)", (page_id, spaced(folded.decode())))
    for table in ("texts", "outlines", "pages"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (page_id,))
