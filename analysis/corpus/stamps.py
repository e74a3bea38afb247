"""A cache is stamped with the code that filled it, so that no release has to migrate one."""

import zlib
from collections.abc import Iterator
from functools import cache
from pkgutil import get_data, iter_modules

import analysis


@cache
def code_stamp(*packages: str) -> str:
    """A checksum of every module in these packages of `analysis`, which may be inside a zipped egg."""
    sources = sorted(source for package in packages for source in _sources(package))
    return f"{zlib.crc32(b''.join(sources)):08x}"


def _sources(folder: str) -> Iterator[bytes]:
    """`importlib.resources` takes longer to import than this takes to run."""
    for _, name, is_package in [(None, "__init__", False), *iter_modules([f"{analysis.__path__[0]}/{folder}"])]:
        yield from _sources(f"{folder}/{name}") if is_package else [get_data("analysis", f"{folder}/{name}.py") or b""]
