"""Zstandard, with contexts that are used again. To make one takes longer than a short text does."""

import threading

from zstandard import ZstdCompressor, ZstdDecompressor


class _Contexts(threading.local):
    def __init__(self) -> None:
        self.quick, self.tight, self.reader = ZstdCompressor(1), ZstdCompressor(3), ZstdDecompressor()


_contexts = _Contexts()


def compressed(data: bytes, *, tightly: bool = False) -> bytes:
    return (_contexts.tight if tightly else _contexts.quick).compress(data)


def decompressed(packed: bytes) -> bytes:
    return _contexts.reader.decompress(packed)
