"""A page's text as the index keeps it.

The folded text differs little from the text in small letters, so it is compressed against that, as `zstd --patch-from`
does, and takes a sixth of the room.
"""

import marshal
from array import array
from typing import NamedTuple

import zstandard

from analysis.text.fold import Folded

Spans = tuple[tuple[int, int], ...]


class PackedText(NamedTuple):
    """Each part is unpacked only for those who ask."""

    written: bytes
    patch: bytes
    shifts: list[tuple[bytes, bytes]]
    asides: Spans

    @classmethod
    def of(cls, packed: bytes) -> "PackedText":
        return cls._make(marshal.loads(packed))

    def size(self) -> int:
        """Of the text, in bytes."""
        return zstandard.frame_content_size(self.written)

    def text(self) -> str:
        return zstandard.decompress(self.written).decode()

    def folded(self, written: str) -> Folded:
        """`written` is what `text` gave."""
        text = zstandard.ZstdDecompressor(_model(written.encode())).decompress(self.patch).decode()
        return Folded(text, tuple((array("I", after), array("I", before)) for after, before in self.shifts))


def packed_text(text: str, folded: Folded, asides: Spans) -> bytes:
    written = text.encode()
    shifts = [(after.tobytes(), before.tobytes()) for after, before in folded.shifts]
    patch = zstandard.ZstdCompressor(1, _model(written)).compress(folded.text.encode())
    return marshal.dumps((zstandard.compress(written, 1), patch, shifts, asides))


def _model(written: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(written.lower(), zstandard.DICT_TYPE_RAWCONTENT)
