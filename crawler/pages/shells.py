"""Pages with nothing to read: shells that a script fills, and stubs that send the reader on.

This runs on every page, so it works on bytes, and stops at the first lines of real text.
"""

import re

_UNSEEN = b"script style title noscript template svg".split()
_MENUS = b"nav header footer".split()


def _holds_text(size: int, outside: list[bytes]) -> re.Pattern[bytes]:
    """Matches a page with this many bytes of text. Every repeat is possessive, so the time is linear on any input."""
    elements = b"|".join(rb"<%b(?=[\s>])(?:[^<]++|<(?!/%b))*+" % (name, name) for name in outside)
    not_text = rb"(?:\s++|%b|<!--(?:[^-]++|-(?!->))*+(?:-->)?|<[^>]*+>?|&nbsp;)*+" % elements
    return re.compile(rb"(?:%b[^<\s]){%d}+" % (not_text, size), re.IGNORECASE)


def _empty_element(opening: bytes) -> re.Pattern[bytes]:
    """Matches an element that holds nothing, or only a word such as "Loading…"."""
    placeholder = rb"(?:<[^<>/]{1,200}>\s*+){0,3}[^<]{0,40}(?:\.\.\.|\xe2\x80\xa6)\s*+"
    return re.compile(rb"<(?:%b)[^<>]{0,300}>\s*+(?:%b)?</" % (opening, placeholder), re.IGNORECASE)


_A_FEW_WORDS, _A_SENTENCE = _holds_text(40, _UNSEEN), _holds_text(150, _UNSEEN)
_A_PARAGRAPH = _holds_text(300, _UNSEEN + _MENUS)
_SCRIPT = re.compile(rb"<script(?![^<>]{0,200}\+json)", re.IGNORECASE)
_WITH_ID = rb"(?:div|section|ul|ol|table|tbody)\b[^<>]{0,200}?\sid\s*=\s*[\"']?"
_ANY_SLOT = _empty_element(_WITH_ID)
_APPLICATION_ROOT = _empty_element(rb"main|app-root|%b(?:app|root|main|content|__\w+)(?![\w-])" % _WITH_ID)
_STUB_BYTES = 4096


def is_shell(content: bytes) -> bool:
    """Whether scripts must supply the content. The more text there is, the plainer the gap for them has to be."""
    if _A_PARAGRAPH.match(content) or not _SCRIPT.search(content):
        return False
    if not _A_FEW_WORDS.match(content) or _APPLICATION_ROOT.search(content):
        return True
    return not _A_SENTENCE.match(content) and _ANY_SLOT.search(content) is not None


def is_stub(content: bytes) -> bool:
    """Whether the page is too slight to be more than a way to another one."""
    return len(content) <= _STUB_BYTES and not _A_PARAGRAPH.match(content)
