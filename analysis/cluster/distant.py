"""Passages for two names that no sentence joins: a table joins them by its labels, and a page by its subject."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from analysis.mentions.meetings import Span
from analysis.page.layout import Role
from analysis.page.model import Page
from analysis.text.sentences import SENTENCE_END

_LONGEST_LABEL, _LONGEST_VALUE = 40, 120  # characters; a longer cell is prose, of which a label says little


class Cell(NamedTuple):
    row: tuple[int, int]  # the table's box, and the row's number in it
    label: str  # the title of its column, or of its field
    is_field: bool  # whether its row is one label and one value, as in an infobox


class Labelled(NamedTuple):
    """Two mentions in text order, each with the label that a reader would read before it."""

    first: Span
    second: Span
    labels: tuple[str, str]


class Surroundings:
    """What a page's structure says about its mentions. Each part is worked out when it is first asked for."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._rows: dict[Span, dict[tuple[int, int], tuple[Span, Cell]]] = {}  # by a name's first mention

    def is_subject(self, span: Span) -> bool:
        """Whether the mention is of a name that the page is about: one in its title, or in its first sentence."""
        start, end = self._first_sentence
        name = self._page.text[slice(*span)]
        return self._page.is_prose(span[0]) and (start <= span[0] < end or name in self._page.title)

    def in_later_sentence(self, first: Span, second: Span) -> bool:
        """Whether the second stands in later prose that ends with a stop, unlike a list's item or a heading."""
        text = self._page.text
        if not (self._page.is_prose(second[0]) and SENTENCE_END.search(text, first[1], second[0] + 1)):
            return False
        stop = SENTENCE_END.search(text, second[1])
        return _has_stop(text, stop.start() if stop else len(text))

    def labelled(self, earlier: Sequence[Span], later: Sequence[Span]) -> Iterator[Labelled]:
        """The mentions that share a table's row, or that are the page's subject and the value of one of its fields."""
        if not self._cells:
            return
        of_earlier, of_later = self._by_row(earlier), self._by_row(later)
        for row in sorted(of_earlier.keys() & of_later.keys()):
            (first, one), (second, other) = of_earlier[row], of_later[row]
            if first < second and other.label not in ("", one.label) and not other.is_field:
                yield Labelled(first, second, (one.label, other.label))
        for second, cell in of_later.values() if self.is_subject(earlier[0]) else ():
            if cell.is_field and cell.label and earlier[0] < second:
                yield Labelled(earlier[0], second, ("", cell.label))

    def _by_row(self, spans: Sequence[Span]) -> dict[tuple[int, int], tuple[Span, Cell]]:
        """One name's mentions in tables."""
        if spans[0] not in self._rows:
            cells = ((span, self._cells.get(bisect_left(self._line_ends, span[0]))) for span in spans)
            self._rows[spans[0]] = {cell.row: (span, cell) for span, cell in cells if cell}
        return self._rows[spans[0]]

    @cached_property
    def _first_sentence(self) -> Span:
        start = 0
        for stop in SENTENCE_END.finditer(self._page.text):
            if _has_stop(self._page.text, stop.start()) and self._page.is_prose(start):
                return start, stop.start()
            start = stop.end()
        return 0, 0

    @cached_property
    def _cells(self) -> dict[int, Cell]:
        return dict(_cells_of(self._page))

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self._page.text)]


def _has_stop(text: str, end: int) -> bool:
    """Whether the sentence that ends here has a stop. At a block's end, the stop comes before the line break."""
    return any(mark in text[max(0, end - 1) : end + 1] for mark in ".!?。！？")


def _cells_of(page: Page) -> Iterator[tuple[int, Cell]]:
    """Each block of a table's content that is short enough to be a value, with its cell."""
    lines = page.text.split("\n") if page.layout.tables else []
    for box, rows in page.layout.tables.items():
        titles: dict[int, str] = {}
        for number, row in enumerate(rows):
            texts = {column: " ".join(lines[block] for block in blocks) for column, blocks in row.cells.items()}
            # An infobox is headed by its subject alone, which titles no column.
            if row.role == Role.HEADER and len(set(texts.values())) > 1:
                titles = texts
            if row.role != Role.CONTENT:
                continue
            is_field = not titles and len(texts) == 2
            labels = {max(texts): texts[min(texts)]} if is_field else titles
            for column, blocks in row.cells.items():
                label = labels.get(column, "")
                cell = Cell((box, number), label if len(label) <= _LONGEST_LABEL else "", is_field)
                yield from ((block, cell) for block in blocks if len(lines[block]) <= _LONGEST_VALUE)
