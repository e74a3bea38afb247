"""The cache beside the pages, `index.sqlite`: visible text, layouts and full-text search. It may be deleted."""

import marshal
import sqlite3
import sys
import unicodedata
import zlib
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.corpus.fulltext import spaced
from analysis.corpus.stamps import code_stamp
from analysis.corpus.store import Store, connect, connect_anywhere, database_files, is_unwritable
from analysis.corpus.versions import Comparisons, Version, choose_versions
from analysis.page.packing import PackedText
from analysis.terminal import progress, say
from analysis.workers import batches, map_tasks

if TYPE_CHECKING:
    from analysis.corpus.entries import Entry

FILE_NAME = "index.sqlite"
_SEAL = ".index.seal"  # the index's size and time of change when it was last known to be sound
_BATCH_BYTES = 2 * 2**20
_BATCHES_A_COMMIT = 32  # a few seconds; each commit leaves a segment that the search table must merge or search

# A page's title without the site's name.
TITLE_HEAD = "substr(title, 1, instr(replace(title, ' | ', ' - ') || ' - ', ' - ') - 1)"

_SCHEMA = f"""
CREATE TABLE state (code TEXT NOT NULL, revision TEXT, checksum INTEGER);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, site TEXT, title TEXT, opening TEXT, date TEXT, digest BLOB,
    problem TEXT, labels TEXT, has_bad_bytes INTEGER, fetch_id INTEGER, checksum INTEGER
);
CREATE INDEX pages_by_title ON pages ({TITLE_HEAD});
CREATE TABLE texts (id INTEGER PRIMARY KEY, text BLOB, layout BLOB);
CREATE TABLE comparisons (digests BLOB, loss BLOB);
CREATE TABLE held_back (url TEXT, reason TEXT, since REAL);
CREATE VIRTUAL TABLE search USING fts5 (tokens, content='', columnsize=0, tokenize='unicode61 remove_diacritics 0');
INSERT INTO search (search, rank) VALUES ('hashsize', 33554432), ('automerge', 8)
"""


def _code_version() -> str:
    return f"{code_stamp('corpus', 'page', 'text')}-{unicodedata.unidata_version}-{sys.byteorder}"


def open_index(store: Store, scheduler: str | None = None) -> sqlite3.Connection:
    """A snapshot of the index that matches a snapshot of the store, both held until they are closed."""
    store.db.execute("BEGIN")
    if db := _ready_index(store, must_be_sealed=True):
        return db
    store.db.rollback()

    from filelock import FileLock

    try:
        with FileLock(store.folder / ".index.lock"):
            store.db.execute("BEGIN")
            return _ready_index(store, must_be_sealed=True) or _updated_index(store, scheduler)
    except (OSError, sqlite3.OperationalError) as error:
        if not is_unwritable(error):
            raise
    if not store.db.in_transaction:
        store.db.execute("BEGIN")
    if db := _ready_index(store, must_be_sealed=False):
        return db
    say(f"{store.folder} is read-only or its disk is full, so it is indexed for this run only.")
    db = _initialised(connect(""))
    _catch_up(db, store, scheduler)
    return db


def is_damaged(folder: Path) -> bool:
    """Whether the index differs from what was written, which takes reading all of it."""
    if not (folder / FILE_NAME).exists():
        return False
    try:
        with closing(connect_anywhere(folder / FILE_NAME)) as db:
            db.execute("BEGIN")
            return db.execute("SELECT code FROM state").fetchone() == (_code_version(),) and not _is_intact(db)
    except sqlite3.DatabaseError:
        return True


def is_ready(store: Store) -> bool:
    """Whether opening the index would take no work."""
    if db := _ready_index(store, must_be_sealed=True):
        db.close()
    return db is not None


def delete_index(folder: Path) -> None:
    for file in database_files(folder / FILE_NAME):
        file.unlink(missing_ok=True)


def _ready_index(store: Store, must_be_sealed: bool) -> sqlite3.Connection | None:
    """The index, if it is up to date and sound. An unbroken seal spares reading it all to know that."""
    with suppress(OSError, ValueError, sqlite3.DatabaseError), ExitStack() as stack:
        if must_be_sealed and not _is_sealed(store.folder):
            return None
        db = stack.enter_context(closing(connect_anywhere(store.folder / FILE_NAME)))
        db.execute("BEGIN")
        if _state(db) == (_code_version(), store.revision()) and (must_be_sealed or _is_intact(db)):
            stack.pop_all()
            return db
    return None


def _updated_index(store: Store, scheduler: str | None) -> sqlite3.Connection:
    with ExitStack() as stack:
        is_sealed = _is_sealed(store.folder)
        db = stack.enter_context(closing(connect(store.folder / FILE_NAME)))
        if _state(db)[0] != _code_version() or not (is_sealed or _is_intact(db)):
            db.close()
            delete_index(store.folder)
            db = _initialised(stack.enter_context(closing(connect(store.folder / FILE_NAME))))
        if _state(db)[1] != store.revision():
            _catch_up(db, store, scheduler)
        db.execute("PRAGMA wal_checkpoint")  # now, or closing would write to the file and break the seal
        (store.folder / _SEAL).write_text(_file_state(store.folder))
        db.execute("BEGIN")
        _state(db)  # the first read is what takes the snapshot
        stack.pop_all()
    return db


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_text() == _file_state(folder)
    except (OSError, ValueError):
        return False


def _file_state(folder: Path) -> str:
    status = (folder / FILE_NAME).stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _state(db: sqlite3.Connection) -> tuple[str | None, str | None]:
    try:
        return db.execute("SELECT code, revision FROM state").fetchone() or (None, None)
    except sqlite3.DatabaseError as error:
        if is_unwritable(error):
            raise
        return None, None


def _is_intact(db: sqlite3.Connection) -> bool:
    """SQLite's own check sees only its trees, and not the text or the search terms in them."""
    try:
        (expected,) = db.execute("SELECT checksum FROM state").fetchone()  # none after an interrupted run
        pages = db.execute("SELECT fetch_id, checksum, text, layout, pages.* FROM pages LEFT JOIN texts USING (id)")
        return (
            db.execute("PRAGMA quick_check").fetchone() == ("ok",)
            and expected in (None, _checksum(db))
            and all(checksum == fetch_id + _page_checksum(*row[:-2]) for fetch_id, checksum, *row in pages)
        )
    except (sqlite3.DatabaseError, TypeError):  # a damaged row may hold anything
        return False


def _checksum(db: sqlite3.Connection) -> int:
    """Of all but the pages and their texts. Those have one each, so that a small update need not read them."""
    (checksum,) = db.execute("SELECT count(*) FROM pages").fetchone()
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('state', 'search', 'pages', 'texts')"
    for (table,) in sorted(db.execute(query)):
        for row in db.execute(f"SELECT * FROM {table}"):
            checksum = zlib.crc32(marshal.dumps(row, 2), checksum)
    return checksum


def _page_checksum(*values: object) -> int:
    return zlib.crc32(marshal.dumps(values, 2))  # type: ignore[arg-type]


def _initialised(db: sqlite3.Connection) -> sqlite3.Connection:
    db.executescript(f"PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; {_SCHEMA}")
    db.execute("INSERT INTO state (code) VALUES (?)", (_code_version(),))
    return db


def _catch_up(db: sqlite3.Connection, store: Store, scheduler: str | None) -> None:
    """Index what changed. It commits as it goes, so an interrupted run carries on where it stopped."""
    from analysis.corpus.entries import entries_for, labels_of

    comparisons = Comparisons([store], [db])
    choice = choose_versions(comparisons)
    missing = choice.current()
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("BEGIN IMMEDIATE")
    with db:
        db.execute("UPDATE state SET revision = NULL, checksum = NULL")
        db.execute("DELETE FROM comparisons")
        db.executemany("INSERT INTO comparisons VALUES (?, ?)", comparisons.used.items())
        db.execute("DELETE FROM held_back")
        db.executemany("INSERT INTO held_back VALUES (?, ?, ?)", choice.held_back)
        indexed = db.execute("SELECT id, url, digest, fetch_id, labels FROM pages").fetchall()
        for page_id, url, digest, fetch_id, labels in indexed:
            version = missing.get(url)
            if not version or version.digest != digest:
                _drop(db, page_id)
            elif version.fetch_id == fetch_id:
                del missing[url]
            elif labels_of(store.fetch(version.fetch_id)) == labels:
                # Fetched again and unchanged, as most pages are in a weekly crawl.
                query = "UPDATE pages SET fetch_id = ?1, checksum = checksum - fetch_id + ?1 WHERE id = ?2"
                db.execute(query, (version.fetch_id, page_id))
                del missing[url]
            else:
                _drop(db, page_id)
    fetches = (store.fetch(version.fetch_id) for version in missing.values())
    tasks = batches(fetches, lambda fetch: 4096 + (fetch.body.size if fetch.body else 0), _BATCH_BYTES)
    with progress("Indexing", len(missing)) as advance:
        done = map_tasks(entries_for, tasks, scheduler)
        for first in done:
            db.execute("BEGIN IMMEDIATE")
            with db:
                for entries in chain([first], islice(done, _BATCHES_A_COMMIT - 1)):
                    _insert(db, entries, missing)
                    advance(len(entries))
    db.execute("UPDATE state SET revision = ?, checksum = ?", (store.revision(), _checksum(db)))


def _insert(db: sqlite3.Connection, entries: list["Entry"], versions: dict[str, Version]) -> None:
    (first_id,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM pages").fetchone()
    pages, texts, tokens = [], [], []
    for page_id, entry in enumerate(entries, first_id):
        version = versions[entry.url]
        about = (page_id, entry.url, entry.site, entry.title, entry.opening, entry.published)
        row = (*about, version.digest, entry.problem, entry.labels, int(entry.has_bad_bytes))
        # The fetch is added to the checksum, so that another can take its place.
        pages.append((*row, version.fetch_id, version.fetch_id + _page_checksum(entry.text, entry.layout, *row)))
        texts.append((page_id, entry.text, entry.layout))
        tokens.append((page_id, entry.tokens))
    db.executemany("INSERT INTO pages VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", pages)
    db.executemany("INSERT INTO texts VALUES (?, ?, ?)", texts)
    db.executemany("INSERT INTO search (rowid, tokens) VALUES (?, ?)", tokens)


def scrub_index(folder: Path) -> None:
    """Leave no trace of removed pages. The search table holds their words until it is compacted."""
    if not (folder / FILE_NAME).exists():
        return
    try:
        with Store(folder) as store:
            open_index(store).close()
        with closing(connect(folder / FILE_NAME)) as db:
            db.executescript("BEGIN IMMEDIATE; INSERT INTO search (search) VALUES ('optimize')")
            db.execute("UPDATE state SET checksum = ? WHERE checksum NOT NULL", (_checksum(db),))
            db.executescript("VACUUM")
    except (OSError, sqlite3.DatabaseError):
        delete_index(folder)  # which takes no room


def _drop(db: sqlite3.Connection, page_id: int) -> None:
    # A contentless FTS5 table forgets a row only when given its tokens again.
    packed = PackedText.of(*db.execute("SELECT text FROM texts WHERE id = ?", (page_id,)).fetchone())
    folded = packed.folded(packed.text())
    db.execute("INSERT INTO search (search, rowid, tokens) VALUES ('delete', ?, ?)", (page_id, spaced(folded.text)))
    for table in ("texts", "pages"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (page_id,))
