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
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from analysis.corpus.index import delete_index
from analysis.corpus.reader import Folder
from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import FILE_NAME, TREES_FOLDER, Store, connect, database_files, is_unwritable
from analysis.records.errors import YukariError
from analysis.terminal import say

T = TypeVar("T")


def with_room(folder: Folder, delete: Callable[[Store], T]) -> T:
    """Run `delete`, give the space back, and return its result.

    Both need room for SQLite's log. On a full disk the caches make way, and failing that the work is done elsewhere.
    """
    home = Path(folder).expanduser()
    results: list[T] = []

    def work(store: Store) -> T:
        if not results:  # an attempt may have deleted, and then had no room to compact
            results.append(delete(store))
        store.db.execute("VACUUM")
        return results[0]

    for _ in range(2):
        try:
            with Store(home) as store:
                return work(store)
        except sqlite3.OperationalError as error:
            if not is_unwritable(error):
                raise
        if not (os.access(home, os.W_OK) and os.access(home / FILE_NAME, os.W_OK)):
            raise YukariError(f"{home} is read-only")
        delete_index(home)
        shutil.rmtree(home / TREES_FOLDER, ignore_errors=True)
    return _on_a_copy(home, work)


def _on_a_copy(home: Path, work: Callable[[Store], T]) -> T:
    """Change a copy of the store on another disk, and then move it back. One whole copy exists at every moment."""
    files = database_files(home / FILE_NAME)
    size = sum(file.stat().st_size for file in files if file.exists())
    # Compacting takes the copy, its log and SQLite's own draft.
    places = [
        p for p in (tempfile.gettempdir(), "/dev/shm") if os.path.isdir(p) and shutil.disk_usage(p).free > 3 * size
    ]
    if not places:
        raise YukariError(f"the disk is full; set TMPDIR to a folder with {3 * size // 2**20 + 1:,} MiB free")
    with FileLock(home / ".lock"), tempfile.TemporaryDirectory(dir=places[0]) as scratch:
        copy = Path(scratch, FILE_NAME)
        with Store(home) as store, closing(connect(copy)) as db:
            store.db.backup(db)
            revision = store.revision()
        with Store(scratch) as store:
            result = work(store)
        with Store(home) as store:
            if store.revision() != revision:
                raise YukariError(f"the disk is full, and another command is writing to {home}; stop it first")
        if copy.stat().st_size > size + shutil.disk_usage(home).free:
            raise YukariError("the disk is full, and this would free too little of it; remove more")
        spare = copy.rename(f"{scratch}.sqlite")  # outlives a failure
        say(f"The disk is full, so the corpus is rewritten. If this is interrupted, move {spare} to {files[0]}.")
        for log in files[1:]:
            log.unlink(missing_ok=True)
        shutil.copyfile(spare, files[0])
        with files[0].open("r+b") as written:
            os.fsync(written.fileno())
        spare.unlink()
    return result


def readable_history(store: Store, lost: list[str]) -> Iterator[Fetch]:
    """Every version and retirement that is whole, in the order stored. The others are named in `lost`.

    A fetch is in its table and, in part, in two SQL indexes, and one damaged block spoils only one of the three.
    """

    def rows(query: str, *values: object) -> Iterator[Any]:
        with suppress(sqlite3.DatabaseError):
            yield from store.db.execute(query, values)

    @cache
    def body_ids() -> dict[bytes, int]:
        return dict(rows("SELECT digest, id FROM bodies NOT INDEXED"))

    def body_of(digest: bytes) -> Body | None:
        select = "SELECT digest, size, packed FROM bodies WHERE"
        found = [*rows(f"{select} digest = ?", digest)] or [*rows(f"{select} id = ?", body_ids().get(digest))]
        return next((body for body in starmap(Body, found) if body.digest == digest and body.is_intact()), None)

    store.db.execute("BEGIN")
    listed = {row[0]: row[1:] for row in rows("SELECT id, url, time FROM fetches INDEXED BY fetches_by_url")}
    digests = dict(rows("SELECT id, digest FROM fetches INDEXED BY fetches_by_digest"))
    ids = {*listed, *digests, *(fetch_id for (fetch_id,) in rows("SELECT id FROM fetches NOT INDEXED"))}
    for fetch_id in sorted(each for each in ids if isinstance(each, int) and each > 0):
        columns = "url, final_url, time, status, rendered, digest, headers"
        try:
            url, final_url, time, status, rendered, digest, headers = next(
                rows(f"SELECT {columns} FROM fetches WHERE id = ?", fetch_id)
            )
            fetch = Fetch(url, final_url, time, status, tuple(map(tuple, json.loads(headers))), bool(rendered))
        except (StopIteration, TypeError, ValueError):
            url, time = listed.get(fetch_id, (f"fetch {fetch_id}", 0))
            fetch, digest = Fetch(url, url, time, 200), digests.get(fetch_id)
            lost.append(f"the status and headers of {_named(fetch)}")
        if digest and (body := body_of(digest)):
            yield replace(fetch, body=body)
        elif digest:
            lost.append(f"the body of {_named(fetch)}")
        elif fetch.status in (404, 410):
            yield fetch


def _named(fetch: Fetch) -> str:
    return f"{fetch.url}, fetched on {datetime.fromtimestamp(fetch.time, UTC):%Y-%m-%d}"
