"""HTML, or plain text, to the text that a reader sees: one block a line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from analysis import limits

_BLOCKS = frozenset(
    "address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol optgroup option p pre "
    "section select summary table tbody td textarea tfoot th thead title tr ul".split()
)
_UNSEEN = frozenset("iframe noembed noframes rp rt rtc script style svg template".split())
_MENUS = frozenset(("nav", "select", "footer"))
_DATE_NAMES = frozenset(("article:published_time", "date", "datepublished", "dc.date", "pubdate"))
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# Noncharacters, which no text uses, mark the ends of blocks and of links while the text is gathered.
_BREAK, _LINK_EDGE = "\ufdd0", "\ufdd1"
_MENU_LINK_SHARE = 0.7
# A long line that stops in mid-sentence was wrapped by its writer's editor.
_HARD_WRAP = re.compile(r"^([^\n]{39,}[^\n.。!?！？」:])\n(?=[^\s*•・-])", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Visible:
    text: str
    title: str = ""
    published: str = ""  # YYYY-MM-DD, where the page states it
    canonical: str = ""  # the address that the page gives as its own
    menus: tuple[tuple[int, int], ...] = ()  # spans of `text` that are navigation, or little but links


class _Gatherer:
    """A parser target. Unlike a tree, it sees the text after `</html>` and below thousands of unclosed tags."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.data = self.parts.append
        self.title = self.published = self.canonical = ""
        self._open: list[tuple[str, int]] = []
        self._links = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        role = tag
        if tag in _UNSEEN:
            role = "unseen"
        elif tag in _MENUS or tag == "a":
            role = "link"
        elif tag in ("meta", "link"):
            self._read_metadata(attributes)
        if tag in _BLOCKS:
            self.parts.append(_BREAK)
        elif attributes and ("hidden" in attributes or _HIDDEN_STYLE.search(attributes.get("style", ""))):
            # Hidden blocks are tabs and menus that a click opens; hidden inline text is a sort key.
            role = "unseen"
        self._open.append((role, len(self.parts)))
        if role == "link":
            self._links += 1
        if len(self._open) > limits.NESTING:
            limits.require_within(len(self._open), limits.NESTING, "nested tags")

    def end(self, tag: str) -> None:
        role, first = self._open.pop()
        parts = self.parts
        if role == "unseen":
            del parts[first:]
        elif role == "link":
            self._links -= 1
            if not self._links:
                inside = "".join(parts[first:]).replace(_BREAK, _LINK_EDGE + _BREAK + _LINK_EDGE)
                parts[first:] = (_LINK_EDGE, inside, _LINK_EDGE)
        elif role == "pre":
            parts[first:] = ("".join(parts[first:]).replace("\n", _BREAK),)
        elif role == "title" and not self.title and len(self._open) <= 2:
            self.title = " ".join("".join(parts[first:]).split())
        if tag in _BLOCKS:
            parts.append(_BREAK)

    def close(self) -> None:
        pass

    def _read_metadata(self, attributes: Mapping[str, str]) -> None:
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or ""
        if attributes.get("rel") == "canonical":
            self.canonical = attributes.get("href", "")
        elif name.lower() in _DATE_NAMES and (date := _DATE.match(attributes.get("content", ""))):
            self.published = date[0]


def visible_html(html: str) -> Visible:
    page = _Gatherer()
    etree.fromstring(html.encode(), etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True))
    lines: list[str] = []
    menus: list[tuple[int, int]] = []
    position = 0
    for block in "".join(page.parts).split(_BREAK):
        pieces = block.split(_LINK_EDGE)
        line = " ".join("".join(pieces).split())
        if not line:
            continue
        if len(pieces) > 1 and sum(len(link.strip()) for link in pieces[1::2]) >= _MENU_LINK_SHARE * len(line):
            start = menus.pop()[0] if menus and menus[-1][1] == position - 1 else position
            menus.append((start, position + len(line)))
        lines.append(line)
        position += len(line) + 1
    return Visible("\n".join(lines), page.title, page.published, page.canonical, tuple(menus))


def visible_plain(text: str, title: str = "") -> Visible:
    """A plain document, under its title, with hard-wrapped lines joined again."""
    unwrapped = _HARD_WRAP.sub(r"\1 ", "\n".join(line.rstrip() for line in text.splitlines()))
    title = " ".join(title.split())
    lines = (" ".join(line.split()) for line in (title, *unwrapped.split("\n")))
    return Visible("\n".join(filter(None, lines)), title)
