"""Telling a page from a PDF, an image or an archive, before it is downloaded."""

import re

from analysis.corpus.records import PAGE_TYPES

NOT_A_PAGE = "not HTML or text"
_VAGUE_TYPES = frozenset(("", "application/octet-stream"))
_FILE_NAME = re.compile(
    r"[^/]*//[^/]*/[^?#]*\.(pdf|png|jpe?g|gif|webp|svg|ico|mp[34]|zip|gz|docx?|xlsx?|pptx?)([?#]|$)", re.IGNORECASE
)
_SIGNATURES = (b"%PDF-", b"GIF8", b"\x89PNG", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b")
_MARKUP = re.compile(rb"(\xef\xbb\xbf)*\s*<")


def names_a_file(url: str) -> bool:
    return _FILE_NAME.match(url) is not None


def may_be_page(content_type: str, start: bytes | None = None) -> bool:
    """Judge by the label, and then by the first bytes, since servers mislabel."""
    media_type = re.split("[;, ]", content_type, maxsplit=1)[0].lower()
    if media_type in _VAGUE_TYPES:
        return start is None or start.isspace() or _MARKUP.match(start) is not None
    return media_type in PAGE_TYPES and not (start or b"").startswith(_SIGNATURES)
