"""A cache is stamped with the code that filled it, so that no release has to migrate one."""

import zlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable


@cache
def code_stamp(*packages: str) -> str:
    """A checksum of every module in these packages of `analysis`, which may be inside a zipped egg."""
    sources = sorted(source for package in packages for source in _sources(files("analysis") / package))
    return f"{zlib.crc32(b''.join(sources)):08x}"


def _sources(folder: Traversable) -> Iterator[bytes]:
    for entry in folder.iterdir():
        if entry.name.endswith(".py"):
            yield entry.read_bytes()
        elif entry.is_dir():
            yield from _sources(entry)
