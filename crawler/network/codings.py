"""Undoing Content-Encoding. Scrapy and aiohttp both pass a stream that was cut off as if it were whole."""

import sys
import zlib
from gzip import GzipFile
from io import BytesIO

import brotli

from crawler.network.failures import CUT_OFF, TOO_LARGE, Dropped, Interrupted

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def decompressed(body: bytes, coding: str, limit: int) -> bytes:
    """The whole content, of at most `limit` bytes. An unknown coding is taken for none, as browsers take it."""
    try:
        content, whole = _decode(body, coding.strip().lower(), limit + 1) if body else (body, True)
    except (EOFError, OSError, zlib.error, brotli.error, zstd.ZstdError):
        raise Interrupted(CUT_OFF) from None
    if len(content) > limit:
        raise Dropped(TOO_LARGE)
    if not whole:
        raise Interrupted(CUT_OFF)
    return content


def _decode(body: bytes, coding: str, most: int) -> tuple[bytes, bool]:
    """The content, stopping at about `most` bytes, and whether the stream ended. The file readers raise instead."""
    if coding in ("gzip", "x-gzip"):
        return GzipFile(fileobj=BytesIO(body)).read(most), True
    if coding == "zstd":
        return zstd.ZstdFile(BytesIO(body)).read(most), True
    if coding == "br":
        reader = brotli.Decompressor()
        return reader.process(body, output_buffer_limit=most), reader.is_finished()
    if coding == "deflate":
        has_header = body[0] & 0xF == zlib.DEFLATED  # some servers leave out the header of RFC 1950
        inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
        return inflater.decompress(body, most), inflater.eof
    return body, True
