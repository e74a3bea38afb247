"""A page's text as the index keeps it.

The folded text differs little from the text in small letters, so it is compressed against that, as `zstd --patch-from`
does, and takes a quarter of the room.
"""

import marshal
from array import array
from typing import NamedTuple

import zstandard

from analysis.compression import compressed, decompressed
from analysis.text.fold import Folded

Spans = tuple[tuple[int, int], ...]


class PackedText(NamedTuple):
    """Each part is unpacked only for those who ask."""

    written: bytes
    patch: bytes  # empty where folding only makes the letters small
    shifts: list[tuple[bytes, bytes]]
    asides: Spans

    @classmethod
    def of(cls, packed: bytes) -> "PackedText":
        return cls._make(marshal.loads(packed))

    def size(self) -> int:
        """Of the text, in bytes."""
        return zstandard.frame_content_size(self.written)

    def text(self) -> str:
        return decompressed(self.written).decode()

    def folded(self, written: str) -> Folded:
        """`written` is what `text` gave."""
        small = written.encode().lower()
        text = (zstandard.ZstdDecompressor(_model(small)).decompress(self.patch) if self.patch else small).decode()
        return Folded(text, tuple((array("I", after), array("I", before)) for after, before in self.shifts))


def packed_text(text: str, folded: Folded, asides: Spans) -> bytes:
    written = text.encode()
    shifts = [(after.tobytes(), before.tobytes()) for after, before in folded.shifts]
    small, target = written.lower(), folded.text.encode()
    patch = b"" if target == small else zstandard.ZstdCompressor(-1, _model(small)).compress(target)
    return marshal.dumps((compressed(written), patch, shifts, asides))


def _model(small: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(small, zstandard.DICT_TYPE_RAWCONTENT)
