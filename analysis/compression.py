"""Zstandard, with contexts that are used again. To make one takes longer than a short text does."""

import threading

from zstandard import ZstdCompressor, ZstdDecompressor


class _Contexts(threading.local):
    def __init__(self) -> None:
        # Level 3 takes twice as long on HTML, and saves a twentieth.
        self.compressor, self.decompressor = ZstdCompressor(1), ZstdDecompressor()


_contexts = _Contexts()


def compressed(data: bytes) -> bytes:
    return _contexts.compressor.compress(data)


def decompressed(packed: bytes) -> bytes:
    return _contexts.decompressor.decompress(packed)
