"""The one parse of a page: its blocks of text in markup, each with its place."""

import re
from collections.abc import Mapping

from lxml import etree

from analysis import limits
from analysis.page.elements import BLOCKS, BOXES, INLINES, UNSEEN, inline_opening, is_hidden, role_of, step_of
from analysis.page.embedded import json_values
from analysis.page.layout import Role
from analysis.page.markup import DETAIL, DETAIL_END, INLINE, INLINE_END, LINK, LINK_END, RUBY, plain
from analysis.page.tables import Box, ParsedRow
from analysis.page.unwrapping import lines_of_preformatted

# The characters of our markup must never come from the page, typed or as references.
_CONTROLS = [bytes([code]) for code in range(9)]
_CONTROL_REFERENCE = re.compile(rb"&#(?:0*[1-8](?!\d)|[xX]0*[1-8](?![\da-fA-F]));?")
_DATE_NAMES = frozenset(("article:published_time", "date", "datepublished", "dc.date", "pubdate"))
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# These only wrap what they hold, so a list looks the same however deep in them it lies.
_WRAPPERS = frozenset(("section", "tbody", "tfoot", "thead"))
# Their class tells a card's name from its price. That of an item or a row only says odd, even or current.
_TOLD_BY_CLASS = frozenset(("div", "p", "data"))
_LINK_OPENING = LINK + DETAIL
_LONGEST_ADDRESS = 2000  # what browsers and sitemaps agree on; longer ones are inline data
_BLOCKS_A_LINK = 20  # more than a card has, so the link was left unclosed
_NOTE = re.compile(r"[\[(（].*[\])）]|[\d ,*†‡§※注＊-]+|[a-zA-Z]")
_TAKES_A_POWER = re.compile(r"(?:\b[a-z]{1,2}|\b10)$")  # km², 10⁶
_ICON_WORD = re.compile("[a-z_]+")


class Path(dict[str, "Path"]):
    """A node in the tree of the page's tag paths."""

    __slots__ = ("html", "number", "tags")

    def __init__(self, number: int, tags: tuple[str, ...]) -> None:
        self.number, self.tags = number, tags  # the last few
        self.html = f"<{'><'.join(tags)}>"


class Element(dict[tuple[str, str, str] | str, "Element"]):
    """All the block elements with one chain of tags, classes and ids."""

    __slots__ = ("classes", "depth", "is_preformatted", "kind", "number", "path", "role", "tag")

    def __init__(self, number: int, tag: str, classes: str, path: Path, role: Role, depth: int = 0) -> None:
        self.number, self.tag, self.classes, self.path, self.role = number, tag, classes, path, role
        self.depth = depth
        self.kind = classes if tag in _TOLD_BY_CLASS else ""
        self.is_preformatted = "pre" in path.tags


# Where a block stands: its element, box, column, row, and whether its row or item is hidden.
# A plain tuple, because one is made for every element.
Place = tuple[Element, Box, int, ParsedRow | None, bool]


class Parse:
    """A parser target. Unlike a tree, it sees the text after `</html>` and below thousands of unclosed tags."""

    def __init__(self, source: bytes) -> None:
        self.blocks: list[str] = []
        self.places: list[Place] = []
        self.shared_depths: list[int] = []  # see `Layout.shared_depths`
        self.elements: list[tuple[int, str]] = [(0, "")]  # each one's parent, and its own step
        self.tables: list[Box] = []
        self.published = self.canonical = ""
        self._parts: list[str] = []
        self.data = self._parts.append
        self._count = self._unseen = self._unseen_from = self._link_blocks = self._shared = 0
        self._link = self._address = self._unseen_kind = ""
        self._scripts: list[str] = []
        # For each open element: the place to return to, the mark that closes it, or where its text began.
        self._open: list[Place | str | int] = []
        self._place: Place = (Element(0, "", "", Path(0, ()), Role.CONTENT), Box(0, 0), 0, None, False)
        for control in _CONTROLS:  # nine searches are quicker than `translate`
            source = source.replace(control, b"")
        parser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)
        etree.fromstring(_CONTROL_REFERENCE.sub(b"", source), parser)

    def release(self) -> None:
        """Free all that was made. lxml holds its target in a cycle, which would leave that to the slow collector."""
        vars(self).clear()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._unseen:
            self._unseen += 1
            return
        opened, parts = self._open, self._parts
        if len(opened) >= limits.NESTING:
            limits.require_within(len(opened) + 1, limits.NESTING, "nested tags")
        classes = name = ""
        if attributes:
            classes, name = attributes.get("class", ""), attributes.get("id", "")
        if tag in BLOCKS:
            # A hidden block is still read: it is a tab or a menu that a click opens.
            if parts:
                self._end_block()
            opened.append(self._place)
            if tag != "br":
                self._enter(tag, classes, name, attributes)
        elif tag in UNSEEN or (attributes and is_hidden(attributes)):
            self._unseen, self._unseen_from = 1, len(parts)
            self._unseen_kind = attributes.get("type", "javascript") if tag == "script" else tag
        # In a list of links, the page's own name is left unlinked, yet it is one of the list.
        elif attributes and (
            (tag == "a" and "href" in attributes) or "aria-current" in attributes or "selflink" in classes
        ):
            address = "".join(attributes.get("href", "")[:_LONGEST_ADDRESS].split())
            # Editors split one link into pieces, but links to two places are two words.
            if len(parts) > 1 and parts[-1] is LINK_END and address != self._address and parts[-2][-1:].isascii():
                parts.append(" ")
            self._link = link = f"{_LINK_OPENING}{address}{DETAIL_END}"
            self._link_blocks, self._address = 0, address
            parts.append(link)
            opened.append(LINK_END)
        elif tag in INLINES:
            opening, is_badge = inline_opening(tag, classes, name)
            if tag == "sup" or (attributes and "aria-hidden" in attributes) or (tag == "i" and "icon" in classes):
                opened.append(len(parts))
            elif is_badge:
                parts.append(" ")
                opened.append(f"{INLINE_END} ")
            else:
                opened.append(INLINE_END)
            parts.append(opening)
        elif tag == "ruby":
            parts.append(RUBY)
            opened.append(RUBY)
        else:
            opened.append("")
            if tag in ("meta", "link"):
                self._read_metadata(attributes)

    def end(self, tag: str) -> None:
        if self._unseen:
            self._unseen -= 1
            if not self._unseen:
                self._end_unseen()
            return
        closing = self._open.pop()
        if type(closing) is str:
            if closing:
                self._parts.append(closing)
            if closing is LINK_END:
                self._link = ""
        elif isinstance(closing, tuple):
            if self._parts:
                self._end_block()
            self._place = closing
            if closing[0].depth < self._shared:
                self._shared = closing[0].depth
        elif isinstance(closing, int):
            self._end_decoration(tag, closing)

    def close(self) -> None:
        self._link = ""
        self._end_block()
        for script in self._scripts:
            self._read_json(script)

    def _end_block(self) -> None:
        parts = self._parts
        text = "".join(parts)
        if text.isspace() and len(parts) == 1:  # as between most tags
            parts.clear()
            return
        parts.clear()
        if self._link and self._link_blocks < _BLOCKS_A_LINK:
            # A link around a whole card is the link of each block in it.
            self._link_blocks += 1
            parts.append(self._link)
            text += LINK_END
        place = self._place
        element = place[0]
        self.places.append(place)
        self.shared_depths.append(self._shared)
        self._shared = element.depth
        if element.is_preformatted:
            *lines, text = lines_of_preformatted(text)
            self.blocks += lines
            self.places += [place] * len(lines)
            self.shared_depths += [element.depth] * len(lines)
        self.blocks.append(text)

    def _end_unseen(self) -> None:
        parts, kind = self._parts, self._unseen_kind
        if kind == "rt":
            parts[self._unseen_from :] = DETAIL, plain("".join(parts[self._unseen_from :])), DETAIL_END, RUBY
            return
        if kind.endswith(("json", "javascript")):
            self._scripts.append("".join(parts[self._unseen_from :]))
        del parts[self._unseen_from :]

    def _end_decoration(self, tag: str, start: int) -> None:
        """Drop a footnote mark, or a word that an icon font draws as a picture."""
        parts = self._parts
        # The bound keeps nested elements linear. A longer one is no mere mark.
        inner = "".join(parts[start:]) if len(parts) - start < 30 else ""
        if tag != "sup":
            is_decoration = bool(_ICON_WORD.fullmatch(plain(inner)))
        elif LINK in inner:
            is_decoration = True
        else:
            before = parts[start - 1][-4:] if 0 < start < len(parts) else ""
            is_decoration = bool(_NOTE.fullmatch(plain(inner))) and not _TAKES_A_POWER.search(before)
        if is_decoration and inner.startswith(INLINE):
            del parts[start:]
        else:
            parts.append(INLINE_END)

    def _enter(self, tag: str, classes: str, name: str, attributes: Mapping[str, str]) -> None:
        parent, box, column, row, hidden = self._place
        if tag == "td" or tag == "th":
            if row is not None and row.box == box.number:
                column = row.add_cell(box, tag, attributes)
            if attributes and "line-through" in attributes.get("style", ""):
                hidden = True
        elif tag == "tr":
            self._count += 1
            if not box.rows:
                self.tables.append(box)
            row = box.add_row(self._count, parent.tag, attributes)
            hidden = (hidden and parent.tag in _WRAPPERS) or (bool(attributes) and is_hidden(attributes))
        elif tag == "li":
            hidden = bool(attributes) and is_hidden(attributes)
        elif tag in BOXES:
            self._count += 1
            box, hidden = Box(self._count, box.number), False
        elif tag in _WRAPPERS:
            box.end_spans()
            if tag != "section":
                hidden = bool(attributes) and is_hidden(attributes)
        elif tag == "option":
            hidden = attributes.get("value") in ("", "-1")  # "Please choose" is none of the choices
        key = (tag, classes, name) if classes or name else tag
        element = parent.get(key)
        if element is None:
            element = parent[key] = self._new_element(parent, tag, classes, name)
        self._place = (element, box, column, row, hidden)

    def _new_element(self, parent: Element, tag: str, classes: str, name: str) -> Element:
        self.elements.append((parent.number, step_of(tag, classes, name)))
        path, step = parent.path, "td" if tag == "th" else tag
        if parent.tag == "li" and tag[1:].isdigit():
            step = "h2"  # a list may give its first card a larger heading
        # Manuals nest `div.sect1` and `div.sect2` as others nest <section>.
        is_nested_section = (
            tag == parent.tag and classes and classes.rstrip("123456") == parent.classes.rstrip("123456")
        )
        is_line_of_a_cell = (tag == "p" or (tag == "div" and not classes)) and parent.tag in ("td", "th")
        is_wrapper = tag in _WRAPPERS or (tag == "div" and parent.tag == "section")  # to set a list in columns
        if not (is_wrapper or is_nested_section or is_line_of_a_cell):
            self._count += 1
            if step not in path:
                path[step] = Path(self._count, (*path.tags[-2:], step))
            path = path[step]
        role = role_of(tag, classes) or parent.role
        return Element(len(self.elements) - 1, tag, classes, path, role, parent.depth + 1)

    def _read_metadata(self, attributes: Mapping[str, str]) -> None:
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or ""
        if attributes.get("rel") == "canonical":
            self.canonical = attributes.get("href", "")
        elif name.lower() in _DATE_NAMES and (date := _DATE.match(attributes.get("content", ""))):
            self.published = date[0]

    def _read_json(self, script: str) -> None:
        """Each value is a block, with its keys for a path and its innermost array for a box."""
        root, outside, *_ = self._place
        boxes = {0: outside}
        for keys, array, value in json_values(script):
            element = root
            for key in keys:
                if ("data", key, "") not in element:
                    element["data", key, ""] = self._new_element(element, "data", key, "")
                element = element["data", key, ""]
            if array not in boxes:
                self._count += 1
                boxes[array] = Box(self._count, 0)
            self.blocks.append(value)
            self.places.append((element, boxes[array], 0, None, False))
            self.shared_depths.append(0)
            if not self.published and keys[-1] == "datePublished" and (date := _DATE.match(value)):
                self.published = date[0]
