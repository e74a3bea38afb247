"""Pages with nothing to read: shells that a script fills, and stubs that send the reader on.

This runs on every page, so it works on bytes, and stops at the first lines of real text.
"""

import re

from w3lib.html import get_meta_refresh

from analysis.text.decode import decode

# Every repeat is possessive, so that the time is linear on any input.
_AROUND_CONTENT = b"script style title noscript template svg nav header footer".split()
_ELEMENTS = b"|".join(rb"<%b(?=[\s>])(?:[^<]++|<(?!/%b))*+" % (name, name) for name in _AROUND_CONTENT)
_NOT_TEXT = rb"(?:\s++|%b|<!--(?:[^-]++|-(?!->))*+(?:-->)?|<[^>]*+>?|&nbsp;)*+" % _ELEMENTS


def _holds_text(size: int) -> re.Pattern[bytes]:
    return re.compile(rb"(?:%b[^<\s]){%d}+" % (_NOT_TEXT, size), re.IGNORECASE)


_A_FEW_WORDS, _A_PARAGRAPH = _holds_text(40), _holds_text(300)
_SCRIPT = re.compile(rb"<script(?![^<>]{0,200}json)", re.IGNORECASE)
# Where a script will put the content: an element with an id, or a custom one, that is empty or says "Loading…".
_MOUNT = re.compile(
    rb"<(main|\w{1,20}-[\w-]{1,40}|(?:div|section|ul|ol|table|tbody)(?=[^<>]{0,200}\sid\s*=))[^<>]{0,300}>"
    rb"\s*+(?:[^<]{0,40}(?:\.\.\.|\xe2\x80\xa6)\s*+)?</\1",
    re.IGNORECASE,
)
_REFRESH = re.compile(rb"http-equiv\s*=\s*[\"']?refresh", re.IGNORECASE)
_STUB_BYTES, _STUB_SECONDS = 4096, 10


def is_shell(content: bytes) -> bool:
    """Whether the page has scripts and, outside its menus, next to no text, or little text and a place for more."""
    if _A_PARAGRAPH.match(content) or not _SCRIPT.search(content):
        return False
    return not _A_FEW_WORDS.match(content) or _MOUNT.search(content) is not None


def refresh_target(content: bytes, content_type: str, url: str) -> str | None:
    """Where a page that is no more than a <meta> refresh leads."""
    if len(content) > _STUB_BYTES or not _REFRESH.search(content) or _A_PARAGRAPH.match(content):
        return None
    try:
        seconds, target = get_meta_refresh(decode(content, content_type, url), url)
    except ValueError:
        return None
    return target if target != url and seconds is not None and seconds <= _STUB_SECONDS else None
