"""Getting out of trouble: deleting on a full disk, and reading a damaged store."""

import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar

from analysis.corpus.index import delete_index
from analysis.corpus.reader import Folder
from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import FILE_NAME, TREES_FOLDER, Store, connect, database_files, is_unwritable
from analysis.records.errors import YukariError
from analysis.terminal import say

T = TypeVar("T")
_FETCH = "SELECT url, final_url, time, status, rendered, digest, headers FROM fetches WHERE id = ?"


def with_room(folder: Folder, delete: Callable[[Store], T]) -> T:
    """Run `delete`, give the space back, and return its result.

    Both need room for SQLite's log. On a full disk the caches make way, and failing that the work is done elsewhere.
    """
    home = Path(folder).expanduser()
    results: list[T] = []

    def delete_once(store: Store) -> T:
        if not results:  # an attempt may have deleted, and then had no room to compact
            results.append(delete(store))
        return results[0]

    for _ in ("with the caches", "without them"):
        try:
            with Store(home) as store:
                result = delete_once(store)
                store.db.execute("VACUUM")
                return result
        except sqlite3.OperationalError as error:
            if not is_unwritable(error):
                raise
        if not (os.access(home, os.W_OK) and os.access(home / FILE_NAME, os.W_OK)):
            raise YukariError(f"{home} is read-only")
        delete_index(home)
        shutil.rmtree(home / TREES_FOLDER, ignore_errors=True)
    return _on_a_copy(home, delete_once)


def _on_a_copy(home: Path, delete: Callable[[Store], T]) -> T:
    """Change a copy of the store on another disk, and then move it back. One whole copy exists at every moment."""
    path, *logs = database_files(home / FILE_NAME)
    size = sum(file.stat().st_size for file in (path, *logs) if file.exists())
    with tempfile.TemporaryDirectory(dir=_place_for(3 * size)) as scratch:  # the copy, its log and the result
        spare = Path(f"{scratch}.sqlite")  # outlives a failure
        with Store(home) as store, closing(connect(Path(scratch, FILE_NAME))) as copy:
            revision = store.revision()
            store.db.backup(copy)
        with Store(scratch) as store:
            store.db.execute("PRAGMA temp_store = MEMORY")
            result = delete(store)
            store.db.execute("VACUUM INTO ?", (str(spare),))
    with closing(connect(spare)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    if _revision_if_unused(path) != revision or spare.stat().st_size > size + shutil.disk_usage(home).free:
        spare.unlink()
        raise YukariError(f"the disk is full; stop whatever else is using {home}, or remove more at once")
    say(f"The disk is full, so the corpus is rewritten. If this is interrupted, move {spare} to {path}.")
    for log in logs:
        log.unlink(missing_ok=True)
    with spare.open("rb") as source, path.open("r+b") as target:  # in place, so that its room is never given up
        shutil.copyfileobj(source, target)
        target.truncate()
        os.fsync(target.fileno())
    spare.unlink()
    return result


def _revision_if_unused(path: Path) -> str | None:
    """None while another connection is open, which would write its own log over the new file."""
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path, timeout=1)) as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        return db.execute("SELECT revision FROM state").fetchone()[0]
    return None


def _place_for(size: int) -> str:
    for place in (os.environ.get("TMPDIR", ""), "/tmp", os.environ.get("TEMP", ""), "/dev/shm"):
        if os.access(place, os.W_OK) and shutil.disk_usage(place).free > size:
            return place
    raise YukariError(f"the disk is full; set TMPDIR to a folder with {size // 2**20 + 1:,} MiB free")


def readable_history(store: Store, lost: list[str]) -> Iterator[Fetch]:
    """Every version and retirement that is whole, in the order stored. The others are named in `lost`.

    A fetch is in its table and, in part, in two SQL indexes, and one damaged block spoils only one of the three.
    """
    rows = partial(_rows_until_damage, store.db)
    store.db.execute("BEGIN")
    listed = {row[0]: row[1:] for row in rows("SELECT id, url, time FROM fetches INDEXED BY fetches_by_url")}
    digests = dict(rows("SELECT id, digest FROM fetches INDEXED BY fetches_by_digest"))
    ids = {*listed, *digests, *(fetch_id for (fetch_id,) in rows("SELECT id FROM fetches NOT INDEXED"))}
    with closing(connect("")) as scratch:
        salvaged = cache(partial(_salvage_bodies, store, scratch))
        for fetch_id in sorted(each for each in ids if isinstance(each, int) and each > 0):
            try:
                url, final_url, time, status, rendered, digest, headers = next(rows(_FETCH, fetch_id))
                fetch = Fetch(url, final_url, time, status, tuple(map(tuple, json.loads(headers))), bool(rendered))
            except (StopIteration, TypeError, ValueError):
                url, time = listed.get(fetch_id, (f"fetch {fetch_id}", 0))
                fetch, digest = Fetch(url, url, time, 200), digests.get(fetch_id)
                lost.append(f"the status and headers of {_named(fetch)}")
            if digest and (body := _body_in(store.db, digest) or _body_in(salvaged(), digest)):
                yield replace(fetch, body=body)
            elif digest:
                lost.append(f"the body of {_named(fetch)}")
            elif fetch.status in (404, 410):
                yield fetch


def _rows_until_damage(db: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    with suppress(sqlite3.DatabaseError):
        yield from db.execute(query, values)


def _body_in(db: sqlite3.Connection, digest: bytes) -> Body | None:
    bodies = starmap(Body, _rows_until_damage(db, "SELECT digest, size, packed FROM bodies WHERE digest = ?", digest))
    return next((body for body in bodies if body.digest == digest and body.is_intact()), None)


def _salvage_bodies(store: Store, scratch: sqlite3.Connection) -> sqlite3.Connection:
    """Fill `scratch` with the bodies that no tree may lead to any more, by taking each block of a copy as the root."""
    scratch.executescript("CREATE TABLE bodies (digest, size, packed, UNIQUE (digest, size))")
    with suppress(sqlite3.DatabaseError), closing(connect("")) as copy:
        store.db.backup(copy)
        for block in range(2, copy.execute("PRAGMA page_count").fetchone()[0] + 1):
            copy.executescript(f"""PRAGMA writable_schema = ON;
                UPDATE sqlite_master SET rootpage = {block} WHERE name = 'bodies';
                PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON""")
            # One row at a time, since a damaged one ends a query.
            for (row,) in list(_rows_until_damage(copy, "SELECT id FROM bodies NOT INDEXED")):
                body = _rows_until_damage(copy, "SELECT digest, size, packed FROM bodies WHERE id = ?", row)
                scratch.executemany("INSERT OR IGNORE INTO bodies VALUES (?, ?, ?)", body)
    return scratch


def _named(fetch: Fetch) -> str:
    return f"{fetch.url}, fetched on {datetime.fromtimestamp(fetch.time, UTC):%Y-%m-%d}"
