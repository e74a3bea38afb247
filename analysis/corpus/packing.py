"""A page's text as the index keeps it.

The folded text differs little from the text in small letters, so it is compressed against that, as `zstd --patch-from`
does, and takes a sixth of the room.
"""

import marshal
from array import array

import zstandard

from analysis.text.fold import Folded

Spans = tuple[tuple[int, int], ...]


def packed_text(text: str, folded: Folded, asides: Spans) -> bytes:
    written = text.encode()
    shifts = [(after.tobytes(), before.tobytes()) for after, before in folded.shifts]
    patch = zstandard.ZstdCompressor(1, _model(written)).compress(folded.text.encode())
    return marshal.dumps((zstandard.compress(written, 1), patch, shifts, asides))


def unpacked_text(packed: bytes) -> tuple[str, Folded, Spans]:
    text, patch, shifts, asides = marshal.loads(packed)
    written = zstandard.decompress(text)
    folded = zstandard.ZstdDecompressor(_model(written)).decompress(patch).decode()
    steps = tuple((array("I", after), array("I", before)) for after, before in shifts)
    return written.decode(), Folded(folded, steps), asides


def _model(written: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(written.lower(), zstandard.DICT_TYPE_RAWCONTENT)
