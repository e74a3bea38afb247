"""The user's data: every body, fetch and search, in `pages.sqlite`."""

import errno
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from analysis.corpus.records import Body, Fetch, Search
from analysis.records.errors import YukariError

FILE_NAME = "pages.sqlite"
TREES_FOLDER = "clusters"  # beside it: the cache of `analysis.cluster`
FORMAT_VERSION = 1
_LOCK_SECONDS = 600
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")

_SCHEMA = """
CREATE TABLE state (revision TEXT NOT NULL);
INSERT INTO state VALUES ('');
CREATE TABLE bodies (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, size INTEGER NOT NULL, packed BLOB NOT NULL);
CREATE TABLE fetches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, url TEXT NOT NULL, final_url TEXT NOT NULL, time REAL NOT NULL,
    status INTEGER NOT NULL, rendered INTEGER NOT NULL, digest BLOB REFERENCES bodies (digest), headers TEXT NOT NULL
);
CREATE INDEX fetches_by_url ON fetches (url, time);
CREATE INDEX fetches_by_digest ON fetches (digest);
CREATE TABLE searches (
    id INTEGER PRIMARY KEY, query TEXT NOT NULL, provider TEXT NOT NULL, endpoint TEXT NOT NULL, lang TEXT NOT NULL,
    time REAL NOT NULL, wanted INTEGER NOT NULL, hit_count INTEGER, urls TEXT NOT NULL, seeds TEXT NOT NULL, pair TEXT
);
CREATE INDEX searches_by_query ON searches (query, time)
"""
# A fetch that says something about the page, as opposed to a passing failure.
DECISIVE = "(digest IS NOT NULL OR status IN (404, 410))"
_FETCHES = """SELECT url, final_url, time, status, headers, rendered, digest, size, packed
    FROM fetches LEFT JOIN bodies USING (digest)"""
_SEARCHES = "SELECT query, provider, endpoint, lang, time, wanted, hit_count, urls, seeds, pair FROM searches"


def default_folder() -> str:
    return os.environ.get("YUKARI_CORPUS") or "corpus"


def connect(path: Path | str) -> sqlite3.Connection:
    """A string is an SQLite URI. An empty one gives a temporary database."""
    return sqlite3.connect(
        path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=isinstance(path, str)
    )


def connect_anywhere(path: Path) -> sqlite3.Connection:
    """A connection that can at least read, even on a read-only or full disk.

    There SQLite cannot make the `-shm` file through which processes share a log (sqlite.org/wal.html, sections 5 and
    8). Nobody can be writing either, so the file is read without locks.
    """
    address = path.resolve().as_uri()
    db = connect(address)
    try:
        db.execute("PRAGMA user_version")
        return db
    except sqlite3.OperationalError as error:
        db.close()
        if not is_unwritable(error):
            raise
    has_log = Path(f"{path}-wal").exists()  # left by a kill or a full disk, with the last commits in it
    db = connect(f"{address}?mode=ro&{'vfs=' + _NO_LOCKS if has_log else 'immutable=1'}")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def is_unwritable(error: Exception) -> bool:
    """Whether an error is what a full or read-only disk gives."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EPERM)
    return getattr(error, "sqlite_errorname", "").startswith(_CANNOT_WRITE)


def database_files(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")]


class Store:
    """One corpus folder's pages. Several processes may read and write it at once."""

    def __init__(self, folder: str | os.PathLike[str], *, create: bool = False) -> None:
        self.folder = Path(folder).expanduser()
        path = self.folder / FILE_NAME
        if not path.is_file():
            if not create:
                raise YukariError(
                    f"there is no corpus in {self.folder}. Fill one with `yukari expand SEED...`, `scrapy crawl` or "
                    "`yukari add PATH`, or name another with --corpus"
                )
            _create(path)
        try:
            self.db = connect_anywhere(path)
            version = self.db.execute("PRAGMA user_version").fetchone()[0]
        except sqlite3.DatabaseError as error:
            raise YukariError(f"{path} cannot be read: {error}") from None
        if version != FORMAT_VERSION:
            cause = "was written by a newer Yukari; upgrade to read it" if version else "is not a Yukari corpus"
            raise YukariError(f"{path} {cause}")
        if create and self.db.execute("PRAGMA locking_mode").fetchone() == ("exclusive",):  # see `connect_anywhere`
            raise YukariError(f"{self.folder} is read-only or its disk is full; `yukari prune` or `remove` makes room")
        self.db.execute("PRAGMA foreign_keys = ON")
        self.db.execute("PRAGMA synchronous = NORMAL")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Every write happens inside one: all of it is stored, or none."""
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            changes = self.db.total_changes
            yield
            if self.db.total_changes != changes:
                # Random, not a count, so that an index never mistakes a restored copy for the file that it read.
                self.db.execute("UPDATE state SET revision = hex(randomblob(12))")

    def revision(self) -> str:
        """A token that changes with every write, by which a cache knows that it is stale."""
        return self.db.execute("SELECT revision FROM state").fetchone()[0]

    def add_fetch(self, fetch: Fetch) -> None:
        body = fetch.body
        if body:
            row = (body.digest, body.size, body.packed)
            self.db.execute("INSERT OR IGNORE INTO bodies (digest, size, packed) VALUES (?, ?, ?)", row)
        self.db.execute(
            "INSERT INTO fetches (url, final_url, time, status, rendered, digest, headers) VALUES (?,?,?,?,?,?,?)",
            (
                *(fetch.url, fetch.final_url, fetch.time, fetch.status, fetch.rendered),
                *(body and body.digest, json.dumps(fetch.headers)),
            ),
        )

    def add_search(self, search: Search) -> None:
        self.db.execute(
            "INSERT INTO searches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(search.query, search.provider, search.endpoint, search.lang, search.time, search.wanted),
                *(search.hit_count, json.dumps(search.urls), json.dumps(search.seeds)),
                search.pair and json.dumps(search.pair),
            ),
        )

    def at_time_of(self, fetch: Fetch) -> Iterator[Fetch]:
        """The stored fetches of the same address and body at the same time, to the precision of a WARC date."""
        query = f"{_FETCHES} WHERE url = ? AND time BETWEEN ? AND ? AND digest IS ?"
        values = (fetch.url, fetch.time - 1e-5, fetch.time + 1e-5, fetch.body and fetch.body.digest)
        return map(_fetch, self.db.execute(query, values).fetchall())

    def fetch(self, fetch_id: int) -> Fetch:
        return _fetch(self.db.execute(f"{_FETCHES} WHERE fetches.id = ?", (fetch_id,)).fetchone())

    def latest(self, url: str) -> Fetch | None:
        """The page's newest version, even one that is held back, or the 404 or 410 that retired it."""
        query = f"{_FETCHES} WHERE url = ? AND {DECISIVE} ORDER BY time DESC, fetches.id DESC LIMIT 1"
        row = self.db.execute(query, (url,)).fetchone()
        return row and _fetch(row)

    def last_tried(self, url: str) -> float:
        """When the page was last asked for, whatever came of it; 0 if never."""
        return self.db.execute("SELECT max(time) FROM fetches WHERE url = ?", (url,)).fetchone()[0] or 0

    def urls(self) -> list[str]:
        """Every address that has given a page, in order."""
        return [url for (url,) in self.db.execute("SELECT DISTINCT url FROM fetches WHERE digest NOT NULL ORDER BY 1")]

    def history(self) -> Iterator[Fetch]:
        """Every version and retirement, in the order stored."""
        return map(_fetch, self.db.execute(f"{_FETCHES} WHERE {DECISIVE} ORDER BY fetches.id"))

    def searches(self, query: str | None = None) -> Iterator[Search]:
        """Every search, or those for one query, oldest first."""
        where, values = ("", ()) if query is None else ("WHERE query = ?", (query,))
        for *plain, urls, seeds, pair in self.db.execute(f"{_SEARCHES} {where} ORDER BY time, id", values):
            yield Search(*plain, tuple(json.loads(urls)), tuple(json.loads(seeds)), pair and tuple(json.loads(pair)))  # type: ignore[call-arg]

    def pair_searches(self) -> Iterator[tuple[float, tuple[str, str], int | None]]:
        """The time and hit count of the newest search for each pair."""
        # Beside max(), SQLite takes the other columns from the row that holds the maximum.
        query = "SELECT max(time), pair, hit_count FROM searches WHERE pair IS NOT NULL GROUP BY pair"
        return ((time, tuple(json.loads(pair)), hits) for time, pair, hits in self.db.execute(query))


def _fetch(row: tuple[Any, ...]) -> Fetch:
    url, final_url, time, status, headers, rendered, digest, size, packed = row
    pairs = tuple((name, value) for name, value in json.loads(headers))
    return Fetch(url, final_url, time, status, pairs, bool(rendered), digest and Body(digest, size, packed))


def _create(path: Path) -> None:
    """Build the file under another name, so that a kill or a second process never meets half of it."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(".lock")):
        if path.exists():
            return
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        db = connect(draft)
        db.executescript(
            f"PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; {_SCHEMA};"
            f"PRAGMA user_version = {FORMAT_VERSION}; PRAGMA journal_mode = WAL"
        )
        db.close()
        draft.replace(path)
