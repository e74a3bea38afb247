"""The small databases that keep derived data with a corpus. `yukari remove` deletes them, as anyone may."""

import sqlite3
from contextlib import suppress
from pathlib import Path


def open_cache(path: Path, table: str) -> sqlite3.Connection:
    """`table` is its name and columns, in SQL.

    A damaged cache is replaced. Where none can be written, the connection has no table and keeps nothing.
    """
    for _ in range(2):
        cache = None
        try:
            path.parent.mkdir(exist_ok=True)
            cache = sqlite3.connect(path, timeout=30)
            cache.execute("PRAGMA synchronous = OFF")  # waiting for the disk after each batch took a tenth of a pass
            cache.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            return cache
        except (OSError, sqlite3.DatabaseError) as error:
            if cache:
                cache.close()
            if type(error) is not sqlite3.DatabaseError:  # its subclasses say that it is locked, full or read-only
                break
            with suppress(OSError):
                path.unlink()
    return sqlite3.connect(":memory:")
