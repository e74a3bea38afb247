"""One parse of a page: its blocks of text in simplified markup, each with its place in the page."""

import re
from collections.abc import Mapping

from lxml import etree

from analysis import limits
from analysis.page.outline import INLINE, INLINE_END, LINK, LINK_END, READING, READING_END, RUBY

# Around a superscript, which is visible text but no part of a name.
NOTE, NOTE_END = "\x0e\x0f"
_MARKS = dict.fromkeys("b big cite code em font i label small span strong tt u".split(), (INLINE, INLINE_END)) | {
    "a": (LINK, LINK_END),
    "sup": (NOTE, NOTE_END),
    "ruby": (RUBY, RUBY),
    "rt": (READING, READING_END + RUBY),
}
_BLOCKS = frozenset(
    "address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol optgroup option p pre "
    "section select summary table tbody td textarea tfoot th thead title tr ul".split()
)
_UNSEEN = frozenset("iframe noembed noframes rp rtc script style svg template".split())
_MENUS = frozenset(("nav", "select", "footer"))
_BOXES = frozenset(("dir", "dl", "menu", "ol", "optgroup", "select", "table", "ul"))
# Their class tells a card's name from its price. That of an item or a row only says odd, even or current.
_TOLD_BY_CLASS = frozenset(("div", "p"))
_DATE_NAMES = frozenset(("article:published_time", "date", "datepublished", "dc.date", "pubdate"))
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_WIDEST_SPAN = 1000


class TagPath(dict[str, "TagPath"]):
    """A node in the tree of the tag paths that the page uses."""

    __slots__ = ("number", "tags")
    number: int
    tags: tuple[str, ...]  # the last few


class Box:
    """A list or a table."""

    __slots__ = ("column", "first_row", "number", "outer", "spanned")

    def __init__(self, number: int, outer: int) -> None:
        self.number, self.outer = number, outer
        self.column = 1
        self.first_row = 0
        self.spanned: dict[int, int] = {}  # column -> how many more rows a cell from above fills it


# Where a block stands: its path, tag, class, box, column, row, and whether it is navigation.
# A plain tuple, because one is made for every element.
Place = tuple[TagPath, str, str, Box, int, int, bool]


class Blocks:
    """A parser target. Unlike a tree, it sees the text after `</html>` and below thousands of unclosed tags."""

    def __init__(self, html: str) -> None:
        self.found: list[tuple[str, Place]] = []
        self.links: list[tuple[str, str]] = []
        self.spans: list[int] = []  # the row, column and height of each cell that fills several rows
        self.published = self.canonical = ""
        self._parts: list[str] = []
        self.data = self._parts.append
        self._count = self._unseen = self._unseen_from = self._link_from = 0
        self._address: str | None = None
        self._open: list[Place | str] = []
        self._place: Place = (self._new_path(()), "", "", Box(0, 0), 0, 0, False)
        etree.fromstring(html.encode(), etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True))

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        opened, parts = self._open, self._parts
        if self._unseen:
            self._unseen += 1
        elif tag in _BLOCKS:
            if parts:
                self._end_block()
            opened.append(self._place)
            if tag != "br":
                self._enter(tag, attributes)
        elif tag in _UNSEEN or (
            # Hidden blocks are tabs and menus that a click opens; hidden inline text is a sort key.
            attributes
            and ("hidden" in attributes or ("style" in attributes and _HIDDEN_STYLE.search(attributes["style"])))
        ):
            self._unseen, self._unseen_from = 1, len(parts)
        elif marks := _MARKS.get(tag):
            parts.append(marks[0])
            opened.append(marks[1])
            if tag == "a":
                self._address, self._link_from = attributes.get("href"), len(parts)
        else:
            opened.append("")
            if tag in ("meta", "link"):
                self._read_metadata(attributes)
        if len(opened) > limits.NESTING:
            limits.require_within(len(opened), limits.NESTING, "nested tags")

    def end(self, tag: str) -> None:
        parts = self._parts
        if self._unseen:
            self._unseen -= 1
            del parts[self._unseen_from :]
            return
        closing = self._open.pop()
        if isinstance(closing, tuple):
            if parts:
                self._end_block()
            self._place = closing
        elif closing:
            if self._address and tag == "a":
                if self._link_from:
                    self.links.append(("".join(parts[self._link_from :]), self._address))
                self._address = None
            parts.append(closing)

    def close(self) -> None:
        self._end_block()

    def _end_block(self) -> None:
        text = "".join(self._parts)
        self._parts.clear()
        self._link_from = 0
        if not text.isspace():
            self.found.append((text, self._place))

    def _enter(self, tag: str, attributes: Mapping[str, str]) -> None:
        path, _, _, box, column, row, in_menu = self._place
        step, kind = tag, ""
        if tag == "td" or tag == "th":
            column = _place_cell(box, attributes) if attributes or box.spanned else box.column
            box.column += 1
            if box.spanned.get(column, 1) > 1:
                self.spans += (row, column, box.spanned[column])
            if row != box.first_row:
                step = "td"
        elif tag == "tr":
            self._count = row = self._count + 1
            box.column, box.first_row = 1, box.first_row or row
            if box.spanned:
                box.spanned = {place: rows - 1 for place, rows in box.spanned.items() if rows > 1}
        elif tag in _BOXES:
            self._count += 1
            box = Box(self._count, box.number)
        elif tag == "option" and attributes.get("value") in ("", "-1"):
            kind = "prompt"  # "Please choose" is none of the choices
        elif attributes and tag in _TOLD_BY_CLASS:
            kind = attributes.get("class", "")
        below = path.get(step)
        if below is None:
            below = path[step] = self._new_path((*path.tags[-2:], step))
        self._place = (below, tag, kind, box, column, row, in_menu or tag in _MENUS or self._address is not None)

    def _new_path(self, tags: tuple[str, ...]) -> TagPath:
        path = TagPath()
        self._count += 1
        path.number, path.tags = self._count, tags
        return path

    def _read_metadata(self, attributes: Mapping[str, str]) -> None:
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or ""
        if attributes.get("rel") == "canonical":
            self.canonical = attributes.get("href", "")
        elif name.lower() in _DATE_NAMES and (date := _DATE.match(attributes.get("content", ""))):
            self.published = date[0]


def _place_cell(table: Box, attributes: Mapping[str, str]) -> int:
    """The column where a cell starts, past those that cells from above fill."""
    while table.column in table.spanned:
        table.column += 1
    column = table.column
    if "colspan" in attributes:
        table.column += _span(attributes["colspan"]) - 1
    if "rowspan" in attributes and table.column <= _WIDEST_SPAN:
        table.spanned.update(dict.fromkeys(range(column, table.column + 1), _span(attributes["rowspan"])))
    return column


def _span(value: str) -> int:
    return min(max(1, int(value)), _WIDEST_SPAN) if value.isdecimal() and len(value) < 9 else 1
